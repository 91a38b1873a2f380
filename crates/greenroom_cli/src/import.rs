//! `greenroom import`: any story, written out as `.flow.ron` and `.ftl`.

mod belongings;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use greenroom_import::{Loaded, StoryLoader};
use greenroom_schedule::{CLOCK_FACTS, Question};
use greenroom_story::source::Checks;
use greenroom_story::tools::{quoted, write_flow, write_fluent};

use crate::failure::{Failure, Outcome};
use crate::output::write_files;
use crate::story_path::StoryPath;
use crate::studio::home;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryPath,
    /// The folder to write to. It is made if need be.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replaces files of the same names that differ.
    #[arg(long)]
    force: bool,
}

/// Names and contents, the story file's first.
type Files = Vec<(String, String)>;

pub fn run(args: &Args) -> Outcome {
    let loaded = args.story.load_sources()?;
    let name = name_of(&args.story.path);
    // What Yarn only warns of is an error in a flow file, unless that asks for leniency.
    let files = checked(files(&loaded, &name, Checks::Strict))
        .or_else(|_| checked(files(&loaded, &name, Checks::Lenient)))?;
    let texts = files
        .into_iter()
        .map(|(name, text)| (name.into(), text.into_bytes()));
    let files = texts.chain(belongings::read(&loaded, &home(&args.story, &loaded))?);
    let mut files = Vec::from_iter(files.map(|(name, bytes)| (args.out.join(name), bytes)));
    for (path, bytes) in files
        .iter()
        .filter(|(path, _)| !args.force && path.exists())
    {
        if fs::read(path).ok().as_ref() != Some(bytes) {
            let message = format!(
                "`{}` exists, and differs; nothing was written",
                path.display()
            );
            return Err(Failure::new(
                message,
                "choose another `--out`, or add `--force`",
            ));
        }
    }
    let written = String::from_iter(
        files
            .iter()
            .map(|(path, _)| format!("wrote {}\n", path.display())),
    );
    // The story file comes last, when all that it lists is there.
    files.rotate_left(1);
    write_files(&files)?;
    Ok(io::stdout().write_all(written.as_bytes())?)
}

/// `baker` for `story/baker.yarn` or `baker.story.ron`, and a folder's own name.
fn name_of(path: &Path) -> String {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.split(['.', '\\'])
        .find(|part| !part.is_empty())
        .unwrap_or("story")
        .into()
}

fn files(loaded: &Loaded, name: &str, checks: Checks) -> Files {
    let story = &loaded.story;
    let flow = format!("{name}.flow.ron");
    let mut manifest = format!("(\n    version: 1,\n    sources: [{}],\n", quoted(&flow));
    manifest += &format!(
        "    base_locale: \"{}\",\n    locales: {{\n",
        story.base_locale()
    );
    // Every game declares these, and two imported files that both did could not share a story.
    let clocks = Vec::from_iter(
        CLOCK_FACTS
            .into_iter()
            .chain(Question::ALL.iter().map(|question| question.name())),
    );
    let mut files = vec![(flow, write_flow(story, checks, &clocks))];
    for locale in story.locales() {
        // The base text has the name by which a lone flow file finds it.
        let is_base = locale == story.base_locale();
        let file = if is_base {
            format!("{name}.ftl")
        } else {
            format!("{name}.{locale}.ftl")
        };
        manifest += &format!("        \"{locale}\": [{}],\n", quoted(&file));
        files.push((file, write_fluent(story, locale)));
    }
    manifest += "    },\n";
    let fallbacks = loaded.origins.fallbacks.iter().map(|(locale, others)| {
        let others = Vec::from_iter(others.iter().map(|other| format!("\"{other}\"")));
        format!("\"{locale}\": [{}]", others.join(", "))
    });
    if fallbacks.len() > 0 {
        manifest += &format!(
            "    fallbacks: {{{}}},\n",
            Vec::from_iter(fallbacks).join(", ")
        );
    }
    for (field, listed) in [
        ("schedules", &loaded.schedules),
        ("sequences", &loaded.sequences),
    ] {
        let mut copies = Vec::new();
        for (index, source) in listed.iter().enumerate() {
            let mut file = source
                .path
                .rsplit('/')
                .next()
                .unwrap_or_default()
                .to_owned();
            if files.iter().any(|(taken, _)| *taken == file) {
                file = format!("{index}-{file}");
            }
            copies.push(quoted(&file));
            files.push((file, source.text.to_string()));
        }
        if !copies.is_empty() {
            manifest += &format!("    {field}: [{}],\n", copies.join(", "));
        }
    }
    if !loaded.allowed.is_empty() {
        let codes = Vec::from_iter(loaded.allowed.iter().map(|code| quoted(code)));
        manifest += &format!("    allow: [{}],\n", codes.join(", "));
    }
    if let Some(list) = &loaded.origins.story_file
        && let Some(renamed) = greenroom_ron::Node::of(&list.text).field(&list.text, "renamed")
    {
        manifest += &format!("    renamed: {},\n", &list.text[renamed.value.clone()]);
    }
    manifest.extend(loaded.seed.map(|seed| format!("    seed: {seed},\n")));
    files.insert(0, (format!("{name}.story.ron"), manifest + ")\n"));
    files
}

/// Nothing is written that would not load.
fn checked(files: Files) -> Outcome<Files> {
    let mut loader = StoryLoader::from_files(&files[0].0, &files);
    crate::schedules::declare(&mut loader);
    loader.finish()?;
    Ok(files)
}
