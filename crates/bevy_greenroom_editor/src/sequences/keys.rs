//! Camera keys, as edits to a sequence's file.

use super::run_through::RunThrough;
use crate::{
    documents::{self, Documents},
    fields::{insert, set_field, vector},
    status::Status,
    view::camera::FlyCamera,
};
use bevy::prelude::*;
use bevy_greenroom::ActiveStory;
use greenroom_ron::{Edit, Node, append, apply, delete, number, quote};
use greenroom_sequence::{Action, CameraKey, CueIndex, Sequence, Target};
use greenroom_story::{Diagnostic, read_ron};

/// Keying within this many seconds of a key replaces it.
const SAME_MOMENT: f32 = 0.04;
/// How far ahead a key looks, if no key before it says.
const USUAL_DISTANCE: f32 = 5.0;

/// A key, by the index of its cue and its own index there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct KeyId {
    pub(super) cue: usize,
    pub(super) key: usize,
}

pub(super) fn written_target(target: &Target) -> String {
    match target {
        Target::Role(role) => format!("Role({})", quote(role)),
        Target::Mark(mark) => format!("Mark({})", quote(mark)),
        &Target::Point(x, y, z) => point(vec3(x, y, z)),
        _ => point(Vec3::ZERO),
    }
}

pub(super) fn point(point: Vec3) -> String {
    format!("Point{}", vector(&point.to_array(), 3))
}

fn written_key(time: f32, fields: &[(&str, String)]) -> String {
    let fields = fields
        .iter()
        .map(|(name, value)| format!(", {name}: {value}"));
    format!("(time: {}{})", number(time, 2), String::from_iter(fields))
}

/// A key's fields for what the fly camera shows.
fn view_fields(world: &World, frame: Transform, distance: f32) -> [(&'static str, String); 3] {
    let fly = world.resource::<FlyCamera>();
    let pose = GlobalTransform::from(fly.pose).reparented_to(&frame.into());
    [
        ("at", vector(&pose.translation.to_array(), 3)),
        ("look", point(pose * (Vec3::NEG_Z * distance))),
        ("fov", number(fly.fov.to_degrees(), 1)),
    ]
}

/// Where things are written in a sequence's text.
struct Places<'a> {
    text: &'a str,
    root: Node,
}

impl Places<'_> {
    fn tracks(&self) -> Option<&Node> {
        self.root.field(self.text, "tracks")
    }

    /// Each track's list of cues.
    fn lists(&self) -> impl Iterator<Item = &Node> {
        let tracks = self
            .tracks()
            .into_iter()
            .flat_map(|tracks| &tracks.children);
        tracks.filter_map(|track| track.field(self.text, "cues"))
    }

    fn cue(&self, index: usize) -> Option<&Node> {
        self.lists().flat_map(|list| &list.children).nth(index)
    }

    fn action(&self, cue: usize) -> Option<&Node> {
        self.cue(cue)?.field(self.text, "do")
    }

    fn keys(&self, cue: usize) -> Option<&Node> {
        self.action(cue)?.field(self.text, "keys")
    }
}

fn spliced(text: &str, change: impl FnOnce(&Places) -> Option<Vec<Edit>>) -> String {
    let root = Node::of(text);
    apply(text, change(&Places { text, root }).unwrap_or_default())
}

impl RunThrough {
    /// Every camera cue, with its keys.
    pub(super) fn shots(&self) -> impl Iterator<Item = (CueIndex, &[CameraKey])> {
        self.sequence
            .cues()
            .filter_map(|(index, cue)| match &cue.action {
                Action::Camera { keys, .. } => Some((index, &keys[..])),
                _ => None,
            })
    }

    /// Every key, with its time in the sequence.
    pub(super) fn keys(&self) -> impl Iterator<Item = (KeyId, f32, &CameraKey)> {
        self.shots().flat_map(|(cue, keys)| {
            let start = self.span(cue).start;
            keys.iter().enumerate().map(move |(index, key)| {
                (
                    KeyId {
                        cue: cue.into(),
                        key: index,
                    },
                    start + key.time,
                    key,
                )
            })
        })
    }

    /// A key's pose in the world, and how far ahead it looks.
    pub(super) fn pose_of(&self, key: &CameraKey, time: f32) -> (Transform, f32) {
        let look = self
            .sequence
            .locate(&key.look, |role| self.eyes_at(role, time));
        let look = look.unwrap_or(key.at + Vec3::NEG_Z);
        let pose = Transform::from_translation(key.at).looking_at(look, Vec3::Y);
        (self.frame * pose, key.at.distance(look).max(1.0))
    }

    /// An edit that would leave the sequence with an error is refused.
    fn edit(&self, world: &mut World, label: &str, change: impl FnOnce(&str) -> String) -> bool {
        let path = self.sequence.path();
        documents::edit(world, label, path, |text| {
            let text = change(text);
            let findings = Sequence::read(path, &text).err().into_iter().flatten();
            findings
                .into_iter()
                .find(Diagnostic::is_error)
                .map_or(Ok(text), Err)
        })
    }

    pub(super) fn set_fields(
        &self,
        world: &mut World,
        label: &str,
        id: KeyId,
        fields: &[(&str, String)],
    ) -> bool {
        self.edit(world, label, |text| {
            fields.iter().fold(text.to_owned(), |text, (name, value)| {
                spliced(&text, |places| {
                    let key = places.keys(id.cue)?.children.get(id.key)?;
                    Some(set_field(places.text, key, name, value))
                })
            })
        })
    }

    pub(super) fn set_blend(&self, world: &mut World, cue: usize, seconds: f32) {
        self.edit(world, "Set the shot's blend", |text| {
            spliced(text, |it| {
                Some(set_field(
                    text,
                    it.action(cue)?,
                    "blend",
                    &number(seconds, 2),
                ))
            })
        });
    }

    /// The camera cue that is on screen at `time`.
    fn shot_at(&self, time: f32) -> Option<(CueIndex, &[CameraKey])> {
        let begun = self
            .shots()
            .filter(|(cue, _)| self.span(*cue).start <= time + SAME_MOMENT);
        begun.max_by(|a, b| self.span(a.0).start.total_cmp(&self.span(b.0).start))
    }

    /// Has the camera show the view at `time`, and gives the key if it is in a shot that there was.
    pub(super) fn key_view(&self, world: &mut World, time: f32) -> Option<KeyId> {
        let Some((cue, keys)) = self.shot_at(time) else {
            self.cut_to_view(world, time);
            return None;
        };
        let (label, own_time) = ("Key the camera", (time - self.span(cue).start).max(0.0));
        let index = keys.partition_point(|key| key.time < own_time - SAME_MOMENT);
        let (_, distance) = self.pose_of(keys.get(index).or(keys.last())?, time);
        let fields = view_fields(world, self.frame, distance);
        let id = KeyId {
            cue: cue.into(),
            key: index,
        };
        let is_done = match keys.get(index) {
            Some(key) if key.time <= own_time + SAME_MOMENT => {
                self.set_fields(world, label, id, &fields)
            }
            _ => self.edit(world, label, |text| {
                let key = written_key(own_time, &fields);
                spliced(text, |it| Some(insert(text, it.keys(id.cue)?, index, &key)))
            }),
        };
        is_done.then_some(id)
    }

    /// Starts a new shot of the view at `time`, last on the cameras' track so that no cue follows it.
    pub(super) fn cut_to_view(&self, world: &mut World, time: f32) {
        let key = written_key(0.0, &view_fields(world, self.frame, USUAL_DISTANCE));
        let cue = format!(
            "(at: {}, do: Camera(blend: 0, keys: [{key}]))",
            number(time, 2)
        );
        let track = self
            .shots()
            .last()
            .map(|(cue, _)| self.sequence.cue(cue).track);
        self.edit(world, "Cut to the view", |text| {
            spliced(text, |places| match track {
                Some(track) => Some(append(text, places.lists().nth(track)?, &[cue])),
                None => Some(append(
                    text,
                    places.tracks()?,
                    &[format!("(cues: [{cue}])")],
                )),
            })
        });
    }

    /// Removes a key, and its cue if it has no other.
    pub(super) fn remove_key(&self, world: &mut World, id: KeyId) {
        self.edit(world, "Remove the key", |text| {
            spliced(text, |places| {
                let entry = match &places.keys(id.cue)?.children[..] {
                    [_] => places.cue(id.cue)?,
                    keys => keys.get(id.key)?,
                };
                Some(vec![delete(text, entry)])
            })
        });
    }
}

/// Makes a sequence that shows the view, beside the story's file, and lists it there.
pub(super) fn create(world: &mut World, name: &str) -> Option<String> {
    let made = try_create(world, name);
    let mut status = world.resource_mut::<Status>();
    made.inspect_err(|error| status.refuse(error)).ok()
}

fn try_create(world: &mut World, name: &str) -> Result<String, Diagnostic> {
    let refuse =
        |fault: &str, remedy: &str| Diagnostic::error("bad-sequence", fault).with_remedy(remedy);
    let active = world.resource::<ActiveStory>();
    let story = active
        .path()
        .map(|path| path.to_string().replace('\\', "/"));
    let story = story.filter(|path| path.ends_with(".story.ron"));
    let story = story.ok_or_else(|| {
        refuse(
            "only a `.story.ron` file can list sequences",
            "load the story from one",
        )
    })?;
    if name.is_empty() || !name.chars().all(|it| it.is_alphanumeric() || it == '_') {
        return Err(refuse(
            "this cannot be a sequence's name",
            "use letters, digits and `_`",
        ));
    }
    let is_taken = active
        .sequences()
        .is_some_and(|all| all.get(name).is_some());
    let file = format!("{}.sequence.ron", name.to_lowercase());
    let path = format!(
        "{}{file}",
        &story[..story.rfind('/').map_or(0, |slash| slash + 1)]
    );
    let key = written_key(
        0.0,
        &view_fields(world, Transform::IDENTITY, USUAL_DISTANCE),
    );
    let head = format!(
        "(\n    version: 1,\n    name: {},\n    tracks: [\n",
        quote(name)
    );
    let shot = format!(
        "        (cues: [\n            (do: Camera(keys: [\n                {key},\n            ])),\n        ]),\n"
    );
    let empty = format!("{head}    ],\n)\n");

    let mut documents = world.resource_mut::<Documents>();
    if is_taken || *documents.text_or(&path, &empty)? != *empty {
        return Err(refuse(
            &format!("`{name}` or {path} exists already"),
            "choose another name",
        ));
    }
    documents.edit("Add a sequence", &story, |text| {
        read_ron::<serde::de::IgnoredAny>(&story, text)?;
        let root = Node::of(text);
        let edits = match root
            .field(text, "sequences")
            .filter(|it| !it.children.is_empty())
        {
            Some(list) => append(text, list, &[quote(&file)]),
            None => set_field(text, &root, "sequences", &format!("[{}]", quote(&file))),
        };
        Ok(apply(text, edits))
    })?;
    documents.edit("Add a sequence", &path, |_| {
        Ok(format!("{head}{shot}    ],\n)\n"))
    })?;
    Ok(path)
}
