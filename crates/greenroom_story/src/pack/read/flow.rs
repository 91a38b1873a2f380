//! Reads talks. Every link between a node and its relatives is worked out here, and none is read.

use serde::Deserialize;

use super::{Draft, Source, UNREADABLE, code::Wanted, index};
use crate::{
    ValueType,
    arena::{Ix, KeyIx, LineIx, NodeIx, Run, TalkIx},
    builder::marks::is_remembered,
    graph::{Argument, Arm, Body, Go, Kind, Line, Node, Part, Seams, Speaker, Target},
    limits,
    pack::{
        Flaw, ensure,
        records::{self, Name, Place, Step},
    },
};

const MISSHAPEN: &str = "a talk is misshapen";

/// It may be yet to come, so it is checked at the end.
fn any_node(node: u32) -> Result<NodeIx, Flaw> {
    index(node, limits::PACK_BYTES)
}

impl Draft {
    /// Whether the last body has all of its nodes.
    pub(super) fn is_between_bodies(&self) -> bool {
        let graph = &self.story.graph;
        graph.bodies.last().is_none_or(|body| {
            let root = graph.nodes.items.get(body.root.get());
            root.is_some_and(|root| root.end == graph.nodes.end())
        })
    }

    fn talk(&self, talk: u32) -> Result<TalkIx, Flaw> {
        index(talk, self.story.graph.talks.items.len())
    }

    pub(super) fn nodes(&mut self, count: u32, source: &mut Source) -> Result<(), Flaw> {
        for _ in 0..count {
            let place = Place::deserialize(&mut *source).or(Err(UNREADABLE))?;
            match Step::deserialize(&mut *source) {
                Ok(Step::Body(body)) => self.body(*body)?,
                Ok(step) => self.node(place, step)?,
                Err(_) => return Err(UNREADABLE),
            }
        }
        Ok(())
    }

    fn body(&mut self, body: records::Body) -> Result<(), Flaw> {
        ensure(self.is_between_bodies(), MISSHAPEN)?;
        let name = |local: &u32| Ok(self.story.code.locals.name(self.local(*local)?).clone());
        let body = Body {
            root: self.story.graph.nodes.end(),
            talk: self.talk(body.talk)?,
            headers: Vec::from_iter(body.headers.iter().map(|&(k, v)| (k.into(), v.into()))),
            tracked: body.is_tracked,
            is_member: body.is_member,
            parameters: body.parameters.iter().map(name).collect::<Result<_, _>>()?,
            is_counted: body.is_counted,
            within: body.within.map(|talk| self.talk(talk)).transpose()?,
        };
        let graph = &mut self.story.graph;
        if let Some(first) = graph.talks[body.talk].first() {
            let is_group = body.is_member && graph.body_of(*first).is_member;
            ensure(is_group, "two talks have one name")?;
        }
        graph.talks[body.talk].push(body.root);
        graph.bodies.push(body);
        Ok(())
    }

    #[inline]
    fn node(&mut self, place: Place, step: Step) -> Result<(), Flaw> {
        let graph = &self.story.graph;
        let own = graph.nodes.end();
        while self.open.pop_if(|it| graph.nodes[*it].end == own).is_some() {}
        let inside = match step {
            Step::Arm(inside, _)
            | Step::Choice(inside)
            | Step::Branch(inside)
            | Step::Pick(inside)
            | Step::Fork(inside)
            | Step::Offer(inside) => inside as usize,
            _ => 0,
        };
        let is_arm = matches!(step, Step::Arm(..));
        ensure(inside < limits::PACK_BYTES, MISSHAPEN)?;
        let end = NodeIx::new(own.get() + 1 + inside);
        let (parent, within, next) = match self.open.last() {
            Some(&index) => {
                let parent = &graph.nodes[index];
                ensure(
                    end <= parent.end && is_arm == parent.kind.is_block(),
                    MISSHAPEN,
                )?;
                (index, Some(parent.kind), parent.next_of_child(end))
            }
            None => {
                let is_root = graph.bodies.last().is_some_and(|body| body.root == own);
                ensure(is_root && is_arm, MISSHAPEN)?;
                (own, None, None)
            }
        };
        if inside > 0 {
            self.open.push(own);
            // A level of nesting is a block and an arm.
            let is_shallow = self.open.len() <= 2 * (limits::NESTING + 1);
            ensure(is_shallow, "a talk is nested too deeply")?;
        }
        let node = Node {
            span: self.span(place),
            kind: self.kind(step, within)?,
            parent,
            end,
            next,
        };
        let graph = &mut self.story.graph;
        graph.nodes.push(node);
        let is_marked = || !graph.arm(own).marks.is_empty();
        ensure(
            !is_arm || is_remembered(graph, own) == is_marked(),
            MISSHAPEN,
        )
    }

    fn target(&mut self, name: Name, wanted: Wanted) -> Result<Target, Flaw> {
        Ok(match name {
            Name::Known(talk) => Target::Named(self.talk(talk)?),
            Name::Computed(name) => Target::Computed(self.expr(name, wanted)?),
        })
    }

    /// The line of the next node.
    #[inline]
    fn line(&mut self, packed: records::Line, is_woven: bool) -> Result<LineIx, Flaw> {
        let graph = &mut self.story.graph;
        self.last_id = self.last_id.wrapping_add_signed(packed.id);
        let id: KeyIx = index(self.last_id, graph.keys.names.len())?;
        let speaker = packed
            .speaker
            .map(|it| index(it, graph.speakers.items.len()));
        let own = graph.lines.push(Line {
            id,
            text: id,
            id_is_derived: packed.id_is_derived,
            is_woven,
            node: graph.nodes.end(),
            speaker: speaker.transpose()?.map(Speaker::Named),
            tags: Run::default(),
            args: Run::default(),
        });
        ensure(
            graph.keys[id].replace(own).is_none(),
            "two lines have one id",
        )?;
        if let Some(details) = packed.details {
            self.details(own, *details)?;
        }
        Ok(own)
    }

    fn details(&mut self, own: LineIx, details: records::Details) -> Result<(), Flaw> {
        let computed = details
            .computed_speaker
            .map(|it| self.expr(it, Wanted::Any));
        let mut args = Vec::new();
        for (name, value) in details.args {
            let (name, value) = (name.into(), self.expr(value, Wanted::Any)?);
            args.push(Argument { name, value });
        }
        let graph = &mut self.story.graph;
        let line = &mut graph.lines[own];
        if let Some(other) = details.text_of {
            line.text = index(other, graph.keys.names.len())?;
        }
        line.speaker = computed
            .transpose()?
            .map(Speaker::Computed)
            .or(line.speaker);
        line.tags = Run::append(&mut graph.tags, details.tags.into_iter().map(Box::from));
        line.args = Run::append(&mut graph.args, args);
        self.checks.extend(details.has_check.then_some(own));
        Ok(())
    }

    fn arm(&mut self, arm: records::Arm, within: Option<Kind>) -> Result<Kind, Flaw> {
        let is_offered = matches!(within, Some(Kind::Offer));
        let fits = is_offered || arm.option.is_some() == matches!(within, Some(Kind::Choice));
        ensure(fits && arm.weight > 0, MISSHAPEN)?;
        let when = arm
            .when
            .map(|it| self.expr(it, Wanted::Type(ValueType::Bool)));
        let arm = Arm {
            when: when.transpose()?,
            once: arm.once,
            complexity: arm.complexity,
            weight: arm.weight,
            option: arm.option.map(|it| self.line(it, is_offered)).transpose()?,
            id: arm.id.map(Box::from),
            marks: arm.marks.into_iter().map(Into::into).collect(),
        };
        Ok(Kind::Arm(self.story.graph.arms.push(arm)))
    }

    fn go(&mut self, go: records::Go) -> Result<Kind, Flaw> {
        let args = go.args.into_iter().map(|arg| self.expr(arg, Wanted::Any));
        let args = args.collect::<Result<Vec<_>, _>>()?;
        let go = Go {
            way: go.way,
            target: self.target(go.target, Wanted::Any)?,
            anchor: go.anchor.map(any_node).transpose()?,
            args: Run::append(&mut self.story.code.lists, args),
            into: go.into.map(|local| self.local(local)).transpose()?,
        };
        self.leaps.push(self.story.graph.nodes.end());
        Ok(Kind::Go(self.story.graph.goes.push(go)))
    }

    #[inline]
    fn kind(&mut self, step: Step, within: Option<Kind>) -> Result<Kind, Flaw> {
        use Wanted::{Any, ThatOf, Type};
        let graph = &mut self.story.graph;
        Ok(match step {
            Step::Body(_) => return Err(Flaw(MISSHAPEN)),
            Step::Arm(_, arm) => self.arm(*arm, within)?,
            Step::Choice(_) => Kind::Choice,
            Step::Branch(_) => Kind::Branch,
            Step::Pick(_) => Kind::Pick,
            Step::Fork(_) => Kind::Fork,
            Step::Offer(_) => Kind::Offer,
            Step::Line(line) => Kind::Line(self.line(line, false)?),
            Step::Say(line, [space_before, space_after, ends_line, is_solid]) => {
                let seams = Seams {
                    space_before,
                    space_after,
                    ends_line,
                    is_solid,
                };
                Kind::Say(self.line(line, true)?, seams)
            }
            Step::Action(parts) => {
                let parts = parts.into_iter().map(|part| match part {
                    records::Part::Text(text) => Ok(Part::Text(text.into())),
                    records::Part::Value(value) => self.expr(value, Any).map(Part::Value),
                });
                let parts = parts.collect::<Result<Vec<_>, _>>()?;
                Kind::Action(Run::append(&mut self.story.graph.parts, parts))
            }
            Step::Set(fact, value) => {
                let fact = self.stored(fact)?;
                Kind::Set(fact, self.expr(value, ThatOf(fact))?)
            }
            Step::Evaluate(value) => Kind::Evaluate(self.expr(value, Any)?),
            Step::Jump(talk) => Kind::Jump(self.target(talk, Type(ValueType::Text))?),
            Step::Call(talk) => Kind::Call(self.target(talk, Type(ValueType::Text))?),
            Step::Return => Kind::Return,
            Step::End => Kind::End,
            Step::Wait(seconds) => Kind::Wait(self.expr(seconds, Type(ValueType::Number))?),
            Step::Join => Kind::Join,
            Step::Label(label) => Kind::Label(graph.labels.push(label.into())),
            Step::Anchor(label, name) => {
                let anchor = graph.anchors.introduce(name);
                graph.anchors[anchor] = graph.nodes.end();
                Kind::Anchor(graph.labels.push(label.into()), anchor)
            }
            Step::Goto(label) => {
                self.leaps.push(graph.nodes.end());
                Kind::Goto(any_node(label)?)
            }
            Step::Salience(salience) => Kind::Salience(salience),
            Step::Space => Kind::Space,
            Step::Break => Kind::Break,
            Step::Glue => {
                graph.has_glue = true;
                Kind::Glue
            }
            Step::Tag(value) => Kind::Tag(self.expr(value, Any)?),
            Step::Capture => Kind::Capture,
            Step::Keep(local) => Kind::Keep(self.local(local)?),
            Step::Stay(repeats) => Kind::Stay(repeats),
            Step::Withdraw(local) => Kind::Withdraw(self.local(local)?),
            Step::Let(local, value) => Kind::Let(self.local(local)?, self.expr(value, Any)?),
            Step::Assign(local, value) => Kind::Assign(self.local(local)?, self.expr(value, Any)?),
            Step::Done => Kind::Done,
            Step::Go(go) => self.go(*go)?,
            Step::Give(value) => Kind::Give(self.expr(value, Any)?),
        })
    }
}
