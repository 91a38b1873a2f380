//! What a prompt knows, and what it must not.

use greenroom_improvise::check;
use greenroom_story::Save;

use crate::table::*;

#[test]
fn a_secret_is_in_no_prompt_until_it_is_earned_and_never_in_anothers() {
    let mut table = Table::new();
    let sent = |table: &mut Table| {
        let _reply = table.ask("Where is it?");
        table.mock.call().body.to_string()
    };
    let before = sent(&mut table);
    assert!(before.contains("Elmby") && !before.contains("millstone") && !before.contains("dry"));
    table.state.set("trusted", true).unwrap();
    assert!(sent(&mut table).contains("millstone"));
    assert_eq!(
        table.lore("Agnes"),
        ["The town is Elmby.", "The well is dry."]
    );
}

#[test]
fn every_member_that_holds_counts_with_its_values_and_reading_leaves_no_trace() {
    let script = "title: L\nlore: Ann, Bob\nwhen: always\n---\n<<declare $sacks = 4>>\nYou have {$sacks} sacks.\n\
        <<if $sacks > 9>>\nYou are rich.\n<<endif>>\n===\n\
        title: L\nlore: Bob\nwhen: once\nwhen: dice(6) > 0\n---\nIt is [b]cold[/b].\n===\n";
    let mut table = Table::new().playing(&[("a.yarn", script)]);
    let before = Save::new(&table.state).to_bytes();
    for _ in 0..2 {
        assert_eq!(table.lore("Bob"), ["You have 4 sacks.", "It is cold."]);
    }
    assert_eq!(table.lore("Ann"), ["You have 4 sacks."]);
    assert_eq!(Save::new(&table.state).to_bytes(), before);
}

#[test]
fn when_holds_back_lore_in_ink_and_in_flow_files() {
    let ink = "VAR trusted = false\nHi.\n-> END\n== secret ==\n# lore: Miller\n# when: trusted\nIt is buried.\n-> END\n";
    let flow = |guard: &str| {
        format!(
            r#"(version: 1, facts: {{"trusted": false}}, talks: [(name: "S", {guard}, steps: [Line(id: "s")])])"#
        )
    };
    let header = flow(r#"headers: {"lore": "Miller", "when": "trusted"}"#);
    let member = flow(r#"headers: {"lore": "Miller"}, member: (when: "trusted")"#);
    let root = (
        "a.story.ron",
        r#"(version: 1, sources: ["a.flow.ron"], locales: {"en": ["a.ftl"]})"#,
    );
    let text = ("a.ftl", "s = It is buried.");
    for files in [
        &[("a.ink", ink)][..],
        &[root, text, ("a.flow.ron", &header)],
        &[root, text, ("a.flow.ron", &member)],
    ] {
        let mut table = Table::new().playing(files);
        assert_eq!(table.lore("Miller"), [""; 0]);
        table.state.set("trusted", true).unwrap();
        assert_eq!(table.lore("Miller"), ["It is buried."]);
    }
}

#[test]
fn lore_with_a_mistake_is_left_out_with_one_warning() {
    let yarn = |head: &str, body: &str| {
        format!("title: L\n{head}\n---\n<<declare $a = 0>>\nSecret.\n{body}\n===\n")
    };
    for (file, script, why) in [
        (
            "a.ink",
            "Hi.\n-> END\n== s ==\n# lore: all\n# when: trustd\nSecret.\n-> END\n".into(),
            "when: trustd",
        ),
        (
            "a.yarn",
            yarn("lore: all", "<<set $a = 1>>"),
            "more than tell",
        ),
        ("a.yarn", yarn("lore: all", "<<jump L>>"), "more than tell"),
        ("a.yarn", yarn("lore: all", "-> Ask"), "more than tell"),
        ("a.yarn", yarn("lore:", ""), "nobody knows it"),
        ("a.yarn", yarn("lore: all\nwhen: has_key()", ""), "has_key"),
    ] {
        let mut table = Table::new().playing(&[(file, &script)]);
        assert_eq!(
            [table.lore("Miller"), table.lore("Miller")].concat(),
            [""; 0]
        );
        let warnings = table.improviser.take_warnings();
        assert!(
            matches!(&warnings[..], [only] if only.message().contains(why) && only.file() == file),
            "{warnings:?}"
        );
    }
}

#[test]
fn lore_follows_a_reload() {
    let mut table = Table::new();
    assert_eq!(table.lore("Miller"), ["The town is Elmby."]);
    table
        .state
        .rebind(story(&[("mill.yarn", &MILL.replace("Elmby", "Ashby"))]));
    assert_eq!(table.lore("Miller"), ["The town is Ashby."]);
}

#[test]
fn recent_lines_are_data_and_an_inner_voice_is_not_among_them() {
    let script = "title: Start\n---\n<<declare $wits = 9>>\nPlayer: Hello.\nWits: He lies. #check:wits:1\nMiller: Good day.\n===\n";
    let mut table = Table::new().playing(&[("a.yarn", script)]);
    table.recent = Vec::from_iter((0..3).map(|number| table.line(number)));
    let _reply = table.ask("Well?");
    let expected =
        r#"{"earlier_lines":["Player: Hello.","Miller: Good day."],"player_says":"Well?"}"#;
    assert_eq!(table.mock.call().message(-1), expected);
}

#[test]
fn check_places_each_slip_and_gives_a_remedy() {
    assert!(check(&story(&[("a.yarn", MILL)])).is_empty());
    let script = "title: Start\n---\nMiller: Hi.\nAgnes: Hi.\n<<free_talk Miler 2>>\n<<free_talk Miller many>>\n===\n\
        title: A\nlore: Miller, Agnis\n---\nA fact.\n===\n";
    let findings = check(&story(&[("a.yarn", script)]));
    let found = Vec::from_iter(findings.iter().map(|it| (it.line(), it.remedy().unwrap())));
    let expected = [
        (5, "did you mean `Miller`?"),
        (6, "write it as `free_talk Miller 3`"),
        (8, "did you mean `lore: Agnes`?"),
    ];
    assert_eq!(found, expected);
}
