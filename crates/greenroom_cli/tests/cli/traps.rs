//! What `explore` says of traps and goals, and that its recipes lead there.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::desk::{Desk, node};

const KEY: &str = "<<declare $key = true>>\n<<declare $n = 0>>\n-> Drop the key\n    <<set $key = false>>\n-> Keep it\n<<jump Cell>>";

fn talks(start: &str, others: &[(&str, &str)]) -> Desk {
    let others = others
        .iter()
        .map(|(title, body)| format!("title: {title}\n---\n{body}\n===\n"));
    Desk::with(&[("a.yarn", node(start) + &String::from_iter(others))])
}

fn cell(start: &str, each_time: &str, way_out: &str) -> Desk {
    let cell =
        format!("{each_time}\n-> Unlock <<if {way_out}>>\n    <<stop>>\n-> Shout\n<<jump Cell>>");
    talks(start, &[("Cell", &cell)])
}

fn explore(desk: &Desk, options: &str) -> (i32, Value) {
    let ran = desk.run(&format!(
        "explore a.yarn --json --states 400 --plays 4 {options}"
    ));
    (ran.status, ran.json())
}

/// The options of a finding's recipe.
pub fn recipe(finding: &Value) -> String {
    let words = finding["play"].as_array().unwrap().iter();
    Vec::from_iter(words.map(|word| word.as_str().unwrap())).join(" ")
}

/// Follows a recipe and then chooses at random, which must never lead out.
#[track_caller]
pub fn is_trapped(desk: &Desk, path: &str, finding: &Value) {
    let mut words = Vec::from_iter(recipe(finding).split(' ').map(str::to_owned));
    match words.iter().position(|word| word == "--choose") {
        Some(at) => words[at + 1].push_str(",random"),
        None => words.push("--choose random".into()),
    }
    desk.run(&format!("play {path} --limit 500 {}", words.join(" ")))
        .fails_saying("has not ended");
}

fn texts(findings: &Value) -> Vec<&str> {
    let findings = findings.as_array().unwrap().iter();
    findings
        .map(|it| it["at"]["text"].as_str().unwrap())
        .collect()
}

#[test]
fn a_trap_is_certain_whatever_else_happens_in_it() {
    for (each_time, way_out) in [
        ("Well, {player_name()}?", "$key"),
        ("<<if random() < 0.5>>\nHm.\n<<endif>>", "$key"),
        (
            "<<if visited_count(\"Cell\") > 2>>\nAgain?\n<<endif>>",
            "$key",
        ),
        (
            "<<set $n += 1>>\n<<if $n % 2 == 0 or gold() > 3>>\nHm.\n<<endif>>",
            "$key",
        ),
        ("<<set $n += dice(6)>>", "$key or $n < 0"),
        ("Hm.", "$key and gold() > 3 or $key or random() > 2"),
        ("<<set $n += 1>>\n<<detour Start2>>", "$key and $n > 0"),
    ] {
        let desk = cell(KEY, each_time, way_out);
        desk.write(
            "a.yarn",
            desk.read("a.yarn") + "title: Start2\n---\nDrip.\n===\n",
        );
        let (status, report) = explore(&desk, "");
        assert_eq!(
            (status, &report["possible_soft_locks"]),
            (1, &json!([])),
            "{each_time}: {report}"
        );
        assert_eq!(
            report["soft_locks"][0]["conversations"][0]["choices"],
            json!([1]),
            "{each_time}"
        );
        is_trapped(&desk, "a.yarn", &report["soft_locks"][0]);
    }
}

#[test]
fn a_function_that_is_only_shown_leaves_the_search_complete() {
    assert_eq!(
        explore(&talks("Hi, {player_name()}.", &[]), "").1["complete"],
        true
    );
}

#[test]
fn what_may_be_the_way_out_makes_a_trap_only_possible() {
    for (each_time, way_out) in [
        ("Hm.", "$key or gold() > 3"),
        ("<<set $n = gold()>>", "$key or $n > 3"),
        ("<<set $n += 1>>", "$key or $n > 1000000"),
        ("Hm.", "$key or visited_count(\"Cell\") > 1000000"),
        (
            "<<if gold() > 3>>\n<<call set_later(\"key\", true, 5)>>\n<<endif>>",
            "$key",
        ),
    ] {
        let desk = cell(KEY, each_time, way_out);
        let (status, report) = explore(&desk, "");
        assert_eq!(
            (status, &report["soft_locks"]),
            (0, &json!([])),
            "{way_out}"
        );
        is_trapped(&desk, "a.yarn", &report["possible_soft_locks"][0]);
        assert_eq!(explore(&desk, "--deny-possible").0, 1);
    }
}

const PROMISE: &str = "<<declare $open = false>>\n<<call set_later(\"open\", true, 5)>>";

#[test]
fn a_door_that_opens_later_is_no_trap() {
    for each_time in ["<<wait 10>>", "Tick."] {
        let desk = cell(&format!("{PROMISE}\n<<jump Cell>>"), each_time, "$open");
        let (status, report) = explore(&desk, "--deny-possible");
        assert_eq!((status, &report["complete"]), (0, &json!(true)), "{report}");
    }
}

#[test]
fn a_wait_is_time_enough_and_a_slow_reader_can_be_too_late() {
    let stuck = [("Trap", "Stuck.\n<<jump Trap>>")];
    let waits = talks(
        &format!("{PROMISE}\n<<wait 6>>\n<<if not $open>>\n<<jump Trap>>\n<<endif>>"),
        &stuck,
    );
    assert_eq!(explore(&waits, "--deny-possible").0, 0);
    waits.run("play a.yarn --limit 50").succeeds();

    let dawdles = talks(
        &format!("{PROMISE}\nRun!\nNow!\n<<if $open>>\n<<jump Trap>>\n<<endif>>"),
        &stuck,
    );
    is_trapped(
        &dawdles,
        "a.yarn",
        &explore(&dawdles, "").1["soft_locks"][0],
    );
    dawdles.run("play a.yarn --limit 50").succeeds();
}

#[test]
fn a_recipe_has_all_that_its_finding_needs() {
    let lucky = "dice(100) == 7 and dice(10) == 3";
    for (condition, options) in [
        ("$n == 3", "--set n=3"),
        ("not is_raining() and has(\"key\")", ""),
        (&*format!("has(\"key\") and {lucky}"), ""),
        ("random() > 0.9999999", ""),
        ("visited(\"Mill\") and $n == 1", "--all"),
        ("$n == 1 and $clock_hour == 3", "--all"),
        ("$n == 2", "--all"),
    ] {
        let start = format!("<<declare $n = 0>>\n<<if {condition}>>\n<<jump Trap>>\n<<endif>>");
        let mill = "-> Grind\n    <<set $n = 1>>\n    <<call set_later(\"n\", 2, 60)>>\n-> Go";
        let desk = talks(&start, &[("Mill", mill), ("Trap", "Stuck.\n<<jump Trap>>")]);
        let (status, report) = explore(&desk, options);
        assert_eq!(status, 1, "{condition}: {report}");
        is_trapped(&desk, "a.yarn", &report["soft_locks"][0]);
    }
}

const QUEST: &str = "<<declare $done = false>>\n<<declare $ring = true>>\n<<declare $chats = 0>>
-> Sell the ring <<if $ring>>\n    <<set $ring = false>>
-> Drop the ring <<if $ring>>\n    <<set $ring = false>>
-> Return the ring <<if $ring>>\n    <<set $done = true>>
-> Leave";

fn lost_after(desk: &Desk, options: &str) -> (i32, Vec<String>) {
    let (status, report) = explore(desk, options);
    let texts = texts(&report["goal"]["lost_after"]).into_iter();
    (status, texts.map(str::to_owned).collect())
}

#[test]
fn a_goal_names_every_choice_that_loses_it() {
    let desk = talks(QUEST, &[]);
    let (status, lost) = lost_after(&desk, "--again --goal $done");
    assert_eq!(
        (status, lost),
        (1, vec!["Sell the ring".into(), "Drop the ring".into()])
    );
    assert_eq!(lost_after(&desk, "--goal $done").1.len(), 3);
    let ran = desk.run("explore a.yarn --again --goal $done");
    assert!(
        ran.out.contains("-> Drop the ring") && ran.out.contains("play --start Start --choose 2\n"),
        "{}",
        ran.out
    );
}

#[test]
fn a_goal_that_can_be_won_back_is_not_lost() {
    let desk = talks(
        QUEST,
        &[("Pawn", "-> Buy it back\n    <<set $ring = true>>\n-> No")],
    );
    assert_eq!(
        lost_after(&desk, "--all --deny-possible --goal $done"),
        (0, vec![])
    );
    assert_eq!(
        lost_after(&desk, "--all --goal visited(\"Pawn\")"),
        (0, vec![])
    );
}

#[test]
fn a_goal_is_judged_among_endless_states_and_beyond_the_search() {
    let counted = format!("<<set $chats += 1>>\n<<if $chats > 900>>\nAgain?\n<<endif>>\n{QUEST}");
    assert_eq!(
        lost_after(&talks(&counted, &[]), "--again --goal $done")
            .1
            .len(),
        2
    );

    let long = format!("{}{QUEST}", "-> On\nWell.\n".repeat(30));
    let ran =
        talks(&long, &[]).run("explore a.yarn --json --again --states 5 --plays 20 --goal $done");
    let goal = &ran.json()["goal"];
    let mut lost = texts(&goal["lost_after"]);
    lost.sort_unstable();
    assert_eq!(
        (lost, &goal["reachable"]),
        (vec!["Drop the ring", "Sell the ring"], &json!(true))
    );
}

#[test]
fn a_goal_that_is_out_of_reach_or_is_no_condition_fails() {
    let desk = talks(QUEST, &[]);
    let (status, report) = explore(&desk, "--again --goal $chats>0");
    assert_eq!((status, &report["goal"]["reachable"]), (1, &json!(false)));
    desk.run("explore a.yarn --goal $dnoe").fails_saying("done");
    desk.run("explore a.yarn --goal random()>0.5")
        .fails_saying("cannot be a goal");
}

/// Three talks of random steps, which have few states.
fn random_story(seed: u64) -> Desk {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut any = |choices: &[&'static str]| choices[random.next_u32() as usize % choices.len()];
    let conditions = [
        "$a",
        "not $a",
        "$n > 1",
        "$n == 0",
        "$a and $n < 2",
        "dice(2) == 1",
        "visited(\"B\")",
        "false",
    ];
    let steps = [
        "Hm.",
        "<<set $a = not $a>>",
        "<<set $a = false>>",
        "<<set $n = min($n + 1, 3)>>",
        "<<set $n = 0>>",
        "<<call set_later(\"a\", true, 2)>>",
        "<<wait 1>>",
        "<<detour Aside>>",
        "<<jump B>>",
        "<<jump C>>",
        "<<stop>>",
    ];
    let mut body = |last: &[&'static str]| {
        let mut option = |nth| {
            format!(
                "-> O{nth} <<if {}>>\n    {}\n    {}\n",
                any(&conditions),
                any(&steps),
                any(&steps)
            )
        };
        format!("Well.\n{}{}-> Stay\n{}", option(1), option(2), any(last))
    };
    let jumps = ["<<jump B>>", "<<jump C>>"];
    let start = format!(
        "<<declare $a = false>>\n<<declare $n = 0>>\n{}",
        body(&jumps)
    );
    let aside = "<<once if $n > 0>>\n<<jump C>>\n<<endonce>>\nAside.";
    talks(
        &start,
        &[("B", &body(&jumps)), ("C", &body(&jumps)), ("Aside", aside)],
    )
}

#[test]
fn what_a_short_search_calls_certain_a_complete_one_finds_too() {
    let mut proved = 0;
    for seed in 0..40 {
        let desk = random_story(seed);
        let run = |options| {
            desk.run(&format!(
                "explore a.yarn --json --goal $n==2 --plays 0 --states {options}"
            ))
            .json()
        };
        let (short, whole) = (run(4), run(5000));
        assert_eq!(whole["complete"], true, "{seed}");
        let is_hopeless = whole["goal"]["reachable"] == false;
        for (list, is_excused) in [("/soft_locks", false), ("/goal/lost_after", is_hopeless)] {
            let [short, whole] =
                [&short, &whole].map(|it| it.pointer(list).unwrap().as_array().unwrap().len());
            assert!(short == 0 || whole > 0 || is_excused, "{seed}: {list}");
            proved += short;
        }
        assert!(short["goal"]["reachable"] != false || is_hopeless, "{seed}");
        for finding in [&short, &whole]
            .into_iter()
            .flat_map(|it| it["soft_locks"].as_array().unwrap())
        {
            is_trapped(&desk, "a.yarn", finding);
        }
    }
    assert!(proved > 5, "{proved}");
}
