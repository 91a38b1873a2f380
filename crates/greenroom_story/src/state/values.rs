//! Fits the values of facts to a story that may have been patched since.

use std::collections::BTreeMap;

use super::{StoryState, traces::EnumTrace};
use crate::{
    FactName, Note, Report, Story, Value,
    arena::{Ix, Map},
    code::Fact,
};

/// Turns values of the story as it was into values of the story as it is.
struct Converter<'a> {
    story: &'a Story,
    /// By the name that each fact has now.
    enums: Map<&'a str, &'a EnumTrace>,
    report: Report,
}

/// What a load would report, for each case that each fact of `enums` could hold.
pub(crate) fn lost_cases(story: &Story, enums: &[EnumTrace]) -> Report {
    let mut converter = Converter::new(story, enums);
    for trace in enums {
        for fact in &trace.facts {
            let fact = FactName::from(story.renames.fact(fact));
            for (_, value) in &trace.cases {
                converter.convert(&fact, value.clone());
            }
        }
    }
    converter.report
}

impl<'a> Converter<'a> {
    fn new(story: &'a Story, enums: &'a [EnumTrace]) -> Self {
        let of_facts = |it: &'a EnumTrace| {
            it.facts
                .iter()
                .map(move |fact| (story.renames.fact(fact), it))
        };
        Self {
            story,
            enums: enums.iter().flat_map(of_facts).collect(),
            report: Report::default(),
        }
    }

    /// `None` if it stood for a case that is gone. Any value that is no case stays as it is.
    fn convert(&mut self, fact: &FactName, value: Value) -> Option<Value> {
        let cases = || self.story.fact_cases(fact);
        let was = self
            .enums
            .get(fact.as_str())
            .filter(|_| cases().next().is_some());
        let Some((was, (case, _))) =
            was.and_then(|was| Some((was, was.cases.iter().find(|case| case.1 == value)?)))
        else {
            return Some(value);
        };
        let name = self.story.renames.case(&was.name, case).unwrap_or(case);
        if let Some((_, now)) = cases().find(|(now, _)| *now == name) {
            return Some(now.clone());
        }
        let is_new = |name: &str| {
            was.cases
                .iter()
                .all(|(old, _)| self.story.renames.case(&was.name, old).unwrap_or(old) != name)
        };
        let heir = cases().find(|(name, now)| **now == value && is_new(name));
        self.report.push(Note::CaseGone {
            fact: fact.clone(),
            was: case.to_string(),
            now: heir.map(|(name, _)| name.into()),
        });
        heir.map(|_| value)
    }
}

impl StoryState {
    /// Leaves in `enums` what the values that are only kept stand for.
    pub(super) fn adopt_facts(
        &mut self,
        written: BTreeMap<FactName, Value>,
        enums: &mut Vec<EnumTrace>,
    ) -> Report {
        let story = self.story.clone();
        let facts = &story.code.facts;
        let now = |name: &FactName| FactName::from(story.renames.fact(name));
        let mut converter = Converter::new(&story, enums);
        self.kept.clear();
        self.values = vec![None; facts.items.len()];
        for (name, value) in &written {
            // A value that was given under the new name is the later one.
            let name = Some(now(name))
                .filter(|now| !written.contains_key(now))
                .unwrap_or(name.clone());
            let Some(value) = converter.convert(&name, value.clone()) else {
                continue;
            };
            match facts.find(&name).map(|fact| (fact, &facts[fact])) {
                Some((fact, Fact::Stored { default, .. })) => {
                    let now = default.value_type();
                    if now == value.value_type() {
                        self.values[fact.get()] = Some(value);
                        continue;
                    }
                    converter.report.push(Note::FactReset {
                        name: name.clone(),
                        was: value.clone(),
                        now,
                    });
                }
                _ => converter.report.push(Note::FactKept(name.clone())),
            }
            self.kept.insert(name, value);
        }

        for own in self.memory.own.values_mut() {
            for (name, value) in std::mem::take(own) {
                let name = now(&name);
                let Some(value) = converter.convert(&name, value) else {
                    continue;
                };
                if let Some(Fact::Stored { default, .. }) = facts.items.get(&name)
                    && default.value_type() != value.value_type()
                {
                    converter.report.push(Note::FactReset {
                        name: name.clone(),
                        was: value.clone(),
                        now: default.value_type(),
                    });
                }
                own.insert(name, value);
            }
        }

        self.memory.later.retain_mut(|pending| {
            pending.fact = now(&pending.fact);
            let Some(value) = converter.convert(&pending.fact, pending.value.clone()) else {
                return false;
            };
            let declared = facts.items.get(&pending.fact);
            let can_land = matches!(declared, Some(Fact::Stored { default, .. }) if default.value_type() == value.value_type());
            if !can_land && !facts.items.is_empty() {
                converter.report.push(Note::PromiseBroken(pending.fact.clone()));
            }
            pending.value = value;
            true
        });
        let report = std::mem::take(&mut converter.report);
        for (line, attempt) in &mut self.memory.checks.attempts {
            let rule = (story.graph.find_line(line)).and_then(|line| story.graph.checks.get(&line));
            if let Some(fact) = rule.and_then(|rule| rule.watched()) {
                let watched = attempt.watched.take();
                attempt.watched = watched.and_then(|it| converter.convert(facts.name(fact), it));
            }
        }

        for trace in &mut *enums {
            trace.facts.retain(|fact| {
                let is_stored = matches!(facts.items.get(&now(fact)), Some(Fact::Stored { .. }));
                !is_stored
                    || self.kept.contains_key(fact) && story.fact_cases(fact).next().is_none()
            });
        }
        enums.retain(|trace| !trace.facts.is_empty());
        report
    }
}
