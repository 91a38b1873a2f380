//! The Ink reader: inkle's language, lowered into the story's own steps.

mod comments;
mod ids;
mod lower;
mod names;
mod parse;
mod retag;
mod syntax;

use std::ops::Range;

use bumpalo::Bump;
use greenroom_story::source::{Checks, Span};
use greenroom_story::{Diagnostic, Diagnostics, Locale, StoryBuilder};

use crate::{Insertion, SourceFile, SourceFormat, Sources};
use ids::{Ids, Survey};
pub(crate) use retag::set_tag;

pub(crate) struct Ink;

/// A finding and its place.
type Problem = (Span, Diagnostic);

fn error(
    code: &'static str,
    span: Span,
    message: impl Into<String>,
    remedy: impl Into<String>,
) -> Problem {
    (span, Diagnostic::error(code, message).with_remedy(remedy))
}

impl SourceFormat for Ink {
    fn extensions(&self) -> &[&str] {
        &["ink"]
    }

    fn includes(&self, file: &SourceFile) -> Vec<Range<usize>> {
        match memchr::memmem::find(file.text.as_bytes(), b"INCLUDE").is_some() {
            true => parse::includes(&comments::blank_out(&file.text)),
            false => Vec::new(),
        }
    }

    fn lower(&self, sources: &Sources, builder: &mut StoryBuilder) {
        import(sources, builder, false);
    }

    fn tags(&self, sources: &Sources) -> Result<Vec<Insertion>, Diagnostics> {
        Ok(survey(sources)?.missing)
    }
}

/// Fails only if the files are too broken for their lines to be found.
fn survey(sources: &Sources) -> Result<Survey, Diagnostics> {
    let mut builder = StoryBuilder::new(Locale::default());
    let survey = import(sources, &mut builder, true);
    let mut errors = Diagnostics::default();
    let findings = builder.into_diagnostics().into_iter();
    errors.extend(findings.filter(|it| it.is_error() && matches!(it.code(), "syntax" | "limit")));
    if errors.is_empty() {
        Ok(survey)
    } else {
        Err(errors)
    }
}

/// The survey is empty unless it is wanted.
fn import(sources: &Sources, builder: &mut StoryBuilder, wants_survey: bool) -> Survey {
    // The steps are made here, so findings about their shape would mean nothing to a writer.
    let add_file =
        |file: &SourceFile| builder.add_file(&file.path, file.text.clone(), Checks::Generated);
    let files = Vec::from_iter(sources.files().iter().map(add_file));
    let texts = Vec::from_iter(
        sources
            .files()
            .iter()
            .map(|it| comments::blank_out(&it.text)),
    );
    let rows = texts.iter().map(|text| {
        memchr::memchr_iter(b'\n', text.as_bytes())
            .count()
            .min(text.len() / 32)
    });
    let bytes = texts.iter().map(|text| text.len());
    builder.reserve(rows.sum::<usize>() * 3 / 4, bytes.sum());
    let mut problems = Vec::new();
    let scripts = texts
        .iter()
        .zip(&files)
        .map(|(text, file)| parse::parse(text, *file, &mut problems));
    let scripts = Vec::from_iter(scripts);

    let program = names::Program::new(&scripts, sources, &files, &mut problems);
    for (span, problem) in problems {
        builder.report(span, problem);
    }
    let names = Bump::new();
    let mut ids = Ids::new(sources.files(), &texts, &files, &names, wants_survey);
    lower::lower(&program, &scripts, &mut ids, builder);
    ids.into_survey()
}
