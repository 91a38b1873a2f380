//! A line that was shown, in a form that outlasts saves, patches and changes of language.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{Line, LineId, SpeakerName, Story, Value, ValueType};

/// A [`Line`] by its id and values, for a backlog.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedLine {
    id: LineId,
    speaker: Option<SpeakerName>,
    values: BTreeMap<Box<str>, Value>,
}

impl Line {
    /// The line as a save can hold it. [`SavedLine::restore`] gives it back.
    pub fn save(&self) -> SavedLine {
        let args = self.record().args.of(&self.story.graph.args);
        let names = args.iter().map(|arg| arg.name.clone());
        SavedLine {
            id: self.id().clone(),
            speaker: self.computed_speaker.clone(),
            values: names.zip(self.values.iter().cloned()).collect(),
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
        let index = story.graph.find_line(&self.id)?;
        let args = story.graph.lines[index].args.of(&story.graph.args);
        let values = args.iter().map(|arg| {
            self.values.get(&arg.name).cloned().unwrap_or_else(|| {
                let of = story.code.type_of(arg.value);
                of.unwrap_or(ValueType::Text).default_value()
            })
        });
        Some(Line {
            story: story.clone(),
            index,
            computed_speaker: self.speaker.clone(),
            values: values.collect(),
        })
    }
}
