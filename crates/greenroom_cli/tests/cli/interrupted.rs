//! No command that writes can destroy work, however it is stopped.

use std::collections::BTreeMap;
use std::fs;

use crate::desk::{Desk, node};
use crate::loc::files;

/// Each command, with its files in the order that they take their places.
const COMMANDS: [(&str, &[&str]); 9] = [
    ("tag .", &["a.yarn", "b.yarn"]),
    (
        "loc import . back.csv",
        &["locales/fr/s.ftl", "s.story.ron", "locales/fr.lock.json"],
    ),
    ("loc lock . --locale de", &["locales/de.lock.json"]),
    ("loc export . --locale de --out out.csv", &["out.csv"]),
    (
        "vo script . --out scripts",
        &["scripts/Ann.csv", "scripts/Bob.csv"],
    ),
    ("vo lock .", &["voice/en.lock.json"]),
    ("graph . --out flow.dot", &["flow.dot"]),
    ("definitions . --out game.ysls.json", &["game.ysls.json"]),
    (
        "import s.story.ron --out new",
        &[
            "new/s.flow.ron",
            "new/s.ftl",
            "new/s.de.ftl",
            "new/voice/en/hi.ogg",
            "new/s.story.ron",
        ],
    ),
];

fn studio() -> Desk {
    Desk::with(&[
        (
            "s.story.ron",
            r#"(version: 1, sources: ["a.yarn", "b.yarn"], locales: {"de": ["de.csv"]})"#,
        ),
        ("a.yarn", &node("Ann: Hi. #line:hi\nAnn: Bye.")),
        ("b.yarn", &node("Bob: Hm.").replace("Start", "Other")),
        ("de.csv", "id,text\nline:hi,Ann: Hallo."),
        ("back.csv", "id,translation (fr)\nhi,Salut."),
        ("voice/en/hi.ogg", "a take"),
    ])
}

fn all(desk: &Desk) -> BTreeMap<String, Vec<u8>> {
    files(&desk.path(""))
}

#[test]
fn a_write_that_fails_leaves_every_file_as_it_was() {
    for (command, written) in COMMANDS {
        for name in written {
            let desk = studio();
            let path = desk.path(name);
            if let Ok(file) = path.metadata() {
                let mut permissions = file.permissions();
                permissions.set_readonly(true);
                fs::set_permissions(&path, permissions).unwrap();
            } else {
                fs::create_dir_all(&path).unwrap();
            }
            let before = all(&desk);
            desk.run(command)
                .fails_saying(name.rsplit('/').next().unwrap());
            assert_eq!(all(&desk), before, "{command}, stopped at {name}");
        }
    }
}

#[test]
fn a_command_that_was_killed_between_two_files_can_be_run_again() {
    for (command, written) in COMMANDS {
        let whole = studio();
        let before = all(&whole);
        whole.run(command).succeeds();
        let wanted = all(&whole);
        let changed = wanted
            .iter()
            .filter(|(name, bytes)| before.get(*name) != Some(bytes));
        assert_eq!(changed.count(), written.len(), "{command}");
        for done in 1..=written.len() {
            let desk = studio();
            written[..done]
                .iter()
                .for_each(|name| desk.write(name, &wanted[*name]));
            desk.run("check s.story.ron").succeeds();
            desk.run(command).succeeds();
            assert_eq!(all(&desk), wanted, "{command}, killed after {done}");
        }
    }
}

#[test]
fn out_never_replaces_one_of_the_storys_own_files() {
    let desk = studio();
    desk.write("unlisted.yarn", "A draft.");
    let before = all(&desk);
    for command in [
        "loc export . --locale de --out de.csv",
        "loc export . --locale fr --out voice/../de.csv",
        "graph . --out a.yarn",
        "graph . --out s.story.ron",
        "graph . --out unlisted.yarn",
        "definitions . --out de.csv",
    ] {
        desk.run(command).fails_saying("own files");
    }
    assert_eq!(all(&desk), before);
}
