use glam::Vec3;
use greenroom_story::name;

use crate::file;

name! {
    /// The name of a waypoint. No two have the same, whatever their areas.
    WaypointName
}
name! {
    /// The name of one of the game's scenes. Areas may share coordinates.
    AreaName
}
name! {
    /// The name of something that a character does. The game decides what it looks like.
    ActivityName
}

/// A named position in an area, as a schedule file holds it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// Its name.
    pub name: WaypointName,
    /// The area that it is in.
    pub area: AreaName,
    /// Where it is, in metres.
    pub position: Vec3,
    /// The waypoints that can be reached in a straight line. A link works both ways, whichever end
    /// lists it.
    pub links: Vec<WaypointName>,
    /// Whether it may link to an edge of another area.
    pub edge: bool,
    /// The way that someone here faces, in degrees anticlockwise from −Z, seen from above.
    pub facing: Option<f32>,
    /// What someone here does, unless a step says otherwise.
    pub activity: Option<ActivityName>,
}

impl Waypoint {
    /// A plain waypoint with no links.
    pub fn new(name: impl Into<WaypointName>, area: impl Into<AreaName>, position: Vec3) -> Self {
        Self {
            name: name.into(),
            area: area.into(),
            position,
            links: Vec::new(),
            edge: false,
            facing: None,
            activity: None,
        }
    }

    /// Whether it is a station: a place for one person, with a facing or an activity.
    pub fn is_station(&self) -> bool {
        self.facing.is_some() || self.activity.is_some()
    }

    pub(crate) fn from_file(name: &str, written: &file::Waypoint) -> Self {
        Self {
            links: (written.links.iter())
                .map(|link| link.as_str().into())
                .collect(),
            edge: written.edge,
            facing: written.facing,
            activity: written.activity.as_deref().map(Into::into),
            ..Self::new(name, written.area.as_str(), written.at.into())
        }
    }
}
