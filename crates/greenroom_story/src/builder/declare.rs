//! Declarations of facts, enums and functions.

use super::StoryBuilder;
use crate::{
    Diagnostic, Function, Value, ValueType,
    code::{Callee, Fact, check::a},
    source::{Expr, Span},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Namespace {
    Facts,
    Enums,
    Functions,
    Lists,
}

impl StoryBuilder {
    /// Declares a stored fact, whose type is that of its starting value.
    ///
    /// The game (with the default span) and one source may both declare it, with the same type.
    /// The source's starting value is then the one used.
    pub fn declare_fact(&mut self, name: &str, default: Value, span: Span) {
        self.declare(
            name,
            Fact::Stored {
                default,
                of_enum: None,
            },
            span,
        );
    }

    /// Names a fact that a source reads and never sets. If nothing has declared it when the story
    /// is finished, it is declared with this value, and a warning.
    pub fn assume_fact(&mut self, name: &str, default: Value, span: Span) {
        self.assumed.push((name.into(), default, span));
    }

    pub(super) fn settle_assumed_facts(&mut self) {
        for (name, default, span) in std::mem::take(&mut self.assumed) {
            if self.is_declared(&name) {
                continue;
            }
            let remedy = self.findings.suggestion(&name, self.code.declared_names());
            let remedy = remedy.unwrap_or_else(|| "set it, or have the game declare it".into());
            let warning = Diagnostic::warning(
                "undeclared-fact",
                format!("`{name}` is read, and never set"),
            );
            self.report(span, warning.with_remedy(remedy));
            self.declare_fact(&name, default, span);
            self.note_inferred(&name);
        }
    }
}

#[doc(hidden)]
impl StoryBuilder {
    /// Says that a game's own declaration would have stood in for the source's. It then does so
    /// when the game opens a pack.
    pub fn note_inferred(&mut self, fact: &str) {
        self.code.inferred.extend(self.code.facts.find(fact));
    }

    /// Declares an enum. Each case stands for a value, and expressions name it as `Enum.Case`.
    pub fn declare_enum(&mut self, name: &str, cases: &[(&str, Value)], span: Span) {
        if let Some(first) = self.declared.insert((Namespace::Enums, name.into()), span) {
            return self.declared_twice(name, first, span);
        }
        let mut types = cases.iter().map(|(_, value)| value.value_type());
        if types
            .next()
            .is_none_or(|first| types.any(|other| other != first))
        {
            let message = format!("the enum `{name}` needs cases whose values have one type");
            let remedy = "give it at least one case, with all numbers or all text";
            self.report(
                span,
                Diagnostic::error("bad-enum", message).with_remedy(remedy),
            );
        }
        for (case, value) in cases {
            self.declare(&format!("{name}.{case}"), Fact::Case(value.clone()), span);
        }
        let cases = cases
            .iter()
            .map(|(case, value)| ((*case).into(), value.clone()));
        self.code.enums.insert(name.into(), cases.collect());
    }

    /// Declares a stored fact that only takes the values of an enum's cases.
    pub fn declare_enum_fact(&mut self, name: &str, of_enum: &str, default: Value, span: Span) {
        self.declare(
            name,
            Fact::Stored {
                default,
                of_enum: Some(of_enum.into()),
            },
            span,
        );
    }

    /// Declares a stored fact that starts at `Enum.Case`. The enum may be declared later.
    pub(crate) fn declare_fact_of_case(&mut self, name: &str, case: &str, span: Span) {
        self.facts_of_cases.push((name.into(), case.into(), span));
        if self.is_declared(case) {
            self.settle_facts_of_cases(self.facts_of_cases.len() - 1);
        }
    }

    pub(super) fn settle_facts_of_cases(&mut self, from: usize) {
        for (name, case, span) in self.facts_of_cases.split_off(from) {
            if let Some(Fact::Case(value)) = self.code.facts.items.get(&*case)
                && let Some((of_enum, _)) = case.rsplit_once('.')
            {
                self.declare_enum_fact(&name, of_enum, value.clone(), span);
                continue;
            }
            let remedy = self.findings.suggestion(&case, self.code.declared_names());
            let error = Diagnostic::error("bad-enum", format!("no enum has the case `{case}`"))
                .with_remedy(remedy.unwrap_or_else(|| "write `Enum.Case`".into()));
            self.report(span, error);
        }
    }

    /// Declares a fact that is computed from others whenever it is read: a smart variable.
    pub fn declare_derived(&mut self, name: &str, definition: &Expr, span: Span) {
        let definition = self.code.pack(definition);
        self.declare(name, Fact::Derived(definition, None), span);
    }

    /// Declares a function that the game supplies. It hides a built-in one of the same name, and
    /// may be declared again with the same types.
    pub fn declare_function(
        &mut self,
        name: &str,
        params: &[ValueType],
        returns: ValueType,
        span: Span,
    ) {
        let function = Function {
            name: name.into(),
            params: params.into(),
            takes_any: false,
            returns,
        };
        self.add_function(name, function, span);
    }

    /// Declares a function of the game's that takes any number of arguments of any type.
    pub fn declare_function_of_any(&mut self, name: &str, returns: ValueType, span: Span) {
        let function = Function {
            name: name.into(),
            params: Vec::new(),
            takes_any: true,
            returns,
        };
        self.add_function(name, function, span);
    }

    fn add_function(&mut self, name: &str, function: Function, span: Span) {
        let first = *self
            .declared
            .entry((Namespace::Functions, name.into()))
            .or_insert(span);
        if self
            .declared_function(name)
            .is_some_and(|known| *known != function)
        {
            return self.declared_twice(name, first, span);
        }
        let index = self.code.functions.mention(name);
        self.code.functions[index] = Callee::Game(function);
    }

    /// Whether a fact, a derived fact or an enum's case of this name has been declared so far.
    pub fn is_declared(&self, name: &str) -> bool {
        self.code
            .facts
            .items
            .get(name)
            .is_some_and(|fact| !matches!(fact, Fact::Undeclared))
    }

    /// The type of a fact that has been declared so far. That of a derived fact is not known if
    /// it hangs on one that is derived too, or is declared later.
    pub fn declared_fact(&self, name: &str) -> Option<ValueType> {
        match self.code.facts.items.get(name)? {
            Fact::Derived(definition, _) => self.code.type_of(*definition),
            fact => fact.value_type(),
        }
    }

    /// A function of the game's that has been declared so far.
    pub fn declared_function(&self, name: &str) -> Option<&Function> {
        match self.code.functions.items.get(name)? {
            Callee::Game(function) => Some(function),
            _ => None,
        }
    }

    pub(super) fn declaration_of(&self, fact: &str) -> Span {
        self.declared
            .get(&(Namespace::Facts, fact.into()))
            .copied()
            .unwrap_or_default()
    }

    fn declare(&mut self, name: &str, fact: Fact, span: Span) {
        let index = self.code.facts.mention(name);
        let (known, first) = (&self.code.facts[index], self.declaration_of(name));
        let by_game = |span: Span| span == Span::default();
        match (known.value_type(), fact.value_type()) {
            _ if matches!(known, Fact::Undeclared) => {}
            (Some(old), Some(new)) if old != new => {
                let other = self
                    .findings
                    .describe(if by_game(span) { span } else { first });
                let message = format!("`{name}` is declared as both {} and {}", a(old), a(new));
                let error = Diagnostic::error("type-mismatch", message)
                    .with_remedy(format!("give it the type that it has in {other}"));
                return self.report(if by_game(span) { first } else { span }, error);
            }
            (Some(_), Some(_)) if by_game(first) => {}
            (Some(_), Some(_)) if by_game(span) => return,
            // A loose source has to declare what it shares, for its own editor's sake.
            _ if self.code.loose_facts.contains_key(&index)
                && matches!((known, &fact), (Fact::Stored { default: a, .. }, Fact::Stored { default: b, .. }) if a == b) =>
            {
                return;
            }
            _ => return self.declared_twice(name, first, span),
        }
        self.code.facts[index] = fact;
        self.declared.insert((Namespace::Facts, name.into()), span);
    }

    pub(super) fn declared_twice(&mut self, name: &str, first: Span, again: Span) {
        let (first, again) = if again == Span::default() {
            (again, first)
        } else {
            (first, again)
        };
        let remedy = format!(
            "it is also declared in {}; keep one",
            self.findings.describe(first)
        );
        let error = Diagnostic::error("duplicate-name", format!("`{name}` is declared twice"));
        self.report(again, error.with_remedy(remedy));
    }
}
