//! Which of the game's scenes are loaded, and where.

use bevy::{math::Affine3A, prelude::*};
use greenroom_schedule::{AreaName, Town};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Area>().init_resource::<Areas>();
}

/// An area is loaded for as long as an entity has this component. Put it on the scene's root.
///
/// The area's waypoints are relative to this entity, so a scene may stand anywhere in the world.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn enter_inn(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn((Area::new("inn"), WorldAssetRoot(assets.load("inn.glb#Scene0"))));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[require(Transform)]
#[non_exhaustive]
pub struct Area {
    /// The `area` that its waypoints have in the schedule files.
    pub name: String,
}

impl Area {
    /// The area called `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into() }
    }
}

/// Every area that has been loaded. A pose outlives its scene, for anyone still held there.
#[derive(Resource, Default)]
pub(super) struct Areas {
    known: Vec<Known>,
    /// Whether one was loaded or unloaded since the town last heard.
    pub(super) changed: bool,
}

struct Known {
    name: AreaName,
    pose: Affine3A,
    loaded: bool,
    seen: bool,
}

impl Areas {
    /// From the coordinates of `area` to the world's.
    pub(super) fn pose(&self, area: &str) -> Affine3A {
        let known = self.known.iter().find(|known| known.name == area);
        known.map_or(Affine3A::IDENTITY, |known| known.pose)
    }

    pub(super) fn unload_from(&self, town: &mut Town) {
        for known in self.known.iter().filter(|known| !known.loaded) {
            town.unload_area(&known.name);
        }
    }

    pub(super) fn load_into(&mut self, town: &mut Town) {
        self.changed = false;
        for known in self.known.iter().filter(|known| known.loaded) {
            town.load_area(known.name.clone());
        }
    }
}

pub(super) fn locate_areas(
    mut areas: ResMut<Areas>,
    scenes: Query<(Entity, &Area)>,
    transforms: TransformHelper,
) {
    let Areas { known, changed } = &mut *areas;
    for (entity, area) in &scenes {
        // Worked out afresh, since a scene spawned this frame has no `GlobalTransform` yet.
        let pose = transforms.compute_global_transform(entity);
        let pose = pose.map_or(Affine3A::IDENTITY, |pose| pose.affine());
        match known.iter_mut().find(|known| known.name == *area.name) {
            Some(known) => (known.pose, known.seen) = (pose, true),
            None => known.push(Known {
                name: area.name.as_str().into(),
                pose,
                loaded: false,
                seen: true,
            }),
        }
    }
    for known in known {
        *changed |= known.loaded != known.seen;
        known.loaded = std::mem::take(&mut known.seen);
    }
}
