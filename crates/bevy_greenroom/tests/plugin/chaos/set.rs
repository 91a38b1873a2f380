//! The game that is abused: its files, its cast and its own systems.

use super::{dice::Dice, effects, invariants, moves, order, patches::Files, tally};
use crate::{audio::tone, performers::rig_in, support::*};
use bevy::ecs::entity_disabling::Disabled;

pub const TALKS: [&str; 5] = ["Bakery", "Forge", "Gossip", "Sermon", "Chores"];
pub const STAGES: [(&str, Vec3); 2] = [
    ("Bakery stage", Vec3::ZERO),
    ("Forge stage", vec3(10.0, 0.0, 0.0)),
];
/// Those who have no schedule. The smith and the elder have one.
const RESIDENTS: [(&str, Vec3); 3] = [
    ("Player", vec3(-0.75, 0.0, 0.0)),
    ("Baker", vec3(0.75, 0.0, 0.0)),
    ("Child", vec3(0.2, 0.0, -1.2)),
];
const STORY: &str = "chaos.story.ron";
const VOICED: [&str; 6] = ["morning", "loaf", "sparks", "say", "hello", "fire"];

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("story/", $name)))),*] };
}

pub const FILES: [(&str, &str); 8] = files![
    "chaos.story.ron",
    "talks.yarn",
    "chores.flow.ron",
    "en.ftl",
    "de.ftl",
    "town.schedule.ron",
    "errand.sequence.ron",
    "dusk.sequence.ron"
];

/// Marks what the game spawned at the top of the world, as opposed to what Greenroom did.
#[derive(Component)]
pub struct Own;

/// Where the game's own controller has its camera.
#[derive(Resource, Default, Debug)]
pub struct OwnView {
    pub pose: Transform,
    pub fov: f32,
}

/// The work of a blocking command, and the seconds that are left of it.
#[derive(Component)]
struct Chore(f32);

pub fn game(seed: u64) -> TestGame {
    let mut game = TestGame::builder().without_cast();
    for (path, text) in FILES {
        game = game.file(path, text);
    }
    for line in VOICED {
        game = game.file(&format!("voice/en/{line}.wav"), tone(&[(0.6, 0.5)]));
    }
    let game = game
        .file("voice/de/morning.wav", tone(&[(1.0, 0.5)]))
        .file("voice/de/loaf.wav", "not a sound")
        .file("voice/en/morning.tsv", "0.0\tD\n0.3\tX\n")
        .file("bang.wav", tone(&[(0.3, 0.5)]));
    let mut game = game.with(move |app| plugin(app, seed)).build();
    game.world_mut().spawn((Own, Hud));
    game.world_mut().spawn((Own, Area::new("square")));
    replace_the_missing(game.world_mut());
    game.step();
    game
}

fn plugin(app: &mut App, seed: u64) {
    app.add_plugins((AnimationPlugin, effects::plugin, invariants::plugin))
        .add_plugins((moves::plugin, order::plugin, tally::plugin))
        .init_resource::<Files>()
        .insert_resource(Dice::new(!seed))
        .insert_resource(SoundOutput::Capture)
        .init_resource::<OwnView>()
        .add_blocking_story_command(
            "chore",
            |In(call): In<BlockingCall<String>>, mut commands: Commands| {
                commands.entity(call.task).try_insert(Chore(0.5));
            },
        )
        .set_actor_factory(|In(call): In<SpawnCall>, world: &mut World| {
            spawn_person(world, &call.name, call.position)
        })
        .add_systems(Update, (do_chores, steer_camera).before(moves::MidFrame));
}

/// Loads the story, and mends its files if that fails.
pub fn load(game: &mut TestGame) {
    let status = |world: &World| world.resource::<ActiveStory>().status();
    game.request(LoadStory::new(STORY));
    game.load_until(|world| status(world) != StoryStatus::Loading);
    for (path, text) in FILES {
        if status(game.world()) == StoryStatus::Failed {
            let text = game
                .world_mut()
                .resource_mut::<Files>()
                .write(path, text.into());
            game.edit(path, &text);
        }
    }
}

fn spawn_person(world: &mut World, name: &str, place: Vec3) -> Entity {
    let talk = match name {
        "Baker" => "Bakery",
        "Child" => "Chores",
        _ => "Gossip",
    };
    let body = (Actor::new(name), Transform::from_translation(place));
    let mut person = world.spawn((Own, body, Mouth::default(), TextBlips::default()));
    match name {
        "Player" => person.insert(PlayerActor),
        _ => person.insert((Talkable::new(talk), News::default(), Greets::default())),
    };
    let person = person.id();
    let nod = PerformerStep::new("nod").with_animation("nod");
    let performer = Performer::default().with_step(nod.with_sound("bang.wav"));
    rig_in(world, person, performer.with_fidget("wave", 1.0));
    person
}

/// Brings back the residents, the stages and the camera.
pub fn replace_the_missing(world: &mut World) {
    for entity in moves::all::<(With<Disabled>, With<Own>)>(world) {
        world.entity_mut(entity).remove::<Disabled>();
    }
    for (name, place) in RESIDENTS {
        if moves::actor(world, name).is_none() {
            spawn_person(world, name, place);
        }
    }
    for (name, place) in STAGES {
        let mut stages = world.query_filtered::<&Name, With<Stage>>();
        if stages.iter(world).all(|other| other.as_str() != name) {
            let stage = Stage::default().with_depth_of_field();
            world.spawn((
                Own,
                Name::new(name),
                stage,
                Transform::from_translation(place),
            ));
        }
    }
    if moves::all::<With<StoryCamera>>(world).is_empty() {
        let &OwnView { pose, fov } = world.resource();
        let lens = Projection::from(PerspectiveProjection { fov, ..default() });
        world.spawn((Own, Camera3d::default(), StoryCamera, pose, lens));
    }
}

fn do_chores(
    mut commands: Commands,
    mut chores: Query<(Entity, &mut Chore)>,
    time: Res<Time<Real>>,
) {
    for (task, mut chore) in &mut chores {
        chore.0 -= time.delta_secs();
        if chore.0 <= 0.0 {
            commands.entity(task).despawn();
        }
    }
}

/// A controller that knows nothing of Greenroom, and must never see its work.
fn steer_camera(
    mut cameras: Query<(&mut Transform, &mut Projection), With<StoryCamera>>,
    mut view: ResMut<OwnView>,
    time: Res<Time<Real>>,
) {
    let sway = time.elapsed_secs().sin();
    let next = OwnView {
        pose: Transform::from_xyz(sway, 3.0, 7.0).looking_at(Vec3::Y, Vec3::Y),
        fov: 0.8 + sway / 10.0,
    };
    for (mut pose, mut lens) in &mut cameras {
        let Projection::Perspective(lens) = &mut *lens else {
            panic!("the game was given another kind of lens");
        };
        let seen = (*pose, lens.fov);
        assert_eq!(
            seen,
            (view.pose, view.fov),
            "the game saw a camera not its own"
        );
        (*pose, lens.fov) = (next.pose, next.fov);
    }
    *view = next;
}
