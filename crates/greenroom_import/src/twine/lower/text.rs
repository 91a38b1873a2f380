//! Gathers text into lines. A line is kept whole where it can be, for its translator and its actor,
//! so what is done in the middle of one is done after it.

use std::rc::Rc;

use greenroom_story::source::{Fragment, Operation, Span, Speaker, StepKind};

use super::ahead::is_only_text;
use super::ids::Identity;
use super::pieces::{self, Content, Name, Piece, Styles};
use super::values::{Lowered, Typed};
use super::{Lowering, Step};
use crate::twine::syntax::{Expr, Kind, Node};
use crate::twine::variables::Type;

/// Styles that are opened and never closed are ignored past this many.
const MOST_STYLES: usize = 12;
const SPEAKER_TAG: &str = "speaker:";
/// What stands between links that are no part of a sentence.
const SEPARATORS: &str = "|•·*>-–—/,»→";

/// What is known of the line that the flow has come to.
#[derive(Clone, Default)]
pub(super) struct State {
    /// Some way here has said something on it, and whether every way has.
    pub may_be_open: bool,
    is_open: bool,
    /// A link here would be inside a sentence.
    pub is_in_sentence: bool,
    /// The last thing on it was a link that left no words.
    is_after_link: bool,
    /// Who was named before a branch, and has yet to say anything.
    pub speaker: Option<String>,
    pub styles: Styles,
}

#[derive(Default)]
pub(super) struct Row {
    pub state: State,
    pub pieces: Vec<Piece>,
    span: Option<Span>,
    pub tags: Vec<String>,
    /// The comments that come next belong to a link, which has taken them.
    pub is_tagged_link: bool,
    comment_at: Option<usize>,
    /// What waits for the pieces to be said, and whether any of it changes a value.
    after: Vec<Step>,
    has_changes: bool,
}

impl State {
    /// What holds after either of two ways.
    pub fn meet(self, other: &Self) -> Self {
        Self {
            may_be_open: self.may_be_open || other.may_be_open,
            is_open: self.is_open && other.is_open,
            is_in_sentence: self.is_in_sentence || other.is_in_sentence,
            is_after_link: self.is_after_link || other.is_after_link,
            speaker: self.speaker.or(other.speaker.clone()),
            styles: self.styles,
        }
    }

    pub fn restyle(&mut self, kind: &Kind) {
        let styles = Rc::make_mut(&mut self.styles);
        match kind {
            Kind::Open(name, value) if styles.len() < MOST_STYLES => {
                styles.push((name, value.clone()))
            }
            Kind::Close(name) if let Some(at) = styles.iter().rposition(|it| it.0 == *name) => {
                _ = styles.remove(at)
            }
            _ => {}
        }
    }
}

impl Row {
    /// The speaker, if `Name:` is all that the line has so far.
    pub fn only_name(&self) -> Option<Name> {
        if self.state.may_be_open || self.pieces.len() > 20 {
            return None;
        }
        let mut said = self.pieces.clone();
        pieces::trim_start(&mut said);
        pieces::take_speaker(&mut said, true).filter(|_| said.is_empty())
    }

    /// Whether all that it has is a bullet, a quote, or a number or a letter such as `1.` or `a)`.
    pub fn is_only_a_marker(&self) -> bool {
        let texts = self
            .pieces
            .iter()
            .map(|it| it.text().filter(|it| it.len() < 200));
        let Some(text) = (self.pieces.len() < 20)
            .then(|| texts.collect::<Option<String>>())
            .flatten()
        else {
            return false;
        };
        let text = text.trim_matches(|it: char| {
            it.is_whitespace() || SEPARATORS.contains(it) || "\"“([".contains(it)
        });
        let is_number =
            |it: &str| !it.is_empty() && it.len() < 3 && it.bytes().all(|it| it.is_ascii_digit());
        let is_letter = |it: &str| it.chars().count() == 1;
        text.is_empty()
            || text.strip_suffix(['.', ')']).is_some_and(is_number)
            || text.strip_suffix(')').is_some_and(is_letter)
    }

    pub fn has_text(&self) -> bool {
        self.span.is_some()
    }
}

impl Lowering<'_> {
    /// The pieces of nodes that are only read for their text, as a label's are.
    pub(super) fn pieces_of(&mut self, nodes: &[Node], state: &mut State, out: &mut Vec<Piece>) {
        for node in nodes {
            let content = match &node.kind {
                Kind::Text(text) | Kind::Verbatim(text) => Content::Verbatim(text.clone()),
                Kind::Break | Kind::Wrap => Content::Verbatim(" ".into()),
                Kind::Print(value) => self.shown(value, node),
                Kind::If(arms) => self.variants(arms, node, state),
                Kind::Attached(_, body) | Kind::Hook { body, .. } => {
                    self.pieces_of(body, state, out);
                    continue;
                }
                kind => {
                    state.restyle(kind);
                    continue;
                }
            };
            out.push(Piece {
                content,
                styles: state.styles.clone(),
            });
        }
    }

    fn variants(
        &mut self,
        arms: &[(Option<Expr>, Vec<Node>)],
        node: &Node,
        state: &State,
    ) -> Content {
        let (mut tests, mut variants) = (Vec::new(), Vec::new());
        for (when, body) in arms {
            let mut pieces = Vec::new();
            self.pieces_of(body, &mut state.clone(), &mut pieces);
            variants.push(pieces);
            match when {
                Some(when) => tests.push(self.condition(when, &node.at)),
                None => break,
            }
        }
        variants.resize(tests.len() + 1, Vec::new());
        let span = self.span(&node.at);
        tests.extend(tests.is_empty().then(|| Lowered::literal(true, span)));
        Content::Variants(Lowered::loose(Operation::First, tests, span), variants)
    }

    /// A word that starts with `_`, and that nothing sets, was not meant as a variable.
    pub(super) fn shown(&mut self, value: &Expr, node: &Node) -> Content {
        if let Expr::Variable(name) = value
            && name.starts_with('_')
            && name != "_contents"
            && !self
                .variables
                .get(self.index, name)
                .is_some_and(|it| it.is_set)
        {
            return Content::Verbatim(name.clone());
        }
        match self.value(value, &node.at) {
            // The story's own form is `True`.
            Some(value) if value.of_type == Type::Bool => Content::Value(Typed {
                expr: value.to(Type::Text),
                of_type: Type::Text,
            }),
            Some(value) => Content::Value(value),
            None => Content::Verbatim(String::new()),
        }
    }

    /// Adds a branch in the middle of a line as variants of it, if it only has text.
    pub(super) fn add_variants(&mut self, arms: &[(Option<Expr>, Vec<Node>)], node: &Node) -> bool {
        let fits = !self.is_silent && self.row.has_text() && self.sought().next().is_none();
        if !fits || !arms.iter().all(|(_, body)| is_only_text(body)) {
            return false;
        }
        let content = self.variants(arms, node, &self.row.state.clone());
        self.add(content, node);
        true
    }

    pub(super) fn add(&mut self, content: Content, node: &Node) {
        let styles = self.row.state.styles.clone();
        self.add_piece(Piece { content, styles }, node);
    }

    pub(super) fn add_piece(&mut self, piece: Piece, node: &Node) {
        let is_separator = piece
            .text()
            .is_some_and(|it| !it.contains(char::is_alphanumeric));
        if self.is_silent || (is_separator && self.row.state.is_after_link) {
            return;
        }
        if piece.text().is_none() && self.row.has_changes {
            self.say(false);
        }
        let (span, row) = (self.span(&node.at), &mut self.row);
        if !piece.is_blank() {
            let text = piece
                .text()
                .unwrap_or("a")
                .trim_end_matches(|it: char| it.is_whitespace() || "\"'”’»)".contains(it));
            let has_words = row.state.is_in_sentence || text.contains(char::is_alphabetic);
            row.state.is_in_sentence =
                has_words && !text.ends_with(['.', '!', '?', ':', '…', '。', '！', '？', '：']);
            row.state.is_after_link = false;
            row.span = Some(row.span.map_or(span, |first| first.to(span)));
            row.comment_at = node.takes_comment.then_some(node.at.end).or(row.comment_at);
        }
        row.pieces.push(piece);
    }

    /// A link that is no part of a sentence takes its bullet or its bars with it.
    pub(super) fn drop_separators(&mut self) {
        let row = &mut self.row;
        if row.is_only_a_marker() {
            self.drop_text();
        } else if pieces::trim_end(&mut row.pieces, |it| {
            it.is_whitespace() || SEPARATORS.contains(it)
        }) {
            let styles = row.state.styles.clone();
            row.pieces.push(Piece {
                content: Content::Text(" ".into()),
                styles,
            });
        }
        self.row.state.is_after_link = true;
    }

    /// Adds a step that does something, once the text before it has been said.
    pub(super) fn effect(&mut self, kind: StepKind<'static>, span: Span) {
        match self.row.has_text() {
            true => self.row.after.push(Step::new(kind, span)),
            false => self.push(kind, span),
        }
    }

    /// The same for one that changes what later text may show.
    pub(super) fn change(&mut self, kind: StepKind<'static>, span: Span) {
        self.row.has_changes |= self.row.has_text();
        self.effect(kind, span);
    }

    /// Says what comes before a branch. A name alone waits for the text in its arms.
    pub(super) fn say_before_branch(&mut self) {
        if let Some(Name::Written(name)) = self.row.only_name() {
            self.row.state.speaker = Some(name);
            return self.drop_text();
        }
        self.say(false);
    }

    /// Says what comes before text that is written elsewhere, and so does not know its speaker.
    pub(super) fn say_before_call(&mut self, span: Span) {
        self.say(false);
        if let Some(name) = self
            .row
            .state
            .speaker
            .clone()
            .filter(|_| !self.row.state.is_open)
        {
            self.push(
                StepKind::Tag(Lowered::literal(format!("{SPEAKER_TAG}{name}"), span)),
                span,
            );
        }
    }

    fn drop_text(&mut self) {
        let row = &mut self.row;
        (row.pieces, row.span, row.comment_at) = (Vec::new(), None, None);
        for step in std::mem::take(&mut row.after) {
            self.push(step.kind, step.span);
        }
    }

    pub(super) fn end_line(&mut self) {
        self.say(true);
        let styles = std::mem::take(&mut self.row.state.styles);
        self.row.state = State {
            styles,
            ..State::default()
        };
    }

    /// Says what has been gathered, and then does what has waited for that.
    pub(super) fn say(&mut self, ends_line: bool) {
        let state = self.row.state.clone();
        let Row {
            mut pieces,
            span,
            mut tags,
            comment_at,
            after,
            ..
        } = std::mem::take(&mut self.row);
        self.row.state = state.clone();
        let is_spaced = pieces::trim_start(&mut pieces) && state.may_be_open;
        let Some(span) = span else {
            let span = self.unit.passage.span;
            if ends_line && state.may_be_open {
                for tag in tags {
                    self.push(StepKind::Tag(Lowered::literal(tag, span)), span);
                }
                return self.push(StepKind::Break, span);
            }
            self.row.tags = tags;
            if is_spaced {
                self.push(StepKind::Space, span);
            }
            return;
        };
        let has_space_after = pieces::trim_end(&mut pieces, char::is_whitespace);
        let text = pieces::write(&pieces).0;
        let speaker = match &self.speaker {
            _ if state.is_open => None,
            _ if let Some(name) = &state.speaker => {
                // The tag keeps the name out of the text, if an arm has begun the line.
                tags.extend(state.may_be_open.then(|| format!("{SPEAKER_TAG}{name}")));
                Some(Name::Written(name.clone()))
            }
            Some(name) => (!state.may_be_open).then(|| Name::Written(name.clone())),
            None => pieces::take_speaker(&mut pieces, !ends_line),
        };
        let mut line = self.shared.ids.line(
            self.unit,
            Identity {
                kind: "line",
                text: &text,
                tags,
                span,
                comment_at,
            },
        );
        // Tags with no text would be a command.
        let is_solid = speaker.is_some()
            || pieces
                .iter()
                .any(|it| it.text().is_some() && !it.is_blank());
        if !state.is_open && self.unit.is_page() {
            let own = self.unit.passage.tags.iter().filter(|it| *it != "nobr");
            let own = own.filter(|it| is_solid || it.starts_with(SPEAKER_TAG));
            line.tags.extend(own.map(|it| it.clone().into()));
        }
        let tagged = line
            .tags
            .iter()
            .find_map(|it| it.strip_prefix(SPEAKER_TAG))
            .filter(|it| !it.is_empty());
        let speaker = speaker.or(tagged
            .filter(|_| !state.is_open)
            .map(|it| Name::Written(it.into())));
        if !matches!((&speaker, tagged), (Some(Name::Written(name)), Some(tagged)) if name == tagged)
        {
            line.tags.retain(|it| !it.starts_with(SPEAKER_TAG));
        }
        line.speaker = speaker.map(|name| match name {
            Name::Written(name) => Speaker::Named(name.into()),
            Name::Computed(name) => Speaker::Computed(name.into()),
        });
        let (text, args) = pieces::write(&pieces);
        (line.text, line.args) = (Some(text.into()), args);
        let mut fragment = Fragment::new(line);
        (fragment.space_before, fragment.ends_line) = (is_spaced, ends_line);
        fragment.space_after = has_space_after && !ends_line && !pieces.is_empty();
        self.push(StepKind::Say(fragment), span);
        (self.row.state.may_be_open, self.row.state.is_open) = (true, true);
        for step in after {
            self.push(step.kind, step.span);
        }
    }
}
