//! Lists a new Fluent file in a story file, and makes a story file where there is none.

use std::path::Path;

use greenroom_import::{Loaded, SourceFile};
use greenroom_ron::Node;
use greenroom_story::Locale;
use greenroom_story::tools::quoted;

/// A story file that loads what has been loaded without one.
pub fn describe(loaded: &Loaded, home: &Path) -> String {
    let relative = |path: &str| {
        let path = Path::new(path);
        let whole = path
            .canonicalize()
            .ok()
            .zip(home.join(".").canonicalize().ok());
        let inside = whole.and_then(|(path, home)| Some(path.strip_prefix(home).ok()?.to_owned()));
        let inside = path.strip_prefix(home).map(Path::to_owned).ok().or(inside);
        quoted(
            &inside
                .as_deref()
                .unwrap_or(path)
                .to_string_lossy()
                .replace('\\', "/"),
        )
    };
    let paths = |files: &[SourceFile]| files.iter().map(|file| file.path.clone()).collect();
    let origins = &loaded.origins;
    let (definitions, sources) = origins
        .loose
        .iter()
        .cloned()
        .partition(|path| path.ends_with(".ysls.json"));
    let lists: [(_, Vec<String>); 4] = [
        ("sources", sources),
        ("definitions", definitions),
        ("schedules", paths(&loaded.schedules)),
        ("sequences", paths(&loaded.sequences)),
    ];
    let mut text = format!(
        "(\n    version: 1,\n    base_locale: \"{}\",\n",
        loaded.story.base_locale()
    );
    for (field, paths) in lists.iter().filter(|(_, paths)| !paths.is_empty()) {
        let paths: Vec<_> = paths.iter().map(|path| relative(path)).collect();
        text += &format!("    {field}: [{}],\n", paths.join(", "));
    }
    text += ")\n";
    for (locale, file) in &origins.fluent {
        text = list(&text, locale, &relative(&file.path)).unwrap_or(text);
    }
    text
}

/// The story file with this quoted path among the locale's files. Comments and layout stay.
pub fn list(text: &str, locale: &Locale, path: &str) -> Option<String> {
    let outline = Node::of(text);
    let is_locale = |entry: &&Node| {
        let key = entry.key.clone().map_or("", |key| &text[key]);
        key.trim_matches('"').parse().as_ref() == Ok(locale)
    };
    let entry = format!("\n        \"{locale}\": [{path}],");
    let (at, addition) = match outline.field(text, "locales") {
        Some(locales) => match locales.children.iter().find(is_locale) {
            Some(files) => (files.value.start + 1, format!("{path}, ")),
            None => (locales.value.start + 1, entry),
        },
        None => {
            let last = outline.children.last()?;
            let (at, comma) = last.comma.map_or((last.value.end, ","), |at| (at + 1, ""));
            (at, format!("{comma}\n    locales: {{{entry}\n    }},"))
        }
    };
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Some(format!(
        "{}{}{}",
        &text[..at],
        addition.replace('\n', newline),
        &text[at..]
    ))
}
