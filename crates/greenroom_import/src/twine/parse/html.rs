//! The HTML in a passage.

use html5gum::{StartTag, Token};

use super::library::is_among;
use super::{Parser, code};
use crate::twine::container::{attribute, tokens};
use crate::twine::syntax::{Kind, Link, Node, Note};

/// Each of these starts and ends a line.
const BLOCKS: &str = "p div br hr li ul ol dl dt dd h1 h2 h3 h4 h5 h6 blockquote center table tr \
    section article header footer main nav aside pre label figure figcaption details summary \
    form fieldset legend";
/// These only group their words.
const GROUPS: &str = "span small big code tt kbd q abbr td th tbody thead font a html body";
/// What is in these is not for reading.
const OPAQUE: &str = "script style audio video iframe svg canvas select textarea object button \
    progress meter template title noscript";
const EMPTY: &str = "br hr img input source link meta embed wbr area col track";
/// Elements that are opened and never closed are forgotten past this many.
const MOST_OPEN: usize = 200;

fn markup_of(element: &str) -> Option<&'static str> {
    Some(match element {
        "b" | "strong" => "b",
        "i" | "em" | "cite" => "i",
        "u" | "ins" => "u",
        "s" | "strike" | "del" => "s",
        "sub" => "sub",
        "sup" => "sup",
        "mark" => "mark",
        _ => return None,
    })
}

/// A colour as our markup takes it: a name, or six hexadecimal digits.
pub(super) fn colour(typed: &str) -> Option<String> {
    let typed = typed.trim().trim_matches(['"', '\'']);
    match typed.strip_prefix('#') {
        Some(hex) if !hex.bytes().all(|it| it.is_ascii_hexdigit()) => None,
        Some(hex) if hex.len() == 3 => Some(hex.chars().flat_map(|it| [it, it]).collect()),
        Some(hex) => (hex.len() == 6).then(|| hex.into()),
        None => (!typed.is_empty() && typed.bytes().all(|it| it.is_ascii_alphabetic()))
            .then(|| typed.into()),
    }
}

impl Parser<'_> {
    /// The markup that some CSS comes to. The rest of it is reported.
    pub(super) fn css(&mut self, start: usize, css: &str) -> Vec<(&'static str, String)> {
        let mut styles = Vec::new();
        for rule in css.split(';').filter(|it| !it.trim().is_empty()) {
            match rule
                .split_once(':')
                .map(|(key, value)| (key.trim(), value.trim()))
            {
                Some(("color", value)) if let Some(colour) = colour(value) => {
                    styles.push(("color", colour))
                }
                Some(("font-weight", "bold")) => styles.push(("b", String::new())),
                Some(("font-style", "italic")) => styles.push(("i", String::new())),
                _ => self.note(start, Note::PageEffect("CSS".into())),
            }
        }
        styles
    }

    pub(super) fn html(&mut self, out: &mut Vec<Node>) -> bool {
        let (start, rest) = (self.at, self.rest());
        if let Some(name) = rest.strip_prefix('&') {
            let length = 1 + code::name_length(name, "#");
            let typed = rest.get(..=length).filter(|it| it.ends_with(';'));
            let Some(Token::String(text)) = typed.and_then(|it| tokens(it).next()) else {
                return false;
            };
            self.at += length + 1;
            out.push(self.node(start, Kind::Verbatim(String::from_utf8_lossy(&text).into())));
            return true;
        }
        let name = rest
            .strip_prefix("</")
            .or(rest.strip_prefix('<'))
            .unwrap_or_default();
        let after = &name[code::name_length(name, "-")..];
        if !name.starts_with(|it: char| it.is_ascii_alphabetic())
            || !after.starts_with([' ', '\t', '\n', '/', '>'])
            || name.starts_with("nowiki>")
        {
            return false;
        }
        match tokens(rest).next() {
            Some(Token::StartTag(tag)) => {
                self.at += rest.ceil_char_boundary(tag.span.end.max(1));
                self.element(start, &tag, out);
            }
            Some(Token::EndTag(tag)) => {
                self.at += rest.ceil_char_boundary(tag.span.end.max(1));
                self.end_element(start, &String::from_utf8_lossy(&tag.name), out);
            }
            _ => {
                self.spend(rest.len());
                return false;
            }
        }
        true
    }

    /// Opens an element, or SugarCube's `@@`, with its styles and the names that select it.
    pub(super) fn open_element(
        &mut self,
        (start, name): (usize, &str),
        styles: Vec<(&'static str, String)>,
        selectors: Vec<String>,
        out: &mut Vec<Node>,
    ) {
        let closers = styles.iter().map(|(name, _)| Kind::Close(name));
        let closers = closers.chain(selectors.iter().cloned().map(Kind::Leave));
        if self.elements.len() == MOST_OPEN {
            self.elements.remove(0);
        }
        self.elements.push((name.into(), closers.collect()));
        let openers = styles
            .into_iter()
            .map(|(name, value)| Kind::Open(name, value));
        let openers = openers.chain(selectors.into_iter().map(Kind::Enter));
        out.extend(openers.map(|kind| self.node(start, kind)));
    }

    pub(super) fn end_element(&mut self, start: usize, name: &str, out: &mut Vec<Node>) {
        if let Some(open) = self.elements.iter().rposition(|(it, _)| it == name) {
            for (_, closers) in self.elements.split_off(open) {
                out.extend(closers.into_iter().map(|kind| self.node(start, kind)));
            }
        }
        match name {
            "td" | "th" => out.push(self.node(start, Kind::Text(" ".into()))),
            _ if is_among(BLOCKS, name) => out.push(self.node(start, Kind::Break)),
            _ => {}
        }
    }

    fn element(&mut self, start: usize, tag: &StartTag<usize>, out: &mut Vec<Node>) {
        let name = &*String::from_utf8_lossy(&tag.name);
        let is_empty = tag.self_closing || is_among(EMPTY, name);
        let passage = attribute(tag, "data-passage");
        let is_link = !passage.is_empty() && !is_empty;
        if is_link || (is_among(OPAQUE, name) && !is_empty) {
            let (from, close) = (self.at, format!("</{name}>"));
            let end = self
                .find(from, &close)
                .or_else(|| self.find(from, &close.to_uppercase()));
            let to_the_end = matches!(name, "script" | "style").then_some(self.text.len());
            self.at = end
                .map(|end| end + close.len())
                .or(to_the_end)
                .unwrap_or(from);
            if is_link {
                let link = Link {
                    label: self.within(from..end.unwrap_or(from)),
                    target: Some(self.target(passage.trim())),
                    body: self.statements(&attribute(tag, "data-setter"), &(start..self.at)),
                    ..Link::default()
                };
                return out.extend(self.link_nodes(start, link));
            }
        }
        let is_known =
            is_among(BLOCKS, name) || is_among(GROUPS, name) || markup_of(name).is_some();
        match name {
            "script" => return self.note(start, Note::Script),
            "a" => self.note(start, Note::PageEffect("a link to the web".into())),
            _ if !is_known => return self.note(start, Note::effect(format!("<{name}>"))),
            _ if is_among(BLOCKS, name) => out.push(self.node(start, Kind::Break)),
            _ => {}
        }
        let mut styles = self.css(start, &attribute(tag, "style"));
        styles.extend(markup_of(name).map(|it| (it, String::new())));
        styles.extend(colour(&attribute(tag, "color")).map(|it| ("color", it)));
        for key in tag.attributes.keys() {
            match &key[..] {
                b"id" | b"style" | b"color" | b"href" | b"target" => {}
                [b'o', b'n', ..] => self.note(start, Note::Script),
                _ => self.note(start, Note::PageEffect("CSS".into())),
            }
        }
        let (id, classes) = (attribute(tag, "id"), attribute(tag, "class"));
        let selectors = id.split_whitespace().map(|it| format!("#{it}"));
        let selectors = selectors.chain(classes.split_whitespace().map(|it| format!(".{it}")));
        if !is_empty {
            self.open_element((start, name), styles, selectors.collect(), out);
        }
    }
}
