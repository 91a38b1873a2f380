//! The story formats, which are the languages that passages are written in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Harlowe,
    SugarCube,
    Chapbook,
    Snowman,
}

impl Dialect {
    const ALL: [Self; 4] = [
        Self::Harlowe,
        Self::SugarCube,
        Self::Chapbook,
        Self::Snowman,
    ];

    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase();
        let is_named = |it: &Self| name.starts_with(&format!("{it:?}").to_lowercase());
        Self::ALL.into_iter().find(is_named)
    }

    /// The one with the most signs in the texts. With none it is Harlowe, as it is in Twine.
    pub fn of_texts<'t>(texts: impl Iterator<Item = &'t str> + Clone) -> Self {
        let score = |dialect: &Self| -> usize {
            let count = |text: &str| {
                dialect
                    .signs()
                    .iter()
                    .map(|sign| text.matches(sign).count())
                    .sum::<usize>()
            };
            let macros = |text: &str| match dialect {
                Self::SugarCube => (text.split("<<").skip(1))
                    .filter(|it| it.starts_with(char::is_alphabetic) && it.contains(">>"))
                    .count(),
                _ => 0,
            };
            texts.clone().map(|text| count(text) + macros(text)).sum()
        };
        (Self::ALL.into_iter().rev().max_by_key(score)).unwrap_or(Self::Harlowe)
    }

    pub fn signs(self) -> &'static [&'static str] {
        match self {
            Self::Harlowe => &[
                "(set:",
                "(if:",
                "(else",
                "(print:",
                "(display:",
                "(link",
                "(goto:",
                "(go-to:",
                "(either:",
                "(click",
                "(unless:",
            ],
            Self::SugarCube => &[
                "<</",
                "<<=",
                "][$",
                "@@",
                "StoryInit",
                "PassageHeader",
                "PassageFooter",
            ],
            Self::Chapbook => &[
                "\n--\n",
                "[if ",
                "[JavaScript]",
                "[CSS]",
                "[align ",
                "[note]",
                " input for:",
                " menu for:",
                "[cont'd]",
                "[continue",
                "[after ",
                "{embed ",
                "{passage.",
                "{now.",
                "{random.",
                " link}",
                " link:",
                " link for:",
            ],
            Self::Snowman => &["<%"],
        }
    }

    pub fn is_markdown(self) -> bool {
        matches!(self, Self::Chapbook | Self::Snowman)
    }
}
