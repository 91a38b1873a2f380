//! Keeps, on the newest card, the shot that its line is played in.

use super::{Card, Strip};
use crate::{
    stages::{
        monitor::Screen,
        rehearsal::{self, name_of},
    },
    view::{
        camera::{FlyCamera, story_camera},
        place_of,
    },
};
use bevy::{camera::CameraUpdateSystems, prelude::*};
use bevy_greenroom::prelude::*;
use greenroom_framing::{Explanation, Occasion, Outcome, PersonId};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Recorder>().add_systems(
        PostUpdate,
        (
            record
                .after(GreenroomSystems::Direct)
                .before(CameraUpdateSystems),
            copy_pose
                .after(GreenroomSystems::CameraPose)
                .before(TransformSystems::Propagate),
        )
            .chain()
            .run_if(resource_exists::<Strip>),
    );
}

/// What the director did with a line.
#[derive(Default)]
pub(super) struct Take {
    /// The shot's name. `None` if the line was gone before a frame was drawn.
    pub(super) shot: Option<String>,
    /// Why it has that shot. `None` until the director has considered the line.
    pub(super) reason: Option<String>,
    /// Whether a rule turned down the shot that was wanted.
    pub(super) is_second_best: bool,
    /// Every decision during the line, in full.
    pub(super) account: Vec<String>,
    /// Whether the director has since turned to someone else, which is not the line's own shot.
    is_over: bool,
}

#[derive(Resource, Default)]
struct Recorder {
    /// It draws what the story's camera sees, on one card after another.
    camera: Option<Entity>,
    last_decision: Option<Explanation>,
}

fn record(world: &mut World) {
    world.resource_scope(|world, mut recorder: Mut<Recorder>| {
        let Some(conversation) = rehearsal::conversation(world) else {
            if let Some(camera) = std::mem::take(&mut *recorder).camera {
                world.try_despawn(camera).ok();
            }
            return;
        };
        world.resource_scope(|world, mut strip: Mut<Strip>| {
            let line = world.get::<CurrentLine>(conversation).map(|it| it.turn);
            let menu = world.get::<CurrentChoices>(conversation).map(|it| it.turn);
            let is_showing = |card: &&mut Card| [line, menu].contains(&Some(card.turn));
            let mut card = strip.cards.back_mut().filter(is_showing);
            if let Some(staging) = world.get::<Staging>(conversation) {
                let decision = recorder.new_decision(staging);
                if let Some(card) = &mut card {
                    card.take.follow(world, staging, decision);
                }
            }
            let is_flying = world.resource::<FlyCamera>().is_flying;
            recorder.aim(world, card.filter(|it| !it.take.is_over && !is_flying));
        });
    });
}

impl Recorder {
    fn new_decision<'a>(&mut self, staging: &'a Staging) -> Option<&'a Explanation> {
        let latest = staging.decisions().next_back();
        let new = latest.filter(|&it| self.last_decision.as_ref() != Some(it))?;
        self.last_decision = Some(new.clone());
        Some(new)
    }

    /// Draws this frame on a card, or on none.
    fn aim(&mut self, world: &mut World, card: Option<&mut Card>) {
        let lens = story_camera(world).and_then(|it| world.get::<Projection>(it).cloned());
        let wanted = card.zip(lens).and_then(|(card, lens)| {
            card.screen = card.screen.take().or_else(|| Screen::new(world));
            Some((card.screen.as_ref()?, lens))
        });
        if let Some((screen, _)) = wanted.as_ref().filter(|_| self.camera.is_none()) {
            self.camera = Some(screen.spawn_camera(world, "Rehearsal's strip"));
        }
        let Some(mut entity) = self.camera.and_then(|it| world.get_entity_mut(it).ok()) else {
            return;
        };
        if let Some(mut camera) = entity.get_mut::<Camera>() {
            camera.is_active = wanted.is_some();
        }
        if let Some((screen, lens)) = wanted {
            entity.insert((screen.target(), lens));
        }
    }
}

fn copy_pose(world: &mut World) {
    if let Some((ours, theirs)) = world.resource::<Recorder>().camera.zip(story_camera(world)) {
        let pose = place_of(world, theirs);
        if let Ok(mut camera) = world.get_entity_mut(ours) {
            camera.insert(pose);
        }
    }
}

impl Take {
    fn follow(&mut self, world: &World, staging: &Staging, decision: Option<&Explanation>) {
        let name = |id| name_of(world, id);
        if let Some(decision) = decision {
            self.account.push(decision.describe(&name));
            let is_cut = matches!(decision.outcome, Outcome::Cut { .. });
            let is_aside = matches!(decision.occasion, Occasion::LongSpeech | Occasion::Reaction);
            self.is_over |= self.reason.is_some() && is_cut && is_aside;
            if !self.is_over && (is_cut || self.reason.is_none()) {
                self.reason = Some(reason(decision, &name));
                self.is_second_best = !decision.refusals.is_empty();
            }
        }
        if let Err(why) = staging.stage() {
            (self.reason, self.is_second_best) = (Some(format!("Not staged: {why}")), true);
        }
        if !self.is_over {
            self.shot = Some(match staging.shot().map(|it| (it.kind, it.subject)) {
                Some((kind, Some(of))) => format!("{kind} of {}", name(PersonId(of.to_bits()))),
                Some((kind, None)) => kind.to_string(),
                None => "plain box".into(),
            });
        }
    }
}

fn reason(decision: &Explanation, name: &dyn Fn(PersonId) -> String) -> String {
    match (decision.outcome, decision.refusals.first(), decision.cause) {
        (Outcome::PlainBox(fault), ..) => format!("No legal shot: {}", fault.describe(name)),
        (_, Some(refusal), _) => format!("No {}: {}", refusal.kind, refusal.fault.describe(name)),
        (Outcome::Stayed, ..) => "No cut".into(),
        (.., Some(cause)) => format!("Cut: {}", cause.describe(name)),
        _ => format!("Cut: {}", decision.occasion),
    }
}
