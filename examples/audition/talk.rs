//! Reading through a talk, as a player who takes the first option at every menu.

use crate::{
    Result,
    studio::{FRAME, Studio},
};
use bevy::prelude::*;
use bevy_greenroom::{framing::PersonId, prelude::*};

/// The seconds of play that may pass with no line or menu.
const LONGEST_PAUSE: f32 = 60.0;
const LETTERS_A_SECOND: f32 = 15.0;

pub fn plugin(app: &mut App) {
    app.world_mut()
        .resource_mut::<ReadingSettings>()
        .typing_speed = None;
    app.add_observer(|refused: On<StartRefused>, mut commands: Commands| {
        let why = format!("the talk did not start: {}", refused.reason);
        commands.insert_resource(Over(Err(why)));
    })
    .add_observer(|ended: On<ConversationEnded>, mut commands: Commands| {
        commands.insert_resource(Over(match &ended.reason {
            EndReason::Finished | EndReason::Cancelled => Ok(()),
            reason => Err(format!("the talk broke off: {reason:?}")),
        }));
    });
}

#[derive(Resource)]
struct Over(Result);

/// A line or a menu.
#[derive(Clone)]
pub struct Beat {
    /// The line; at a menu, the one that led to it.
    pub line: Option<SpokenLine>,
    /// At a menu, the option that will be taken.
    pub option: Option<(usize, SpokenLine)>,
    turn: Turn,
}

impl Beat {
    pub fn speaker(&self) -> Option<Entity> {
        self.line.as_ref()?.actor()
    }

    /// How long a player spends on it.
    pub fn seconds(&self) -> f32 {
        match (&self.line, &self.option) {
            (Some(line), None) => {
                (line.text().chars().count() as f32 / LETTERS_A_SECOND + 0.5).clamp(1.75, 15.0)
            }
            _ => 1.0,
        }
    }
}

/// The player's conversation.
pub struct Talk {
    showing: Option<Beat>,
    /// The director's time at the last decision that was reported.
    reported: f32,
}

impl Talk {
    pub fn start(studio: &mut Studio, request: StartConversation) -> Self {
        studio.world_mut().remove_resource::<Over>();
        studio.world_mut().trigger(request);
        Self {
            showing: None,
            reported: f32::MIN,
        }
    }

    /// Goes on to the next line or menu. `None` once the talk is over.
    pub fn next(&mut self, studio: &mut Studio) -> Result<Option<Beat>> {
        let (world, left) = (studio.world_mut(), self.showing.take());
        match left.as_ref().map(|beat| (beat.turn, &beat.option)) {
            Some((turn, Some((index, _)))) => world.trigger(ChooseOption::new(turn, *index)),
            Some((turn, None)) => world.trigger(AdvanceLine::new(turn)),
            None => {}
        }
        let left = left.map(|beat| beat.turn);
        for _ in 0..(LONGEST_PAUSE / FRAME) as u32 {
            studio.step(FRAME);
            let world = studio.world_mut();
            if let Some(Over(end)) = world.remove_resource() {
                return end.map(|()| None);
            }
            self.showing = showing(world).filter(|beat| Some(beat.turn) != left);
            if self.showing.is_some() {
                return Ok(self.showing.clone());
            }
            world.trigger(AcceptRoll);
        }
        Err(format!(
            "the talk showed no line or menu for {LONGEST_PAUSE} s of play\n  it may wait for \
             something that only your game does"
        ))
    }

    /// The director's reasons since this was last asked, a line each.
    pub fn reasons(&mut self, world: &mut World, name: impl Fn(Entity) -> String) -> String {
        let Some(staging) = staging(world) else {
            return String::new();
        };
        if let Err(why) = staging.stage() {
            return format!("plain box: {why}");
        }
        let name = |id: PersonId| Entity::try_from_bits(id.0).map_or(id.to_string(), &name);
        let since = self.reported;
        let fresh = staging.decisions().filter(|it| it.time > since);
        let fresh = fresh.inspect(|decision| self.reported = decision.time);
        Vec::from_iter(fresh.map(|decision| decision.describe(&name))).join("\n")
    }
}

fn conversation(world: &mut World) -> Option<EntityRef<'_>> {
    let mut conversations = world.query_filtered::<Entity, With<PlayerConversation>>();
    Some(world.entity(conversations.iter(world).next()?))
}

pub fn staging(world: &mut World) -> Option<&Staging> {
    conversation(world)?.get()
}

fn showing(world: &mut World) -> Option<Beat> {
    let conversation = conversation(world)?;
    if let Some(current) = conversation.get::<CurrentLine>() {
        return Some(Beat {
            line: Some(current.line.clone()),
            option: None,
            turn: current.turn,
        });
    }
    let menu = conversation.get::<CurrentChoices>()?;
    let (index, first) = menu.available().next()?;
    Some(Beat {
        line: menu.prompt.clone(),
        option: Some((index, first.line.clone())),
        turn: menu.turn,
    })
}
