//! Letters that move, their outlines, and icons among them.

use super::{screen::*, themes::themed, *};
use bevy::text::TextLayoutInfo;
use bevy_greenroom::interface::{ButtonLabels, LetterEffectAppExt};
use std::collections::BTreeMap;

/// The middle of each glyph, with the number of its span.
fn glyphs(game: &mut TestGame, words: &str) -> Vec<(usize, Vec2)> {
    let text = text(game, words);
    let (corner, layout) = (
        rect(game, text).min,
        game.world().get::<TextLayoutInfo>(text),
    );
    let glyphs = layout.unwrap().glyphs.iter();
    Vec::from_iter(glyphs.map(|it| (it.section_index, corner + it.position)))
}

/// How far each span's glyphs are from where they rest, once the line is typed.
fn offsets(game: &mut TestGame, words: &str) -> Vec<Vec2> {
    game.run_for(seconds(0.5));
    let moved = glyphs(game, words);
    let reduce = |game: &mut TestGame, is_on| {
        game.world_mut()
            .resource_mut::<StagingSettings>()
            .reduced_motion = is_on;
        game.step();
    };
    reduce(game, true);
    let pairs = moved.into_iter().zip(glyphs(game, words));
    reduce(game, false);
    let by_span = BTreeMap::from_iter(pairs.map(|(moved, still)| (moved.0, moved.1 - still.1)));
    Vec::from_iter(by_span.into_iter().filter(|it| it.0 > 0).map(|it| it.1))
}

#[test]
fn wave_and_shake_move_their_own_letters_a_little_and_reduced_motion_stops_them() {
    let mut game = themed(script("[wave]abc[/wave]de[shake]gh[/shake]"), "");
    let moved = offsets(&mut game, "abc");
    assert_eq!(moved[3..5], [Vec2::ZERO; 2]);
    assert!(moved[..3].iter().all(|it| it.x == 0.0) && moved[0] != moved[1]);
    assert!(moved[5].x != 0.0 && moved[5] != moved[6]);
    assert!(moved.iter().all(|it| it.length() < 4.0));
    assert_ne!(offsets(&mut game, "abc"), moved);

    settings(&mut game).moving_text = false;
    assert_eq!(offsets(&mut game, "abc"), [Vec2::ZERO; 7]);
}

#[test]
fn an_options_letters_move_too() {
    let mut game = themed(script("-> [wave]abc[/wave]de"), "");
    let moved = offsets(&mut game, "abc");
    assert!(moved[0] != moved[1] && moved[3..] == [Vec2::ZERO]);
}

#[test]
fn joined_letters_move_as_one_and_onward_is_the_direction_of_reading() {
    let font = include_bytes!("../../../../../assets/fonts/NotoSansArabic-Medium.ttf");
    let builder = translated("Hi #line:a", "ar", "a = [step]نعم نعم[/step]");
    let builder = builder.file("ar.ttf", font.as_slice()).with(|app| {
        app.add_letter_effect("step", |letter| {
            letter.offset.x = 0.75 * letter.index as f32
        });
    });
    let mut game = themed(builder, r#"locale_typefaces: {"ar": (regular: "ar.ttf")}"#);
    speak(&mut game, "ar");
    let moved = Vec::from_iter(offsets(&mut game, "نعم").iter().map(|it| it.x.round()));
    assert_eq!(moved, [0.0, 0.0, 0.0, -16.0, -32.0, -32.0, -32.0]);
}

#[test]
fn a_games_effect_needs_no_theme_and_meets_each_letter_as_it_is_typed() {
    let builder = script("[fade=2]ab[pause=5000/]c[/fade]").with(|app| {
        app.add_letter_effect("fade", |letter| {
            let alpha = letter.age / letter.number("fade").unwrap();
            letter.color.set_alpha(alpha.min(1.0));
            letter.offset.y = f32::NAN;
        });
    });
    let mut game = talking(builder.with(with_layout));
    game.run_for(seconds(1.0));
    let line = text(&mut game, "abc");
    let spans = game.world().get::<Children>(line).unwrap().iter();
    let alphas = Vec::from_iter(spans.map(|it| game.world().get::<TextColor>(it).unwrap().alpha()));
    assert!((0.4..0.55).contains(&alphas[0]) && alphas[1] < alphas[0] && alphas[2] == 0.0);
    assert!(glyphs(&mut game, "abc").iter().all(|it| it.1.is_finite()));
}

#[test]
fn an_outline_rings_only_the_letters_that_have_been_typed() {
    let mut game = themed(script("ab[pause=1000/]c"), r##"text_outline: "#000""##);
    for typed in [2, 3] {
        game.run_for(seconds(0.7));
        let all = glyphs(&mut game, "abc");
        let (outline, letters) = all.split_at(all.len() - 3);
        let is_ringed =
            |letter: &&(usize, Vec2)| outline.iter().any(|it| it.1.distance(letter.1) < 2.0);
        assert_eq!(letters.iter().filter(is_ringed).count(), typed);
        assert_eq!(outline.len(), 12 * typed);
    }
}

#[test]
fn an_icon_has_room_between_its_words_and_appears_when_they_reach_it() {
    let line = "[pause=500/]W [icon=coin/] W #line:a";
    let builder = translated(line, "en", "icon-coin = a coin").file("coin.png", png(90, 30));
    let mut game = themed(builder, r#"icons: {"coin": "coin.png"}"#);
    game.run_for(seconds(0.2));
    let icon = named(&mut game, "Inline icon")[0];
    assert!(!is_drawn(&game, icon));
    labelled(&mut game, "W a coin W");
    game.run_for(seconds(1.0));
    let (letters, place) = (glyphs(&mut game, "W"), rect(&game, icon));
    let (first, last) = (letters[0].1, letters[letters.len() - 1].1);
    assert!(is_drawn(&game, icon) && (place.width() / place.height() - 3.0).abs() < 0.1);
    let gaps = [place.min.x - first.x, last.x - place.max.x];
    assert!(
        gaps.iter().all(|gap| (12.0..22.0).contains(gap)),
        "{gaps:?}"
    );
    assert!((place.center().y - first.y).abs() < 3.0);
}

#[test]
fn a_button_is_the_one_bound_to_its_action_on_the_device_in_use() {
    let yarn = "Press [button=backlog/], or [button=jump/]";
    let mut game = themed(script(yarn), r#"icons: {"pad:A": "a.png"}"#);
    let mut labels = game.world_mut().resource_mut::<ButtonLabels>();
    labels.names.insert("jump".into(), "A".into());
    game.run_for(seconds(1.0));
    labelled(&mut game, "Press L, or A");
    assert!(find_text(&mut game, "A").is_some() && game.all::<ImageNode>().is_empty());

    let mut pad = Gamepad::default();
    pad.analog_mut().set(GamepadAxis::LeftStickX, 1.0);
    game.world_mut().spawn(pad);
    game.run_for(seconds(0.1));
    labelled(&mut game, "Press LB, or A");
    let picture = game.only::<ImageNode>();
    assert!(is_drawn(&game, picture) && find_text(&mut game, "A").is_none());
}

#[test]
fn an_icon_may_be_the_whole_line_and_an_unknown_one_is_reported() {
    warnings();
    let mut game = themed(script("[icon=ask/][icon=nothing/]"), "");
    game.run_for(seconds(0.1));
    let icons = named(&mut game, "Inline icon");
    assert!(icons.len() == 1 && is_drawn(&game, icons[0]));
    assert!(warnings().concat().contains("no icon `nothing`"));
}

#[test]
fn a_speech_bubble_has_icons_too() {
    let yarn = "title: Start\n---\nBaker: Hi.\n===\ntitle: Hint\nbark: greeting\n---\nPress [button=talk/] now.\n===\n";
    let mut game = themed(script(yarn), "");
    game.request(EndConversation::default());
    game.run_for(seconds(3.0));
    let baker = game.actor("Baker");
    game.request(PlayBark::new("Hint", baker));
    game.run_for(seconds(0.2));
    labelled(&mut game, "Press E now.");
    let (bubble, icon) = (
        game.only::<SpeechBubble>(),
        named(&mut game, "Inline icon")[0],
    );
    assert!(is_drawn(&game, icon) && holds(rect(&game, bubble), rect(&game, icon)));
}
