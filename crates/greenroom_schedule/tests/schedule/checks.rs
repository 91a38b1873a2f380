use greenroom_schedule::Schedules;
use greenroom_story::Diagnostics;

use crate::support::{PATH, compile, file, smith, story};

fn all(text: &str) -> Diagnostics {
    compile(text).map_or_else(|errors| errors, |schedules| schedules.warnings().clone())
}

/// Asserts that `text` has one finding, which points at `culprit` and says `words`.
#[track_caller]
fn assert_only(text: &str, code: &str, culprit: &str, words: &str) {
    let findings = all(text);
    let [finding] = findings.iter().as_slice() else {
        panic!("expected one finding, got:\n{findings}");
    };
    let line = text.lines().nth(finding.line() - 1).unwrap();
    let pointed_at: String = line.chars().skip(finding.column() - 1).collect();
    assert_eq!((finding.code(), finding.file()), (code, PATH), "{finding}");
    assert!(pointed_at.starts_with(culprit), "{finding}");
    let said = format!("{} {}", finding.message(), finding.remedy().unwrap());
    assert!(said.contains(words), "{finding}");
}

fn steps(steps: &str) -> String {
    file(&smith(steps))
}

#[test]
fn unknown_names_get_a_suggestion() {
    assert_only(
        &steps(r#"Go(to: "anvl")"#),
        "unknown-waypoint",
        "to:",
        "`anvil`?",
    );
    assert_only(
        &steps(r#"Wait(talk: "Forg")"#),
        "unknown-talk",
        "talk:",
        "`Forge`?",
    );
    assert_only(
        &steps(r#"Run(routine: "x")"#),
        "unknown-routine",
        "routine:",
        "`routines`",
    );
    let link = file("").replace(r#"["door", "anvil"]"#, r#"["door", "anvil", "gat"]"#);
    assert_only(&link, "unknown-waypoint", "\"gat\"", "`gate`?");
    let weekday = r#"actors: {"A": (home: "bed", variants: [(weekdays: ["Munday"], steps: [])])}"#;
    assert_only(&file(weekday), "unknown-weekday", "\"Munday\"", "`Monday`?");
}

#[test]
fn a_waypoint_that_no_link_leads_to_is_reported() {
    let cut = steps(r#"Go(to: "gate")"#).replace(r#", links: ["hall"]"#, "");
    assert_only(
        &cut,
        "unreachable-waypoint",
        "Go(",
        "cannot reach `gate` from `bed`",
    );
    let lonely = file("").replace(r#"["bar", "bed"]"#, r#"["bed"]"#);
    assert_only(&lonely, "unlinked-waypoint", "\"bar\"", "no links");
}

#[test]
fn only_edges_link_areas() {
    let text = steps(r#"Go(to: "gate")"#).replacen("edge: true, ", "", 1);
    assert_only(
        &text,
        "not-an-edge",
        "\"hall\"",
        "add `edge: true` to `door`",
    );
}

#[test]
fn impossible_speeds_are_refused() {
    let sprint = steps(r#"Go(to: "anvil", leave: "08:00", arrive: "08:02")"#);
    assert_only(&sprint, "impossible-speed", "Go(", "15.0 m/s");
    assert!(all(&sprint.replace("speed: 1,", "top_speed: 20,")).is_empty());
    for speed in ["0", "-1", "NaN", "inf"] {
        let text = steps(&format!(r#"Go(to: "anvil", speed: {speed})"#));
        assert_only(&text, "impossible-speed", "speed:", "not a speed");
    }
    let crawl = steps(r#"Go(to: "anvil", leave: "01:00", arrive: "09:00")"#);
    assert_only(&crawl, "crawling", "Go(", "0.06 m/s");
    let dawdle = steps(r#"Wait(until: "07:00"), Go(to: "anvil", arrive: "09:00")"#);
    assert_only(&dawdle, "crawling", "Go(", "0.25 m/s");
}

#[test]
fn overlapping_times_are_refused_with_the_earliest_that_works() {
    let early = steps(r#"Go(to: "anvil", leave: "08:00"), Go(to: "bed", leave: "08:10")"#);
    assert_only(
        &early,
        "overlapping-times",
        r#"Go(to: "bed""#,
        "\"08:30\" or later",
    );
    let backwards = steps(r#"Go(to: "anvil", leave: "08:00", arrive: "07:00")"#);
    assert_only(&backwards, "overlapping-times", "Go(", "\"08:30\" or later");
    let night = steps(r#"Go(to: "bar", leave: "22:00"), Wait(until: "01:30")"#);
    assert_only(&night, "overlapping-times", "Wait(", "\"25:30\"");
    let morning = steps(r#"Go(to: "bar", leave: "01:00"), Go(to: "bed", leave: "26:00")"#);
    assert_only(
        &morning,
        "overlapping-times",
        r#"Go(to: "bar""#,
        "runs on until 02:15",
    );
}

#[test]
fn a_routine_cannot_run_itself() {
    let text = file(r#"routines: {"a": [Run(routine: "b")], "b": [Run(routine: "a")]}"#);
    assert_only(
        &text,
        "recursive-routine",
        r#"Run(routine: "a")"#,
        "`a` runs itself, through `b`",
    );
}

fn two_at_the_bar(first: &str, second: &str, leave: &str) -> String {
    let actor = |name: &str, when: &str, come: &str, go: &str| {
        format!(
            "\"{name}\": (home: \"bed\", variants: [({when} steps: [\n\
             Go(to: \"bar\", arrive: \"{come}\"), Go(to: \"bed\", leave: \"{go}\")])]),\n"
        )
    };
    let (ann, bob) = (
        actor("Ann", first, "10:00", leave),
        actor("Bob", second, "12:00", "14:00"),
    );
    file(&format!("actors: {{ {ann} {bob} }}"))
}

#[test]
fn two_people_on_one_station_are_reported_with_the_day_and_the_facts() {
    let bob = r#"Go(to: "bar", arrive: "12:00")"#;
    assert_only(
        &two_at_the_bar("", "", "12:01"),
        "station-conflict",
        bob,
        "on day 1, 12:00",
    );
    let rare = two_at_the_bar(
        r#"weekdays: ["Friday"],"#,
        r#"from_day: 100, when: "$raining","#,
        "13:00",
    );
    assert_only(
        &rare,
        "station-conflict",
        bob,
        "on day 103, 12:00, when `$raining`",
    );
}

#[test]
fn people_who_can_never_meet_may_share_a_station() {
    for (first, second, leave) in [
        ("", "", "12:00"),
        (
            r#"weekdays: ["Friday"],"#,
            r#"weekdays: ["Sunday"],"#,
            "13:00",
        ),
        (r#"when: "$raining","#, r#"when: "not $raining","#, "13:00"),
        (
            r#"when: "$quest == 1","#,
            r#"when: "$quest >= 2","#,
            "13:00",
        ),
    ] {
        let findings = all(&two_at_the_bar(first, second, leave));
        assert!(findings.is_empty(), "{findings}");
    }
}

#[test]
fn many_variants_are_checked_exactly_and_within_the_limit() {
    let facts = String::from_iter((0..60).map(|fact| format!("<<declare $f{fact} = false>>\n")));
    let script = format!("title: Start\n---\n{facts}<<declare $quest = 0>>\nHi.\n===\n");
    let story = greenroom_import::load_files("a.yarn", &[("a.yarn", script)])
        .unwrap()
        .story;
    let story = std::sync::Arc::new(story);
    let actor = |name: &str, last: &str| {
        let others =
            String::from_iter((0..60).map(|fact| format!(r#"(when: "$f{fact}", steps: []),"#)));
        let visit = r#"[Go(to: "bar", leave: "11:00"), Go(to: "bed", leave: "13:00")]"#;
        format!(
            r#""{name}": (home: "bed", variants: [{others} (when: "{last}", steps: {visit})]),"#
        )
    };
    for (other, conflicts) in [("$quest == 2", 0), ("$quest > 0", 1)] {
        let text = file(&format!(
            "actors: {{{}{}}}",
            actor("Ann", "$quest == 1"),
            actor("Bob", other)
        ));
        let schedules = greenroom_schedule::Schedules::compile(&story, [(PATH, &*text)]).unwrap();
        let codes = Vec::from_iter(schedules.warnings().iter().map(|it| it.code()));
        assert_eq!(codes, vec!["station-conflict"; conflicts]);
    }
}

#[test]
fn a_variant_tests_only_facts_that_are_not_the_clocks() {
    let when = |when: &str| {
        file(&format!(
            r#"actors: {{"A": (home: "bed", variants: [(when: "{when}", steps: [])])}}"#
        ))
    };
    assert_only(
        &when("$clock_hour > 12"),
        "impure-condition",
        "when:",
        "`weekdays`",
    );
    assert_only(
        &when("dice(6) > 3"),
        "impure-condition",
        "when:",
        "set a fact",
    );
    assert_only(
        &when(r#"visited(\"Forge\")"#),
        "impure-condition",
        "when:",
        "set a fact",
    );
    assert_only(&when("$rainning"), "unknown-fact", "when:", "raining");
}

#[test]
fn steps_and_variants_that_never_happen_are_pointed_out() {
    let lost = steps(r#"Do(activity: "yawn"), Go(to: "bar")"#);
    assert_only(&lost, "instant-step", "Do(", "`for` or `until`");
    let hidden = r#"actors: {"A": (home: "bed", variants: [(from_day: 2, steps: []), (days: [7], steps: [])])}"#;
    assert_only(&file(hidden), "unused-variant", "(days", "move it up");
}

#[test]
fn every_fault_in_a_file_is_reported_at_once() {
    let text = file(
        r#"routines: {"loop": [Run(routine: "loop")]},
        actors: {
            "Ann": (home: "nowhere"),
            "Bob": (home: "bed", steps: [Go(to: "bar", leave: "8.00"), Wait(for: "1h", until: "09:00")]),
            "Cy": (home: "bar"), "Di": (home: "bar"), "Di": (home: "bed"),
        }"#,
    );
    assert_eq!(
        Vec::from_iter(all(&text).iter().map(|finding| finding.code())),
        [
            "recursive-routine",
            "unknown-waypoint",
            "bad-time",
            "bad-step",
            "station-conflict",
            "duplicate-name"
        ]
    );
}

#[test]
fn a_newer_file_is_refused_as_newer_and_not_as_broken() {
    assert_only(
        "(version: 2, ferries: [])",
        "schedule-version",
        "2",
        "update Greenroom",
    );
}

#[test]
fn a_misspelt_field_is_not_ignored() {
    let findings = all(&steps(r#"Go(to: "bar", arive: "08:00")"#));
    assert!(
        findings.has_errors() && findings.to_string().contains("arive"),
        "{findings}"
    );
}

#[test]
fn findings_are_placed_in_files_with_comments_raw_strings_and_any_script() {
    let text = "#![enable(implicit_some)]\r\n/* a /* ( */ \" */ Schedule(version: 1, // )\r\n\
        waypoints: {r#\"井\"戸\"#: (area: \"広場\\\"\", at: (0, 0, 0), links: [\"門\"])},\r\n\
        actors: {\"A\": (home: \"井\\\"戸\")})";
    assert_only(text, "unknown-waypoint", "\"門\"", "門");
}

#[test]
fn files_share_their_names_and_their_clock() {
    let people = format!("(version: 1, {})", smith(r#"Go(to: "bar")"#));
    let both = Schedules::compile(&story(), [("people", &*people), ("map", &*file(""))]).unwrap();
    assert_eq!(both.calendar().pace(), 60.0);

    let other = r#"(version: 1, clock: (day_length: "1h"))"#;
    let errors = Schedules::compile(&story(), [("map", &*file("")), ("other", other)]).unwrap_err();
    let finding = errors.iter().next().unwrap();
    assert_eq!((finding.code(), finding.file()), ("two-clocks", "other"));
}

#[test]
fn routines_that_would_run_for_ever_meet_a_limit() {
    let run =
        |routines: &str, step: &str| file(&format!("routines: {{ {routines} }}, {}", smith(step)));
    let huge = run(r#""a": []"#, r#"Run(routine: "a", times: 4000000000)"#);
    assert_only(&huge, "schedule-limit", "Run(", "100,000 steps");
    let instant = run(
        r#""a": [Go(to: "bed")]"#,
        r#"Run(routine: "a", until: "09:00")"#,
    );
    assert_only(&instant, "bad-step", "Run(", "takes no time");

    let chain = (0..5000).map(|n| format!("\"r{n}\": [Run(routine: \"r{}\")],\n", n + 1));
    let deep = run(
        &(String::from_iter(chain) + "\"r5000\": []"),
        r#"Run(routine: "r0")"#,
    );
    assert_only(&deep, "schedule-limit", "Run(", "200 deep");
}
