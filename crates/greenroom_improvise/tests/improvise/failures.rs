//! Deadlines, budgets, bad servers and cancelling.

use greenroom_improvise::*;
use serde_json::json;

use crate::mock::{Call, Mock, STREAM, last_events};
use crate::table::*;

fn fails(table: &mut Table, answer: impl FnOnce(Call)) -> Fallback {
    let reply = table.ask("What news?");
    answer(table.mock.call());
    let reply = table.finish(reply);
    assert_eq!(text(&reply), None);
    reply.fallback().unwrap().clone()
}

#[test]
fn a_line_falls_back_after_one_second_and_its_request_is_cancelled() {
    let mut table = Table::new();
    let mut reply = table.word(0).unwrap();
    let call = table.mock.call();
    assert_eq!(reply.poll(), Progress::Waiting);
    table.pass(999);
    assert_eq!(reply.poll(), Progress::Waiting);
    table.pass(1);
    assert_eq!(
        (reply.poll(), reply.fallback()),
        (Progress::FellBack, Some(&Fallback::Late))
    );
    call.assert_hung_up();
}

#[test]
fn free_talk_waits_five_seconds_for_each_sentence() {
    let mut table = Table::new();
    let mut reply = table.ask("What news?");
    let mut call = table.mock.call();
    reply.poll();
    table.pass(4999);
    call.begin().stream("None. But");
    assert_eq!(next(&mut reply), Progress::Sentence("None.".into()));
    table.pass(4999);
    assert_eq!(reply.poll(), Progress::Waiting);
    table.pass(1);
    assert_eq!(reply.poll(), Progress::Finished);
    assert_eq!(
        (text(&reply), reply.fallback()),
        (Some("None."), Some(&Fallback::Late))
    );
    call.assert_hung_up();
}

#[test]
fn dropping_a_reply_hangs_up_before_or_during_the_answer() {
    let mut table = Table::new();
    for has_begun in [false, true] {
        let mut reply = table.ask("What news?");
        let mut call = table.mock.call();
        if has_begun {
            call.begin().stream("None. But");
            next(&mut reply);
        }
        drop(reply);
        call.assert_hung_up();
    }
    assert!(table.warnings().is_empty());
}

#[test]
fn a_server_that_hangs_three_times_is_left_alone() {
    let mut table = Table::new();
    for _ in 0..3 {
        assert!(table.improviser.is_ready("Miller"));
        let mut reply = table.word(0).unwrap();
        reply.poll();
        table.pass(1000);
        assert_eq!(reply.poll(), Progress::FellBack);
    }
    assert_eq!(table.word(0).unwrap().fallback(), Some(&Fallback::Resting));
    assert_eq!(table.warnings().len(), 1);
}

#[test]
fn a_dead_server_costs_one_warning_and_is_tried_ever_less_often() {
    let mut table = Table::new();
    for rest in [5000, 10_000, 20_000, 40_000, 60_000, 60_000] {
        assert!(matches!(fails(&mut table, drop), Fallback::Failed(_)));
        table.pass(rest - 1);
        assert_eq!(table.word(0).unwrap().poll(), Progress::FellBack);
        assert_eq!(table.open(3), None);
        table.pass(1);
    }
    let warnings = table.warnings();
    assert!(
        matches!(&warnings[..], [only] if only.contains("the connection failed")),
        "{warnings:?}"
    );
    assert_eq!(table.improviser.tokens_used(), 0);
    assert_eq!(text(&table.exchange("Back?", "Yes.")), Some("Yes."));
}

#[test]
fn a_rate_limit_is_waited_out_for_as_long_as_the_server_asks() {
    let mut table = Table::new();
    let why = fails(&mut table, |call| {
        call.respond("429 Slow\r\nRetry-After: 42", &json!({}))
    });
    assert!(matches!(
        why,
        Fallback::Failed(BackendError::RateLimited(Some(_)))
    ));
    table.pass(41_999);
    assert!(!table.improviser.is_ready("Miller"));
    table.pass(1);
    assert!(table.improviser.is_ready("Miller"));
}

#[test]
fn each_bad_answer_falls_back_with_its_reason() {
    let status =
        |status: &str, body: &str| format!("HTTP/1.1 {status}\r\nConnection: close\r\n\r\n{body}");
    let event = |data: &str| format!("{STREAM}data: {data}\n\n");
    let refusal = event(r#"{"choices":[{"delta":{"refusal":"No"}}]}"#) + &last_events("stop");
    for (answer, reason) in [
        (
            status("400 Bad", r#"{"error":{"message":"too\u001blong"}}"#),
            "400 Bad Request: too long",
        ),
        (status("500 Oops", "<html>"), "500 Internal Server Error"),
        (
            status("307 Moved\r\nLocation: /elsewhere", ""),
            "307 Temporary Redirect",
        ),
        (
            status("200 OK", "<html>Sign in</html>"),
            "not a chat completion",
        ),
        (status("200 OK", &"x".repeat(9 << 20)), "more than 8 MiB"),
        ("no HTTP at all\r\n\r\n".into(), "the connection failed"),
        (event("{nonsense"), "not a chat completion"),
        (
            event(r#"{"error":"out of memory"}"#),
            "gave up: out of memory",
        ),
        (refusal, "declined"),
        (
            format!("{STREAM}{}", last_events("content_filter")),
            "declined",
        ),
        (
            format!("{STREAM}{}", last_events("stop")),
            "could not be read",
        ),
    ] {
        let why = fails(&mut Table::new(), |mut call| _ = call.write(answer));
        assert!(why.to_string().contains(reason), "{why}, not {reason}");
    }
    let padded = format!("{{{}", " ".repeat(17_000));
    for content in [
        r#"{"speech": 7}"#,
        r#"{"speech": "..."}"#,
        r#"{"speech": "Half"#,
        &padded,
    ] {
        assert_eq!(
            fails(&mut Table::new(), |call| call.reply(content)),
            Fallback::Malformed
        );
    }
}

#[test]
fn a_reply_that_is_cut_off_shows_no_half_sentence() {
    for ending in [last_events("length"), String::new()] {
        let mut table = Table::new();
        let cut = |table: &mut Table, reply| {
            table
                .mock
                .call()
                .begin()
                .stream(r#"{"speech":"It is 3 pennies. And the"#)
                .write(&ending);
            let reply = table.finish(reply);
            assert_eq!(reply.fallback(), Some(&Fallback::CutOff));
            text(&reply).map(String::from)
        };
        let answer = table.ask("How much?");
        assert_eq!(cut(&mut table, answer).as_deref(), Some("It is 3 pennies."));
        let line = table.word(0).unwrap();
        assert_eq!(cut(&mut table, line), None);
        assert_eq!(table.warnings().len(), 1);
    }
}

#[test]
fn requests_are_limited_by_the_minute_and_tokens_in_all() {
    let mut table =
        Table::with(|tier| Improviser::default().with_tier(tier.with_requests_a_minute(2)));
    let _replies = (table.ask("One"), table.ask("Two"));
    table.pass(59_999);
    assert_eq!(table.ask("Three").fallback(), Some(&Fallback::OverBudget));
    table.pass(1);
    assert_eq!(table.ask("Four").fallback(), None);

    let mut table =
        Table::with(|tier| Improviser::default().with_tier(tier.with_token_budget(1000)));
    for answered in 0.. {
        assert_eq!(table.improviser.tokens_used(), answered * 100);
        let reply = table.ask("Well?");
        if reply.fallback() == Some(&Fallback::OverBudget) {
            assert!((1..10).contains(&answered));
            break;
        }
        table.mock.call().say("Yes.");
        _ = table.finish(reply);
    }
    assert_eq!(
        table.open(3),
        None,
        "free talk that cannot be answered is not opened"
    );
    assert_eq!(table.warnings().len(), 1);
}

#[test]
fn a_back_end_that_never_runs_dry_does_not_hold_the_frame() {
    struct Endless;
    impl Backend for Endless {
        fn chat(&self, _: &Prompt) -> Pending<Piece> {
            Box::new(|| Some(Ok(Piece::Text(String::new()))))
        }
    }
    let mut table = Table::with(|_| Improviser::default().with_tier(Tier::new(Endless, "")));
    assert_eq!(table.ask("Well?").poll(), Progress::Waiting);
}

#[test]
fn the_key_goes_in_one_header_and_nowhere_else() {
    for status in ["401 No", "400 Bad"] {
        let mock = Mock::start();
        let server = Server::new(&mock.url)
            .unwrap()
            .with_key("sk-hush\n")
            .unwrap();
        let mut table =
            Table::with(|_| Improviser::default().with_tier(Tier::new(server.clone(), "m")));
        table.mock = mock;
        let why = fails(&mut table, |call| {
            assert!(call.head.contains("authorization: Bearer sk-hush\r\n"));
            assert!(!call.body.to_string().contains("hush"));
            call.respond(status, &json!({"error": {"message": "sk-hush is wrong"}}));
        });
        let logged = format!(
            "{why} {:?} {server:?} {:?}",
            table.warnings(),
            table.improviser
        );
        assert!(
            logged.contains(&status[..3]) && !logged.contains("hush"),
            "{logged}"
        );
    }
}

#[test]
fn an_address_or_key_that_cannot_be_used_is_refused_before_anything_is_sent() {
    let keyed = |url, key| Server::new(url)?.with_key(key).map(drop);
    assert_eq!(keyed("model.invalid:8080", "k"), Err(ServerError::Address));
    assert_eq!(
        keyed("http://me:hush@model.invalid", "k"),
        Err(ServerError::Password)
    );
    assert_eq!(
        keyed("http://model.invalid", "k"),
        Err(ServerError::Unencrypted)
    );
    assert_eq!(keyed("http://model.invalid", "a b"), Err(ServerError::Key));
}
