//! A model's own clips: keeping those of each glTF scene, and knowing them by their names.

use super::{
    Expressive,
    binding::{Model, Playing},
};
use crate::{
    acting::performer::{
        PerformerClips, Stance,
        layer::{Layerer, Layers},
        rig::Rig,
        stance::ChosenStance,
        start::Substitute,
    },
    actor::{
        bodies::{Bodies, Poses},
        measurements::Measurements,
    },
};
use bevy::{
    asset::{AssetPath, LoadContext},
    gltf::extensions::{ErasedGltfExtensionHandler, GltfExtensionHandler, GltfExtensionHandlers},
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use greenroom_acting::Gesture;
use std::sync::{Arc, Mutex, PoisonError};

/// Words in a clip's name that do not change what it is.
const FILLER: [&str; 16] = [
    "action", "anim", "armature", "chair", "com", "cycle", "emote", "forward", "fwd", "gesture",
    "head", "idle", "loop", "mixamo", "neutral", "root",
];
/// What clips are called, for each purpose that is not a gesture.
const PURPOSES: [&[&str]; 5] = [
    &["idle", "stand", "standing", "breathing"],
    &["walk", "walking"],
    &["run", "running", "sprint", "jog"],
    &["talk", "talking", "speak", "speaking"],
    &["sit", "sitting", "seated"],
];

type Clips = Vec<(String, Handle<AnimationClip>)>;

pub(super) fn plugin(app: &mut App) {
    let loaded = JustLoaded::default();
    let handlers = app
        .world_mut()
        .get_resource_or_init::<GltfExtensionHandlers>();
    match handlers.0.try_write() {
        Some(mut handlers) => handlers.push(Box::new(loaded.clone())),
        None => warn!("a model is already loading, so `Expressive` actors need `PerformerClips`"),
    }
    app.insert_resource(SceneClips(HashMap::new(), loaded))
        .add_message::<AssetEvent<WorldAsset>>()
        .add_message::<AssetEvent<AnimationClip>>()
        .add_systems(Last, keep)
        .add_observer(|on: On<Insert, Model>, mut commands: Commands| {
            commands.run_system_cached_with(adopt, on.entity);
        });
}

/// The clips of the files that have just been read. Bevy drops those that nobody asked for, and
/// reading the file again for them would spawn its scene again.
#[derive(Clone, Default)]
struct JustLoaded(Arc<Mutex<HashMap<AssetPath<'static>, Clips>>>);

impl GltfExtensionHandler for JustLoaded {
    fn dyn_clone(&self) -> Box<dyn ErasedGltfExtensionHandler> {
        Box::new(self.clone())
    }

    fn on_animations_collected(
        &mut self,
        context: &mut LoadContext<'_>,
        _: &[Handle<AnimationClip>],
        named: &HashMap<Box<str>, Handle<AnimationClip>>,
        _: &HashSet<usize>,
    ) {
        let mut clips = Vec::from_iter(named.iter().map(|it| (it.0.to_string(), it.1.clone())));
        clips.sort_by(|a, b| a.0.cmp(&b.0));
        if !clips.is_empty() {
            let mut loaded = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            loaded.insert(context.path().clone(), clips);
        }
    }
}

/// Each scene's clips, for as long as it is loaded.
#[derive(Resource)]
struct SceneClips(HashMap<AssetId<WorldAsset>, Clips>, JustLoaded);

fn keep(
    mut kept: ResMut<SceneClips>,
    mut scenes: MessageReader<AssetEvent<WorldAsset>>,
    mut clips: MessageReader<AssetEvent<AnimationClip>>,
    server: Res<AssetServer>,
) {
    let SceneClips(kept, JustLoaded(loaded)) = &mut *kept;
    let mut loaded = loaded.lock().unwrap_or_else(PoisonError::into_inner);
    let file = |id| {
        server
            .get_path(id)
            .map(|it| it.without_label().into_owned())
    };
    for event in scenes.read() {
        match *event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } => {
                let clips = file(id.untyped()).and_then(|it| loaded.get(&it));
                kept.extend(clips.map(|clips| (id, clips.clone())));
            }
            AssetEvent::Removed { id } => drop(kept.remove(&id)),
            _ => {}
        }
    }
    for event in clips.read() {
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } = *event {
            file(id.untyped()).and_then(|it| loaded.remove(&it));
        }
    }
}

/// Gives an actor the clips of their scene, unless the game has given them others.
fn adopt(
    In(actor): In<Entity>,
    mut commands: Commands,
    (kept, server): (Res<SceneClips>, Res<AssetServer>),
    (roots, given, poses): (Query<&WorldAssetRoot>, Query<&PerformerClips>, Poses),
) {
    let loaded = kept.1.0.lock().unwrap_or_else(PoisonError::into_inner);
    let mut scenes = roots.iter_many(std::iter::once(actor).chain(poses.descendants(actor)));
    let clips = scenes.find_map(|scene| {
        let fresh = server
            .get_path(scene.id())
            .and_then(|it| loaded.get(&it.without_label().into_owned()));
        fresh.or(kept.0.get(&scene.id()))
    });
    let Some(clips) = clips else {
        return;
    };
    let mut found = (clips.iter()).fold(PerformerClips::default(), |all, it| {
        all.with(&it.0, it.1.clone())
    });
    found.are_found = true;
    if !given
        .get(actor)
        .is_ok_and(|it| !it.are_found || it.is_same(&found))
    {
        commands.entity(actor).try_insert(found);
    }
}

/// Splits at punctuation and digits, and between `CamelCase` words.
fn words(name: &str) -> Vec<String> {
    // Blender puts the armature's name first.
    let name = name.rsplit('|').next().unwrap_or(name);
    let mut spaced = String::new();
    for (letter, before) in name.chars().zip(std::iter::once(' ').chain(name.chars())) {
        if !letter.is_alphabetic() || (letter.is_uppercase() && before.is_lowercase()) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|it| it.is_alphabetic()));
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// The clip with the plainest name that says each of `purposes` and nothing else.
fn find<'a>(names: impl Iterator<Item = &'a str> + Clone, purposes: &[&str]) -> Option<&'a str> {
    let says = |word: &str, purpose: &str| {
        let gesture = Gesture::named(purpose).map(Gesture::words);
        let others = PURPOSES.into_iter().find(|it| it[0] == purpose).or(gesture);
        word.eq_ignore_ascii_case(purpose) || others.is_some_and(|it| it.contains(&word))
    };
    let fits = names
        .clone()
        .map(|name| (words(name), name))
        .filter(|(words, _)| {
            let is_filler = |word: &str| word.len() == 1 || FILLER.contains(&word);
            purposes
                .iter()
                .all(|it| words.iter().any(|word| says(word, it)))
                && words
                    .iter()
                    .all(|word| is_filler(word) || purposes.iter().any(|it| says(word, it)))
        });
    let exact = names
        .clone()
        .find(|name| matches!(purposes, [it] if name.eq_ignore_ascii_case(it)));
    exact.or(fits.min_by_key(|it| it.0.len()).map(|it| it.1))
}

/// The clip that the game named for a purpose, or else the one whose name says so.
pub(super) fn clip_for<'a>(
    expressive: &'a Expressive,
    rig: &'a Rig,
    purpose: &str,
) -> Option<&'a str> {
    let given = expressive.clips.iter().rfind(|it| it.0 == purpose);
    let purposes = Vec::from_iter(purpose.split(' '));
    given
        .map(|it| &*it.1)
        .or_else(|| find(rig.names(), &purposes))
}

/// A model's own clip is better than ours, unless it has to be aimed.
pub(super) fn substitute(asked: &str, clips: &[&str], is_aimed: bool) -> Option<Substitute> {
    let gesture = Gesture::named(asked);
    let own = clips.iter().copied().find(|it| *it == asked);
    match (
        own.or_else(|| find(clips.iter().copied(), &[asked])),
        gesture,
    ) {
        (Some(_), Some(gesture @ Gesture::Point)) if is_aimed => {
            Some(Substitute::Mime(gesture.seconds()))
        }
        (Some(clip), _) => Some(Substitute::Clip(clip.to_owned())),
        (None, gesture) => gesture.map(|it| Substitute::Mime(it.seconds())),
    }
}

type Talker<'a> = (
    &'a Expressive,
    &'a Rig,
    &'a mut Playing,
    (&'a Stance, Option<&'a ChosenStance>),
);

/// Plays a model's own talking clip on the upper body, while they speak.
pub(super) fn talk_clip(
    In((actor, is_speaking)): In<(Entity, bool)>,
    mut actors: Query<Talker>,
    mut layers: Query<&mut Layers>,
    (mut layerer, poses): (Layerer, Poses),
) {
    layers
        .get_mut(actor)
        .iter_mut()
        .for_each(|it| it.release(actor));
    let Ok((expressive, rig, mut playing, (stance, chosen))) = actors.get_mut(actor) else {
        return;
    };
    let purpose = if poses.is_seated(actor) {
        "sit talk"
    } else {
        "talk"
    };
    let is_free = is_speaking && chosen.map_or(stance, |it| &it.0).gestures;
    let clip = clip_for(expressive, rig, purpose).and_then(|it| rig.clip(it));
    let playable = clip
        .zip(poses.part::<Measurements>(actor))
        .filter(|_| is_free);
    let begun =
        playable.and_then(|(clip, it)| layerer.begin(actor, clip, (it.upper_body, actor), true));
    playing.has_talk_clip = begun.is_some();
}
