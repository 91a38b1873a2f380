//! What is refused, what is only warned of, and what cannot hang a game.

use greenroom_import::load_files;
use greenroom_story::{NoFunctions, RunErrorKind};

use super::{Play, read};

/// Each as its line and code.
fn errors(ink: &str) -> Vec<(usize, &'static str)> {
    let errors = load_files("a.ink", &[("a.ink", ink)]).unwrap_err();
    assert!(
        errors
            .iter()
            .all(|it| it.remedy().is_some() && it.file() == "a.ink"),
        "{errors}"
    );
    errors.iter().map(|it| (it.line(), it.code())).collect()
}

#[test]
fn every_mistake_is_reported_at_once_with_its_place() {
    let ink = "VAR a = 1\nVAR a = 2\nCONST C = 1\nLIST p = x\nLIST q = x\n\
               {a +}\n-> nowhere\n{b}\n~ C = 2\n{x}\n~ f(1, 2)\n~ g()\n* [open\n-> f\n~ return\n~ f(1)\n\
               == function f(ref n)\n* choice\n== k(n)\n-> k\n{ a:\nnever closed\n== k\n";
    let expected = [
        (2, "duplicate-name"),
        (6, "syntax"),
        (7, "unknown-talk"),
        (8, "unknown-fact"),
        (9, "read-only-fact"),
        (10, "ambiguous-item"),
        (11, "argument-count"),
        (12, "unknown-function"),
        (13, "syntax"),
        (14, "ink-function"),
        (14, "argument-count"),
        (15, "ink-function"),
        (16, "ink-function"),
        (18, "ink-function"),
        (20, "argument-count"),
        (21, "syntax"),
        (23, "duplicate-talk"),
    ];
    assert_eq!(errors(ink), expected);
}

#[test]
fn a_mistyped_label_gets_the_name_that_was_meant() {
    let errors = load_files("a.ink", &[("a.ink", "== k\n- (options) Hi\n-> optoins")]).unwrap_err();
    assert_eq!(
        errors.iter().next().unwrap().remedy(),
        Some("did you mean `options`?")
    );
}

#[test]
fn what_ink_only_warns_of_loads() {
    let ink = "TODO: more\n{x}\n~ temp x = 1\n-> k\n== k\n*\n- Runs out.";
    let warnings = load_files("a.ink", &[("a.ink", ink)]).unwrap().warnings;
    assert!(
        warnings
            .iter()
            .map(|it| it.code())
            .eq(["todo", "empty-choice"])
    );
    assert_eq!(read(ink), ["0", "Runs out."]);
}

#[test]
fn compiled_ink_is_refused_with_a_request_for_its_source() {
    for path in ["a.ink.json", "a.json"] {
        let errors = load_files(path, &[(path, r#"{"inkVersion":21,"root":[]}"#)]).unwrap_err();
        assert!(
            errors.to_string().contains("name the `.ink` file"),
            "{errors}"
        );
    }
}

#[test]
fn deep_nesting_is_refused_by_its_limit() {
    let bullets = String::from_iter((1..400).map(|depth| format!("{} x\n", "*".repeat(depth))));
    let nests = ["{x:", "{x:\n", "{(", "{-", "{f("].map(|open| open.repeat(5_000));
    for ink in nests
        .into_iter()
        .chain([bullets, format!("{{1{}}}", "+1".repeat(5_000))])
    {
        let errors = load_files("a.ink", &[("a.ink", &ink)]).unwrap_err();
        assert!(
            errors.iter().any(|it| it.code() == "limit"),
            "{}",
            &ink[..20]
        );
    }
}

#[test]
fn what_never_ends_fails_with_its_place() {
    let endless = [
        "- (top) -> top",
        "- (top) x <> -> top",
        "- (top)\n<- k\n-> top\n== k\n+ x",
        "~ f()\n== function f\n~ f()",
        "-> k\n== k\n<- k",
        "- (top)\n+ -> top",
    ];
    for ink in endless {
        let mut play = Play::of(ink);
        let error = play
            .runner
            .next(&mut play.state, &mut NoFunctions)
            .unwrap_err();
        assert_eq!(
            (error.kind(), error.place().unwrap().0),
            (RunErrorKind::Limit, "a.ink"),
            "{ink}"
        );
    }
    let mut play = Play::of("Fine. <>\n\nStill.\n{1 / 0}");
    assert_eq!(play.next().unwrap(), "Fine. Still.");
    play.runner.advance();
    let error = play
        .runner
        .next(&mut play.state, &mut NoFunctions)
        .unwrap_err();
    assert_eq!(error.place(), Some(("a.ink", 4)));
}

#[test]
fn a_no_break_space_among_logic_is_named() {
    let files = [("a.ink", "VAR a\u{A0}= 1")];
    let errors = greenroom_import::load_files("a.ink", &files).unwrap_err();
    assert!(errors.to_string().contains("U+00A0"), "{errors}");
}
