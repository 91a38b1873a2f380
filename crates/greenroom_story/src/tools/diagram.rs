//! The flow as labelled vertices and edges, for drawing.

use crate::{
    LineId, Runner, Story, TalkName, Value,
    arena::{Ix, LineIx, NodeIx},
    graph::{Body, Kind, Speaker, Target},
    runner::outline::describe,
    source::Way,
};

/// What a vertex stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// The start of a talk, or of one member of a group.
    Start,
    Line,
    /// A menu, branch, pick or fork.
    Decision,
    Step,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EdgeKind {
    Next,
    Jump,
    Call,
}

#[derive(Clone, Debug)]
pub struct Edge {
    pub to: usize,
    pub kind: EdgeKind,
    pub label: String,
    /// The id of the option that takes it.
    pub option: Option<LineId>,
}

impl Edge {
    fn new(to: usize, kind: EdgeKind) -> Self {
        Self {
            to,
            kind,
            label: String::new(),
            option: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Vertex<'a> {
    pub id: usize,
    pub talk: &'a TalkName,
    pub figure: Figure,
    pub label: String,
    pub edges: Vec<Edge>,
    /// The id of the line that it says.
    pub line: Option<&'a LineId>,
    /// The file and line where it is written.
    pub place: Option<(&'a str, usize)>,
}

/// Every vertex, a talk at a time. Jumps and calls to a group meet at a vertex of its own, so that
/// each is one edge.
pub fn diagram(story: &Story) -> Vec<Vertex<'_>> {
    vertices(story, story.graph.bodies.iter(), true)
}

/// The vertices of one talk. Jumps and calls lead to those of others.
pub fn diagram_of<'a>(story: &'a Story, talk: &str) -> Vec<Vertex<'a>> {
    let graph = &story.graph;
    let roots = graph.find_talk(talk).into_iter();
    let roots = roots.flat_map(|talk| &graph.talks[talk]);
    vertices(story, roots.map(|root| graph.body_of(*root)), false)
}

/// The talk and the vertex where each strand stands, each followed by the calls that led there.
pub fn standing<'a>(story: &'a Story, runner: &Runner) -> Vec<(&'a TalkName, usize)> {
    let graph = &story.graph;
    let frames = runner.strands.iter().flat_map(|it| it.frames.iter().rev());
    let nodes = frames.filter_map(|frame| frame.place.node());
    let known = nodes.filter(|node| node.get() < graph.nodes.items.len());
    known
        .map(|node| (graph.talks.name(graph.body_of(node).talk), node.get()))
        .collect()
}

fn vertices<'a>(
    story: &'a Story,
    bodies: impl Iterator<Item = &'a Body>,
    has_hubs: bool,
) -> Vec<Vertex<'a>> {
    let graph = &story.graph;
    let mut vertices = Vec::new();
    for body in bodies {
        let talk = graph.talks.name(body.talk);
        // Past the ids of all nodes.
        let end = graph.nodes.items.len() + body.root.get();
        let members = &graph.talks[body.talk];
        if let Some(id) = hub(story, members).filter(|_| has_hubs && members[0] == body.root) {
            vertices.push(Vertex {
                id,
                talk,
                figure: Figure::Decision,
                label: talk.to_string(),
                edges: Vec::from_iter(
                    members
                        .iter()
                        .map(|root| Edge::new(root.get(), EdgeKind::Next)),
                ),
                line: None,
                place: None,
            });
        }
        let first = vertices.len();
        for node in graph.subtree(body.root) {
            let described = describe(graph, &story.code, node).to_string();
            let (figure, label) = match graph.nodes[node].kind {
                Kind::Arm(_) if node != body.root => continue,
                Kind::Arm(_) => (
                    Figure::Start,
                    format!("{talk} {described}").trim_end().into(),
                ),
                Kind::Line(line) | Kind::Say(line, _) => (Figure::Line, spoken(story, line)),
                kind if kind.is_block() => (Figure::Decision, described),
                Kind::Return | Kind::End | Kind::Done | Kind::Give(_) => (Figure::End, described),
                _ => (Figure::Step, described),
            };
            let edges = edges(story, node, end, has_hubs);
            vertices.push(Vertex {
                id: node.get(),
                talk,
                figure,
                label,
                edges,
                line: graph.line_at(node).map(|line| graph.line_id(line)),
                place: story.sources.locate(graph.nodes[node].span),
            });
        }
        if vertices[first..]
            .iter()
            .flat_map(|vertex| &vertex.edges)
            .any(|edge| edge.to == end)
        {
            let (figure, label) = (Figure::End, "done".into());
            vertices.push(Vertex {
                id: end,
                talk,
                figure,
                label,
                edges: Vec::new(),
                line: None,
                place: None,
            });
        }
    }
    vertices
}

/// The id of the vertex that leads to each member of a group. It is past those of all ends.
fn hub(story: &Story, members: &[NodeIx]) -> Option<usize> {
    (members.len() > 1).then(|| 2 * story.graph.nodes.items.len() + members[0].get())
}

fn edges(story: &Story, node: NodeIx, end: usize, has_hubs: bool) -> Vec<Edge> {
    let graph = &story.graph;
    let edge = |to: Option<NodeIx>, kind, label| Edge {
        label,
        ..Edge::new(to.map_or(end, Ix::get), kind)
    };
    let plain = |to| edge(to, EdgeKind::Next, String::new());
    let into = |target, kind| {
        let roots = match target {
            Target::Named(talk) => &graph.talks[talk][..],
            Target::Computed(_) => &[],
        };
        let hub = hub(story, roots).filter(|_| has_hubs);
        let each = roots
            .iter()
            .take_while(move |_| hub.is_none())
            .map(|root| root.get());
        hub.into_iter()
            .chain(each)
            .map(move |to| Edge::new(to, kind))
    };
    let next = graph.nodes[node].next;
    match graph.nodes[node].kind {
        Kind::Return | Kind::End | Kind::Done | Kind::Give(_) => Vec::new(),
        Kind::Go(go) => {
            let go = &graph.goes[go];
            let comes_back = !matches!(go.way, Way::Divert | Way::Onward);
            let kind = if comes_back {
                EdgeKind::Call
            } else {
                EdgeKind::Jump
            };
            let mut edges = match go.anchor {
                Some(anchor) => vec![Edge::new(anchor.get(), kind)],
                None => into(go.target, kind).collect(),
            };
            edges.extend(comes_back.then(|| plain(next)));
            edges
        }
        Kind::Arm(_) => vec![plain(graph.entry(node))],
        Kind::Goto(label) => vec![plain(Some(label))],
        Kind::Jump(target) => into(target, EdgeKind::Jump).collect(),
        Kind::Call(target) => into(target, EdgeKind::Call).chain([plain(next)]).collect(),
        kind if kind.is_block() => {
            let arms = graph.children(node).map(|arm| {
                let guard = describe(graph, &story.code, arm).to_string();
                let label = match (graph.arm(arm).option, guard.trim_end()) {
                    (Some(line), "") => spoken(story, line),
                    (Some(line), guard) => format!("{} ({guard})", spoken(story, line)),
                    (None, "") if matches!(kind, Kind::Branch) => "else".into(),
                    (None, guard) => guard.into(),
                };
                Edge {
                    option: graph.line_at(arm).map(|line| graph.line_id(line).clone()),
                    ..edge(graph.entry(arm), EdgeKind::Next, label)
                }
            });
            let mut guards = graph.children(node).map(|arm| graph.arm(arm));
            let past = match kind {
                Kind::Fork | Kind::Offer => Some("meanwhile"),
                _ => guards
                    .all(|arm| arm.once || arm.when.is_some())
                    .then_some("otherwise"),
            };
            arms.chain(past.map(|label| edge(next, EdgeKind::Next, label.into())))
                .collect()
        }
        _ => vec![plain(next)],
    }
}

/// A line in the base locale, with its expressions in place of their values.
pub(super) fn spoken(story: &Story, line: LineIx) -> String {
    let (graph, line) = (&story.graph, &story.graph.lines[line]);
    let show = |op| format!("{{{}}}", story.code.show(op));
    let values: Vec<Value> = line
        .args
        .of(&graph.args)
        .iter()
        .map(|a| show(a.value).into())
        .collect();
    let text = story.texts.line(graph, line, &values, story.base_locale());
    match line.speaker {
        Some(Speaker::Named(name)) => format!("{}: {}", graph.speakers.name(name), text.text()),
        Some(Speaker::Computed(name)) => format!("{}: {}", show(name), text.text()),
        None => text.text().into(),
    }
}
