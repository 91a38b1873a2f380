//! A studio's scripts, written for the `greenroom` command of 0.1: every command, flag and value.
//!
//! This file is frozen. If a test fails, mend the command.
#![cfg_attr(rustfmt, rustfmt_skip)]
#![allow(warnings, clippy::all)]

use serde_json::{Value, json};
use std::{fs, process::Command};

const STORY: &str = r#"(version: 1, sources: ["bakery.yarn"], schedules: ["town.schedule.ron"])"#;

const SCRIPT: &str = "\
title: Start
---
<<declare $coins = 0>>
Baker: Fresh this morning! #line:hello
-> One, please. <<if $coins > 0>> #line:buy
    <<give bun>>
    Baker: Here. #line:here
-> Only looking. #line:look
===
";

const SCHEDULE: &str = r#"(
    version: 1,
    waypoints: {
        "bed": (area: "bakery", at: (0, 0, 0), links: ["oven"]),
        "oven": (area: "bakery", at: (6, 0, 0), activity: "bake"),
    },
    actors: {"Baker": (home: "bed", steps: [Go(to: "oven", leave: "05:00"), Go(to: "bed", leave: "18:00")])},
)"#;

struct Studio(tempfile::TempDir);

impl Studio {
    fn new() -> Self {
        let studio = Self(tempfile::tempdir().unwrap());
        studio.write("game/game.story.ron", STORY);
        studio.write("game/bakery.yarn", SCRIPT);
        studio.write("game/town.schedule.ron", SCHEDULE);
        studio
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.0.path().join(name)).unwrap()).into()
    }

    /// What the command prints, once it has left with this status.
    #[track_caller]
    fn exits(&self, status: i32, line: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_greenroom"));
        let ran = command.args(line.split(' ')).current_dir(self.0.path()).output().unwrap();
        assert_eq!(ran.status.code(), Some(status), "{line}: {}", String::from_utf8_lossy(&ran.stderr));
        String::from_utf8(ran.stdout).unwrap()
    }

    #[track_caller]
    fn run(&self, line: &str) -> String {
        self.exits(0, line)
    }
}

/// Asserts that `printed` has all of `expected`. An object may have gained keys.
#[track_caller]
fn holds(printed: &str, expected: Value) {
    fn has(whole: &Value, part: &Value) -> bool {
        match (whole, part) {
            (Value::Object(whole), Value::Object(part)) => part.iter().all(|(key, part)| whole.get(key).is_some_and(|it| has(it, part))),
            (Value::Array(whole), Value::Array(part)) => whole.len() == part.len() && whole.iter().zip(part).all(|(a, b)| has(a, b)),
            _ => whole == part || whole.is_number() && whole.as_f64() == part.as_f64(),
        }
    }
    assert!(has(&serde_json::from_str(printed).unwrap(), &expected), "{printed}");
}

fn as_array(lines: &str) -> String {
    format!("[{}]", Vec::from_iter(lines.lines()).join(","))
}

#[test]
fn it_gives_its_version_and_help_and_refuses_a_wrong_command_line() {
    let studio = Studio::new();
    assert!(studio.run("--version").starts_with("greenroom ") && studio.run("-V").starts_with("greenroom "));
    for line in ["--help", "-h", "help"] {
        assert!(studio.run(line).contains("check"));
    }
    studio.exits(2, "check game --no-such-flag");
}

#[test]
fn check_fails_on_errors_and_on_warnings_only_if_asked() {
    let studio = Studio::new();
    holds(&studio.run("check game --json --deny-warnings"), json!([]));
    studio.write("later.yarn", "title: Start\n---\n<<jump NotWrittenYet>>\n===\n");
    holds(&studio.run("check later.yarn --json"), json!([{"severity": "warning", "code": "unknown-talk", "file": "later.yarn", "line": 3, "column": 8}]));
    studio.exits(1, "check later.yarn --deny-warnings");
    studio.exits(1, "check missing.yarn");
}

#[test]
fn play_prints_the_talk() {
    let studio = Studio::new();
    let played = studio.run("play game --start Start --choose 1 --seed 3 --set coins=2 --locale en --saliency first --limit 50 --json");
    holds(&as_array(&played), json!([
        {"line": {"id": "hello", "speaker": "Baker", "text": "Fresh this morning!"}},
        {"options": [{"id": "buy", "speaker": null, "text": "One, please.", "available": true}, {"id": "look"}]},
        {"command": "give bun"},
        {"line": {"id": "here"}},
        {"end": true},
    ]));
    for strategy in ["best", "best_least_recent", "random", "random_best_least_recent", "most_specific"] {
        assert!(studio.run(&format!("play game --choose random --saliency {strategy}")).contains("Baker: Fresh this morning!"));
    }
}

#[test]
fn explore_searches_every_way_and_fails_on_a_soft_lock() {
    let studio = Studio::new();
    let found = studio.run("explore game --start Start --again --set coins=1 --states 500 --plays 5 --seed 1 --json");
    holds(&found, json!({"complete": true, "gaps": [], "never_reached": [], "soft_locks": [], "possible_soft_locks": [], "errors": [], "empty_menus": []}));
    studio.write("loop.yarn", "title: Start\n---\n-> Again\n    <<jump Start>>\n===\n");
    studio.exits(1, "explore loop.yarn --all --plays 0");
}

#[test]
fn graph_draws_mermaid_and_dot() {
    let studio = Studio::new();
    assert!(studio.run("graph game --format mermaid --talk Start").contains("flowchart"));
    studio.run("graph game --format dot --overview --out story.txt");
    assert!(studio.read("story.txt").contains("digraph"));
}

#[test]
fn import_writes_a_story_that_plays_the_same() {
    let studio = Studio::new();
    studio.run("import game --out native --force");
    assert_eq!(studio.run("play native --choose 2 --json"), studio.run("play game --choose 2 --json"));
}

#[test]
fn tag_writes_the_id_that_a_line_has_always_had() {
    let studio = Studio::new();
    studio.write("new.yarn", "title: Start\n---\nBaker: Hello.\n===\n");
    studio.exits(1, "tag new.yarn --check");
    studio.run("tag new.yarn");
    assert_eq!(studio.read("new.yarn"), "title: Start\n---\nBaker: Hello. #line:l2a34de2ea5d8\n===\n");
}

#[test]
fn timetable_prints_a_day() {
    let day = Studio::new().run("timetable game --actor Baker --day 2 --set coins=1 --json");
    holds(&as_array(&day), json!([
        {"actor": "Baker", "from": "bed", "to": "bed", "start": 0, "end": 18000, "speed": 0},
        {"from": "bed", "to": "oven"}, {"from": "oven", "end": 64800}, {"to": "bed"}, {"end": 86400},
    ]));
}

#[test]
fn definitions_lists_the_game_s_commands() {
    let studio = Studio::new();
    assert!(studio.run("definitions").contains("where_is"));
    studio.run("definitions game --out game.ysls.json");
    assert!(studio.read("game.ysls.json").contains("give"));
}

#[test]
fn loc_sends_text_out_and_takes_it_back() {
    let studio = Studio::new();
    for file in ["de.csv", "de.xlsx", "de.xlf", "de.xliff"] {
        studio.run(&format!("loc export game --locale de --out {file} --todo"));
    }
    assert!(studio.read("de.csv").contains("Fresh this morning!"));
    studio.write("back.csv", "id,translation\nhello,Heute frisch!\n");
    studio.run("loc import game back.csv --locale de --dry-run");
    assert_eq!(studio.read("game/game.story.ron"), STORY);
    studio.run("loc import game back.csv --locale de");
    studio.run("loc lock game --locale de --accept hello");

    assert!(studio.run("play game --locale de --choose 2").contains("Heute frisch!"));
    holds(&studio.run("loc status game --locale de --json --check=stale,orphaned,placeholders,markup,long"), json!([{"locale": "de", "translated": 1, "unlocked": 0}]));
    studio.exits(1, "loc status game --check=missing");
    studio.exits(1, "loc status game --check");
}

#[test]
fn vo_writes_scripts_and_counts_clips() {
    let studio = Studio::new();
    for format in ["csv", "xlsx", "txt"] {
        studio.run(&format!("vo script game --out booth --locale en --actor Baker --todo --format {format}"));
    }
    assert!(studio.read("booth/Baker.csv").contains("hello.ogg"));
    studio.write("game/voice/en/hello.ogg", "a take");
    studio.run("vo lock game --locale en --actor Baker --accept hello");

    let status = studio.run("vo status game --locale en --actor Baker --json --check=pickup,orphaned,unlocked");
    holds(&status, json!([{"locale": "en", "lines": 2, "recorded": 1, "words_to_record": 1, "problems": [{"kind": "missing", "id": "here"}]}]));
    studio.exits(1, "vo status game --check=missing");
    studio.exits(1, "vo status game --check");
}
