//! The plugin, tested through its public API in a real `App`.

mod acting;
mod audio;
mod barks;
mod bindings;
mod buttons;
mod cameras;
mod chaos;
mod cheats;
mod conversations;
mod cost;
mod dialogue;
mod doors;
mod doubles;
mod exits;
mod expressive;
mod formats;
mod giving_way;
mod holds;
#[cfg(feature = "improvise_server")]
mod improvising;
mod inspection;
mod lip_sync;
mod mangled;
mod measuring;
mod mishaps;
mod optional;
mod order;
mod partners;
mod pausing;
mod performers;
mod placement;
mod plain_box;
mod saves;
mod schedules;
mod sequences;
mod sight;
#[cfg(target_os = "linux")]
mod sound_device;
mod sources;
mod staging;
mod stories;
mod support;
mod talkables;
mod tasks;
mod threads;
mod voice;
