//! What opens as a pack, what is refused, and what the game adds.

use greenroom_import::{Loaded, StoryLoader, load_files};
use greenroom_story::{
    Beat, Diagnostic, Diagnostics, Locale, Runner, StoryState, Value, ValueType,
};
use std::sync::Arc;

const SAMPLE: &[u8] =
    include_bytes!("../../../../bevy_greenroom/tests/formats/v2/pack/fair.greenroom");

fn packed(files: &[(&str, &str)]) -> Vec<u8> {
    load_files(files[0].0, files).unwrap().pack(&[]).unwrap()
}

fn loader(bytes: &[u8]) -> StoryLoader {
    StoryLoader::from_files("a.greenroom", &[("a.greenroom", bytes)])
}

fn node(body: &str) -> String {
    format!("title: Start\n---\n{body}\n===\n")
}

#[track_caller]
fn refusal(loaded: Result<Loaded, Diagnostics>) -> Diagnostic {
    let error = loaded.unwrap_err().into_iter().next().unwrap();
    assert!(
        error.remedy().is_some() && !error.file().is_empty(),
        "{error}"
    );
    error
}

fn first_line(loaded: Loaded, locale: &str) -> String {
    let mut state = StoryState::new(Arc::new(loaded.story), 0);
    let mut runner = Runner::start(&state, "Start").unwrap();
    let Ok(Some(Beat::Line(line))) = runner.next(&mut state, &mut super::game) else {
        panic!("it begins with a line");
    };
    state
        .story()
        .text(&line, &locale.parse().unwrap())
        .text()
        .into()
}

#[test]
fn a_pack_that_is_cut_or_changed_anywhere_is_refused() {
    for at in 0..SAMPLE.len() {
        let cut = refusal(loader(&SAMPLE[..at]).finish());
        assert_eq!(cut.message(), "this pack is damaged: it has been cut short");
        let mut changed = SAMPLE.to_vec();
        changed[at] ^= 1 << (at % 8);
        let code = refusal(loader(&changed).finish()).code();
        assert!(at < 16 || code == "pack-damaged", "{code} at {at}");
    }
}

#[test]
fn a_newer_pack_is_refused_with_both_versions() {
    let error = refusal(loader(&[&SAMPLE[..12], &[2, 0, 0, 0]].concat()).finish());
    assert_eq!(
        error.message(),
        "this pack is version 2, and this Greenroom reads version 1"
    );
}

#[test]
fn a_host_s_index_page_is_not_taken_for_a_pack() {
    assert_eq!(
        refusal(loader(b"<!DOCTYPE html>").finish()).code(),
        "not-a-pack"
    );
}

#[test]
fn a_pack_is_a_whole_story() {
    let list = br#"(version: 1, sources: ["a.greenroom"])"#;
    let files = [("a.story.ron", &list[..]), ("a.greenroom", SAMPLE)];
    assert_eq!(refusal(load_files("a.story.ron", &files)).code(), "packed");
    assert_eq!(
        loader(SAMPLE)
            .finish()
            .unwrap()
            .pack(&[])
            .unwrap_err()
            .code(),
        "packed"
    );
}

#[test]
fn a_folder_stands_for_its_pack_only_if_it_has_no_sources() {
    let script = node("Hello.");
    let files = [("s/a.greenroom", SAMPLE), ("s/a.yarn", script.as_bytes())];
    assert!(
        load_files("s/", &files[..1])
            .unwrap()
            .story
            .has_talk("Fair")
    );
    assert!(!load_files("s/", &files).unwrap().story.has_talk("Fair"));
    let two = [files[0], ("s/b.greenroom", SAMPLE)];
    assert_eq!(refusal(load_files("s/", &two)).code(), "several-stories");
}

#[test]
fn the_bytes_do_not_depend_on_the_folder_the_line_endings_or_the_order_of_clips() {
    let list = r#"(version: 1, sources: ["../a.yarn"], locales: {"de": ["de.ftl"]}, sequences: ["a.sequence.ron"])"#;
    let texts = [
        ("story/a.story.ron", list.to_owned()),
        ("a.yarn", node("Hello. #line:hello")),
        (
            "story/de.ftl",
            "hello =\n    Guten\n\n    { 2 } Tag.\n".into(),
        ),
        ("story/a.sequence.ron", "(\n    version: 1,\n)".into()),
    ];
    let pack = |folder: &str, ending: &str, clips: &[&str]| {
        let files = texts
            .iter()
            .map(|(path, text)| (format!("{folder}{path}"), text.replace('\n', ending)));
        let files = Vec::from_iter(files);
        load_files(&files[0].0, &files)
            .unwrap()
            .pack(clips)
            .unwrap()
    };
    let expected = pack("", "\n", &["en/a.ogg", "en/b.ogg"]);
    for folder in ["/home/me/", "C:\\game\\", "../up/"] {
        assert!(
            pack(folder, "\r\n", &["en/b.ogg", "en/a.ogg"]) == expected,
            "{folder}"
        );
    }
    assert_eq!(
        first_line(loader(&expected).finish().unwrap(), "de"),
        "Guten\n\n2 Tag."
    );
}

#[test]
fn a_message_keeps_all_that_it_refers_to_on_other_pages() {
    let filler = String::from_iter((0..600).map(|n| format!("filler-{n} = {n}\n")));
    let fluent = format!(
        "-town = Alt\n-town = Mühlbach\n    .kind = Dorf\nsign = Schild\n    .far = {{ filler-300 }}\n{filler}\
         # A note.\nhello = {{ -town.kind ->\n [Dorf] {{ -town }}\n *[other] ?\n}} {{ -town.age ->\n *[old] {{ sign.far }}\n}}\n"
    );
    let list = r#"(version: 1, sources: ["a.yarn"], locales: {"de": ["de.ftl"]})"#;
    let script = node("Hello. #line:hello");
    let bytes = packed(&[
        ("a.story.ron", list),
        ("a.yarn", &script),
        ("de.ftl", &fluent),
    ]);
    let loaded = loader(&bytes).finish().unwrap();
    let german: Locale = "de".parse().unwrap();
    assert_eq!(
        loaded.story.message("filler-599", &german, &[]).unwrap(),
        "599"
    );
    assert_eq!(first_line(loaded, "de"), "Mühlbach 300");
}

#[test]
fn a_large_pack_opens_in_many_steps_and_finish_does_those_that_are_left() {
    let lines = String::from_iter(
        (0..10_000).map(|n| format!("This is the line numbered {n} of a long story.\n")),
    );
    let bytes = packed(&[("a.yarn", &node(&lines))]);
    let steps = |loader: &mut StoryLoader| (0..).take_while(|_| loader.step()).count();
    let mut whole = loader(&bytes);
    let fixed = steps(&mut loader(&packed(&[("a.yarn", &node("Hello."))])));
    // Each line has over 20 bytes of records, and a block at most 64 KiB.
    assert!(steps(&mut whole) >= fixed + 3);
    let mut begun = loader(&bytes);
    assert!(begun.step() && begun.step());
    for loader in [whole, begun] {
        assert!(first_line(loader.finish().unwrap(), "en").contains("numbered 0"));
    }
    let mut damaged = loader(&bytes[1..]);
    assert!(!damaged.step());
    assert_eq!(refusal(damaged.finish()).code(), "not-a-pack");
}

#[test]
fn a_game_s_facts_start_as_they_would_with_sources() {
    let yarn = node("<<declare $own = 1>>\n{$own} {$guessed + 0}");
    let twee = ":: Start\n$guessed\n<<set $guessed to 3>>";
    for (file, expected) in [(("a.yarn", &*yarn), "1 50"), (("a.twee", twee), "50")] {
        for mut loader in [
            StoryLoader::from_files(file.0, &[file]),
            loader(&packed(&[file])),
        ] {
            loader
                .declare_fact("own", 40)
                .declare_fact("guessed", 50)
                .declare_fact("new", true);
            let loaded = loader.finish().unwrap();
            assert!(loaded.story.condition("new").is_ok());
            assert_eq!(first_line(loaded, "en"), expected);
        }
    }
}

#[test]
fn a_game_s_function_gives_its_types_to_the_pack() {
    let ink = ("a.ink", "EXTERNAL wind()\n{wind()}");
    let mut loader = loader(&packed(&[ink]));
    loader.declare_function("wind", &[], ValueType::Text);
    assert_eq!(first_line(loader.finish().unwrap(), "en"), "north");
}

#[test]
fn a_game_that_declares_other_types_is_told_which() {
    let bytes = packed(&[(
        "a.yarn",
        &node("<<declare $gold = 1>>\n<<set $gold to price(2)>>"),
    )]);
    let (mut of_fact, mut of_function) = (loader(&bytes), loader(&bytes));
    of_fact.declare_fact("gold", Value::from("none"));
    of_function.declare_function("price", &[ValueType::Text], ValueType::Number);
    for (loader, name) in [(of_fact, "`gold`"), (of_function, "`price`")] {
        let error = refusal(loader.finish());
        assert!(
            error.code() == "pack-misfit" && error.message().contains(name),
            "{error}"
        );
    }
}
