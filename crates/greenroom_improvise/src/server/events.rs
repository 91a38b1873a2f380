//! The server-sent events of a chat completion.

use serde_json::Value;

use crate::backend::{BackendError, Piece};

pub(super) struct Events<F> {
    send: F,
    /// The start of a line that is not yet whole. It may end in the middle of a character.
    line: Vec<u8>,
    /// It is held back, because the count of tokens comes after it.
    ending: Option<Piece>,
    has_begun: bool,
}

impl<F: FnMut(Piece)> Events<F> {
    pub fn new(send: F) -> Self {
        Self {
            send,
            line: Vec::new(),
            ending: None,
            has_begun: false,
        }
    }

    /// Says whether the stream has declared its end.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<bool, BackendError> {
        for part in bytes.split_inclusive(|byte| *byte == b'\n') {
            self.line.extend_from_slice(part);
            if part.ends_with(b"\n") {
                let line = std::mem::take(&mut self.line);
                match line.strip_prefix(b"data:").map(<[u8]>::trim_ascii) {
                    Some(b"[DONE]") => {
                        self.ending.get_or_insert(Piece::End);
                        return Ok(true);
                    }
                    Some(b"") | None => {}
                    Some(data) => self.take(data)?,
                }
            }
        }
        Ok(false)
    }

    /// One event, or the whole answer of a server that does not stream.
    pub fn take(&mut self, data: &[u8]) -> Result<(), BackendError> {
        let event: Value = serde_json::from_slice(data).map_err(|_| not_a_completion())?;
        if let Some(why) = complaint(&event) {
            return Err(BackendError::Failed(format!("the server gave up: {why}")));
        }
        let choice = &event["choices"][0];
        self.has_begun |= choice.is_object();
        let message = choice.get("delta").unwrap_or(&choice["message"]);
        let text = |field: &str| message[field].as_str().filter(|text| !text.is_empty());
        if let Some(text) = text("content") {
            (self.send)(Piece::Text(text.into()));
        }
        if let Some(tokens) = event["usage"]["total_tokens"].as_u64() {
            (self.send)(Piece::Tokens(tokens));
        }
        let ending = match choice["finish_reason"].as_str() {
            _ if text("refusal").is_some() => Piece::Declined,
            Some("content_filter") => Piece::Declined,
            Some("length") => Piece::CutOff,
            Some("") | None => return Ok(()),
            Some(_) => Piece::End,
        };
        self.ending.get_or_insert(ending);
        Ok(())
    }

    pub fn end(mut self) -> Result<Piece, BackendError> {
        self.feed(b"\n").ok();
        match self.ending {
            _ if !self.has_begun => Err(not_a_completion()),
            ending => Ok(ending.unwrap_or(Piece::CutOff)),
        }
    }
}

fn not_a_completion() -> BackendError {
    BackendError::Failed("the server's answer is not a chat completion".into())
}

pub(super) fn complaint(body: &Value) -> Option<&str> {
    body["error"]["message"].as_str().or(body["error"].as_str())
}
