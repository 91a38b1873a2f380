//! Finding what an actor's model can act with, whenever the model changes.

use super::{Expressive, FaceBone, Moods};
use crate::{
    actor::{
        Actor, ActorIndex,
        bodies::{Bodies, Poses},
        bones::{ChangedModels, Inspecting, warn_once_of},
        measuring::MeasuredBy,
    },
    frame::{morphs::MorphOverlay, sets::GreenroomSystems},
    story::{Facts, StoryChanged},
};
use bevy::{app::AnimationSystems, ecs::entity::EntityIndexSet, prelude::*};
use greenroom_acting::{Body, Face, Mood, Obstacle, Part};
use greenroom_figure::Figure;
use std::hash::Hasher;

pub(super) fn plugin(app: &mut App) {
    let bind = bind
        .after(Inspecting)
        .before(AnimationSystems)
        .before(GreenroomSystems::Direct);
    app.init_resource::<Unbound>()
        .add_systems(PostUpdate, bind.in_set(Binding))
        .add_observer(
            |on: On<Insert, (Expressive, MeasuredBy)>, mut all: ResMut<Unbound>| {
                all.0.insert(on.entity);
            },
        )
        .add_observer(|on: On<Remove, Expressive>, mut commands: Commands| {
            commands.entity(on.entity).try_remove::<(Playing, Model)>();
        })
        // A new game has a new seed.
        .add_observer(|on: On<StoryChanged>, mut all: Query<&mut Playing>| {
            if *on == StoryChanged::Reset {
                all.iter_mut().for_each(|mut it| it.part = None);
            }
        });
}

#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Binding;

#[derive(Resource, Default)]
struct Unbound(EntityIndexSet);

/// What an actor is in the middle of. It outlasts a reload of their model.
#[derive(Component, Default)]
pub(super) struct Playing {
    /// It is made when they first act, by when the story has its seed.
    pub(super) part: Option<Part>,
    /// The conversation or bark whose line they say or hear, and its speaker.
    pub(super) line: Option<(Entity, Entity)>,
    /// The morph targets of a game's own mood, each with its weight now and the one that it wants.
    pub(super) extra: Vec<(usize, f32, f32)>,
    /// Seconds for which those stay, once nobody is speaking.
    pub(super) extra_for: f32,
    pub(super) obstacles: Vec<Obstacle>,
    pub(super) seconds_to_probe: f32,
    pub(super) was_speaking: bool,
    pub(super) has_talk_clip: bool,
}

/// What an actor's model can act with.
#[derive(Component)]
pub(super) struct Model {
    /// The body, and the entity of each of its bones.
    pub(super) body: Option<(Body, Vec<Entity>)>,
    pub(super) face: Face,
    /// The entity and the index there of each of the face's targets.
    pub(super) targets: Vec<(Entity, usize)>,
    pub(super) resting: Mood,
}

#[derive(bevy::ecs::system::SystemParam)]
pub(super) struct Seeds<'w, 's> {
    facts: Res<'w, Facts>,
    index: Res<'w, ActorIndex>,
    actors: Query<'w, 's, &'static Actor>,
}

impl Seeds<'_, '_> {
    /// Their own part, which no twin shares.
    pub(super) fn part<'a>(&self, entity: Entity, playing: &'a mut Option<Part>) -> &'a mut Part {
        playing.get_or_insert_with(|| {
            let name = self.actors.get(entity).map_or("", |it| &it.name);
            let mut hasher = fnv::FnvHasher::default();
            hasher.write(name.as_bytes());
            let twin = self.index.named(name).position(|it| it == entity);
            hasher.write(&(twin.unwrap_or_default() as u64).to_le_bytes());
            Part::new(self.facts.seed() ^ hasher.finish())
        })
    }
}

fn bind(
    mut commands: Commands,
    (mut unbound, changed, moods): (ResMut<Unbound>, Res<ChangedModels>, Res<Moods>),
    actors: Query<(&Expressive, Option<&MeasuredBy>)>,
    (poses, morphs): (Poses, MorphOverlay),
) {
    unbound.0.extend(&changed.inspected);
    for entity in unbound.0.drain(..) {
        let Ok((expressive, measured)) = actors.get(entity) else {
            continue;
        };
        let mut mistakes = Vec::new();
        let parts = std::iter::once(entity).chain(poses.descendants(entity));
        let is_own = |&part: &Entity| {
            let mut family = std::iter::once(part).chain(poses.ancestors(part));
            family
                .find(|&it| poses.part::<Actor>(it).is_some())
                .is_none_or(|it| it == entity)
        };
        let targets =
            parts.flat_map(|part| (0..morphs.names(part).len()).map(move |it| (part, it)));
        let targets = Vec::from_iter(targets.filter(|it| is_own(&it.0)));
        let names = Vec::from_iter(targets.iter().map(|&(part, it)| &*morphs.names(part)[it]));
        let mut face = face(expressive, &names, &mut mistakes);

        let body = measured.and_then(|measured| {
            let figure = with_named_bones(expressive, measured, &mut mistakes)?;
            let mut body = Body::new(&measured.nodes, &figure);
            if face.speaks() {
                body.leave_jaw();
            }
            if figure.eye_bones.is_some() {
                face.leave_gaze();
            }
            let bones = Vec::from_iter(body.nodes().iter().map(|&it| measured.entities[it]));
            Some((body, bones))
        });
        let resting = expressive.mood.as_ref().and_then(|word| {
            let mood = moods.named(word);
            mistakes.extend(
                mood.is_none()
                    .then(|| format!("no mood is named `{word}`; add it to `Moods`")),
            );
            mood
        });
        let name = poses.part::<Actor>(entity).map_or("", |it| &it.name);
        // A model that is still loading has none of its names yet.
        for mistake in mistakes.iter().filter(|_| body.is_some()) {
            warn_once_of(
                &mut commands,
                entity,
                format!("in the `Expressive` of `{name}`: {mistake}"),
            );
        }
        let mut actor = commands.entity(entity);
        let resting = resting.unwrap_or_default();
        actor
            .try_insert_if_new(Playing::default())
            .try_insert(Model {
                body,
                face,
                targets,
                resting,
            });
    }
}

fn face(expressive: &Expressive, names: &[&str], mistakes: &mut Vec<String>) -> Face {
    for (own, usual) in &expressive.morphs {
        if !names.contains(&own.as_str()) {
            mistakes.push(format!(
                "the model has no morph target `{own}`; it has {names:?}"
            ));
        } else if !Face::knows(usual) {
            mistakes.push(format!(
                "`{usual}` is no usual name; use one of ARKit's, such as `jawOpen`"
            ));
        }
    }
    let usual = |name: &&str| {
        expressive
            .morphs
            .iter()
            .find(|it| it.0 == *name)
            .map(|it| &*it.1)
    };
    Face::new(names.iter().map(|name| usual(name).unwrap_or(name)))
}

fn with_named_bones(
    expressive: &Expressive,
    measured: &MeasuredBy,
    mistakes: &mut Vec<String>,
) -> Option<Figure> {
    let mut figure = measured.figure()?.clone();
    let mut find = |wanted: FaceBone| {
        let (_, name) = expressive.bones.iter().rfind(|it| it.0 == wanted)?;
        let node = measured.nodes.iter().position(|it| it.name == *name);
        mistakes.extend(
            node.is_none()
                .then(|| format!("the model has no bone `{name}`; check its name")),
        );
        node
    };
    figure.limbs.jaw = find(FaceBone::Jaw).or(figure.limbs.jaw);
    let [left, right] = [FaceBone::LeftEye, FaceBone::RightEye].map(find);
    let found = |side: usize| figure.eye_bones.map(|it| it[side]);
    figure.eye_bones = left.or(found(0)).zip(right.or(found(1))).map(Into::into);
    Some(figure)
}
