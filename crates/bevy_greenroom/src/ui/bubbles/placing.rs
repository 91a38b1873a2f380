//! Where each bubble goes: over its speaker, on screen, and clear of the others.

use super::SpeechBubble;
use crate::{
    actor::{
        Actor, PlayerActor,
        bodies::{Bodies, Poses},
    },
    conversation::{Background, Conversation, ConversationSettings, PlayerConversation},
    frame::screen::ReservedRegion,
    hold::{Held, StoryCamera},
};
use bevy::{ecs::system::SystemParam, prelude::*};

/// The space round a bubble, as a share of the screen's shorter side. The tail fits in it.
const GAP: f32 = 0.018;

/// It works the camera's pose out afresh, so that bubbles do not lag a frame behind the picture.
pub(in crate::ui) fn place(
    bubbles: Query<(Entity, &SpeechBubble, &ComputedNode)>,
    mut nodes: Query<(&mut Visibility, &mut UiTransform)>,
    cameras: Query<(Entity, &Camera), With<StoryCamera>>,
    (regions, talks): (Query<&ReservedRegion>, Query<(), With<PlayerConversation>>),
    windows: Query<&Window>,
    speakers: Speakers,
) {
    let mut all = Vec::from_iter(bubbles.iter());
    if all.is_empty() {
        return;
    }
    all.sort_by_key(|(_, bubble, _)| bubble.serial);
    let camera = cameras.iter().max_by_key(|(_, camera)| camera.is_active);
    let screen = camera.and_then(|(_, camera)| camera.physical_viewport_size());
    let screen = screen.or_else(|| Some(windows.iter().next()?.physical_size()));
    let screen = screen.unwrap_or_default().as_vec2();
    let clip_from_world = camera.map(|(entity, camera)| {
        camera.clip_from_view() * Mat4::from(speakers.poses.world_pose(entity).inverse())
    });
    let gap = screen.min_element() * GAP;
    let regions = regions.iter().filter(|_| !talks.is_empty());
    let mut taken =
        Vec::from_iter(regions.map(|it| Rect::from_corners(it.0.min * screen, it.0.max * screen)));

    let mut moves = Vec::new();
    for (entity, bubble, node) in all {
        let head = bubble.actor.and_then(|actor| speakers.above_head(actor));
        let tip = head
            .zip(clip_from_world)
            .map(|(head, clip)| on_screen(clip * head.extend(1.0)) * screen);
        let tip = tip
            .filter(|tip| tip.is_finite())
            .unwrap_or(vec2(screen.x / 2.0, 0.0));
        let wanted = tip - vec2(node.size.x / 2.0, node.size.y + gap);
        let is_shown = node.size.min_element() > 0.0 && speakers.is_heard(bubble);
        let rect = is_shown
            .then(|| nearest_free(wanted, node.size, screen, gap, &taken))
            .flatten();
        taken.extend(rect);
        let scale = node.inverse_scale_factor;
        let tail = rect.and_then(|rect| {
            let aside = tip.x - rect.center().x;
            let points = (0.0..gap * 4.0).contains(&(tip.y - rect.max.y))
                && aside.abs() <= rect.width() / 2.0;
            let reach = (rect.width() / 2.0 - gap * 1.8).max(0.0);
            points.then(|| vec2(aside.clamp(-reach, reach) * scale, 0.0))
        });
        moves.extend([
            (entity, rect.map(|rect| rect.min.round() * scale)),
            (bubble.tail, tail),
        ]);
    }
    for (node, to) in moves {
        let Ok((mut visibility, transform)) = nodes.get_mut(node) else {
            continue;
        };
        visibility.set_if_neq(to.map_or(Visibility::Hidden, |_| Visibility::Inherited));
        if let Some(to) = to {
            transform
                .map_unchanged(|it| &mut it.translation)
                .set_if_neq(Val2::px(to.x, to.y));
        }
    }
}

#[derive(SystemParam)]
pub(in crate::ui) struct Speakers<'w, 's> {
    poses: Poses<'w, 's>,
    actors: Query<'w, 's, &'static Actor>,
    players: Query<'w, 's, Entity, With<PlayerActor>>,
    background: Query<'w, 's, (), With<Background>>,
    settings: Res<'w, ConversationSettings>,
    held: Res<'w, Held>,
}

impl Speakers<'_, '_> {
    /// Whether the player is near any of its participants. A talk with none is heard anywhere.
    pub(super) fn is_within_earshot(&self, conversation: &Conversation) -> bool {
        let present = conversation.participants();
        present.is_empty() || present.entities().any(|actor| self.is_near(actor))
    }

    fn is_near(&self, actor: Entity) -> bool {
        let apart = |player| {
            self.poses
                .position(actor)
                .distance(self.poses.position(player))
        };
        (self.players.iter().next()).is_none_or(|it| apart(it) <= self.settings.overhearing)
    }

    /// Barks have been let through by the arbiter. Other people's talk gives way to the player's own.
    fn is_heard(&self, bubble: &SpeechBubble) -> bool {
        let is_near = bubble.actor.is_none_or(|actor| self.is_near(actor));
        !self.background.contains(bubble.source) || (!self.held.hud && is_near)
    }

    fn above_head(&self, entity: Entity) -> Option<Vec3> {
        self.actors.get(entity).ok().filter(|it| !it.bodiless)?;
        let head_height = self.poses.build(entity).head_height;
        let head = (self.poses.world_pose(entity)).transform_vector3(Vec3::Y * head_height);
        Some(self.poses.eye_position(entity)? + head)
    }
}

/// In fractions of the screen from the top left. What is behind the camera is below the screen.
fn on_screen(clip: Vec4) -> Vec2 {
    let place = clip.xy() / clip.w.abs().max(1e-3);
    let place = vec2(1.0 + place.x, 1.0 - place.y) / 2.0;
    let place = if clip.w > 0.0 {
        place
    } else {
        place.with_y(2.0)
    };
    place.clamp(Vec2::NEG_ONE, Vec2::splat(2.0))
}

/// The free place on screen that is nearest to `wanted`. It touches `wanted` or a neighbour's edge.
fn nearest_free(wanted: Vec2, size: Vec2, screen: Vec2, gap: f32, taken: &[Rect]) -> Option<Rect> {
    let within = |corner: Vec2| corner.min(screen - size - gap).max(Vec2::splat(gap));
    let wanted = within(wanted);
    let stops = || {
        taken
            .iter()
            .flat_map(|rect| [rect.min - size - gap, rect.max + gap])
            .chain([wanted])
    };
    let corners = stops().flat_map(|across| stops().map(move |down| vec2(across.x, down.y)));
    let rects = corners
        .map(within)
        .map(|corner| Rect::from_corners(corner, corner + size));
    let free = rects.filter(|rect| {
        taken
            .iter()
            .all(|other| other.inflate(gap / 2.0).intersect(*rect).is_empty())
    });
    // A bubble that moved down would cover its speaker's face.
    let cost = |rect: &Rect| {
        let shift = rect.min - wanted;
        shift.length() + 2.0 * shift.y.max(0.0)
    };
    free.min_by(|a, b| cost(a).total_cmp(&cost(b)))
}
