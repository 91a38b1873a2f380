//! The files that an import changes. They are checked together, and written all or none.

use std::fs;
use std::path::{Path, PathBuf};

use greenroom_import::{Loaded, StoryLoader};
use greenroom_story::tools::quoted;
use greenroom_story::{Locale, encode_like};

use super::fluent_file::FluentFile;
use super::story_file;
use crate::failure::{Failure, Outcome, note};
use crate::output::write_file;
use crate::studio::make_folder_for;

struct Change {
    path: PathBuf,
    before: Option<Vec<u8>>,
    after: Vec<u8>,
}

#[derive(Default)]
pub struct Changes {
    files: Vec<Change>,
    story_file: PathBuf,
    is_story_file_new: bool,
}

impl Changes {
    /// Gives each key its cell, in the file that has it already or else beside its neighbours.
    pub fn translate(
        loaded: &Loaded,
        home: &Path,
        locale: &Locale,
        edits: &[(&str, &str)],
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
        if files.is_empty() {
            files.push((changes.add_file(loaded, home, locale)?, FluentFile::new("")));
        }
        for (key, cell) in edits {
            let original = originals.iter().find(|(_, file)| file.has(key));
            let namesake = || {
                files.iter().position(|(path, _)| {
                    Some(path.file_name()) == original.map(|(path, _)| path.file_name())
                })
            };
            let index = files
                .iter()
                .position(|(_, file)| file.has(key))
                .or_else(namesake);
            files[index.unwrap_or(0)].1.set(key, cell);
        }
        for (path, file) in files {
            changes.put_text(path, &file.text());
        }
        Ok(changes)
    }

    /// Names a language's first Fluent file, and lists it.
    fn add_file(&mut self, loaded: &Loaded, home: &Path, locale: &Locale) -> Outcome<PathBuf> {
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
        let unlisted = |why: &str| {
            let message = format!(
                "`{locale}` has no Fluent file in the story file, and `{}` {why}",
                path.display()
            );
            Failure::new(
                message,
                format!("add `\"{locale}\": [\"{relative}\"]` under `locales`"),
            )
        };
        if path.exists() {
            return Err(unlisted("exists already"));
        }
        let text = existing.map_or_else(
            || story_file::describe(loaded, home),
            |file| file.text.to_string(),
        );
        let text = story_file::list(&text, locale, &quoted(&relative))
            .ok_or_else(|| unlisted("cannot be added to it"))?;
        self.put_text(self.story_file.clone(), &text);
        Ok(path)
    }

    /// Keeps the encoding that the file has.
    fn put_text(&mut self, path: PathBuf, text: &str) {
        let bytes = encode_like(&fs::read(&path).unwrap_or_default(), text);
        self.put(path, bytes);
    }

    pub fn put(&mut self, path: PathBuf, after: Vec<u8>) {
        let before = fs::read(&path).ok();
        if before.as_ref() != Some(&after) {
            self.files.push(Change {
                path,
                before,
                after,
            });
        }
    }

    /// Loads the story as it would be.
    pub fn check(&self) -> Outcome {
        if !self.files.is_empty() {
            let drafts: Vec<_> = self
                .files
                .iter()
                .map(|file| (&*file.path, &*file.after))
                .collect();
            let mut loader = StoryLoader::from_path_with(&self.story_file, &drafts);
            crate::schedules::declare(&mut loader);
            loader.finish()?;
        }
        Ok(())
    }

    pub fn write(&self) -> Outcome {
        for (done, file) in self.files.iter().enumerate() {
            let written =
                make_folder_for(&file.path).and_then(|()| write_file(&file.path, &file.after));
            written.inspect_err(|_| self.files[..done].iter().for_each(Change::undo))?;
        }
        Ok(())
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| &*file.path)
    }

    pub fn new_story_file(&self) -> Option<&Path> {
        self.is_story_file_new.then_some(&self.story_file)
    }
}

impl Change {
    fn undo(&self) {
        let is_undone = match &self.before {
            Some(before) => write_file(&self.path, before).is_ok(),
            None => fs::remove_file(&self.path).is_ok(),
        };
        if !is_undone {
            note(format_args!(
                "`{}` was written, and cannot be put back as it was",
                self.path.display()
            ));
        }
    }
}

/// `village` for `assets/village.story.ron`.
fn stem(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.split('.')
        .find(|part| !part.is_empty())
        .unwrap_or("story")
        .to_owned()
}
