//! `greenroom check`: every finding about a story.

mod against;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use greenroom_import::Loaded;
use greenroom_sequence::Sequences;
use greenroom_story::Diagnostics;

use crate::failure::{Failure, Outcome};
use crate::output::counted;
use crate::schedules;
use crate::story_path::StoryPath;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryPath,
    /// Print the findings as one JSON array.
    #[arg(long)]
    json: bool,
    /// Fail on warnings too.
    #[arg(long)]
    deny_warnings: bool,
    /// Leave out the warnings that have these codes.
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<String>,
    /// Also warn of what this patch does to saves made with OLD, the story as it was shipped.
    #[arg(long, value_name = "OLD")]
    against: Option<PathBuf>,
}

pub fn run(args: &Args) -> Outcome {
    let mut findings = findings(&args.story, args.against.as_deref());
    findings.allow(&args.allow);
    let printed = print(&findings, args.json);
    // The verdict stands even if nobody reads to the end.
    if findings.has_errors() || (args.deny_warnings && !findings.is_empty()) {
        return Err(Failure::Reported);
    }
    Ok(printed?)
}

fn findings(story: &StoryPath, old: Option<&Path>) -> Diagnostics {
    match story.try_load() {
        Ok(mut loaded) => {
            loaded.warnings.extend(sequence_findings(&loaded));
            let story = loaded.story.into();
            let schedules = schedules::findings(&story, &loaded.schedules);
            loaded.warnings.extend(schedules);
            loaded.warnings.extend(greenroom_improvise::check(&story));
            if let Some(old) = old {
                let patch = against::findings(&story, &loaded.sequences, old);
                loaded.warnings.extend(patch);
            }
            loaded.warnings.allow(&loaded.allowed);
            loaded.warnings
        }
        Err(findings) => findings,
    }
}

pub fn sequence_findings(loaded: &Loaded) -> Diagnostics {
    let files = loaded.sequences.iter();
    match Sequences::compile(&loaded.story, files.map(|file| (&*file.path, &*file.text))) {
        Ok((sequences, mut warnings)) => {
            warnings.extend(sequences.missing_sounds(|path| Path::new(path).is_file()));
            warnings
        }
        Err(findings) => findings,
    }
}

fn print(findings: &Diagnostics, json: bool) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    if json {
        serde_json::to_writer(&mut out, findings)?;
        writeln!(out)?;
    } else if findings.is_empty() {
        writeln!(out, "No problems found.")?;
    } else {
        let errors = findings.iter().filter(|finding| finding.is_error()).count();
        let counts = [(errors, "error"), (findings.len() - errors, "warning")];
        let found: Vec<_> = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|&(count, noun)| counted(count, noun))
            .collect();
        writeln!(out, "{findings}\n\nFound {}.", found.join(" and "))?;
    }
    out.flush()
}
