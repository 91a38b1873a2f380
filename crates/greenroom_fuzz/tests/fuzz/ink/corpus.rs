//! ink-proof's cases and real games, from the folder that `GREENROOM_CORPUS` names.

use std::{collections::HashSet, env, fs, path::PathBuf, sync::Arc};

use greenroom_fuzz::ink::{Event, Player, Walk};
use greenroom_import::load_path;
use greenroom_story::{Story, tools};

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(env::var_os("GREENROOM_CORPUS").expect("it is set"))
        .join("ink")
        .join(path)
}

fn load(path: PathBuf) -> Result<Arc<Story>, String> {
    load_path(path)
        .map(|it| Arc::new(it.story))
        .map_err(|errors| errors.to_string())
}

/// In ink-proof's form, but with no empty lines.
fn transcript(events: &[Event]) -> String {
    let mut out = String::new();
    for (index, event) in events.iter().enumerate() {
        match event {
            Event::Line { line, tags } => {
                out.extend([line, "\n"]);
                if !tags.is_empty() && !matches!(events.get(index + 1), Some(Event::Line { .. })) {
                    out += &format!("# tags: {}\n", tags.join(", "));
                }
            }
            Event::Options { options } => {
                out.extend(
                    (1..)
                        .zip(options)
                        .map(|(number, text)| format!("{number}: {text}\n")),
                );
                out += "?>\n";
            }
        }
    }
    out
}

fn rows(transcript: &str) -> Vec<String> {
    let text = transcript
        .trim_start_matches('\u{FEFF}')
        .replace("?> ", "?>\n");
    text.lines()
        .filter(|row| !row.is_empty())
        .map(String::from)
        .collect()
}

#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn every_proof_case_gives_its_transcript() {
    let folders = fs::read_dir(corpus("proof"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let cases = Vec::from_iter(folders.filter(|path| path.is_dir()));
    let failures = Vec::from_iter(cases.iter().filter_map(|case| {
        let read = |name| fs::read_to_string(case.join(name)).unwrap();
        let input = read("input.txt");
        let mut input = input
            .split_whitespace()
            .map(|it| it.parse::<usize>().unwrap() - 1);
        let played = load(case.join("story.ink")).and_then(|story| {
            Player::new(&story, 1).play(|_, count| (count > 0).then(|| input.next())?)
        });
        let (got, expected) = (
            played.map(|it| rows(&transcript(&it))),
            rows(&read("transcript.txt")),
        );
        (got.as_ref() != Ok(&expected))
            .then(|| format!("{}:\n{got:?}\n{expected:?}", case.display()))
    }));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert_eq!(cases.len(), 97);
}

#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn real_games_match_their_walks_with_and_without_saves() {
    for main in ["the-intercept/TheIntercept.ink", "cold-case/cold-case.ink"] {
        let main = corpus("games").join(main);
        let story = load(main.clone()).unwrap();
        for seed in 1..=3 {
            let walk = fs::read(main.with_file_name(format!("walks/seed-{seed}.json"))).unwrap();
            let walk: Walk = serde_json::from_slice(&walk).unwrap();
            assert_eq!(walk.compare(&story, |_| {}), Ok(()));
            let mut events = 0;
            let saves = |player: &mut Player| {
                events += 1;
                assert!(events % 7 != seed || player.reload(&story).is_empty());
            };
            assert_eq!(walk.compare(&story, saves), Ok(()));
        }
    }
}

/// It shuffles, so it has no walks.
#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn a_game_of_chance_plays_to_its_end() {
    let story = load(corpus("games/ld41-emoji/LD41 Emoji.ink")).unwrap();
    for seed in 0..20 {
        let (mut player, mut turns) = (Player::new(&story, seed), 0..2_000);
        let events =
            player.play(|_, count| Some((turns.next()? * 7 + seed as usize) / 3 % count.max(1)));
        assert!(events.unwrap().len() > 20 && player.runner.is_over());
    }
}

#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn every_line_that_a_real_game_says_is_listed_for_recording_or_as_endless() {
    for main in ["the-intercept/TheIntercept.ink", "cold-case/cold-case.ink"] {
        let story = load(corpus("games").join(main)).unwrap();
        let (readings, script) = (tools::readings(&story), tools::script(&story));
        let listed = HashSet::<_>::from_iter(readings.all.iter().map(|it| it.id.clone()));
        let endless = Vec::from_iter(readings.endless.iter().map(|it| script[*it].written.id));
        assert!(endless.len() < 3, "{endless:?}");
        for seed in 0..40 {
            let mut turns = 0..150;
            let played = Player::new(&story, 1).play(|player, count| {
                if let Some(line) = player.runner.line() {
                    assert!(
                        listed.contains(&line.recording_id()) || endless.contains(&line.id()),
                        "{:?}",
                        player.shown()
                    );
                }
                Some(((count > 0).then(|| turns.next())?? + 3) * (seed + 5) / 7 % count)
            });
            assert!(played.is_ok());
        }
    }
}
