//! Unity's tags in Yarn, and names that touch their text.

use crate::reading::{Reader, load, node, play, try_load};

/// The text, then each span as `name:covered=value`.
fn marked(line: &str) -> String {
    assert!(try_load(node(line)).unwrap().warnings.is_empty(), "{line}");
    let mut reader = Reader::new(load(node(line)));
    let (line, story) = (reader.first_line(), reader.state.story());
    let text = story.text(&line, story.base_locale());
    let spans = text.spans().iter().map(|span| {
        let value = span.property(span.name()).map(|it| format!("={it}"));
        format!(
            " {}:{}{}",
            span.name(),
            &text.text()[span.range()],
            value.unwrap_or_default()
        )
    });
    format!("{} |{}", text.text(), String::from_iter(spans))
}

#[test]
fn unitys_tags_become_markup() {
    for (typed, read) in [
        (
            r#"A <color="yellow">wheel</color>, <I>do</I>"#,
            "A wheel, do | color:wheel=yellow i:do",
        ),
        (
            r"<color=\#ff0000>a</color> <\#00ff00>b</color>",
            "a b | color:a=#ff0000 color:b=#00ff00",
        ),
        (
            r#"<size={8}>a<color={"red"}>b"#,
            "ab | size:ab=8 color:b=red",
        ),
        ("<i>Closed<i> wrongly", "Closed wrongly | i:Closed"),
        ("<i>Never closed", "Never closed | i:Never closed"),
        ("<b>a<i>b</b>c</i>", "abc | b:ab i:bc"),
        (r#"<align="center"><nobr>a</nobr><br>b</align>"#, "a\nb |"),
        (
            r#"Press <sprite name="jump"> now"#,
            "Press now | sprite:=jump",
        ),
    ] {
        assert_eq!(marked(typed), read);
    }
}

#[test]
fn other_angle_brackets_stay_text() {
    for (typed, read) in [
        (
            "I <3 you, and 1 < 2 > 0 <sigh> <é",
            "I <3 you, and 1 < 2 > 0 <sigh> <é |",
        ),
        (
            "Press <B> or <space>, then <s>.",
            "Press <B> or <space>, then <s>. |",
        ),
        (r"\<b>a\</b> \\<b>b</b>", r"<b>a</b> \b | b:b"),
        (
            r"a<b>c <\#1> <color=\#f00>d</color>",
            "a<b>c <#1> <color=#f00>d</color> |",
        ),
        ("<noparse><b>a</b></noparse>", "<b>a</b> |"),
        (
            "[nomarkup]<b>a</b>[/nomarkup]",
            "<b>a</b> | nomarkup:<b>a</b>",
        ),
        (r#"{"<b>a</b>"}"#, "<b>a</b> |"),
    ] {
        assert_eq!(marked(typed), read);
    }
}

#[test]
fn tags_around_a_name_are_no_part_of_it() {
    let body = "<b>Oda</b>: It bites.\n<b>Oda:</b> Truly.\n<color=red><b>Oda:</b></color>Yes.\n<b>Choose one:</b>";
    assert_eq!(
        play(body, &[]),
        ["Oda| It bites.", "Oda| Truly.", "Oda| Yes.", "Choose one:"]
    );
}

#[test]
fn someone_who_speaks_elsewhere_speaks_whatever_follows_their_colon() {
    let body = "???:...\nOda:-and so\nOda:?\nOda:\nBram:*sighs*\nScore:-5\n???: Who?\nOda: Me.";
    assert_eq!(
        play(body, &[]),
        [
            "???| ...",
            "Oda| -and so",
            "Oda| ?",
            "Oda| ",
            "Bram| *sighs*",
            "Score:-5",
            "???| Who?",
            "Oda| Me."
        ]
    );
}
