//! A language model in a running game, played by a server on loopback.

mod free_talk;
mod lines;
#[expect(dead_code, reason = "the crate's own tests fail in more ways")]
#[path = "../../../greenroom_improvise/tests/improvise/mock.rs"]
mod mock;

use crate::{audio::tone, support::*};
use bevy_greenroom::{
    Improvising, SubmitText, TextEntry,
    improvise::{Improviser, Server, Tier},
};
use mock::Mock;

const LORE: &str = "
title: Lore
lore: Miller
---
<<declare $trusted = false>>
You run the mill.
===
title: Secret
lore: Miller
when: $trusted
---
The key is under the millstone.
===
title: Greet
bark: greeting
---
Good day. #improvise
===
";

fn unassisted(script: &str) -> TestGame {
    let script = format!("title: Start\n---\n{script}\n===\n{LORE}");
    let game = TestGame::builder().script(&script);
    let game = game.file("voice/en/price.wav", tone(&[(1.0, 0.5)]));
    game.with(listen::<LineEventReached>)
        .with(listen::<VoiceStarted>)
        .build()
}

fn mill(script: &str) -> (TestGame, Mock) {
    let (mut game, mock) = (unassisted(script), Mock::start());
    let tier = Tier::new(Server::new(&mock.url).unwrap(), "any");
    let improviser = Improviser::default().with_tier(tier);
    game.insert_resource(Improvising::new(improviser).with_typed_options());
    (game, mock)
}

/// With the clock stopped, so that a busy machine misses no deadline.
fn next_line(game: &mut TestGame) -> CurrentLine {
    let conversation = game.conversation().unwrap();
    game.load_until(|world| world.get::<CurrentLine>(conversation).is_some());
    game.on_conversation::<CurrentLine>().unwrap().clone()
}

fn say(game: &mut TestGame, text: &str) {
    let entry = game.only::<TextEntry>();
    game.request(SubmitText::new(entry, text));
}

/// Each entry's words, with a star for a model's.
fn backlog(game: &TestGame) -> Vec<String> {
    let story = game.world().resource::<ActiveStory>().story().unwrap();
    let lines = game.world().resource::<Backlog>().entries();
    let show = |entry: &BacklogEntry| {
        let line = entry.line(story).unwrap();
        let star = if line.is_improvised() { "*" } else { "" };
        format!("{star}{}", story.text(&line, story.base_locale()).text())
    };
    lines.map(show).collect()
}

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/v2/typed");

fn sample_game() -> TestGame {
    let mut game = TestGame::builder().on_disk(SAMPLE, "mill.yarn").build();
    game.world_mut()
        .spawn((Actor::new("Miller"), Talkable::new("Start")));
    game
}

/// How the sample was made.
fn play_the_sample() -> Save {
    let (mut game, mock) = (sample_game(), Mock::start());
    let tier = Tier::new(Server::new(&mock.url).unwrap(), "any");
    game.insert_resource(Improvising::new(Improviser::default().with_tier(tier)));
    game.talk_to("Miller");
    for (typed, reply) in [("Jo", "One sack is 3 pennies."), ("Why?", "No rain.")] {
        game.advance();
        say(&mut game, typed);
        mock.call().say(reply);
        next_line(&mut game);
    }
    game.save()
}

#[test]
fn the_sample_save_with_own_facts_and_unwritten_words_opens_whole() {
    play_the_sample()
        .write(format!("{SAMPLE}/save.json"))
        .unwrap(); // ONCE
    for save in [
        Save::read(format!("{SAMPLE}/save.json")).unwrap(),
        play_the_sample(),
    ] {
        let mut game = sample_game();
        game.restore(&save);
        assert_eq!(
            backlog(&game).join("|"),
            "Name?|Jo|*One sack is 3 pennies.|Why?|*No rain."
        );
        game.advance();
        next_line(&mut game);
        assert_eq!(
            game.transcript().last().unwrap(),
            "Miller: Visit 1 is over, Jo."
        );
    }
}
