//! Expressions. A call of one of the story's functions is a step, which leaves its result in a
//! local; whatever is worked out before it is kept in one too.

use std::borrow::Cow;

use greenroom_story::source::{self, Arm, Expr, Go, Guard, Operation, Span, StepKind, Target, Way};
use greenroom_story::suggest;

use super::{Lowering, Steps, push, wording};
use crate::ink::names::{BUILTINS, builtin};
use crate::ink::syntax::{self, ExprKind, Name, Node, Parameter, Path};

pub(super) fn loose<'s>(operation: Operation, operands: Vec<Expr<'s>>, span: Span) -> Expr<'s> {
    Expr::loose(operation, operands, span)
}

/// The same value, with no type that the builder would hold it to.
pub(super) fn loosely(value: Expr) -> Expr {
    match (&value.kind, value.span) {
        (source::ExprKind::Local(_) | source::ExprKind::Loose(..), _) => value,
        (_, span) => loose(Operation::Value, vec![value], span),
    }
}

/// As a condition.
pub(super) fn test(value: Expr) -> Expr {
    match (&value.kind, value.span) {
        (source::ExprKind::Loose(operation, _), _) if operation.is_test() => value,
        (_, span) => loose(Operation::Truth, vec![value], span),
    }
}

fn invalid<'s>(span: Span) -> Expr<'s> {
    Expr::literal(0, span)
}

impl<'a, 's> Lowering<'a, 's> {
    pub(super) fn is_variable(&self, name: &str) -> bool {
        self.locals.contains(name)
            || self.program.variables.contains_key(name)
            || self.program.constants.contains_key(name)
    }

    /// Whether a call is of one of the story's functions, and which if that is known.
    fn callee(&self, name: &'s str) -> Option<Option<usize>> {
        let is_computed = self.is_variable(name) && !self.program.lists.contains(name);
        match self.program.function(self.scope, name) {
            _ if builtin(name).is_some() => None,
            Some(function) if !self.locals.contains(name) => Some(Some(function)),
            _ => is_computed.then_some(None),
        }
    }

    pub(super) fn takes_steps(&self, value: &'a syntax::Expr<'s>) -> bool {
        value.any(&mut |it| match &it.kind {
            ExprKind::Call(name, _) => self.callee(name.text).is_some(),
            ExprKind::Text(nodes) => nodes.iter().any(|it| !matches!(it, Node::Text(..))),
            _ => false,
        })
    }

    /// Whether working it out may add to the line.
    pub(super) fn may_say(&self, value: &'a syntax::Expr<'s>) -> bool {
        let says = |callee: Option<usize>| callee.is_none_or(|it| self.program.scopes[it].says);
        value.any(&mut |it| matches!(&it.kind, ExprKind::Call(name, _) if self.callee(name.text).is_some_and(says)))
    }

    pub(super) fn may_give(&self, value: &'a syntax::Expr<'s>) -> bool {
        let ExprKind::Call(name, _) = &value.kind else {
            return true;
        };
        let function = self.callee(name.text).flatten();
        function.is_none_or(|it| self.program.scopes[it].gives)
            || self.program.externals.contains_key(name.text)
    }

    /// No name in Ink has a dot.
    fn scratch(&mut self) -> Cow<'s, str> {
        self.scratch += 1;
        format!("t.{}", self.scratch).into()
    }

    /// The value as it is now, whatever steps follow.
    pub(super) fn keep(&mut self, value: Expr<'s>, steps: &mut Steps<'s>) -> Expr<'s> {
        match &value.kind {
            source::ExprKind::Literal(_) | source::ExprKind::Loose(Operation::Lend, _) => {
                return value;
            }
            source::ExprKind::Local(name) if name.contains('.') => return value,
            _ => {}
        }
        let (local, span) = (self.scratch(), value.span);
        push(steps, StepKind::Let(local.clone(), value), span);
        Expr::local(local, span)
    }

    pub(super) fn values(
        &mut self,
        values: &[&'a syntax::Expr<'s>],
        steps: &mut Steps<'s>,
    ) -> Vec<Expr<'s>> {
        let last = values
            .iter()
            .skip(1)
            .rposition(|it| self.takes_steps(it))
            .map_or(0, |it| it + 1);
        let lowered = values.iter().enumerate().map(|(index, value)| {
            let value = self.value(value, steps);
            if index < last {
                self.keep(value, steps)
            } else {
                value
            }
        });
        lowered.collect()
    }

    pub(super) fn value(&mut self, value: &'a syntax::Expr<'s>, steps: &mut Steps<'s>) -> Expr<'s> {
        self.deeper(value.span, |this| Some(this.lowered(value, steps)))
            .unwrap_or(invalid(value.span))
    }

    fn lowered(&mut self, value: &'a syntax::Expr<'s>, steps: &mut Steps<'s>) -> Expr<'s> {
        let span = value.span;
        match &value.kind {
            ExprKind::Bool(value) => Expr::literal(*value, span),
            ExprKind::Whole(value) => Expr::literal(*value, span),
            ExprKind::Float(value) => {
                loose(Operation::Float, vec![Expr::literal(*value, span)], span)
            }
            ExprKind::Text(nodes) => self.string(nodes, span, steps),
            ExprKind::Name(path) => self.named(path),
            ExprKind::Target(path) if matches!(path.parts[..], [name] if self.is_variable(name)) => {
                self.named(path)
            }
            ExprKind::Target(path) => {
                let place = self.program.resolve(self.scope, &path.parts);
                let name =
                    place.map_or_else(|| path.parts.join("."), |it| self.program.full_name(it));
                loose(Operation::Place, vec![Expr::literal(name, path.span)], span)
            }
            ExprKind::List(paths) if let [path] = &paths[..] => self.named(path),
            ExprKind::List(paths) => {
                let names = paths.iter().map(|path| {
                    Expr::literal(
                        self.item(path).unwrap_or_else(|| path.parts.join(".")),
                        path.span,
                    )
                });
                loose(Operation::Items, names.collect(), span)
            }
            ExprKind::Operator(operation, operands) => loose(
                *operation,
                self.values(&Vec::from_iter(operands), steps),
                span,
            ),
            ExprKind::Call(name, args) => self.call(*name, args, span, steps),
        }
    }

    /// The full name of a list's item.
    fn item(&mut self, path: &Path<'s>) -> Option<String> {
        let (name, lists) = path.parts.split_last()?;
        match (lists, &self.program.items.get(name)?[..]) {
            ([], [list]) => Some(format!("{list}.{name}")),
            ([], [first, second, ..]) => {
                let message = format!("more than one list has an item `{name}`");
                self.report(
                    "ambiguous-item",
                    path.span,
                    message,
                    format!("say which: `{first}.{name}` or `{second}.{name}`"),
                );
                Some(format!("{first}.{name}"))
            }
            ([list], known) if known.contains(list) => Some(format!("{list}.{name}")),
            _ => None,
        }
    }

    pub(super) fn named(&mut self, path: &'a Path<'s>) -> Expr<'s> {
        let (span, program) = (path.span, self.program);
        match path.parts[..] {
            [name] if self.locals.contains(name) => return Expr::local(name, span),
            [name] if program.variables.contains_key(name) => return Expr::fact(name, span),
            [name] if let Some(value) = program.constants.get(name) => {
                let outer = (
                    std::mem::take(&mut self.scope),
                    std::mem::take(&mut self.locals),
                );
                let value = self.value(value, &mut Vec::new());
                (self.scope, self.locals) = outer;
                return value;
            }
            _ => {}
        }
        if let Some(item) = self.item(path) {
            return loose(Operation::Items, vec![Expr::literal(item, span)], span);
        }
        match program.resolve(self.scope, &path.parts) {
            Some(place) => loose(
                Operation::Count,
                vec![Expr::literal(program.full_name(place), span)],
                span,
            ),
            // It may be a fact of the game's or of another source, which the builder will know.
            None => Expr::fact(path.parts.join("."), span),
        }
    }

    /// Text with logic in it, as a value.
    pub(super) fn string(
        &mut self,
        nodes: &'a [Node<'s>],
        span: Span,
        steps: &mut Steps<'s>,
    ) -> Expr<'s> {
        let (mut parts, is_involved) = (
            Vec::new(),
            nodes
                .iter()
                .any(|it| matches!(it, Node::Alternatives(_)) || self.needs_steps(it)),
        );
        for node in nodes {
            let part = match node {
                Node::Text(text, span) => Expr::literal(&*wording::plain(text), *span),
                Node::Print(value) if self.may_say(value) => {
                    push(steps, StepKind::Capture, span);
                    let (value, said) = (self.value(value, steps), self.scratch());
                    push(steps, StepKind::Keep(said.clone()), span);
                    parts.push(Expr::local(said, span));
                    value
                }
                Node::Print(value) => self.value(value, steps),
                Node::Alternatives(alternatives) => {
                    let local = self.scratch();
                    push(
                        steps,
                        StepKind::Let(local.clone(), Expr::literal("", span)),
                        span,
                    );
                    self.branch(alternatives, steps, &mut |this, body, steps| {
                        let text = this.string(body, span, steps);
                        push(steps, StepKind::Let(local.clone(), text), span);
                    });
                    Expr::local(local, span)
                }
                _ => continue,
            };
            parts.push(if is_involved {
                self.keep(part, steps)
            } else {
                part
            });
        }
        match (nodes, &parts[..]) {
            ([Node::Text(..)], [text]) => text.clone(),
            ([], _) => Expr::literal("", span),
            _ => loose(Operation::Join, parts, span),
        }
    }

    fn check_count(&mut self, wanted: usize, given: usize, span: Span) -> bool {
        if wanted != given {
            let message = format!("this takes {wanted} argument(s), not {given}");
            self.report(
                "argument-count",
                span,
                message,
                "give one for each parameter, in brackets",
            );
        }
        wanted == given
    }

    /// `parameters` are not known of what a variable names.
    pub(super) fn arguments(
        &mut self,
        args: &'a [syntax::Expr<'s>],
        parameters: Option<&[Parameter]>,
        span: Span,
        steps: &mut Steps<'s>,
    ) -> Vec<Expr<'s>> {
        let parameters = parameters
            .filter(|it| self.check_count(it.len(), args.len(), span))
            .unwrap_or_default();
        let is_ref = |index: usize| parameters.get(index).is_some_and(|it| it.is_ref);
        let given = Vec::from_iter(
            args.iter()
                .enumerate()
                .filter(|(index, _)| !is_ref(*index))
                .map(|(_, arg)| arg),
        );
        let mut given = self.values(&given, steps).into_iter();
        let lowered = args.iter().enumerate().map(|(index, arg)| {
            if !is_ref(index) {
                return given.next().unwrap_or(invalid(span));
            }
            let lent = self.value(arg, steps);
            if !matches!(arg.kind, ExprKind::Name(_))
                || !matches!(
                    lent.kind,
                    source::ExprKind::Fact(_) | source::ExprKind::Local(_)
                )
            {
                let message = format!(
                    "`{}` is a `ref`, so it needs a variable",
                    parameters[index].name.text
                );
                self.report(
                    "ink-function",
                    arg.span,
                    message,
                    "put the value in a `temp` first",
                );
            }
            loose(Operation::Lend, vec![lent], arg.span)
        });
        lowered.collect()
    }

    fn call(
        &mut self,
        name: Name<'s>,
        args: &'a [syntax::Expr<'s>],
        span: Span,
        steps: &mut Steps<'s>,
    ) -> Expr<'s> {
        let (program, callee) = (self.program, self.callee(name.text));
        let function = callee.flatten().map(|it| &program.scopes[it]);
        let mut args = self.arguments(args, function.map(|it| it.parameters()), name.span, steps);
        let (external, text) = (
            program.externals.get(name.text),
            Expr::literal(name.text, name.span),
        );
        if callee.is_some() {
            let local = self.scratch();
            let target = match function {
                Some(function) => Target::Named(function.talk.clone().into()),
                None if self.locals.contains(name.text) => {
                    Target::Computed(Expr::local(name.text, name.span))
                }
                None => Target::Computed(match program.constants.get(name.text) {
                    Some(value) => self.value(value, steps),
                    None => Expr::fact(name.text, name.span),
                }),
            };
            let mut go = Go::new(Way::Function, target, args.clone());
            go.into = Some(local.clone());
            let mut kind = StepKind::Go(Box::new(go));
            if external.is_some() {
                let ask = StepKind::Let(
                    local.clone(),
                    Expr::call(name.text, args.into_iter().map(loosely).collect(), span),
                );
                let arm = |when, kind| {
                    Arm::new(
                        Guard::new(when, false),
                        span,
                        vec![source::Step::new(kind, span)],
                    )
                };
                kind = StepKind::Branch(vec![
                    arm(Some(loose(Operation::Supplied, vec![text], span)), ask),
                    arm(None, kind),
                ]);
            }
            push(steps, kind, name.span);
            return Expr::local(local, span);
        }
        let operation = match builtin(name.text) {
            Some(operation) => Some(operation),
            None if program.lists.contains(name.text) => {
                args.insert(0, text);
                Some(if args.len() == 1 {
                    Operation::Items
                } else {
                    Operation::Item
                })
            }
            None => None,
        };
        if let Some(operation) = operation {
            let (wanted, own) = (
                operation.operands(),
                usize::from(operation == Operation::Item),
            );
            let fits = wanted.contains(&args.len())
                || self.check_count(wanted.start() - own, args.len() - own, name.span);
            return if fits {
                loose(operation, args, span)
            } else {
                invalid(span)
            };
        }
        let is_known = self.builder.declared_function(name.text).is_some()
            || source::builtin(name.text).is_some();
        match external {
            Some(count) if !self.check_count(*count, args.len(), name.span) => {
                return invalid(span);
            }
            None if !is_known => return self.unknown_function(name),
            _ => {}
        }
        // The builder checks the talks and facts that the built-in ones are given by name.
        let is_named = |it: &Expr| matches!(&it.kind, source::ExprKind::Literal(value) if value.as_text().is_some());
        let takes_names = source::builtin(name.text).is_some()
            && self.builder.declared_function(name.text).is_none();
        let args = args.into_iter().map(|it| {
            if takes_names && is_named(&it) {
                it
            } else {
                loosely(it)
            }
        });
        Expr::call(name.text, args.collect(), span)
    }

    fn unknown_function(&mut self, name: Name<'s>) -> Expr<'s> {
        let (program, text) = (self.program, name.text);
        let functions = program
            .scopes
            .iter()
            .filter(|it| it.is_function())
            .map(|it| it.talk.as_str());
        let known = functions.chain(BUILTINS.iter().map(|it| it.0)).take(200);
        let remedy = match (program.resolve(self.scope, &[text]), suggest(text, known)) {
            (Some(_), _) => {
                format!("head it with `== function {text}`, or go there with `-> {text} ->`")
            }
            (None, Some(near)) => format!("did you mean `{near}`?"),
            (None, None) => format!("write it, or declare the game's with `EXTERNAL {text}(...)`"),
        };
        self.report(
            "unknown-function",
            name.span,
            format!("no function is named `{text}`"),
            remedy,
        );
        invalid(name.span)
    }
}
