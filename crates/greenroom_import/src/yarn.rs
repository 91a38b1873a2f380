//! The Yarn Spinner reader: Yarn 3, and Yarn 2 with it, lowered into the story's own steps.

mod definitions;
mod enums;
mod ids;
mod json;
mod lower;
mod parse;
mod problem;
mod project;
mod retag;
mod speaker;
mod strings;
mod syntax;
mod tag;
mod types;

use greenroom_story::source::{Checks, FileId};
use greenroom_story::{Locale, StoryBuilder};

use crate::SourceFile;
use crate::loader::paths::has_extension;
use definitions::Definitions;
use enums::Enums;
use ids::Ids;
use problem::{Code, Problem, Problems};
pub(crate) use project::plan_project;
pub(crate) use retag::set_tag;
use syntax::Script;
pub use tag::tag_lines;

/// The files of a story that belong to Yarn.
#[derive(Default)]
pub(crate) struct Sources {
    pub scripts: Vec<SourceFile>,
    /// `.ysls.json` files.
    pub definitions: Vec<SourceFile>,
    /// Translations, as CSV.
    pub strings: Vec<(Locale, SourceFile)>,
}

/// The builder holds the errors. Checking what could be read would report what is merely missing.
pub(crate) struct SyntaxErrors;

/// Adds the scripts to the builder, which already knows the facts and functions of other sources.
/// Gives the ids of the translations that are marked as out of date.
pub(crate) fn import(
    sources: &Sources,
    builder: &mut StoryBuilder,
) -> Result<Vec<(Locale, String)>, SyntaxErrors> {
    let definitions = Definitions::read(&sources.definitions, builder);
    let add_file =
        |file: &SourceFile| builder.add_file(&file.path, file.text.clone(), Checks::Lenient);
    let files: Vec<FileId> = sources.scripts.iter().map(add_file).collect();

    let (scripts, mut problems): (Vec<_>, Vec<_>) = sources
        .scripts
        .iter()
        .map(|file| {
            let (mut script, problems) = parse::parse(&file.text);
            // The node of an old project file is only there to hold declarations.
            if has_extension(&file.path, ".yarnproject") {
                script.nodes.retain(|node| !node.body.is_empty());
            }
            (script, problems)
        })
        .unzip();
    if report(&mut problems, &files, builder) {
        return Err(SyntaxErrors);
    }

    check_nodes(&scripts, &mut problems);
    ids::check_tags(&scripts, &mut problems);
    let enums = Enums::collect(&scripts, &mut problems);
    let types = types::infer(&scripts, &enums, &definitions, builder, &mut problems);
    let flow_only = report(&mut problems, &files, builder);

    let ids = Ids::derive(&scripts);
    let cast = speaker::Cast::of(&scripts);
    let program = lower::Program {
        files: &files,
        enums: &enums,
        types: &types,
        ids: &ids,
        cast: &cast,
        flow_only,
    };
    program.declare(&scripts, builder);
    let originals =
        (!sources.strings.is_empty()).then(|| strings::Originals::collect(&scripts, &ids, &cast));
    // Each tree is freed as the story grows.
    for (file, script) in scripts.into_iter().enumerate() {
        program.add_talks(file, &script, builder);
    }
    let outdated = originals.map(|originals| originals.translate(&sources.strings, builder));
    Ok(outdated.unwrap_or_default())
}

/// Hands the problems to the builder, and says whether any was an error.
fn report(problems: &mut [Problems], files: &[FileId], builder: &mut StoryBuilder) -> bool {
    let failed = problems.iter().any(Problems::has_errors);
    for (problems, &file) in problems.iter_mut().zip(files) {
        std::mem::take(problems).report(file, builder);
    }
    failed
}

fn check_nodes(scripts: &[Script], problems: &mut [Problems]) {
    for (script, problems) in scripts.iter().zip(problems) {
        for node in &script.nodes {
            if node.is_blank {
                problems.push(
                    Problem::warning(Code::EmptyNode, node.title.span, "this node is empty")
                        .remedy("write its lines, or remove it"),
                );
            }
            let subtitle = node
                .header("subtitle")
                .filter(|subtitle| !subtitle.text.is_empty());
            if let Some(subtitle) =
                subtitle.filter(|subtitle| !node.when.is_empty() && !parse::is_name(subtitle.text))
            {
                problems.push(
                    Problem::warning(
                        Code::InvalidTitle,
                        subtitle.span,
                        "newer versions of Yarn Spinner refuse this subtitle",
                    )
                    .remedy("use letters, digits and `_`, and do not start with a digit"),
                );
            }
        }
    }
}
