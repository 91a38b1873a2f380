//! `[[links]]`, in all of their forms.

use super::{Parser, strings};
use crate::twine::dialect::Dialect;
use crate::twine::syntax::{Bytes, Expr, Kind, Link, Node, Note};

pub(super) fn is_address(target: &str) -> bool {
    target.contains("://") || target.starts_with("mailto:")
}

impl Parser<'_> {
    /// The length of the link that the text is at, and where its setter starts if it has one.
    pub(super) fn link_extent(&mut self) -> Option<(usize, Option<usize>)> {
        let rest = self.rest();
        // A third bracket opens a hook around a link, or else a label such as `[Lie] Yes.`
        let is_around = rest.starts_with("[[[")
            && (rest.starts_with("[[[[") || self.extent_of(&rest[1..]).is_some());
        (rest.starts_with("[[") && !is_around).then(|| self.extent_of(rest))?
    }

    fn extent_of(&mut self, rest: &str) -> Option<(usize, Option<usize>)> {
        let (mut depth, mut setter, mut found) = (0_usize, None, None);
        let mut row = rest
            .bytes()
            .enumerate()
            .skip(2)
            .take_while(|(_, it)| *it != b'\n');
        let mut searched = 0;
        while let Some((at, byte)) = row.next().filter(|_| found.is_none()) {
            searched = at;
            match (byte, rest.as_bytes().get(at + 1)) {
                (b'[', _) if self.dialect != Dialect::Harlowe => depth += 1,
                (b']', _) if depth > 0 => depth -= 1,
                (b']', Some(b']')) => found = Some((at + 2, setter)),
                (b']', Some(b'[')) if setter.is_none() && self.dialect == Dialect::SugarCube => {
                    setter = Some(at + 2);
                    row.next();
                }
                // In Harlowe it was a hook that starts with a hook, unless a label has brackets.
                (b']', _) if !rest[2..at].contains('[') => break,
                _ => {}
            }
        }
        self.spend(searched);
        found
    }

    pub(super) fn link(&mut self, out: &mut Vec<Node>) -> bool {
        let start = self.at;
        match self.read_link() {
            Some(link) => out.extend(self.link_nodes(start, link)),
            None => return false,
        }
        true
    }

    /// One that leads to the web is only its words.
    pub(super) fn link_nodes(&mut self, start: usize, link: Link) -> Vec<Node> {
        let target = link.target.as_ref().and_then(Expr::as_text);
        if target.is_some_and(|it| is_address(it) && !self.names.contains(it)) {
            self.note(start, Note::PageEffect("a link to the web".into()));
            let mut words = link.label;
            words.iter_mut().for_each(|it| it.takes_comment = false);
            return words;
        }
        vec![self.node(start, Kind::Link(link.into()))]
    }

    pub(super) fn read_link(&mut self) -> Option<Link> {
        let (start, (length, setter)) = (self.at, self.link_extent()?);
        self.at += length;
        let (from, to) = (start + 2, start + setter.unwrap_or(length) - 2);
        let inside = &self.text[from..to];
        let split = |at: usize, sign: &str| (from..from + at, from + at + sign.len()..to);
        let (label, target) = (inside.rfind("->").map(|at| split(at, "->")))
            .or(inside
                .find("<-")
                .map(|at| split(at, "<-"))
                .map(|(a, b)| (b, a)))
            .or(inside.rfind('|').map(|at| split(at, "|")))
            .unwrap_or((from..to, from..to));
        let setter = setter.map_or("", |at| &self.text[start + at..self.at - 2]);
        Some(Link {
            label: self.label(label, &(start..self.at)),
            target: Some(self.target(self.text[target].trim())),
            body: self.statements(setter, &(start..self.at)),
            ..Link::default()
        })
    }

    fn label(&mut self, bytes: Bytes, link: &Bytes) -> Vec<Node> {
        let typed = self.text[bytes.clone()].trim();
        if self.dialect == Dialect::SugarCube
            && typed.starts_with(['"', '\'', '$'])
            && typed.contains('+')
        {
            match self.expression(typed) {
                Expr::Unread => {}
                sum => return self.shown(sum, link),
            }
        }
        // Harlowe would take brackets in a label for a hook.
        match self.dialect == Dialect::Harlowe && typed.contains('[') && !typed.contains(")[") {
            true => vec![Node::new(Kind::Text(typed.into()), link)],
            false => self.within(bytes),
        }
    }

    /// A passage's name, or else an expression if it looks like one.
    pub(super) fn target(&self, typed: &str) -> Expr {
        let looks_computed = typed.starts_with(['$', '_', '"', '\'', '(']) || typed.ends_with(')');
        let is_computed =
            looks_computed && !self.dialect.is_markdown() && !self.names.contains(typed);
        match is_computed.then(|| self.expression(typed)) {
            None | Some(Expr::Unread | Expr::Call(..)) => strings::filled(typed, self.holes),
            Some(computed) => computed,
        }
    }
}
