//! Writes that last for one rendered frame.
//!
//! Greenroom changes things that the game owns (the camera, a head bone, the HUD's visibility) late
//! in the frame and undoes it in `First`. The game's systems only ever see their own values, and
//! there is nothing to clean up when a conversation ends: the writes just stop.

use crate::frame::sets::GreenroomSystems;
use bevy::{
    ecs::{component::Mutable, entity_disabling::Disabled},
    prelude::*,
};

/// A part of a component that can be overlaid.
pub(crate) trait Layer: Send + Sync + 'static {
    type Component: Component<Mutability = Mutable>;
    type Value: Clone + Send + Sync;

    fn read(component: &Self::Component) -> Self::Value;
    fn write(component: &mut Self::Component, value: Self::Value);
    /// Whether `now` is still what was `written`. If not, the game wrote after us, and wins.
    fn untouched(now: &Self::Value, written: &Self::Value) -> bool;
}

/// The writes to undo, as (entity, the game's value, ours).
#[derive(Resource)]
pub(crate) struct Overlay<L: Layer>(Vec<(Entity, L::Value, L::Value)>);

impl<L: Layer> Overlay<L> {
    pub(crate) fn set(&mut self, entity: Entity, component: &mut L::Component, value: L::Value) {
        self.0.push((entity, L::read(component), value.clone()));
        L::write(component, value);
    }
}

pub(crate) fn plugin<L: Layer>(app: &mut App) {
    if app.world().contains_resource::<Overlay<L>>() {
        return;
    }
    // Layers of one component cover different entities, so their order does not matter.
    let restore = restore::<L>
        .in_set(GreenroomSystems::Restore)
        .ambiguous_with(GreenroomSystems::Restore);
    app.insert_resource(Overlay::<L>(Vec::new()))
        .add_systems(First, restore)
        .add_observer(notice_restored::<L>);
}

fn restore<L: Layer>(
    mut overlay: ResMut<Overlay<L>>,
    mut components: Query<&mut L::Component, Allow<Disabled>>,
) {
    for (entity, original, written) in overlay.0.drain(..).rev() {
        if let Ok(mut component) = components.get_mut(entity)
            && L::untouched(&L::read(&component), &written)
        {
            L::write(&mut component, original);
        }
    }
}

/// Bevy's propagation misses what was restored while an entity was disabled.
fn notice_restored<L: Layer>(
    enabled: On<Remove, Disabled>,
    mut components: Query<&mut L::Component, Allow<Disabled>>,
) {
    if let Ok(mut component) = components.get_mut(enabled.entity) {
        component.set_changed();
    }
}

/// A whole component.
pub(crate) struct Whole<C>(std::marker::PhantomData<C>);

impl<C: Component<Mutability = Mutable> + Clone + PartialEq> Layer for Whole<C> {
    type Component = C;
    type Value = C;

    fn read(component: &C) -> C {
        component.clone()
    }

    fn write(component: &mut C, value: C) {
        *component = value;
    }

    fn untouched(now: &C, written: &C) -> bool {
        now == written
    }
}

/// A transform's rotation, leaving its translation to its owner.
pub(crate) struct Rotation;

impl Layer for Rotation {
    type Component = Transform;
    type Value = Quat;

    fn read(transform: &Transform) -> Quat {
        transform.rotation
    }

    fn write(transform: &mut Transform, rotation: Quat) {
        transform.rotation = rotation;
    }

    fn untouched(now: &Quat, written: &Quat) -> bool {
        now == written
    }
}

/// A transform's translation, leaving its rotation to its owner.
pub(crate) struct Translation;

impl Layer for Translation {
    type Component = Transform;
    type Value = Vec3;

    fn read(transform: &Transform) -> Vec3 {
        transform.translation
    }

    fn write(transform: &mut Transform, translation: Vec3) {
        transform.translation = translation;
    }

    fn untouched(now: &Vec3, written: &Vec3) -> bool {
        now == written
    }
}
