//! A game whose assets are in a temporary folder, with the editor open over it.

use bevy::{
    app::MainScheduleOrder, ecs::schedule::ScheduleLabel, prelude::*,
    world_serialization::WorldSerializationPlugin,
};
use bevy_greenroom::{DraftStoryFile, prelude::*, testing::TestGame};
use bevy_greenroom_editor::{EditorPlugin, show_editor};
use egui::{
    Event, Key, Modifiers, PointerButton, Pos2,
    accesskit::{Action, ActionData, ActionRequest, Role},
};
use egui_kittest::{
    Harness, Node,
    kittest::{NodeT, Queryable},
};
use std::{fs, path::PathBuf, rc::Rc};
use tempfile::TempDir;

#[derive(Deref, DerefMut)]
pub struct Desk {
    #[deref]
    harness: Harness<'static, TestGame>,
    folder: Rc<TempDir>,
    story: String,
}

/// Whether the story has been given a draft that it has not read yet.
#[derive(Resource, Default)]
struct Drafting(bool);

/// One frame of the game, with the editor drawn at the end of `Update`.
fn frame(ui: &mut egui::Ui, game: &mut TestGame) {
    let world = game.world_mut();
    for label in world.resource::<MainScheduleOrder>().labels.clone() {
        world.try_run_schedule(label).ok();
        if label == Update.intern() {
            show_editor(ui, world);
        }
    }
    world.clear_trackers();
}

impl Desk {
    /// The first file is the story.
    pub fn new(files: &[(&str, &str)]) -> Self {
        Self::with(files, |_| {})
    }

    pub fn with(files: &[(&str, &str)], set_up: impl FnOnce(&mut App) + 'static) -> Self {
        let folder = TempDir::new().unwrap();
        for (path, text) in files {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self::start(Rc::new(folder), files[0].0.into(), set_up)
    }

    /// Quits, and starts a new game on the same files.
    pub fn restart(self, set_up: impl FnOnce(&mut App) + 'static) -> Self {
        Self::start(self.folder, self.story, set_up)
    }

    fn start(folder: Rc<TempDir>, story: String, set_up: impl FnOnce(&mut App) + 'static) -> Self {
        let game = TestGame::builder()
            .window(1280, 900)
            .on_disk(folder.path(), &story)
            .with(|app| {
                app.add_plugins((WorldSerializationPlugin, EditorPlugin::default()))
                    .init_resource::<Drafting>()
                    .add_observer(|_: On<DraftStoryFile>, mut it: ResMut<Drafting>| it.0 = true)
                    .add_observer(|_: On<StoryChanged>, mut it: ResMut<Drafting>| it.0 = false);
            });
        let mut game = game.with(set_up).build();
        let scenes = game.all::<DynamicWorldRoot>();
        game.load_until(|world| {
            let roots = scenes
                .iter()
                .filter_map(|&it| world.get::<DynamicWorldRoot>(it));
            let mut states = roots.map(|it| world.resource::<AssetServer>().load_state(it.id()));
            states.all(|state| state.is_loaded() || state.is_failed())
        });
        game.tap(KeyCode::F1);
        let harness = Harness::builder()
            .with_size([1280.0, 900.0])
            .with_step_dt(1.0 / 60.0);
        let mut desk = Self {
            harness: harness.build_ui_state(frame, game),
            folder,
            story,
        };
        desk.settle();
        desk
    }

    pub fn game(&mut self) -> &mut TestGame {
        self.harness.state_mut()
    }

    /// Runs frames until the panels are steady and the story has read the edits.
    pub fn settle(&mut self) {
        self.run_steps(3);
        self.game()
            .load_until(|world| !world.resource::<Drafting>().0);
        self.run_steps(2);
    }

    /// The widget with this label. Of several, the last drawn, which is the one on top.
    pub fn widget<'a>(&'a self, label: &'a str) -> Node<'a> {
        let found = self.query_all_by_label(label).last();
        found.unwrap_or_else(|| panic!("nothing is labelled {label:?} among {:#?}", self.words()))
    }

    /// Every label and value on screen.
    pub fn words(&self) -> Vec<String> {
        let nodes = self
            .query_all_by(|_| true)
            .map(|node| node.accesskit_node());
        nodes
            .flat_map(|node| [node.label(), node.value()])
            .flatten()
            .collect()
    }

    pub fn shows(&self, part: &str) -> bool {
        self.words().iter().any(|words| words.contains(part))
    }

    pub fn click(&mut self, label: &str) {
        self.widget(label).click();
        self.settle();
    }

    /// Takes an entry of the drop-down list with this label.
    pub fn pick(&mut self, list: &str, entry: &str) {
        self.get_by_role_and_label(Role::ComboBox, list).click();
        self.settle();
        self.click(entry);
    }

    /// Replaces what is in a text or number field, and presses Enter.
    pub fn type_into(&mut self, label: &str, text: &str) {
        let is_field = |node: &Node| {
            matches!(
                node.accesskit_node().role(),
                Role::TextInput | Role::SpinButton
            )
        };
        let field = self.query_all_by_label(label).find(is_field);
        field
            .unwrap_or_else(|| panic!("no field is labelled {label:?} among {:#?}", self.words()))
            .focus();
        self.run_steps(2);
        self.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.event(Event::Text(text.into()));
        self.press(Key::Enter);
    }

    /// Sets a slider, as a screen reader would.
    pub fn slide(&mut self, label: &str, value: f64) {
        let slider = self.get_by_role_and_label(Role::Slider, label);
        let (target_node, target_tree) = slider.accesskit_node().locate();
        self.event(Event::AccessKitActionRequest(ActionRequest {
            action: Action::SetValue,
            target_node,
            target_tree,
            data: Some(ActionData::NumericValue(value)),
        }));
        self.settle();
    }

    pub fn press(&mut self, key: Key) {
        self.key_press(key);
        self.settle();
    }

    fn command(&mut self, key: Key) {
        self.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle();
    }

    pub fn undo(&mut self) {
        self.command(Key::Z);
    }

    pub fn redo(&mut self) {
        self.command(Key::Y);
    }

    pub fn save(&mut self) {
        self.command(Key::S);
    }

    /// Where the game's camera draws a point.
    pub fn on_screen(&mut self, point: Vec3) -> Pos2 {
        let camera = self.game().only::<StoryCamera>();
        let camera = self.state().world().entity(camera);
        let (camera, pose) = camera.components::<(&Camera, &GlobalTransform)>();
        camera
            .world_to_viewport(pose, point)
            .unwrap()
            .to_array()
            .into()
    }

    pub fn click_world(&mut self, point: Vec3) {
        let place = self.on_screen(point);
        self.drag(PointerButton::Primary, place, place);
    }

    /// Drags a handle until the pointer is over a point in the world.
    pub fn drag_to(&mut self, handle: &str, point: Vec3) {
        let (from, to) = (self.widget(handle).rect().center(), self.on_screen(point));
        self.drag(PointerButton::Primary, from, to);
    }

    pub fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let event = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.hover_at(from);
        self.event(event(from, true));
        for share in [0.4, 0.7, 1.0] {
            self.hover_at(from.lerp(to, share));
        }
        self.event(event(to, false));
        self.settle();
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    /// A file as it is on disk.
    pub fn file(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Writes a file as another program would.
    pub fn write(&self, path: &str, text: &str) {
        fs::write(self.path(path), text).unwrap();
    }
}
