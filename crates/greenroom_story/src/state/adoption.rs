//! Fits a playthrough's memory to a story that may have been patched since.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Past, StoryState,
    memory::Memory,
    recognition::{self, Followed},
    traces::{self, TalkTrace, Traces},
};
use crate::{
    FactName, Note, Report, Story, TalkName, Value,
    arena::{Map, Set},
    builder::marks,
    later::Due,
};

impl StoryState {
    /// What a save needs to know the story again by. A save of release 0.1 had none, and still
    /// has none until it meets a story.
    pub(crate) fn traces(&self) -> Option<Traces> {
        let mut traces = self.past.traces.clone()?;
        traces.add(&self.story, &self.memory);
        Some(traces)
    }

    /// Replaces every fact's value, and fits those and the memory to the story.
    pub(crate) fn adopt(
        &mut self,
        written: BTreeMap<FactName, Value>,
        traces: Option<Traces>,
    ) -> Report {
        let (story, mut report) = (self.story.clone(), Report::default());
        let is_traced = traces.is_some();
        let (mut traces, mut renamed) = (traces.unwrap_or_default(), BTreeMap::new());
        let has_talks = !story.graph.bodies.is_empty();
        if has_talks {
            if !is_traced {
                self.memory.recall_untraced(&story, &mut report);
            }
            (traces.talks, renamed) = self.memory.follow(&story, &traces, &mut report);
        }
        let mut of_facts = self.adopt_facts(written, &mut traces.enums);
        of_facts.merge(report);
        let traces = (is_traced || has_talks).then_some(traces);
        self.past = Arc::new(Past { traces, renamed });
        self.adopt_loose(&mut of_facts);
        of_facts
    }

    /// The name that a talk goes by now: its own, or the one that it was declared or found to have
    /// when the playthrough was fitted to this story. `None` if there is no such talk.
    #[doc(hidden)]
    pub fn talk_now(&self, talk: &str) -> Option<TalkName> {
        match self.story.has_talk(talk) {
            true => Some(talk.into()),
            false => self.renamed(talk),
        }
    }

    /// The name that a talk has now, if a patch has renamed it.
    pub(crate) fn renamed(&self, talk: &str) -> Option<TalkName> {
        (self.story.renames.talk(talk)).or_else(|| self.past.renamed.get(talk).cloned())
    }

    /// Whether the story had both of these talks before its last patch.
    pub(crate) fn knew_both(&self, talks: [&str; 2]) -> bool {
        (self.past.traces.as_ref()).is_some_and(|it| talks.iter().all(|talk| it.has_name(talk)))
    }
}

impl Memory {
    /// Gives the traces of the talks that are missing, and the renames that were guessed.
    fn follow(
        &mut self,
        story: &Story,
        traces: &Traces,
        report: &mut Report,
    ) -> (BTreeMap<TalkName, TalkTrace>, BTreeMap<TalkName, TalkName>) {
        let talks = recognition::talks(story, traces);
        let (mut missing, mut guessed) = (BTreeMap::new(), BTreeMap::new());
        for (name, trace) in &traces.talks {
            let found = talks.get(name);
            if let Some(&(talk, true)) = found {
                let (was, now) = (name.clone(), story.graph.talks.name(talk).clone());
                guessed.insert(was.clone(), now.clone());
                report.push(Note::TalkRenamed { was, now });
            } else if found.is_none() {
                if !trace.is_away {
                    report.push(Note::TalkKept(name.clone()));
                }
                let (is_away, arms) = (true, Vec::new());
                let lines = trace.lines.clone();
                missing.insert(
                    name.clone(),
                    TalkTrace {
                        is_away,
                        arms,
                        lines,
                        ..TalkTrace::default()
                    },
                );
            }
            for (was, now) in recognition::lines(story, trace, found.map(|(talk, _)| *talk)) {
                match now {
                    Some(now) => self.move_line(was, now),
                    None if found.is_none() || trace.is_away => {}
                    None => report.push(Note::LineForgotten(was.clone())),
                }
            }
        }
        self.rename_talks(story, |name| {
            story
                .renames
                .talk(name)
                .or_else(|| guessed.get(name).cloned())
        });

        let followed = recognition::arms(story, traces, &talks);
        for it in &followed {
            let is_spent = it.trace.marks.iter().any(|mark| self.spent.contains(mark));
            let now = it.arms.first().map(|arm| story.graph.body_of(*arm).talk);
            match (now, missing.get_mut(it.talk)) {
                (None, Some(talk)) => talk.arms.push(it.trace.clone()),
                _ if !is_spent || traces.talks[it.talk].is_away => {}
                (None, None) => report.push(Note::OnceLost(it.talk.clone())),
                (Some(_), _) if !it.is_guess => {}
                (Some(now), _) => {
                    report.push(Note::OnceGuessed(story.graph.talks.name(now).clone()))
                }
            }
        }
        self.move_marks(story, traces, &followed);
        (missing, guessed)
    }

    fn move_line(&mut self, was: &crate::LineId, now: &crate::LineId) {
        if self.taken.remove(was) {
            self.taken.insert(now.clone());
        }
        if let Some(attempt) = self.checks.attempts.remove(was) {
            self.checks.attempts.insert(now.clone(), attempt);
        }
    }

    fn rename_talks(&mut self, story: &Story, rename: impl Fn(&str) -> Option<TalkName>) {
        // A member of a group is counted as `talk.id`, and so is the mark of an arm with an id.
        let rename_whole = |name: &str| {
            let member = || {
                let (talk, id) = name.rsplit_once('.')?;
                Some(TalkName::from(format!("{}.{id}", rename(talk)?)))
            };
            rename(name)
                .or_else(member)
                .filter(|_| !story.has_talk(name))
        };
        for (name, count) in std::mem::take(&mut self.visits) {
            let visits = self
                .visits
                .entry(rename_whole(&name).unwrap_or(name))
                .or_default();
            *visits = visits.saturating_add(count);
        }
        for pending in &mut self.later {
            if let Due::OnVisit(talk) = &mut pending.due
                && let Some(now) = rename(talk)
            {
                *talk = now;
            }
        }
    }

    /// Leaves what was remembered of each arm under the marks that it has now, and under no other
    /// arm's.
    fn move_marks(&mut self, story: &Story, traces: &Traces, followed: &[Followed]) {
        let is_in_place = |it: &&Followed| matches!(it.arms[..], [arm] if *story.graph.arm(arm).marks == it.trace.marks);
        let moving = followed.iter().filter(|it| !is_in_place(it));
        let moving = Vec::from_iter(moving.map(|it| (it, self.record_of(&it.trace.marks))));
        if moving.is_empty() {
            return;
        }
        let owners = recognition::owners(story);
        let staying = followed
            .iter()
            .filter(is_in_place)
            .flat_map(|it| &it.trace.marks);
        let staying = Set::from_iter(staying);
        for (it, _) in &moving {
            // What may only be elsewhere keeps its marks, in case it comes back.
            let is_sure = !it.arms.is_empty() && !it.is_guess && !traces.talks[it.talk].is_away;
            for mark in it.trace.marks.iter().filter(|mark| !staying.contains(mark)) {
                if is_sure || owners.contains_key(&**mark) {
                    self.forget(mark);
                }
            }
        }
        for (it, record) in moving {
            for arm in &it.arms {
                self.keep_record(&story.graph.arm(*arm).marks, record);
            }
        }
    }

    /// A save of release 0.1 has only marks. One that no arm has now goes to the arm that could
    /// have had it, before lines were added to it or it was tagged or its talk renamed.
    fn recall_untraced(&mut self, story: &Story, report: &mut Report) {
        let (graph, owners) = (&story.graph, recognition::owners(story));
        let mut orphans = Set::default();
        let known = self.spent.iter().chain(self.picked.keys());
        orphans.extend(known.filter(|mark| !owners.contains_key(&***mark)).cloned());
        // A mark that begins with its talk's name, under the name that this has now.
        let renamed = |mark: &str| {
            let (talk, rest) = mark.split_at(mark.rfind(['.', '#', '!', '~'])?);
            let (talk, rest) = match talk.rfind('#') {
                Some(at) => mark.split_at(at),
                None => (talk, rest),
            };
            Some(format!("{}{rest}", story.renames.talk(talk)?))
        };
        let mut claims: Map<String, (Arc<str>, Vec<_>)> = (orphans.into_iter())
            .map(|mark| {
                (
                    renamed(&mark).unwrap_or_else(|| mark.to_string()),
                    (mark, Vec::new()),
                )
            })
            .collect();
        for talk in graph
            .talks
            .indices()
            .filter(|_| !claims.is_empty())
            .collect::<Vec<_>>()
        {
            for arm in traces::arms(story, talk) {
                for mark in marks::possible(graph, &story.code, arm) {
                    if let Some((_, arms)) = claims.get_mut(&mark) {
                        arms.push(arm);
                    }
                }
            }
        }
        let mut settled = Set::default();
        for (mark, arms) in claims.values() {
            if let [arm] = arms[..] {
                let (marks, talk) = (&graph.arm(arm).marks, graph.body_of(arm).talk);
                let record = self.record_of(std::slice::from_ref(mark));
                let is_hint = mark.contains(['!', '~']);
                if !self.knows(marks) {
                    self.keep_record(marks, record);
                    if is_hint && record.is_spent {
                        report.push(Note::OnceGuessed(graph.talks.name(talk).clone()));
                    }
                }
                settled.insert(talk);
            }
        }
        for (now, (mark, arms)) in &claims {
            let talk = now.rsplit_once(['!', '~']).map(|(talk, _)| talk);
            let talk = talk.and_then(|talk| graph.find_talk(talk));
            let is_fresh = |arm| graph.arm(arm).once && !self.is_spent(graph.arm(arm));
            if let Some(talk) = talk.filter(|talk| arms.len() != 1 && !settled.contains(talk))
                && self.spent.contains(mark)
                && traces::arms(story, talk).any(is_fresh)
            {
                settled.insert(talk);
                report.push(Note::OnceLost(graph.talks.name(talk).clone()));
            }
        }
    }
}
