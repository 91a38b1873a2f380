//! Assignments, and the methods that change an array.

use greenroom_story::source::BinaryOp::*;

use super::{Parser, code};
use crate::twine::dialect::Dialect;
use crate::twine::syntax::{Bytes, Expr, Func, Kind, Node};

impl Parser<'_> {
    /// Statements between commas or semicolons, written at `at`.
    pub(super) fn statements(&mut self, text: &str, at: &Bytes) -> Vec<Node> {
        let mut kinds = Vec::new();
        for typed in code::split(text, b",;", self.dialect) {
            let before = kinds.len();
            if self.statement(typed, at, &mut kinds).is_some() {
                continue;
            }
            // JavaScript also ends a statement at the end of a row.
            kinds.truncate(before);
            for row in code::split(typed, b"\n", self.dialect) {
                if self.statement(row, at, &mut kinds).is_none() {
                    kinds.push(Kind::Run(Expr::Unread));
                }
            }
        }
        kinds.into_iter().map(|kind| Node::new(kind, at)).collect()
    }

    fn statement(&mut self, typed: &str, at: &Bytes, out: &mut Vec<Kind>) -> Option<()> {
        let untyped = typed
            .split_once("-type ")
            .filter(|(name, _)| name.chars().all(char::is_alphabetic));
        let mut reader = self.reader(untyped.map_or(typed, |(_, rest)| rest));
        let steps = [("++", Add), ("--", Subtract)];
        let step_before = steps.iter().find(|(sign, _)| reader.eat(sign));
        let first = reader.postfix()?;
        let ops = [
            ("+=", Add),
            ("-=", Subtract),
            ("*=", Multiply),
            ("/=", Divide),
            ("%=", Remainder),
        ];
        reader.it = Some(first.clone());
        let (target, value) = if let Some((_, op)) =
            step_before.or_else(|| steps.iter().find(|(sign, _)| reader.eat(sign)))
        {
            (first.clone(), first.with(*op, Expr::of(1)))
        } else if let Some((_, op)) = ops.iter().find(|(sign, _)| reader.eat(sign)) {
            (first.clone(), first.with(*op, reader.value()?))
        } else if reader.eat_any(&["to", "="]) {
            // Harlowe's short form of `it + 1`.
            match self.dialect == Dialect::Harlowe && reader.eat("+") {
                true => (first.clone(), first.with(Add, reader.value()?)),
                false => (first, reader.value()?),
            }
        } else if reader.is_done() {
            if self.change(&first, out).is_none() {
                out.push(Kind::Run(first));
            }
            return Some(());
        } else {
            reader.at = 0;
            let value = reader.value().filter(|_| reader.eat("into"))?;
            (reader.postfix()?, value)
        };
        reader
            .is_done()
            .then(|| self.assign(target, value, at, out))
    }

    /// An object is taken apart, so that each of its fields is a variable.
    pub(super) fn assign(&mut self, target: Expr, value: Expr, at: &Bytes, out: &mut Vec<Kind>) {
        match (target, value) {
            (Expr::Variable(name), Expr::Object(fields)) => {
                for (key, value) in fields {
                    let field = super::library::member(Expr::Variable(name.clone()), Expr::of(key));
                    self.assign(field, value, at, out);
                }
            }
            // It starts at its default, until the game sets another value.
            (Expr::Variable(name), Expr::Call(prompt, args)) if prompt == "prompt" => {
                let (default, named) = (args.get(1).cloned(), Expr::of(format!("${name}")));
                out.push(Kind::Set(
                    Expr::Variable(name),
                    default.unwrap_or(Expr::of("")),
                ));
                out.push(Kind::command(prompt, [vec![named], args].concat()));
            }
            (target, value) => {
                let value = self
                    .change(&value, out)
                    .unwrap_or_else(|| self.stored(value, at));
                out.push(Kind::Set(target, value));
            }
        }
    }

    /// Does what a method does to its array, and gives what it returns.
    fn change(&mut self, call: &Expr, out: &mut Vec<Kind>) -> Option<Expr> {
        let Expr::Call(method, args) = call else {
            return None;
        };
        let [array @ Expr::Variable(_), items @ ..] = &args[..] else {
            return None;
        };
        let (given, length) = (
            Expr::op(Func::Array, items),
            Expr::op(Func::Length, [array.clone()]),
        );
        let changed = match (&**method, items) {
            (".push", _) => Ok(array.clone().with(Add, given)),
            (".unshift", _) => Ok(given.with(Add, array.clone())),
            (".pushUnique", _) => Ok(array.clone().with(Add, given.with(Subtract, array.clone()))),
            (".delete" | ".deleteAll", _) => Ok(array.clone().with(Subtract, given)),
            (".pop", []) => Err(length.clone()),
            (".shift", []) => Err(Expr::of(1)),
            (".pluck", []) => Err(Expr::op(Func::Random, [Expr::of(1), length.clone()])),
            (".deleteAt", [index]) => Err(index.clone().with(Add, Expr::of(1))),
            (".splice", [index, count]) if *count == Expr::of(1) => {
                Err(index.clone().with(Add, Expr::of(1)))
            }
            _ => return None,
        };
        match changed {
            Ok(changed) => {
                out.push(Kind::Set(array.clone(), changed));
                Some(length)
            }
            Err(taken_from) => {
                let (place, item) = (self.made_up_variable(), self.made_up_variable());
                out.extend([
                    Kind::Set(place.clone(), taken_from),
                    Kind::Set(
                        item.clone(),
                        Expr::op(Func::Nth, [array.clone(), place.clone()]),
                    ),
                    Kind::Set(array.clone(), array.spliced(&place, Vec::new())),
                ]);
                Some(item)
            }
        }
    }

    /// Plays `body` with each of an array's items in `item`, and its index in `index`.
    pub(super) fn each(
        &mut self,
        (index, item): (Option<Expr>, Expr),
        array: Expr,
        mut body: Vec<Node>,
        at: &Bytes,
    ) -> Vec<Node> {
        let (items, index) = (
            self.made_up_variable(),
            index.unwrap_or_else(|| self.made_up_variable()),
        );
        let set = |target: &Expr, value| Node::new(Kind::Set(target.clone(), value), at);
        body.insert(
            0,
            set(&item, Expr::op(Func::Index, [items.clone(), index.clone()])),
        );
        let rounds = Kind::Loop {
            condition: index
                .clone()
                .with(Less, Expr::op(Func::Length, [items.clone()])),
            body,
            step: vec![set(&index, index.clone().with(Add, Expr::of(1)))],
        };
        vec![
            set(&items, array),
            set(&index, Expr::of(0)),
            Node::new(rounds, at),
        ]
    }
}
