//! Filming one talk in one room.

use super::{
    baseline,
    cast::{Cast, Member},
    judge::{Fault, Frame, Intent, Verdict},
    rooms::{Blocking, Room},
};
use crate::{
    Result, model,
    picture::Picture,
    studio::Studio,
    talk::{self, Talk},
};
use bevy::prelude::*;
use bevy_greenroom::prelude::*;

/// The speakers of `talks.yarn`. The first is the player.
const ROLES: [&str; 6] = ["Ash", "Bryn", "Cato", "Dell", "Edda", "Finn"];
/// How far from the others those who stand are turned when the player comes, in radians.
const UNAWARE: f32 = 0.7;

/// Who works the camera.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Crew {
    Greenroom,
    Baseline,
}

impl Crew {
    /// What the names of its files begin with.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Greenroom => "",
            Self::Baseline => "baseline-",
        }
    }
}

pub struct Scene<'a> {
    pub room: &'a Room,
    pub blocking: &'a Blocking,
    /// The character in each of the blocking's places.
    pub cast: &'a [String],
}

/// A scene's people and stage, while they are on the set.
pub struct Company {
    pub members: Vec<Member>,
    stage: Entity,
}

/// A judged picture of a line or a menu.
pub struct Take {
    pub picture: Picture,
    pub caption: String,
    pub verdict: Verdict,
    pub reasons: String,
}

/// What the crew says that it is showing.
pub struct Claim {
    pub kind: String,
    pub subject: Option<Entity>,
}

impl Scene<'_> {
    /// Puts everyone in their place, and lets a second pass.
    pub fn gather(&self, studio: &mut Studio, cast: &mut Cast, crew: Crew) -> Result<Company> {
        let middle = self.blocking.stage;
        let mut members = Vec::new();
        for ((name, role), place) in self.cast.iter().zip(ROLES).zip(&self.blocking.places) {
            let facing = place.seated.map(f32::to_radians).map(Quat::from_rotation_y);
            let facing = facing.unwrap_or_else(|| {
                let off = if members.is_empty() { 0.0 } else { UNAWARE };
                Quat::from_rotation_y(off) * model::turn(Vec3::Z, middle - place.at)
            });
            let pose = Transform::from_translation(place.at).with_rotation(facing);
            members.push(cast.spawn(studio, name, role, pose, place.seated.is_some())?);
        }
        let world = studio.world_mut();
        world.entity_mut(members[0].actor).insert(PlayerActor);
        world.resource_mut::<StagingSettings>().enabled = crew == Crew::Greenroom;
        if crew == Crew::Baseline {
            baseline::prepare(world, &members);
        }
        let pose = Transform::from_translation(middle);
        let stage = (Name::new("Stage"), Stage::default(), pose);
        let stage = world.spawn(stage).id();
        model::wait_for_all(studio)?;
        for member in members.iter().filter(|_| self.room.is_dressed) {
            member.put_weapons_away(studio.world_mut());
        }
        studio.run_for(1.0);
        studio.aim(self.game_camera(), middle + Vec3::Y);
        studio.step(0.0);
        Ok(Company { members, stage })
    }

    /// Over the player's right shoulder, and inside the room.
    fn game_camera(&self) -> Vec3 {
        let player = self.blocking.places[0].at;
        let ahead = (self.blocking.stage - player).with_y(0.0).normalize();
        let wanted = player - ahead * 2.5 + ahead.cross(Vec3::Y) * 1.2 + Vec3::Y * 2.2;
        self.room.keep_inside(wanted)
    }

    pub fn film(&self, studio: &mut Studio, cast: &mut Cast, crew: Crew) -> Result<Vec<Take>> {
        let company = self.gather(studio, cast, crew)?;
        let baseline = baseline::Rig::new(self.game_camera());
        let mut talk = Talk::start(studio, StartConversation::new(&*self.blocking.talk));
        let mut takes = Vec::new();
        while let Some(beat) = talk.next(studio)? {
            let speaker = beat.speaker().ok_or("a line has no speaker")?;
            let claim = match crew {
                Crew::Greenroom => {
                    studio.run_for(beat.seconds());
                    let shot = talk::staging(studio.world_mut()).and_then(Staging::shot);
                    shot.map(|shot| Claim {
                        kind: shot.kind.to_string(),
                        subject: shot.subject.filter(|_| !shot.kind.is_wide()),
                    })
                }
                Crew::Baseline => Some(baseline.shoot(studio, &company.members, &beat)?),
            };
            let mut take = company.take(studio, self.room, speaker, claim)?;
            if beat.option.is_some() {
                take.caption += ", menu";
            }
            if crew == Crew::Greenroom {
                take.reasons = talk.reasons(studio.world_mut(), |actor| company.name(actor));
            }
            takes.push(take);
        }
        company.dismiss(studio);
        Ok(takes)
    }
}

impl Company {
    fn index(&self, actor: Entity) -> Option<usize> {
        self.members.iter().position(|it| it.actor == actor)
    }

    fn name(&self, actor: Entity) -> String {
        let name = |index: usize| self.members[index].name.clone();
        self.index(actor).map_or(actor.to_string(), name)
    }

    /// Draws this moment and judges it. With no claim, the line is not staged.
    pub fn take(
        &self,
        studio: &mut Studio,
        room: &Room,
        speaker: Entity,
        claim: Option<Claim>,
    ) -> Result<Take> {
        let picture = Picture::draw(studio, studio.camera)?;
        let mut caption = format!("{}: ", self.name(speaker));
        let mut verdict = Verdict {
            faults: [Fault::NotStaged].into(),
            shows_speaker: false,
        };
        if let Some(Claim { kind, subject }) = claim {
            let frame = Frame::read(studio)?;
            let faces = self.members.iter().map(|it| it.face(studio.world()));
            let intent = Intent {
                faces: &faces.collect::<Result<Vec<_>>>()?,
                speaker: self.index(speaker).ok_or("a stranger spoke")?,
                subject: subject.and_then(|subject| self.index(subject)),
                indoors: &room.indoors(),
            };
            verdict = frame.judge(&intent);
            caption += &kind;
            if let Some(listener) = subject.filter(|&subject| subject != speaker) {
                caption += &format!(" of {}", self.name(listener));
            }
            let face = &intent.faces[intent.subject.unwrap_or(intent.speaker)];
            let (share, turn) = (100.0 * frame.share_of(face), frame.turn_of(face));
            caption += &format!(", {share:.0}%, {turn:.0}°");
        } else {
            caption += "plain box";
        }
        Ok(Take {
            picture,
            caption,
            verdict,
            reasons: String::new(),
        })
    }

    pub fn dismiss(self, studio: &mut Studio) {
        let actors = self.members.iter().map(|member| member.actor);
        for entity in actors.chain([self.stage]) {
            studio.world_mut().despawn(entity);
        }
    }
}
