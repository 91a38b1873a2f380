//! Writes a story as records. Nothing in them depends on the machine or on line endings.

use super::{
    Extras, container,
    records::{self, Expr, Head, Name, Place, Record, Signature, Sizes, Step, Strings, Term},
};
use crate::{
    Diagnostic, Story,
    arena::{Ix, LineIx, NodeIx, OpIx},
    code::{Callee, Fact, Op},
    graph::{Body, Kind, Part, Speaker, Target},
    source::{Operation, Span},
    text::pages,
};

/// A block is one step of reading.
const BLOCK_BYTES: usize = 32 * 1024;
const ITEMS_A_RECORD: usize = 1024;

/// Packs a story. `relative` gives the path by which the pack knows a source file, and `clips` are
/// the files in the voice folder.
pub fn write(
    story: &Story,
    extras: &Extras,
    clips: &[&str],
    relative: impl Fn(&str) -> String,
) -> Result<Vec<u8>, Diagnostic> {
    if story.is_packed() {
        let error = Diagnostic::error("packed", "this story is packed already");
        return Err(error.with_remedy("name its story file or its sources"));
    }
    let mut writer = Writer {
        story,
        blocks: Vec::new(),
        last_line: 0,
        last_id: 0,
    };
    let mut clips = clips.to_vec();
    clips.sort_unstable();
    clips.dedup();
    writer.head(extras, clips.len());
    for path in story.sources.paths() {
        writer.put(Record::File(&relative(path)));
    }
    for (path, text) in &extras.schedules {
        writer.put(Record::Schedule(
            &relative(path),
            &text.replace("\r\n", "\n"),
        ));
    }
    for (path, text) in &extras.sequences {
        writer.put(Record::Sequence(
            &relative(path),
            &text.replace("\r\n", "\n"),
        ));
    }
    in_batches(&clips, |some| _ = writer.put(Record::Clips(some)));
    writer.names();
    writer.declarations();
    writer.flow();
    for bark in story.rules.packed() {
        writer.put(Record::Bark(bark.into()));
    }
    let text = pages::write(&story.texts, &story.graph.keys, |record| {
        _ = writer.put(record)
    })?;
    writer.blocks.push(text.into());
    container::seal(&writer.blocks)
}

fn number(index: impl Ix) -> u32 {
    index.get() as u32
}

fn in_batches(all: &[&str], mut put: impl FnMut(Strings)) {
    for some in all.chunks(ITEMS_A_RECORD) {
        let lengths = some.iter().map(|it| it.len()).collect();
        put(Strings(&some.concat(), lengths));
    }
}

struct Writer<'a> {
    story: &'a Story,
    blocks: Vec<Vec<u8>>,
    last_line: u32,
    last_id: u32,
}

impl<'a> Writer<'a> {
    /// Gives the block that it is in.
    fn put(&mut self, record: Record) -> &mut Vec<u8> {
        let open = self.blocks.pop_if(|block| block.len() < BLOCK_BYTES);
        let block = records::encode(&record, open.unwrap_or_default());
        self.blocks.push_mut(block)
    }

    fn place(&mut self, span: Span) -> Place {
        let Some((_, line)) = self.story.sources.locate(span) else {
            return Place(0, 0);
        };
        let last = std::mem::replace(&mut self.last_line, line as u32);
        Place(span.file().0, self.last_line.wrapping_sub(last) as i32)
    }

    fn head(&mut self, extras: &Extras, clips: usize) {
        let Story { graph, texts, .. } = self.story;
        self.put(Record::Head(Box::new(Head {
            locales: texts.locales().cloned().collect(),
            fallbacks: texts.fallbacks.clone(),
            renames: self.story.renames.clone(),
            settings: extras.settings.clone(),
            sizes: Sizes {
                nodes: graph.nodes.items.len(),
                arms: graph.arms.items.len(),
                lines: graph.lines.items.len(),
                ops: self.story.code.ops.items.len(),
                ids: graph.keys.names.len(),
                clips,
            },
        })));
    }

    fn names(&mut self) {
        let Story { graph, code, .. } = self.story;
        let ids = Vec::from_iter(graph.keys.indices().map(|key| graph.keys.names.get(key)));
        in_batches(&ids, |some| _ = self.put(Record::Ids(some)));
        for name in graph.talks.items.keys() {
            self.put(Record::Talk(name));
        }
        for name in graph.speakers.items.keys() {
            self.put(Record::Speaker(name));
        }
        for name in code.locals.items.keys() {
            self.put(Record::Local(name));
        }
    }

    fn declarations(&mut self) {
        let (story, code) = (self.story, &self.story.code);
        for (name, callee) in &code.functions.items {
            let signature = match callee {
                Callee::Game(function) => Some(Signature {
                    params: (!function.takes_any).then(|| function.params.clone()),
                    returns: function.returns,
                }),
                Callee::Builtin(_) | Callee::Undeclared => None,
            };
            self.put(Record::Function(name, signature));
        }
        for (name, fact) in &code.facts.items {
            let fact = match fact {
                Fact::Stored { default, of_enum } => {
                    records::Fact::Stored(default.into(), of_enum.as_deref())
                }
                Fact::Case(value) => records::Fact::Case(value.into()),
                Fact::Derived(..) | Fact::Undeclared | Fact::Outside(_) => records::Fact::Named,
            };
            let span = story.declarations.get(name.as_str()).copied();
            let place = self.place(span.unwrap_or_default());
            self.put(Record::Fact(name, fact, place));
        }
        for fact in code.facts.indices() {
            if let Fact::Derived(definition, _) = code.facts[fact] {
                self.put(Record::Derived(number(fact), self.expr(definition)));
            } else if let Some((start, _)) = code.loose_facts.get(&fact) {
                self.put(Record::Start(number(fact), self.expr(*start)));
            }
            if code.inferred.contains(&fact) {
                self.put(Record::Inferred(number(fact)));
            }
        }
        for (name, cases) in &code.enums {
            let cases = cases.iter().map(|(case, value)| (&**case, value.into()));
            self.put(Record::Enum(name, cases.collect()));
        }
        for (name, items) in &code.declared_lists {
            let items = items.values().map(|item| (&*item.name, item.number));
            self.put(Record::List(name, items.collect()));
        }
    }

    fn local(&self, name: &str) -> u32 {
        let local = self.story.code.locals.find(name);
        number(local.expect("every local is in the table"))
    }

    fn expr(&self, root: OpIx) -> Expr<'a> {
        let code = &self.story.code;
        let (mut terms, mut open) = (Vec::new(), vec![root]);
        // Parents first and right to left, which is postfix order backwards.
        while let Some(op) = open.pop() {
            let mut operands = |operands: &[OpIx]| {
                open.extend(operands);
                operands.len() as u32
            };
            terms.push(match *code.op(op) {
                Op::Literal(ref value) => Term::Literal(value.into()),
                Op::Fact(fact) => Term::Fact(number(fact)),
                Op::Local(ref name) => Term::Local(self.local(name)),
                Op::Unary(op, a) => Term::Operator(Operation::Unary(op).name(), operands(&[a])),
                Op::Binary(op, a, b) => Term::Operator(op.symbol(), operands(&[a, b])),
                Op::Call(callee, args) => {
                    Term::Call(number(callee), operands(args.of(&code.lists)))
                }
                Op::Loose(op, args) => Term::Loose(op.name(), operands(args.of(&code.lists))),
                Op::TooDeep | Op::Invalid => unreachable!("a story that has one does not load"),
            });
        }
        terms.reverse();
        terms
    }

    fn flow(&mut self) {
        let graph = &self.story.graph;
        let (mut bodies, mut nodes) = (
            graph.bodies.iter().peekable(),
            graph.nodes.indices().peekable(),
        );
        while nodes.peek().is_some() {
            let (mut bytes, mut count) = (Vec::new(), 0);
            while let Some(node) = nodes.next_if(|_| bytes.len() < BLOCK_BYTES) {
                let body = bodies.next_if(|body| body.root == node);
                let body = body.map(|body| (Place(0, 0), self.body(body)));
                let own = (self.place(graph.nodes[node].span), self.step(node));
                for pair in body.into_iter().chain([own]) {
                    (bytes, count) = (records::encode(&pair, bytes), count + 1);
                }
            }
            self.put(Record::Nodes(count)).extend(bytes);
        }
    }

    fn body(&self, body: &'a Body) -> Step<'a> {
        Step::Body(Box::new(records::Body {
            talk: number(body.talk),
            headers: body.headers.iter().map(|(k, v)| (&**k, &**v)).collect(),
            parameters: body.parameters.iter().map(|it| self.local(it)).collect(),
            within: body.within.map(number),
            is_tracked: body.tracked,
            is_member: body.is_member,
            is_counted: body.is_counted,
        }))
    }

    fn target(&self, target: Target) -> Name<'a> {
        match target {
            Target::Named(talk) => Name::Known(number(talk)),
            Target::Computed(name) => Name::Computed(self.expr(name)),
        }
    }

    fn line(&mut self, index: LineIx) -> records::Line<'a> {
        let graph = &self.story.graph;
        let line = &graph.lines[index];
        let last = std::mem::replace(&mut self.last_id, number(line.id));
        let args = line.args.of(&graph.args).iter();
        let (speaker, computed_speaker) = match line.speaker {
            Some(Speaker::Named(speaker)) => (Some(number(speaker)), None),
            Some(Speaker::Computed(name)) => (None, Some(self.expr(name))),
            None => (None, None),
        };
        let details = records::Details {
            text_of: (line.text != line.id).then(|| number(line.text)),
            has_check: graph.checks.contains_key(&index),
            computed_speaker,
            tags: line.tags.of(&graph.tags).iter().map(|it| &**it).collect(),
            args: args.map(|it| (&*it.name, self.expr(it.value))).collect(),
        };
        let has_lists = !(details.tags.is_empty() && details.args.is_empty());
        let is_needed =
            has_lists || details.text_of.is_some() || details.computed_speaker.is_some();
        records::Line {
            id: self.last_id.wrapping_sub(last) as i32,
            id_is_derived: line.id_is_derived,
            speaker,
            details: is_needed.then(|| details.into()),
        }
    }

    fn step(&mut self, node: NodeIx) -> Step<'a> {
        let Story { graph, code, .. } = self.story;
        let inside = number(graph.nodes[node].end) - number(node) - 1;
        match graph.nodes[node].kind {
            Kind::Arm(arm) => {
                let arm = &graph.arms[arm];
                let arm = records::Arm {
                    when: arm.when.map(|when| self.expr(when)),
                    once: arm.once,
                    complexity: arm.complexity,
                    weight: arm.weight,
                    option: arm.option.map(|line| self.line(line)),
                    id: arm.id.as_deref(),
                    marks: arm.marks.iter().map(|mark| &**mark).collect(),
                };
                Step::Arm(inside, arm.into())
            }
            Kind::Choice => Step::Choice(inside),
            Kind::Branch => Step::Branch(inside),
            Kind::Pick => Step::Pick(inside),
            Kind::Fork => Step::Fork(inside),
            Kind::Offer => Step::Offer(inside),
            Kind::Line(line) => Step::Line(self.line(line)),
            Kind::Say(line, it) => Step::Say(
                self.line(line),
                [it.space_before, it.space_after, it.ends_line, it.is_solid],
            ),
            Kind::Action(parts) => {
                let parts = parts.of(&graph.parts).iter().map(|part| match part {
                    Part::Text(text) => records::Part::Text(text),
                    Part::Value(value) => records::Part::Value(self.expr(*value)),
                });
                Step::Action(parts.collect())
            }
            Kind::Set(fact, value) => Step::Set(number(fact), self.expr(value)),
            Kind::Evaluate(value) => Step::Evaluate(self.expr(value)),
            Kind::Jump(target) => Step::Jump(self.target(target)),
            Kind::Call(target) => Step::Call(self.target(target)),
            Kind::Return => Step::Return,
            Kind::End => Step::End,
            Kind::Wait(seconds) => Step::Wait(self.expr(seconds)),
            Kind::Join => Step::Join,
            Kind::Label(label) => Step::Label(&graph.labels[label]),
            Kind::Anchor(label, it) => Step::Anchor(&graph.labels[label], graph.anchors.name(it)),
            Kind::Goto(label) => Step::Goto(number(label)),
            Kind::Salience(salience) => Step::Salience(salience),
            Kind::Space => Step::Space,
            Kind::Break => Step::Break,
            Kind::Glue => Step::Glue,
            Kind::Tag(value) => Step::Tag(self.expr(value)),
            Kind::Capture => Step::Capture,
            Kind::Keep(local) => Step::Keep(number(local)),
            Kind::Stay(repeats) => Step::Stay(repeats),
            Kind::Withdraw(local) => Step::Withdraw(number(local)),
            Kind::Let(local, value) => Step::Let(number(local), self.expr(value)),
            Kind::Assign(local, value) => Step::Assign(number(local), self.expr(value)),
            Kind::Done => Step::Done,
            Kind::Go(go) => {
                let go = &graph.goes[go];
                let args = go.args.of(&code.lists).iter();
                Step::Go(Box::new(records::Go {
                    way: go.way,
                    target: self.target(go.target),
                    anchor: go.anchor.map(number),
                    args: args.map(|arg| self.expr(*arg)).collect(),
                    into: go.into.map(number),
                }))
            }
            Kind::Give(value) => Step::Give(self.expr(value)),
        }
    }
}
