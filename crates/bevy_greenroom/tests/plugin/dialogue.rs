//! Reading, choosing, and the box that draws them.

mod access;
mod choosing;
mod drawing;
mod letters;
mod panels;
mod reading;
pub mod screen;
mod themes;
mod typing;
mod version_1;
pub mod village;

use crate::support::*;
use bevy_greenroom::testing::TestGameBuilder;

fn settings(game: &mut TestGame) -> Mut<'_, ReadingSettings> {
    game.world_mut().resource_mut()
}

fn speak(game: &mut TestGame, locale: &str) {
    game.insert_resource(TextLocale(Some(locale.parse().unwrap())));
    game.step();
}

/// A script with one Fluent translation.
fn translated(script: &str, locale: &str, fluent: &str) -> TestGameBuilder {
    let story =
        format!(r#"(version: 1, sources: ["test.yarn"], locales: {{"{locale}": ["a.ftl"]}})"#);
    let builder = TestGame::builder().file("test.story.ron", story);
    builder.script(script).file("a.ftl", fluent)
}

fn talking(builder: TestGameBuilder) -> TestGame {
    let mut game = builder.build();
    game.request(StartConversation::new("Start"));
    game
}

fn script(script: &str) -> TestGameBuilder {
    TestGame::builder().script(script)
}

fn chosen(game: &TestGame) -> Vec<String> {
    let all = game.transcript().into_iter();
    all.filter_map(|line| Some(line.strip_prefix("chose ")?.to_owned()))
        .collect()
}
