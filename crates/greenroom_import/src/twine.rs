//! Reads Twine stories: files become passages, passages become syntax, and syntax becomes talks.

mod container;
mod dialect;
mod lower;
mod parse;
mod survey;
mod syntax;
mod units;
mod variables;

use greenroom_story::source::Checks;
use greenroom_story::{Diagnostics, Locale, StoryBuilder};

use crate::{Insertion, SourceFile, SourceFormat, Sources};

pub(crate) struct Twine;

impl SourceFormat for Twine {
    fn extensions(&self) -> &[&str] {
        &["twee", "tw"]
    }

    fn recognises(&self, file: &SourceFile) -> bool {
        container::is_export(file)
    }

    fn lower(&self, sources: &Sources, builder: &mut StoryBuilder) {
        read(sources, builder);
    }

    fn tags(&self, sources: &Sources) -> Result<Vec<Insertion>, Diagnostics> {
        let mut builder = StoryBuilder::new(Locale::default());
        let insertions = read(sources, &mut builder);
        let findings = builder.into_diagnostics();
        if findings.has_errors() {
            Err(findings)
        } else {
            Ok(insertions)
        }
    }
}

/// Gives the comments that would write down the ids which were derived.
fn read(sources: &Sources, builder: &mut StoryBuilder) -> Vec<Insertion> {
    let files = sources.files();
    let each = files.iter();
    let ids = each.map(|file| builder.add_file(&file.path, file.text.clone(), Checks::Generated));
    let tales = container::read(files, &Vec::from_iter(ids), builder);
    let mut units = units::read(&tales, builder);
    let starts = variables::take_starting_values(&mut units);
    let survey = survey::Survey::of(&units);
    let variables = variables::Variables::settle(&units, &survey, starts, builder);
    variables.declare(builder, sources.is_whole_story());
    lower::story(&units, &survey, &variables, builder)
}
