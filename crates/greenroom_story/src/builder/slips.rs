//! Warns of names that are one slip from a known one: speakers, commands, and the stage's tags.
//!
//! Any name may be the game's own, so only one that the story hardly uses is doubted.

mod doubts;
mod keywords;
mod named_facts;
mod spelling;

use super::StoryBuilder;
use crate::{
    OWN_COMMANDS,
    arena::Ix,
    graph::{Kind, Part, Speaker},
};
use doubts::{Doubts, Use, Uses};
use spelling::Slip;

/// The words of `greenroom_framing`'s `ShotHint` and `Mood`.
const SHOTS: [&str; 17] = [
    "wide",
    "master",
    "group",
    "groupwide",
    "two",
    "twoshot",
    "shoulder",
    "ots",
    "overtheshoulder",
    "single",
    "medium",
    "close",
    "closeup",
    "listener",
    "reaction",
    "hold",
    "stay",
];
const MOODS: [&str; 17] = [
    "calm",
    "happy",
    "warm",
    "relaxed",
    "cheerful",
    "tense",
    "worried",
    "sad",
    "serious",
    "nervous",
    "suspicious",
    "intense",
    "angry",
    "afraid",
    "shocked",
    "furious",
    "intimate",
];
/// Moods in their own right, though a letter from one of those.
const OTHER_MOODS: [&str; 2] = ["tease", "terse"];

impl StoryBuilder {
    pub(super) fn check_slips(&mut self) {
        let mut doubts = Doubts::default();
        // Each pass over a large story's steps takes time, even with nothing to find.
        if !self.graph.parts.is_empty() {
            self.doubt_commands(&mut doubts);
        }
        if !self.graph.tags.is_empty() {
            self.doubt_tags(&mut doubts);
        }
        self.doubt_speakers(&mut doubts);
        self.doubt_named_facts(&mut doubts);
        for (span, warning) in doubts.found {
            self.findings.report(span, warning);
        }
    }

    fn doubt_speakers(&self, doubts: &mut Doubts) {
        let graph = &self.graph;
        let mut uses = vec![Use::default(); graph.speakers.items.len()];
        for line in &graph.lines.items {
            if let Some(Speaker::Named(speaker)) = line.speaker {
                uses[speaker.get()].add(graph.nodes[line.node].span);
            }
        }
        let names = graph.speakers.items.keys().map(|name| name.as_str());
        // An importer's names were picked from a list, not typed.
        let typed = names
            .zip(uses)
            .filter(|(_, it)| !self.findings.is_generated(it.first[0]));
        let has_message = |name: &str| {
            let key = graph.keys.find(&format!("speaker-{name}"));
            key.is_some_and(|key| self.texts.base().has(key))
        };
        doubts.names(
            "speaker-slip",
            "speaker",
            &Uses(typed.collect()),
            &[],
            has_message,
        );
    }

    fn doubt_tags(&self, doubts: &mut Doubts) {
        let graph = &self.graph;
        let [mut moods, mut shots, mut addressees]: [Uses; 3] = Default::default();
        for line in &graph.lines.items {
            let span = graph.nodes[line.node].span;
            let tags = line.tags.of(&graph.tags).iter();
            for (key, value) in tags.filter_map(|tag| tag.split_once(':')) {
                let is_near = |meant: &str| {
                    key.get(..1)
                        .is_some_and(|first| meant.starts_with(&first.to_lowercase()))
                        && strsim::osa_distance(&key.to_lowercase(), meant) <= 1
                };
                let meant = match key {
                    "mood" | "shot" | "to" => None,
                    _ if MOODS.contains(&value) && is_near("mood") => Some("mood"),
                    _ if SHOTS.contains(&value) && is_near("shot") => Some("shot"),
                    _ => key.eq_ignore_ascii_case("to").then_some("to"),
                };
                match (key, meant) {
                    ("mood", _) => moods.add(value, span),
                    ("shot", _) => shots.add(value, span),
                    ("to", _) => addressees.add(value, span),
                    (_, Some(meant)) => {
                        let message = format!("the tag `#{key}` is very like `#{meant}`");
                        doubts.warn(
                            "tag-slip",
                            &[span],
                            message,
                            format!("did you mean `#{meant}:{value}`?"),
                        );
                    }
                    _ => {}
                }
            }
        }
        // The director reads these in any case.
        let is_among = |words: &[&str], word: &str| words.contains(&&*spelling::bare(word));
        let is_mood = |word: &str| is_among(&MOODS, word) || is_among(&OTHER_MOODS, word);
        doubts.names("tag-slip", "mood", &moods, &MOODS, is_mood);
        doubts.names("tag-slip", "shot", &shots, &SHOTS, |word| {
            is_among(&SHOTS, word)
        });
        for (name, used) in addressees
            .0
            .iter()
            .filter(|(name, _)| graph.speakers.find(name).is_none())
        {
            let speakers = graph
                .speakers
                .items
                .keys()
                .map(|it| (it.as_str(), Slip::Likely));
            if let Some(meant) = doubts.meant(name, speakers) {
                let message = format!("this is said to `{name}`, who never speaks");
                doubts.warn(
                    "tag-slip",
                    used.places(),
                    message,
                    format!("did you mean `#to:{meant}`?"),
                );
            }
        }
    }

    fn doubt_commands(&self, doubts: &mut Doubts) {
        let (graph, mut uses) = (&self.graph, Uses::default());
        for node in &graph.nodes.items {
            let Kind::Action(parts) = node.kind else {
                continue;
            };
            let (Some(name), [Part::Text(typed), values @ ..]) =
                (graph.command_name(parts), parts.of(&graph.parts))
            else {
                continue;
            };
            let is_yarn = || {
                self.findings
                    .describe(node.span)
                    .to_lowercase()
                    .contains(".yarn")
            };
            let is_talk = |name: &str| graph.find_talk(name).is_some();
            match keywords::remedy(typed, !values.is_empty(), is_talk) {
                Some(remedy) if !self.commands.contains(name) && is_yarn() => {
                    let message = "this is not read as Yarn's own command, and goes to the game";
                    doubts.warn("keyword-slip", &[node.span], message.into(), remedy);
                }
                _ => uses.add(name, node.span),
            }
        }
        let known = Vec::from_iter(
            self.commands
                .iter()
                .map(|name| &**name)
                .chain(OWN_COMMANDS.iter().copied()),
        );
        if self.commands.is_empty() {
            return doubts.names("command-slip", "command", &uses, &known, |_| false);
        }
        let is_handled = |name: &str| self.commands.contains(name) || OWN_COMMANDS.contains(&name);
        let suggester = &self.findings.suggester;
        for (name, used) in uses.0.iter().filter(|(name, _)| !is_handled(name)) {
            let remedy = match suggester.suggest(name, known.iter().copied()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "have the game register it, and add it to any definitions file".into(),
            };
            let message = format!("nothing is known to handle the command `{name}`");
            doubts.warn("unknown-command", &used.first[..1], message, remedy);
        }
    }
}
