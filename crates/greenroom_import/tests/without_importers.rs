//! `cargo xtask features` runs this with every cargo feature off.

use greenroom_story::{Beat, NoFunctions, Runner, StoryState};

#[test]
fn a_pack_of_yarn_plays() {
    let path = "../bevy_greenroom/tests/formats/v2/pack/fair.greenroom";
    let mut state = StoryState::new(greenroom_import::load_path(path).unwrap().story.into(), 0);
    let mut runner = Runner::start(&state, "Mill").unwrap();
    let Ok(Some(Beat::Line(line))) = runner.next(&mut state, &mut NoFunctions) else {
        panic!("it begins with a line");
    };
    let text = state.story().text(&line, &"de".parse().unwrap());
    assert_eq!(text.text(), "Ein neues Gesicht!");
}
