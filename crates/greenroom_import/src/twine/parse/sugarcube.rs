//! SugarCube's macros, variables and styles.

mod macros;

use super::{Parser, Until, code};
use crate::twine::syntax::{Bytes, Expr, Kind, Link, Node, Note};

/// These have a second tag that divides them.
const DIVIDED: [(&str, &[&str]); 5] = [
    ("if", &["elseif", "else"]),
    ("switch", &["case", "default"]),
    ("timed", &["next"]),
    ("cycle", &["option", "optionsfrom"]),
    ("listbox", &["option", "optionsfrom"]),
];

/// `<<name args>>`
#[derive(Clone)]
struct Tag<'a> {
    name: &'a str,
    args: &'a str,
    at: Bytes,
}

/// The name in the `<<name` or `<</name` that a text starts with, with any slash.
fn tag_name(text: &str) -> Option<&str> {
    let after = text.strip_prefix("<<")?;
    let slash = usize::from(after.starts_with('/'));
    match after[slash..].chars().next()? {
        '=' | '-' if slash == 0 => Some(&after[..1]),
        first => first
            .is_alphabetic()
            .then(|| &after[..slash + code::name_length(&after[slash..], "-")]),
    }
}

fn is_end_of(tag: &str, name: &str) -> bool {
    tag.strip_prefix('/').or(tag.strip_prefix("end")) == Some(name)
}

impl<'a> Parser<'a> {
    pub(super) fn is_at_part_of(&self, name: &str, dividers: &[&str]) -> bool {
        tag_name(self.rest()).is_some_and(|tag| is_end_of(tag, name) || dividers.contains(&tag))
    }

    pub(super) fn sugarcube(&mut self, out: &mut Vec<Node>) -> bool {
        let (start, rest) = (self.at, self.rest());
        if tag_name(rest).is_some() {
            if let Some(tag) = self.tag() {
                let nodes = self.macro_nodes(&tag);
                out.extend(nodes);
            }
        } else if let Some(length) = self.variable_length() {
            self.at += length;
            self.take_members();
            let value = self.expression(&self.text[start..self.at]);
            out.push(self.node(start, Kind::Print(value)));
        } else if rest.starts_with("[img[")
            || rest.starts_with("[<img[")
            || rest.starts_with("[>img[")
        {
            self.image(out);
        } else if self.eat("@@") {
            self.custom_style(start, out);
        } else if rest.starts_with('?')
            && rest[1..].starts_with(|it: char| it.is_ascii_alphabetic())
            && !self.text[..start].ends_with(|it: char| it.is_alphanumeric() || "?!.".contains(it))
        {
            // A template, which only a script can define.
            self.at += 1 + code::name_length(&rest[1..], "-");
            self.note(start, Note::Script);
        } else {
            return false;
        }
        true
    }

    /// The `.field` and `[index]` after a variable in text.
    fn take_members(&mut self) {
        loop {
            let rest = self.rest();
            let length = match rest.strip_prefix('.') {
                Some(field) if field.starts_with(char::is_alphabetic) => {
                    Some(1 + code::name_length(field, ""))
                }
                _ if rest.starts_with('[') && !rest.starts_with("[[") => {
                    let near = &rest[..rest.floor_char_boundary(100)];
                    code::bracket_length(near, self.dialect)
                        .filter(|it| self.expression(&near[..*it]) != Expr::Unread)
                }
                _ => None,
            };
            match length {
                Some(length) => self.at += length,
                None => return,
            }
        }
    }

    /// An image that is a link is named by its title, or else by its passage.
    fn image(&mut self, out: &mut Vec<Node>) {
        let start = self.at;
        let inside = &self.text[self.enclosed("[", "]]")];
        self.note(start, Note::PageEffect("an image".into()));
        let mut parts = inside.split_once('[').unwrap_or_default().1.split("][");
        let title = parts
            .next()
            .and_then(|it| it.split_once('|'))
            .map(|(title, _)| title);
        if let Some(target) = parts.next() {
            let at = start..self.at;
            let link = Link {
                label: vec![Node::new(Kind::Text(title.unwrap_or(target).into()), &at)],
                target: Some(self.target(target.trim())),
                body: self.statements(parts.next().unwrap_or_default(), &at),
                ..Link::default()
            };
            out.extend(self.link_nodes(start, link));
        }
    }

    /// `@@#id;.class;color:red;words@@`
    fn custom_style(&mut self, start: usize, out: &mut Vec<Node>) {
        if self.elements.iter().any(|(name, _)| name == "@@") {
            return self.end_element(start, "@@", out);
        }
        let (mut styles, mut selectors) = (Vec::new(), Vec::new());
        loop {
            let near = &self.rest()[..self.rest().floor_char_boundary(200)];
            let rule = near.split_once(';').map_or("", |(rule, _)| rule);
            let key = rule.split_once(':').map_or("", |(key, _)| key.trim());
            if rule.contains(['\n', '@']) {
                break;
            } else if rule.starts_with(['#', '.']) && code::name_length(rule, "#.- ") == rule.len()
            {
                let spaced = rule.replace('#', " #").replace('.', " .");
                selectors.extend(spaced.split_whitespace().map(String::from));
                self.notes.extend(
                    rule.contains('.')
                        .then(|| (start..self.at, Note::PageEffect("CSS".into()))),
                );
            } else if !key.is_empty() && key.bytes().all(|it| it.is_ascii_lowercase() || it == b'-')
            {
                styles.extend(self.css(start, rule));
            } else {
                break;
            }
            self.at += rule.len() + 1;
        }
        self.open_element((start, "@@"), styles, selectors, out);
    }

    fn tag(&mut self) -> Option<Tag<'a>> {
        let (start, rest) = (self.at, self.rest());
        let name = tag_name(rest)?;
        let after = &rest[2 + name.len()..];
        let mut outside = code::outside_strings(after, self.dialect).map(|(at, _)| at);
        let end = outside.find(|at| after.as_bytes()[*at..].starts_with(b">>"));
        self.spend(end.unwrap_or(after.len()));
        // A stray quote must not swallow the macros after it.
        let plain = self
            .find(start, ">>")
            .map(|at| at - (self.text.len() - after.len()));
        let is_sound = |end: &usize| Some(*end) == plain || self.opens_no_macro(&after[..*end]);
        let Some(end) = end.filter(is_sound).or(plain) else {
            self.at = self.row_end();
            self.note(start, Note::unclosed(format!("<<{name}")));
            return None;
        };
        self.at += 2 + name.len() + end + 2;
        let (args, at) = (after[..end].trim(), start..self.at);
        Some(Tag { name, args, at })
    }

    /// Whether arguments that have `>>` in a string open no macro outside one.
    fn opens_no_macro(&self, args: &str) -> bool {
        !code::outside_strings(args, self.dialect)
            .any(|(at, _)| args.as_bytes()[at..].starts_with(b"<<"))
    }

    /// Each tag of a macro, the first included, with what follows it.
    fn parts(&mut self, first: &Tag<'a>) -> Vec<(Tag<'a>, Vec<Node>)> {
        let dividers = DIVIDED.iter().find(|(name, _)| *name == first.name);
        let until = Until::Macro(first.name, dividers.map_or(&[], |(_, it)| it));
        let (mut parts, mut tag) = (Vec::new(), first.clone());
        loop {
            parts.push((tag, self.nodes(until)));
            match (self.fuel > 0).then(|| self.tag()).flatten() {
                Some(next) if is_end_of(next.name, first.name) => return parts,
                Some(next) => tag = next,
                None => {
                    self.notes.push((
                        first.at.clone(),
                        Note::unclosed(format!("<<{}>>", first.name)),
                    ));
                    return parts;
                }
            }
        }
    }

    fn body(&mut self, tag: &Tag<'a>) -> Vec<Node> {
        self.parts(tag)
            .into_iter()
            .flat_map(|(_, nodes)| nodes)
            .collect()
    }

    /// Whether a macro that we do not know is closed before it is next opened.
    fn has_end(&mut self, name: &str) -> bool {
        let Some(end) = self.find(self.at, &format!("<</{name}>>")) else {
            return false;
        };
        let between = &self.text[self.at..end];
        !between
            .match_indices("<<")
            .any(|(at, _)| tag_name(&between[at..]) == Some(name))
    }
}
