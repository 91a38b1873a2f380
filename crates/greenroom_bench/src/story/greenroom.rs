//! Greenroom on the Yarn files and on the Ink file, with every check that a game's load makes.

use std::{path::Path, sync::Arc};

use greenroom_import::StoryLoader;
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
