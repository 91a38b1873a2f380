//! A game without a window, for testing stories and the code around them.
//!
//! ```
//! use bevy_greenroom::{EndReason, testing::TestGame};
//!
//! let mut game = TestGame::new("Baker: Fresh this morning!\n-> One, please.\n    Baker: Here.");
//! game.talk_to("Baker");
//! assert_eq!(game.line().as_deref(), Some("Fresh this morning!"));
//! game.advance();
//! game.choose(0);
//! game.advance();
//! assert_eq!(game.ended(), [EndReason::Finished]);
//! ```
//!
//! Its methods panic when the game is not as the test assumes, as assertions do.

mod builder;
#[cfg(feature = "stage")]
mod sight;
mod transcript;

pub use builder::TestGameBuilder;

use crate::{
    conversation::{
        AdvanceLine, ChooseOption, CurrentChoices, CurrentLine, EndReason, RefusalReason,
        StartConversation, find_actor, talkable::Talkable, with_player,
    },
    hold::{Hold, StoryCamera},
    save::{RestoreStory, SaveStory},
    story::{Facts, StoryAsset},
};
use bevy::{
    asset::{handle_internal_asset_events, io::memory::Dir},
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKey},
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::PrimaryWindow,
};
use greenroom_story::Save;
use std::time::{Duration, Instant};
use transcript::Transcript;

/// How long the asset server may take on a busy machine.
const LOADING_PATIENCE: Duration = Duration::from_secs(60);

/// A headless `App` with Greenroom, a story, a camera and a cast. It derefs to the `App`.
///
/// The player, named `Player`, stands at x = −0.75. The other speakers of the story's first talk
/// stand facing them, the first at x = 0.75, and offer that talk. Time moves in fixed steps.
#[derive(Deref, DerefMut)]
pub struct TestGame {
    #[deref]
    app: App,
    files: Dir,
    story: String,
    frame: Duration,
}

/// What a camera shows.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct CameraView {
    /// Its place in the world.
    pub pose: GlobalTransform,
    /// Its projection, as a matrix.
    pub clip_from_view: Mat4,
}

impl CameraView {
    /// Where a point appears, in fractions of the screen from the top left. `None` if it is behind.
    pub fn on_screen(&self, point: Vec3) -> Option<Vec2> {
        let in_view = self.pose.affine().inverse().transform_point3(point);
        let clip = self.clip_from_view.project_point3(in_view);
        (in_view.z < 0.0).then(|| Vec2::new(1.0 + clip.x, 1.0 - clip.y) / 2.0)
    }
}

impl TestGame {
    /// A game with this Yarn script and no stage. Lines with no header become the talk `Start`.
    pub fn new(script: &str) -> Self {
        Self::builder().script(script).build()
    }

    /// The same, with a default stage at the origin.
    #[cfg(feature = "stage")]
    pub fn staged(script: &str) -> Self {
        Self::builder().script(script).staged().build()
    }

    /// For other files, frame rates, or systems of the game's own.
    pub fn builder() -> TestGameBuilder {
        TestGameBuilder::new()
    }

    /// Runs one frame.
    pub fn step(&mut self) {
        self.app.update();
    }

    /// Runs frames until this much time has passed.
    pub fn run_for(&mut self, time: Duration) {
        for _ in 0..time.as_nanos().div_ceil(self.frame.as_nanos()) {
            self.step();
        }
    }

    /// Runs frames, with the clock stopped, until `is_done`: for waiting on the asset server.
    pub fn load_until(&mut self, mut is_done: impl FnMut(&World) -> bool) {
        let (began, frame) = (Instant::now(), self.frame);
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        while !is_done(self.world()) {
            assert!(began.elapsed() < LOADING_PATIENCE, "loading never finished");
            self.step();
            std::thread::sleep(Duration::from_millis(1));
        }
        self.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    }

    /// Triggers a request and runs the frame that acts on it.
    pub fn request<'a>(&mut self, request: impl Event<Trigger<'a>: Default>) {
        self.world_mut().trigger(request);
        self.world_mut().flush();
        self.step();
    }

    /// Starts the talk that an actor offers, from wherever the player is.
    pub fn talk_to(&mut self, name: &str) {
        let actor = self.actor(name);
        let talkable = self.world().get::<Talkable>(actor);
        let talk = talkable.expect("the actor is `Talkable`").talk.clone();
        self.request(StartConversation::new(talk).with_actor(actor));
    }

    /// Goes on from the line that is showing.
    pub fn advance(&mut self) {
        let line = self.on_conversation::<CurrentLine>();
        let turn = line.expect("a line is showing").turn;
        self.request(AdvanceLine::new(turn));
    }

    /// Takes the option at `index`, counting all of them from 0.
    pub fn choose(&mut self, index: usize) {
        let choices = self.on_conversation::<CurrentChoices>();
        let turn = choices.expect("choices are showing").turn;
        self.request(ChooseOption::new(turn, index));
    }

    /// Presses a key and runs one frame. It stays down until [`release`](Self::release).
    pub fn press(&mut self, key: KeyCode) {
        self.send_key(key, ButtonState::Pressed);
    }

    /// Lets a key go and runs one frame.
    pub fn release(&mut self, key: KeyCode) {
        self.send_key(key, ButtonState::Released);
    }

    /// Presses a key and lets it go.
    pub fn tap(&mut self, key: KeyCode) {
        self.press(key);
        self.release(key);
    }

    fn send_key(&mut self, key_code: KeyCode, state: ButtonState) {
        let window = self.only::<PrimaryWindow>();
        self.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key: Key::Unidentified(NativeKey::Unidentified),
            state,
            text: None,
            repeat: false,
            window,
        });
        self.step();
    }

    /// Rewrites one of the story's files, and waits until the edit is taken up or rejected.
    pub fn edit(&mut self, path: &str, text: &str) {
        let readings = |world: &World| world.resource::<Transcript>().readings;
        let before = readings(self.world());
        self.files.insert_asset_text(path.as_ref(), text);
        let server = self.world().resource::<AssetServer>();
        server.reload(self.story.clone());
        // No frame runs meanwhile, or the game would depend on how busy the machine is.
        let (world, began) = (self.app.world_mut(), Instant::now());
        let asked = world.increment_change_tick();
        while !(world.resource_ref::<Assets<StoryAsset>>().last_changed())
            .is_newer_than(asked, world.change_tick())
        {
            assert!(began.elapsed() < LOADING_PATIENCE, "loading never finished");
            std::thread::sleep(Duration::from_micros(200));
            handle_internal_asset_events(world);
        }
        self.load_until(|world| readings(world) > before);
    }

    /// Rewrites the script that the game was made with.
    pub fn edit_script(&mut self, script: &str) {
        self.edit(builder::SCRIPT, &builder::with_header(script));
    }

    /// Takes a save.
    pub fn save(&mut self) -> Save {
        self.request(SaveStory::default());
        let mut transcript = self.world_mut().resource_mut::<Transcript>();
        transcript.save.take().expect("the save was taken")
    }

    /// Restores a save, and runs the frames in which its conversations start again.
    pub fn restore(&mut self, save: &Save) {
        self.request(RestoreStory::new(save.clone()));
        self.step();
        self.step();
    }

    /// The actor with this name.
    pub fn actor(&self, name: &str) -> Entity {
        find_actor(self.world(), name, None).unwrap_or_else(|| panic!("no actor is called {name}"))
    }

    /// Despawns an actor.
    pub fn despawn(&mut self, name: &str) {
        let actor = self.actor(name);
        self.world_mut().despawn(actor);
    }

    /// Moves an actor.
    pub fn place(&mut self, name: &str, position: Vec3) {
        let actor = self.actor(name);
        let transform = self.world_mut().get_mut::<Transform>(actor);
        transform.expect("actors have a transform").translation = position;
    }

    /// Every entity with `C`.
    pub fn all<C: Component>(&mut self) -> Vec<Entity> {
        let mut query = self.world_mut().query_filtered::<Entity, With<C>>();
        query.iter(self.world()).collect()
    }

    /// The one entity with `C`.
    pub fn only<C: Component>(&mut self) -> Entity {
        let all = self.all::<C>();
        assert_eq!(all.len(), 1, "entities with {}", std::any::type_name::<C>());
        all[0]
    }

    /// The player's conversation.
    pub fn conversation(&self) -> Option<Entity> {
        with_player(self.world())
    }

    /// A component of the player's conversation.
    pub fn on_conversation<C: Component>(&self) -> Option<&C> {
        self.world().get(self.conversation()?)
    }

    /// The text of the line that the player sees.
    pub fn line(&self) -> Option<String> {
        Some(self.on_conversation::<CurrentLine>()?.text().to_owned())
    }

    /// The text of each option that the player can take.
    pub fn choices(&self) -> Vec<String> {
        let choices = self.on_conversation::<CurrentChoices>().into_iter();
        let available = choices.flat_map(CurrentChoices::available);
        available.map(|(_, c)| c.text().to_owned()).collect()
    }

    /// The story's facts.
    pub fn facts(&mut self) -> Mut<'_, Facts> {
        self.world_mut().resource_mut()
    }

    /// Every hold that is alive.
    pub fn holds(&mut self) -> Vec<Hold> {
        let mut query = self.world_mut().query::<&Hold>();
        query.iter(self.world()).copied().collect()
    }

    /// What the [`StoryCamera`] showed in the last frame.
    pub fn camera(&mut self) -> CameraView {
        let camera = self.only::<StoryCamera>();
        let camera = self.world().entity(camera);
        let (pose, lens) = camera.components::<(&GlobalTransform, &Camera)>();
        CameraView {
            pose: *pose,
            clip_from_view: lens.clip_from_view(),
        }
    }

    /// Every conversation notice so far, one line of text each.
    pub fn transcript(&self) -> Vec<String> {
        self.world().resource::<Transcript>().lines.clone()
    }

    /// Why each conversation so far ended.
    pub fn ended(&self) -> Vec<EndReason> {
        self.world().resource::<Transcript>().ended.clone()
    }

    /// Why each refused start so far was refused.
    pub fn refused(&self) -> Vec<RefusalReason> {
        self.world().resource::<Transcript>().refused.clone()
    }
}
