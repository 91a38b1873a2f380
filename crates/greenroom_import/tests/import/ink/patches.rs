//! What `check --against` says of an edit.

use super::{story, story_of};

const INK: &str = "\
VAR gold = 0
LIST bag = bun, pie
-> shop
== shop
- (top) Welcome. // #line:hi
{One|Two} so far, {top} in all. // #line:count
* [Gift]
  ~ gold += 50
  Take this.
* (chat) [Chat]
  Nice day.
+ [Leave] -> END
- -> top
";

const YARN: &str = "\
title: shop
---
<<declare $gold = 0>>
Welcome. #line:hi
So far. #line:count
-> Gift <<once>>
    <<set $gold += 50>>
    Take this.
-> Chat <<once>>
    Nice day.
-> Leave
    <<stop>>
<<jump shop>>
===
";

/// The codes of the warnings, sorted.
fn warnings(path: &str, old: &str, edits: &[(&str, &str)]) -> Vec<String> {
    let edit = |text: String, (was, now): &(&str, &str)| text.replace(was, now);
    let new = edits.iter().fold(old.to_owned(), edit);
    assert_ne!(new, old);
    let found = story_of(&[(path, &new)]).check_against(&story_of(&[(path, old)]));
    let mut codes = Vec::from_iter(found.into_iter().map(|it| {
        assert!(
            it.file() == path && it.line() > 0 && it.remedy().is_some(),
            "{it}"
        );
        it.code().to_owned()
    }));
    codes.sort();
    codes
}

#[test]
fn an_edit_gets_the_warnings_that_it_gets_in_yarn() {
    for (edits, expected) in [
        (&[("Nice day.", "Nice day.\n    Is it not?")][..], &[][..]),
        (&[("shop", "store")], &["talk-renamed"]),
        (&[("gold", "coins")], &["fact-gone"]),
        (&[("line:hi", "line:hello")], &["line-id-gone"]),
        (&[("Gift", "Present")], &["line-id-gone", "once-guessed"]),
        (&[("Chat", "Talk")], &["line-id-gone", "once-guessed"]),
        (&[("Take this", "Have this")], &["once-guessed"]),
        (
            &[("* [Gift", "+ [Gift"), ("Gift <<once>>", "Gift")],
            &["once-lost"],
        ),
    ] {
        assert_eq!(warnings("a.ink", INK, edits), expected, "{edits:?}");
        assert_eq!(warnings("a.yarn", YARN, edits), expected, "{edits:?}");
    }
}

#[test]
fn what_only_ink_remembers_is_warned_of_too() {
    let of = |edits: &[_]| warnings("a.ink", INK, edits);
    assert_eq!(of(&[("pie", "tart")]), ["item-gone"]);
    assert_eq!(of(&[("top", "again")]), ["count-gone"]);
    assert_eq!(
        of(&[
            ("bag = bun, pie", "bag = tart, pie, bun"),
            ("One|", "None|One|")
        ]),
        [""; 0]
    );
    assert_eq!(of(&[("gold = 0", "gold = \"\"")]), ["fact-retyped"]);
    let untagged = INK.replace(" // #line:count", "");
    assert_eq!(
        warnings("a.ink", &untagged, &[("so far", "yet")]),
        ["count-gone"]
    );
}

#[test]
fn renames_that_are_declared_leave_nothing_to_warn_of() {
    let list = r#"(version: 1, sources: ["a.ink"],
        renamed: (talks: {"shop": "store"}, facts: {"gold": "coins"}))"#;
    let new = INK.replace("shop", "store").replace("gold", "coins");
    let found = story_of(&[("a.story.ron", list), ("a.ink", &new)]).check_against(&story(INK));
    assert!(found.is_empty(), "{found}");
}
