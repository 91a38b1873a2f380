//! Lowers what a passage does: its assignments, its widgets and its commands for the game.

use greenroom_story::source::{Arm, BinaryOp, Guard, Part, StepKind};

use super::Lowering;
use super::values::Lowered;
use crate::twine::dialect::Dialect;
use crate::twine::syntax::{Expr, Func, Node, Note};
use crate::twine::variables::Type;

/// A macro of one of these names that holds text takes its speaker as its first argument.
const SPEECH: [&str; 4] = ["say", "speak", "speech", "dialogue"];

impl<'a> Lowering<'a> {
    pub(super) fn set(&mut self, target: &Expr, value: &Expr, node: &Node) {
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

    /// A widget, or else a command for the game. What either holds is played.
    pub(super) fn call(
        &mut self,
        name: &str,
        args: &[Expr],
        body: Option<&'a [Node]>,
        node: &Node,
    ) {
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
