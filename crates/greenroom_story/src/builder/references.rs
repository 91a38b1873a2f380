//! Checks that what the flow names exists, and has the right type.

use super::StoryBuilder;
use crate::{
    Diagnostic, Severity, TalkName, Value, ValueType,
    arena::{FactIx, Map, OpIx, Set},
    code::{Callee, Code, Fact, Op, check::Checker},
    graph::{Kind, Part, Speaker, Target},
    source::Span,
};

impl StoryBuilder {
    pub(super) fn check_expressions(&mut self) {
        let cases = Cases::of(&self.code);
        self.check_enum_facts(&cases);
        let Self {
            graph,
            code,
            findings,
            ..
        } = self;
        let mut checker = Checker::new(code, code, findings);
        let derived = code
            .facts
            .indices()
            .filter(|f| matches!(code.facts[*f], Fact::Derived(..)));
        let derived: Vec<_> = derived
            .map(|fact| (fact, checker.derived_type(fact)))
            .collect();
        for node in &graph.nodes.items {
            match node.kind {
                Kind::Set(fact, value) => check_set(&mut checker, &cases, fact, value, node.span),
                Kind::Wait(seconds) => checker.expect(seconds, ValueType::Number, "a wait"),
                Kind::Jump(Target::Computed(name)) | Kind::Call(Target::Computed(name)) => {
                    checker.expect(name, ValueType::Text, "a talk's name");
                }
                Kind::Evaluate(value)
                | Kind::Tag(value)
                | Kind::Give(value)
                | Kind::Let(_, value)
                | Kind::Assign(_, value) => _ = checker.infer(value),
                Kind::Go(go) => {
                    let go = &graph.goes[go];
                    for arg in go.args.of(&code.lists) {
                        checker.infer(*arg);
                    }
                    if let Target::Computed(name) = go.target {
                        checker.infer(name);
                    }
                }
                _ => {}
            }
        }
        for when in graph.arms.items.iter().filter_map(|arm| arm.when) {
            checker.expect(when, ValueType::Bool, "a condition");
        }
        let speakers = graph
            .lines
            .items
            .iter()
            .filter_map(|line| match line.speaker? {
                Speaker::Computed(name) => Some(name),
                Speaker::Named(_) => None,
            });
        let parts = graph.parts.iter().filter_map(|part| match part {
            Part::Value(value) => Some(*value),
            Part::Text(_) => None,
        });
        for value in graph
            .args
            .iter()
            .map(|arg| arg.value)
            .chain(speakers)
            .chain(parts)
        {
            checker.infer(value);
        }
        for (fact, found) in derived {
            if let Fact::Derived(_, known) = &mut code.facts[fact] {
                *known = found;
            }
        }
    }

    fn check_enum_facts(&mut self, cases: &Cases) {
        for (name, fact) in &self.code.facts.items {
            if let Fact::Stored {
                default,
                of_enum: Some(of_enum),
            } = fact
                && let Some(error) = cases.refuse(&self.code, name, of_enum, default)
            {
                self.findings.report(self.declaration_of(name), error);
            }
        }
    }

    pub(super) fn check_talk_names(&mut self) {
        let Self {
            graph,
            code,
            findings,
            ..
        } = self;
        let mut ids = Map::default();
        for index in graph.nodes.indices() {
            let node = &graph.nodes[index];
            match node.kind {
                Kind::Jump(Target::Named(talk)) | Kind::Call(Target::Named(talk))
                    if graph.talks[talk].is_empty() =>
                {
                    let name = graph.talks.name(talk);
                    let near = findings.nearest(name, graph.talk_names().map(TalkName::as_str));
                    let is_slip = near.is_some_and(|near| is_slip(name, near));
                    let severity = if is_slip {
                        Severity::Error
                    } else {
                        findings.flow_severity(node.span)
                    };
                    findings.report(node.span, unknown_talk(severity, name, near));
                }
                Kind::Arm(arm) => {
                    let Some(id) = &graph.arms[arm].id else {
                        continue;
                    };
                    let talk = graph.talks.name(graph.body_of(index).talk);
                    if let Some(first) = ids.insert(format!("{talk}.{id}"), node.span) {
                        let message =
                            format!("two parts of `{talk}` have the id or subtitle `{id}`");
                        let remedy =
                            format!("the other is at {}; rename one", findings.describe(first));
                        let error = Diagnostic::error("duplicate-id", message).with_remedy(remedy);
                        findings.report(node.span, error);
                    }
                }
                _ => {}
            }
        }
        for (op, _) in &code.ops.items {
            if let Op::Call(function, args) = *op
                && matches!(code.functions[function], Callee::Builtin(f) if f.names_a_talk())
                && let [arg] = *args.of(&code.lists)
                && let Op::Literal(Value::Text(name)) = code.op(arg)
                && graph.find_talk(name).is_none()
                && !ids.contains_key(&**name)
            {
                let near = findings.nearest(name, graph.talk_names().map(TalkName::as_str));
                let span = code.span(arg);
                findings.report(span, unknown_talk(findings.flow_severity(span), name, near));
            }
        }
    }
}

/// One wrong, missing, extra or swapped letter in a long name, or a difference of case. `Act2`
/// beside `Act1`, or `EndingB` beside `EndingA`, is a talk yet to be written.
fn is_slip(name: &str, near: &str) -> bool {
    let digits = |name: &str| name.replace(|c: char| !c.is_numeric(), "");
    let stem = |name: &str| name.strip_suffix(|_| true).map(str::to_owned);
    near.chars().count() >= 6
        && digits(name) == digits(near)
        && stem(name) != stem(near)
        && strsim::osa_distance(&name.to_lowercase(), &near.to_lowercase()) <= 1
}

fn unknown_talk(severity: Severity, name: &str, near: Option<&str>) -> Diagnostic {
    let remedy = match near {
        Some(near) => format!("did you mean `{near}`?"),
        None => "write that talk, or add its file to the story".into(),
    };
    Diagnostic::new(
        severity,
        "unknown-talk",
        format!("no talk is named `{name}`"),
    )
    .with_remedy(remedy)
}

fn check_set(checker: &mut Checker, cases: &Cases, fact: FactIx, value: OpIx, span: Span) {
    let (code, name) = (checker.code, checker.code.facts.name(fact));
    match &code.facts[fact] {
        Fact::Stored { .. } if code.is_loose(value) => {}
        Fact::Stored { default, of_enum } => {
            checker.expect(value, default.value_type(), format_args!("`{name}`"));
            let constant = match code.op(value) {
                Op::Literal(constant) => constant,
                Op::Fact(case) if let Fact::Case(constant) = &code.facts[*case] => constant,
                _ => return,
            };
            if let Some(of_enum) = of_enum
                && constant.value_type() == default.value_type()
                && let Some(error) = cases.refuse(code, name, of_enum, constant)
            {
                checker.findings.report(code.span(value), error);
            }
            return;
        }
        Fact::Undeclared => checker.unknown_fact(name, span),
        _ => {
            let error = Diagnostic::error("read-only-fact", format!("`{name}` cannot be set"))
                .with_remedy("it is derived or constant; set the facts that it is made from");
            checker.findings.report(span, error);
        }
    }
    checker.infer(value);
}

/// Every enum's name with each of its values, as `Debug` writes it, which loses nothing.
struct Cases(Set<String>);

/// A remedy names this many of an enum's cases.
const CASES_NAMED: usize = 12;

impl Cases {
    fn key(of_enum: &str, value: &Value) -> String {
        format!("{of_enum} {value:?}")
    }

    fn of(code: &Code) -> Self {
        let keys = code
            .enums
            .iter()
            .flat_map(|(name, cases)| cases.iter().map(|(_, value)| Self::key(name, value)));
        Self(keys.collect())
    }

    /// The error, unless `value` is one of the enum's.
    fn refuse(&self, code: &Code, fact: &str, of_enum: &str, value: &Value) -> Option<Diagnostic> {
        let Some(cases) = code.enums.get(of_enum) else {
            let error = Diagnostic::error("bad-enum", format!("no enum is named `{of_enum}`"));
            return Some(error.with_remedy("declare it, with its cases"));
        };
        (!self.0.contains(&Self::key(of_enum, value))).then(|| {
            let names = cases
                .iter()
                .take(CASES_NAMED)
                .map(|(case, _)| format!("`{of_enum}.{case}`"));
            let message = format!("`{fact}` only takes a case of `{of_enum}`");
            Diagnostic::error("type-mismatch", message).with_remedy(format!(
                "use one such as {}",
                names.collect::<Vec<_>>().join(", ")
            ))
        })
    }
}
