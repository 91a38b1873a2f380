//! A pack is its sources, as far as a player or a save can tell.

mod opening;

use greenroom_import::{Loaded, StoryLoader, load_files, load_path};
use greenroom_schedule::{Calendar, Question};
use greenroom_story::{
    Beat, Call, Line, Locale, Runner, Save, SavedRunner, Story, StoryState, Value, ValueType,
    bark::{Arbiter, Event, Request, Scene, Speaker, SpeakerId},
    tools,
};
use rand_pcg::{Pcg32, rand_core::Rng};
use std::{env, fmt::Write, fs, path::Path, sync::Arc, time::Duration};

const SAMPLES: &str = "../bevy_greenroom/tests/formats/v2";
const MOST_BEATS: usize = 60;

/// Opens it as if it lay in `folder`.
fn open(folder: &Path, bytes: &[u8]) -> Loaded {
    let path = folder.join("a.greenroom").display().to_string();
    load_files(&path, &[(&path, bytes)]).unwrap()
}

/// As the plugin and the `greenroom` command load it.
fn with_clock(path: &Path) -> Loaded {
    let mut loader = StoryLoader::from_path(path);
    let calendar = Calendar::default();
    for (name, value) in calendar.facts(calendar.start()) {
        loader.declare_fact(name, value);
    }
    for question in Question::ALL {
        let parameters = Question::PARAMETERS;
        loader.declare_function(question.name(), parameters, ValueType::Text);
    }
    loader.finish().unwrap()
}

fn game(call: &Call, state: &mut StoryState) -> Result<Value, String> {
    let draw = tools::draw(state, 3);
    Ok(match call.returns {
        ValueType::Bool => (draw > 0).into(),
        ValueType::Number => (draw as i32).into(),
        _ => "north".into(),
    })
}

fn show(line: &Line, story: &Story, out: &mut String) {
    let tags = Vec::from_iter(line.tags());
    writeln!(out, "{line:?} {tags:?} {}", line.recording_id()).unwrap();
    let others = ["gsw", "de-AT", "en-XA"].map(|tag| tag.parse::<Locale>().unwrap());
    for locale in story.locales().chain(&others) {
        let speaker = line.speaker().map(|it| story.speaker_name(it, locale));
        writeln!(out, "{speaker:?} {:?}", story.text(line, locale)).unwrap();
    }
}

/// All that is seen and saved in some talks, played at random. Each save is loaded by the other story.
fn transcript(stories: [&Arc<Story>; 2], seed: u64) -> String {
    let (mut dice, mut out) = (Pcg32::new(seed, 1), String::new());
    let mut below = |count: usize| dice.next_u32() as usize % count;
    let (mut state, mut saves) = (StoryState::new(stories[0].clone(), seed), 0);
    let (mut arbiter, mut scene) = (Arbiter::new(seed), Scene::default());
    let talks = tools::entries(stories[0]);
    for round in 0..4.min(3 * talks.len()) {
        let talk = talks[if round == 0 { 0 } else { below(talks.len()) }];
        let mut runner = Runner::start(&state, talk).unwrap();
        for _ in 0..MOST_BEATS {
            match runner.next(&mut state, &mut game) {
                Ok(Some(Beat::Line(line))) => show(&line, state.story(), &mut out),
                Ok(Some(Beat::Choices(menu))) => {
                    writeln!(out, "{menu:?}").unwrap();
                    let lines = menu.options().iter().map(|it| it.line());
                    lines.for_each(|line| show(line, state.story(), &mut out));
                }
                Ok(Some(Beat::Action(it))) => {
                    _ = (writeln!(out, "{it:?}"), runner.finish(it.ticket()))
                }
                Ok(Some(Beat::Wait(it))) => {
                    _ = (writeln!(out, "{it:?}"), runner.finish(it.ticket()))
                }
                end => {
                    writeln!(out, "{end:?}").unwrap();
                    break;
                }
            }
            if below(12) == 0 {
                let mut save = Save::new(&state);
                save.set_section("talk", &runner.save()).unwrap();
                saves += 1;
                let (restored, report) = restore(&save.to_bytes(), stories[saves % 2], &mut state);
                writeln!(
                    out,
                    "{} {report}",
                    String::from_utf8(save.to_bytes()).unwrap()
                )
                .unwrap();
                let Some(restored) = restored else { break };
                runner = restored;
            }
            let options = runner.menu().map_or(&[][..], |menu| menu.options());
            let open = Vec::from_iter((0..options.len()).filter(|it| options[*it].available()));
            match open.len() {
                0 => _ = runner.advance(),
                count => runner.choose(open[below(count)]).unwrap(),
            }
            state.pass_time(Duration::from_secs(30));
        }
        let story = state.story().clone();
        let names = tools::speakers(&story);
        for concept in story.concepts() {
            let name = names.get(below(names.len().max(1))).map_or("", |it| it);
            scene.speakers = vec![Speaker::new(SpeakerId(1), name, [0.0; 3])];
            arbiter.request(Request::new(concept, SpeakerId(1)));
            for event in arbiter.update(Duration::from_secs(20), &scene, &mut state, &mut game) {
                writeln!(out, "{event:?}").unwrap();
                if let Event::Played(bark) = event {
                    bark.lines.iter().for_each(|it| show(it, &story, &mut out));
                    arbiter.finish(bark.id);
                }
            }
        }
    }
    out
}

/// The talk that goes on, and what the load reports.
fn restore(bytes: &[u8], story: &Arc<Story>, state: &mut StoryState) -> (Option<Runner>, String) {
    let save = Save::from_bytes(bytes).unwrap();
    let (loaded, report) = save.state(story.clone());
    *state = loaded;
    let saved: SavedRunner = save.section("talk").unwrap().unwrap();
    let (runner, more) = Runner::restore(&saved, state, &mut game);
    (runner, format!("{report:?} {more:?}"))
}

#[track_caller]
fn assert_same(expected: &str, found: &str, what: &Path) {
    let mut pairs = expected.lines().zip(found.lines());
    assert_eq!(pairs.find(|(a, b)| a != b), None, "{what:?}");
    assert_eq!(expected.len(), found.len(), "{what:?}");
}

/// Gives all that was played.
fn assert_alike(sources: Loaded, pack: Loaded, plays: u64, what: &Path) -> String {
    let rest = |it: &Loaded| format!("{:?}", (it.seed, &it.allowed, &it.schedules, &it.sequences));
    assert_eq!(rest(&sources), rest(&pack), "{what:?}");
    let (sources, pack) = (Arc::new(sources.story), Arc::new(pack.story));
    let whole = |story: &Story| {
        let places =
            tools::lines(story).map(|it| format!("{}:{} {}\n", it.file, it.line, it.is_lore));
        tools::write_flow(story, Default::default(), &[]) + &String::from_iter(places)
    };
    assert_same(&whole(&sources), &whole(&pack), what);
    assert!(pack.check_against(&sources).is_empty(), "{what:?}");
    let plays = (0..plays).map(|seed| {
        let expected = transcript([&sources, &sources], seed);
        assert_same(&expected, &transcript([&pack, &pack], seed), what);
        assert_same(&expected, &transcript([&sources, &pack], seed), what);
        expected
    });
    plays.collect()
}

fn assert_packs_alike(path: &Path, plays: u64) -> String {
    let sources = load_path(path).unwrap();
    let bytes = sources.pack(&[]).unwrap();
    let again = load_path(path).unwrap().pack(&[]).unwrap();
    assert!(bytes == again, "{path:?} packs to other bytes");
    assert_alike(sources, open(path.parent().unwrap(), &bytes), plays, path)
}

#[test]
fn the_village_plays_and_saves_alike_in_every_language() {
    let path = Path::new("../../assets/village/village.story.ron");
    let sources = with_clock(path);
    let pack = open(path.parent().unwrap(), &sources.pack(&[]).unwrap());
    for locale in sources.story.locales() {
        let fluent = tools::write_fluent(&sources.story, locale);
        for key in fluent
            .lines()
            .filter_map(|line| Some(line.split_once(" =")?.0))
        {
            let message = |of: &Loaded| of.story.message(key, locale, &[("count", 2.into())]);
            assert_eq!(message(&sources), message(&pack), "{key} in {locale}");
        }
    }
    let played = assert_alike(sources, pack, 12, path);
    for sign in [
        "\"traces\"",
        "Played(",
        "locale: \"ar\"",
        "locale: \"ja\"",
        "Check {",
    ] {
        assert!(played.contains(sign), "no play had {sign}");
    }
}

#[test]
fn the_sample_still_opens_and_is_what_it_was_packed_from() {
    let folder = Path::new(SAMPLES).join("pack");
    let [sources, pack] =
        ["fair.story.ron", "fair.greenroom"].map(|it| with_clock(&folder.join(it)));
    assert_eq!(pack.story.lists_clip("en/pies.ogg"), Some(true));
    assert_eq!(pack.story.lists_clip("de/pies.ogg"), Some(false));
    assert_eq!(sources.story.lists_clip("en/pies.ogg"), None);
    let played = assert_alike(sources, pack, 8, &folder);
    assert!(played.contains("Buy a ribbon for 4."));
}

#[test]
fn a_story_of_each_kind_plays_and_saves_alike() {
    let seeds = [
        "script.yarn",
        "harlowe.twee",
        "sugarcube.twee",
        "export.articy.json",
    ];
    let paths = seeds.map(|name| Path::new("seeds").join(name));
    for path in paths
        .into_iter()
        .chain([Path::new(SAMPLES).join("ink/well.ink")])
    {
        assert!(
            assert_packs_alike(&path, 2).contains("LineText"),
            "{path:?}"
        );
    }
}

#[test]
fn random_ink_plays_and_saves_alike() {
    for seed in 0..20 {
        let ink = greenroom_fuzz::ink::random_story(seed);
        let sources = load_files("a.ink", &[("a.ink", ink)]).unwrap();
        let pack = open(Path::new(""), &sources.pack(&[]).unwrap());
        assert_alike(sources, pack, 1, seed.to_string().as_ref());
    }
}

#[test]
fn a_patch_is_recognised_whichever_side_of_it_is_packed() {
    let [shipped, patched] = ["shipped", "patched"].map(|name| {
        let folder = Path::new(SAMPLES).join("patch").join(name);
        let sources = load_path(&folder).unwrap();
        let pack = open(&folder, &sources.pack(&[]).unwrap());
        [sources, pack].map(|it| Arc::new(it.story))
    });
    let outcome = |old: &Arc<Story>, new: &Arc<Story>| {
        let mut state = StoryState::new(old.clone(), 0);
        let mut runner = Runner::start(&state, "Start").unwrap();
        while let Some(Beat::Line(_)) = runner.next(&mut state, &mut game).unwrap() {
            runner.advance();
        }
        let mut save = Save::new(&state);
        save.set_section("talk", &runner.save()).unwrap();
        let (runner, report) = restore(&save.to_bytes(), new, &mut state);
        assert_eq!(runner.unwrap().menu().unwrap().options().len(), 2);
        // The gift was reworded and tagged, so only its trace can tell that it has been given.
        let mut again = Runner::start(&state, "Gate").unwrap();
        assert!(matches!(
            again.next(&mut state, &mut game),
            Ok(Some(Beat::Choices(_)))
        ));
        assert_eq!(state.get("coins"), Some(50.into()));
        (
            report,
            Save::new(&state).to_bytes(),
            new.check_against(old).to_string(),
        )
    };
    let expected = outcome(&shipped[0], &patched[0]);
    for (old, new) in [(0, 1), (1, 0), (1, 1)] {
        assert_eq!(outcome(&shipped[old], &patched[new]), expected);
    }
}

#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn every_story_of_the_corpus_plays_and_saves_alike() {
    let corpus = env::var_os("GREENROOM_CORPUS").expect("it is set");
    let kinds: [(_, &[_], _); 4] = [
        ("yarn/plays", &[".yarn"], 20),
        (
            "ink",
            &["story.ink", "Intercept.ink", "cold-case.ink", "Emoji.ink"],
            80,
        ),
        ("twine", &[".twee", ".html", ".json"], 100),
        ("articy", &[".articyue", ".articyue4", ".json"], 3),
    ];
    for (folder, endings, least) in kinds {
        let (mut paths, mut played) = (vec![Path::new(&corpus).join(folder)], 0);
        while let Some(path) = paths.pop() {
            let name = path.to_string_lossy();
            if let Ok(entries) = fs::read_dir(&path) {
                paths.extend(entries.map(|entry| entry.unwrap().path()));
            } else if endings.iter().any(|it| name.ends_with(it)) && load_path(&path).is_ok() {
                let is_large = path.metadata().unwrap().len() > 20_000;
                assert_packs_alike(&path, if is_large { 3 } else { 1 });
                played += 1;
            }
        }
        assert!(played >= least, "only {played} stories of {folder} load");
    }
}
