//! Plays a little of whatever has loaded. It may fail, as long as it says so.

use greenroom_schedule::{ClockDuration, ClockTime, SavedTown, Schedules, TimeOfDay, Town};
use greenroom_sequence::{Playhead, Sequence};
use greenroom_story::{
    Beat, Call, Line, Runner, Save, SavedRunner, Story, StoryState, Value, ValueType,
    bark::{Arbiter, Request, Scene, Speaker, SpeakerId},
    tools,
};
use std::{sync::Arc, time::Duration};

const MOST_TALKS: usize = 6;
const MOST_BEATS: usize = 30;

/// A game that has every function.
pub fn game(call: &Call, _: &mut StoryState) -> Result<Value, String> {
    Ok(match call.returns {
        ValueType::Bool => true.into(),
        ValueType::Number => 2.into(),
        _ => "[b".into(),
    })
}

pub fn story(story: Story) {
    talks(&Arc::new(story), MOST_TALKS);
}

/// For a story that has not been through the builder's checks. The tools read it too.
pub fn every_talk(story: Story) {
    let story = Arc::new(story);
    talks(&story, 4 * MOST_TALKS);
    story.check_against(&story);
    tools::write_flow(&story, Default::default(), &[]);
    tools::script(&story);
    tools::facts_left_to_the_game(&story);
}

fn talks(story: &Arc<Story>, most: usize) {
    let (mut state, mut arbiter) = (StoryState::new(story.clone(), 1), Arbiter::new(1));
    let mut scene = Scene::default();
    scene.speakers = vec![Speaker::new(SpeakerId(1), "Miller", [0.0; 3])];
    for talk in story.talks().take(most) {
        state.has_news(talk, &mut game).ok();
        arbiter.request(Request::new(talk, SpeakerId(1)));
        arbiter.update(Duration::from_secs(9), &scene, &mut state, &mut game);
        let runner = Runner::start(&state, talk).expect("a talk that is listed can start");
        conversation(runner, &mut state);
    }
}

/// It goes through a save on the way, which has to read back.
pub fn conversation(mut runner: Runner, state: &mut StoryState) {
    for beat in 0..MOST_BEATS {
        if beat == 3 {
            let mut save = Save::new(state);
            save.set_section("talk", &runner.save()).expect("it saves");
            let save = Save::from_bytes(&save.to_bytes()).expect("a save reads back");
            let saved: SavedRunner = save.section("talk").expect("so does its talk").unwrap();
            *state = save.state(state.story().clone()).0;
            match Runner::restore(&saved, state, &mut game).0 {
                Some(restored) => runner = restored,
                None => return,
            }
        }
        if let Some(line) = runner.line() {
            read(line, state.story());
            runner.lines_ahead(2);
            runner.advance();
        } else if let Some(menu) = runner.menu() {
            let options = menu.options().iter();
            options
                .clone()
                .for_each(|it| read(it.line(), state.story()));
            let open = Vec::from_iter((0..).zip(options).filter(|(_, it)| it.available()));
            match open.get(beat % open.len().max(1)).map(|(index, _)| *index) {
                Some(index) => runner.choose(index).expect("it is available"),
                None => _ = runner.advance(),
            }
        }
        match runner.next(state, &mut game) {
            Ok(Some(Beat::Action(action))) => assert!(runner.finish(action.ticket())),
            Ok(Some(Beat::Wait(wait))) => assert!(runner.finish(wait.ticket())),
            Ok(Some(Beat::Line(_) | Beat::Choices(_))) => {}
            Ok(None) => assert!(runner.is_over(), "it waits for nothing"),
            Ok(Some(_)) => return,
            Err(error) => return assert!(!error.to_string().is_empty()),
        }
        state.pass_time(Duration::from_secs(100));
    }
}

fn read(line: &Line, story: &Story) {
    for locale in story.locales() {
        let text = story.text(line, locale);
        for span in text.spans() {
            assert!(text.text().get(span.range()).is_some(), "{text:?}");
        }
    }
}

pub fn schedules(schedules: Schedules, facts: &StoryState) {
    let schedules = Arc::new(schedules);
    let mut town = Town::new(schedules.clone(), schedules.calendar().start(), facts);
    for area in schedules.areas().take(1) {
        town.load_area(area.clone());
    }
    for actor in schedules.actors().take(3) {
        schedules.timetable(actor, 2, facts).expect("they have one");
    }
    self::town(&mut town, facts);
    let saved = serde_json::to_string(&town.save()).expect("it saves");
    let saved: SavedTown = serde_json::from_str(&saved).expect("a save reads back");
    town.restore(&saved, facts);
    town.jump_to(ClockTime::new(400, TimeOfDay::new(23, 59)));
}

/// Lets a day pass, in which someone is held up again and again.
pub fn town(town: &mut Town, facts: &StoryState) {
    for _ in 0..6 {
        let first = town.present().next();
        let first = first.map(|(actor, place)| (actor.clone(), place.position()));
        first.iter().for_each(|(actor, _)| town.hold(actor));
        town.advance_to(town.now() + ClockDuration::from_seconds(7_000.0));
        if let Some((actor, position)) = first {
            town.release(&actor, position, ClockDuration::ZERO);
        }
        town.advance_to(town.now() + ClockDuration::from_seconds(7_000.0));
        town.all_facts_changed(facts);
        assert!(town.present().all(|(_, at)| at.position().is_finite()));
        town.take_changes().for_each(drop);
    }
}

pub fn sequence(sequence: &Arc<Sequence>) {
    let mut playhead = Playhead::new(sequence.clone());
    for _ in 0..8 {
        playhead.simulate(Duration::from_millis(400), |_| Duration::from_secs(1));
        assert!((0.0..=1.0).contains(&playhead.fade().amount));
        assert!((0.0..=1.0).contains(&playhead.letterbox()));
        playhead.caption();
        if let Some(view) = playhead.camera(|_| Some([0.0, 1.6, 0.0].into())) {
            let is_sound = view.position.is_finite() && view.look_at.is_finite();
            assert!(is_sound && view.vfov > 0.0, "{view:?}");
        }
        playhead = Playhead::restore(sequence.clone(), &playhead.save());
    }
    playhead.skip(|_| Duration::from_secs(1));
    assert!(playhead.is_over(), "a skip reaches the end");
}
