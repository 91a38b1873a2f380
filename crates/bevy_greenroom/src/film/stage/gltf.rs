//! Stages, marks, cameras and actors from a glTF file's custom properties.

use super::{CameraMode, CameraSlot, Mark, MarkRole, RigCamera, Stage, StageStyle};
use crate::{
    acting::sight::SeeThrough,
    actor::{Actor, Eyes, Forward, Given, PlayerActor, bodies::Bodies},
    conversation::talkable::Talkable,
};
use bevy::{gltf::GltfExtras, prelude::*};
use serde_json::{Map, Value};

const PREFIX: &str = "greenroom";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Unread>().add_observer(
        |added: On<Insert, GltfExtras>, mut unread: ResMut<Unread>| unread.0.push(added.entity),
    );
}

/// Nodes are read a moment after they appear, when their names and parents are in for the errors.
#[derive(Resource, Default)]
pub(super) struct Unread(Vec<Entity>);

pub(super) fn read_properties(
    mut commands: Commands,
    mut unread: ResMut<Unread>,
    all: Query<&GltfExtras>,
) {
    for entity in unread.0.drain(..) {
        let extras = all
            .get(entity)
            .ok()
            .filter(|extras| extras.value.contains(PREFIX));
        let Some(Ok(mut all)) = extras.map(|e| serde_json::from_str::<Map<_, _>>(&e.value)) else {
            continue;
        };
        all.retain(|key, _| key.starts_with(PREFIX));
        commands
            .entity(entity)
            .queue_silenced(move |mut node: EntityWorldMut| {
                let mut properties = Properties {
                    all,
                    problems: Vec::new(),
                };
                properties.apply(&mut node);
                for problem in properties.problems {
                    warn!("{}: {problem}", locate(node.world(), entity));
                }
            });
    }
}

fn locate(world: &World, node: Entity) -> String {
    let root = world
        .ancestors(node)
        .find_map(|parent| world.get::<WorldAssetRoot>(parent));
    let file = root.and_then(|root| root.0.path()).map(ToString::to_string);
    let name = world.get::<Name>(node).map(ToString::to_string);
    let (file, name) = (file.unwrap_or("glTF".into()), name.unwrap_or_default());
    format!("{file}, object `{name}`")
}

/// A node's properties. A bad one is reported and left at its default, so the rest still works.
struct Properties {
    all: Map<String, Value>,
    problems: Vec<String>,
}

#[derive(Clone, Copy)]
enum Kind {
    Stage,
    Mark,
    Camera,
    Actor,
    SeeThrough,
}

impl Properties {
    fn apply(&mut self, node: &mut EntityWorldMut) {
        let kinds = [
            ("stage", Kind::Stage),
            ("mark", Kind::Mark),
            ("camera", Kind::Camera),
            ("actor", Kind::Actor),
            ("see_through", Kind::SeeThrough),
        ];
        match self.word("", &kinds) {
            Some(Kind::Stage) => node.insert(self.stage()),
            Some(Kind::Mark) => node.insert(self.mark()),
            Some(Kind::Camera) => node.insert(self.camera()),
            Some(Kind::Actor) => self.actor(node),
            Some(Kind::SeeThrough) => node.insert(SeeThrough),
            None => node,
        };
        let unknown = self.all.keys().map(|key| {
            format!("`{key}` means nothing here; check its spelling and the `{PREFIX}` property")
        });
        self.problems.extend(unknown);
    }

    fn stage(&mut self) -> Stage {
        let usual = Stage::default();
        let styles = [
            ("cosy", StageStyle::Cosy),
            ("tense", StageStyle::Tense),
            ("static", StageStyle::Static),
        ];
        let size = self.take("_size", "a width, height and depth above 0", |value| {
            let size = Vec3::from_array(serde_json::from_value(value.clone()).ok()?);
            (size.min_element() > 0.0).then_some(size)
        });
        Stage {
            size: size.unwrap_or(usual.size),
            style: self.word("_style", &styles).unwrap_or(usual.style),
            depth_of_field: self.flag("_depth_of_field"),
        }
    }

    fn mark(&mut self) -> Mark {
        let roles = [
            ("player", MarkRole::Player),
            ("partner", MarkRole::Partner),
            ("guest", MarkRole::Guest),
        ];
        let actor = self.text("_actor").map(Mark::Actor);
        let station = self.text("_station").map(Mark::Station);
        let role = self.word("_role", &roles).map(Mark::Role);
        actor.or(station).or(role).unwrap_or_default()
    }

    fn camera(&mut self) -> RigCamera {
        let slots = [
            ("master", CameraSlot::Master),
            ("reverse_a", CameraSlot::ReverseA),
            ("reverse_b", CameraSlot::ReverseB),
        ];
        let modes = [
            ("auto", CameraMode::Auto),
            ("aim", CameraMode::Aim),
            ("locked", CameraMode::Locked),
        ];
        let camera = RigCamera::new(self.word("_slot", &slots).unwrap_or_default());
        let fov = self.number("_fov").map_or(camera.fov, f32::to_radians);
        let mode = self.word("_mode", &modes).unwrap_or_default();
        camera.with_mode(mode).with_fov(fov)
    }

    fn actor<'a, 'w>(&mut self, node: &'a mut EntityWorldMut<'w>) -> &'a mut EntityWorldMut<'w> {
        let own_name = node.get::<Name>().map(ToString::to_string);
        let mut actor = Actor::new(self.text("_name").or(own_name).unwrap_or_default());
        let bone = self.text("_eye_bone").map(Eyes::Bone);
        let height = self.number("_eye_height").map(Eyes::Height);
        let eyes = bone.or(height);
        let (head_height, radius) = (self.number("_head_height"), self.number("_radius"));
        actor = actor.giving(Given {
            eyes: eyes.is_some(),
            head_height: head_height.is_some(),
            radius: radius.is_some(),
            forward: false,
        });
        actor.eyes = eyes.unwrap_or_default();
        actor.head_bone = self.text("_head_bone");
        actor.head_height = head_height.unwrap_or(actor.head_height);
        actor.radius = radius.unwrap_or(actor.radius);
        let directions = [
            ("+z", Forward::PosZ),
            ("-z", Forward::NegZ),
            ("+x", Forward::PosX),
            ("-x", Forward::NegX),
        ];
        actor = actor.facing(self.word("_forward", &directions).unwrap_or(Forward::PosZ));
        if let Some(talk) = self.text("_talk") {
            node.insert(Talkable::new(talk));
        }
        if self.flag("_player") {
            node.insert(PlayerActor);
        }
        node.insert(actor)
    }

    fn take<T>(
        &mut self,
        suffix: &str,
        expected: &str,
        read: impl FnOnce(&Value) -> Option<T>,
    ) -> Option<T> {
        let key = format!("{PREFIX}{suffix}");
        let value = self.all.remove(&key)?;
        let read = read(&value);
        if read.is_none() {
            let problem = format!("`{key}` is {value} and is left out; make it {expected}");
            self.problems.push(problem);
        }
        read
    }

    fn text(&mut self, suffix: &str) -> Option<String> {
        self.take(suffix, "text", |value| Some(value.as_str()?.trim().into()))
    }

    fn number(&mut self, suffix: &str) -> Option<f32> {
        self.take(suffix, "a number above 0", |value| {
            value.as_f64().filter(|&n| n > 0.0).map(|n| n as f32)
        })
    }

    /// Blender 3 exports its booleans as 0 and 1.
    fn flag(&mut self, suffix: &str) -> bool {
        let read = |value: &Value| value.as_bool().or(value.as_f64().map(|n| n != 0.0));
        self.take(suffix, "true or false", read).unwrap_or(false)
    }

    fn word<T: Copy>(&mut self, suffix: &str, words: &[(&str, T)]) -> Option<T> {
        let names = Vec::from_iter(words.iter().map(|(name, _)| format!("`{name}`")));
        self.take(suffix, &format!("one of {}", names.join(", ")), |value| {
            let word = value.as_str()?.trim();
            let mut words = words.iter();
            Some(words.find(|(name, _)| name.eq_ignore_ascii_case(word))?.1)
        })
    }
}
