//! The game's commands and functions as a `.ysls.json` file describes them, in its old schema or its new one.

use std::collections::BTreeMap;

use greenroom_story::source::Span;
use greenroom_story::{Diagnostic, OWN_COMMANDS, StoryBuilder, Value, ValueType};
use serde_json::Value as Json;

use super::json::{self, items, member};
use crate::SourceFile;

#[derive(Default)]
pub(super) struct Definitions(BTreeMap<String, Defined>);

pub(super) struct Defined {
    pub parameters: Vec<Parameter>,
    /// A last parameter that takes any number of arguments.
    pub rest: Option<Takes>,
    /// `None` if the file does not fix it.
    pub returns: Option<ValueType>,
}

pub(super) struct Parameter {
    pub takes: Takes,
    default: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) enum Takes {
    Any,
    Only(ValueType),
    /// An enum or a type of the engine's, which the calls must show.
    Unstated,
}

impl Definitions {
    pub fn read(files: &[SourceFile], builder: &mut StoryBuilder) -> Self {
        let mut functions = BTreeMap::new();
        for file in files {
            let root = match json::read(file) {
                Ok(root) => root,
                Err(diagnostic) => {
                    builder.report(Span::default(), diagnostic);
                    continue;
                }
            };
            let commands = items(&root, "commands").iter();
            // A file that lists only the commands of every story says nothing of the game's.
            for name in commands.filter_map(|command| member(command, "yarnName")?.as_str()) {
                if !OWN_COMMANDS.contains(&name)
                    && !["wait", "stop", "set_saliency"].contains(&name)
                {
                    builder.declare_command(name);
                }
            }
            for (position, function) in items(&root, "functions").iter().enumerate() {
                if let Some(name) = member(function, "yarnName").and_then(Json::as_str) {
                    functions.insert(name.to_owned(), Defined::read(function));
                } else {
                    let warning = Diagnostic::warning(
                        "definitions",
                        format!("function {} of this file has no name", position + 1),
                    );
                    builder.report(
                        Span::default(),
                        warning
                            .in_file(&file.path)
                            .with_remedy("give it a `yarnName`"),
                    );
                }
            }
        }
        Self(functions)
    }

    pub fn function(&self, name: &str) -> Option<&Defined> {
        self.0.get(name)
    }

    pub fn function_names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

impl Defined {
    fn read(function: &Json) -> Self {
        let returns = member(function, "return").and_then(|returns| member(returns, "type"));
        let returns = match takes(returns.or(member(function, "returnType"))) {
            Takes::Only(returns) => Some(returns),
            Takes::Any | Takes::Unstated => None,
        };
        let mut defined = Self {
            parameters: Vec::new(),
            rest: None,
            returns,
        };
        for parameter in items(function, "parameters") {
            let takes = takes(member(parameter, "type"));
            if member(parameter, "isParamsArray").and_then(Json::as_bool) == Some(true) {
                defined.rest = Some(takes);
                break;
            }
            let default = member(parameter, "defaultValue").map(|value| {
                value
                    .as_str()
                    .map_or_else(|| value.to_string(), str::to_owned)
            });
            defined.parameters.push(Parameter { takes, default });
        }
        defined
    }

    /// The fewest arguments that a call may have.
    pub fn required(&self) -> usize {
        let last = self
            .parameters
            .iter()
            .rposition(|parameter| parameter.default.is_none());
        last.map_or(0, |last| last + 1)
    }
}

impl Parameter {
    /// The value for a call that leaves it out. With no type wanted, it is what it reads as.
    pub fn default(&self, wanted: Option<ValueType>) -> Value {
        let text = Value::from(
            self.default
                .as_deref()
                .unwrap_or_default()
                .trim_matches('"'),
        );
        match wanted {
            Some(wanted) => text
                .convert(wanted)
                .unwrap_or_else(|| wanted.default_value()),
            None => text
                .convert(ValueType::Number)
                .or(text.convert(ValueType::Bool))
                .unwrap_or(text),
        }
    }
}

fn takes(name: Option<&Json>) -> Takes {
    match name
        .and_then(Json::as_str)
        .unwrap_or_default()
        .to_lowercase()
        .as_str()
    {
        "any" => Takes::Any,
        "bool" | "boolean" => Takes::Only(ValueType::Bool),
        "number" | "int" | "float" | "double" => Takes::Only(ValueType::Number),
        "string" | "node" | "instance" => Takes::Only(ValueType::Text),
        _ => Takes::Unstated,
    }
}
