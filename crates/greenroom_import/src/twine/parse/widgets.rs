//! Writes a widget out where it is used, if it is given text. `<<say "Ada" "Hello">>` is then a
//! line like any other, with a speaker and an id of its own.

use std::collections::{HashMap, HashSet};

use greenroom_story::Value;
use greenroom_story::source::BinaryOp::{And, Equal, Or};

use super::{DEEPEST, Parser, library, strings};
use crate::twine::dialect::Dialect;
use crate::twine::syntax::{Bytes, Expr, Func, Kind, Node, Note, walk};
use crate::twine::variables::ARGUMENTS;

/// Widgets that use one another are written out this deep. Past that they are called.
const MOST_NESTED: usize = 4;
/// How many nodes may be written out for each byte of a passage.
const NODES_A_BYTE: usize = 50;
const LEAST_NODES: usize = 20_000;

pub(in crate::twine) type Widgets = HashMap<String, Vec<Node>>;

/// One use of a widget.
struct Use<'a> {
    args: Vec<Expr>,
    typed: &'a str,
    contents: &'a [Node],
    /// Tells its made-up variables from those of the passage.
    number: usize,
}

struct Writer<'a> {
    parser: Parser<'a>,
    widgets: &'a Widgets,
    uses: usize,
    nodes_left: usize,
}

/// `size` is that of the passage's text.
pub(in crate::twine) fn write_out(
    nodes: &mut Vec<Node>,
    widgets: &Widgets,
    names: &HashSet<&str>,
    size: usize,
) -> Vec<(Bytes, Note)> {
    let mut parser = Parser::new("", Dialect::SugarCube, names);
    parser.fuel = parser.fuel.saturating_mul(1 + size / 100);
    // Past those that reading the passage has made up.
    parser.made_up = size;
    let mut writer = Writer {
        parser,
        widgets,
        uses: 0,
        nodes_left: NODES_A_BYTE * size + LEAST_NODES,
    };
    writer.block(nodes, 0, 0);
    writer.parser.notes
}

fn size(nodes: &[Node]) -> usize {
    let mut size = 0;
    walk(nodes, &mut |node| {
        size += 1 + node
            .expressions()
            .iter()
            .map(|it| it.bulk().1)
            .sum::<usize>()
    });
    size
}

fn height(nodes: &[Node]) -> usize {
    let inner = nodes.iter().flat_map(Node::blocks).map(|it| 1 + height(it));
    inner.max().unwrap_or(0)
}

/// Whether a widget asks for what a call cannot give it: the text as typed, or an object's fields.
fn needs_its_place(widget: &[Node]) -> bool {
    let mut needs = false;
    walk(widget, &mut |node| {
        for expression in node.expressions() {
            expression.walk(&mut |it| match it {
                Expr::Variable(name) => needs |= name.starts_with("_args."),
                Expr::Op(Func::Index, args) => needs |= args[1].as_text().is_some(),
                _ => {}
            });
        }
    });
    needs
}

/// The result of a condition that has only constants in it.
fn settled(condition: &Expr) -> Option<bool> {
    match condition {
        Expr::Undefined => Some(false),
        Expr::Literal(value) => Some(*value != value.value_type().default_value()),
        Expr::Op(func, args) => match (func, &args[..]) {
            (Func::Not, [it]) => Some(!settled(it)?),
            (Func::Defined, [it @ (Expr::Literal(_) | Expr::Undefined)]) => {
                Some(*it != Expr::Undefined)
            }
            (
                Func::Binary(Equal),
                [
                    Expr::Literal(a @ Value::Text(_)),
                    Expr::Literal(b @ Value::Text(_)),
                ],
            ) => Some(a == b),
            (Func::Binary(And), [a, b]) => Some(settled(a)? & settled(b)?),
            (Func::Binary(Or), [a, b]) => Some(settled(a)? | settled(b)?),
            _ => None,
        },
        _ => None,
    }
}

impl Use<'_> {
    fn fill(&self, value: &Expr) -> Expr {
        let each = |args: &[Expr]| Vec::from_iter(args.iter().map(|it| self.fill(it)));
        match value {
            Expr::Variable(name) if name == ARGUMENTS => Expr::op(Func::Array, self.args.clone()),
            Expr::Variable(name) if name == "_args.raw" || name == "_args.full" => {
                Expr::of(self.typed)
            }
            Expr::Variable(name)
                if name
                    .strip_prefix('_')
                    .is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit())) =>
            {
                Expr::Variable(format!("{name}_{}", self.number))
            }
            Expr::Op(Func::Index, args) => match &args[..] {
                [Expr::Variable(name), Expr::Literal(Value::Number(index))]
                    if name == ARGUMENTS =>
                {
                    self.args
                        .get(*index as usize)
                        .cloned()
                        .unwrap_or(Expr::Undefined)
                }
                _ => library::member(self.fill(&args[0]), self.fill(&args[1])),
            },
            Expr::Op(func, args) => Expr::op(*func, each(args)),
            Expr::Call(name, args) => Expr::Call(name.clone(), each(args)),
            other => other.clone(),
        }
    }
}

impl Writer<'_> {
    fn block(&mut self, nodes: &mut Vec<Node>, nested: usize, depth: usize) {
        for mut node in std::mem::take(nodes) {
            for block in node.blocks_mut().into_iter().filter(|_| depth < DEEPEST) {
                self.block(block, nested, depth + 1);
            }
            match self.written_out(&mut node, nested, depth) {
                Some(written) => nodes.extend(written),
                None => nodes.push(node),
            }
        }
    }

    fn written_out(&mut self, node: &mut Node, nested: usize, depth: usize) -> Option<Vec<Node>> {
        let (
            at,
            Kind::Macro {
                name,
                args,
                typed,
                body,
            },
        ) = (&node.at, &mut node.kind)
        else {
            return None;
        };
        let widget = self.widgets.get(name)?;
        if self.nodes_left == 0 {
            let note = Note::Limit("widgets come to far more than the passage itself".into());
            self.parser.notes.push((at.clone(), note));
            return None;
        }
        let has_text = body.is_some() || args.iter().any(|it| it.as_text().is_some());
        let contents = body.as_deref().unwrap_or_default();
        let cost = size(widget).saturating_mul(1 + size(contents) / 8 + typed.len() / 256);
        let is_possible = nested < MOST_NESTED && cost <= self.nodes_left;
        let is_possible = is_possible && depth + height(widget) + height(contents) <= DEEPEST;
        self.nodes_left =
            self.nodes_left
                .saturating_sub(if has_text { cost } else { size(widget) / 8 });
        if !is_possible || !(has_text || needs_its_place(widget)) {
            args.iter_mut()
                .for_each(|it| *it = self.parser.stored(it.clone(), at));
            return None;
        }
        // An argument is worked out once, before the widget runs.
        let (mut out, mut is_set) = (Vec::new(), HashSet::new());
        walk(widget, &mut |node| {
            if let Kind::Set(Expr::Variable(name), _) = &node.kind {
                is_set.insert(name);
            }
        });
        let args = args.iter().map(|arg| match arg {
            Expr::Literal(_) | Expr::Undefined => arg.clone(),
            Expr::Variable(name) if !is_set.contains(name) => arg.clone(),
            _ => {
                let (kept, value) = (
                    self.parser.made_up_variable(),
                    self.parser.stored(arg.clone(), at),
                );
                out.push(Node::new(Kind::Set(kept.clone(), value), at));
                kept
            }
        });
        self.uses += 1;
        let used = Use {
            args: args.collect(),
            typed,
            contents,
            number: self.uses,
        };
        let mut own = widget.clone();
        strings::pin(&mut own, at);
        self.fill(&mut own, &used);
        self.block(&mut own, nested + 1, depth);
        out.extend(own);
        Some(out)
    }

    fn fill(&mut self, nodes: &mut Vec<Node>, used: &Use) {
        for mut node in std::mem::take(nodes) {
            if matches!(&node.kind, Kind::Print(Expr::Variable(name)) if name == "_contents") {
                nodes.extend_from_slice(used.contents);
                continue;
            }
            node.expressions_mut()
                .into_iter()
                .for_each(|it| *it = used.fill(it));
            node.blocks_mut()
                .into_iter()
                .for_each(|block| self.fill(block, used));
            match node.kind {
                Kind::Print(value) => nodes.extend(self.parser.shown(value, &node.at)),
                Kind::Set(target, value) => {
                    let value = self.parser.stored(value, &node.at);
                    nodes.push(Node::new(Kind::Set(target, value), &node.at));
                }
                // The arms that this use never takes would be lines that nobody hears.
                Kind::If(mut arms) => {
                    let result = |when: &Option<Expr>| when.as_ref().map_or(Some(true), settled);
                    arms.retain(|(when, _)| result(when) != Some(false));
                    let sure = arms.iter().position(|(when, _)| result(when) == Some(true));
                    arms.truncate(sure.map_or(arms.len(), |it| it + 1));
                    match sure {
                        Some(0) => nodes.append(&mut arms[0].1),
                        _ => nodes.extend(
                            (!arms.is_empty()).then(|| Node::new(Kind::If(arms), &node.at)),
                        ),
                    }
                }
                _ => nodes.push(node),
            }
        }
    }
}
