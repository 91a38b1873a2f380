//! Tells apart only those states that can go on differently, so that a search can finish.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    rc::Rc,
    sync::Arc,
};

use crate::{
    Condition, Runner, Story, StoryState, Value,
    arena::{FactIx, LineIx, Map, NodeIx, OpIx, Set},
    code::{Callee, Code, Fact, Op, builtin::Builtin},
    graph::{Kind, Target},
    later::promises,
    runner::{Frame, Place, Status},
    source::Operation,
};

/// With more steps than this ahead, everything in the story is taken to matter.
const MOST_AHEAD: usize = 5_000;

/// What can steer some part of the flow.
#[derive(Default)]
struct Relevant {
    facts: Set<FactIx>,
    /// Talks whose visits are read, and the highest count that matters.
    visits: Map<Box<str>, u32>,
    all_visits: bool,
    /// The game's.
    functions: Set<Arc<str>>,
    asks_for_content: bool,
    once: Vec<NodeIx>,
    groups: Vec<Vec<NodeIx>>,
    checks: Vec<LineIx>,
    reads_outcome: bool,
    reads_margin: bool,
    /// Counted places and sequences that are read, and the highest count that matters.
    counts: Map<Arc<str>, u32>,
    /// Sequences that go round, and their lengths.
    cycles: Map<Arc<str>, u32>,
    all_counts: bool,
    reads_turns: bool,
}

impl Relevant {
    fn of(story: &Story, nodes: impl Iterator<Item = NodeIx>, goal: Option<&Condition>) -> Self {
        let (graph, mut relevant) = (&story.graph, Self::default());
        if let Some(Condition(goal)) = goal {
            relevant.read(&goal.code, goal.root);
            let facts = goal
                .code
                .facts
                .items
                .keys()
                .filter_map(|name| story.code.facts.find(name));
            facts.for_each(|fact| relevant.read_fact(story, fact));
        }
        let mut assigned: Map<FactIx, Vec<OpIx>> = Map::default();
        for (name, [_, value, _]) in promises(&story.code) {
            if let Some(fact) = story.code.facts.find(name) {
                assigned.entry(fact).or_default().push(value);
            }
        }
        for node in nodes {
            if let Some(line) = graph.line_at(node) {
                relevant.read_check(story, line);
            }
            match graph.nodes[node].kind {
                Kind::Arm(arm) => {
                    relevant.once.extend(graph.arms[arm].once.then_some(node));
                    graph.arms[arm]
                        .when
                        .into_iter()
                        .for_each(|when| relevant.read(&story.code, when));
                    let body = graph.body_of(node);
                    if body.is_member && graph.talks[body.talk][0] == node {
                        relevant.groups.push(graph.talks[body.talk].clone());
                    }
                }
                Kind::Pick => relevant.groups.push(graph.children(node).collect()),
                Kind::Set(fact, value) => assigned.entry(fact).or_default().push(value),
                Kind::Jump(Target::Computed(name)) | Kind::Call(Target::Computed(name)) => {
                    relevant.read(&story.code, name);
                }
                // Any local may come to steer.
                Kind::Let(_, value) | Kind::Assign(_, value) | Kind::Give(value) => {
                    relevant.read(&story.code, value)
                }
                Kind::Go(go) => {
                    let go = &graph.goes[go];
                    let computed = match go.target {
                        Target::Computed(name) => Some(name),
                        Target::Named(_) => None,
                    };
                    for op in go
                        .args
                        .of(&story.code.lists)
                        .iter()
                        .copied()
                        .chain(computed)
                    {
                        relevant.read(&story.code, op);
                    }
                }
                _ => {}
            }
        }
        let mut followed = 0;
        while let Some(fact) = relevant.facts.get_index(followed) {
            for value in assigned.get(fact).into_iter().flatten() {
                relevant.read(&story.code, *value);
            }
            followed += 1;
        }
        relevant
    }

    /// What matters from these nodes on, unless that might be anything.
    fn ahead(story: &Story, from: &[NodeIx], goal: Option<&Condition>) -> Option<Self> {
        Some(Self::of(story, steps_ahead(story, from)?.into_iter(), goal))
            .filter(|found| !found.asks_for_content)
    }

    fn read_check(&mut self, story: &Story, line: LineIx) {
        let Some(rule) = story.graph.checks.get(&line) else {
            return;
        };
        self.checks.push(line);
        for fact in rule.facts() {
            self.read_fact(story, fact);
        }
    }

    fn read_fact(&mut self, story: &Story, fact: FactIx) {
        match story.code.facts[fact] {
            Fact::Derived(definition, _) => self.read(&story.code, definition),
            _ => _ = self.facts.insert(fact),
        }
    }

    fn read(&mut self, code: &Code, root: OpIx) {
        // Whether the operation that comes next is only tested for being other than zero.
        let mut is_tested = false;
        code.walk(root, |op| match *op {
            Op::Loose(operation, operands) => {
                let operands = operands.of(&code.lists);
                self.read_loose(code, operation, operands, is_tested);
                let is_count = |op: &OpIx| matches!(code.op(*op), Op::Loose(Operation::Count, _));
                is_tested = operation.is_test() && matches!(operands, [only] if is_count(only));
            }
            Op::Fact(fact) if matches!(code.facts[fact], Fact::Stored { .. }) => {
                self.facts.insert(fact);
            }
            Op::Call(function, args) => {
                let highest = match code.functions[function] {
                    Callee::Builtin(Builtin::Visited) => 1,
                    Callee::Builtin(Builtin::VisitedCount) => u32::MAX,
                    Callee::Builtin(Builtin::HasAnyContent) => return self.asks_for_content = true,
                    Callee::Builtin(Builtin::CheckPassed) => return self.reads_outcome = true,
                    Callee::Builtin(Builtin::CheckMargin) => return self.reads_margin = true,
                    Callee::Game(ref game) => {
                        self.functions.insert(game.name.clone());
                        return;
                    }
                    _ => return,
                };
                match args.of(&code.lists).first().map(|talk| code.op(*talk)) {
                    Some(Op::Literal(Value::Text(talk))) => {
                        let known = self.visits.entry((**talk).into()).or_default();
                        *known = highest.max(*known);
                    }
                    _ => self.all_visits = true,
                }
            }
            _ => {}
        });
    }

    fn read_loose(
        &mut self,
        code: &Code,
        operation: Operation,
        operands: &[OpIx],
        is_tested: bool,
    ) {
        let name = operands.first().and_then(|op| code.literal_name(*op));
        let length = operands.get(1).and_then(|op| match code.op(*op) {
            Op::Literal(Value::Number(length)) => Some((*length as u32).max(1)),
            _ => None,
        });
        let highest = match operation {
            Operation::Turns => return self.reads_turns = true,
            Operation::TurnsSince => return (self.reads_turns, self.all_counts) = (true, true),
            Operation::Count if is_tested => 1,
            Operation::Count => u32::MAX,
            Operation::Cycle | Operation::Shuffle
                if let Some((name, length)) = name.zip(length) =>
            {
                self.cycles.insert(name.clone(), length);
                return;
            }
            _ if operation.is_sequence() => length.unwrap_or(u32::MAX),
            _ => return,
        };
        match name {
            Some(name) => {
                let known = self.counts.entry(name.clone()).or_default();
                *known = highest.max(*known);
            }
            None => self.all_counts = true,
        }
    }

    fn hash(&self, state: &StoryState, hasher: &mut DefaultHasher) {
        let (story, memory) = (state.story(), &state.memory);
        for &fact in &self.facts {
            let Fact::Stored { default, .. } = &story.code.facts[fact] else {
                continue;
            };
            match state.written(fact).unwrap_or(default) {
                Value::Bool(value) => value.hash(hasher),
                Value::Number(number) => number.to_bits().hash(hasher),
                Value::Text(text) => text.hash(hasher),
            }
            if let Some(exact) = memory.exact.get(story.code.facts.name(fact)) {
                format!("{exact:?}").hash(hasher);
            }
        }
        let order = |name: &str| {
            memory.count(name).last * u32::from(story.graph.find_place(name).is_none())
        };
        for (name, highest) in &self.counts {
            (memory.count(name).times.min(*highest), order(name)).hash(hasher);
        }
        for (name, length) in &self.cycles {
            (memory.count(name).times % length, order(name)).hash(hasher);
        }
        self.all_counts.then_some(&memory.counts).hash(hasher);
        self.reads_turns.then_some(memory.turns).hash(hasher);
        for (talk, highest) in &self.visits {
            state.visits(talk).min(*highest).hash(hasher);
        }
        self.all_visits.then_some(&memory.visits).hash(hasher);
        for arm in &self.once {
            memory.is_spent(story.graph.arm(*arm)).hash(hasher);
        }
        let checks = &memory.checks;
        self.reads_outcome
            .then_some(checks.last_passed)
            .hash(hasher);
        self.reads_margin.then_some(checks.last_margin).hash(hasher);
        for line in &self.checks {
            let attempt = checks.attempts.get(story.graph.line_id(*line));
            let watched = attempt.and_then(|last| last.watched.as_ref());
            (attempt.map(|last| (last.passed, last.bonus, last.edge))).hash(hasher);
            watched.map(Value::to_string).hash(hasher);
        }
        for pending in &memory.later {
            let fact = story.code.facts.find(&pending.fact);
            if fact.is_some_and(|fact| self.facts.contains(&fact)) {
                (&pending.fact, pending.value.to_string(), &pending.due).hash(hasher);
            }
        }
        // Only the differences between counts decide a pick.
        for group in &self.groups {
            let counts = group
                .iter()
                .map(|arm| memory.times_picked(story.graph.arm(*arm)));
            let least = counts.clone().min().unwrap_or(0);
            counts.for_each(|count| (count - least).hash(hasher));
            // Of when they were heard, only the order does.
            let heard = |arm: &&NodeIx| memory.last_heard(story.graph.arm(**arm));
            let mut order = Vec::from_iter(group.iter().filter(|arm| heard(arm) > 0));
            order.sort_by_key(heard);
            order.hash(hasher);
        }
    }
}

pub(super) fn steering_facts(story: &Story) -> Set<FactIx> {
    Relevant::of(story, story.graph.nodes.indices(), None).facts
}

pub(super) fn facts_ahead(story: &Story, from: &[NodeIx]) -> Option<Set<FactIx>> {
    Some(Relevant::ahead(story, from, None)?.facts)
}

/// Gives states of one story a key, which is equal for those that go on alike.
pub struct Keys {
    everything: Rc<Relevant>,
    ahead: Map<Place, Rc<Relevant>>,
    talks_follow: bool,
    goal: Option<Condition>,
}

impl Keys {
    /// `talks_follow` says whether other conversations come after the one being played.
    pub fn new(story: &Story, talks_follow: bool, goal: Option<Condition>) -> Self {
        let everything = Rc::new(Relevant::of(
            story,
            story.graph.nodes.indices(),
            goal.as_ref(),
        ));
        Self {
            everything,
            ahead: Map::default(),
            talks_follow,
            goal,
        }
    }

    /// Whether the result of one of the game's functions can steer the flow.
    pub fn depend_on(&self, function: &str) -> bool {
        self.everything.functions.contains(function)
    }

    /// The key of a state, during a conversation or between two.
    pub fn key(&mut self, state: &StoryState, runner: Option<&Runner>) -> u64 {
        let mut hasher = DefaultHasher::new();
        let strands = runner.map_or(&[][..], |runner| &runner.strands);
        for strand in strands {
            let parent = strands
                .iter()
                .position(|other| Some(other.id) == strand.parent);
            (
                parent,
                strand.status == Status::HasFloor,
                strand.frames.len(),
            )
                .hash(&mut hasher);
            let offers = strand.weave.offers.iter();
            let stacks = offers
                .clone()
                .map(|offer| &offer.frames)
                .chain(&strand.weave.threads);
            for frames in stacks.chain([&strand.frames]) {
                frames
                    .iter()
                    .for_each(|frame| hash_frame(frame, &mut hasher));
            }
            for option in offers.flat_map(|offer| &offer.options) {
                option.available().hash(&mut hasher);
            }
        }
        // Dice in a menu's conditions have been thrown already.
        for option in runner
            .and_then(Runner::menu)
            .map_or(&[][..], |menu| menu.options())
        {
            option.available().hash(&mut hasher);
        }
        state.salience().hash(&mut hasher);
        let relevant = match strands {
            _ if self.talks_follow => self.everything.clone(),
            [] => Rc::default(),
            [strand]
                if let [frame] = &strand.frames[..]
                    && strand.weave.is_idle() =>
            {
                self.ahead_of(state.story(), frame.place)
            }
            _ => self.everything.clone(),
        };
        relevant.hash(state, &mut hasher);
        hasher.finish()
    }

    fn ahead_of(&mut self, story: &Story, place: Place) -> Rc<Relevant> {
        let find = || Relevant::ahead(story, &[place.node()?], self.goal.as_ref()).map(Rc::new);
        let ahead = self.ahead.entry(place);
        ahead
            .or_insert_with(|| find().unwrap_or_else(|| self.everything.clone()))
            .clone()
    }
}

fn hash_frame(frame: &Frame, hasher: &mut DefaultHasher) {
    frame.place.hash(hasher);
    if !frame.locals.is_empty() {
        format!("{:?}", frame.locals).hash(hasher);
    }
}

/// Every node that the flow might still pass, if they are few and known.
fn steps_ahead(story: &Story, from: &[NodeIx]) -> Option<Set<NodeIx>> {
    let graph = &story.graph;
    let mut ahead: Set<_> = from.iter().copied().collect();
    let mut read = 0;
    while let Some(&node) = ahead.get_index(read) {
        read += 1;
        match graph.nodes[node].kind {
            _ if ahead.len() > MOST_AHEAD => return None,
            Kind::Jump(Target::Computed(_)) | Kind::Call(Target::Computed(_)) => return None,
            Kind::Go(go) => ahead.extend(graph.leads_to(node).map(|_| graph.after_go(node, go))?),
            Kind::Jump(Target::Named(talk)) | Kind::Call(Target::Named(talk)) => {
                ahead.extend(&graph.talks[talk]);
            }
            Kind::Goto(label) => _ = ahead.insert(label),
            _ => ahead.extend(graph.children(node)),
        }
        ahead.extend(graph.nodes[node].next);
    }
    Some(ahead)
}
