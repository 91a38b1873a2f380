//! Lines and free talk when all goes well.

use greenroom_improvise::*;
use greenroom_story::{Foreseen, NoFunctions, Runner};
use serde_json::json;

use crate::mock::{Mock, STREAM, last_events, text_event};
use crate::table::*;

#[test]
fn with_no_tier_every_beat_is_as_written() {
    let mut table = Table::with(|_| Improviser::default());
    assert!(table.word(0).is_none());
    assert_eq!(table.open(3), None);
    let mut reply = table.ask("Hello?");
    assert_eq!(reply.poll(), Progress::FellBack);
    assert_eq!(reply.fallback(), Some(&Fallback::Unavailable));
    assert!(table.warnings().is_empty());
}

#[test]
fn only_a_tagged_line_is_worded_and_it_comes_whole() {
    let mut table = Table::new();
    assert!(table.word(1).is_none());
    let mut reply = table.word(0).unwrap();
    let call = table.mock.call();
    assert!(call.head.starts_with("POST /v1/chat/completions "));
    assert_eq!(call.message(-1), r#"{"reword":"A sack is 3 pennies."}"#);
    call.say("A sack? That comes to 3 pennies.");
    assert_eq!(next(&mut reply), Progress::Finished);
    assert_eq!(text(&reply), Some("A sack? That comes to 3 pennies."));
    assert_eq!(reply.poll(), Progress::Finished);
}

#[test]
fn the_tag_and_the_command_work_in_ink_and_in_flow_files() {
    let ink = [("a.ink", "Miller: Hello. #improvise\n>>> free_talk Miller\n")];
    let flow = [
        (
            "a.story.ron",
            r#"(version: 1, sources: ["a.flow.ron"], locales: {"en": ["a.ftl"]})"#,
        ),
        ("a.ftl", "hi = Hello."),
        (
            "a.flow.ron",
            r#"(version: 1, talks: [(name: "Start", steps: [
                Line(id: "hi", speaker: "Miller", tags: ["improvise"]), Action("free_talk Miller")])])"#,
        ),
    ];
    for files in [&ink[..], &flow] {
        let mut table = Table::new().playing(files);
        let reply = table.word(0).unwrap();
        table.mock.call().say("Well met.");
        assert_eq!(text(&table.finish(reply)), Some("Well met."));
        assert_eq!(table.open(1), Some(FreeTalk::new("Miller", 3)));
    }
}

#[test]
fn an_answer_is_given_a_sentence_at_a_time_before_it_has_all_come() {
    let mut table = Table::new();
    let mut reply = table.ask("How is trade?");
    let mut call = table.mock.call();
    call.begin()
        .stream(r#"{"gesture":"shrug","mood":"sad","speech":"Slow. The riv"#);
    assert_eq!(next(&mut reply), Progress::Sentence("Slow.".into()));
    let said = reply.said().unwrap();
    assert_eq!((said.mood(), said.gesture()), (Some("sad"), Some("shrug")));
    assert_eq!(reply.poll(), Progress::Waiting);
    call.stream(r#"er is \"low\"."}"#)
        .write(last_events("stop"));
    assert_eq!(
        next(&mut reply),
        Progress::Sentence(" The river is \"low\".".into())
    );
    assert_eq!(next(&mut reply), Progress::Finished);
}

#[test]
fn a_reply_reads_the_same_wherever_it_is_split() {
    struct Drip(String, usize);
    impl Backend for Drip {
        fn chat(&self, _: &Prompt) -> Pending<Piece> {
            let (first, second) = self.0.split_at(self.1);
            let text = |text: &str| Some(Ok(Piece::Text(text.into())));
            let mut polls =
                [text(first), None, text(second), None, Some(Ok(Piece::End))].into_iter();
            Box::new(move || polls.next().flatten())
        }
    }
    let content = r#"{"mood": "calm", "speech": "Caf\u00e9? It is 2.5 miles.\nAsk Mr. Miller, e.g. today... Go!"}"#;
    for at in 0..content.len() {
        let mut table = Table::with(|_| {
            Improviser::default().with_tier(Tier::new(Drip(content.into(), at), ""))
        });
        let reply = table.ask("Where?");
        let expected = "Café? It is 2.5 miles. Ask Mr. Miller, e.g. today... Go!";
        assert_eq!(text(&table.finish(reply)), Some(expected), "split at {at}");
    }
}

#[test]
fn a_stream_may_have_comments_crlf_and_characters_split_between_packets() {
    let mut table = Table::new();
    table.locale = "ja".parse().unwrap();
    let mut reply = table.ask("元気？");
    let mut call = table.mock.call();
    assert!(call.message(0).contains("in Japanese"));
    let events = format!(
        ": ping\n\n{}{}",
        text_event("はい。元気です。"),
        last_events("stop")
    );
    call.write(STREAM);
    for byte in events.replace('\n', "\r\n").bytes() {
        call.write([byte]);
    }
    assert_eq!(next(&mut reply), Progress::Sentence("はい。".into()));
    assert_eq!(text(&table.finish(reply)), Some("はい。元気です。"));
}

#[test]
fn a_server_that_ignores_the_schema_or_does_not_stream_still_works() {
    let mut table = Table::new();
    for content in [
        "Miller: Not bad.",
        "```json\n{\"speech\": \"Not bad.\"}\n```",
    ] {
        let reply = table.ask("How is trade?");
        table.mock.call().reply(content);
        assert_eq!(text(&table.finish(reply)), Some("Not bad."));
    }
    let reply = table.ask("How is trade?");
    let whole = json!({"choices": [{"finish_reason": "stop", "message": {"content": "Fair."}}]});
    table.mock.call().respond("200 OK", &whole);
    assert_eq!(text(&table.finish(reply)), Some("Fair."));
}

#[test]
fn free_talk_lasts_its_turns() {
    let mut table = Table::new();
    let mut talk = table.open(3).unwrap();
    for left in [1, 0] {
        let _reply = table.ask_in(&mut talk, "Hello?");
        table.mock.call();
        assert_eq!(talk.turns_left(), left);
    }
    assert_eq!(
        table.ask_in(&mut talk, "More?").fallback(),
        Some(&Fallback::Unavailable)
    );
    assert_eq!(talk.unanswered(table.state.story(), &table.locale), "...");
}

#[test]
fn a_line_asked_for_ahead_has_no_deadline_until_its_turn() {
    let mut table = Table::new();
    let mut runner = Runner::start(&table.state, "Start").unwrap();
    runner.next(&mut table.state, &mut NoFunctions).unwrap();
    let Foreseen::Line(line) = &runner.foresee(&table.state, 2)[1] else {
        panic!()
    };
    let functions = &mut NoFunctions;
    let scene = Scene::new(&table.state, functions, &table.locale, &table.memory);
    let mut reply = table.improviser.word(line, scene).unwrap();
    table.pass(30_000);
    reply.prepare();
    assert!(reply.is_for(&table.line(2), table.state.story(), &table.locale));
    assert!(!reply.is_for(&table.line(0), table.state.story(), &table.locale));
    assert_eq!(reply.poll(), Progress::Waiting);
    table.mock.call().say("Farewell.");
    assert_eq!(text(&table.finish(reply)), Some("Farewell."));
}

#[test]
fn tiers_go_by_speaker_and_a_written_only_speaker_has_none() {
    let large = Mock::start();
    let own = Tier::new(Server::new(&large.url).unwrap(), "large").for_speakers(["Agnes"]);
    let mut table = Table::with(|tier| {
        Improviser::default()
            .with_tier(tier)
            .with_tier(own.with_max_tokens(50))
    });
    let _replies = (table.word(0), table.word(4));
    assert_eq!(table.mock.call().body["model"], "small");
    let body = large.call().body;
    assert_eq!(
        (&body["model"], &body["max_tokens"]),
        (&json!("large"), &json!(50))
    );

    let mut table = Table::with(|tier| {
        Improviser::default()
            .with_tier(tier)
            .with_written_only(["Miller"])
    });
    assert!(table.word(0).is_none() && table.open(3).is_none());
    assert!(table.word(4).is_some());
}

#[test]
fn a_game_can_add_and_remove_fields_of_the_request() {
    let mock = Mock::start();
    let server = Server::new(&format!("{}/api/chat/completions/", mock.url)).unwrap();
    let server = server
        .with_field("temperature", 0.5)
        .with_field("seed", json!(null));
    let mut table = Table::with(|_| Improviser::default().with_tier(Tier::new(server, "m")));
    let _reply = table.ask("Hello?");
    let call = mock.call();
    assert!(call.head.starts_with("POST /api/chat/completions "));
    assert_eq!(
        (call.body.get("seed"), &call.body["temperature"]),
        (None, &json!(0.5))
    );
}

#[test]
fn all_that_a_game_holds_can_be_a_component() {
    fn holds<T: Send + Sync + std::fmt::Debug + 'static>(held: T) -> String {
        format!("{held:?}")
    }
    let mut table = Table::new();
    assert!(!holds(table.ask("My secret")).contains("secret"));
    assert!(holds(table.improviser).contains("small"));
}
