//! What writers do to the story while it plays, and between a save and its load.

use super::{dice::Dice, set::FILES};
use crate::support::*;
use std::collections::BTreeMap;

/// What writers do to the files, as (file, old, new). Some break the story.
const EDITS: [(&str, &str, &str); 22] = [
    ("talks.yarn", "Morning!", "Well, good morning!"),
    ("talks.yarn", "Player: One loaf. #line:loaf\n", ""),
    (
        "talks.yarn",
        "Child: Who does? #line:who\n",
        "Child: Who?\nElder: Guess.\n",
    ),
    ("talks.yarn", "-> Later. #line:later #confirm\n", ""),
    ("talks.yarn", "    <<detour Aside>>\n", ""),
    ("talks.yarn", "title: Sermon", "title: Lecture"),
    (
        "talks.yarn",
        "<<set $paid += 1>>\n<<effect paid>>\nPlayer: One loaf. #line:loaf\n",
        "Player: One loaf. #line:loaf\n<<set $paid += 1>>\n<<effect paid>>\n",
    ),
    ("talks.yarn", "<<wait 0.4>>", "<<if>>"),
    (
        "talks.yarn",
        "<<case Smith>>",
        "<<case Priest>>\n<<case Smith>>",
    ),
    (
        "talks.yarn",
        "Baker: On the house.",
        "Baker: Wait.\nBaker: Here.\nBaker: On the house.",
    ),
    ("talks.yarn", "On the house.", "On the house. #line:house"),
    ("talks.yarn", "[event=tune/]", "[event=tune/] #line:tune"),
    ("talks.yarn", "#line:look", "#line:0a1b"),
    ("chores.flow.ron", "Wait(0.3), ", ""),
    ("chores.flow.ron", "Join,", ""),
    ("de.ftl", "loaf = Ein Brot.", "loaf = Ein [b]Laib[/b]."),
    ("town.schedule.ron", "\"Elder\"", "\"Pedlar\""),
    ("town.schedule.ron", "(10, 0, -4)", "(8, 0, -3)"),
    ("town.schedule.ron", "\"13:00\"", "\"31:00\""),
    ("errand.sequence.ron", "(do: Animate(play: \"nod\")),", ""),
    (
        "errand.sequence.ron",
        "(do: Event(name: \"late\")),",
        "(at: 2, do: Event(name: \"late\")),",
    ),
    ("dusk.sequence.ron", "input: Free", "input: LookAround"),
];

/// A sequence and an untagged talk, renamed in every file. The story is broken until the last.
const RENAMES: [(&str, &str); 2] = [("Errand", "Mission"), ("Whistle", "Hum")];

/// The name that a talk or a sequence had at first.
pub fn first_name(name: &str) -> String {
    let renames = RENAMES.into_iter().chain([("Sermon", "Lecture")]);
    renames.fold(name.into(), |name, (was, now)| name.replace(now, was))
}

#[derive(Resource, Default)]
pub struct Files {
    /// Those that have been edited, with their first names.
    edited: BTreeMap<&'static str, String>,
    is_renamed: bool,
}

impl Files {
    /// Gives the text with the names that are in use.
    pub fn write(&mut self, path: &'static str, text: String) -> String {
        self.edited.insert(path, text.clone());
        let renames = RENAMES.iter().filter(|_| self.is_renamed);
        renames.fold(text, |text, (was, now)| text.replace(was, now))
    }
}

/// The renames made or taken back; or one file, with some of its edits made and any others not.
pub fn any(world: &mut World, dice: &mut Dice) -> Vec<(&'static str, String)> {
    let mut files = world.resource_mut::<Files>();
    if dice.one_in(4) {
        files.is_renamed ^= true;
        let naming = FILES
            .iter()
            .filter(|it| RENAMES.iter().any(|(was, _)| it.1.contains(was)));
        let rewrite = |&(path, first): &(&'static str, &str)| {
            let text = files.edited.get(path).cloned().unwrap_or(first.into());
            (path, files.write(path, text))
        };
        return naming.map(rewrite).collect();
    }
    let (path, ..) = dice.pick(&EDITS).unwrap();
    let mut text = FILES
        .iter()
        .find(|file| file.0 == path)
        .unwrap()
        .1
        .to_owned();
    for (_, old, new) in EDITS.iter().filter(|edit| edit.0 == path) {
        if dice.one_in(5) {
            text = text.replacen(old, new, 1);
        }
    }
    vec![(path, files.write(path, text))]
}

#[test]
fn every_edit_finds_its_text() {
    for (path, old, _) in EDITS {
        let is_there = |file: &(&str, &str)| file.0 == path && file.1.contains(old);
        assert!(FILES.iter().any(is_there), "{old}");
    }
}
