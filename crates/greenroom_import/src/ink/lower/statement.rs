//! Single statements: assignments, commands, diverts and conditionals.

use greenroom_story::source::{
    self, Arm, BinaryOp, Fragment, Go, Guard, Operation, Part, Span, StepKind, Target, Way,
};

use super::expression::{loose, loosely, test};
use super::{Lowering, Nodes, Steps, leaves, push, wording};
use crate::ink::syntax::{Alternatives, Assign, Branch, Divert, Node, Picker};

impl<'a, 's> Lowering<'a, 's> {
    /// Content that has no choices or gathers of its own.
    pub(super) fn content(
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
    pub(super) fn branch(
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
