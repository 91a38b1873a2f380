//! Saving and loading the story, in or out of a conversation.

mod player_file;

pub use player_file::PlayerFile;

use crate::{
    frame::{
        order::{RequestKind, RequestQueue, act_on_requests},
        sets::GreenroomSystems,
    },
    story::{Facts, StoryChanged, Transition, announce, is_loading, log_report},
};
use bevy::prelude::*;
use greenroom_story::{Report, Save, SaveError};
use serde::{Serialize, de::DeserializeOwned};
use std::{path::PathBuf, sync::Arc};

/// Answers [`SaveStory`] and [`RestoreStory`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct SavePlugin;

impl Plugin for SavePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Saving>()
            .add_message::<StorySaved>()
            .add_message::<StoryRestored>()
            .add_message::<RestoreAmended>()
            .add_message::<SaveFailed>()
            .add_observer(|on: On<SaveStory>, mut queue: ResMut<RequestQueue>| {
                let file = on.file.clone();
                queue.push(RequestKind::Save, attempt(|world| save(world, file)));
            })
            .add_observer(|on: On<RestoreStory>, mut queue: ResMut<RequestQueue>| {
                let source = on.0.clone();
                queue.push(RequestKind::Save, attempt(|world| restore(world, source)));
            })
            .add_observer(forget_loaded_save)
            .add_systems(
                PreUpdate,
                apply_requests
                    .in_set(SavesTaken)
                    .in_set(GreenroomSystems::Flow),
            );
    }
}

/// Where saves are taken and restored. Whatever has a section settles before it.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SavesTaken;

/// Request: take a [`Save`]. It is answered by [`StorySaved`] or [`SaveFailed`].
///
/// The default only hands the value over, for a game to put in its own save file.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn quick_save(mut commands: Commands) {
///     commands.trigger(SaveStory::to_file("quick.save.ron"));
/// }
/// ```
#[derive(Event, Debug, Clone, Default)]
pub struct SaveStory {
    file: Option<PathBuf>,
}

impl SaveStory {
    /// Also writes it to a [`PlayerFile`], which on the web is in the browser's storage. A crash half
    /// way leaves the earlier file whole.
    pub fn to_file(path: impl Into<PathBuf>) -> Self {
        Self {
            file: Some(path.into()),
        }
    }
}

/// Request: go back to a [`Save`]. It is answered by [`StoryRestored`], or by [`SaveFailed`], which
/// leaves the running game untouched. While the story is still loading, the request waits for it.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn quick_load(mut commands: Commands) {
///     commands.trigger(RestoreStory::from_file("quick.save.ron"));
/// }
/// ```
#[derive(Event, Debug, Clone)]
pub struct RestoreStory(Source);

impl RestoreStory {
    /// Restores this value.
    pub fn new(save: Save) -> Self {
        Self(Source::Value(Box::new(save)))
    }

    /// Restores what [`SaveStory::to_file`] wrote.
    pub fn from_file(path: impl Into<PathBuf>) -> Self {
        Self(Source::File(path.into()))
    }
}

/// Notice: a save was taken, and written if a file was named.
#[derive(Event, Message, Debug, Clone)]
#[non_exhaustive]
pub struct StorySaved {
    /// The save.
    pub save: Save,
}

/// Notice: a save was restored. Its conversations start again once their actors are in the world.
#[derive(Event, Message, Debug, Clone)]
#[non_exhaustive]
pub struct StoryRestored {
    /// Each loss and each guess: in the facts, the memory, the conversations and the sequences.
    pub report: Report,
}

/// Notice: something more had to be adapted as a restored conversation began, such as an actor who
/// never came back. It follows [`StoryRestored`], which could not know of it yet.
#[derive(Event, Message, Debug, Clone)]
#[non_exhaustive]
pub struct RestoreAmended {
    /// Only what is new.
    pub report: Report,
}

/// Notice: a save could not be written or restored. Nothing was changed.
#[derive(Event, Message, Debug, Clone)]
#[non_exhaustive]
pub struct SaveFailed {
    /// What went wrong.
    pub error: Arc<SaveError>,
}

/// Lets a game keep its own state in the story's save.
pub trait SaveAppExt: crate::sealed::OnlyApp {
    /// Stores what `save` returns under `name`, and gives it to `restore` when that save is loaded.
    ///
    /// `restore` gets `None` from a save that has no such section. Every section is read before any
    /// is restored, so a damaged one changes nothing. Names that begin with `greenroom` are taken.
    ///
    /// A value that could not be read back, such as one with a NaN in it, fails the save.
    fn add_save_section<T, SaveMarker, RestoreMarker>(
        &mut self,
        name: &'static str,
        save: impl IntoSystem<(), T, SaveMarker> + 'static,
        restore: impl IntoSystem<In<Option<T>>, (), RestoreMarker> + 'static,
    ) -> &mut Self
    where
        T: Serialize + DeserializeOwned + 'static;
}

impl SaveAppExt for App {
    fn add_save_section<T, SaveMarker, RestoreMarker>(
        &mut self,
        name: &'static str,
        save: impl IntoSystem<(), T, SaveMarker> + 'static,
        restore: impl IntoSystem<In<Option<T>>, (), RestoreMarker> + 'static,
    ) -> &mut Self
    where
        T: Serialize + DeserializeOwned + 'static,
    {
        let world = self.world_mut();
        let (take, give) = (world.register_system(save), world.register_system(restore));
        let section = Section {
            write: Box::new(move |world, save| match world.run_system(take) {
                Ok(value) => {
                    save.set_section(name, &value)?;
                    // It is better to hear of it now, while the last good file is still there.
                    save.section::<T>(name).map(drop)
                }
                Err(error) => {
                    error!("the save section `{name}` is left out: {error}");
                    Ok(())
                }
            }),
            read: Box::new(move |save| {
                let value = save.section::<T>(name)?;
                Ok(Box::new(move |world: &mut World| {
                    if let Err(error) = world.run_system_with(give, value) {
                        error!("the save section `{name}` was not restored: {error}");
                    }
                }))
            }),
        };
        let mut saving = world.get_resource_or_init::<Saving>();
        saving.sections.push(Arc::new(section));
        self
    }
}

type Restorer = Box<dyn FnOnce(&mut World)>;
type WriteSection = dyn Fn(&mut World, &mut Save) -> Result<(), SaveError> + Send + Sync;
type ReadSection = dyn Fn(&Save) -> Result<Restorer, SaveError> + Send + Sync;

struct Section {
    write: Box<WriteSection>,
    read: Box<ReadSection>,
}

#[derive(Debug, Clone)]
enum Source {
    Value(Box<Save>),
    File(PathBuf),
}

#[derive(Resource, Default)]
struct Saving {
    sections: Vec<Arc<Section>>,
    /// The save that this playthrough came from. Its sections that nothing here knows are passed on.
    loaded: Option<Save>,
    /// Of the restore that is under way.
    report: Report,
}

fn forget_loaded_save(changed: On<StoryChanged>, mut saving: ResMut<Saving>) {
    if *changed == StoryChanged::Reset {
        saving.loaded = None;
    }
}

fn apply_requests(world: &mut World) {
    let last = world.resource::<RequestQueue>().latest();
    act_on_requests(world, last, |world, kind| {
        kind == RequestKind::Save && !is_loading(world)
    });
}

fn attempt(act: impl FnOnce(&mut World) -> Result<(), SaveError>) -> impl FnOnce(&mut World) {
    |world| {
        if let Err(error) = act(world) {
            error!("{error}");
            let error = Arc::new(error);
            announce(world, SaveFailed { error });
        }
    }
}

/// Adds to the report of the restore that is under way. It is for a section's restoring system.
pub(crate) fn add_to_report(world: &mut World, report: Report) {
    world.resource_mut::<Saving>().report.merge(report);
}

/// Tells of what could not be known when the save was restored.
pub(crate) fn amend_report(world: &mut World, report: Report) {
    if !report.is_empty() {
        log_report(&report);
        announce(world, RestoreAmended { report });
    }
}

fn save(world: &mut World, file: Option<PathBuf>) -> Result<(), SaveError> {
    let mut save = Save::new(&world.resource::<Facts>().state);
    if let Some(loaded) = &world.resource::<Saving>().loaded {
        save.keep_sections_of(loaded);
    }
    for section in world.resource::<Saving>().sections.clone() {
        (section.write)(world, &mut save)?;
    }
    if let Some(file) = file {
        let written = PlayerFile::new(&file).write(&save.to_text());
        written.map_err(|error| SaveError::io(file, error))?;
    }
    debug!("a save was taken");
    announce(world, StorySaved { save });
    Ok(())
}

fn restore(world: &mut World, source: Source) -> Result<(), SaveError> {
    let save = match source {
        Source::Value(save) => *save,
        Source::File(file) if cfg!(target_arch = "wasm32") => {
            let text = PlayerFile::new(&file).read();
            Save::from_bytes(text.map_err(|it| SaveError::io(file, it))?.as_bytes())?
        }
        // As bytes, so that a file which is cut inside a letter is told as truncated.
        Source::File(file) => Save::read(&file)?,
    };
    let sections = world.resource::<Saving>().sections.iter();
    let restorers = sections.map(|section| (section.read)(&save));
    let restorers = restorers.collect::<Result<Vec<_>, _>>()?;

    Transition::Replacing.send(world);
    let report = world.resource_mut::<Facts>().restore(&save);
    add_to_report(world, report);
    for restore in restorers {
        restore(world);
    }
    let report = std::mem::take(&mut world.resource_mut::<Saving>().report);
    log_report(&report);
    world.resource_mut::<Saving>().loaded = Some(save);
    debug!("a save was restored");
    announce(world, StoryRestored { report });
    Ok(())
}
