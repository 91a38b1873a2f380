//! Turns passages into talks. A page's text becomes lines, in order, and its links one menu.

mod ahead;
mod effects;
mod flow;
mod ids;
mod links;
mod page;
mod pieces;
mod text;
mod values;

use std::collections::{BTreeSet, HashSet};

use greenroom_story::StoryBuilder;
use greenroom_story::source::{self, Arm, Guard, Span, StepKind};

use super::survey::Survey;
use super::syntax::{Bytes, Expr, Node, Note, Spot};
use super::units::{self, Unit};
use super::variables::{Type, Variables};
use crate::Insertion;
use ids::Ids;
use page::Entry;
use text::Row;
use values::{Lowered, Typed};
pub(super) use values::{Values, constant};

type Step = source::Step<'static>;

/// What lowering one unit leaves for the others.
struct Shared {
    ids: Ids,
    /// The ways into units that have been gone to.
    wanted: BTreeSet<(usize, Entry)>,
    wants_all_silent: bool,
    /// The macros that have been warned of.
    unknown: HashSet<String>,
}

/// Lowers one way into one unit.
struct Lowering<'a> {
    units: &'a [Unit<'a>],
    index: usize,
    unit: &'a Unit<'a>,
    survey: &'a Survey<'a>,
    variables: &'a Variables,
    builder: &'a StoryBuilder,
    shared: &'a mut Shared,
    /// The steps of the block that is being lowered.
    steps: Vec<Step>,
    row: Row,
    is_silent: bool,
    /// Who says everything, inside a speaker's macro.
    speaker: Option<String>,
    /// The labels at which each open loop goes on and ends.
    loops: Vec<(String, String)>,
    /// What makes its labels unlike those of the unit's other entries, and how many it has.
    labels: (Entry, usize),
    /// What the unit makes links of, if it has any such macro.
    spots: BTreeSet<&'a Spot>,
    /// Those that have been reached, and whose links are yet to be made.
    clicks: Vec<&'a Node>,
    /// Whether any link or macro of the unit leads to another page.
    has_exit: bool,
    /// The hooks that are being played by name.
    showing: Vec<&'a str>,
    depth: usize,
    /// How many more nodes may be lowered. A hook is lowered wherever it is shown.
    fuel: usize,
    notes: Vec<(Bytes, Note)>,
}

/// Adds the talks, and gives the comments that would write down their derived ids.
pub(super) fn story(
    units: &[Unit],
    survey: &Survey,
    variables: &Variables,
    builder: &mut StoryBuilder,
) -> Vec<Insertion> {
    page::declare_facts(units, survey, builder);
    let mut shared = Shared {
        ids: Ids::new(&survey.ids),
        wanted: BTreeSet::new(),
        wants_all_silent: false,
        unknown: HashSet::new(),
    };
    let mut talks = Vec::from_iter(units.iter().map(page::empty_talk));
    let mut notes = vec![Vec::new(); units.len()];
    // Every unit's own text comes first, so that its ids do not hang on who else plays it.
    let mut due = Vec::from_iter((0..units.len()).map(|index| (index, Entry::Whole)));
    let mut done = BTreeSet::from_iter(due.clone());
    while !due.is_empty() {
        for (index, entry) in due {
            let mut lowering = Lowering::new(
                (units, index),
                entry,
                survey,
                variables,
                builder,
                &mut shared,
            );
            lowering.entry(entry);
            talks[index].steps.append(&mut lowering.steps);
            notes[index].append(&mut lowering.notes);
        }
        due = std::mem::take(&mut shared.wanted)
            .into_iter()
            .filter(|it| done.insert(*it))
            .collect();
    }
    for ((unit, talk), notes) in units.iter().zip(talks).zip(notes) {
        units::report(unit.passage, notes, builder);
        if !unit.is_spent() {
            builder.add_talk(&talk);
        }
    }
    shared.ids.insertions
}

impl<'a> Lowering<'a> {
    fn new(
        (units, index): (&'a [Unit], usize),
        entry: Entry,
        survey: &'a Survey,
        variables: &'a Variables,
        builder: &'a StoryBuilder,
        shared: &'a mut Shared,
    ) -> Self {
        let (unit, mut nodes, mut spots, mut has_exit) = (&units[index], 0, BTreeSet::new(), false);
        unit.walk(&mut |node| {
            nodes += 1;
            has_exit |= links::is_exit(&node.kind);
            if let super::syntax::Kind::Click(spot, _) = &node.kind {
                spots.insert(spot);
            }
        });
        Self {
            units,
            index,
            unit,
            survey,
            variables,
            builder,
            shared,
            steps: Vec::new(),
            row: Row::default(),
            is_silent: entry == Entry::Silent,
            speaker: None,
            loops: Vec::new(),
            labels: (entry, 0),
            spots,
            clicks: Vec::new(),
            has_exit,
            showing: Vec::new(),
            depth: 0,
            fuel: 20 * nodes + 100,
            notes: Vec::new(),
        }
    }

    fn span(&self, at: &Bytes) -> Span {
        self.unit.passage.span_of(at)
    }

    fn values(&self, at: &Bytes) -> Values<'a> {
        Values::new(
            self.units,
            self.index,
            self.survey,
            self.variables,
            self.builder,
            self.span(at),
        )
    }

    fn value(&mut self, value: &Expr, at: &Bytes) -> Option<Typed> {
        let lowered = self.values(at).lower(value);
        self.notes
            .extend(lowered.is_none().then(|| (at.clone(), Note::Expression)));
        lowered
    }

    fn text_value(&mut self, value: &Expr, at: &Bytes) -> Option<Lowered> {
        Some(self.value(value, at)?.to(Type::Text))
    }

    fn condition(&mut self, value: &Expr, at: &Bytes) -> Lowered {
        self.values(at).truth(value).unwrap_or_else(|| {
            self.notes.push((at.clone(), Note::Expression));
            Lowered::literal(false, self.span(at))
        })
    }

    fn new_label(&mut self, name: &str) -> String {
        self.labels.1 += 1;
        format!("{}-{name}-{}", self.labels.0.anchor(), self.labels.1)
    }

    /// Adds a step here and now. See [`effect`](Self::effect) for one that a line may be open at.
    fn push(&mut self, kind: StepKind<'static>, span: Span) {
        let kind = match (kind, self.steps.last_mut().map(|it| &mut it.kind)) {
            (StepKind::Offer(more, none), Some(StepKind::Offer(options, fallbacks)))
                if none.is_empty()
                    && fallbacks.is_empty()
                    && links::all_leave(options)
                    && links::all_leave(&more) =>
            {
                return options.extend(more);
            }
            (kind, _) => kind,
        };
        self.steps.push(Step::new(kind, span));
    }

    /// The steps that `lower` adds, taken aside.
    fn aside(&mut self, lower: impl FnOnce(&mut Self)) -> Vec<Step> {
        let outer = std::mem::take(&mut self.steps);
        lower(self);
        std::mem::replace(&mut self.steps, outer)
    }
}

/// Steps that run if a condition holds.
fn when(
    condition: Lowered,
    kinds: impl IntoIterator<Item = StepKind<'static>>,
) -> StepKind<'static> {
    let span = condition.span;
    let steps = kinds
        .into_iter()
        .map(|kind| Step::new(kind, span))
        .collect();
    StepKind::Branch(vec![Arm::new(
        Guard::new(Some(condition), false),
        span,
        steps,
    )])
}
