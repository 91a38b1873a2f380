//! Syntax to the story's own steps: declarations and talks.

mod expression;
mod fragment;
mod statement;
mod weave;
mod wording;

use std::borrow::Cow;

use fnv::{FnvHashMap as HashMap, FnvHashSet as HashSet};
use greenroom_story::source::{self, Go, Operation, Span, Step, StepKind, Talk, Target, Way};
use greenroom_story::{StoryBuilder, limits};

use super::ids::Ids;
use super::names::{Program, Scope, TOP};
use super::syntax::{Node, Script};
use super::{error, parse};
use expression::loose;
use weave::Exit;
pub(super) use wording::fixed_tag;

type Steps<'s> = Vec<Step<'s>>;
type Nodes<'n, 'a, 's> = &'n [&'a Node<'s>];

struct Lowering<'a, 's> {
    program: &'a Program<'a, 's>,
    ids: &'a mut Ids<'s>,
    builder: &'a mut StoryBuilder,
    /// Whether `Name: text` gives the speaker.
    reads_speakers: bool,
    scope: usize,
    /// The scope's parameters and temporaries.
    locals: HashSet<&'s str>,
    /// How many locals hold parts of the statement that is being lowered.
    scratch: usize,
    /// How often each name has been used for a gather that has no label.
    gathers: HashMap<u64, usize>,
    /// Where a choice in braces goes when it has no divert.
    exit: Exit<'s>,
    depth: usize,
}

pub(super) fn lower<'a, 's>(
    program: &'a Program<'a, 's>,
    scripts: &'a [Script<'s>],
    ids: &'a mut Ids<'s>,
    builder: &'a mut StoryBuilder,
) {
    let is_off = |(key, value): (Cow<str>, Cow<str>)| key == "speakers" && value == "off";
    let tops = scripts.iter().map(|script| {
        wording::headers(
            script
                .top
                .iter()
                .filter(|it| !matches!(it, Node::Include(_))),
        )
    });
    let reads_speakers = !tops.flatten().any(is_off);
    Lowering::new(program, TOP, reads_speakers, ids, builder).declare(scripts);
    for (index, scope) in program
        .scopes
        .iter()
        .enumerate()
        .skip(usize::from(!program.has_start))
    {
        let mut problems = Vec::new();
        let unread = scope
            .flow
            .and_then(|it| Some(parse::body(it.unread?, it.name.span.file(), &mut problems)));
        for (span, problem) in problems {
            builder.report(span, problem);
        }
        let body = Vec::from_iter(scope.body.iter().copied().chain(unread.iter().flatten()));
        let talk = Lowering::new(program, index, reads_speakers, ids, builder).talk(&body);
        builder.add_talk(&talk);
    }
}

#[inline]
fn push<'s>(steps: &mut Steps<'s>, kind: StepKind<'s>, span: Span) {
    steps.push(Step::new(kind, span));
}

/// Whether the flow never runs off the end of these steps.
fn leaves(steps: &[Step]) -> bool {
    steps.last().is_some_and(|step| match &step.kind {
        StepKind::Go(go) => matches!(go.way, Way::Divert | Way::Onward),
        kind => matches!(
            kind,
            StepKind::Goto(_)
                | StepKind::Done
                | StepKind::End
                | StepKind::Return
                | StepKind::Give(_)
        ),
    })
}

impl<'a, 's> Lowering<'a, 's> {
    fn new(
        program: &'a Program<'a, 's>,
        scope: usize,
        reads_speakers: bool,
        ids: &'a mut Ids<'s>,
        builder: &'a mut StoryBuilder,
    ) -> Self {
        Self {
            program,
            ids,
            builder,
            reads_speakers,
            scope,
            locals: HashSet::default(),
            scratch: 0,
            gathers: HashMap::default(),
            exit: None,
            depth: 0,
        }
    }

    fn report(
        &mut self,
        code: &'static str,
        span: Span,
        message: impl Into<String>,
        remedy: impl Into<String>,
    ) {
        let (span, problem) = error(code, span, message, remedy);
        self.builder.report(span, problem);
    }

    fn own(&self) -> &'a Scope<'a, 's> {
        &self.program.scopes[self.scope]
    }

    /// Does nothing past the limit, where it reports that.
    fn deeper<T: Default>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> T) -> T {
        if self.depth > limits::NESTING {
            let message = format!(
                "this is nested deeper than the limit of {}",
                limits::NESTING
            );
            self.report(
                "limit",
                span,
                message,
                "move some of it into a knot or a function of its own",
            );
            return T::default();
        }
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        lowered
    }

    fn declare(&mut self, scripts: &'a [Script<'s>]) {
        for (list, items) in scripts.iter().flat_map(|script| &script.lists) {
            let numbered = Vec::from_iter(items.iter().map(|item| (item.name.text, item.number)));
            self.builder.declare_list(list.text, &numbered, list.span);
            let held = items.iter().filter(|item| item.is_held);
            let names = held
                .map(|item| format!("{}.{}", list.text, item.name.text))
                .chain([list.text.into()]);
            let names = names
                .map(|name| source::Expr::literal(name, list.span))
                .collect();
            self.builder.declare_loose_fact(
                list.text,
                &loose(Operation::Items, names, list.span),
                list.span,
            );
        }
        for (name, start) in scripts.iter().flat_map(|script| &script.variables) {
            // What needs steps leaves a local, which the builder refuses.
            let start = self.value(start, &mut Vec::new());
            self.builder
                .declare_loose_fact(name.text, &start, name.span);
        }
        for (name, _) in scripts.iter().flat_map(|script| &script.externals) {
            self.builder.expect_function(name.text, name.span);
        }
    }

    fn talk(&mut self, body: Nodes<'_, 'a, 's>) -> Talk<'s> {
        let (index, scope) = (self.scope, self.own());
        self.ids.begin_talk(&scope.talk);
        for name in scope.parameters().iter().map(|it| it.name) {
            if !self.locals.insert(name.text) {
                self.report(
                    "duplicate-name",
                    name.span,
                    format!("two parameters are named `{}`", name.text),
                    "rename one",
                );
            }
        }
        for node in body {
            node.walk(&mut |node| match node {
                Node::Assign(it) if it.is_new_temporary => _ = self.locals.insert(it.name.text),
                _ => {}
            });
        }
        let (span, mut steps) = (
            scope.flow.map_or(self.program.start, |it| it.name.span),
            Vec::with_capacity(body.len().min(32)),
        );
        self.weave(body, None, !scope.is_function(), &mut steps);
        // A knot with nothing of its own goes on to its first stitch.
        let first = scope.first_child.map(|it| &self.program.scopes[it]);
        if let Some(first) =
            first.filter(|it| index != TOP && body.is_empty() && it.parameters().is_empty())
        {
            let go = Go::new(
                Way::Divert,
                Target::Named(first.talk.clone().into()),
                Vec::new(),
            );
            push(&mut steps, StepKind::Go(Box::new(go)), span);
        }
        if !scope.is_function() && !leaves(&steps) {
            push(&mut steps, StepKind::Done, span);
        }
        let mut talk = Talk::new(scope.talk.clone(), span, steps);
        talk.headers = wording::headers(body.iter().copied());
        // A bark is a group of talks, which Ink cannot write, so this tag means something else.
        talk.headers.retain(|(key, _)| key != "bark");
        talk.parameters = scope
            .parameters()
            .iter()
            .map(|it| it.name.text.into())
            .collect();
        (talk.counted, talk.untracked) = (true, scope.is_function());
        talk.within =
            (scope.parent != TOP).then(|| self.program.scopes[scope.parent].talk.clone().into());
        talk
    }
}
