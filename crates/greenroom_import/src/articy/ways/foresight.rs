//! What the scripts along a way would do, worked out before any of them has run.

use greenroom_story::source::{Arm, BinaryOp, Expr, ExprKind, Guard, Step, StepKind};
use greenroom_story::{ValueType, limits};

use super::{MOST_WORK, Scout, Scouted, TooInvolved, Trail};
use crate::articy::script::{FALLBACK, Statement, seen_fact};
use crate::articy::terms::{self, Term};

/// Leaves room under the story's own limit for the operators that join conditions.
const DEEPEST_TERM: usize = limits::NESTING - 40;

impl Scout<'_> {
    pub(super) fn run(&mut self, statements: &[Statement], trail: &mut Trail) -> Scouted {
        for statement in statements {
            let mut statement = statement.clone();
            match &mut statement {
                Statement::Set(fact, value) => {
                    let mut foreseen = self.foresee(value, trail)?;
                    // The draw that decides which way is open is the one that is then stored.
                    if !terms::is_steady(value) && terms::calls(&foreseen).all(terms::is_draw) {
                        let kind = self
                            .builder
                            .declared_fact(fact)
                            .unwrap_or(ValueType::Number);
                        foreseen = self.keep(foreseen, kind, &trail.guards)?;
                        *value = foreseen.clone();
                    }
                    trail.shadow.insert(fact.clone(), foreseen);
                }
                Statement::Evaluate(_) => {}
                Statement::ForgetSeen => {
                    let counted = &self.scripts.uses.counted;
                    trail.weight += counted.len();
                    let zero = |object: &usize| {
                        (
                            seen_fact(self.project, *object),
                            Expr::literal(0, self.span),
                        )
                    };
                    trail.shadow.extend(counted.iter().map(zero));
                }
            }
            trail.effects.push(statement);
            trail.statements += 1;
            trail.weight += 1;
        }
        Ok(())
    }

    /// The term as it would be at this point of the way, in terms of the facts before it.
    fn foresee(&mut self, term: &Term, trail: &mut Trail) -> Result<Term, TooInvolved> {
        let (mut term, mut size) = (term.clone(), 0);
        terms::rewrite(&mut term, &mut |part| {
            size += 1;
            if let ExprKind::Fact(name) = &part.kind
                && let Some(value) = trail.shadow.get(&**name).filter(|_| size <= MOST_WORK)
            {
                size += terms::parts(value).count();
                *part = value.clone();
            }
        });
        trail.weight += size;
        self.spend(size)?;
        let is_too_deep = terms::parts(&term).any(|(_, depth)| depth > DEEPEST_TERM);
        if is_too_deep {
            Err(TooInvolved)
        } else {
            Ok(term)
        }
    }

    pub(super) fn ask(&mut self, condition: &Term, trail: &mut Trail) -> Result<Term, TooInvolved> {
        let mut condition = self.foresee(condition, trail)?;
        self.settle(&mut condition, &mut trail.guards)?;
        Ok(condition)
    }

    /// Guards are evaluated several times, so each draw and call in one is made beforehand, and
    /// only if the guards and operands before it let the flow get that far.
    fn settle(&mut self, term: &mut Term, guards: &mut Vec<Term>) -> Scouted {
        match &mut term.kind {
            ExprKind::Unary(_, operand) => self.settle(operand, guards),
            ExprKind::Binary(op, left, right) => {
                self.settle(left, guards)?;
                let before = guards.len();
                match op {
                    _ if terms::is_steady(right) => return Ok(()),
                    BinaryOp::And => guards.push((**left).clone()),
                    BinaryOp::Or => guards.push(terms::not((**left).clone())),
                    _ => {}
                }
                self.settle(right, guards)?;
                guards.truncate(before);
                Ok(())
            }
            ExprKind::Call(name, arguments) => {
                arguments
                    .iter_mut()
                    .try_for_each(|one| self.settle(one, guards))?;
                if terms::is_conversion(name) {
                    return Ok(());
                }
                let function = self.builder.declared_function(name);
                let kind = function.map_or(ValueType::Number, |function| function.returns());
                *term = self.keep(term.clone(), kind, guards)?;
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn keep(&mut self, value: Term, kind: ValueType, guards: &[Term]) -> Result<Term, TooInvolved> {
        self.spend(guards.iter().flat_map(terms::parts).count())?;
        let start = self.project.objects[self.start].id;
        let fact = format!("articy.{start}.{kind}{}", self.found.kept.len());
        let value = terms::replacing(value, FALLBACK, &Expr::literal(false, self.span));
        let set = Step::new(StepKind::Set(fact.clone().into(), value), self.span);
        // Whether this is a fallback is not known yet.
        let known = guards
            .iter()
            .filter(|guard| !terms::mentions(guard, FALLBACK));
        self.found
            .preparation
            .push(match terms::join(BinaryOp::And, known.cloned().collect()) {
                None => set,
                when => {
                    let arm = Arm::new(Guard::new(when, false), self.span, vec![set]);
                    Step::new(StepKind::Branch(vec![arm]), self.span)
                }
            });
        self.found.kept.push((fact.clone(), kind));
        Ok(Expr::fact(fact, self.span))
    }
}
