//! Standing, walking and working, with the model's own clips.

mod stride;

use super::{Expressive, binding::Model, clips::clip_for, frame::Cast};
use crate::{
    acting::{
        movement::MoveIntent,
        performer::{Stance, rig::Rig, stance::ChosenStance},
    },
    frame::sets::GreenroomSystems,
    hold::ActorHeld,
};
use bevy::prelude::*;

/// Shares of the slowest clip's own speed at which someone starts and stops walking.
const STARTS: f32 = 0.2;
const STOPS: f32 = 0.1;
/// Anyone who covers more metres than this in a second was put there.
const TELEPORT: f32 = 40.0;
/// How quickly the measured speed follows, a second. It smooths over a fixed step.
const SMOOTHING: f32 = 18.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(
        |on: On<Insert, (Rig, Model, Occupation)>, mut commands: Commands| {
            commands.run_system_cached_with(learn, on.entity);
        },
    )
    .add_observer(|on: On<Remove, Expressive>, mut commands: Commands| {
        commands
            .entity(on.entity)
            .try_remove::<(Gait, ChosenStance)>();
    })
    .add_systems(PreUpdate, choose.after(GreenroomSystems::Move));
}

/// What a schedule has an actor doing.
#[derive(Component)]
#[component(immutable)]
pub(crate) struct Occupation(pub(crate) Option<String>);

#[derive(Component, Default)]
struct Gait {
    idle: Option<String>,
    /// The activity's clip, and whether it goes on through a conversation, as sitting does.
    occupied: Option<(String, bool)>,
    /// Each clip for going somewhere, and its own speed in the model's units.
    strides: Vec<(String, f32)>,
    speed: f32,
    place: Option<Vec3>,
    is_walking: bool,
}

/// On an actor whose stance has to be chosen again, however far off they are.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Unsettled;

fn learn(
    In(actor): In<Entity>,
    mut commands: Commands,
    mut actors: Query<(&Expressive, &mut Rig, Option<&Occupation>, Option<&Gait>)>,
    mut strides: stride::Strides,
) {
    let Ok((expressive, mut rig, occupation, before)) = actors.get_mut(actor) else {
        return;
    };
    let clip = |rig: &Rig, purpose: &str| clip_for(expressive, rig, purpose).map(String::from);
    let going = ["walk", "run"].into_iter().filter_map(|it| clip(&rig, it));
    let going = going.filter_map(|name| Some((strides.speed(actor, rig.clip(&name)?)?, name)));
    let activity = occupation
        .and_then(|it| it.0.as_deref())
        .filter(|it| *it != "idle");
    let mut gait = Gait {
        strides: going.map(|(speed, name)| (name, speed)).collect(),
        idle: clip(&rig, "idle"),
        occupied: activity.and_then(|it| Some((clip(&rig, it)?, it.contains("sit")))),
        ..default()
    };
    if let Some(before) = before {
        (gait.speed, gait.place, gait.is_walking) = (before.speed, before.place, before.is_walking);
    }
    if let (None, Some((walk, _))) = (&gait.idle, gait.strides.first()) {
        gait.idle = strides.add_standing(actor, &mut rig, walk);
    }
    commands.entity(actor).try_insert((gait, Unsettled));
}

type Walker<'a> = (
    &'a mut Gait,
    (&'a Transform, &'a GlobalTransform, Has<MoveIntent>),
    (&'a Stance, Option<&'a ChosenStance>, Has<ActorHeld>),
);

fn choose(
    mut commands: Commands,
    mut actors: Query<Walker>,
    cast: Res<Cast>,
    moved: Query<Entity, (With<Gait>, With<MoveIntent>)>,
    unsettled: Query<Entity, With<Unsettled>>,
    time: Res<Time<Virtual>>,
) {
    let is_listed = |it: &Entity| cast.0.contains(it) || moved.contains(*it);
    let near = cast.0.iter().copied().filter(|&it| !moved.contains(it));
    for actor in moved
        .iter()
        .chain(near)
        .chain(unsettled.iter().filter(|it| !is_listed(it)))
    {
        let Ok((mut gait, (own, global, is_moved), (stance, chosen, is_held))) =
            actors.get_mut(actor)
        else {
            continue;
        };
        // Someone who is carried along does not walk.
        let (place, scale) = match is_moved {
            true => (own.translation, own.scale.y),
            false => (global.translation(), global.affine().y_axis.length()),
        };
        gait.measure(place, scale, time.delta_secs());
        // They are followed until they stop, or they would walk on the spot.
        match (gait.is_walking, unsettled.contains(actor)) {
            (true, false) => drop(commands.entity(actor).try_insert(Unsettled)),
            (false, true) => drop(commands.entity(actor).try_remove::<Unsettled>()),
            _ => {}
        }
        let current = chosen.and_then(|it| Some((it.0.animation.as_deref()?, it.0.speed)));
        match (
            gait.wanted(stance, is_held, current.map(|it| it.0)),
            current,
        ) {
            (Some((clip, rate, _)), Some(now)) if clip == now.0 && (rate - now.1).abs() < 0.03 => {}
            (Some((clip, rate, kind)), _) => {
                commands
                    .entity(actor)
                    .try_insert(ChosenStance(kind(clip).with_speed(rate)));
            }
            (None, Some(_)) => drop(commands.entity(actor).try_remove::<ChosenStance>()),
            (None, None) => {}
        }
    }
}

/// A clip, its rate, and the kind of stance that it is.
type Wanted<'a> = (&'a str, f32, fn(&str) -> Stance);

impl Gait {
    fn measure(&mut self, place: Vec3, scale: f32, seconds: f32) {
        if seconds <= 0.0 {
            return;
        }
        let before = self.place.replace(place).unwrap_or(place);
        let speed = before.xz().distance(place.xz()) / seconds;
        let speed = Some(speed / scale.abs()).filter(|it| speed < TELEPORT && it.is_finite());
        self.speed
            .smooth_nudge(&speed.unwrap_or(0.0), SMOOTHING, seconds);
        let slowest = self.strides.iter().map(|it| it.1).fold(f32::MAX, f32::min);
        self.is_walking = self.speed > slowest * if self.is_walking { STOPS } else { STARTS };
    }

    /// `None` leaves them in the game's own stance.
    fn wanted(&self, own: &Stance, is_held: bool, current: Option<&str>) -> Option<Wanted<'_>> {
        // The clip that is playing has the benefit of the doubt.
        let strain = |it: &(String, f32)| {
            (self.speed / it.1).ln().abs() - 0.15 * f32::from(Some(&*it.0) == current)
        };
        let stride = self
            .strides
            .iter()
            .min_by(|a, b| strain(a).total_cmp(&strain(b)));
        let occupied = self.occupied.as_ref().filter(|it| it.1 || !is_held);
        match (stride.filter(|_| self.is_walking), occupied) {
            _ if !own.gestures => None,
            (Some((clip, speed)), _) => Some((clip, (self.speed / speed).clamp(0.3, 2.5), |it| {
                Stance::fixed(it)
            })),
            _ if own.animation.is_some() => None,
            (None, Some((clip, _))) => Some((clip, 1.0, |it| Stance::busy(it))),
            (None, None) => Some((self.idle.as_ref()?, 1.0, |it| Stance::idle(it))),
        }
    }
}
