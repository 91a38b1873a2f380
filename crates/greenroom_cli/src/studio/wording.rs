//! One text, as a cell of a sheet and as Fluent.
//!
//! A cell is a Fluent pattern without the rules that only a file needs: it has no indent, and any
//! of its lines may start with `[`, `*` or `.`. Only braces are special.

use std::collections::BTreeSet;

use fluent_syntax::ast::{
    CallArguments, Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use fluent_syntax::{parser, unicode::unescape_unicode_to_string};
use greenroom_story::tools::fluent_hazard;
use unicode_segmentation::UnicodeSegmentation;

use super::aliases::Aliases;

const INDENT: &str = "\n    ";
/// Keeps the blank space beside it, which Fluent and spreadsheets would trim.
const NOTHING: &str = "{\"\"}";
/// Markup that stands for words, and so differs between languages.
const REPLACEMENTS: [&str; 3] = ["select", "plural", "ordinal"];

#[derive(Clone, Default)]
pub struct Wording {
    /// The same for any two ways of writing one pattern.
    pub cell: String,
    /// The default variants only, with markup and placeholders still in.
    usual: String,
    /// The variables that it shows. Those that only pick a variant are not among them.
    pub shown: BTreeSet<String>,
    /// The keys of the terms and messages that it refers to.
    pub references: BTreeSet<String>,
}

impl Wording {
    pub fn of(pattern: &Pattern<&str>, aliases: &Aliases) -> Self {
        let mut writer = Writer {
            aliases,
            wording: Self::default(),
        };
        let (mut cell, usual) = writer.pattern(pattern, true);
        if cell.is_empty() || cell.starts_with(is_blank) {
            cell.insert_str(0, NOTHING);
        }
        if cell.ends_with(is_blank) {
            cell.push_str(NOTHING);
        }
        Self {
            cell,
            usual,
            ..writer.wording
        }
    }

    /// Reads a cell, or says what is wrong with it.
    pub fn parse(cell: &str, aliases: &Aliases) -> Result<Self, String> {
        let source = format!("key ={}\n", to_fluent(cell));
        if let Some(hazard) = fluent_hazard(&source) {
            return Err(hazard.message().to_owned());
        }
        match parser::parse(source.as_str())
            .map(|resource| resource.body)
            .as_deref()
        {
            Ok([Entry::Message(message)]) if message.attributes.is_empty() => message
                .value
                .as_ref()
                .map(|value| Self::of(value, aliases))
                .ok_or("it is empty".into()),
            Ok(_) => Err("it is more than one text".into()),
            Err((_, errors)) => Err(errors.first().map(ToString::to_string).unwrap_or_default()),
        }
    }

    /// The words alone.
    pub fn words(&self) -> String {
        split_markup(&self.usual).0
    }

    /// In characters as a reader counts them.
    pub fn length(&self) -> usize {
        self.words().graphemes(true).count()
    }

    /// Its tags, without their properties: `[wave]`, `[/wave]`.
    /// Readings over characters are each language's own affair, and are left out.
    pub fn markup(&self) -> BTreeSet<String> {
        let mut tags = split_markup(&self.usual).1;
        tags.retain(|tag| !matches!(&**tag, "[ruby]" | "[/ruby]"));
        tags
    }
}

pub fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r' | '\n')
}

/// What follows `key =` in a Fluent file.
pub fn to_fluent(cell: &str) -> String {
    if !cell.contains('\n') {
        return format!(" {cell}");
    }
    let (mut fluent, mut depth) = (String::new(), 0_usize);
    for line in cell.split('\n') {
        let text = line.trim_start_matches(' ');
        fluent.push_str(if text.is_empty() { "\n" } else { INDENT });
        // Inside braces, a bracket starts a variant.
        if text.starts_with('.') || (depth == 0 && text.starts_with(['[', '*'])) {
            let indent = &line[..line.len() - text.len()];
            fluent.push_str(&format!("{indent}{{\"{}\"}}{}", &text[..1], &text[1..]));
        } else if !text.is_empty() {
            fluent.push_str(line);
        }
        let count = |brace: char| {
            line.matches(brace).count() - line.matches(&format!("{{\"{brace}\"}}")).count()
        };
        depth = (depth + count('{')).saturating_sub(count('}'));
    }
    fluent
}

struct Writer<'a> {
    aliases: &'a Aliases,
    wording: Wording,
}

impl Writer<'_> {
    /// The pattern as a cell has it, and its usual reading.
    fn pattern(&mut self, pattern: &Pattern<&str>, is_outermost: bool) -> (String, String) {
        let (mut cell, mut usual) = (String::new(), String::new());
        for element in &pattern.elements {
            let (written, read) = match element {
                PatternElement::TextElement { value } => {
                    (value.replace("\r\n", "\n"), value.replace('\r', ""))
                }
                PatternElement::Placeable { expression } => {
                    self.placeable(expression, is_outermost)
                }
            };
            cell.push_str(&written);
            usual.push_str(&read);
        }
        (cell, usual)
    }

    fn placeable(&mut self, expression: &Expression<&str>, is_outermost: bool) -> (String, String) {
        match expression {
            Expression::Inline(InlineExpression::StringLiteral { value }) => {
                let text = unescape_unicode_to_string(value).into_owned();
                (
                    if is_outermost {
                        escape(&text)
                    } else {
                        format!("{{\"{value}\"}}")
                    },
                    text,
                )
            }
            Expression::Inline(inline) => {
                let written = format!("{{ {} }}", self.inline(inline, true));
                let bare = self.aliases.forms().find(|(_, full)| *full == written);
                let written = bare.map_or(written, |(bare, _)| bare);
                (written.clone(), written)
            }
            Expression::Select { selector, variants } => {
                let (mut cell, mut usual) = (
                    format!("{{ {} ->", self.inline(selector, false)),
                    String::new(),
                );
                for variant in variants {
                    let (VariantKey::Identifier { name: key }
                    | VariantKey::NumberLiteral { value: key }) = variant.key;
                    let (written, read) = self.pattern(&variant.value, false);
                    let written = written.replace('\n', "\n        ");
                    let star = if variant.default { '*' } else { ' ' };
                    cell.push_str(&format!("\n   {star}[{key}] {written}"));
                    if variant.default {
                        usual = read;
                    }
                }
                (cell + "\n}", usual)
            }
        }
    }

    fn inline(&mut self, inline: &InlineExpression<&str>, is_shown: bool) -> String {
        let (dash, id, attribute, arguments) = match inline {
            InlineExpression::StringLiteral { value } => return format!("\"{value}\""),
            InlineExpression::NumberLiteral { value } => return (*value).to_owned(),
            InlineExpression::Placeable { expression } => {
                return self.placeable(expression, false).0;
            }
            InlineExpression::VariableReference { id } => {
                let name = format!(
                    "${}",
                    self.aliases
                        .names
                        .get(id.name)
                        .map_or(id.name, String::as_str)
                );
                self.wording.shown.extend(is_shown.then(|| name.clone()));
                return name;
            }
            InlineExpression::FunctionReference { id, arguments } => {
                return format!("{}{}", id.name, self.arguments(arguments, is_shown));
            }
            InlineExpression::MessageReference { id, attribute } => ("", id, attribute, &None),
            InlineExpression::TermReference {
                id,
                attribute,
                arguments,
            } => ("-", id, attribute, arguments),
        };
        let attribute = attribute
            .as_ref()
            .map(|one| format!(".{}", one.name))
            .unwrap_or_default();
        let key = format!("{dash}{}{attribute}", id.name);
        self.wording.references.insert(key.clone());
        key + &arguments
            .as_ref()
            .map(|given| self.arguments(given, is_shown))
            .unwrap_or_default()
    }

    fn arguments(&mut self, arguments: &CallArguments<&str>, is_shown: bool) -> String {
        let positional = arguments
            .positional
            .iter()
            .map(|value| (String::new(), value));
        let named = arguments
            .named
            .iter()
            .map(|one| (format!("{}: ", one.name.name), &one.value));
        let written: Vec<_> = positional
            .chain(named)
            .map(|(name, value)| name + &self.inline(value, is_shown))
            .collect();
        format!("({})", written.join(", "))
    }
}

fn escape(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '{' | '}' => format!("{{\"{character}\"}}"),
        '\n' | '\t' => character.to_string(),
        _ if character.is_control() => format!("{{\"\\u{:04X}\"}}", u32::from(character)),
        _ => character.to_string(),
    });
    escaped.collect()
}

/// The words of a text, and its tags.
fn split_markup(mut rest: &str) -> (String, BTreeSet<String>) {
    let (mut words, mut tags) = (String::new(), BTreeSet::new());
    while let Some(at) = rest.find(['[', '\\']) {
        words.push_str(&rest[..at]);
        rest = &rest[at..];
        let length = if let Some((name, length)) = tag(rest) {
            tags.insert(name);
            length
        } else {
            let escaped =
                usize::from(rest.starts_with('\\') && rest[1..].starts_with(['[', ']', ':', '\\']));
            words.push_str(&rest[escaped..=escaped]);
            escaped + 1
        };
        rest = &rest[length..];
    }
    (words + rest, tags)
}

/// The tag that the text starts with, and its length.
fn tag(text: &str) -> Option<(String, usize)> {
    let after = text.strip_prefix('[')?;
    let inside = &after[..after
        .find(['[', ']'])
        .filter(|end| after[*end..].starts_with(']'))?];
    let (name, properties) = inside.split_at(inside.find([' ', '=']).unwrap_or(inside.len()));
    let is_name = !name.is_empty()
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "/_-".contains(c));
    let has_only_properties = properties.contains('=') || matches!(properties.trim(), "" | "/");
    let name = if name == "/" {
        name
    } else {
        name.trim_end_matches('/')
    };
    (is_name && has_only_properties && !REPLACEMENTS.contains(&name))
        .then(|| (format!("[{name}]"), inside.len() + 2))
}
