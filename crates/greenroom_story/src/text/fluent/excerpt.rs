//! Cuts some messages out of a locale's Fluent files, with all that they need.

use std::collections::BTreeSet;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

use super::{Messages, fluent_key, key, patterns};

impl Messages {
    /// A Fluent file in which these ids read as they do here. It has no comments.
    pub fn excerpt<'a>(&self, ids: impl Iterator<Item = &'a str>) -> String {
        let mut wanted = Vec::from_iter(ids.map(|id| fluent_key(id).into_owned()));
        // In order, so that an entry which replaces another still does.
        let mut taken = BTreeSet::new();
        while let Some(name) = wanted.pop() {
            let place = self.places.get(&*name).filter(|it| taken.insert(**it));
            let entry = place.and_then(|&(file, entry)| self.resources[file].get_entry(entry));
            for (own, pattern) in entry.into_iter().flat_map(patterns) {
                wanted.push(own.into());
                in_pattern(pattern, &mut wanted);
            }
        }
        let lines = taken.into_iter().flat_map(|(file, entry)| {
            let file = &self.resources[file];
            file.source()[start(file, entry)..start(file, entry + 1)].lines()
        });
        let kept = lines.filter(|line| !line.starts_with('#'));
        kept.flat_map(|line| [line, "\n"]).collect()
    }
}

/// The parser hands out slices of the source, so their addresses are their places.
fn start(file: &FluentResource, entry: usize) -> usize {
    let offset = |name: &str| name.as_ptr().addr() - file.source().as_ptr().addr();
    match file.get_entry(entry) {
        Some(Entry::Message(message)) => offset(message.id.name),
        Some(Entry::Term(term)) => offset(term.id.name) - 1,
        _ => file.source().len(),
    }
}

fn in_pattern(pattern: &Pattern<&str>, wanted: &mut Vec<String>) {
    for element in &pattern.elements {
        if let PatternElement::Placeable { expression } = element {
            in_expression(expression, wanted);
        }
    }
}

fn in_expression(expression: &Expression<&str>, wanted: &mut Vec<String>) {
    match expression {
        Expression::Inline(inline) => in_inline(inline, wanted),
        Expression::Select { selector, variants } => {
            in_inline(selector, wanted);
            variants.iter().for_each(|it| in_pattern(&it.value, wanted));
        }
    }
}

fn in_inline(inline: &InlineExpression<&str>, wanted: &mut Vec<String>) {
    let arguments = match inline {
        InlineExpression::Placeable { expression } => return in_expression(expression, wanted),
        InlineExpression::MessageReference { id, attribute } => {
            let attribute = attribute.as_ref().map(|it| it.name);
            return wanted.push(key(false, id.name, attribute).into());
        }
        InlineExpression::TermReference {
            id,
            attribute,
            arguments,
        } => {
            // A term need not have the attribute that is asked for.
            let attributes = [None, attribute.as_ref().map(|it| it.name)];
            wanted.extend(attributes.map(|it| key(true, id.name, it).into()));
            arguments.as_ref()
        }
        InlineExpression::FunctionReference { arguments, .. } => Some(arguments),
        _ => None,
    };
    if let Some(given) = arguments {
        let named = given.named.iter().map(|it| &it.value);
        for value in given.positional.iter().chain(named) {
            in_inline(value, wanted);
        }
    }
}
