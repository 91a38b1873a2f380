use glam::Vec3;
use greenroom_schedule::{Waypoint, save_waypoints, write_waypoints};

use crate::support::{PATH, compile};

const TEXT: &str = r#"// The square.
(
    version: 1,
    waypoints: {
        // By the pump.
        "well": (area: "square", at: (1.0, 0.0, 2.50), links: ["gate"]), // wet
        "gate": (
            area: "square",
            at: (9, 0, 0), // measured
            facing: -90,
        ),
    },
)
"#;

fn waypoint(name: &str) -> Waypoint {
    compile(TEXT).unwrap().waypoint(name).unwrap().clone()
}

#[test]
fn writing_back_what_is_there_changes_no_byte() {
    let mut gate = waypoint("gate");
    gate.facing = Some(270.00002);
    gate.position.y = -0.00001;
    assert_eq!(
        write_waypoints(PATH, TEXT, &[waypoint("well"), gate]).unwrap(),
        TEXT
    );
}

#[test]
fn only_the_fields_that_changed_are_rewritten() {
    let (mut well, mut gate) = (waypoint("well"), waypoint("gate"));
    well.links.clear();
    well.edge = true;
    gate.position.x = 9.25;
    gate.facing = None;
    gate.activity = Some("guard".into());
    let expected = TEXT
        .replace(r#"links: ["gate"]"#, "edge: true")
        .replace("(9, 0, 0)", "(9.25, 0, 0)")
        .replace("facing: -90", r#"activity: "guard""#);
    assert_eq!(
        write_waypoints(PATH, TEXT, &[well, gate]).unwrap(),
        expected
    );
}

#[test]
fn a_new_waypoint_goes_last_with_the_files_indentation_and_line_endings() {
    let bench = Waypoint::new("bench", "square", Vec3::new(0.1234, 0.0, 30.0));
    let line = "        \"bench\": (area: \"square\", at: (0.123, 0, 30)),\n";
    let expected = TEXT.replace("    },\n", &format!("{line}    }},\n"));
    let written = write_waypoints(PATH, &TEXT.replace('\n', "\r\n"), &[bench]);
    assert_eq!(written.unwrap(), expected.replace('\n', "\r\n"));
}

#[test]
fn any_name_can_be_added_to_a_file_of_any_shape() {
    let mut odd = Waypoint::new("a \"b\" \\ // 井\n", "inn)", Vec3::ONE);
    odd.facing = Some(12.5);
    for text in [
        "(version: 1)",
        "(version: 1 /* , */ ,)",
        "(\n\tversion: 1 // no comma\n)",
        "(version: 1, waypoints: {})",
        "(version: 1, waypoints: { // none yet\n})",
        r#"(version: 1, waypoints: {"x": (area: "inn", at: (0, 0, 0))})"#,
        TEXT,
    ] {
        let written = write_waypoints(PATH, text, &[odd.clone()]).unwrap();
        let schedules = compile(&written).unwrap_or_else(|errors| panic!("{written}\n{errors}"));
        assert_eq!(schedules.waypoint(&odd.name), Some(&odd));
    }
}

#[test]
fn every_change_of_fields_reads_back_in_every_layout() {
    let fields = [
        r#"links: ["b"]"#,
        "edge: true",
        "facing: 10",
        r#"activity: "sit""#,
    ];
    for (gap, end) in [
        (", ", ""),
        (", ", ","),
        (",\n  ", "\n"),
        (",\n  ", ",\n"),
        (" // c\n, ", ""),
    ] {
        for (before, after) in (0..16).flat_map(|a| (0..16).map(move |b| (a, b))) {
            let text = |mask: usize| {
                let chosen = (0..4)
                    .filter(|bit| mask >> bit & 1 == 1)
                    .map(|bit| fields[bit]);
                let mut all = Vec::from_iter(chosen);
                all.splice(
                    all.len() / 2..all.len() / 2,
                    [r#"area: "x""#, "at: (0, 0, 0)"],
                );
                let b = r#""b": (area: "x", at: (1, 0, 0))"#;
                format!(
                    "(version: 1, waypoints: {{ \"a\": ({}{end}), {b} }})",
                    all.join(gap)
                )
            };
            let read = |text: &str| {
                let facts = greenroom_story::StoryState::default();
                let schedules =
                    greenroom_schedule::Schedules::compile(facts.story(), [(PATH, text)]);
                let schedules = schedules.unwrap_or_else(|errors| panic!("{text}\n{errors}"));
                schedules.waypoint("a").unwrap().clone()
            };
            let wanted = read(&text(after));
            let written = write_waypoints(PATH, &text(before), std::slice::from_ref(&wanted));
            assert_eq!(read(&written.unwrap()), wanted);
        }
    }
}

#[test]
fn nothing_is_written_into_a_broken_file_or_from_a_broken_waypoint() {
    assert!(write_waypoints(PATH, "(version: 1, waypoints: {", &[waypoint("well")]).is_err());
    assert!(write_waypoints(PATH, TEXT, &[Waypoint::new("lost", "x", Vec3::NAN)]).is_err());
    assert!(write_waypoints(PATH, TEXT, &[waypoint("well"), waypoint("well")]).is_err());
}

#[test]
fn a_file_on_disk_keeps_its_encoding_and_a_missing_one_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(PATH);
    let mut gate = waypoint("gate");
    gate.position.x = 7.0;
    save_waypoints(&path, &[gate.clone()]).unwrap();
    let made = compile(&std::fs::read_to_string(&path).unwrap()).unwrap();
    assert_eq!(made.waypoint("gate").unwrap().position, gate.position);

    let utf16 = |text: &str| {
        Vec::from_iter(
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes),
        )
    };
    std::fs::write(&path, utf16(TEXT)).unwrap();
    save_waypoints(&path, &[gate]).unwrap();
    assert_eq!(
        std::fs::read(&path).unwrap(),
        utf16(&TEXT.replace("(9, 0, 0)", "(7, 0, 0)"))
    );
}
