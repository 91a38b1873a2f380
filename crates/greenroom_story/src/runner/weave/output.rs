//! What a strand has said since its last line.

use std::sync::Arc;

use crate::{Line, RunError, RunErrorKind, beat::Joined, limits};

#[derive(Clone, Debug)]
enum Piece {
    Text(Line),
    Space,
    Break,
    Glue,
    Tag(Box<str>),
    /// What follows it is being kept, and is no part of the line.
    Capture,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Output {
    pieces: Vec<Piece>,
    captures: usize,
    /// Of the values in its text.
    bytes: usize,
    /// The line has a break in it, which glue or the end of a function may yet take back.
    pub has_break: bool,
}

/// Fragments, each with whether a space comes before it, and every tag.
#[derive(Default)]
pub(crate) struct Said {
    pub fragments: Vec<(bool, Line)>,
    pub tags: Vec<Box<str>>,
}

impl Output {
    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub fn is_capturing(&self) -> bool {
        self.captures > 0
    }

    /// Where the line, or the innermost capture, begins.
    pub fn start(&self) -> usize {
        let is_capture = |piece: &Piece| matches!(piece, Piece::Capture);
        let capture = self
            .is_capturing()
            .then(|| self.pieces.iter().rposition(is_capture));
        capture.flatten().map_or(0, |index| index + 1)
    }

    fn push(&mut self, piece: Piece) -> Result<(), RunError> {
        self.pieces.push(piece);
        if self.pieces.len() <= limits::FRAGMENTS {
            return super::super::present::within_text_limit(self.bytes);
        }
        let message = format!(
            "this line has more pieces than the limit of {}; look for a loop that never ends its line",
            limits::FRAGMENTS
        );
        Err(RunError::new(RunErrorKind::Limit, message))
    }

    /// The pieces since the last text, last first.
    fn tail(&self) -> impl Iterator<Item = &Piece> {
        let pieces = self.pieces.iter().rev();
        pieces.take_while(|piece| !matches!(piece, Piece::Text(_) | Piece::Capture))
    }

    /// Keeps only some of the pieces after the last text, and not before `from`.
    fn sift_tail(&mut self, from: usize, mut keep: impl FnMut(&Piece) -> bool) {
        let start = (self.len() - self.tail().count()).max(from.min(self.len()));
        let tail = self.pieces.split_off(start);
        self.pieces
            .extend(tail.into_iter().filter(|piece| keep(piece)));
        if self.has_break && !self.is_capturing() {
            let remains = self.tail().any(|piece| matches!(piece, Piece::Break));
            self.has_break = remains;
        }
    }

    /// `bytes` is how long it may come to be.
    pub fn text(&mut self, line: Line, bytes: usize) -> Result<(), RunError> {
        self.sift_tail(0, |piece| !matches!(piece, Piece::Glue));
        self.has_break &= self.is_capturing();
        self.bytes += bytes;
        self.push(Piece::Text(line))
    }

    pub fn space(&mut self) -> Result<(), RunError> {
        match self.pieces.last() {
            None | Some(Piece::Space) => Ok(()),
            _ => self.push(Piece::Space),
        }
    }

    /// Marks the space after the last text as part of it, so that no trimming takes it.
    pub fn firm_space(&mut self) {
        if let Some(Piece::Text(line)) = self.pieces.last_mut() {
            line.has_space_after = true;
        }
    }

    pub fn tag(&mut self, tag: Box<str>) -> Result<(), RunError> {
        self.bytes += tag.len();
        self.push(Piece::Tag(tag))
    }

    /// Takes back the last break, with the spaces after it, and stops any more until there is text.
    pub fn glue(&mut self) -> Result<(), RunError> {
        let mut is_past_break = false;
        self.sift_tail(0, |piece| {
            is_past_break |= matches!(piece, Piece::Break);
            match piece {
                Piece::Break => false,
                Piece::Space => !is_past_break,
                _ => true,
            }
        });
        match self.pieces.last() {
            Some(Piece::Glue) => Ok(()),
            _ => self.push(Piece::Glue),
        }
    }

    /// Whether the break counts, and is the first of the line.
    pub fn end_line(&mut self) -> Result<bool, RunError> {
        let is_moot = |piece: &Piece| matches!(piece, Piece::Glue | Piece::Break);
        if self.tail().any(is_moot) || self.tail().count() == self.len() {
            return Ok(false);
        }
        self.has_break |= !self.is_capturing();
        self.push(Piece::Break).map(|()| !self.is_capturing())
    }

    /// Drops the breaks and spaces at the end of what a function said, which began at `from`.
    pub fn trim(&mut self, from: usize) {
        // A space that begins a capture belongs to the option's own text.
        let is_past_start = from == 0 && self.is_capturing();
        let from = if is_past_start {
            self.start() + 1
        } else {
            from
        };
        self.sift_tail(from, |piece| !matches!(piece, Piece::Break | Piece::Space));
    }

    pub fn capture(&mut self) -> Result<(), RunError> {
        self.captures += 1;
        self.push(Piece::Capture)
    }

    /// Ends the innermost capture, if there is one.
    pub fn release(&mut self) -> Said {
        if !self.is_capturing() {
            return Said::default();
        }
        let pieces = self.pieces.split_off(self.start());
        self.pieces.pop();
        self.captures -= 1;
        if self.is_empty() {
            self.bytes = 0;
        }
        Said::of(pieces.into_iter())
    }

    /// Ends the line.
    pub fn take(&mut self) -> Said {
        (self.captures, self.bytes, self.has_break) = (0, 0, false);
        Said::of(self.pieces.drain(..))
    }
}

impl Said {
    fn of(pieces: impl Iterator<Item = Piece>) -> Self {
        let (mut said, mut is_spaced) = (Self::default(), false);
        for piece in pieces {
            match piece {
                Piece::Text(line) => {
                    said.tags.extend(line.tags().map(Box::from));
                    let before = std::mem::replace(&mut is_spaced, line.has_space_after);
                    said.fragments.push((before, line));
                }
                Piece::Space | Piece::Break => is_spaced = true,
                Piece::Tag(tag) => said.tags.push(tag),
                Piece::Glue | Piece::Capture => {}
            }
        }
        said
    }

    /// As text in the base locale.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for (is_spaced, line) in &self.fragments {
            text.extend(is_spaced.then_some(' '));
            text.extend(line.written_speaker().map(|name| format!("{name}: ")));
            let (story, base) = (&line.story, line.story.base_locale());
            let marked = story
                .texts
                .marked(&story.graph, line.record(), line.values(), base);
            text.push_str(marked.finish(false, base).text());
        }
        let last = self.fragments.last();
        text.extend(last.filter(|(_, line)| line.has_space_after).map(|_| ' '));
        text
    }

    /// The line, or else the tags that have no line to go with.
    pub fn into_line(mut self) -> Result<Line, Vec<Box<str>>> {
        if self.fragments.is_empty() {
            return Err(self.tags);
        }
        let (_, first) = self.fragments.remove(0);
        Ok(self.following(first))
    }

    /// A line that begins with `first`. The tags are all of the line's.
    pub fn following(self, mut first: Line) -> Line {
        if self.fragments.is_empty() && self.tags.len() == first.tags().count() {
            return first;
        }
        first.joined = Some(Arc::new(Joined {
            rest: self.fragments,
            tags: self.tags,
        }));
        first.name_tagged_speaker();
        first
    }
}
