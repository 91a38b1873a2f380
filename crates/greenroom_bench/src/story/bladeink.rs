//! bladeink on the Ink file, through its own compiler, and on the two forms that a game would ship.

use std::{fs, path::Path};

use bladeink::story::Story;

use super::{
    Fallible,
    measure::{Figures, Shown},
};

pub fn measure(folder: &Path, talks: usize) -> Fallible<Figures> {
    let load = || {
        let json = bladeink_compiler::Compiler::new()
            .compile(&fs::read_to_string(folder.join("story.ink"))?)?;
        Ok(Story::new(&json)?)
    };
    Figures::of(talks, load, play)
}

/// Writes the compiled JSON, and the binary image of that.
pub fn compile(folder: &Path) -> Fallible<()> {
    let json = bladeink_compiler::Compiler::new()
        .compile(&fs::read_to_string(folder.join("story.ink"))?)?;
    let image = bladeink::image::compile_json_to_image(json.as_bytes())?;
    fs::write(folder.join("story.json"), json)?;
    Ok(fs::write(folder.join("story.inkb"), image)?)
}

pub fn measure_json(folder: &Path, talks: usize) -> Fallible<Figures> {
    let load = || Ok(Story::new(&fs::read_to_string(folder.join("story.json"))?)?);
    Figures::of(talks, load, play)
}

pub fn measure_image(folder: &Path, talks: usize) -> Fallible<Figures> {
    let load = || {
        let image = fs::read(folder.join("story.inkb"))?.leak();
        Ok(Story::new_from_image_validated(image)?)
    };
    Figures::of(talks, load, play)
}

fn play(story: &mut Story, talk: &str, option: usize, shown: &mut Shown) -> Fallible<()> {
    story.choose_path_string(talk, true, None)?;
    loop {
        while story.can_continue() {
            match story.cont()?.trim() {
                "" => {}
                line => shown.add(&[line]),
            }
        }
        let choices = story.get_current_choices();
        if choices.is_empty() {
            return Ok(());
        }
        choices.iter().for_each(|choice| shown.add(&[&choice.text]));
        story.choose_choice_index(option)?;
    }
}
