//! `greenroom vo lock`.

use std::io::{self, Write};

use greenroom_story::Locale;
use greenroom_story::tools::fingerprint;

use super::session::{Recorded, Session, State};
use crate::failure::{Failure, Outcome};
use crate::output::{counted, write_file};
use crate::story_path::StoryPath;
use crate::studio::catalog::Catalog;
use crate::studio::{home, read_file, warn_of_untagged};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryPath,
    /// The language that was recorded [default: the story's own].
    #[arg(long, value_name = "L")]
    locale: Option<Locale>,
    /// Only this speaker. May be repeated.
    #[arg(long, value_name = "NAME")]
    actor: Vec<String>,
    /// Keep this pickup's old clip, as after a change of spelling. May be repeated.
    #[arg(long, value_name = "ID")]
    accept: Vec<String>,
}

pub fn run(args: &Args) -> Outcome {
    let loaded = args.story.load_sources()?;
    let catalog = Catalog::new(&loaded);
    let locale = args.locale.as_ref().unwrap_or(loaded.story.base_locale());
    let mut session = Session::open(&catalog, &home(&args.story, &loaded), locale)?;
    session.cast(&args.actor)?;
    let has_clip = |id: &String| {
        session
            .takes
            .iter()
            .any(|take| take.id == id && take.clip.is_some())
    };
    if let Some(id) = args.accept.iter().find(|id| !has_clip(id)) {
        let message = format!("no line with a clip in `{locale}` has the id `{id}`");
        return Err(Failure::new(
            message,
            "`greenroom vo status` lists the pickups",
        ));
    }
    warn_of_untagged(&catalog);

    let (mut locked, mut left) = (Vec::new(), String::new());
    for take in &session.takes {
        let (Some(path), Some(text)) = (&take.clip, &take.spoken) else {
            continue;
        };
        let clip = fingerprint(&read_file(path)?);
        // Locking after a session must not hide a pickup that the session missed.
        let is_missed =
            session.state(take) == State::Pickup && session.ledger.lines[take.id].clip == clip;
        if is_missed && !args.accept.iter().any(|id| id == take.id) {
            left += &format!(
                "  {} is still a pickup: record it, or add `--accept {0}`\n",
                take.id
            );
        } else {
            locked.push((
                take.id.to_owned(),
                Recorded {
                    actor: take.actor.to_owned(),
                    text: text.clone(),
                    clip,
                },
            ));
        }
    }
    let count = locked.len();
    if count > 0 {
        session.ledger.lines.extend(locked);
        write_file(&session.ledger_path, &session.ledger.to_bytes()?)?;
    }
    Ok(write!(
        io::stdout(),
        "{locale}: locked {}\n{left}",
        counted(count, "clip")
    )?)
}
