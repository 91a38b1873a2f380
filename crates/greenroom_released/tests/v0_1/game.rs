//! What a game can see of the plugin.

use bevy::prelude::*;
use bevy_greenroom::{prelude::*, testing::TestGame};
use std::time::Duration;

const SHOP: &str = "\
<<declare $buns = 0>>
Baker: Fresh this morning! #line:hello
-> One, please. <<if coins() >= 2>>
    <<pay 2>>
    <<set $buns += 1>>
    Baker: That makes {$buns}.
-> The whole tray. <<if coins() >= 50>>
-> Only looking.";

#[derive(Resource)]
struct Purse(u32);

#[derive(Resource, Default)]
struct Heard(Vec<String>);

fn shop(staged: bool) -> TestGame {
    let builder = TestGame::builder().script(SHOP).with(|app| {
        app.insert_resource(Purse(5))
            .init_resource::<Heard>()
            .add_story_function("coins", |purse: Res<Purse>| purse.0)
            .add_story_command(
                "pay",
                |In(call): In<CommandCall<u32>>, mut purse: ResMut<Purse>| purse.0 -= call.args,
            )
            .add_save_section(
                "purse",
                |purse: Res<Purse>| purse.0,
                |In(coins): In<Option<u32>>, mut purse: ResMut<Purse>| purse.0 = coins.unwrap(),
            )
            .add_observer(|it: On<ConversationStarted>, mut heard: ResMut<Heard>| {
                heard.0.push(format!("started {}", it.talk))
            })
            .add_observer(|it: On<LineChanged>, mut heard: ResMut<Heard>| {
                heard.0.push(it.line.text().into())
            })
            .add_observer(|it: On<ChoiceMade>, mut heard: ResMut<Heard>| {
                heard.0.push(format!("chose {}", it.index))
            })
            .add_observer(|it: On<ConversationEnded>, mut heard: ResMut<Heard>| {
                heard.0.push(format!("{:?}", it.reason))
            });
    });
    if staged {
        builder.staged().build()
    } else {
        builder.build()
    }
}

fn wait(game: &mut TestGame, seconds: u64) {
    game.run_for(Duration::from_secs(seconds));
}

#[test]
fn a_talk_calls_the_game_and_sends_the_same_notices_on_a_stage_and_off_it() {
    for staged in [false, true] {
        let mut game = shop(staged);
        game.talk_to("Baker");
        game.advance();
        assert_eq!(game.choices(), ["One, please.", "Only looking."]);
        game.choose(0);
        game.advance();

        assert_eq!(
            game.world().resource::<Heard>().0,
            [
                "started Start",
                "Fresh this morning!",
                "chose 0",
                "That makes 1.",
                "Finished"
            ]
        );
        assert_eq!(game.world().resource::<Purse>().0, 3);
        assert_eq!(game.facts().get("buns"), Some(Value::from(1.0)));
        assert_eq!(game.facts().visits("Start"), 1);
    }
}

#[test]
fn the_talk_button_starts_a_talk_which_holds_input_until_it_ends() {
    let mut game = shop(false);
    let is_free = |game: &mut TestGame| game.world_mut().run_system_cached(input_is_free).unwrap();
    wait(&mut game, 1);
    assert!(is_free(&mut game));
    game.tap(KeyCode::KeyE);
    assert_eq!(game.line().as_deref(), Some("Fresh this morning!"));
    assert!(!is_free(&mut game));

    game.request(EndConversation::default());
    wait(&mut game, 2);
    assert_eq!(game.ended(), [EndReason::Cancelled]);
    assert!(is_free(&mut game) && game.holds().is_empty());
}

#[test]
fn a_stage_borrows_the_camera_moves_nobody_and_gives_it_back_when_the_speaker_is_gone() {
    let mut game = shop(true);
    let (before, player) = (game.camera(), game.actor("Player"));
    let stood = *game.world().get::<Transform>(player).unwrap();
    game.talk_to("Baker");
    wait(&mut game, 1);
    assert_ne!(game.camera(), before);
    assert!(game.on_conversation::<Staging>().unwrap().shot().is_some());
    assert_eq!(
        game.world().get::<Transform>(player).unwrap().translation,
        stood.translation
    );

    game.despawn("Baker");
    wait(&mut game, 3);
    assert_eq!(game.camera(), before);
    assert_eq!(game.ended(), [EndReason::ActorGone]);
}

#[test]
fn without_a_stage_the_camera_is_left_alone() {
    let mut game = shop(false);
    let before = game.camera();
    game.talk_to("Baker");
    wait(&mut game, 1);
    assert!(game.line().is_some());
    assert_eq!(game.camera(), before);
}

#[test]
fn a_save_brings_back_the_menu_the_facts_and_the_game_s_own_section() {
    let mut game = shop(false);
    game.talk_to("Baker");
    game.advance();
    let bytes = game.save().to_bytes();
    game.choose(0);
    game.advance();

    game.restore(&Save::from_bytes(&bytes).unwrap());
    assert_eq!(game.choices(), ["One, please.", "Only looking."]);
    assert_eq!(game.world().resource::<Purse>().0, 5);
    assert_eq!(game.facts().get("buns"), Some(Value::from(0.0)));
}

#[test]
fn an_edit_rewords_the_line_on_screen() {
    let mut game = shop(false);
    game.talk_to("Baker");
    game.edit_script(&SHOP.replace("Fresh this morning!", "Still warm!"));
    wait(&mut game, 1);
    assert_eq!(game.line().as_deref(), Some("Still warm!"));
}

#[test]
fn a_blocking_command_takes_its_arguments_and_waits_for_its_task() {
    #[derive(Component)]
    struct Kneading(Entity, String, Option<f32>);

    let knead = |In(call): In<BlockingCall<(Entity, String, Option<f32>)>>,
                 mut commands: Commands| {
        commands
            .entity(call.task)
            .insert(Kneading(call.args.0, call.args.1, call.args.2));
    };
    let script = "Baker: Wait there.\n<<knead Baker \"rye loaf\">>\nBaker: Done.";
    let mut game = TestGame::builder()
        .script(script)
        .with(move |app| _ = app.add_blocking_story_command("knead", knead))
        .build();
    game.talk_to("Baker");
    game.advance();
    wait(&mut game, 1);
    assert_ne!(game.line().as_deref(), Some("Done."));

    let task = game.only::<Kneading>();
    let Kneading(who, what, long) = game.world().get(task).unwrap();
    assert_eq!(
        (*who, what.as_str(), *long),
        (game.actor("Baker"), "rye loaf", None)
    );
    game.world_mut().despawn(task);
    wait(&mut game, 1);
    assert_eq!(game.line().as_deref(), Some("Done."));
}

#[test]
fn a_suspended_conversation_lets_no_time_pass() {
    let mut game = TestGame::new("Baker: One moment.\n<<wait 2>>\nBaker: There.");
    game.talk_to("Baker");
    game.advance();
    game.request(SuspendConversation::default());
    wait(&mut game, 3);
    assert_ne!(game.line().as_deref(), Some("There."));
    game.request(ResumeConversation::default());
    wait(&mut game, 3);
    assert_eq!(game.line().as_deref(), Some("There."));
}

/// A story with a second language, a bark, a schedule and a sequence.
fn town() -> TestGame {
    let story = r#"(version: 1, sources: ["town.yarn"], locales: {"de": ["de.ftl"]},
        schedules: ["town.schedule.ron"], sequences: ["bell.sequence.ron"])"#;
    let script = "title: Noon\n---\nSexton: Cover your ears. #line:ears\n<<sequence Bell>>\nSexton: Over.\n===\n\
        title: Greet\nbark: greeting\nwhen: always\n---\nGood day.\n===\n";
    let schedule = r#"(version: 1, clock: (start: "09:00"),
        waypoints: {"bed": (area: "square", at: (20, 0, 0), links: ["anvil"]), "anvil": (area: "square", at: (26, 0, 0), activity: "work")},
        actors: {"Smith": (home: "bed", steps: [Go(to: "anvil", arrive: "12:00"), Go(to: "bed", leave: "18:00")])})"#;
    let sequence = r#"(version: 1, name: "Bell", tracks: [(cues: [(do: Wait(1)), (do: Event(name: "dong"))])])"#;
    let files = [
        ("town.story.ron", story),
        ("town.yarn", script),
        ("de.ftl", "ears = Ohren zu."),
        ("town.schedule.ron", schedule),
        ("bell.sequence.ron", sequence),
    ];
    let builder = files
        .into_iter()
        .fold(TestGame::builder(), |builder, (path, text)| {
            builder.file(path, text)
        });
    builder
        .without_cast()
        .with(|app| {
            app.init_resource::<Heard>()
                .set_actor_factory(|In(call): In<SpawnCall>, mut commands: Commands| {
                    commands.spawn(Actor::new(call.name.as_str())).id()
                })
                .add_observer(|it: On<SequenceEventReached>, mut heard: ResMut<Heard>| {
                    heard.0.push(it.name.to_string())
                })
                .add_observer(|it: On<BarkStarted>, mut heard: ResMut<Heard>| {
                    heard.0.push(it.concept.to_string())
                });
            let world = app.world_mut();
            world.spawn(Area::new("square"));
            world.spawn((Actor::new("Player"), PlayerActor));
            world.spawn((
                Actor::new("Sexton"),
                Talkable::new("Noon"),
                Transform::from_xyz(1.5, 0.0, 0.0),
            ));
            world.spawn((
                Camera3d::default(),
                StoryCamera,
                Transform::from_xyz(0.0, 3.0, 7.0),
            ));
        })
        .build()
}

#[test]
fn the_line_on_screen_follows_the_language() {
    let mut game = town();
    game.talk_to("Sexton");
    game.insert_resource(TextLocale(Some("de".parse().unwrap())));
    wait(&mut game, 1);
    assert_eq!(game.line().as_deref(), Some("Ohren zu."));
}

#[test]
fn a_talk_waits_for_its_sequence() {
    let mut game = town();
    game.talk_to("Sexton");
    game.advance();
    assert_ne!(game.line().as_deref(), Some("Over."));
    wait(&mut game, 3);
    assert_eq!(game.world().resource::<Heard>().0, ["dong"]);
    assert_eq!(game.line().as_deref(), Some("Over."));
}

#[test]
fn a_bark_needs_no_conversation() {
    let mut game = town();
    let sexton = game.actor("Sexton");
    game.request(PlayBark::new("Greet", sexton));
    wait(&mut game, 1);
    assert_eq!(game.world().resource::<Heard>().0, ["Greet"]);
    assert_eq!(game.conversation(), None);
}

#[test]
fn setting_the_clock_puts_people_where_their_schedules_say() {
    let mut game = town();
    let smith = |game: &TestGame| {
        game.world()
            .get::<Transform>(game.actor("Smith"))
            .unwrap()
            .translation
    };
    wait(&mut game, 1);
    assert_eq!(smith(&game), Vec3::X * 20.0);
    game.world_mut()
        .resource_mut::<WorldClock>()
        .set(ClockTime::new(1, TimeOfDay::new(14, 0)));
    wait(&mut game, 1);
    assert_eq!(smith(&game), Vec3::X * 26.0);
    assert_eq!(game.facts().get("clock_hour"), Some(Value::from(14.0)));
}

/// Disabling a plugin that has left the group panics.
#[test]
fn the_plugin_group_keeps_its_members() {
    let group = GreenroomPlugins::new("a.yarn").build();
    let members = [
        group.contains::<ActingPlugin>(),
        group.contains::<ActorPlugin>(),
        group.contains::<BarkPlugin>(),
        group.contains::<ConversationPlugin>(),
        group.contains::<DialogueInputPlugin>(),
        group.contains::<DialogueUiPlugin>(),
        group.contains::<HoldPlugin>(),
        group.contains::<MixerPlugin>(),
        group.contains::<MovementPlugin>(),
        group.contains::<PerformerPlugin>(),
        group.contains::<SavePlugin>(),
        group.contains::<SchedulePlugin>(),
        group.contains::<SequencePlugin>(),
        group.contains::<SoundPlugin>(),
        group.contains::<StagePlugin>(),
        group.contains::<StoryPlugin>(),
        group.contains::<VoicePlugin>(),
    ];
    assert!(
        members.into_iter().all(|is_member| is_member),
        "{members:?}"
    );
}
