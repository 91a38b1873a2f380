//! Mannequins on the marks, so that shots can be judged with nobody there.

use super::{Current, letter};
use crate::{
    form, look,
    overlay::Shown,
    view::{NotScenery, place_of, world_pose},
};
use bevy::prelude::*;
use bevy_greenroom::{Actor, Measurements, PlayerActor, SeeThrough, Stage, eye_position};
use egui::{Slider, SliderClamping, Ui};

/// As many as a stage films.
pub(super) const MOST: usize = 5;
const HUES: [f32; MOST] = [205.0, 28.0, 130.0, 320.0, 55.0];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Build {
    eye_heights: [f32; MOST],
    head_height: f32,
    radius: f32,
}

impl Build {
    /// The player's, since a game's people are often not of human shape.
    fn usual(world: &mut World) -> Self {
        let mut players = world.query_filtered::<(Entity, &Actor), With<PlayerActor>>();
        let player = players.iter(world).find(|(_, actor)| !actor.bodiless);
        let measured = player.and_then(|(entity, actor)| {
            let pose = world_pose(world, entity);
            let height = eye_position(world, entity)?.y - pose.translation().y;
            let found = world.get::<Measurements>(entity);
            Some(Self {
                eye_heights: [height; MOST],
                head_height: found.map_or(actor.head_height, Measurements::head_height)
                    * pose.scale().y,
                radius: found.map_or(actor.radius, Measurements::radius) * pose.scale().x,
            })
        });
        measured
            .filter(|it| it.eye_heights[0] > it.head_height)
            .unwrap_or_default()
    }

    pub(super) fn actor(&self, index: usize, name: &str) -> Actor {
        let actor = Actor::new(name).with_eye_height(self.eye_heights[index % MOST]);
        actor.with_size(self.head_height, self.radius)
    }

    /// A body at the origin that faces −Z. Without a renderer it is an empty entity.
    pub(super) fn spawn_body(&self, world: &mut World, index: usize) -> Entity {
        let parts = (Name::new("Stand-in"), SeeThrough, NotScenery);
        let body = world
            .spawn((parts, Transform::default(), Visibility::default()))
            .id();
        let Some(mut paints) = world.get_resource_mut::<Assets<StandardMaterial>>() else {
            return body;
        };
        let mut paint = |lightness| {
            let colour = Color::hsl(HUES[index % MOST], 0.5, lightness);
            paints.add(StandardMaterial {
                perceptual_roughness: 0.9,
                ..colour.into()
            })
        };
        let (coat, skin, dark) = (paint(0.5), paint(0.76), paint(0.1));
        let (eyes, head) = (self.eye_heights[index % MOST], self.head_height / 2.0);
        let chin = (eyes - head * 0.8).max(0.02);
        let radius = self.radius.min(chin / 2.0);
        let eye = |side: f32| {
            let place = vec3(side * 0.36, 0.0, -0.88) * head + Vec3::Y * eyes;
            (Sphere::new(head * 0.13).into(), dark.clone(), place)
        };
        let shapes: [(Mesh, _, _); 4] = [
            (
                Capsule3d::new(radius, chin - 2.0 * radius).into(),
                coat,
                Vec3::Y * chin / 2.0,
            ),
            (Sphere::new(head).into(), skin, Vec3::Y * eyes),
            eye(-1.0),
            eye(1.0),
        ];
        for (shape, paint, place) in shapes {
            let mesh = Mesh3d(world.resource_mut::<Assets<Mesh>>().add(shape));
            let place = Transform::from_translation(place);
            world.spawn((mesh, MeshMaterial3d(paint), place, ChildOf(body)));
        }
        body
    }
}

impl Default for Build {
    fn default() -> Self {
        let adult = Actor::default();
        Self {
            eye_heights: [1.6; MOST],
            head_height: adult.head_height,
            radius: adult.radius,
        }
    }
}

#[derive(Default)]
pub(super) struct StandIns {
    build: Option<Build>,
    /// The bodies in the world, and the build that they were made to.
    bodies: Vec<Entity>,
    made_to: Option<Build>,
}

impl StandIns {
    pub(super) fn build(&self) -> Build {
        self.build.unwrap_or_default()
    }

    pub(super) fn actors(&mut self, world: &mut World) -> Vec<Actor> {
        let build = self.build.get_or_insert_with(|| Build::usual(world));
        (0..MOST).map(|index| build.actor(index, "")).collect()
    }

    pub(super) fn panel(&mut self, ui: &mut Ui, marks: usize) {
        let build = self.build.get_or_insert_default();
        look::section(ui, "Stand-ins");
        let metres = |ui: &mut Ui, name: &str, value: &mut f32, range| {
            let slider = Slider::new(&mut *value, range).suffix(" m").max_decimals(2);
            // Any height can be typed.
            form::field(ui, name, |ui| {
                ui.add(slider.clamping(SliderClamping::Never))
            });
            *value = if value.is_finite() {
                value.clamp(0.05, 50.0)
            } else {
                1.0
            };
        };
        for (index, height) in build.eye_heights.iter_mut().enumerate().take(marks) {
            metres(ui, &format!("Eyes of {}", letter(index)), height, 0.4..=3.0);
        }
        metres(ui, "Head size", &mut build.head_height, 0.1..=0.8);
    }

    /// Puts them on a stage's marks, in place of whoever is on that stage, or takes them away.
    pub(super) fn stand(&mut self, world: &mut World, current: Option<&Current>) {
        let marks = current
            .into_iter()
            .flat_map(|it| &it.preview.marks)
            .take(MOST);
        let places = Vec::from_iter(marks.map(|&mark| place_of(world, mark).translation));
        if self.made_to != self.build || self.bodies.len() != places.len() {
            for body in self.bodies.drain(..) {
                world.try_despawn(body).ok();
            }
            let build = self.build();
            self.bodies
                .extend((0..places.len()).map(|index| build.spawn_body(world, index)));
            self.made_to = self.build;
        }
        for (index, (&body, &place)) in self.bodies.iter().zip(&places).enumerate() {
            // The second speaks to the first, and the rest listen.
            let other = places.get(usize::from(index != 1)).unwrap_or(&place);
            if let Some(mut pose) = world.get_mut::<Transform>(body) {
                *pose =
                    Transform::from_translation(place).looking_at(other.with_y(place.y), Vec3::Y);
            }
        }
        if let Some(current) = current {
            hide_people_on(world, current.stage, &[]);
        }
    }
}

/// Hides the actors on a stage for this frame.
pub(super) fn hide_people_on(world: &mut World, stage: Entity, except: &[Entity]) {
    let mut actors = world.query_filtered::<Entity, With<Actor>>();
    let (volume, pose) = (world.get::<Stage>(stage), world_pose(world, stage));
    let is_on_it = |&actor: &Entity| {
        let feet = world_pose(world, actor).translation();
        !except.contains(&actor) && volume.is_some_and(|it| it.includes(&pose, feet))
    };
    let hidden = Vec::from_iter(actors.iter(world).filter(is_on_it));
    world.resource_mut::<Shown>().hidden.extend(hidden);
}
