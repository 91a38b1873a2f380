//! Syntax to the story's own steps: declarations, talks and single statements.

mod expression;
mod fragment;
mod weave;
mod wording;

use std::borrow::Cow;

use fnv::{FnvHashMap as HashMap, FnvHashSet as HashSet};
use greenroom_story::source::{
    self, Arm, BinaryOp, Fragment, Go, Guard, Operation, Part, Span, Step, StepKind, Talk, Target,
    Way,
};
use greenroom_story::{StoryBuilder, limits};

use super::ids::Ids;
use super::names::{Program, Scope, TOP};
use super::syntax::{Alternatives, Assign, Branch, Divert, Node, Picker, Script};
use super::{error, parse};
pub(super) use expression::builtin;
use expression::{loose, loosely, test};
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

    /// Content that has no choices or gathers of its own.
    fn content(
        &mut self,
        mut nodes: Nodes<'_, 'a, 's>,
        mut starts_line: bool,
        steps: &mut Steps<'s>,
    ) {
        let scratch = self.scratch;
        while let Some(node) = nodes.first() {
            self.scratch = scratch;
            if let [Node::Text(text, span), Node::Break(_), rest @ ..] = nodes
                && starts_line
                && let Some(line) = self.plain_line(text, *span, true)
            {
                let mut fragment = Fragment::new(line);
                fragment.ends_line = true;
                push(steps, StepKind::Say(fragment), *span);
                nodes = rest;
                continue;
            }
            let length = self.fragment_length(nodes, false);
            let ends_line = length > 0 && matches!(nodes.get(length), Some(Node::Break(_)));
            match length {
                0 => self.statement(node, starts_line, steps),
                _ => self.say(&nodes[..length], starts_line, ends_line, steps),
            }
            let (done, rest) = nodes.split_at(length.max(1) + usize::from(ends_line));
            starts_line = done
                .iter()
                .fold(starts_line, |starts_line, node| match node {
                    Node::Text(text, _) => starts_line && wording::is_space(text),
                    Node::Tag(..) => starts_line,
                    other => !matches!(
                        other,
                        Node::Glue(_) | Node::Print(_) | Node::Alternatives(_)
                    ),
                });
            nodes = rest;
        }
        self.scratch = scratch;
    }

    fn statement(&mut self, node: &'a Node<'s>, starts_line: bool, steps: &mut Steps<'s>) {
        match node {
            Node::Glue(span) => push(steps, StepKind::Glue, *span),
            Node::Break(span) if !leaves(steps) => push(steps, StepKind::Break, *span),
            Node::Tag(inner, span) => {
                let text = self.string(inner, *span, steps);
                push(steps, StepKind::Tag(text), *span);
            }
            Node::Command(words, span) => self.command(words, *span, steps),
            Node::Divert(divert) => self.divert(divert, steps),
            Node::TunnelReturn(span) => push(steps, StepKind::Return, *span),
            Node::Alternatives(alternatives) => {
                self.branch(alternatives, steps, &mut |this, body, steps| {
                    let body = Vec::from_iter(body);
                    match body.iter().any(|it| it.bullet().is_some()) {
                        true => this.weave(&body, this.exit, false, steps),
                        false => this.content(&body, starts_line || alternatives.is_block, steps),
                    }
                })
            }
            Node::Assign(assign) => self.assign(assign, steps),
            Node::Run(call) | Node::Print(call) => {
                let value = self.value(call, steps);
                if !matches!(value.kind, source::ExprKind::Local(_)) {
                    push(steps, StepKind::Evaluate(loosely(value)), call.span);
                }
            }
            Node::Return(value, span) => {
                if !self.own().is_function() {
                    let remedy = "write `->->` to leave a tunnel, or head this with `== function`";
                    self.report("ink-function", *span, "only a function can return", remedy);
                }
                let value = value.as_ref().map(|value| self.value(value, steps));
                push(steps, value.map_or(StepKind::Return, StepKind::Give), *span);
            }
            Node::Break(_)
            | Node::Text(..)
            | Node::Choice(_)
            | Node::Gather(_)
            | Node::Include(_) => {}
        }
    }

    fn assign(&mut self, assign: &'a Assign<'s>, steps: &mut Steps<'s>) {
        let (name, value) = (assign.name, self.value(&assign.value, steps));
        let kind = if assign.is_new_temporary {
            StepKind::Let(name.text.into(), value)
        } else if self.locals.contains(name.text) {
            StepKind::Assign(name.text.into(), value)
        } else if self.program.constants.contains_key(name.text) {
            let message = format!("`{}` is a constant, and cannot be set", name.text);
            return self.report(
                "read-only-fact",
                name.span,
                message,
                "declare it with `VAR`",
            );
        } else {
            StepKind::Set(name.text.into(), loosely(value))
        };
        push(steps, kind, name.span);
    }

    fn command(&mut self, words: &'a [Node<'s>], span: Span, steps: &mut Steps<'s>) {
        let (mut parts, is_involved) = (Vec::new(), words.iter().any(|it| self.needs_steps(it)));
        for word in words {
            let value = match word {
                Node::Text(text, _) => {
                    parts.push(Part::Text(wording::plain(text)));
                    continue;
                }
                Node::Print(value) if !self.may_say(value) => self.value(value, steps),
                other => self.string(std::slice::from_ref(other), span, steps),
            };
            parts.push(Part::Value(loosely(if is_involved {
                self.keep(value, steps)
            } else {
                value
            })));
        }
        if let Some(Part::Text(first)) = parts.first_mut() {
            *first = first.trim_start().to_owned().into();
        }
        let seconds = |text: &str| {
            text.strip_prefix("wait ")?
                .trim()
                .parse::<f64>()
                .ok()
                .filter(|it| it.is_finite())
        };
        let kind = match &parts[..] {
            [] => {
                return self.report(
                    "syntax",
                    span,
                    "this command is empty",
                    "name one after `>>>`",
                );
            }
            [Part::Text(text)] if let Some(seconds) = seconds(text) => {
                StepKind::Wait(source::Expr::literal(seconds, span))
            }
            [Part::Text(text), Part::Value(seconds)] if text.trim_end() == "wait" => {
                StepKind::Wait(source::Expr::call("number", vec![seconds.clone()], span))
            }
            _ => StepKind::Action(parts),
        };
        push(steps, kind, span);
    }

    fn divert(&mut self, divert: &'a Divert<'s>, steps: &mut Steps<'s>) {
        let (path, span, way) = (&divert.target, divert.target.span, divert.way);
        let place = self.program.resolve(self.scope, &path.parts);
        let is_variable = matches!(path.parts[..], [name] if self.is_variable(name));
        let own_label = place
            .filter(|it| it.scope == self.scope && way == Way::Divert && !is_variable)
            .and_then(|it| it.label);
        if self.own().is_function() && own_label.is_none() {
            self.report(
                "ink-function",
                span,
                "a function cannot divert",
                "make it a tunnel, or return a divert to follow",
            );
        }
        let (target, callee) = match (&path.parts[..], place) {
            (["END"], _) => return push(steps, StepKind::End, span),
            (["DONE"], _) if way == Way::Thread => return,
            (["DONE"], _) => return push(steps, StepKind::Done, span),
            _ if is_variable => (Target::Computed(self.named(path)), None),
            _ if let Some(label) = own_label => {
                return push(steps, StepKind::Goto(label.into()), span);
            }
            (_, Some(place)) => {
                let (name, scope) = (
                    self.program.full_name(place),
                    &self.program.scopes[place.scope],
                );
                if scope.is_function() {
                    let message = format!("`{name}` is a function, and cannot be diverted to");
                    self.report(
                        "ink-function",
                        span,
                        message,
                        format!("call it: `~ {name}()`"),
                    );
                }
                (
                    Target::Named(name.into()),
                    Some(if place.label.is_none() {
                        scope.parameters()
                    } else {
                        &[]
                    }),
                )
            }
            // It may be a talk of another source, which the builder will know.
            (parts, None) => (Target::Named(parts.join(".").into()), None),
        };
        let args = self.arguments(&divert.args, callee, span, steps);
        push(
            steps,
            StepKind::Go(Box::new(Go::new(way, target, args))),
            span,
        );
    }

    /// A conditional or a sequence as a branch. `body` lowers what is in each arm.
    fn branch(
        &mut self,
        alternatives: &'a Alternatives<'s>,
        steps: &mut Steps<'s>,
        body: &mut Body<'_, 'a, 's>,
    ) {
        let subject = match &alternatives.picker {
            Picker::Conditions => None,
            Picker::Switch(subject) => Some(self.value(subject, steps)),
            Picker::Sequence(_) => Some(self.selector(alternatives, steps)),
        };
        let subject = subject.map(|subject| self.keep(subject, steps));
        self.arms(
            alternatives,
            &alternatives.branches,
            subject.as_ref(),
            steps,
            body,
        );
    }

    fn arms(
        &mut self,
        whole: &'a Alternatives<'s>,
        branches: &'a [Branch<'s>],
        subject: Option<&source::Expr<'s>>,
        steps: &mut Steps<'s>,
        body: &mut Body<'_, 'a, 's>,
    ) {
        let (span, mut arms) = (whole.span, Vec::new());
        for (index, branch) in branches.iter().enumerate() {
            let mut inner = Vec::new();
            // A call in a later condition is made only if the earlier ones fail.
            if index > 0
                && branch
                    .condition
                    .as_ref()
                    .is_some_and(|it| self.takes_steps(it))
            {
                self.deeper(span, |this| {
                    this.arms(whole, &branches[index..], subject, &mut inner, body)
                });
                arms.push(Arm::new(Guard::default(), span, inner));
                break;
            }
            let value = match whole.picker {
                Picker::Sequence(_) => Some(source::Expr::literal(index as f64, span)),
                _ => branch.condition.as_ref().map(|it| self.value(it, steps)),
            };
            let when = value.map(|value| match subject {
                Some(subject) => loose(
                    Operation::Binary(BinaryOp::Equal),
                    vec![subject.clone(), value],
                    span,
                ),
                None => test(value),
            });
            self.deeper(span, |this| body(this, &branch.body, &mut inner));
            arms.push(Arm::new(Guard::new(when, false), span, inner));
        }
        push(steps, StepKind::Branch(arms), span);
    }
}

type Body<'f, 'a, 's> = dyn FnMut(&mut Lowering<'a, 's>, &'a [Node<'s>], &mut Steps<'s>) + 'f;
