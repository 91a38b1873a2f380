//! What one passage must know of the others before it is lowered.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::syntax::{Expr, Func, Kind, Spot};
use super::units::{Role, Unit, widget_talk};

#[derive(Default)]
pub(super) struct Survey<'a> {
    /// The index of each unit, by its story and its name there.
    by_name: HashMap<(usize, &'a str), usize>,
    by_talk: HashMap<&'a str, usize>,
    /// The units that play as part of another's page.
    included: HashSet<usize>,
    includes_any: bool,
    /// Each story's startup passages, headers and footers, in the order in which they play.
    pub framing: HashMap<(usize, Role), Vec<usize>>,
    /// The parts of pages whose links are ever taken back.
    pub cleared: HashSet<&'a str>,
    /// What any passage makes a link of.
    pub spots: BTreeSet<&'a Spot>,
    /// The variables that are tested for having been set.
    pub tested: BTreeSet<&'a str>,
    /// The macros that `<<character>>` makes.
    pub characters: HashSet<&'a str>,
    pub ids: Vec<&'a str>,
    pub keeps_history: bool,
    pub keeps_previous: bool,
    pub keeps_passage: bool,
    pub keeps_tags: bool,
    pub keeps_turns: bool,
}

impl<'a> Survey<'a> {
    pub fn of(units: &'a [Unit]) -> Self {
        let mut survey = Self::default();
        for (index, unit) in units.iter().enumerate() {
            survey.by_name.insert((unit.tale, &unit.name), index);
            survey.by_talk.insert(&unit.talk, index);
            if !unit.is_page() {
                survey.included.insert(index);
            }
            if unit.role <= Role::Footer && !unit.nodes.is_empty() {
                survey
                    .framing
                    .entry((unit.tale, unit.role))
                    .or_default()
                    .push(index);
            }
        }
        // Twine plays them by name, and an export's order is not the writer's.
        for framing in survey.framing.values_mut() {
            framing.sort_by_key(|it| {
                (
                    units[*it].is_silent == (units[*it].role == Role::Footer),
                    &units[*it].name,
                )
            });
        }
        for unit in units {
            unit.walk(&mut |node| survey.note(unit, &node.kind));
        }
        for (index, unit) in units.iter().enumerate() {
            let is_included = survey.is_included(index);
            unit.walk(&mut |node| {
                for expression in node.expressions() {
                    expression.walk(&mut |it| survey.note_read(it, is_included));
                }
            });
        }
        survey.keeps_previous |= survey.keeps_history;
        survey.keeps_passage |= survey.keeps_previous;
        survey
    }

    fn note(&mut self, unit: &Unit, kind: &'a Kind) {
        match kind {
            Kind::Include(name) => match name.as_text() {
                Some(name) => self.included.extend(self.find(unit, name)),
                None => self.includes_any = true,
            },
            Kind::Back => self.keeps_history = true,
            Kind::Clear(name) => _ = self.cleared.insert(name),
            Kind::Click(spot, _) => _ = self.spots.insert(spot),
            Kind::Macro { name, args, .. } if name == "character" => {
                self.characters.extend(args.first().and_then(Expr::as_text));
            }
            Kind::Tags(tags) => {
                let ids = tags
                    .iter()
                    .filter_map(|it| it.strip_prefix("line:").or(it.strip_prefix("link:")));
                self.ids.extend(ids);
            }
            _ => {}
        }
    }

    fn note_read(&mut self, expression: &'a Expr, is_included: bool) {
        let Expr::Op(func, args) = expression else {
            return;
        };
        match (func, &args[..]) {
            (Func::Defined, [Expr::Variable(name)]) => _ = self.tested.insert(name),
            (Func::History, _) => self.keeps_history = true,
            (Func::Previous, _) => self.keeps_previous = true,
            (Func::Turns, _) => self.keeps_turns = true,
            (Func::Passage, _) => self.keeps_passage |= is_included,
            (Func::Tags, _) => self.keeps_tags |= is_included,
            _ => {}
        }
    }

    pub fn is_included(&self, unit: usize) -> bool {
        self.includes_any || self.included.contains(&unit)
    }

    /// The passage that a unit means by a name: its own story's, or else any story's.
    pub fn find(&self, from: &Unit, name: &str) -> Option<usize> {
        let name = name.trim();
        self.by_name
            .get(&(from.tale, name))
            .or(self.by_talk.get(name))
            .copied()
    }

    pub fn widget(&self, from: &Unit, name: &str) -> Option<usize> {
        self.find(from, &widget_talk(name))
    }
}
