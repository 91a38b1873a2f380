//! Reads and checks the headers that make a talk a bark, a storylet or an interruptible talk.

use std::{sync::Arc, time::Duration};

use super::{Interruption, Priority, index::Index};
use crate::{
    Diagnostic, FactName, Salience, Severity, SpeakerName, Suggester, TalkName, Value,
    arena::{Map, NodeIx, Set, TalkIx},
    builder::findings::Findings,
    code::{Code, Fact},
    graph::{Body, Graph, Kind, Speaker},
    suggest,
};

const KEYS: [&str; 6] = [
    "priority", "weight", "cooldown", "remember", "share", "reply",
];

/// What a story's headers say about how its groups are picked from.
#[derive(Default)]
pub(crate) struct Rulebook {
    pub(super) concepts: Map<TalkIx, Concept>,
    pub(super) strategies: Map<TalkIx, Salience>,
}

pub(super) struct Concept {
    pub category: Arc<str>,
    pub priority: Priority,
    /// The most specific first, then as written.
    pub rules: Vec<Rule>,
    pub index: Index,
}

pub(super) struct Rule {
    pub root: NodeIx,
    pub specificity: u32,
    /// The only one who can say it.
    pub speaker: Option<SpeakerName>,
    pub cooldown: Option<Duration>,
    pub memories: Vec<Memory>,
    pub reply: Option<(TalkName, Option<SpeakerName>)>,
}

/// A fact that a rule writes.
pub(super) struct Memory {
    pub fact: FactName,
    pub value: Value,
    pub lasts: Option<Duration>,
    /// Whether it is written to the story's facts, and not only known to the speaker.
    pub is_shared: bool,
}

/// What is wrong with a header's value, as a remedy.
type Read<T> = Result<T, String>;

struct Reader<'a> {
    graph: &'a Graph,
    code: &'a Code,
    findings: &'a mut Findings,
    concepts: Set<TalkIx>,
    suggester: &'a Suggester,
}

impl Rulebook {
    /// Also gives the members their weights, and a point of specificity for naming a speaker.
    pub fn read(graph: &mut Graph, code: &Code, findings: &mut Findings) -> Self {
        let marked = graph.bodies.iter().filter(|b| b.header("bark").is_some());
        let concepts = marked.map(|body| body.talk).collect();
        let mut reader = Reader {
            graph,
            code,
            findings,
            concepts,
            suggester: &Suggester::default(),
        };
        let (mut book, mut arms) = (Self::default(), Vec::new());
        for body in &reader.graph.bodies {
            if let Some(strategy) = reader.one(body, "salience", strategy) {
                book.strategies.entry(body.talk).or_insert(strategy);
            }
            reader.check_interruption(body);
        }
        for talk in reader.concepts.clone() {
            book.concepts.insert(talk, reader.concept(talk));
            book.strategies.insert(talk, Salience::MostSpecific);
        }
        for root in book.strategies.keys().flat_map(|talk| &graph.talks[*talk]) {
            if let Some(weight) = reader.one(graph.body_of(*root), "weight", weight) {
                arms.push((*root, weight));
            }
        }
        for (root, weight) in arms {
            if let Kind::Arm(arm) = graph.nodes[root].kind {
                graph.arms[arm].weight = weight;
            }
        }
        for rule in book.concepts.values().flat_map(|concept| &concept.rules) {
            if let Kind::Arm(arm) = graph.nodes[rule.root].kind {
                graph.arms[arm].complexity = rule.specificity;
            }
        }
        book
    }

    /// Needs expressions that have passed their checks.
    pub fn index(&mut self, graph: &Graph, code: &Code) {
        for concept in self.concepts.values_mut() {
            concept.index = Index::new(graph, code, &concept.rules);
        }
    }
}

impl Reader<'_> {
    fn all<T>(&mut self, body: &Body, key: &str, read: impl Fn(&str) -> Read<T>) -> Vec<T> {
        let mut values = Vec::new();
        for (_, text) in body.headers.iter().filter(|(name, _)| **name == *key) {
            match read(text.trim()) {
                Ok(value) => values.push(value),
                Err(remedy) => {
                    let message = format!("the header `{key}: {text}` cannot be used");
                    self.report(body, message, remedy);
                }
            }
        }
        values
    }

    fn one<T>(&mut self, body: &Body, key: &str, read: impl Fn(&str) -> Read<T>) -> Option<T> {
        self.all(body, key, read).into_iter().next()
    }

    /// A talk that is no bark may have been written for a tool that reads its headers otherwise.
    fn report(&mut self, body: &Body, message: String, remedy: String) {
        let span = self.graph.nodes[body.root].span;
        let severity = match self.concepts.contains(&body.talk) {
            true => Severity::Error,
            false => self.findings.flow_severity(span),
        };
        let finding = Diagnostic::new(severity, "bad-header", message);
        self.findings.report(span, finding.with_remedy(remedy));
    }

    /// A header that is the whole concept's: members that have it must agree.
    fn shared<T: PartialEq>(
        &mut self,
        talk: TalkIx,
        key: &str,
        read: fn(&str) -> Read<T>,
    ) -> Option<T> {
        let (graph, mut first) = (self.graph, None);
        for body in graph.talks[talk].iter().map(|root| graph.body_of(*root)) {
            match (self.one(body, key, read), &first) {
                (Some(value), None) => first = Some(value),
                (Some(value), Some(first)) if value != *first => {
                    let name = graph.talks.name(talk);
                    let message = format!("the rules of `{name}` disagree about `{key}`");
                    self.report(
                        body,
                        message,
                        "it is the whole group's, so give it once".into(),
                    );
                }
                _ => {}
            }
        }
        first
    }

    fn concept(&mut self, talk: TalkIx) -> Concept {
        let graph = self.graph;
        let bodies = graph.talks[talk].iter().map(|root| graph.body_of(*root));
        let mut rules: Vec<_> = bodies.map(|body| self.rule(body)).collect();
        rules.sort_by_key(|rule| std::cmp::Reverse(rule.specificity));
        Concept {
            category: self
                .shared(talk, "bark", |name| Ok(name.into()))
                .unwrap_or_default(),
            priority: self.shared(talk, "priority", priority).unwrap_or_default(),
            rules,
            index: Index::default(),
        }
    }

    fn rule(&mut self, body: &Body) -> Rule {
        let (graph, code) = (self.graph, self.code);
        for (key, _) in body
            .headers
            .iter()
            .filter(|(key, _)| !KEYS.contains(&&**key))
        {
            if let Some(meant) = suggest(key, KEYS) {
                let finding =
                    Diagnostic::warning("bad-header", format!("barks have no header `{key}`"));
                let finding = finding.with_remedy(format!("did you mean `{meant}`?"));
                self.findings.report(graph.nodes[body.root].span, finding);
            }
        }
        let speaker = self.speaker(body);
        let suggester = self.suggester;
        let mut memories = self.all(body, "remember", |text| {
            memory(code, suggester, text, false)
        });
        memories.extend(self.all(body, "share", |text| memory(code, suggester, text, true)));
        let reply = self.one(body, "reply", |text| match words(text)[..] {
            [concept] => Ok((TalkName::from(concept), None)),
            [concept, "from", ref name @ ..] if !name.is_empty() => {
                Ok((concept.into(), Some(name.join(" ").into())))
            }
            _ => Err("write `CONCEPT`, or `CONCEPT from SPEAKER`".into()),
        });
        if let Some((concept, _)) = &reply {
            self.check_concept(body, concept);
        }
        let own = graph.arm(body.root).complexity;
        Rule {
            root: body.root,
            specificity: own.saturating_add(speaker.is_some().into()),
            speaker,
            cooldown: self.one(body, "cooldown", seconds),
            memories,
            reply,
        }
    }

    /// The one speaker that a rule's lines name, if they name any.
    fn speaker(&mut self, body: &Body) -> Option<SpeakerName> {
        let (graph, mut first) = (self.graph, None);
        for node in graph.subtree(body.root) {
            let (message, remedy) = match graph.nodes[node].kind {
                Kind::Line(line) | Kind::Say(line, _) => match graph.lines[line].speaker {
                    Some(Speaker::Named(name)) if *first.get_or_insert(name) != name => (
                        "a bark has one speaker",
                        "give this line a rule of its own, and ask for it with a `reply` header",
                    ),
                    _ => continue,
                },
                Kind::Choice | Kind::Offer | Kind::Wait(_) => (
                    "a bark cannot offer choices or wait",
                    "remove this, or play the talk as a background conversation",
                ),
                _ => continue,
            };
            let error = Diagnostic::error("bad-bark", message).with_remedy(remedy);
            self.findings.report(graph.nodes[node].span, error);
        }
        first.map(|name| graph.speakers.name(name).clone())
    }

    fn check_interruption(&mut self, body: &Body) {
        let policy = |text: &str| {
            Interruption::named(text).ok_or_else(|| "write `drop`, `resume` or `never`".into())
        };
        if self.one(body, "interrupt", policy).is_some()
            && let Some(bridge) = body.header("bridge")
            && self.graph.find_talk(bridge).is_none()
        {
            let known = self.graph.talk_names().map(TalkName::as_str);
            let remedy = self.findings.suggestion(bridge, known);
            let remedy = remedy.unwrap_or_else(|| "write that talk".into());
            self.report(body, format!("no talk is named `{bridge}`"), remedy);
        }
    }

    fn check_concept(&mut self, body: &Body, name: &str) {
        let graph = self.graph;
        if graph
            .find_talk(name)
            .is_none_or(|talk| !self.concepts.contains(&talk))
        {
            let known = self
                .concepts
                .iter()
                .map(|talk| graph.talks.name(*talk).as_str());
            let remedy = self.findings.suggestion(name, known);
            let remedy = remedy.unwrap_or_else(|| "write that talk, with a `bark` header".into());
            self.report(body, format!("no bark is named `{name}`"), remedy);
        }
    }
}

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

fn strategy(text: &str) -> Read<Salience> {
    text.parse()
        .map_err(|error: crate::SalienceError| error.to_string())
}

fn weight(text: &str) -> Read<u16> {
    let weight = text.parse().ok().filter(|weight| *weight > 0);
    weight.ok_or_else(|| format!("write a whole number from 1 to {}", u16::MAX))
}

fn priority(text: &str) -> Read<Priority> {
    match text {
        "ambient" => Ok(Priority::Ambient),
        "normal" => Ok(Priority::Normal),
        "important" => Ok(Priority::Important),
        "urgent" => Ok(Priority::Urgent),
        _ => Err("write `ambient`, `normal`, `important` or `urgent`".into()),
    }
}

fn seconds(text: &str) -> Read<Duration> {
    let number = text.strip_suffix('s').unwrap_or(text).trim().parse().ok();
    let time = number.and_then(|number| Duration::try_from_secs_f64(number).ok());
    time.ok_or_else(|| "write the time in seconds, such as `30`".into())
}

/// `$fact`, then perhaps `= VALUE`, then perhaps `for SECONDS`.
fn memory(code: &Code, suggester: &Suggester, text: &str, is_shared: bool) -> Read<Memory> {
    let (text, lasts) = match text.rsplit_once(" for ") {
        Some((rest, time)) if !time.contains('"') => (rest, Some(seconds(time)?)),
        _ => (text, None),
    };
    let (name, value) = text.split_once('=').unwrap_or((text, "true"));
    let value = literal(code, value.trim())
        .ok_or("after `=`, write `true`, `false`, a number, an enum's case or text in quotes")?;
    let fact = code
        .place_for(name.trim(), &value, suggester)
        .map_err(|error| error.to_string())?;
    Ok(Memory {
        fact: code.facts.name(fact).clone(),
        value,
        lasts,
        is_shared,
    })
}

fn literal(code: &Code, text: &str) -> Option<Value> {
    if let Some(Fact::Case(value)) = code.facts.items.get(text) {
        return Some(value.clone());
    }
    let quoted = text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let number = || text.parse::<f64>().ok().filter(|number| number.is_finite());
    let flag = || text.parse::<bool>().ok();
    quoted
        .map(Value::from)
        .or_else(|| number().map(Value::from))
        .or_else(|| flag().map(Value::from))
}
