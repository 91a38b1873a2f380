//! `greenroom definitions`: the `.ysls.json` that Yarn Spinner's editor completes from.

use std::io::{self, Write};
use std::path::PathBuf;

use greenroom_schedule::Question;
use greenroom_sequence::{PLAY_COMMAND, START_COMMAND, WAIT_COMMAND};
use greenroom_story::{Function, Story, ValueType};
use serde::Serialize;

use crate::failure::Outcome;
use crate::output::{spare_the_story, write_file};
use crate::story_path::StoryPath;

const SCHEMA_VERSION: u32 = 1;

#[derive(clap::Args)]
pub struct Args {
    /// A story whose game commands and functions are listed too, beside Greenroom's own.
    path: Option<PathBuf>,
    /// The file to write, such as `greenroom.ysls.json` [default: standard output].
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
struct Definitions {
    version: u32,
    commands: Vec<Entry>,
    functions: Vec<Entry>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    yarn_name: String,
    definition_name: String,
    language: &'static str,
    documentation: &'static str,
    parameters: Vec<Parameter>,
    #[serde(rename = "return", skip_serializing_if = "Option::is_none")]
    returns: Option<Returns>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Parameter {
    name: String,
    r#type: &'static str,
    is_params_array: bool,
}

#[derive(Serialize)]
struct Returns {
    r#type: &'static str,
}

pub fn run(args: &Args) -> Outcome {
    let mut definitions = greenrooms_own();
    if let Some(path) = args.path.clone() {
        let loaded = StoryPath { path }.load()?;
        // A story may list the definitions that this command wrote for it.
        if let Some(out) = args
            .out
            .as_ref()
            .filter(|out| !out.to_string_lossy().ends_with(".ysls.json"))
        {
            spare_the_story(&loaded, out)?;
        }
        definitions.add_the_games(&loaded.story);
    }
    let json = serde_json::to_string_pretty(&definitions).map_err(io::Error::from)? + "\n";
    match &args.out {
        Some(path) => write_file(path, json.as_bytes()),
        None => Ok(io::stdout().write_all(json.as_bytes())?),
    }
}

/// Yarn's built-in functions are left out: the editor knows them, and would see them twice.
fn greenrooms_own() -> Definitions {
    let commands = vec![
        Entry::new(
            "wait",
            "Pauses the talk for this many seconds.",
            [("seconds", ValueType::Number)],
        ),
        Entry::new("stop", "Ends the conversation.", []),
        Entry::new(
            "set_saliency",
            "Sets how groups pick from now on: first, best, best_least_recent, random_best_least_recent or random.",
            [("strategy", ValueType::Text)],
        ),
        Entry::cueing(PLAY_COMMAND, "Plays a sequence, and waits for it."),
        Entry::cueing(START_COMMAND, "Starts a sequence, and talks over it."),
        Entry::new(
            WAIT_COMMAND,
            "Waits for the sequences that this talk has started.",
            [],
        ),
        Entry::new(
            "perform",
            "Has a performer play a step or an animation, and waits for it.",
            [("performer", ValueType::Text), ("step", ValueType::Text)],
        ),
        Entry::new(
            "free_talk",
            "Lets the player type to a speaker, if the game has a language model.",
            [("speaker", ValueType::Text), ("turns", ValueType::Number)],
        ),
    ];
    let functions = Question::ALL.iter().map(|question| {
        let parameters = [("actor", ValueType::Text), ("time", ValueType::Text)];
        Entry::new(question.name(), question.summary(), parameters).returning(ValueType::Text)
    });
    let (fact, value) = (("fact", ValueType::Text), ("value", ValueType::Bool));
    let mut promises = [
        Entry::new(
            "set_later",
            "Gives a fact a value after this many seconds of play.",
            [fact, value, ("seconds", ValueType::Number)],
        ),
        Entry::new(
            "set_on_visit",
            "Gives a fact a value when a conversation next starts at this talk.",
            [fact, value, ("talk", ValueType::Text)],
        ),
    ]
    .map(|entry| entry.returning(ValueType::Bool));
    for promise in &mut promises {
        promise.parameters[1].r#type = "any";
    }
    let checks = [
        Entry::new("check_passed", "Whether the last skill check passed.", [])
            .returning(ValueType::Bool),
        Entry::new(
            "check_margin",
            "The last skill check's total, less its difficulty.",
            [],
        )
        .returning(ValueType::Number),
    ];
    let functions = functions.chain(checks).chain(promises);
    Definitions {
        version: SCHEMA_VERSION,
        commands,
        functions: functions.collect(),
    }
}

impl Definitions {
    fn add_the_games(&mut self, story: &Story) {
        add_new(
            &mut self.commands,
            story.commands().map(Entry::game_command),
        );
        add_new(
            &mut self.functions,
            story.functions().map(Entry::game_function),
        );
    }
}

/// Sorted, so that the file changes only when the set does.
fn add_new(entries: &mut Vec<Entry>, more: impl Iterator<Item = Entry>) {
    let mut new: Vec<_> = more
        .filter(|entry| {
            entries
                .iter()
                .all(|known| known.yarn_name != entry.yarn_name)
        })
        .collect();
    new.sort_by(|a, b| a.yarn_name.cmp(&b.yarn_name));
    entries.extend(new);
}

impl Entry {
    fn new<'a>(
        name: &str,
        documentation: &'static str,
        parameters: impl IntoIterator<Item = (&'a str, ValueType)>,
    ) -> Self {
        let parameter = |(name, of): (&str, _)| Parameter {
            name: name.to_owned(),
            r#type: type_name(of),
            is_params_array: false,
        };
        Self {
            yarn_name: name.to_owned(),
            definition_name: name.to_owned(),
            language: "rust",
            documentation,
            parameters: parameters.into_iter().map(parameter).collect(),
            returns: None,
        }
    }

    /// A command that takes a sequence, then any number of actors for its roles.
    fn cueing(name: &str, documentation: &'static str) -> Self {
        let parameters = [("sequence", ValueType::Text), ("actors", ValueType::Text)];
        let mut entry = Self::new(name, documentation, parameters);
        entry.parameters[1].is_params_array = true;
        entry
    }

    fn returning(self, returns: ValueType) -> Self {
        Self {
            returns: Some(Returns {
                r#type: type_name(returns),
            }),
            ..self
        }
    }

    /// A script does not show what a command takes, so it is said to take anything.
    fn game_command(name: &str) -> Self {
        Self::new(name, "A command of the game's.", []).taking_anything()
    }

    fn taking_anything(self) -> Self {
        let anything = Parameter {
            name: "arguments".to_owned(),
            r#type: "any",
            is_params_array: true,
        };
        Self {
            parameters: vec![anything],
            ..self
        }
    }

    fn game_function(function: &Function) -> Self {
        let names: Vec<_> = (1..=function.params().len())
            .map(|number| format!("argument{number}"))
            .collect();
        let parameters = names
            .iter()
            .map(String::as_str)
            .zip(function.params().iter().copied());
        let entry = Self::new(function.name(), "A function of the game's.", parameters)
            .returning(function.returns());
        if function.takes_any() {
            entry.taking_anything()
        } else {
            entry
        }
    }
}

fn type_name(of: ValueType) -> &'static str {
    match of {
        ValueType::Bool => "bool",
        ValueType::Number => "number",
        ValueType::Text => "string",
    }
}
