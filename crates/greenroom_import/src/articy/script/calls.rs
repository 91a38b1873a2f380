//! Expresso's built-in methods, and the game's own.

use greenroom_story::source::{BinaryOp, Expr, ExprKind};
use greenroom_story::{Value, ValueType};

use super::{FALLBACK, Fault, Reader, Statement, Type, Typed};
use crate::articy::{project::Method, terms::is_steady};

fn exactly<const COUNT: usize>(name: &str, arguments: Vec<Typed>) -> Result<[Typed; COUNT], Fault> {
    let given = arguments.len();
    let wrong = |_| Fault::mistake(format!("`{name}` does not take {given} argument(s)"));
    arguments.try_into().map_err(wrong)
}

fn constant(value: &Typed) -> Option<&Value> {
    match &value.expr.kind {
        ExprKind::Literal(value) => Some(value),
        _ => None,
    }
}

/// How badly an overload suits these arguments: in their count, their kinds, and their exact types.
fn misfit(method: &Method, arguments: &[Typed]) -> (bool, usize, usize) {
    let pairs = || method.parameters.iter().zip(arguments);
    (
        method.parameters.len() != arguments.len(),
        pairs()
            .filter(|(takes, given)| takes.value_type() != given.kind.value_type())
            .count(),
        pairs()
            .filter(|(takes, given)| **takes != given.kind)
            .count(),
    )
}

impl Reader<'_, '_> {
    /// A call that stands as a statement.
    pub(super) fn command(
        &mut self,
        name: &str,
        mut arguments: Vec<Typed>,
    ) -> Result<Statement, Fault> {
        match name {
            "setProp" | "incrementProp" | "decrementProp" => {
                let change = match name {
                    "incrementProp" => Some(BinaryOp::Add),
                    "decrementProp" => Some(BinaryOp::Subtract),
                    _ => None,
                };
                if change.is_some() && arguments.len() == 2 {
                    arguments.push(self.literal(1, Type::Whole));
                }
                let [object, path, value] = exactly(name, arguments)?;
                let property = self.property_of(&object, &path)?;
                self.assign(property, change, value)
            }
            "setSeenCounter" => {
                let is_count = |last: &mut Typed| last.kind.value_type() == ValueType::Number;
                let count = arguments.pop_if(is_count);
                let count = count.unwrap_or_else(|| self.literal(1, Type::Whole));
                let counter = self.call("getSeenCounter", arguments)?;
                self.assign(counter, None, count)
            }
            "resetAllSeenCounters" => exactly(name, arguments).map(|[]| Statement::ForgetSeen),
            "print" => Err(Fault::unsupported("`print` writes to articy's own log")),
            _ => Ok(Statement::Evaluate(self.call(name, arguments)?.expr)),
        }
    }

    pub(super) fn call(&mut self, name: &str, mut arguments: Vec<Typed>) -> Result<Typed, Fault> {
        match name {
            "getObj" => {
                let is_original = |clone: &Typed| constant(clone) == Some(&0.into());
                if arguments.len() == 2 && !arguments.pop().as_ref().is_some_and(is_original) {
                    return Err(Fault::unsupported("objects cannot be cloned"));
                }
                let [object] = exactly(name, arguments)?;
                let object = self.resolve(&object)?;
                Ok(self.object(Some(object)))
            }
            "getProp" => {
                let [object, path] = exactly(name, arguments)?;
                self.property_of(&object, &path)
            }
            "getSeenCounter" => {
                if arguments.is_empty() {
                    arguments.push(self.object(Some(self.owner)));
                }
                let [object] = exactly(name, arguments)?;
                let object = self.resolve(&object)?;
                Ok(self.seen_counter(object))
            }
            "isInRange" => self.in_range(exactly(name, arguments)?),
            "isPropInRange" => {
                let [object, path, lowest, highest] = exactly(name, arguments)?;
                let value = self.property_of(&object, &path)?;
                self.in_range([value, lowest, highest])
            }
            "fallback" if arguments.is_empty() => {
                Ok(self.typed(Expr::fact(FALLBACK, self.span), Type::Bool))
            }
            "fallback" => Err(Fault::unsupported(
                "`fallback` cannot ask about another object",
            )),
            "random" => {
                if arguments.len() == 1 {
                    arguments.insert(0, self.literal(0, Type::Whole));
                }
                let [lowest, highest] = exactly(name, arguments)?;
                let (function, kind) = match (lowest.kind, highest.kind) {
                    (Type::Whole, Type::Whole) => ("random_range", Type::Whole),
                    _ => ("random_range_float", Type::Fraction),
                };
                self.apply(function, vec![lowest, highest], &[kind; 2], kind)
            }
            _ => self.method(name, arguments),
        }
    }

    /// Both ends count.
    fn in_range(&self, [value, lowest, highest]: [Typed; 3]) -> Result<Typed, Fault> {
        // The value is evaluated twice, which would draw twice.
        if !is_steady(&value.expr) || value.kind.value_type() != ValueType::Number {
            return Err(Fault::unsupported(
                "a range takes a number that needs no draw and no method of the game's",
            ));
        }
        let again = Typed {
            expr: value.expr.clone(),
            ..value
        };
        let above = self.binary(BinaryOp::GreaterOrEqual, again, lowest)?;
        let below = self.binary(BinaryOp::LessOrEqual, value, highest)?;
        self.binary(BinaryOp::And, above, below)
    }

    fn apply(
        &self,
        name: &str,
        arguments: Vec<Typed>,
        takes: &[Type],
        gives: Type,
    ) -> Result<Typed, Fault> {
        let depth = arguments.iter().map(|one| one.depth).max().unwrap_or(0);
        let converted = arguments
            .into_iter()
            .zip(takes)
            .map(|(one, to)| self.convert(one, *to));
        let call = Expr::call(
            name.to_owned(),
            converted.collect::<Result<_, _>>()?,
            self.span,
        );
        self.around(call, gives, depth)
    }

    /// A custom method is a function of the game's. One that the export does not list takes what
    /// it is given, and gives true or false unless the game has declared it.
    fn method(&mut self, name: &str, arguments: Vec<Typed>) -> Result<Typed, Fault> {
        let overloads = self
            .project
            .methods
            .get(name)
            .map_or(&[][..], Vec::as_slice);
        let listed = overloads
            .iter()
            .min_by_key(|method| misfit(method, &arguments));
        let takes = match listed {
            Some(method) => method.parameters.clone(),
            None => arguments.iter().map(|one| one.kind).collect(),
        };
        let parameters: Vec<_> = takes.iter().map(|kind| kind.value_type()).collect();
        let declared = self.builder.declared_function(name);
        let gives = match (listed, declared.map(|function| function.returns())) {
            (Some(method), _) => method.returns,
            (None, Some(ValueType::Number)) => Type::Fraction,
            (None, Some(ValueType::Text)) => Type::Text,
            (None, _) => Type::Bool,
        };
        if takes.len() != arguments.len()
            || declared.is_some_and(|known| !known.takes_any() && known.params() != parameters)
        {
            return Err(Fault::mistake(format!(
                "`{name}` is declared with other parameters, by the export or by the game"
            )));
        }
        if [
            "int",
            "number",
            "string",
            "random_range",
            "random_range_float",
        ]
        .contains(&name)
        {
            return Err(Fault::mistake(format!(
                "`{name}` is the name of one of Greenroom's functions"
            )));
        }
        if declared.map_or(overloads.len() > 1, |known| known.takes_any()) {
            // All of its forms are one function of the game's, so they share a result.
            let mut results = overloads.iter().map(|method| method.returns).chain([gives]);
            let result = results
                .find(|result| *result != Type::Nothing)
                .unwrap_or(gives);
            let result = if gives == Type::Nothing {
                result
            } else {
                gives
            };
            self.builder
                .declare_function_of_any(name, result.value_type(), self.span);
        } else if declared.is_none() || gives != Type::Nothing {
            self.builder
                .declare_function(name, &parameters, gives.value_type(), self.span);
        }
        self.apply(name, arguments, &takes, gives)
    }

    /// Objects have no life at run time, so each must be known when the story loads.
    fn resolve(&mut self, object: &Typed) -> Result<usize, Fault> {
        if let (ExprKind::Fact(reference), Some(_)) = (&object.expr.kind, object.object) {
            self.uses.followed.insert(reference.to_string(), self.owner);
        }
        match (object.object, constant(object).and_then(Value::as_text)) {
            (Some(object), _) => Ok(object),
            (None, Some("")) => Err(Fault::unsupported("it uses an object that is not set")),
            (None, Some(name)) => self
                .project
                .find(name)
                .ok_or_else(|| Fault::unsupported(format!("the export has no object `{name}`"))),
            (None, None) => Err(Fault::unsupported("it picks an object while the game runs")),
        }
    }

    fn property_of(&mut self, object: &Typed, path: &Typed) -> Result<Typed, Fault> {
        let object = self.resolve(object)?;
        let path = constant(path).and_then(Value::as_text);
        let path =
            path.ok_or_else(|| Fault::unsupported("it picks a property while the game runs"))?;
        self.property(object, path)
    }

    fn property(&mut self, object: usize, path: &str) -> Result<Typed, Fault> {
        let project = self.project;
        let object = &project.objects[object];
        let (value, kind) = project.value(object, path).ok_or_else(|| {
            Fault::unsupported(format!(
                "{object} has no property `{path}` with a single value"
            ))
        })?;
        let fact = format!("{}.{path}", object.name);
        let target = value.as_text().filter(|_| kind == Type::Object);
        let target = target.and_then(|name| project.find(name));
        if self.uses.properties.insert(fact.clone()) {
            self.builder.declare_fact(&fact, value, object.span);
        }
        Ok(Typed {
            object: target,
            ..self.typed(Expr::fact(fact, self.span), kind)
        })
    }
}
