//! The game's own commands, functions and facts.

mod arguments;

pub use arguments::{Argument, ArgumentContext, Arguments, FunctionInput, FunctionOutput};

use super::SavedTask;
use crate::story::{ActiveStory, Declarations, Facts, StoryChanged};
use bevy::{ecs::system::RegisteredSystemError, platform::collections::HashMap, prelude::*};
use greenroom_import::SourceFormat;
use greenroom_story::{Action, Call, Functions, StoryState, Value};
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Bindings>()
        .add_observer(warn_of_unbound_functions);
}

/// What the system of an instant command is given.
#[derive(Debug)]
#[non_exhaustive]
pub struct CommandCall<A = ()> {
    /// The command's arguments: one [`Argument`], a tuple of them, or `Vec<Value>`.
    pub args: A,
    /// The conversation that reached the command.
    pub conversation: Entity,
}

/// What the system of a blocking command is given.
#[derive(Debug)]
#[non_exhaustive]
pub struct BlockingCall<A = ()> {
    /// The command's arguments: one [`Argument`], a tuple of them, or `Vec<Value>`.
    pub args: A,
    /// The conversation that reached the command.
    pub conversation: Entity,
    /// The flow goes on when this entity is despawned. Put the work's components on it: it is also
    /// despawned when the conversation ends, which stops the work.
    pub task: Entity,
    /// The task's [`SavedTask`], if a loaded save is giving the command again.
    pub restored: Option<SavedTask>,
}

/// Connects a game's systems to its story.
pub trait StoryAppExt: crate::sealed::OnlyApp {
    /// Runs `system` when the flow reaches the command `name`, and goes on at once.
    ///
    /// If the arguments do not fit, or the system returns an error, the conversation ends with
    /// [`EndReason::Failed`](crate::EndReason::Failed).
    ///
    /// ```
    /// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
    /// // <<give bread 2>>
    /// App::new().add_story_command("give", |In(call): In<CommandCall<(String, u32)>>| {
    ///     let (item, count) = call.args;
    ///     info!("the player gets {count} {item}");
    /// });
    /// ```
    fn add_story_command<A: Arguments, M>(
        &mut self,
        name: &str,
        system: impl IntoSystem<In<CommandCall<A>>, (), M> + 'static,
    ) -> &mut Self;

    /// Runs `system` when the flow reaches the command `name`, and waits until
    /// [`BlockingCall::task`] is despawned.
    fn add_blocking_story_command<A: Arguments, M>(
        &mut self,
        name: &str,
        system: impl IntoSystem<In<BlockingCall<A>>, (), M> + 'static,
    ) -> &mut Self;

    /// Lets conditions and lines call `system`. Stories are checked against its signature on load.
    ///
    /// ```
    /// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
    /// # #[derive(Component)] struct Carried;
    /// // <<if carries("bread")>>
    /// App::new().add_story_function(
    ///     "carries",
    ///     |In(item): In<String>, carried: Query<&Name, With<Carried>>| {
    ///         carried.iter().any(|name| name.as_str() == item)
    ///     },
    /// );
    /// ```
    fn add_story_function<I: FunctionInput, O: FunctionOutput, M>(
        &mut self,
        name: &str,
        system: impl IntoSystem<I, O, M> + 'static,
    ) -> &mut Self;

    /// Declares a fact for every story, as if each had declared it.
    fn declare_fact(&mut self, name: &str, default: impl Into<Value>) -> &mut Self;

    /// Lets the stories that are loaded from now on have another kind of source file.
    fn add_source_format(&mut self, format: impl SourceFormat) -> &mut Self;
}

impl StoryAppExt for App {
    fn add_story_command<A: Arguments, M>(
        &mut self,
        name: &str,
        system: impl IntoSystem<In<CommandCall<A>>, (), M> + 'static,
    ) -> &mut Self {
        let system = self.world_mut().register_system(system);
        let run = move |world: &mut World, conversation, task, args: &[Value], _| {
            let args = A::read(args, &ArgumentContext::new(world, Some(conversation)))?;
            let ran = world.run_system_with(system, CommandCall { args, conversation });
            finish(world, task);
            ran.map_err(describe)
        };
        bind_command(self.world_mut(), name, Arc::new(run));
        self
    }

    fn add_blocking_story_command<A: Arguments, M>(
        &mut self,
        name: &str,
        system: impl IntoSystem<In<BlockingCall<A>>, (), M> + 'static,
    ) -> &mut Self {
        let system = self.world_mut().register_system(system);
        let run = move |world: &mut World, conversation, task, args: &[Value], restored| {
            let call = BlockingCall {
                args: A::read(args, &ArgumentContext::new(world, Some(conversation)))?,
                conversation,
                task,
                restored,
            };
            world.run_system_with(system, call).map_err(describe)
        };
        bind_command(self.world_mut(), name, Arc::new(run));
        self
    }

    fn add_story_function<I: FunctionInput, O: FunctionOutput, M>(
        &mut self,
        name: &str,
        system: impl IntoSystem<I, O, M> + 'static,
    ) -> &mut Self {
        let world = self.world_mut();
        let system = world.register_system(system);
        let call = move |world: &mut World, args: &[Value]| {
            let input = I::read(args, &ArgumentContext::new(world, None))?;
            let output = world.run_system_with(system, input);
            output.map(O::into_value).map_err(describe)
        };
        let mut bindings = world.get_resource_or_init::<Bindings>();
        bindings.functions.insert(name.to_owned(), Arc::new(call));

        let declarations = world.get_resource_or_init::<Declarations>().clone();
        let functions = &mut declarations.lock().functions;
        functions.retain(|(declared, ..)| declared != name);
        functions.extend(I::types().map(|parameters| (name.to_owned(), parameters, O::TYPE)));
        self
    }

    fn declare_fact(&mut self, name: &str, default: impl Into<Value>) -> &mut Self {
        let declarations = self.world_mut().get_resource_or_init::<Declarations>();
        let fact = (name.to_owned(), default.into());
        declarations.lock().facts.push(fact);
        self
    }

    fn add_source_format(&mut self, format: impl SourceFormat) -> &mut Self {
        let declarations = self.world_mut().get_resource_or_init::<Declarations>();
        declarations.lock().formats.push(Arc::new(format));
        self
    }
}

/// Once a game has registered a command of its own, any other in a story is warned of.
fn bind_command(world: &mut World, name: &str, run: Arc<CommandFn>) {
    let mut bindings = world.get_resource_or_init::<Bindings>();
    bindings.commands.insert(name.to_owned(), run);
    if !greenroom_story::OWN_COMMANDS.contains(&name) {
        let declarations = world.get_resource_or_init::<Declarations>();
        declarations.lock().commands.push(name.to_owned());
    }
}

type CommandFn = dyn Fn(&mut World, Entity, Entity, &[Value], Option<SavedTask>) -> Result<(), String>
    + Send
    + Sync;
type FunctionFn = dyn Fn(&mut World, &[Value]) -> Result<Value, String> + Send + Sync;

#[derive(Resource, Default)]
struct Bindings {
    commands: HashMap<String, Arc<CommandFn>>,
    functions: HashMap<String, Arc<FunctionFn>>,
    /// Stands in for the story's state while that is lent out.
    spare: Option<StoryState>,
}

fn describe<I: SystemInput, O>(error: RegisteredSystemError<I, O>) -> String {
    let text = match error {
        RegisteredSystemError::Failed(error) => error.to_string(),
        other => other.to_string(),
    };
    // A `BevyError` may print a backtrace after its message.
    text.lines().next().unwrap_or_default().to_owned()
}

fn finish(world: &mut World, task: Entity) {
    if let Ok(task) = world.get_entity_mut(task) {
        task.despawn();
    }
}

/// Runs a command's system. One with no system is only announced, and is finished at once.
pub(crate) fn run_command(
    world: &mut World,
    conversation: Entity,
    task: Entity,
    action: &Action,
    restored: Option<SavedTask>,
) -> Result<(), String> {
    let command = world.resource::<Bindings>().commands.get(action.name());
    match command.cloned() {
        Some(run) => run(world, conversation, task, action.args(), restored),
        None => {
            debug!("no system is registered for `{}`", action.name());
            finish(world, task);
            Ok(())
        }
    }
}

/// Lends the story's state out of the world, with a way to call the game's functions.
pub(crate) fn with_functions<T>(
    world: &mut World,
    run: impl FnOnce(&mut StoryState, &mut dyn Functions) -> T,
) -> T {
    let mut game = Game(world);
    let spare = game.0.resource_mut::<Bindings>().spare.take();
    let mut state = spare.unwrap_or_default();
    game.swap(&mut state);
    let revision = state.revision();
    let result = run(&mut state, &mut game);
    if state.revision() != revision {
        game.0.resource_mut::<Facts>().set_changed();
    }
    game.swap(&mut state);
    game.0.resource_mut::<Bindings>().spare = Some(state);
    result
}

struct Game<'w>(&'w mut World);

impl Game<'_> {
    fn swap(&mut self, state: &mut StoryState) {
        let mut facts = self.0.resource_mut::<Facts>();
        std::mem::swap(&mut facts.bypass_change_detection().state, state);
    }
}

impl Functions for Game<'_> {
    fn call(&mut self, call: &Call, state: &mut StoryState) -> Result<Value, String> {
        let function = self.0.resource::<Bindings>().functions.get(call.name);
        let function = function.cloned().ok_or(UNBOUND)?;
        // The function's system may read `Facts`, so the state goes home for the call.
        self.swap(state);
        let result = function(self.0, call.args);
        self.swap(state);
        result
    }

    fn supplies(&self, name: &str) -> bool {
        self.0.resource::<Bindings>().functions.contains_key(name)
    }
}

const UNBOUND: &str = "the game has no such function; register it with `add_story_function`";

fn warn_of_unbound_functions(
    changed: On<StoryChanged>,
    active: Res<ActiveStory>,
    bindings: Res<Bindings>,
) {
    if let (StoryChanged::Loaded | StoryChanged::Reloaded, Some(story)) = (*changed, active.story())
    {
        for function in story.functions() {
            // A talk of the same name is the story's own fallback.
            let has_fallback = story.has_talk(function.name());
            if !has_fallback && !bindings.functions.contains_key(function.name()) {
                warn!("the story calls `{}`, but {UNBOUND}", function.name());
            }
        }
    }
}
