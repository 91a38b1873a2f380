//! Changes to the text of a `.scn.ron` file. Whatever is not changed keeps its bytes.

use crate::fields::{set_field, vector};
use bevy::prelude::*;
use greenroom_ron::{Node, append, apply, delete, quote};
use greenroom_story::{Diagnostic, read_ron};
use serde::de::IgnoredAny;

pub(super) const EMPTY: &str = "(\n    resources: {},\n    entities: {},\n)\n";

/// An entity's number in its file.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct EntryId(pub(super) u64);

/// A component's key and value.
pub(super) type Written = (String, String);

pub(super) fn key<C: TypePath>() -> String {
    quote(C::type_path())
}

/// To the millimetre, and to about a thousandth of a degree.
fn pose_fields(pose: &Transform) -> [(&'static str, String); 2] {
    [
        ("translation", vector(&pose.translation.to_array(), 3)),
        ("rotation", vector(&pose.rotation.to_array(), 5)),
    ]
}

/// The fields that have to be written to get from one pose to another.
pub(super) fn pose_changes(from: &Transform, to: &Transform) -> Vec<(&'static str, String)> {
    let has_changed = [
        !from.translation.abs_diff_eq(to.translation, 4e-4),
        !from.rotation.abs_diff_eq(to.rotation, 4e-5)
            && !from.rotation.abs_diff_eq(-to.rotation, 4e-5),
    ];
    let fields = pose_fields(to).into_iter().zip(has_changed);
    fields
        .filter_map(|(field, changed)| changed.then_some(field))
        .collect()
}

pub(super) fn in_brackets(fields: &[(&str, String)]) -> String {
    let fields = Vec::from_iter(
        fields
            .iter()
            .map(|(name, value)| format!("{name}: {value}")),
    );
    format!("({})", fields.join(", "))
}

pub(super) struct SceneText {
    path: String,
    text: String,
    root: Node,
}

impl SceneText {
    pub(super) fn read(path: &str, text: &str) -> Result<Self, Diagnostic> {
        read_ron::<IgnoredAny>(path, text)?;
        let scene = Self {
            path: path.into(),
            text: text.into(),
            root: Node::of(text),
        };
        scene.entities()?;
        Ok(scene)
    }

    pub(super) fn into_text(self) -> String {
        self.text
    }

    fn splice(&mut self, edits: Vec<greenroom_ron::Edit>) {
        self.text = apply(&self.text, edits);
        self.root = Node::of(&self.text);
    }

    fn entities(&self) -> Result<&Node, Diagnostic> {
        self.root.field(&self.text, "entities").ok_or_else(|| {
            Diagnostic::error("bad-scene", "this file has no `entities`")
                .in_file(&self.path)
                .with_remedy("start it as `(resources: {}, entities: {})`")
        })
    }

    fn id_at(&self, span: std::ops::Range<usize>) -> Option<EntryId> {
        ron::from_str(&self.text[span]).ok().map(EntryId)
    }

    fn entries(&self) -> impl Iterator<Item = (EntryId, &Node)> {
        let all = self.entities().into_iter().flat_map(|all| &all.children);
        all.filter_map(|entry| Some((self.id_at(entry.key.clone()?)?, entry)))
    }

    fn components(&self, id: EntryId) -> Result<&Node, Diagnostic> {
        let entry = self.entries().find(|(own, _)| *own == id);
        let components = entry.and_then(|(_, entry)| entry.field(&self.text, "components"));
        components.ok_or_else(|| {
            Diagnostic::error("bad-scene", format!("there is no entity {} any more", id.0))
                .in_file(&self.path)
                .with_remedy("select the stage again")
        })
    }

    /// The entities that have `C`.
    pub(super) fn with<C: TypePath>(&self) -> Vec<EntryId> {
        let key = key::<C>();
        let has_it = |entry: &Node| {
            entry
                .field(&self.text, "components")?
                .field(&self.text, &key)
                .map(drop)
        };
        let all = self.entries().filter(|(_, entry)| has_it(entry).is_some());
        all.map(|(id, _)| id).collect()
    }

    /// What is inside the brackets of an entity's `C`.
    fn inside<C: TypePath>(&self, id: EntryId) -> Option<&Node> {
        let component = self.components(id).ok()?.field(&self.text, &key::<C>())?;
        component.children.first()
    }

    pub(super) fn parent(&self, id: EntryId) -> Option<EntryId> {
        self.id_at(self.inside::<ChildOf>(id)?.value.clone())
    }

    pub(super) fn children(&self, id: EntryId) -> Vec<EntryId> {
        let listed = self
            .inside::<Children>(id)
            .into_iter()
            .flat_map(|list| &list.children);
        listed
            .filter_map(|child| self.id_at(child.value.clone()))
            .collect()
    }

    /// An entity and all below it, each parent before its children.
    pub(super) fn family(&self, id: EntryId) -> Vec<EntryId> {
        let (mut found, mut next) = (vec![id], 0);
        while let Some(&parent) = found.get(next) {
            for child in self.children(parent) {
                if !found.contains(&child) {
                    found.push(child);
                }
            }
            next += 1;
        }
        found
    }

    /// Gives an entity this component, in place of the one it has.
    pub(super) fn set(&mut self, id: EntryId, (key, value): &Written) -> Result<(), Diagnostic> {
        self.splice(set_field(&self.text, self.components(id)?, key, value));
        Ok(())
    }

    /// Sets some fields of an entity's `C`, and leaves the others as they are written.
    pub(super) fn set_fields<C: TypePath>(
        &mut self,
        id: EntryId,
        fields: &[(&str, String)],
    ) -> Result<(), Diagnostic> {
        for (index, (name, value)) in fields.iter().enumerate() {
            let component = self.components(id)?.field(&self.text, &key::<C>());
            match component.filter(|component| !component.children.is_empty()) {
                Some(component) => self.splice(set_field(&self.text, component, name, value)),
                None => return self.set(id, &(key::<C>(), in_brackets(&fields[index..]))),
            }
        }
        Ok(())
    }

    fn set_children(&mut self, id: EntryId, children: &[EntryId]) -> Result<(), Diagnostic> {
        let numbers = Vec::from_iter(children.iter().map(|child| child.0.to_string()));
        self.set(
            id,
            &(key::<Children>(), format!("([{}])", numbers.join(", "))),
        )
    }

    /// Adds an entity after the others.
    pub(super) fn add(
        &mut self,
        parent: Option<EntryId>,
        name: &str,
        what: Written,
        pose: &Transform,
    ) -> Result<EntryId, Diagnostic> {
        // Bevy numbers its first entity with the highest 32-bit number, and counts down.
        let mut numbers = (1..=u64::from(u32::MAX)).rev();
        let id = EntryId(
            numbers
                .find(|it| !self.text.contains(&it.to_string()))
                .unwrap_or(1),
        );
        let entry = format!("{}: (components: {{}})", id.0);
        self.splice(append(&self.text, self.entities()?, &[entry]));
        self.set(id, &(key::<Name>(), quote(name)))?;
        if let Some(parent) = parent {
            self.set(id, &(key::<ChildOf>(), format!("({})", parent.0)))?;
            self.set_children(parent, &[self.children(parent), vec![id]].concat())?;
        }
        self.set(id, &what)?;
        let placed = pose_changes(&Transform::IDENTITY, pose);
        self.set(id, &(key::<Transform>(), in_brackets(&placed)))?;
        Ok(id)
    }

    /// Removes an entity and all below it.
    pub(super) fn remove(&mut self, id: EntryId) -> Result<(), Diagnostic> {
        let family = self.family(id);
        if let Some(parent) = self.parent(id) {
            let mut others = self.children(parent);
            others.retain(|&child| child != id);
            self.set_children(parent, &others)?;
        }
        let entries = self.entries().filter(|(id, _)| family.contains(id));
        let edits = entries
            .map(|(_, entry)| delete(&self.text, entry))
            .collect();
        self.splice(edits);
        Ok(())
    }
}
