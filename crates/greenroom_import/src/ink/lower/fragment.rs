//! Makes as few fragments of a line as it can, so that each is worth translating.
//!
//! Text, values, and alternatives that hold only those, become one text with variants. Glue, a
//! divert or a function that says something ends it.

use std::borrow::Cow;
use std::fmt::Write;

use greenroom_story::source::{
    Argument, Arm, BinaryOp, Expr, Fragment, Guard, Line, Operation, Span, Speaker, StepKind,
};

use super::expression::{loose, loosely};
use super::{Lowering, Nodes, Steps, push, wording};
use crate::ink::comments::is_blank;
use crate::ink::syntax::{self, Alternatives, Choice, ExprKind, Node, Picker};
use crate::rich_text;

/// Deeper or longer variants are more than a translator, or Fluent, can take in one text.
const DEEPEST: usize = 3;
const MOST_PIECES: usize = 40;

/// A fragment's text and values, as they are gathered.
#[derive(Default)]
struct Draft<'s> {
    text: String,
    args: Vec<Argument<'s>>,
    /// Whether each value is put in a local, so that it is worked out in its turn or not at all.
    keeps_values: bool,
    has_markup: bool,
}

fn is_space(node: &Node) -> bool {
    matches!(node, Node::Text(text, _) if wording::is_space(text))
}

fn is_tag(node: &Node) -> bool {
    matches!(node, Node::Tag(..))
}

impl<'a, 's> Lowering<'a, 's> {
    /// How many of these nodes make one fragment. None do if the first is a statement.
    pub(super) fn fragment_length(&self, nodes: Nodes<'_, 'a, 's>, is_label: bool) -> usize {
        let (mut length, mut room) = (0, MOST_PIECES);
        for node in nodes {
            let fits = match node {
                Node::Tag(..) => wording::fixed_tag(node).is_some(),
                // What the function says comes first, and its result begins the fragment.
                Node::Print(value) if self.may_say(value) => {
                    length == 0 && !is_label && self.may_give(value)
                }
                _ if is_space(node) && self.own().is_function() => return length.max(1),
                _ => self.is_inline(node, 0, &mut room),
            };
            if !fits {
                break;
            }
            length += 1;
        }
        // Alternatives that stand alone are whole lines, each with its own speaker and recording.
        let mut words = nodes[..length]
            .iter()
            .enumerate()
            .filter(|(_, it)| !is_space(it) && !is_tag(it));
        match (words.next(), words.next()) {
            (Some((index, Node::Alternatives(_))), None) if !is_label => index,
            _ => length,
        }
    }

    fn is_inline(&self, node: &'a Node<'s>, depth: usize, room: &mut usize) -> bool {
        let mut take_room = || room.checked_sub(1).map(|left| *room = left).is_some();
        match node {
            // The end of a function drops blanks that stand alone, so they must stay apart.
            Node::Text(text, _) => !(self.own().is_function() && wording::is_space(text)),
            Node::Print(value) => take_room() && !self.may_say(value),
            Node::Alternatives(it) => {
                let has_room =
                    !it.is_block && depth < DEEPEST && it.branches.iter().all(|_| take_room());
                let mut inner = it.branches.iter().flat_map(|branch| &branch.body);
                has_room
                    && !node.has_expr(|it| self.may_say(it))
                    && inner.all(|it| self.is_inline(it, depth + 1, room))
            }
            _ => false,
        }
    }

    /// A whole line that needs no more than its speaker taking off, as most do.
    #[inline(always)]
    pub(super) fn plain_line(
        &mut self,
        text: &'s str,
        span: Span,
        is_spoken: bool,
    ) -> Option<Line<'s>> {
        let is_trimmed = !(text.is_empty() || text.starts_with(' ') || text.ends_with(' '));
        if !(is_trimmed && wording::is_ready(text)) {
            return None;
        }
        let (id, is_derived) = self.ids.fragment(span, text);
        let split = (is_spoken && self.reads_speakers)
            .then(|| wording::split_speaker(text))
            .flatten();
        let mut line = Line::new(id, span);
        line.speaker = split.map(|(name, _)| Speaker::Named(name.into()));
        line.text = Some(split.map_or(text, |(_, rest)| rest).into());
        line.id_is_derived = is_derived;
        Some(line)
    }

    pub(super) fn say(
        &mut self,
        nodes: Nodes<'_, 'a, 's>,
        starts_line: bool,
        ends_line: bool,
        steps: &mut Steps<'s>,
    ) {
        let is_word = |node: &&Node| !is_space(node) && !is_tag(node);
        let first = nodes.iter().position(is_word).unwrap_or(nodes.len());
        let end = nodes
            .iter()
            .rposition(is_word)
            .map_or(first, |last| last + 1);
        let space = |nodes: Nodes, steps: &mut Steps<'s>| {
            if let Some(Node::Text(_, span)) = nodes
                .iter()
                .find(|it| matches!(it, Node::Text(text, _) if !wording::plain(text).is_empty()))
            {
                push(steps, StepKind::Space, *span);
            }
        };
        space(&nodes[..first], steps);
        let (span, count) = (span_of(nodes[first.min(nodes.len() - 1)]), steps.len());
        if first == end {
            for tag in tags(nodes) {
                push(steps, StepKind::Tag(Expr::literal(&*tag, span)), span);
            }
        } else {
            let is_whole = ends_line && nodes[end..].iter().all(|it| is_tag(it));
            let mut fragment = self.fragment(
                &nodes[first..end],
                tags(nodes),
                (starts_line, ends_line),
                false,
                steps,
            );
            fragment.ends_line = is_whole;
            push(steps, StepKind::Say(fragment), span);
            if is_whole {
                return;
            }
        }
        space(&nodes[end..], steps);
        if ends_line && (steps.len() > count || !super::leaves(steps)) {
            push(steps, StepKind::Break, span);
        }
    }

    /// The text of an option. Whatever cannot be part of it is captured, to follow it.
    pub(super) fn label(
        &mut self,
        choice: &'a Choice<'s>,
        keeps_values: bool,
        steps: &mut Steps<'s>,
    ) -> Line<'s> {
        let is_spoken = !choice.shared.is_empty();
        if let ([Node::Text(text, span)], []) | ([], [Node::Text(text, span)]) =
            (&choice.shared[..], &choice.offered[..])
            && let Some(line) = self.plain_line(text, *span, is_spoken)
        {
            return line;
        }
        let nodes = Vec::from_iter(choice.shared.iter().chain(&choice.offered));
        let (own, rest) = nodes.split_at(self.fragment_length(&nodes, true));
        let words = Vec::from_iter(own.iter().copied().filter(|it| !is_tag(it)));
        let fragment = match words.is_empty() {
            true => self.blank(choice.bullet.span, tags(own)),
            false => self.fragment(
                &words,
                tags(own),
                (is_spoken, rest.is_empty()),
                keeps_values || !rest.is_empty(),
                steps,
            ),
        };
        if !rest.is_empty() {
            push(steps, StepKind::Capture, fragment.line.span);
            if fragment.space_after {
                push(steps, StepKind::Space, fragment.line.span);
            }
            self.content(rest, false, steps);
        }
        fragment.line
    }

    fn blank(&mut self, span: Span, tags: Vec<Cow<'s, str>>) -> Fragment<'s> {
        let (id, is_derived) = self.ids.fragment(span, "");
        let mut line = Line::new(id, span);
        (line.id_is_derived, line.tags, line.text) = (is_derived, tags, Some("".into()));
        Fragment::new(line)
    }

    /// `edges` says whether it is at the start of its line, and at the end.
    fn fragment(
        &mut self,
        mut nodes: Nodes<'_, 'a, 's>,
        tags: Vec<Cow<'s, str>>,
        edges: (bool, bool),
        keeps_values: bool,
        steps: &mut Steps<'s>,
    ) -> Fragment<'s> {
        let mut fragment = self.blank(span_of(nodes[0]).to(span_of(nodes[nodes.len() - 1])), tags);
        let line = &mut fragment.line;
        let tagged = line
            .tags
            .iter()
            .filter_map(|it| wording::key_and_value(it))
            .find(|it| it.0 == "speaker" && !it.1.is_empty());
        line.speaker = tagged.map(|(_, name)| Speaker::Named(name.to_owned().into()));
        let reads_speaker = self.reads_speakers && edges.0 && line.speaker.is_none();
        let (mut opening, mut is_ready) = (Cow::Borrowed(""), false);
        if let [Node::Print(name), Node::Text(text, _), rest @ ..] = nodes
            && let Some(text) = text
                .strip_prefix(": ")
                .filter(|_| reads_speaker && self.is_text_variable(name))
        {
            line.speaker = Some(Speaker::Computed(Box::new(self.value(name, steps))));
            (opening, nodes) = (wording::plain(text), rest);
        } else if let [Node::Text(text, _), rest @ ..] = nodes {
            is_ready = wording::is_ready(text);
            (opening, nodes) = (
                if is_ready {
                    (*text).into()
                } else {
                    wording::plain(text)
                },
                rest,
            );
            fragment.space_before = opening.starts_with(is_blank);
            opening = part(opening, |it| it.trim_start_matches(is_blank));
            let has_more = |rest: &str| !(rest.is_empty() && nodes.is_empty() && edges.1);
            if let Some((name, rest)) =
                wording::split_speaker(&opening).filter(|it| reads_speaker && has_more(it.1))
            {
                let (name, rest) = (name.len(), opening.len() - rest.len());
                line.speaker = Some(Speaker::Named(part(opening.clone(), |it| &it[..name])));
                opening = part(opening, |it| &it[rest..]);
            }
        }
        let mut text = opening;
        if !(nodes.is_empty() && is_ready) {
            let mut draft = Draft {
                keeps_values: keeps_values || nodes.iter().any(|it| self.needs_steps(it)),
                has_markup: text.contains("[/")
                    || text.contains("/]")
                    || nodes.iter().any(|it| wording::has_markup(it)),
                ..Draft::default()
            };
            wording::push_text(&text, false, draft.has_markup, &mut draft.text);
            nodes
                .iter()
                .for_each(|node| self.draft(node, false, &mut draft, steps));
            (text, line.args) = (
                rich_text::fragment_to_markup(draft.text, edges.1).into(),
                draft.args,
            );
        }
        fragment.space_after = text.ends_with(' ');
        line.text = Some(part(text, |it| it.trim_matches(' ')));
        fragment
    }

    fn draft(
        &mut self,
        node: &'a Node<'s>,
        is_variant: bool,
        draft: &mut Draft<'s>,
        steps: &mut Steps<'s>,
    ) {
        let (value, name) = match node {
            Node::Text(text, _) => {
                return wording::push_text(
                    &wording::plain(text),
                    is_variant,
                    draft.has_markup,
                    &mut draft.text,
                );
            }
            Node::Print(value) => (
                self.value(value, steps),
                variable_name(value).map(greenroom_story::fluent_key),
            ),
            Node::Alternatives(it) => (
                self.selector(it, steps),
                Some(format!("variant{}", draft.args.len()).into()),
            ),
            _ => return,
        };
        let value = loosely(if draft.keeps_values {
            self.keep(value, steps)
        } else {
            value
        });
        let mut argument = Argument::from(value.clone());
        argument.name = name.filter(|name| {
            !name.starts_with("arg") && draft.args.iter().all(|it| it.name.as_ref() != Some(name))
        });
        // Writing to a string cannot fail.
        let _ = write!(draft.text, "{{{}", draft.args.len());
        draft.args.push(argument);
        if let Node::Alternatives(it) = node {
            self.variants(it, &value, draft, steps);
        }
        draft.text.push('}');
    }

    fn variants(
        &mut self,
        alternatives: &'a Alternatives<'s>,
        selector: &Expr<'s>,
        draft: &mut Draft<'s>,
        steps: &mut Steps<'s>,
    ) {
        let (span, mut arms) = (alternatives.span, Vec::new());
        for (index, branch) in alternatives.branches.iter().enumerate() {
            let mut inner = Vec::new();
            draft.text.push('|');
            branch
                .body
                .iter()
                .for_each(|node| self.draft(node, true, draft, &mut inner));
            if !inner.is_empty() {
                let when = loose(
                    Operation::Binary(BinaryOp::Equal),
                    vec![selector.clone(), Expr::literal(index as f64, span)],
                    span,
                );
                arms.push(Arm::new(Guard::new(Some(when), false), span, inner));
            }
        }
        let may_be_nothing = match alternatives.picker {
            Picker::Sequence(kind) => matches!(kind, Operation::Once | Operation::ShuffleOnce),
            _ => alternatives.branches.len() == 1,
        };
        draft.text.extend(may_be_nothing.then_some('|'));
        if !arms.is_empty() {
            push(steps, StepKind::Branch(arms), span);
        }
    }

    /// The number of the branch that a sequence, or a conditional within a line, takes.
    pub(super) fn selector(
        &mut self,
        alternatives: &'a Alternatives<'s>,
        steps: &mut Steps<'s>,
    ) -> Expr<'s> {
        let (span, branches) = (alternatives.span, &alternatives.branches);
        if let Picker::Sequence(kind) = alternatives.picker {
            let (name, length) = (self.ids.sequence(span), branches.len().max(1) as f64);
            return loose(
                kind,
                vec![Expr::literal(name, span), Expr::literal(length, span)],
                span,
            );
        }
        let conditions = Vec::from_iter(branches.iter().filter_map(|it| it.condition.as_ref()));
        loose(Operation::First, self.values(&conditions, steps), span)
    }

    /// Whether a piece of a line cannot be worked out by one expression that is always evaluated.
    pub(super) fn needs_steps(&self, node: &'a Node<'s>) -> bool {
        let is_harmless = |node: &Node| match node {
            Node::Print(value) => matches!(value.kind, ExprKind::Name(_)),
            other => matches!(other, Node::Text(..)),
        };
        node.has_expr(|it| self.takes_steps(it))
            || matches!(node, Node::Alternatives(it) if !it.branches.iter().flat_map(|it| &it.body).all(is_harmless))
    }

    fn is_text_variable(&self, value: &syntax::Expr<'s>) -> bool {
        let start = variable_name(value)
            .filter(|name| !self.locals.contains(name))
            .and_then(|name| {
                let variable = self.program.variables.get(name).copied().flatten();
                variable.or(self.program.constants.get(name).copied())
            });
        start.is_some_and(|it| matches!(it.kind, ExprKind::Text(_)))
    }
}

fn variable_name<'s>(value: &syntax::Expr<'s>) -> Option<&'s str> {
    match &value.kind {
        ExprKind::Name(path) if path.parts.len() == 1 => Some(path.parts[0]),
        _ => None,
    }
}

/// Some of a text, which stays borrowed if that was.
fn part<'s>(text: Cow<'s, str>, cut: impl Fn(&str) -> &str) -> Cow<'s, str> {
    match text {
        Cow::Borrowed(text) => cut(text).into(),
        Cow::Owned(text) => cut(&text).to_owned().into(),
    }
}

fn tags<'s>(nodes: Nodes<'_, '_, 's>) -> Vec<Cow<'s, str>> {
    let tags = nodes.iter().filter_map(|node| wording::fixed_tag(node));
    tags.filter(|tag| !tag.is_empty() && !tag.starts_with("line:"))
        .collect()
}

fn span_of(node: &Node) -> Span {
    match node {
        Node::Text(_, span) | Node::Tag(_, span) => *span,
        Node::Print(value) => value.span,
        Node::Alternatives(it) => it.span,
        _ => Span::default(),
    }
}
