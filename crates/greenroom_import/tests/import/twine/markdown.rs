//! Chapbook and Snowman.

use super::{Play, twee};

#[test]
fn a_paragraph_is_a_line() {
    for format in ["Chapbook", "Snowman"] {
        let text = "# Mill\nOne\n_two_.\nMae: Hi  \nthere\\!\n\n- Three\n\nWell?\n[[Start]]\n[[Again->Start]]";
        assert_eq!(
            Play::of(&twee(format, text)).read(),
            "Mill / One two. / <Mae> Hi / there! / Three / Well? / [Start|Again]"
        );
    }
}

#[test]
fn chapbook_has_its_vars_modifiers_and_inserts() {
    let text = "n: n + 1\nmood: 'calm'\nmood (n > 1): 'cross'\n--\nI am {mood}.\n[if n === 1; append]\n{embed passage: 'B'}\n[else]\nAgain.\n\
        [note]\nUnseen.\n[continue]\n{link to: 'Start', label: 'On'}\n:: B\nFirst.";
    let mut play = Play::of(&twee("Chapbook", text));
    assert_eq!(play.read(), "I am calm. First. / [On]");
    assert_eq!(play.take(&["On"]), "I am cross. / Again. / [On]");
}

#[test]
fn snowman_has_its_plain_assignments_tests_and_values() {
    let text = "<% s.n = 2 %><% s.n = 5; alert(1) %><% if (s.n > 3) { %>Many<% } else { %>Only <%= s.n %><% } %>.";
    assert_eq!(Play::of(&twee("Snowman", text)).read(), "Only 2.");
}
