//! The sequences in a save.

use super::{
    Cued, PlayingSequence, SequenceEnd, SequenceOrder,
    awaiting::{AwaitedBy, WasAwaiting},
    casting::{Wish, is_there},
    end_all,
    walk::{heading, put},
};
use crate::{
    acting::movement::InSequence,
    actor::{Actor, identity::Identity, position},
    conversation::{
        Waiting,
        saved::{in_restored_order, in_saved_order},
    },
    save::{SaveAppExt, add_to_report},
    story::ActiveStory,
};
use bevy::prelude::*;
use greenroom_sequence::SavedPlayhead;
use greenroom_story::{Note, Report};
use serde::{Deserialize, Serialize};

/// Frames in which the game and its schedules put people back, before a sequence has its say.
const SETTLING_FRAMES: u8 = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_save_section("greenroom.sequences", save, restore);
}

#[derive(Serialize, Deserialize, Default)]
struct SavedSequence {
    name: String,
    /// Absent if it had not begun.
    playhead: Option<SavedPlayhead>,
    roles: Vec<SavedRole>,
    /// The place, among those saved, of the conversation that cued it.
    conversation: Option<usize>,
    awaited: bool,
    /// It was stopped before its restored conversation came to wait for it again.
    over: bool,
}

#[derive(Serialize, Deserialize, Clone)]
struct SavedRole {
    role: String,
    actor: String,
    #[serde(default)]
    identity: Option<Identity>,
    /// Where they stood and which way they faced, in the sequence's space, if it was moving them.
    pose: Option<([f32; 3], [f32; 3])>,
}

/// On a sequence from a save, until it plays again.
#[derive(Component)]
pub(super) struct Restored {
    playhead: Option<SavedPlayhead>,
    roles: Vec<SavedRole>,
    frames: u8,
    /// Its name is gone, so the command that waits for it has the last word on what it is now.
    is_renamed: bool,
}

impl Restored {
    pub(super) fn playhead(&self) -> Option<&SavedPlayhead> {
        self.playhead.as_ref()
    }
}

fn save(world: &World) -> Vec<SavedSequence> {
    let order = world.resource::<SequenceOrder>().0.iter();
    let mut all = Vec::from_iter(order.filter_map(|&scope| saved(world, scope)));
    for (place, conversation) in in_saved_order(world).enumerate() {
        let awaited = WasAwaiting::of(world, conversation).iter();
        let over = awaited.filter(|(_, scope)| world.get::<Cued>(*scope).is_none());
        all.extend(over.map(|(name, _)| SavedSequence {
            name: name.clone(),
            conversation: Some(place),
            awaited: true,
            over: true,
            ..default()
        }));
    }
    all
}

fn saved(world: &World, scope: Entity) -> Option<SavedSequence> {
    let cued = world.get::<Cued>(scope)?;
    let to_take_up = cued
        .conversation
        .map_or(&[][..], |it| WasAwaiting::of(world, it));
    let outline = SavedSequence {
        name: cued.name.clone(),
        conversation: in_saved_order(world).position(|it| Some(it) == cued.conversation),
        awaited: world.get::<AwaitedBy>(scope).is_some()
            || to_take_up.iter().any(|(_, awaited)| *awaited == scope),
        ..default()
    };
    if let Some(restored) = world.get::<Restored>(scope) {
        return Some(SavedSequence {
            playhead: restored.playhead.clone(),
            roles: restored.roles.clone(),
            ..outline
        });
    }
    let playing = world.get::<PlayingSequence>(scope);
    let active = world.resource::<ActiveStory>().sequences();
    let roles = active?.get(&cued.name)?.roles().iter().enumerate();
    let to_local = world.get::<Transform>(scope)?.compute_affine().inverse();
    let roles = roles.filter_map(|(index, role)| {
        let (entity, name) = match playing.and_then(|playing| playing.role(role)) {
            Some(entity) => (Some(entity), None),
            None => cued
                .wishes
                .iter()
                .find_map(|wish| wish.for_role(index, role))?,
        };
        let entity = entity.filter(|&entity| is_there(world, entity));
        let is_moved = |&it: &Entity| world.get::<InSequence>(it).is_some_and(|by| by.0 == scope);
        Some(SavedRole {
            role: role.clone(),
            actor: name.or_else(|| name_of(world, entity?))?.to_owned(),
            identity: entity.and_then(|actor| Identity::of(world, actor)),
            pose: entity.filter(is_moved).and_then(|actor| {
                let at = to_local.transform_point3(position(world, actor));
                let facing = to_local.transform_vector3(heading(world, actor));
                (at.is_finite() && facing.is_finite()).then_some((at.into(), facing.into()))
            }),
        })
    });
    Some(SavedSequence {
        playhead: playing.map(|playing| playing.playhead.save()),
        roles: roles.collect(),
        ..outline
    })
}

fn name_of(world: &World, entity: Entity) -> Option<&str> {
    let actor = world.get::<Actor>(entity).map(|actor| actor.name.as_str());
    actor.or_else(|| world.get::<Name>(entity).map(Name::as_str))
}

fn restore(In(saved): In<Option<Vec<SavedSequence>>>, world: &mut World) {
    end_all(world, SequenceEnd::Replaced);
    for saved in saved.into_iter().flatten() {
        let conversation = saved
            .conversation
            .and_then(|place| in_restored_order(world).nth(place));
        let is_renamed = is_gone(world, &saved.name);
        let mut name = saved.name.clone();
        if is_renamed && !saved.over {
            let all = world.resource::<ActiveStory>().sequences();
            let likest = all
                .zip(saved.playhead.as_ref())
                .and_then(|(all, it)| all.likest(it));
            let (was, now) = (saved.name.clone(), likest.map(|it| it.name().to_owned()));
            name = now.clone().unwrap_or(name);
            let mut report = Report::default();
            report.push(Note::SequenceGone { was, now });
            add_to_report(world, report);
        }
        let wishes = saved.roles.iter();
        let cued = Cued {
            name,
            conversation,
            wishes: wishes
                .map(|it| Wish::Named(it.role.clone(), it.actor.clone(), it.identity.clone()))
                .collect(),
            ..default()
        };
        let restored = Restored {
            playhead: saved.playhead,
            roles: saved.roles,
            frames: 0,
            is_renamed,
        };
        let scope = match saved.over {
            true => Entity::PLACEHOLDER,
            false => world.spawn((cued.bundle(), restored)).id(),
        };
        if let Some(conversation) = conversation.filter(|_| saved.awaited) {
            let mut conversation = world.entity_mut(conversation);
            let awaiting = conversation.entry::<WasAwaiting>().or_default();
            awaiting.into_mut().0.push((saved.name, scope));
        }
    }
}

pub(super) fn is_gone(world: &World, name: &str) -> bool {
    let all = world.resource::<ActiveStory>().sequences();
    all.and_then(|all| all.get(name)).is_none()
}

/// Whether a restored sequence has yet to hear from its conversation what it is called.
pub(super) fn awaits_name(world: &World, scope: Entity) -> bool {
    world.get::<Restored>(scope).is_some_and(|it| it.is_renamed) && is_coming(world, scope)
}

fn is_coming(world: &World, scope: Entity) -> bool {
    let conversation = world.get::<Cued>(scope).and_then(|cued| cued.conversation);
    conversation.is_some_and(|it| world.get::<Waiting>(it).is_some())
}

/// Whether a restored sequence is still waiting for the world, or for its conversation.
pub(super) fn is_waiting(world: &mut World, scope: Entity) -> bool {
    let is_coming = is_coming(world, scope);
    world
        .get_mut::<Restored>(scope)
        .is_some_and(|mut restored| {
            restored.frames = restored.frames.saturating_add(1);
            restored.frames <= SETTLING_FRAMES || is_coming
        })
}

/// Puts a restored sequence's actors back where it had got them to.
pub(super) fn put_back(world: &mut World, scope: Entity, playing: &PlayingSequence) {
    let frame = world.get::<Transform>(scope).copied().unwrap_or_default();
    let restored = world.entity_mut(scope).take::<Restored>();
    for saved in restored.into_iter().flat_map(|restored| restored.roles) {
        if let Some((actor, (at, facing))) = playing.role(&saved.role).zip(saved.pose) {
            let facing = frame.rotation * Vec3::from(facing);
            put(world, actor, frame.transform_point(at.into()), Some(facing));
        }
    }
}
