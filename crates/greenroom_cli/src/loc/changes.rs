//! The files that an import changes. They are checked together, and written all or none.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use greenroom_import::{Loaded, StoryLoader};
use greenroom_story::tools::quoted;
use greenroom_story::{Locale, encode_like};

use super::fluent_file::FluentFile;
use super::story_file;
use crate::failure::{Failure, Outcome};
use crate::output::write_files;
use crate::studio::catalog::message_of;

#[derive(Default)]
pub struct Changes {
    /// Texts, then the story file that lists them, then the lock: any first few of them load.
    files: Vec<(PathBuf, Vec<u8>)>,
    story_file: PathBuf,
    is_story_file_new: bool,
}

impl Changes {
    /// Gives each key its cell, in the file that has it already or else beside its neighbours.
    pub fn translate(
        loaded: &Loaded,
        home: &Path,
        locale: &Locale,
        edits: &[(&str, String)],
    ) -> Outcome<Self> {
        let mut changes = Self::default();
        if edits.is_empty() {
            return Ok(changes);
        }
        let of = |wanted: &Locale| {
            let files = loaded
                .origins
                .fluent
                .iter()
                .filter(|(locale, _)| locale == wanted);
            files
                .map(|(_, file)| (PathBuf::from(&file.path), FluentFile::new(&file.text)))
                .collect::<Vec<_>>()
        };
        let (originals, mut files) = (of(loaded.story.base_locale()), of(locale));
        changes.story_file = match &loaded.origins.story_file {
            Some(file) => PathBuf::from(&file.path),
            None => home.join(format!(
                "{}.story.ron",
                stem(loaded.origins.loose.first().map_or("", |path| path))
            )),
        };
        let mut listing = None;
        if files.is_empty() {
            let (path, text) = changes.add_file(loaded, home, locale)?;
            files.push((path, FluentFile::new("")));
            listing = Some(text);
        }
        // Reversed, so that of several the first counts.
        let indexed = || files.iter().enumerate().rev();
        let names: HashMap<_, _> = indexed()
            .map(|(index, (path, _))| (path.file_name(), index))
            .collect();
        let namesakes = originals
            .iter()
            .rev()
            .filter_map(|(path, file)| Some((*names.get(&path.file_name())?, file)));
        let mut homes = HashMap::new();
        for (index, file) in namesakes.chain(indexed().map(|(index, (_, file))| (index, file))) {
            homes.extend(file.messages().map(|message| (message.to_owned(), index)));
        }
        for (key, cell) in edits {
            files[homes.get(message_of(key)).copied().unwrap_or(0)]
                .1
                .set(key, cell);
        }
        for (path, file) in files {
            // One that an import left when it was cut short is the same as this.
            if listing.is_some()
                && fs::read(&path).is_ok_and(|there| there != file.text().as_bytes())
            {
                return Err(unlisted(locale, &path, home, "exists already"));
            }
            changes.put_text(path, &file.text());
        }
        if let Some(text) = listing {
            changes.put_text(changes.story_file.clone(), &text);
        }
        Ok(changes)
    }

    /// A language's first Fluent file, and the story file's text once it lists that.
    fn add_file(
        &mut self,
        loaded: &Loaded,
        home: &Path,
        locale: &Locale,
    ) -> Outcome<(PathBuf, String)> {
        let relative = format!(
            "locales/{locale}/{}.ftl",
            stem(&self.story_file.to_string_lossy())
        );
        let (path, existing) = (home.join(&relative), loaded.origins.story_file.as_ref());
        self.is_story_file_new = existing.is_none();
        if existing.is_none() && self.story_file.exists() {
            let message = format!("translations are listed in `{}`", self.story_file.display());
            return Err(Failure::new(message, "name that as the story"));
        }
        let text = existing.map_or_else(
            || story_file::describe(loaded, home),
            |file| file.text.to_string(),
        );
        let text = story_file::list(&text, locale, &quoted(&relative))
            .ok_or_else(|| unlisted(locale, &path, home, "cannot be added to it"))?;
        Ok((path, text))
    }

    /// Keeps the encoding that the file has.
    fn put_text(&mut self, path: PathBuf, text: &str) {
        let bytes = encode_like(&fs::read(&path).unwrap_or_default(), text);
        self.put(path, bytes);
    }

    pub fn put(&mut self, path: PathBuf, after: Vec<u8>) {
        if fs::read(&path).ok().as_ref() != Some(&after) {
            self.files.push((path, after));
        }
    }

    /// Loads the story as it would be.
    pub fn check(&self) -> Outcome {
        if !self.files.is_empty() {
            let drafts: Vec<_> = self
                .files
                .iter()
                .map(|(path, bytes)| (&**path, &**bytes))
                .collect();
            let mut loader = StoryLoader::from_path_with(&self.story_file, &drafts);
            crate::schedules::declare(&mut loader);
            loader.finish()?;
        }
        Ok(())
    }

    pub fn write(&self) -> Outcome {
        write_files(&self.files)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| &**path)
    }

    pub fn new_story_file(&self) -> Option<&Path> {
        self.is_story_file_new.then_some(&self.story_file)
    }
}

fn unlisted(locale: &Locale, path: &Path, home: &Path, why: &str) -> Failure {
    let message = format!(
        "`{locale}` has no Fluent file in the story file, and `{}` {why}",
        path.display()
    );
    let relative = path.strip_prefix(home).unwrap_or(path).display();
    Failure::new(
        message,
        format!("add `\"{locale}\": [\"{relative}\"]` under `locales`"),
    )
}

/// `village` for `assets/village.story.ron`.
fn stem(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.split('.')
        .find(|part| !part.is_empty())
        .unwrap_or("story")
        .to_owned()
}
