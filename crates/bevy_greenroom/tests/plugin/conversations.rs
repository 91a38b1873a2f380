//! Starting, playing and steering conversations from code.

use crate::support::*;

const SHOP: &str = "\
<<declare $coins = 3>>
Baker: Fresh this morning, and only two coins!
-> One, please. <<if $coins >= 2>>
    <<set $coins to $coins - 2>>
    <<give bread 1>>
    Baker: That leaves you {$coins}, and I threw in {dice(1000)} crumbs. #shot:close #mood:tense
-> A hundred. <<if $coins >= 200>>
-> Not today.
<<wait 0.5>>
Player: Good day to you, then.";

fn play_shop(mut game: TestGame) -> (Vec<String>, Vec<(String, Value)>) {
    game.talk_to("Baker");
    read_on(&mut game);
    game.choose(0);
    read_on(&mut game);
    game.run_for(seconds(1.0));
    read_on(&mut game);
    let facts = game
        .facts()
        .iter()
        .map(|(n, v)| (n.to_string(), v))
        .collect();
    (game.transcript(), facts)
}

#[test]
fn a_talk_gives_the_same_events_and_facts_with_and_without_a_stage() {
    let mut staged = TestGame::builder().script(SHOP).staged().build();
    staged.add_observer(|on: On<LineChanged>, all: Query<&Staging>| {
        assert!(all.get(on.conversation).unwrap().stage().is_ok());
    });
    let (events, facts) = play_shop(TestGame::new(SHOP));

    assert_eq!(play_shop(staged), (events.clone(), facts.clone()));
    assert!(facts.contains(&("coins".into(), 1.into())));
    assert_eq!(
        events[..5],
        [
            "started Start",
            "Baker: Fresh this morning, and only two coins!",
            "offered One, please. | Not today.",
            "chose One, please.",
            "<<give bread 1>>",
        ]
    );
    assert!(events[5].starts_with("Baker: That leaves you 1,"));
    assert_eq!(
        events[6..],
        ["Player: Good day to you, then.", "ended Finished"]
    );
}

#[test]
fn any_frame_rate_gives_the_same_run() {
    let at = |rate| play_shop(TestGame::builder().script(SHOP).frame_rate(rate).build());
    assert_eq!(at(7), at(240));
}

#[test]
fn a_start_requested_before_loading_ends_waits_for_it() {
    let mut game = TestGame::builder()
        .script("Hello.")
        .without_waiting()
        .build();
    game.world_mut().trigger(StartConversation::new("Start"));
    game.load_until(|world| world.resource::<ActiveStory>().status() == StoryStatus::Ready);
    assert_eq!(game.transcript(), ["started Start", "Hello."]);
}

#[test]
fn an_unknown_talk_is_refused_with_a_suggestion() {
    let mut game = TestGame::new(CHAT);
    game.request(StartConversation::new("Stark"));
    let suggestion = Some("Start".into());
    assert_eq!(game.refused(), [RefusalReason::UnknownTalk { suggestion }]);
    assert_eq!(game.holds(), []);
}

#[test]
fn a_second_start_is_refused_while_the_player_is_talking() {
    let mut game = TestGame::new(CHAT);
    game.talk_to("Baker");
    let first = game.conversation();
    game.talk_to("Baker");
    assert_eq!(game.refused(), [RefusalReason::PlayerBusy]);
    assert_eq!(game.conversation(), first);
}

#[test]
fn queued_starts_follow_in_order_with_no_frame_of_freedom_between() {
    let talk = |name| format!("title: {name}\n---\nBaker: {name}.\n===\n");
    let mut game = TestGame::new(&["Start", "Second", "Third"].map(talk).concat());
    game.talk_to("Baker");
    game.request(StartConversation::new("Second").queued());
    game.request(StartConversation::new("Third").queued());
    for next in ["Second.", "Third."] {
        game.advance();
        assert_eq!(game.line().as_deref(), Some(next));
        assert!(game.world().resource::<Held>().input);
    }
    assert_eq!(game.refused(), []);
}

#[test]
fn a_queued_start_whose_entity_is_despawned_is_withdrawn() {
    #[derive(Component)]
    struct Later;
    let mut game = TestGame::new("Baker: Hello.");
    game.talk_to("Baker");
    game.request(StartConversation::new("Start").queued().with(Later));
    let waiting = game.only::<Later>();
    game.world_mut().despawn(waiting);
    game.advance();
    assert_eq!(game.refused(), [RefusalReason::Withdrawn]);
    assert_eq!(game.conversation(), None);
}

#[test]
fn a_stale_advance_or_choice_is_ignored() {
    let mut game = TestGame::new("One.\nTwo.\n-> A\n-> B\nThree.\n-> C\n-> D");
    game.request(StartConversation::new("Start"));
    let first = game.on_conversation::<CurrentLine>().unwrap().turn;
    game.world_mut().trigger(AdvanceLine::new(first));
    game.request(AdvanceLine::new(first));
    assert_eq!(game.line().as_deref(), Some("Two."));

    game.advance();
    let menu = game.on_conversation::<CurrentChoices>().unwrap().turn;
    game.choose(0);
    game.advance();
    game.request(ChooseOption::new(menu, 1));
    assert_eq!(game.choices(), ["C", "D"]);
}

#[test]
fn an_option_that_is_unavailable_or_out_of_range_cannot_be_taken() {
    let mut game = TestGame::new(SHOP);
    game.talk_to("Baker");
    game.advance();
    game.choose(1);
    game.choose(99);
    assert_eq!(game.choices(), ["One, please.", "Not today."]);
}

#[test]
fn a_suspended_conversation_stands_still_and_keeps_its_holds() {
    let mut game = TestGame::new("Baker: Wait for it.\n<<wait 1>>\nBaker: There.");
    game.talk_to("Baker");
    game.request(SuspendConversation::default());
    game.advance();
    assert_eq!(game.line().as_deref(), Some("Wait for it."));

    game.request(ResumeConversation::default());
    game.advance();
    game.request(SuspendConversation::default());
    game.run_for(seconds(3.0));
    assert!(game.holds().contains(&Hold::Input));
    game.request(ResumeConversation::default());
    game.run_for(seconds(0.8));
    assert_eq!(game.line(), None);
    game.run_for(seconds(0.3));
    assert_eq!(game.line().as_deref(), Some("There."));
}

#[test]
fn conversations_run_while_virtual_time_is_paused() {
    let mut game = TestGame::staged("Baker: A moment, please.\n<<wait 1>>\nBaker: There.");
    let before = game.camera();
    game.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.talk_to("Baker");
    game.run_for(seconds(1.0));
    assert!(game.on_conversation::<Reveal>().unwrap().is_complete());
    game.advance();
    game.run_for(seconds(1.1));
    game.advance();
    game.run_for(seconds(2.0));
    assert_eq!(game.ended(), [EndReason::Finished]);
    assert_eq!(game.camera(), before);
}

#[test]
fn a_background_conversation_holds_only_its_actors_and_plays_by_itself() {
    let mut game = TestGame::staged("Baker: Rain, I think.\nSmith: It always is.");
    game.request(StartConversation::new("Start").in_background());
    let actors = ["Baker", "Smith"].map(|name| Hold::Actor(game.actor(name)));
    assert_eq!(game.holds(), actors);
    game.talk_to("Baker");
    assert_eq!(
        game.refused(),
        [RefusalReason::ActorBusy(game.actor("Baker"))]
    );
    game.run_for(seconds(5.0));
    assert_eq!(game.ended(), [EndReason::Finished]);
}

#[test]
fn a_far_speaker_is_a_voice_until_they_come_near_and_can_be_dismissed() {
    let mut game =
        TestGame::new("Baker: Brann!\nSmith: Coming!\nSmith: Here.\nBaker: Go on, then.");
    game.place("Smith", vec3(30.0, 0.0, 0.0));
    game.talk_to("Baker");
    game.advance();
    assert!(!has::<ActorHeld>(&game, "Smith"));

    game.place("Smith", vec3(1.0, 0.0, -1.0));
    game.advance();
    assert!(has::<ActorHeld>(&game, "Smith"));

    game.request(DismissActor::new(
        game.conversation().unwrap(),
        game.actor("Smith"),
    ));
    assert!(!has::<ActorHeld>(&game, "Smith"));
    game.despawn("Smith");
    game.advance();
    assert_eq!(game.line().as_deref(), Some("Go on, then."));
}

#[test]
fn of_several_actors_with_one_name_the_one_spoken_to_speaks() {
    let mut game = TestGame::new("Guard: Move along.");
    let other = (Actor::new("Guard"), Transform::from_xyz(-2.0, 0.0, 1.0));
    let other = game.world_mut().spawn(other).id();
    game.request(StartConversation::new("Start").with_actor(other));
    let line = game.on_conversation::<CurrentLine>().unwrap();
    assert_eq!(line.actor(), Some(other));
    assert_eq!(game.all::<ActorHeld>().len(), 2);
}

#[test]
fn an_endless_loop_of_commands_does_not_stall_a_frame() {
    let mut game = TestGame::new("<<ping>>\n<<jump Start>>");
    game.request(StartConversation::new("Start"));
    assert!((2..5_000).contains(&game.transcript().len()));
    game.request(EndConversation::default());
    assert_eq!(game.holds(), []);
}

#[test]
fn the_schedules_have_no_ambiguities_of_ours() {
    use bevy::ecs::schedule::ScheduleLabel;
    let mut game = TestGame::staged(CHAT);
    let mut ours = Vec::new();
    for label in [
        First.intern(),
        PreUpdate.intern(),
        Update.intern(),
        PostUpdate.intern(),
    ] {
        game.world_mut().schedule_scope(label, |_, schedule| {
            let systems = schedule.systems().unwrap();
            let names = Vec::from_iter(systems.map(|(key, s)| (key, s.name().to_string())));
            let name = |key| &names.iter().find(|(k, _)| *k == key).unwrap().1;
            for (a, b, _) in &schedule.graph().conflicting_systems().0 {
                let pair = [name(*a).clone(), name(*b).clone()];
                // The harness stands in for the renderer, whose systems are not ours to order.
                let is_ours = |name: &String| {
                    name.starts_with("bevy_greenroom") && !name.contains("::testing::")
                };
                if pair.iter().all(is_ours) {
                    ours.push(pair);
                }
            }
        });
    }
    assert!(ours.is_empty(), "{ours:#?}");
}

#[test]
fn a_talk_starts_at_any_line_or_menu_and_nothing_before_it_runs() {
    let mut game = TestGame::new(
        "<<declare $paid = false>>\n<<set $paid to true>>\nBaker: Well?\n-> One. #line:one\n    \
         Baker: Here. #line:here\n-> Two. <<if $paid>> #line:two\nBaker: Next!",
    );
    game.request(StartConversation::new("Start").at_line("here"));
    assert_eq!(game.line().as_deref(), Some("Here."));
    let save = game.save();
    game.restore(&save);
    game.advance();
    assert_eq!(game.line().as_deref(), Some("Next!"));
    game.request(EndConversation::default());

    game.request(StartConversation::new("Start").at_line("two"));
    assert_eq!(game.choices(), ["One."]);
    let conversation = game.world().entity(game.conversation().unwrap());
    assert!(Conversation::runner(conversation).unwrap().menu().is_some());
    game.request(EndConversation::default());

    game.request(StartConversation::new("Start").at_line("three"));
    assert_eq!(game.refused(), [RefusalReason::UnknownLine("three".into())]);
}

fn crossings(file: &str, script: &str) -> String {
    use bevy_greenroom::{TalkEntered, TalkLeft};
    #[derive(Resource, Default)]
    struct Path(Vec<String>);
    let game = TestGame::builder().file(file, script).with(|app| {
        app.init_resource::<Path>()
            .add_observer(|on: On<TalkEntered>, mut it: ResMut<Path>| {
                it.0.push(format!("+{}", on.entered))
            })
            .add_observer(|on: On<TalkLeft>, mut it: ResMut<Path>| {
                it.0.push(format!("-{}", on.left))
            })
            .add_observer(|on: On<LineChanged>, mut it: ResMut<Path>| {
                it.0.push(on.line.text().into())
            });
    });
    let mut game = game.build();
    game.request(StartConversation::new("Start"));
    while game.line().is_some() {
        game.advance();
    }
    game.world().resource::<Path>().0.join(" ")
}

#[test]
fn entering_and_leaving_each_talk_is_announced_in_order() {
    let yarn = "title: Start\n---\nA\n<<detour Aside>>\n<<jump Hall>>\n===\n\
        title: Aside\n---\nB\n===\ntitle: Hall\n---\n<<jump Last>>\n===\ntitle: Last\n---\nC\n===\n";
    let ink = "A{nothing()}\n-> Aside ->\n-> Hall\n== Aside\nB\n->->\n== Hall\n-> Last\n\
        == Last\nC\n-> END\n== function nothing()\n~ return\n";
    let path = "+Start A +Aside B -Aside -Start +Hall -Hall +Last C -Last";
    assert_eq!(crossings("a.yarn", yarn), path);
    assert_eq!(crossings("a.ink", ink), path);
}
