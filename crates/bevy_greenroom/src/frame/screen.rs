//! What the UI tells the director about the screen.

use bevy::prelude::*;

/// A part of the screen that a dialogue UI may cover. Staged faces stay clear of every one.
///
/// It is in fractions of the viewport, from the top left. Give the most that the box and its choices
/// can cover, so that shots need not change when choices open.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn reserve_the_bottom_third(mut commands: Commands) {
///     commands.spawn(ReservedRegion(Rect::new(0.0, 0.67, 1.0, 1.0)));
/// }
/// ```
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct ReservedRegion(pub Rect);
