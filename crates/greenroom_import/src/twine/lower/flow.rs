//! Lowers each kind of node that is no link.

use greenroom_story::source::{Arm, BinaryOp, Guard, Part, StepKind, UnaryOp};

use super::pieces::Content;
use super::text::{starts_with_speaker, words_ahead};
use super::values::Lowered;
use super::{Lowering, when};
use crate::twine::dialect::Dialect;
use crate::twine::parse::DEEPEST;
use crate::twine::syntax::{Expr, Func, Kind, Node, Note, Spot, has_any};
use crate::twine::variables::Type;

/// A macro of one of these names that holds text takes its speaker as its first argument.
const SPEECH: [&str; 4] = ["say", "speak", "speech", "dialogue"];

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

    fn print(&mut self, value: &Expr, node: &Node) {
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

    fn set(&mut self, target: &Expr, value: &Expr, node: &Node) {
        let (at, span) = (&node.at, self.span(&node.at));
        let name = match target {
            Expr::Variable(name) => name,
            Expr::Op(func @ (Func::Nth | Func::Index), args)
                if let [Expr::Variable(name), key] = &args[..] =>
            {
                return self.set_item(name, (*func, key), value, node);
            }
            _ => return self.notes.push((at.clone(), Note::Expression)),
        };
        let of_type = self
            .variables
            .get(self.index, name)
            .map_or(Type::Any, |it| it.of_type);
        let is_set = *value != Expr::Undefined;
        let Some(value) = self.value(
            &if is_set {
                value.clone()
            } else {
                of_type.blank()
            },
            at,
        ) else {
            return;
        };
        if of_type == Type::Style {
            return self
                .notes
                .push((at.clone(), Note::PageEffect("a style in a variable".into())));
        }
        let step = match self.variables.is_local(name) {
            true => StepKind::Let(name.clone().into(), value.expr),
            false => StepKind::Set(name.clone().into(), value.stored_as(of_type)),
        };
        self.change(step, span);
        let flags = self.variables.flags_of(name);
        for flag in flags
            .into_iter()
            .filter(|it| is_set || it.ends_with(&**name))
        {
            self.change(
                StepKind::Set(flag.into(), Lowered::literal(is_set, span)),
                span,
            );
        }
    }

    /// Sets an array's item, or the field of an object that a value names.
    fn set_item(&mut self, name: &str, (func, key): (Func, &Expr), value: &Expr, node: &Node) {
        let (whole, fields) = (
            Expr::Variable(name.into()),
            self.variables.fields(self.index, name),
        );
        if fields.is_empty() {
            let place = match func {
                Func::Index => key.clone().with(BinaryOp::Add, Expr::of(1)),
                _ => key.clone(),
            };
            return self.set(&whole, &whole.spliced(&place, vec![value.clone()]), node);
        }
        self.say(false);
        let (span, mut arms) = (self.span(&node.at), Vec::new());
        self.fuel = self.fuel.saturating_sub(fields.len() / 20);
        for field in fields {
            let is_named = self.condition(
                &key.clone().with(BinaryOp::Equal, Expr::of(field)),
                &node.at,
            );
            let steps = self
                .aside(|this| this.set(&Expr::Variable(format!("{name}.{field}")), value, node));
            arms.push(Arm::new(Guard::new(Some(is_named), false), span, steps));
        }
        self.push(StepKind::Branch(arms), span);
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

    /// A widget, or else a command for the game. What either holds is played.
    fn call(&mut self, name: &str, args: &[Expr], body: Option<&'a [Node]>, node: &Node) {
        let (at, span) = (&node.at, self.span(&node.at));
        if let Some(widget) = self.survey.widget(self.unit, name) {
            let values = Vec::from_iter(
                self.value(&Expr::op(Func::Array, args), at)
                    .map(|it| it.expr),
            );
            self.tunnel(widget, self.way_in(), values, span);
            return self.block(body.unwrap_or_default(), false);
        }
        if self.unit.dialect == Dialect::Harlowe && self.builder.declared_function(name).is_some() {
            return self.print(&Expr::Call(name.into(), args.into()), node);
        }
        if self.shared.unknown.insert(name.into()) {
            self.notes
                .push((at.clone(), Note::UnknownMacro(name.into())));
        }
        let mut parts = vec![Part::Text(name.to_owned().into())];
        for arg in args {
            let value = self
                .value(arg, at)
                .map_or(Lowered::literal("", span), |it| it.expr);
            parts.extend([Part::Text(" ".into()), Part::Value(value)]);
        }
        let Some(body) = body else {
            return self.change(StepKind::Action(parts), span);
        };
        let speaker = match args.first().and_then(Expr::as_text) {
            Some(speaker) if SPEECH.contains(&name) => Some(speaker),
            _ => self.survey.characters.contains(name).then_some(name),
        };
        // Such a macro is mostly a speech or a box, unless it only wraps some words of a sentence.
        let is_apart = speaker.is_some() || !self.row.state.is_in_sentence;
        if is_apart {
            self.end_line();
        }
        self.change(StepKind::Action(parts), span);
        let outer = self.speaker.clone();
        self.speaker = speaker.map(String::from).or(outer.clone());
        self.block(body, false);
        if speaker.is_some() {
            self.end_line();
        }
        self.speaker = outer;
    }
}

fn is_mute(kind: &Kind) -> bool {
    matches!(kind, Kind::Set(..) | Kind::Run(_) | Kind::If(_))
}
