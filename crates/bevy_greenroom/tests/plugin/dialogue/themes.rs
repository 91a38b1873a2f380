//! What a theme of version 2 sets: parts, layout, tones and sounds.

use super::{screen::*, village::box_region, *};
use crate::audio::tone;
use bevy_greenroom::interface::ThemeChoices;

const MENU: &str = "Baker: Well?\n-> Rye\n-> Spelt";
/// The text's size in the test's window.
const UNIT: f32 = 32.0 * 720.0 / 1080.0;

fn with_theme(builder: TestGameBuilder, fields: &str) -> TestGame {
    let builder = builder.file("a.theme.ron", format!("(version: 2,\n{fields})"));
    let builder = builder
        .file("a.png", png(64, 48))
        .file("b.png", png(64, 48));
    builder.with(with_pictures).build()
}

pub fn themed(builder: TestGameBuilder, fields: &str) -> TestGame {
    let mut game = with_theme(builder, fields);
    wear(&mut game, "a.theme.ron").unwrap();
    game.request(StartConversation::new("Start"));
    game
}

#[track_caller]
fn place(game: &mut TestGame, name: &str) -> Rect {
    let node = named(game, name)[0];
    rect(game, node)
}

fn picture_of(game: &TestGame, node: Entity) -> Option<String> {
    let image = &game.world().get::<ImageNode>(node)?.image;
    Some(image.path()?.to_string())
}

fn fill(game: &mut TestGame) -> Color {
    let panel = game.only::<DialogueBox>();
    game.world().get::<BackgroundColor>(panel).unwrap().0
}

#[test]
fn a_picture_is_sliced_at_the_texts_scale_and_mirrored_with_the_language() {
    let parts = r#"parts: {Box: (picture: "a.png", slice: [1, 2, 3, 4], resolution: 64)}"#;
    let mut game = themed(translated("Hi #line:a", "ar", "a = Hi"), parts);
    for (locale, borders) in [("en", [4.0, 2.0, 1.0, 3.0]), ("ar", [2.0, 4.0, 1.0, 3.0])] {
        speak(&mut game, locale);
        let panel = game.only::<DialogueBox>();
        let image = game.world().get::<ImageNode>(panel).unwrap();
        let NodeImageMode::Sliced(slicer) = &image.image_mode else {
            panic!("it is not sliced");
        };
        assert_eq!(
            (slicer.border, image.flip_x),
            (borders.into(), locale == "ar")
        );
        assert!((slicer.max_corner_scale - UNIT / 64.0).abs() < 0.001);
        assert_eq!(fill(&mut game), Color::NONE);
    }
}

#[test]
fn the_highlight_changes_an_options_picture_and_moves_nothing() {
    let parts = r#"parts: {Option: (picture: "a.png", padding: [0.5]), HighlightedOption: (picture: "b.png")}"#;
    let mut game = themed(script(MENU), parts);
    game.advance();
    let rows = named(&mut game, "Option");
    let before = rect(&game, rows[1]);
    for pictures in [["b.png", "a.png"], ["a.png", "b.png"]] {
        game.tap(KeyCode::ArrowDown);
        assert_eq!(
            [0, 1].map(|it| picture_of(&game, rows[it]).unwrap()),
            pictures
        );
        assert_eq!(rect(&game, rows[1]), before);
    }
    assert!(before.height() > 2.2 * UNIT);
}

#[test]
fn a_missing_or_oversliced_picture_is_reported_with_its_place_and_the_part_stays_plain() {
    for (style, fault) in [
        (r#"picture: "gone.png""#, "from this theme's folder"),
        (
            r#"picture: "a.png", slice: [24]"#,
            "no middle in 64 by 48 pixels",
        ),
    ] {
        warnings();
        let mut game = themed(script("Hi"), &format!("parts: {{\nBox: ({style})}}"));
        let logged = warnings().concat();
        assert!(
            logged.contains("a.theme.ron:3:16") && logged.contains(fault),
            "{logged}"
        );
        assert_eq!(
            fill(&mut game),
            DialogueTheme::default().panel.with_alpha(0.97)
        );
    }
    themed(script("Hi"), r#"sounds: {Move: (file: "gone.wav")}"#);
    assert!(
        warnings()
            .concat()
            .contains("a.theme.ron:2:23: `gone.wav` did not load")
    );
}

#[test]
fn a_mistake_is_refused_with_its_file_its_line_and_a_remedy() {
    for (fields, remedy) in [
        ("parts: {Boxx: ()}", "did you mean `Box`?"),
        (
            "parts: {Box: (padding: [1, 2, 3])}",
            "[top, right, bottom, left]",
        ),
        ("parts: {Box: (slice: [8])}", "add `picture"),
        ("layout: (width: 3)", "from 12 to 200"),
        ("layout: (toolbar: [Backlg])", "did you mean `Backlog`?"),
        (r#"extends: "gone.theme.ron""#, "from this theme's folder"),
        (r#"extends: "a.theme.ron""#, "remove one `extends`"),
    ] {
        let refusal = wear(&mut with_theme(script("Hi"), fields), "a.theme.ron").unwrap_err();
        assert!(
            refusal.contains("a.theme.ron:2") && refusal.contains(remedy),
            "{refusal}"
        );
    }
    let old = script("Hi").file(
        "old.theme.ron",
        "(version: 1,\n// No layout: yet.\nlayout: ())",
    );
    let refusal = wear(&mut old.build(), "old.theme.ron").unwrap_err();
    assert!(
        refusal.contains("old.theme.ron:3") && refusal.contains("`version: 2`"),
        "{refusal}"
    );
}

#[test]
fn a_theme_keeps_what_it_extends_with_paths_from_that_files_folder() {
    let base = r##"(version: 1, text_size: 40, options: Wheel,
        speakers: {"Baker": (color: "#FFFFFF", portraits: {"default": "baker.png"})})"##;
    let builder = script("Baker: Hi").file("base/b.theme.ron", base);
    let own =
        r##"extends: "base/b.theme.ron", text_size: 30, speakers: {"Baker": (color: "#FFFF00")}"##;
    let mut game = themed(builder, own);
    let theme = game.world().resource::<DialogueTheme>();
    assert_eq!(
        (theme.text_size, theme.options),
        (30.0, OptionLayout::Wheel)
    );
    assert_eq!(
        theme.speakers["Baker"].color,
        Some(Color::srgb(1.0, 1.0, 0.0))
    );
    let portrait = named(&mut game, "Portrait")[0];
    assert_eq!(picture_of(&game, portrait).unwrap(), "base/baker.png");
}

#[test]
fn the_box_takes_its_place_width_and_padding_and_reserves_that_part_of_the_screen() {
    let fields =
        "layout: (edge: Top, align: End, width: 24, margin: 3), parts: {Box: (padding: [3])}";
    let mut game = themed(translated("Hi #line:a", "ar", "a = Hi"), fields);
    for (locale, left) in [("en", 1280.0 - 27.0 * UNIT), ("ar", 3.0 * UNIT)] {
        speak(&mut game, locale);
        let (panel, line) = (place(&mut game, "Dialogue box"), place(&mut game, "Line"));
        let wanted = [left, 3.9 * UNIT, 24.0 * UNIT, 3.07 * UNIT];
        let found = [
            panel.min.x,
            panel.min.y,
            panel.width(),
            line.min.y - panel.min.y,
        ];
        assert!(
            Vec4::from(found).abs_diff_eq(wanted.into(), 1.0),
            "{found:?}"
        );
        let (region, window) = (box_region(&mut game), vec2(1280.0, 720.0));
        assert!(holds(
            Rect::from_corners(region.min * window, region.max * window),
            panel
        ));
        assert!(region.width() < 0.5 && region.max.y < 0.8);
    }
}

#[test]
fn options_that_stand_apart_leave_the_box_as_it_was_and_are_reserved_while_they_show() {
    let mut game = themed(
        script(MENU),
        "layout: (options: Apart(align: End, width: 15))",
    );
    let before = place(&mut game, "Dialogue box");
    game.advance();
    game.run_for(seconds(1.0));
    let menu = place(&mut game, "Menu");
    assert_eq!(place(&mut game, "Dialogue box"), before);
    assert!(menu.max.y < before.min.y && (menu.max.x - before.max.x).abs() <= 1.0);
    assert_eq!(game.all::<ReservedRegion>().len(), 2);
    let spelt = middle_of(&mut game, "Spelt");
    touch(&mut game, &[spelt]);
    assert_eq!(chosen(&game), ["Spelt"]);
    assert_eq!(game.all::<ReservedRegion>().len(), 1);
}

#[test]
fn a_portrait_goes_inside_or_stands_behind_the_box_in_its_own_shape() {
    let drawn = |layout: &str| {
        let speakers = r#"speakers: {"Baker": (portraits: {"default": "a.png"})}"#;
        themed(
            script(MENU),
            &format!("layout: (portraits: {layout}), {speakers}"),
        )
    };
    let mut game = drawn("Inside(side: End, size: 6)");
    let (portrait, line) = (place(&mut game, "Portrait"), place(&mut game, "Line"));
    assert!(portrait.min.x > line.max.x && portrait.width() == 128.0);
    assert_eq!(named(&mut drawn("Hidden"), "Portrait"), []);

    let mut game = drawn("Standing(side: End, height: 18)");
    game.advance();
    assert_eq!(
        place(&mut game, "Portrait"),
        Rect::new(768.0, 336.0, 1280.0, 720.0)
    );
    assert_eq!(game.all::<ReservedRegion>().len(), 2);
    game.choose(0);
    assert_eq!(named(&mut game, "Portrait"), []);
}

#[test]
fn a_typed_answer_has_the_boxs_place_and_the_panels_picture() {
    let yarn = "<<declare $name = \"Robin\">>\nBaker: Name?\n<<type_answer name 8>>";
    let mut game = themed(
        script(yarn),
        r#"layout: (edge: Top, width: 40), parts: {Panel: (picture: "a.png")}"#,
    );
    let before = place(&mut game, "Dialogue box");
    game.advance();
    game.run_for(seconds(0.1));
    let entry = named(&mut game, "Text entry")[0];
    assert_eq!(
        (rect(&game, entry).min, picture_of(&game, entry).unwrap()),
        (before.min, "a.png".into())
    );
}

#[test]
fn the_toolbar_has_the_buttons_that_the_theme_lists_in_that_order() {
    let mut game = themed(script("Hi"), "layout: (toolbar: [Settings, Auto])");
    let buttons = game.all::<Interaction>().len();
    let [first, second] = ["Dialogue settings", "Auto-advance"].map(|it| middle_of(&mut game, it));
    assert!(buttons == 2 && first.x < second.x);
    assert_eq!(
        named(
            &mut themed(script("Hi"), "layout: (toolbar: [])"),
            "Toolbar"
        ),
        []
    );
}

#[test]
fn a_player_who_asks_for_a_solid_background_gets_one_behind_subtitles() {
    let mut game = themed(script("Hi"), r##"parts: {Box: (fill: "#00000000")}"##);
    assert_eq!(fill(&mut game).alpha(), 0.0);
    settings(&mut game).background_opacity = 1.0;
    game.step();
    assert_eq!(fill(&mut game), DialogueTheme::default().panel);
}

#[test]
fn contrast_is_checked_only_for_colours_in_use() {
    let faults = |fields: &str| {
        let game = themed(script("Hi"), fields);
        let faults = game.world().resource::<DialogueTheme>().contrast_faults();
        Vec::from_iter(faults.into_iter().map(|it| it.0)).join(" ")
    };
    let light =
        r##"panel: "#FFF", text: "#000", muted: "#444", accent: "#800", on_accent: "#FFF""##;
    assert_eq!(faults(light), "");
    assert_eq!(
        faults(&format!(r##"{light}, colors: {{"red": "#FAA"}}"##)),
        "red"
    );

    // With no plate, a speaker's colour is that of their name.
    let dark_name = r##"on_accent: "#FFF", speakers: {"Baker": (color: "#204")}"##;
    assert_eq!(faults(dark_name), "on_accent");
    let no_plate = r##"parts: {NamePlate: (fill: "#0000")}"##;
    assert_eq!(
        faults(&format!("{dark_name}, {no_plate}")),
        "Baker on_accent"
    );

    let no_box = r##"parts: {Box: (fill: "#0000")}"##;
    assert_eq!(faults(no_box), "text_outline");
    assert_eq!(faults(&format!(r##"{no_box}, text_outline: "#000""##)), "");
    assert_eq!(
        faults(&format!(r##"{no_box}, text_outline: "#666""##)),
        "muted accent"
    );
}

#[test]
fn an_option_keeps_its_tones_place_on_the_wheel_and_the_keys_go_round_as_it_is_drawn() {
    let yarn = "-> No #tone:cold\n-> Hm\n-> Yes #kind:agree\n-> Never #tone:cold\n\
                Baker: Sure?\n-> Yes #kind:agree\n-> No #tone:cold #kind:agree";
    let tones = r#"options: Wheel, tones: {"agree": TopEnd, "cold": BottomEnd, "sly": TopStart}"#;
    let mut game = themed(script(yarn), tones);
    game.run_for(seconds(0.5));
    let visited = [(); 4].map(|()| {
        game.tap(KeyCode::ArrowDown);
        game.on_conversation::<Selection>()
            .unwrap()
            .highlighted
            .unwrap()
    });
    assert_eq!(visited, [1, 3, 2, 0]);
    for _ in 0..2 {
        let [yes, no] = ["Yes", "No"].map(|it| middle_of(&mut game, it));
        let middle = place(&mut game, "Wheel").center();
        assert_eq!(
            [yes, no].map(|it| (it - middle).signum()),
            [vec2(1.0, -1.0), Vec2::ONE]
        );
        game.choose(0);
        if game.line().is_some() {
            game.advance();
        }
    }
}

#[derive(Resource, Default)]
struct Played(Vec<String>);

#[test]
fn each_moment_plays_its_one_sound() {
    let cues = [
        "Open", "Advance", "Options", "Move", "Choose", "Roll", "Passed", "Close",
    ];
    let yarn =
        "<<declare $charm = 20>>\nOne\nTwo\n-> Rye\n-> Spelt\nThree\n-> Try #check:charm:3\nFour";
    let mut builder = script(yarn).with(|app| {
        let note =
            |on: On<Add, StorySound>, sounds: Query<&StorySound>, mut all: ResMut<Played>| {
                if let SoundSource::File(path) = &sounds.get(on.entity).unwrap().source {
                    all.0.push(path.to_string().replace(".wav", ""));
                }
            };
        app.init_resource::<Played>().add_observer(note);
    });
    for cue in cues {
        builder = builder.file(&format!("{cue}.wav"), tone(&[(0.05, 0.5)]));
    }
    let sounds = cues.map(|cue| format!("{cue}: (file: \"{cue}.wav\")"));
    let mut game = themed(builder, &format!("sounds: {{{}}}", sounds.join(",")));
    game.advance();
    game.advance();
    game.tap(KeyCode::ArrowDown);
    game.choose(0);
    game.advance();
    game.choose(0);
    game.run_for(seconds(1.2));
    game.request(AcceptRoll);
    game.advance();
    assert_eq!(
        game.world().resource::<Played>().0.join(" "),
        "Open Advance Options Move Choose Options Roll Passed Advance Close"
    );
}

#[test]
fn the_settings_switch_among_the_themes_on_offer() {
    let builder = translated("Hi", "en", "theme-large = Large")
        .file("small.theme.ron", "(version: 1, text_size: 20)")
        .file("large.theme.ron", "(version: 2, text_size: 40)");
    let mut game = builder.with(with_layout).build();
    let mut themes = game.world_mut().resource_mut::<ThemeChoices>();
    themes.chosen = Some("theme-of-an-older-build".into());
    themes.offer("theme-small", "small.theme.ron");
    themes.offer("theme-large", "large.theme.ron");
    game.load_until(|world| world.resource::<DialogueTheme>().text_size == 20.0);
    game.request(TogglePanel(Panel::Settings));
    game.tap(KeyCode::ArrowRight);
    game.load_until(|world| world.resource::<DialogueTheme>().text_size == 40.0);
    labelled(&mut game, "Style: Large");
    let chosen = &game.world().resource::<ThemeChoices>().chosen;
    assert_eq!(chosen.as_deref(), Some("theme-large"));
}

#[test]
fn a_caption_points_to_a_sound_that_is_off_screen_even_when_its_source_is_gone() {
    for (version, x, wanted) in [
        (2, 9.0, Some(1.0)),
        (2, -9.0, Some(-1.0)),
        (2, 0.0, None),
        (1, 9.0, None),
    ] {
        let builder = translated("Hi", "en", "bang = A bang").file("bang.wav", tone(&[(0.2, 0.5)]));
        let builder = builder.file("a.theme.ron", format!("(version: {version})"));
        let mut game = builder.with(with_layout).build();
        wear(&mut game, "a.theme.ron").unwrap();
        settings(&mut game).captions = true;
        let door = game
            .world_mut()
            .spawn(Transform::from_xyz(x, 1.0, 0.0))
            .id();
        game.step();
        game.world_mut()
            .spawn(StorySound::file("bang.wav").at(door).captioned("bang"));
        game.run_for(seconds(0.1));
        game.world_mut().despawn(door);
        game.run_for(seconds(0.1));
        text(&mut game, "A bang");
        let arrow = named(&mut game, "Sound arrow")
            .pop()
            .filter(|&it| is_drawn(&game, it));
        let way = arrow.map(|it| {
            game.world()
                .get::<UiTransform>(it)
                .unwrap()
                .rotation
                .cos
                .round()
        });
        assert_eq!(way, wanted, "{version} {x}");
    }
}
