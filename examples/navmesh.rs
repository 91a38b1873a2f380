//! Greenroom with bevy_landmass. Walk with WASD into the neighbours' way, and talk with E.
//!
//! The schedule says where to be and how fast to go, and landmass finds the way round people.

#[path = "shared/yard.rs"]
mod yard;

use bevy::prelude::*;
use bevy_greenroom::prelude::*;
use bevy_landmass::{NavMeshHandle, TargetReachedCondition, prelude::*};
use std::sync::Arc;

const STORY: &str = "yard/yard.story.ron";
/// A little more than a body, so that nobody brushes past.
const ROOM: f32 = yard::RADIUS + 0.1;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, GreenroomPlugins::new(STORY), plugin))
        .run()
}

fn plugin(app: &mut App) {
    let options = ArchipelagoOptions::from_agent_radius(ROOM);
    app.world_mut().spawn(Archipelago3d::new(options));
    app.add_plugins(Landmass3dPlugin::default().in_schedule(Update))
        .set_actor_factory(spawn_neighbour)
        .add_systems(Startup, set_scene)
        .add_systems(Update, (walk, aim).before(LandmassSystems::SyncValues))
        .add_systems(Update, follow_paths.after(LandmassSystems::Output));
}

type Yard<'w, 's> = Single<'w, 's, Entity, With<Archipelago3d>>;

fn set_scene(mut commands: Commands, assets: Res<AssetServer>, yard: Yard) -> Result {
    yard::spawn(&mut commands, &assets);
    commands.spawn(Area::new("yard"));
    let corners = [(-8.0, -6.0), (8.0, -6.0), (8.0, 6.0), (-8.0, 6.0)];
    let lawn = NavigationMesh3d {
        vertices: corners.map(|(x, z)| vec3(x, 0.0, z)).into(),
        polygons: vec![vec![0, 1, 2, 3]],
        polygon_type_indices: vec![0],
        height_mesh: None,
    };
    let nav_mesh = Arc::new(lawn.validate()?);
    commands.spawn(Island3dBundle {
        island: Island,
        archipelago_ref: ArchipelagoRef3d::new(*yard),
        nav_mesh: NavMeshHandle(assets.add(NavMesh3d { nav_mesh })),
    });
    let avoided = Character3dBundle {
        character: default(),
        settings: CharacterSettings { radius: ROOM },
        archipelago_ref: ArchipelagoRef3d::new(*yard),
    };
    let player = yard::person(&assets, "Player", vec3(-2.0, 0.0, 0.1));
    commands.spawn((player, PlayerActor, avoided));
    Ok(())
}

fn spawn_neighbour(
    In(call): In<SpawnCall>,
    mut commands: Commands,
    assets: Res<AssetServer>,
    yard: Yard,
) -> Entity {
    let agent = Agent3dBundle {
        agent: default(),
        settings: AgentSettings {
            radius: ROOM,
            desired_speed: 0.0,
            max_speed: 0.0,
        },
        archipelago_ref: ArchipelagoRef3d::new(*yard),
    };
    // Landmass must not stop short of the 0.2 at which Greenroom counts an arrival.
    let steered = (agent, TargetReachedCondition::Distance(Some(0.1)), OwnMover);
    let person = yard::person(&assets, &call.name, Vec3::ZERO);
    commands
        .spawn((person, steered, Talkable::new("Neighbour")))
        .id()
}

fn walk(
    player: Single<(&mut Transform, &mut Velocity3d), With<PlayerActor>>,
    (keys, held, time): (Res<ButtonInput<KeyCode>>, Res<Held>, Res<Time>),
) {
    let way = if held.input {
        Vec3::ZERO
    } else {
        yard::wasd(&keys)
    };
    step(player.into_inner(), way * 3.0, way, &time);
}

/// The intent's speed rises when someone is late, and is zero while they stand or talk.
fn aim(mut agents: Query<(&MoveIntent, &mut AgentTarget3d, &mut AgentSettings)>) {
    for (intent, mut target, mut settings) in &mut agents {
        *target = AgentTarget3d::Point(intent.target);
        (settings.desired_speed, settings.max_speed) = (intent.speed, intent.speed * 1.2);
    }
}

type Body = (&'static mut Transform, &'static mut Velocity3d);

fn follow_paths(mut agents: Query<(Body, &AgentDesiredVelocity3d, &MoveIntent)>, time: Res<Time>) {
    for (body, desired, intent) in &mut agents {
        let facing = intent.facing.filter(|_| intent.speed == 0.0);
        let way = desired.velocity();
        step(body, way, facing.map_or(way, Vec3::from), &time);
    }
}

fn step(
    (mut pose, mut velocity): (Mut<Transform>, Mut<Velocity3d>),
    way: Vec3,
    facing: Vec3,
    time: &Time,
) {
    velocity.velocity = way;
    pose.translation += way * time.delta_secs();
    if facing != Vec3::ZERO {
        let facing = Forward::NegZ.towards(facing);
        pose.rotation.smooth_nudge(&facing, 10.0, time.delta_secs());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy_greenroom::testing::TestGame;
    use std::time::Duration;

    fn place_of(game: &TestGame, name: &str) -> Vec3 {
        let pose = game.world().get::<Transform>(game.actor(name));
        pose.unwrap().translation
    }

    #[test]
    fn neighbours_steer_round_the_player_and_each_other_and_arrive_on_time() {
        let mut game = yard::test_game(STORY).with(plugin).build();
        // They leave after two minutes on the clock, and ten metres take 7.7 more.
        for _ in 0..10 * 60 {
            game.step();
            for (one, other) in [("Ada", "Ben"), ("Ada", "Player"), ("Ben", "Player")] {
                let gap = place_of(&game, one).distance(place_of(&game, other));
                assert!(
                    gap > 2.0 * yard::RADIUS,
                    "{one} and {other} are {gap} apart"
                );
            }
        }
        for (name, station, x) in [("Ada", "gate", 5.0), ("Ben", "pump", -5.0)] {
            let at = game.world().get::<AtStation>(game.actor(name));
            assert_eq!(at, Some(&AtStation(station.into())), "{name}");
            assert!(place_of(&game, name).distance(Vec3::X * x) < 0.25);
        }
    }

    #[test]
    fn someone_who_is_spoken_to_stands_still_and_then_walks_on() {
        let mut game = yard::test_game(STORY).with(plugin).build();
        game.run_for(Duration::from_secs_f32(3.2));
        game.tap(KeyCode::KeyE);
        let stopped = place_of(&game, "Ada");
        game.run_for(Duration::from_secs(2));
        assert!(game.line().unwrap().starts_with("A new face"));
        assert!(place_of(&game, "Ada").distance(stopped) < 0.01);
        game.advance();
        game.run_for(Duration::from_secs(9));
        assert!(place_of(&game, "Ada").distance(Vec3::X * 5.0) < 0.25);
    }
}
