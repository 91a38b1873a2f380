//! Greenroom with bevy_seedling, in place of the `voice` feature and kira. Press E to talk.
//!
//! The baker's mouth follows her voice, and the bells get out of her way.

#[path = "shared/yard.rs"]
mod yard;

use bevy::prelude::*;
use bevy_greenroom::{SoundFile, SoundFilesPlugin, prelude::*};
use bevy_seedling::{pool::Sampler, prelude::*};
use std::time::Duration;

const STORY: &str = "yard/voiced.yarn";
/// The samples that one loudness is measured over, and the level that counts as full voice.
const WINDOW: usize = 1_024;
const LOUD: f32 = 0.2;

fn main() -> AppExit {
    let greenroom = GreenroomPlugins::new(STORY).build();
    // A game leaves the feature off, and needs no such line. The examples share one build.
    let greenroom = greenroom.disable::<MixerPlugin>();
    App::new()
        .add_plugins((DefaultPlugins, SeedlingPlugins, greenroom, plugin))
        .run()
}

fn plugin(app: &mut App) {
    app.insert_resource(SoundOutput::Game)
        .insert_resource(VoiceFolder(Some("village/voice".into())))
        .add_plugins(SoundFilesPlugin::default())
        .add_observer(play)
        .add_observer(finish)
        .add_systems(Startup, set_scene)
        .add_systems(Update, (follow_mix, report_progress, duck, move_lips));
}

#[derive(Component)]
struct Lips(Entity);

#[derive(Component)]
struct Music;

fn set_scene(mut commands: Commands, assets: Res<AssetServer>) {
    yard::spawn(&mut commands, &assets);
    commands.spawn(Stage::default());
    commands.spawn((
        yard::person(&assets, "Player", Vec3::X * -0.75),
        PlayerActor,
    ));
    let baker = yard::person(&assets, "Baker", Vec3::X * 0.75);
    let baker = commands
        .spawn((baker, Talkable::new("Voiced"), Mouth::default()))
        .id();
    let lips = yard::shape(&assets, Sphere::new(0.035), 0.0, vec3(0.0, 1.535, -0.1));
    commands.spawn((lips, Lips(baker), ChildOf(baker)));
    let bells = SamplePlayer::new(assets.load("village/sounds/handbell.ogg")).looping();
    commands.spawn((bells, Music, sample_effects![VolumeNode::default()]));
}

/// The player goes on the sound's own entity, so that it stops when Greenroom despawns that.
fn play(
    found: On<Add, SoundFile>,
    mut commands: Commands,
    sounds: Query<(&StorySound, &SoundFile, &SoundMix)>,
    assets: Res<AssetServer>,
) -> Result {
    let (sound, file, mix) = sounds.get(found.entity)?;
    let player = SamplePlayer::new(assets.load((**file).clone()));
    commands.entity(found.entity).try_insert((
        if sound.looping {
            player.looping()
        } else {
            player
        },
        PlaybackSettings::default()
            .with_speed(sound.speed.into())
            .preserve(),
        sample_effects![volume_and_pan(mix)],
    ));
    Ok(())
}

fn volume_and_pan(mix: &SoundMix) -> VolumePanNode {
    VolumePanNode {
        // Seedling's linear volume is squared on its way out.
        volume: Volume::Linear(mix.gain.sqrt()),
        pan: mix.pan,
        ..default()
    }
}

fn follow_mix(
    mut sounds: Query<(&SoundMix, &mut PlaybackSettings, &SampleEffects)>,
    mut nodes: Query<&mut VolumePanNode>,
) {
    for (mix, mut playback, effects) in &mut sounds {
        if *playback.play == mix.paused {
            *playback.play = !mix.paused;
        }
        if let Ok(mut node) = nodes.get_effect_mut(effects) {
            node.set_if_neq(volume_and_pan(mix));
        }
    }
}

fn report_progress(
    mut commands: Commands,
    sounds: Query<(Entity, &SamplePlayer, &Sampler), With<StorySound>>,
    samples: Res<Assets<AudioSample>>,
) {
    for (sound, player, sampler) in &sounds {
        let playing = samples
            .get(&player.sample)
            .zip(sampler.try_playhead_frames());
        let Some((sample, frame)) = playing.map(|(it, frame)| (it.get(), frame.0 as u64)) else {
            continue;
        };
        let mut window = [0.0; WINDOW];
        sample.fill_buffers(&mut [&mut window[..]], 0..WINDOW, frame);
        let power = window.iter().map(|it| it * it).sum::<f32>() / WINDOW as f32;
        let rate = sample.sample_rate().map_or(48_000, |it| it.get());
        let mut progress = SoundProgress::default();
        progress.position = Duration::from_secs(frame) / rate;
        progress.length = Duration::from_secs(sample.len_frames()) / rate;
        progress.loudness = (power.sqrt() / LOUD).min(1.0);
        commands.entity(sound).try_insert(progress);
    }
}

fn finish(done: On<PlaybackCompletion>, mut commands: Commands, sounds: Query<&StorySound>) {
    if sounds.contains(done.entity) {
        commands.trigger(EndSound::new(done.entity, SoundEnd::Finished));
    }
}

fn duck(
    ducking: Res<MusicDucking>,
    music: Single<&SampleEffects, With<Music>>,
    mut nodes: Query<&mut VolumeNode>,
) {
    if let Ok(mut node) = nodes.get_effect_mut(&music) {
        node.volume = Volume::Linear(ducking.level.sqrt());
    }
}

fn move_lips(mut lips: Query<(&Lips, &mut Transform)>, mouths: Query<&Mouth>) {
    for (Lips(owner), mut pose) in &mut lips {
        pose.scale.y = 0.15 + mouths.get(*owner).map_or(0.0, Mouth::openness);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bevy_greenroom::testing::TestGame;
    use bevy_seedling::{SeedlingCorePlugin, platform::mock::MockBackendPlugin};
    use std::time::Instant;

    /// Seedling mixes on a thread of its own, in real time.
    #[track_caller]
    fn play_until(game: &mut TestGame, mut is_done: impl FnMut(&mut TestGame) -> bool) {
        let began = Instant::now();
        while !is_done(game) {
            assert!(began.elapsed().as_secs() < 90, "it never happened");
            std::thread::sleep(Duration::from_millis(16));
            game.step();
        }
    }

    fn music_volume(game: &mut TestGame) -> f32 {
        let music = game.only::<Music>();
        let effect = game.world().get::<SampleEffects>(music).unwrap()[0];
        game.world().get::<VolumeNode>(effect).unwrap().volume.amp()
    }

    #[test]
    fn a_line_is_heard_moves_a_mouth_and_ducks_the_music() {
        let game = yard::test_game(STORY).without_plugin::<MixerPlugin>();
        let game =
            game.with(|app| _ = app.add_plugins((SeedlingCorePlugin, MockBackendPlugin, plugin)));
        let mut game = game.build();
        game.world_mut()
            .resource_mut::<VoiceSettings>()
            .advance_on_end = true;
        game.talk_to("Baker");
        let (baker, voice) = (game.actor("Baker"), game.only::<StorySound>());
        let heard = move |game: &TestGame| game.world().get::<SoundProgress>(voice).cloned();
        let openness = |game: &TestGame| game.world().get::<Mouth>(baker).unwrap().openness();
        play_until(&mut game, |game| {
            heard(game).is_some() && openness(game) > 0.4
        });
        play_until(&mut game, |game| (music_volume(game) - 0.35).abs() < 0.01);

        game.insert_resource(bevy_greenroom::StoryPaused(true));
        play_until(&mut game, |game| {
            !game.world().get::<Sampler>(voice).unwrap().is_playing()
        });
        game.insert_resource(bevy_greenroom::StoryPaused(false));

        let mut last = SoundProgress::default();
        play_until(&mut game, |game| {
            heard(game).map(|now| last = now).is_none()
        });
        assert!(
            last.length.as_secs() >= 3 && last.position > last.length / 2,
            "{last:?}"
        );
        // The next line has no clip, so nothing waits for one and the music comes back.
        play_until(&mut game, |game| music_volume(game) == 1.0);
        assert_eq!(game.line().unwrap(), "Is this the whole village?");
        assert!(game.on_conversation::<Voicing>().is_none());
    }
}
