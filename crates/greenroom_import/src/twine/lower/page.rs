//! What happens around a passage's own text, and the ways into its talk.

use greenroom_story::StoryBuilder;
use greenroom_story::source::{
    Arm, BinaryOp, Go, Guard, Operation, Span, StepKind, Talk, Target, UnaryOp, Way,
};

use super::values::{Lowered, loose};
use super::{Lowering, Step, when};
use crate::twine::dialect::Dialect;
use crate::twine::survey::Survey;
use crate::twine::syntax::{Bytes, Expr, Kind};
use crate::twine::units::{Role, Unit};
use crate::twine::variables::{ARGUMENTS, Type, declare_own};

// Saves hold these names. Each fact exists only in a story that needs it.
pub(super) const PASSAGE: &str = "twine.passage";
pub(super) const PREVIOUS: &str = "twine.previous";
pub(super) const HISTORY: &str = "twine.history";
pub(super) const TAGS: &str = "twine.tags";
pub(super) const TURNS: &str = "twine.turns";
pub(super) const CLICKS: &str = "twine.clicks";
/// The anchor whose count is the passage's visits. Including a passage does not pass it.
pub(super) const VISIT: &str = "visit";
/// True while a passage plays as part of another's page.
const IS_PART: &str = "included";
const LONGEST_HISTORY: i32 = 200;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Entry {
    /// The talk's start, and its anchor `part` if it is ever included.
    Whole,
    /// Only what it does, for a caller that shows nothing.
    Silent,
}

impl Entry {
    pub fn anchor(self) -> &'static str {
        match self {
            Self::Whole => "part",
            Self::Silent => "silent",
        }
    }
}

pub(super) fn declare_facts(units: &[Unit], survey: &Survey, builder: &mut StoryBuilder) {
    for unit in units
        .iter()
        .filter(|it| it.role == Role::Startup && !it.is_spent())
    {
        declare_own(builder, &started_flag(&unit.talk), &Expr::of(false));
    }
    let facts = [
        (PASSAGE, survey.keeps_passage, Type::Text),
        (PREVIOUS, survey.keeps_previous, Type::Text),
        (HISTORY, survey.keeps_history, Type::Array),
        (TAGS, survey.keeps_tags, Type::Array),
        (TURNS, survey.keeps_turns, Type::Number),
        (CLICKS, !survey.spots.is_empty(), Type::Array),
    ];
    for (name, _, of_type) in facts.into_iter().filter(|(_, is_kept, _)| *is_kept) {
        declare_own(builder, name, &of_type.blank());
    }
}

pub(super) fn empty_talk(unit: &Unit) -> Talk<'static> {
    let mut talk = Talk::new(unit.talk.clone(), unit.passage.span, Vec::new());
    let role = match unit.role {
        Role::Start => "start",
        Role::Passage => "passage",
        _ => "part",
    };
    talk.headers.push(("twine".into(), role.into()));
    if unit.role == Role::Widget {
        talk.parameters.push(ARGUMENTS.into());
    } else if !unit.passage.tags.is_empty() {
        talk.headers
            .push(("tags".into(), unit.passage.tags.join(" ").into()));
    }
    unit.walk(&mut |node| {
        // A bark is a group of talks, which Twine cannot write, so that key means something else.
        if let Kind::Header(key, value) = &node.kind
            && key != "bark"
        {
            talk.headers
                .push((key.clone().into(), value.clone().into()));
        }
    });
    talk
}

fn history_slice(history: Lowered, from: i32, to: i32) -> Lowered {
    let span = history.span;
    loose(
        Operation::Slice,
        [
            history,
            Lowered::literal(from, span),
            Lowered::literal(to, span),
        ],
        span,
    )
}

impl Lowering<'_> {
    pub(super) fn entry(&mut self, entry: Entry) {
        let (unit, span) = (self.unit, self.unit.passage.span);
        if entry == Entry::Whole && unit.is_page() {
            return self.page();
        }
        self.push(StepKind::Anchor(entry.anchor().into()), span);
        self.is_silent |= unit.is_silent && unit.role != Role::Widget;
        self.row.state.may_be_open = unit.role > Role::Footer;
        self.block(&unit.nodes, false);
        self.end_part();
        self.push(StepKind::Return, span);
    }

    /// An included passage's text goes on with its caller's line.
    fn end_part(&mut self) {
        let is_inline = self.survey.is_included(self.index) && self.unit.role > Role::Footer;
        if is_inline || self.is_silent {
            self.say(false);
        } else {
            self.end_line();
        }
        self.offer_clicks();
    }

    fn page(&mut self) {
        let (unit, span, is_included) = (
            self.unit,
            self.unit.passage.span,
            self.survey.is_included(self.index),
        );
        self.push(StepKind::Anchor(VISIT.into()), span);
        self.note_arrival();
        self.forget_temporaries();
        for role in [Role::Startup, Role::Header] {
            self.frame(role);
        }
        if is_included {
            self.push(StepKind::Label("text".into()), span);
            self.row.state.may_be_open = true;
        }
        self.block(&unit.nodes, false);
        self.end_part();
        if is_included {
            self.push(
                when(
                    loose(Operation::Truth, [Lowered::local(IS_PART, span)], span),
                    [StepKind::Return],
                ),
                span,
            );
            self.end_line();
        }
        self.frame(Role::Footer);
        self.push(StepKind::Done, span);
        if is_included {
            self.push(StepKind::Anchor(Entry::Whole.anchor().into()), span);
            self.push(
                StepKind::Let(IS_PART.into(), Lowered::literal(true, span)),
                span,
            );
            self.push(StepKind::Goto("text".into()), span);
        }
    }

    fn frame(&mut self, role: Role) {
        let span = self.unit.passage.span;
        for &index in self
            .survey
            .framing
            .get(&(self.unit.tale, role))
            .into_iter()
            .flatten()
        {
            let (name, call) = (
                &self.units[index].talk,
                self.aside(|this| this.tunnel(index, Entry::Whole, Vec::new(), span)),
            );
            self.row.state = Default::default();
            if role != Role::Startup {
                self.steps.extend(call);
                continue;
            }
            let flag = started_flag(name);
            let mut steps = vec![Step::new(
                StepKind::Set(flag.clone().into(), Lowered::literal(true, span)),
                span,
            )];
            steps.extend(call);
            let is_due = Lowered::unary(UnaryOp::Not, Lowered::fact(flag, span), span);
            self.push(
                StepKind::Branch(vec![Arm::new(Guard::new(Some(is_due), false), span, steps)]),
                span,
            );
        }
    }

    /// Keeps those facts of the story's place that any passage asks about.
    fn note_arrival(&mut self) {
        let (survey, span) = (self.survey, self.unit.passage.span);
        let (fact, literal) = (
            |name: &'static str| Lowered::fact(name, span),
            |text: &str| Lowered::literal(text, span),
        );
        let set = |name: &'static str, value| StepKind::Set(name.into(), value);
        let differs =
            |from: &str| Lowered::binary(BinaryOp::NotEqual, fact(PASSAGE), literal(from));
        let mut steps = Vec::new();
        if survey.keeps_history {
            let longer = loose(Operation::Spread, [fact(HISTORY), fact(PASSAGE)], span);
            steps.push(when(
                differs(""),
                [set(HISTORY, history_slice(longer, -LONGEST_HISTORY, -1))],
            ));
        }
        if survey.keeps_previous {
            // SugarCube's is the last passage that is another than this one.
            let is_new = match self.unit.dialect {
                Dialect::Harlowe => differs(""),
                _ => Lowered::binary(BinaryOp::And, differs(""), differs(&self.unit.talk)),
            };
            steps.push(when(is_new, [set(PREVIOUS, fact(PASSAGE))]));
        }
        let tags = Vec::from_iter(self.unit.passage.tags.iter().map(|it| literal(it)));
        let next_turn = Lowered::binary(BinaryOp::Add, fact(TURNS), Lowered::literal(1, span));
        steps.extend(
            survey
                .keeps_passage
                .then(|| set(PASSAGE, literal(&self.unit.talk))),
        );
        steps.extend(
            survey
                .keeps_tags
                .then(|| set(TAGS, loose(Operation::Array, tags, span))),
        );
        steps.extend(survey.keeps_turns.then(|| set(TURNS, next_turn)));
        steps.extend(
            (!survey.spots.is_empty()).then(|| set(CLICKS, loose(Operation::Array, [], span))),
        );
        steps.into_iter().for_each(|kind| self.push(kind, span));
    }

    /// The temporary variables that are facts would outlive their page.
    fn forget_temporaries(&mut self) {
        let (mut names, span) = (std::collections::BTreeSet::new(), self.unit.passage.span);
        self.unit.walk(&mut |node| match &node.kind {
            Kind::Set(Expr::Variable(name), _)
                if name.starts_with('_') && !self.variables.is_local(name) =>
            {
                _ = names.insert(name)
            }
            _ => {}
        });
        for name in names {
            let of_type = self
                .variables
                .get(self.index, name)
                .map_or(Type::Style, |it| it.of_type);
            if let Some(blank) =
                super::constant(&of_type.blank(), span).filter(|_| of_type != Type::Style)
            {
                self.push(
                    StepKind::Set(name.clone().into(), blank.stored_as(of_type)),
                    span,
                );
            }
        }
    }

    /// Goes to the last passage of the history, as if this one had not been come to.
    pub(super) fn back(&mut self, span: Span) {
        self.end_line();
        let last = || {
            loose(
                Operation::Nth,
                [Lowered::fact(HISTORY, span), Lowered::literal(-1, span)],
                span,
            )
        };
        let target = Lowered::local("target", span);
        self.push(StepKind::Let("target".into(), last()), span);
        let steps = [
            StepKind::Set(
                HISTORY.into(),
                history_slice(Lowered::fact(HISTORY, span), 1, -2),
            ),
            StepKind::Set(PREVIOUS.into(), last()),
            StepKind::Set(PASSAGE.into(), Lowered::literal("", span)),
            StepKind::Jump(Target::Computed(target.clone())),
        ];
        self.push(
            when(Lowered::call("has_any_content", vec![target], span), steps),
            span,
        );
        self.push(StepKind::Done, span);
    }

    pub(super) fn way_in(&self) -> Entry {
        if self.is_silent {
            Entry::Silent
        } else {
            Entry::Whole
        }
    }

    pub(super) fn tunnel(&mut self, unit: usize, entry: Entry, args: Vec<Lowered>, span: Span) {
        self.shared.wanted.insert((unit, entry));
        let target = Target::Named(format!("{}.{}", self.units[unit].talk, entry.anchor()).into());
        self.enter(
            StepKind::Go(Go::new(Way::Tunnel, target, args).into()),
            span,
        );
    }

    /// Plays something that may say more of the line, or end it.
    fn enter(&mut self, step: StepKind<'static>, span: Span) {
        self.say_before_call(span);
        self.push(step, span);
        let state = &mut self.row.state;
        *state = std::mem::take(state).meet(&Default::default());
        (state.may_be_open, state.is_in_sentence) = (true, false);
    }

    pub(super) fn include(&mut self, name: &Expr, at: &Bytes) {
        let (span, entry) = (self.span(at), self.way_in());
        let found = name
            .as_text()
            .and_then(|it| self.survey.find(self.unit, it));
        if let Some(unit) = found.filter(|it| !self.units[*it].is_spent()) {
            return self.tunnel(unit, entry, Vec::new(), span);
        }
        let Some(value) = self.text_value(name, at) else {
            return;
        };
        let is_there = |name| Lowered::call("has_any_content", vec![name], span);
        if name.as_text().is_some() {
            return self.enter(
                when(
                    is_there(value.clone()),
                    [StepKind::Call(Target::Computed(value))],
                ),
                span,
            );
        }
        if self.is_silent && !std::mem::replace(&mut self.shared.wants_all_silent, true) {
            self.shared
                .wanted
                .extend((0..self.units.len()).map(|unit| (unit, entry)));
        }
        let part = Lowered::local("part", span);
        let anchor = loose(
            Operation::Join,
            [
                part.clone(),
                Lowered::literal(format!(".{}", entry.anchor()), span),
            ],
            span,
        );
        let go = Go::new(Way::Tunnel, Target::Computed(anchor), Vec::new());
        self.effect(StepKind::Let("part".into(), value), span);
        self.enter(when(is_there(part), [StepKind::Go(go.into())]), span);
    }
}

/// The fact that says whether a startup passage has played.
fn started_flag(talk: &str) -> String {
    format!("twine.started.{talk}")
}
