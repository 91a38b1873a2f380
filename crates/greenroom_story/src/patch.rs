//! What a patch does to the saves that players made before it.
//!
//! It loads a playthrough that remembers everything, so it can only say what a real load does.

mod loose;

use std::sync::Arc;

use crate::{
    Diagnostic, Diagnostics, FactName, Note, Story, StoryState, TalkName,
    arena::{Map, NodeIx, Set},
    code::check::a,
    source::Span,
    state::{recognition, traces, values},
};

/// Each search for a fact's new name looks at every fact.
const MOST_SEARCHES: usize = 100;

impl Story {
    /// A warning for each thing that a save made with `old` may lose in this story, or that loading
    /// it would have to guess. A warning about what is gone is placed in `old`'s files.
    pub fn check_against(self: &Arc<Self>, old: &Arc<Story>) -> Diagnostics {
        let mut played = StoryState::new(old.clone(), 0);
        for talk in old
            .graph
            .talks
            .indices()
            .filter(|it| !old.graph.talks[*it].is_empty())
        {
            played
                .memory
                .visits
                .insert(old.graph.talks.name(talk).clone(), 1);
            for arm in traces::arms(old, talk) {
                played.memory.note_entered(&old.graph, old.graph.arm(arm));
            }
        }
        let patch = Patch { old, new: self };
        let mut findings = Diagnostics::default();
        let traces = played.traces().unwrap_or_default();
        findings.extend(patch.facts(&traces.enums));
        findings.extend(patch.talks_and_arms(&traces));
        findings.extend(patch.line_ids());
        findings.extend(patch.items());
        findings.extend(patch.counts(played));
        findings.sort();
        findings
    }

    fn warn(&self, span: Span, code: &'static str, message: String, remedy: String) -> Diagnostic {
        let warning = Diagnostic::warning(code, message).with_remedy(remedy);
        match self.sources.locate(span) {
            Some((file, line)) => warning.in_file(file).at_line(line),
            None => warning,
        }
    }

    fn declaration(&self, fact: &str) -> Span {
        self.declarations.get(fact).copied().unwrap_or_default()
    }
}

fn declare(kind: &str, was: &str, now: Option<&str>) -> String {
    let now = now.unwrap_or("NEW NAME");
    format!(
        "if it was renamed, add `renamed: ({kind}: {{\"{was}\": \"{now}\"}})` to the story file"
    )
}

struct Patch<'a> {
    old: &'a Arc<Story>,
    new: &'a Arc<Story>,
}

impl Patch<'_> {
    fn facts(&self, enums: &[traces::EnumTrace]) -> Vec<Diagnostic> {
        let Self { old, new } = *self;
        let mut state = StoryState::new(old.clone(), 0);
        for (name, start) in Vec::from_iter(state.facts()) {
            // A fact that is worked out refuses, and no save holds one.
            _ = state.set(&name, start);
        }
        let (of_facts, of_cases) = (state.rebind(new.clone()), values::lost_cases(new, enums));
        let others = of_facts
            .notes()
            .filter(|it| !matches!(it, Note::CaseGone { .. }));
        let notes = others.chain(of_cases.notes()).enumerate();
        let mut findings = Vec::from_iter(
            notes.filter_map(|(index, note)| self.of_fact(note, index < MOST_SEARCHES)),
        );
        for trace in enums {
            let was = Map::from_iter(trace.cases.iter().map(|(case, value)| (&**case, value)));
            let has_moved = |(case, value)| was.get(case).is_some_and(|was| *was != value);
            let facts = trace.facts.iter().map(|fact| new.renames.fact(fact));
            for name in facts.filter(|name| new.fact_cases(name).any(has_moved)) {
                let message = format!(
                    "the cases of `{name}` have other values now; a save from Greenroom 0.1 \
                     holds only the value, and would get another case"
                );
                let remedy = "if players have such saves, add new cases last, or write each case's old value";
                findings.push(new.warn(
                    new.declaration(name),
                    "case-renumbered",
                    message,
                    remedy.into(),
                ));
            }
        }
        findings
    }

    fn of_fact(&self, note: &Note, may_search: bool) -> Option<Diagnostic> {
        let Self { old, new } = *self;
        Some(match note {
            Note::FactKept(name) => {
                let message = format!("the fact `{name}` is gone, so its saved value goes unused");
                let heir = may_search.then(|| self.heir_of(name)).flatten();
                let remedy = declare("facts", name, heir);
                old.warn(old.declaration(name), "fact-gone", message, remedy)
            }
            Note::FactReset { name, was, now } => {
                let (was, now) = (a(was.value_type()), a(*now));
                let message =
                    format!("`{name}` held {was} and now holds {now}, so it starts afresh");
                let remedy = "keep its type, and declare another fact for the new one".into();
                new.warn(new.declaration(name), "fact-retyped", message, remedy)
            }
            Note::CaseGone { fact, was, now } => {
                let owners = old.code.enums.iter();
                let mut owners = owners.filter(|(_, cases)| cases.iter().any(|it| *it.0 == **was));
                let of_enum = old
                    .enum_of(fact)
                    .or_else(|| owners.next().map(|it| &**it.0))?;
                let now = now.as_ref().zip(new.enum_of(fact));
                let now = now.map(|(case, of_enum)| format!("{of_enum}.{case}"));
                let remedy = declare("cases", &format!("{of_enum}.{was}"), now.as_deref());
                new.warn(new.declaration(fact), "case-gone", note.to_string(), remedy)
            }
            _ => return None,
        })
    }

    /// The new fact that is most likely `gone` under another name.
    fn heir_of(&self, gone: &FactName) -> Option<&str> {
        let kind = self.old.code.facts.items.get(gone)?.value_type();
        let is_new = |name: &FactName| !self.old.code.facts.items.contains_key(name);
        let added = self
            .new
            .facts()
            .filter(|(name, of)| Some(*of) == kind && is_new(name));
        match &Vec::from_iter(added.map(|(name, _)| name.as_str()))[..] {
            [only] => Some(only),
            several => crate::suggest(gone, several.iter().copied()),
        }
    }

    fn talks_and_arms(&self, traces: &traces::Traces) -> Vec<Diagnostic> {
        let Self { old, new } = *self;
        let talks = recognition::talks(new, traces);
        let span = |story: &Story, node: NodeIx| story.graph.nodes[node].span;
        let mut findings = Vec::new();
        for talk in old.talks() {
            match talks.get(talk) {
                Some((_, false)) => {}
                Some(&(now, true)) => {
                    let (name, root) = (new.graph.talks.name(now), new.graph.talks[now][0]);
                    let message = format!(
                        "the talk `{talk}` is gone, and a load guesses that it is now `{name}`"
                    );
                    let remedy = declare("talks", talk, Some(name));
                    findings.push(new.warn(span(new, root), "talk-renamed", message, remedy));
                }
                None => findings.extend(self.talk_gone(talk)),
            }
        }
        let owners = recognition::owners(old);
        for it in recognition::arms(new, traces, &talks) {
            let Some(&was) = it.trace.marks.first().and_then(|mark| owners.get(&**mark)) else {
                continue;
            };
            let is_once = |arm: &NodeIx| new.graph.arm(*arm).once;
            let talk = it.talk;
            if it.arms.is_empty() || !it.arms.iter().all(is_once) {
                let message = format!(
                    "this `once` in `{talk}` is not found again, so if it was rewritten it repeats \
                     for those who have had it"
                );
                let remedy =
                    "keep it `once`, with one of its lines' ids; if it was cut, all is well";
                findings.push(old.warn(span(old, was), "once-lost", message, remedy.into()));
            } else if it.is_guess {
                let place = old.sources.locate(span(old, was)).unwrap_or_default();
                let message = format!(
                    "a load guesses that this is the `once` that was at {}:{}, and counts it as \
                     used up for those who have had that",
                    place.0, place.1
                );
                let remedy =
                    "if it is, all is well; tag its lines, and no guess is needed next time";
                let warn = |arm: &NodeIx| {
                    new.warn(
                        span(new, *arm),
                        "once-guessed",
                        message.clone(),
                        remedy.into(),
                    )
                };
                findings.extend(it.arms.iter().map(warn));
            }
        }
        findings
    }

    fn talk_gone(&self, talk: &TalkName) -> Option<Diagnostic> {
        let graph = &self.old.graph;
        let span = graph.nodes[graph.talks[graph.find_talk(talk)?][0]].span;
        let message = format!(
            "the talk `{talk}` is gone, with its visits, and a conversation saved in it leaves it"
        );
        Some(
            self.old
                .warn(span, "talk-gone", message, declare("talks", talk, None)),
        )
    }

    /// One warning for each talk that has lost any. An untagged line's id changes with its text,
    /// which matters only where a save holds it: in an option or a check.
    fn line_ids(&self) -> Vec<Diagnostic> {
        const LISTED: usize = 5;
        let (old, graph) = (self.old, &self.old.graph);
        let words = Set::from_iter(
            self.new
                .graph
                .lines
                .indices()
                .map(|it| traces::words(self.new, it)),
        );
        let mut lost: Map<_, Vec<_>> = Map::default();
        for index in graph.lines.indices() {
            let line = &graph.lines[index];
            let is_held = graph.checks.contains_key(&index)
                || matches!(graph.nodes[line.node].kind, crate::graph::Kind::Arm(_));
            let matters =
                !line.id_is_derived || is_held && !words.contains(&traces::words(old, index));
            if matters && self.new.graph.find_line(graph.line_id(index)).is_none() {
                lost.entry(graph.body_of(line.node).talk)
                    .or_default()
                    .push(index);
            }
        }
        let warn = |(talk, lines): (_, Vec<_>)| {
            let ids = lines
                .iter()
                .take(LISTED)
                .map(|line| format!("`{}`", graph.line_id(*line)));
            let mut ids = Vec::from_iter(ids).join(", ");
            if lines.len() > LISTED {
                ids += &format!(" and {} more", lines.len() - LISTED);
            }
            let message = format!(
                "ids in `{}` are gone, so saves may forget that those lines were read, chosen or rolled for: {ids}",
                graph.talks.name(talk)
            );
            let remedy = "give a line that remains its old id; if it was cut, all is well".into();
            old.warn(
                graph.nodes[graph.lines[lines[0]].node].span,
                "line-id-gone",
                message,
                remedy,
            )
        };
        lost.into_iter().map(warn).collect()
    }
}
