//! Themes of version 1 look as they did. `version_1.txt` was drawn by the code that knew no other.

use super::{screen::*, *};
use bevy::text::TextLayoutInfo;

const SCRIPT: &str = "\
Baker: [wave]Fresh[/wave] [b]today[/b], [button=talk/] [icon=ask/] and still warm. #line:a #remember
-> Rye #kind:agree #line:b
-> [reason=\"Sold out\"/]Spelt <<if false>>
-> Say nothing #silence:9
Baker: And with it?
-> Butter #wheel #kind:agree
-> Jam #kind:refuse
-> Haggle #check:charm:8
<<declare $charm = 2>>";

const THEME: &str = r##"(version: 1, text_size: 36, accent: "#F2AA4C", corner_radius: 0.5,
    speakers: {"Baker": (color: "#A9D6C4", portraits: {"default": "baker.png"})})"##;

/// A line for each node that leaves a mark: its place, its colours, and its glyphs' places.
fn picture(game: &mut TestGame) -> Vec<String> {
    let mut marks = Vec::new();
    for node in game.all::<Node>() {
        let entity = game.world().entity(node);
        let fill = entity.get::<BackgroundColor>().unwrap().0;
        let border = entity.get::<BorderColor>().unwrap().top;
        let glyphs = entity.get::<TextLayoutInfo>().map(|it| {
            let sum = it.glyphs.iter().map(|glyph| glyph.position).sum::<Vec2>();
            (it.glyphs.len(), sum.round().to_array())
        });
        let (is_picture, place) = (entity.contains::<ImageNode>(), rect(game, node));
        let is_blank = fill.alpha() + border.alpha() == 0.0 && glyphs.is_none() && !is_picture;
        // The strokes of icons are too many to list.
        if is_drawn(game, node) && !is_blank && place.size().max_element() > 20.0 {
            let [fill, border] = [fill, border].map(|color| color.to_srgba().to_hex());
            let (corner, size) = (place.min.round(), place.size().round());
            marks.push(format!("{corner} {size} {fill} {border} {glyphs:?}"));
        }
    }
    marks.sort();
    marks
}

fn pictures() -> Vec<String> {
    let mut all = Vec::new();
    for (width, height, scale, locale) in [(1280, 720, 1.0, "en"), (720, 1280, 2.0, "ar")] {
        let builder = translated(SCRIPT, "ar", "b = Rye").file("a.theme.ron", THEME);
        let mut game = builder.window(width, height).with(with_layout).build();
        game.request(LoadTheme::new("a.theme.ron"));
        game.load_until(|world| world.resource::<DialogueTheme>().text_size == 36.0);
        settings(&mut game).text_scale = scale;
        speak(&mut game, locale);
        game.talk_to("Baker");
        for (step, option) in [None, Some(0), None, Some(2), None].into_iter().enumerate() {
            game.run_for(seconds(1.2));
            if option.is_some() {
                game.tap(KeyCode::ArrowDown);
            }
            all.push(format!("# {locale} {step}"));
            all.extend(picture(&mut game));
            match option {
                Some(index) => game.choose(index),
                None if game.line().is_some() => game.advance(),
                None => {}
            }
        }
    }
    all
}

#[test]
fn a_theme_of_version_1_looks_as_it_did() {
    let (now, then) = (pictures(), include_str!("version_1.txt").lines());
    for (now, then) in now.iter().zip(then.clone()) {
        assert_eq!(now, then);
    }
    assert_eq!(now.len(), then.count());
}
