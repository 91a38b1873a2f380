//! The world as the director sees it: plain data in the stage's level frame.

use super::{
    Stage,
    people::{People, Shapes},
    rig::{Mark, MarkRole, RigCamera, parts},
    space::{Drawn, StageSpace, actor_of, person_id, unscaled},
};
use crate::{
    actor::{Actor, AtStation, PlayerActor, bodies::Bodies},
    conversation::Participants,
    film::camera::StoryCameras,
    frame::screen::ReservedRegion,
};
use bevy::{ecs::system::SystemParam, prelude::*};
use greenroom_framing::{self as framing, Region, Screen, Set};

#[derive(SystemParam)]
pub(super) struct Sets<'w, 's> {
    pub(super) drawn: Drawn<'w, 's>,
    pub(super) stages: Query<'w, 's, &'static Stage>,
    pub(super) marks: Query<'w, 's, &'static Mark>,
    pub(super) rig: Query<'w, 's, &'static RigCamera>,
    pub(super) cameras: StoryCameras<'w, 's>,
    regions: Query<'w, 's, &'static ReservedRegion>,
    players: Query<'w, 's, (), With<PlayerActor>>,
    stations: Query<'w, 's, &'static AtStation>,
    people: People<'w, 's>,
    watched: Query<'w, 's, Watched>,
}

type Watched = (
    Option<Ref<'static, GlobalTransform>>,
    Option<Ref<'static, Children>>,
    Option<Ref<'static, Stage>>,
    Option<Ref<'static, Mark>>,
    Option<Ref<'static, RigCamera>>,
);

/// A stage's parts and its empty set, as they were last described.
pub(super) struct Layout {
    parts: Vec<Entity>,
    set: Set,
    last_changes: u32,
}

impl Sets<'_, '_> {
    pub(super) fn parts(&self, stage: Entity) -> Vec<Entity> {
        parts(&self.drawn.poses, stage, |it| self.stages.contains(it))
    }

    fn marks_among(&self, parts: &[Entity]) -> Vec<(Entity, &Mark)> {
        Vec::from_iter(
            parts
                .iter()
                .filter_map(|&it| Some((it, self.marks.get(it).ok()?))),
        )
    }

    /// The stage's marks, cameras and volume, and the screen, with nobody there yet.
    pub(super) fn empty(&self, space: &StageSpace, parts: &[Entity], aspect: f32) -> Set {
        let mut set = Set::new(Vec::new());
        let pose_of = |part| unscaled(self.drawn.pose_in(space, part));
        let marks = self
            .marks_among(parts)
            .into_iter()
            .map(|(mark, _)| pose_of(mark));
        set.marks = Vec::from_iter(
            marks.map(|it| framing::Mark::new(it.position, it.rotation * Vec3::NEG_Z)),
        );
        for &part in parts.iter().rev() {
            if let Ok(camera) = self.rig.get(part) {
                *set.rig.camera_mut(camera.slot.for_director()) =
                    framing::RigCamera::new(pose_of(part), camera.fov, camera.mode.for_director());
            }
        }
        if let Ok(stage) = self.stages.get(space.stage) {
            let size = stage.size_at(&self.drawn.pose(space.stage));
            set.volume.min = size * Vec3::new(-0.5, 0.0, -0.5);
            set.volume.max = size * Vec3::new(0.5, 1.0, 0.5);
        }
        set.screen = self.screen(aspect);
        set
    }

    fn screen(&self, aspect: f32) -> Screen {
        let reserved = self.regions.iter().map(|r| Region::new(r.0.min, r.0.max));
        Screen::new(aspect, reserved.collect())
    }

    /// A sum of change ticks, which is another after any edit to a stage or its parts.
    fn last_changes(&self, stage: Entity, parts: &[Entity]) -> u32 {
        fn tick(part: Option<impl DetectChanges>) -> u32 {
            part.map_or(0, |it| it.last_changed().get())
        }
        let all = self.watched.iter_many(parts.iter().chain([&stage]));
        let ticks = all.flat_map(|it| [tick(it.0), tick(it.1), tick(it.2), tick(it.3), tick(it.4)]);
        ticks.fold(0, u32::wrapping_add)
    }

    fn layout<'a>(&self, space: &StageSpace, known: &'a mut Option<Layout>) -> &'a Layout {
        known.take_if(|it| it.last_changes != self.last_changes(space.stage, &it.parts));
        known.get_or_insert_with(|| {
            let parts = self.parts(space.stage);
            Layout {
                set: self.empty(space, &parts, 1.0),
                last_changes: self.last_changes(space.stage, &parts),
                parts,
            }
        })
    }

    pub(super) fn describe(
        &self,
        space: &StageSpace,
        camera: Entity,
        present: &Participants,
        (shapes, layout): (&mut Shapes, &mut Option<Layout>),
    ) -> Set {
        let poses = &self.drawn.poses;
        let viewport = self
            .cameras
            .get(camera)
            .and_then(Camera::logical_viewport_size);
        let viewport = viewport.filter(|size| size.min_element() > 0.0);
        let aspect = viewport.map_or(Screen::default().aspect, |size| size.x / size.y);
        let Layout { parts, set, .. } = self.layout(space, layout);
        let mut set = set.clone();
        set.screen = self.screen(aspect);
        self.people.fill(&mut set, space, present, shapes);
        self.give_out_marks(&self.marks_among(parts), &mut set);
        set.gameplay_camera = Some(self.drawn.gameplay_pose(space, camera));

        let is_viewer = |&actor: &Entity| {
            self.players.contains(actor) && poses.part::<Actor>(actor).is_some_and(|it| it.bodiless)
        };
        if let Some(viewer) = present.entities().find(is_viewer) {
            set.first_person = Some(person_id(viewer));
            // Their eyes are wherever the game carries its camera.
            if poses.ancestors(camera).any(|parent| parent == viewer)
                && let Some(person) = set.people.iter_mut().find(|it| it.id == person_id(viewer))
            {
                let offset = poses.relative_pose(camera, Some(viewer)).translation;
                person.eyes = self
                    .drawn
                    .pose_in(space, viewer)
                    .transform_point3(offset.into());
            }
        }
        set
    }

    /// Marks go to their owners first, and the rest to whoever is nearest.
    fn give_out_marks(&self, marks: &[(Entity, &Mark)], set: &mut Set) {
        let is_player = |actor| self.players.contains(actor);
        let actors = Vec::from_iter(set.people.iter().filter_map(|person| actor_of(person.id)));
        let partner = actors.iter().copied().find(|&actor| !is_player(actor));
        let role = |actor| match actor {
            _ if is_player(actor) => MarkRole::Player,
            _ if Some(actor) == partner => MarkRole::Partner,
            _ => MarkRole::Guest,
        };

        let mut claims = Vec::new();
        for (who, &actor) in actors.iter().enumerate() {
            let name = self
                .drawn
                .poses
                .part::<Actor>(actor)
                .map(|actor| &actor.name);
            let station = self.stations.get(actor).ok().map(|station| &station.0);
            for (index, &(_, mark)) in marks.iter().enumerate() {
                let strength = match mark {
                    Mark::Actor(owner) if Some(owner) == name => 0,
                    Mark::Station(owner) if Some(owner) == station => 1,
                    Mark::Role(owner) if *owner == role(actor) => 2,
                    Mark::Anyone => 3,
                    Mark::Station(_) if !is_player(actor) => 4,
                    _ => continue,
                };
                let distance = set.marks[index].position.distance(set.people[who].feet);
                claims.push((strength, distance, who, index));
            }
        }
        claims.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for (.., who, index) in claims {
            let is_taken = set.people.iter().any(|person| person.mark == Some(index));
            if !is_taken && set.people[who].mark.is_none() {
                set.people[who].mark = Some(index);
            }
        }
    }
}
