//! Programs that use the crates with no engine, and implement their traits.

use glam::Vec3;
use greenroom_framing::{Director, Person, PersonId, Scenery, Set, ShotChooser, Style, Wish};
use greenroom_story::{
    Beat, Call, Functions, Locale, Runner, Save, SavedRunner, StoryState, Value,
};
use std::sync::Arc;

struct Purse(u32);

impl Functions for Purse {
    fn call(&mut self, _: &Call<'_>, _: &mut StoryState) -> Result<Value, String> {
        Ok(self.0.into())
    }
}

#[test]
fn a_script_is_loaded_played_saved_and_played_on() {
    let script = "title: Start\n---\nBaker: Hello.\n<<if coins() > 1>>\nBaker: A customer!\n<<endif>>\n===\n";
    let story = Arc::new(
        greenroom_import::load_files("a.yarn", &[("a.yarn", script)])
            .unwrap()
            .story,
    );
    let say = |runner: &mut Runner, state: &mut StoryState| match runner
        .next(state, &mut Purse(2))
        .unwrap()
    {
        Some(Beat::Line(line)) => story.text(&line, &Locale::default()).text().to_owned(),
        other => panic!("{other:?}"),
    };
    let mut state = StoryState::new(story.clone(), 7);
    let mut runner = Runner::start(&state, "Start").unwrap();
    assert_eq!(say(&mut runner, &mut state), "Hello.");
    runner.advance();
    let mut save = Save::new(&state);
    save.set_section("talk", &runner.save()).unwrap();

    let save = Save::from_bytes(&save.to_bytes()).unwrap();
    let (mut state, _) = save.state(story.clone());
    let saved = save.section::<SavedRunner>("talk").unwrap().unwrap();
    let mut runner = Runner::restore(&saved, &mut state, &mut Purse(2))
        .0
        .unwrap();
    assert_eq!(say(&mut runner, &mut state), "A customer!");
}

struct Meadow;

impl Scenery for Meadow {
    fn first_hit(&self, _: Vec3, _: Vec3) -> Option<f32> {
        None
    }

    fn is_clear_around(&self, _: Vec3, _: f32) -> bool {
        true
    }
}

struct AlwaysBoth;

impl ShotChooser for AlwaysBoth {
    fn wishes(&mut self, _: &greenroom_framing::Beat<'_>) -> Vec<Wish> {
        vec![Wish::TwoShot]
    }
}

#[test]
fn the_director_takes_a_game_s_own_scenery_and_choice_of_shots() {
    let people = [(1, -0.75), (2, 0.75)].map(|(id, x)| Person::new(PersonId(id), Vec3::X * x, 1.6));
    let set = Set::new(people.into());
    let mut director = Director::new(Style::cosy(), 7).with_chooser(Box::new(AlwaysBoth));
    for speaker in [1, 2, 1] {
        director.cue(greenroom_framing::Line::spoken_by(PersonId(speaker), 9));
        let frame = director.update(3.0, &set, &Meadow);
        assert_eq!(
            frame.shot().map(|shot| shot.kind),
            Some(greenroom_framing::ShotKind::TwoShot)
        );
    }
}
