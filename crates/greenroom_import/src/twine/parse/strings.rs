//! Strings with markup in them. A page reads a string as markup when it shows it; here that is
//! done at load, so that a value is only ever text.

use greenroom_story::source::BinaryOp::Add;

use super::{Parser, Until};
use crate::twine::syntax::{Bytes, Expr, Func, Kind, Node, Note};

/// A value that is added into a string is stood for by a private character, from this one on.
const FIRST_HOLE: u32 = 0x10_0000;
const SIGNS: [&str; 13] = [
    "<", "[", "(", "*", "//", "''", "$", "_", "&", "~~", "@@", "^^", "\n",
];

pub(super) fn hole(character: char, holes: &[Expr]) -> Option<&Expr> {
    holes.get(u32::from(character).checked_sub(FIRST_HOLE)? as usize)
}

/// A text, with the values that its holes stand for.
pub(super) fn filled(text: &str, holes: &[Expr]) -> Expr {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, character) in text.char_indices() {
        if let Some(value) = hole(character, holes) {
            parts.extend([Expr::of(&text[start..at]), value.clone()]);
            start = at + character.len_utf8();
        }
    }
    parts.push(Expr::of(&text[start..]));
    joined(parts)
}

fn joined(mut parts: Vec<Expr>) -> Expr {
    parts.retain(|part| part.as_text() != Some(""));
    match parts.iter().map(Expr::as_text).collect::<Option<String>>() {
        Some(text) => Expr::of(text),
        None => Expr::op(Func::Listed, [Expr::op(Func::Array, parts), Expr::of("")]),
    }
}

/// Writes out a sum that has a string in it. `1 + 2 + "a"` adds its numbers first.
fn write_out(sum: &Expr, text: &mut String, holes: &mut Vec<Expr>) {
    fn has_string(sum: &Expr) -> bool {
        matches!(sum, Expr::Op(Func::Binary(Add), sides) if sides.iter().any(has_string))
            || sum.as_text().is_some()
    }
    match sum {
        Expr::Op(Func::Binary(Add), sides) if has_string(sum) => {
            sides.iter().for_each(|side| write_out(side, text, holes));
        }
        _ if let Some(own) = sum.as_text() => text.push_str(own),
        _ => {
            text.extend(char::from_u32(FIRST_HOLE + holes.len() as u32));
            holes.push(sum.clone());
        }
    }
}

/// Places nodes that were not read from the passage's own text.
pub(super) fn pin(nodes: &mut [Node], at: &Bytes) {
    for node in nodes {
        (node.at, node.takes_comment) = (at.clone(), false);
        node.blocks_mut()
            .into_iter()
            .for_each(|block| pin(block, at));
    }
}

impl Parser<'_> {
    pub(super) fn hole(&mut self, out: &mut Vec<Node>) -> bool {
        let (start, next) = (self.at, self.rest().chars().next().unwrap_or_default());
        let Some(value) = hole(next, self.holes) else {
            return false;
        };
        self.at += next.len_utf8();
        out.push(self.node(start, Kind::Print(value.clone())));
        true
    }

    fn as_markup(&mut self, text: &str, holes: &[Expr], at: &Bytes) -> Vec<Node> {
        // The blank keeps the string's start from being read as that of a row.
        let text = format!(" {text}");
        self.spend(text.len());
        let mut inner = Parser::new(&text, self.dialect, self.names);
        (inner.at, inner.holes, inner.depth) = (1, holes, self.depth + 1);
        (inner.fuel, inner.made_up) = (self.fuel, self.made_up);
        let mut nodes = inner.nodes(Until::End);
        (self.fuel, self.made_up) = (inner.fuel, inner.made_up);
        (self.notes).extend(inner.notes.into_iter().map(|(_, note)| (at.clone(), note)));
        pin(&mut nodes, at);
        nodes
    }

    /// What showing a value comes to. The strings that it picks from become text to translate.
    pub(super) fn shown(&mut self, value: Expr, at: &Bytes) -> Vec<Node> {
        let kind = match value {
            Expr::Op(Func::Text, args) if args.len() == 1 => {
                return self.shown(args[0].clone(), at);
            }
            Expr::Op(Func::Choose, ref args) if let [when, yes, no] = &args[..] => Kind::If(vec![
                (Some(when.clone()), self.shown(yes.clone(), at)),
                (None, self.shown(no.clone(), at)),
            ]),
            Expr::Op(Func::Either, args)
                if args.iter().all(|it| matches!(it, Expr::Literal(_))) =>
            {
                // Each is drawn with the chance that leaves the rest an equal one.
                let left = (0..args.len() as i32).rev();
                let arms = left.zip(args).map(|(left, value)| {
                    let draw = Expr::op(Func::Random, [Expr::of(0), Expr::of(left)]);
                    ((left > 0).then(|| draw.negated()), self.shown(value, at))
                });
                Kind::If(arms.collect())
            }
            value => {
                let (mut text, mut holes) = (String::new(), Vec::new());
                write_out(&value, &mut text, &mut holes);
                match holes.first() == Some(&value) {
                    true => Kind::Print(self.stored(value, at)),
                    false => return self.as_markup(&text, &holes, at),
                }
            }
        };
        vec![Node::new(kind, at)]
    }

    /// A value whose strings keep their words and variables, and lose their markup.
    pub(super) fn stored(&mut self, value: Expr, at: &Bytes) -> Expr {
        let (mut text, mut holes) = (String::new(), Vec::new());
        write_out(&value, &mut text, &mut holes);
        if holes.first() == Some(&value) {
            return match value {
                Expr::Op(func, args) => Expr::op(
                    func,
                    Vec::from_iter(args.into_iter().map(|it| self.stored(it, at))),
                ),
                value => value,
            };
        }
        if self.names.contains(&*text) || !SIGNS.iter().any(|sign| text.contains(sign)) {
            return value;
        }
        let holes = Vec::from_iter(holes.into_iter().map(|it| self.stored(it, at)));
        let (nodes, mut parts) = (self.as_markup(&text, &holes, at), Vec::new());
        self.keep_words(nodes, &mut parts);
        joined(parts)
    }

    fn keep_words(&mut self, nodes: Vec<Node>, parts: &mut Vec<Expr>) {
        for node in nodes {
            match node.kind {
                Kind::Text(text) | Kind::Verbatim(text) => parts.push(Expr::of(text)),
                Kind::Print(value) => parts.push(value),
                Kind::Break | Kind::Wrap => parts.push(Expr::of("\n")),
                Kind::Open(..) | Kind::Close(_) | Kind::Enter(_) | Kind::Leave(_) => {}
                kind => {
                    self.notes.push((node.at, Note::StoredMacro));
                    if let Kind::Link(link) = kind {
                        self.keep_words(link.label, parts);
                    }
                }
            }
        }
    }
}
