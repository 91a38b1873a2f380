//! One target for each reader. The seeds of Greenroom's own formats are their committed samples.

use crate::play;
use greenroom_import::load_files;
use greenroom_schedule::{SavedTown, Schedules, Town};
use greenroom_sequence::Sequences;
use greenroom_story::{Diagnostics, Runner, Save, SavedRunner, Story, StoryState};
use serde_json::Value as Json;
use std::sync::{Arc, LazyLock};

/// A reader, and a sound file for it.
pub struct Target {
    /// What `cargo xtask fuzz` calls it.
    pub name: &'static str,
    /// A file that loads.
    pub seed: fn() -> &'static [u8],
    /// Reads a file and plays it, and says whether it loaded. A panic is a fault.
    pub run: fn(&[u8]) -> bool,
}

macro_rules! sample {
    ($name:literal) => {
        include_str!(concat!("../../bevy_greenroom/tests/formats/v1/", $name))
    };
}

macro_rules! targets {
    ($($name:ident: $seed:expr,)*) => {
        &[$(Target { name: stringify!($name), seed: || $seed.as_ref(), run: $name },)*]
    };
}

/// Every target.
pub const TARGETS: &[Target] = targets![
    yarn: include_str!("../seeds/script.yarn"),
    yarn_project: include_str!("../seeds/game.yarnproject"),
    yarn_definitions: sample!("game.ysls.json"),
    yarn_strings: include_str!("../seeds/strings.csv"),
    ink: include_str!("../seeds/story.ink"),
    expression: r#"format('{0:#,##0.00}', round_places(-coins / 3, 2)) != `wish` + "\"" or not visited('Well') ^ dice(6) % 2 >= min(number('1'), 0.5)"#,
    markup: r#"[b]A [wave size=2 on=true]b[/b] c[/][pause=500/] \[d\] [nomarkup][e][/nomarkup] [plural value={$n} one="%" other="\\% é"/] [select value=f f="g"/] [ordinal value=2 two="%nd"/]"#,
    fluent: sample!("locales/en/well.ftl"),
    flow: sample!("well.flow.ron"),
    story: sample!("mill.story.ron"),
    articy: EXPORT,
    expresso: r#"G.n += G.n / 2.0f * -(1 + random(1, 3)); // a
G.name = "b\"" + G.name; G.met = !G.met && (seenCounter > 0 || unseen); /* c */
setProp(speaker, "Stats.Luck", getProp(getObj("Miller"), "Stats.Luck") % 2); G.n++; ring("bell", 2)"#,
    harlowe: include_str!("../seeds/harlowe.twee"),
    sugarcube: include_str!("../seeds/sugarcube.twee"),
    chapbook: include_str!("../seeds/chapbook.twee"),
    snowman: include_str!("../seeds/snowman.twee"),
    twine_html: include_str!("../seeds/twine.html"),
    twison: include_str!("../seeds/twison.json"),
    schedule: sample!("town.schedule.ron"),
    sequence: sample!("bell.sequence.ron"),
    save: sample!("save.json"),
    ink_save: include_str!("../../bevy_greenroom/tests/formats/v2/ink/save.json"),
    pack: include_bytes!("../../bevy_greenroom/tests/formats/v2/pack/fair.greenroom"),
];

const EXPORT: &str = include_str!("../seeds/export.articy.json");
const TINY: &str = "title: Start\n---\n<<declare $n = 1>>\nMae: Hi, {$n}. #line:hi\nMae: [b]{price(\"bun\")}[/b] #line:price\n===\n";

const SAMPLES: [(&str, &str); 8] = [
    ("mill.story.ron", sample!("mill.story.ron")),
    ("mill.yarn", sample!("mill.yarn")),
    ("well.flow.ron", sample!("well.flow.ron")),
    ("locales/en/well.ftl", sample!("locales/en/well.ftl")),
    ("locales/de/mill.ftl", sample!("locales/de/mill.ftl")),
    ("game.ysls.json", sample!("game.ysls.json")),
    ("town.schedule.ron", sample!("town.schedule.ron")),
    ("bell.sequence.ron", sample!("bell.sequence.ron")),
];

static STORY: LazyLock<Arc<Story>> =
    LazyLock::new(|| Arc::new(load_files(SAMPLES[0].0, &SAMPLES).unwrap().story));

static SCHEDULES: LazyLock<Arc<Schedules>> =
    LazyLock::new(|| Arc::new(Schedules::compile(&STORY, [SAMPLES[6]]).unwrap()));

/// Plays what loaded, or checks that the refusal names a file and a remedy.
fn judge<T>(read: Result<T, Diagnostics>, play: impl FnOnce(T)) -> bool {
    let explain = |findings: Diagnostics| {
        assert!(findings.has_errors());
        for finding in findings.iter().take(3) {
            let is_helpful = finding.to_string().contains(':') && finding.remedy().is_some();
            assert!(is_helpful, "{finding}");
        }
    };
    read.map(play).map_err(explain).is_ok()
}

/// Loads the story at `root`, with `bytes` as the file at `path`.
fn load(root: &str, others: &[(&str, &str)], path: &str, bytes: &[u8]) -> bool {
    let mut files = Vec::from_iter(others.iter().map(|(path, text)| (*path, text.as_bytes())));
    files.push((path, bytes));
    judge(load_files(root, &files), |loaded| play::story(loaded.story))
}

fn yarn(bytes: &[u8]) -> bool {
    load("a.yarn", &[], "a.yarn", bytes)
}

fn ink(bytes: &[u8]) -> bool {
    load(
        "a.ink",
        &[("more.ink", "Hello.\n== more\n->->")],
        "a.ink",
        bytes,
    )
}

fn in_project(path: &str, bytes: &[u8]) -> bool {
    let files = [
        ("a.yarnproject", include_str!("../seeds/game.yarnproject")),
        ("act/a.yarn", TINY),
        ("a.json", sample!("game.ysls.json")),
        ("de.csv", "id,text\nline:hi,Hallo"),
    ];
    load("a.yarnproject", &files, path, bytes)
}

fn yarn_project(bytes: &[u8]) -> bool {
    in_project("a.yarnproject", bytes)
}

fn yarn_definitions(bytes: &[u8]) -> bool {
    in_project("a.json", bytes)
}

fn yarn_strings(bytes: &[u8]) -> bool {
    in_project("de.csv", bytes)
}

fn expression(bytes: &[u8]) -> bool {
    let condition = STORY.condition(&String::from_utf8_lossy(bytes));
    judge(condition.map_err(Into::into), |condition| {
        let mut state = StoryState::new(STORY.clone(), 1);
        state.test(&condition, &mut play::game).ok();
    })
}

fn markup(bytes: &[u8]) -> bool {
    let line = String::from_utf8_lossy(bytes).replace(['\r', '\n'], " ");
    yarn(format!("title: A\n---\n<<declare $n = 1>>\n{line}\n===\n").as_bytes())
}

fn fluent(bytes: &[u8]) -> bool {
    let flow = [("a.flow.ron", sample!("well.flow.ron"))];
    load("a.flow.ron", &flow, "a.ftl", bytes)
}

fn flow(bytes: &[u8]) -> bool {
    let text = [("a.ftl", sample!("locales/en/well.ftl"))];
    load("a.flow.ron", &text, "a.flow.ron", bytes)
}

fn story(bytes: &[u8]) -> bool {
    load(SAMPLES[0].0, &SAMPLES, SAMPLES[0].0, bytes)
}

fn articy(bytes: &[u8]) -> bool {
    load("a.articy.json", &[], "a.articy.json", bytes)
}

fn expresso(bytes: &[u8]) -> bool {
    let script = Json::from(String::from_utf8_lossy(bytes)).to_string();
    // It is tried as an instruction and as a condition.
    let as_the = |written| articy(EXPORT.replace(written, &script).as_bytes());
    as_the("\"G.n += 1\"") || as_the("\"G.n > 1\"")
}

/// Each story format has a seed of its own, and all are Twee.
fn harlowe(bytes: &[u8]) -> bool {
    load("a.twee", &[], "a.twee", bytes)
}
use {harlowe as chapbook, harlowe as snowman, harlowe as sugarcube};

fn twine_html(bytes: &[u8]) -> bool {
    load("a.html", &[], "a.html", bytes)
}

fn twison(bytes: &[u8]) -> bool {
    load("a.json", &[], "a.json", bytes)
}

/// As it is, and then with its lengths and checksum mended, so that the records are reached.
fn pack(bytes: &[u8]) -> bool {
    const HEADER: usize = 24;
    let open = |bytes: &[u8]| {
        judge(load_files("a.greenroom", &[("a.greenroom", bytes)]), |it| {
            play::every_talk(it.story)
        })
    };
    if open(bytes) {
        return true;
    }
    let Some((header, rest)) = bytes.split_first_chunk::<HEADER>() else {
        return false;
    };
    let mut rest = rest.to_vec();
    // Any bytes that have come or gone are taken to be the first block's.
    let was = u32::from_le_bytes(header.as_chunks().0[4]);
    let growth = (rest.len() as u32).wrapping_sub(was);
    if let Some(length) = rest.last_chunk_mut() {
        *length = u32::from_le_bytes(*length)
            .wrapping_add(growth)
            .to_le_bytes();
    }
    let [length, checksum] = [rest.len() as u32, crc32fast::hash(&rest)].map(u32::to_le_bytes);
    open(&[&bytes[..HEADER - 8], &length, &checksum, &rest].concat())
}

fn schedule(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let read = Schedules::compile(&STORY, [("a.schedule.ron", &*text)]);
    judge(read, |it| {
        play::schedules(it, &StoryState::new(STORY.clone(), 1))
    })
}

fn sequence(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let read = Sequences::compile(&STORY, [("a.sequence.ron", &*text)]);
    judge(read, |(all, _)| all.iter().for_each(play::sequence))
}

/// The sections that need no engine. The plugin's tests restore the others.
fn save(bytes: &[u8]) -> bool {
    let Ok(save) = Save::from_bytes(bytes) else {
        return false;
    };
    let (mut state, _) = save.state(STORY.clone());
    let section = |name| {
        save.section::<Json>(name)
            .ok()
            .flatten()
            .unwrap_or_default()
    };
    let runner = section("greenroom.conversations")
        .pointer("/0/runner")
        .cloned();
    if let Some(Ok(saved)) = runner.map(serde_json::from_value::<SavedRunner>)
        && let (Some(runner), _) = Runner::restore(&saved, &mut state, &mut play::game)
    {
        play::conversation(runner, &mut state);
    }
    let town = section("greenroom.schedules").get("town").cloned();
    if let Some(Ok(saved)) = town.map(serde_json::from_value::<SavedTown>) {
        let mut town = Town::new(SCHEDULES.clone(), saved.time(), &state);
        town.load_area("square".into());
        town.restore(&saved, &state);
        play::town(&mut town, &state);
    }
    true
}

/// One that stands at a gathered menu, with locals and lists.
fn ink_save(bytes: &[u8]) -> bool {
    static WELL: LazyLock<Arc<Story>> = LazyLock::new(|| {
        let ink = include_str!("../../bevy_greenroom/tests/formats/v2/ink/well.ink");
        Arc::new(load_files("a.ink", &[("a.ink", ink)]).unwrap().story)
    });
    let Ok(save) = Save::from_bytes(bytes) else {
        return false;
    };
    let (mut state, _) = save.state(WELL.clone());
    if let Ok(Some(saved)) = save.section::<SavedRunner>("talk")
        && let (Some(runner), _) = Runner::restore(&saved, &mut state, &mut play::game)
    {
        play::conversation(runner, &mut state);
    }
    true
}
