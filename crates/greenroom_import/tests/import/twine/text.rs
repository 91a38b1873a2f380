//! Lines, speakers, markup and links.

use super::{Play, harlowe, sugarcube};

fn spans(mut play: Play) -> Vec<String> {
    play.next();
    let text = play
        .state
        .story()
        .text(play.runner.line().unwrap(), &play.locale);
    let each = text
        .spans()
        .iter()
        .map(|it| format!("{}:{}", it.name(), &text.text()[it.range()]));
    each.collect()
}

#[test]
fn each_row_is_a_line_unless_it_is_joined() {
    assert_eq!(
        harlowe("One.\n\n  Two   words.\nThr\\\nee.\n{Four\nfive.}").read(),
        "One. / Two words. / Three. / Four five."
    );
    assert_eq!(
        sugarcube("<<nobr>>One\ntwo.\nMae: Hi.<br>Three.<</nobr>><p>Four.</p>").read(),
        "One two. / <Mae> Hi. / Three. / Four."
    );
}

#[test]
fn a_name_before_a_colon_speaks() {
    for (row, line) in [
        ("Mae: Hi: you.", "<Mae> Hi: you."),
        ("**Old Tom:** Hm.", "<Old Tom> Hm."),
        ("''Dr. Ash'': Hm.", "<Dr. Ash> Hm."),
        (
            "Captain of the Guard: Halt.",
            "<Captain of the Guard> Halt.",
        ),
        ("???: Boo.", "<???> Boo."),
        ("猫：にゃ", "<猫> にゃ"),
        ("(set: $who to \"Ada\")$who: Me.", "<Ada> Me."),
        ("Mae: (if: true)[(shake:)Hi.]", "!shake / <Mae> Hi."),
        (
            "The sign on the door says: shut.",
            "The sign on the door says: shut.",
        ),
        ("Mae: (if: true)[(set: $a to 1)Hi,] you.", "<Mae> Hi, you."),
        ("Mae: (if: false)[(set: $a to 1)Hi,] you.", "<Mae> you."),
        ("Mae: (if: true)[(display: 'B')]\n:: B\nHi.", "<Mae> Hi."),
        ("**Mae:**\nHi.", "<Mae> Hi."),
        ("Mae:\nTom: Hi.", "Mae: / <Tom> Hi."),
        ("Gold: 20", "Gold: 20"),
        ("At 10:30.", "At 10:30."),
        ("Rooms:", "Rooms:"),
        ("Note&#58; shut.", "Note: shut."),
    ] {
        assert_eq!(harlowe(row).read(), line, "{row}");
    }
}

#[test]
fn a_link_in_a_sentence_leaves_its_words_and_any_other_does_not() {
    for (row, read) in [
        (
            "Open the [[door->Start]] or [[Start<-leave]].",
            "Open the door or leave. / [door|leave]",
        ),
        ("[[Run|Start]] from it!", "Run from it! / [Run]"),
        ("Well? [[Yes->Start]] | [[No-> Start ]]", "Well? / [Yes|No]"),
        (
            "* [[A->Start]]\n2. [[B->Start]]\nc) [[C->Start]]\n> \"[[D->Start]]\"",
            "[A|B|C|D]",
        ),
        ("[[Start]]\nBelow.", "Below. / [Start]"),
        ("... [[Start]]", "... / [Start]"),
        (
            "Some (if: true)[[[bricks->Start]]] are loose.",
            "Some bricks are loose. / [bricks]",
        ),
        (
            "[[[Lie] Yes.->Start]]\n[[Ask [gently]->Start]]",
            "[[Lie] Yes.|Ask [gently]]",
        ),
    ] {
        assert_eq!(harlowe(row).read(), read, "{row}");
    }
}

#[test]
fn styles_become_markup() {
    assert_eq!(
        spans(harlowe("''a'' //b// **c *d*** <u>e</u> (colour: red)[f]")),
        ["b:a", "i:b", "b:c d", "i:d", "u:e", "color:f"]
    );
    assert_eq!(
        spans(sugarcube(
            "__a__ @@color:#f00;b@@ <span style=\"font-weight: bold\">c</span> <em>d"
        )),
        ["u:a", "color:b", "b:c", "i:d"]
    );
    assert_eq!(
        spans(harlowe("**a (if: true)[(set: $x to 1)b] c**")),
        ["b:a", "b:b", "b:c"]
    );
}

#[test]
fn what_only_looks_like_markup_is_text() {
    let row = r"[sighs] 2 * 3 * 4, a_b, $5, {name}, a < b, https://a.b/c_d, C:\e, _so_";
    assert_eq!(harlowe(row).read(), row);
    assert_eq!(
        sugarcube("\"\"\"//a//\"\"\" $$x &lt;b&gt; [b] /* no */ <!-- no -->").read(),
        "//a// $x <b> [b]"
    );
}

#[test]
fn a_line_with_branches_of_text_is_one_line_to_translate() {
    let mut play = harlowe(
        "(set: $n to 2)Mae: I have (if: $n is 1)[one|1](else:)[$n] (either: \"buns\", \"buns\").",
    );
    assert_eq!(play.next().unwrap(), "<Mae> I have 2 buns.");
    let line = play.runner.line().unwrap();
    assert!(line.recording_id().starts_with(&**line.id()) && !line.recording_id().contains("__"));
}

#[test]
fn a_command_in_a_line_follows_it_and_a_value_is_as_it_was() {
    assert_eq!(
        sugarcube("<<in>>Mae: A <<mid>>b.<<out>>").read(),
        "!in / <Mae> A b. / !mid / !out"
    );
    assert_eq!(
        harlowe("(set: $n to 1)$n, (set: $n to 2)$n.").read(),
        "1, 2."
    );
}

#[test]
fn tags_reach_the_game() {
    let mut play = Play::of(
        ":: Start [mood:sad speaker:Mae]\n{{cost}}2{{/cost}}Hi. <!-- #shot:close #line:hi -->\nTom: Ho.\n[[Start]]<!--#confirm-->",
    );
    let story = play.state.story().clone();
    assert_eq!(
        story.talk_header("Start", "tags"),
        Some("mood:sad speaker:Mae")
    );
    assert_eq!(story.talk_header("Start", "cost"), Some("2"));
    assert_eq!(play.next().unwrap(), "<Mae> Hi.");
    let line = play.runner.line().unwrap();
    assert_eq!(
        (&**line.id(), line.tag("mood"), line.tag("shot")),
        ("hi", Some("sad"), Some("close"))
    );
    assert_eq!(play.read(), "<Tom> Ho. / [Start]");
    assert!(
        play.runner.menu().unwrap().options()[0]
            .line()
            .tags()
            .eq(["confirm"])
    );
}
