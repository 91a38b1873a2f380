//! From schedule files to [`Schedules`], as a list of passes that each report all they find.

mod actors;
mod calendar;
mod conditions;
mod conflicts;
mod findings;
mod layout;
mod notes;
mod planner;
mod scenarios;
mod solver;
mod steps;
mod waypoints;

use std::sync::Arc;

use greenroom_story::{Diagnostic, Diagnostics, Story, read_ron};

pub(crate) use findings::Site;
use findings::{Findings, Source};
use notes::Notes;
pub(crate) use waypoints::has_sound_numbers;

use crate::{
    Schedules,
    draft::{Problem, Survey},
    file::{File, VERSION, Versioned},
};

pub(crate) fn compile(
    story: &Arc<Story>,
    texts: &[(&str, &str)],
) -> Result<Schedules, Diagnostics> {
    let files = read_all(texts)?;
    let mut findings = Findings::new(texts);
    let mut schedules = run_passes(story, &files, None, &mut findings);
    let diagnostics = Diagnostics::from_iter(findings.take().map(|(found, _)| found));
    if diagnostics.has_errors() {
        return Err(diagnostics);
    }
    schedules.warnings = diagnostics;
    Ok(schedules)
}

pub(crate) fn survey(story: &Arc<Story>, texts: &[(&str, &str)]) -> Result<Survey, Diagnostics> {
    let files = read_all(texts)?;
    let (mut findings, mut notes) = (Findings::new(texts), Notes::default());
    let mut schedules = run_passes(story, &files, Some(&mut notes), &mut findings);
    let found = findings.take();
    let subject = |site| findings.subject(site, &files);
    let problems = Vec::from_iter(found.map(|(diagnostic, sites)| Problem {
        diagnostic,
        subjects: sites.into_iter().filter_map(subject).collect(),
    }));
    let all = problems.iter().map(|problem| problem.diagnostic.clone());
    schedules.warnings = all.filter(|found| !found.is_error()).collect();
    Ok(Survey {
        days: notes.into_days(&schedules, &files, &findings),
        schedules: Arc::new(schedules),
        problems,
    })
}

fn run_passes(
    story: &Arc<Story>,
    files: &[File],
    notes: Option<&mut Notes>,
    findings: &mut Findings,
) -> Schedules {
    let sources = findings.sources(files);
    let calendar = calendar::read(&sources, findings);
    let map = waypoints::read(&sources, findings);
    let mut schedules = Schedules::new(calendar, map);
    actors::read(&sources, story, &mut schedules, notes, findings);
    conflicts::report(&schedules, story, findings);
    schedules
}

fn read_all(texts: &[(&str, &str)]) -> Result<Vec<File>, Diagnostics> {
    let mut files = Vec::new();
    let mut unreadable = Diagnostics::default();
    for (path, text) in texts {
        match read(path, text) {
            Ok(file) => files.push(file),
            Err(diagnostic) => unreadable.push(diagnostic),
        }
    }
    match unreadable.is_empty() {
        true => Ok(files),
        false => Err(unreadable),
    }
}

pub(crate) fn read(path: &str, text: &str) -> Result<File, Diagnostic> {
    let file = read_ron::<File>(path, text);
    let version = match &file {
        Ok(file) => file.version,
        Err(_) => read_ron::<Versioned>(path, text).map_or(VERSION, |file| file.version),
    };
    if version == VERSION {
        return file;
    }
    let outline = greenroom_ron::Node::of(text);
    let span = (outline.field(text, "version")).map_or(0..0, |node| node.value.clone());
    let message = format!("this schedule is version {version}, and Greenroom reads {VERSION}");
    Err(Diagnostic::error("schedule-version", message)
        .at(path, text, span)
        .with_remedy(format!(
            "update Greenroom, or write `version: {VERSION}` if the file is in that format"
        )))
}
