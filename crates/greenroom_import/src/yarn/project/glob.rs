//! The paths of a project, which may have wildcards.

use glob::{MatchOptions, Pattern};

use super::engine;
use crate::SourceFile;
use crate::loader::{Need, Planner, paths};

/// Matching recurses at each wildcard.
const MOST_WILDCARDS: usize = 16;

/// A path with wildcards, as its fixed start and the rest.
pub(super) struct Glob {
    pub typed: String,
    /// A folder if there is a pattern, and else the whole path.
    start: String,
    pattern: Option<Pattern>,
}

impl Glob {
    pub fn new(planner: &mut Planner, project: &str, typed: &str) -> Option<Self> {
        let text = typed.replace('\\', "/");
        let Some(wildcard) = text.find(['*', '?']) else {
            return Some(Self {
                typed: typed.to_owned(),
                start: engine::locate(planner, project, &text),
                pattern: None,
            });
        };
        let (fixed, rest) = text.split_at(text[..wildcard].rfind('/').map_or(0, |slash| slash + 1));
        if rest.matches('*').count() > MOST_WILDCARDS {
            return None;
        }
        let parts = rest.split('/').filter(|part| !part.is_empty()).map(|part| {
            let part = part.replace('[', "[[]");
            match part.strip_prefix("**") {
                Some("") | None => part,
                Some(ending) => format!("**/*{ending}"),
            }
        });
        let pattern = Pattern::new(&parts.collect::<Vec<_>>().join("/")).ok()?;
        Some(Self {
            typed: typed.to_owned(),
            start: paths::as_folder(&engine::locate(planner, project, fixed)),
            pattern: Some(pattern),
        })
    }

    pub fn expand(&self, planner: &mut Planner, project: &SourceFile) -> Vec<String> {
        let Some(pattern) = &self.pattern else {
            return vec![self.start.clone()];
        };
        let depth = if pattern.as_str().contains("**") {
            usize::MAX
        } else {
            pattern.as_str().matches('/').count()
        };
        let mut found = planner.walk(&self.start, depth, Need::wanted_by(project, &self.typed));
        found.retain(|path| self.matches(path));
        found
    }

    fn matches(&self, path: &str) -> bool {
        let options = MatchOptions {
            case_sensitive: false,
            require_literal_separator: true,
            require_literal_leading_dot: false,
        };
        match &self.pattern {
            Some(pattern) => path
                .strip_prefix(&self.start)
                .is_some_and(|inside| pattern.matches_with(inside, options)),
            None => path.eq_ignore_ascii_case(&self.start),
        }
    }

    /// Whether it matches the path, or a folder that the path is in.
    pub fn covers(&self, path: &str) -> bool {
        self.matches(path)
            || path
                .match_indices('/')
                .any(|(slash, _)| self.matches(&path[..slash]))
    }
}
