//! A staged conversation: starting, pausing and stopping its director.

use super::{
    CustomShotChooser, OnStage, Stage,
    double::Doubling,
    people::{Shapes, with_bodies},
    report::{NotStaged, Staging},
    set::{Layout, Sets},
    space::StageSpace,
};
use crate::{
    acting::{eyelines::Eyelines, movement::InSequence},
    actor::{bodies::Bodies, measurements::Measurements, measuring::Measuring},
    conversation::{
        Conversation, EndConversation, EndReason, Participant, Participants, Suspended,
    },
    film::{camera::CameraShot, settings::StagingSettings},
    frame::frame_time::frame_length,
    hold::{Hold, hold},
    story::Facts,
};
use bevy::{ecs::system::SystemParam, prelude::*};
use greenroom_framing::{Director, Line, Set};

/// How far outside the volume someone may stray before the stage gives up on them.
const STRAY: f32 = 2.0;
/// Sets the director's random stream apart from the story's.
const DIRECTOR_STREAM: u64 = 0x6469_7265_6374_6f72;

#[derive(Component)]
pub(super) struct Filming {
    pub(super) stage: Entity,
    camera: Entity,
    /// Absent while it is at work, and while staging is switched off.
    pub(super) director: Option<Director>,
    /// The camera hold. There is none while no shot is legal.
    pub(super) hold: Option<Entity>,
    pub(super) eyelines: Option<Eyelines>,
    /// The latest line, for a director who starts late.
    pub(super) line: Option<Line>,
    pub(super) reading: Option<Reading>,
    /// What the director is to see this frame, if anything.
    pub(super) moment: Option<Moment>,
    pub(super) warned: bool,
    shapes: Shapes,
    layout: Option<Layout>,
}

/// What a director who reads ahead has been told.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) ahead: Vec<Line>,
    pub(super) is_after_silence: bool,
}

pub(super) struct Moment {
    pub(super) space: StageSpace,
    pub(super) set: Set,
    pub(super) seconds: f32,
}

#[derive(SystemParam)]
pub(super) struct Crew<'w, 's> {
    doubling: Doubling<'w, 's>,
    commands: Commands<'w, 's>,
    stages: Query<'w, 's, &'static Stage>,
    settings: Res<'w, StagingSettings>,
    facts: Res<'w, Facts>,
    chooser: Option<Res<'w, CustomShotChooser>>,
}

impl Crew<'_, '_> {
    /// Starts a director, and takes the stage and the camera.
    fn start(&mut self, conversation: Entity, filming: &mut Filming) {
        debug!(
            "the conversation {conversation} is filmed on the stage {}",
            filming.stage
        );
        let style = self
            .stages
            .get(filming.stage)
            .map(|it| it.style)
            .unwrap_or_default();
        let mut director = Director::new(style.for_director(), self.facts.seed() ^ DIRECTOR_STREAM);
        if let Some(chooser) = &self.chooser {
            director = director.with_chooser(chooser.0());
        }
        if let Some(reading) = &filming.reading {
            director.read_ahead(reading.ahead.iter().copied());
        }
        if let Some(line) = filming.line {
            director.cue(line);
        }
        let take_camera = || self.commands.spawn(hold(conversation, Hold::Camera)).id();
        filming.hold.get_or_insert_with(take_camera);
        (filming.director, filming.shapes) = (Some(director), Shapes::default());
        self.commands
            .entity(conversation)
            .try_insert(OnStage(filming.stage));
    }

    /// Gives back the stage and the camera.
    fn stop(
        &mut self,
        conversation: Entity,
        filming: &mut Filming,
        staging: &mut Staging,
        reason: NotStaged,
    ) {
        debug!("the conversation {conversation} falls to the plain box: {reason}");
        (staging.stage, staging.shot, filming.director) = (Err(reason), None, None);
        self.commands.entity(conversation).try_remove::<OnStage>();
        self.doubling.show(conversation, filming.stage, &[]);
        if let Some(hold) = filming.hold.take() {
            self.commands.entity(hold).try_despawn();
        }
    }
}

pub(super) fn begin(
    In((conversation, stage, camera)): In<(Entity, Entity, Entity)>,
    mut crew: Crew,
) {
    let mut filming = Filming {
        stage,
        camera,
        director: None,
        hold: None,
        eyelines: None,
        line: None,
        reading: None,
        moment: None,
        warned: false,
        shapes: Shapes::default(),
        layout: None,
    };
    let is_enabled = crew.settings.enabled;
    if is_enabled {
        crew.start(conversation, &mut filming);
    }
    let staging = Staging::new(is_enabled.then_some(stage).ok_or(NotStaged::SwitchedOff));
    crew.commands
        .entity(conversation)
        .try_insert((filming, staging));
}

type Filmed<'a> = (
    Entity,
    &'a Conversation,
    &'a mut Filming,
    &'a mut Staging,
    Has<Suspended>,
);

/// Keeps up with what has happened to the stage and the actors, and describes them.
pub(super) fn follow(
    mut filmed: Query<Filmed>,
    (mut crew, sets): (Crew, Sets),
    mut shots: Query<&mut CameraShot>,
    in_sequence: Query<(), With<InSequence>>,
    (measuring, measured): (Res<Measuring>, Query<(), Changed<Measurements>>),
    time: Res<Time<Real>>,
) {
    let poses = &sets.drawn.poses;
    for (entity, conversation, mut filming, mut staging, is_suspended) in &mut filmed {
        let (present, filming) = (conversation.participants(), &mut *filming);
        let is_started = filming.director.is_some();
        let lost = lost_equipment(&sets, filming);
        // Physics can leave a pose at NaN for a few frames, and nobody has gone anywhere. The
        // director goes by the pose that was drawn, which is sound again a frame later.
        let mut bodies = present.entities().chain([filming.stage]);
        let is_sound =
            bodies.all(|it| poses.world_pose(it).is_finite() && sets.drawn.pose(it).is_finite());
        let failure = (lost.as_ref().map(|_| NotStaged::NoStage))
            .or_else(|| strayed(&sets, filming.stage, present, &in_sequence).filter(|_| is_sound));
        let goes_on = crew.settings.outlasts_stage && lost == Some(EndReason::StageGone);
        if let Some(reason) = lost.filter(|_| is_started && !goes_on) {
            crew.commands
                .trigger(EndConversation::of(entity).because(reason));
        }
        if let Some(reason) = failure {
            crew.stop(entity, filming, &mut staging, reason);
            crew.commands.entity(entity).try_remove::<Filming>();
            continue;
        }
        if !crew.settings.enabled {
            if is_started {
                crew.stop(entity, filming, &mut staging, NotStaged::SwitchedOff);
            }
            continue;
        }
        // A model that has just come in spoils every shot that was planned without it.
        let is_first_measure = |it| measured.contains(it) && !filming.shapes.has(it);
        if !is_started || present.entities().any(is_first_measure) {
            crew.start(entity, filming);
            staging.stage = Ok(filming.stage);
        }
        if present
            .entities()
            .any(|it| in_sequence.contains(it) && poses.drawn_body(it) != it)
        {
            crew.doubling.show(entity, filming.stage, &[]);
        }
        let is_unmeasured = |it| measuring.is_due(it) && poses.part::<Measurements>(it).is_none();
        if !is_sound
            || shots.iter().any(|shot| shot.overrule.is_some())
            || present
                .entities()
                .any(|it| !poses.is_present(it) || is_unmeasured(it))
        {
            // Another shot has the camera, or there will be more to go by soon. The last one stands.
            if let Some(Ok(mut shot)) = filming.hold.map(|hold| shots.get_mut(hold)) {
                shot.cut = false;
            }
            continue;
        }
        let space = sets.drawn.space(filming.stage);
        filming.moment = Some(Moment {
            set: sets.describe(
                &space,
                filming.camera,
                present,
                (&mut filming.shapes, &mut filming.layout),
            ),
            space,
            seconds: if is_suspended {
                0.0
            } else {
                frame_length(&time).as_secs_f32()
            },
        });
        if let (Some(director), Ok(stage)) = (&mut filming.director, sets.stages.get(space.stage)) {
            director.set_style(stage.style.for_director());
            director.set_reduced_motion(crew.settings.reduced_motion);
        }
    }
}

fn lost_equipment(sets: &Sets, filming: &Filming) -> Option<EndReason> {
    if !sets.stages.contains(filming.stage) {
        Some(EndReason::StageGone)
    } else if sets.cameras.get(filming.camera).is_none() {
        Some(EndReason::CameraGone)
    } else {
        None
    }
}

fn strayed(
    sets: &Sets,
    stage: Entity,
    present: &Participants,
    in_sequence: &Query<(), With<InSequence>>,
) -> Option<NotStaged> {
    let poses = &sets.drawn.poses;
    let (volume, pose) = (sets.stages.get(stage).ok()?, poses.world_pose(stage));
    let is_outside =
        |who: &&Participant| !volume.contains(&pose, poses.position(who.entity), STRAY);
    let mut free = with_bodies(poses, present).filter(|who| !in_sequence.contains(who.entity));
    let actor = free.find(is_outside)?.name.clone();
    Some(NotStaged::Outside { stage, actor })
}
