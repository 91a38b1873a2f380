//! Ink and Twine in a running game.

use crate::support::*;

#[test]
fn ink_is_staged_calls_the_game_and_reloads_an_included_file() {
    let main = "INCLUDE shop.ink\nEXTERNAL price()\n-> shop";
    let shop = "== shop\nBaker: That is {price()} pence.\nPlayer: So much?\n-> END";
    let builder = TestGame::builder()
        .file("a.ink", main)
        .file("shop.ink", shop);
    let builder = builder.with(|app| _ = app.add_story_function("price", || 3_u32));
    let mut game = builder.staged().build();
    game.request(StartConversation::new("Start"));
    game.run_for(seconds(0.5));
    assert_eq!(game.line().unwrap(), "That is 3 pence.");
    assert!(staging(&game).shot().is_some());

    game.edit("shop.ink", &shop.replace("So much?", "So little?"));
    assert_eq!(game.line().unwrap(), "That is 3 pence.");
    game.advance();
    assert_eq!(game.line().unwrap(), "So little?");
}

#[test]
fn twine_plays_and_reloads_from_each_container() {
    let twee = ":: Start\nBaker: Bun?\n\n[[Yes->Sold]]\n\n:: Sold\nBaker: There.";
    let html = r#"<tw-storydata name="Buns" startnode="1" format="Harlowe">
<tw-passagedata pid="1" name="Start">Baker: Bun?

[[Yes-&gt;Sold]]</tw-passagedata>
<tw-passagedata pid="2" name="Sold">Baker: There.</tw-passagedata></tw-storydata>"#;
    let json = r#"{"name": "Buns", "startnode": "1", "passages": [
        {"pid": "1", "name": "Start", "text": "Baker: Bun?\n\n[[Yes->Sold]]"},
        {"pid": "2", "name": "Sold", "text": "Baker: There."}]}"#;
    for (file, text) in [("a.twee", twee), ("a.html", html), ("a.json", json)] {
        let mut game = TestGame::builder().file(file, text).build();
        game.request(StartConversation::new("Start"));
        game.edit(file, &text.replace("There.", "Enjoy it."));
        assert_eq!(game.line().unwrap(), "Bun?", "{file}");
        game.advance();
        assert_eq!(game.choices(), ["Yes"], "{file}");
        game.choose(0);
        assert_eq!(game.line().unwrap(), "Enjoy it.", "{file}");
    }
}
