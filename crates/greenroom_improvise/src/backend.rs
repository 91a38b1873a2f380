//! What a language model has to do.

use std::time::Duration;

/// Work that is under way. A call never blocks, and gives `None` while nothing new has come.
/// Dropping it must stop the work.
pub type Pending<T> = Box<dyn FnMut() -> Option<Result<T, BackendError>> + Send + Sync>;

/// A language model, in the game's process or elsewhere.
///
/// Its methods are called during a frame, so they start the work and return. Deadlines, budgets and
/// guards are applied for it.
pub trait Backend: Send + Sync + 'static {
    /// Starts a reply: any number of [`Piece::Text`], and then a piece that ends it, or an error.
    /// The text is JSON that fits [`Prompt::schema`], or else just the words.
    fn chat(&self, prompt: &Prompt) -> Pending<Piece>;

    /// Starts to find one vector for each text, in order, for matching typed words to options.
    fn embed(&self, _model: &str, _texts: &[String]) -> Pending<Vec<Vec<f32>>> {
        let error = BackendError::Failed("this back end has no embeddings".into());
        Box::new(move || Some(Err(error.clone())))
    }
}

/// Everything that a model is told.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prompt {
    /// The name that the [`Tier`](crate::Tier) gives the model.
    pub model: String,
    /// The instructions, any earlier exchanges, and then what to answer.
    pub messages: Vec<Message>,
    pub(crate) schema: serde_json::Value,
    /// The most tokens to write.
    pub max_tokens: u32,
    /// It follows from the story's seed and the number of requests so far.
    pub seed: u32,
}

impl Prompt {
    /// The JSON Schema of a reply: an object with `gesture`, `mood` and `speech`.
    pub fn schema(&self) -> String {
        self.schema.to_string()
    }
}

/// One turn of a [`Prompt`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Message {
    /// Whose turn it is.
    pub role: Role,
    /// Its text.
    pub content: String,
}

/// Whose turn a [`Message`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// The instructions and the lore.
    System,
    /// What there is to answer, as JSON. The player's words are only ever here.
    User,
    /// What the model said before.
    Assistant,
}

/// A part of a model's reply.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Piece {
    /// More text, split anywhere.
    Text(String),
    /// What the prompt and the reply came to, in tokens. Without it, the budget uses an estimate.
    Tokens(u64),
    /// The reply is whole.
    End,
    /// The reply stopped before its end.
    CutOff,
    /// The model or its host would not answer.
    Declined,
}

/// Why a back end gave no reply. It is logged, so it must hold no key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BackendError {
    /// It asked for fewer requests, and perhaps said how long to wait.
    #[error("the server asks for fewer requests")]
    RateLimited(Option<Duration>),
    /// Anything else.
    #[error("{0}")]
    Failed(String),
}
