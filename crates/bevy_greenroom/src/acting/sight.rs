//! What blocks a line of sight.

#[cfg(feature = "stage")]
pub(crate) mod meshes;

use bevy::{ecs::system::SystemId, prelude::*};

/// A stretch of a line of sight, in world space.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct SightLine {
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
}

/// Marks scenery, with all its descendants, that never counts as blocking a face: glass, bunting.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn mark_as_glass(In(window): In<Entity>, mut commands: Commands) {
///     commands.entity(window).insert(SeeThrough);
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
pub struct SeeThrough;

/// Marks an entity, with all its descendants, that a stage never leaves out of a shot.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::AlwaysInShot};
/// fn keep_in_view(In(altar): In<Entity>, mut commands: Commands) {
///     commands.entity(altar).insert(AlwaysInShot);
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
pub struct AlwaysInShot;

/// Lets a game answer for its scenery.
pub trait SightAppExt: crate::sealed::OnlyApp {
    /// Tests lines of sight with `system`, a physics engine's ray cast say, instead of the meshes.
    ///
    /// It returns the distance from [`SightLine::from`] to the first thing in the way. It should
    /// count back faces and leave out actors, whom Greenroom treats as capsules itself.
    fn set_sight_test<M>(
        &mut self,
        system: impl IntoSystem<In<SightLine>, Option<f32>, M> + 'static,
    ) -> &mut Self;
}

impl SightAppExt for App {
    fn set_sight_test<M>(
        &mut self,
        system: impl IntoSystem<In<SightLine>, Option<f32>, M> + 'static,
    ) -> &mut Self {
        let system = self.world_mut().register_system(system);
        self.insert_resource(SightTest(system))
    }
}

/// A game's own test. While there is one, the meshes are left alone.
#[derive(Resource)]
pub(crate) struct SightTest(SystemId<In<SightLine>, Option<f32>>);

/// The distance to the first scenery between two points, anywhere.
pub(crate) fn first_hit(world: &mut World, from: Vec3, to: Vec3) -> Option<f32> {
    let test = world.get_resource::<SightTest>().map(|test| test.0);
    #[cfg(feature = "stage")]
    let test = test.or_else(|| Some(world.get_resource::<meshes::MeshTest>()?.0));
    let hit = world.run_system_with(test?, SightLine { from, to });
    let warn = |error: &_| warn_once!("the sight test failed, so nothing blocks a view: {error}");
    let hit = hit.inspect_err(warn).ok()??;
    (hit <= from.distance(to)).then_some(hit)
}
