//! Sorts a story's passages by what they are for, and reads those that play.

use std::collections::{HashMap, HashSet};

use greenroom_story::{Diagnostic, StoryBuilder};

use super::container::{Passage, Tale};
use super::dialect::Dialect;
use super::parse::{self, widgets, widgets::Widgets};
use super::syntax::{Bytes, Kind, Node, Note};

/// SugarCube's passages that fill in the page around the story.
const FURNITURE: [&str; 10] = [
    "StoryAuthor",
    "StoryBanner",
    "StoryCaption",
    "StoryDisplayTitle",
    "StoryIncludes",
    "StoryInterface",
    "StoryMenu",
    "StorySettings",
    "StoryShare",
    "StorySubtitle",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Role {
    /// It plays once, before the first passage.
    Startup,
    Header,
    Footer,
    Start,
    Passage,
    Widget,
}

/// A passage or a widget, which becomes one talk.
pub(super) struct Unit<'a> {
    pub talk: String,
    /// What its own story calls it.
    pub name: String,
    pub tale: usize,
    pub dialect: Dialect,
    pub role: Role,
    /// Whether its text goes unseen when it plays in its role.
    pub is_silent: bool,
    pub passage: &'a Passage,
    pub nodes: Vec<Node>,
}

impl Unit<'_> {
    /// Whether it has a page of its own, and is not only ever part of another's.
    pub fn is_page(&self) -> bool {
        matches!(self.role, Role::Start | Role::Passage)
    }

    /// Whether it only gave starting values, and so is no talk.
    pub fn is_spent(&self) -> bool {
        self.role == Role::Startup && self.nodes.is_empty()
    }

    pub fn walk<'u>(&'u self, visit: &mut impl FnMut(&'u Node)) {
        super::syntax::walk(&self.nodes, visit);
    }
}

pub(super) fn widget_talk(name: &str) -> String {
    format!("<<{name}>>")
}

/// An effect is reported once a passage, and anything else once a place.
pub(super) fn report(passage: &Passage, notes: Vec<(Bytes, Note)>, builder: &mut StoryBuilder) {
    let mut said = HashSet::new();
    for (at, note) in notes {
        let is_general = matches!(note, Note::PageEffect(_) | Note::Undo | Note::Limit(_));
        if said.insert((note.clone(), (!is_general).then_some(at.start))) {
            builder.report(passage.span_of(&at), note.in_passage(&passage.name));
        }
    }
}

/// Why a passage does not play, if it does not.
fn left_out(passage: &Passage, dialect: Dialect) -> Option<Note> {
    let is_media = passage.tags.iter().any(|tag| tag.starts_with("Twine."));
    let is_furniture = dialect == Dialect::SugarCube && FURNITURE.contains(&&*passage.name);
    match () {
        _ if passage.has_tag("script") => Some(Note::Script),
        _ if passage.has_tag("stylesheet") => Some(Note::PageEffect("a stylesheet".into())),
        _ => (is_media || is_furniture).then(|| Note::PageEffect("all of it".into())),
    }
}

fn role(passage: &Passage, dialect: Dialect) -> (Role, bool) {
    match (dialect, &*passage.name) {
        (Dialect::SugarCube, "StoryInit") => (Role::Startup, true),
        (Dialect::SugarCube, "PassageReady") => (Role::Header, true),
        (Dialect::SugarCube, "PassageHeader") => (Role::Header, false),
        (Dialect::SugarCube, "PassageFooter") => (Role::Footer, false),
        (Dialect::SugarCube, "PassageDone") => (Role::Footer, true),
        (Dialect::SugarCube, _) if passage.has_tag("init") => (Role::Startup, true),
        (Dialect::SugarCube, _) if passage.has_tag("widget") => (Role::Widget, true),
        (Dialect::Harlowe, _) if passage.has_tag("startup") => (Role::Startup, false),
        (Dialect::Harlowe | Dialect::Snowman, _) if passage.has_tag("header") => {
            (Role::Header, false)
        }
        (Dialect::Harlowe | Dialect::Snowman, _) if passage.has_tag("footer") => {
            (Role::Footer, false)
        }
        _ => (Role::Passage, false),
    }
}

fn take_widgets(nodes: &mut Vec<Node>, found: &mut Vec<(String, Vec<Node>)>) {
    for node in nodes.extract_if(.., |it| matches!(it.kind, Kind::Widget(..))) {
        if let Kind::Widget(name, body) = node.kind {
            found.push((name, body));
        }
    }
    for block in nodes.iter_mut().flat_map(Node::blocks_mut) {
        take_widgets(block, found);
    }
}

pub(super) fn read<'a>(tales: &'a [Tale], builder: &mut StoryBuilder) -> Vec<Unit<'a>> {
    let (mut all, mut taken) = (Vec::new(), HashMap::new());
    for (index, tale) in tales.iter().enumerate() {
        let (dialect, mut units, mut widgets) = (tale.dialect(builder), Vec::new(), Widgets::new());
        let names = HashSet::from_iter(tale.passages.iter().map(|it| &*it.name));
        for passage in &tale.passages {
            if let Some(note) = left_out(passage, dialect) {
                let notes = (!passage.text.is_empty()).then_some((0..0, note));
                report(passage, Vec::from_iter(notes), builder);
                continue;
            }
            let joins_rows = dialect == Dialect::SugarCube && passage.has_tag("nobr");
            let (mut nodes, notes) = parse::passage(&passage.text, dialect, &names, joins_rows);
            report(passage, notes, builder);
            let ((role, is_silent), mut found) = (role(passage, dialect), Vec::new());
            take_widgets(&mut nodes, &mut found);
            let unit = |role, name: String, nodes| Unit {
                talk: name.clone(),
                name,
                tale: index,
                dialect,
                role,
                is_silent,
                passage,
                nodes,
            };
            for (name, body) in found {
                units.push(unit(Role::Widget, widget_talk(&name), body.clone()));
                widgets.insert(name, body);
            }
            // What a passage of widgets has besides them runs at the start.
            let role = if role == Role::Widget {
                Role::Startup
            } else {
                role
            };
            units.push(unit(role, passage.name.clone(), nodes));
        }
        write_out_widgets(&mut units, &widgets, &names, builder);
        choose_start(tale, &mut units, builder);
        for unit in &mut units {
            rename_if_taken(unit, tale, &mut taken, builder);
        }
        all.append(&mut units);
    }
    all
}

/// A widget that is then never called is no talk.
fn write_out_widgets(
    units: &mut Vec<Unit>,
    widgets: &Widgets,
    names: &HashSet<&str>,
    builder: &mut StoryBuilder,
) {
    let mut called = HashSet::new();
    for unit in units.iter_mut().filter(|_| !widgets.is_empty()) {
        let notes = widgets::write_out(&mut unit.nodes, widgets, names, unit.passage.text.len());
        report(unit.passage, notes, builder);
        unit.walk(&mut |node| {
            if let Kind::Macro { name, .. } = &node.kind {
                called.insert(widget_talk(name));
            }
        });
    }
    units.retain(|it| it.role != Role::Widget || called.contains(&it.name));
}

fn choose_start(tale: &Tale, units: &mut [Unit], builder: &mut StoryBuilder) {
    let find = |name: Option<&str>| {
        (units.iter())
            .position(|it| it.role == Role::Passage && name.is_none_or(|name| it.talk == name))
    };
    let named = tale.start.as_ref().and_then(|(name, _)| find(Some(name)));
    let Some(start) = named.or(find(Some("Start"))).or(find(None)) else {
        return;
    };
    units[start].role = Role::Start;
    if let Some((name, span)) = tale.start.as_ref().filter(|_| named.is_none()) {
        let message = format!(
            "no passage is named `{name}`, so the story starts at `{}`",
            units[start].talk
        );
        let warning = Diagnostic::warning("unknown-talk", message);
        builder.report(*span, warning.with_remedy("name a passage as `start`"));
    }
}

/// Talks share one set of names, and each story of an archive may have a `Start`.
fn rename_if_taken(
    unit: &mut Unit,
    tale: &Tale,
    taken: &mut HashMap<String, usize>,
    builder: &mut StoryBuilder,
) {
    let (own, title) = (
        unit.talk.clone(),
        tale.title.as_deref().unwrap_or("Untitled"),
    );
    while let Some(twins) = taken.get_mut(&unit.talk) {
        *twins += 1;
        unit.talk = match unit.talk == own {
            true => format!("{title}/{own}"),
            false => format!("{} {}", unit.talk, *twins + 1),
        };
    }
    taken.insert(unit.talk.clone(), 0);
    if unit.talk != own {
        let message = format!(
            "there is already a `{own}`, so this is the talk `{}`",
            unit.talk
        );
        let warning = Diagnostic::warning("duplicate-passage", message);
        builder.report(unit.passage.span, warning.with_remedy("rename one"));
    }
}
