//! Choices and gathers: the shape that their bullets give the content, and where loose ends go.

use greenroom_story::source::{
    self, Arm, BinaryOp, Expr, Guard, Operation, Span, StepKind, UnaryOp,
};

use super::expression::{loose, test};
use super::{Lowering, Nodes, Steps, leaves, push, wording};
use crate::derived_ids;
use crate::ink::comments::is_blank;
use crate::ink::syntax::{Bullet, Choice, Node};

/// The label of the gather that loose ends go to. Without one, they are done.
pub(super) type Exit<'s> = Option<&'s str>;

/// A choice or a gather, or the start of the weave, and what follows it.
struct Point<'n, 'a, 's> {
    node: Option<&'a Node<'s>>,
    content: Nodes<'n, 'a, 's>,
    /// A weave with more bullets.
    nested: Nodes<'n, 'a, 's>,
    /// Of a gather.
    name: Option<&'s str>,
    exit: Exit<'s>,
}

/// A talk's own weave has one mark to a bullet. Any other has as many as its first, or fewer.
fn points<'n, 'a, 's>(mut nodes: Nodes<'n, 'a, 's>, is_outermost: bool) -> Vec<Point<'n, 'a, 's>> {
    let depth = nodes
        .iter()
        .find_map(|node| node.bullet())
        .filter(|_| !is_outermost)
        .map_or(1, |it| it.depth);
    let until = |nodes: Nodes, depth| {
        let is_point = |node: &&Node| node.bullet().is_some_and(|it| it.depth <= depth);
        nodes.iter().position(is_point).unwrap_or(nodes.len())
    };
    let (mut points, mut node) = (Vec::with_capacity(8), None);
    loop {
        let (own, rest) = nodes.split_at(until(nodes, depth));
        let (content, nested) = own.split_at(until(own, usize::MAX));
        points.push(Point {
            node,
            content,
            nested,
            name: None,
            exit: None,
        });
        let Some((next, rest)) = rest.split_first() else {
            return points;
        };
        (node, nodes) = (Some(*next), rest);
    }
}

impl<'a, 's> Lowering<'a, 's> {
    /// Until it has offered a choice and come to a gather, the flow runs on out of the weave.
    /// `ends_flow` says that it has nowhere to run to then.
    pub(super) fn weave(
        &mut self,
        nodes: Nodes<'_, 'a, 's>,
        exit: Exit<'s>,
        ends_flow: bool,
        steps: &mut Steps<'s>,
    ) {
        let mut points = points(nodes, self.depth == 0);
        for point in &mut points {
            if let Some(Node::Gather(bullet)) = point.node {
                point.name = Some(self.gather_name(bullet));
            }
        }
        let mut next = exit;
        for point in points.iter_mut().rev() {
            (point.exit, next) = (next, point.name.or(next));
        }
        let (outer, mut way_out) = (self.exit, None);
        let (mut has_offered, mut runs_out, mut is_open) = (false, true, false);
        for (index, point) in points.iter().enumerate() {
            self.exit = point.exit;
            match point.node {
                Some(Node::Choice(choice)) => {
                    self.choice(choice, point, is_open, steps);
                    (has_offered, is_open) = (true, !choice.is_fallback);
                    continue;
                }
                Some(Node::Gather(bullet)) => {
                    let name = point.name.unwrap_or_default();
                    if has_offered && runs_out && !ends_flow {
                        let label = self.ids.keep(&format!("{name}.out"));
                        way_out = Some((label, bullet.span));
                        push(steps, StepKind::Goto(label.into()), bullet.span);
                    } else if has_offered {
                        push(steps, StepKind::Done, bullet.span);
                    }
                    runs_out &= !has_offered;
                    (has_offered, is_open) = (false, false);
                    push(
                        steps,
                        if bullet.label.is_some() {
                            StepKind::Anchor(name.into())
                        } else {
                            StepKind::Label(name.into())
                        },
                        bullet.span,
                    );
                }
                _ => {}
            }
            self.content(point.content, true, steps);
            let (is_last, span) = (
                index + 1 == points.len(),
                point.node.and_then(Node::bullet).map(|it| it.span),
            );
            if let Some(first) = point.nested.first().and_then(|it| it.bullet()) {
                let ends_flow = is_last && (ends_flow || !runs_out);
                self.deeper(first.span, |this| {
                    this.weave(point.nested, point.exit, ends_flow, steps)
                });
            } else if let Some((span, exit)) = span.zip(exit).filter(|_| is_last && !leaves(steps))
            {
                push(steps, StepKind::Goto(exit.into()), span);
            }
        }
        let last = points.last().and_then(|it| it.node?.bullet());
        if let Some(last) = last.filter(|_| !runs_out && !leaves(steps)) {
            push(steps, StepKind::Done, last.span);
        }
        if let Some((label, span)) = way_out {
            push(steps, StepKind::Label(label.into()), span);
        }
        self.exit = outer;
    }

    /// One with no label is named after its text, so that edits elsewhere leave the steps alike.
    fn gather_name(&mut self, bullet: &Bullet<'s>) -> &'s str {
        if let Some(label) = bullet.label {
            return label.text;
        }
        let text = self.ids.text_from(bullet.span);
        let text = text[..text.floor_char_boundary(200)]
            .trim_start_matches(|it| is_blank(it) || matches!(it, '-' | '\r' | '\n'));
        let line = text.split(['\r', '\n']).next().unwrap_or_default();
        let hash =
            derived_ids::scope(line[..line.floor_char_boundary(24)].trim_end_matches(is_blank))
                % 0x10000;
        let copies = self.gathers.entry(hash).or_default();
        *copies += 1;
        self.ids.keep(&format!("gather.{hash:04x}.{copies}"))
    }

    /// `may_join` says that the last step is an offer which can take another option.
    fn choice(
        &mut self,
        choice: &'a Choice<'s>,
        point: &Point<'_, 'a, 's>,
        may_join: bool,
        steps: &mut Steps<'s>,
    ) {
        let (span, scratch, mut before) = (choice.bullet.span, self.scratch, Vec::new());
        if self.own().is_function() {
            self.report(
                "ink-function",
                span,
                "a function cannot offer choices",
                "make it a tunnel or a thread",
            );
        }
        let is_involved = choice.conditions.iter().any(|it| self.takes_steps(it));
        let line = (!choice.is_fallback).then(|| self.label(choice, is_involved, &mut before));
        let conditions = Vec::from_iter(&choice.conditions);
        let mut conditions = self.values(&conditions, &mut before);
        // A divert to its label uses it up too.
        if let Some(label) = choice.bullet.label.filter(|_| choice.is_once) {
            let name = Expr::literal(format!("{}.{}", self.own().talk, label.text), span);
            conditions.push(loose(
                Operation::Unary(UnaryOp::Not),
                vec![loose(Operation::Count, vec![name], span)],
                span,
            ));
        }
        let guard = Guard::new(all(conditions, span), choice.is_once);
        self.scratch = scratch;
        let body = self.deeper(span, |this| this.outcome(choice, point));

        if !(may_join && before.is_empty()) {
            steps.append(&mut before);
            push(steps, StepKind::Offer(Vec::new(), Vec::new()), span);
        }
        if let Some(StepKind::Offer(options, fallbacks)) =
            steps.last_mut().map(|step| &mut step.kind)
        {
            match line {
                Some(line) => options.push(source::Choice::new(line, guard, body)),
                None => fallbacks.push(Arm::new(guard, span, body)),
            }
        }
    }

    /// What follows once a choice is taken.
    fn outcome(&mut self, choice: &'a Choice<'s>, point: &Point<'_, 'a, 's>) -> Steps<'s> {
        let (span, exit, mut steps) = (
            choice.bullet.span,
            self.exit,
            Vec::with_capacity(point.content.len() / 2 + 2),
        );
        if let Some(label) = choice.bullet.label {
            push(&mut steps, StepKind::Anchor(label.text.into()), label.span);
        }
        let is_for_menu = |node: &&Node| {
            wording::fixed_tag(node)
                .is_some_and(|it| it.starts_with("check:") || it.starts_with("silence:"))
        };
        let shared = choice.shared.iter().filter(|it| !is_for_menu(it));
        let said = shared.chain(&choice.spoken);
        // Straight after a menu there is no line to end.
        if said.clone().count() == 1 && steps.is_empty() && !choice.is_fallback {
            self.content(point.content, true, &mut steps);
        } else {
            let nodes = Vec::from_iter(said.chain(point.content.iter().copied()));
            self.content(&nodes, true, &mut steps);
        }
        if !point.nested.is_empty() {
            self.weave(point.nested, exit, true, &mut steps);
        }
        let is_loose = !leaves(&steps);
        if is_loose && (exit.is_none() || !point.nested.is_empty()) {
            push(&mut steps, StepKind::Done, span);
        }
        // After a menu, this is reached only by a save whose option has been cut.
        if let Some(exit) = exit.filter(|_| is_loose) {
            push(&mut steps, StepKind::Goto(exit.into()), span);
        }
        steps
    }
}

/// In a balanced tree, so that many conditions make no deep expression.
fn all<'s>(mut conditions: Vec<Expr<'s>>, span: Span) -> Option<Expr<'s>> {
    if conditions.len() < 2 {
        return conditions.pop().map(test);
    }
    let later = conditions.split_off(conditions.len() / 2);
    Some(loose(
        Operation::Binary(BinaryOp::And),
        vec![all(conditions, span)?, all(later, span)?],
        span,
    ))
}
