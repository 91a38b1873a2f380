//! What loads, but is hardly what its writer meant.

use greenroom_import::{StoryLoader, load_files};

use crate::reading::{codes, loaded, node, play, try_load};

const FACTS: &str = "<<declare $x = false>>\n";

/// Asserts one warning of this code, on this line of the body, with this in its remedy.
#[track_caller]
fn warns(body: &str, code: &str, line: usize, remedy: &str) {
    let warnings = loaded(try_load(node(&format!("{FACTS}{body}")))).warnings;
    assert_eq!(codes(&warnings), [code], "{body}");
    let warning = warnings.iter().next().unwrap();
    assert_eq!(warning.line(), line + 3, "{warning}");
    assert!(warning.remedy().unwrap().contains(remedy), "{warning}");
    assert!(warning.to_string().contains(code), "{warning}");
}

#[track_caller]
fn passes(body: &str) {
    let warnings = loaded(try_load(node(&format!("{FACTS}{body}")))).warnings;
    assert!(warnings.is_empty(), "{warnings}");
}

#[test]
fn a_command_that_was_meant_as_a_keyword_says_how_to_write_it() {
    for (typed, meant) in [
        ("If $x", "<<if $x>>"),
        ("if($x)", "<<if ($x)>>"),
        ("iff not $x", "<<if not $x>>"),
        ("elif $x", "<<elseif $x>>"),
        ("Else If $x", "<<elseif $x>>"),
        ("ELSE", "<<else>>"),
        ("end if", "<<endif>>"),
        ("EndIf", "<<endif>>"),
        ("end_once", "<<endonce>>"),
        ("endfi", "<<endif>>"),
        ("/if", "<<endif>>"),
        ("Jump Mill", "<<jump Mill>>"),
        ("jmp Start", "<<jump Start>>"),
        ("detuor Start", "<<detour Start>>"),
        ("Set $x to true", "<<set $x to true>>"),
        ("set$x = true", "<<set $x = true>>"),
        ("delcare $y = 1", "<<declare $y = 1>>"),
        ("Stop", "<<stop>>"),
        ("Wait 2", "<<wait 2>>"),
        ("wait 1,5", "<<wait 1.5>>"),
        ("wait 2s", "<<wait 1.5>>"),
        ("set_saliency bets", "`best`"),
    ] {
        warns(&format!("<<{typed}>>"), "keyword-slip", 1, meant);
    }
}

#[test]
fn a_games_own_words_draw_no_warning() {
    passes(
        "<<shop>>\n<<step>>\n<<end>>\n<<end scene>>\n<<Jump Cat 2>>\n<<dump bag>>\n<<Set Door open>>\n<<Call Mum>>",
    );
    passes(
        "<<stop music>>\n<<wait for_door>>\n<<wail 2>>\n<<sit Oda>>\n<<let {$x}>>\n<<fade_x>>\n<<fade_x>>\n<<fade_y>>",
    );
    for (often, once) in [
        ("Mary", "Mark"),
        ("Tim", "Tom"),
        ("Harry", "Larry"),
        ("Mario", "Maria"),
        ("Guard", "Guards"),
        ("Guard1", "Guard2"),
        ("GuardA", "GuardB"),
        ("Baker", "Baker?"),
        ("Amy", "May"),
        ("村の少年たち", "村の少女たち"),
    ] {
        passes(&format!(
            "{often}: One.\n{often}: Two.\n{often}: Three. #to:{once}\n{once}: Four."
        ));
    }
    passes(&"Marta: Hi.\nMarta: Hi.\nMarla: Hi.\n".repeat(3));
    passes(
        "A. #mood:curious #shot:crane #to:Crowd #food:warm\nB. #mood:Happy #shot:Close-Up\nC. #mood:terse\nD. #mood:mad",
    );
}

#[test]
fn a_rare_speaker_one_slip_from_a_common_one_is_doubted() {
    for slip in ["Bakr", "Bakre", "baker", "Bakker", "Bajer", "Baket"] {
        warns(
            &format!("{slip}: One.\nBaker: Two.\nBaker: Three."),
            "speaker-slip",
            1,
            "`Baker`?",
        );
    }
    warns(
        "Old Tom: One.\nOldTom: Two.",
        "speaker-slip",
        2,
        "`Old Tom`?",
    );
}

#[test]
fn a_tag_one_slip_from_a_known_one_is_doubted() {
    for (tag, meant) in [
        ("to:Smtih", "#to:Smith"),
        ("to:smith", "#to:Smith"),
        ("shot:clsoe", "close"),
        ("shot:sholder", "shoulder"),
        ("mood:angy", "angry"),
        ("mood:clam", "calm"),
        ("Mood:sad", "#mood:sad"),
        ("shto:wide", "#shot:wide"),
    ] {
        warns(
            &format!("Smith: Well?\nOda: No. #{tag}"),
            "tag-slip",
            2,
            meant,
        );
    }
    warns(
        "A. #mood:proud\nB. #mood:proud\nC. #mood:prod",
        "tag-slip",
        3,
        "`proud`?",
    );
}

#[test]
fn a_command_one_slip_from_a_known_one_is_doubted() {
    warns("<<sequnce Bell>>", "command-slip", 1, "`sequence`?");
    warns(
        "<<give_item a>>\n<<give_item b>>\n<<giveitem c>>",
        "command-slip",
        3,
        "`give_item`?",
    );
}

#[test]
fn once_the_games_commands_are_known_any_other_is_doubted() {
    let script = node(
        "<<give bun>>\n<<gvie bun>>\n<<dance>>\n<<dance>>\n<<Jump Cat>>\n<<perform Cat purr>>",
    );
    let definitions = r#"{"commands": [{"yarnName": "give"}, {"yarnName": "Jump"}]}"#;
    let mut loader = StoryLoader::from_files("a.yarn", &[("a.yarn", &script)]);
    loader.declare_command("give").declare_command("Jump");
    let defined = load_files("", &[("a.yarn", &*script), ("a.ysls.json", definitions)]);
    for warnings in [loaded(loader.finish()).warnings, loaded(defined).warnings] {
        assert_eq!(codes(&warnings), ["unknown-command"; 2]);
        assert!(
            warnings.to_string().contains("did you mean `give`?"),
            "{warnings}"
        );
    }
}

#[test]
fn an_option_indented_with_unusual_spaces_plays_as_in_yarn_with_a_warning() {
    for space in ["\u{3000}", "\u{A0}\u{A0}"] {
        warns(
            &format!("-> Fight\n{space}Die.\n-> Leave"),
            "wide-indent",
            2,
            "ordinary spaces",
        );
        warns(
            &format!("-> Fight\n  Ha.\n{space}Die."),
            "wide-indent",
            3,
            "ordinary spaces",
        );
        warns(
            &format!("-> Fight\n{space}-> Now"),
            "wide-indent",
            2,
            "ordinary spaces",
        );
        assert_eq!(
            play(&format!("-> A\n{space}B\n-> C"), &[1, 1]),
            ["-> A", "B", "-> C"]
        );
    }
    passes("\u{3000}むかしむかし。\n-> はい\n    \u{3000}あるところに。");
}

#[test]
fn a_node_that_runs_into_the_next_is_noticed() {
    warns(
        "Hi.\n\ntitle: Evening\ntags: late\n---\nBye.",
        "missing-node-end",
        3,
        "===",
    );
    passes("title: The Mill\nA story.\n---\nOnce.");
}

#[test]
fn text_that_a_comment_or_a_tag_cuts_off_is_noticed() {
    for line in [
        "Oda: See https://example.org/flour now.",
        "Oda: // shrugs // Well.",
        "Oda: This and//or that.",
    ] {
        warns(line, "cut-text", 1, r"\/\/");
    }
    for line in [
        "Oda: You are in room #4",
        "Oda: We are #1! #line:a",
        "Oda: Press the # key",
        "Oda: So #blessed!",
    ] {
        warns(line, "cut-text", 1, r"\#");
    }
    passes(
        "Oda: Hi. // See https://example.org\nOda: Hi//todo\nChoose one: // Short.\nA link: #line:a // Later.",
    );
    passes(
        "Oda: Hi. #1\nOda: Hi#happy\nOda: Room \\#4 #line:4\n-> Buy #confirm\n-> Go <<if $x>> #2",
    );
}

#[test]
fn a_warning_can_be_turned_off_on_a_line_or_in_the_story_file() {
    passes(
        "Baker: One.\nBaker: Two.\nBakr: Three. #allow:speaker-slip\n<<Stop>> // #allow:keyword-slip",
    );
    warns("<<Stop>> #allow:keyword", "keyword-slip", 1, "stop");
    let manifest = r#"(version: 1, sources: ["a.yarn"], allow: ["keyword-slip", "syntax"])"#;
    let load = |body| load_files("", &[("a.story.ron", manifest), ("a.yarn", &node(body))]);
    assert_eq!(
        codes(&loaded(load("<<Stop>>\nRoom #4")).warnings),
        ["cut-text"]
    );
    assert_eq!(codes(&load("<<set>>").unwrap_err()), ["syntax"]);
}
