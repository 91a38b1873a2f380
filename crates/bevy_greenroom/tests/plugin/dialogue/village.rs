//! Every line and menu of the village, laid out in every look, language, size and shape.

use super::{screen::*, *};
use bevy::text::{ComputedTextBlock, TextLayoutInfo};
use bevy_greenroom::script::{SavedLine, Story, tools};
use std::{fs, path::Path, sync::Arc};

const STORY: &str = "village/village.story.ron";
const PLAIN: &str = "village/village.theme.ron";
const CINEMA: &str = "village/themes/cinema.theme.ron";
const QUEST: &str = "village/themes/quest.theme.ron";
const NOVEL: &str = "village/themes/novel.theme.ron";

fn read(path: &str) -> String {
    fs::read_to_string(assets().join(path)).unwrap()
}

fn assets() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets")
}

fn with_folder(mut builder: TestGameBuilder, folder: &str) -> TestGameBuilder {
    for entry in fs::read_dir(assets().join(folder))
        .unwrap()
        .map(Result::unwrap)
    {
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            builder = with_folder(builder, &path);
        } else if path != STORY && !path.ends_with(".ogg") {
            builder = builder.file(&path, fs::read(entry.path()).unwrap());
        }
    }
    builder
}

pub fn village(story: String) -> TestGameBuilder {
    let builder = TestGame::builder().file(STORY, story).without_cast();
    with_folder(with_folder(builder, "village"), "fonts")
}

/// A flow that shows every line of the story in turn, and each menu after the line that leads to it.
fn every_line(story: &Arc<Story>) -> String {
    let (mut steps, mut prompt) = (String::new(), String::new());
    // The menus that are open: their indentation, their prompt and their options.
    let mut menus: Vec<(usize, String, String)> = Vec::new();
    let close = |(_, prompt, options): (usize, String, String)| {
        let prompt = prompt.replacen("\"copy-", &format!("\"prompt-{}-", options.len()), 1);
        format!("{prompt}Choice([{options}]),\n")
    };
    for written in tools::lines(story).filter(|line| !line.is_lore) {
        let id = written.id.as_str();
        let saved: SavedLine =
            ron::from_str(&format!("(id: {id:?}, speaker: None, values: {{}})")).unwrap();
        let line = saved.restore(story).unwrap();
        let tags = Vec::from_iter(
            line.tags()
                .filter(|tag| written.is_option || !tag.starts_with("check")),
        );
        let speaker = line.speaker().map(|name| name.as_str());
        let fields = format!(
            "id: \"copy-{id}\", text_of: {:?}, speaker: {speaker:?}, tags: {tags:?}",
            line.text_id().as_str()
        );
        let source = read(written.file);
        let source = source.lines().nth(written.line - 1).unwrap();
        let depth = source.len() - source.trim_start().len();
        while let Some(menu) = menus.pop_if(|menu| menu.0 + usize::from(!written.is_option) > depth)
        {
            steps.push_str(&close(menu));
        }
        if !written.is_option {
            prompt = format!("Line({fields}),\n");
            steps.push_str(&prompt);
            continue;
        }
        if menus.last().is_none_or(|menu| menu.0 < depth) {
            menus.push((depth, prompt.clone(), String::new()));
        }
        let options = &mut menus.last_mut().unwrap().2;
        options.push_str(&format!(
            "({fields}, when: \"{}\"),",
            !source.contains("[reason")
        ));
    }
    steps.extend(menus.into_iter().rev().map(close));
    format!("(version: 1, checks: Lenient, talks: [(name: \"EveryLine\", steps: [{steps}])])")
}

pub fn lacks_a_glyph(game: &TestGame, text: Entity) -> bool {
    let block = game.world().get::<ComputedTextBlock>(text).unwrap();
    block.buffer().lines().any(|row| {
        row.runs().any(|run| {
            run.clusters()
                .any(|cluster| cluster.glyphs().any(|glyph| glyph.id == 0))
        })
    })
}

pub fn box_region(game: &mut TestGame) -> Rect {
    let mut regions = game.world_mut().query::<(&Name, &ReservedRegion)>();
    let mut regions = regions.iter(game.world());
    regions
        .find(|it| it.0.as_str() == "Dialogue box region")
        .unwrap()
        .1
        .0
}

fn assert_all_fits(game: &mut TestGame, window: Vec2, case: &str) {
    let (panel, region) = (game.only::<DialogueBox>(), box_region(game));
    let region = Rect::from_corners(region.min * window, region.max * window);
    assert!(
        holds(region, rect(game, panel)),
        "{case}: the panel leaves its region"
    );
    let plate = named(game, "Name plate").pop();
    let menu = named(game, "Menu").pop();
    if let Some(menu) = menu.map(|menu| rect(game, menu)) {
        assert!(
            holds(Rect::from_corners(Vec2::ZERO, window), menu),
            "{case}: the menu leaves the window"
        );
        for other in [panel].into_iter().chain(plate) {
            assert!(
                menu.intersect(rect(game, other)).is_empty(),
                "{case}: the menu covers the box"
            );
        }
    }
    for text in game.all::<Text>() {
        let world = game.world();
        let above = std::iter::successors(Some(text), |&node| {
            Some(world.get::<ChildOf>(node)?.parent())
        });
        let above = Vec::from_iter(above);
        let is_called = |node: &&Entity, name| {
            world
                .get::<Name>(**node)
                .is_some_and(|n| n.as_str() == name)
        };
        let within = |name| above.iter().find(|node| is_called(node, name)).copied();
        let place = rect(game, text);
        let Some(&panel) = above.iter().find(|&&it| it == panel || Some(it) == menu) else {
            continue;
        };
        if within("Toolbar").is_some() || place.is_empty() {
            continue;
        }
        let case = format!("{case}: `{}` at {place:?}", words(game, text));
        let laid_out = world.get::<TextLayoutInfo>(text).unwrap();
        assert!(!laid_out.glyphs.is_empty(), "{case} is blank");
        assert!(
            laid_out.size.y <= place.height() + 1.5,
            "{case} is taller than its node"
        );
        for glyph in &laid_out.glyphs {
            let is_blank = glyph.atlas_info.rect.width() <= 2.0;
            assert!(
                is_blank || place.inflate(2.0).contains(place.min + glyph.position),
                "{case} spills"
            );
        }
        assert!(
            !lacks_a_glyph(game, text),
            "{case} has a character that its font lacks"
        );
        match (
            within("Options"),
            within("Option"),
            plate.filter(|plate| above.contains(plate)),
        ) {
            // A row may be scrolled away, but must fit when it is scrolled to.
            (Some(list), Some(row), _) => {
                let (list, row) = (rect(game, list), rect(game, row));
                assert!(
                    holds(row, place) && row.size().cmple(list.size() + 1.5).all(),
                    "{case}"
                );
                assert!(holds(rect(game, panel), list), "{case}");
            }
            (.., Some(plate)) => {
                let plate = rect(game, plate);
                assert!(
                    holds(plate, place) && holds(region, plate),
                    "{case} leaves {plate:?}"
                );
            }
            _ => assert!(holds(rect(game, panel), place), "{case} leaves the panel"),
        }
    }
}

fn load_theme(game: &mut TestGame, theme: &str) {
    game.world_mut().spawn(Camera3d::default());
    wear(game, theme).unwrap();
}

fn no_line_overflows(theme: &str, width: u32, height: u32, scale: f32) {
    let plain = village(read(STORY)).build();
    let story = plain.world().resource::<ActiveStory>().story().unwrap();
    let listed = read(STORY).replacen("sources: [", "sources: [\"every.flow.ron\",", 1);
    let builder = village(listed).file("village/every.flow.ron", every_line(story));
    let mut game = builder.window(width, height).with(with_pictures).build();
    load_theme(&mut game, theme);
    settings(&mut game).text_scale = scale;
    settings(&mut game).typing_speed = None;
    for locale in ["en", "de", "ja", "ar", "en-XA"] {
        speak(&mut game, locale);
        game.request(ResetStory::default());
        game.request(StartConversation::new("EveryLine"));
        let mut seen = std::collections::BTreeSet::new();
        while game.conversation().is_some() {
            assert_all_fits(&mut game, uvec2(width, height).as_vec2(), locale);
            if let Some(line) = game.on_conversation::<CurrentLine>().cloned() {
                seen.insert(line.id().clone());
                game.request(AdvanceLine::after_reveal(line.turn));
            } else if let Some(menu) = game.on_conversation::<CurrentChoices>().cloned() {
                seen.extend(menu.listed().map(|(_, option)| option.id().clone()));
                game.choose(menu.available().next().unwrap().0);
            } else {
                game.run_for(seconds(1.0));
                assert_all_fits(&mut game, uvec2(width, height).as_vec2(), locale);
                game.request(AcceptRoll);
            }
        }
        let is_seen = |id| seen.contains(format!("copy-{id}").as_str());
        assert_eq!(
            tools::lines(story)
                .filter(|line| !line.is_lore)
                .map(|line| line.id)
                .find(|id| !is_seen(*id)),
            None
        );
    }
}

#[test]
fn no_line_overflows_in_landscape() {
    no_line_overflows(PLAIN, 1280, 720, 1.0);
}

#[test]
fn no_line_overflows_in_landscape_at_twice_the_size() {
    no_line_overflows(PLAIN, 1280, 720, 2.0);
}

#[test]
fn no_line_overflows_in_portrait() {
    no_line_overflows(PLAIN, 720, 1280, 1.0);
}

#[test]
fn no_line_overflows_in_portrait_at_twice_the_size() {
    no_line_overflows(PLAIN, 720, 1280, 2.0);
}

#[test]
fn no_line_overflows_the_cinema_look_in_landscape_at_twice_the_size() {
    no_line_overflows(CINEMA, 1280, 720, 2.0);
}

#[test]
fn no_line_overflows_the_cinema_look_in_portrait_at_twice_the_size() {
    no_line_overflows(CINEMA, 720, 1280, 2.0);
}

#[test]
fn no_line_overflows_the_quest_look_in_landscape_at_twice_the_size() {
    no_line_overflows(QUEST, 1280, 720, 2.0);
}

#[test]
fn no_line_overflows_the_quest_look_in_portrait_at_twice_the_size() {
    no_line_overflows(QUEST, 720, 1280, 2.0);
}

#[test]
fn no_line_overflows_the_novel_look_in_landscape_at_twice_the_size() {
    no_line_overflows(NOVEL, 1280, 720, 2.0);
}

#[test]
fn no_line_overflows_the_novel_look_in_portrait_at_twice_the_size() {
    no_line_overflows(NOVEL, 720, 1280, 2.0);
}

#[test]
fn every_look_has_all_its_files_and_enough_contrast() {
    let builder = TestGame::builder().on_disk(assets(), STORY).without_cast();
    let mut game = builder.with(with_pictures).build();
    warnings();
    for theme in [PLAIN, CINEMA, QUEST, NOVEL] {
        wear(&mut game, theme).unwrap();
        let faults = game.world().resource::<DialogueTheme>().contrast_faults();
        assert_eq!((faults, warnings()), (vec![], vec![]), "{theme}");
    }
}

#[test]
fn the_fonts_have_every_letter_of_the_games_own_words() {
    let mut game = village(read(STORY)).with(with_pictures).build();
    load_theme(&mut game, PLAIN);
    for locale in ["en", "de", "ja", "ar"] {
        let theme = game.world().resource::<DialogueTheme>();
        let own = theme.typeface_for(&locale.parse().unwrap());
        let font = TextFont::default().with_font(own.unwrap_or(&theme.typeface).regular.clone());
        let messages = read(&format!("village/locales/{locale}/game.ftl"));
        let values = messages.lines().filter_map(|line| line.split_once(" = "));
        let words = Text(values.map(|(_, value)| value).collect());
        let text = game.world_mut().spawn((words, font)).id();
        game.step();
        game.step();
        let laid_out = game.world().get::<TextLayoutInfo>(text).unwrap();
        assert!(
            laid_out.glyphs.len() > 200 && !lacks_a_glyph(&game, text),
            "{locale}"
        );
    }
}
