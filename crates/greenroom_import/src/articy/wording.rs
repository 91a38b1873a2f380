//! Turns articy's text into a line's: rich text into markup, and tokens into values.

use greenroom_story::{Locale, escape_markup};

use super::object::Object;
use super::project::Project;
use super::scripts::Scripts;
use crate::rich_text::{self, LONGEST_TAG};

/// What articy writes as BBCode.
const STYLES: [&str; 6] = ["b", "i", "u", "s", "color", "size"];

/// Converts one text in each of its languages, which share their values.
pub(super) struct Wording<'a> {
    project: &'a Project<'a>,
    scripts: &'a Scripts,
    owner: &'a Object,
    /// The facts that `{0}`, `{1}` and so on show.
    pub facts: Vec<String>,
    /// Tokens that are shown as typed, or without their format.
    pub unsupported: Vec<String>,
}

impl<'a> Wording<'a> {
    pub fn new(project: &'a Project<'a>, scripts: &'a Scripts, owner: &'a Object) -> Self {
        Self {
            project,
            scripts,
            owner,
            facts: Vec::new(),
            unsupported: Vec::new(),
        }
    }

    pub fn convert(&mut self, text: &str, locale: Option<&Locale>) -> String {
        let text = text.trim().replace("\r\n", "\n");
        let (mut rest, mut converted) = (text.as_str(), String::new());
        while let Some(at) = rest.find(['[', '\\']) {
            converted.push_str(&escape_markup(&rest[..at]));
            rest = &rest[at..];
            let (piece, length) = self.special(rest, &text, locale).unwrap_or_else(|| {
                let at = usize::from(rest.starts_with("\\[") || rest.starts_with("\\]"));
                (escape_markup(&rest[at..=at]).into_owned(), at + 1)
            });
            converted.push_str(&piece);
            rest = &rest[length..];
        }
        decode_entities(&rich_text::to_markup(
            (converted + &escape_markup(rest)).into(),
        ))
    }

    /// The tag or token that `rest` starts with, and its length.
    fn special(
        &mut self,
        rest: &str,
        whole: &str,
        locale: Option<&Locale>,
    ) -> Option<(String, usize)> {
        let inside = rest[..rest.floor_char_boundary(LONGEST_TAG)]
            .strip_prefix('[')?
            .split_once(']')?
            .0;
        let (name, value) = inside.split_once('=').unwrap_or((inside, ""));
        let style = name.trim_start_matches('/');
        let piece = if STYLES.contains(&style) && whole.contains(&format!("[/{style}]")) {
            rich_text::opening(name, &value.replace(['{', '}'], "")) + "]"
        } else {
            self.token(inside, locale)?
        };
        Some((piece, inside.len() + 2))
    }

    /// Brackets are also how writers mark actions, so only what names something is a token.
    fn token(&mut self, token: &str, locale: Option<&Locale>) -> Option<String> {
        let (source, has_format) = token
            .split_once(':')
            .map_or((token, false), |(source, _)| (source, true));
        let shown = self.source(source, locale);
        let is_name = |part: &str| !part.is_empty() && !part.contains(char::is_whitespace);
        let is_meant =
            source.starts_with('$') || (source.contains('.') && source.split('.').all(is_name));
        if is_meant
            && (has_format || shown.is_none())
            && !self.unsupported.iter().any(|known| known == token)
        {
            self.unsupported.push(token.to_owned());
        }
        shown
    }

    fn source(&mut self, source: &str, locale: Option<&Locale>) -> Option<String> {
        let project = self.project;
        if project.variables.contains_key(source) {
            return Some(self.show(source));
        }
        let (object, path) = source.split_once('.')?;
        let object = match object.to_lowercase().as_str() {
            "$self" => self.owner,
            "$speaker" => &project.objects[project.speaker_of(self.owner)?],
            _ => &project.objects[project.find(object)?],
        };
        let fact = format!("{}.{path}", object.name);
        let (exported, _) = project.value(object, path)?;
        if self.scripts.uses.written.contains(&fact) {
            return Some(self.show(&fact));
        }
        let translated = locale.and_then(|locale| {
            project
                .translations(object, path)
                .remove(&Some(locale.clone()))
        });
        Some(escape_markup(&translated.unwrap_or_else(|| exported.to_string())).into_owned())
    }

    fn show(&mut self, fact: &str) -> String {
        let index = self
            .facts
            .iter()
            .position(|known| known == fact)
            .unwrap_or_else(|| {
                self.facts.push(fact.to_owned());
                self.facts.len() - 1
            });
        format!("{{{index}}}")
    }
}

/// articy writes these for the characters that rich text would take for its own.
fn decode_entities(text: &str) -> String {
    const ENTITIES: [(&str, &str); 7] = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&apos;", "'"),
        ("&#39;", "'"),
        ("&nbsp;", "\u{A0}"),
        // Last, so that `&amp;lt;` is decoded once.
        ("&amp;", "&"),
    ];
    let decode = |text: String, (entity, character): &(&str, &str)| text.replace(entity, character);
    match text.contains('&') {
        true => ENTITIES.iter().fold(text.into(), decode),
        false => text.into(),
    }
}
