//! An id for every line and link: the one in its comment, or else one made from its passage's name
//! and its own text. Nothing that an export changes goes into it.

use std::collections::{HashMap, HashSet};

use greenroom_story::source::{Line, Span};

use crate::Insertion;
use crate::derived_ids::{DerivedIds, hash, scope, written};
use crate::twine::units::Unit;

pub(super) struct Ids {
    derived: DerivedIds,
    /// Where each id that was written down has been used.
    used: HashMap<String, Span>,
    tagged: HashSet<(usize, usize, &'static str)>,
    pub insertions: Vec<Insertion>,
}

/// What a line's id is made from.
pub(super) struct Identity<'a> {
    /// `line` or `link`, as its tag starts.
    pub kind: &'static str,
    pub text: &'a str,
    pub tags: Vec<String>,
    pub span: Span,
    /// The offset in the passage at which a comment would belong to it.
    pub comment_at: Option<usize>,
}

impl Ids {
    pub fn new(written: &[&str]) -> Self {
        Self {
            derived: DerivedIds::avoiding(written.iter().copied()),
            used: HashMap::new(),
            tagged: HashSet::new(),
            insertions: Vec::new(),
        }
    }

    /// A line with its id and its other tags. A hook that plays in two places has its written id
    /// in the first.
    pub fn line(&mut self, unit: &Unit, identity: Identity) -> Line<'static> {
        let Identity {
            kind,
            text,
            mut tags,
            span,
            comment_at,
        } = identity;
        let own = tags
            .iter()
            .find_map(|it| it.strip_prefix(kind)?.strip_prefix(':'))
            .map(String::from);
        tags.retain(|it| !it.starts_with("line:") && !it.starts_with("link:"));
        let is_tagged = own.is_some();
        let own =
            own.filter(|id| !id.is_empty() && self.used.insert(id.clone(), span) != Some(span));
        let is_derived = own.is_none();
        let id =
            own.unwrap_or_else(|| written(self.derived.next(hash(scope(&unit.talk), kind), text)));
        if let Some((file, at)) = unit.passage.editable.zip(comment_at).filter(|_| !is_tagged) {
            let at = unit.passage.span_of(&(at..at)).range().start;
            if self.tagged.insert((file, at, kind)) {
                self.insertions
                    .push(Insertion::new(file, at, format!("<!--#{kind}:{id}-->")));
            }
        }
        let mut line = Line::new(id, span);
        (line.id_is_derived, line.tags) = (is_derived, tags.into_iter().map(Into::into).collect());
        line
    }
}
