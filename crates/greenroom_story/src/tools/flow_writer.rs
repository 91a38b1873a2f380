//! Writes a story's flow and declarations as one `.flow.ron`.

use super::fluent_writer::variables;
use crate::{
    Story, Value,
    arena::{Ix, LineIx, Map, NodeIx, OpIx},
    code::{Callee, Fact, print},
    flow::VERSION,
    graph::{Body, Kind, Part, Speaker, Target},
    source::Checks,
};

/// Each block takes four brackets, so deeper ones are laid flat with labels to stay readable by RON.
const DEEPEST_BLOCK: usize = 40;

/// A flow file that, with [`write_fluent`](super::write_fluent), plays as the story does. It
/// does not declare the facts and functions named in `declared_elsewhere`.
pub fn write_flow(story: &Story, checks: Checks, declared_elsewhere: &[&str]) -> String {
    let mut writer = Writer {
        story,
        declared_elsewhere,
        out: String::new(),
        indent: 0,
        blocks: 0,
    };
    writer.nest("(", ")", |writer| {
        writer.line(&format!("version: {VERSION},"));
        if checks != Checks::default() {
            writer.line(&format!("checks: {checks:?},"));
        }
        writer.declarations();
        writer.nest("talks: [", "],", |writer| {
            story.graph.bodies.iter().for_each(|body| writer.talk(body));
        });
    });
    writer.out
}

/// A RON string.
pub fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            _ if character.is_control() => out.extend(character.escape_default()),
            _ => out.push(character),
        }
    }
    out + "\""
}

fn value(value: &Value) -> String {
    match value {
        Value::Bool(value) => value.to_string(),
        Value::Number(number) => format!("{number:?}").trim_end_matches(".0").into(),
        Value::Text(text) => quoted(text),
    }
}

fn double_braces(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

fn map<'a>(entries: impl Iterator<Item = (&'a str, String)>) -> Option<String> {
    let entries: Vec<_> = entries
        .map(|(key, value)| format!("{}: {value}", quoted(key)))
        .collect();
    (!entries.is_empty()).then(|| format!("{{ {} }}", entries.join(", ")))
}

/// A header that is repeated has its values in a list.
fn headers(body: &Body) -> Option<String> {
    let mut values: Map<&str, Vec<String>> = Map::default();
    for (key, value) in &body.headers {
        values.entry(key).or_default().push(quoted(value));
    }
    map(values.into_iter().map(|(key, values)| match &values[..] {
        [only] => (key, only.clone()),
        all => (key, format!("[{}]", all.join(", "))),
    }))
}

struct Writer<'a> {
    story: &'a Story,
    declared_elsewhere: &'a [&'a str],
    out: String,
    indent: usize,
    blocks: usize,
}

impl Writer<'_> {
    fn line(&mut self, text: &str) {
        self.out
            .extend(std::iter::repeat_n("    ", self.indent).chain([text, "\n"]));
    }

    fn nest(&mut self, open: &str, close: &str, inside: impl FnOnce(&mut Self)) {
        self.line(open);
        self.indent += 1;
        inside(self);
        self.indent -= 1;
        self.line(close);
    }

    fn section<'a>(&mut self, name: &str, entries: impl Iterator<Item = (&'a str, String)>) {
        let elsewhere = self.declared_elsewhere;
        let mut entries = entries
            .filter(|(name, _)| !elsewhere.contains(name))
            .peekable();
        if entries.peek().is_some() {
            self.nest(&format!("{name}: {{"), "},", |writer| {
                entries.for_each(|(key, value)| writer.line(&format!("{}: {value},", quoted(key))));
            });
        }
    }

    fn declarations(&mut self) {
        let (story, code) = (self.story, &self.story.code);
        self.section(
            "lists",
            code.declared_lists.iter().filter_map(|(name, items)| {
                let items = items
                    .values()
                    .map(|item| (&*item.name, item.number.to_string()));
                Some((&**name, map(items)?))
            }),
        );
        self.section(
            "loose_facts",
            code.loose_facts.iter().map(|(fact, (start, _))| {
                (
                    code.facts.name(*fact).as_str(),
                    quoted(&code.show(*start).to_string()),
                )
            }),
        );
        let facts = |write: fn(&Story, &str, &Fact) -> Option<String>| {
            let facts = code.facts.items.iter();
            facts.filter_map(move |(name, fact)| Some((name.as_str(), write(story, name, fact)?)))
        };
        self.section(
            "facts",
            facts(|story, name, fact| match fact {
                _ if (story.code.facts.find(name))
                    .is_some_and(|it| story.code.loose_facts.contains_key(&it)) =>
                {
                    None
                }
                Fact::Stored {
                    default,
                    of_enum: None,
                } => Some(value(default)),
                _ => None,
            }),
        );
        self.section(
            "enums",
            code.enums.iter().filter_map(|(name, cases)| {
                Some((
                    &**name,
                    map(cases.iter().map(|(case, raw)| (&**case, value(raw))))?,
                ))
            }),
        );
        self.section(
            "enum_facts",
            facts(|story, name, fact| {
                let Fact::Stored {
                    default,
                    of_enum: Some(of_enum),
                } = fact
                else {
                    return None;
                };
                let (case, _) = story.fact_cases(name).find(|(_, raw)| *raw == default)?;
                Some(quoted(&format!("{of_enum}.{case}")))
            }),
        );
        self.section(
            "derived",
            facts(|story, _, fact| match fact {
                Fact::Derived(definition, _) => {
                    Some(quoted(&story.code.show(*definition).to_string()))
                }
                _ => None,
            }),
        );
        self.section(
            "functions",
            code.functions.items.iter().filter_map(|(name, callee)| {
                let Callee::Game(game) = callee else {
                    return None;
                };
                let takes = match game.takes_any {
                    true => "takes_any: true".into(),
                    false => format!("takes: {:?}", game.params),
                };
                Some((&**name, format!("({takes}, returns: {:?})", game.returns)))
            }),
        );
    }

    fn talk(&mut self, body: &Body) {
        self.nest("(", "),", |writer| {
            writer.line(&format!(
                "name: {},",
                quoted(writer.story.graph.talks.name(body.talk))
            ));
            if let Some(headers) = headers(body) {
                writer.line(&format!("headers: {headers},"));
            }
            if !body.tracked {
                writer.line("untracked: true,");
            }
            if !body.parameters.is_empty() {
                let names = Vec::from_iter(body.parameters.iter().map(|name| quoted(name)));
                writer.line(&format!("parameters: [{}],", names.join(", ")));
            }
            if body.is_counted {
                writer.line("counted: true,");
            }
            if let Some(outer) = body.within {
                writer.line(&format!(
                    "within: {},",
                    quoted(writer.story.graph.talks.name(outer))
                ));
            }
            if body.is_member {
                writer.line(&format!(
                    "member: ({}),",
                    writer.guard(body.root).join(", ")
                ));
            }
            writer.nest("steps: [", "],", |writer| writer.steps(body.root));
        });
    }

    fn expr(&self, op: OpIx) -> String {
        quoted(&self.story.code.show(op).to_string())
    }

    fn braced(&self, op: OpIx) -> String {
        format!("{{{}}}", self.story.code.show(op))
    }

    fn guard(&self, node: NodeIx) -> Vec<String> {
        let arm = self.story.graph.arm(node);
        let mut fields = arm
            .option
            .map(|line| self.line_fields(line))
            .unwrap_or_default();
        let own = arm.option.is_none();
        fields.extend(
            arm.id
                .as_ref()
                .filter(|_| own)
                .map(|id| format!("id: {}", quoted(id))),
        );
        fields.extend(arm.when.map(|when| format!("when: {}", self.expr(when))));
        fields.extend(arm.once.then(|| "once: true".into()));
        if own && arm.complexity != self.story.code.complexity(arm.when, arm.once) {
            fields.push(format!("complexity: {}", arm.complexity));
        }
        fields
    }

    fn line_fields(&self, index: LineIx) -> Vec<String> {
        let (graph, line) = (&self.story.graph, &self.story.graph.lines[index]);
        let mut fields = vec![format!("id: {}", quoted(graph.line_id(index)))];
        let speaker = line.speaker.map(|speaker| match speaker {
            Speaker::Named(name) => double_braces(graph.speakers.name(name)),
            Speaker::Computed(name) => self.braced(name),
        });
        fields.extend(speaker.map(|speaker| format!("speaker: {}", quoted(&speaker))));
        let tags: Vec<_> = line
            .tags
            .of(&graph.tags)
            .iter()
            .map(|tag| quoted(tag))
            .collect();
        fields.extend((!tags.is_empty()).then(|| format!("tags: [{}]", tags.join(", "))));
        let variables = variables(self.story, line);
        let args = variables
            .iter()
            .filter_map(|v| Some((&*v.name, quoted(v.value.as_ref()?))));
        fields.extend(map(args).map(|args| format!("args: {args}")));
        if line.text != line.id {
            fields.push(format!("text_of: {}", quoted(graph.keys.name(line.text))));
        }
        fields
    }

    fn steps(&mut self, arm: NodeIx) {
        let graph = &self.story.graph;
        for node in graph.children(arm) {
            match graph.nodes[node].kind {
                Kind::Fork => self.nest("Fork([", "]),", |writer| {
                    for strand in graph.children(node) {
                        writer.nest("[", "],", |writer| writer.inner_steps(strand));
                    }
                }),
                kind if kind.is_block() => self.block(node, kind),
                kind => self.line(&format!("{},", self.simple_step(kind))),
            }
        }
    }

    fn inner_steps(&mut self, arm: NodeIx) {
        self.blocks += 1;
        self.steps(arm);
        self.blocks -= 1;
    }

    fn block(&mut self, node: NodeIx, kind: Kind) {
        let graph = &self.story.graph;
        let is_flat = self.blocks >= DEEPEST_BLOCK;
        let mark = |verb, node: NodeIx| format!("{verb}(\"deep-{}\"),", node.get());
        let mut is_among_options = matches!(kind, Kind::Offer);
        let field = if is_among_options { "options: " } else { "" };
        self.nest(&format!("{kind:?}({field}["), "]),", |writer| {
            for arm in graph.children(node) {
                if graph.arm(arm).option.is_none() && std::mem::take(&mut is_among_options) {
                    writer.line("], fallbacks: [");
                }
                let mut fields = writer.guard(arm);
                if graph.first_child(arm).is_none() {
                    writer.line(&format!("({}),", fields.join(", ")));
                    continue;
                }
                fields.push("then: [".into());
                writer.nest(
                    &format!("({}", fields.join(", ")),
                    "]),",
                    |writer| match is_flat {
                        true => writer.line(&mark("Goto", arm)),
                        false => writer.inner_steps(arm),
                    },
                );
            }
        });
        if is_flat {
            for arm in graph
                .children(node)
                .filter(|arm| graph.first_child(*arm).is_some())
            {
                self.line(&mark("Goto", node));
                self.line(&mark("Label", arm));
                self.steps(arm);
            }
            self.line(&mark("Label", node));
        }
    }

    fn simple_step(&self, kind: Kind) -> String {
        let (graph, code) = (&self.story.graph, &self.story.code);
        let target = |target| match target {
            Target::Named(talk) => quoted(&double_braces(graph.talks.name(talk))),
            Target::Computed(name) => quoted(&self.braced(name)),
        };
        match kind {
            Kind::Line(line) => format!("Line({})", self.line_fields(line).join(", ")),
            Kind::Action(parts) => {
                let parts = parts.of(&graph.parts).iter().map(|part| match part {
                    Part::Text(text) => double_braces(text),
                    Part::Value(value) => self.braced(*value),
                });
                format!("Action({})", quoted(&parts.collect::<String>()))
            }
            Kind::Set(fact, value) => {
                let set = format!(
                    "{} = {}",
                    print::name(code.facts.name(fact)),
                    code.show(value)
                );
                format!("Set({})", quoted(&set))
            }
            Kind::Evaluate(value) => format!("Evaluate({})", self.expr(value)),
            Kind::Wait(seconds) => format!("Wait({})", self.expr(seconds)),
            Kind::Jump(talk) => format!("Jump({})", target(talk)),
            Kind::Call(talk) => format!("Call({})", target(talk)),
            Kind::Label(label) => format!("Label({})", quoted(&graph.labels[label])),
            Kind::Goto(label) => match graph.nodes[label].kind {
                Kind::Label(label) | Kind::Anchor(label, _) => {
                    format!("Goto({})", quoted(&graph.labels[label]))
                }
                _ => unreachable!("a goto leads to a label or an anchor"),
            },
            Kind::Anchor(label, _) => format!("Anchor({})", quoted(&graph.labels[label])),
            Kind::Say(line, seams) => {
                let mut fields = self.line_fields(line);
                fields.extend(seams.space_before.then(|| "space_before: true".into()));
                fields.extend(seams.space_after.then(|| "space_after: true".into()));
                fields.extend(seams.ends_line.then(|| "ends_line: true".into()));
                format!("Say({})", fields.join(", "))
            }
            Kind::Tag(value) => format!("Tag({})", self.expr(value)),
            Kind::Give(value) => format!("Give({})", self.expr(value)),
            Kind::Withdraw(local) => format!("Withdraw({})", quoted(code.locals.name(local))),
            Kind::Keep(local) => format!("Keep({})", quoted(code.locals.name(local))),
            Kind::Let(local, value) => format!(
                "Let({}, {})",
                quoted(code.locals.name(local)),
                self.expr(value)
            ),
            Kind::Assign(local, value) => format!(
                "Assign({}, {})",
                quoted(code.locals.name(local)),
                self.expr(value)
            ),
            Kind::Go(go) => {
                let go = &graph.goes[go];
                let to = match go.anchor.map(|node| graph.nodes[node].kind) {
                    Some(Kind::Anchor(_, anchor)) => {
                        quoted(&double_braces(graph.anchors.name(anchor)))
                    }
                    _ => target(go.target),
                };
                let mut fields = vec![format!("way: {:?}", go.way), format!("to: {to}")];
                let args =
                    Vec::from_iter(go.args.of(&code.lists).iter().map(|arg| self.expr(*arg)));
                fields.extend((!args.is_empty()).then(|| format!("args: [{}]", args.join(", "))));
                fields.extend(
                    go.into
                        .map(|it| format!("into: {}", quoted(code.locals.name(it)))),
                );
                format!("Go({})", fields.join(", "))
            }
            // The rest are written as they are named.
            _ => format!("{kind:?}"),
        }
    }
}
