//! Saves and reloads across edits.

use greenroom_story::{NoFunctions, Note, Runner, Save, SavedRunner};

use super::{Play, story};

impl Play {
    fn patch(&mut self, ink: &str) -> Vec<Note> {
        let mut save = Save::new(&self.state);
        save.set_section("talk", &self.runner.save()).unwrap();
        self.load(&save.to_bytes(), ink)
    }

    fn load(&mut self, save: &[u8], ink: &str) -> Vec<Note> {
        let save = Save::from_bytes(save).unwrap();
        let saved: SavedRunner = save.section("talk").unwrap().unwrap();
        let (mut state, mut report) = save.state(story(ink));
        let (runner, notes) = Runner::restore(&saved, &mut state, &mut NoFunctions);
        report.merge(notes);
        (self.state, self.runner) = (state, runner.unwrap());
        report.notes().cloned().collect()
    }
}

#[test]
fn a_line_of_fragments_stands_through_an_edit_with_its_values() {
    let mut play = Play::of(
        "~ temp n = RANDOM(1, 9999)\nYou hav {n} <>\n-> k(n)\n== k(m)\ncoins.\n{m} again.",
    );
    let number = play.next().unwrap().split(' ').nth(2).unwrap().to_owned();
    let notes = play.patch("New.\n~ temp n = RANDOM(1, 9999)\nYou have {n} <>\n-> k(n)\n== k(m)\ncoins.\nMore.\n{m} again.");
    assert!(
        matches!(notes[..], [Note::LineReplaced { .. }]),
        "{notes:?}"
    );
    assert_eq!(play.shown().unwrap(), format!("You have {number} coins."));
    assert_eq!(play.read(), ["More.".into(), format!("{number} again.")]);
}

#[test]
fn a_gathered_menu_gets_its_new_options_and_each_keeps_its_thread() {
    let ink = "<- k(1)\n<- k(2)\n* A\n* B\n- End.\n== k(n)\n+ K{n} -> END";
    let mut play = Play::of(ink);
    assert_eq!(play.read(), ["[K1|K2|A|B]"]);
    play.patch(
        &ink.replace("* A\n* B", "* B\n* {CHOICE_COUNT() == 3} New\n* {f()} A")
            .replace("== k", "== function f\n~ return 1\n== k"),
    );
    assert!(play.shown().unwrap().starts_with("[K1|K2|B|New"));
    assert_eq!(play.choose(1), ["K2"]);
}

#[test]
fn a_choice_that_is_cut_goes_on_at_its_gather_and_takes_no_other() {
    let mut play = Play::of("* A\nIn A.\n* B\nIn B.\n- After.");
    play.read();
    play.runner.choose(0).unwrap();
    let notes = play.patch("* New\nIn new.\n* B\nIn B.\n- After.");
    assert!(matches!(notes[..], [Note::SafePoint(_)]), "{notes:?}");
    assert_eq!(play.read(), ["After."]);
}

#[test]
fn choices_counts_sequences_and_lists_are_remembered_through_a_rename() {
    let ink = "LIST bag = bun, (pie)\n-> shop\n== shop\n- (top) {One|Two|Three} {top} {bag} {LIST_VALUE(bag)} // #line:a\n\
               Pick.\nOr not.\n* Bread -> top\n* Cake -> top\n* Tea -> top";
    let mut play = Play::of(ink);
    play.read();
    assert_eq!(play.choose(0)[0], "Bread Two 2 pie 2");
    play.patch(
        &ink.replace("shop", "store")
            .replace("bun,", "bun, tart,")
            .replace("Three", "Drei")
            .replace("* Bread", "* Jam\n* Bread"),
    );
    assert_eq!(play.shown().unwrap(), "[Jam|Cake|Tea]");
    assert_eq!(play.choose(1)[0], "Cake Drei 3 pie 3");
}

#[test]
fn a_reload_within_a_function_keeps_its_caller_and_what_it_was_lent() {
    let ink = "~ temp n = 1\n~ temp got = f(n)\n{n} {got}\n== function f(ref x)\nFirst.\nSecond.\n~ x++\n~ return 5";
    let mut play = Play::of(ink);
    play.next();
    play.state
        .rebind(story(&format!("Intro.\n{}", ink.replace("5", "6"))));
    assert!(
        play.runner
            .rebind(&mut play.state, &mut NoFunctions)
            .is_empty()
    );
    assert_eq!(play.read(), ["Second.", "2 6"]);
}

/// The sample was saved at the first menu, and must never be written again.
#[test]
fn a_stored_save_with_threads_locals_and_lists_opens_whole() {
    let ink = include_str!("../../../../bevy_greenroom/tests/formats/v2/ink/well.ink");
    let mut play = Play::of(ink);
    let notes = play.load(
        include_bytes!("../../../../bevy_greenroom/tests/formats/v2/ink/save.json"),
        ink,
    );
    assert_eq!(notes, []);
    assert_eq!(play.shown().unwrap(), "[Ask about the rope|Leave]");
    assert_eq!(
        play.choose(0),
        [
            "<Keeper> It is rope, 2 coins and 0.5.",
            "<Keeper> Again, visit 2.",
            "[Ask about the rope|Leave]"
        ]
    );
}

#[test]
fn its_stored_flow_file_plays_as_it_does() {
    macro_rules! sample {
        ($name:literal) => {
            (
                $name,
                include_str!(concat!(
                    "../../../../bevy_greenroom/tests/formats/v2/ink/",
                    $name
                )),
            )
        };
    }
    let [ink, flow] = [
        &[sample!("well.ink")][..],
        &[sample!("well.flow.ron"), sample!("well.ftl")],
    ]
    .map(|files| {
        let mut play = Play::new(super::story_of(files));
        [play.read(), play.choose(0), play.choose(1)].concat()
    });
    assert_eq!((flow.len(), flow), (5, ink));
}

#[test]
fn an_item_that_is_gone_leaves_its_list_with_a_note() {
    let mut play = Play::of("LIST bag = bun, pie\n~ bag = (bun, pie)\nHi.\n{bag}");
    play.next();
    let notes = play.patch("LIST bag = pie\nHi.\n{bag}");
    assert!(
        matches!(&notes[..], [Note::ItemGone { item, .. }] if item == "bun"),
        "{notes:?}"
    );
    assert_eq!(play.read(), ["pie"]);
}
