//! Follows the references between Fluent messages, to find mistakes and the variables shown.

use std::rc::Rc;

use fluent_syntax::ast::{self, Expression, InlineExpression, Pattern, PatternElement};

use super::{findings::Findings, fluent::FluentFile};
use crate::{
    Diagnostic,
    arena::{Map, Set},
    limits,
    read::nesting_error,
    source::Span,
    text::number_options::{MOST_PLACES, NumberOptions, OPTIONS},
};

pub(super) type Variables<'a> = Map<&'a str, Span>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Name<'a> {
    is_term: bool,
    id: &'a str,
    attribute: Option<&'a str>,
}

/// What formatting a pattern takes, counting the patterns that it refers to.
#[derive(Default)]
struct Summary<'a> {
    variables: Variables<'a>,
    height: usize,
}

struct Linker<'a, 'f> {
    patterns: Map<Name<'a>, (&'a Pattern<&'a str>, &'a FluentFile)>,
    /// `None` where a mistake has been reported.
    done: Map<usize, Option<Rc<Summary<'a>>>>,
    open: Set<usize>,
    findings: &'f mut Findings,
}

/// Checks the files of one locale, and gives each message that shows variables, with them.
pub(super) fn link<'a>(
    files: impl Iterator<Item = &'a FluentFile>,
    findings: &mut Findings,
) -> Vec<(&'a str, Variables<'a>)> {
    let mut linker = Linker::new(files, findings);
    let messages = (0..linker.patterns.len()).filter_map(|index| {
        let summary = linker.summary(index, 0)?;
        let (name, _) = linker.patterns.get_index(index)?;
        let is_wanted = !name.is_term && name.attribute.is_none() && !summary.variables.is_empty();
        is_wanted.then(|| (name.id, summary.variables.clone()))
    });
    messages.collect()
}

impl<'a, 'f> Linker<'a, 'f> {
    fn new(files: impl Iterator<Item = &'a FluentFile>, findings: &'f mut Findings) -> Self {
        let mut patterns = Map::default();
        for file in files {
            for entry in file.resource.entries() {
                let (is_term, id, value, attributes) = match entry {
                    ast::Entry::Message(m) => (false, m.id.name, m.value.as_ref(), &m.attributes),
                    ast::Entry::Term(t) => (true, t.id.name, Some(&t.value), &t.attributes),
                    _ => continue,
                };
                let attributes = attributes.iter().map(|a| (Some(a.id.name), &a.value));
                for (attribute, pattern) in value.map(|v| (None, v)).into_iter().chain(attributes) {
                    patterns.insert(
                        Name {
                            is_term,
                            id,
                            attribute,
                        },
                        (pattern, file),
                    );
                }
            }
        }
        let mut linker = Self {
            patterns,
            done: Map::default(),
            open: Set::default(),
            findings,
        };
        linker.refuse_shared_names();
        linker
    }

    /// Fluent's bundle keeps terms and messages in one table, so one would silently hide the other.
    fn refuse_shared_names(&mut self) {
        for (name, (_, file)) in self.patterns.iter().filter(|(name, _)| name.is_term) {
            if self.patterns.contains_key(&Name {
                is_term: false,
                ..*name
            }) {
                let message = format!("a term and a message are both named `{}`", name.id);
                let error = Diagnostic::error("duplicate-text", message);
                self.findings
                    .report(file.span(name.id), error.with_remedy("rename the term"));
            }
        }
    }

    fn summary(&mut self, index: usize, depth: usize) -> Option<Rc<Summary<'a>>> {
        if let Some(done) = self.done.get(&index) {
            return done.clone();
        }
        let (name, &(pattern, file)) = self.patterns.get_index(index)?;
        let span = file.span(name.id);
        if !self.open.insert(index) {
            let error =
                Diagnostic::error("message-loop", format!("`{}` refers to itself", name.id));
            self.findings
                .report(span, error.with_remedy("break the loop of references"));
            return None;
        }
        let mut summary = Summary::default();
        let sound = self.pattern(pattern, file, depth, &mut summary);
        summary.height = summary.height.saturating_sub(depth);
        self.open.swap_remove(&index);
        let summary = sound.then(|| Rc::new(summary));
        self.done.insert(index, summary.clone());
        summary
    }

    fn pattern(
        &mut self,
        pattern: &'a Pattern<&'a str>,
        file: &'a FluentFile,
        depth: usize,
        summary: &mut Summary<'a>,
    ) -> bool {
        let mut sound = true;
        for element in &pattern.elements {
            if let PatternElement::Placeable { expression } = element {
                sound &= self.expression(expression, file, depth + 1, summary);
            }
        }
        sound
    }

    fn expression(
        &mut self,
        expression: &'a Expression<&'a str>,
        file: &'a FluentFile,
        depth: usize,
        summary: &mut Summary<'a>,
    ) -> bool {
        let (inline, variants) = match expression {
            Expression::Inline(inline) => (inline, &[][..]),
            Expression::Select { selector, variants } => (selector, &variants[..]),
        };
        let mut sound = self.inline(inline, file, depth, summary);
        for variant in variants {
            sound &= self.pattern(&variant.value, file, depth, summary);
        }
        sound
    }

    fn inline(
        &mut self,
        inline: &'a InlineExpression<&'a str>,
        file: &'a FluentFile,
        depth: usize,
        summary: &mut Summary<'a>,
    ) -> bool {
        summary.height = summary.height.max(depth);
        let (is_term, id, attribute, arguments) = match inline {
            InlineExpression::StringLiteral { .. } => return true,
            InlineExpression::NumberLiteral { value } => return self.number(value, file),
            InlineExpression::VariableReference { id } => {
                summary
                    .variables
                    .entry(id.name)
                    .or_insert(file.span(id.name));
                return true;
            }
            InlineExpression::Placeable { expression } => {
                return self.expression(expression, file, depth + 1, summary);
            }
            InlineExpression::FunctionReference { id, arguments } => {
                if id.name != "NUMBER" {
                    let message = format!("Fluent has no function `{}` here", id.name);
                    let error = Diagnostic::error("unknown-function", message).with_remedy(
                        "only `NUMBER` exists; compute the value in the line's `args`",
                    );
                    self.findings.report(file.span(id.name), error);
                } else {
                    self.number_options(arguments, file);
                }
                return self.arguments(arguments, file, depth, summary);
            }
            InlineExpression::MessageReference { id, attribute } => (false, id, attribute, &None),
            InlineExpression::TermReference {
                id,
                attribute,
                arguments,
            } => (true, id, attribute, arguments),
        };
        let name = Name {
            is_term,
            id: id.name,
            attribute: attribute.as_ref().map(|a| a.name),
        };
        let sound = arguments
            .as_ref()
            .is_none_or(|args| self.arguments(args, file, depth, summary));
        self.reference(name, file.span(id.name), depth, summary) && sound
    }

    fn arguments(
        &mut self,
        arguments: &'a ast::CallArguments<&'a str>,
        file: &'a FluentFile,
        depth: usize,
        summary: &mut Summary<'a>,
    ) -> bool {
        let mut sound = true;
        for value in arguments
            .positional
            .iter()
            .chain(arguments.named.iter().map(|a| &a.value))
        {
            sound &= self.inline(value, file, depth + 1, summary);
        }
        sound
    }

    fn number_options(&mut self, arguments: &ast::CallArguments<&str>, file: &FluentFile) {
        let is_ignored = |option: &_| NumberOptions::default().with(option).is_none();
        for option in arguments.named.iter().filter(|option| is_ignored(*option)) {
            let (name, names) = (option.name.name, OPTIONS.map(|(name, _)| name));
            let remedy = match OPTIONS.iter().find(|(known, _)| *known == name) {
                Some((_, takes)) => format!("`{name}` takes {takes}"),
                None => (self.findings.suggestion(name, names.into_iter()))
                    .unwrap_or_else(|| "remove it, and write any unit or currency as text".into()),
            };
            let warning =
                Diagnostic::warning("number-option", format!("`NUMBER` ignores this `{name}`"));
            self.findings
                .report(file.span(name), warning.with_remedy(remedy));
        }
    }

    fn number(&mut self, digits: &str, file: &FluentFile) -> bool {
        if digits
            .split_once('.')
            .is_some_and(|(_, places)| places.len() > MOST_PLACES)
        {
            let message = format!("this number has more than {MOST_PLACES} decimal places");
            let error = Diagnostic::error("limit", message).with_remedy("round it");
            self.findings.report(file.span(digits), error);
        }
        true
    }

    fn reference(
        &mut self,
        name: Name<'a>,
        span: Span,
        depth: usize,
        into: &mut Summary<'a>,
    ) -> bool {
        let Some(index) = self.patterns.get_index_of(&name) else {
            // A selector on an attribute that a term lacks takes its default, by design.
            let bare = Name {
                attribute: None,
                ..name
            };
            if name.is_term && self.patterns.contains_key(&bare) {
                return true;
            }
            let known = self
                .patterns
                .keys()
                .filter(|known| known.is_term == name.is_term);
            let remedy = self
                .findings
                .suggestion(name.id, known.map(|known| known.id));
            let dash = if name.is_term { "-" } else { "" };
            let attribute = name.attribute.map(|a| format!(".{a}")).unwrap_or_default();
            let message = format!("this locale has no `{dash}{}{attribute}`", name.id);
            let remedy = remedy.unwrap_or_else(|| "add it, or write `$` before a fact".into());
            self.findings.report(
                span,
                Diagnostic::error("unknown-message", message).with_remedy(remedy),
            );
            return false;
        };
        if depth <= limits::NESTING {
            let Some(other) = self.summary(index, depth) else {
                return false;
            };
            into.height = into.height.max(depth + other.height);
            // A term sees only the arguments that it is given.
            if !name.is_term {
                into.variables.extend(&other.variables);
            }
        }
        if into.height > limits::NESTING {
            self.findings.report(span, nesting_error());
        }
        into.height <= limits::NESTING
    }
}
