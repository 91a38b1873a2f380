//! Reads a flow file into a builder.

use std::{borrow::Cow, sync::Arc};

use super::{
    syntax,
    written::{Entries, Text, Variant},
};
use crate::{
    Diagnostic, StoryBuilder, Value,
    code::parse::{Parsed, Parser},
    read_ron,
    source::{
        Argument, Arm, BinaryOp, Choice, Expr, ExprKind, FileId, Fragment, Go, Guard, Line, Part,
        Span, Speaker, Step, StepKind, Talk, Target,
    },
};

pub(crate) fn read(
    builder: &mut StoryBuilder,
    path: &str,
    text: Arc<str>,
) -> Result<(), Diagnostic> {
    let flow: syntax::Flow = read_ron(path, &text)?;
    let file = builder.add_file(path, text.clone(), flow.checks);
    let mut lowering = Lowering {
        builder,
        file,
        text: &text,
    };
    lowering.declarations(&flow);
    for talk in &flow.talks {
        let talk = lowering.talk(talk);
        lowering.builder.add_talk(&talk);
    }
    Ok(())
}

struct Lowering<'a> {
    builder: &'a mut StoryBuilder,
    file: FileId,
    text: &'a str,
}

fn borrow<'a>(text: &'a Text) -> Cow<'a, str> {
    Cow::Borrowed(&text.value)
}

impl<'a> Lowering<'a> {
    fn span(&self, typed: &str) -> Span {
        let start = typed
            .as_ptr()
            .addr()
            .saturating_sub(self.text.as_ptr().addr());
        self.file.span(start..start + typed.len())
    }

    /// Reports a mistake in an embedded expression, and carries on to find the others.
    fn parse<T>(&mut self, text: &'a Text, parse: fn(Parser<'a>) -> Parsed<T>) -> Option<T> {
        let parsed = parse(Parser::new(&text.value, self.span(text.typed)));
        parsed
            .map_err(|(span, error)| self.builder.report(span, error))
            .ok()
    }

    fn expr(&mut self, text: &'a Text) -> Option<Expr<'a>> {
        self.parse(text, Parser::expression)
    }

    fn declarations(&mut self, flow: &'a syntax::Flow) {
        for (name, default) in &flow.facts.0 {
            self.builder
                .declare_fact(&name.value, default.clone(), self.span(name.typed));
        }
        for (name, cases) in &flow.enums.0 {
            let cases: Vec<_> = cases
                .0
                .iter()
                .map(|(case, v)| (&*case.value, v.clone()))
                .collect();
            self.builder
                .declare_enum(&name.value, &cases, self.span(name.typed));
        }
        for (name, case) in &flow.enum_facts.0 {
            self.builder
                .declare_fact_of_case(&name.value, &case.value, self.span(name.typed));
        }
        for (name, items) in &flow.lists.0 {
            let items =
                Vec::from_iter(items.0.iter().map(|(item, number)| (&*item.value, *number)));
            self.builder
                .declare_list(&name.value, &items, self.span(name.typed));
        }
        for (name, start) in &flow.loose_facts.0 {
            if let Some(start) = self.expr(start) {
                self.builder
                    .declare_loose_fact(&name.value, &start, self.span(name.typed));
            }
        }
        for (name, definition) in &flow.derived.0 {
            let span = self.span(name.typed);
            let definition = self.expr_or_invalid(definition);
            self.builder.declare_derived(&name.value, &definition, span);
        }
        for (name, function) in &flow.functions.0 {
            let (returns, span) = (function.returns, self.span(name.typed));
            if function.takes_any {
                self.builder
                    .declare_function_of_any(&name.value, returns, span);
            } else {
                self.builder
                    .declare_function(&name.value, &function.takes, returns, span);
            }
        }
    }

    fn talk(&mut self, talk: &'a syntax::Talk) -> Talk<'a> {
        let member = talk.member.as_ref();
        Talk {
            name: borrow(&talk.name),
            span: self.span(talk.name.typed),
            headers: talk
                .headers
                .0
                .iter()
                .flat_map(|(key, values)| values.0.iter().map(|it| (borrow(key), borrow(it))))
                .collect(),
            untracked: talk.untracked,
            parameters: talk.parameters.iter().map(borrow).collect(),
            counted: talk.counted,
            within: talk.within.as_ref().map(borrow),
            member: member.map(|m| self.guard(&m.when, m.once, &m.id, m.complexity)),
            steps: self.steps(&talk.steps),
        }
    }

    fn guard(
        &mut self,
        when: &'a Option<Text>,
        once: bool,
        id: &'a Option<Text>,
        complexity: Option<u32>,
    ) -> Guard<'a> {
        let when = when.as_ref().map(|when| self.expr_or_invalid(when));
        Guard {
            when,
            once,
            id: id.as_ref().map(borrow),
            complexity,
        }
    }

    fn expr_or_invalid(&mut self, text: &'a Text) -> Expr<'a> {
        self.expr(text)
            .unwrap_or(Expr::new(ExprKind::Invalid, self.span(text.typed)))
    }

    fn steps(&mut self, steps: &'a syntax::Steps) -> Vec<Step<'a>> {
        steps.iter().filter_map(|step| self.step(step)).collect()
    }

    fn step(&mut self, step: &'a Variant<syntax::Step>) -> Option<Step<'a>> {
        use syntax::Step as Written;
        let mut span = self.span(step.typed);
        if let Written::Line { id: name, .. }
        | Written::Say { id: name, .. }
        | Written::Go { to: name, .. }
        | Written::Anchor(name)
        | Written::Jump(name)
        | Written::Call(name)
        | Written::Label(name)
        | Written::Goto(name) = &step.value
        {
            span = self.span(name.typed);
        }
        let kind = match &step.value {
            Written::Line {
                id,
                speaker,
                tags,
                args,
                text_of,
            } => StepKind::Line(self.line(id, speaker, tags, args, text_of)),
            Written::Choice(options) => {
                StepKind::Choice(options.iter().map(|option| self.choice(option)).collect())
            }
            Written::Branch(arms) => StepKind::Branch(self.arms(arms, span)),
            Written::Pick(arms) => StepKind::Pick(self.arms(arms, span)),
            Written::Fork(strands) => {
                StepKind::Fork(strands.iter().map(|s| self.steps(s)).collect())
            }
            Written::Action(command) => StepKind::Action(self.command(command)?),
            Written::Set(assignment) => {
                let (fact, name_span, value) = self.parse(assignment, Parser::assignment)?;
                span = name_span;
                StepKind::Set(fact, value)
            }
            Written::Evaluate(value) => StepKind::Evaluate(self.expr(value)?),
            Written::Jump(talk) => StepKind::Jump(self.name(talk)),
            Written::Call(talk) => StepKind::Call(self.name(talk)),
            Written::Return => StepKind::Return,
            Written::End => StepKind::End,
            Written::Wait(seconds) => StepKind::Wait(self.expr(seconds)?),
            Written::Join => StepKind::Join,
            Written::Label(label) => StepKind::Label(borrow(label)),
            Written::Goto(label) => StepKind::Goto(borrow(label)),
            Written::Salience(salience) => StepKind::Salience(*salience),
            Written::Say {
                id,
                speaker,
                tags,
                args,
                text_of,
                space_before,
                space_after,
                ends_line,
            } => StepKind::Say(Fragment {
                line: self.line(id, speaker, tags, args, text_of),
                space_before: *space_before,
                space_after: *space_after,
                ends_line: *ends_line,
            }),
            Written::Space => StepKind::Space,
            Written::Break => StepKind::Break,
            Written::Glue => StepKind::Glue,
            Written::Tag(value) => StepKind::Tag(self.expr(value)?),
            Written::Capture => StepKind::Capture,
            Written::Keep(local) => StepKind::Keep(borrow(local)),
            Written::Let(local, value) => StepKind::Let(borrow(local), self.expr(value)?),
            Written::Assign(local, value) => StepKind::Assign(borrow(local), self.expr(value)?),
            Written::Anchor(label) => StepKind::Anchor(borrow(label)),
            Written::Offer { options, fallbacks } => {
                let options = options.iter().map(|option| self.choice(option)).collect();
                StepKind::Offer(options, self.arms(fallbacks, span))
            }
            Written::Stay(repeats) => StepKind::Stay(*repeats),
            Written::Withdraw(local) => StepKind::Withdraw(borrow(local)),
            Written::Done => StepKind::Done,
            Written::Go {
                way,
                to,
                args,
                into,
            } => StepKind::Go(Box::new(Go {
                way: *way,
                target: self.name(to),
                args: args.iter().map(|arg| self.expr_or_invalid(arg)).collect(),
                into: into.as_ref().map(borrow),
            })),
            Written::Give(value) => StepKind::Give(self.expr(value)?),
        };
        Some(Step::new(kind, span))
    }

    fn command(&mut self, command: &'a Text) -> Option<Vec<Part<'a>>> {
        if command.value.trim().is_empty() {
            let error = Diagnostic::error("syntax", "this action is empty");
            self.builder.report(
                self.span(command.typed),
                error.with_remedy("name a command"),
            );
        }
        self.parse(command, Parser::template)
    }

    fn choice(&mut self, option: &'a syntax::Choice) -> Choice<'a> {
        let syntax::Choice {
            id,
            speaker,
            tags,
            args,
            text_of,
            when,
            once,
            then,
        } = option;
        let line = self.line(id, speaker, tags, args, text_of);
        Choice::new(line, self.guard(when, *once, &None, None), self.steps(then))
    }

    fn arms(&mut self, arms: &'a [syntax::Arm], around: Span) -> Vec<Arm<'a>> {
        let lower = |arm: &'a syntax::Arm| {
            let named = arm.id.as_ref().or(arm.when.as_ref()).map(|text| text.typed);
            let typed = named.or(arm.then.first().map(|step| step.typed));
            let span = typed.map_or(around, |typed| self.span(typed));
            let guard = self.guard(&arm.when, arm.once, &arm.id, arm.complexity);
            Arm::new(guard, span, self.steps(&arm.then))
        };
        arms.iter().map(lower).collect()
    }

    fn line(
        &mut self,
        id: &'a Text,
        speaker: &'a Option<Text>,
        tags: &'a [String],
        args: &'a Entries<Text>,
        text_of: &'a Option<String>,
    ) -> Line<'a> {
        let speaker = speaker.as_ref().map(|speaker| match self.name(speaker) {
            Target::Named(name) => Speaker::Named(name),
            Target::Computed(name) => Speaker::Computed(Box::new(name)),
        });
        let argument = |(name, value): &'a (Text, Text)| Argument {
            name: Some(borrow(name)),
            value: self.expr_or_invalid(value),
        };
        Line {
            speaker,
            tags: tags.iter().map(|tag| tag.as_str().into()).collect(),
            args: args.0.iter().map(argument).collect(),
            text_of: text_of.as_deref().map(Cow::from),
            ..Line::new(borrow(id), self.span(id.typed))
        }
    }

    /// A name, which is computed if it has an expression in braces.
    fn name(&mut self, text: &'a Text) -> Target<'a> {
        let span = self.span(text.typed);
        let Some(parts) = self.parse(text, Parser::template) else {
            return Target::Computed(Expr::new(ExprKind::Invalid, span));
        };
        match &parts[..] {
            [] => return Target::Named("".into()),
            [Part::Text(name)] => return Target::Named(name.clone()),
            [Part::Value(name)] => return Target::Computed(name.clone()),
            _ => {}
        }
        let pieces = parts.into_iter().map(|part| match part {
            Part::Text(text) => Expr::literal(Value::from(&*text), span),
            Part::Value(value) => Expr::call("string", vec![value], span),
        });
        Target::Computed(join(pieces.collect()))
    }
}

/// Joins pieces of text in a balanced tree, so that many of them make no deep expression.
fn join(mut pieces: Vec<Expr>) -> Expr {
    if pieces.len() == 1 {
        return pieces.remove(0);
    }
    let right = pieces.split_off(pieces.len() / 2);
    Expr::binary(BinaryOp::Add, join(pieces), join(right))
}
