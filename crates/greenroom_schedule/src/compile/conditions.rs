use std::collections::HashMap;

use greenroom_story::{FactName, Story};

use super::{Findings, Site, findings::Finding};
use crate::{
    CLOCK_FACTS,
    schedules::{ConditionId, When},
};

pub(super) struct Conditions<'a> {
    story: &'a Story,
    ids: HashMap<String, ConditionId>,
    list: Vec<When>,
}

impl<'a> Conditions<'a> {
    pub fn new(story: &'a Story) -> Self {
        Self {
            story,
            ids: HashMap::new(),
            list: Vec::new(),
        }
    }

    pub fn read(
        &mut self,
        text: &str,
        variant: Site,
        findings: &mut Findings,
    ) -> Option<ConditionId> {
        if let Some(&id) = self.ids.get(text) {
            return Some(id);
        }
        let when = (self.compile(text))
            .map_err(|finding| findings.report_field(variant, "when", finding))
            .ok()?;
        let id = ConditionId(self.list.len());
        self.list.push(when);
        self.ids.insert(text.to_owned(), id);
        Some(id)
    }

    fn compile(&self, text: &str) -> Result<When, Finding> {
        let condition = self.story.condition(text).map_err(|error| {
            let remedy = error
                .remedy()
                .unwrap_or("write a test of the story's facts");
            Finding::error(error.code(), error.message()).remedy(remedy)
        })?;
        let is_clocks = |fact: &&FactName| CLOCK_FACTS.contains(&fact.as_str());
        if let Some(fact) = condition.facts().find(is_clocks) {
            let message =
                format!("a variant is chosen for a whole day, so it cannot test `{fact}`");
            let remedy =
                "use `weekdays`, `days`, `from_day` or `until_day`, and times on the steps";
            return Err(Finding::error("impure-condition", message).remedy(remedy));
        }
        if !condition.is_pure() {
            let message =
                "a variant can test only facts, not visits, chance or the game's functions";
            let remedy = "set a fact in the story or the game, and test that";
            return Err(Finding::error("impure-condition", message).remedy(remedy));
        }
        Ok(When {
            text: text.to_owned(),
            condition,
            actors: Vec::new(),
        })
    }

    pub fn into_list(self) -> Vec<When> {
        self.list
    }
}
