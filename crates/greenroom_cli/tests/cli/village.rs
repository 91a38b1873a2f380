//! The example village, as its writers would check it.

use std::path::Path;

use serde_json::json;

use crate::desk::Desk;

pub fn village() -> Desk {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/village");
    let files = crate::loc::files(&folder);
    Desk::with(&Vec::from_iter(
        files.iter().map(|(name, bytes)| (&**name, bytes)),
    ))
}

#[test]
fn the_village_has_no_warnings() {
    village().run("check . --deny-warnings").succeeds();
}

#[test]
fn the_village_is_fully_translated() {
    village()
        .run("loc status . --check=missing,orphaned,placeholders,markup")
        .succeeds();
}

#[test]
fn every_line_of_the_village_can_be_reached_and_no_talk_sticks() {
    let desk = village();
    let unreached = |facts: &str| {
        let run = format!("explore . --states 100 --json {facts}");
        let report = desk.run(&run).succeeds().json();
        assert_eq!(report["possible_soft_locks"], json!([]));
        assert_eq!(report["empty_menus"], json!([]));
        report["never_reached"].as_array().unwrap().clone()
    };
    // What the explorer does not vary: the weather, a speaker's own memory, and a baker on her way.
    let mut never = unreached("");
    for facts in [
        "--set raining=true --plays 20",
        "--set greeted=true --plays 20",
    ] {
        let also = unreached(facts);
        never.retain(|line| also.contains(line));
    }
    let ids = Vec::from_iter(never.iter().map(|line| &line["id"]));
    assert_eq!(ids, ["baker-not-here"]);
}

#[test]
fn the_villagers_keep_to_their_marks_all_morning_in_any_weather() {
    let desk = village();
    for options in ["", "--set raining=true", "--day 3"] {
        let rows = desk
            .run(&format!("timetable . --json {options}"))
            .succeeds()
            .json_lines();
        for (actor, mark) in [
            ("Baker", "counter"),
            ("Smith", "anvil"),
            ("Child", "smithy_step"),
            ("Elder", "well_bench"),
            ("Lamplighter", "well_side"),
            ("Innkeeper", "bar"),
        ] {
            let stays = rows.iter().any(|row| {
                let hour = |field: &str| row[field].as_f64().unwrap() / 3600.0;
                let there = row["actor"] == actor && row["from"] == mark && row["to"] == mark;
                there && hour("start") <= 9.0 && hour("end") >= 12.0
            });
            assert!(stays, "{actor} leaves {mark} with `{options}`");
        }
    }
}

#[test]
fn two_of_the_villages_endings_have_to_be_earned() {
    let desk = village();
    for (facts, open) in [
        ("", [false, false, true]),
        ("--set knows_count=true", [true, false, true]),
        ("--set backed_pip=true", [false, true, true]),
    ] {
        let run = format!("play . --start WhoRings --choose 4 --json {facts}");
        let rows = desk.run(&run).succeeds().json_lines();
        let offered = [0, 1, 2].map(|option| rows[1]["options"][option]["available"] == true);
        assert_eq!(offered, open, "{facts}");
    }
}

#[test]
fn each_of_the_villages_endings_has_its_own_set_piece() {
    let desk = village();
    for (ringer, cue) in [
        ("Hester", "sequence Bell Elder Child"),
        ("Pip", "sequence Bell Child Elder"),
        ("Nobody", "sequence Handbell"),
    ] {
        let run =
            format!("play . --start Finale --set fair_night=true --set ringer={ringer} --json");
        let rows = desk.run(&run).succeeds().json_lines();
        let commands = rows.iter().filter_map(|row| row.get("command"));
        assert_eq!(Vec::from_iter(commands), [cue, "start_sequence Lanterns"]);
    }
}

#[test]
fn a_trap_planted_in_the_village_fails_explore() {
    let trap = "title: Trap\n---\n<<set $pennies += 1>>\n\
                <<if random() < 0.5 or $baker_at_oven or visited_count(\"Trap\") > $pennies>>\nHm.\n<<endif>>\n\
                -> Go <<if $pennies < -100>>\n    <<stop>>\n-> Stay\n<<jump Trap>>\n===\n";
    for file in ["baker.yarn", "inn.yarn", "finale.yarn"] {
        let desk = village();
        let text = desk.read(file);
        let last = text.rfind("---\n").unwrap() + "---\n".len();
        let way_in = "-> Fall in\n    <<jump Trap>>\n-> Go round\n\n";
        desk.write(
            file,
            format!("{}{way_in}{}\n{trap}", &text[..last], &text[last..]),
        );
        let ran = desk.run("explore . --states 100 --json");
        assert_eq!(ran.status, 1, "{file}: {}", ran.out);
        crate::traps::is_trapped(&desk, ".", &ran.json()["soft_locks"][0]);
    }
}
