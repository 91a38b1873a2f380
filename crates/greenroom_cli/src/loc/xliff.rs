//! XLIFF: written as 1.2, which every translation tool reads, and read as 1.2 or 2.

use std::collections::HashMap;

use greenroom_story::{Diagnostic, Locale, limits};
use roxmltree::{Document, Node, ParsingOptions};

use super::export::Entry;
use super::language::State;
use super::returned::{Answer, Returned};
use super::stamp::Stamp;
use crate::studio::sheet::tidy;

pub fn write(entries: &[Entry], base: &Locale, locale: &Locale) -> String {
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <xliff version=\"1.2\" xmlns=\"urn:oasis:names:tc:xliff:document:1.2\">\n  \
         <file original=\"story\" datatype=\"plaintext\" source-language=\"{base}\" target-language=\"{locale}\">\n    \
         <body>\n"
    );
    for entry in entries {
        let (id, stamp) = (escape(&entry.unit.id), &entry.stamp);
        // Tools enforce this, so it is written only where a writer has asked.
        let limit = entry
            .limit
            .map(|most| format!(" maxwidth=\"{most}\" size-unit=\"char\""))
            .unwrap_or_default();
        xml += &format!(
            "      <trans-unit id=\"{id}\" extradata=\"{stamp}\"{limit} xml:space=\"preserve\">\n"
        );
        let mut placeholders = Vec::new();
        xml += &format!(
            "        <source>{}</source>\n",
            protect(&entry.unit.source.cell, &mut placeholders)
        );
        if entry.state != State::Missing {
            let state = if entry.state == State::Stale {
                "needs-review-translation"
            } else {
                "translated"
            };
            let target = protect(entry.translation, &mut placeholders);
            xml += &format!("        <target state=\"{state}\">{target}</target>\n");
        }
        let notes = entry.unit.notes.join("\n");
        for (from, note) in [
            ("speaker", &entry.speaker),
            ("context", &entry.context),
            ("writer", &notes),
        ] {
            if !note.is_empty() {
                xml += &format!("        <note from=\"{from}\">{}</note>\n", escape(note));
            }
        }
        xml += "      </trans-unit>\n";
    }
    xml + "    </body>\n  </file>\n</xliff>\n"
}

fn escape(text: &str) -> String {
    let is_forbidden =
        |c: char| (c < ' ' && c != '\n' && c != '\t') || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    let text = text.replace(is_forbidden, " ").replace('&', "&amp;");
    text.replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Makes each `{ $value }` a tag, which tools keep translators from breaking. The same value has the
/// same id in the source and the target.
fn protect<'a>(mut rest: &'a str, known: &mut Vec<(&'a str, usize)>) -> String {
    let (mut xml, mut uses) = (String::new(), HashMap::new());
    while let Some(start) = rest.find("{ $") {
        let name = &rest[start + 3..];
        let end = start + 3 + name.find(' ').unwrap_or(name.len());
        if !rest[end..].starts_with(" }") {
            xml += &escape(&rest[..end]);
            rest = &rest[end..];
            continue;
        }
        let placeholder = &rest[start..end + 2];
        let nth = uses
            .entry(placeholder)
            .and_modify(|nth| *nth += 1)
            .or_insert(0);
        let id = known
            .iter()
            .position(|one| *one == (placeholder, *nth))
            .unwrap_or_else(|| {
                known.push((placeholder, *nth));
                known.len() - 1
            });
        xml += &format!(
            "{}<ph id=\"{}\">{}</ph>",
            escape(&rest[..start]),
            id + 1,
            escape(placeholder)
        );
        rest = &rest[end + 2..];
    }
    xml + &escape(rest)
}

pub fn read(path: &str, text: &str) -> Result<Returned, Diagnostic> {
    let refuse = |message: String| {
        Diagnostic::error("syntax", message)
            .in_file(path)
            .with_remedy("export it again from the translation tool, as XLIFF")
    };
    if nesting(text) > limits::NESTING {
        return Err(refuse(format!(
            "this is nested deeper than the limit of {}",
            limits::NESTING
        )));
    }
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text.trim_start(), options)
        .map_err(|error| refuse(format!("this is not valid XML: {error}")))?;
    if !is(&document.root_element(), "xliff") {
        return Err(refuse("this XML is not XLIFF".into()));
    }
    let mut returned = Returned::default();
    for node in document.descendants() {
        let language = node
            .attribute("target-language")
            .or(node.attribute("trgLang"));
        returned
            .locales
            .extend(language.and_then(|tag| tag.parse().ok()));
        if is(&node, "trans-unit") || is(&node, "unit") {
            let id = node
                .attribute("resname")
                .or(node.attribute("name"))
                .or(node.attribute("id"))
                .unwrap_or_default();
            let mut answer = Answer {
                place: format!("unit `{id}`"),
                id: id.to_owned(),
                ..Answer::default()
            };
            if let Err(doubt) = read_unit(node, &mut answer) {
                answer.doubt = Some(doubt);
            }
            returned.answers.push(answer);
        }
    }
    Ok(returned)
}

fn is(node: &Node, name: &str) -> bool {
    node.tag_name().name() == name
}

/// The parser recurses, so this is counted first.
fn nesting(text: &str) -> usize {
    let depths = text.split('<').skip(1).scan(0_usize, |depth, tag| {
        if tag.starts_with('/') {
            *depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['!', '?'])
            && !tag.split('>').next().is_some_and(|tag| tag.ends_with('/'))
        {
            *depth += 1;
        }
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

fn read_unit(unit: Node, answer: &mut Answer) -> Result<(), String> {
    let segments = unit
        .children()
        .filter(|child| is(child, "segment") || is(child, "ignorable"));
    let (mut source, mut targets) = (String::new(), Vec::new());
    let (mut is_any_done, mut is_any_undone) = (false, false);
    for part in std::iter::once(unit).chain(segments) {
        let child = |name| part.children().find(|child| is(child, name));
        let Some(original) = child("source") else {
            continue;
        };
        let (own, target) = (content(original, unit).unwrap_or_default(), child("target"));
        let text = match target {
            Some(target) => content(target, unit)?,
            None if is(&part, "ignorable") => own.clone(),
            None => String::new(),
        };
        let state = target
            .and_then(|it| it.attribute("state"))
            .or(part.attribute("state"));
        answer
            .status
            .extend(state.filter(|_| answer.status.is_empty()));
        if !is(&part, "ignorable") {
            // Tools fill an untouched target with a copy of its source, or with a guess.
            let is_due = match state {
                Some(state) => matches!(state, "new" | "needs-translation" | "initial"),
                None => is(&part, "segment") && text == own,
            };
            let is_empty_mark =
                |it: Node| it.attribute("mtype") == Some("seg") && !it.has_children();
            answer.is_draft |= is_due && !text.is_empty() && text != own;
            is_any_done |= !is_due && !text.trim().is_empty();
            is_any_undone |= is_due
                || text.trim().is_empty()
                || target.is_some_and(|it| it.descendants().any(is_empty_mark));
        }
        let order = target.and_then(|it| it.attribute("order")?.parse().ok());
        targets.push((order.unwrap_or(targets.len() + 1), text));
        source += &own;
    }
    answer.source = tidy(&source);
    answer.stamp = unit
        .attribute("extradata")
        .and_then(Stamp::parse)
        .unwrap_or_default();
    if is_any_done && is_any_undone {
        return Err("only some of its segments are translated".into());
    } else if is_any_done {
        targets.sort_by_key(|&(order, _)| order);
        answer.translation = tidy(&String::from_iter(targets.into_iter().map(|it| it.1)));
    }
    Ok(())
}

/// The text, with each tag as the text that it stands for.
fn content(element: Node, unit: Node) -> Result<String, String> {
    let held_by = |holder: &str, id: Option<&str>| {
        let mut holders = unit
            .descendants()
            .filter(|other| is(other, holder) && other.attribute("id") == id);
        holders.find_map(|other| other.text())
    };
    let mut text = String::new();
    for node in element.children() {
        let data = |name| held_by("data", Some(node.attribute(name)?));
        if node.is_text() {
            text += node.text().unwrap_or_default();
        } else if (is(&node, "ph") || is(&node, "x")) && !node.has_children() {
            let original = match node.has_attribute("dataRef") {
                true => data("dataRef"),
                false => held_by("ph", node.attribute("id")),
            };
            let original = original
                .or(node.attribute("equiv-text"))
                .or(node.attribute("equiv"));
            text +=
                original.ok_or("it has a tag that does not say which placeholder it stands for")?;
        } else {
            text.extend(data("dataRefStart").or(data("dataRef")));
            text += &content(node, unit)?;
            text.extend(data("dataRefEnd"));
        }
    }
    Ok(text)
}
