//! Links, which join the page's menu. One that does not leave plays what it holds, and then the
//! rest of the menu is offered again.

use greenroom_story::source::{Arm, BinaryOp, Choice, Guard, Operation, Span, StepKind, Target};

use super::ids::Identity;
use super::page::CLICKS;
use super::pieces::{self, Content, Piece};
use super::text::State;
use super::values::{Lowered, Typed};
use super::{Lowering, Step, when};
use crate::twine::syntax::{Bytes, Expr, Kind, Link, Node, Spot};

/// True once a link that stays on the page has been chosen.
pub(super) const STAYED: &str = "stayed";
/// A target that is worked out when its link is shown.
const TARGET: &str = "target";
/// A passage's text is searched for no more than this many of the words that others make links of.
const MOST_SOUGHT: usize = 200;

pub(super) enum Destination {
    Passage(String),
    /// A talk of another source, or nothing.
    Elsewhere(Lowered),
    Nowhere,
}

pub(super) fn is_exit(kind: &Kind) -> bool {
    matches!(kind, Kind::Goto(_) | Kind::Back)
        || matches!(kind, Kind::Link(link) if link.target.is_some())
}

pub(super) fn all_leave(options: &[Choice]) -> bool {
    let first = options.last().and_then(|it| it.steps.first());
    !first.is_some_and(|it| matches!(it.kind, StepKind::Stay(_)))
}

/// Whether playing the nodes goes to another page: always, or else in some case.
fn leaves(nodes: &[Node], always: bool) -> bool {
    nodes.iter().any(|node| match &node.kind {
        Kind::Goto(_) | Kind::Back => true,
        Kind::Silent(body) => leaves(body, always),
        Kind::Link(_) | Kind::Click(..) => false,
        _ => !always && node.blocks().iter().any(|it| leaves(it, always)),
    })
}

fn mark_of(spot: &Spot) -> String {
    match spot {
        Spot::Words(words) => format!("seen {words}"),
        Spot::Hook(name) => format!("seen ?{name}"),
        Spot::Anywhere => String::new(),
    }
}

fn has_mark(mark: String, span: Span) -> Lowered {
    let place = Lowered::loose(
        Operation::Position,
        vec![Lowered::fact(CLICKS, span), Lowered::literal(mark, span)],
        span,
    );
    Lowered::loose(Operation::Truth, vec![place], span)
}

fn set_mark(mark: String, is_set: bool, span: Span) -> StepKind<'static> {
    let with = |op, marks| {
        Lowered::loose(
            Operation::Binary(op),
            vec![marks, Lowered::literal(&*mark, span)],
            span,
        )
    };
    let others = with(BinaryOp::Subtract, Lowered::fact(CLICKS, span));
    StepKind::Set(
        CLICKS.into(),
        if is_set {
            with(BinaryOp::Add, others)
        } else {
            others
        },
    )
}

impl<'a> Lowering<'a> {
    /// A computed target is worked out now, and kept.
    pub(super) fn target(&mut self, target: &Expr, at: &Bytes) -> Destination {
        let span = self.span(at);
        if let Some(name) = target.as_text() {
            return match self.survey.find(self.unit, name).map(|it| &self.units[it]) {
                Some(unit) if !unit.is_spent() => Destination::Passage(unit.talk.clone()),
                _ => Destination::Elsewhere(Lowered::literal(name.trim(), span)),
            };
        }
        let Some(name) = self.text_value(target, at) else {
            return Destination::Nowhere;
        };
        self.effect(StepKind::Let(TARGET.into(), name), span);
        Destination::Elsewhere(Lowered::local(TARGET, span))
    }

    /// A link to nothing ends the conversation. Asking for the talk has the builder warn of it.
    pub(super) fn go(&mut self, destination: Destination, at: &Bytes) {
        self.end_line();
        let span = self.span(at);
        match destination {
            Destination::Passage(name) => {
                return self.push(StepKind::Jump(Target::Named(name.into())), span);
            }
            Destination::Elsewhere(name) => {
                let is_there = Lowered::call("has_any_content", vec![name.clone()], span);
                self.push(
                    when(is_there, [StepKind::Jump(Target::Computed(name))]),
                    span,
                );
            }
            Destination::Nowhere => {}
        }
        self.push(StepKind::End, span);
    }

    /// `rest` is what follows the link in its block.
    pub(super) fn link(
        &mut self,
        link: &'a Link,
        node: &Node,
        rest: &[Node],
        has_words_after: bool,
    ) {
        if self.is_silent {
            return;
        }
        let mut label = Vec::new();
        self.pieces_of(&link.label, &mut self.row.state.clone(), &mut label);
        let is_listed =
            self.row.has_text() && !self.row.state.may_be_open && self.row.is_only_a_marker();
        let is_in_sentence = (self.row.state.is_in_sentence && !is_listed) || has_words_after;
        let comments = rest.iter().take(8).map_while(|node| match &node.kind {
            Kind::Tags(tags) => Some(&tags[..]),
            kind => matches!(kind, Kind::Close(_)).then_some(&[][..]),
        });
        let tags = comments
            .flatten()
            .filter(|it| !is_in_sentence || it.starts_with("link:"));
        if is_in_sentence {
            label
                .iter()
                .for_each(|piece| self.add_piece(piece.clone(), node));
        } else {
            self.drop_separators();
        }
        let destination = link.target.as_ref().map(|it| self.target(it, &node.at));
        let mut condition = link
            .condition
            .as_ref()
            .map(|it| self.condition(it, &node.at));
        if let Some(Destination::Elsewhere(name)) = destination.as_ref().filter(|_| {
            link.target
                .as_ref()
                .is_some_and(|it| it.as_text().is_none())
        }) {
            condition = Some(Lowered::loose(
                Operation::Truth,
                vec![name.clone()],
                name.span,
            ));
        }
        // On a page with no way out, a link that came back for ever would hold the player there.
        let repeats = link.repeats && (self.has_exit || self.survey.is_included(self.index));
        let steps = self.option_steps(&link.body, destination, repeats, node);
        let offer = self.offer(label, tags.cloned().collect(), condition, steps, node);
        self.effect(offer, self.span(&node.at));
        self.row.is_tagged_link = !is_in_sentence;
    }

    /// What an option does, which starts on a line of its own.
    fn option_steps(
        &mut self,
        body: &'a [Node],
        destination: Option<Destination>,
        repeats: bool,
        node: &Node,
    ) -> Vec<Step> {
        let (outer, span) = (
            (
                std::mem::take(&mut self.row),
                std::mem::take(&mut self.loops),
            ),
            self.span(&node.at),
        );
        let stays = destination.is_none() && !leaves(body, true);
        let steps = self.aside(|this| {
            this.steps
                .extend(stays.then(|| Step::new(StepKind::Stay(repeats), span)));
            this.block(body, false);
            this.end_line();
            match destination {
                Some(destination) => this.go(destination, &node.at),
                None if stays => this.offer_again(span),
                None => {}
            }
        });
        (self.row, self.loops) = outer;
        steps
    }

    /// What has been shown may have words that are links.
    fn offer_again(&mut self, span: Span) {
        if self.spots.is_empty() {
            return self.push(StepKind::Done, span);
        }
        self.push(
            StepKind::Let(STAYED.into(), Lowered::literal(true, span)),
            span,
        );
        self.push(StepKind::Goto(self.clicks_label().into()), span);
    }

    fn offer(
        &mut self,
        mut label: Vec<Piece>,
        tags: Vec<String>,
        when: Option<Lowered>,
        steps: Vec<Step>,
        node: &Node,
    ) -> StepKind<'static> {
        pieces::trim_start(&mut label);
        pieces::trim_end(&mut label, char::is_whitespace);
        let (text, args) = pieces::write(&label);
        let text = if text.is_empty() { "…".into() } else { text };
        let comment_at =
            (node.takes_comment && matches!(node.kind, Kind::Link(_))).then_some(node.at.end);
        let identity = Identity {
            kind: "link",
            text: &text,
            tags,
            span: self.span(&node.at),
            comment_at,
        };
        let mut line = self.shared.ids.line(self.unit, identity);
        (line.text, line.args) = (Some(text.into()), args);
        StepKind::Offer(
            vec![Choice::new(line, Guard::new(when, false), steps)],
            Vec::new(),
        )
    }

    /// A timer that leaves the page would hide its links, so it only fires when none is left.
    pub(super) fn later(&mut self, body: &'a [Node], span: Span) {
        if !leaves(body, false) {
            return self.block(body, false);
        }
        self.end_line();
        let loops = std::mem::take(&mut self.loops);
        let steps = self.aside(|this| {
            this.block(body, false);
            this.end_line();
            this.push(StepKind::Done, span);
        });
        self.loops = loops;
        self.push(
            StepKind::Offer(Vec::new(), vec![Arm::new(Guard::default(), span, steps)]),
            span,
        );
    }

    /// The words that are links when this unit shows them.
    pub(super) fn sought(&self) -> impl Iterator<Item = &'a Spot> + use<'a, '_> {
        let others = self
            .survey
            .spots
            .iter()
            .filter(|it| !self.spots.contains(*it));
        let others = others.take(if self.survey.is_included(self.index) {
            MOST_SOUGHT
        } else {
            0
        });
        (self.spots.iter().take(MOST_SOUGHT).chain(others).copied())
            .filter(|it| matches!(it, Spot::Words(_)))
    }

    pub(super) fn mark_seen(&mut self, spot: &Spot, node: &Node) {
        let span = self.span(&node.at);
        self.effect(set_mark(mark_of(spot), true, span), span);
    }

    pub(super) fn mark_words(&mut self, text: &str, node: &Node) {
        let is_in_text = |spot: &&Spot| matches!(spot, Spot::Words(words) if text.contains(words));
        for spot in Vec::from_iter(self.sought().filter(|_| !self.is_silent).filter(is_in_text)) {
            self.mark_seen(spot, node);
        }
    }

    pub(super) fn mark_value(&mut self, value: &Typed, node: &Node) {
        let span = self.span(&node.at);
        for spot in Vec::from_iter(
            self.spots
                .iter()
                .copied()
                .take(MOST_SOUGHT)
                .filter(|_| !self.is_silent),
        ) {
            if let Spot::Words(words) = spot {
                let has = Lowered::loose(
                    Operation::Has,
                    vec![value.expr.clone(), Lowered::literal(&**words, span)],
                    span,
                );
                self.effect(when(has, [set_mark(mark_of(spot), true, span)]), span);
            }
        }
    }

    fn click_mark(&self, click: usize) -> String {
        format!("{} {} {click}", self.unit.talk, self.labels.0.anchor())
    }

    pub(super) fn arm_click(&mut self, node: &'a Node) {
        if !self.is_silent {
            let span = self.span(&node.at);
            self.effect(
                set_mark(self.click_mark(self.clicks.len()), true, span),
                span,
            );
            self.clicks.push(node);
        }
    }

    fn clicks_label(&self) -> String {
        format!("{}-clicks", self.labels.0.anchor())
    }

    /// Offers each click whose macro has been reached and whose words have been shown, once.
    pub(super) fn offer_clicks(&mut self) {
        if self.spots.is_empty() {
            return;
        }
        let (whole, was_silent) = (self.unit.passage.span, std::mem::take(&mut self.is_silent));
        self.end_line();
        self.push(StepKind::Label(self.clicks_label().into()), whole);
        // What one holds may have more.
        let mut index = 0;
        while let Some(
            &node @ Node {
                kind: Kind::Click(spot, body),
                ..
            },
        ) = self.clicks.get(index)
        {
            let (span, mut label) = (self.span(&node.at), Vec::new());
            let words = |text: &str| Piece {
                content: Content::Verbatim(text.into()),
                styles: Default::default(),
            };
            match spot {
                Spot::Words(text) => label.push(words(text)),
                Spot::Hook(name) => match self.hooks(name).first() {
                    Some((_, body)) => self.pieces_of(body, &mut State::default(), &mut label),
                    None => label.push(words(name)),
                },
                Spot::Anywhere => {}
            }
            let steps = self.option_steps(body, None, false, node);
            let mut is_due = has_mark(self.click_mark(index), span);
            if *spot != Spot::Anywhere {
                is_due = Lowered::binary(BinaryOp::And, is_due, has_mark(mark_of(spot), span));
            }
            let offer = self.offer(label, Vec::new(), None, steps, node);
            self.push(
                when(
                    is_due,
                    [set_mark(self.click_mark(index), false, span), offer],
                ),
                span,
            );
            index += 1;
        }
        let has_stayed =
            Lowered::loose(Operation::Truth, vec![Lowered::local(STAYED, whole)], whole);
        self.push(when(has_stayed, [StepKind::Done]), whole);
        self.is_silent = was_silent;
    }
}
