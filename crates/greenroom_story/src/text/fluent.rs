//! Formats the Fluent messages of one locale.
//!
//! fluent-bundle's own resolver takes plural rules that are wrong for Arabic and others, with no
//! way to replace them, and forgets a term's arguments at the first term inside it.

mod excerpt;

use std::{borrow::Cow, sync::Arc};

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{
    CallArguments, Entry, Expression, Identifier, InlineExpression, Pattern, PatternElement,
    VariantKey,
};
use fluent_syntax::unicode::unescape_unicode_to_string;

use super::{
    key::fluent_key,
    number_options::NumberOptions,
    numbers::fence_number,
    plural,
    template::{FENCES, fence},
};
use crate::{Locale, Value, arena::Map, limits};

/// Messages that each repeat the next would otherwise grow without end.
const MOST_PLACEABLES: usize = 1_000;

#[derive(Default)]
pub(crate) struct Messages {
    pub resources: Vec<Arc<FluentResource>>,
    /// The resource and entry of each `message`, `-term` and `.attribute` of either.
    places: Map<Box<str>, (usize, usize)>,
}

type Name<'a> = Identifier<&'a str>;

fn key<'a>(is_term: bool, id: &'a str, attribute: Option<&str>) -> Cow<'a, str> {
    let dash = if is_term { "-" } else { "" };
    match attribute {
        None if !is_term => id.into(),
        None => format!("{dash}{id}").into(),
        Some(attribute) => format!("{dash}{id}.{attribute}").into(),
    }
}

/// Each pattern of an entry, with its key.
fn patterns<'a>(
    entry: &'a Entry<&'a str>,
) -> impl Iterator<Item = (Cow<'a, str>, &'a Pattern<&'a str>)> {
    let (is_term, id, value, attributes) = match entry {
        Entry::Message(it) => (false, it.id.name, it.value.as_ref(), &it.attributes[..]),
        Entry::Term(it) => (true, it.id.name, Some(&it.value), &it.attributes[..]),
        _ => (false, "", None, &[][..]),
    };
    let attributes = attributes.iter().map(|it| (Some(it.id.name), &it.value));
    let all = value.map(|it| (None, it)).into_iter().chain(attributes);
    all.map(move |(attribute, pattern)| (key(is_term, id, attribute), pattern))
}

impl Messages {
    pub fn add(&mut self, resource: Arc<FluentResource>) {
        for (index, entry) in resource.entries().enumerate() {
            let place = (self.resources.len(), index);
            self.places
                .extend(patterns(entry).map(|(key, _)| (key.into(), place)));
        }
        self.resources.push(resource);
    }

    fn pattern(&self, key: &str) -> Option<&Pattern<&str>> {
        let (resource, entry) = *self.places.get(key)?;
        let own = patterns(self.resources[resource].get_entry(entry)?);
        Some(own.filter(|(name, _)| name == key).last()?.1)
    }

    /// Markup with the values fenced in. A variable that was not given shows as `{$name}`.
    pub fn format(&self, id: &str, args: &[(&str, &Value)], locale: &Locale) -> Option<String> {
        let args = Vec::from_iter(args.iter().map(|&(name, value)| {
            let value = match value {
                Value::Bool(value) => Resolved::Text(if *value { "true" } else { "false" }.into()),
                Value::Number(number) => Resolved::Number(*number, NumberOptions::default()),
                Value::Text(text) => Resolved::Text((**text).into()),
            };
            (name, value)
        }));
        let mut resolver = Resolver {
            messages: self,
            locale,
            placeables: 0,
        };
        Some(resolver.pattern(self.pattern(&fluent_key(id))?, &args))
    }
}

#[derive(Clone)]
enum Resolved<'a> {
    /// Written in the file, so its markup counts.
    Markup(Cow<'a, str>),
    Text(Cow<'a, str>),
    Number(f64, NumberOptions),
}

type Arguments<'a> = [(&'a str, Resolved<'a>)];

/// Loading has refused loops of references, and bounded their depth.
struct Resolver<'a> {
    messages: &'a Messages,
    locale: &'a Locale,
    placeables: usize,
}

impl<'a> Resolver<'a> {
    fn pattern(&mut self, pattern: &'a Pattern<&'a str>, args: &Arguments<'a>) -> String {
        let mut out = String::new();
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => out.push_str(value),
                _ if self.placeables >= MOST_PLACEABLES || out.len() > limits::TEXT_BYTES => {
                    self.placeables = MOST_PLACEABLES;
                    return out + "…";
                }
                PatternElement::Placeable { expression } => {
                    self.placeables += 1;
                    out.push_str(&match self.expression(expression, args) {
                        Resolved::Markup(markup) => markup,
                        Resolved::Text(text) => fence(&text).into(),
                        Resolved::Number(number, options) => {
                            let sign = if options.is_percent { "%" } else { "" };
                            let digits = options.digits(number) + sign;
                            fence_number(&digits, !options.is_ungrouped).into()
                        }
                    });
                }
            }
        }
        out
    }

    fn expression(
        &mut self,
        expression: &'a Expression<&'a str>,
        args: &Arguments<'a>,
    ) -> Resolved<'a> {
        let (selector, variants) = match expression {
            Expression::Inline(inline) => return self.inline(inline, args),
            Expression::Select { selector, variants } => (selector, variants),
        };
        let (word, number) = match self.inline(selector, args) {
            Resolved::Markup(markup) => (markup.replace(FENCES, "").into(), None),
            Resolved::Text(text) => (text, None),
            Resolved::Number(number, options) => {
                let digits = options.digits(number);
                let category = plural::category(&digits, options.is_ordinal, self.locale);
                let rounded = digits.parse().ok().filter(|_| !options.is_percent);
                (category.into(), rounded.or(Some(number)))
            }
        };
        let matching = variants.iter().find(|variant| match variant.key {
            VariantKey::Identifier { name } => name == word,
            VariantKey::NumberLiteral { value } => value.parse::<f64>().ok() == number,
        });
        let chosen = matching.or_else(|| variants.iter().find(|variant| variant.default));
        let markup = chosen.map(|variant| self.pattern(&variant.value, args));
        Resolved::Markup(markup.unwrap_or_default().into())
    }

    fn inline(
        &mut self,
        inline: &'a InlineExpression<&'a str>,
        args: &Arguments<'a>,
    ) -> Resolved<'a> {
        match inline {
            InlineExpression::StringLiteral { value } => {
                Resolved::Markup(unescape_unicode_to_string(value))
            }
            InlineExpression::NumberLiteral { value } => Resolved::Number(
                value.parse().unwrap_or_default(),
                NumberOptions::of_literal(value),
            ),
            InlineExpression::VariableReference { id } => {
                match args.iter().rfind(|(name, _)| *name == id.name) {
                    Some((_, value)) => value.clone(),
                    None => Resolved::Markup(format!("{{${}}}", id.name).into()),
                }
            }
            InlineExpression::Placeable { expression } => self.expression(expression, args),
            // Loading has refused every function but `NUMBER`.
            InlineExpression::FunctionReference { arguments, .. } => self.number(arguments, args),
            InlineExpression::MessageReference { id, attribute } => {
                self.reference(false, id, attribute.as_ref(), args)
            }
            InlineExpression::TermReference {
                id,
                attribute,
                arguments,
            } => {
                let named = arguments.iter().flat_map(|given| &given.named);
                let own = Vec::from_iter(named.map(|it| match self.inline(&it.value, args) {
                    Resolved::Markup(text) => (it.name.name, Resolved::Text(text)),
                    value => (it.name.name, value),
                }));
                self.reference(true, id, attribute.as_ref(), &own)
            }
        }
    }

    fn reference(
        &mut self,
        is_term: bool,
        id: &Name,
        attribute: Option<&Name>,
        args: &Arguments<'a>,
    ) -> Resolved<'a> {
        let key = key(is_term, id.name, attribute.map(|it| it.name));
        Resolved::Markup(match self.messages.pattern(&key) {
            Some(pattern) => self.pattern(pattern, args).into(),
            None => format!("{{{key}}}").into(),
        })
    }

    fn number(&mut self, given: &'a CallArguments<&'a str>, args: &Arguments<'a>) -> Resolved<'a> {
        match given.positional.first().map(|it| self.inline(it, args)) {
            Some(Resolved::Number(number, options)) => {
                let add = |options: NumberOptions, one| options.with(one).unwrap_or(options);
                Resolved::Number(number, given.named.iter().fold(options, add))
            }
            other => other.unwrap_or(Resolved::Markup("NUMBER()".into())),
        }
    }
}
