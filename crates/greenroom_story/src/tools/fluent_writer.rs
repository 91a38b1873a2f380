//! Writes a locale's text as Fluent.

use fluent_syntax::ast;

use crate::{
    Locale, Story, ValueType,
    arena::{KeyIx, Map, Set},
    code::{Fact, Op},
    fluent_key,
    graph::{Line, Speaker},
    limits,
    text::{
        Catalog, Entry,
        template::{self, Piece},
    },
};

/// One of a line's arguments, as written files have it.
pub(super) struct Variable {
    pub name: String,
    /// `None` where the name alone finds the fact.
    pub value: Option<String>,
    is_number: bool,
}

pub(super) fn variables(story: &Story, line: &Line) -> Vec<Variable> {
    let code = &story.code;
    // Text that is Fluent already has settled on the names and types.
    let mut catalogs = story.texts.catalogs.iter();
    let is_settled = catalogs.any(|catalog| matches!(catalog.entry(line.text), Entry::Fluent));
    let variables = line.args.of(&story.graph.args).iter().map(|arg| {
        let (name, value) = (arg.name.to_string(), code.show(arg.value).to_string());
        let is_number = code.may_be_number(arg.value);
        // Fluent shows a bool as `true`, and a template shows it as `True`.
        if !is_settled
            && !code.is_loose(arg.value)
            && code.type_of(arg.value) == Some(ValueType::Bool)
        {
            return Variable {
                name,
                value: Some(format!("string({value})")),
                is_number,
            };
        }
        if let Op::Fact(fact) = *code.op(arg.value)
            && let Fact::Stored { .. } = code.facts[fact]
            && let key = fluent_key(code.facts.name(fact))
            && (key == name || !(is_settled || key.starts_with("arg")))
        {
            return Variable {
                name: key.into(),
                value: None,
                is_number,
            };
        }
        Variable {
            name,
            value: Some(value),
            is_number,
        }
    });
    variables.collect()
}

/// Every text that the story has in exactly this locale. Fluent sources come first, as they were.
pub fn write_fluent(story: &Story, locale: &Locale) -> String {
    write(story, locale, variables)
}

/// As [`write_fluent`], with numbers as bare variables, which each language shows in its own way.
pub fn write_fluent_to_translate(story: &Story, locale: &Locale) -> String {
    write(story, locale, |story, line| {
        let mut variables = variables(story, line);
        variables.iter_mut().for_each(|one| one.is_number = false);
        variables
    })
}

fn write(story: &Story, locale: &Locale, variables: fn(&Story, &Line) -> Vec<Variable>) -> String {
    let graph = &story.graph;
    let Some(catalog) = story
        .texts
        .catalogs
        .iter()
        .find(|catalog| catalog.locale == *locale)
    else {
        return String::new();
    };
    let (mut out, mut copied) = (String::new(), Set::default());
    for resource in &catalog.fluent.resources {
        out.extend([resource.source(), "\n"]);
        copied.extend(resource.entries().filter_map(|entry| match entry {
            ast::Entry::Message(message) => message.value.as_ref().map(|_| message.id.name),
            _ => None,
        }));
    }
    let is_due =
        |key: &KeyIx| catalog.has(*key) && !copied.contains(&*fluent_key(graph.keys.name(*key)));
    // A text with no line of its own takes its values from a shadow.
    let shadows: Map<_, _> = graph
        .lines
        .items
        .iter()
        .map(|line| (line.text, line))
        .collect();
    for key in graph
        .keys
        .indices()
        .filter(|key| graph.keys[*key].is_none())
        .filter(is_due)
    {
        let variables = shadows.get(&key).map(|line| variables(story, line));
        out.push_str(&message(
            story,
            catalog,
            key,
            &variables.unwrap_or_default(),
        ));
    }
    let mut talk = None;
    for line in graph.lines.items.iter().filter(|line| is_due(&line.id)) {
        let body = graph.body_of(line.node);
        if talk.replace(body.talk) != Some(body.talk) {
            let gap = if out.is_empty() { "" } else { "\n" };
            out.push_str(&format!(
                "{gap}## {}\n\n",
                one_line(graph.talks.name(body.talk))
            ));
        }
        if let Some(Speaker::Named(speaker)) = line.speaker {
            out.push_str(&format!("# {}\n", one_line(graph.speakers.name(speaker))));
        }
        out.push_str(&message(story, catalog, line.id, &variables(story, line)));
    }
    out
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn message(story: &Story, catalog: &Catalog, key: KeyIx, variables: &[Variable]) -> String {
    let mut pattern = String::new();
    match catalog.entry(key) {
        Entry::Plain(range) => push_text(catalog.slice(range), &mut pattern),
        Entry::Template(range) => {
            let mut pieces = template::pieces(catalog.slice(range));
            pattern = variant(&mut pieces, variables, 1).0;
        }
        Entry::Fluent | Entry::Missing => {}
    }
    format!(
        "{} = {}\n",
        fluent_key(story.graph.keys.name(key)),
        guarded(&pattern)
    )
}

/// Fluent trims a pattern, and refuses an empty one.
fn guarded(pattern: &str) -> String {
    let guard = |is_needed| if is_needed { "{\"\"}" } else { "" };
    let before = guard(pattern.chars().next().is_none_or(char::is_whitespace));
    format!(
        "{before}{pattern}{}",
        guard(pattern.ends_with(char::is_whitespace))
    )
}

/// The pattern of one variant or of a whole text, and whether another variant follows.
fn variant<'a>(
    pieces: &mut dyn Iterator<Item = Piece<'a>>,
    variables: &[Variable],
    depth: usize,
) -> (String, bool) {
    let (mut pattern, mut text, mut has_next) = (String::new(), String::new(), false);
    while let Some(piece) = pieces.next() {
        match piece {
            Piece::Argument(index, _)
                if let Some(Variable {
                    name, is_number, ..
                }) = variables.get(index) =>
            {
                push_text(&std::mem::take(&mut text), &mut pattern);
                // Fluent groups the digits of a number, and a template does not.
                pattern.push_str(&match is_number {
                    true => format!("{{ NUMBER(${name}, useGrouping: \"false\") }}"),
                    false => format!("{{ ${name} }}"),
                });
            }
            Piece::Argument(_, typed) | Piece::Markup(typed) => text.push_str(typed),
            Piece::Variants(index) if depth <= limits::NESTING => {
                push_text(&std::mem::take(&mut text), &mut pattern);
                let selector = variables
                    .get(index)
                    .map_or("0".into(), |it| format!("${}", it.name));
                let indent = "    ".repeat(depth);
                pattern.push_str(&format!("{{ {selector} ->"));
                for number in 0.. {
                    let (inner, has_next) = variant(pieces, variables, depth + 1);
                    let star = if has_next { ' ' } else { '*' };
                    pattern.push_str(&format!("\n{indent}{star}[{number}] {}", guarded(&inner)));
                    if !has_next {
                        break;
                    }
                }
                pattern.push_str(&format!("\n{indent}}}"));
            }
            Piece::Variants(_) => {}
            Piece::NextVariant | Piece::EndOfVariants => {
                has_next = matches!(piece, Piece::NextVariant);
                break;
            }
        }
    }
    push_text(&text, &mut pattern);
    (pattern, has_next)
}

/// A message may have only so many placeables, and each escape is one.
const MOST_ESCAPES: usize = 8;

fn push_text(text: &str, pattern: &mut String) {
    let is_special = |c: char| c == '{' || c == '}' || c.is_control();
    if text.matches(is_special).count() > MOST_ESCAPES {
        return push_literal(text, pattern);
    }
    for character in text.chars() {
        match is_special(character) {
            true => push_literal(character.encode_utf8(&mut [0; 4]), pattern),
            false => pattern.push(character),
        }
    }
}

fn push_literal(text: &str, pattern: &mut String) {
    pattern.push_str("{\"");
    for character in text.chars() {
        match character {
            '"' | '\\' => pattern.extend(['\\', character]),
            _ if character.is_control() => {
                pattern.push_str(&format!("\\u{:04X}", u32::from(character)))
            }
            _ => pattern.push(character),
        }
    }
    pattern.push_str("\"}");
}
