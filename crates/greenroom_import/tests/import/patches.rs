//! A save means what it meant, after the story has been patched.

mod random;
mod script;

use std::{sync::Arc, time::Duration};

use greenroom_import::load_files;
use greenroom_story::{NoFunctions, Note, Report, Runner, Save, Story, StoryState, bark};

use crate::reading::{Reader, codes, loaded, node, only_error};

fn titled(title: &str, body: &str) -> String {
    node(body).replace("title: Start", &format!("title: {title}"))
}

fn try_story(
    script: &str,
    renamed: &str,
) -> Result<greenroom_import::Loaded, greenroom_story::Diagnostics> {
    let list = format!("(version: 1, sources: [\"a.yarn\"],\nrenamed: ({renamed}))");
    load_files(
        "a.story.ron",
        &[("a.story.ron", &*list), ("a.yarn", script)],
    )
}

#[track_caller]
fn story(script: &str, renamed: &str) -> Arc<Story> {
    Arc::new(loaded(try_story(script, renamed)).story)
}

/// A save made after playing `Start`.
fn played(script: &str, choices: &[usize]) -> Save {
    let mut reader = Reader::new(story(script, ""));
    reader.play("Start", choices);
    Save::from_bytes(&Save::new(&reader.state).to_bytes()).unwrap()
}

/// The save as release 0.1 would have written it.
fn of_first_release(save: &Save) -> Save {
    let mut json = serde_json::to_value(save).unwrap();
    json.as_object_mut().unwrap().remove("traces").unwrap();
    serde_json::from_value(json).unwrap()
}

fn open(save: &Save, story: Arc<Story>) -> (Reader, Vec<Note>) {
    let (state, report) = save.state(story.clone());
    let reader = Reader {
        state,
        ..Reader::new(story)
    };
    (reader, report.notes().cloned().collect())
}

fn case_of(state: &StoryState, fact: &str) -> String {
    let mut cases = state.story().fact_cases(fact);
    let found = cases.find(|(_, value)| Some(*value) == state.get(fact).as_ref());
    found.unwrap().0.into()
}

fn allies(cases: &str, body: &str) -> String {
    let cases = String::from_iter(cases.split(',').map(|case| format!("<<case {case}>>\n")));
    node(&format!(
        "<<enum Ally>>\n{cases}<<endenum>>\n<<declare $ally = Ally.Nobody>>\n{body}"
    ))
}

fn with_the_witch() -> Save {
    played(
        &allies("Nobody,Smith,Witch", "<<set $ally = Ally.Witch>>"),
        &[],
    )
}

#[test]
fn an_enum_fact_keeps_its_case_whatever_value_that_has_now() {
    for cases in [
        "Nobody,Priest,Smith,Witch",
        "Witch,Nobody",
        r#"Nobody = "n",Witch = "w""#,
    ] {
        let (reader, notes) = open(&with_the_witch(), story(&allies(cases, "Hi."), ""));
        assert_eq!(
            (case_of(&reader.state, "ally"), notes),
            ("Witch".into(), vec![])
        );
    }
}

#[test]
fn a_case_outlasts_a_chapter_that_does_not_declare_its_fact() {
    let (between, _) = open(&with_the_witch(), story(&node("Hi."), ""));
    let back = story(&allies("Nobody,Priest,Smith,Witch", "Hi."), "");
    let (reader, _) = open(&Save::new(&between.state), back);
    assert_eq!(case_of(&reader.state, "ally"), "Witch");
}

#[test]
fn a_case_that_is_promised_for_later_is_kept_by_name_too() {
    let promise = r#"<<call set_later("ally", Ally.Witch, 5)>>"#;
    let save = played(&allies("Nobody,Smith,Witch", promise), &[]);
    let (mut reader, _) = open(
        &save,
        story(&allies("Nobody,Priest,Smith,Witch", "Hi."), ""),
    );
    reader.state.pass_time(std::time::Duration::from_secs(6));
    assert_eq!(case_of(&reader.state, "ally"), "Witch");
}

#[test]
fn a_case_that_is_gone_is_reported_unless_its_rename_is_declared() {
    let declared = r#"cases: {"Ally.Witch": "Ally.Seer"}"#;
    for (cases, renamed, case, reported) in [
        ("Nobody,Priest,Smith", "", "Nobody", 1),
        ("Nobody,Smith,Seer", "", "Seer", 1),
        ("Seer,Nobody,Smith", declared, "Seer", 0),
    ] {
        let (reader, notes) = open(&with_the_witch(), story(&allies(cases, "Hi."), renamed));
        assert_eq!(
            (&*case_of(&reader.state, "ally"), notes.len()),
            (case, reported)
        );
        assert!(
            notes
                .iter()
                .all(|note| note.to_string().contains("`Witch`"))
        );
    }
}

const GIFT: &str = "<<declare $gold = 0>>\n<<once>>\n<<set $gold += 50>>\nBaker: A gift. #line:g\n<<endonce>>\n{$gold} #line:b";

fn untagged(script: &str) -> String {
    let lines = script
        .lines()
        .map(|line| line.split(" #line:").next().unwrap());
    Vec::from_iter(lines).join("\n")
}

#[test]
fn a_once_stays_used_up_when_lines_are_added_or_another_tool_tags_them() {
    let longer = GIFT.replace(
        "Baker: A",
        "Baker: Wait. #line:w\nBaker: Here. #line:h\nBaker: A",
    );
    let wrapped = GIFT.replace(
        "Baker: A gift. #line:g",
        "=> Baker: A gift. #line:g\n=> Baker: Yours.",
    );
    for (old, new) in [
        (GIFT.into(), longer.clone()),
        (untagged(GIFT), GIFT.into()),
        (untagged(GIFT), longer.clone()),
        (untagged(GIFT), untagged(&longer)),
    ] {
        let save = played(&node(&old), &[]);
        for save in [of_first_release(&save), save] {
            let (mut reader, _) = open(&save, story(&node(&new), ""));
            assert_eq!(reader.play("Start", &[]), ["50"], "{old}\nto\n{new}");
        }
    }
    for new in [GIFT.replace("#line:", "#line:x"), untagged(GIFT), wrapped] {
        let (mut reader, notes) = open(&played(&node(GIFT), &[]), story(&node(&new), ""));
        assert_eq!(
            (reader.play("Start", &[]), notes),
            (vec!["50".into()], vec![])
        );
    }
}

#[test]
fn a_once_that_is_guessed_at_or_lost_is_reported() {
    let save = played(&node(GIFT), &[]);
    let reworded = GIFT.replace("A gift. #line:g", "For you. #line:f");
    let (mut reader, notes) = open(&save, story(&node(&reworded), ""));
    assert_eq!(reader.play("Start", &[]), ["50"]);
    assert_eq!(notes, [Note::OnceGuessed("Start".into())]);
    let (_, notes) = open(&save, story(&node(&reworded.replace("50", "60")), ""));
    assert_eq!(notes, [Note::OnceLost("Start".into())]);
}

#[test]
fn a_new_once_is_not_used_up_by_an_old_one_that_says_the_same() {
    let gift = |what| format!("<<once>>\nHere.\n<<give {what}>>\n<<endonce>>\n");
    let save = played(&node(&gift("bread")), &[]);
    let (mut reader, _) = open(&save, story(&node(&(gift("sword") + &gift("bread"))), ""));
    assert_eq!(reader.play("Start", &[]), ["Here.", "<<give sword>>"]);
}

#[test]
fn which_of_two_twins_was_used_up_is_a_guess() {
    let nod = "<<once>>\nHm.\n<<endonce>>\n";
    let (mut reader, notes) = open(&played(&node(nod), &[]), story(&node(&nod.repeat(2)), ""));
    assert_eq!(reader.play("Start", &[]), ["Hm."]);
    assert_eq!(notes, [Note::OnceGuessed("Start".into())]);
}

#[test]
fn a_check_that_was_tried_cannot_be_tried_again_after_it_is_tagged() {
    let old = "<<declare $charm = 1>>\n-> Haggle. #check:charm:30\n-> Pay.";
    let new = old.replace("Haggle.", "Haggle. #line:haggle");
    let (mut reader, notes) = open(&played(&node(old), &[1]), story(&node(&new), ""));
    assert_eq!(
        (&*reader.play("Start", &[2])[0], notes),
        ("-> (Haggle.) / Pay.", vec![])
    );
}

#[test]
fn declared_renames_carry_values_visits_and_promises_over() {
    let old = untagged(GIFT) + "\n<<call set_on_visit(\"gold\", 7, \"Start\")>>";
    let new = titled("Shop", &untagged(GIFT).replace("gold", "coins"));
    let renamed = r#"facts: {"$gold": "money", "money": "coins"}, talks: {"Start": "Shop"}"#;
    let save = played(&node(&old), &[]);
    let (mut reader, notes) = open(&save, story(&new, renamed));
    assert_eq!(
        (reader.state.get("coins"), reader.state.visits("Shop")),
        (Some(50.into()), 1)
    );
    assert_eq!(
        (reader.play("Shop", &[]), notes),
        (vec!["7".into()], vec![])
    );

    let same_fact = titled("Shop", &untagged(GIFT));
    let (mut reader, _) = open(
        &of_first_release(&save),
        story(&same_fact, r#"talks: {"Start": "Shop"}"#),
    );
    assert_eq!(
        (reader.state.visits("Shop"), reader.play("Shop", &[])),
        (1, vec!["7".into()])
    );
}

#[test]
fn a_rename_must_lead_from_a_name_that_is_gone_to_one_that_is_there() {
    for (renamed, words) in [
        (r#"facts: {"old": "glod"}"#, "no stored fact has that name"),
        (r#"talks: {"Start": "Start"}"#, "still has that name"),
        (r#"talks: {"A": "B"}, cases: {}"#, "no talk has that name"),
        (r#"fact: {}"#, "fact"),
    ] {
        let error = only_error(try_story(&node(GIFT), renamed));
        assert!(error.message().contains(words), "{error}");
        assert_eq!((error.file(), error.line()), ("a.story.ron", 2));
    }
    assert!(try_story(&node(GIFT), r#"talks: {"A": "B", "B": "A"}"#).is_err());
}

const ASIDE: &str = "Miller: One more thing.\nMiller: The key is under the mat.";

/// Saves on the first line of `old`'s `Aside`, and gives the rest as `new` plays it.
fn resumed(old: &str, new: &str) -> (Vec<String>, Report) {
    let mut reader = Reader::new(story(old, ""));
    let mut runner = reader.start("Aside");
    reader.next(&mut runner);
    let (mut reader, _) = open(&Save::new(&reader.state), story(new, ""));
    let foreseen = runner.save().report(&reader.state);
    let (runner, report) = Runner::restore(&runner.save(), &mut reader.state, &mut reader.game);
    assert_eq!(foreseen, report);
    (
        runner.map_or(vec![], |mut it| reader.finish(&mut it, &[])),
        report,
    )
}

#[test]
fn a_renamed_untagged_talk_is_found_by_its_outline() {
    let new = titled("Other", "Miller: Good day.") + &titled("Whisper", &format!("Psst.\n{ASIDE}"));
    let (rest, report) = resumed(&titled("Aside", ASIDE), &new);
    assert_eq!(rest, ["Miller| The key is under the mat."]);
    assert!(
        report.to_string().contains("`Whisper` is like it"),
        "{report}"
    );
}

#[test]
fn a_talk_whose_lines_all_have_new_ids_goes_on_from_the_same_line() {
    let tagged = |id: &str| {
        format!("Miller: One more thing. #line:{id}1\nMiller: Under the mat. #line:{id}2")
    };
    for title in ["Aside", "Whisper"] {
        let (rest, report) = resumed(&titled("Aside", &tagged("a")), &titled(title, &tagged("b")));
        assert_eq!(rest, ["Miller| Under the mat."]);
        assert!(
            report
                .to_string()
                .ends_with("line `b1` took the place of `a1`"),
            "{report}"
        );
    }
}

#[test]
fn a_deleted_talk_is_not_mistaken_for_a_twin_that_was_there_all_along() {
    let twin = titled("Twin", ASIDE);
    let (rest, report) = resumed(&(titled("Aside", ASIDE) + &twin), &twin);
    assert_eq!(
        (rest.len(), report.notes().next()),
        (0, Some(&Note::TalkGone("Aside".into())))
    );
}

#[test]
fn another_chapter_is_no_patch_and_the_first_is_remembered_after_it() {
    let (mut reader, _) = open(&played(&node(GIFT), &[]), story(&node(GIFT), ""));
    let second =
        "<<declare $gold = 0>>\n<<once>>\n<<set $gold += 50>>\nSailor: Wages.\n<<endonce>>";
    for (script, gold) in [(second, 100), (GIFT, 100)] {
        reader.state.rebind(Arc::default());
        assert!(reader.state.rebind(story(&node(script), "")).is_empty());
        reader.play("Start", &[]);
        assert_eq!(reader.state.get("gold"), Some(gold.into()));
    }
}

#[test]
fn checking_against_the_old_story_names_each_risk_and_its_place() {
    let old = allies(
        "Nobody,Smith,Witch",
        &format!("{GIFT}\n<<declare $met = false>>"),
    ) + &titled("Aside", ASIDE)
        + &titled("Cut", "Bye.");
    assert!(story(&old, "").check_against(&story(&old, "")).is_empty());
    let new = (old
        .replace("gold", "coins")
        .replace("= false", "= 0")
        .replace("Witch", "Seer"))
    .replace("A gift. #line:g", "For you.")
    .replace("Aside", "Whisper")
    .replace(&titled("Cut", "Bye."), "");
    let found = story(&new, "").check_against(&story(&old, ""));
    let mut kinds = codes(&found);
    kinds.sort_unstable();
    let all = [
        "case-gone",
        "fact-gone",
        "fact-retyped",
        "line-id-gone",
        "once-lost",
        "talk-gone",
        "talk-renamed",
    ];
    assert_eq!(kinds, all, "{found}");
    assert!(
        found
            .iter()
            .all(|it| it.file() == "a.yarn" && it.line() > 0),
        "{found}"
    );
    assert!(
        found.to_string().contains(r#"facts: {"gold": "coins"}"#),
        "{found}"
    );

    let renamed = r#"facts: {"gold": "coins"}, talks: {"Aside": "Whisper"}, cases: {"Ally.Witch": "Ally.Seer"}"#;
    assert_eq!(
        story(&new, renamed).check_against(&story(&old, "")).len(),
        4
    );
    let inserted = story(
        &old.replace("<<case Smith", "<<case Priest>>\n<<case Smith"),
        "",
    );
    assert_eq!(
        codes(&inserted.check_against(&story(&old, ""))),
        ["case-renumbered"]
    );
}

#[test]
fn checking_against_the_old_story_names_each_lost_case_once() {
    let old = story(&allies("Smith,Nobody,Witch", "Hi."), "");
    let new = story(&allies("A,B,C", "Hi.").replace("Nobody", "A"), "");
    assert_eq!(codes(&new.check_against(&old)), ["case-gone"; 3]);
}

#[test]
fn talks_that_are_all_renamed_are_told_apart_by_more_than_the_lines_that_they_share() {
    let town = |prefix: &str| {
        let talk = |it| {
            titled(
                &format!("{prefix}{it}"),
                &format!("Hello.\nI live at {it}.\nGoodbye."),
            )
        };
        story(&String::from_iter((0..200).map(talk)), "")
    };
    let found = town("Town").check_against(&town("Village"));
    assert_eq!(codes(&found), ["talk-renamed"; 200]);
    for (index, warning) in found.iter().enumerate() {
        let entry = format!(r#""Village{index}": "Town{index}""#);
        assert!(warning.to_string().contains(&entry), "{warning}");
    }
}

#[test]
fn what_a_bark_remembers_or_shares_follows_its_fact_and_its_case() {
    let barks = "\
title: Greet\nbark: greeting\nwhen: always\nremember: $ally = Ally.Witch\nshare: $talk = Ally.Witch for 900\n---\nHello. #line:hello\n===
title: Greet\nwhen: $ally == Ally.Witch\n---\nYou again. #line:again\n===\n";
    let old = allies("Nobody,Smith,Witch", "<<declare $talk = Ally.Nobody>>") + barks;
    let new = (old.replace("<<case Smith", "<<case Priest>>\n<<case Smith"))
        .replace("Witch", "Seer")
        .replace("$ally", "$friend")
        .replace("$talk", "$rumour");
    let renamed =
        r#"facts: {"ally": "friend", "talk": "rumour"}, cases: {"Ally.Witch": "Ally.Seer"}"#;
    let mut scene = bark::Scene::default();
    let guard = bark::SpeakerId(0);
    scene
        .speakers
        .push(bark::Speaker::new(guard, "Guard", [0.0; 3]));
    let greet = |arbiter: &mut bark::Arbiter, state: &mut StoryState| {
        arbiter.request(bark::Request::new("Greet", guard));
        match &arbiter.update(Duration::from_secs(1000), &scene, state, &mut NoFunctions)[..] {
            [bark::Event::Played(said)] => said.lines[0].id().to_string(),
            events => panic!("{events:?}"),
        }
    };
    let (mut arbiter, mut state) = (bark::Arbiter::new(0), StoryState::new(story(&old, ""), 0));
    assert_eq!(greet(&mut arbiter, &mut state), "hello");
    let mut save = Save::new(&state);
    save.set_section("barks", &arbiter.save()).unwrap();

    let (mut state, _) = save.state(story(&new, renamed));
    arbiter.restore(save.section("barks").unwrap().unwrap());
    assert_eq!(case_of(&state, "rumour"), "Seer");
    assert_eq!(greet(&mut arbiter, &mut state), "again");
    assert_eq!(case_of(&state, "rumour"), "Nobody");
}
