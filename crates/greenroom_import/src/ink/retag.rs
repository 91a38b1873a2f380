//! Changes a hashtag in an Ink file.

use greenroom_ron::{Edit, apply};
use greenroom_story::Diagnostic;
use greenroom_story::source::FileId;

use super::comments::{self, GAP, trim_end, trim_start};
use super::ids::Survey;
use super::lower::fixed_tag;
use super::syntax::Node;
use super::{parse, survey};
use crate::retag::{LineSource, Tag};
use crate::{SourceFile, Sources};

pub(crate) fn set_tag(source: &LineSource, text: &str, tag: Tag) -> Result<String, Diagnostic> {
    let (survey, index) = find(source, text)?;
    let start = survey.fragments[index].1;
    // A choice's label and what it then says may start with the same words.
    let is_label = survey.fragments[..index].iter().all(|it| it.1 != start);
    let bare = comments::blank_out(text);
    let script = parse::parse(&bare, FileId::default(), &mut Vec::new());
    let unread = script.flows.iter().filter_map(|it| it.unread);
    let unread =
        Vec::from_iter(unread.map(|it| parse::body(it, FileId::default(), &mut Vec::new())));
    let mut bodies = script
        .flows
        .iter()
        .map(|it| &it.body)
        .chain(&unread)
        .chain([&script.top]);
    let Some((line, floor)) = bodies.find_map(|body| line_at(body, start, is_label)) else {
        let error = Diagnostic::error("unwritable", "this line has no sure place for a tag");
        let remedy = "write the tag in the file yourself";
        return Err(error
            .at(&source.file, text, start..start)
            .with_remedy(remedy));
    };

    let is_old =
        |node: &&&Node| fixed_tag(node).is_some_and(|it| tag.replaces(&it.replace(' ', "")));
    let old = line
        .iter()
        .filter(is_old)
        .filter_map(|it| start_of(it).zip(end_of(it, &bare)));
    let mut edits: Vec<Edit> = match (tag.written(), old.clone().next()) {
        (None, _) => old.map(|it| remove(&bare, it)).collect(),
        (Some(wanted), Some((start, end))) => vec![(start..end, format!("#{wanted}"))],
        (Some(wanted), None) => {
            let end = line
                .iter()
                .filter_map(|it| end_of(it, &bare))
                .fold(floor, usize::max);
            vec![add(&bare, end, &wanted)]
        }
    };
    // An id that is not written down is made from the whole row, tags and all.
    let row_end = |at: usize| {
        text[at..]
            .find(['\r', '\n'])
            .map_or(text.len(), |it| at + it)
    };
    let rows = Vec::from_iter(edits.iter().map(|(range, _)| row_end(range.end)));
    let ids = survey
        .missing
        .into_iter()
        .filter(|it| rows.contains(&it.at));
    edits.extend(ids.map(|it| (it.at..it.at, it.text)));
    Ok(apply(text, edits))
}

/// The file is read alone, so it is tried as a whole story and then as a part of one.
fn find(source: &LineSource, text: &str) -> Result<(Survey, usize), Diagnostic> {
    let id = source.id.as_str();
    // A function in another file may cut a row into more fragments than are seen here.
    let first = id
        .rsplit_once('-')
        .filter(|it| it.1.parse::<usize>().is_ok());
    for is_whole_story in [true, false] {
        let file = SourceFile {
            path: source.file.clone(),
            text: text.into(),
        };
        let sources = Sources {
            files: vec![file],
            includes: Vec::new(),
            is_whole_story,
        };
        let survey = survey(&sources).map_err(|errors| {
            errors
                .into_iter()
                .next()
                .unwrap_or_else(|| source.is_gone())
        })?;
        let position = |id| survey.fragments.iter().position(|it| it.0 == id);
        if let Some(index) = position(id).or_else(|| position(first?.0)) {
            return Ok((survey, index));
        }
    }
    Err(source.is_gone())
}

/// The nodes of the line that has one at `start`, and the earliest place for a tag of that line.
fn line_at<'a, 's>(
    nodes: &'a [Node<'s>],
    start: usize,
    is_label: bool,
) -> Option<(Vec<&'a Node<'s>>, usize)> {
    let has_it = |nodes: &[Node]| nodes.iter().any(|it| start_of(it) == Some(start));
    if let Some(line) = nodes
        .split(|it| start_of(it).is_none())
        .find(|it| has_it(it))
    {
        // A tag before a block would swallow it, and one after it would be another line's.
        let is_block = |it: &Node| matches!(it, Node::Alternatives(it) if it.is_block);
        return (!line.iter().any(is_block)).then(|| (line.iter().collect(), start));
    }
    nodes.iter().find_map(|node| match node {
        Node::Alternatives(it) => {
            (it.branches.iter()).find_map(|it| line_at(&it.body, start, is_label))
        }
        Node::Choice(it) => {
            let brackets = it.brackets.map(|it| it.range());
            let (rest, floor) = if has_it(&it.offered) || is_label && has_it(&it.shared) {
                (&it.offered, brackets.map(|it| it.start))
            } else if has_it(&it.shared) || has_it(&it.spoken) {
                (&it.spoken, brackets.map(|it| it.end + 1))
            } else {
                let mut parts = [&it.shared, &it.offered, &it.spoken].into_iter();
                return parts.find_map(|it| line_at(it, start, is_label));
            };
            Some((
                it.shared.iter().chain(rest).collect(),
                floor.unwrap_or(start),
            ))
        }
        _ => None,
    })
}

/// Of what can be part of a line.
fn start_of(node: &Node) -> Option<usize> {
    let span = match node {
        Node::Text(_, span) | Node::Glue(span) | Node::Tag(_, span) => *span,
        Node::Print(value) => value.span,
        Node::Alternatives(it) => it.span,
        _ => return None,
    };
    Some(span.range().start)
}

/// Before any glue and blanks, since a tag after glue would end it.
fn end_of(node: &Node, bare: &str) -> Option<usize> {
    match node {
        Node::Text(text, span) => {
            let words = trim_end(text);
            let is_escaped = words.bytes().rev().take_while(|it| *it == b'\\').count() % 2 == 1;
            let length = if is_escaped { text.len() } else { words.len() };
            (length > 0).then(|| span.range().start + length)
        }
        Node::Print(value) => {
            let end = value.span.range().end;
            Some(end + bare[end..].find('}')? + 1)
        }
        Node::Alternatives(it) => Some(it.span.range().end),
        Node::Tag(inner, span) => {
            let ends = inner.iter().filter_map(|it| end_of(it, bare));
            Some(ends.fold(span.range().start + 1, usize::max))
        }
        _ => None,
    }
}

/// The blank before a tag is the line's, so there is one only where it cannot show.
fn add(bare: &str, end: usize, tag: &str) -> Edit {
    let rest = bare[end..].trim_start_matches(GAP);
    let has_tight_glue = || {
        let mut afters = bare.split("<>").skip(1);
        afters.any(|it| it.starts_with(|it: char| !it.is_whitespace() && it != GAP))
    };
    let after = trim_start(rest);
    let has_blank = if after.is_empty() || after.starts_with(['\r', '\n']) {
        !has_tight_glue()
    } else {
        rest.starts_with([' ', '\t', ']']) || rest.starts_with("->")
    };
    (
        end..end,
        format!("{}#{tag}", if has_blank { " " } else { "" }),
    )
}

/// Takes the blank before the tag too, unless what follows needs it.
fn remove(bare: &str, (start, end): (usize, usize)) -> Edit {
    let is_needed = bare[end..].starts_with(['<', '|', '}', '[']);
    let has_blank = bare[..start].ends_with(' ') && !is_needed;
    (start - usize::from(has_blank)..end, String::new())
}
