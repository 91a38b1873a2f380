//! Contact sheets, laid out by Bevy's own UI.

use crate::{Result, picture::Picture, stills, studio::Studio};
use bevy::{camera::RenderTarget, prelude::*};
use bevy_greenroom::prelude::*;
use std::path::Path;

/// The most pictures that a sheet should have.
pub const FULL: usize = 24;
const WIDTH: u32 = 1600;
const GAP: f32 = 4.0;
const INK: Color = Color::srgb(0.92, 0.92, 0.92);
const ALARM: Color = Color::srgb(1.0, 0.25, 0.2);

pub struct Tile {
    pub picture: Picture,
    pub caption: String,
    /// What is wrong with it. The picture gets a red border.
    pub fault: Option<String>,
}

pub struct Sheet {
    pub title: String,
    pub notes: String,
    pub columns: u16,
    pub tiles: Vec<Tile>,
}

impl Sheet {
    pub fn save(self, studio: &mut Studio, path: &Path) -> Result {
        let world = studio.world_mut();
        let lens = Camera {
            is_active: false,
            clear_color: Color::srgb(0.08, 0.08, 0.09).into(),
            ..default()
        };
        let camera = world.spawn((Camera2d, lens, Msaa::Off)).id();
        let page = self.lay_out(world, camera);
        // The first layout gives the height of the second.
        for _ in 0..2 {
            let world = studio.world_mut();
            let height = world.get::<ComputedNode>(page).map_or(0.0, |it| it.size.y);
            let image = stills::target(uvec2(WIDTH, (height as u32).clamp(1, 8192)));
            let target = RenderTarget::from(world.add_asset(image));
            world.entity_mut(camera).insert(target);
            studio.step(0.0);
            studio.step(0.0);
        }
        let picture = Picture::draw(studio, camera)?;
        studio.world_mut().despawn(page);
        studio.world_mut().despawn(camera);
        picture.save(path)
    }

    fn lay_out(self, world: &mut World, camera: Entity) -> Entity {
        let font = world.resource::<DialogueTheme>().typeface.regular.clone();
        let text = |text: String, size: f32, colour: Color, width: f32| {
            let font = TextFont::from_font_size(size).with_font(font.clone());
            let node = Node {
                width: px(width),
                ..default()
            };
            (Text(text), font, TextColor(colour), node)
        };
        let inside = WIDTH as f32 - 2.0 * GAP;
        let page = Node {
            position_type: PositionType::Absolute,
            width: px(WIDTH),
            padding: px(GAP).all(),
            flex_wrap: FlexWrap::Wrap,
            column_gap: px(GAP),
            row_gap: px(GAP),
            ..default()
        };
        let heading = children![
            text(self.title, 24.0, INK, inside),
            text(self.notes, 16.0, INK, inside)
        ];
        let page = world.spawn((page, UiTargetCamera(camera), heading)).id();
        let width = ((inside + GAP) / f32::from(self.columns) - GAP).floor();
        for tile in self.tiles {
            let Picture { size, bytes } = tile.picture;
            let image = world.add_asset(Image {
                data: Some(bytes),
                ..stills::target(size)
            });
            let column = Node {
                flex_direction: FlexDirection::Column,
                ..default()
            };
            let frame = Node {
                width: px(width),
                height: px(width * size.y as f32 / size.x as f32),
                ..default()
            };
            let mut column = world.spawn((column, ChildOf(page)));
            let border = tile.fault.as_ref().map_or(Color::NONE, |_| ALARM);
            let border = Outline::new(px(3), px(-3), border);
            column.with_child((ImageNode::new(image), frame, border));
            column.with_child(text(tile.caption, 15.0, INK, width));
            if let Some(fault) = tile.fault {
                column.with_child(text(fault, 15.0, ALARM, width));
            }
        }
        page
    }
}
