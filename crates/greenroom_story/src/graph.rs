//! The packed flow: every talk's tree of steps, laid out in reading order in one list.

use std::sync::Arc;

use crate::{
    LineId, Salience, SpeakerName, TalkName,
    arena::{
        AnchorIx, Arena, ArmIx, FactIx, GoIx, Ix, KeyIx, LabelIx, LineIx, LocalIx, NodeIx, OpIx,
        Run, SpeakerIx, Table, TalkIx,
    },
    keys::Keys,
    source::{Span, Way},
};

#[derive(Default)]
pub(crate) struct Graph {
    pub nodes: Arena<NodeIx, Node>,
    pub arms: Arena<ArmIx, Arm>,
    pub lines: Arena<LineIx, Line>,
    /// In the order of their nodes.
    pub bodies: Vec<Body>,
    /// The roots of each talk's bodies: one, several for a group, none if it is only mentioned.
    pub talks: Table<TalkIx, TalkName, Vec<NodeIx>>,
    pub keys: Keys,
    pub speakers: Table<SpeakerIx, SpeakerName, ()>,
    pub labels: Arena<LabelIx, Box<str>>,
    pub tags: Vec<Box<str>>,
    pub args: Vec<Argument>,
    pub parts: Vec<Part>,
    pub checks: crate::arena::Map<LineIx, crate::check::Rule>,
    pub goes: Arena<GoIx, Go>,
    /// By `talk.anchor`.
    pub anchors: Table<AnchorIx, TalkName, NodeIx>,
    pub has_glue: bool,
}

/// A step, or an arm that holds steps. Its descendants follow it, up to `end`.
pub(crate) struct Node {
    pub kind: Kind,
    /// A body's root is its own parent.
    pub parent: NodeIx,
    pub end: NodeIx,
    /// Where the flow goes after this node and its descendants. `None` leaves the talk or strand.
    pub next: Option<NodeIx>,
    pub span: Span,
}

impl Node {
    /// Where the flow goes after the child that has this end.
    pub fn next_of_child(&self, end: NodeIx) -> Option<NodeIx> {
        match self.kind {
            Kind::Fork => None,
            Kind::Arm(_) if end < self.end => Some(end),
            _ => self.next,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Arm(ArmIx),
    Choice,
    Branch,
    Pick,
    Fork,
    Line(LineIx),
    Action(Run),
    Set(FactIx, OpIx),
    Evaluate(OpIx),
    Jump(Target),
    Call(Target),
    Return,
    End,
    Wait(OpIx),
    Join,
    Label(LabelIx),
    Goto(NodeIx),
    Salience(Salience),
    Say(LineIx, Seams),
    Space,
    Break,
    Glue,
    Tag(OpIx),
    Capture,
    Keep(LocalIx),
    Stay(bool),
    Withdraw(LocalIx),
    Let(LocalIx, OpIx),
    Assign(LocalIx, OpIx),
    Anchor(LabelIx, AnchorIx),
    /// Its arms are options, and then fallbacks.
    Offer,
    Done,
    Go(GoIx),
    Give(OpIx),
}

/// How a fragment meets its neighbours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seams {
    pub space_before: bool,
    pub space_after: bool,
    pub ends_line: bool,
    /// Whether it is known to have text, whatever its values are.
    pub is_solid: bool,
}

pub(crate) struct Go {
    pub way: Way,
    pub target: Target,
    /// Where in the target it goes, if not to its start.
    pub anchor: Option<NodeIx>,
    /// Of the code's lists.
    pub args: Run,
    pub into: Option<LocalIx>,
}

impl Kind {
    /// Whether running it twice could show in the facts or the game.
    pub fn is_effect(self) -> bool {
        matches!(
            self,
            Self::Action(_) | Self::Set(..) | Self::Evaluate(_) | Self::Call(_) | Self::Fork
        ) || matches!(self, Self::Assign(..) | Self::Go(_))
    }

    /// Whether its children are arms.
    pub fn is_block(self) -> bool {
        matches!(
            self,
            Self::Choice | Self::Offer | Self::Branch | Self::Pick | Self::Fork
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    Named(TalkIx),
    Computed(OpIx),
}

/// A guarded list of steps: a body, an option, a strand, or an arm of a branch or pick.
#[derive(Default)]
pub(crate) struct Arm {
    pub when: Option<OpIx>,
    pub once: bool,
    pub complexity: u32,
    /// Its share of a random draw, at least 1.
    pub weight: u16,
    pub option: Option<LineIx>,
    pub id: Option<Box<str>>,
    /// What the state remembers it by, if it is `once` or is picked by salience. Any one suffices.
    pub marks: Box<[Arc<str>]>,
}

/// One talk as written: a whole talk, or one member of a group.
pub(crate) struct Body {
    pub root: NodeIx,
    pub talk: TalkIx,
    pub headers: Vec<(Box<str>, Box<str>)>,
    pub tracked: bool,
    pub is_member: bool,
    pub parameters: Box<[Arc<str>]>,
    pub is_counted: bool,
    pub within: Option<TalkIx>,
}

impl Body {
    pub fn header(&self, key: &str) -> Option<&str> {
        let found = self.headers.iter().find(|(name, _)| **name == *key);
        found.map(|(_, value)| value.trim())
    }
}

pub(crate) struct Line {
    pub id: KeyIx,
    /// Differs from `id` in a shadow line.
    pub text: KeyIx,
    pub id_is_derived: bool,
    /// Whether it is a fragment or an offered option, in whose text runs of blanks count as one.
    pub is_woven: bool,
    pub node: NodeIx,
    pub speaker: Option<Speaker>,
    pub tags: Run,
    pub args: Run,
}

#[derive(Clone, Copy)]
pub(crate) enum Speaker {
    Named(SpeakerIx),
    Computed(OpIx),
}

#[derive(Clone)]
pub(crate) struct Argument {
    /// Its Fluent variable.
    pub name: Box<str>,
    pub value: OpIx,
}

pub(crate) enum Part {
    Text(Box<str>),
    Value(OpIx),
}

impl Graph {
    pub fn first_child(&self, node: NodeIx) -> Option<NodeIx> {
        Some(NodeIx::new(node.get() + 1)).filter(|first| *first < self.nodes[node].end)
    }

    pub fn children(&self, node: NodeIx) -> impl Iterator<Item = NodeIx> + Clone {
        let end = self.nodes[node].end;
        std::iter::successors(self.first_child(node), move |child| {
            Some(self.nodes[*child].end).filter(|sibling| *sibling < end)
        })
    }

    /// The node and its descendants.
    pub fn subtree(&self, node: NodeIx) -> impl DoubleEndedIterator<Item = NodeIx> + use<> {
        (node.get()..self.nodes[node].end.get()).map(NodeIx::new)
    }

    /// Where the flow goes on entering an arm.
    pub fn entry(&self, arm: NodeIx) -> Option<NodeIx> {
        self.first_child(arm).or(self.nodes[arm].next)
    }

    pub fn arm(&self, node: NodeIx) -> &Arm {
        match self.nodes[node].kind {
            Kind::Arm(arm) => &self.arms[arm],
            _ => unreachable!("roots and the children of menus, branches and forks are arms"),
        }
    }

    /// The line that a step says or an option shows.
    pub fn line_at(&self, node: NodeIx) -> Option<LineIx> {
        match self.nodes[node].kind {
            Kind::Line(line) | Kind::Say(line, _) => Some(line),
            Kind::Arm(arm) => self.arms[arm].option,
            _ => None,
        }
    }

    pub fn line_id(&self, line: LineIx) -> &LineId {
        self.keys.name(self.lines[line].id)
    }

    /// The same as text, which makes no `LineId`.
    pub fn line_name(&self, line: LineIx) -> &str {
        self.keys.names.get(self.lines[line].id)
    }

    pub fn find_line(&self, id: &str) -> Option<LineIx> {
        self.keys[self.keys.find(id)?]
    }

    pub fn find_talk(&self, name: &str) -> Option<TalkIx> {
        self.talks
            .find(name)
            .filter(|talk| !self.talks[*talk].is_empty())
    }

    /// A talk, or an anchor and its talk.
    pub fn find_place(&self, name: &str) -> Option<(TalkIx, Option<NodeIx>)> {
        let anchor = || {
            let node = self.anchors[self.anchors.find(name)?];
            Some((self.body_of(node).talk, Some(node)))
        };
        self.find_talk(name)
            .map(|talk| (talk, None))
            .or_else(anchor)
    }

    /// The talk that a step names and goes to.
    pub fn leads_to(&self, node: NodeIx) -> Option<TalkIx> {
        let target = match self.nodes[node].kind {
            Kind::Jump(target) | Kind::Call(target) => target,
            Kind::Go(go) => self.goes[go].target,
            _ => return None,
        };
        match target {
            Target::Named(talk) => Some(talk),
            Target::Computed(_) => None,
        }
    }

    /// Where the flow may be straight after a `Go`, as far as is known.
    pub fn after_go(&self, node: NodeIx, go: GoIx) -> impl Iterator<Item = NodeIx> {
        let go = &self.goes[go];
        let start = || self.talks[self.leads_to(node)?].first().copied();
        let comes_back = !matches!(go.way, Way::Divert | Way::Onward);
        let next = self.nodes[node].next.filter(|_| comes_back);
        go.anchor.or_else(start).into_iter().chain(next)
    }

    pub fn talk_names(&self) -> impl Iterator<Item = &TalkName> {
        let firsts = self
            .bodies
            .iter()
            .filter(|body| self.talks[body.talk][0] == body.root);
        firsts.map(|body| self.talks.name(body.talk))
    }

    pub fn body_of(&self, node: NodeIx) -> &Body {
        &self.bodies[self.bodies.partition_point(|body| body.root <= node) - 1]
    }

    /// The innermost strand or body that a node runs in.
    pub fn strand_of(&self, mut node: NodeIx) -> NodeIx {
        loop {
            let parent = self.nodes[node].parent;
            if parent == node || matches!(self.nodes[parent].kind, Kind::Fork) {
                return node;
            }
            node = parent;
        }
    }

    /// The forks around a node, innermost first.
    pub fn forks_around(&self, node: NodeIx) -> impl Iterator<Item = NodeIx> {
        let fork_of = |node: &NodeIx| {
            let strand = self.strand_of(*node);
            Some(self.nodes[strand].parent).filter(|fork| *fork != strand)
        };
        std::iter::successors(fork_of(&node), fork_of)
    }

    /// An action's name, unless it is computed.
    pub fn command_name(&self, parts: Run) -> Option<&str> {
        let [Part::Text(text), rest @ ..] = parts.of(&self.parts) else {
            return None;
        };
        match text.trim_start().split_once(char::is_whitespace) {
            Some((name, _)) => Some(name),
            None => Some(text.trim_start()).filter(|name| rest.is_empty() && !name.is_empty()),
        }
    }
}
