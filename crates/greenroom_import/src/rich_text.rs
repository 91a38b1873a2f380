//! Unity's rich text, as TextMesh Pro reads it, turned into markup.

use std::borrow::Cow;

/// These become markup of the same name.
const STYLES: [&str; 10] = [
    "b", "i", "u", "s", "color", "size", "sub", "sup", "mark", "link",
];
/// These lay text out, which is the theme's job, so they are dropped.
const LAYOUT: [&str; 5] = ["allcaps", "lowercase", "nobr", "smallcaps", "uppercase"];
/// So are these, if they have a value: `Press <space>` is text.
const MEASURES: [&str; 20] = [
    "align",
    "alpha",
    "cspace",
    "font",
    "font-weight",
    "gradient",
    "indent",
    "line-height",
    "line-indent",
    "margin",
    "margin-left",
    "margin-right",
    "material",
    "mspace",
    "pos",
    "rotate",
    "space",
    "style",
    "voffset",
    "width",
];
/// No tag is longer, so a stray bracket costs little.
pub(crate) const LONGEST_TAG: usize = 200;

/// Takes and gives text in the story's form. `\<` is a `<` that starts no tag.
pub(crate) fn to_markup(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains('<') {
        return text;
    }
    let lowered = text.to_ascii_lowercase();
    let mut converter = Converter {
        out: String::new(),
        is_closed: STYLES.map(|name| lowered.contains(&format!("</{name}>"))),
        open: [0; STYLES.len()],
        verbatim_until: None,
    };
    let mut rest = &*text;
    while let Some(at) = rest.find(['<', '\\', '[']) {
        converter.out.push_str(&rest[..at]);
        rest = converter.special(&rest[at..]);
    }
    converter.out.push_str(rest);
    // In Unity, a tag that is never closed lasts to the end.
    let unclosed = STYLES.iter().zip(converter.open);
    let closers = unclosed.map(|(name, count)| format!("[/{name}]").repeat(count));
    (converter.out + &String::from_iter(closers)).into()
}

/// The same for part of a line, whose tags may be opened before it or, unless it is last, closed
/// after it.
#[cfg(feature = "ink")]
pub(crate) fn fragment_to_markup(text: String, is_last: bool) -> String {
    const SEAM: char = '\u{FDD5}';
    if !text.contains('<') {
        return text;
    }
    let (lowered, mut before, mut after) =
        (text.to_ascii_lowercase(), String::new(), String::new());
    for name in STYLES {
        let count = |tag: String| lowered.matches(&tag).count();
        let opened = count(format!("<{name}>")) + count(format!("<{name}="));
        let closed = count(format!("</{name}>"));
        before += &format!("<{name}>").repeat(closed.saturating_sub(opened));
        after += &format!("</{name}>").repeat(if is_last {
            0
        } else {
            opened.saturating_sub(closed)
        });
    }
    let whole = format!("{before}{SEAM}{}{SEAM}{after}", text.replace(SEAM, ""));
    to_markup(whole.into())
        .split(SEAM)
        .nth(1)
        .unwrap_or_default()
        .into()
}

/// The opening of a tag of markup, without its last bracket.
pub(crate) fn opening(name: &str, value: &str) -> String {
    match value
        .replace(r"\{", "")
        .replace(['"', '“', '”', '\\', '[', ']'], "")
        .trim_matches('\'')
    {
        "" => format!("[{name}"),
        value if value.parse::<f32>().is_ok() => format!("[{name}={value}"),
        value => format!("[{name}=\"{value}\""),
    }
}

/// A name, or hexadecimal digits in one of the two forms that Unity's manual gives.
fn is_colour(value: &str) -> bool {
    let digits = value.trim_matches(['"', ' ']).strip_prefix('#');
    digits.is_none_or(|hex| {
        hex.contains('{') || matches!(hex.len(), 6 | 8) && u32::from_str_radix(hex, 16).is_ok()
    })
}

struct Converter {
    out: String,
    /// For each style: whether the text closes it anywhere, and how many are open.
    is_closed: [bool; STYLES.len()],
    open: [usize; STYLES.len()],
    verbatim_until: Option<&'static str>,
}

impl Converter {
    /// Takes the escape, marker or tag that `text` starts with, and gives what follows it.
    fn special<'t>(&mut self, text: &'t str) -> &'t str {
        let near = &text[..text.floor_char_boundary(LONGEST_TAG)];
        let up_to = |close| near.find(close).map(|end| text.split_at(end + 1));
        let kept = match text.as_bytes() {
            [b'\\', b'<', ..] => (&text[1..2], &text[2..]),
            [b'\\', b'\\' | b'[', ..] => text.split_at(2),
            _ if let Some(end) = self.verbatim_until => match text.strip_prefix(end) {
                Some(rest) => {
                    self.verbatim_until = None;
                    (if end.starts_with('[') { end } else { "" }, rest)
                }
                None => text.split_at(1),
            },
            [b'[', ..] => {
                self.verbatim_until = text.starts_with("[nomarkup]").then_some("[/nomarkup]");
                // Markup cannot stand inside a property of other markup.
                let marker = up_to(']').filter(|(marker, _)| marker.contains("=\""));
                marker.unwrap_or(text.split_at(1))
            }
            [b'<', ..]
                if let Some((tag, rest)) = up_to('>')
                    && let Some(markup) = self.tag(&tag[1..tag.len() - 1], rest) =>
            {
                self.out.push_str(&markup);
                return rest;
            }
            _ => text.split_at(1),
        };
        self.out.push_str(kept.0);
        kept.1
    }

    /// What stands for a tag, unless it is none of Unity's.
    fn tag(&mut self, inside: &str, after: &str) -> Option<String> {
        let (name, value) = match inside.split_once('=') {
            None if inside.starts_with('#') => ("color", inside),
            split => split.unwrap_or((inside, "")),
        };
        let name = name.trim_end().to_ascii_lowercase();
        let (bare, closes) = name
            .strip_prefix('/')
            .map_or((&*name, false), |bare| (bare, true));
        let style = STYLES.iter().position(|style| *style == bare);
        // `Press <B> now` and `a<b>c` are text, unless the tag is closed somewhere.
        let starts_a_word = !self.out.ends_with(char::is_alphanumeric)
            && after
                .trim_start_matches(['.', ',', '!', '?'])
                .starts_with(|c: char| !c.is_whitespace());
        Some(match (style, bare) {
            (Some(style), _)
                if closes
                    || (value.is_empty() && !self.is_closed[style] && self.open[style] > 0) =>
            {
                self.open[style] = self.open[style].checked_sub(1)?;
                format!("[/{bare}]")
            }
            (Some(style), _) if value.is_empty() && !self.is_closed[style] && !starts_a_word => {
                return None;
            }
            (_, "color") if !is_colour(value) => return None,
            (Some(style), _) => {
                self.open[style] += 1;
                opening(bare, value.trim()) + "]"
            }
            (_, "br" | "br/" | "br /") => "\n".into(),
            (_, "page") => "[page/]".into(),
            (_, "sprite" | "sprite name" | "sprite index") if !value.is_empty() => {
                opening("sprite", value) + "/]"
            }
            (_, "noparse") => {
                self.verbatim_until = (!closes).then_some("</noparse>");
                String::new()
            }
            _ if LAYOUT.contains(&bare) => String::new(),
            _ if MEASURES.contains(&bare) && (closes || !value.is_empty()) => String::new(),
            _ => return None,
        })
    }
}
