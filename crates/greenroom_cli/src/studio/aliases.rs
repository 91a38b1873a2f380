//! The variables of a line, as translators see them.

use std::collections::{BTreeSet, HashMap};

use greenroom_story::fluent_key;
use greenroom_story::tools::ScriptLine;

/// How a sheet writes the variables of one line.
#[derive(Default)]
pub struct Aliases {
    /// The name that it gives each that has another, such as `gold` for `arg0`.
    pub names: HashMap<String, String>,
    /// The numbers that the source shows ungrouped. A cell has them bare, as the source does.
    pub ungrouped: BTreeSet<String>,
}

impl Aliases {
    /// Each ungrouped number as a cell has it, and as a Fluent file must.
    pub fn forms(&self) -> impl Iterator<Item = (String, String)> {
        let both = |name| {
            (
                format!("{{ ${name} }}"),
                format!("{{ NUMBER(${name}, useGrouping: \"false\") }}"),
            )
        };
        self.ungrouped.iter().map(both)
    }

    /// A cell as it goes into a Fluent file.
    pub fn spell_out(&self, cell: &str) -> String {
        self.forms()
            .fold(cell.into(), |cell, (bare, full)| cell.replace(&bare, &full))
    }
}

/// A value that is just a fact goes by the fact's name, which says more than `arg0`, and stays
/// right when the writer adds another value before it.
pub fn aliases(line: &ScriptLine) -> Aliases {
    let mut aliases = Aliases::default();
    for value in &line.values {
        let Some(fact) = value.fact else { continue };
        let (own, dashed) = (fluent_key(fact), fact.replace('.', "-"));
        let name = if fluent_key(&dashed) == dashed && !fact.contains('-') {
            dashed
        } else {
            own.to_string()
        };
        let is_positional = value
            .variable
            .strip_prefix("arg")
            .is_some_and(|nth| nth.parse::<usize>().is_ok());
        let is_taken = line
            .values
            .iter()
            .any(|other| other.variable == name && other.fact != value.fact);
        if is_positional && !is_taken {
            aliases.names.extend([
                (value.variable.to_owned(), name.clone()),
                (own.into(), name),
            ]);
        }
    }
    for value in line.values.iter().filter(|value| value.is_ungrouped) {
        let name = aliases
            .names
            .get(value.variable)
            .map_or(value.variable, String::as_str);
        aliases.ungrouped.insert(name.to_owned());
    }
    aliases
}
