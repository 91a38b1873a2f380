use crate::desk::Desk;
use bevy::prelude::*;
use bevy_greenroom::prelude::*;
use egui_kittest::kittest::Queryable;

const SHOP: &str = "title: Start
---
<<declare $coins = 1>>
<<declare $name = \"Ash\">>
Baker: Fresh today!
-> One. <<if $coins >= 2>>
    Baker: Here.
-> None.
    <<jump Leave>>
===
title: Leave
---
Baker: Mind the step.
===
title: Greet
bark: true
when: $coins > 5
---
Baker: Your lordship.
===
title: Greet
bark: true
when: always
---
Baker: Morning.
===
";

fn shop(script: &str, set_up: impl FnOnce(&mut App) + 'static) -> Desk {
    let mut desk = Desk::with(&[("shop.yarn", script)], set_up);
    desk.click("Flow");
    desk
}

#[test]
fn the_live_card_is_lit_and_the_graph_follows_a_jump() {
    let mut desk = shop(SHOP, |_| {});
    assert!(!desk.shows("(live)"));
    desk.click("Start the talk");
    assert!(desk.shows("Baker: Fresh today! (live)"));
    desk.click("Next line");
    assert!(desk.shows("None. (live)") && !desk.shows("today! (live)"));
    desk.click("Choose None.");
    assert!(desk.shows("Baker: Mind the step. (live)"));
    desk.click("End talk");
    assert!(!desk.shows("(live)"));
}

#[test]
fn the_panels_borrow_letters_from_the_games_fonts_and_pass_over_a_broken_one() {
    let mut desk = shop(SHOP, |app| _ = app.init_asset::<Font>());
    let has_japanese = |desk: &Desk| {
        let usual = egui::FontId::default();
        desk.ctx.fonts_mut(|fonts| fonts.has_glyph(&usual, 'あ'))
    };
    assert!(!has_japanese(&desk));
    let japanese = include_bytes!("../../../../assets/fonts/ZenMaruGothic-Bold.ttf");
    let mut fonts = desk.game().world_mut().resource_mut::<Assets<Font>>();
    let _kept = [&b"no font"[..], japanese].map(|file| fonts.add(Font::from_bytes(file.into())));
    desk.settle();
    assert!(has_japanese(&desk));
}

#[test]
fn any_line_starts_in_place_of_the_players_talk() {
    let mut desk = shop(SHOP, |_| {});
    desk.click("Start the talk");
    desk.click("Start at Baker: Here.");
    assert_eq!(desk.game().line().as_deref(), Some("Here."));
    assert_eq!(desk.game().ended(), [EndReason::Cancelled]);
}

#[test]
fn an_option_says_why_it_is_unavailable_and_the_fact_can_be_changed_there() {
    let mut desk = shop(SHOP, |_| {});
    desk.click("One. (if coins >= 2) (unavailable)");
    assert!(desk.shows("Unavailable: `coins >= 2` is false; coins is 1."));
    desk.type_into("Value of coins", "2");
    assert!(desk.shows("Available with the facts"));
    desk.click("⏵ Start here");
    assert_eq!(desk.game().choices(), ["One.", "None."]);
}

#[test]
fn facts_are_searched_edited_and_watched() {
    let mut desk = shop(SHOP, |_| {});
    desk.click("Facts");
    desk.type_into("Value of name", "Elm");
    assert_eq!(desk.game().facts().get("name"), Some("Elm".into()));
    desk.type_into("Search facts", "coi");
    assert!(!desk.shows("Value of name"));
    desk.click("Watch coins");
    desk.click("Now");
    desk.game().facts().set("coins", 7).unwrap();
    desk.settle();
    assert_eq!(desk.widget("Value of coins").value().unwrap(), "7");
}

#[test]
fn a_conversation_lists_its_holds_and_why_it_is_staged_or_not() {
    let mut desk = shop(SHOP, |app| {
        app.world_mut()
            .spawn((Stage::default(), Name::new("Counter")));
    });
    desk.click("Start the talk");
    assert!(desk.shows("Holds: Baker, HUD, Player, camera, cursor, input"));
    assert!(desk.shows("Staged on Counter"));
    desk.game().place("Baker", Vec3::X * 3.5);
    desk.click("End talk");
    desk.run_steps(60);
    desk.click("Start the talk");
    assert!(desk.shows("Not staged: Baker is outside Counter."));
}

#[test]
fn a_bark_says_which_line_won_and_why_the_others_lost() {
    let mut desk = shop(SHOP, |_| {});
    desk.click("Barks");
    desk.pick("Try it on", "Baker");
    assert!(desk.shows("Baker: Morning."), "{:#?}", desk.words());
    desk.click("Passed over: 1");
    assert!(desk.shows("`coins > 5` is false; coins is 1"));
}

#[test]
fn the_storys_findings_are_listed_with_their_places() {
    let mut desk = shop(SHOP, |_| {});
    desk.write("shop.yarn", &SHOP.replace("jump Leave", "jump Leav"));
    let game = desk.game();
    game.world().resource::<AssetServer>().reload("shop.yarn");
    game.load_until(|world| !world.resource::<ActiveStory>().diagnostics().is_empty());
    desk.settle();
    desk.get_by_label_contains("Problems (").click();
    desk.settle();
    assert!(desk.shows("shop.yarn:9: no talk is named `Leav`"));
}

#[test]
fn no_card_covers_another_however_the_talk_branches() {
    let script = "title: Start\n---\n<<declare $a = true>>\nc1\n-> c2\n    -> c3\n        c4\n    -> c5\n\
        -> c6\n    <<if $a>>\n    c7\n    <<stop>>\n    <<else>>\n    c8\n    <<endif>>\n-> c9\n\
        => c10\n=> c11 <<if $a>>\nc12\n===\n";
    let mut desk = shop(script, |_| {});
    desk.click("Fit");
    let cards = Vec::from_iter((1..=12).map(|n| desk.widget(&format!("c{n}")).rect()));
    for (index, card) in cards.iter().enumerate() {
        assert!(
            cards[..index].iter().all(|other| !other.intersects(*card)),
            "c{}",
            index + 1
        );
    }
    assert!(
        cards[..11]
            .iter()
            .all(|card| card.right() < cards[11].left())
    );
}
