//! Lines of text, with their glue, tags and diverts.

use greenroom_story::source::Way;

use super::{Parsed, Parser};
use crate::ink::comments::{self, GAP};
use crate::ink::syntax::{Divert, Node};

/// How many bytes surely hold no mark. No mark lies from `.` to `z` but `<` and the three from `[`.
fn prose_length(bytes: &[u8]) -> usize {
    let is_prose = |byte: u8| {
        (byte == b' ')
            | (byte >= 0x80)
            | (byte.wrapping_sub(b'.') <= b'z' - b'.')
                & (byte.wrapping_sub(b'[') > 2)
                & (byte != b'<')
    };
    let (chunks, rest) = bytes.as_chunks::<16>();
    for (index, chunk) in chunks.iter().enumerate() {
        // The compiler tests all sixteen at once.
        let mut others = [0; 16];
        for at in 0..16 {
            others[at] = if is_prose(chunk[at]) { 0 } else { 0xFF };
        }
        let others = u128::from_le_bytes(others);
        if others != 0 {
            return 16 * index + others.trailing_zeros() as usize / 8;
        }
    }
    16 * chunks.len() + rest.iter().take_while(|it| is_prose(**it)).count()
}

/// Drops the blanks at the end of the nodes after `from`, and says whether text was last.
fn trim_end(nodes: &mut Vec<Node>, from: usize) -> bool {
    let Some(Node::Text(text, _)) = nodes[from..].last_mut() else {
        return false;
    };
    *text = comments::trim_end(text);
    if text.is_empty() {
        nodes.pop();
    }
    true
}

impl<'s> Parser<'s, '_> {
    pub(super) fn line(&mut self, nodes: &mut Vec<Node<'s>>) -> Parsed<()> {
        let (start, from) = (self.at, nodes.len());
        let is_command = self.eat(">>>");
        let end = self.at + self.text_length();
        // Most lines are prose and nothing else.
        if !is_command
            && end > start
            && matches!(self.text.as_bytes().get(end), Some(b'\r' | b'\n'))
        {
            self.at = end;
            let text = Node::Text(
                comments::trim_end(&self.text[start..end]),
                self.since(start),
            );
            nodes.push(text);
            nodes.push(Node::Break(self.since(end)));
            return Ok(());
        }
        self.mixed(nodes)?;
        trim_end(nodes, from);
        if is_command {
            let is_word = |node: &&Node| {
                matches!(
                    node,
                    Node::Text(..) | Node::Print(_) | Node::Alternatives(_)
                )
            };
            let end = from + nodes[from..].iter().take_while(is_word).count();
            let words = nodes.drain(from..end).collect();
            nodes.insert(from, Node::Command(words, self.since(start)));
        } else if !matches!(nodes.get(from), Some(Node::Tag(..))) {
            nodes.push(Node::Break(self.since(self.at)));
        }
        Ok(())
    }

    /// Text with logic in it, and then any diverts.
    pub(super) fn mixed(&mut self, nodes: &mut Vec<Node<'s>>) -> Parsed<()> {
        let from = nodes.len();
        self.pieces(nodes)?;
        while self.ahead().starts_with(b"#") {
            let (start, mut inner) = (self.at, Vec::new());
            self.at += 1;
            self.pieces(&mut inner)?;
            // Glue at the end of a tagged line belongs to the line.
            let glue = Vec::from_iter(inner.extract_if(.., |node| matches!(node, Node::Glue(_))));
            nodes.push(Node::Tag(inner.into(), self.since(start)));
            nodes.extend(glue);
        }
        if !self.within.choice && !self.within.string && self.is_at_arrow() {
            if trim_end(nodes, from) {
                nodes.push(Node::Text(" ", self.since(self.at)));
            }
            self.diverts(nodes)?;
        }
        Ok(())
    }

    fn is_at_arrow(&self) -> bool {
        self.ahead().starts_with(b"->") || self.ahead().starts_with(b"<-")
    }

    fn pieces(&mut self, nodes: &mut Vec<Node<'s>>) -> Parsed<()> {
        loop {
            let start = self.at;
            self.at += self.text_length();
            if self.text.as_bytes()[start..self.at]
                .iter()
                .any(|it| char::from(*it) != GAP)
            {
                nodes.push(Node::Text(&self.text[start..self.at], self.since(start)));
            }
            if self.ahead().starts_with(b"<>") {
                self.at += 2;
                nodes.push(Node::Glue(self.since(self.at - 2)));
            } else if self.ahead().starts_with(b"{") {
                nodes.push(self.nested(Self::braces)?);
            } else {
                return Ok(());
            }
        }
    }

    fn text_length(&self) -> usize {
        let (bytes, within, mut at) = (self.ahead(), self.within, 0);
        loop {
            at += prose_length(&bytes[at..]);
            let Some(byte) = bytes.get(at) else { break };
            match (byte, bytes.get(at + 1)) {
                (b'\r' | b'\n' | b'{' | b'}', _) => break,
                (b'\\', Some(next)) if next.is_ascii() && !matches!(next, b'\r' | b'\n') => at += 1,
                (b'"', _) if within.string => break,
                (b'|', _) if !within.string || within.has_bars => break,
                _ if within.string => {}
                (b'[' | b']', _) if within.choice => break,
                (b'#', _) | (b'-' | b'<', Some(b'>')) | (b'<', Some(b'-')) => break,
                _ => {}
            }
            at += 1;
        }
        at
    }

    /// A thread, or a chain of tunnels and a last divert, if any is next.
    pub(super) fn diverts(&mut self, nodes: &mut Vec<Node<'s>>) -> Parsed<()> {
        if self.eat("<-") {
            let thread = self.divert(Way::Thread)?;
            nodes.push(Node::Divert(thread.ok_or_else(|| {
                self.mistake("this thread goes nowhere", "name a knot after `<-`")
            })?));
            return Ok(());
        }
        let mut is_first = true;
        loop {
            self.skip_blanks();
            let start = self.at;
            if self.eat("->->") {
                let onward = self.divert(Way::Onward)?;
                nodes.push(onward.map_or(Node::TunnelReturn(self.since(start)), Node::Divert));
                return Ok(());
            }
            if !self.eat("->") {
                return Ok(());
            }
            match self.divert(Way::Divert)? {
                Some(mut divert) => {
                    if self.ahead().starts_with(b"->") {
                        divert.way = Way::Tunnel;
                    }
                    nodes.push(Node::Divert(divert));
                }
                None if is_first => {
                    let remedy = "name a knot after `->`, or write `-\\>` to show an arrow";
                    return Err(self.mistake("this divert goes nowhere", remedy));
                }
                None => return Ok(()),
            }
            is_first = false;
        }
    }

    fn divert(&mut self, way: Way) -> Parsed<Option<Box<Divert<'s>>>> {
        let Some(target) = self.path() else {
            self.skip_blanks();
            return Ok(None);
        };
        let args = if self.eat("(") {
            self.listed(Self::expression)?
        } else {
            Vec::new()
        };
        self.skip_blanks();
        Ok(Some(Box::new(Divert { way, target, args })))
    }
}
