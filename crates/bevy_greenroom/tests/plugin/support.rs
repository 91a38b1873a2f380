//! What several scenes share.

mod warnings;

pub use bevy::prelude::*;
pub use bevy_greenroom::{
    prelude::*,
    testing::{CameraView, TestGame},
};
pub use std::time::Duration;
pub use warnings::warnings;

/// A talk with enough words in each line to be cut to.
pub const CHAT: &str = "\
Baker: Good morning, you look like someone who walked here.
Player: Since dawn, and I have a parcel for you.
Baker: Put it on the counter, beside the buns.
Player: Sign here, if your hands are free.
Baker: They never are, but I will try.";

pub fn seconds(seconds: f32) -> Duration {
    Duration::from_secs_f32(seconds)
}

/// Lets a line be read, then goes on, and gives the director time to cut.
pub fn read_on(game: &mut TestGame) {
    game.run_for(seconds(2.0));
    game.advance();
    game.run_for(seconds(0.2));
}

pub fn staging(game: &TestGame) -> &Staging {
    game.on_conversation().expect("a conversation is playing")
}

pub fn shot(game: &TestGame) -> StagedShot {
    let staging = staging(game);
    *staging
        .shot()
        .unwrap_or_else(|| panic!("no shot: {staging}"))
}

pub fn eyes(game: &TestGame, name: &str) -> Vec3 {
    eye_position(game.world(), game.actor(name)).unwrap()
}

pub fn give(game: &mut TestGame, name: &str, bundle: impl Bundle) {
    let actor = game.actor(name);
    game.world_mut().entity_mut(actor).insert(bundle);
}

pub fn has<C: Component>(game: &TestGame, name: &str) -> bool {
    game.world().get::<C>(game.actor(name)).is_some()
}

#[track_caller]
pub fn assert_in_frame(game: &mut TestGame, name: &str) {
    let place = game.camera().on_screen(eyes(game, name));
    let safe = Rect::new(0.05, 0.05, 0.95, 0.62);
    assert!(
        place.is_some_and(|at| safe.contains(at)),
        "{name}: {place:?}"
    );
}

/// A solid box in the scene.
pub fn spawn_block(game: &mut TestGame, centre: Vec3, size: Vec3) -> Entity {
    let mut meshes = game.world_mut().resource_mut::<Assets<Mesh>>();
    let mesh = meshes.add(Cuboid::from_size(size));
    let block = (Mesh3d(mesh), Transform::from_translation(centre));
    let block = game.world_mut().spawn(block).id();
    game.step();
    block
}

/// Where the follow camera last put the camera.
#[derive(Resource, Default)]
pub struct Followed(pub Transform);

/// A camera that drifts along, smoothing from its own last pose. It knows nothing of Greenroom.
pub fn follow_camera(app: &mut App) {
    fn follow(
        mut camera: Single<&mut Transform, With<Camera3d>>,
        mut followed: ResMut<Followed>,
        time: Res<Time>,
    ) {
        if !followed.is_added() && followed.0 != Transform::IDENTITY {
            assert_eq!(**camera, followed.0, "the game saw a pose not its own");
        }
        let goal = vec3(time.elapsed_secs().sin(), 3.0, 7.0);
        camera
            .translation
            .smooth_nudge(&goal, 3.0, time.delta_secs());
        camera.look_at(Vec3::Y, Vec3::Y);
        followed.0 = **camera;
    }
    app.init_resource::<Followed>().add_systems(Update, follow);
}

/// Collects every `E` that is triggered.
#[derive(Resource, Deref)]
pub struct Heard<E>(pub Vec<E>);

pub fn listen<E: Event + Clone>(app: &mut App) {
    app.insert_resource(Heard::<E>(Vec::new()))
        .add_observer(|on: On<E>, mut heard: ResMut<Heard<E>>| heard.0.push(on.event().clone()));
}

pub fn heard<E: Event>(game: &TestGame) -> &[E] {
    &game.world().resource::<Heard<E>>().0
}

pub fn connect_gamepad(game: &mut TestGame) -> Entity {
    use bevy::input::gamepad::{GamepadConnection, GamepadConnectionEvent};
    let pad = game.world_mut().spawn_empty().id();
    let connection = GamepadConnection::Connected {
        name: "Pad".into(),
        vendor_id: None,
        product_id: None,
    };
    let connected = GamepadConnectionEvent::new(pad, connection);
    game.world_mut().write_message(connected);
    game.step();
    pad
}

pub fn tap_each(game: &mut TestGame, pad: Entity, buttons: &[GamepadButton]) {
    use bevy::input::gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent};
    for (&button, value) in buttons.iter().flat_map(|it| [(it, 1.0), (it, 0.0)]) {
        let change = RawGamepadButtonChangedEvent::new(pad, button, value);
        game.world_mut()
            .write_message(RawGamepadEvent::Button(change));
        game.run_for(seconds(0.2));
    }
}

pub fn place_of(game: &TestGame, name: &str) -> Vec3 {
    let pose = game.world().get::<Transform>(game.actor(name));
    pose.unwrap().translation
}
