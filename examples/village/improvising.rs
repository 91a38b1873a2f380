//! With `--model URL`, the innkeeper takes free questions.

use bevy_greenroom::{
    Improvising,
    improvise::{Improviser, Server, ServerError, Tier},
};
use std::time::Duration;

#[derive(clap::Args)]
pub struct ModelOptions {
    /// An OpenAI-compatible server, such as http://127.0.0.1:8080. Any key is in GREENROOM_MODEL_KEY
    #[arg(long, value_name = "URL")]
    model: Option<String>,
    /// The model to ask that server for
    #[arg(
        long,
        value_name = "NAME",
        default_value = "default",
        requires = "model"
    )]
    model_name: String,
    /// Seconds to wait for each sentence of an answer
    #[arg(long, value_name = "SECONDS", default_value_t = 5, requires = "model")]
    model_wait: u64,
}

impl ModelOptions {
    pub fn improvising(&self) -> Result<Option<Improvising>, ServerError> {
        let Some(url) = &self.model else {
            return Ok(None);
        };
        let mut server = Server::new(url)?;
        if let Ok(key) = std::env::var("GREENROOM_MODEL_KEY") {
            server = server.with_key(&key)?;
        }
        let tier = Tier::new(server, &self.model_name)
            .for_speakers(["Innkeeper"])
            .with_talk_deadline(Duration::from_secs(self.model_wait));
        let improviser = Improviser::default().with_tier(tier);
        Ok(Some(Improvising::new(improviser).with_typed_options()))
    }
}
