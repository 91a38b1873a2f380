//! A story's lines as translators and actors need them.

use super::{Written, lines};
use crate::{
    Diagnostic, LineId, SpeakerName, Story,
    arena::{Ix, NodeIx, Set},
    builder::fluent_scan,
    code::{Fact, Op},
    graph::{Graph, Kind, Speaker, Target},
    later::promises,
    text::Entry,
};

/// A line or an option, with all that is known of it before it is played.
#[derive(Clone, Debug)]
pub struct ScriptLine<'a> {
    pub written: Written<'a>,
    pub text_id: &'a LineId,
    pub id_is_derived: bool,
    /// Whether it may be only part of a line, or have variants. See `readings`.
    pub is_fragment: bool,
    /// Also one that is computed from a fact which the story never changes.
    pub speaker: Option<SpeakerName>,
    /// The expression, in braces.
    pub computed_speaker: Option<String>,
    pub tags: &'a [Box<str>],
    pub values: Vec<ShownValue<'a>>,
    /// The index of a line or an option that the flow can show just before it.
    pub cue: Option<usize>,
}

/// A value that a line's text can show.
#[derive(Clone, Debug)]
pub struct ShownValue<'a> {
    pub variable: &'a str,
    pub expression: String,
    /// The fact, if the expression is nothing more.
    pub fact: Option<&'a str>,
    /// Whether it is a number that the source shows without grouping its digits.
    pub is_ungrouped: bool,
}

impl ScriptLine<'_> {
    /// Who says it, by name or else by expression.
    pub fn speaker_label(&self) -> Option<&str> {
        self.speaker.as_deref().or(self.computed_speaker.as_deref())
    }
}

/// Every line and option, in the order written.
pub fn script(story: &Story) -> Vec<ScriptLine<'_>> {
    let (graph, code) = (&story.graph, &story.code);
    let assigned = graph.nodes.items.iter().filter_map(|node| match node.kind {
        Kind::Set(fact, _) => Some(fact),
        _ => None,
    });
    let promised = promises(code).filter_map(|(name, _)| code.facts.find(name));
    let changed = Set::from_iter(assigned.chain(promised).chain(code.lent_facts()));
    let name = |speaker| match speaker {
        Speaker::Named(speaker) => Some(graph.speakers.name(speaker).clone()),
        Speaker::Computed(op) => match *code.op(op) {
            Op::Fact(fact)
                if !changed.contains(&fact)
                    && let Fact::Stored { default, .. } = &code.facts[fact] =>
            {
                default
                    .as_text()
                    .filter(|name| !name.is_empty())
                    .map(SpeakerName::from)
            }
            _ => None,
        },
    };
    let described = lines(story).zip(cues(graph)).map(|(written, cue)| {
        let record = &graph.lines[written.index];
        let is_template = matches!(story.texts.base().entry(record.text), Entry::Template(_));
        let values = record.args.of(&graph.args).iter().map(|arg| ShownValue {
            variable: &arg.name,
            is_ungrouped: is_template && code.may_be_number(arg.value),
            expression: code.show(arg.value).to_string(),
            fact: match *code.op(arg.value) {
                Op::Fact(fact) => Some(code.facts.name(fact).as_str()),
                _ => None,
            },
        });
        ScriptLine {
            written,
            text_id: graph.keys.name(record.text),
            id_is_derived: record.id_is_derived,
            is_fragment: matches!(graph.nodes[record.node].kind, Kind::Say(..)),
            speaker: record.speaker.and_then(name),
            computed_speaker: match record.speaker {
                Some(Speaker::Computed(op)) => Some(format!("{{{}}}", code.show(op))),
                _ => None,
            },
            tags: record.tags.of(&graph.tags),
            values: values.collect(),
            cue,
        }
    });
    described.collect()
}

/// Each line claims what follows it, unless an earlier one has.
fn cues(graph: &Graph) -> Vec<Option<usize>> {
    let mut cues = vec![None; graph.lines.items.len()];
    let mut claimed = vec![false; graph.nodes.items.len()];
    let mut entered = Set::default();
    let mut members = |talk| match entered.insert(talk) {
        true => &graph.talks[talk][..],
        false => &[],
    };
    for (index, line) in graph.lines.items.iter().enumerate() {
        let mut open: Vec<NodeIx> = graph.entry(line.node).into_iter().collect();
        while let Some(node) = open.pop() {
            if std::mem::replace(&mut claimed[node.get()], true) {
                continue;
            }
            if let Some(next) = graph.line_at(node) {
                cues[next.get()] = Some(index);
                continue;
            }
            let next = graph.nodes[node].next;
            match graph.nodes[node].kind {
                Kind::Goto(label) => open.push(label),
                Kind::Jump(Target::Named(talk)) => open.extend(members(talk)),
                Kind::Call(Target::Named(talk)) => open.extend(members(talk).iter().chain(&next)),
                Kind::Go(go) => open.extend(graph.after_go(node, go)),
                Kind::Jump(_) | Kind::Return | Kind::End | Kind::Done | Kind::Give(_) => {}
                Kind::Choice => open.extend(graph.children(node)),
                Kind::Branch | Kind::Pick | Kind::Fork | Kind::Offer => {
                    open.extend(graph.children(node).chain(next))
                }
                _ => open.extend(graph.entry(node)),
            }
        }
    }
    cues
}

/// What would crash Fluent's parser in this text, if anything.
pub fn fluent_hazard(text: &str) -> Option<Diagnostic> {
    fluent_scan::hazard(text).map(|(_, finding)| finding)
}
