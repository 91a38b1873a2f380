//! What the head and eyes do.

use glam::Vec2;
use greenroom_acting::{Bearing, Circumstances, Part, Speech, Voice};

use crate::{LINE, most, play, saying};

fn facing_someone() -> Circumstances {
    let mut given = Circumstances::default();
    given.sight = Some(Vec2::ZERO);
    given
}

/// How far the eyes are off the other person, in a head that has turned too.
fn astray(bearing: &Bearing) -> f32 {
    (bearing.eyes() + Vec2::new(bearing.head().y, -bearing.head().x)).length()
}

fn travel(frames: &[Bearing]) -> f32 {
    let steps = frames.windows(2);
    steps.map(|it| it[0].head().distance(it[1].head())).sum()
}

#[test]
fn a_seed_gives_one_performance_at_any_frame_rate() {
    let given = facing_someone();
    let take = |seed| play(&mut saying(seed, LINE, "happy"), 6.0, &given);
    assert_eq!(take(1), take(1));
    assert_ne!(take(1), take(2));
    for seed in 0..20 {
        let [mut slow, mut quick] = [(); 2].map(|()| saying(seed, LINE, "happy"));
        for _ in 0..90 {
            (0..15).for_each(|_| _ = quick.advance(1.0 / 240.0, &given));
            let quick = quick.advance(1.0 / 240.0, &given).head();
            let apart = slow.advance(1.0 / 15.0, &given).head().distance(quick);
            assert!(apart.to_degrees() < 2.5, "seed {seed}: {apart}");
        }
    }
}

#[test]
fn speakers_look_away_and_are_back_by_the_end_and_listeners_mostly_hold() {
    let (given, speech) = (facing_someone(), Speech::new(LINE));
    let away = |frames: &[Bearing]| frames.iter().filter(|it| astray(it) > 0.15).count();
    let (mut speaking, mut listening) = (0, 0);
    for seed in 0..50 {
        let frames = play(&mut saying(seed, LINE, ""), speech.seconds(), &given);
        assert!(astray(frames.last().unwrap()) < 0.08, "seed {seed}");
        speaking += away(&frames);
        let mut listener = Part::new(seed);
        listener.hear(speech.clone().into(), None);
        listening += away(&play(&mut listener, speech.seconds(), &given));
    }
    assert!(
        speaking > 3 * listening && listening > 0,
        "{speaking} {listening}"
    );
}

#[test]
fn mood_temperament_and_reduced_motion_set_the_size() {
    let moved = |mood, size, reduced_motion| {
        let mut given = facing_someone();
        (given.size, given.reduced_motion) = (size, reduced_motion);
        travel(&play(&mut saying(4, LINE, mood), 5.0, &given))
    };
    let usual = moved("", 1.0, false);
    assert!(moved("furious", 1.0, false) > 1.2 * usual);
    assert!(moved("", 0.5, false) < 0.6 * usual);
    assert!(moved("", 1.0, true) < 0.3 * usual);
    assert_eq!(moved("", 0.0, false), 0.0);
}

#[test]
fn with_a_recording_the_head_accents_where_the_voice_is_loud() {
    let bows = |loud_at: usize| {
        let (mut part, mut given) = (saying(5, LINE, ""), facing_someone());
        Vec::from_iter((0..180).map(|frame| {
            let mut voice = Voice::default();
            voice.played = frame as f32 / 300.0;
            voice.loudness = 0.2 + 0.8 * f32::from((loud_at..loud_at + 8).contains(&frame));
            given.voice = Some(voice);
            part.advance(1.0 / 60.0, &given).head().x
        }))
    };
    let (quiet, loud) = (bows(1_000), bows(100));
    let accent = |frames: std::ops::Range<usize>| most(frames.map(|it| loud[it] - quiet[it]));
    assert_eq!(accent(0..100), 0.0);
    assert!(accent(100..115) > 0.05);
}

#[test]
fn a_listener_starts_at_a_blow() {
    let after = |text| {
        let (mut listener, speech) = (Part::new(6), Speech::new(text));
        let seconds = speech.seconds() + 0.3;
        listener.hear(speech.into(), None);
        let frames = play(&mut listener, seconds, &facing_someone());
        let face = greenroom_acting::Face::new(["eyeWideLeft"]);
        most(face.weights(frames.last().unwrap()).map(|it| it.1))
    };
    assert!(after("You did what?!") > 0.4);
    assert_eq!(after("You did well."), 0.0);
}
