//! The `AnimationPlayer` that a performer drives.

use super::Performer;
use crate::actor::ancestors;
use bevy::{
    animation::{ActiveAnimation, RepeatAnimation},
    ecs::{entity_disabling::Disabled, system::SystemParam},
    platform::collections::HashMap,
    prelude::*,
};
use std::time::Duration;

/// More than any real model has; it stops a scene with a cycle from hanging the game.
const MOST_DESCENDANTS: usize = 100_000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|on: On<Insert, PerformerClips>, mut commands: Commands| {
        commands.entity(on.entity).try_insert(NeedsRig);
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
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn spawn_smith(mut commands: Commands, assets: Res<AssetServer>) {
///     let clips = PerformerClips::from_gltf(assets.load("smith.glb"));
///     commands.spawn((Performer::default(), clips));
/// }
/// ```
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

    /// Every clip, once the glTF file has loaded.
    fn loaded(&self, gltfs: Option<&Assets<Gltf>>) -> Option<Vec<(String, Handle<AnimationClip>)>> {
        let mut clips = Vec::new();
        if let Some(gltf) = &self.gltf {
            let named = gltfs?.get(gltf)?.named_animations.iter();
            clips.extend(named.map(|(name, clip)| (name.to_string(), clip.clone())));
            clips.sort_by(|a, b| a.0.cmp(&b.0));
        }
        clips.extend(self.clips.iter().cloned());
        Some(clips)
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

pub(super) fn find_players(
    mut commands: Commands,
    waiting: Query<(Entity, &PerformerClips), With<NeedsRig>>,
    children: Query<&Children, Allow<Disabled>>,
    players: Query<Option<&AnimationGraphHandle>, (With<AnimationPlayer>, Allow<Disabled>)>,
    gltfs: Option<Res<Assets<Gltf>>>,
    graphs: Option<ResMut<Assets<AnimationGraph>>>,
) {
    let Some(mut graphs) = graphs else {
        return;
    };
    // A player is looked for again in each frame, until the model and its graph have loaded.
    for (performer, own) in &waiting {
        let Some(clips) = own.loaded(gltfs.as_deref()) else {
            continue;
        };
        let below = children.iter_descendants(performer).take(MOST_DESCENDANTS);
        let mut below = std::iter::once(performer).chain(below);
        let Some((player, known)) = below.find_map(|it| Some((it, players.get(it).ok()?))) else {
            continue;
        };
        let known = known.map(|graph| graph.0.clone());
        let known = known.filter(|graph| *graph != Handle::default());
        let handle = known.unwrap_or_else(|| graphs.add(AnimationGraph::new()));
        let Some(mut graph) = graphs.get_mut(&handle) else {
            continue;
        };
        let nodes = clips.into_iter();
        let nodes = nodes.map(|(name, clip)| (name, Some(node_for(&mut graph, clip))));
        let rig = Rig {
            player,
            nodes: nodes.collect(),
        };
        debug!("the performer {performer} drives the player {player}");
        (commands
            .entity(player)
            .try_insert(AnimationGraphHandle(handle)))
        .try_insert_if_new(AnimationTransitions::new());
        (commands.entity(performer).try_remove::<NeedsRig>()).try_insert((rig, OutOfStance));
    }
}

/// The node that plays `clip`, which is added if there is none.
fn node_for(graph: &mut AnimationGraph, clip: Handle<AnimationClip>) -> AnimationNodeIndex {
    let plays_it = |&node: &AnimationNodeIndex| matches!(&graph[node].node_type, AnimationNodeType::Clip(own) if *own == clip);
    let (listed, root) = (graph.nodes().find(plays_it), graph.root);
    listed.unwrap_or_else(|| graph.add_clip(clip, 1.0, root))
}

impl Rig {
    fn node(&mut self, performer: Entity, clip: &str) -> Option<AnimationNodeIndex> {
        if !self.nodes.contains_key(clip) {
            let known = self.nodes.iter().filter(|(_, node)| node.is_some());
            let mut known = Vec::from_iter(known.map(|(name, _)| name.as_str()));
            known.sort_unstable();
            warn!(
                "the performer {performer} has no step or clip `{clip}`; its clips are {known:?}"
            );
            self.nodes.insert(clip.to_owned(), None);
        }
        self.nodes[clip]
    }
}

type Player = (
    &'static mut AnimationPlayer,
    &'static mut AnimationTransitions,
);

/// Plays performers' clips.
#[derive(SystemParam)]
pub(super) struct Rigs<'w, 's> {
    rigs: Query<'w, 's, (&'static mut Rig, &'static Performer), Allow<Disabled>>,
    players: Query<'w, 's, Player, Allow<Disabled>>,
}

impl Rigs<'_, '_> {
    pub(super) fn has(&self, performer: Entity) -> bool {
        self.rigs.contains(performer)
    }

    /// Cross-fades to a clip. With `restart` false, one that is already playing goes on.
    pub(super) fn play(
        &mut self,
        performer: Entity,
        clip: &str,
        repeat: RepeatAnimation,
        restart: bool,
    ) -> Option<Played> {
        let (mut rig, own) = self.rigs.get_mut(performer).ok()?;
        let node = rig.node(performer, clip)?;
        let fade = Duration::try_from_secs_f32(own.cross_fade).unwrap_or_default();
        let (mut player, mut transitions) = self.players.get_mut(rig.player).ok()?;
        let main = transitions.get_main_animation();
        // Bevy never fades out an animation that is paused.
        let is_running = main
            .and_then(|main| player.animation_mut(main))
            .is_some_and(|main| {
                main.resume();
                !main.is_finished()
            });
        if restart || !is_running || main != Some(node) {
            transitions.play(&mut player, node, fade);
        }
        player
            .animation_mut(node)?
            .set_repeat(repeat)
            .set_speed(1.0);
        let player = rig.player;
        Some(Played { player, node })
    }

    /// The animation that was started last.
    pub(super) fn current(&self, performer: Entity) -> Option<Played> {
        let player = self.rigs.get(performer).ok()?.0.player;
        let node = self.players.get(player).ok()?.1.get_main_animation()?;
        Some(Played { player, node })
    }

    pub(super) fn state(&mut self, played: Played) -> Option<&mut ActiveAnimation> {
        let (player, _) = self.players.get_mut(played.player).ok()?;
        player.into_inner().animation_mut(played.node)
    }
}
