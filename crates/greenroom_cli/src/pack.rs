//! `greenroom pack`: the one file that a game ships in place of a story's sources.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use greenroom_import::load_files;
use greenroom_story::{CLIP_FOLDER, Diagnostic, pack::EXTENSION};

use crate::failure::{Failure, Outcome, note};
use crate::output::{counted, spare_the_story, write_files};
use crate::story_path::StoryPath;
use crate::{check, schedules, studio};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryPath,
    /// The file to write. The game looks for clips and sounds beside it.
    #[arg(long, value_name = "NAME.greenroom")]
    out: PathBuf,
}

pub fn run(args: &Args) -> Outcome {
    let name = args.out.display().to_string();
    if !name.ends_with(EXTENSION) {
        let message = format!("a game would not know `{name}` for a pack; nothing was written");
        return Err(Failure::new(
            message,
            format!("end its name in `{EXTENSION}`"),
        ));
    }
    let mut loaded = args.story.try_load()?;
    spare_the_story(&loaded, &args.out)?;
    let clips = clips(&studio::home(&args.story, &loaded).join(CLIP_FOLDER))?;
    let bytes = loaded.pack(&Vec::from_iter(clips.iter().map(String::as_str)))?;

    // A game would refuse the story for any of these errors.
    loaded.warnings.extend(check::sequence_findings(&loaded));
    let (story, mut findings) = (Arc::new(loaded.story), loaded.warnings);
    findings.extend(schedules::findings(&story, &loaded.schedules));
    findings.allow(&loaded.allowed);
    if findings.has_errors() {
        return Err(findings.into());
    } else if !findings.is_empty() {
        note(format_args!("{findings}\n"));
    }
    load_files(&name, &[(&name, &bytes)])?;

    let contents = [
        counted(story.talks().count(), "talk"),
        counted(story.locales().count(), "language"),
        counted(clips.len(), "voice file"),
        counted(bytes.len(), "byte"),
    ];
    write_files(&[(args.out.clone(), bytes)])?;
    Ok(writeln!(
        io::stdout(),
        "wrote {name}: {}",
        contents.join(", ")
    )?)
}

/// Each file in each language's folder, as `en/hello.ogg`.
fn clips(voice: &Path) -> Outcome<Vec<String>> {
    let mut clips = Vec::new();
    for language in names(voice, Path::is_dir)? {
        let files = names(&voice.join(&language), Path::is_file)?;
        clips.extend(files.iter().map(|file| format!("{language}/{file}")));
    }
    Ok(clips)
}

/// Hidden files are left out, as they differ from one machine to the next.
fn names(folder: &Path, is_wanted: fn(&Path) -> bool) -> Outcome<Vec<String>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(folder).and_then(|all| all.collect::<io::Result<Vec<_>>>());
    let entries = entries.map_err(|error| {
        Diagnostic::error("unreadable", format!("this folder cannot be read: {error}"))
            .in_file(folder.display().to_string())
            .with_remedy("check that you may read it")
    })?;
    let wanted = entries.iter().filter(|entry| is_wanted(&entry.path()));
    let names = wanted.filter_map(|entry| entry.file_name().into_string().ok());
    Ok(names.filter(|name| !name.starts_with('.')).collect())
}
