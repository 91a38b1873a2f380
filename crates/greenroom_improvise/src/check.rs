//! Mistakes in a story's lore and free talk.

use std::sync::Arc;

use greenroom_story::{Diagnostic, Diagnostics, Story, suggest, tools};

use crate::free_talk;
use crate::lore::{EVERYONE, Lore};

/// Warnings about a story's lore and its `free_talk` commands, each with its place and a remedy.
/// A story with no `#improvise` and no `free_talk` has none.
pub fn check(story: &Arc<Story>) -> Diagnostics {
    if !tools::improvises(story) {
        return Diagnostics::default();
    }
    let (lore, mut findings) = Lore::new(story);
    let speakers = || lore.speakers.iter().map(|name| name.as_str());
    let mut talkers = Vec::new();
    for used in story.command_uses(tools::FREE_TALK) {
        let words = Vec::from_iter(used.words());
        talkers.extend(words.first().copied());
        let finding = match words[..] {
            // The rest may be computed, and is judged when it runs.
            [] => None,
            [speaker, ..]
                if !lore
                    .knowers()
                    .any(|(_, it)| it == speaker || it == EVERYONE) =>
            {
                let message = format!("`{speaker}` has no lore to answer from");
                let remedy = match suggest(speaker, lore.knowers().map(|(_, name)| name)) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => format!("write a talk with the header `lore: {speaker}`"),
                };
                Some(Diagnostic::warning("free-talk", message).with_remedy(remedy))
            }
            _ => free_talk::FreeTalk::from_words(&words).err(),
        };
        findings.extend(finding.map(|finding| used.place(finding)));
    }
    for (passage, name) in lore.knowers() {
        let is_known =
            name == EVERYONE || talkers.contains(&name) || speakers().any(|it| it == name);
        // A name that is like no other may be a computed speaker's.
        if !is_known && let Some(meant) = suggest(name, speakers().chain([EVERYONE])) {
            let finding = Diagnostic::warning("lore", format!("`{name}` never speaks"))
                .with_remedy(format!("did you mean `lore: {meant}`?"));
            findings.push(passage.place(story, finding));
        }
    }
    findings.sort();
    findings
}
