//! The options that name a language model, and waiting for one.

use std::time::{Duration, Instant};

use greenroom_improvise::{Improviser, Server, ServerError, Tier};

use crate::failure::{Failure, Outcome};

/// Not an option, since those show in the list of processes and in a CI's log.
const KEY: &str = "GREENROOM_MODEL_KEY";

#[derive(clap::Args)]
pub struct ModelArgs {
    /// An OpenAI-compatible server, such as http://127.0.0.1:8080. Its key is read from
    /// GREENROOM_MODEL_KEY.
    #[arg(long, value_name = "URL")]
    pub model: Option<String>,
    /// The model to ask that server for.
    #[arg(
        long,
        value_name = "NAME",
        default_value = "default",
        requires = "model"
    )]
    model_name: String,
    /// How long to wait for the model [default: 1 for a line, 5 for a sentence of free talk].
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "model")]
    deadline: Option<Duration>,
}

impl ModelArgs {
    pub fn tier(&self) -> Outcome<Option<Tier>> {
        let tier = |url| self.tier_at(url, &self.model_name);
        self.model.as_deref().map(tier).transpose()
    }

    /// Only the server of `--model` is given the key.
    pub fn tier_at(&self, url: &str, name: &str) -> Outcome<Tier> {
        let refused = |error: ServerError| {
            Failure::new(
                error.to_string(),
                format!("check the server's URL, and `{KEY}`"),
            )
        };
        let mut server = Server::new(url).map_err(refused)?;
        let key = std::env::var(KEY).unwrap_or_default();
        if !key.is_empty() && self.model.as_deref() == Some(url) {
            server = server.with_key(&key).map_err(refused)?;
        }
        let tier = Tier::new(server, name);
        Ok(match self.deadline {
            Some(deadline) => tier
                .with_line_deadline(deadline)
                .with_talk_deadline(deadline),
            None => tier,
        })
    }
}

fn seconds(typed: &str) -> Result<Duration, &'static str> {
    let seconds = typed.parse().ok();
    let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("write a number of seconds, such as `2.5`")
}

/// Stands in for a game's frames.
pub struct Frames(Instant);

impl Frames {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    /// Tells the improviser of the time since the last frame.
    pub fn catch_up(&mut self, improviser: &mut Improviser) {
        let last = std::mem::replace(&mut self.0, Instant::now());
        improviser.pass_time(self.0 - last);
    }

    pub fn wait(&mut self, improviser: &mut Improviser) {
        std::thread::sleep(Duration::from_millis(5));
        self.catch_up(improviser);
    }
}
