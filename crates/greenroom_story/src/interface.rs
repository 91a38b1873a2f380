//! The words of Greenroom's own interface, which the game shows and `greenroom loc` sends out.

/// Each language that the interface comes in, with its Fluent file. English is first, and the
/// others are model-translated. A story's own messages replace these.
#[doc(hidden)]
pub const INTERFACE_WORDS: &[(&str, &str)] = &[
    ("en", include_str!("../words/en.ftl")),
    ("ar", include_str!("../words/ar.ftl")),
    ("de", include_str!("../words/de.ftl")),
    ("ja", include_str!("../words/ja.ftl")),
];
