//! Talks with a `lore` header, which are notes for a language model and are never played.

use super::lines;
use crate::{
    Beat, Diagnostic, Functions, Line, RunError, Runner, Story, StoryState, TalkName,
    arena::NodeIx,
    code::eval::{Access, Evaluator},
    graph::{Body, Kind},
    state::random::Stream,
};

/// The command that opens free talk.
pub const FREE_TALK: &str = "free_talk";
/// The tag of a line that a model may word.
pub const IMPROVISE: &str = "improvise";

/// Whether a story asks for a model anywhere. In one that does not, `lore` is the game's header.
pub fn improvises(story: &Story) -> bool {
    story.graph.tags.iter().any(|tag| &**tag == IMPROVISE)
        || story.command_uses(FREE_TALK).next().is_some()
}

pub(super) fn is_lore(body: &Body) -> bool {
    body.header("lore").is_some()
}

/// One talk of lore, or one member of a group.
#[derive(Clone, Copy, Debug)]
pub struct Passage(NodeIx);

/// Every passage, in the order written.
pub fn passages(story: &Story) -> impl Iterator<Item = Passage> {
    let bodies = story.graph.bodies.iter().filter(|body| is_lore(body));
    bodies.map(|body| Passage(body.root))
}

/// Everyone who has a line outside the lore.
pub fn speakers(story: &Story) -> Vec<&crate::SpeakerName> {
    let graph = &story.graph;
    let spoken = lines(story).filter(|line| !line.is_lore);
    let named = spoken.filter_map(|line| match graph.lines[line.index].speaker? {
        crate::graph::Speaker::Named(speaker) => Some(graph.speakers.name(speaker)),
        crate::graph::Speaker::Computed(_) => None,
    });
    Vec::from_iter(crate::arena::Set::from_iter(named))
}

impl Passage {
    pub fn talk(self, story: &Story) -> &TalkName {
        story.graph.talks.name(story.graph.body_of(self.0).talk)
    }

    /// The value of each header with this key.
    pub fn headers<'a>(self, story: &'a Story, key: &'a str) -> impl Iterator<Item = &'a str> {
        let headers = story.graph.body_of(self.0).headers.iter();
        headers
            .filter(move |(name, _)| name.eq_ignore_ascii_case(key))
            .map(|(_, value)| value.trim())
    }

    /// Whether [`read`](Self::read) has a guard to obey, as it has for a Yarn node with `when`.
    pub fn is_guarded(self, story: &Story) -> bool {
        let arm = story.graph.arm(self.0);
        arm.when.is_some() || arm.once
    }

    /// Places a finding at its start.
    pub fn place(self, story: &Story, finding: Diagnostic) -> Diagnostic {
        let talk = self.talk(story);
        match story.sources.locate(story.graph.nodes[self.0].span) {
            Some((file, line)) => finding.in_file(file).on_line(talk, line, 0, 0..talk.len()),
            None => finding,
        }
    }

    /// Whether it could change the story, ask the player or lead elsewhere.
    pub fn acts(self, story: &Story) -> bool {
        story.graph.subtree(self.0).any(|node| {
            let kind = story.graph.nodes[node].kind;
            kind.is_effect()
                || matches!(
                    kind,
                    Kind::Choice | Kind::Offer | Kind::Jump(_) | Kind::Goto(_) | Kind::Wait(_)
                )
        })
    }

    /// Its lines, if its guard holds. Reading counts as a visit, so give it a copy of the state.
    pub fn read(
        self,
        state: &mut StoryState,
        functions: &mut dyn Functions,
    ) -> Result<Vec<Line>, RunError> {
        let (story, mut lines) = (state.story().clone(), Vec::new());
        let access = Access::Run(state, functions, Stream::Queries);
        if Evaluator::new(&story, access).is_open(self.0)? {
            let mut runner = Runner::at_member(&story, self.0);
            while let Some(Beat::Line(line)) = runner.next(state, functions)? {
                lines.push(line);
                runner.advance();
            }
        }
        Ok(lines)
    }
}
