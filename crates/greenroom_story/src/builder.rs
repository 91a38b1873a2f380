//! Gathers sources, checks them, and makes a story.

mod declare;
pub(crate) mod findings;
mod fluent;
mod fluent_link;
pub(crate) mod fluent_scan;
mod loose;
pub(crate) mod marks;
mod pack;
mod reach;
mod references;
mod slips;
mod texts;

use std::sync::Arc;

use crate::{
    Diagnostic, Diagnostics, Locale, Story,
    arena::{KeyIx, Map, Set, ShortNames, SpeakerIx},
    bark::Rulebook,
    code::Code,
    graph::Graph,
    source::{Checks, FileId, Span},
    text::Texts,
};
use findings::Findings;

/// Makes a [`Story`] from flow files and Fluent files. `greenroom_import` reads the other formats.
///
/// Sources may come in any order. Mistakes are gathered, and [`finish`](Self::finish) gives them
/// all at once.
pub struct StoryBuilder {
    graph: Graph,
    code: Code,
    texts: Texts,
    findings: Findings,
    speakers: ShortNames<SpeakerIx>,
    /// Where each fact and enum was declared.
    declared: Map<(declare::Namespace, Box<str>), Span>,
    /// Facts, and the cases that they start at, whose enums have not been declared yet.
    facts_of_cases: Vec<(Box<str>, Box<str>, Span)>,
    /// Facts that a source reads and leaves to others to declare.
    assumed: Vec<(Box<str>, crate::Value, Span)>,
    translations: Vec<texts::Translation>,
    /// The translations that importers have given, by catalog. A Fluent message replaces one.
    imported: Set<(usize, KeyIx)>,
    fluent_files: Vec<fluent::FluentFile>,
    /// A file could not be read, so what it would have defined is not known.
    has_unread_files: bool,
    pub(crate) renames: Option<crate::renames::Declared>,
    /// The commands that the game handles, if it has named any.
    commands: Set<Box<str>>,
    /// Functions of the game's whose types no source may give.
    expected: Vec<(Box<str>, Span)>,
}

impl StoryBuilder {
    /// A builder for a story whose every line has text in `base_locale`.
    pub fn new(base_locale: Locale) -> Self {
        Self {
            graph: Graph::default(),
            code: Code::default(),
            texts: Texts::new(base_locale),
            findings: Findings::default(),
            speakers: ShortNames::default(),
            declared: Map::default(),
            facts_of_cases: Vec::new(),
            assumed: Vec::new(),
            translations: Vec::new(),
            imported: Set::default(),
            fluent_files: Vec::new(),
            has_unread_files: false,
            renames: None,
            commands: Set::default(),
            expected: Vec::new(),
        }
    }

    /// Registers a source file, so that spans can point into it.
    pub fn add_file(&mut self, path: &str, text: impl Into<Arc<str>>, checks: Checks) -> FileId {
        self.findings.add_file(path, text.into(), checks)
    }

    /// Makes room for about this many more lines and bytes of text, which saves moving them.
    #[doc(hidden)]
    pub fn reserve(&mut self, lines: usize, bytes: usize) {
        self.graph.keys.items.reserve(lines);
        self.graph.lines.items.reserve(lines);
        self.graph.nodes.items.reserve(2 * lines);
        self.texts.catalogs[0].reserve(lines, bytes);
    }

    /// Reads a `.flow.ron` file.
    pub fn add_flow(&mut self, path: &str, text: impl Into<Arc<str>>) {
        if let Err(error) = crate::flow::read(self, path, crate::read::tidy(text.into())) {
            self.report(Span::default(), error);
            self.has_unread_files = true;
        }
    }

    /// Adds a finding at `span`. With the default span, it keeps the place that it has.
    pub fn report(&mut self, span: Span, diagnostic: Diagnostic) {
        self.findings.report(span, diagnostic);
    }

    /// Names a command that the game handles. Once any is named, the others draw a warning.
    pub fn declare_command(&mut self, name: &str) {
        self.commands.insert(name.into());
    }

    /// The locale in which every line must have text.
    pub fn base_locale(&self) -> &Locale {
        &self.texts.base().locale
    }

    /// Whether an error has been found so far.
    fn has_errors(&self) -> bool {
        self.findings.list.has_errors()
    }

    /// Gives up without checking further, and gives what has been found.
    #[doc(hidden)]
    pub fn into_diagnostics(mut self) -> Diagnostics {
        self.findings.list.sort();
        self.findings.list
    }

    /// Checks everything, and gives the story with its warnings, or else every finding.
    pub fn finish(mut self) -> Result<(Story, Diagnostics), Diagnostics> {
        if self.has_unread_files {
            return Err(self.into_diagnostics());
        }
        self.settle_facts_of_cases(0);
        self.declare_expected();
        self.settle_assumed_facts();
        self.link_places();
        self.check_expressions();
        self.check_talk_names();
        crate::check::read_rules(&mut self.graph, &self.code, &mut self.findings);
        crate::later::check_promises(&self.graph, &self.code, &mut self.findings);
        self.check_texts();
        self.link_fluent();
        self.check_slips();
        let mut rules = Rulebook::read(&mut self.graph, &self.code, &mut self.findings);
        reach::check(&self.graph, &self.code, &mut self.findings);
        let declared = self.renames.take();
        let renames = declared.map(|it| it.check(&self.graph, &self.code));
        let (renames, errors) = renames.unwrap_or_default();
        self.findings.list.extend(errors);
        if self.has_errors() {
            return Err(self.into_diagnostics());
        }
        marks::assign(&mut self.graph, &self.code);
        rules.index(&self.graph, &self.code);
        self.texts.seal();
        let (sources, mut warnings) = self.findings.finish();
        warnings.sort();
        let facts = (self.declared.into_iter())
            .filter(|((namespace, _), _)| *namespace == declare::Namespace::Facts);
        Ok((
            Story {
                graph: self.graph,
                code: self.code,
                texts: self.texts,
                sources,
                rules,
                renames,
                declarations: facts.map(|((_, name), span)| (name, span)).collect(),
            },
            warnings,
        ))
    }
}

impl std::fmt::Debug for StoryBuilder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("StoryBuilder").finish_non_exhaustive()
    }
}
