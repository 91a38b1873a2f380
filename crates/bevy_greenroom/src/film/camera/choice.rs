//! Which of several shots is shown, and whether the way to it or from it is a blend or a cut.

use super::{
    driven::{Drive, Driven, OtherView, Travel},
    shot::CameraShot,
};
use crate::{
    acting::sight,
    actor::bodies::Poses,
    film::settings::StagingSettings,
    frame::frame_time::StoryTime,
    hold::{Hold, StoryCamera, hold},
};
use bevy::{anti_alias::taa::TemporalAntiAliasing, ecs::system::SystemParam, prelude::*};
use std::time::Duration;

/// A scope that holds the camera while it travels home.
#[derive(Component)]
pub(super) struct HandBack;

type StoryCameraParts = (
    Entity,
    &'static Camera,
    &'static GlobalTransform,
    Option<&'static Projection>,
);

#[derive(SystemParam)]
pub(crate) struct StoryCameras<'w, 's>(Query<'w, 's, StoryCameraParts, With<StoryCamera>>);

impl StoryCameras<'_, '_> {
    /// The camera that is driven: of several, the active one that is drawn first.
    pub(crate) fn first(&self) -> Option<Entity> {
        let first = self
            .0
            .iter()
            .min_by_key(|(_, it, ..)| (!it.is_active, it.order));
        first.map(|(entity, ..)| entity)
    }

    pub(crate) fn get(&self, camera: Entity) -> Option<&Camera> {
        self.0.get(camera).ok().map(|(_, camera, ..)| camera)
    }

    fn is_perspective(&self, camera: Entity) -> bool {
        matches!(
            self.0.get(camera),
            Ok((.., Some(Projection::Perspective(_))))
        )
    }

    /// The pose in `frame` and the field of view that the last frame showed, if in perspective.
    fn last_view(&self, camera: Entity, frame: Transform) -> Option<(Transform, f32)> {
        let (_, camera, pose, _) = self.0.get(camera).ok()?;
        let lens = camera.clip_from_view();
        let is_perspective = lens.w_axis.w == 0.0 && lens.y_axis.y > 0.0;
        let fov = 2.0 * lens.y_axis.y.recip().atan();
        is_perspective.then(|| (pose.reparented_to(&frame.into()), fov))
    }
}

pub(super) fn begin_hand_back(
    _: On<Remove, CameraShot>,
    mut commands: Commands,
    driven: Res<Driven>,
    settings: Res<StagingSettings>,
) {
    let can_blend = driven.0.as_ref().is_some_and(|it| !it.shot.leave_by_cut);
    if can_blend && !settings.reduced_motion {
        let scope = commands
            .spawn((Name::new("Camera hand-back"), HandBack))
            .id();
        commands.spawn(hold(scope, Hold::Camera));
    }
}

pub(super) fn choose(
    mut commands: Commands,
    mut driven: ResMut<Driven>,
    shots: Query<(Entity, &CameraShot)>,
    hand_backs: Query<(Entity, Has<Children>), With<HandBack>>,
    (cameras, mut histories): (StoryCameras, Query<&mut TemporalAntiAliasing>),
    (settings, time): (Res<StagingSettings>, StoryTime),
    poses: Poses,
) {
    let before = driven.0.take();
    let camera = cameras.first();
    let best = shots
        .iter()
        .max_by_key(|(_, shot)| shot.overrule.map(|it| it.rank));
    let mut is_cut = before.is_some();
    let before = before.filter(|it| Some(it.camera) == camera);
    let mut drive = match camera.zip(best) {
        Some((camera, (hold, shot))) => {
            let blend = blend_to(before.as_ref(), hold, shot);
            let mut drive = Drive {
                camera,
                hold: Some(hold),
                shot: shot.clone(),
                frame: before.as_ref().map_or(Transform::IDENTITY, |it| it.frame),
                travel: before.and_then(|it| it.travel).filter(|_| blend.is_none()),
            };
            drive.follow_anchor(&poses);
            if let Some(length) = blend.filter(|it| !it.is_zero() && !settings.reduced_motion) {
                let earlier = cameras.last_view(camera, drive.frame);
                let earlier = earlier.map(|(pose, fov)| OtherView::Earlier { pose, fov });
                drive.travel = earlier.map(|earlier| Travel::new(earlier, length));
            }
            is_cut = blend.is_some() && drive.travel.is_none();
            Some(drive)
        }
        // A game that despawns the hand-back's hold has its camera back at once.
        None => before
            .filter(|it| cameras.is_perspective(it.camera) && hand_backs.iter().any(|it| it.1))
            .map(|drive| going_home(drive, &cameras, settings.hand_back)),
    };

    let step = time.passed();
    if let Some(travel) = drive.as_mut().and_then(|it| it.travel.as_mut()) {
        is_cut = travel.is_blocked;
        travel.age += step;
        if travel.is_blocked || travel.age >= travel.length {
            drive = drive
                .filter(|it| it.hold.is_some())
                .map(|it| Drive { travel: None, ..it });
        } else {
            travel.away = travel
                .path
                .map_or(travel.away, |_| travel.away_at(travel.age));
            commands.queue(move |world: &mut World| look_ahead(world, step));
        }
    }
    if drive.as_ref().is_none_or(|it| it.hold.is_some()) {
        for (scope, _) in &hand_backs {
            commands.entity(scope).try_despawn();
        }
    }
    if let Some(Ok(mut history)) = camera.filter(|_| is_cut).map(|it| histories.get_mut(it)) {
        history.reset = true;
    }
    driven.0 = drive;
}

/// How long the camera takes to get to `shot`, or `None` if it goes on from the last frame's.
fn blend_to(before: Option<&Drive>, hold: Entity, shot: &CameraShot) -> Option<Duration> {
    let take = |shot: &CameraShot| shot.overrule.map(|it| it.take);
    let before = before.filter(|it| it.hold.is_some());
    let earlier = before.map(|it| (it.shot.overrule, it.shot.leave_by_cut));
    Some(match (earlier, shot.overrule) {
        _ if before.is_some_and(|it| it.hold == Some(hold) && take(&it.shot) == take(shot)) => {
            // A stage that cuts while the camera is still on its way there only changes the goal.
            let travel = before?.travel.as_ref().filter(|_| !shot.leave_by_cut);
            return shot
                .cut
                .then(|| travel.map_or(Duration::ZERO, |it| it.length));
        }
        (Some((None, true)), Some(_)) => Duration::ZERO,
        (_, Some(overrule)) => overrule.blend_in,
        (Some((Some(earlier), _)), None) if !shot.leave_by_cut => earlier.blend_out,
        (_, None) => Duration::ZERO,
    })
}

fn going_home(mut drive: Drive, cameras: &StoryCameras, length: Duration) -> Drive {
    if drive.hold.take().is_some() {
        debug!("the camera is on its way back to the game");
        // It leaves from where it is, if it had not yet reached the shot.
        if let Some(view) = drive
            .travel
            .and(cameras.last_view(drive.camera, drive.frame))
        {
            (drive.shot.pose, drive.shot.fov) = view;
        }
        drive.travel = Some(Travel::new(OtherView::Home, length));
    }
    drive
}

/// Finds a way through the scenery, and then watches its next stretch, since both ends may move.
/// The sight test may be any system of the game's, so this is a command.
fn look_ahead(world: &mut World, step: Duration) {
    let Some(mut drive) = world.resource_mut::<Driven>().0.take() else {
        return;
    };
    let orbit = drive.travel.as_ref().map(|it| drive.orbit(world, it.other));
    if let Some((travel, orbit)) = drive.travel.as_mut().zip(orbit) {
        let is_blocked = &mut |from, to| sight::first_hit(world, from, to).is_some();
        let stretch = [travel.away, travel.away_at(travel.age + 2 * step)];
        travel.is_blocked = match &mut travel.path {
            Some(path) => !orbit.is_clear(orbit.keep_to(path), stretch, is_blocked),
            unchosen => {
                *unchosen = orbit.clear_path(is_blocked);
                unchosen.is_none()
            }
        };
        if travel.is_blocked {
            debug!("scenery is in the way of the camera's blend, so it cuts");
        }
    }
    world.resource_mut::<Driven>().0 = Some(drive);
}
