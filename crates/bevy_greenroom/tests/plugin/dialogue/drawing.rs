//! The box, on real layout.

use super::{screen::*, *};
use bevy::input::ButtonState;
use bevy::text::TextLayoutInfo;

fn drawn(yarn: &str) -> TestGame {
    talking(script(yarn).with(with_layout))
}

fn glyphs(game: &TestGame, text: Entity) -> Vec<(Vec2, Vec2)> {
    let glyphs = game
        .world()
        .get::<TextLayoutInfo>(text)
        .unwrap()
        .glyphs
        .iter();
    glyphs
        .map(|glyph| (glyph.position, glyph.atlas_info.rect.size()))
        .collect()
}

fn colors(game: &TestGame, text: Entity) -> Vec<Color> {
    let spans = game.world().get::<Children>(text).unwrap().iter();
    spans
        .map(|span| game.world().get::<TextColor>(span).unwrap().0)
        .collect()
}

fn load_theme(game: &mut TestGame, is_in: impl Fn(&World, &DialogueTheme) -> bool) {
    game.request(LoadTheme::new("a.theme.ron"));
    game.load_until(|world| is_in(world, world.resource()));
    game.step();
}

const ARABIC: &str = "وجه جديد! وفي عشية عيد الفوانيس أيضًا، يا له من صباح جميل.";

fn arabic(yarn: &str) -> TestGame {
    let font = include_bytes!("../../../../../assets/fonts/NotoSansArabic-Medium.ttf");
    let theme = r#"(version: 1, locale_typefaces: {"ar": (regular: "ar.ttf")})"#;
    let builder = translated(
        yarn,
        "ar",
        &format!("a = {ARABIC}\nb = نعم\nspeaker-Baker = أوديل"),
    );
    let builder = builder
        .file("ar.ttf", font.as_slice())
        .file("a.theme.ron", theme);
    let mut game = builder.with(with_layout).build();
    load_theme(&mut game, |world, theme| {
        let mut typefaces = theme.locale_typefaces.values();
        typefaces.any(|typeface| world.resource::<Assets<Font>>().contains(&typeface.regular))
    });
    speak(&mut game, "ar");
    game.request(StartConversation::new("Start"));
    game
}

#[test]
fn no_glyph_moves_or_changes_its_form_as_a_line_is_typed() {
    let mut game = arabic("Baker: Hello #line:a");
    let line = text(&mut game, ARABIC);
    let at_first = glyphs(&game, line);
    assert!(colors(&game, line).iter().all(Color::is_fully_transparent));
    game.run_for(seconds(0.3));
    let alphas = Vec::from_iter(colors(&game, line).iter().map(|color| -color.alpha()));
    assert!(alphas.is_sorted() && alphas[0] != alphas[alphas.len() - 1]);
    game.run_for(seconds(2.0));
    assert!(!colors(&game, line).iter().any(Color::is_fully_transparent));
    assert_eq!(glyphs(&game, line), at_first);

    // The same words in one piece, as Bevy shapes them unaided.
    let typed = game.world().entity(line);
    let (font, layout, height) =
        typed.components::<(&TextFont, &TextLayout, &bevy::text::LineHeight)>();
    let node = Node {
        width: px(rect(&game, line).width()),
        ..default()
    };
    let whole = (Text::new(ARABIC), font.clone(), *layout, *height, node);
    let whole = game.world_mut().spawn(whole).id();
    game.step();
    let forms = |glyphs: Vec<(Vec2, Vec2)>| {
        Vec::from_iter(glyphs.into_iter().map(|g| g.1).filter(|size| size.x > 2.0))
    };
    assert_eq!(forms(glyphs(&game, whole)), forms(at_first));
}

#[test]
fn right_to_left_text_gets_a_mirrored_box() {
    let mut game = arabic("Baker: Hello #line:a\n-> Yes #line:b");
    game.advance();
    let panel = game.only::<DialogueBox>();
    let middle = rect(&game, panel).center().x;
    let [name, number, option] = ["أوديل", "1", "نعم"].map(|words| {
        let found = text(&mut game, words);
        rect(&game, found).min.x + glyphs(&game, found)[0].0.x
    });
    assert!(middle < option && option < number && middle < name);
    assert!(middle_of(&mut game, "السجل").x < middle);
}

#[test]
fn text_is_32_pixels_at_1080p_and_twice_that_at_the_largest_setting() {
    let mut game = talking(script("Hello").window(1920, 1080).with(with_layout));
    for (scale, pixels) in [(1.0, 32.0), (2.0, 64.0)] {
        settings(&mut game).text_scale = scale;
        game.step();
        let line = text(&mut game, "Hello");
        let size = game.world().get::<TextFont>(line).unwrap().font_size;
        assert!((size.eval(vec2(1920.0, 1080.0), 16.0) - pixels).abs() < 0.01);
    }
}

#[test]
fn the_reserved_region_is_within_the_bottom_38_percent() {
    let mut game = drawn("Hello");
    let region = game.only::<ReservedRegion>();
    assert!(game.world().get::<ReservedRegion>(region).unwrap().0.min.y >= 0.62);
}

#[test]
fn the_default_colours_have_enough_contrast_and_a_dark_one_in_markup_is_lifted() {
    let mut theme = DialogueTheme::default();
    assert_eq!(theme.contrast_faults(), []);
    theme.muted = Color::srgb(0.4, 0.4, 0.4);
    assert_eq!(theme.contrast_faults()[0].0, "muted");

    let mut game = drawn("[color=\"000080\"]a[/color][em]b[/em]c");
    game.run_for(seconds(0.2));
    let line = text(&mut game, "abc");
    let colors = colors(&game, line);
    assert_eq!(colors[1..], [theme.accent, theme.text]);
    theme.muted = colors[0];
    assert!(theme.contrast_faults().is_empty() && colors[0] != theme.text);
}

#[test]
fn a_name_in_another_script_is_drawn_with_another_of_the_themes_fonts() {
    let font = include_bytes!("../../../../../assets/fonts/ZenMaruGothic-Bold.ttf");
    let theme = r#"(version: 1, locale_typefaces: {"ja": (regular: "ja.ttf")})"#;
    let builder = script("Hello.\nHello, さくら.").file("ja.ttf", font.to_vec());
    let mut game = talking(builder.file("a.theme.ron", theme).with(with_layout));
    load_theme(&mut game, |world, theme| {
        let mut typefaces = theme.locale_typefaces.values();
        typefaces.any(|typeface| world.resource::<Assets<Font>>().contains(&typeface.regular))
    });
    game.run_for(seconds(1.0));
    game.advance();
    game.run_for(seconds(2.0));
    let line = text(&mut game, "さくら");
    assert!(!super::village::lacks_a_glyph(&game, line));
}

#[test]
fn no_japanese_character_is_left_alone_on_the_last_row() {
    let font = include_bytes!("../../../../../assets/fonts/ZenMaruGothic-Bold.ttf");
    let lines = (20..40).map(|length| format!("{}。\n", "あ".repeat(length)));
    let builder = script(&String::from_iter(lines))
        .file("ja.ttf", font.to_vec())
        .file(
            "a.theme.ron",
            r#"(version: 1, typeface: (regular: "ja.ttf"))"#,
        );
    let mut game = talking(builder.with(with_layout));
    load_theme(&mut game, |world, theme| {
        let fonts = world.resource::<Assets<Font>>();
        theme.typeface.regular.path().is_some() && fonts.contains(&theme.typeface.regular)
    });
    let mut last_rows = Vec::new();
    while game.conversation().is_some() {
        game.run_for(seconds(2.0));
        let line = text(&mut game, "あ");
        let mut letters = glyphs(&game, line);
        letters.retain(|(_, size)| size.x > 4.0);
        let (last, _) = letters[letters.len() - 1];
        let on_last_row = letters.iter().filter(|(at, _)| last.y - at.y < 20.0);
        last_rows.push(on_last_row.count());
        game.advance();
    }
    assert_eq!(last_rows.iter().min(), Some(&4), "{last_rows:?}");
}

#[test]
fn ruby_sits_over_its_base() {
    let mut game = drawn("Say [ruby=\"kuh\"]WWW[/ruby] now");
    game.run_for(seconds(0.5));
    let (line, ruby) = (text(&mut game, "Say WWW"), text(&mut game, "kuh"));
    let (middle, size) = glyphs(&game, line)[5];
    let (base, ruby) = (rect(&game, line).min + middle, rect(&game, ruby));
    assert!((ruby.center().x - base.x).abs() < 3.0, "{ruby:?} {base}");
    assert!(ruby.center().y < base.y - size.y / 2.0);
}

#[test]
fn a_theme_file_sets_colours_and_portraits_by_mood_and_a_missing_font_hides_no_text() {
    let theme = r##"(version: 1, accent: "#80C0FF", typeface: (regular: "gone.ttf"),
        speakers: {"Baker": (portraits: {"default": "calm.png", "happy": "glad.png"})})"##;
    let builder = script("Baker: One #mood:happy\nBaker: Two #mood:odd").file("a.theme.ron", theme);
    let mut game = talking(builder.with(with_layout));
    load_theme(&mut game, |_, theme| {
        theme.accent == Color::srgb_u8(0x80, 0xC0, 0xFF)
    });
    for (words, file) in [("One", "glad.png"), ("Two", "calm.png")] {
        let (portrait, line) = (game.only::<ImageNode>(), text(&mut game, words));
        let picture = &game.world().get::<ImageNode>(portrait).unwrap().image;
        assert_eq!(picture.path().unwrap().to_string(), file);
        assert_eq!(glyphs(&game, line).len(), 3);
        game.advance();
    }
}

#[test]
fn a_broken_theme_is_refused_with_its_place_and_one_saved_on_windows_is_not() {
    let utf16 = "\u{FEFF}(\r\n version: 1,\r\n text_size: 40,\r\n)".encode_utf16();
    let builder = script("Hi").file(
        "a.theme.ron",
        Vec::from_iter(utf16.flat_map(u16::to_le_bytes)),
    );
    let mut game = builder
        .file("b.theme.ron", "(version: 1,\n accent: \"gold\")")
        .build();
    load_theme(&mut game, |_, theme| theme.text_size == 40.0);
    game.request(LoadTheme::new("b.theme.ron"));
    let state = |world: &World| {
        let server = world.resource::<AssetServer>();
        server.load_state(server.get_path_id("b.theme.ron").unwrap())
    };
    game.load_until(|world| state(world).is_failed());
    let error = format!("{:?}", state(game.world()));
    assert!(
        error.contains("b.theme.ron:2") && error.contains("is not a colour"),
        "{error}"
    );
    assert_eq!(game.world().resource::<DialogueTheme>().text_size, 40.0);
}

#[test]
fn options_are_hidden_greyed_with_a_reason_dimmed_or_shown_with_their_odds() {
    let mut game = drawn(
        "<<declare $charm = 2>>\n<<declare $well_fed = true>>\n-> Again #kind:ask\n    <<jump Start>>\n\
         -> Secret <<if false>>\n-> [reason=\"No key\"/]Unlock <<if false>>\n\
         -> Haggle #check:charm:10 #bonus:well_fed:+1",
    );
    let theme = DialogueTheme::default();
    let color = |game: &mut TestGame, words| {
        let found = text(game, words);
        colors(game, found)[0]
    };
    assert_eq!(
        [color(&mut game, "Again"), color(&mut game, "Unlock")],
        [theme.text, theme.muted]
    );
    assert_eq!(
        (
            find_text(&mut game, "Secret"),
            named(&mut game, "Kind").len()
        ),
        (None, 2)
    );
    for words in [
        "No key",
        "58%",
        "Charm\u{A0}+2 · Well fed\u{A0}+1 · Needs 10 on 2d6",
    ] {
        text(&mut game, words);
    }
    game.choose(0);
    assert_eq!(color(&mut game, "Again"), theme.muted);
}

#[test]
fn a_long_list_scrolls_to_the_highlight_and_by_finger_without_choosing() {
    let mut game = drawn(&String::from_iter(
        (1..=20).map(|n| format!("-> Loaf {n}.\n")),
    ));
    let is_in_view = |game: &mut TestGame, words| {
        let (list, option) = (named(game, "Options")[0], text(game, words));
        holds(rect(game, list), rect(game, option))
    };
    game.run_for(seconds(1.0));
    assert!(is_in_view(&mut game, "Loaf 1.") && !is_in_view(&mut game, "Loaf 20."));
    let start = middle_of(&mut game, "Loaf 4.");
    touch(&mut game, &[start, start - Vec2::Y * 80.0]);
    assert!(!is_in_view(&mut game, "Loaf 1.") && chosen(&game).is_empty());
    game.tap(KeyCode::ArrowUp);
    assert!(is_in_view(&mut game, "Loaf 20."));
}

#[test]
fn an_icon_that_is_scrolled_away_is_not_drawn() {
    let mut game = drawn(&String::from_iter(
        (1..=20).map(|n| format!("-> Loaf {n}. #kind:agree\n")),
    ));
    let ends_drawn = |game: &mut TestGame| {
        game.run_for(seconds(0.5));
        let icons = named(game, "Kind");
        [icons[0], icons[19]].map(|icon| is_drawn(game, icon))
    };
    assert_eq!(ends_drawn(&mut game), [true, false]);
    game.tap(KeyCode::ArrowUp);
    assert_eq!(ends_drawn(&mut game), [false, true]);
}

const WHEEL: &str = "Baker: Well?\n-> [short=\"Rye\"/]The dark one, please. #wheel\n-> Whichever is the freshest today.";

#[test]
fn the_wheel_shows_the_full_line_behind_the_label_that_is_pointed_at() {
    let mut game = drawn(WHEEL);
    game.advance();
    text(&mut game, "Well?");
    text(&mut game, "Whichever is the…");
    assert_eq!(find_text(&mut game, "The dark one"), None);
    game.run_for(seconds(1.0));
    game.tap(KeyCode::ArrowRight);
    text(&mut game, "freshest today");
    let rye = middle_of(&mut game, "The dark one, please.");
    touch(&mut game, &[rye]);
    text(&mut game, "The dark one");
    assert_eq!(chosen(&game), [""; 0]);
    touch(&mut game, &[rye]);
    assert_eq!(chosen(&game), ["The dark one, please."]);
}

#[test]
fn clicking_through_lines_never_takes_the_option_that_opens_under_the_pointer() {
    let mut game = drawn("Baker: Well?\n-> Rye");
    game.advance();
    let place = middle_of(&mut game, "Rye");
    game.request(EndConversation::default());
    game.request(StartConversation::new("Start"));
    point(&mut game, place);
    for _ in 0..10 {
        click(&mut game);
        game.run_for(seconds(0.3));
    }
    assert_eq!(game.choices(), ["Rye"]);
    point(&mut game, place + Vec2::X * 5.0);
    click(&mut game);
    assert_eq!(chosen(&game), ["Rye"]);
}

#[test]
fn the_click_that_takes_the_last_option_does_nothing_else() {
    let mut game = drawn("-> Farewell");
    game.run_for(seconds(1.0));
    let place = middle_of(&mut game, "Farewell");
    point(&mut game, place);
    mouse(&mut game, ButtonState::Pressed);
    game.run_for(seconds(0.5));
    assert_eq!(game.ended(), [EndReason::Finished]);
    assert!(game.world().resource::<Held>().input);
    mouse(&mut game, ButtonState::Released);
    assert!(!game.world().resource::<Held>().input);
}

#[test]
fn the_arrow_points_to_a_speaker_only_while_they_are_off_screen() {
    let mut game = drawn("Baker: Over here.");
    let bearing = |game: &mut TestGame, looking_at: Vec3| {
        let camera = game.only::<StoryCamera>();
        game.world_mut()
            .get_mut::<Transform>(camera)
            .unwrap()
            .look_at(looking_at, Vec3::Y);
        game.run_for(seconds(0.1));
        let arrow = named(game, "Speaker arrow")[0];
        let way = game.world().get::<UiTransform>(arrow).unwrap().rotation.cos;
        is_drawn(game, arrow).then_some(way.round())
    };
    let ways = [0.0, -12.0, 12.0].map(|x| bearing(&mut game, vec3(x, 2.0, 0.0)));
    assert_eq!(ways, [None, Some(1.0), Some(-1.0)]);
}
