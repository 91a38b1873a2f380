//! Changes the texts in a Fluent file, and not one other byte of it.

use std::collections::HashMap;

use fluent_syntax::{ast::Entry, parser};

use crate::studio::catalog::message_of;
use crate::studio::wording::{is_blank, to_fluent};

/// A message or a term.
#[derive(Default)]
struct Message {
    /// The comments and blank lines before it, then its key and `=`.
    lead: String,
    value: String,
    /// Each one's name, what leads up to its text, and its text.
    attributes: Vec<(String, String, String)>,
}

pub struct FluentFile {
    messages: Vec<Message>,
    by_key: HashMap<String, usize>,
    /// What follows the last message.
    tail: String,
    newline: &'static str,
}

impl FluentFile {
    /// The text has loaded as part of a story, so it has no mistakes.
    pub fn new(text: &str) -> Self {
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut file = Self {
            messages: Vec::new(),
            by_key: HashMap::new(),
            tail: String::new(),
            newline,
        };
        // The parser hands out slices of the text, so their addresses are their places.
        let start = |slice: &str| slice.as_ptr().addr() - text.as_ptr().addr();
        let after_equals =
            |name: &str| start(name) + text[start(name)..].find('=').map_or(0, |at| at + 1);
        let resource = parser::parse(text).unwrap_or_else(|(read, _)| read);
        let entries = resource.body.iter().filter_map(|entry| match entry {
            Entry::Message(message) => Some(("", message.id.name, &message.attributes)),
            Entry::Term(term) => Some(("-", term.id.name, &term.attributes)),
            _ => None,
        });
        let (mut entries, mut done) = (entries.peekable(), 0);
        let mut take = |end: usize| text[std::mem::replace(&mut done, end)..end].to_owned();
        while let Some((dash, name, attributes)) = entries.next() {
            let limit = entries
                .peek()
                .map_or(text.len(), |(dash, next, _)| start(next) - dash.len());
            let own = &text[start(name)..limit];
            let end = start(name)
                + own[..own.find("\n#").unwrap_or(own.len())]
                    .trim_end_matches(is_blank)
                    .len();
            let end_before = |nth: usize| {
                attributes.get(nth).map_or(end, |next| {
                    text[..start(next.id.name) - 1]
                        .trim_end_matches(is_blank)
                        .len()
                })
            };
            let mut message = Message {
                lead: take(after_equals(name)),
                value: take(end_before(0)),
                ..Message::default()
            };
            for (nth, attribute) in attributes.iter().enumerate() {
                let name = attribute.id.name;
                message.attributes.push((
                    name.to_owned(),
                    take(after_equals(name)),
                    take(end_before(nth + 1)),
                ));
            }
            file.by_key
                .insert(format!("{dash}{name}"), file.messages.len());
            file.messages.push(message);
        }
        file.tail = take(text.len());
        file
    }

    /// The keys of its messages and terms.
    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.by_key.keys().map(String::as_str)
    }

    /// Whether it has the message that this key is, or is an attribute of.
    fn has(&self, key: &str) -> bool {
        self.by_key.contains_key(message_of(key))
    }

    pub fn set(&mut self, key: &str, cell: &str) {
        let (name, newline) = (message_of(key), self.newline);
        if !self.has(key) {
            let mut lead = std::mem::replace(&mut self.tail, newline.to_owned());
            if !(lead.ends_with('\n') || lead.is_empty() && self.messages.is_empty()) {
                lead.push_str(newline);
            }
            // A comment just above a message would become that message's.
            if lead
                .lines()
                .last()
                .is_some_and(|line| line.starts_with('#'))
            {
                lead.push_str(newline);
            }
            self.by_key.insert(name.to_owned(), self.messages.len());
            self.messages.push(Message {
                lead: format!("{lead}{name} ="),
                ..Message::default()
            });
        }
        let (message, fluent) = (&mut self.messages[self.by_key[name]], to_fluent(cell));
        let Some((_, attribute)) = key.split_once('.') else {
            message.value = fluent.replace('\n', newline);
            return;
        };
        let fluent = fluent.replace("\n ", "\n     ").replace('\n', newline);
        match message
            .attributes
            .iter_mut()
            .find(|(name, ..)| name == attribute)
        {
            Some((.., text)) => *text = fluent,
            None => message.attributes.push((
                attribute.to_owned(),
                format!("{newline}    .{attribute} ="),
                fluent,
            )),
        }
    }

    pub fn text(&self) -> String {
        let parts = self.messages.iter().flat_map(|message| {
            let attributes = message
                .attributes
                .iter()
                .flat_map(|(_, lead, text)| [lead, text]);
            [&message.lead, &message.value]
                .into_iter()
                .chain(attributes)
        });
        parts.chain([&self.tail]).map(String::as_str).collect()
    }
}
