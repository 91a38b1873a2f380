//! A runner as a save holds it.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    Frame, Place, Runner, Status, Strand,
    outline::{Item, outline, words_key},
    present::Answer,
    weave::{Weave, saved::SavedWeave},
};
use crate::{
    LineId, Report, Story, StoryState, TalkName,
    arena::{Ix, NodeIx, Set},
    code::loose::Datum,
    source::Way,
};

/// Where a conversation stands, with its calls and forks. See [`Runner::save`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRunner {
    pub(super) talk: TalkName,
    pub(super) strands: Vec<SavedStrand>,
    pub(super) bodies: Vec<SavedBody>,
    /// The line that is shown, if one is.
    pub(super) line: Option<LineId>,
    pub(super) answers: Vec<Answer>,
    pub(super) issued: u64,
    pub(super) shows_empty_menus: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedStrand {
    /// An index into the strands before it.
    pub parent: Option<usize>,
    pub frames: Vec<SavedFrame>,
    pub status: SavedStatus,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weave: Option<SavedWeave>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aside: Vec<(usize, SavedWeave)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SavedStatus {
    Ready,
    HasFloor,
    Waiting { seconds: u64, nanoseconds: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SavedFrame {
    Entering(TalkName),
    Inside(Position),
}

/// Nodes are indices into the outline of `body`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Position {
    pub body: usize,
    pub side: Side,
    pub node: usize,
    /// How many forks are around the node.
    pub forks: usize,
    pub done: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub locals: Vec<(Arc<str>, Datum)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub way: Option<Way>,
}

impl SavedFrame {
    /// Its body and node.
    pub fn step(&self) -> Option<(usize, usize)> {
        match self {
            Self::Entering(_) => None,
            Self::Inside(position) => Some((position.body, position.node)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Side {
    Into,
    At,
    After,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedBody {
    pub talk: TalkName,
    /// Which member of its group it was.
    pub member: usize,
    /// Some of its lines, to find it by if it is renamed.
    pub landmarks: Vec<LineId>,
    pub outline: Vec<Item>,
    /// The key that each tagged line of the outline would have by its words, in case it is retagged.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub words: Vec<(usize, u64)>,
}

const LANDMARKS: usize = 3;

impl SavedRunner {
    /// The talk that the conversation started in.
    pub fn talk(&self) -> &TalkName {
        &self.talk
    }

    /// What [`Runner::restore`] would have to adapt. It evaluates nothing and changes nothing, so
    /// it cannot foresee a [`Note::Failed`](crate::Note::Failed).
    pub fn report(&self, state: &StoryState) -> Report {
        super::restore::find_place(self, None, state).1
    }

    pub(super) fn new(runner: &Runner) -> Self {
        let mut roots = Set::default();
        let save = |weave: &Weave, roots: &mut _| {
            SavedWeave::new(&runner.story, weave, runner.line(), roots)
        };
        let strand = |strand: &Strand| SavedStrand {
            parent: runner
                .strands
                .iter()
                .position(|other| Some(other.id) == strand.parent),
            frames: strand
                .frames
                .iter()
                .map(|f| save_frame(&runner.story, f, &mut roots))
                .collect(),
            status: match strand.status {
                Status::HasFloor => SavedStatus::HasFloor,
                Status::Waiting(wait) => waiting(wait.duration),
                Status::WillWait(duration) => waiting(duration),
                _ => SavedStatus::Ready,
            },
            weave: (strand.weave.has_floor || !strand.weave.is_idle())
                .then(|| save(&strand.weave, &mut roots)),
            aside: Vec::from_iter(
                strand
                    .aside
                    .iter()
                    .map(|(depth, it)| (*depth, save(it, &mut roots))),
            ),
        };
        Self {
            talk: runner.talk.clone(),
            strands: runner.strands.iter().map(strand).collect(),
            bodies: roots
                .into_iter()
                .map(|root| save_body(&runner.story, root))
                .collect(),
            line: runner.line().map(|line| line.id().clone()),
            answers: runner
                .floor
                .as_ref()
                .filter(|_| !runner.strands.iter().any(|it| it.weave.has_floor))
                .map(super::Floor::answers)
                .unwrap_or_default(),
            issued: runner.issued,
            shows_empty_menus: runner.shows_empty_menus,
        }
    }
}

fn waiting(left: Duration) -> SavedStatus {
    SavedStatus::Waiting {
        seconds: left.as_secs(),
        nanoseconds: left.subsec_nanos(),
    }
}

pub(super) fn save_frame(story: &Story, frame: &Frame, roots: &mut Set<NodeIx>) -> SavedFrame {
    let (side, node) = match frame.place {
        Place::Entering(talk) => return SavedFrame::Entering(story.graph.talks.name(talk).clone()),
        Place::Into(node) => (Side::Into, node),
        Place::At(node) => (Side::At, node),
        Place::After(node) => (Side::After, node),
    };
    let root = story.graph.body_of(node).root;
    let offset = |node: &NodeIx| node.get() - root.get();
    SavedFrame::Inside(Position {
        body: roots.insert_full(root).0,
        side,
        node: offset(&node),
        forks: story.graph.forks_around(node).count(),
        done: frame.done.iter().chain(&frame.skip).map(offset).collect(),
        locals: frame.locals.clone(),
        way: frame.way,
    })
}

fn save_body(story: &Story, root: NodeIx) -> SavedBody {
    let (graph, talk) = (&story.graph, story.graph.body_of(root).talk);
    let lines = graph.subtree(root).filter_map(|node| graph.line_at(node));
    let lasting = Vec::from_iter(lines.filter(|line| !graph.lines[*line].id_is_derived));
    let lasting = lasting.into_iter();
    SavedBody {
        talk: graph.talks.name(talk).clone(),
        member: graph.talks[talk].partition_point(|other| *other < root),
        landmarks: lasting
            .clone()
            .take(LANDMARKS)
            .map(|line| graph.line_id(line).clone())
            .collect(),
        outline: outline(story, root, &Set::default()),
        words: lasting
            .map(|line| {
                (
                    graph.lines[line].node.get() - root.get(),
                    words_key(story, line),
                )
            })
            .collect(),
    }
}
