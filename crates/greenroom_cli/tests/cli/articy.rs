//! Every command, on an articy export.

use serde_json::json;

use crate::desk::Desk;
use crate::loc::rows;

fn desk() -> Desk {
    let fragment = |id: u8, text: &str, menu: &str, next: &[u8]| {
        let next = Vec::from_iter(
            next.iter()
                .map(|next| json!({"TargetPin": format!("0x{next}1")})),
        );
        json!({"Type": "DialogueFragment", "Properties": {
            "TechnicalName": format!("DFr_{id}"), "Id": format!("0x{id}0"), "Speaker": "0x90",
            "Text": text, "MenuText": menu, "StageDirections": "softly",
            "InputPins": [{"Id": format!("0x{id}1")}],
            "OutputPins": [{"Id": format!("0x{id}2"), "Connections": next}],
        }})
    };
    let export = json!({
        "GlobalVariables": [{"Namespace": "G", "Variables": [{"Variable": "n", "Type": "Integer", "Value": "3"}]}],
        "Packages": [{"Models": [
            fragment(1, "Well? [sighs]", "", &[2, 3]),
            fragment(2, "I will take them all.", "Take [G.n]", &[]),
            fragment(3, "No.", "", &[]),
            {"Type": "Entity", "Properties": {"TechnicalName": "Chr_Ann", "Id": "0x90", "DisplayName": "Ann"}},
        ]}],
    });
    Desk::with(&[("game.articy.json", export.to_string())])
}

#[test]
fn an_export_is_checked_explored_drawn_and_written_out_to_play_the_same() {
    let desk = desk();
    for command in [
        "check --deny-warnings",
        "explore",
        "graph",
        "tag",
        "definitions",
        "import --out native",
    ] {
        desk.run(&format!("{command} game.articy.json")).succeeds();
    }
    let play = |path| {
        desk.run(&format!("play {path} --start DFr_1 --choose 1"))
            .succeeds()
            .out
    };
    assert!(play("game.articy.json").starts_with("Ann: Well? [sighs]\n  1) Ann: Take 3\n"));
    assert_eq!(play("native"), play("game.articy.json"));
}

#[test]
fn an_export_is_translated_and_recorded_by_articys_ids() {
    let desk = desk();
    desk.run("loc export . --locale fr --out fr.csv --no-interface")
        .succeeds();
    let sheet = rows(&desk, "fr.csv");
    let menu = sheet
        .iter()
        .find(|row| row["id"] == "0x0000000000000020_menu")
        .unwrap();
    assert_eq!((sheet.len(), &*menu["source (en)"]), (5, "Take { $G-n }"));
    desk.write(
        "fr.csv",
        "id,translation (fr)\n0x0000000000000020_menu,Prendre { $G-n }\n0x0000000000000030,Non.",
    );
    desk.run("loc import . fr.csv").succeeds();
    let played = desk
        .run("play . --start DFr_1 --choose 2 --locale fr")
        .succeeds()
        .out;
    assert!(
        played.contains("1) Ann: Prendre 3\n  2) Ann: Non.\n"),
        "{played}"
    );

    desk.run("vo script . --out booth").succeeds();
    let second = &rows(&desk, "booth/Chr_Ann.csv")[1];
    assert_eq!(
        [&*second["cue"], &second["direction"]],
        ["Ann: Well? [sighs]", "softly"]
    );
}
