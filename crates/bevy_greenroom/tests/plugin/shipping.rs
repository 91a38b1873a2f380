//! Files as a shipped game has them: processed, beside `.meta` files, and on a web host.

use crate::audio::*;
use bevy::{
    asset::processor::{AssetProcessor, FileTransactionLogFactory},
    prelude::*,
};
use bevy_greenroom::{PlayerFile, prelude::*, testing::*};
use std::{fs, io::ErrorKind, path::Path, thread, time::Instant};

const SCRIPT: &str = "title: Start\n---\nBaker: One. #line:one\n===\n";
const PROJECT: &str =
    r#"{"projectFileVersion": 3, "sourceFiles": ["*.yarn"], "baseLanguage": "en"}"#;
const INDEX_PAGE: &str = "\n<!DOCTYPE html>\n<title>A game</title>";

fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn game_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "assets/a.yarnproject", PROJECT);
    write(folder.path(), "assets/a.yarn", SCRIPT);
    write(
        folder.path(),
        "assets/voice/en/one.wav",
        tone(&[(30.0, 0.5)]),
    );
    write(folder.path(), "assets/voice/en/one.tsv", "0.0\tX\n");
    folder
}

/// Plays the line, and fails unless its clip starts, with its mouth cues.
fn assert_voiced(folder: &Path, mode: AssetMode, processes: bool) {
    let within = |name: &str| folder.join(name).display().to_string();
    let assets = AssetPlugin {
        file_path: within("assets"),
        processed_file_path: within("processed"),
        mode,
        use_asset_processor_override: Some(processes),
        watch_for_changes_override: Some(false),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, assets, bevy::input::InputPlugin))
        .add_plugins(GreenroomPlugins::new("a.yarnproject"))
        .insert_resource(SoundOutput::Offline);
    if let Some(processor) = app.world().get_resource::<AssetProcessor>() {
        let file_path = folder.join("log");
        let log = Box::new(FileTransactionLogFactory { file_path });
        processor.data().set_log_factory(log).unwrap();
    }
    app.finish();
    app.world_mut().spawn(Actor::new("Baker"));
    app.world_mut().trigger(StartConversation::new("Start"));

    let (began, mut sounds) = (Instant::now(), app.world_mut().query::<&SoundProgress>());
    while !sounds.iter(app.world()).any(|it| it.viseme.is_some()) {
        let story = app.world().resource::<ActiveStory>();
        assert!(began.elapsed() < secs(60.0), "{}", story.diagnostics());
        app.update();
        thread::sleep(secs(0.001));
    }
}

#[test]
fn a_clip_plays_whatever_its_meta_file_says() {
    let another_loader = r#"Load(loader: "bevy_audio::audio_source::AudioLoader", settings: ())"#;
    for action in [another_loader, "Ignore"] {
        let folder = game_folder();
        let meta = format!(r#"(meta_format_version: "1.0", asset: {action})"#);
        write(folder.path(), "assets/voice/en/one.wav.meta", meta);
        assert_voiced(folder.path(), AssetMode::Unprocessed, false);
    }
}

#[test]
fn a_story_and_its_clips_play_once_processed_and_with_the_sources_gone() {
    let folder = game_folder();
    assert_voiced(folder.path(), AssetMode::Processed, true);

    fs::remove_dir_all(folder.path().join("assets")).unwrap();
    assert_voiced(folder.path(), AssetMode::Processed, false);
}

#[test]
fn a_hosts_index_page_is_not_taken_for_a_clip() {
    let mut game = capturing(SCRIPT)
        .file("voice/en/one.ogg", INDEX_PAGE)
        .file("voice/en/one.wav", tone(&[(1.0, 0.5)]))
        .build();
    game.talk_to("Baker");
    game.run_for(secs(0.5));
    assert!(heard(&game).peak(0.2..0.4) > 0.2);
}

#[test]
fn nor_for_a_script() {
    let story = r#"(version: 1, sources: ["a.yarn"])"#;
    for root in ["a.story.ron", "a.yarn"] {
        let game = TestGame::builder().file(root, story);
        let mut game = game.file("a.yarn", INDEX_PAGE).without_waiting().build();
        game.load_until(|world| world.resource::<ActiveStory>().status() == StoryStatus::Failed);
        let findings = game.world().resource::<ActiveStory>().diagnostics();
        let expected = "`a.yarn` cannot be read: it is a web page";
        assert!(findings.to_string().contains(expected), "{findings}");
    }
}

#[test]
fn a_player_file_is_the_one_that_a_save_goes_to() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["slots/1.save", "more/2.save"].map(|it| folder.path().join(it));
    let slot = PlayerFile::new(&first);
    assert!(!slot.exists());
    assert_eq!(slot.read().unwrap_err().kind(), ErrorKind::NotFound);

    let mut game = TestGame::builder().script(SCRIPT).build();
    game.talk_to("Baker");
    game.request(SaveStory::to_file(&first));
    PlayerFile::new(&second)
        .write(&slot.read().unwrap())
        .unwrap();
    slot.remove().unwrap();
    assert!(!slot.exists());

    game.advance();
    game.request(RestoreStory::from_file(&second));
    game.run_for(secs(0.1));
    assert_eq!(game.line().unwrap(), "One.");
}
