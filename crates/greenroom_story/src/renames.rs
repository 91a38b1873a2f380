//! The renames that a story declares, so that saves made before them carry over.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    Diagnostic, StoryBuilder, TalkName,
    code::{Code, Fact},
    graph::Graph,
    read_ron,
};

/// Old names, each with the name that it has now.
type Names = BTreeMap<Box<str>, Box<str>>;

/// These names are the story file's format, and their order is a pack's.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Renames {
    facts: Names,
    talks: Names,
    /// Each as `Enum.Case`.
    cases: Names,
}

#[derive(Deserialize)]
#[serde(rename = "Story")]
struct StoryFile {
    #[serde(default)]
    renamed: Renames,
}

/// Renames that have been read, and are checked once the whole story is known.
pub(crate) struct Declared {
    renames: Renames,
    path: String,
    text: Arc<str>,
}

impl StoryBuilder {
    /// Reads the `renamed` field of a `.story.ron` file, which gives old names of facts, talks and
    /// enum cases their new ones. A later call replaces an earlier one.
    #[doc(hidden)]
    pub fn add_renames(&mut self, path: &str, text: impl Into<Arc<str>>) {
        let (path, text): (String, Arc<str>) = (path.into(), text.into());
        match read_ron(&path, &text) {
            Ok(StoryFile { renamed: renames }) => {
                self.renames = Some(Declared {
                    renames,
                    path,
                    text,
                });
            }
            Err(error) => self.report(Default::default(), error),
        }
    }
}

fn follow<'a>(names: &'a Names, name: &'a str) -> &'a str {
    names.get(name).map_or(name, |now| now)
}

impl Renames {
    pub fn fact<'a>(&'a self, name: &'a str) -> &'a str {
        follow(&self.facts, name)
    }

    pub fn talk(&self, name: &str) -> Option<TalkName> {
        self.talks.get(name).map(|now| TalkName::from(&**now))
    }

    /// The name that a case has now, without its enum's.
    pub fn case(&self, of_enum: &str, case: &str) -> Option<&str> {
        let now = self.cases.get(&*format!("{of_enum}.{case}"))?;
        now.rsplit('.').next()
    }
}

impl Declared {
    /// Gives each old name its latest, however often it has been renamed.
    pub fn check(&self, graph: &Graph, code: &Code) -> (Renames, Vec<Diagnostic>) {
        let mut errors = Vec::new();
        let fact = |name: &str| code.facts.items.get(name);
        let mut check = |names, kind, exists: &dyn Fn(&str) -> bool| {
            self.check_names(names, kind, exists, &mut errors)
        };
        let renames = Renames {
            facts: check(&self.renames.facts, "stored fact", &|name| {
                matches!(fact(name), Some(Fact::Stored { .. }))
            }),
            talks: check(&self.renames.talks, "talk", &|name| {
                graph.find_talk(name).is_some()
            }),
            cases: check(&self.renames.cases, "`Enum.Case`", &|name| {
                matches!(fact(name), Some(Fact::Case(_)))
            }),
        };
        (renames, errors)
    }

    fn check_names(
        &self,
        typed: &Names,
        kind: &str,
        exists: &dyn Fn(&str) -> bool,
        errors: &mut Vec<Diagnostic>,
    ) -> Names {
        let bare = |name: &str| Box::<str>::from(name.strip_prefix('$').unwrap_or(name));
        let names = Names::from_iter(typed.iter().map(|(old, new)| (bare(old), bare(new))));
        let mut settled = Names::new();
        for typed in typed.keys() {
            let old = bare(typed);
            let later = std::iter::successors(names.get(&old), |name| names.get(*name));
            let now = later.take(names.len()).last().unwrap_or(&old);
            let (message, remedy) = if exists(&old) {
                (
                    format!("`{old}` is listed as renamed, but a {kind} still has that name"),
                    "saves could mean either; give that one another name, or remove this entry",
                )
            } else if !exists(now) {
                (
                    format!("`{old}` is renamed to `{now}`, but no {kind} has that name"),
                    "write the old name first, and then the name that it has now",
                )
            } else {
                let now = now.clone();
                settled.insert(old, now);
                continue;
            };
            // Placing each reads the whole file.
            if errors.len() < MOST_ERRORS {
                errors.push(self.place(
                    typed,
                    Diagnostic::error("bad-rename", message).with_remedy(remedy),
                ));
            }
        }
        settled
    }

    fn place(&self, name: &str, error: Diagnostic) -> Diagnostic {
        let field = self.text.find("renamed").unwrap_or(0);
        match self.text[field..].find(&format!("\"{name}\"")) {
            Some(at) => error.at(
                &self.path,
                &self.text,
                field + at..field + at + name.len() + 2,
            ),
            None => error.in_file(&self.path),
        }
    }
}

const MOST_ERRORS: usize = 100;
