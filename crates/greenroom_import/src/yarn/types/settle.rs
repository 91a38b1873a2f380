//! Judges the uses that had to wait, and gives every fact and function its type.

use std::mem::take;

use greenroom_story::ValueType;

use super::slots::{Slot, Type};
use super::{
    Fact, FactKind, Function, Inference, Origin, Parameter, Place, Source, Types, Variable,
};
use crate::yarn::enums::literal;
use crate::yarn::problem::{Code, Problem};
use crate::yarn::syntax::{Expression, TermKind};

impl<'s> Inference<'_, 's> {
    pub(super) fn settle(mut self) -> Types<'s> {
        let cases = take(&mut self.deferred.cases);
        for &(slot, name, _) in &cases {
            if let &[only] = self.enums.owners(name) {
                // A clash is reported below, as a case that the other type lacks.
                let _ = self.slots.join(slot, Slot::Known(Type::Enum(only)));
            }
        }
        self.settle_arguments();
        for (slot, name, place) in cases {
            self.settle_case(slot, name, place);
        }
        let sums = take(&mut self.deferred.sums);
        for &(slot, place) in &sums {
            self.check_sum(slot, place);
        }
        self.settle_variables();
        // Only the results of the game's functions can still be open here.
        for (slot, _) in sums {
            let _ = self.slots.join(slot, ValueType::Number.into());
        }
        self.settle_functions();
        self.types
    }

    /// Arguments of known type go first, so that they shape a function before it shapes others.
    fn settle_arguments(&mut self) {
        let arguments = take(&mut self.deferred.arguments);
        let (known, open): (Vec<_>, Vec<_>) = arguments
            .into_iter()
            .partition(|&(slot, ..)| self.slots.known(slot).is_some());
        for (found, parameter, place) in known.into_iter().chain(open) {
            self.file = place.file;
            match parameter {
                Parameter::Any => {}
                Parameter::Stated(wanted) => self.convert(found, wanted.into(), place.span),
                // A function that takes one enum's text takes any text. Numbers say less: the
                // first case of every enum is 0, so there the enum itself is the type.
                Parameter::Inferred(wanted) => {
                    match self.slots.known(found).map(|known| self.raw(known)) {
                        Some(ValueType::Text) => {
                            self.require(ValueType::Text.into(), wanted, place.span)
                        }
                        _ => self.convert(found, wanted, place.span),
                    }
                }
            }
        }
    }

    fn settle_case(&mut self, slot: Slot, name: &'s str, place: Place) {
        self.file = place.file;
        let owners = self.enums.owners(name);
        let owner = match (self.slots.known(slot), owners) {
            (Some(Type::Enum(owner)), _) => Some(owner),
            (Some(Type::Plain(plain)), &[only]) if self.enums.all[only].raw_type == plain => {
                Some(only)
            }
            _ => None,
        };
        if let Some(value) = owner.and_then(|owner| self.enums.value(owner, name)) {
            self.types
                .cases
                .insert((place.file, place.span.start()), value.clone());
            return;
        }
        self.deferred.excused.push(slot);
        let enum_name = |index: usize| self.enums.all[index].name.text;
        let problem = match (owner, owners) {
            (Some(owner), _) => {
                let message = format!("`{}` has no case named `{name}`", enum_name(owner));
                let problem = Problem::error(Code::UnknownCase, place.span, message)
                    .remedy("use one of its cases, or add this one");
                let cases = self.enums.all[owner].cases.iter().map(|&(case, _)| case);
                if self.problems[self.file].are_few() {
                    problem.suggest(name, cases)
                } else {
                    problem
                }
            }
            (None, []) => Problem::error(
                Code::UnknownCase,
                place.span,
                format!("no enum has a case named `{name}`"),
            )
            .remedy("add it to one, with `<<case>>`"),
            (None, &[only]) => {
                return self.require(Slot::Known(Type::Enum(only)), slot, place.span);
            }
            (None, &[first, second, ..]) => Problem::error(
                Code::AmbiguousCase,
                place.span,
                format!("several enums have a case named `{name}`"),
            )
            .remedy(format!(
                "write `{}.{name}` or `{}.{name}`",
                enum_name(first),
                enum_name(second)
            )),
        };
        self.report(problem);
    }

    fn check_sum(&mut self, slot: Slot, place: Place) {
        self.file = place.file;
        if let Some(found @ (Type::Plain(ValueType::Bool) | Type::Enum(_))) = self.slots.known(slot)
        {
            let message = format!(
                "`+` joins numbers or text, but this is {}",
                self.describe(found)
            );
            self.report(
                Problem::error(Code::TypeMismatch, place.span, message)
                    .remedy("convert it with `number(...)` or `string(...)`"),
            );
        }
    }

    fn settle_variables(&mut self) {
        for slot in take(&mut self.deferred.excused) {
            let _ = self.slots.join(slot, ValueType::Text.into());
        }
        for position in 0..self.variables.entries.len() {
            let (name, variable) = self.variables.entries[position];
            self.file = variable.place.file;
            let known = self.slots.known(variable.slot);
            let kind = match (variable.origin, known) {
                (Origin::Outside, _) => None,
                (Origin::Declared(value), _) => Some(self.declared(value, known)),
                (Origin::Undeclared { is_set }, Some(known)) => {
                    Some(self.undeclared(name, variable, is_set, known))
                }
                (Origin::Undeclared { .. }, None) => {
                    self.report_undetermined(name, variable);
                    None
                }
            };
            if let Some(known) = known {
                self.types.of_fact.insert(name, self.raw(known));
            }
            self.types.facts.extend(kind.map(|kind| Fact {
                name,
                place: variable.place,
                kind,
                is_declared: matches!(variable.origin, Origin::Declared(_)),
            }));
        }
    }

    /// A declaration with anything but a plain value makes a smart variable.
    fn declared(&self, value: Expression, known: Option<Type>) -> FactKind {
        let script = &self.scripts[self.file];
        let default = match script.terms_of(value) {
            [only] if matches!(only.kind, TermKind::Case { .. }) => self
                .types
                .cases
                .get(&(self.file, only.span.start()))
                .cloned(),
            _ => literal(script, value),
        };
        let of_enum = match known {
            Some(Type::Enum(index)) => Some(index),
            _ => None,
        };
        default.map_or(FactKind::Smart(value), |default| FactKind::Stored {
            default,
            of_enum,
        })
    }

    fn undeclared(
        &mut self,
        name: &str,
        variable: Variable,
        is_set: bool,
        known: Type,
    ) -> FactKind {
        if !is_set {
            let message = format!("`${name}` is read, but never declared or set");
            let problem = Problem::warning(Code::UndeclaredFact, variable.place.span, message);
            self.report(self.with_declaration_remedy(problem, name));
        }
        let (first_case, of_enum) = match known {
            Type::Enum(index) => (self.enums.all[index].cases.first(), Some(index)),
            Type::Plain(_) => (None, None),
        };
        let default = first_case.map_or_else(
            || self.raw(known).default_value(),
            |(_, value)| value.clone(),
        );
        FactKind::Stored { default, of_enum }
    }

    fn report_undetermined(&mut self, name: &str, variable: Variable) {
        let message = format!("`${name}` is not declared, and nothing shows what type it has");
        let problem = Problem::error(Code::UndeterminedType, variable.place.span, message);
        self.report(self.with_declaration_remedy(problem, name));
    }

    fn with_declaration_remedy(&self, problem: Problem, name: &str) -> Problem {
        let others = self
            .variables
            .entries
            .iter()
            .filter(|(_, other)| !matches!(other.origin, Origin::Undeclared { is_set: false }));
        let names = others
            .map(|&(other, _)| other)
            .filter(|&other| other != name);
        let close = self.problems[self.file]
            .are_few()
            .then(|| greenroom_story::suggest(name, names));
        problem.remedy(match close.flatten() {
            Some(close) => format!("did you mean `${close}`?"),
            None => format!("give it a first value with `<<declare ${name} = ...>>`"),
        })
    }

    /// A result that is only shown, or dropped, says nothing of its type, and is taken as text.
    fn settle_functions(&mut self) {
        for (name, signature) in take(&mut self.functions.entries) {
            let returns = self.raw_or_text(signature.returns);
            self.types.of_call.insert(name, returns);
            if signature.source == Source::Known {
                continue;
            }
            let types = signature
                .parameters
                .iter()
                .map(|&parameter| match parameter {
                    Parameter::Any => None,
                    Parameter::Stated(stated) => Some(stated),
                    Parameter::Inferred(slot) => Some(self.raw_or_text(slot)),
                });
            let types: Vec<_> = types.collect();
            if let Some(defined) = self.definitions.function(name) {
                let defaults = defined
                    .parameters
                    .iter()
                    .zip(&types)
                    .map(|(each, &wanted)| each.default(wanted));
                self.types.defaults.insert(name, defaults.collect());
            }
            let parameters = types
                .into_iter()
                .collect::<Option<_>>()
                .filter(|_| signature.rest.is_none());
            self.types.functions.push(Function {
                name,
                place: signature.place,
                parameters,
                returns,
            });
        }
    }

    fn raw_or_text(&mut self, slot: Slot) -> ValueType {
        self.slots
            .known(slot)
            .map_or(ValueType::Text, |known| self.raw(known))
    }
}
