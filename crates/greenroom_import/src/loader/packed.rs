//! Makes a pack of a story, and opens one.

use std::mem::take;

use greenroom_story::pack::{self, Declared, Extras, Reader, Settings};
use greenroom_story::{Diagnostic, Diagnostics};

use super::plan::Supplied;
use super::{Loaded, Origins, SourceFile, StoryLoader, paths};

pub(super) fn is_pack(path: &str) -> bool {
    paths::has_extension(path, pack::EXTENSION)
}

#[derive(Debug)]
pub(super) struct Unpacking {
    path: String,
    reader: Result<Reader, Diagnostic>,
}

impl Loaded {
    /// The story as one `.greenroom` file, which loads in place of its story file.
    ///
    /// `clips` are the files in the story's voice folder, such as `en/hello.ogg`. Schedules and
    /// sequences go in as they are. `greenroom pack` checks those and lists the clips for you.
    ///
    /// ```
    /// # use greenroom_import::load_files;
    /// # let sources = [("well.flow.ron", "(version: 1, talks: [(name: \"Well\", steps: [])])")];
    /// let bytes = load_files("well.flow.ron", &sources)?.pack(&[])?;
    /// let shipped = load_files("well.greenroom", &[("well.greenroom", bytes)])?;
    /// assert!(shipped.story.has_talk("Well"));
    /// # Ok::<(), greenroom_story::Diagnostics>(())
    /// ```
    ///
    /// # Errors
    /// If the story came from a pack, or is past a pack's limits.
    pub fn pack(&self, clips: &[&str]) -> Result<Vec<u8>, Diagnostic> {
        let pairs = |files: &[SourceFile]| {
            Vec::from_iter(
                files
                    .iter()
                    .map(|it| (it.path.clone(), it.text.to_string())),
            )
        };
        let extras = Extras {
            settings: Settings {
                seed: self.seed,
                allowed: self.allowed.clone(),
            },
            schedules: pairs(&self.schedules),
            sequences: pairs(&self.sequences),
        };
        let Origins {
            root, story_file, ..
        } = &self.origins;
        let home = story_file.as_ref().map_or(root, |file| &file.path);
        pack::write(&self.story, &extras, clips, |path| {
            paths::relative(home, path)
        })
        .map_err(|error| error.in_file(root))
    }
}

impl StoryLoader {
    /// Does a millisecond or so of the work of opening a pack, and says whether more is left, so
    /// that a caller with one thread can yield in between. [`finish`](Self::finish) does the rest,
    /// and all of the work on sources.
    ///
    /// Call it when every request has been answered and everything has been declared.
    pub fn step(&mut self) -> bool {
        self.begin_unpacking();
        let Some(Unpacking { reader, .. }) = &mut self.unpacking else {
            return false;
        };
        match reader.as_mut().map(Reader::step) {
            Ok(Ok(has_more)) => has_more,
            Ok(Err(error)) => {
                *reader = Err(error);
                false
            }
            Err(_) => false,
        }
    }

    /// Whether the story that has been supplied is a pack.
    #[doc(hidden)]
    pub fn is_of_pack(&self) -> bool {
        self.plan().pack.is_some()
    }

    fn begin_unpacking(&mut self) {
        let mut supplied = self.store.files.values();
        if self.unpacking.is_none()
            && supplied.any(|it| matches!(it, Supplied::Pack(_)))
            && let Some(path) = self.plan().pack
            && let Some(Supplied::Pack(bytes)) = self.store.files.get_mut(&path)
        {
            let declared = Declared {
                facts: take(&mut self.facts),
                functions: take(&mut self.functions),
            };
            let reader = Reader::new(take(bytes), declared);
            self.unpacking = Some(Unpacking { path, reader });
        }
    }

    /// `None` if the story is no pack.
    pub(super) fn finish_pack(&mut self) -> Option<Result<Loaded, Diagnostic>> {
        self.begin_unpacking();
        let Unpacking { path, reader } = self.unpacking.take()?;
        let read = reader.and_then(|it| it.finish(|typed| paths::beside(&path, typed)));
        let files = |pairs: Vec<(String, String)>| {
            let each = pairs.into_iter().map(|(path, text)| (path, text.into()));
            each.map(|(path, text)| SourceFile { path, text }).collect()
        };
        let loaded = read.map(|(story, extras)| Loaded {
            story,
            warnings: Diagnostics::default(),
            allowed: extras.settings.allowed,
            seed: extras.settings.seed,
            schedules: files(extras.schedules),
            sequences: files(extras.sequences),
            origins: Origins {
                root: path.clone(),
                files: vec![path.clone()],
                ..Origins::default()
            },
        });
        Some(loaded.map_err(|error| error.in_file(path)))
    }
}
