//! Everything that the files declare together, and what a name means where it is written.

use fnv::{FnvHashMap as HashMap, FnvHashSet as HashSet};
use greenroom_story::source::{FileId, Operation, Span};

use super::syntax::{Expr, ExprKind, Flow, Name, Node, Parameter, Script};
use super::{Problem, error};
use crate::Sources;

/// The talk that the top of the main file becomes, and its index among the scopes.
pub(super) const START: &str = "Start";
pub(super) const TOP: usize = 0;

pub(super) const BUILTINS: [(&str, Operation); 21] = [
    ("CHOICE_COUNT", Operation::Offered),
    ("TURNS", Operation::Turns),
    ("TURNS_SINCE", Operation::TurnsSince),
    ("READ_COUNT", Operation::Count),
    ("RANDOM", Operation::Random),
    ("SEED_RANDOM", Operation::Reseed),
    ("MIN", Operation::Min),
    ("MAX", Operation::Max),
    ("POW", Operation::Power),
    ("FLOOR", Operation::Floor),
    ("CEILING", Operation::Ceiling),
    ("INT", Operation::Whole),
    ("FLOAT", Operation::Float),
    ("LIST_VALUE", Operation::Rank),
    ("LIST_COUNT", Operation::Size),
    ("LIST_MIN", Operation::Lowest),
    ("LIST_MAX", Operation::Highest),
    ("LIST_ALL", Operation::All),
    ("LIST_INVERT", Operation::Others),
    ("LIST_RANGE", Operation::Between),
    ("LIST_RANDOM", Operation::AnyOf),
];

pub(super) fn builtin(name: &str) -> Option<Operation> {
    BUILTINS
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, operation)| *operation)
}

/// The top of the story, a knot, a stitch or a function.
#[derive(Default)]
pub(super) struct Scope<'a, 's> {
    pub talk: String,
    pub flow: Option<&'a Flow<'s>>,
    pub parent: usize,
    /// With the tops of included files in their places.
    pub body: Vec<&'a Node<'s>>,
    pub first_child: Option<usize>,
    children: HashMap<&'s str, usize>,
    /// Its own labels and, for a knot, those of its stitches; each with the scope that it is in.
    labels: HashMap<&'s str, usize>,
    /// Of a function: whether it may add to the line, and whether it may return a value.
    pub says: bool,
    pub gives: bool,
}

impl<'a, 's> Scope<'a, 's> {
    pub fn is_function(&self) -> bool {
        self.flow.is_some_and(|flow| flow.is_function)
    }

    pub fn parameters(&self) -> &'a [Parameter<'s>] {
        self.flow.map_or(&[], |flow| &flow.parameters)
    }
}

/// A scope, or a label in one.
#[derive(Clone, Copy)]
pub(super) struct Place<'s> {
    pub scope: usize,
    pub label: Option<&'s str>,
}

#[derive(Default)]
pub(super) struct Program<'a, 's> {
    pub scopes: Vec<Scope<'a, 's>>,
    pub variables: HashMap<&'s str, Option<&'a Expr<'s>>>,
    pub constants: HashMap<&'s str, &'a Expr<'s>>,
    pub externals: HashMap<&'s str, usize>,
    pub lists: HashSet<&'s str>,
    /// The lists that have each item.
    pub items: HashMap<&'s str, Vec<&'s str>>,
    /// Whether there is a talk for the top, though it may have nothing in it.
    pub has_start: bool,
    pub start: Span,
}

fn twice(name: Name, what: &str) -> Problem {
    error(
        "duplicate-name",
        name.span,
        format!("`{}` is {what} already", name.text),
        "rename one of them",
    )
}

impl<'a, 's> Program<'a, 's> {
    pub fn new(
        scripts: &'a [Script<'s>],
        sources: &Sources,
        files: &[FileId],
        problems: &mut Vec<Problem>,
    ) -> Self {
        let mut program = Self::default();
        let body = tops(scripts, sources, files);
        let is_content = |node: &&Node| !matches!(node, Node::Tag(..) | Node::Break(_));
        program.has_start = sources.is_whole_story() || body.iter().any(is_content);
        program.start = files
            .first()
            .map(|file| file.span(0..0))
            .unwrap_or_default();
        program.scopes.push(Scope {
            talk: START.into(),
            body,
            ..Scope::default()
        });
        for script in scripts {
            program.scopes.reserve(script.flows.len());
            program.scopes[TOP].children.reserve(script.flows.len());
            let mut knot = TOP;
            for flow in &script.flows {
                let scope =
                    program.add_scope(flow, if flow.is_stitch { knot } else { TOP }, problems);
                knot = if flow.is_stitch { knot } else { scope };
            }
        }
        program.find_labels(problems);
        scripts
            .iter()
            .for_each(|script| program.declare(script, problems));
        program.find_speaking_functions();
        program
    }

    fn add_scope(
        &mut self,
        flow: &'a Flow<'s>,
        parent: usize,
        problems: &mut Vec<Problem>,
    ) -> usize {
        let (index, name) = (self.scopes.len(), flow.name.text);
        let outer = &mut self.scopes[parent];
        if outer.is_function() {
            let remedy = "make it a knot or a function of its own, with `==`";
            problems.push(error(
                "ink-function",
                flow.name.span,
                "a function cannot have stitches",
                remedy,
            ));
        }
        // The builder reports a second talk of the same name.
        outer.children.entry(name).or_insert(index);
        outer.first_child.get_or_insert(index);
        let talk = match parent {
            TOP if name == START && self.has_start => format!("{START}_"),
            TOP => name.into(),
            _ => format!("{}.{name}", outer.talk),
        };
        let body = flow.body.iter().collect();
        self.scopes.push(Scope {
            talk,
            flow: Some(flow),
            parent,
            body,
            ..Scope::default()
        });
        index
    }

    fn find_labels(&mut self, problems: &mut Vec<Problem>) {
        for index in 0..self.scopes.len() {
            let (mut labels, parent) = (Vec::new(), self.scopes[index].parent);
            for node in &self.scopes[index].body {
                node.walk(&mut |node| labels.extend(node.bullet().and_then(|it| it.label)));
            }
            for label in labels {
                if index != TOP && self.scopes[index].children.contains_key(label.text) {
                    problems.push(twice(label, "the name of a stitch"));
                }
                self.scopes[index].labels.insert(label.text, index);
                if parent != TOP {
                    self.scopes[parent]
                        .labels
                        .entry(label.text)
                        .or_insert(index);
                }
            }
        }
    }

    fn declare(&mut self, script: &'a Script<'s>, problems: &mut Vec<Problem>) {
        let variables = script
            .variables
            .iter()
            .map(|(name, start)| (name, Some(start)));
        for (name, start) in variables.chain(script.lists.iter().map(|(name, _)| (name, None))) {
            self.variables.insert(name.text, start);
            if self.scopes[TOP].children.contains_key(name.text) {
                problems.push(twice(*name, "the name of a knot"));
            }
        }
        for (list, items) in &script.lists {
            self.lists.insert(list.text);
            for item in items {
                let lists = self.items.entry(item.name.text).or_default();
                match lists.last() == Some(&list.text) {
                    true => problems.push(twice(item.name, "in this list")),
                    false => lists.push(list.text),
                }
            }
        }
        for (name, value) in &script.constants {
            let is_plain = |it: &Expr| match &it.kind {
                ExprKind::Text(nodes) => nodes.iter().all(|node| matches!(node, Node::Text(..))),
                ExprKind::Call(..) | ExprKind::Name(_) => false,
                ExprKind::List(items) => items.len() != 1,
                _ => true,
            };
            if !matches!(value.kind, ExprKind::Name(_)) && value.any(&mut |it| !is_plain(it)) {
                let remedy = "write a number, text or a divert, or use a function";
                problems.push(error(
                    "bad-start",
                    value.span,
                    "a constant cannot be worked out from other things",
                    remedy,
                ));
                continue;
            }
            let first = *self.constants.entry(name.text).or_insert(value);
            if !is_same(first, value) || self.variables.contains_key(name.text) {
                problems.push(twice(*name, "declared"));
            }
        }
        self.externals.extend(
            script
                .externals
                .iter()
                .map(|(name, count)| (name.text, *count)),
        );
    }

    fn find_speaking_functions(&mut self) {
        let (mut callers, mut speaking) = (vec![Vec::new(); self.scopes.len()], Vec::new());
        for index in 0..self.scopes.len() {
            let (mut says, mut gives) = (false, false);
            let scope = &self.scopes[index];
            for node in scope.body.iter().filter(|_| scope.is_function()) {
                node.walk(&mut |node| {
                    gives |= matches!(node, Node::Return(Some(_), _));
                    says |= matches!(
                        node,
                        Node::Text(..)
                            | Node::Glue(_)
                            | Node::Print(_)
                            | Node::Tag(..)
                            | Node::Command(..)
                    );
                    says |= node.has_expr(|expr| {
                        expr.any(&mut |it| match &it.kind {
                            ExprKind::Call(name, _)
                                if let Some(callee) = self.function(index, name.text) =>
                            {
                                callers[callee].push(index);
                                false
                            }
                            ExprKind::Call(name, _) => !self.is_silent(name.text),
                            // What is said into a string counts as the function having spoken.
                            ExprKind::Text(_) => it.has_call(),
                            _ => false,
                        })
                    });
                });
            }
            self.scopes[index].gives = gives;
            speaking.extend(says.then_some(index));
        }
        while let Some(index) = speaking.pop() {
            self.scopes[index].says = true;
            speaking.append(&mut callers[index]);
        }
    }

    /// Whether a call of what is no function of the story's is known to say nothing.
    pub fn is_silent(&self, name: &str) -> bool {
        self.externals.contains_key(name) || self.lists.contains(name) || builtin(name).is_some()
    }

    pub fn function(&self, from: usize, name: &'s str) -> Option<usize> {
        let place = self
            .resolve(from, &[name])
            .filter(|it| it.label.is_none() && self.scopes[it.scope].is_function());
        let outermost = || self.scopes[TOP].children.get(name).copied();
        place
            .map(|it| it.scope)
            .or_else(outermost)
            .filter(|it| self.scopes[*it].is_function())
    }

    /// Looks for the first name from the inside out, and for each other in the one before.
    pub fn resolve(&self, from: usize, path: &[&'s str]) -> Option<Place<'s>> {
        let (first, rest) = path.split_first()?;
        let mut outwards = [from, self.scopes[from].parent, TOP].into_iter();
        let found = outwards.find_map(|scope| match self.scopes[scope].flow {
            Some(flow) if flow.name.text == *first => Some(Place { scope, label: None }),
            _ => self.inside(scope, first),
        })?;
        rest.iter().try_fold(found, |outer, name| {
            self.inside(outer.scope, name)
                .filter(|_| outer.label.is_none())
        })
    }

    fn inside(&self, scope: usize, name: &'s str) -> Option<Place<'s>> {
        let label = self.scopes[scope].labels.get(name).map(|scope| Place {
            scope: *scope,
            label: Some(name),
        });
        let child = self.scopes[scope].children.get(name).map(|scope| Place {
            scope: *scope,
            label: None,
        });
        label.filter(|it| it.scope == scope).or(child).or(label)
    }

    /// As the graph knows it.
    pub fn full_name(&self, place: Place) -> String {
        let talk = &self.scopes[place.scope].talk;
        place
            .label
            .map_or_else(|| talk.clone(), |label| format!("{talk}.{label}"))
    }
}

/// Ink lets a constant be declared again with the same value.
fn is_same(a: &Expr, b: &Expr) -> bool {
    match (&a.kind, &b.kind) {
        (ExprKind::Whole(a), ExprKind::Whole(b)) => a == b,
        (ExprKind::Float(a), ExprKind::Float(b)) => a == b,
        (ExprKind::Bool(a), ExprKind::Bool(b)) => a == b,
        (ExprKind::Target(a), ExprKind::Target(b)) => a.parts == b.parts,
        (ExprKind::Text(a), ExprKind::Text(b)) => match (&a[..], &b[..]) {
            ([Node::Text(a, _)], [Node::Text(b, _)]) => a == b,
            (a, b) => a.is_empty() && b.is_empty(),
        },
        _ => std::ptr::eq(a, b),
    }
}

/// The tops of the main files, with that of each included file where it is first included.
fn tops<'a, 's>(
    scripts: &'a [Script<'s>],
    sources: &Sources,
    files: &[FileId],
) -> Vec<&'a Node<'s>> {
    let all = 0..scripts.len();
    let included = HashSet::<usize>::from_iter(
        all.clone()
            .flat_map(|it| sources.included_by(it))
            .map(|it| it.1),
    );
    let (mut body, mut seen) = (Vec::new(), HashSet::default());
    for main in all.clone().filter(|it| !included.contains(it)).chain(all) {
        let mut open = Vec::from_iter(seen.insert(main).then(|| (main, scripts[main].top.iter())));
        while let Some((file, nodes)) = open.last_mut() {
            match nodes.next() {
                Some(Node::Include(span)) if span.file() == files[*file] => {
                    let includes = sources.included_by(*file);
                    let found = includes.binary_search_by_key(&span.range().start, |it| it.0);
                    let inner = found
                        .ok()
                        .map(|it| includes[it].1)
                        .filter(|it| seen.insert(*it));
                    open.extend(inner.map(|inner| (inner, scripts[inner].top.iter())));
                }
                Some(node) => body.push(node),
                None => _ = open.pop(),
            }
        }
    }
    body
}
