//! From the last shot to wherever the game's camera is by now.

use super::{CameraShot, Driven};
use crate::{
    acting::sight,
    actor::yaw,
    film::stage::StagingSettings,
    frame::frame_time::frame_length,
    hold::{Hold, hold},
};
use bevy::prelude::*;
use std::f32::consts::{PI, TAU};

/// How many straight pieces a path is tested in.
const PIECES: u8 = 8;

/// A scope that holds the camera while it travels home.
#[derive(Component, Default)]
pub(super) struct HandBack {
    seconds: f32,
}

/// The path of the hand-back under way.
#[derive(Resource, Clone, Copy)]
struct Path {
    /// The angle swept round the subject, as of last frame. Keeping near it stops the path from
    /// flipping sides when the game's camera passes the opposite point.
    sweep: f32,
    /// How much of its distance from the subject the camera keeps half way.
    waist: f32,
}

pub(super) fn begin(
    _: On<Remove, CameraShot>,
    mut commands: Commands,
    driven: Res<Driven>,
    settings: Res<StagingSettings>,
) {
    let can_blend = driven.shot.is_some_and(|(_, shot)| !shot.leave_by_cut);
    if can_blend && !settings.reduced_motion {
        commands.remove_resource::<Path>();
        let scope = commands.spawn((Name::new("Camera hand-back"), HandBack::default()));
        let scope = scope.id();
        commands.spawn(hold(scope, Hold::Camera));
    }
}

/// Makes the next [`blend`] choose its way afresh.
pub(super) fn forget_path(world: &mut World) {
    world.remove_resource::<Path>();
}

/// How far the hand-back has got this frame, or `None` when it is over.
pub(super) fn advance(world: &mut World, scope: Entity, camera: Entity) -> Option<f32> {
    let is_alike = matches!(world.get(camera), Some(Projection::Perspective(_)));
    let length = world.resource::<StagingSettings>().hand_back.as_secs_f32();
    let step = frame_length(world.resource()).as_secs_f32();
    // A game that despawns the hold has its camera back at once.
    world.get::<Children>(scope)?;
    let mut hand_back = world.get_mut::<HandBack>(scope)?;
    hand_back.seconds += step;
    (is_alike && hand_back.seconds < length).then(|| {
        let progress = SmoothStepCurve.sample_clamped(hand_back.seconds / length);
        progress.max(f32::EPSILON)
    })
}

/// Circles the subject rather than going straight, which keeps them in view and the lens out of them.
pub(super) fn blend(
    world: &mut World,
    shot: &Transform,
    focus_distance: f32,
    live: &Transform,
    progress: f32,
) -> Transform {
    let orbit = Orbit::new(shot, focus_distance, live);
    let known = world.get_resource::<Path>().copied();
    let mut path = known.unwrap_or_else(|| orbit.clearest_path(world));
    path.sweep = orbit.sweep_near(path.sweep);
    world.insert_resource(path);
    orbit.at(path, progress)
}

struct Orbit {
    subject: Vec3,
    ends: [End; 2],
}

/// A camera pose, as seen from the subject.
struct End {
    yaw: f32,
    pitch: f32,
    distance: f32,
    /// How it is turned away from looking straight at the subject.
    aside: Quat,
}

/// The rotation of a camera that looks at the subject from this side.
fn facing(yaw: f32, pitch: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, yaw, -pitch, 0.0)
}

impl Orbit {
    fn new(shot: &Transform, focus_distance: f32, live: &Transform) -> Self {
        let subject = shot.translation + shot.forward() * focus_distance;
        let ends = [shot, live].map(|pose| {
            let offset = pose.translation - subject;
            let (yaw, pitch) = (yaw(offset), offset.y.atan2(offset.xz().length()));
            End {
                yaw,
                pitch,
                distance: offset.length(),
                aside: facing(yaw, pitch).inverse() * pose.rotation,
            }
        });
        Self { subject, ends }
    }

    fn sweep_near(&self, earlier: f32) -> f32 {
        let sweep = self.ends[1].yaw - self.ends[0].yaw;
        earlier + (sweep - earlier + PI).rem_euclid(TAU) - PI
    }

    fn at(&self, path: Path, progress: f32) -> Transform {
        let [from, to] = &self.ends;
        let yaw = from.yaw + path.sweep * progress;
        let rotation = facing(yaw, from.pitch.lerp(to.pitch, progress));
        let waist = 1.0.lerp(path.waist, (progress * PI).sin());
        let distance = from.distance.lerp(to.distance, progress) * waist;
        Transform::from_translation(self.subject + rotation * Vec3::Z * distance)
            .with_rotation(rotation * from.aside.slerp(to.aside, progress))
    }

    /// The short way round unless scenery is in it; then closer in, or the other way.
    fn clearest_path(&self, world: &mut World) -> Path {
        let short = self.sweep_near(0.0);
        let long = short - TAU.copysign(short);
        let paths = [(short, 1.0), (short, 0.65), (long, 1.0), (long, 0.65)];
        let paths = paths.map(|(sweep, waist)| Path { sweep, waist });
        let is_clear = |&path: &Path| {
            let point = |piece| self.at(path, f32::from(piece) / f32::from(PIECES));
            (0..PIECES).all(|piece| {
                let (from, to) = (point(piece), point(piece + 1));
                sight::first_hit(world, from.translation, to.translation).is_none()
            })
        };
        let sensible = paths.into_iter().filter(|path| path.sweep.abs() < 1.3 * PI);
        { sensible }.find(is_clear).unwrap_or(paths[0])
    }
}
