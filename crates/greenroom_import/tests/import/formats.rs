//! A game's own kind of source.

use std::ops::Range;

use greenroom_import::{Insertion, SourceFile, SourceFormat, Sources, StoryLoader};
use greenroom_story::source::{Checks, Line, Step, StepKind, Talk};
use greenroom_story::{Diagnostic, Diagnostics, StoryBuilder};

/// A sign is its talk's name on the first row, and may name another sign on the second.
struct Signs;

impl SourceFormat for Signs {
    fn extensions(&self) -> &[&str] {
        &["sign.json"]
    }

    fn includes(&self, file: &SourceFile) -> Vec<Range<usize>> {
        Vec::from_iter(file.text.find('\n').map(|at| at + 1..file.text.len()))
    }

    fn lower(&self, sources: &Sources, builder: &mut StoryBuilder) {
        for file in sources.files() {
            let name = file.text.lines().next().unwrap_or_default();
            let span = builder
                .add_file(&file.path, file.text.clone(), Checks::Strict)
                .span(0..name.len());
            if name.contains(' ') {
                builder.report(span, Diagnostic::error("sign", "a name has no spaces"));
            }
            let mut line = Line::new(name, span);
            line.text = Some("Keep out.".into());
            builder.add_talk(&Talk::new(
                name,
                span,
                vec![Step::new(StepKind::Line(line), span)],
            ));
        }
    }

    fn tags(&self, _: &Sources) -> Result<Vec<Insertion>, Diagnostics> {
        Ok(vec![
            Insertion::new(0, 4, "!"),
            Insertion::new(0, 0, "¡"),
            Insertion::new(9, 0, "?"),
        ])
    }
}

fn loader(root: &str, files: &[(&str, &str)]) -> StoryLoader {
    let mut loader = StoryLoader::new(root);
    loader.add_format(Signs).supply_from(files);
    loader
}

#[test]
fn its_files_join_a_story_with_those_that_they_include() {
    let files = [
        (
            "a.story.ron",
            r#"(version: 1, sources: ["a.yarn", "signs/gate.sign.json"])"#,
        ),
        ("a.yarn", "title: Start\n---\n<<jump Well>>\n===\n"),
        ("signs/gate.sign.json", "Gate\nwell.sign.json"),
        ("signs/well.sign.json", "Well\ngate.sign.json"),
    ];
    for root in ["a.story.ron", ""] {
        let loaded = loader(root, &files).finish().unwrap();
        assert!(loaded.story.talks().eq(["Gate", "Well", "Start"].iter()));
        assert!(loaded.warnings.is_empty(), "{}", loaded.warnings);
    }
}

#[test]
fn its_mistakes_and_missing_includes_are_placed() {
    let place = |text| {
        let errors = loader("a.sign.json", &[("a.sign.json", text)])
            .finish()
            .unwrap_err();
        Vec::from_iter(
            errors
                .iter()
                .map(|it| (it.code(), it.file().to_owned(), it.line())),
        )
    };
    assert_eq!(place("Old Gate"), [("sign", "a.sign.json".into(), 1)]);
    assert_eq!(
        place("Gate\nlost.sign.json"),
        [("unreadable", "a.sign.json".into(), 2)]
    );
}

#[test]
fn its_tags_are_inserted_in_the_files_own_encoding() {
    let text = "\u{FEFF}Gate";
    let tagged = loader("a.sign.json", &[("a.sign.json", text)]).tag_sources(|_| Ok(text.into()));
    assert_eq!(tagged.unwrap()[0].bytes, "\u{FEFF}¡Gate!".as_bytes());
}
