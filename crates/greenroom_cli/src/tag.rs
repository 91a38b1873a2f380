//! `greenroom tag`: writes each Yarn, Ink and Twee line's id into its script.

use std::fs;
use std::io::{self, Write};

use greenroom_import::{StoryLoader, tag_lines};

use crate::failure::{Failure, Outcome, note};
use crate::output::{counted, write_files};
use crate::story_path::StoryPath;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryPath,
    /// Change nothing, and fail if any line has no tag.
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> Outcome {
    let mut scripts = Vec::new();
    let loader = StoryLoader::from_path(&args.story.path);
    if loader.is_of_pack() {
        return Err(args.story.needs_sources().into());
    }
    for path in loader.yarn_paths()? {
        let bytes = fs::read(&path).map_err(|error| {
            Failure::new(format!("`{path}` cannot be read: {error}"), "try again")
        })?;
        scripts.push((path, bytes));
    }
    let mut tagged = tag_lines(&scripts)?;
    tagged.extend(loader.tag_sources(|path| fs::read(path).map_err(|error| error.to_string()))?);
    if args.check && !tagged.is_empty() {
        for file in &tagged {
            note(format_args!(
                "{}: {} without a tag",
                file.path,
                counted(file.added, "line")
            ));
        }
        return Err(Failure::new(
            "some lines have no `#line:` tag",
            "run `greenroom tag` without `--check`",
        ));
    }
    write_files(&Vec::from_iter(
        tagged
            .iter()
            .map(|file| (file.path.clone().into(), file.bytes.clone())),
    ))?;
    let mut out = io::stdout().lock();
    for file in &tagged {
        writeln!(out, "{}: tagged {}", file.path, counted(file.added, "line"))?;
    }
    if scripts.is_empty() && !loader.has_added_formats() {
        writeln!(
            out,
            "This story has no Yarn scripts; its lines have ids already."
        )?;
    } else if tagged.is_empty() {
        writeln!(out, "Every line has a tag already.")?;
    }
    Ok(())
}
