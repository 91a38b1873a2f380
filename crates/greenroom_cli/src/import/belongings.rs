//! The files that go with a story without being listed in it: clips, lock files and sounds.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use greenroom_import::Loaded;
use greenroom_sequence::{Action, Sequence};
use greenroom_story::{CLIP_FOLDER, Diagnostic};

use crate::failure::{Outcome, note};
use crate::studio::read_file;

/// Each file's place beside the new story file, and its content.
pub fn read(loaded: &Loaded, home: &Path) -> Outcome<BTreeMap<PathBuf, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for locale in loaded.story.locales() {
        let folder = Path::new(CLIP_FOLDER).join(locale.as_str());
        let clips = fs::read_dir(home.join(&folder))
            .into_iter()
            .flatten()
            .flatten();
        let locks =
            ["locales", CLIP_FOLDER].map(|it| Path::new(it).join(format!("{locale}.lock.json")));
        for place in clips.map(|clip| folder.join(clip.file_name())).chain(locks) {
            if home.join(&place).is_file() {
                files.insert(place.clone(), read_file(&home.join(place))?);
            }
        }
    }
    for source in &loaded.sequences {
        let (sequence, _) = Sequence::read(&source.path, &source.text)?;
        for (_, cue) in sequence.cues() {
            if let Action::Sound { file, .. } = &cue.action
                && let Err(why) = add_sound(&mut files, file.as_str(), &sequence.resolve(file))
            {
                let warning =
                    Diagnostic::warning("sound", format!("`{file}` is not copied, because {why}"));
                note(warning.in_file(&source.path).with_remedy(
                    "copy it yourself, and correct the path in the copy of this file",
                ));
            }
        }
    }
    Ok(files)
}

fn add_sound(
    files: &mut BTreeMap<PathBuf, Vec<u8>>,
    place: &str,
    from: &str,
) -> Result<(), String> {
    let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    if !Path::new(place).components().all(is_inside) {
        return Err("it would land outside the new folder".into());
    }
    let sound = read_file(Path::new(from)).map_err(|_| "it cannot be read")?;
    match *files.entry(place.into()).or_insert_with(|| sound.clone()) == sound {
        true => Ok(()),
        false => Err("another sound has that path".into()),
    }
}
