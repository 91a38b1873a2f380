//! A sketch of a talk's steps. A save carries one for each talk that it stands in, so that its
//! place can be found again however the talk has been edited.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Story,
    arena::{Ix, LineIx, NodeIx, Set},
    code::{Code, print},
    fingerprint::Fingerprint,
    graph::{Graph, Kind, Part, Speaker, Target},
    text::Entry,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Shape {
    Line,
    Option,
    /// Any other arm.
    Arm,
    /// A menu, branch, pick or fork.
    Block,
    Step,
}

/// One node, stored as an array to keep saves small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Row", into = "Row")]
pub(super) struct Item {
    pub shape: Shape,
    /// The index of its parent, which comes before it. The root's is 0.
    pub parent: usize,
    /// The same for as long as the node is not edited.
    pub key: u64,
    /// The same for a node and an edit of it; 0 if only its key will do.
    pub family: u16,
}

type Row = (Shape, usize, u64, u16);

impl From<Row> for Item {
    fn from((shape, parent, key, family): Row) -> Self {
        Self {
            shape,
            parent,
            key,
            family,
        }
    }
}

impl From<Item> for Row {
    fn from(item: Item) -> Self {
        (item.shape, item.parent, item.key, item.family)
    }
}

/// A step in the words of a flow file, without what is inside it.
pub(crate) fn describe(graph: &Graph, code: &Code, node: NodeIx) -> impl fmt::Display {
    let target = move |target| match target {
        Target::Named(talk) => graph.talks.name(talk).to_string(),
        Target::Computed(name) => format!("{{{}}}", code.show(name)),
    };
    fmt::from_fn(move |f| match graph.nodes[node].kind {
        Kind::Arm(arm) => {
            let arm = &graph.arms[arm];
            f.write_str(if arm.once { "once " } else { "" })?;
            arm.when
                .map_or(Ok(()), |when| write!(f, "if {}", code.show(when)))
        }
        Kind::Choice => f.write_str("choice"),
        Kind::Branch => f.write_str("branch"),
        Kind::Pick => f.write_str("pick"),
        Kind::Fork => f.write_str("fork"),
        Kind::Line(line) => write!(f, "line {}", graph.line_id(line)),
        Kind::Say(line, _) => write!(f, "say {}", graph.line_id(line)),
        Kind::Space => f.write_str("space"),
        Kind::Break => f.write_str("break"),
        Kind::Glue => f.write_str("glue"),
        Kind::Capture => f.write_str("capture"),
        Kind::Offer => f.write_str("offer"),
        Kind::Stay(false) => f.write_str("stay"),
        Kind::Stay(true) => f.write_str("stay and repeat"),
        Kind::Withdraw(local) => write!(f, "withdraw {}", code.locals.name(local)),
        Kind::Done => f.write_str("done"),
        Kind::Tag(value) => write!(f, "tag {}", code.show(value)),
        Kind::Give(value) => write!(f, "give {}", code.show(value)),
        Kind::Keep(local) => write!(f, "keep {}", code.locals.name(local)),
        Kind::Let(local, value) => {
            write!(f, "let {} = {}", code.locals.name(local), code.show(value))
        }
        Kind::Assign(local, value) => write!(
            f,
            "assign {} = {}",
            code.locals.name(local),
            code.show(value)
        ),
        Kind::Anchor(label, _) => write!(f, "anchor {}", graph.labels[label]),
        Kind::Go(go) => {
            let go = &graph.goes[go];
            write!(
                f,
                "{} {}",
                format!("{:?}", go.way).to_lowercase(),
                target(go.target)
            )?;
            if let Some(Kind::Anchor(label, _)) = go.anchor.map(|node| graph.nodes[node].kind) {
                write!(f, ".{}", graph.labels[label])?;
            }
            match go.args.of(&code.lists) {
                [] => Ok(()),
                args => code.write_arguments(args, f),
            }
        }
        Kind::Action(parts) => {
            f.write_str("do ")?;
            parts
                .of(&graph.parts)
                .iter()
                .try_for_each(|part| match part {
                    Part::Text(text) => f.write_str(text),
                    Part::Value(value) => write!(f, "{{{}}}", code.show(*value)),
                })
        }
        Kind::Set(fact, value) => {
            write!(
                f,
                "set {} = {}",
                print::name(code.facts.name(fact)),
                code.show(value)
            )
        }
        Kind::Evaluate(value) => write!(f, "evaluate {}", code.show(value)),
        Kind::Jump(talk) => write!(f, "jump {}", target(talk)),
        Kind::Call(talk) => write!(f, "call {}", target(talk)),
        Kind::Return => f.write_str("return"),
        Kind::End => f.write_str("end"),
        Kind::Wait(seconds) => write!(f, "wait {}", code.show(seconds)),
        Kind::Join => f.write_str("join"),
        Kind::Label(label) => write!(f, "label {}", graph.labels[label]),
        Kind::Goto(label) => match graph.nodes[label].kind {
            Kind::Label(label) | Kind::Anchor(label, _) => {
                write!(f, "goto {}", graph.labels[label])
            }
            _ => Ok(()),
        },
        Kind::Salience(salience) => write!(f, "salience {salience:?}"),
    })
}

fn family(name: impl fmt::Display) -> u16 {
    (Fingerprint::new().with(name).finish() as u16).max(1)
}

pub(super) fn id_key(story: &Story, line: LineIx) -> u64 {
    Fingerprint::new().with(story.graph.line_id(line)).finish()
}

/// Derived ids of twin lines swap when another twin is added, so those lines go by their words.
pub(crate) fn words_key(story: &Story, line: LineIx) -> u64 {
    let (line, base) = (&story.graph.lines[line], story.texts.base());
    let speaker = match line.speaker {
        Some(Speaker::Named(speaker)) => story.graph.speakers.name(speaker).as_str(),
        _ => "",
    };
    let text = match base.entry(line.text) {
        Entry::Plain(range) | Entry::Template(range) => base.slice(range),
        Entry::Fluent | Entry::Missing => story.graph.keys.name(line.text),
    };
    Fingerprint::new().with(speaker).with(text).finish()
}

/// The outline of a body. Given the keys of an earlier outline, each line takes whichever of its
/// two keys that one used, so that adding tags to a script moves nothing.
pub(super) fn outline(story: &Story, root: NodeIx, earlier: &Set<u64>) -> Vec<Item> {
    let (graph, code) = (&story.graph, &story.code);
    let item = |node: NodeIx| {
        let kind = graph.nodes[node].kind;
        let parent = graph.nodes[node].parent.get() - root.get();
        if let Some(line) = graph.line_at(node) {
            let is_derived = graph.lines[line].id_is_derived;
            let id = id_key(story, line);
            let words = words_key(story, line);
            let by_words = !earlier.contains(&id) && (is_derived || earlier.contains(&words));
            let is_line = !matches!(kind, Kind::Arm(_));
            return Item {
                shape: if is_line { Shape::Line } else { Shape::Option },
                parent,
                key: if by_words { words } else { id },
                // An option that is not recognised is another choice, never an edit.
                family: if is_line && is_derived {
                    family("line")
                } else {
                    0
                },
            };
        }
        let described = describe(graph, code, node);
        let (shape, family) = match kind {
            Kind::Arm(_) => (Shape::Arm, 0),
            _ if kind.is_block() => (Shape::Block, family(&described)),
            Kind::Go(go) => (
                Shape::Step,
                family(format_args!("{:?}", graph.goes[go].way)),
            ),
            Kind::Assign(local, _) => (Shape::Step, family(code.locals.name(local))),
            Kind::Set(fact, _) => (Shape::Step, family(code.facts.name(fact))),
            Kind::Action(parts) => (Shape::Step, graph.command_name(parts).map_or(0, family)),
            Kind::Wait(_) => (Shape::Step, family("wait")),
            Kind::Call(_) => (Shape::Step, family("call")),
            Kind::Evaluate(_) => (Shape::Step, family("evaluate")),
            _ => (Shape::Step, 0),
        };
        let id = if shape == Shape::Arm {
            graph.arm(node).id.as_deref()
        } else {
            None
        };
        let key = match id {
            Some(id) => Fingerprint::new().with("id").with(id),
            None => Fingerprint::new().with(described),
        };
        Item {
            shape,
            parent,
            key: key.finish(),
            family,
        }
    };
    let mut items: Vec<_> = graph.subtree(root).map(item).collect();
    // A block is known by its arms.
    for index in 1..items.len() {
        let Item { parent, key, .. } = items[index];
        if items[parent].shape == Shape::Block {
            items[parent].key = Fingerprint::new()
                .with(items[parent].key)
                .with(key)
                .finish();
        }
    }
    items
}
