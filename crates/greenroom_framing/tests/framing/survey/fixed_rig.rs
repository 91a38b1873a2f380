//! The baseline: three fixed cameras, cut by speaker.

use greenroom_framing::{Line, Rig, RigSlot, Set};

use super::checker::Camera;
use super::scene::Scene;

pub struct FixedRig {
    rig: Rig,
    live: Option<RigSlot>,
    held: f32,
}

impl FixedRig {
    /// To be fair to it, the first two people stand exactly on its marks.
    pub fn new(set: &Set) -> Self {
        Self {
            rig: Rig::for_marks(set.people[0].feet, set.people[1].feet),
            live: None,
            held: f32::MAX,
        }
    }

    /// The camera, and whether this is a cut. It opens on the master and holds each shot for 1.5 s.
    pub fn update(&mut self, index: usize, line: Line, set: &Set) -> (Camera, bool) {
        let wanted = match set
            .people
            .iter()
            .position(|person| Some(person.id) == line.speaker)
        {
            Some(0) if index > 0 => RigSlot::ReverseA,
            Some(1) if index > 0 => RigSlot::ReverseB,
            _ => RigSlot::Master,
        };
        self.held += Scene::DT;
        let cut = self.live != Some(wanted) && self.held >= 1.5;
        if cut {
            (self.live, self.held) = (Some(wanted), 0.0);
        }
        let live = self.live.unwrap_or(wanted);
        let subjects = match live {
            RigSlot::Master => &set.people[..],
            RigSlot::ReverseA => &set.people[..1],
            RigSlot::ReverseB => &set.people[1..2],
        };
        let camera = self.rig.camera(live);
        (
            Camera::new(
                camera.pose,
                camera.vfov,
                subjects.iter().map(|person| person.id).collect(),
            ),
            cut,
        )
    }
}
