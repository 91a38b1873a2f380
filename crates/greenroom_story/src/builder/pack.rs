//! Packs a talk's tree into the graph.

use super::StoryBuilder;
use crate::{
    Diagnostic,
    arena::{Ix, LineIx, Map, NodeIx, Run},
    graph::{self, Body, Kind, Node},
    limits,
    read::nesting_error,
    source::{Guard, Line, Part, Span, Speaker, Step, StepKind, Talk, Target},
    text::template::is_solid,
};

struct Packer<'a> {
    builder: &'a mut StoryBuilder,
    labels: Map<&'a str, NodeIx>,
    gotos: Vec<(&'a str, NodeIx)>,
    depth: usize,
}

impl StoryBuilder {
    /// Adds a talk, or one member of a group of talks.
    pub fn add_talk(&mut self, talk: &Talk) {
        let index = self.graph.talks.mention(&talk.name);
        if let Some(&first) = self.graph.talks[index].first()
            && !(self.graph.body_of(first).is_member && talk.member.is_some())
        {
            self.duplicate_talk(talk, first);
        }
        let root = self.graph.nodes.end();
        self.graph.talks[index].push(root);
        let parameters = talk.parameters.iter().map(|name| self.code.local(name));
        self.graph.bodies.push(Body {
            parameters: parameters.collect(),
            is_counted: talk.counted,
            within: (talk.within.as_ref()).map(|outer| self.graph.talks.mention(outer)),
            root,
            talk: index,
            headers: talk
                .headers
                .iter()
                .map(|(k, v)| ((**k).into(), (**v).into()))
                .collect(),
            tracked: !talk.untracked,
            is_member: talk.member.is_some(),
        });
        let mut packer = Packer {
            builder: self,
            labels: Map::default(),
            gotos: vec![],
            depth: 0,
        };
        let always = Guard::default();
        packer.arm(
            root,
            talk.member.as_ref().unwrap_or(&always),
            None,
            talk.span,
            &talk.steps,
        );
        packer.link(root);
        packer.resolve_gotos();
    }

    fn duplicate_talk(&mut self, talk: &Talk, first: NodeIx) {
        let other = self.findings.describe(self.graph.nodes[first].span);
        let message = format!("two talks are named `{}`", talk.name);
        let remedy = format!(
            "the other is at {other}; rename one, or make them a group by giving each a `when`"
        );
        self.report(
            talk.span,
            Diagnostic::error("duplicate-talk", message).with_remedy(remedy),
        );
    }
}

impl<'a> Packer<'a> {
    #[inline]
    fn open(&mut self, parent: NodeIx, kind: Kind, span: Span) -> NodeIx {
        let nodes = &mut self.builder.graph.nodes;
        let end = NodeIx::new(nodes.end().get() + 1);
        nodes.push(Node {
            kind,
            parent,
            end,
            next: None,
            span,
        })
    }

    fn close(&mut self, node: NodeIx) {
        self.builder.graph.nodes[node].end = self.builder.graph.nodes.end();
    }

    fn arm(
        &mut self,
        parent: NodeIx,
        guard: &Guard,
        option: Option<&Line>,
        span: Span,
        steps: &'a [Step<'a>],
    ) {
        let when = guard.when.as_ref().map(|when| self.builder.code.pack(when));
        let usual = || self.builder.code.complexity(when, guard.once);
        let arm = graph::Arm {
            when,
            once: guard.once,
            complexity: guard.complexity.unwrap_or_else(usual),
            weight: 1,
            option: option.map(|line| {
                let is_offered = matches!(self.builder.graph.nodes[parent].kind, Kind::Offer);
                self.line(line, is_offered)
            }),
            id: guard.id.as_deref().map(Box::from),
            marks: Box::default(),
        };
        let arm = self.builder.graph.arms.push(arm);
        let node = self.open(parent, Kind::Arm(arm), span);
        if self.depth > limits::NESTING {
            return self.builder.report(span, nesting_error());
        }
        self.depth += 1;
        for step in steps {
            self.step(node, step);
        }
        self.depth -= 1;
        self.close(node);
    }

    fn step(&mut self, parent: NodeIx, step: &'a Step<'a>) {
        let kind = self.kind(step);
        let node = self.open(parent, kind, step.span);
        match &step.kind {
            StepKind::Choice(options) => {
                for option in options {
                    let line = &option.line;
                    self.arm(node, &option.guard, Some(line), line.span, &option.steps);
                }
            }
            StepKind::Branch(arms) | StepKind::Pick(arms) => {
                for arm in arms {
                    self.arm(node, &arm.guard, None, arm.span, &arm.steps);
                }
            }
            StepKind::Offer(options, fallbacks) => {
                for option in options {
                    let line = &option.line;
                    self.arm(node, &option.guard, Some(line), line.span, &option.steps);
                }
                for arm in fallbacks {
                    self.arm(node, &arm.guard, None, arm.span, &arm.steps);
                }
            }
            StepKind::Fork(strands) => {
                for steps in strands {
                    self.arm(node, &Guard::default(), None, step.span, steps);
                }
            }
            _ => return,
        }
        self.close(node);
    }

    /// Packs what the step at the next node holds, except other steps.
    fn kind(&mut self, step: &'a Step<'a>) -> Kind {
        let StoryBuilder { graph, code, .. } = &mut *self.builder;
        let node = graph.nodes.end();
        match &step.kind {
            StepKind::Line(line) => Kind::Line(self.line(line, false)),
            StepKind::Choice(_) => Kind::Choice,
            StepKind::Branch(_) => Kind::Branch,
            StepKind::Pick(_) => Kind::Pick,
            StepKind::Fork(_) => Kind::Fork,
            StepKind::Action(parts) => {
                let parts = parts.iter().map(|part| match part {
                    Part::Text(text) => graph::Part::Text((**text).into()),
                    Part::Value(value) => graph::Part::Value(code.pack(value)),
                });
                Kind::Action(Run::append(&mut graph.parts, parts))
            }
            StepKind::Set(fact, value) => Kind::Set(code.facts.mention(fact), code.pack(value)),
            StepKind::Evaluate(value) => Kind::Evaluate(code.pack(value)),
            StepKind::Jump(target) => Kind::Jump(self.target(target)),
            StepKind::Call(target) => Kind::Call(self.target(target)),
            StepKind::Return => Kind::Return,
            StepKind::End => Kind::End,
            StepKind::Wait(seconds) => Kind::Wait(code.pack(seconds)),
            StepKind::Join => Kind::Join,
            StepKind::Salience(salience) => Kind::Salience(*salience),
            StepKind::Goto(label) => {
                self.gotos.push((label, node));
                Kind::Goto(node)
            }
            StepKind::Say(fragment) => {
                let seams = graph::Seams {
                    space_before: fragment.space_before,
                    space_after: fragment.space_after,
                    ends_line: fragment.ends_line,
                    is_solid: fragment.line.text.as_deref().is_some_and(is_solid),
                };
                Kind::Say(self.line(&fragment.line, true), seams)
            }
            StepKind::Space => Kind::Space,
            StepKind::Break => Kind::Break,
            StepKind::Glue => {
                graph.has_glue = true;
                Kind::Glue
            }
            StepKind::Tag(value) => Kind::Tag(code.pack(value)),
            StepKind::Capture => Kind::Capture,
            StepKind::Keep(local) => Kind::Keep(code.locals.mention(local)),
            StepKind::Let(local, value) => Kind::Let(code.locals.mention(local), code.pack(value)),
            StepKind::Assign(local, value) => {
                Kind::Assign(code.locals.mention(local), code.pack(value))
            }
            StepKind::Offer(..) => Kind::Offer,
            StepKind::Stay(repeats) => Kind::Stay(*repeats),
            StepKind::Withdraw(local) => Kind::Withdraw(code.locals.mention(local)),
            StepKind::Done => Kind::Done,
            StepKind::Give(value) => Kind::Give(code.pack(value)),
            StepKind::Go(go) => {
                let args = Vec::from_iter(go.args.iter().map(|arg| code.pack(arg)));
                let packed = graph::Go {
                    way: go.way,
                    anchor: None,
                    args: Run::append(&mut code.lists, args),
                    into: go.into.as_ref().map(|local| code.locals.mention(local)),
                    target: self.target(&go.target),
                };
                Kind::Go(self.builder.graph.goes.push(packed))
            }
            StepKind::Label(label) | StepKind::Anchor(label) => {
                let name = graph.labels.push((**label).into());
                let mut kind = Kind::Label(name);
                if let StepKind::Anchor(_) = step.kind {
                    let talk = graph.talks.name(graph.body_of(node).talk);
                    let anchor = graph.anchors.introduce(&format!("{talk}.{label}"));
                    graph.anchors[anchor] = node;
                    kind = Kind::Anchor(name, anchor);
                }
                if self.labels.insert(label, node).is_some() {
                    let message = format!("two labels in this talk are named `{label}`");
                    let error = Diagnostic::error("duplicate-label", message);
                    self.builder
                        .report(step.span, error.with_remedy("rename one"));
                }
                kind
            }
        }
    }

    fn target(&mut self, target: &Target) -> graph::Target {
        match target {
            Target::Named(name) => graph::Target::Named(self.builder.graph.talks.mention(name)),
            Target::Computed(name) => graph::Target::Computed(self.builder.code.pack(name)),
        }
    }

    /// Packs the line of the next node.
    fn line(&mut self, line: &Line, is_woven: bool) -> LineIx {
        let StoryBuilder {
            graph,
            code,
            findings,
            speakers,
            ..
        } = &mut *self.builder;
        let id = graph.keys.introduce(&line.id);
        let args = line
            .args
            .iter()
            .enumerate()
            .map(|(index, arg)| graph::Argument {
                name: arg
                    .name
                    .as_deref()
                    .map_or_else(|| format!("arg{index}").into(), Box::from),
                value: code.pack(&arg.value),
            });
        let record = graph::Line {
            id,
            args: Run::append(&mut graph.args, args),
            text: line
                .text_of
                .as_ref()
                .map_or(id, |other| graph.keys.mention(other)),
            id_is_derived: line.id_is_derived,
            is_woven,
            node: graph.nodes.end(),
            speaker: line.speaker.as_ref().map(|speaker| match speaker {
                Speaker::Named(name) => {
                    graph::Speaker::Named(speakers.get_or(name, || graph.speakers.mention(name)))
                }
                Speaker::Computed(name) => graph::Speaker::Computed(code.pack(name)),
            }),
            tags: Run::append(&mut graph.tags, line.tags.iter().map(|tag| (**tag).into())),
        };
        let index = graph.lines.push(record);
        if let Some(first) = graph.keys[id] {
            let other = findings.describe(graph.nodes[graph.lines[first].node].span);
            let message = format!("two lines have the id `{}`", line.id);
            let remedy = format!("the other is at {other}; give one a new id");
            let error = Diagnostic::error("duplicate-line-id", message).with_remedy(remedy);
            findings.report(line.span, error);
            return index;
        }
        graph.keys[id] = Some(index);
        if let Some(text) = line.text.as_ref().filter(|_| line.text_of.is_none()) {
            self.builder.insert_text(0, id, text, line.span);
        }
        index
    }

    /// Works out where the flow goes after each node. Parents come first, so theirs is known.
    fn link(&mut self, root: NodeIx) {
        let graph = &mut self.builder.graph;
        for index in graph.subtree(root).skip(1) {
            let (node, parent) = (&graph.nodes[index], &graph.nodes[graph.nodes[index].parent]);
            graph.nodes[index].next = match parent.kind {
                Kind::Fork => None,
                Kind::Arm(_) if node.end < parent.end => Some(node.end),
                _ => parent.next,
            };
        }
    }

    fn resolve_gotos(&mut self) {
        let StoryBuilder {
            graph, findings, ..
        } = &mut *self.builder;
        for &(label, node) in &self.gotos {
            let error = match self.labels.get(label) {
                Some(&target) if graph.strand_of(target) == graph.strand_of(node) => {
                    graph.nodes[node].kind = Kind::Goto(target);
                    continue;
                }
                Some(_) => {
                    Diagnostic::error("goto-strand", format!("`{label}` is in another strand"))
                        .with_remedy("a `Goto` cannot enter or leave a `Fork`; move the label")
                }
                None => {
                    let remedy = findings.suggestion(label, self.labels.keys().copied());
                    Diagnostic::error("unknown-label", format!("this talk has no label `{label}`"))
                        .with_remedy(remedy.unwrap_or_else(|| format!("add `Label({label:?})`")))
                }
            };
            findings.report(graph.nodes[node].span, error);
            // Later checks then have nothing to add about it.
            graph.nodes[node].kind = Kind::Join;
        }
    }
}
