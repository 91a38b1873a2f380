//! Lowers each kind of node that is no link.

use greenroom_story::source::{Arm, Guard, StepKind, UnaryOp};

use super::ahead::{starts_with_speaker, starts_with_speech, words_ahead};
use super::pieces::Content;
use super::values::Lowered;
use super::{Lowering, when};
use crate::twine::dialect::Dialect;
use crate::twine::parse::DEEPEST;
use crate::twine::syntax::{Expr, Kind, Node, Note, Spot, has_any};
use crate::twine::variables::Type;

/// The local that is true inside a part of the page.
fn region(name: &str) -> String {
    format!("in {name}")
}

impl<'a> Lowering<'a> {
    /// `has_words_after` says whether the row goes on with words after the last node.
    pub(super) fn block(&mut self, nodes: &'a [Node], has_words_after: bool) {
        self.depth += 1;
        let mut ahead = vec![has_words_after; nodes.len() + 1];
        for (index, node) in nodes.iter().enumerate().rev() {
            ahead[index] = words_ahead(std::slice::from_ref(node)).unwrap_or(ahead[index + 1]);
        }
        let (was_silent, mut leaving) = (self.is_silent, None);
        for (index, node) in nodes.iter().enumerate() {
            if self.fuel == 0 || self.depth > DEEPEST {
                let what = format!(
                    "hooks are shown in one another too often, or deeper than the limit of {DEEPEST}"
                );
                self.notes.push((node.at.clone(), Note::Limit(what)));
                self.fuel = 0;
                break;
            }
            self.fuel -= 1;
            match &node.kind {
                // SugarCube runs the rest, unseen, before it goes.
                Kind::Goto(target) if self.unit.dialect == Dialect::SugarCube => {
                    self.end_line();
                    (leaving, self.is_silent) = (Some((self.target(target, &node.at), node)), true);
                }
                Kind::Wrap if starts_with_speaker(&nodes[index + 1..]) && !self.is_silent => {
                    self.end_line()
                }
                // A name on a row of its own speaks the next, as in a screenplay.
                Kind::Break
                    if starts_with_speech(&nodes[index + 1..])
                        && self.row.only_name().is_some() =>
                {
                    self.add(Content::Text(" ".into()), node);
                }
                Kind::Link(link) => self.link(link, node, &nodes[index + 1..], ahead[index + 1]),
                Kind::Tags(_) if self.row.is_tagged_link => {}
                _ => self.node(node, ahead[index + 1]),
            }
            self.row.is_tagged_link &=
                matches!(node.kind, Kind::Link(_) | Kind::Close(_) | Kind::Tags(_));
        }
        if let Some((target, node)) = leaving {
            self.go(target, &node.at);
        }
        (self.is_silent, self.depth) = (was_silent, self.depth - 1);
    }

    fn node(&mut self, node: &'a Node, ahead: bool) {
        let (at, span) = (&node.at, self.span(&node.at));
        match &node.kind {
            Kind::Text(text) => self.words(Content::Text(text.clone()), node),
            Kind::Verbatim(text) => self.words(Content::Verbatim(text.clone()), node),
            Kind::Print(value) => self.print(value, node),
            Kind::Break | Kind::Wrap | Kind::Tags(_) if self.is_silent => {}
            Kind::Break => self.end_line(),
            Kind::Wrap => {
                self.add(Content::Text(" ".into()), node);
                self.row.state.is_in_sentence = false;
            }
            Kind::Open(..) | Kind::Close(_) => self.row.state.restyle(&node.kind),
            Kind::Tags(tags) => self
                .row
                .tags
                .extend(tags.iter().filter(|it| !it.starts_with("link:")).cloned()),
            Kind::Set(target, value) => self.set(target, value, node),
            Kind::Run(call) => match self
                .values(at)
                .lower(call)
                .filter(|_| matches!(call, Expr::Call(..)))
            {
                Some(call) => self.change(StepKind::Evaluate(call.expr), span),
                None if self.unit.dialect == Dialect::Harlowe => {
                    self.notes.push((at.clone(), Note::Expression))
                }
                None => self.notes.push((at.clone(), Note::Script)),
            },
            Kind::If(arms) if self.add_variants(arms, node) => {}
            Kind::If(arms) => self.branch(
                arms.iter().map(|(when, body)| (when.as_ref(), &body[..])),
                node,
                ahead,
            ),
            Kind::Attached(value, body) => {
                match self.values(at).lower(value).map(|it| it.of_type) {
                    Some(Type::Bool) => {
                        self.branch([(Some(value), &body[..])].into_iter(), node, ahead)
                    }
                    of_type => {
                        if of_type != Some(Type::Style) {
                            self.print(value, node);
                        }
                        self.block(body, ahead);
                    }
                }
            }
            Kind::Loop {
                condition,
                body,
                step,
            } => self.repeat(condition, body, step, node),
            Kind::LeaveLoop | Kind::NextRound => {
                self.say(false);
                if let Some((next, end)) = self.loops.last().cloned() {
                    let label = if matches!(node.kind, Kind::LeaveLoop) {
                        end
                    } else {
                        next
                    };
                    self.push(StepKind::Goto(label.into()), span);
                }
            }
            Kind::Click(..) => self.arm_click(node),
            Kind::Goto(target) => {
                self.end_line();
                let target = self.target(target, at);
                self.go(target, at);
            }
            Kind::Back => self.back(span),
            Kind::Include(name) => self.include(name, at),
            Kind::Macro {
                name, args, body, ..
            } => self.call(name, args, body.as_deref(), node),
            Kind::Hook {
                name,
                is_hidden: true,
                body,
            } => {
                if !body.is_empty()
                    && !has_any(
                        &self.unit.nodes,
                        |it| matches!(it, Kind::Show(shown) if shown == name),
                    )
                {
                    self.notes.push((
                        at.clone(),
                        Note::PageEffect("a hidden hook that this passage never shows".into()),
                    ));
                }
                self.fuel = self.fuel.saturating_sub(self.unit.nodes.len() / 50);
            }
            Kind::Hook { name, body, .. } => self.hook(name, body, node, ahead),
            Kind::Show(name) => self.show(name, node),
            Kind::Enter(name) | Kind::Leave(name) => {
                self.mark_region(name, matches!(node.kind, Kind::Enter(_)), node)
            }
            Kind::Clear(name) => self.effect(StepKind::Withdraw(region(name).into()), span),
            Kind::Silent(body) => {
                let was_silent = std::mem::replace(&mut self.is_silent, true);
                self.block(body, false);
                self.is_silent = was_silent;
            }
            Kind::Apart(body) => self.apart(|this| this.block(body, false)),
            Kind::Later(body) => self.later(body, span),
            Kind::Link(_) | Kind::Header(..) | Kind::Widget(..) => {}
        }
    }

    fn words(&mut self, content: Content, node: &Node) {
        if let Content::Text(text) | Content::Verbatim(text) = &content {
            self.mark_words(text, node);
        }
        self.add(content, node);
    }

    pub(super) fn print(&mut self, value: &Expr, node: &Node) {
        let content = self.shown(value, node);
        if let Content::Value(value) = &content {
            self.mark_value(value, node);
        }
        self.add(content, node);
    }

    /// Lowers text that has lines of its own, and is seen.
    fn apart(&mut self, lower: impl FnOnce(&mut Self)) {
        let was_silent = std::mem::take(&mut self.is_silent);
        self.end_line();
        lower(self);
        self.end_line();
        self.is_silent = was_silent;
    }

    fn branch(
        &mut self,
        ways: impl Iterator<Item = (Option<&'a Expr>, &'a [Node])> + Clone,
        node: &Node,
        ahead: bool,
    ) {
        // A line is not cut for a branch that says nothing.
        let is_mute = ways
            .clone()
            .all(|(_, body)| !has_any(body, |it| !is_mute(it)));
        if is_mute {
            return self.mute_branch(ways, node);
        }
        self.say_before_branch();
        let (before, span) = (self.row.state.clone(), self.span(&node.at));
        let (mut after, mut arms) = (Vec::new(), Vec::new());
        for (when, body) in ways {
            let when = when.map(|it| self.condition(it, &node.at));
            self.row.state = before.clone();
            let steps = self.aside(|this| {
                this.block(body, ahead);
                this.say(false);
            });
            after.push(self.row.state.clone());
            arms.push(Arm::new(Guard::new(when, false), span, steps));
        }
        after.extend(
            arms.iter()
                .all(|it| it.guard.when.is_some())
                .then(|| before.clone()),
        );
        self.row.state = after
            .into_iter()
            .reduce(|all, one| all.meet(&one))
            .unwrap_or_default();
        self.row.state.styles = before.styles;
        self.push(StepKind::Branch(arms), span);
    }

    fn mute_branch(
        &mut self,
        ways: impl Iterator<Item = (Option<&'a Expr>, &'a [Node])>,
        node: &Node,
    ) {
        let (row, span) = (std::mem::take(&mut self.row), self.span(&node.at));
        let arms = Vec::from_iter(ways.map(|(when, body)| {
            let when = when.map(|it| self.condition(it, &node.at));
            Arm::new(
                Guard::new(when, false),
                span,
                self.aside(|this| this.block(body, false)),
            )
        }));
        self.row = row;
        self.change(StepKind::Branch(arms), span);
    }

    fn repeat(&mut self, condition: &Expr, body: &'a [Node], step: &'a [Node], node: &Node) {
        self.say(false);
        let [top, next, end] = ["loop", "next", "end"].map(|it| self.new_label(it));
        let (span, condition) = (self.span(&node.at), self.condition(condition, &node.at));
        self.push(StepKind::Label(top.clone().into()), span);
        self.push(
            when(
                Lowered::unary(UnaryOp::Not, condition, span),
                [StepKind::Goto(end.clone().into())],
            ),
            span,
        );
        self.row.state.may_be_open = true;
        let before = self.row.state.clone();
        self.loops.push((next.clone(), end.clone()));
        self.block(body, false);
        self.loops.pop();
        self.say(false);
        self.push(StepKind::Label(next.into()), span);
        self.block(step, false);
        self.push(StepKind::Goto(top.into()), span);
        self.push(StepKind::Label(end.into()), span);
        self.row.state = before.meet(&self.row.state);
    }

    fn mark_region(&mut self, name: &str, is_inside: bool, node: &Node) {
        if self.survey.cleared.contains(name) {
            let span = self.span(&node.at);
            self.effect(
                StepKind::Let(region(name).into(), Lowered::literal(is_inside, span)),
                span,
            );
        }
    }

    fn hook(&mut self, name: &'a str, body: &'a [Node], node: &Node, ahead: bool) {
        let spot = Spot::Hook(name.into());
        if self.survey.spots.contains(&spot) && !self.is_silent {
            self.mark_seen(&spot, node);
        }
        self.showing.push(name);
        self.mark_region(name, true, node);
        self.block(body, ahead);
        self.mark_region(name, false, node);
        self.showing.pop();
    }

    /// The unit's hooks of a name.
    pub(super) fn hooks(&mut self, name: &str) -> Vec<(&'a str, &'a [Node])> {
        let (mut found, mut searched) = (Vec::new(), 0);
        self.unit.walk(&mut |node| {
            searched += 1;
            match &node.kind {
                Kind::Hook {
                    name: own, body, ..
                } if own == name => found.push((&**own, &body[..])),
                _ => {}
            }
        });
        self.fuel = self.fuel.saturating_sub(searched / 50);
        found
    }

    fn show(&mut self, name: &str, node: &Node) {
        let hooks = self.hooks(name);
        if hooks.is_empty() || self.showing.contains(&name) {
            let what = format!("showing `?{name}` from inside it or from another passage");
            return self.notes.push((node.at.clone(), Note::PageEffect(what)));
        }
        for (name, body) in hooks {
            self.apart(|this| this.hook(name, body, node, false));
        }
    }
}

fn is_mute(kind: &Kind) -> bool {
    matches!(kind, Kind::Set(..) | Kind::Run(_) | Kind::If(_))
}
