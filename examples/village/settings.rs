//! Keeps what the player chose in the settings panel from one run to the next.

use bevy::prelude::*;
use bevy_greenroom::prelude::*;
use serde::{Deserialize, Serialize};
use std::{fs, io::ErrorKind};

const FILE: &str = "little-tallow.settings";

#[derive(Serialize, Deserialize, Default)]
#[serde(default)]
struct Stored {
    locale: Option<Locale>,
    reading: ReadingSettings,
    sound: SoundSettings,
    voice: VoiceSettings,
}

pub fn plugin(app: &mut App) {
    match read() {
        Ok(stored) => {
            app.insert_resource(TextLocale(stored.locale))
                .insert_resource(stored.reading)
                .insert_resource(stored.sound)
                .insert_resource(stored.voice)
                .add_observer(write);
        }
        // It is left as it is, so that whoever edited it loses nothing.
        Err(error) => warn!("{FILE}: {error}; mend or delete it to have settings kept"),
    }
}

fn read() -> Result<Stored, Box<dyn std::error::Error>> {
    match fs::read_to_string(FILE) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Stored::default()),
        text => Ok(serde_json::from_str(text?.trim_start_matches('\u{feff}'))?),
    }
}

fn write(
    _closed: On<Remove, OpenPanel>,
    (locale, reading): (Res<TextLocale>, Res<ReadingSettings>),
    (sound, voice): (Res<SoundSettings>, Res<VoiceSettings>),
) {
    let text = serde_json::to_string_pretty(&Stored {
        locale: locale.0.clone(),
        reading: reading.clone(),
        sound: sound.clone(),
        voice: voice.clone(),
    });
    if let Err(error) = text.map_err(Into::into).and_then(|it| fs::write(FILE, it)) {
        warn!("the settings were not kept in {FILE}: {error}");
    }
}
