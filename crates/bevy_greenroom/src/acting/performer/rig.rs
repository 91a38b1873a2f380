//! The `AnimationPlayer` that a performer drives.

use super::{Performer, Performing};
use crate::actor::{ancestors, descendants};
use bevy::{
    animation::{ActiveAnimation, RepeatAnimation},
    platform::collections::HashMap,
    prelude::*,
};
use std::time::Duration;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|on: On<Insert, PerformerClips>, mut commands: Commands| {
        commands.entity(on.entity).try_insert(NeedsRig);
    })
    .add_observer(|on: On<Insert, Stance>, mut commands: Commands| {
        commands.entity(on.entity).try_insert(OutOfStance);
    })
    // Models load late, and load again when they are edited.
    .add_observer(|on: On<Add, AnimationPlayer>, mut commands: Commands| {
        let player = on.entity;
        commands.queue(move |world: &mut World| {
            let mut above = std::iter::once(player).chain(ancestors(world, player));
            let owner = above.find(|&entity| world.get::<PerformerClips>(entity).is_some());
            drop(above);
            if let Some(owner) = owner {
                world.entity_mut(owner).insert(NeedsRig);
            }
        });
    });
}

/// A [`Performer`]'s animations, by name.
///
/// They are added to the `AnimationPlayer`'s graph, which is made if there is none.
#[derive(Component, Debug, Clone, Default)]
#[component(immutable)]
#[require(Performer)]
pub struct PerformerClips {
    gltf: Option<Handle<Gltf>>,
    clips: Vec<(String, Handle<AnimationClip>)>,
}

impl PerformerClips {
    /// Every named animation of a glTF file.
    pub fn from_gltf(gltf: Handle<Gltf>) -> Self {
        Self {
            gltf: Some(gltf),
            clips: Vec::new(),
        }
    }

    /// Adds a clip.
    pub fn with(mut self, name: impl Into<String>, clip: Handle<AnimationClip>) -> Self {
        self.clips.push((name.into(), clip));
        self
    }
}

/// What a [`Performer`] does between steps. The game inserts another as they walk, work or sit.
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[component(immutable)]
#[non_exhaustive]
pub struct Stance {
    /// The clip that repeats. Without one, the last pose stays.
    pub animation: Option<String>,
    /// How fast it plays.
    pub speed: f32,
    /// Whether fidgets may break into it.
    pub fidgets: bool,
    /// Whether gestures may.
    pub gestures: bool,
}

impl Default for Stance {
    fn default() -> Self {
        Self {
            animation: None,
            speed: 1.0,
            fidgets: true,
            gestures: true,
        }
    }
}

impl Stance {
    /// Repeats a clip, with fidgets and gestures.
    pub fn idle(animation: impl Into<String>) -> Self {
        Self {
            animation: Some(animation.into()),
            ..default()
        }
    }

    /// Repeats a clip, with gestures and no fidgets: talking, say.
    pub fn busy(animation: impl Into<String>) -> Self {
        Self {
            fidgets: false,
            ..Self::idle(animation)
        }
    }

    /// Repeats a clip that neither would suit, and cuts them short: walking, or sitting.
    pub fn fixed(animation: impl Into<String>) -> Self {
        Self {
            gestures: false,
            ..Self::busy(animation)
        }
    }

    /// Sets how fast it plays.
    pub fn with_speed(mut self, speed: f32) -> Self {
        self.speed = speed;
        self
    }
}

/// On a performer whose player or clips have not been found yet.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct NeedsRig;

/// On a performer who has to go back to their stance.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct OutOfStance;

#[derive(Component)]
pub(super) struct Rig {
    player: Entity,
    /// `None` for a name that was asked for in vain, so that it is reported once.
    nodes: HashMap<String, Option<AnimationNodeIndex>>,
}

/// An animation that was started.
#[derive(Clone, Copy)]
pub(super) struct Played {
    player: Entity,
    node: AnimationNodeIndex,
}

impl Played {
    pub(super) fn state(self, world: &mut World) -> Option<&mut ActiveAnimation> {
        let player = world.get_mut::<AnimationPlayer>(self.player)?;
        player.into_inner().animation_mut(self.node)
    }
}

pub(super) fn find_players(world: &mut World, waiting: &mut QueryState<Entity, With<NeedsRig>>) {
    for performer in Vec::from_iter(waiting.iter(world)) {
        if let Some(rig) = build(world, performer) {
            let mut performer = world.entity_mut(performer);
            performer.remove::<NeedsRig>().insert((rig, OutOfStance));
        }
    }
}

fn build(world: &mut World, performer: Entity) -> Option<Rig> {
    let own = world.get::<PerformerClips>(performer)?;
    let mut clips = Vec::new();
    if let Some(gltf) = &own.gltf {
        let named = &world
            .get_resource::<Assets<Gltf>>()?
            .get(gltf)?
            .named_animations;
        clips.extend(
            named
                .iter()
                .map(|(name, clip)| (name.to_string(), clip.clone())),
        );
        clips.sort_by(|a, b| a.0.cmp(&b.0));
    }
    clips.extend(own.clips.iter().cloned());
    let mut below = std::iter::once(performer).chain(descendants(world, performer));
    let player = below.find(|&entity| world.get::<AnimationPlayer>(entity).is_some())?;

    let known = world
        .get::<AnimationGraphHandle>(player)
        .map(|graph| graph.0.clone());
    let known = known.filter(|graph| *graph != Handle::default());
    let mut graphs = world.get_resource_mut::<Assets<AnimationGraph>>()?;
    let handle = known.unwrap_or_else(|| graphs.add(AnimationGraph::new()));
    let mut graph = graphs.get_mut(&handle)?;
    let nodes = clips.into_iter().map(|(name, clip)| {
        let plays_it = |&node: &AnimationNodeIndex| {
            matches!(&graph[node].node_type, AnimationNodeType::Clip(own) if *own == clip)
        };
        let (listed, root) = (graph.nodes().find(plays_it), graph.root);
        (name, Some(listed.unwrap_or_else(|| graph.add_clip(clip, 1.0, root))))
    });
    let nodes = nodes.collect();
    drop(graph);
    let mut entity = world.entity_mut(player);
    entity
        .insert(AnimationGraphHandle(handle))
        .insert_if_new(AnimationTransitions::new());
    Some(Rig { player, nodes })
}

fn node(world: &mut World, performer: Entity, clip: &str) -> Option<Played> {
    let mut rig = world.get_mut::<Rig>(performer)?;
    if !rig.nodes.contains_key(clip) {
        let known = rig.nodes.iter().filter(|(_, node)| node.is_some());
        let mut known = Vec::from_iter(known.map(|(name, _)| name.as_str()));
        known.sort_unstable();
        warn!("the performer {performer} has no step or clip `{clip}`; its clips are {known:?}");
        rig.nodes.insert(clip.to_owned(), None);
    }
    Some(Played {
        player: rig.player,
        node: rig.nodes[clip]?,
    })
}

/// Cross-fades to a clip. With `restart` false, one that is already playing goes on.
pub(super) fn play(
    world: &mut World,
    performer: Entity,
    clip: &str,
    repeat: RepeatAnimation,
    restart: bool,
) -> Option<Played> {
    let played = node(world, performer, clip)?;
    let fade = world.get::<Performer>(performer)?.cross_fade;
    let fade = Duration::try_from_secs_f32(fade).unwrap_or_default();
    let mut entity = world.get_entity_mut(played.player).ok()?;
    let parts = entity.get_components_mut::<(&mut AnimationPlayer, &mut AnimationTransitions)>();
    let (mut player, mut transitions) = parts.ok()?;
    let main = transitions.get_main_animation();
    // Bevy never fades out an animation that is paused.
    let is_running = main
        .and_then(|main| player.animation_mut(main))
        .is_some_and(|main| {
            main.resume();
            !main.is_finished()
        });
    if restart || !is_running || main != Some(played.node) {
        transitions.play(&mut player, played.node, fade);
    }
    player
        .animation_mut(played.node)?
        .set_repeat(repeat)
        .set_speed(1.0);
    Some(played)
}

/// Leaves a performer that has no stance to go back to, such as a door, as a step would have.
#[cfg(feature = "sequence")]
pub(crate) fn take_final_pose(world: &mut World, mut performer: Entity, step: &str) {
    use super::{AfterStep, find_performer};
    /// Steps can go round for ever.
    const LONGEST_CHAIN: usize = 32;
    let mut name = step.to_owned();
    for _ in 0..LONGEST_CHAIN {
        let Some(step) = world.get::<Performer>(performer).map(|it| it.step(&name)) else {
            return;
        };
        let stays = world
            .get::<Stance>(performer)
            .is_some_and(|it| it.animation.is_none());
        if let Some(clip) = step.animation.filter(|_| stays)
            && let Some(played) = play(world, performer, &clip, RepeatAnimation::Never, true)
            && let Some(animation) = played.state(world)
        {
            animation.set_seek_time(f32::MAX);
        }
        (performer, name) = match step.then {
            AfterStep::Idle => return,
            AfterStep::Step(next) => (performer, next),
            AfterStep::Elsewhere {
                performer: other,
                step,
            } => match find_performer(world, &other, Some(performer)) {
                Some(other) => (other, step),
                None => return,
            },
        };
    }
}

type Restless = (With<OutOfStance>, With<Rig>, Without<Performing>);

pub(super) fn take_stances(
    world: &mut World,
    performers: &mut QueryState<(Entity, &Stance), Restless>,
    mut changed: Local<Vec<(Entity, Stance)>>,
) {
    let found = performers.iter(world);
    changed.extend(found.map(|(performer, stance)| (performer, stance.clone())));
    for (performer, stance) in changed.drain(..) {
        world.entity_mut(performer).remove::<OutOfStance>();
        match stance.animation {
            Some(clip) => {
                let played = play(world, performer, &clip, RepeatAnimation::Forever, false);
                if let Some(animation) = played.and_then(|played| played.state(world)) {
                    animation.set_speed(if stance.speed.is_finite() {
                        stance.speed
                    } else {
                        1.0
                    });
                }
            }
            None => drop(stop_repeating(world, performer)),
        }
    }
}

/// With no stance to go back to, whatever is playing runs to its end and stays there.
fn stop_repeating(world: &mut World, performer: Entity) -> Option<()> {
    let player = world.get::<Rig>(performer)?.player;
    let node = world
        .get::<AnimationTransitions>(player)?
        .get_main_animation()?;
    let animation = Played { player, node }.state(world)?;
    if animation.repeat_mode() == RepeatAnimation::Forever {
        animation.set_repeat(RepeatAnimation::Count(animation.completions() + 1));
    }
    animation.resume();
    Some(())
}
