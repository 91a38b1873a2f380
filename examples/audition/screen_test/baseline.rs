//! What a competent developer writes in an afternoon: people turn to each other, and the camera cuts
//! between shot and reverse shot on one side of the line, aimed at the speaker's head bone.

use super::{cast::Member, scene::Claim};
use crate::{Result, studio::Studio, talk::Beat};
use bevy::prelude::*;
use bevy_greenroom::prelude::*;

/// The camera's angle from the line, in radians.
const ANGLE: f32 = 0.6;
/// Its distance in head heights, and the least in metres.
const DISTANCE: f32 = 4.0;
const NEAREST: f32 = 1.2;
/// How far it stays in front of scenery that is in the way.
const CLEARANCE: f32 = 0.2;

/// Stops Greenroom from turning anyone, or making them act.
pub fn prepare(world: &mut World, members: &[Member]) {
    let still = Manner::default().turning(Facing::Still);
    let still = Acting::new(still.noticing(Facing::Still, 0.0));
    for member in members {
        let mut actor = world.entity_mut(member.actor);
        actor
            .insert(still.clone())
            .remove::<bevy_greenroom::Expressive>();
    }
}

pub struct Rig {
    /// It keeps to the side of the line that this point is on.
    game_camera: Vec3,
}

impl Rig {
    pub fn new(game_camera: Vec3) -> Self {
        Self { game_camera }
    }

    pub fn shoot(&self, studio: &mut Studio, members: &[Member], beat: &Beat) -> Result<Claim> {
        let world = studio.world_mut();
        let speaker = members.iter().find(|it| Some(it.actor) == beat.speaker());
        let speaker = speaker.ok_or("a stranger spoke")?;
        let to = beat.line.as_ref().and_then(|line| line.tag("to"));
        let role = |member: &Member| world.get::<Actor>(member.actor).map(|it| it.name.as_str());
        let mut others = members.iter().filter(|it| it.actor != speaker.actor);
        let addressee = others.find(|other| to.is_none() || role(other) == to);
        let addressee = addressee.ok_or("a line is said to nobody")?;

        let feet = |member: &Member| world.get::<Transform>(member.actor).copied();
        let [from, to] = [speaker, addressee].map(|it| feet(it).unwrap_or_default().translation);
        for member in members.iter().filter(|member| !member.is_seated) {
            let is_speaker = member.actor == speaker.actor;
            member.turn_to(world, if is_speaker { to } else { from });
        }
        // Time for the box to open. Nothing else here depends on how long a line lasts.
        studio.run_for(0.25);

        let world = studio.world_mut();
        let head = speaker.head(world)?.translation();
        let head_height = speaker.face(world)?.head_height;
        let line = (to - from).with_y(0.0).normalize();
        let side = line.cross(self.game_camera - from).y.signum();
        let distance = (DISTANCE * head_height).max(NEAREST);
        let arm = Quat::from_rotation_y(ANGLE * side) * line * distance;
        let arm = arm + Vec3::Y * 0.4 * head_height;
        let ray = Ray3d::new(head, Dir3::new(arm).map_err(|error| error.to_string())?);
        let hit = world.run_system_cached_with(first_scenery, ray);
        let room = hit.map_err(|error| error.to_string())? - CLEARANCE;
        studio.aim(ray.get_point(room.min(arm.length())), head);
        Ok(Claim {
            kind: "single".into(),
            subject: Some(speaker.actor),
        })
    }
}

fn first_scenery(
    In(ray): In<Ray3d>,
    mut rays: MeshRayCast,
    parents: Query<&ChildOf>,
    actors: Query<(), With<Actor>>,
) -> f32 {
    let is_scenery = |mesh| !actors.contains(parents.root_ancestor(mesh));
    let settings = MeshRayCastSettings::default()
        .with_visibility(RayCastVisibility::Visible)
        .with_filter(&is_scenery);
    let hits = rays.cast_ray(ray, &settings);
    hits.first().map_or(f32::MAX, |(_, hit)| hit.distance)
}
