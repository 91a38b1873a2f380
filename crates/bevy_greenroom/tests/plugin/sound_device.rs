//! A sound device that comes late. ALSA reads its set-up from a file, so the test can plug one in.

use crate::{audio::tone, support::*};
use std::{env, fs, path::PathBuf, process::Command, thread, time::Instant};

const NAME: &str = "sound_device::a_device_that_is_plugged_in_later_takes_up_the_sound";
const FOLDER: &str = "GREENROOM_TEST_ALSA";

#[test]
fn a_device_that_is_plugged_in_later_takes_up_the_sound() {
    let Some(folder) = env::var_os(FOLDER).map(PathBuf::from) else {
        // The setting is the whole process's, so the test runs in one of its own.
        let folder = tempfile::tempdir().unwrap();
        let mut own = Command::new(env::current_exe().unwrap());
        own.args([NAME, "--exact"]).env(FOLDER, folder.path());
        let ran = own
            .env("ALSA_CONFIG_PATH", folder.path().join("alsa.conf"))
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&ran.stdout);
        return assert!(said.contains("1 passed"), "{said}");
    };
    let (config, heard) = (folder.join("alsa.conf"), folder.join("heard.raw"));
    fs::write(&config, "").unwrap();
    let game = TestGame::builder()
        .script(CHAT)
        .file("hum.wav", tone(&[(0.5, 0.5)]));
    let mut game = game
        .with(|app| _ = app.insert_resource(SoundOutput::Device))
        .build();
    warnings();
    let hum = game
        .world_mut()
        .spawn(StorySound::file("hum.wav").looping())
        .id();
    game.load_until(|world| world.get::<SoundProgress>(hum).is_some());
    game.run_for(seconds(10.0));
    assert_eq!(warnings().len(), 1);

    let device = format!("pcm.default {{ type file file {heard:?} slave.pcm {{ type null }} }}");
    fs::write(folder.join("new"), device).unwrap();
    fs::rename(folder.join("new"), &config).unwrap();
    let began = Instant::now();
    while !fs::read(&heard).is_ok_and(|samples| samples.iter().any(|&it| it != 0)) {
        assert!(began.elapsed().as_secs() < 60, "nothing reached the device");
        game.step();
        thread::sleep(Duration::from_millis(2));
    }
}
