//! What can be done to a stage, as edits to its scene file.

use super::{
    Current, Part, all_stages,
    live::{Origin, SceneFile, entry_of},
    scene_text::{EMPTY, EntryId, SceneText, Written, in_brackets, key, pose_changes},
};
use crate::{
    documents::{self, Documents},
    fields::vector,
    overlay::placing,
    status::Status,
    view::world_pose,
};
use bevy::prelude::*;
use bevy_greenroom::{FilledIn, Mark, RigCamera, Stage};
use greenroom_framing as framing;
use greenroom_ron::{number, quote};
use greenroom_story::Diagnostic;

type Done = Result<(), Diagnostic>;

pub(super) fn written_mark(mark: &Mark) -> Written {
    let value = match mark {
        Mark::Actor(name) => format!("Actor({})", quote(name)),
        Mark::Station(name) => format!("Station({})", quote(name)),
        Mark::Role(role) => format!("Role({role:?})"),
        _ => "Anyone".into(),
    };
    (key::<Mark>(), value)
}

fn written_camera(camera: &RigCamera) -> Written {
    let fields = [
        ("slot", format!("{:?}", camera.slot)),
        ("mode", format!("{:?}", camera.mode)),
        ("fov", number(camera.fov, 4)),
    ];
    (key::<RigCamera>(), in_brackets(&fields))
}

fn edit_file(
    world: &mut World,
    file: &SceneFile,
    label: &str,
    change: impl FnOnce(&mut SceneText) -> Done,
) -> bool {
    // The edit was worked out from the world, so that has to show the last one.
    if file.is_behind(world) {
        return false;
    }
    if let Err(error) = world.resource_mut::<Documents>().text_or(&file.path, EMPTY) {
        world.resource_mut::<Status>().refuse(&error);
        return false;
    }
    documents::edit(world, label, &file.path, |text| {
        let mut scene = SceneText::read(&file.path, text)?;
        change(&mut scene)?;
        Ok(scene.into_text())
    })
}

/// Adds a stage with two marks at `pose` in the world. Its cameras follow the marks until edited.
pub(super) fn add_stage(world: &mut World, file: &SceneFile, pose: Transform) -> Option<Origin> {
    let taken = all_stages(world);
    let mut names = (1..).map(|count| format!("Stage {count}"));
    let name = names.find(|name| taken.iter().all(|(other, _)| other != name))?;
    let pose = GlobalTransform::from(pose).reparented_to(&world_pose(world, file.root));
    let mut added = None;
    let is_done = edit_file(world, file, "Add a stage", |scene| {
        let size = vector(&Stage::default().size.to_array(), 3);
        let stage = (key::<Stage>(), in_brackets(&[("size", size)]));
        let id = scene.add(None, &name, stage, &pose)?;
        for (index, mark) in framing::Mark::default_pair().into_iter().enumerate() {
            let pose = Transform::from_translation(mark.position).looking_to(mark.facing, Vec3::Y);
            scene.add(
                Some(id),
                &Part::Mark(index).name(),
                written_mark(&Mark::Anyone),
                &pose,
            )?;
        }
        added = Some(Origin::Scene(file.clone(), id));
        Ok(())
    });
    added.filter(|_| is_done)
}

/// A part that Greenroom filled in, as it would be written.
struct Unwritten {
    part: Part,
    what: Written,
    pose: Transform,
}

impl Current {
    pub(super) fn is_editable(&self, world: &World, part: Part) -> bool {
        let is_ours =
            |entity| world.get::<FilledIn>(entity).is_some() || self.entry(world, entity).is_some();
        matches!(self.origin, Origin::Scene(..)) && self.entity(part).is_some_and(is_ours)
    }

    fn entry(&self, world: &World, entity: Entity) -> Option<EntryId> {
        match (entry_of(world, entity), &self.origin) {
            (Some((own, id)), Origin::Scene(file, _)) if own == *file => Some(id),
            _ => None,
        }
    }

    /// What has to be in the file before `part` can be edited. Marks go together, to keep their order.
    fn unwritten(&self, world: &World, part: Part) -> Vec<Unwritten> {
        let goes_along =
            |other| other == part || matches!((part, other), (Part::Mark(_), Part::Mark(_)));
        let parts = self.parts.iter().filter(|(other, _)| goes_along(*other));
        let unwritten = parts.filter_map(|&(part, entity)| {
            world.get::<FilledIn>(entity)?;
            let mark = world.get(entity).map(written_mark);
            Some(Unwritten {
                part,
                what: mark.or(world.get(entity).map(written_camera))?,
                pose: *world.get(entity)?,
            })
        });
        unwritten.collect()
    }

    /// Changes the entry of one part, writing it first if it was only filled in.
    pub(super) fn edit(
        &self,
        world: &mut World,
        part: Part,
        label: &str,
        change: impl FnOnce(&mut SceneText, EntryId) -> Done,
    ) -> bool {
        let Origin::Scene(file, stage) = &self.origin else {
            return false;
        };
        let mut id = self
            .entity(part)
            .and_then(|entity| self.entry(world, entity));
        let unwritten = self.unwritten(world, part);
        edit_file(world, file, label, |scene| {
            for new in unwritten {
                let added = scene.add(Some(*stage), &new.part.name(), new.what, &new.pose)?;
                id = id.or((new.part == part).then_some(added));
            }
            id.map_or(Ok(()), |id| change(scene, id))
        })
    }

    /// Sets one field of a part's `C`.
    pub(super) fn set<C: TypePath>(
        &self,
        world: &mut World,
        part: Part,
        field: &str,
        value: String,
    ) {
        let label = format!("{}: set {}", part.name(), field.replace('_', " "));
        self.edit(world, part, &label, |scene, id| {
            scene.set_fields::<C>(id, &[(field, value)])
        });
    }

    /// Puts a part at `pose` in the world.
    pub(super) fn place(&self, world: &mut World, part: Part, pose: Transform) {
        let placed = self.entity(part).and_then(|it| Some((it, world.get(it)?)));
        let Some((entity, before)) = placed else {
            return debug!("{} is gone, so it is not moved", part.name());
        };
        let changes = pose_changes(before, &placing(world, entity, pose));
        let label = format!("{}: move", part.name());
        let change = |scene: &mut SceneText, id| scene.set_fields::<Transform>(id, &changes);
        if !changes.is_empty() {
            self.edit(world, part, &label, change);
        }
    }

    /// Adds a mark upstage of the others, for a third speaker or more.
    pub(super) fn add_mark(&self, world: &mut World) -> Option<Part> {
        let Origin::Scene(_, stage) = self.origin else {
            return None;
        };
        let count = self.preview.marks.len();
        let (new, pose) = (Part::Mark(count), upstage(count));
        let is_done = self.edit(world, Part::Mark(0), "Add a mark", |scene, _| {
            let mark = written_mark(&Mark::Anyone);
            scene.add(Some(stage), &new.name(), mark, &pose).map(drop)
        });
        is_done.then_some(new)
    }

    pub(super) fn remove(&self, world: &mut World, part: Part) {
        let label = format!("{}: remove", part.name());
        self.edit(world, part, &label, |scene, id| scene.remove(id));
    }
}

/// A place on a stage for the speaker with this index, from the third on.
pub(super) fn upstage(index: usize) -> Transform {
    let further = index.saturating_sub(2);
    let side = if further.is_multiple_of(2) { 1.0 } else { -1.0 };
    let across = further.div_ceil(2) as f32 * side;
    Transform::from_xyz(across * 1.3, 0.0, -1.2).looking_at(Vec3::ZERO, Vec3::Y)
}
