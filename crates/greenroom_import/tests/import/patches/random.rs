//! Random patches to random stories: each loaded save means the same, or its report says what not.

use std::collections::{BTreeMap, BTreeSet};

use greenroom_story::{Beat, Line, NoFunctions, Note, Runner, Save, StoryState};
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::{
    case_of,
    script::{Dice, Script},
    story,
};

/// `GREENROOM_PATCHES` makes a longer run.
const PATCHES: u64 = 600;

/// The number of a line, and of the `once` that it is in.
fn numbers(line: &Line) -> [usize; 2] {
    let mut tags = line.tags().map(|tag| tag.parse().unwrap());
    [(); 2].map(|()| tags.next().unwrap())
}

/// Plays a talk until `see` has had enough. It answers each menu.
fn play(state: &mut StoryState, talk: &str, mut see: impl FnMut(&Beat) -> Option<usize>) -> Runner {
    let mut runner = Runner::start(state, talk).unwrap();
    while let Some(beat) = runner.next(state, &mut NoFunctions).unwrap() {
        match (see(&beat), beat) {
            (None, _) => break,
            (Some(pick), Beat::Choices(menu)) => {
                let open = Vec::from_iter(
                    (0..menu.options().len()).filter(|it| menu.options()[*it].available()),
                );
                runner.choose(open[pick % open.len()]).unwrap();
            }
            (_, Beat::Action(action)) => _ = runner.finish(action.ticket()),
            _ => _ = runner.advance(),
        }
    }
    runner
}

/// What a playthrough means, by the numbers that outlast edits.
#[derive(Default)]
struct Meaning {
    /// A value, a case's number or a count of visits.
    values: BTreeMap<usize, String>,
    /// The `once` blocks that are still to come.
    fresh: BTreeSet<usize>,
    /// Whether each option was taken before, and is available.
    options: BTreeMap<usize, (bool, bool)>,
    /// The talk of each block and option.
    homes: BTreeMap<usize, String>,
}

impl Meaning {
    fn of(state: &StoryState, script: &Script) -> Self {
        let mut it = Self::default();
        let case = case_of(state, &script.facts[0].name);
        let case = script.cases.iter().find(|it| it.name == case).unwrap();
        it.values
            .insert(script.facts[0].number, case.number.to_string());
        for fact in &script.facts[1..] {
            it.values
                .insert(fact.number, state.get(&fact.name).unwrap().to_string());
        }
        for (talk, _) in &script.talks {
            it.values
                .insert(talk.number, state.visits(&talk.name).to_string());
            play(&mut state.clone(), &talk.name, |beat| {
                if let Beat::Line(line) = beat {
                    it.fresh.insert(numbers(line)[1]);
                } else if let Beat::Choices(menu) = beat {
                    let options = menu.options().iter();
                    (it.options)
                        .extend(options.map(|it| {
                            (numbers(it.line())[0], (it.taken_before(), it.available()))
                        }));
                }
                Some(0)
            });
            play(
                &mut StoryState::new(state.story().clone(), 0),
                &talk.name,
                |beat| {
                    if let Beat::Line(line) = beat {
                        it.homes.insert(numbers(line)[1], talk.name.clone());
                    } else if let Beat::Choices(menu) = beat {
                        let options = menu.options().iter();
                        (it.homes)
                            .extend(options.map(|it| (numbers(it.line())[0], talk.name.clone())));
                    }
                    Some(0)
                },
            );
        }
        it
    }
}

/// What differs, each with the names of which a report has to mention one.
fn differences(
    (was, old): (&Meaning, &Script),
    (now, new): (&Meaning, &Script),
) -> Vec<(String, Vec<String>)> {
    let names = |number: usize| {
        let all = [old, new].map(|it| it.facts.iter().chain(it.talks.iter().map(|it| &it.0)));
        let named = all.into_iter().flatten().filter(|it| it.number == number);
        let homes = [was, now].map(|it| it.homes.get(&number).cloned());
        Vec::from_iter(
            named
                .map(|it| it.name.clone())
                .chain(homes.into_iter().flatten()),
        )
    };
    let mut found = Vec::new();
    for (number, value) in &now.values {
        if was.values.get(number).map_or("0", String::as_str) != value {
            found.push((format!("the value of {number}"), names(*number)));
        }
    }
    for number in now.homes.keys().filter(|it| **it != 0) {
        let is_same = match now.options.get(number) {
            Some(&(taken, open)) => {
                let (was_taken, was_open) =
                    was.options.get(number).copied().unwrap_or((false, true));
                (taken, open) == (was_taken, was_open)
            }
            None => {
                now.fresh.contains(number)
                    == (was.fresh.contains(number) || !was.homes.contains_key(number))
            }
        };
        if !is_same {
            found.push((format!("the use of {number}"), names(*number)));
        }
    }
    found
}

/// Whether the save meant the same.
fn try_patch(seed: u64) -> bool {
    let key = Vec::from_iter(seed.to_le_bytes().into_iter().cycle().take(32));
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &key);
    let dice = &mut Dice { rng, issued: 0 };
    let old = Script::new(dice);
    let old_story = story(&old.yarn(), "");
    let mut state = StoryState::new(old_story.clone(), seed);
    state
        .set(&old.facts[0].name, dice.below(old.cases.len()) as u32)
        .unwrap();
    for _ in 0..1 + dice.below(4) {
        let talk = &old.talks[dice.below(old.talks.len())].0.name;
        play(&mut state, talk, |_| Some(dice.below(9)));
    }
    let talk = &old.talks[dice.below(old.talks.len())].0.name;
    let runner = play(&mut state, talk, |beat| {
        Some(dice.below(9)).filter(|roll| *roll > 3 || !matches!(beat, Beat::Line(_)))
    });

    let (mut new, edits) = (old.clone(), 1 + dice.below(4));
    let harmless = (0..edits).filter(|_| new.patch(dice)).count();
    let new_story = story(&new.yarn(), &new.renamed());
    let save = Save::from_bytes(&Save::new(&state).to_bytes()).unwrap();
    let (mut loaded, report) = save.state(new_story.clone());
    let context = || {
        format!(
            "seed {seed}\n{report}\n{}\n{}\n{}",
            old.yarn(),
            new.yarn(),
            new.renamed()
        )
    };

    let (was, now) = (Meaning::of(&state, &old), Meaning::of(&loaded, &new));
    let found = differences((&was, &old), (&now, &new));
    for (what, names) in &found {
        let tells = |note: &Note| match note {
            Note::LineForgotten(_) => what.starts_with("the use"),
            _ => names
                .iter()
                .any(|name| note.to_string().contains(&format!("`{name}`"))),
        };
        assert!(
            report.notes().any(tells),
            "{what} changed in silence: {}",
            context()
        );
        assert!(
            harmless < edits || edits > 1,
            "{what} changed for no reason: {}",
            context()
        );
        assert!(
            !new_story.check_against(&old_story).is_empty(),
            "{what} was not foreseen: {}",
            context()
        );
    }
    if let Some(line) = runner.line() {
        let (restored, report) = Runner::restore(&runner.save(), &mut loaded, &mut NoFunctions);
        let standing = restored.as_ref().and_then(Runner::line);
        // Twins read the same, so a save may stand on either.
        let text = |line: &Line| {
            new_story
                .text(line, new_story.base_locale())
                .text()
                .to_owned()
        };
        let is_same =
            standing.is_some_and(|now| numbers(now) == numbers(line) || text(now) == text(line));
        assert!(
            is_same || !report.is_empty(),
            "the talk moved in silence: {}",
            context()
        );
    }
    let (again, _) = Save::new(&loaded).state(new_story);
    assert!(
        differences((&now, &new), (&Meaning::of(&again, &new), &new)).is_empty(),
        "{}",
        context()
    );
    found.is_empty()
}

#[test]
fn after_any_patch_a_save_means_the_same_or_its_report_says_what_changed() {
    let count = std::env::var("GREENROOM_PATCHES").map_or(PATCHES, |it| it.parse().unwrap());
    let same = (0..count).filter(|seed| try_patch(*seed)).count() as u64;
    println!("{same} of {count} saves meant the same");
    assert!((count * 3 / 4..count).contains(&same), "{same} of {count}");
}
