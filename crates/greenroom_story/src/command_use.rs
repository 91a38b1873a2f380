//! Where a story gives a command, for checks that know what its arguments mean.

use crate::{
    Diagnostic, Story,
    graph::{Kind, Part},
    source::Span,
};

/// The commands that Greenroom's own plugins handle.
#[doc(hidden)]
pub const OWN_COMMANDS: &[&str] = &[
    "perform",
    "sequence",
    "start_sequence",
    "wait_sequence",
    "free_talk",
    TYPE_ANSWER,
];

/// The command that has the player type a fact's value.
#[doc(hidden)]
pub const TYPE_ANSWER: &str = "type_answer";

/// One place where a story gives a command, as [`Story::command_uses`] finds it.
#[derive(Clone, Copy, Debug)]
pub struct CommandUse<'a> {
    story: &'a Story,
    span: Span,
    /// The command as typed, up to its first computed word.
    typed: &'a str,
}

impl Story {
    /// Every place that gives the command `name`.
    pub fn command_uses<'a>(&'a self, name: &'a str) -> impl Iterator<Item = CommandUse<'a>> {
        let graph = &self.graph;
        graph.nodes.items.iter().filter_map(move |node| {
            let Kind::Action(parts) = node.kind else {
                return None;
            };
            graph.command_name(parts).filter(|given| *given == name)?;
            let typed = match parts.of(&graph.parts) {
                [Part::Text(text)] => text,
                [Part::Text(text), ..] => text.trim_end_matches(|c: char| !c.is_whitespace()),
                _ => return None,
            };
            Some(CommandUse {
                story: self,
                span: node.span,
                typed: typed.trim(),
            })
        })
    }
}

impl<'a> CommandUse<'a> {
    /// Its arguments, up to the first that is computed or has a space in it.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let words = self.typed.split_whitespace().skip(1);
        words.map_while(|word| match word.strip_prefix('"') {
            Some(quoted) => quoted.strip_suffix('"'),
            None => Some(word),
        })
    }

    /// Places a finding on its line.
    pub fn place(&self, finding: Diagnostic) -> Diagnostic {
        match self.story.sources.locate(self.span) {
            Some((file, line)) => {
                let whole = 0..self.typed.len();
                finding.in_file(file).on_line(self.typed, line, 0, whole)
            }
            None => finding,
        }
    }
}
