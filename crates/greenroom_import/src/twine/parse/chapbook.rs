//! Chapbook's vars section, modifiers and inserts.

use super::harlowe::back_link;
use super::{Parser, code};
use crate::twine::syntax::{Bytes, Expr, Func, Kind, Link, Node, Note};

/// The rows of a text, without their ends.
fn rows(text: &str, from: usize) -> impl Iterator<Item = Bytes> {
    text[from..].split('\n').scan(from, |start, row| {
        let bytes = *start..*start + row.len();
        *start = bytes.end + 1;
        Some(bytes)
    })
}

impl Parser<'_> {
    pub(super) fn chapbook(&mut self) -> Vec<Node> {
        let (text, mut out) = (self.text, Vec::new());
        let mut from = 0;
        if let Some(divider) = rows(text, 0).find(|row| text[row.clone()].trim_end() == "--") {
            for row in
                rows(&text[..divider.start], 0).filter(|it| !text[it.clone()].trim().is_empty())
            {
                self.variable(row, &mut out);
            }
            from = divider.end;
        }
        let is_modifier = |row: &Bytes| {
            let row = text[row.clone()].trim_end();
            row.starts_with('[') && !row.starts_with("[[") && row.ends_with(']')
        };
        let modifiers = rows(text, from)
            .filter(is_modifier)
            .chain(Some(text.len()..text.len()));
        let (mut above, mut last_test) = (from..from, None);
        for row in modifiers {
            self.block(
                above.clone(),
                above.end..row.start,
                &mut last_test,
                &mut out,
            );
            above = row;
        }
        out
    }

    /// `name: value`, or `name (condition): value`.
    fn variable(&mut self, row: Bytes, out: &mut Vec<Node>) {
        let typed = self.text[row.clone()].trim();
        let head = code::pieces(typed, b":", self.dialect)[0];
        let Some(value) = typed[head.len()..].trim_start().strip_prefix(':') else {
            let note = Note::Broken(
                "this row of the vars section sets nothing".into(),
                "write `name: value`",
            );
            return self.notes.push((row, note));
        };
        let (name, condition) = head.split_at(head.find('(').unwrap_or(head.len()));
        if name.starts_with("config.") || name.starts_with("sound.") {
            return self.notes.push((row, Note::effect(name.trim())));
        }
        let mut kinds = Vec::new();
        self.assign(
            self.expression(name),
            self.expression(value),
            &row,
            &mut kinds,
        );
        let sets = kinds.into_iter().map(|kind| Node::new(kind, &row));
        match condition {
            "" => out.extend(sets),
            _ => out.push(Node::new(
                Kind::If(vec![(Some(self.expression(condition)), sets.collect())]),
                &row,
            )),
        }
    }

    /// The text under a row of modifiers.
    fn block(
        &mut self,
        row: Bytes,
        body: Bytes,
        last_test: &mut Option<Expr>,
        out: &mut Vec<Node>,
    ) {
        let typed = self.text[row.clone()].trim_end();
        let inside = typed
            .get(1..typed.len().saturating_sub(1))
            .unwrap_or_default();
        let (mut when, mut parting) = (None, Kind::Break);
        for modifier in code::split(inside, b";", self.dialect) {
            let (word, rest) = modifier.split_once(' ').unwrap_or((modifier, ""));
            match &*word.to_lowercase() {
                "if" => when = Some(self.expression(rest)),
                "unless" => when = Some(self.expression(rest).negated()),
                "ifalways" => when = Some(Expr::of(true)),
                "ifnever" => when = Some(Expr::of(false)),
                "else" => when = last_test.take().map(Expr::negated),
                "continue" | "continued" | "cont" | "cont'd" => {}
                "append" => parting = Kind::Text(" ".into()),
                "note" | "todo" | "fixme" | "n.b." => return,
                "javascript" => return self.notes.push((row, Note::Script)),
                "css" => return self.notes.push((row, Note::PageEffect("CSS".into()))),
                _ => self
                    .notes
                    .push((row.clone(), Note::effect(format!("[{word}]")))),
            }
        }
        let text = &self.text[body.clone()];
        let start = body.end - text.trim_start_matches('\n').len();
        let mut nodes = Vec::from_iter((!row.is_empty()).then(|| Node::new(parting, &row)));
        nodes.extend(self.within(start..(body.start + text.trim_end().len()).max(start)));
        match when {
            Some(when) => {
                // The text may set what the test read, so `[else]` goes by a note of the result.
                let passed = self.made_up_variable();
                let result = Expr::op(Func::Not, [when.negated()]);
                out.push(Node::new(Kind::Set(passed.clone(), result), &row));
                out.push(Node::new(
                    Kind::If(vec![(Some(passed.clone()), nodes)]),
                    &row,
                ));
                *last_test = Some(passed);
            }
            None => out.extend(nodes),
        }
    }

    /// `{variable}`, or `{name: value, key: value}`.
    pub(super) fn insert(&mut self, out: &mut Vec<Node>) -> bool {
        let (start, rest) = (self.at, self.rest());
        if !rest.starts_with('{') {
            return false;
        }
        let length = code::bracket_length(rest, self.dialect);
        self.spend(length.unwrap_or(rest.len()));
        let Some(length) = length else {
            return false;
        };
        self.at += length;
        // Text that was pasted in may have no-break spaces.
        let (inside, at) = (&rest[1..length - 1].replace('\u{A0}', " "), start..self.at);
        let fields = Vec::from_iter(code::split(inside, b",", self.dialect).into_iter().map(
            |field| {
                let (key, value) = field
                    .split_once(':')
                    .map_or((field, None), |(a, b)| (a, Some(b)));
                (key.trim(), value.map(|it| self.expression(it)))
            },
        ));
        let field = |name: &str| {
            fields
                .iter()
                .find(|(key, _)| *key == name)
                .and_then(|(_, it)| it.clone())
        };
        let (name, value) = fields.first().cloned().unwrap_or_default();
        let mut link = |label: Option<Expr>, otherwise: &str, link: Link| {
            let label = self.shown(label.unwrap_or(Expr::of(otherwise)), &at);
            self.link_nodes(start, Link { label, ..link })
        };
        let node = |kind| Node::new(kind, &at);
        let nodes = match (name, value.clone()) {
            ("embed passage" | "embed passage named", Some(passage)) => {
                vec![node(Kind::Include(passage))]
            }
            ("link to", target @ Some(_)) => link(
                field("label").or(value),
                "",
                Link {
                    target,
                    ..Link::default()
                },
            ),
            ("back link", _) => {
                let target = Some(Expr::op(Func::Previous, []));
                link(
                    field("label"),
                    "Back",
                    Link {
                        target,
                        body: Vec::new(),
                        ..back_link(&at)
                    },
                )
            }
            ("reveal link", label) => {
                let body = match (field("passage"), field("text")) {
                    (Some(passage), _) => vec![node(Kind::Include(passage))],
                    (_, text) => self.shown(text.unwrap_or(Expr::Unread), &at),
                };
                let label = self.shown(label.unwrap_or(Expr::Unread), &at);
                self.link_nodes(
                    start,
                    Link {
                        label,
                        body,
                        ..Link::default()
                    },
                )
            }
            (_, None) if !name.contains(' ') => {
                vec![self.node(start, Kind::Print(self.expression(name)))]
            }
            _ if name.starts_with("embed ")
                || name == "restart link"
                || name == "theme switcher" =>
            {
                self.note(start, Note::effect(format!("{{{name}}}")));
                Vec::new()
            }
            _ => {
                let mut kinds = Vec::new();
                if let Some((variable, choices)) =
                    value.as_ref().and_then(Expr::as_text).zip(field("choices"))
                {
                    let first = Expr::op(Func::Nth, [choices, Expr::of(1)]);
                    self.assign(self.expression(variable), first, &at, &mut kinds);
                }
                let args = fields
                    .iter()
                    .filter_map(|(_, value)| value.clone())
                    .collect();
                kinds.push(Kind::command(name.replace(' ', "-"), args));
                kinds.into_iter().map(node).collect()
            }
        };
        out.extend(nodes);
        true
    }
}
