//! A second camera whose picture is drawn in a panel.

use crate::{
    look,
    view::{camera::story_camera, game_aspect},
};
use bevy::{
    camera::{Exposure, Hdr, RenderTarget, visibility::RenderLayers},
    core_pipeline::tonemapping::Tonemapping,
    light::Skybox,
    prelude::*,
    render::{render_resource::TextureFormat, view::ColorGrading},
};
use bevy_egui::{EguiTextureHandle, EguiUserTextures};
use egui::{Color32, Painter, Rect, TextureId};

/// In pixels. It is about twice what the drawer shows, which smooths the edges.
const HEIGHT: u32 = 300;

/// What makes a picture look like the game's.
type Grade = (
    Tonemapping,
    Hdr,
    Exposure,
    ColorGrading,
    DistanceFog,
    AmbientLight,
    EnvironmentMapLight,
    Skybox,
    RenderLayers,
);

/// A picture in the shape of the game's window. It keeps what a camera last drew on it.
pub(super) struct Screen {
    /// egui's handle is weak, and it forgets the texture once this is dropped.
    image: Handle<Image>,
    texture: TextureId,
}

impl Screen {
    /// In pixels.
    pub(super) fn width(world: &mut World) -> u32 {
        (HEIGHT as f32 * game_aspect(world).clamp(0.1, 10.0)) as u32
    }

    /// `None` without a renderer.
    pub(super) fn new(world: &mut World) -> Option<Self> {
        world.get_resource::<EguiUserTextures>()?;
        let format = TextureFormat::Rgba8UnormSrgb;
        let image = Image::new_target_texture(Self::width(world), HEIGHT, format, None);
        let image = world.resource_mut::<Assets<Image>>().add(image);
        let handle = EguiTextureHandle::Weak(image.id());
        let texture = world.resource_mut::<EguiUserTextures>().add_image(handle);
        Some(Self { image, texture })
    }

    pub(super) fn target(&self) -> RenderTarget {
        self.image.clone().into()
    }

    /// A camera that draws on it, and does not until it is made active.
    pub(super) fn spawn_camera(&self, world: &mut World, name: &'static str) -> Entity {
        let game = story_camera(world);
        let theirs = game.and_then(|game| world.get::<Camera>(game));
        let camera = Camera {
            order: -100,
            is_active: false,
            clear_color: theirs.map(|it| it.clear_color).unwrap_or_default(),
            ..default()
        };
        let lens = (Camera3d::default(), camera, Msaa::Off, self.target());
        let camera = world.spawn((Name::new(name), lens)).id();
        if let Some(game) = game {
            world.entity_mut(game).clone_with_opt_in(camera, |only| {
                only.allow::<Grade>();
            });
        }
        camera
    }
}

/// Fills `rect` with a screen's picture, or else leaves it dark.
pub(super) fn paint(painter: &Painter, rect: Rect, screen: Option<&Screen>) {
    painter.rect_filled(rect, 0.0, look::WELL);
    if let Some(screen) = screen {
        let whole = Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        painter.image(screen.texture, rect, whole, Color32::WHITE);
    }
}
