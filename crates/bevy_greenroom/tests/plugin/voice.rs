//! Kira's real mixer, on a capturing back end.

use crate::audio::*;
use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_greenroom::{LoadedClips, prelude::*, testing::*};

const TALK: &str = "Baker: One. #line:one\nBaker: Two. #line:two\nBaker: Three. #line:three";
const RATES: [u32; 3] = [15, 60, 240];

/// The first line has a clip of this many seconds, at half amplitude.
fn voiced(seconds: f32) -> TestGameBuilder {
    capturing(TALK)
        .file("voice/en/one.wav", tone(&[(seconds, 0.5)]))
        .with(record::<VoiceStarted>)
        .with(record::<VoiceEnded>)
}

fn talking(game: TestGameBuilder) -> TestGame {
    let mut game = game.build();
    game.talk_to("Baker");
    listen(&mut game);
    game
}

/// Seconds from the first clip's start to the notice of its end.
fn spoken_for(game: &TestGame) -> f32 {
    times::<VoiceEnded>(game)[0] - times::<VoiceStarted>(game)[0]
}

/// The end is noticed in the first frame after it.
#[track_caller]
fn assert_ended_after(game: &TestGame, seconds: f32, rate: u32) {
    let frame = 1.0 / rate as f32;
    assert_near(spoken_for(game), seconds + frame / 2.0, frame / 2.0 + 0.003);
    let ended = recorded::<VoiceEnded>(game);
    assert!(ended.len() == 1 && ended[0].finished && ended[0].line == "one");
}

#[test]
fn a_clip_is_heard_whole_and_its_end_comes_from_playback_at_any_frame_rate() {
    for rate in RATES {
        let mut game = talking(voiced(1.0).frame_rate(rate));
        assert!(game.on_conversation::<Voicing>().unwrap().is_audible());
        game.run_for(secs(1.5));

        let heard = heard(&game);
        assert_near(heard.peak(0.01..0.99), 0.5, 0.01);
        assert_eq!(heard.peak(1.01..1.45), 0.0);
        assert_near(heard.sounding(), 1.0, 0.006);
        assert_ended_after(&game, 1.0, rate);
        assert!(game.on_conversation::<Voicing>().is_none());
        assert_eq!(game.line().unwrap(), "One.", "advancing is opt-in");
    }
}

#[test]
fn a_suspended_clip_is_silent_and_then_goes_on_from_where_it_was() {
    for rate in RATES {
        let mut game = talking(voiced(1.0).frame_rate(rate));
        game.run_for(secs(0.39));
        game.request(SuspendConversation::default());
        let paused_at = game.world().resource::<Time<Real>>().elapsed();
        game.run_for(secs(2.0));
        game.request(ResumeConversation::default());
        let pause = game.world().resource::<Time<Real>>().elapsed() - paused_at;
        game.run_for(secs(1.0));

        let heard = heard(&game);
        assert_eq!(heard.peak(0.55..2.35), 0.0);
        assert_near(heard.peak(2.6..2.9), 0.5, 0.01);
        assert_near(heard.sounding(), 1.0, 0.02);
        let late = spoken_for(&game) - 1.0 - pause.as_secs_f32();
        assert!(
            (-0.03..1.0 / rate as f32).contains(&late),
            "{late} at {rate}"
        );
    }
}

#[test]
fn pausing_or_slowing_game_time_does_not_move_the_end() {
    for rate in RATES {
        let mut game = talking(voiced(1.0).frame_rate(rate));
        game.world_mut()
            .resource_mut::<Time<Virtual>>()
            .set_relative_speed(0.1);
        game.run_for(secs(0.5));
        game.world_mut().resource_mut::<Time<Virtual>>().pause();
        game.run_for(secs(1.0));
        assert_ended_after(&game, 1.0, rate);
    }
}

#[test]
fn a_clip_plays_on_through_a_hitch() {
    let mut game = talking(voiced(1.0));
    game.insert_resource(TimeUpdateStrategy::ManualDuration(secs(0.9)));
    game.step();
    game.insert_resource(TimeUpdateStrategy::ManualDuration(secs(1.0 / 60.0)));
    game.run_for(secs(0.5));
    assert_ended_after(&game, 1.0, 60);
}

#[test]
fn advancing_on_the_end_stops_at_a_line_with_no_clip() {
    for rate in RATES {
        let mut game = talking(voiced(0.5).frame_rate(rate));
        game.world_mut()
            .resource_mut::<VoiceSettings>()
            .advance_on_end = true;
        game.run_for(secs(0.4));
        assert_eq!(game.line().unwrap(), "One.");
        game.run_for(secs(1.0));
        assert_eq!(game.line().unwrap(), "Two.");
        assert!(game.on_conversation::<Voicing>().is_none());
        assert_eq!(recorded::<VoiceStarted>(&game).len(), 1);
    }
}

#[test]
fn skipping_a_line_or_ending_the_talk_fades_its_clip_out() {
    let exits: [fn(&mut TestGame); 3] = [
        TestGame::advance,
        |game| game.request(EndConversation::default()),
        |game| game.despawn("Baker"),
    ];
    for exit in exits {
        let mut game = talking(voiced(3.0));
        game.run_for(secs(0.5));
        exit(&mut game);
        listen(&mut game);
        game.run_for(secs(0.5));

        let heard = heard(&game);
        let levels = [0.0, 0.05, 0.1].map(|from| heard.peak(from..from + 0.01));
        assert!(
            levels[0] > 0.4 && levels[1] < 0.3 && levels[2] < levels[1],
            "{levels:?}"
        );
        assert!(levels[2] > 0.0 && heard.peak(0.25..0.45) == 0.0);
        let ended = recorded::<VoiceEnded>(&game);
        assert!(ended.len() == 1 && !ended[0].finished);
    }
}

#[test]
fn the_voice_language_is_apart_from_the_subtitles_and_falls_back() {
    let level = |voice: Option<&str>| {
        let game = voiced(1.0).file("voice/de/one.wav", tone(&[(1.0, 0.25)]));
        let mut game = game.build();
        game.insert_resource(TextLocale(Some("de".parse().unwrap())));
        game.world_mut().resource_mut::<VoiceSettings>().locale = voice.map(|v| v.parse().unwrap());
        game.talk_to("Baker");
        listen(&mut game);
        game.run_for(secs(0.3));
        (heard(&game).peak(0.1..0.2) * 100.0).round()
    };
    let levels = [None, Some("de"), Some("de-AT"), Some("ja")].map(level);
    assert_eq!(levels, [50.0, 25.0, 25.0, 50.0]);
}

/// The hundredths of full scale at which the first line is heard.
fn level(game: TestGameBuilder, locale: &str) -> f32 {
    let mut game = game.build();
    game.world_mut().resource_mut::<VoiceSettings>().locale = locale.parse().ok();
    game.talk_to("Baker");
    listen(&mut game);
    game.run_for(secs(0.3));
    (heard(&game).peak(0.1..0.2) * 100.0).round()
}

#[test]
fn a_clip_may_be_named_by_its_line_id_and_be_an_mp3() {
    let game = || capturing("Baker: One. #line:Act1_One");
    let by_id = game().file("voice/en/Act1_One.wav", tone(&[(1.0, 0.5)]));
    assert_eq!(level(by_id, "en"), 50.0);
    // Half a second of 440 Hz at half amplitude.
    let mp3 = game().file("voice/en/Act1_One.mp3", *include_bytes!("tone.mp3"));
    assert_near(level(mp3, "en"), 50.0, 4.0);
}

#[test]
fn taiwan_hears_the_traditional_chinese_recording() {
    let story = r#"(version: 1, sources: ["a.yarn"],
        locales: {"zh-Hans": ["s.ftl"], "zh-Hant": ["t.ftl"]})"#;
    let game = || {
        TestGame::builder()
            .file("a.story.ron", story)
            .file("a.yarn", format!("title: Start\n---\n{TALK}\n==="))
            .file("s.ftl", "one = 简")
            .file("t.ftl", "one = 繁")
            .file("voice/zh-Hans/one.wav", tone(&[(1.0, 0.25)]))
            .file("voice/zh-Hant/one.wav", tone(&[(1.0, 0.5)]))
            .with(|app| _ = app.insert_resource(SoundOutput::Capture))
    };
    assert_eq!(["zh-TW", "zh-CN"].map(|it| level(game(), it)), [50.0, 25.0]);
}

#[test]
fn changing_the_subtitles_language_does_not_restart_the_clip() {
    let mut game = talking(voiced(1.0));
    game.run_for(secs(0.5));
    game.insert_resource(TextLocale(Some("de".parse().unwrap())));
    game.run_for(secs(1.0));
    assert_ended_after(&game, 1.0, 60);
}

fn loaded(game: &TestGame) -> Vec<(SoundSource, usize)> {
    let clips = game.world().resource::<LoadedClips>().iter();
    clips
        .map(|(source, bytes)| (source.clone(), bytes))
        .collect()
}

#[test]
fn clips_are_loaded_just_ahead_and_let_go_after() {
    let script = String::from_iter((0..30).map(|n| format!("Baker: Line. #line:l{n}\n")));
    let clips = (0..30).map(|n| format!("voice/en/l{n}.wav"));
    let game = clips.fold(capturing(&script), |game, clip| {
        game.file(&clip, tone(&[(0.2, 0.5)]))
    });
    let mut game = talking(game);
    for line in 1..30 {
        game.load_until(|world| !world.resource::<LoadedClips>().is_loading());
        let loaded = loaded(&game);
        let next = SoundSource::Line(format!("l{line}").into());
        assert!(loaded.len() <= 5 && loaded.iter().any(|(source, _)| *source == next));
        game.advance();
    }
    game.advance();
    game.place("Player", Vec3::X * 50.0);
    game.run_for(secs(1.0));
    assert_eq!(loaded(&game), []);
}

#[test]
fn a_long_clip_is_decoded_as_it_plays_and_keeps_its_timing() {
    let clip = tone(&[(8.0, 0.5), (1.0, 0.25)]);
    let game = voiced(0.1).file("voice/en/one.wav", clip.clone());
    let mut game = talking(game.frame_rate(15));
    let [(_, bytes)] = loaded(&game)[..] else {
        panic!("one clip is loaded");
    };
    assert!(bytes < clip.len() * 11 / 10, "it is kept as its file");
    game.run_for(secs(9.3));

    let heard = heard(&game);
    assert_near(heard.sounding(), 9.0, 0.006);
    assert_near(heard.peak(7.9..7.99), 0.5, 0.01);
    assert_near(heard.peak(8.01..8.99), 0.25, 0.01);
    assert_ended_after(&game, 9.0, 15);
}

#[test]
fn a_broken_clip_leaves_its_line_silent_or_short_and_the_talk_goes_on() {
    let whole = tone(&[(9.0, 0.5)]);
    for broken in [
        &b""[..],
        b"not a sound",
        &whole[..30],
        &whole[..44],
        &whole[..4_044],
    ] {
        let mut game = talking(voiced(0.1).file("voice/en/one.wav", broken));
        game.run_for(secs(0.3));
        assert!(game.on_conversation::<Voicing>().is_none());
        assert_eq!(heard(&game).peak(0.15..0.29), 0.0);
        game.advance();
        assert_eq!(game.line().unwrap(), "Two.");
    }
}

#[test]
fn a_line_can_opt_out_and_an_odd_id_has_a_safe_file_name() {
    let stem = bevy_greenroom::script::clip_stem("Hé/Two");
    let game = capturing("Baker: One. #line:one #novoice\nBaker: Two. #line:Hé/Two")
        .file("voice/en/one.wav", tone(&[(1.0, 0.5)]))
        .file(&format!("voice/en/{stem}.wav"), tone(&[(1.0, 0.5)]));
    let mut game = talking(game);
    assert!(game.on_conversation::<Voicing>().is_none());
    game.advance();
    assert!(game.on_conversation::<Voicing>().unwrap().is_audible());
}

#[test]
fn voice_and_effects_have_their_own_volumes() {
    let mut game = talking(voiced(1.0).file("bang.wav", tone(&[(1.0, 0.5)])));
    let mut settings = game.world_mut().resource_mut::<SoundSettings>();
    (settings.voice_volume, settings.effects_volume) = (0.5, 0.2);
    game.run_for(secs(1.2));
    game.world_mut().spawn(StorySound::file("bang.wav"));
    game.run_for(secs(0.5));
    assert_near(heard(&game).peak(0.2..0.9), 0.25, 0.01);
    assert_near(heard(&game).peak(1.3..1.6), 0.1, 0.01);
}

#[test]
fn music_ducks_under_a_line_and_comes_back() {
    let mut game = talking(voiced(1.0));
    let levels = [0.5, 2.0].map(|seconds| {
        game.run_for(secs(seconds));
        game.world().resource::<MusicDucking>().level
    });
    assert_eq!(levels, [0.35, 1.0]);
}

#[test]
fn a_background_talk_comes_from_its_speaker_and_waits_for_the_clip() {
    let peaks = |place: Vec3| {
        let mut game = voiced(2.0).build();
        game.world_mut().spawn(SoundListener);
        game.place("Baker", place);
        let start = StartConversation::new("Start").in_background();
        game.request(start.with_actor(game.actor("Baker")));
        listen(&mut game);
        game.run_for(secs(1.9));
        assert_eq!(game.world().resource::<MusicDucking>().level, 1.0);
        let margin = game.world().resource::<ReadingSettings>().auto_margin;
        game.run_for(std::time::Duration::from_secs_f32(margin));
        assert_eq!(game.transcript().last().unwrap(), "Baker: One.");
        game.run_for(secs(0.3));
        assert_eq!(game.transcript().last().unwrap(), "Baker: Two.");
        heard(&game).peaks(0.2..1.0)
    };
    let [right, left, far, gone] = [3.0, -3.0, 15.0, 40.0].map(|x| peaks(Vec3::X * x));
    assert!(
        right.y > 2.0 * right.x && left.x > 2.0 * left.y,
        "{right} {left}"
    );
    assert!(
        far.y > 0.0 && far.y < right.y / 4.0 && gone == Vec2::ZERO,
        "{far} {gone}"
    );
}

#[test]
fn a_replay_is_heard_while_the_conversation_is_suspended() {
    let mut game = talking(voiced(0.5));
    game.run_for(secs(1.0));
    game.request(SuspendConversation::default());
    game.request(ReplayVoice::new("one"));
    listen(&mut game);
    game.run_for(secs(1.0));
    assert_near(heard(&game).sounding(), 0.5, 0.006);
}

#[test]
fn a_sound_in_earshot_is_captioned_even_when_muted() {
    let game = voiced(0.1).file("bang.wav", tone(&[(0.2, 0.5)]));
    let mut game = game
        .with(record::<SoundCaptioned>)
        .with(record::<SoundEnded>)
        .build();
    game.world_mut()
        .resource_mut::<SoundSettings>()
        .effects_volume = 0.0;
    let near = game.actor("Baker");
    let far = game
        .world_mut()
        .spawn(Transform::from_xyz(99.0, 0.0, 0.0))
        .id();
    for (file, emitter) in [("bang.wav", near), ("bang.wav", far), ("lost.wav", near)] {
        game.world_mut()
            .spawn(StorySound::file(file).at(emitter).captioned("bang"));
    }
    game.run_for(secs(0.5));
    let captions = recorded::<SoundCaptioned>(&game);
    assert!(captions.len() == 1 && captions[0].source == Some(near));
    let ends = Vec::from_iter(recorded::<SoundEnded>(&game).iter().map(|end| end.reason));
    assert_eq!(
        ends,
        [SoundEnd::Missing, SoundEnd::Finished, SoundEnd::Finished]
    );
}

#[test]
fn blips_sound_while_an_unvoiced_line_is_typed() {
    let sounding = |blips: bool| {
        let mut game = capturing("Baker: A rather long line, to be typed out.").build();
        let baker = game.actor("Baker");
        game.world_mut()
            .entity_mut(baker)
            .insert(TextBlips::pitched(1.5));
        game.world_mut().resource_mut::<VoiceSettings>().blips = blips;
        game.talk_to("Baker");
        listen(&mut game);
        game.run_for(secs(2.0));
        assert_eq!(heard(&game).peak(1.5..1.95), 0.0);
        heard(&game).sounding()
    };
    assert!(sounding(true) > 0.15);
    assert_eq!(sounding(false), 0.0);
}

#[test]
fn a_game_with_its_own_audio_reports_the_loudness_and_the_end() {
    let mut game = talking(voiced(1.0).with(|app| {
        app.insert_resource(SoundOutput::Game);
    }));
    game.world_mut()
        .resource_mut::<VoiceSettings>()
        .advance_on_end = true;
    let (baker, sound) = (game.actor("Baker"), game.only::<StorySound>());
    let mut progress = SoundProgress::default();
    progress.loudness = 0.8;
    game.world_mut().entity_mut(baker).insert(Mouth::default());
    game.world_mut().entity_mut(sound).insert(progress);
    game.run_for(secs(2.0));
    assert_near(
        game.world().get::<Mouth>(baker).unwrap().openness(),
        0.8,
        0.01,
    );

    game.request(EndSound::new(sound, SoundEnd::Finished));
    assert_eq!(game.line().unwrap(), "Two.");
    game.run_for(secs(5.5));
    assert!(
        game.on_conversation::<Voicing>().is_none(),
        "a clip that never starts is left out"
    );
}
