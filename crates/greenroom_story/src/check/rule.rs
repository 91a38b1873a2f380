//! Reads the tags that make a check, and the one that makes a menu timed.

use super::Dice;
use crate::{
    Diagnostic, ValueType,
    arena::{FactIx, LineIx},
    beat::silence_time,
    builder::findings::Findings,
    code::{Code, Fact},
    graph::{Graph, Kind},
};

/// A check as it is written.
pub(crate) struct Rule {
    pub(super) skill: FactIx,
    pub(super) difficulty: i16,
    pub(super) dice: Dice,
    pub(super) bonuses: Vec<(FactIx, i16)>,
    /// Advantages (`true`) and disadvantages, each always or while a fact holds.
    pub(super) edges: Vec<(Option<FactIx>, bool)>,
    pub(super) rerolls: Option<FactIx>,
    pub(super) retry: Retry,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Retry {
    Never,
    WhenImproved,
    WhenChanged(FactIx),
}

impl Rule {
    /// The fact whose change allows another try.
    pub fn watched(&self) -> Option<FactIx> {
        match self.retry {
            Retry::WhenChanged(fact) => Some(fact),
            _ => None,
        }
    }

    /// The facts that decide how it goes.
    pub fn facts(&self) -> impl Iterator<Item = FactIx> {
        let watched = self.watched();
        let bonuses = self.bonuses.iter().map(|(fact, _)| *fact);
        let edges = self.edges.iter().filter_map(|(fact, _)| *fact);
        bonuses.chain(edges).chain(watched).chain([self.skill])
    }
}

/// Fills in `graph.checks`. Call it once the facts have their types.
pub(crate) fn read_rules(graph: &mut Graph, code: &Code, findings: &mut Findings) {
    for line in graph.lines.indices() {
        if graph.lines[line].tags.of(&graph.tags).is_empty() {
            continue;
        }
        let span = graph.nodes[graph.lines[line].node].span;
        let mut reader = Reader {
            graph,
            code,
            findings,
            line,
        };
        match reader.silence().and_then(|()| reader.rule()) {
            Ok(rule) => graph.checks.extend(rule.map(|rule| (line, rule))),
            // A Yarn script written for another game may use these tags for something else.
            Err(Mistake(message, remedy)) => {
                let finding = Diagnostic::new(findings.flow_severity(span), "bad-tag", message);
                findings.report(span, finding.with_remedy(remedy));
            }
        }
    }
}

struct Mistake(String, String);

fn misshapen(tag: &str, example: &str) -> Mistake {
    let message = format!("the tag `{tag}` cannot be read, so it does nothing");
    Mistake(message, format!("write it as {example}"))
}

struct Reader<'a> {
    graph: &'a Graph,
    code: &'a Code,
    findings: &'a mut Findings,
    line: LineIx,
}

impl<'a> Reader<'a> {
    /// Each tag's key, what follows its colon, and the whole of it.
    fn tags(&self) -> impl Iterator<Item = (&'a str, &'a str, &'a str)> + use<'a> {
        let tags = self.graph.lines[self.line].tags.of(&self.graph.tags);
        tags.iter().map(|tag| {
            let (key, value) = tag.split_once(':').unwrap_or((tag, ""));
            (key, value, &**tag)
        })
    }

    fn is_option(&self) -> bool {
        let node = self.graph.lines[self.line].node;
        matches!(self.graph.nodes[node].kind, Kind::Arm(_))
    }

    fn silence(&self) -> Result<(), Mistake> {
        match self.tags().find(|(key, ..)| *key == "silence") {
            Some((_, seconds, tag)) if self.is_option() && silence_time(seconds).is_none() => {
                Err(misshapen(tag, "`silence:6`, with the seconds to answer in"))
            }
            _ => Ok(()),
        }
    }

    fn rule(&mut self) -> Result<Option<Rule>, Mistake> {
        let check = self
            .tags()
            .find(|tag| tag.0 == "check" && !tag.1.is_empty());
        let Some((_, value, tag)) = check else {
            return Ok(None);
        };
        let shape = || misshapen(tag, "`check:charm:9`, with a fact and a whole number");
        let (skill, difficulty) = value.rsplit_once(':').ok_or_else(shape)?;
        let mut rule = Rule {
            difficulty: difficulty.parse().map_err(|_| shape())?,
            skill: self.amount(skill, tag)?,
            dice: match self.is_option() {
                true => Dice::TwoD6,
                false => Dice::Threshold,
            },
            bonuses: Vec::new(),
            edges: Vec::new(),
            rerolls: None,
            retry: Retry::Never,
        };
        for (key, value, tag) in self.tags() {
            self.amend(&mut rule, key, value, tag)?;
        }
        if !rule.edges.is_empty() && rule.dice != Dice::D20 {
            let message = "only a d20 can have advantage or disadvantage";
            return Err(Mistake(message.into(), "add the tag `dice:d20`".into()));
        }
        Ok(Some(rule))
    }

    fn amend(&mut self, rule: &mut Rule, key: &str, value: &str, tag: &str) -> Result<(), Mistake> {
        match (key, value) {
            ("dice", "2d6") => rule.dice = Dice::TwoD6,
            ("dice", "d20") => rule.dice = Dice::D20,
            ("dice", "none") => rule.dice = Dice::Threshold,
            ("dice", _) => return Err(misshapen(tag, "`dice:2d6`, `dice:d20` or `dice:none`")),
            ("bonus", _) => {
                let (fact, weight) = value.rsplit_once(':').unwrap_or((value, "1"));
                let shape = |_| misshapen(tag, "`bonus:well_fed:+2`, with a whole number");
                let weight = weight.parse().map_err(shape)?;
                rule.bonuses.push((self.amount(fact, tag)?, weight));
            }
            ("advantage" | "disadvantage", _) => {
                let fact = (!value.is_empty()).then(|| self.amount(value, tag));
                rule.edges.push((fact.transpose()?, key == "advantage"));
            }
            ("rerolls", _) => {
                let fact = self.amount(value, tag)?;
                let known = &self.code.facts[fact];
                if !matches!(known, Fact::Stored { default, .. } if default.as_number().is_some()) {
                    let example = "`rerolls:luck`, with a stored number that can be spent";
                    return Err(misshapen(tag, example));
                }
                rule.rerolls = Some(fact);
            }
            ("retry", "") => rule.retry = Retry::WhenImproved,
            ("retry", _) => rule.retry = Retry::WhenChanged(self.fact(value, tag)?),
            _ => {}
        }
        Ok(())
    }

    fn fact(&mut self, name: &str, tag: &str) -> Result<FactIx, Mistake> {
        let facts = &self.code.facts;
        let found = facts.find(name);
        let declared = found.filter(|fact| !matches!(facts[*fact], Fact::Undeclared));
        declared.ok_or_else(|| {
            let remedy = self.findings.suggestion(name, self.code.declared_names());
            Mistake(
                format!("the tag `{tag}` names `{name}`, which is no fact"),
                remedy.unwrap_or_else(|| "declare it, with a starting value".into()),
            )
        })
    }

    fn amount(&mut self, name: &str, tag: &str) -> Result<FactIx, Mistake> {
        let fact = self.fact(name, tag)?;
        if self.code.facts[fact].value_type() == Some(ValueType::Text) {
            let message = format!("the tag `{tag}` names `{name}`, which is text");
            return Err(Mistake(message, "name a number or a bool".into()));
        }
        Ok(fact)
    }
}
