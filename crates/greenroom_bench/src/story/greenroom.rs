//! Greenroom on the Yarn files, the Ink file and a pack of each, with every check that a game's load makes.

use std::{fs, path::Path, sync::Arc};

use cpu_time::ProcessTime;
use greenroom_import::{StoryLoader, load_path};
use greenroom_story::{Beat, Line, NoFunctions, Runner, Story, StoryState};

use super::{
    Fallible,
    measure::{Figures, Shown},
};

pub fn measure_yarn(folder: &Path, talks: usize) -> Fallible<Figures> {
    measure(&folder.join("yarn"), talks)
}

pub fn measure_ink(folder: &Path, talks: usize) -> Fallible<Figures> {
    measure(&folder.join("story.ink"), talks)
}

pub fn measure_yarn_pack(folder: &Path, talks: usize) -> Fallible<Figures> {
    measure(&folder.join("yarn.greenroom"), talks)
}

pub fn measure_ink_pack(folder: &Path, talks: usize) -> Fallible<Figures> {
    measure(&folder.join("ink.greenroom"), talks)
}

/// Writes both packs, and gives the CPU seconds of the longest step in opening either.
pub fn pack(folder: &Path) -> Fallible<f64> {
    let mut longest = 0.0_f64;
    for (source, name) in [("yarn", "yarn.greenroom"), ("story.ink", "ink.greenroom")] {
        let path = folder.join(name);
        fs::write(&path, load_path(folder.join(source))?.pack(&[])?)?;
        let (mut loader, mut has_more) = (StoryLoader::from_path(path), true);
        while has_more {
            let began = ProcessTime::now();
            has_more = loader.step();
            longest = longest.max(began.elapsed().as_secs_f64());
        }
    }
    Ok(longest)
}

fn measure(path: &Path, talks: usize) -> Fallible<Figures> {
    let load = || {
        let loaded = StoryLoader::from_path(path).finish()?;
        Ok(StoryState::new(Arc::new(loaded.story), 0))
    };
    Figures::of(talks, load, play)
}

fn play(state: &mut StoryState, talk: &str, option: usize, shown: &mut Shown) -> Fallible<()> {
    let mut runner = Runner::start(state, talk)?;
    while let Some(beat) = runner.next(state, &mut NoFunctions)? {
        match beat {
            Beat::Line(line) => {
                show(state.story(), &line, shown);
                runner.advance();
            }
            Beat::Choices(menu) => {
                menu.options()
                    .iter()
                    .for_each(|option| show(state.story(), option.line(), shown));
                runner.choose(option)?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn show(story: &Story, line: &Line, shown: &mut Shown) {
    let text = story.text(line, story.base_locale());
    match line.speaker() {
        Some(speaker) => shown.add(&[speaker, ": ", text.text()]),
        None => shown.add(&[text.text()]),
    }
}
