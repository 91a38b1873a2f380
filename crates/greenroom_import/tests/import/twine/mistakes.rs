//! What cannot be played is reported in its place, and the rest plays.

use greenroom_import::load_files;
use greenroom_story::{NoFunctions, RunErrorKind};

use super::{Play, harlowe, load, twee, warnings};

#[test]
fn each_is_one_warning_and_no_source_is_shown() {
    for (format, row, code) in [
        ("Harlowe", "<script>a('[[B]]')</script>", "javascript"),
        ("Harlowe", "<style>a {}</style>", "page-effect"),
        ("Harlowe", "(enchant: ?page, (bg: red))", "page-effect"),
        (
            "Harlowe",
            "(set: $a to (shuffled: 1, 2))",
            "unread-expression",
        ),
        ("Harlowe", "(if: $a is a number)[No.]", "unread-expression"),
        (
            "Harlowe",
            "(set: $a to \"(goto: 'B')\")$a",
            "unread-expression",
        ),
        ("Harlowe", "(set: $a to 1", "syntax"),
        ("Harlowe", "<<set $a to 1>>", "syntax"),
        ("Harlowe", "$nobody", "undeclared-fact"),
        ("SugarCube", "<<script>>a('<<x>>')<</script>>", "javascript"),
        ("SugarCube", "<<run UI.alert('a')>>", "javascript"),
        ("SugarCube", "<<addclass 'a' 'b'>>", "page-effect"),
        ("SugarCube", "[img[a.png]]", "page-effect"),
        ("SugarCube", "<</if>>", "syntax"),
        ("SugarCube", "<<set $a to 1", "syntax"),
        ("SugarCube", "(set: $a to 1)", "syntax"),
        ("SugarCube", "<<include 'Lost'>>", "unknown-talk"),
        ("Chapbook", "{embed image: 'a.png'}", "page-effect"),
        ("Snowman", "<% alert('a') %>", "javascript"),
    ] {
        let story = twee(format, &format!("Before.\n\n{row}\n\nAfter."));
        let found = warnings(&story);
        assert!(
            found.contains(&(code, 6)) && found.len() <= 1 + usize::from(row.contains("$a is")),
            "{row}: {found:?}"
        );
        assert_eq!(Play::of(&story).read(), "Before. / After.", "{row}");
    }
}

#[test]
fn a_warning_names_its_passage() {
    let loaded = load(&[("a.twee", ":: Code [script]\ngo()\n:: Mill\nHi. <img src=a>")]);
    let messages = Vec::from_iter(
        loaded
            .warnings
            .iter()
            .map(|it| (it.message(), it.line(), it.column())),
    );
    assert_eq!(
        messages,
        [
            ("in the passage `Code`, JavaScript is not run", 2, 1),
            (
                "in the passage `Mill`, `<img>` works on a web page, and is left out",
                4,
                5
            ),
        ]
    );
    assert!(!loaded.story.has_talk("Code"));
}

#[test]
fn a_link_to_no_passage_is_a_warning_and_ends_the_conversation() {
    let story = twee(
        "Harlowe",
        "[[Go->Kitchen gardne]]\n[[Start]]\n:: Kitchen garden\nHi.",
    );
    let loaded = load(&[("a.twee", &story)]);
    let warning = loaded.warnings.iter().next().unwrap();
    assert_eq!(
        (warning.line(), warning.remedy()),
        (4, Some("did you mean `Kitchen garden`?"))
    );
    let mut play = Play::new(loaded.story, 1);
    assert_eq!(play.take(&["Go"]), "");
    assert!(play.runner.is_over());
}

#[test]
fn the_last_of_two_passages_with_one_name_counts() {
    let story = ":: Start\nOld.\n:: Start\nNew.";
    assert_eq!(
        (warnings(story), Play::of(story).read()),
        (vec![("duplicate-passage", 1)], "New.".into())
    );
}

#[test]
fn tags_that_mean_something_to_greenroom_do_not_refuse_a_story() {
    assert_eq!(
        Play::of(":: Start [check once bark when line:a]\nA.\nB.").read(),
        "A. / B."
    );
}

#[test]
fn what_nests_or_multiplies_without_end_is_refused() {
    let doubling =
        String::from_iter((0..40).map(|n| format!("|h{n})[(show: ?h{0})(show: ?h{0})]", n + 1)));
    for (format, text) in [
        ("Harlowe", "(link: 'a')[".repeat(500) + "]"),
        ("Harlowe", "(if: true)[=".repeat(500)),
        ("Harlowe", format!("(show: ?h0){doubling}")),
        ("Harlowe", "(a:\n".repeat(2_000)),
        ("SugarCube", "<<if true>>".repeat(500)),
        ("SugarCube", "<a b=\"".repeat(2_000)),
    ] {
        let errors = load_files("a.twee", &[("a.twee", &twee(format, &text))]).unwrap_err();
        assert!(
            errors
                .iter()
                .any(|it| it.code() == "limit" && it.is_error()),
            "{}",
            &text[..30]
        );
    }
}

#[test]
fn deep_but_sound_content_plays() {
    let nested = format!("{}End.{}", "(link: 'a')[".repeat(90), "]".repeat(90));
    assert_eq!(harlowe(&nested).take(&["a"; 90]), "End.");
    let sum = format!(
        "(print: {}1{})(print: 1{})",
        "(".repeat(5_000),
        ")".repeat(5_000),
        " + 1".repeat(5_000)
    );
    assert_eq!(
        warnings(&twee("Harlowe", &sum)),
        [("unread-expression", 4); 2]
    );
}

#[test]
fn a_loop_with_no_end_stops_at_a_limit() {
    for text in [
        "(display: 'Start')",
        "(set: $a to (a: 1) + $a + $a)(goto: 'Start')",
        "(set: $a to (a: $a))(goto: 'Start')",
    ] {
        let mut play = harlowe(text);
        let error = play
            .runner
            .next(&mut play.state, &mut NoFunctions)
            .unwrap_err();
        assert!(
            matches!(error.kind(), RunErrorKind::Limit | RunErrorKind::Function),
            "{error}"
        );
        assert!(error.to_string().contains("limit of"), "{error}");
    }
}

#[test]
fn a_long_passage_of_the_games_macros_is_no_mistake() {
    let text = "<<bob 'Hello.'>> <<say 'Bob'>>Hello.<</say>>\n".repeat(1_500);
    assert_eq!(
        warnings(&twee("SugarCube", &text)),
        [("unknown-macro", 4); 2]
    );
}
