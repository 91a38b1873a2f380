//! Packs that no writer makes, with a checksum that fits. Random damage seldom makes these.

use std::sync::Arc;

use super::{
    Declared, Reader, Settings, container,
    records::{
        self, Arm, Body, Constant, Entry, Fact, Head, Page, Place, Record, Sizes, Step, Strings,
        Term,
    },
};
use crate::{Diagnostic, Locale, Story};

fn encoded(items: impl IntoIterator<Item = impl serde::Serialize>) -> Vec<u8> {
    (items.into_iter()).fold(Vec::new(), |bytes, it| records::encode(&it, bytes))
}

fn open(records: Vec<u8>) -> Result<Arc<Story>, Diagnostic> {
    let most = usize::MAX;
    let head = Record::Head(Box::new(Head {
        locales: vec![Locale::default()],
        fallbacks: Default::default(),
        renames: Default::default(),
        settings: Settings::default(),
        #[rustfmt::skip]
        sizes: Sizes { nodes: most, arms: most, lines: most, ops: most, ids: most, clips: most },
    }));
    let block = [encoded([head]), records].concat();
    let (facts, functions) = Default::default();
    let reader = Reader::new(
        container::seal(&[block, Vec::new()])?,
        Declared { facts, functions },
    )?;
    Ok(reader.finish(str::to_owned)?.0.into())
}

fn arm(inside: usize) -> Step<'static> {
    #[rustfmt::skip]
    let arm = Arm { when: None, once: false, complexity: 0, weight: 1, option: None, id: None, marks: vec![] };
    Step::Arm(inside as u32, arm.into())
}

fn talk(steps: Vec<Step>) -> Vec<u8> {
    #[rustfmt::skip]
    let body = Body {
        talk: 0, headers: vec![], parameters: vec![], within: None,
        is_tracked: true, is_member: false, is_counted: false,
    };
    let start = encoded([Record::Talk("Start"), Record::Nodes(steps.len() as u32 + 2)]);
    let nodes = [Step::Body(body.into()), arm(steps.len())]
        .into_iter()
        .chain(steps);
    [start, encoded(nodes.map(|step| (Place(0, 0), step)))].concat()
}

#[track_caller]
fn assert_refused(records: Vec<u8>, reason: &str) {
    let error = open(records).unwrap_err();
    assert!(error.message().contains(reason), "{error}");
}

#[test]
fn sizes_that_are_far_too_large_are_not_believed() {
    let story = open(talk(vec![Step::End])).unwrap();
    assert!(story.graph.nodes.items.capacity() < 100);
}

#[test]
fn nesting_that_would_overflow_the_stack_is_refused() {
    let truth = [Term::Literal(Constant::Bool(true))].into_iter();
    let nots = truth.chain((0..100_000).map(|_| Term::Loose("not", 1)));
    assert_refused(talk(vec![Step::Evaluate(nots.collect())]), "nested");

    let levels = (0..1_000).rev();
    let steps = levels.flat_map(|below| [Step::Branch(2 * below as u32 + 1), arm(2 * below)]);
    assert_refused(talk(steps.collect()), "nested");
}

#[test]
fn a_fact_that_is_derived_from_itself_is_refused() {
    let fact = Record::Fact("a", Fact::Named, Place(0, 0));
    assert_refused(
        encoded([fact, Record::Derived(0, vec![Term::Fact(0)])]),
        "itself",
    );
}

#[test]
fn a_fact_that_starts_as_a_billion_items_is_refused() {
    let bound = |number| Term::Literal(Constant::Number(number));
    let ranges = (0..100_000).flat_map(|_| [bound(1.0), bound(10_000.0), Term::Loose("range", 2)]);
    let start = Record::Start(0, ranges.chain([Term::Loose("array", 100_000)]).collect());
    let fact = Record::Fact("a", Fact::Stored(Constant::Text(""), None), Place(0, 0));
    assert_refused(encoded([fact, start]), "too large");
}

#[test]
fn a_goto_into_another_strand_is_refused() {
    let steps = vec![Step::Goto(4), Step::Fork(2), arm(1), Step::Label("in")];
    assert_refused(talk(steps), "leads nowhere");
}

#[test]
fn a_page_whose_messages_loop_or_swell_has_no_text() {
    let swollen = format!("a = {}", "a".repeat(5_000_000));
    for (fluent, text) in [
        ("a = { b }\nb = c", Some("c")),
        ("a = { b }\nb = { a }", None),
        (&swollen, None),
    ] {
        let page = Page {
            entries: vec![Entry::Fluent],
            text: "",
            fluent,
        };
        let bytes = miniz_oxide::deflate::compress_to_vec(&records::encode(&page, Vec::new()), 1);
        let story = open(encoded([
            Record::Ids(Strings("a", vec![1])),
            Record::Deflated(0, 0, &bytes),
        ]));
        assert_eq!(
            story
                .unwrap()
                .message("a", &Locale::default(), &[])
                .as_deref(),
            text
        );
    }
}
