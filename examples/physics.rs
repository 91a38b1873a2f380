//! Greenroom with avian3d. Walk with WASD, and talk with E.
//!
//! Everyone is a rigid body. Colliders answer Greenroom's sight tests, so the hedge hides the talk
//! prompt, and a sensor on the doormat starts a talk.

#[path = "shared/yard.rs"]
mod yard;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_greenroom::{SightLine, StoryPaused, prelude::*};

const STORY: &str = "yard/yard.story.ron";
const SPEED: f32 = 3.0;
const MAT: Vec3 = vec3(-4.0, 0.0, 4.0);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, GreenroomPlugins::new(STORY), plugin))
        .run()
}

fn plugin(app: &mut App) {
    app.add_plugins(PhysicsPlugins::default())
        .set_sight_test(first_wall)
        .set_actor_factory(spawn_neighbour)
        .add_systems(Startup, set_scene)
        .add_systems(FixedUpdate, (walk, follow_intents))
        .add_systems(Update, pause.run_if(bevy_greenroom::press_is_free));
}

#[derive(PhysicsLayer, Default)]
enum Layer {
    #[default]
    Scenery,
    People,
    Sensors,
}

/// An upright capsule with its feet at its origin, drawn smoothly between physics steps.
fn body() -> impl Bundle {
    let (low, high) = (yard::RADIUS, yard::HEIGHT - yard::RADIUS);
    (
        RigidBody::Dynamic,
        Collider::capsule_endpoints(yard::RADIUS, Vec3::Y * low, Vec3::Y * high),
        CollisionLayers::new(Layer::People, LayerMask::ALL),
        (LockedAxes::ROTATION_LOCKED, TransformInterpolation),
        Friction::ZERO.with_combine_rule(CoefficientCombine::Min),
    )
}

fn set_scene(mut commands: Commands, assets: Res<AssetServer>) {
    yard::spawn(&mut commands, &assets);
    commands.spawn((RigidBody::Static, Collider::half_space(Vec3::Y)));
    commands.spawn(Area::new("yard"));
    commands.spawn((Stage::default(), Transform::from_xyz(4.3, 0.0, 0.0)));
    let player = yard::person(&assets, "Player", vec3(0.0, 0.0, 4.0));
    commands.spawn((player, body(), PlayerActor));

    let hedge = Cuboid::new(3.0, 2.0, 0.3);
    let drawn = yard::shape(&assets, hedge, 130.0, vec3(-5.0, 1.0, -0.8));
    commands.spawn((drawn, RigidBody::Static, Collider::from(hedge)));

    let mat = yard::shape(&assets, Cuboid::new(1.2, 0.04, 1.2), 30.0, MAT);
    let sensor = (
        Collider::cuboid(1.2, 1.0, 1.2),
        Sensor,
        CollisionEventsEnabled,
    );
    commands
        .spawn((
            mat,
            sensor,
            CollisionLayers::new(Layer::Sensors, Layer::People),
        ))
        .observe(step_on_mat);
}

fn spawn_neighbour(
    In(call): In<SpawnCall>,
    mut commands: Commands,
    assets: Res<AssetServer>,
) -> Entity {
    let person = yard::person(&assets, &call.name, Vec3::ZERO);
    let talk = Talkable::new("Neighbour").in_sight();
    commands.spawn((person, body(), talk, OwnMover)).id()
}

fn step_on_mat(touch: On<CollisionStart>, mut commands: Commands, players: Query<&PlayerActor>) {
    if players.contains(touch.collider2) {
        commands.trigger(StartConversation::new("Doorstep").queued());
    }
}

/// People and sensors are left out: Greenroom allows for people itself.
fn first_wall(In(line): In<SightLine>, physics: SpatialQuery) -> Option<f32> {
    let (way, length) = Dir3::new_and_length(line.to - line.from).ok()?;
    let scenery = SpatialQueryFilter::from_mask(Layer::Scenery);
    Some(
        physics
            .cast_ray(line.from, way, length, false, &scenery)?
            .distance,
    )
}

type Body = (&'static mut LinearVelocity, &'static mut Rotation);

/// A held player is stopped, not skipped: a body with no friction would slide on.
fn walk(player: Single<Body, With<PlayerActor>>, keys: Res<ButtonInput<KeyCode>>, held: Res<Held>) {
    let way = if held.input {
        Vec3::ZERO
    } else {
        yard::wasd(&keys)
    };
    drive(player.into_inner(), way * SPEED, way);
}

fn follow_intents(mut walkers: Query<(Body, &MoveIntent, &Position), With<OwnMover>>) {
    for (body, intent, position) in &mut walkers {
        let way = (intent.target - position.0).with_y(0.0);
        // Keeping a little to the right lets two who meet slide past each other.
        let way = Quat::from_rotation_y(-0.1) * way.normalize_or_zero() * intent.speed;
        let facing = intent.facing.filter(|_| intent.speed == 0.0);
        drive(body, way, facing.map_or(way, Vec3::from));
    }
}

fn drive(
    (mut velocity, mut rotation): (Mut<LinearVelocity>, Mut<Rotation>),
    way: Vec3,
    facing: Vec3,
) {
    velocity.0 = way.with_y(velocity.y);
    if facing != Vec3::ZERO {
        rotation.0 = rotation.rotate_towards(Forward::NegZ.towards(facing), 0.15);
    }
}

fn pause(
    keys: Res<ButtonInput<KeyCode>>,
    mut story: ResMut<StoryPaused>,
    mut time: ResMut<Time<Virtual>>,
) {
    if keys.just_pressed(KeyCode::Escape) {
        story.0 = !story.0;
        time.toggle();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy_greenroom::testing::TestGame;
    use std::time::Duration;

    fn game() -> TestGame {
        // Not a multiple of the physics' 64 steps a second, so that interpolation has work to do.
        yard::test_game(STORY).frame_rate(50).with(plugin).build()
    }

    fn place_of(game: &TestGame, name: &str) -> Vec3 {
        game.world().get::<Position>(game.actor(name)).unwrap().0
    }

    fn put_player(game: &mut TestGame, place: Vec3) {
        let player = game.actor("Player");
        game.world_mut().get_mut::<Position>(player).unwrap().0 = place;
    }

    fn wait(game: &mut TestGame, seconds: f32) {
        game.run_for(Duration::from_secs_f32(seconds));
    }

    #[test]
    fn stepping_on_the_mat_starts_a_talk_and_stops_the_player() {
        let mut game = game();
        game.press(KeyCode::KeyA);
        wait(&mut game, 2.0);
        assert!(game.line().unwrap().contains("WELCOME"));
        assert!(place_of(&game, "Player").distance(MAT) < 1.0);
    }

    #[test]
    fn scheduled_bodies_pass_each_other_and_reach_their_stations() {
        let mut game = game();
        wait(&mut game, 12.0);
        for (name, x) in [("Ada", 5.0), ("Ben", -5.0)] {
            let place = place_of(&game, name);
            assert!(place.distance(Vec3::X * x) < 0.3, "{name} is at {place}");
            assert!(game.world().get::<AtStation>(game.actor(name)).is_some());
        }
    }

    #[test]
    fn setting_the_clock_moves_bodies_for_good() {
        let mut game = game();
        wait(&mut game, 0.5);
        let time = ClockTime::new(1, TimeOfDay::new(8, 12));
        game.world_mut().resource_mut::<WorldClock>().set(time);
        wait(&mut game, 0.3);
        assert!(place_of(&game, "Ada").distance(Vec3::X * 5.0) < 0.3);
    }

    #[test]
    fn a_collider_hides_the_prompt() {
        let mut game = game();
        for (z, is_offered) in [(-1.5, false), (1.5, true)] {
            put_player(&mut game, vec3(-5.0, 0.0, z));
            wait(&mut game, 0.3);
            let target = game.world().resource::<TalkTarget>().get();
            assert_eq!(target, is_offered.then(|| game.actor("Ada")));
        }
    }

    #[test]
    fn a_staged_talk_turns_the_picture_and_never_the_bodies() {
        let mut game = game();
        put_player(&mut game, vec3(3.9, 0.0, 0.8));
        wait(&mut game, 0.5);
        let pose = |game: &TestGame, name| {
            let rotation = game.world().get::<Rotation>(game.actor(name)).unwrap();
            (place_of(game, name), rotation.0)
        };
        let before = ["Player", "Ben"].map(|name| pose(&game, name));
        game.tap(KeyCode::KeyE);
        wait(&mut game, 1.2);
        assert!(game.on_conversation::<Staging>().unwrap().shot().is_some());
        let eyes = eye_position(game.world(), game.actor("Ben")).unwrap();
        let on_screen = game.camera().on_screen(eyes).unwrap();
        assert!(Rect::new(0.0, 0.0, 1.0, 1.0).contains(on_screen));
        for (name, (place, rotation)) in ["Player", "Ben"].into_iter().zip(before) {
            let now = pose(&game, name);
            assert!(now.0.distance(place) < 0.01, "{name} was moved");
            assert!(now.1.angle_between(rotation) < 0.01, "{name} was turned");
        }
    }
}
