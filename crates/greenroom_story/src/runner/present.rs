//! Evaluates a line or a menu for showing.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Floor;
use crate::{
    Line, Menu, MenuOption, RunError, RunErrorKind, SpeakerName, Story, Value,
    arena::{LineIx, NodeIx, OpIx},
    code::eval::Evaluator,
    fingerprint::Fingerprint,
    graph::{Argument, Kind, Speaker},
    limits,
};

/// A value that went into what is shown. A restored runner uses it again, so that loading neither
/// rerolls dice nor asks the game twice; an expression that has been edited is evaluated afresh.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Answer(u64, Value);

/// Which of a line's expressions is meant.
#[derive(Clone, Copy)]
enum Role<'a> {
    Guard,
    Speaker,
    Argument(&'a str),
}

fn question(story: &Story, line: LineIx, role: Role, op: OpIx) -> u64 {
    let role = match role {
        Role::Guard => "?",
        Role::Speaker => ":",
        Role::Argument(name) => name,
    };
    let asker = Fingerprint::new()
        .with(story.graph.line_id(line))
        .with(role);
    asker.with(story.code.meaning(op)).finish()
}

impl Floor {
    pub(super) fn answers(&self) -> Vec<Answer> {
        let mut answers = Vec::new();
        let mut note = |line: &Line, available: Option<bool>| {
            let (story, record) = (&*line.story, line.record());
            let mut answer = |role, op, value| {
                answers.push(Answer(question(story, line.index, role, op), value))
            };
            if let Some(available) = available
                && let Some(when) = story.graph.arm(record.node).when
            {
                answer(Role::Guard, when, available.into());
            }
            if let Some(Speaker::Computed(name)) = record.speaker {
                answer(
                    Role::Speaker,
                    name,
                    line.computed_speaker.as_deref().unwrap_or("").into(),
                );
            }
            for (arg, value) in record.args.of(&story.graph.args).iter().zip(line.values()) {
                answer(Role::Argument(&arg.name), arg.value, value.clone());
            }
        };
        match self {
            Self::Line(line) => note(line, None),
            Self::Menu(menu) => menu.0.iter().for_each(|o| note(&o.line, Some(o.available))),
        }
        answers
    }
}

pub(super) struct Presenter<'a, 'e> {
    story: &'a Arc<Story>,
    evaluator: &'a mut Evaluator<'e>,
    answers: &'a [Answer],
    /// The bytes of text that its values have come to so far.
    shown: usize,
}

impl<'a, 'e> Presenter<'a, 'e> {
    pub fn new(
        story: &'a Arc<Story>,
        evaluator: &'a mut Evaluator<'e>,
        answers: &'a [Answer],
    ) -> Self {
        Self {
            story,
            evaluator,
            answers,
            shown: 0,
        }
    }

    /// What a node shows, if anything.
    pub fn present(
        &mut self,
        node: NodeIx,
        even_if_empty: bool,
    ) -> Result<Option<Floor>, RunError> {
        let graph = &self.story.graph;
        match graph.nodes[node].kind {
            Kind::Line(line) => return Ok(Some(Floor::Line(self.line(line)?))),
            Kind::Choice => {}
            _ => return Ok(None),
        }
        let mut options = Vec::with_capacity(graph.children(node).count());
        for arm in graph.children(node) {
            options.extend(self.option(arm, false)?);
        }
        let menu = Menu(options.into());
        Ok((even_if_empty || !menu.is_empty()).then_some(Floor::Menu(menu)))
    }

    /// An offered one has its label evaluated first, and its condition even if it is used up.
    #[inline]
    pub fn option(
        &mut self,
        arm: NodeIx,
        is_offered: bool,
    ) -> Result<Option<MenuOption>, RunError> {
        let graph = &self.story.graph;
        let arm = graph.arm(arm);
        let Some(index) = arm.option else {
            return Ok(None);
        };
        self.evaluator.spend(1)?;
        let early = is_offered.then(|| self.line(index)).transpose()?;
        let is_spent = self.evaluator.state().memory.is_spent(arm);
        let holds = match arm.when.filter(|_| is_offered || !is_spent) {
            Some(when) => self.value(index, Role::Guard, when)? == Value::Bool(true),
            None => true,
        };
        let check = self.evaluator.check_of(index)?;
        let memory = &self.evaluator.state().memory;
        let is_allowed = check
            .as_ref()
            .is_none_or(|check| memory.checks.allows(check));
        Ok(Some(MenuOption {
            available: holds && !is_spent && is_allowed,
            taken_before: memory.taken.contains(graph.line_name(index)),
            check: check.map(Box::new),
            line: early.map_or_else(|| self.line(index), Ok)?,
        }))
    }

    #[inline]
    pub fn line(&mut self, index: LineIx) -> Result<Line, RunError> {
        let graph = &self.story.graph;
        let record = &graph.lines[index];
        let speaker = match record.speaker {
            Some(Speaker::Computed(name)) => self.speaker(index, name)?,
            _ => None,
        };
        let values = match record.args.of(&graph.args) {
            [] => None,
            args => Some(self.values(index, args)?),
        };
        Ok(Line::new(self.story, index, speaker, values))
    }

    fn speaker(&mut self, line: LineIx, name: OpIx) -> Result<Option<SpeakerName>, RunError> {
        let name = self.value(line, Role::Speaker, name)?.to_string();
        Ok((!name.is_empty()).then(|| name.into()))
    }

    fn values(&mut self, line: LineIx, args: &[Argument]) -> Result<Arc<[Value]>, RunError> {
        let value = |arg: &Argument| self.value(line, Role::Argument(&arg.name), arg.value);
        args.iter().map(value).collect()
    }

    fn value(&mut self, line: LineIx, role: Role, op: OpIx) -> Result<Value, RunError> {
        if !self.answers.is_empty() {
            let asked = question(self.story, line, role, op);
            if let Some(Answer(_, value)) = self.answers.iter().find(|answer| answer.0 == asked) {
                return Ok(value.clone());
            }
        }
        let value = match role {
            Role::Argument(_) => self.evaluator.shown(op)?,
            Role::Guard | Role::Speaker => self.evaluator.value(op)?,
        };
        self.shown += value.as_text().map_or(0, str::len);
        within_text_limit(self.shown)?;
        Ok(value)
    }
}

pub(super) fn within_text_limit(bytes: usize) -> Result<(), RunError> {
    if bytes <= limits::TEXT_BYTES {
        return Ok(());
    }
    let message = format!(
        "the values here come to more than the limit of {} bytes of text; show shorter ones",
        limits::TEXT_BYTES
    );
    Err(RunError::new(RunErrorKind::Limit, message))
}
