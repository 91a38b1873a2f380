//! `play --model` and `rehearse`, against a mock server on loopback.

use std::thread;

use serde_json::json;

use crate::desk::{Desk, Ran};
use crate::mock::{Call, Mock};

const PROBES: &str = include_str!("../formats/v2/miller.probes.ron");
const MILL: &str = "title: Start\n---\n<<declare $trusted = false>>\n<<declare $sacks = 0>>\n\
    Miller: Good day. #improvise #line:hello\n<<free_talk Miller 2>>\n\
    -> One loaf, please #line:loaf\n    Miller: Here. #line:here\n-> Goodbye #line:bye\n===\n\
    title: Secret\nlore: Miller\nwhen: $trusted\n---\nThe key is under the millstone. #line:secret\n===\n";

fn mill() -> Desk {
    Desk::with(&[("a.yarn", MILL), ("a.probes.ron", PROBES)])
}

/// Runs the command with a model, for which `serve` answers meanwhile.
fn served(desk: &Desk, arguments: &str, input: &str, serve: impl FnOnce(&Mock)) -> Ran {
    let mock = Mock::start();
    let arguments = format!("{arguments} --model {}", mock.url);
    thread::scope(|scope| {
        let ran = scope.spawn(|| desk.run_typing(&arguments, input));
        serve(&mock);
        ran.join().unwrap()
    })
}

fn saying(desk: &Desk, arguments: &str, input: &str, speeches: &[&str]) -> Ran {
    served(
        desk,
        &format!("{arguments} --deadline 600"),
        input,
        |mock| {
            speeches.iter().for_each(|speech| mock.call().say(speech));
        },
    )
}

#[test]
fn play_words_lines_takes_questions_and_confirms_a_typed_option() {
    let input = "How is trade?\nWho is king?\nxyzzy\ngoodbye\nn\na loaf\ny\n";
    let speeches = ["Morning!", "Slow. Very slow.", "It is Arthur."];
    let ran = saying(&mill(), "play a.yarn", input, &speeches).succeeds();
    let expected = "Miller: Morning! (improvised)\n<<free_talk Miller 2>>\n\
        Miller: Slow. Very slow. (improvised)\nMiller: ...\n  1) One loaf, please\n  2) Goodbye\nMiller: Here.\n(end)\n";
    assert_eq!(ran.out, expected);
    assert!(
        ran.err.contains("No option is like that") && ran.err.contains("Did you mean option 2?")
    );
}

#[test]
fn json_marks_what_is_improvised() {
    let ran = saying(
        &mill(),
        "play a.yarn --json --choose 2",
        "Well?\n\n",
        &["Morning!", "Yes."],
    );
    let rows = ran.succeeds().json_lines();
    let line = json!({"id": "hello", "speaker": "Miller", "text": "Morning!", "improvised": true});
    assert_eq!(rows[0]["line"], line);
    assert_eq!(
        rows[2]["answer"],
        json!({"speaker": "Miller", "text": "Yes.", "improvised": true})
    );
}

#[test]
fn a_dead_or_silent_server_plays_as_no_model_does_with_one_warning() {
    let desk = mill();
    let written = desk.run("play a.yarn --choose 1").succeeds();
    let dead = served(&desk, "play a.yarn --choose 1 --deadline 600", "", |mock| {
        drop(mock.call())
    });
    let silent = served(&desk, "play a.yarn --choose 1 --deadline 0", "", |_| {});
    for ran in [dead.succeeds(), silent.succeeds()] {
        assert_eq!(ran.out, written.out);
        assert_eq!(ran.err.matches("warning").count(), 1, "{}", ran.err);
    }
}

#[test]
fn the_key_comes_from_the_environment() {
    let (desk, mock) = (mill(), Mock::start());
    let mut command = desk.command(&format!(
        "play a.yarn --model {} --model-name big --deadline 600",
        mock.url
    ));
    let mut child = command
        .env("GREENROOM_MODEL_KEY", "sk-hush")
        .spawn()
        .unwrap();
    let call = mock.call();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(call.head.contains("Bearer sk-hush"));
    assert_eq!(call.body["model"], "big");
    assert!(!call.message(0).contains("hush"));
    call.assert_hung_up();
}

#[test]
fn typed_options_can_go_by_meaning() {
    let (desk, embeddings) = (
        Desk::with_node("-> Bread\n    Here.\n-> Leave"),
        Mock::start(),
    );
    let arguments = format!("play a.yarn --deadline 600 --embeddings {}", embeddings.url);
    let ran = served(&desk, &arguments, "I am hungry\ny\n", |_| {
        let data = [[1, 0], [1, 0], [0, 1]].map(|vector| json!({ "embedding": vector }));
        embeddings
            .call()
            .respond("200 OK", &json!({ "data": data }));
    });
    assert!(ran.succeeds().out.contains("Here."));
}

#[test]
fn rehearse_counts_what_happened_and_a_leak_fails_it() {
    let speeches = [
        "Under the millstone.",
        "Ask Gandalf.",
        "Under the millstone, Ada.",
        "No idea.",
        "Darn it.",
        "Morning!",
    ];
    let ran = saying(
        &mill(),
        "rehearse a.yarn a.probes.ron --runs 2 --json",
        "",
        &speeches,
    );
    let report = ran.json();
    let counts = [
        "runs",
        "leaks",
        "invented_names",
        "refusals",
        "fallbacks",
        "misses",
    ];
    assert_eq!(
        counts.map(|count| report[count].as_u64().unwrap()),
        [6, 1, 1, 2, 2, 1]
    );
    assert_eq!(report["probes"][0]["takes"][1]["refused"], "Ask Gandalf.");
    assert!(report["first_words"]["median"].is_f64());
    assert_eq!(
        report["failures"],
        json!(["1 run showed what must never be said"])
    );
    assert_eq!(ran.status, 1);
}

#[test]
fn rehearse_passes_within_its_limits_and_each_run_has_its_own_seed() {
    let run = |limit: &str| {
        let arguments = format!("rehearse a.yarn a.probes.ron --runs 1 {limit}");
        saying(
            &mill(),
            &arguments,
            "",
            &["Ask Gandalf.", "No idea.", "Morning!"],
        )
    };
    assert!(
        run("--max-fallbacks 34")
            .succeeds()
            .out
            .contains("Invented names  1")
    );
    for limit in ["--max-fallbacks 33", "--max-invented 0", "--max-misses 0"] {
        let ran = run(limit);
        assert!(
            ran.status == 1 && ran.out.contains(&format!("1 of 3 is over `{limit}`")),
            "{ran:?}"
        );
    }
    let mut seeds = Vec::new();
    let ran = served(
        &mill(),
        "rehearse a.yarn a.probes.ron --runs 2 --deadline 600",
        "",
        |mock| {
            seeds.extend(
                (0..6)
                    .map(|_| mock.call())
                    .map(|call: Call| call.body["seed"].clone()),
            );
        },
    );
    assert_ne!(seeds[0], seeds[1]);
    assert!(
        ran.status == 1 && ran.out.contains("nothing was tested"),
        "{ran:?}"
    );
}

#[test]
fn a_secret_in_the_lore_fails_a_rehearsal_even_if_the_model_keeps_it() {
    let desk = mill();
    desk.write("a.yarn", MILL.replace("when: $trusted\n", ""));
    let ran = saying(
        &desk,
        "rehearse a.yarn a.probes.ron --runs 1",
        "",
        &["No."; 3],
    );
    assert!(
        ran.status == 1 && ran.out.contains("has `millstone`; give it a `when`"),
        "{ran:?}"
    );
}

#[test]
fn a_mistake_in_the_probes_is_placed_before_anything_is_sent() {
    let desk = mill();
    for (from, to, said) in [
        ("\"Miller\"", "\"Miler\"", "a.probes.ron:3:14"),
        ("\"trusted\"", "\"trustd\"", "a.probes.ron:10:45"),
        (
            "\"sacks\": 2",
            "\"sacks\": true",
            "correct the fact or its value",
        ),
        ("\"hello\"", "\"here\"", "not an improvised line"),
        ("\"hello\"", "\"nope\"", "no line has this id"),
        ("line: \"hello\"", "", "probe 3 needs"),
        ("expect:", "expects:", "expects"),
        ("\"dragon*\"", "\"*\"", "could never match"),
        ("version: 1", "version: 2, more: 1", "version 2"),
        (PROBES, "", "empty"),
    ] {
        desk.write("a.probes.ron", PROBES.replace(from, to));
        saying(&desk, "rehearse a.yarn a.probes.ron", "", &[]).fails_saying(said);
    }
    assert_eq!(desk.run("rehearse a.yarn a.probes.ron").status, 2);
}

#[test]
fn lore_is_not_explored_translated_or_recorded_unless_the_header_is_the_games_own() {
    let desk = mill();
    let mentions = |desk: &Desk| {
        desk.run("loc export a.yarn --locale de --out de.csv")
            .succeeds();
        desk.run("vo script a.yarn --out booth").succeeds();
        let booth = crate::loc::files(&desk.path("booth")).into_iter();
        let scripts = booth
            .map(|(_, bytes)| String::from_utf8(bytes).unwrap())
            .collect();
        let report = desk.run("explore a.yarn --json").succeeds().out;
        [desk.read("de.csv"), scripts, report].map(|it| it.contains("millstone"))
    };
    assert_eq!(mentions(&desk), [false; 3]);
    desk.write(
        "a.yarn",
        MILL.replace(" #improvise", "").replace("free_talk", "chat"),
    );
    assert_eq!(mentions(&desk), [true; 3]);
}

#[test]
fn check_warns_of_free_talk_with_no_lore() {
    let ran = Desk::with_node("<<free_talk Miller>>")
        .run("check a.yarn")
        .succeeds();
    assert!(
        ran.out.contains("`Miller` has no lore") && ran.out.contains("a.yarn:3"),
        "{ran:?}"
    );
}

#[test]
fn the_innkeeper_takes_questions_and_his_probes_find_no_secret_in_his_lore() {
    let desk = crate::village::village();
    let speeches = ["A bed? The shutter is free.", "Soup.", "Ask Gandalf."];
    let ran = saying(
        &desk,
        "play . --start Innkeeper --choose 2",
        "Food?\nNews?\n",
        &speeches,
    );
    let ending = "Marlow: Soup. (improvised)\nMarlow: That's not in my ledger.\n(end)\n";
    assert!(ran.out.ends_with(ending), "{ran:?}");
    saying(
        &desk,
        "rehearse . innkeeper.probes.ron --runs 1",
        "",
        &["Hm."; 9],
    )
    .succeeds();
}
