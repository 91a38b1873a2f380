//! Drawing one frame, and reading it back.

use crate::{Result, cannot_write, studio::Studio};
use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        RenderApp,
        render_asset::RenderAssets,
        render_resource::{
            BufferDescriptor, BufferUsages, MapMode, PollType, TexelCopyBufferInfo,
            TexelCopyBufferLayout, Texture,
        },
        renderer::{RenderDevice, RenderQueue},
        sync_world::RenderEntity,
        texture::GpuImage,
        view::ViewDepthTexture,
    },
};
use std::path::Path;

/// Four bytes a pixel, by rows from the top: sRGB and alpha, or a depth.
pub struct Picture {
    pub size: UVec2,
    pub bytes: Vec<u8>,
}

impl Picture {
    /// Draws what a camera sees, with the clock stopped.
    pub fn draw(studio: &mut Studio, camera: Entity) -> Result<Self> {
        let switch = |studio: &mut Studio, is_active| {
            if let Some(mut camera) = studio.world_mut().get_mut::<Camera>(camera) {
                camera.is_active = is_active;
            }
        };
        switch(studio, true);
        studio.step(0.0);
        switch(studio, false);
        let target = studio.world().get(camera).and_then(RenderTarget::as_image);
        let world = studio.sub_app(RenderApp).world();
        let image = target.and_then(|image| world.resource::<RenderAssets<GpuImage>>().get(image));
        Self::read(world, &image.ok_or("the camera drew nothing")?.texture)
    }

    /// The depths of the picture that the story camera has just drawn.
    pub fn depths(studio: &Studio) -> Result<Self> {
        let view = studio.world().get::<RenderEntity>(studio.camera);
        let world = studio.sub_app(RenderApp).world();
        let depth = view.and_then(|view| world.get::<ViewDepthTexture>(view.id()));
        Self::read(world, &depth.ok_or("the camera drew no depths")?.texture)
    }

    fn read(render_world: &World, texture: &Texture) -> Result<Self> {
        let device = render_world.resource::<RenderDevice>();
        let size = uvec2(texture.width(), texture.height());
        let row = size.x as usize * 4;
        let padded_row = RenderDevice::align_copy_bytes_per_row(row);
        let buffer = device.create_buffer(&BufferDescriptor {
            label: Some("picture"),
            size: padded_row as u64 * u64::from(size.y),
            usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let copy = TexelCopyBufferInfo {
            buffer: &buffer,
            layout: TexelCopyBufferLayout {
                bytes_per_row: Some(padded_row as u32),
                ..default()
            },
        };
        let mut encoder = device.create_command_encoder(&default());
        encoder.copy_texture_to_buffer(texture.as_image_copy(), copy, texture.size());
        let queue = render_world.resource::<RenderQueue>();
        queue.submit([encoder.finish()]);
        buffer.slice(..).map_async(MapMode::Read, drop);
        let waited = device.poll(PollType::wait_indefinitely());
        waited.map_err(|error| format!("the picture could not be read back: {error}"))?;
        let mapped = buffer.slice(..).get_mapped_range();
        let bytes = Vec::from_iter(mapped.chunks(padded_row).map(|it| &it[..row])).concat();
        Ok(Self { size, bytes })
    }

    pub fn save(&self, path: &Path) -> Result {
        let (size, colours) = (self.size, image::ColorType::Rgba8);
        image::save_buffer(path, &self.bytes, size.x, size.y, colours)
            .map_err(|error| cannot_write(path, error))
    }
}
