//! The tour's pictures, and the row of tour.jsonl that describes each.

use super::{only, script::Sight};
use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::view::screenshot::{Screenshot, save_to_disk},
};
use bevy_greenroom::prelude::*;
use serde_json::{Map, Value, json};
use std::{collections::HashSet, fs::File, io::Write, path::PathBuf};

/// Frames drawn before the first picture, for meshes and textures to reach the graphics card.
const WARM_UP: u32 = 2;

pub(super) struct Album {
    pub(super) folder: PathBuf,
    rows: File,
    /// Whether only the rows are written.
    is_dry: bool,
    /// What the pictures have shown since this was last emptied.
    pub(super) sights: HashSet<Sight>,
    pictures: u32,
    pub(super) conversations: u32,
    /// Frames spent on the picture being taken.
    frames: u32,
    exposure: Option<Entity>,
}

impl Album {
    pub(super) fn create(folder: PathBuf, is_dry: bool) -> Result<Self, String> {
        let rows = std::fs::create_dir_all(&folder)
            .and_then(|()| File::create(folder.join("tour.jsonl")))
            .map_err(|error| format!("cannot write to {}: {error}", folder.display()))?;
        Ok(Self {
            folder,
            rows,
            is_dry,
            sights: HashSet::new(),
            pictures: 0,
            conversations: 0,
            frames: 0,
            exposure: None,
        })
    }

    fn exposed_frame(&self) -> u32 {
        if self.pictures == 0 { WARM_UP } else { 0 }
    }

    /// Whether a picture is still waiting for its frame to be drawn.
    pub(super) fn needs_drawing(&self) -> bool {
        self.exposure.is_none() && !self.is_dry
    }

    /// Spends a frame on a picture, with the clock stopped, and says whether it is saved.
    pub(super) fn take(&mut self, world: &mut World) -> Result<bool> {
        let camera = only::<StoryCamera>(world)?;
        if self.exposure.is_none() && self.frames == self.exposed_frame() {
            let (png, row) = self.describe(world, camera)?;
            writeln!(self.rows, "{row}")?;
            self.sights.extend(sights(world));
            self.pictures += 1;
            if self.is_dry {
                self.frames = 0;
                return Ok(true);
            }
            let target = world.get::<RenderTarget>(camera).ok_or("no camera")?;
            let mut screenshot = world.spawn(Screenshot(target.clone()));
            self.exposure = Some(screenshot.observe(save_to_disk(self.folder.join(png))).id());
        }
        self.frames += 1;
        let is_saved = |shot: &mut Entity| world.get_entity(*shot).is_err();
        let is_done = self.exposure.take_if(is_saved).is_some();
        if is_done {
            self.frames = 0;
        }
        Ok(is_done)
    }

    fn describe(&self, world: &mut World, camera: Entity) -> Result<(String, Value)> {
        let scope = only::<PlayerConversation>(world).ok();
        let mut boxes =
            world.query_filtered::<(&ComputedNode, &UiGlobalTransform), With<DialogueBox>>();
        let panel = boxes.iter(world).next().map(|(node, at)| {
            let corner = at.translation - node.size / 2.0;
            [corner.x, corner.y, node.size.x, node.size.y].map(|n| n.round() as i32)
        });
        let rung = rung(world);
        let world = &*world;
        let conversation = scope.and_then(|scope| world.get::<Conversation>(scope));
        let line = scope.and_then(|scope| world.get::<CurrentLine>(scope));
        let shot = scope.and_then(|scope| world.get::<Staging>(scope)?.shot());
        let shot = shot.filter(|_| rung == Some(Sight::Staged));
        let present = conversation.iter().flat_map(|c| c.participants().iter());
        let eyes =
            present.map(|who| (who.name.to_string(), json!(eye_position(world, who.entity))));
        let subject = shot.and_then(|shot| world.get::<Actor>(shot.subject?));

        let camera = world.entity(camera);
        let (pose, lens) = camera.get_components::<(&GlobalTransform, &Camera)>()?;
        let label = match (line, conversation) {
            (Some(line), _) => line.id().trim_start_matches("line:"),
            _ if rung == Some(Sight::Sequence) => "sequence",
            (None, Some(_)) => "choices",
            (None, None) => "free",
        };
        let label = label.replace(|c: char| !c.is_alphanumeric(), "-");
        let png = format!("{:03}-{label}.png", self.pictures);
        let row = json!({
            "png": png,
            "conversation": conversation.map(|_| self.conversations),
            "talk": conversation.map(Conversation::talk),
            "line": line.map(|line| line.id()),
            "speaker": line.and_then(|line| line.speaker()),
            "rung": rung.map_or("free".into(), |rung| format!("{rung:?}").to_lowercase()),
            "subject": subject.map(|actor| &actor.name),
            "size": lens.physical_viewport_size(),
            "camera": {
                "translation": pose.translation(),
                "rotation": pose.rotation(),
                "vfov": 2.0 * lens.clip_from_view().y_axis.y.recip().atan(),
            },
            "eyes": eyes.collect::<Map<_, _>>(),
            "box": panel,
        });
        Ok((png, row))
    }
}

fn any<C: Component>(world: &mut World) -> bool {
    world.query::<&C>().iter(world).next().is_some()
}

/// None in free play.
fn rung(world: &mut World) -> Option<Sight> {
    if any::<PlayingSequence>(world) {
        return Some(Sight::Sequence);
    }
    let conversation = only::<PlayerConversation>(world).ok()?;
    let shot = world.get::<Staging>(conversation).and_then(Staging::shot);
    Some(shot.map_or(Sight::Plain, |_| Sight::Staged))
}

fn sights(world: &mut World) -> impl Iterator<Item = Sight> + use<> {
    let others = [
        any::<DoubleOf>(world).then_some(Sight::Double),
        any::<SpeechBubble>(world).then_some(Sight::Bubble),
        any::<CurrentRoll>(world).then_some(Sight::Roll),
        any::<OpenPanel>(world).then_some(Sight::Panel),
        any::<crate::plot::LastCard>(world).then_some(Sight::LastCard),
    ];
    others.into_iter().chain([rung(world)]).flatten()
}
