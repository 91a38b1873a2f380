//! The `AnimationPlayer` that a performer drives.

use super::Performer;
use bevy::{
    animation::{ActiveAnimation, RepeatAnimation},
    ecs::{entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};
use std::{collections::BTreeMap, time::Duration};

/// More than any real model has; it stops a scene with a cycle from hanging the game.
pub(super) const MOST_DESCENDANTS: usize = 100_000;
/// The frames that a game has to give a model its own graph, before clips that it did not ask for
/// are played.
const GRACE: u8 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|on: On<Insert, PerformerClips>, mut commands: Commands| {
        commands.entity(on.entity).try_insert(NeedsRig(0));
    })
    // A scene is spawned again when its file is edited, or is loaded a second time.
    .add_observer(
        |on: On<Remove, DrivenBy>,
         mut commands: Commands,
         all: Query<&DrivenBy, Allow<Disabled>>| {
            if let Ok(mut performer) = all.get(on.entity).map(|it| commands.entity(it.0)) {
                performer.queue_silenced(|mut performer: EntityWorldMut| {
                    performer.remove::<Rig>().insert(NeedsRig(0));
                });
            }
        },
    )
    .add_observer(follow_graph);
}

/// On the `AnimationPlayer` of this performer.
#[derive(Component)]
struct DrivenBy(Entity);

/// On an `AnimationPlayer` whose graph the game did not make.
#[derive(Component)]
pub(super) struct OurGraph;

/// What was started in one graph means something else in another.
fn follow_graph(
    on: On<Insert, AnimationGraphHandle>,
    mut commands: Commands,
    mut players: Query<(&DrivenBy, &AnimationGraphHandle, &mut AnimationPlayer)>,
    rigs: Query<&Rig>,
) {
    if let Ok((&DrivenBy(performer), graph, mut player)) = players.get_mut(on.entity)
        && let Ok(rig) = rigs.get(performer)
        && rig.graph != graph.id()
    {
        debug!("the game gave the performer {performer} another graph");
        commands.entity(on.entity).try_remove::<OurGraph>();
        rig.started.iter().for_each(|&node| _ = player.stop(node));
        commands
            .entity(performer)
            .try_remove::<Rig>()
            .try_insert(NeedsRig(0));
    }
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
    /// Whether they were found in the model, and not given. They stay out of a game's own graph.
    pub(crate) are_found: bool,
}

impl PerformerClips {
    /// Every named animation of a glTF file.
    pub fn from_gltf(gltf: Handle<Gltf>) -> Self {
        Self {
            gltf: Some(gltf),
            ..default()
        }
    }

    /// Adds a clip.
    pub fn with(mut self, name: impl Into<String>, clip: Handle<AnimationClip>) -> Self {
        self.clips.push((name.into(), clip));
        self
    }

    #[cfg(feature = "expressive")]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.clips == other.clips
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

/// On a performer whose player or clips have not been found yet, with the frames for which the
/// player has had no graph.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(crate) struct NeedsRig(u8);

/// On a performer who has to go back to their stance.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct OutOfStance;

#[derive(Component)]
pub(crate) struct Rig {
    player: Entity,
    graph: AssetId<AnimationGraph>,
    /// By name. One that has no node can only be played as a layer.
    clips: BTreeMap<String, (Handle<AnimationClip>, Option<AnimationNodeIndex>)>,
    started: Vec<AnimationNodeIndex>,
    /// The names that were asked for in vain, so that each is reported once.
    missing: Vec<String>,
}

/// An animation that was started.
#[derive(Clone, Copy)]
pub(super) struct Played {
    player: Entity,
    node: AnimationNodeIndex,
}

pub(super) fn find_players(
    mut commands: Commands,
    mut waiting: Query<(Entity, &PerformerClips, &mut NeedsRig)>,
    children: Query<&Children, Allow<Disabled>>,
    players: Query<Option<&AnimationGraphHandle>, (With<AnimationPlayer>, Allow<Disabled>)>,
    ours: Query<(), With<OurGraph>>,
    gltfs: Option<Res<Assets<Gltf>>>,
    graphs: Option<ResMut<Assets<AnimationGraph>>>,
) {
    let Some(mut graphs) = graphs else {
        return;
    };
    // A player is looked for again in each frame, until the model and its graph have loaded.
    for (performer, own, mut waited) in &mut waiting {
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
        if own.are_found && known.is_none() && waited.0 < GRACE {
            waited.0 += 1;
            continue;
        }
        let is_guest = own.are_found && known.is_some() && !ours.contains(player);
        let is_ours = known.is_none();
        let handle = known.unwrap_or_else(|| graphs.add(AnimationGraph::new()));
        let Some(mut graph) = graphs.get_mut(&handle) else {
            continue;
        };
        let clips = clips.into_iter().map(|(name, clip)| {
            let node = (!is_guest).then(|| node_for(&mut graph, clip.clone()));
            (name, (clip, node))
        });
        let rig = Rig {
            player,
            graph: handle.id(),
            clips: clips.collect(),
            started: Vec::new(),
            missing: Vec::new(),
        };
        debug!("the performer {performer} drives the player {player}");
        (commands.entity(performer).try_remove::<NeedsRig>()).try_insert((rig, OutOfStance));
        let mut player = commands.entity(player);
        player.try_insert(DrivenBy(performer));
        if is_ours {
            player.try_insert(OurGraph);
        }
        if !is_guest {
            player.try_insert(AnimationGraphHandle(handle));
            player.try_insert_if_new(AnimationTransitions::new());
        }
    }
}

/// The node that plays `clip`, which is added if there is none.
fn node_for(graph: &mut AnimationGraph, clip: Handle<AnimationClip>) -> AnimationNodeIndex {
    let plays_it = |&node: &AnimationNodeIndex| matches!(&graph[node].node_type, AnimationNodeType::Clip(own) if *own == clip);
    let (listed, root) = (graph.nodes().find(plays_it), graph.root);
    listed.unwrap_or_else(|| graph.add_clip(clip, 1.0, root))
}

impl Rig {
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.clips.keys().map(String::as_str)
    }

    pub(crate) fn clip(&self, name: &str) -> Option<&Handle<AnimationClip>> {
        Some(&self.clips.get(name)?.0)
    }

    /// Adds a clip, unless the graph is the game's alone.
    #[cfg(feature = "expressive")]
    pub(crate) fn add(
        &mut self,
        name: &str,
        clip: Handle<AnimationClip>,
        graphs: &mut Assets<AnimationGraph>,
    ) {
        let is_driven = self.clips.values().any(|it| it.1.is_some());
        let graph = graphs.get_mut(self.graph).filter(|_| is_driven);
        let node = graph.map(|mut graph| node_for(&mut graph, clip.clone()));
        self.clips.insert(name.to_owned(), (clip, node));
    }

    fn node(&mut self, performer: Entity, clip: &str) -> Option<AnimationNodeIndex> {
        if !self.clips.contains_key(clip) && !self.missing.iter().any(|it| it == clip) {
            let known = Vec::from_iter(self.names());
            warn!(
                "the performer {performer} has no step or clip `{clip}`; its clips are {known:?}"
            );
            self.missing.push(clip.to_owned());
        }
        self.clips.get(clip)?.1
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
    pub(super) fn of(&self, performer: Entity) -> Option<&Rig> {
        Some(self.rigs.get(performer).ok()?.0)
    }

    /// Whether the game plays animations of its own on a performer, which a clip would only blend with.
    pub(super) fn is_shared(&self, performer: Entity) -> bool {
        self.of(performer).is_some_and(|rig| {
            let is_theirs = |(node, it): (_, &ActiveAnimation)| {
                !rig.started.contains(node) && !it.is_finished()
            };
            let player = self.players.get(rig.player);
            rig.clips.values().all(|clip| clip.1.is_none())
                || player.is_ok_and(|it| it.0.playing_animations().any(is_theirs))
        })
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
        if !rig.started.contains(&node) {
            rig.started.push(node);
        }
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
