//! Changes to waypoints that leave the files sound.

use crate::town::{self, Files, refusal, unused_name};
use bevy::prelude::*;
use greenroom_schedule::{Waypoint, WaypointName, draft::Action};
use std::collections::BTreeSet;

/// A pose in the world as a position in `area`, to the centimetre, and a facing in whole degrees.
pub(super) fn within(area: &GlobalTransform, pose: &Transform) -> (Vec3, f32) {
    let to_area = area.affine().inverse();
    let back = to_area.transform_vector3(*pose.back());
    let position = to_area.transform_point3(pose.translation);
    let facing = bevy_greenroom::yaw(back).to_degrees().round();
    ((position * 100.0).round() / 100.0, facing)
}

/// Adds `waypoint` after the others of its area, with a number if its name is taken.
pub(super) fn add(world: &mut World, label: &str, waypoint: Waypoint) -> Option<WaypointName> {
    town::try_edit(world, label, |files| Ok(insert(files, waypoint)))
}

fn insert(files: &mut Files, mut waypoint: Waypoint) -> WaypointName {
    waypoint.name = unused_name(&waypoint.name, |name| files.waypoint(name).is_some()).into();
    let is_neighbour = |other: &Waypoint| other.area == waypoint.area;
    let list = &mut (files.file_for(|file| file.waypoints.iter().any(is_neighbour))).waypoints;
    let last = list.iter().rposition(is_neighbour);
    list.insert(last.map_or(list.len(), |last| last + 1), waypoint.clone());
    waypoint.name
}

/// Adds an edge in `area`, and joins `from` to it.
pub(super) fn lead_to_area(world: &mut World, from: &Waypoint, area: &str) {
    town::edit(world, "Add a way out", |files| {
        let mut beyond = Waypoint::new(format!("{area}_entry"), area, Vec3::ZERO);
        (beyond.edge, beyond.links) = (true, vec![from.name.clone()]);
        insert(files, beyond);
    });
}

pub(super) fn change(
    world: &mut World,
    label: &str,
    name: &str,
    change: impl FnOnce(&mut Waypoint),
) {
    town::edit(world, label, |files| {
        _ = files.waypoint_mut(name).map(change)
    });
}

/// Renames it in every link, home and step too.
pub(super) fn rename(world: &mut World, old: &str, new: &str) -> Option<WaypointName> {
    town::try_edit(world, "Rename waypoint", |files| {
        if new.is_empty() {
            return Err(refusal("a waypoint needs a name", "type one"));
        } else if new != old && files.waypoint(new).is_some() {
            let message = format!("a waypoint is already named `{new}`");
            return Err(refusal(message, "choose another name"));
        }
        let follow = |name: &mut WaypointName| {
            if name == old {
                *name = new.into();
            }
        };
        for waypoint in files.waypoints_mut() {
            follow(&mut waypoint.name);
            waypoint.links.iter_mut().for_each(follow);
        }
        files.actors_mut().for_each(|actor| follow(&mut actor.home));
        for step in files.all_steps_mut() {
            if let Action::Go { to, .. } = &mut step.action {
                follow(to);
            }
        }
        Ok(new.into())
    })
}

/// Waypoints in different areas both become edges.
pub(super) fn link(world: &mut World, from: &WaypointName, to: &WaypointName) {
    town::edit(world, "Link waypoints", |files| {
        let is_new = !files.neighbours(from).contains(to);
        let area = |name| files.waypoint(name).map(|waypoint| &waypoint.area);
        let crosses = area(from) != area(to);
        for end in (files.waypoints_mut()).filter(|it| it.name == *from || it.name == *to) {
            end.edge |= crosses;
            end.links
                .extend((is_new && end.name == *from).then(|| to.clone()));
        }
    });
}

pub(super) fn unlink(world: &mut World, a: &str, b: &str) {
    town::edit(world, "Unlink waypoints", |files| {
        for (from, to) in [(a, b), (b, a)] {
            if let Some(from) = files.waypoint_mut(from) {
                from.links.retain(|link| link != to);
            }
        }
    });
}

/// The actors and routines that go to the waypoint, or live there.
pub(super) fn users<'a>(files: &'a Files, name: &str) -> Vec<&'a str> {
    let visitors = (files.all_steps())
        .filter(|(_, step)| matches!(&step.action, Action::Go { to, .. } if to == name));
    let residents = files.actors().filter(|actor| actor.home == name);
    let users = (visitors.map(|(owner, _)| owner)).chain(residents.map(|it| it.name.as_str()));
    Vec::from_iter(BTreeSet::from_iter(users))
}

pub(super) fn delete(world: &mut World, name: &str) {
    town::try_edit(world, "Delete waypoint", |files| {
        let users = users(files, name).join(", ");
        if !users.is_empty() {
            let message = format!("`{name}` is used by {users}");
            return Err(refusal(message, "send them elsewhere first, in Schedules"));
        }
        for file in files.each_mut() {
            file.waypoints.retain(|waypoint| waypoint.name != name);
        }
        for waypoint in files.waypoints_mut() {
            waypoint.links.retain(|link| link != name);
        }
        Ok(())
    });
}
