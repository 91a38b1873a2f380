//! What holds of any Ink story, tried on seeded random ones.

use std::sync::Arc;

use greenroom_fuzz::ink::{Event, Player, random_story};
use greenroom_import::{LineSource, StoryLoader, load_files};
use greenroom_story::{Story, source::Checks, tools};

const STORIES: u64 = 8;
const CHOICES: usize = 10;

fn load(files: &[(&str, &str)]) -> Arc<Story> {
    Arc::new(
        load_files(files[0].0, files)
            .unwrap_or_else(|errors| panic!("{errors}"))
            .story,
    )
}

fn ink(text: &str) -> Arc<Story> {
    load(&[("a.ink", text)])
}

/// `between` is given the player after each event.
fn play(mut player: Player, mut between: impl FnMut(&mut Player)) -> Vec<Event> {
    let mut turns = 0..CHOICES;
    let events = player.play(|player, count| {
        between(player);
        Some((count > 0).then(|| turns.next())?? * 5 / 3 % count)
    });
    events.unwrap()
}

fn plainly(story: &Arc<Story>) -> Vec<Event> {
    play(Player::new(story, 1), |_| {})
}

fn tagged(text: &str) -> String {
    let tagged =
        StoryLoader::from_files("a.ink", &[("a.ink", text)]).tag_sources(|_| Ok(text.into()));
    String::from_utf8(tagged.unwrap().remove(0).bytes).unwrap()
}

#[test]
fn a_save_at_any_point_changes_nothing() {
    for seed in 0..STORIES {
        let story = ink(&random_story(seed));
        let events = play(Player::new(&story, 1), |player| {
            let shown = player.shown();
            assert!(player.reload(&story).is_empty());
            assert_eq!(player.shown(), shown);
        });
        assert_eq!(events, plainly(&story), "{seed}");
    }
}

#[test]
fn tagging_keeps_every_id_and_every_save() {
    for seed in 0..STORIES {
        let text = random_story(seed);
        let stories = [ink(&text), ink(&tagged(&text))];
        let ids = |story| Vec::from_iter(tools::lines(story).map(|line| line.id));
        assert_eq!(ids(&stories[0]), ids(&stories[1]));
        assert!(
            tools::script(&stories[1])
                .iter()
                .all(|line| !line.id_is_derived)
        );
        let mut events = 0;
        let swapped = play(Player::new(&stories[0], 1), |player| {
            events += 1;
            if events % 4 == 0 {
                let report = player.reload(&stories[events / 4 % 2]);
                assert!(report.is_empty(), "{seed} {events}: {report:?}");
            }
        });
        assert_eq!(swapped, plainly(&stories[0]), "{seed}");
    }
}

/// Adds lines that are never shown and choices that are never offered, and rewords some text.
fn edited(text: &str, seed: usize) -> String {
    let (mut out, mut is_function, mut was_plain) = (String::new(), false, false);
    for (index, line) in text.lines().enumerate() {
        is_function |= line.starts_with("=== function");
        let is_due = (index * 7 + seed).is_multiple_of(5) && !is_function;
        let bullets = &line[..line.len() - line.trim_start_matches(['*', ' ']).len()];
        if is_due && bullets.contains('*') {
            out += &format!("{bullets}{{false}} New choice {index}\nNever.\n");
        } else if is_due && was_plain && line.starts_with('w') {
            out += &format!("{{false:New line {index}}}\n");
        }
        was_plain = line.starts_with('w')
            && !line.contains("<>")
            && !line.contains("->")
            && !line.contains('{');
        out.extend([&line.replace("after", "later"), "\n"]);
    }
    out
}

#[test]
fn a_save_goes_on_in_an_edited_story_as_if_it_had_been_played_there() {
    for seed in 0..STORIES {
        let text = tagged(&random_story(seed));
        let (old, new) = (ink(&text), ink(&edited(&text, seed as usize)));
        let expected = plainly(&new);
        for moment in (0..expected.len()).step_by(5) {
            let mut events = 0;
            let played = play(Player::new(&old, 1), |player| {
                if events == moment {
                    player.reload(&new);
                    assert!(
                        player.shown().is_none_or(|it| it == expected[moment]),
                        "{seed} {moment}"
                    );
                }
                events += 1;
            });
            assert_eq!(
                played[moment + 1..],
                expected[moment + 1..],
                "{seed} {moment}"
            );
        }
    }
}

/// With another choice in the place of the one that has this id, and of all that is under it.
fn replaced(text: &str, id: &str) -> String {
    let depth = |row: &str| {
        let marks = row
            .split(' ')
            .take_while(|word| matches!(*word, "*" | "+" | "-"));
        Some(marks.count()).filter(|it| *it > 0 && !row.ends_with(':') && row != "-")
    };
    let rows = Vec::from_iter(text.lines());
    let own = rows.iter().position(|row| row.ends_with(id)).unwrap();
    let own_depth = depth(rows[own]).unwrap();
    let is_under =
        |row: &&&str| !row.starts_with('=') && depth(row).is_none_or(|it| it > own_depth);
    let end = own + 1 + rows[own + 1..].iter().take_while(is_under).count();
    let other = format!("{}Other\nIn the other.", "* ".repeat(own_depth));
    [&rows[..own], &[&other], &rows[end..]].concat().join("\n")
}

#[test]
fn a_save_just_after_a_choice_that_is_then_cut_takes_no_other() {
    let mut tried = 0;
    for seed in 0..STORIES {
        let text = tagged(&random_story(seed));
        let story = ink(&text);
        play(Player::new(&story, 1), |player| {
            let Some(option) = player
                .runner
                .menu()
                .map(|menu| menu.options()[0].line().clone())
            else {
                return;
            };
            // Its labels may be needed elsewhere.
            let Ok(cut) = load_files("a.ink", &[("a.ink", replaced(&text, option.id()))]) else {
                return;
            };
            let cut = Arc::new(cut.story);
            let (state, runner) = (player.state.clone(), player.runner.clone());
            let mut copy = Player {
                state,
                runner,
                locale: player.locale.clone(),
            };
            let turns = |copy: &Player| {
                let mut counts =
                    (0..=CHOICES).map(|count| cut.condition(&format!("~(~turns() == {count})")));
                counts.position(|is_it| copy.state.test_pure(&is_it.unwrap()).unwrap())
            };
            copy.runner.choose(0).unwrap();
            copy.reload(&cut);
            let before = turns(&copy).unwrap();
            copy.play(|_, _| None).unwrap();
            assert_eq!(turns(&copy), Some(before), "{seed} {option:?}");
            tried += 1;
        });
    }
    assert!(tried > 20);
}

#[test]
fn its_flow_file_and_its_text_as_a_translation_play_the_same() {
    for seed in 0..STORIES {
        let text = random_story(seed);
        let story = ink(&text);
        let (expected, fluent) = (
            plainly(&story),
            tools::write_fluent(&story, story.base_locale()),
        );
        let flow = tools::write_flow(&story, Checks::Lenient, &[]);
        assert_eq!(
            plainly(&load(&[("a.flow.ron", &flow), ("a.ftl", &fluent)])),
            expected,
            "{seed}"
        );

        let list = r#"(version: 1, sources: ["a.ink"], locales: {"ja": ["ja.ftl"]})"#;
        let mut player = Player::new(
            &load(&[
                ("a.story.ron", list),
                ("a.ink", &text),
                ("ja.ftl", &fluent.replace(" w", " W")),
            ]),
            1,
        );
        player.locale = "ja".parse().unwrap();
        let [translated, expected] = [play(player, |_| {}), expected].map(|it| format!("{it:?}"));
        assert_ne!(translated, expected);
        assert_eq!(translated.replace('W', "w"), expected, "{seed}");
    }
}

#[test]
fn a_hint_written_into_a_line_changes_no_id_and_no_words() {
    let ids = |story: &Story| Vec::from_iter(tools::lines(story).map(|it| it.id.clone()));
    let words = |story: &Arc<Story>| {
        // The tag of a line that comes out blank goes to the game alone.
        Vec::from_iter(plainly(story).into_iter().filter_map(|event| match event {
            Event::Line { line, .. } => (!line.is_empty()).then(|| vec![line]),
            Event::Options { options } => Some(options),
        }))
    };
    for seed in 0..STORIES {
        let text = random_story(seed);
        let (story, mut edited, mut written) = (ink(&text), text.clone(), 0);
        let shown = Vec::from_iter(
            ids(&story)
                .into_iter()
                .take(40)
                .skip(seed as usize)
                .step_by(4),
        );
        for id in &shown {
            let source = LineSource::find(&story, id).unwrap();
            match source.set_tag(&edited, "shot", Some("close")) {
                Ok(now) => (edited, written) = (now, written + 1),
                Err(error) => assert_eq!(error.code(), "unwritable"),
            }
        }
        assert!(written * 2 > shown.len(), "{seed}");
        let after = ink(&edited);
        assert_eq!(ids(&after), ids(&story), "{seed}");
        assert_eq!(words(&after), words(&story), "{seed}");
    }
}
