//! Shots that are wrong on purpose. No run counts unless the judge finds the fault in each.

use super::{
    cast::Cast,
    judge::Fault,
    rooms::{Kit, Room},
    scene::{Claim, Crew, Scene},
};
use crate::{
    Result,
    sheet::{Sheet, Tile},
    studio::Studio,
    talk::Talk,
};
use bevy::prelude::*;
use bevy_greenroom::prelude::*;
use std::path::Path;

/// The subject's eyes, in the pillar room. He faces −X.
const EYES: Vec3 = vec3(0.92, 1.18, 0.0);

/// Each shot's fault, where it is taken from, and where it looks, from the eyes.
const SHOTS: [(Option<Fault>, Vec3, Vec3); 12] = [
    (None, vec3(-0.6, 1.2, -1.3), vec3(0.0, -0.2, 0.0)),
    (None, vec3(0.4, 1.2, -2.2), vec3(0.0, -0.2, 0.0)),
    (Some(Fault::Back), vec3(3.3, 1.3, -0.5), Vec3::ZERO),
    (Some(Fault::Back), vec3(-3.2, 1.3, -0.35), Vec3::ZERO),
    (Some(Fault::TurnedAway), vec3(1.3, 1.2, -2.2), Vec3::ZERO),
    (Some(Fault::Hidden), vec3(-1.4, 1.2, 1.2), Vec3::ZERO),
    // His hood hides his eyes from above.
    (Some(Fault::Hidden), vec3(0.6, 2.8, -0.1), Vec3::ZERO),
    (
        Some(Fault::OutOfFrame),
        vec3(-0.6, 1.2, -1.3),
        vec3(0.0, -0.9, 0.0),
    ),
    (
        Some(Fault::UnderTheBox),
        vec3(-0.6, 1.2, -1.3),
        vec3(0.0, 0.4, 0.0),
    ),
    (Some(Fault::TooSmall), vec3(-4.0, 1.5, -4.0), Vec3::ZERO),
    (Some(Fault::InsideWall), vec3(0.0, 1.3, -5.5), Vec3::ZERO),
    (Some(Fault::Void), vec3(0.0, 3.5, -8.0), Vec3::ZERO),
];

pub fn run(
    studio: &mut Studio,
    rooms: &[Room],
    kit: &mut Kit,
    cast: &mut Cast,
    out: &Path,
) -> Result {
    let room = rooms.iter().find(|room| room.name == "pillar");
    let room = room.ok_or("rooms.ron has no `pillar` for the controls")?;
    let scene = Scene {
        cast: &["Knight".into(), "Rogue_Hooded".into()],
        ..room.scenes().next().ok_or("the pillar room has no scene")?
    };
    let set = room.build(studio, kit)?;
    let company = scene.gather(studio, cast, Crew::Baseline)?;
    let subject = &company.members[1];
    subject.turn_to(studio.world_mut(), Vec3::ZERO);
    let mut talk = Talk::start(studio, StartConversation::new(&*scene.blocking.talk));
    talk.next(studio)?;
    studio.run_for(0.5);

    let (mut tiles, mut missed) = (Vec::new(), 0);
    for (fault, from, aim) in SHOTS {
        let vfov: f32 = if fault == Some(Fault::TooSmall) {
            100.0
        } else {
            45.0
        };
        let mut camera = studio.app.world_mut().entity_mut(studio.camera);
        camera.insert(Projection::from(PerspectiveProjection {
            fov: vfov.to_radians(),
            ..default()
        }));
        studio.aim(from, EYES + aim);
        let claim = Claim {
            kind: format!("expect {}", fault.map_or("a pass", Fault::words)),
            subject: Some(subject.actor),
        };
        let take = company.take(studio, room, subject.actor, Some(claim))?;
        let found = &take.verdict.faults;
        missed += u32::from(!fault.map_or(found.is_empty(), |fault| found.contains(&fault)));
        tiles.push(Tile {
            fault: take.verdict.complaint(),
            picture: take.picture,
            caption: take.caption,
        });
    }
    studio.world_mut().trigger(EndConversation::default());
    while talk.next(studio)?.is_some() {}
    company.dismiss(studio);
    set.remove(studio);
    let sheet = Sheet {
        title: "Controls: shots that test the judge".into(),
        notes: format!("Characters and {}", Kit::CREDIT),
        columns: 4,
        tiles,
    };
    sheet.save(studio, &out.join("controls.png"))?;
    match missed {
        0 => Ok(()),
        _ => Err(format!(
            "the judge is wrong about {missed} of its controls\n  see controls.png"
        )),
    }
}
