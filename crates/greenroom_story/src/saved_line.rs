//! A line that was shown, in a form that outlasts saves, patches and changes of language.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    Line, LineId, SpeakerName, Story, Value, ValueType,
    arena::LineIx,
    beat::Joined,
    graph::Speaker,
    rewording::{Rewording, UNWRITTEN},
};

/// A [`Line`] by its id and values, for a backlog.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedLine {
    id: LineId,
    speaker: Option<SpeakerName>,
    values: BTreeMap<Box<str>, Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    joined: Option<SavedJoined>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rewording: Option<Arc<Rewording>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedJoined {
    rest: Vec<(bool, SavedLine)>,
    tags: Vec<Box<str>>,
}

impl Line {
    /// The line as a save can hold it. [`SavedLine::restore`] gives it back.
    pub fn save(&self) -> SavedLine {
        let args = self.record().args.of(&self.story.graph.args);
        let names = args.iter().map(|arg| arg.name.clone());
        SavedLine {
            id: self.id().clone(),
            speaker: self.computed_speaker.clone(),
            values: names.zip(self.values().iter().cloned()).collect(),
            joined: self.joined.as_ref().map(|joined| SavedJoined {
                rest: Vec::from_iter(
                    joined
                        .rest
                        .iter()
                        .map(|(is_spaced, it)| (*is_spaced, it.save())),
                ),
                tags: joined.tags.clone(),
            }),
            rewording: self.rewording.clone(),
        }
    }
}

impl SavedLine {
    /// The line's stable id.
    pub fn id(&self) -> &LineId {
        &self.id
    }

    /// The line as `story` has it, unless it has been cut. A value that its text has gained since
    /// is zero, false or empty.
    pub fn restore(&self, story: &Arc<Story>) -> Option<Line> {
        let lines = Vec::from_iter(self.fragment_ids().map(|id| story.graph.find_line(id)));
        let line = self.restore_at(story, &lines, |_, _| None);
        let mut line = line.or_else(|| (self.id == UNWRITTEN).then(Line::unwritten))?;
        line.rewording.clone_from(&self.rewording);
        Some(line)
    }

    fn fragments(&self) -> impl Iterator<Item = (bool, &SavedLine)> {
        let rest = self.joined.iter().flat_map(|joined| &joined.rest);
        [(false, self)]
            .into_iter()
            .chain(rest.map(|(is_spaced, it)| (*is_spaced, it)))
    }

    pub(crate) fn fragment_ids(&self) -> impl Iterator<Item = &LineId> {
        self.fragments().map(|(_, fragment)| &fragment.id)
    }

    /// With each fragment as the line given for it. `fresh` may give the nth one new values.
    pub(crate) fn restore_at(
        &self,
        story: &Arc<Story>,
        lines: &[Option<LineIx>],
        mut fresh: impl FnMut(usize, LineIx) -> Option<Line>,
    ) -> Option<Line> {
        let fragments = self.fragments().zip(lines).enumerate();
        let mut fragments = fragments.filter_map(|(nth, ((is_spaced, saved), &index))| {
            Some((
                is_spaced,
                fresh(nth, index?).unwrap_or(saved.fragment(story, index?)),
            ))
        });
        let (_, mut line) = fragments.next()?;
        if let Some(joined) = &self.joined {
            let (rest, tags) = (fragments.collect(), joined.tags.clone());
            line.joined = Some(Arc::new(Joined { rest, tags }));
            line.name_tagged_speaker();
        }
        Some(line)
    }

    fn fragment(&self, story: &Arc<Story>, index: LineIx) -> Line {
        let record = &story.graph.lines[index];
        let values = record.args.of(&story.graph.args).iter().map(|arg| {
            self.values.get(&arg.name).cloned().unwrap_or_else(|| {
                let of = story.code.type_of(arg.value);
                of.unwrap_or(ValueType::Text).default_value()
            })
        });
        let is_computed = matches!(record.speaker, Some(Speaker::Computed(_)));
        let speaker = self.speaker.clone().filter(|_| is_computed);
        Line::new(story, index, speaker, Some(values.collect()))
    }
}
