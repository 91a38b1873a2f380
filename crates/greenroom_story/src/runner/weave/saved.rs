//! A weave as a save holds it, and how it is found again in an edited story.

use serde::{Deserialize, Serialize};

use super::{Offer, Weave};
use crate::{
    Line, Menu, Note, Report, SavedLine, Story,
    arena::{LineIx, NodeIx, Set},
    code::eval::Evaluator,
    fingerprint::Fingerprint,
    graph::Kind,
    runner::{
        Floor, Frame, Place, Runner,
        present::{Answer, Presenter},
        restore::Finder,
        saved::{SavedFrame, save_frame},
    },
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::runner) struct SavedWeave {
    threads: Vec<Vec<SavedFrame>>,
    offers: Vec<SavedOffer>,
    /// The line that is shown or due, and where each of its fragments is written.
    line: Option<(SavedLine, Vec<SavedFrame>)>,
    /// For each fragment: what its values meant, so that edited ones are evaluated afresh.
    meanings: Vec<u64>,
    pub has_floor: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedOffer {
    frames: Vec<SavedFrame>,
    answers: Vec<Answer>,
    /// The first option, if more was said for its label than its own text.
    label: Option<SavedLine>,
}

fn meaning(story: &Story, line: LineIx) -> u64 {
    let args = story.graph.lines[line].args.of(&story.graph.args).iter();
    args.fold(Fingerprint::new(), |hash, arg| {
        hash.with(&arg.name).with(story.code.show(arg.value))
    })
    .finish()
}

impl SavedWeave {
    pub fn new(
        story: &Story,
        weave: &Weave,
        floor: Option<&Line>,
        roots: &mut Set<NodeIx>,
    ) -> Self {
        let mut save = |frames: &[Frame]| -> Vec<_> {
            frames
                .iter()
                .map(|it| save_frame(story, it, roots))
                .collect()
        };
        let line = floor.filter(|_| weave.has_floor).or(weave.due.as_ref());
        Self {
            threads: weave.threads.iter().map(|frames| save(frames)).collect(),
            offers: Vec::from_iter(weave.offers.iter().map(|offer| {
                SavedOffer {
                    frames: save(&offer.frames),
                    answers: Floor::Menu(Menu(offer.options[..].into())).answers(),
                    label: (offer.options.first().map(|option| &option.line))
                        .and_then(|line| line.joined.is_some().then(|| line.save())),
                }
            })),
            line: line.map(|line| {
                let place = |it: &Line| Frame::new(Place::At(it.record().node));
                (
                    line.save(),
                    save(&Vec::from_iter(line.fragments().map(place))),
                )
            }),
            meanings: line
                .into_iter()
                .flat_map(Line::fragments)
                .map(|it| meaning(story, it.index))
                .collect(),
            has_floor: weave.has_floor,
        }
    }

    /// Whether a frame stands at the start of its line, and so goes where that is moved to.
    pub fn starts_at(&self, frame: &SavedFrame) -> bool {
        let first = self.line.as_ref().and_then(|(_, places)| places.first());
        first.is_some_and(|first| first.step() == frame.step())
    }
}

/// A weave that has been found again, but not yet evaluated.
pub(in crate::runner) struct FoundWeave<'a> {
    saved: &'a SavedWeave,
    threads: Vec<Vec<Frame>>,
    offers: Vec<(Vec<Frame>, &'a SavedOffer)>,
    /// For each saved fragment.
    fragments: Vec<Option<NodeIx>>,
}

impl<'a> FoundWeave<'a> {
    pub fn new(saved: &'a SavedWeave, story: &Story, finder: &mut Finder) -> Self {
        let graph = &story.graph;
        let threads = saved.threads.iter().map(|frames| finder.frames(frames));
        let threads = threads.filter(|frames| !frames.is_empty()).collect();
        let mut offers: Vec<(Vec<Frame>, &SavedOffer)> = Vec::new();
        for offer in &saved.offers {
            let Some((top, callers)) = offer.frames.split_last() else {
                continue;
            };
            // An edit may have split the step, or joined it to the one before.
            for node in finder.offering_steps(top) {
                let Some(own) = finder.frame_at(top, Place::After(node)) else {
                    continue;
                };
                let mut frames = finder.frames(callers);
                frames.push(own);
                let places = |frames: &[Frame]| Vec::from_iter(frames.iter().map(|it| it.place));
                let is_twin = offers.last().is_some_and(|(last, other)| {
                    let was = other.frames.last().and_then(SavedFrame::step);
                    places(last) == places(&frames) && was != top.step()
                });
                offers.extend((!is_twin).then_some((frames, offer)));
            }
        }
        let fragments = saved.line.iter().flat_map(|(line, places)| {
            line.fragment_ids().zip(places).map(|(id, place)| {
                let by_id = graph.find_line(id).map(|line| &graph.lines[line]);
                let by_id = by_id
                    .filter(|line| !line.id_is_derived)
                    .map(|line| line.node);
                by_id.or_else(|| finder.same_step(place))
            })
        });
        Self {
            fragments: fragments.collect(),
            saved,
            threads,
            offers,
        }
    }

    /// Gives the weave, and what it has on the floor.
    pub fn evaluate(
        self,
        runner: &Runner,
        frames: &[Frame],
        evaluator: &mut Evaluator,
        report: &mut Report,
    ) -> (Weave, Option<Floor>) {
        let story = &runner.story;
        let mut weave = Weave {
            threads: self.threads,
            ..Weave::default()
        };
        for (frames, saved) in self.offers {
            let Some(node) = frames.last().and_then(|frame| frame.place.node()) else {
                continue;
            };
            (evaluator.frames, evaluator.offered) = (frames, weave.offered());
            match Offer::gather(runner, node, evaluator, &saved.answers) {
                Ok(mut offer) => {
                    let label = saved.label.as_ref().and_then(|label| label.restore(story));
                    for option in &mut offer.options {
                        let same = label.as_ref().filter(|it| it.index == option.line.index);
                        option.line.joined = same.and_then(|label| label.joined.clone());
                    }
                    weave.offers.push(offer);
                }
                Err(error) => report.push(Note::Failed(error.at(story, node))),
            }
        }
        evaluator.frames = frames.to_vec();
        if let Some((saved, _)) = &self.saved.line {
            let lines = self
                .fragments
                .iter()
                .map(|node| match story.graph.nodes[(*node)?].kind {
                    Kind::Say(line, _) => Some(line),
                    _ => None,
                });
            let fresh = |nth, line| {
                let is_edited = self.saved.meanings.get(nth) != Some(&meaning(story, line));
                is_edited.then(|| Presenter::new(story, evaluator, &[]).line(line).ok())?
            };
            weave.due = saved.restore_at(story, &Vec::from_iter(lines), fresh);
            if let Some(now) = weave.due.as_ref().filter(|now| now.id() != saved.id()) {
                let (was, now) = (saved.id().clone(), now.id().clone());
                report.push(Note::LineReplaced { was, now });
            }
        }
        evaluator.frames.clear();
        let floor = match (self.saved.has_floor, &self.saved.line) {
            (false, _) => None,
            (true, Some(_)) => weave.due.take().map(Floor::Line),
            (true, None) => weave.menu().map(Floor::Menu),
        };
        weave.has_floor = floor.is_some();
        (weave, floor)
    }
}
