//! Waypoints placed as entities in a scene, and written to a schedule file.

use super::Area;
use crate::{
    actor::{bodies::Bodies, yaw},
    story::announce,
};
use bevy::prelude::*;
use greenroom_schedule::{Waypoint, save_waypoints};
use greenroom_story::Diagnostic;
use std::path::{Path, PathBuf};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<WaypointMarker>()
        .add_message::<WaypointsSaved>()
        .add_observer(|save: On<SaveWaypoints>, mut commands: Commands| {
            let path = save.path.clone();
            commands.queue(move |world: &mut World| {
                let result = save_to(world, &path);
                if let Err(diagnostic) = &result {
                    error!("\n{diagnostic}");
                }
                announce(world, WaypointsSaved { path, result });
            });
        });
}

/// A waypoint placed in a scene, somewhere under an [`Area`]. [`SaveWaypoints`] writes it to a
/// schedule file, which is all that the game reads.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn mark_well(In(area): In<Entity>, mut commands: Commands) {
///     let well = WaypointMarker::new("well").linked_to("square");
///     commands.spawn((well, Transform::from_xyz(3.0, 0.0, 1.0), ChildOf(area)));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[require(Transform)]
#[non_exhaustive]
pub struct WaypointMarker {
    /// Its name, which no waypoint in any area may share.
    pub name: String,
    /// The waypoints that can be reached from it in a straight line.
    pub links: Vec<String>,
    /// Whether it may link to an edge of another area.
    pub edge: bool,
    /// Makes it a station with this activity, at which people face the entity's forward.
    pub activity: Option<String>,
}

impl WaypointMarker {
    /// A plain waypoint called `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..default()
        }
    }

    /// Links it to the waypoint called `other`.
    pub fn linked_to(mut self, other: impl Into<String>) -> Self {
        self.links.push(other.into());
        self
    }

    /// Makes it an edge of its area.
    pub fn edge(mut self) -> Self {
        self.edge = true;
        self
    }

    /// Makes it a station at which people do `activity`.
    pub fn station(mut self, activity: impl Into<String>) -> Self {
        self.activity = Some(activity.into());
        self
    }
}

/// Request: write every [`WaypointMarker`] in the world to a schedule file on disk.
///
/// The file is replaced whole or not at all, and is made if it is missing. Its other waypoints,
/// its comments and its layout are kept. [`WaypointsSaved`] says how it went.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn export(mut commands: Commands) {
///     commands.trigger(SaveWaypoints::to("assets/story/places.schedule.ron"));
/// }
/// ```
#[derive(Event, Debug, Clone)]
pub struct SaveWaypoints {
    path: PathBuf,
}

impl SaveWaypoints {
    /// Saves to `path`, which is a path on disk and not an asset path.
    pub fn to(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }
}

/// Notice: a [`SaveWaypoints`] request was carried out, or refused.
#[derive(Event, Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct WaypointsSaved {
    /// The file.
    pub path: PathBuf,
    /// How many markers there were, or why the file was left as it was.
    pub result: Result<usize, Diagnostic>,
}

fn save_to(world: &mut World, path: &Path) -> Result<usize, Diagnostic> {
    let mut markers = world.query::<(Entity, &WaypointMarker)>();
    let mut waypoints = (markers.iter(world))
        .map(|(entity, marker)| waypoint(world, entity, marker))
        .collect::<Result<Vec<_>, _>>()?;
    waypoints.sort_by(|a, b| (&a.area, &a.name).cmp(&(&b.area, &b.name)));
    save_waypoints(path, &waypoints)?;
    Ok(waypoints.len())
}

fn waypoint(
    world: &World,
    entity: Entity,
    marker: &WaypointMarker,
) -> Result<Waypoint, Diagnostic> {
    let area = world
        .ancestors(entity)
        .find_map(|root| Some((root, world.get::<Area>(root)?)));
    let (root, area) = area.ok_or_else(|| {
        Diagnostic::error("bad-waypoint", format!("`{}` is in no area", marker.name))
            .with_remedy("put its entity under one that has an `Area`")
    })?;
    let pose = world.relative_pose(entity, Some(root));

    let mut waypoint = Waypoint::new(&*marker.name, &*area.name, pose.translation.into());
    waypoint.links = marker
        .links
        .iter()
        .map(|link| link.as_str().into())
        .collect();
    waypoint.edge = marker.edge;
    if let Some(activity) = &marker.activity {
        let back = pose.transform_vector3(Vec3::Z);
        waypoint.facing = Some(yaw(back).to_degrees());
        waypoint.activity = Some(activity.as_str().into());
    }
    Ok(waypoint)
}
