//! Acting one frame, on top of the clips and of where bodies and heads were turned.

use super::{
    Expressive,
    binding::{Model, Playing, Seeds},
    clips::talk_clip,
    reach,
};
use crate::{
    acting::{
        attention::Attentions,
        movement::InSequence,
        performer::{
            Performance, Performing, Stance, playing::Underway, stance::ChosenStance, start::Mimed,
        },
    },
    actor::{
        PlayerActor,
        bodies::{Bodies, Poses},
        nearby::{Nearby, Tracking},
    },
    audio::{
        sound::{SoundMix, SoundProgress, SoundSource, StorySound},
        viseme::Viseme,
    },
    conversation::{Conversation, PlayerConversation, Suspended},
    frame::{
        frame_time::frame_length,
        morphs::{self, MorphOverlay},
        pose::{ApplyPoses, Bones},
        sets::GreenroomSystems,
    },
    hold::{ActorHeld, StoryCamera},
};
use bevy::{
    ecs::{entity::EntityIndexSet, system::SystemParam},
    prelude::*,
};
use greenroom_acting::{Bone, Circumstances, Gesture, Lips, Voice};

/// Seconds between two looks for what a hand could hit.
const PROBE_INTERVAL: f32 = 0.5;
/// Nobody turns their eyes to what is further round than this.
const OUT_OF_SIGHT: f32 = 1.3;

pub(super) fn plugin(app: &mut App) {
    morphs::plugin(app);
    app.init_resource::<Cast>()
        .init_resource::<ReducedMotion>()
        .configure_sets(
            PostUpdate,
            Acting
                .after(ApplyPoses)
                .before(GreenroomSystems::CameraPose),
        )
        .add_systems(
            PreUpdate,
            gather.after(Tracking).in_set(GreenroomSystems::Sense),
        )
        .add_systems(PostUpdate, act.in_set(Acting));
}

#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Acting;

/// Whether the player has asked for less motion.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct ReducedMotion(pub(crate) bool);

/// The actors who act in this frame. No other is looked at.
#[derive(Resource, Default)]
pub(super) struct Cast(pub(super) EntityIndexSet);

fn gather(
    mut cast: ResMut<Cast>,
    nearby: Res<Nearby<Expressive>>,
    conversations: Query<(&Conversation, Has<PlayerConversation>)>,
    in_sequences: Query<Entity, (With<InSequence>, With<Expressive>)>,
    (players, expressive): (Query<(), With<PlayerActor>>, Query<(), With<Expressive>>),
) {
    let seen = conversations.iter().filter(|it| it.1 || players.is_empty());
    let talking = seen.flat_map(|it| it.0.participants().entities());
    cast.0.clear();
    cast.0.extend(nearby.iter().chain(&in_sequences));
    cast.0.extend(talking.filter(|&it| expressive.contains(it)));
}

#[derive(SystemParam)]
pub(super) struct Cues<'w, 's> {
    sounds: Query<
        'w,
        's,
        (
            &'static StorySound,
            &'static SoundMix,
            Option<&'static SoundProgress>,
        ),
    >,
    scopes: Query<'w, 's, Has<Suspended>>,
    mimes: Query<'w, 's, (&'static Mimed, &'static Underway, &'static Performance)>,
    attentions: Option<Res<'w, Attentions>>,
    cameras: Query<'w, 's, &'static GlobalTransform, With<StoryCamera>>,
    reduced_motion: Res<'w, ReducedMotion>,
    #[cfg(feature = "voice")]
    own_lips: Query<'w, 's, (), With<crate::audio::voice::MouthMorphs>>,
}

impl Cues<'_, '_> {
    /// How the line that an actor says or hears is going. False if it is over.
    fn follow(&self, (scope, speaker): (Entity, Entity), given: &mut Circumstances) -> bool {
        let is_theirs =
            |it: &StorySound| it.speaker == Some(speaker) && it.source != SoundSource::Blip;
        let sound = self.sounds.iter().find(|it| is_theirs(it.0));
        given.is_held_up = self.scopes.get(scope) == Ok(true)
            || sound.is_some_and(|(_, mix, progress)| mix.paused || progress.is_none());
        given.voice = sound.and_then(|it| it.2).map(|clip| {
            let mut voice = Voice::default();
            voice.played = clip.position.as_secs_f32() / clip.length.as_secs_f32().max(1e-3);
            (voice.loudness, voice.lips) = (clip.loudness, clip.viseme.map(lips));
            voice
        });
        self.scopes.contains(scope)
    }
}

fn lips(viseme: Viseme) -> Lips {
    match viseme {
        Viseme::Rest | Viseme::Closed => Lips::Closed,
        Viseme::Teeth => Lips::Teeth,
        Viseme::Open | Viseme::Tongue => Lips::Open,
        Viseme::Wide => Lips::Wide,
        Viseme::Rounded => Lips::Rounded,
        Viseme::Puckered => Lips::Puckered,
        Viseme::LipBite => Lips::Bitten,
    }
}

type Player<'a> = (
    (&'a Expressive, &'a mut Playing, &'a mut Model),
    (&'a Stance, Option<&'a ChosenStance>, Option<&'a Performing>),
    (Has<ActorHeld>, Has<InSequence>),
);

pub(super) fn act(
    mut commands: Commands,
    (cast, cues, seeds): (Res<Cast>, Cues, Seeds),
    mut actors: Query<Player>,
    mut bodies: ParamSet<(Poses, Bones)>,
    mut morphs: MorphOverlay,
    (real_time, game_time): (Res<Time<Real>>, Res<Time<Virtual>>),
) {
    for &entity in &cast.0 {
        let Ok((own, (stance, chosen, performing), (is_held, in_sequence))) =
            actors.get_mut(entity)
        else {
            continue;
        };
        let (expressive, playing, model) = (own.0, own.1.into_inner(), own.2.into_inner());
        let attention = cues.attentions.as_ref().and_then(|it| it.0.get(&entity));
        // A conversation goes on while the game is paused, and nothing else does.
        let is_talking =
            is_held || playing.line.is_some() || attention.is_some_and(|it| it.talking);
        let frame = if is_talking {
            frame_length(&real_time)
        } else {
            game_time.delta()
        };
        let seconds = frame.as_secs_f32();

        let mut given = Circumstances::default();
        (given.size, given.pace) = (expressive.temperament.size, expressive.temperament.pace);
        (given.mood, given.reduced_motion, given.best_hand) =
            (model.resting, cues.reduced_motion.0, None);
        #[cfg(feature = "voice")]
        {
            given.leaves_lips = cues.own_lips.contains(entity);
        }
        if playing
            .line
            .is_some_and(|line| !cues.follow(line, &mut given))
        {
            playing.drop_line();
        }
        let mime = performing.and_then(|it| cues.mimes.get(it.performance()).ok());
        if let Some((body, bones)) = &mut model.body {
            let poses = bodies.p0();
            for (bone, &entity) in body.bones_mut().iter_mut().zip(&*bones) {
                if let Some(&Transform {
                    translation,
                    rotation,
                    scale,
                }) = poses.part(entity)
                {
                    *bone = Bone {
                        translation,
                        rotation,
                        scale,
                    };
                }
            }
            let to_model = poses.world_pose(poses.drawn_body(entity)).inverse();
            let mut towards = |point| body.towards(to_model.transform_point3(point));
            let look = attention.and_then(|it| it.look).filter(|_| !in_sequence);
            let lens = cues.cameras.iter().next().filter(|_| is_talking);
            given.open_side = lens.map(|it| towards(it.translation()).x.signum());
            given.gesture = mime.and_then(|(mimed, underway, performance)| {
                let at = performance
                    .at
                    .map(|it| poses.eye_position(it).unwrap_or(poses.position(it)));
                let gesture = Gesture::named(&mimed.0)?;
                Some((
                    gesture,
                    underway.age % gesture.seconds(),
                    at.or(look).map_or(Vec3::Z, towards),
                ))
            });
            let sight = look.map(|it| body.sight(to_model.transform_point3(it)));
            given.sight = sight.filter(|it| it.x.abs() < OUT_OF_SIGHT);
            let is_at_ease = chosen.map_or(stance, |it| &it.0).gestures && performing.is_none();
            given.free_hands = body
                .free_hands()
                .map(|it| it && is_at_ease && !playing.has_talk_clip);
            given.best_hand = body.best_hand();
        }

        let part = seeds.part(entity, &mut playing.part);
        let is_speaking = part.is_speaking();
        let bearing = part.advance(seconds, &given);
        if let Some((body, entities)) = &mut model.body {
            body.pose(bearing, &playing.obstacles, seconds);
            let mut bones = bodies.p1();
            for (bone, &entity) in body.bones().iter().zip(&*entities) {
                bones.set(entity, |_| (bone.rotation, bone.translation));
            }
        }
        playing.extra.retain_mut(|(_, now, wanted)| {
            now.smooth_nudge(wanted, if *wanted == 0.0 { 3.0 } else { 8.0 }, seconds);
            *wanted != 0.0 || now.abs() > 1e-3
        });
        let extra = playing.extra.iter().map(|it| (it.0, it.1));
        for (target, weight) in model.face.weights(bearing).chain(extra) {
            if let Some(&(face, target)) = model.targets.get(target) {
                morphs.add(face, target, weight);
            }
        }
        playing.extra_for -= seconds;
        if playing.extra_for <= 0.0 {
            playing.wear(&[]);
        }

        if std::mem::replace(&mut playing.was_speaking, is_speaking) != is_speaking {
            commands.run_system_cached_with(talk_clip, (entity, is_speaking));
        }
        let may_reach = mime.is_some() || (is_speaking && !playing.has_talk_clip);
        playing.seconds_to_probe -= seconds;
        if may_reach && playing.seconds_to_probe <= 0.0 {
            playing.seconds_to_probe = PROBE_INTERVAL;
            commands.queue(move |world: &mut World| reach::probe(world, entity));
        }
    }
}
