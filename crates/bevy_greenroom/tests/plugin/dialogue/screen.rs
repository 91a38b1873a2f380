//! Bevy's real text and UI layout, with no renderer.

use crate::support::*;
use bevy::{
    a11y::AccessibilityNode,
    asset::{AssetLoader, LoadContext, io::Reader},
    input::{ButtonState, mouse::MouseButtonInput, touch::TouchPhase},
    input_focus::InputFocus,
    picking::DefaultPickingPlugins,
    text::TextPlugin,
    ui::UiPlugin,
};

pub fn with_layout(app: &mut App) {
    app.init_asset::<Image>()
        .init_asset::<TextureAtlasLayout>()
        .init_resource::<InputFocus>()
        .add_plugins((DefaultPickingPlugins, TextPlugin, UiPlugin));
}

/// As `with_layout`, and pictures load: blank, in a PNG's size or else as a square.
pub fn with_pictures(app: &mut App) {
    with_layout(app);
    app.register_asset_loader(BlankPictures);
}

/// As much of a PNG as `with_pictures` reads.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    [
        &b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR"[..],
        &width.to_be_bytes(),
        &height.to_be_bytes(),
    ]
    .concat()
}

#[derive(TypePath)]
struct BlankPictures;

impl AssetLoader for BlankPictures {
    type Asset = Image;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> std::io::Result<Image> {
        let (mut bytes, mut image) = (Vec::new(), Image::default());
        reader.read_to_end(&mut bytes).await?;
        if bytes.starts_with(b"\x89PNG") {
            let number = |at: usize| u32::from_be_bytes(bytes[at..at + 4].try_into().unwrap());
            let size = &mut image.texture_descriptor.size;
            (size.width, size.height) = (number(16), number(20));
        }
        Ok(image)
    }

    fn extensions(&self) -> &[&str] {
        &["png", "jpg"]
    }
}

/// Loads a theme and all that it names, or says why it was refused.
pub fn wear(game: &mut TestGame, theme: &str) -> Result<(), String> {
    use bevy::asset::{
        LoadState,
        RecursiveDependencyLoadState::{Failed, Loaded},
    };
    game.request(LoadTheme::new(theme.to_owned()));
    let server = game.world().resource::<AssetServer>().clone();
    let id = server.get_path_id(theme.to_owned()).unwrap();
    game.load_until(|_| {
        matches!(
            server.recursive_dependency_load_state(id),
            Loaded | Failed(_)
        )
    });
    (0..3).for_each(|_| game.step());
    match server.load_state(id) {
        LoadState::Failed(why) => Err(why.to_string()),
        _ => Ok(()),
    }
}

/// Where a node is, in pixels.
pub fn rect(game: &TestGame, node: Entity) -> Rect {
    let node = game.world().entity(node);
    let (node, at) = node.components::<(&ComputedNode, &UiGlobalTransform)>();
    Rect::from_center_size(at.translation, node.size)
}

pub fn holds(outer: Rect, inner: Rect) -> bool {
    let outer = outer.inflate(1.5);
    outer.contains(inner.min) && outer.contains(inner.max)
}

/// The nodes with this `Name`, from the top of the screen.
pub fn named(game: &mut TestGame, name: &str) -> Vec<Entity> {
    let mut nodes = game.all::<Node>();
    nodes.retain(|&node| {
        game.world()
            .get::<Name>(node)
            .is_some_and(|n| n.as_str() == name)
    });
    nodes.sort_by_key(|&node| rect(game, node).min.y as i32);
    nodes
}

/// The words of a `Text` and its spans.
pub fn words(game: &TestGame, text: Entity) -> String {
    let world = game.world();
    let spans = world.get::<Children>(text).into_iter().flatten();
    let spans = spans.filter_map(|&span| Some(world.get::<TextSpan>(span)?.as_str()));
    let all = String::from_iter(
        [world.get::<Text>(text).unwrap().as_str()]
            .into_iter()
            .chain(spans),
    );
    all.replace(['\u{200F}', '\u{2060}'], "")
}

pub fn is_drawn(game: &TestGame, node: Entity) -> bool {
    let is_visible = game.world().get::<InheritedVisibility>(node).unwrap().get();
    is_visible && !rect(game, node).is_empty()
}

/// The text on screen that has these words in it.
pub fn find_text(game: &mut TestGame, wanted: &str) -> Option<Entity> {
    let mut texts = game.all::<Text>().into_iter();
    texts.find(|&text| is_drawn(game, text) && words(game, text).contains(wanted))
}

#[track_caller]
pub fn text(game: &mut TestGame, wanted: &str) -> Entity {
    find_text(game, wanted).unwrap_or_else(|| panic!("`{wanted}` is not on screen"))
}

/// The node that a screen reader knows by this label or value.
#[track_caller]
pub fn labelled(game: &mut TestGame, label: &str) -> (Entity, AccessibilityNode) {
    let mut nodes = game.world_mut().query::<(Entity, &AccessibilityNode)>();
    let mut nodes = nodes.iter(game.world());
    let found = nodes.find(|(_, node)| node.label().or(node.value()) == Some(label));
    let (entity, node) = found.unwrap_or_else(|| panic!("nothing is labelled `{label}`"));
    (entity, node.clone())
}

pub fn middle_of(game: &mut TestGame, label: &str) -> Vec2 {
    let node = labelled(game, label).0;
    rect(game, node).center()
}

pub fn point(game: &mut TestGame, at: Vec2) {
    let window = game.only::<Window>();
    let mut window = game.world_mut().get_mut::<Window>(window).unwrap();
    window.set_cursor_position(Some(at));
    game.step();
}

pub fn mouse(game: &mut TestGame, state: ButtonState) {
    let (window, button) = (game.only::<Window>(), MouseButton::Left);
    game.world_mut().write_message(MouseButtonInput {
        button,
        state,
        window,
    });
    game.step();
}

pub fn click(game: &mut TestGame) {
    mouse(game, ButtonState::Pressed);
    mouse(game, ButtonState::Released);
}

/// Puts a finger down at the first place, and lifts it at the last.
pub fn touch(game: &mut TestGame, path: &[Vec2]) {
    let window = game.only::<Window>();
    let moves = path[1..].iter().map(|&at| (TouchPhase::Moved, at));
    let down = [(TouchPhase::Started, path[0])].into_iter();
    for (phase, position) in down
        .chain(moves)
        .chain([(TouchPhase::Ended, path[path.len() - 1])])
    {
        game.world_mut().write_message(TouchInput {
            phase,
            position,
            window,
            force: None,
            id: 0,
        });
        game.step();
    }
    game.step();
}
