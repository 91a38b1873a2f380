use crate::desk::{Desk, node};

fn desk() -> Desk {
    let script =
        node("Ann: Hi.\n-> Stay <<if $calm>>\n    <<detour Aside>>\n-> Go\n    <<jump Road>>")
            + "title: Aside\n---\nPsst.\n===\ntitle: Road\n---\nDust.\n===\n";
    Desk::with(&[("a.yarn", script)])
}

#[test]
fn mermaid_shows_lines_options_jumps_and_calls() {
    let out = desk().run("graph a.yarn").succeeds().out;
    assert!(out.starts_with("flowchart TD\n"));
    for words in [
        "[\"Ann: Hi.\"]",
        "-->|\"Stay (if calm)\"|",
        " ==> ",
        " -.-> ",
    ] {
        assert!(out.contains(words), "{out}");
    }
    assert_eq!(out.matches("subgraph").count(), 3);
}

#[test]
fn dot_is_chosen_by_the_files_name_and_every_edge_joins_drawn_vertices() {
    let desk = desk();
    desk.run("graph a.yarn --talk Start --out a.dot").succeeds();
    let dot = desk.read("a.dot");
    assert!(
        dot.starts_with("digraph") && dot.contains("Road") && !dot.contains("Dust."),
        "{dot}"
    );
    let edges: Vec<_> = dot
        .lines()
        .filter_map(|line| line.trim().split_once(" -> "))
        .collect();
    assert_eq!(edges.len(), 7, "{dot}");
    for end in edges
        .iter()
        .flat_map(|(from, to)| [*from, to.split([' ', ';']).next().unwrap()])
    {
        assert!(dot.contains(&format!("    {end} [label=")), "{dot}");
    }
}

#[test]
fn an_overview_has_one_box_a_talk() {
    let out = desk().run("graph a.yarn --overview").succeeds().out;
    let expected = "flowchart TD\n  n0([\"Start\"])\n  n1([\"Aside\"])\n  n2([\"Road\"])\n  n0 -.-> n1\n  n0 ==> n2\n";
    assert_eq!(out, expected);
}

#[test]
fn a_writers_text_stays_text() {
    let desk = Desk::with_node(r#"Say "\<b>hi\</b>" | \\N & `x`"#);
    let mermaid = desk.run("graph a.yarn").succeeds().out;
    assert!(
        mermaid.contains("Say #34;#60;b#62;hi#60;/b#62;#34; #124; #92;N #38; #96;x#96;"),
        "{mermaid}"
    );
    let dot = desk.run("graph a.yarn --format dot").succeeds().out;
    assert!(
        dot.contains(r#"Say \"<b>hi</b>\" | \\N &amp; `x`"#),
        "{dot}"
    );
}

#[test]
fn a_misspelt_talk_gets_a_suggestion() {
    desk()
        .run("graph a.yarn --talk Asde")
        .fails_saying("did you mean `--talk Aside`");
}

#[test]
fn each_jump_into_a_group_is_one_edge() {
    let member = |n| format!("title: Start\nwhen: once\n---\nLine {n}.\n<<jump Start>>\n===\n");
    let desk = Desk::with(&[("a.yarn", String::from_iter((0..50).map(member)))]);
    let drawn = desk.run("graph a.yarn --format dot").succeeds().out;
    assert_eq!(drawn.matches("[style=bold]").count(), 50);
    assert_eq!(drawn.matches(" -> ").count(), 4 * 50);
}
