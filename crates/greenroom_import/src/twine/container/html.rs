//! Twine 2's HTML: a published page, or an archive of any number of stories.

use greenroom_story::Diagnostic;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::{Reader, Tale};

/// The tokens of HTML, with their places. A script or a style is one piece of text.
pub(in crate::twine) fn tokens(html: &str) -> impl Iterator<Item = Token<usize>> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let tokens = Tokenizer::new_with_emitter(html, emitter).flatten();
    tokens.filter(|token| !matches!(token, Token::Error(_)))
}

pub(in crate::twine) fn attribute(tag: &StartTag<usize>, name: &str) -> String {
    let value = tag.attributes.get(name.as_bytes());
    value.map_or(String::new(), |it| String::from_utf8_lossy(it).into())
}

fn entity_length(rest: &str) -> Option<usize> {
    let name = rest.strip_prefix('&')?;
    let end = name.find(|it: char| !it.is_ascii_alphanumeric() && it != '#')?;
    name[end..].starts_with(';').then_some(end + 2)
}

pub(super) fn read(reader: &mut Reader) -> Vec<Tale> {
    let mut tales: Vec<Tale> = Vec::new();
    let (mut story, mut part) = (None::<StartTag<usize>>, None::<(StartTag<usize>, String)>);
    for token in tokens(reader.text) {
        match (token, tales.last_mut()) {
            (Token::StartTag(tag), _) if *tag.name == b"tw-storydata" => {
                let span = reader.id.span(tag.span.start..tag.span.end);
                tales.push(Tale {
                    title: Some(attribute(&tag, "name")),
                    format: Some((attribute(&tag, "format"), span)),
                    ..Tale::default()
                });
                story = Some(tag);
            }
            (Token::StartTag(tag), _) if story.is_some() && part.is_none() => {
                let is_part = matches!(&tag.name[..], b"tw-passagedata" | b"script" | b"style");
                part = is_part.then_some((tag, String::new()));
            }
            (Token::String(text), _) if let Some((_, all)) = &mut part => {
                all.push_str(&String::from_utf8_lossy(&text));
            }
            (Token::EndTag(end), _) if *end.name == b"tw-storydata" && part.is_none() => {
                story = None
            }
            (Token::EndTag(end), Some(tale))
                if let Some((tag, text)) = part.take_if(|(tag, _)| tag.name == end.name) =>
            {
                let (name, tags) = match &tag.name[..] {
                    b"script" => ("Story JavaScript".into(), "script".into()),
                    b"style" => ("Story Stylesheet".into(), "stylesheet".into()),
                    _ => (attribute(&tag, "name"), attribute(&tag, "tags")),
                };
                let passage = reader.passage(
                    (&name, tag.span.start..tag.span.end),
                    tags.split_whitespace().map(String::from).collect(),
                    (&text, tag.span.end..end.span.start),
                    entity_length,
                );
                let start = story.as_ref().map(|it| attribute(it, "startnode"));
                if start.is_some_and(|pid| !pid.is_empty() && pid == attribute(&tag, "pid")) {
                    tale.start = Some((passage.name.clone(), passage.span));
                }
                tale.passages.push(passage);
            }
            _ => {}
        }
    }
    if let Some(tag) = story {
        let error = Diagnostic::error("syntax", "the file ends in the middle of this story");
        reader.report(
            tag.span.start..tag.span.end,
            error,
            "export the story again",
        );
    } else if tales.is_empty() {
        let error = Diagnostic::error("unknown-format", "this page holds no Twine 2 story");
        reader.report(
            0..0,
            error,
            "use Twine's Publish to File, or import a Twine 1 story there first",
        );
    }
    tales
}
