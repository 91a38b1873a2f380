//! Damaged files of the kinds that only the plugin reads. The rest are in `greenroom_fuzz`.

use crate::{
    audio::{capturing, tone},
    dialogue::screen::with_layout,
    formats::{THEME_V2, mill, sample},
    support::*,
};
use greenroom_fuzz::{mangled, tampered};

#[test]
fn a_mangled_theme_is_drawn_or_refused() {
    draw_mangled(&sample("box.theme.ron"));
}

#[test]
fn a_mangled_theme_of_version_2_is_drawn_or_refused() {
    draw_mangled(THEME_V2);
}

fn draw_mangled(theme: &str) {
    const THEMES: u64 = 300;
    let name = |seed| format!("{seed}.theme.ron");
    let mut game =
        TestGame::builder().script("Miller: [color=flour]Well?[/color]\n-> Buy #kind:trade\n-> Go");
    for seed in 0..THEMES {
        game = game.file(&name(seed), mangled(theme, seed));
    }
    let game = game.file("box.theme.ron", sample("box.theme.ron"));
    let mut game = game.with(with_layout).build();
    game.talk_to("Miller");
    game.advance();
    let mut loaded = 0;
    for seed in 0..THEMES {
        game.request(LoadTheme::new(name(seed)));
        let state = |world: &World| {
            let server = world.resource::<AssetServer>();
            server.load_state(server.get_path_id(name(seed)).unwrap())
        };
        game.load_until(|world| state(world).is_failed() || state(world).is_loaded());
        game.step();
        loaded += u32::from(state(game.world()).is_loaded());
        let panel = game.only::<DialogueBox>();
        let size = game.world().get::<ComputedNode>(panel).unwrap().size;
        assert!(
            size.is_finite() && size.min_element() > 0.0,
            "{}",
            name(seed)
        );
    }
    assert!((10..290).contains(&loaded), "{loaded}");
}

#[test]
fn mangled_mouth_cues_shape_the_mouth_or_give_way_to_loudness() {
    const LINES: u64 = 120;
    let formats = [
        ("tsv", "0.00\tF\n0.05\tD\n0.20\tX\n"),
        (
            "json",
            r#"{"mouthCues": [{"start": 0.0, "end": 0.1, "value": "F"}, {"start": 0.1, "value": "D"}]}"#,
        ),
    ];
    let script = String::from_iter((0..LINES).map(|line| format!("Baker: Hm. #line:l{line}\n")));
    let mut game = capturing(&script).frame_rate(20);
    for (line, (kind, cues)) in (0..LINES).zip(formats.into_iter().cycle()) {
        game = game
            .file(&format!("voice/en/l{line}.wav"), tone(&[(0.3, 0.5)]))
            .file(&format!("voice/en/l{line}.{kind}"), mangled(cues, line));
    }
    let mut game = game.build();
    give(&mut game, "Baker", Mouth::default());
    game.talk_to("Baker");
    let mut cued = 0;
    for _ in 0..LINES {
        game.run_for(seconds(0.1));
        let mouth = game.world().get::<Mouth>(game.actor("Baker")).unwrap();
        assert!(mouth.is_speaking() && (0.0..1.01).contains(&mouth.openness()));
        cued += u32::from(mouth.viseme().is_some());
        game.advance();
    }
    assert!((10..110).contains(&cued), "{cued}");
}

#[test]
fn a_tampered_save_is_refused_or_plays_to_an_end() {
    let whole = sample("save.json").parse().unwrap();
    let mut game = mill().frame_rate(4).with(listen::<StoryRestored>).build();
    for seed in 0..150 {
        let bytes = tampered(&whole, 40, seed).to_string();
        let Ok(save) = Save::from_bytes(bytes.as_bytes()) else {
            continue;
        };
        game.restore(&save);
        let greet = PlayBark::new("Greet", game.actor("Keeper"));
        game.world_mut().trigger(greet);
        game.world_mut().trigger(TogglePanel(Panel::Backlog));
        game.run_for(seconds(0.5));
        game.world_mut().trigger(Navigate::Back);
        let again = game.save();
        assert_eq!(Save::from_bytes(&again.to_bytes()).unwrap(), again);
        let mut frames = 0..100;
        while !game.holds().is_empty() {
            assert!(
                frames.next().is_some(),
                "seed {seed} holds {:?}",
                game.holds()
            );
            game.world_mut().trigger(SkipLines::to_choice());
            game.world_mut().trigger(AcceptRoll);
            match game.on_conversation::<CurrentChoices>() {
                Some(choices) => game.choose(choices.options.len() - 1),
                None => game.request(SkipSequence::default()),
            }
        }
        assert!(game.camera().pose.affine().is_finite(), "seed {seed}");
    }
    assert!(heard::<StoryRestored>(&game).len() > 30);
}
