//! Twine's variables have no declarations, so their types and starting values are worked out here.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use greenroom_story::source::{self, BinaryOp, Operation, Span};
use greenroom_story::{StoryBuilder, Value, ValueType};

use super::lower::{Values, constant};
use super::survey::Survey;
use super::syntax::{Expr, Func, Kind, Node, walk};
use super::units::{Role, Unit};

/// A chain of variables that are set from one another is followed this far.
const MOST_ROUNDS: usize = 12;
/// A widget's arguments.
pub(super) const ARGUMENTS: &str = "_args";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Type {
    #[default]
    Unknown,
    Bool,
    Number,
    Text,
    Array,
    /// A colour or a changer, which has no value here.
    Style,
    Any,
}

impl Type {
    pub fn of(value_type: ValueType) -> Self {
        match value_type {
            ValueType::Bool => Self::Bool,
            ValueType::Number => Self::Number,
            _ => Self::Text,
        }
    }

    /// The type of what may be either.
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unknown, it) | (it, Self::Unknown) => it,
            _ if self == other => self,
            _ => Self::Any,
        }
    }

    /// What a variable is until it is set.
    pub fn blank(self) -> Expr {
        match self {
            Self::Bool => Expr::of(false),
            Self::Number => Expr::of(0),
            Self::Array => Expr::op(Func::Array, []),
            _ => Expr::of(""),
        }
    }
}

#[derive(Default)]
pub(super) struct Variable {
    pub of_type: Type,
    /// The type that the game sees, if the variable holds several.
    shown_as: Type,
    pub is_set: bool,
    /// The game or another source has declared it.
    pub is_foreign: bool,
    start: Option<Expr>,
    span: Span,
}

/// A local belongs to one unit, and a fact to none.
type Key = (Option<usize>, String);

#[derive(Default)]
pub(super) struct Variables {
    all: BTreeMap<Key, Variable>,
    /// The temporary variables that outlive a link or reach into another passage, and so are facts.
    shared: HashSet<String>,
    tested: BTreeSet<String>,
}

pub(super) type Starts = BTreeMap<String, (Expr, Span)>;

/// The fact that says whether a variable has been set.
pub(super) fn defined_flag(name: &str) -> String {
    format!("twine.defined.{name}")
}

/// The variable that an assignment changes.
fn root(target: &Expr) -> Option<&str> {
    match target {
        Expr::Variable(name) => Some(name),
        _ => None,
    }
}

fn names_in<'n>(node: &'n Node, visit: &mut impl FnMut(&'n str)) {
    for expression in node.expressions() {
        expression.walk(&mut |it| root(it).into_iter().for_each(&mut *visit));
    }
}

/// Takes the constants that the startup passages set, so that the game has them from the first.
pub(super) fn take_starting_values(units: &mut [Unit]) -> Starts {
    let (mut starts, mut used) = (Starts::new(), HashSet::<String>::new());
    let mut named = HashSet::new();
    for unit in &*units {
        unit.walk(&mut |node| {
            if let Kind::Include(_) | Kind::Goto(_) | Kind::Link(_) = node.kind {
                named.extend(
                    node.expressions()
                        .into_iter()
                        .filter_map(Expr::as_text)
                        .map(String::from),
                );
            }
        });
    }
    let mut startups = Vec::from_iter(units.iter_mut().filter(|it| it.role == Role::Startup));
    startups.sort_by_key(|it| it.name.clone());
    for unit in startups {
        // One that is played again, for a new game, must set its values again.
        let is_replayed = named.contains(&unit.name);
        // What an included passage or a widget does to a variable cannot be seen from here.
        let mut has_called = false;
        unit.nodes.retain(|node| {
            if let Kind::Set(Expr::Variable(name), value) = &node.kind
                && !name.starts_with('_')
                && constant(value, Span::default()).is_some()
                && !(has_called || used.contains(name))
            {
                starts.insert(
                    name.clone(),
                    (value.clone(), unit.passage.span_of(&node.at)),
                );
                return is_replayed;
            }
            walk(std::slice::from_ref(node), &mut |node| {
                has_called |= matches!(node.kind, Kind::Include(_));
                names_in(node, &mut |name| _ = used.insert(name.into()));
            });
            true
        });
        let is_idle = |node: &Node| match &node.kind {
            Kind::Text(text) => unit.is_silent || text.trim().is_empty(),
            kind => matches!(kind, Kind::Break | Kind::Wrap),
        };
        if unit.nodes.iter().all(is_idle) && !is_replayed {
            unit.nodes.clear();
        }
    }
    starts
}

impl Variables {
    pub fn settle(units: &[Unit], survey: &Survey, starts: Starts, builder: &StoryBuilder) -> Self {
        let mut this = Self {
            shared: units.iter().flat_map(shared_temporaries).collect(),
            tested: survey.tested.iter().map(|it| it.to_string()).collect(),
            ..Self::default()
        };
        for (name, (value, span)) in starts {
            let of_type = constant(&value, span).map_or(Type::Unknown, |it| it.of_type);
            let variable = Variable {
                of_type,
                shown_as: of_type,
                is_set: true,
                start: Some(value),
                span,
                is_foreign: false,
            };
            this.all.insert((None, name), variable);
        }
        let mut sets = Vec::new();
        for (index, unit) in units.iter().enumerate() {
            unit.walk(&mut |node| {
                names_in(node, &mut |name| {
                    let span = unit.passage.span_of(&node.at);
                    this.all
                        .entry(this.key(index, name))
                        .or_insert_with(|| Variable {
                            span,
                            ..Variable::default()
                        });
                });
                if let Kind::Set(Expr::Variable(name), value) = &node.kind {
                    sets.push((index, this.key(index, name), value));
                }
            });
        }
        for (_, key, _) in &sets {
            this.all.entry(key.clone()).or_default().is_set = true;
        }
        for ((unit, name), variable) in &mut this.all {
            if let Some(declared) = builder.declared_fact(name).filter(|_| unit.is_none()) {
                (variable.of_type, variable.is_foreign) = (Type::of(declared), true);
            } else if name == ARGUMENTS {
                (variable.of_type, variable.is_set) = (Type::Array, true);
            }
        }
        let follow_sets = |this: &mut Self| {
            let has_changed = |_: &usize| {
                let each = sets.iter().map(|(index, key, value)| {
                    let values = Values::new(units, *index, survey, this, builder, Span::default());
                    let found = values.lower(value).map_or(Type::Unknown, |it| it.of_type);
                    this.widen(key, found)
                });
                each.fold(false, |any, it| any | it)
            };
            (0..MOST_ROUNDS).take_while(has_changed).count();
        };
        follow_sets(&mut this);
        for (key, hint) in this.hints(units) {
            if this
                .all
                .get(&key)
                .is_some_and(|it| it.of_type == Type::Unknown)
            {
                this.widen(&key, hint);
            }
        }
        follow_sets(&mut this);
        for variable in this
            .all
            .values_mut()
            .filter(|it| it.of_type == Type::Unknown)
        {
            variable.of_type = Type::Any;
        }
        follow_sets(&mut this);
        this
    }

    /// Says whether the type changed.
    fn widen(&mut self, key: &Key, found: Type) -> bool {
        let Some(variable) = self.all.get_mut(key).filter(|it| !it.is_foreign) else {
            return false;
        };
        variable.shown_as = match (variable.shown_as, found) {
            (_, Type::Text | Type::Array)
            | (Type::Bool, Type::Number)
            | (Type::Unknown, Type::Bool | Type::Number) => found,
            (known, _) => known,
        };
        let widened = variable.of_type.or(found);
        std::mem::replace(&mut variable.of_type, widened) != widened
    }

    /// What the uses of variables suggest, the surest first.
    fn hints(&self, units: &[Unit]) -> Vec<(Key, Type)> {
        let (mut sure, mut tested) = (Vec::new(), Vec::new());
        for (index, unit) in units.iter().enumerate() {
            let hint = |it: &Expr, of_type| Some((self.key(index, root(it)?), of_type));
            unit.walk(&mut |node| {
                tested.extend(
                    node.conditions()
                        .into_iter()
                        .filter_map(|it| hint(it, Type::Bool)),
                );
                for expression in node.expressions() {
                    expression.walk(&mut |it| {
                        let Expr::Op(func, args) = it else { return };
                        let literal = args
                            .iter()
                            .find_map(|it| Some(constant(it, Span::default())?.of_type));
                        let (list, of_type) = match func {
                            Func::Not | Func::Binary(BinaryOp::And | BinaryOp::Or) => {
                                (&mut tested, Type::Bool)
                            }
                            Func::Binary(BinaryOp::Equal | BinaryOp::Add) => {
                                (&mut sure, literal.unwrap_or_default())
                            }
                            Func::Binary(_) => (&mut sure, Type::Number),
                            Func::Has => return sure.extend(hint(&args[0], Type::Array)),
                            _ => return,
                        };
                        list.extend(args.iter().filter_map(|it| hint(it, of_type)));
                    });
                }
            });
        }
        [sure, tested].concat()
    }

    fn key(&self, unit: usize, name: &str) -> Key {
        (self.is_local(name).then_some(unit), name.into())
    }

    pub fn is_local(&self, name: &str) -> bool {
        name.starts_with('_') && !self.shared.contains(name)
    }

    pub fn get(&self, unit: usize, name: &str) -> Option<&Variable> {
        self.all.get(&self.key(unit, name))
    }

    /// The fields of an object that are set anywhere, if the variable is only ever one.
    pub fn fields(&self, unit: usize, name: &str) -> Vec<&str> {
        if self
            .get(unit, name)
            .is_some_and(|it| it.is_set || it.is_foreign)
        {
            return Vec::new();
        }
        let (owner, start) = (self.key(unit, name).0, format!("{name}."));
        let after = self.all.range((owner, start.clone())..);
        let own = after.map_while(|((unit, name), it)| {
            Some((name.strip_prefix(&start).filter(|_| *unit == owner)?, it))
        });
        own.filter(|(_, it)| it.is_set)
            .map(|(field, _)| field)
            .collect()
    }

    /// Whether a fact, or any field of it, has a value before the story sets one.
    fn starts_set(&self, name: &str) -> bool {
        let has_start = |name: &str| {
            self.get(0, name)
                .is_some_and(|it| it.start.is_some() || it.is_foreign)
        };
        has_start(name)
            || self
                .fields(0, name)
                .iter()
                .any(|field| has_start(&format!("{name}.{field}")))
    }

    /// The flags that setting a fact raises: its own, and those of the objects that it is in.
    pub fn flags_of(&self, name: &str) -> Vec<String> {
        let owners = name
            .match_indices('.')
            .map(|(dot, _)| &name[..dot])
            .chain([name]);
        let tested = owners.filter(|it| self.tested.contains(*it) && !self.is_local(it));
        tested.map(defined_flag).collect()
    }

    /// In a story of several sources a fact has no place, so that a Yarn script may declare it too.
    pub fn declare(&self, builder: &mut StoryBuilder, is_whole_story: bool) {
        for name in self.tested.iter().filter(|it| !self.is_local(it)) {
            declare_own(
                builder,
                &defined_flag(name),
                &Expr::of(self.starts_set(name)),
            );
        }
        for ((unit, name), variable) in &self.all {
            let is_object = !self.fields(0, name).is_empty();
            if unit.is_some() || variable.is_foreign || variable.of_type == Type::Style || is_object
            {
                continue;
            }
            let shown_as = if variable.of_type == Type::Any {
                variable.shown_as
            } else {
                variable.of_type
            };
            let start = variable.start.clone().filter(|start| {
                let own = constant(start, variable.span).map_or(Type::Unknown, |it| it.of_type);
                // A 0 that is later text only says that there is nothing yet.
                own == shown_as || *start != own.blank()
            });
            let span = if is_whole_story {
                variable.span
            } else {
                Span::default()
            };
            match (start.unwrap_or(shown_as.blank()), variable.of_type) {
                _ if !variable.is_set && name.starts_with('_') => {}
                (Expr::Literal(value), _) if !variable.is_set => {
                    builder.assume_fact(name, value, variable.span)
                }
                _ if !variable.is_set => builder.assume_fact(name, Value::from(""), variable.span),
                (Expr::Literal(value), Type::Bool | Type::Number | Type::Text) => {
                    builder.declare_fact(name, value, span)
                }
                (start, _) => declare_loose(builder, name, &start, span),
            }
            if is_whole_story {
                builder.note_inferred(name);
            }
        }
    }
}

fn declare_loose(builder: &mut StoryBuilder, name: &str, start: &Expr, span: Span) {
    let empty = || source::Expr::loose(Operation::Array, Vec::new(), span);
    let start = constant(start, span).map_or_else(empty, |it| it.expr);
    builder.declare_loose_fact(name, &start, span);
}

/// Declares one of the facts in which the story's place is kept.
pub(super) fn declare_own(builder: &mut StoryBuilder, name: &str, start: &Expr) {
    match start {
        _ if builder.is_declared(name) => {}
        Expr::Literal(value) => builder.declare_fact(name, value.clone(), Span::default()),
        _ => declare_loose(builder, name, start, Span::default()),
    }
}

/// Those that a unit sets inside a link, or reads and leaves to another to set.
fn shared_temporaries(unit: &Unit) -> Vec<String> {
    let (mut is_set, mut shared) = (HashMap::<&str, bool>::new(), Vec::new());
    unit.walk(&mut |node| {
        names_in(node, &mut |name| _ = is_set.entry(name).or_default());
        match &node.kind {
            Kind::Set(Expr::Variable(name), _) => _ = is_set.insert(name, true),
            Kind::Link(_) | Kind::Click(..) => {
                for block in node.blocks() {
                    walk(block, &mut |inner| {
                        if let Kind::Set(Expr::Variable(name), _) = &inner.kind {
                            shared.push(&**name);
                        }
                    });
                }
            }
            _ => {}
        }
    });
    shared.extend(
        is_set
            .iter()
            .filter(|(_, is_set)| !**is_set)
            .map(|(name, _)| *name),
    );
    // Those that the reader has made up start with a digit, and never leave their place.
    let is_written = |name: &&str| {
        name.strip_prefix('_')
            .is_some_and(|it| !it.starts_with(|c: char| c.is_ascii_digit()))
    };
    shared
        .into_iter()
        .filter(is_written)
        .filter(|it| *it != ARGUMENTS)
        .map(String::from)
        .collect()
}
