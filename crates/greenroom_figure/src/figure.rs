//! What was found.

use glam::Vec3;

use crate::Limbs;

/// A character's measurements, in model space and at rest. Nodes are indices into the model's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// The way it faces: a level unit vector.
    pub forward: Vec3,
    /// The node that carries the face.
    pub head: usize,
    /// False if turning that node would turn the trunk too, as in a statue or a face on a torso, or
    /// would leave some of the head behind.
    pub head_turns: bool,
    /// The nodes of its left and right eyes, if they have their own.
    pub eye_bones: Option<[usize; 2]>,
    /// The point on the face's surface midway between the eyes.
    pub face: Vec3,
    /// From the middle of one eye to the middle of the other.
    pub eye_spacing: f32,
    /// The middle of the skull, at eye level.
    pub head_centre: Vec3,
    /// From chin to crown, without hat, horns or ears.
    pub head_height: f32,
    /// Half of the shoulders' width, whatever the arms do or hold.
    pub body_radius: f32,
    /// From the soles to the top of the head or hat, without what the hands hold.
    pub height: f32,
    /// A biped's left and right upper legs, each with its direction from hip to knee; or empty.
    pub thighs: Vec<(usize, Vec3)>,
    /// The nodes that can be moved to make it act.
    pub limbs: Limbs,
    /// At most 32 convex pieces that follow what is drawn.
    pub lumps: Vec<Lump>,
    /// The guesses that were weak.
    pub doubts: Vec<Doubt>,
}

/// A convex piece of a character.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lump {
    /// The node that it moves with.
    pub node: usize,
    /// Whether it is part of the head, hair or hat.
    pub on_head: bool,
    /// At most 26 points: its furthest towards the faces, edges and corners of a cube that faces forward.
    pub points: Vec<Vec3>,
}

/// A measurement that the user should check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Doubt {
    /// Nothing was plainly a head.
    Head,
    /// The eyes were faint, or were not seen and so were placed by proportion.
    Eyes,
    /// Little told the front from the back.
    Forward,
}
