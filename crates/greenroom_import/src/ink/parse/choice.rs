//! Choices, and the bullets that they share with gathers.

use greenroom_story::Diagnostic;

use super::{Parsed, Parser};
use crate::ink::syntax::{Bullet, Choice, Node};

impl<'s> Parser<'s, '_> {
    pub(super) fn bullet(&mut self, mut eat_mark: impl FnMut(&mut Self) -> bool) -> Bullet<'s> {
        let (start, mut depth) = (self.at, 0);
        while eat_mark(self) {
            depth += 1;
            self.skip_blanks();
        }
        let span = self.since(start);
        let label = self.attempt(|it| {
            let name = it.eat("(").then(|| it.name())??;
            it.eat(")").then_some(name)
        });
        Bullet { depth, label, span }
    }

    pub(super) fn choice(&mut self) -> Parsed<Box<Choice<'s>>> {
        let is_once = self.rest().starts_with('*');
        let bullet = self.bullet(|it| it.eat(if is_once { "*" } else { "+" }));
        if bullet.label.is_some() {
            self.eat_line_break();
        }
        let mut conditions = Vec::new();
        while let Some(condition) = self.attempt(|it| {
            let condition = it.eat("{").then(|| it.expression().ok())??;
            it.eat("}").then_some(condition)
        }) {
            conditions.push(condition);
            self.eat_line_break();
        }
        self.skip_blanks();
        self.within.choice = true;
        let (mut shared, mut offered, mut spoken) = (Vec::new(), Vec::new(), Vec::new());
        self.mixed(&mut shared)?;
        let mut brackets = None;
        if self.rest().starts_with('[') {
            self.at += 1;
            let start = self.at;
            self.mixed(&mut offered)?;
            brackets = Some(self.since(start));
            self.expect("]", "close the brackets, or write `\\[` to show one")?;
            self.mixed(&mut spoken)?;
        }
        self.within.choice = false;
        let is_fallback = shared.is_empty() && offered.is_empty() && spoken.is_empty();
        let has_arrow = self
            .attempt(|it| (it.eat("->") && it.is_at_line_end()).then_some(()))
            .is_some();
        self.diverts(&mut spoken)?;
        if is_fallback && spoken.is_empty() && !has_arrow {
            let warning = Diagnostic::warning(
                "empty-choice",
                "this choice has no text, so it is a fallback",
            );
            self.problems.push((
                bullet.span,
                warning.with_remedy("give it text, or write `* ->`"),
            ));
        }
        spoken.push(Node::Break(self.since(self.at)));
        Ok(Box::new(Choice {
            bullet,
            is_once,
            is_fallback,
            conditions,
            brackets,
            shared,
            offered,
            spoken,
        }))
    }
}
