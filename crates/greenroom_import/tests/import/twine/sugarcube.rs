use super::sugarcube;

#[test]
fn expressions_give_what_they_do_in_javascript() {
    let sets = r#"<<set $n to 7, $s = "ab"; $a to ["x", "y", 3]>><<set $m = {hp: 2, "in": {mp: 5}}, _k = "hp">>"#;
    for (expression, value) in [
        ("$n gte 7 and $n isnot 8 && !($n lt 2)", "true"),
        ("true or false and false", "true"),
        ("1 + 2 + $s + $n", "3ab7"),
        ("$n > 3 ? $s : 'no'", "ab"),
        ("$none || 'else'", "else"),
        ("$a[0] + $a.length + $a.last()", "x33"),
        ("$a.includes('y') and $a.indexOf('q') is -1", "true"),
        ("$m.in.mp + $m[_k] + $m['hp']", "9"),
        ("Math.clamp($n * 2, 0, 10) + Math.floor(2 ** 0.5)", "11"),
        ("$s.toUpperCase() + $a.join('')", "ABxy3"),
        (
            "def $n and ndef $none and typeof $none is 'undefined'",
            "true",
        ),
        ("passage() + visited() + turns() + previous()", "Start11"),
        ("'a >> b'", "a >> b"),
    ] {
        assert_eq!(
            sugarcube(&format!("{sets}<<= {expression}>>")).read(),
            value,
            "{expression}"
        );
    }
}

#[test]
fn statements_change_numbers_arrays_and_fields() {
    let text = "<<set $n to 1>><<set $n++>><<set $n *= 5\n$a = [1, 2, 3], $m = {a: 0, b: 0}>>\
        <<run $a.push(4); $a.delete(1); $a[0] = 9>><<set $last to $a.pop(), _k to 'b'>><<set $m[_k] += 2>>\
        $n; $a; $last; $m.a $m.b.";
    assert_eq!(sugarcube(text).read(), "10; 9, 3; 4; 0 2.");
}

#[test]
fn a_variable_that_has_fallen_to_zero_is_still_defined() {
    let mut play = sugarcube(
        "<<if ndef $n>><<set $n to 1>><</if>>$n<<set $n-->>\n[[Start]]\n[[Forget|Start][$n to undefined]]",
    );
    assert_eq!(play.take(&["Start"]), "0 / [Start|Forget]");
    assert_eq!(play.take(&["Forget"]), "1 / [Start|Forget]");
}

#[test]
fn a_variable_may_hold_a_number_and_then_text() {
    let mut play =
        sugarcube("<<set $item to 0>><<if $item is 0>>None.<</if>>\n<<set $item to 'key'>>$item");
    assert_eq!(play.read(), "None. / key");
    assert_eq!(play.state.get("item"), Some("key".into()));
}

#[test]
fn branches_and_loops() {
    let text = "<<for _i to 0; _i lt 9; _i++>><<if _i is 1>><<continue>><<elseif _i gt 3>><<break>><</if>>\
        <<switch _i>><<case 0 2>>even<<default>>odd<</switch>> <</for>>\n<<for _i, _x range ['a', 'b']>><<= _i>>_x\n<</for>>";
    assert_eq!(sugarcube(text).read(), "even even odd / 0a / 1b");
}

#[test]
fn a_setter_runs_only_when_its_link_is_taken() {
    let mut play = sugarcube(
        "[[A|End][$n to 1]]\n<<link 'B' 'End'>><<set $n to 2>>Unseen.<</link>>\n<<button [[C|End]]>><<set $n to 3>><</button>>\n\
        <a data-passage=\"End\" data-setter=\"$n to 4\">D</a>\n:: End\n$n\n<<return>>",
    );
    assert_eq!(play.read(), "[A|B|C|D]");
    assert_eq!(play.state.get("n"), Some(0.into()));
    for (label, read) in [("A", "1"), ("B", "2"), ("C", "3"), ("D", "4")] {
        assert_eq!(play.take(&[label]), format!("{read} / [Return]"));
        play.take(&["Return"]);
    }
}

#[test]
fn a_link_replaces_part_of_the_page() {
    let mut play = sugarcube(
        "<div id='q'><<link 'Ask'>><<replace '#q'>>Mae: No.\n[[Leave|Start]]<</replace>><</link>>\n[[Wait|Start]]</div>\n\
        <<linkreplace 'Look'>>Dust.<</linkreplace>>",
    );
    assert_eq!(play.take(&["Look"]), "Dust. / [Ask|Wait]");
    assert_eq!(play.take(&["Ask"]), "<Mae> No. / [Leave]");
}

#[test]
fn what_follows_a_goto_is_run_and_not_shown() {
    assert_eq!(
        sugarcube("<<goto [[B]]>>No.<<set $n to 1>>\n:: B\n$n").read(),
        "1"
    );
}

#[test]
fn a_passage_that_is_included_silently_only_runs() {
    assert_eq!(
        sugarcube("<<silently>><<include 'B'>><</silently>><<include 'B'>>\n:: B\n<<set $n++>>$n")
            .read(),
        "2"
    );
}

#[test]
fn back_unwinds_the_history() {
    let mut play = sugarcube("A\n<<back>>[[B]]\n:: B\nB\n<<back>>[[C]]\n:: C\n<<back 'Undo'>>");
    assert_eq!(play.take(&["B", "C", "Undo"]), "B / [Back|C]");
    assert_eq!(play.take(&["Back"]), "A / [B]");
}

const WIDGETS: &str = r#"
:: W [widget nobr]
<<widget "say">><p><b>_args[0]:</b> _args[1]<<if _args[2] is "loud">>!<</if>></p><</widget>>
<<widget "mae">><<say "Mae" $args.raw>><</widget>>
<<widget "talk" container>><div>_args[0].name: _contents</div><</widget>>
<<widget "pay">><<set $gold -= _args[0]>>$gold left.<</widget>>
"#;

#[test]
fn a_widget_that_is_given_text_makes_a_line_with_its_own_id() {
    let text = r#"<<say "Tom" "Hi, //you//" loud>><<say "Tom" "Bye <<= 1 + 1>>">><<mae So long.>>
<<set $who to {name: "Ada"}>><<talk $who>>Here.<</talk>>"#;
    let (mut play, mut ids) = (
        sugarcube(&format!("{text}{WIDGETS}")),
        std::collections::HashSet::new(),
    );
    for line in [
        "<Tom> Hi, you!",
        "<Tom> Bye 2",
        "<Mae> So long.",
        "<Ada> Here.",
    ] {
        assert_eq!(play.next().unwrap(), line);
        assert!(ids.insert(play.runner.line().unwrap().id().clone()));
    }
}

#[test]
fn any_other_widget_is_called() {
    assert_eq!(
        sugarcube(&format!(
            "<<set $gold to 9>><<pay 2>>\n<<pay `1 + 2`>>{WIDGETS}"
        ))
        .read(),
        "7 left. / 4 left."
    );
}

#[test]
fn a_speech_macro_of_the_storys_own_is_a_command_and_names_its_speaker() {
    let text = "<<character 'lisa' 'lisa.png'>><<say 'Tom' 'tom.png'>>Hi.\nHo.<</say>>\n<<lisa>>Hey.<</lisa>>\nA <<shake>>big<</shake>> bang.";
    assert_eq!(
        sugarcube(text).read(),
        "!character lisa lisa.png / !say Tom tom.png / <Tom> Hi. / <Tom> Ho. / !lisa / <lisa> Hey. / A big bang. / !shake"
    );
}

#[test]
fn markup_that_is_built_from_strings_is_read_and_never_shown() {
    let mut play = sugarcube(
        "<<set $to to 'B', $s to \"<b>Hi</b> $to<<set $x to 1>>\">>$s\n<<print '[[Go ' + $to + '|' + $to + ']]'>>\n:: B\nB.",
    );
    assert_eq!(play.read(), "Hi B / [Go B]");
    assert_eq!(play.take(&["Go B"]), "B.");
}
