//! Offers four themes in the settings panel, and keeps what the player chose there between runs.

use bevy::prelude::*;
use bevy_greenroom::{PlayerFile, interface::ThemeChoices, prelude::*};
use serde::{Deserialize, Serialize};
use std::io::ErrorKind;

const FILE: &str = "little-tallow.settings";

/// Each theme, by the message that names it.
const THEMES: [(&str, &str); 4] = [
    ("theme-plain", "village/village.theme.ron"),
    ("theme-cinema", "village/themes/cinema.theme.ron"),
    ("theme-quest", "village/themes/quest.theme.ron"),
    ("theme-novel", "village/themes/novel.theme.ron"),
];

#[derive(Serialize, Deserialize, Default)]
#[serde(default)]
struct Stored {
    locale: Option<Locale>,
    theme: Option<String>,
    reading: ReadingSettings,
    sound: SoundSettings,
    voice: VoiceSettings,
}

/// `asked` wins over the theme that was kept.
pub fn offer_themes(app: &mut App, asked: Option<String>) {
    let mut themes = app.world_mut().resource_mut::<ThemeChoices>();
    for (name, path) in THEMES {
        themes.offer(name, path);
    }
    if let Some(name) = asked {
        themes.chosen = Some(format!("theme-{name}"));
    }
}

pub fn plugin(app: &mut App) {
    match read() {
        Ok(stored) => {
            app.world_mut()
                .get_resource_or_init::<ThemeChoices>()
                .chosen = stored.theme;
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
    match PlayerFile::new(FILE).read() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Stored::default()),
        text => Ok(serde_json::from_str(text?.trim_start_matches('\u{feff}'))?),
    }
}

fn write(
    _closed: On<Remove, OpenPanel>,
    (locale, reading): (Res<TextLocale>, Res<ReadingSettings>),
    (sound, voice): (Res<SoundSettings>, Res<VoiceSettings>),
    themes: Res<ThemeChoices>,
) {
    let text = serde_json::to_string_pretty(&Stored {
        locale: locale.0.clone(),
        theme: themes.chosen.clone(),
        reading: reading.clone(),
        sound: sound.clone(),
        voice: voice.clone(),
    });
    let keep = |text: String| PlayerFile::new(FILE).write(&text);
    if let Err(error) = text.map_err(Into::into).and_then(keep) {
        warn!("the settings were not kept in {FILE}: {error}");
    }
}
