use greenroom_import::load_files;
use serde_json::json;

use super::{Play, load};

const PASSAGES: [(&str, &str, &str); 2] = [
    (
        "Gate & [wall]",
        "mood:calm far",
        "Mae: <b>Café</b> \"n\" $n.\n<<wave 1>>\n<img src='a'>",
    ),
    (
        "Mill",
        "",
        "<<set $n to 2>>Hi.\n\n<<link 'Go' 'Gate & [wall]'>><</link>>",
    ),
];

fn as_twee() -> String {
    let each = PASSAGES.map(|(name, tags, text)| {
        let name = name.replace('[', "\\[").replace(']', "\\]");
        format!(":: {name} [{tags}] {{\"position\":\"1,2\"}}\n{text}\n\n")
    });
    format!(
        ":: StoryData\n{{\"format\": \"SugarCube\", \"start\": \"Mill\"}}\n{}",
        each.concat()
    )
}

fn as_html(title: &str, first_pid: usize) -> String {
    let escape = |text: &str| {
        text.replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('"', "&quot;")
            .replace('\'', "&#39;")
    };
    let each = (first_pid..)
        .zip(PASSAGES)
        .map(|(pid, (name, tags, text))| {
            format!(
                "<tw-passagedata pid=\"{pid}\" name=\"{}\" tags=\"{tags}\">{}</tw-passagedata>",
                escape(name),
                escape(text)
            )
        });
    format!(
        "<tw-storydata name=\"{title}\" startnode=\"{}\" format=\"SugarCube\">{}</tw-storydata>",
        first_pid + 1,
        String::from_iter(each)
    )
}

fn as_json() -> String {
    let each = (1..).zip(PASSAGES).map(|(pid, (name, tags, text)): (u8, _)| {
        json!({"pid": pid.to_string(), "name": name, "tags": Vec::from_iter(tags.split_whitespace()), "text": text})
    });
    json!({"passages": Vec::from_iter(each), "startnode": "2"}).to_string()
}

/// Each beat with its line's id and tags, and each warning with the text that it points at.
fn result(path: &str, text: &str) -> Vec<String> {
    let loaded = load(&[(path, text)]);
    let mut result = Vec::from_iter(loaded.warnings.iter().map(|it| {
        let row = text.lines().nth(it.line() - 1).unwrap();
        let there = String::from_iter(row.chars().skip(it.column() - 1)).replace("&lt;", "<");
        format!("{} at {}", it.message(), &there[..4])
    }));
    let mut ids = Vec::new();
    result.extend(Play::new(loaded.story, 1).wander(1, 3, |play| {
        let option = play.runner.menu().map(|it| it.options()[0].line());
        ids.extend(
            play.runner
                .line()
                .or(option)
                .map(|it| format!("{} {:?}", it.id(), Vec::from_iter(it.tags()))),
        );
    }));
    [result, ids].concat()
}

#[test]
fn the_same_story_gives_the_same_from_each() {
    let expected = result("a.twee", &as_twee());
    assert!(
        expected[0].ends_with("at <<wa") && expected[1].ends_with("at <img"),
        "{expected:?}"
    );
    assert_eq!(
        expected[2..6],
        ["Hi.", "[Go]", "<Mae> Café \"n\" 2.", "!wave 1"]
    );
    let page = format!(
        "<!DOCTYPE html><script>x = '<tw-storydata name=\"no\">'</script>{}<script>go()</script>",
        as_html("A", 7)
    );
    for (path, text) in [
        ("a.html", as_html("A", 1)),
        ("a.html", page),
        ("a.json", as_json()),
        ("a.tw", as_twee()),
    ] {
        assert_eq!(result(path, &text), expected, "{text}");
        assert_eq!(
            result(path, &text.replace('\n', "\r\n")),
            expected,
            "{text}"
        );
    }
}

#[test]
fn the_specifications_json_names_its_start() {
    let story = r#"{"format": "Harlowe", "start": "B", "script": "go()", "passages": [{"name": "A", "text": "A."}, {"name": "B", "text": "B."}]}"#;
    let loaded = load(&[("a.json", story)]);
    assert!(
        loaded
            .warnings
            .iter()
            .map(|it| it.code())
            .eq(["javascript"])
    );
    assert_eq!(Play::new(loaded.story, 1).read(), "B.");
}

#[test]
fn each_story_of_an_archive_keeps_its_own_links() {
    let archive = as_html("A", 1) + &as_html("B", 1).replace("Café", "Tea");
    let story = load(&[("a.html", &archive)]).story;
    assert!(story.talks().any(|it| it == "B/Mill"));
    let mut play = Play::new(story, 1);
    play.runner = greenroom_story::Runner::start(&play.state, "B/Mill").unwrap();
    assert!(play.take(&["Go"]).contains("Tea"));
}

#[test]
fn twee_files_make_one_story_whose_format_shows_without_story_data() {
    let files = [
        ("s/a.twee", ":: B\n''$n''\n\\:: no header"),
        ("s/more/b.twee", ":: Start\n<<set $n to 1>><<goto B>>"),
    ];
    assert_eq!(
        Play::new(load_files("s/", &files).unwrap().story, 1).read(),
        "1 / :: no header"
    );
    for text in [
        "(set: $n to 1)$n",
        "n: 1\n--\n{n}",
        "<% s.n = 1 %><%= s.n %>",
    ] {
        assert_eq!(Play::of(&format!(":: Only\n{text}")).read(), "1");
    }
}

#[test]
fn a_folder_takes_a_page_only_if_it_has_no_other_source() {
    let (page, yarn) = (as_html("A", 1), "title: Y\n---\nHi.\n===\n");
    let has_mill = |files: &[(&str, &str)]| load_files("s/", files).unwrap().story.has_talk("Mill");
    assert!(has_mill(&[
        ("s/index.html", &page),
        ("s/package.json", "{}")
    ]));
    assert!(!has_mill(&[("s/index.html", &page), ("s/a.yarn", yarn)]));
}

#[test]
fn a_broken_container_is_refused_with_a_remedy() {
    let html = as_html("A", 1);
    for (path, text, words) in [
        ("a.html", "<div id=\"storeArea\"></div>", "no Twine 2 story"),
        ("a.html", &html[..html.len() - 40], "ends in the middle"),
        (
            "a.json",
            "{\"passages\": [{\"name\": ",
            "no Twine story in JSON",
        ),
    ] {
        let errors = load_files(path, &[(path, text)]).unwrap_err();
        let error = errors.iter().find(|it| it.is_error()).unwrap();
        assert!(
            error.message().contains(words) && error.remedy().is_some(),
            "{errors}"
        );
    }
}

#[test]
fn an_export_that_has_lost_its_text_is_warned_of() {
    for file in [
        ("a.twee", " \n"),
        ("a.json", r#"{"passages": [{"name": "A", "body": "Hi."}]}"#),
    ] {
        assert!(
            load(&[file])
                .warnings
                .iter()
                .map(|it| it.code())
                .eq(["syntax"])
        );
    }
}
