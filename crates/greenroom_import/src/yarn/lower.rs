//! Syntax tree to the story's own steps.

mod expression;
mod line;

use greenroom_story::source::{
    self, Arm, BinaryOp, Choice, Expr, ExprKind, FileId, Part, Step, StepKind, Talk,
};
use greenroom_story::{StoryBuilder, Value, ValueType};

use super::enums::Enums;
use super::ids::Ids;
use super::speaker::Cast;
use super::syntax::{
    Expression, Guard, Item, LineIndex, Node, Script, Span, Statement, StatementKind, Target, Text,
};
use super::types::{FactKind, Place, Types};
pub(super) use line::template;

/// What the earlier passes found out about the whole story.
pub(super) struct Program<'a, 's> {
    pub files: &'a [FileId],
    pub enums: &'a Enums<'s>,
    pub types: &'a Types<'s>,
    pub ids: &'a Ids,
    pub cast: &'a Cast,
    /// The scripts have errors, so the story will not load. Their expressions are left out, so
    /// that the builder reports the mistakes of the flow without repeating those of the types.
    pub flow_only: bool,
}

impl<'s> Program<'_, 's> {
    fn span(&self, place: Place) -> source::Span {
        self.files[place.file].span(place.span.range())
    }

    pub fn declare(&self, scripts: &[Script<'s>], builder: &mut StoryBuilder) {
        for each in self.enums.all.iter().filter(|each| each.is_sound()) {
            let place = Place {
                file: each.file,
                span: each.name.span,
            };
            builder.declare_enum(each.name.text, &each.cases, self.span(place));
        }
        for function in &self.types.functions {
            let (name, span) = (function.name, self.span(function.place));
            match &function.parameters {
                Some(types) => builder.declare_function(name, types, function.returns, span),
                None => builder.declare_function_of_any(name, function.returns, span),
            }
        }
        for fact in &self.types.facts {
            let (file, span) = (fact.place.file, self.span(fact.place));
            match &fact.kind {
                FactKind::Stored {
                    default,
                    of_enum: Some(index),
                } if !self.flow_only => {
                    builder.declare_enum_fact(
                        fact.name,
                        self.enums.all[*index].name.text,
                        default.clone(),
                        span,
                    );
                }
                FactKind::Stored { default, .. } => {
                    builder.declare_fact(fact.name, default.clone(), span);
                }
                FactKind::Smart(value) => {
                    let lowering = Lowering {
                        program: self,
                        script: &scripts[file],
                        file,
                    };
                    builder.declare_derived(fact.name, &lowering.expression(*value), span);
                }
            }
            if !fact.is_declared {
                builder.note_inferred(fact.name);
            }
        }
    }

    pub fn add_talks(&self, file: usize, script: &Script<'s>, builder: &mut StoryBuilder) {
        let lowering = Lowering {
            program: self,
            script,
            file,
        };
        for node in &script.nodes {
            builder.add_talk(&lowering.talk(node));
        }
    }
}

struct Lowering<'a, 's> {
    program: &'a Program<'a, 's>,
    script: &'a Script<'s>,
    file: usize,
}

impl<'s> Lowering<'_, 's> {
    fn span(&self, span: Span) -> source::Span {
        self.program.span(Place {
            file: self.file,
            span,
        })
    }

    fn talk(&self, node: &Node<'s>) -> Talk<'s> {
        let mut talk = Talk::new(
            node.title.text,
            self.span(node.title.span),
            self.steps(&node.body),
        );
        talk.headers = node
            .headers
            .iter()
            .map(|(key, value)| (key.text.into(), value.text.into()))
            .collect();
        talk.untracked = node
            .header("tracking")
            .is_some_and(|tracking| tracking.text == "never");
        if !node.when.is_empty() {
            let conditions = node.when.iter().filter_map(|guard| guard.condition);
            let all = conditions
                .map(|each| self.expression(each))
                .reduce(|all, each| Expr::binary(BinaryOp::And, all, each));
            let mut guard = source::Guard::new(all, node.when.iter().any(|guard| guard.once));
            guard.complexity = Some(node.when.iter().map(|&guard| self.complexity(guard)).sum());
            let subtitle = node
                .header("subtitle")
                .filter(|subtitle| !subtitle.text.is_empty());
            guard.id = subtitle.map(|subtitle| subtitle.text.into());
            talk.member = Some(guard);
        }
        talk
    }

    fn guard(&self, guard: Guard) -> source::Guard<'s> {
        source::Guard::new(
            guard.condition.map(|condition| self.expression(condition)),
            guard.once,
        )
    }

    /// Kept small, with the leaves in other functions, because it recurses as deep as blocks nest.
    fn steps(&self, block: &[Statement]) -> Vec<Step<'s>> {
        let mut steps = Vec::with_capacity(block.len());
        for (position, statement) in block.iter().enumerate() {
            let kind = match &statement.kind {
                StatementKind::Options(items) => {
                    StepKind::Choice(items.iter().map(|item| self.choice(item)).collect())
                }
                StatementKind::LineGroup(items) => {
                    StepKind::Pick(items.iter().map(|item| self.member(item)).collect())
                }
                StatementKind::Branch(clauses) => {
                    let arms = clauses.iter().map(|clause| {
                        Arm::new(
                            self.guard(clause.guard),
                            self.span(clause.span),
                            self.steps(&clause.body),
                        )
                    });
                    StepKind::Branch(arms.collect())
                }
                _ => {
                    steps.push(self.leaf(statement, block.get(position + 1)));
                    continue;
                }
            };
            steps.push(Step::new(kind, self.span(statement.span)));
        }
        steps
    }

    fn choice(&self, item: &Item) -> Choice<'s> {
        let guard = self.guard(self.script.lines[item.line].guard);
        Choice::new(self.line(item.line), guard, self.steps(&item.body))
    }

    fn member(&self, item: &Item) -> Arm<'s> {
        let line = &self.script.lines[item.line];
        let span = self.span(line.text.span);
        let mut steps = self.steps(&item.body);
        steps.insert(0, Step::new(StepKind::Line(self.line(item.line)), span));
        let mut guard = self.guard(line.guard);
        guard.complexity = Some(self.complexity(line.guard));
        Arm::new(guard, span, steps)
    }

    fn leaf(&self, statement: &Statement, next: Option<&Statement>) -> Step<'s> {
        let (kind, span) = match statement.kind {
            StatementKind::Line(line) => {
                let before_options =
                    next.is_some_and(|next| matches!(next.kind, StatementKind::Options(_)));
                (
                    self.said(line, before_options),
                    self.script.lines[line].text.span,
                )
            }
            StatementKind::Set {
                variable,
                operator,
                value,
            } => (self.set(variable, operator, value), variable),
            StatementKind::Call(call) => (StepKind::Evaluate(self.expression(call)), call.span),
            StatementKind::Command(text) => (self.command(text), text.span),
            StatementKind::Jump(target) => self.go(StepKind::Jump, target),
            StatementKind::Detour(target) => self.go(StepKind::Call, target),
            _ => (StepKind::Return, statement.span),
        };
        Step::new(kind, self.span(span))
    }

    fn said(&self, index: LineIndex, before_options: bool) -> StepKind<'s> {
        let mut line = self.line(index);
        if before_options && !line.tags.iter().any(|tag| tag == "lastline") {
            line.tags.push("lastline".into());
        }
        let guard = self.script.lines[index].guard;
        if !guard.once && guard.condition.is_none() {
            return StepKind::Line(line);
        }
        let span = line.span;
        StepKind::Branch(vec![Arm::new(
            self.guard(guard),
            span,
            vec![Step::new(StepKind::Line(line), span)],
        )])
    }

    fn set(&self, variable: Span, operator: Option<BinaryOp>, value: Expression) -> StepKind<'s> {
        let name = &self.script.slice(variable)[1..];
        let mut value = self.expression(value);
        if self.program.flow_only && !self.program.types.of_fact.contains_key(name) {
            return StepKind::Evaluate(value);
        }
        if let Some(operator) = operator {
            value = Expr::binary(operator, Expr::fact(name, self.span(variable)), value);
        }
        StepKind::Set(name.into(), value)
    }

    fn go(
        &self,
        kind: fn(source::Target<'s>) -> StepKind<'s>,
        target: Target,
    ) -> (StepKind<'s>, Span) {
        match target {
            Target::Name(name) => (
                kind(source::Target::Named(self.script.slice(name).into())),
                name,
            ),
            Target::Computed(name) => {
                let value = self.expression(name);
                // Yarn has no other way to write a name with a dot, such as that of an Ink stitch.
                let target = match &value.kind {
                    ExprKind::Literal(Value::Text(talk)) if talk.contains('.') => {
                        source::Target::Named(talk.to_string().into())
                    }
                    _ => source::Target::Computed(value),
                };
                (kind(target), name.span)
            }
        }
    }

    fn command(&self, text: Text) -> StepKind<'s> {
        self.built_in_command(text).unwrap_or_else(|| {
            let mut parts = Vec::new();
            let mut at = text.span.start();
            let typed =
                |from, to| (from < to).then(|| Part::Text(self.script.source[from..to].into()));
            for insert in self.script.inserts_of(text) {
                parts.extend(typed(at, insert.span.start()));
                parts.push(Part::Value(self.expression(insert.value)));
                at = insert.span.end();
            }
            parts.extend(typed(at, text.span.end()));
            StepKind::Action(parts)
        })
    }

    /// With other arguments than these, as in `<<stop music>>`, the command is the game's.
    fn built_in_command(&self, text: Text) -> Option<StepKind<'s>> {
        let typed = self.script.slice(text.span);
        let (name, argument) = typed.split_once(char::is_whitespace).unwrap_or((typed, ""));
        let argument = argument.trim_start();
        match (name, self.script.inserts_of(text)) {
            ("stop", []) if argument.is_empty() => Some(StepKind::End),
            ("set_saliency", []) => argument.parse().ok().map(StepKind::Salience),
            ("wait", []) => {
                let seconds = argument
                    .parse::<f64>()
                    .ok()
                    .filter(|seconds| seconds.is_finite())?;
                Some(StepKind::Wait(Expr::literal(seconds, self.span(text.span))))
            }
            ("wait", [seconds]) if self.script.slice(seconds.span) == argument => Some(
                StepKind::Wait(self.converted(seconds.value, ValueType::Number)),
            ),
            _ => None,
        }
    }
}
