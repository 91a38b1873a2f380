//! Drawing single frames on demand, for the village's tour and the audition.

use bevy::{
    app::PluginGroupBuilder,
    camera::{
        RenderTarget, ShadowLodOrigin,
        visibility::{SetViewVisibility, VisibilitySystems},
    },
    light::cluster::GlobalClusterSettings,
    mesh::morph::MeshMorphWeights,
    prelude::*,
    render::{
        RenderPlugin,
        render_resource::{TextureFormat, TextureUsages},
    },
};
use bevy_greenroom::prelude::*;

/// Makes each picture show the frame that it was asked of, with nothing still compiling.
pub fn engine(engine: PluginGroupBuilder) -> PluginGroupBuilder {
    #[cfg(not(target_arch = "wasm32"))]
    let engine = engine.disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
    engine
        // An edit that was saved half way through would change the run.
        .set(AssetPlugin {
            watch_for_changes_override: Some(false),
            ..default()
        })
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .add(|app: &mut App| {
            let keep = keep_faces_ready.in_set(VisibilitySystems::CheckVisibility);
            app.add_systems(PostUpdate, keep)
                .add_systems(Startup, sort_lights_on_the_cpu);
        })
}

/// On the GPU, Bevy drops lights for the few frames that it takes to find it needs more room.
fn sort_lights_on_the_cpu(mut settings: ResMut<GlobalClusterSettings>) {
    settings.gpu_clustering = None;
}

/// Bevy draws a mesh without its morphs in the first frame that it is visible, and a picture is one
/// frame. So faces count as visible throughout.
fn keep_faces_ready(mut faces: Query<&mut ViewVisibility, With<MeshMorphWeights>>) {
    for mut face in &mut faces {
        face.set_visible();
    }
}

/// An image that a camera can draw to, and that can be read back.
pub fn target(size: UVec2) -> Image {
    let mut image = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    image
}

/// Points the camera at an image of the window's size.
pub fn draw_to_image(
    mut commands: Commands,
    window: Single<&Window>,
    camera: Single<Entity, With<StoryCamera>>,
    mut images: ResMut<Assets<Image>>,
) {
    let target = RenderTarget::from(images.add(target(window.physical_size())));
    commands
        .entity(*camera)
        .insert((target, IsDefaultUiCamera, ShadowLodOrigin));
}

pub fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |side: &str| side.parse().ok().filter(|n| (64..=8192).contains(n));
    let size = text.split_once('x');
    size.and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or_else(|| "give a width and height from 64 to 8192, such as 1280x720".into())
}
