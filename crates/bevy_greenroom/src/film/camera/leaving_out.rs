//! Keeping what a shot leaves out from the story camera alone. Its shadow stays, other cameras see
//! it, and no component of the game's is touched.

use super::driven::Driven;
use crate::{
    actor::bodies::{Bodies, Poses},
    frame::overlay::{Overlay, Whole},
};
use bevy::{
    camera::visibility::{NoCpuCulling, VisibleEntities},
    prelude::*,
};

fn left_out(driven: &Driven, poses: &Poses) -> impl Iterator<Item = Entity> {
    let roots = driven.0.iter().flat_map(|drive| &drive.shot.left_out);
    let roots = roots.map(|&root| poses.drawn_body(root));
    roots.flat_map(|root| poses.descendants(root).into_iter().chain([root]))
}

pub(super) fn unlist(driven: Res<Driven>, poses: Poses, mut cameras: Query<&mut VisibleEntities>) {
    if let Some(Ok(mut visible)) = driven.0.as_ref().map(|it| cameras.get_mut(it.camera)) {
        for entity in left_out(&driven, &poses) {
            // Bevy keeps these sorted.
            for listed in visible.entities.values_mut() {
                if let Ok(index) = listed.binary_search(&entity) {
                    listed.remove(index);
                }
            }
        }
    }
}

/// What the GPU culls is on no camera's list, and has to be hidden from all.
pub(super) fn hide_unlisted(
    driven: Res<Driven>,
    poses: Poses,
    mut overlay: ResMut<Overlay<Whole<Visibility>>>,
    mut unlisted: Query<&mut Visibility, (With<NoCpuCulling>, With<Mesh3d>)>,
) {
    if unlisted.is_empty() {
        return;
    }
    for entity in left_out(&driven, &poses) {
        if let Ok(mut visibility) = unlisted.get_mut(entity) {
            overlay.set(entity, &mut visibility, Visibility::Hidden);
        }
    }
}
