//! Reads Fluent files, and gives lines the facts that their text shows.

use std::sync::Arc;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{self, Pattern, PatternElement};

use super::{
    StoryBuilder,
    findings::Findings,
    fluent_link::{self, Variables},
    fluent_scan,
};
use crate::{
    Diagnostic, Locale,
    arena::{KeyIx, LineIx, Map, Run, Set},
    code::Op,
    fluent_key,
    graph::Argument,
    id_of_fluent_key,
    read::tidy,
    source::{Checks, FileId, Span},
    text::Entry,
};

pub(super) struct FluentFile {
    catalog: usize,
    id: FileId,
    pub resource: Arc<FluentResource>,
}

impl FluentFile {
    /// The parser hands out slices of the source, so their addresses are their places.
    pub fn span(&self, slice: &str) -> Span {
        let start = slice
            .as_ptr()
            .addr()
            .saturating_sub(self.resource.source().as_ptr().addr());
        self.id.span(start..start + slice.len())
    }
}

impl StoryBuilder {
    /// Reads a Fluent file: the text of lines by their ids, and any other messages.
    pub fn add_fluent(&mut self, locale: &Locale, path: &str, text: impl Into<Arc<str>>) {
        let text = tidy(text.into());
        let id = self.add_file(path, text.clone(), Checks::Strict);
        if let Some((offset, error)) = fluent_scan::hazard(&text) {
            self.has_unread_files = true;
            return self.report(id.span(offset..offset + 1), error);
        }
        let resource = FluentResource::try_new(text.to_string()).unwrap_or_else(|(read, errors)| {
            for error in errors {
                const REMEDY: &str = "write `key = text`, indent the lines that continue it with \
                                      spaces, and write a brace as `{\"{\"}`";
                let finding = Diagnostic::error("syntax", error.kind.to_string());
                self.report(id.span(error.pos), finding.with_remedy(REMEDY));
            }
            read
        });
        let file = FluentFile {
            catalog: self.texts.open(locale),
            id,
            resource: resource.into(),
        };
        for entry in file.resource.entries() {
            if let ast::Entry::Message(ast::Message {
                id,
                value: Some(pattern),
                ..
            }) = entry
            {
                let key = self.graph.keys.mention(&id_of_fluent_key(id.name));
                if self.imported.swap_remove(&(file.catalog, key)) {
                    self.texts.catalogs[file.catalog].insert(key, Entry::Missing);
                }
                match plain_text(pattern) {
                    Some(text) => self.insert_text(file.catalog, key, &text, file.span(id.name)),
                    None => self.insert_entry(file.catalog, key, Entry::Fluent, file.span(id.name)),
                }
            }
        }
        self.texts.catalogs[file.catalog]
            .fluent
            .add(file.resource.clone());
        self.fluent_files.push(file);
    }

    pub(super) fn link_fluent(&mut self) {
        let files = std::mem::take(&mut self.fluent_files);
        let mut shown: Map<KeyIx, Variables> = Map::default();
        for catalog in 0..self.texts.catalogs.len() {
            let files = files.iter().filter(|file| file.catalog == catalog);
            for (id, variables) in fluent_link::link(files, &mut self.findings) {
                if let Some(key) = self.graph.keys.find(&id_of_fluent_key(id)) {
                    shown.entry(key).or_default().extend(variables);
                }
            }
        }
        if shown.is_empty() {
            return;
        }
        for line in self.graph.lines.indices() {
            if let Some(variables) = shown.get(&self.graph.lines[line].text) {
                self.add_fact_arguments(line, variables);
            }
        }
    }

    /// A variable that is not one of the line's own arguments is a fact.
    fn add_fact_arguments(&mut self, line: LineIx, variables: &Variables) {
        let Self {
            graph,
            code,
            findings,
            ..
        } = self;
        let mut args = graph.lines[line].args.of(&graph.args).to_vec();
        let own: Set<_> = args.iter().map(|arg| arg.name.clone()).collect();
        for (&variable, &span) in variables {
            if own.contains(variable) {
                continue;
            }
            let names = [
                id_of_fluent_key(variable),
                variable.replace('-', ".").into(),
            ];
            if let Some(fact) = names.iter().find_map(|name| code.facts.find(name)) {
                let value = code.ops.push((Op::Fact(fact), span));
                args.push(Argument {
                    name: variable.into(),
                    value,
                });
                continue;
            }
            let known = args
                .iter()
                .map(|arg| &*arg.name)
                .chain(code.declared_names());
            let remedy = match findings.nearest(&names[0], known) {
                Some(name) => format!("did you mean `${}`?", fluent_key(&name.replace('.', "-"))),
                None => "declare the fact, or add it to the line's `args`".into(),
            };
            let message = format!("`${variable}` is neither a fact nor an argument of this line");
            findings.report(
                span,
                Diagnostic::error("unknown-fact", message).with_remedy(remedy),
            );
        }
        graph.lines[line].args = Run::append(&mut graph.args, args);
    }
}

/// A file that needs no other, if it passes the checks that the resolver counts on.
pub(crate) fn read_alone(text: &str) -> Option<Arc<FluentResource>> {
    if fluent_scan::hazard(text).is_some() {
        return None;
    }
    let file = FluentFile {
        catalog: 0,
        id: FileId::default(),
        resource: FluentResource::try_new(text.into()).ok()?.into(),
    };
    let mut findings = Findings::default();
    fluent_link::link([&file].into_iter(), &mut findings);
    (!findings.list.has_errors()).then_some(file.resource)
}

fn plain_text(pattern: &Pattern<&str>) -> Option<String> {
    let texts = pattern.elements.iter().map(|element| match element {
        PatternElement::TextElement { value } => Some(*value),
        PatternElement::Placeable { .. } => None,
    });
    texts.collect()
}
