//! Where each locale puts its per cent sign, from CLDR. ICU4X has this only as an experiment.

use crate::Locale;

/// What stands before and after the number, and the locales that differ from their parent in it.
const SIGNS: [(&str, &str, &str); 9] = [
    (
        "",
        "\u{A0}%",
        "bas be br bua ca ce cs cv da de dsb dua dz en-AT en-DE en-DK en-FI en-NO en-SE es fi fo \
         fr gl gsw hr hsb kl ksh lb lt mk nds no qu rn ro ru se sk sl smn sv tk tt zgh",
    ),
    ("", "%", "de-CH de-LI es-419 fr-CH"),
    ("", "\u{202F}%", "oc"),
    ("%", "", "ku tr"),
    ("%\u{A0}", "", "blo eu"),
    ("", "\u{200E}%\u{200E}", "ar"),
    (
        "",
        "٪\u{61C}",
        "ar-BH ar-DJ ar-EG ar-ER ar-IL ar-IQ ar-JO ar-KM ar-KW ar-LB ar-MR ar-OM ar-PS ar-QA \
         ar-SA ar-SD ar-SO ar-SS ar-SY ar-TD ar-YE sd",
    ),
    ("", "\u{A0}٪", "ckb"),
    ("", "٪", "fa ks lrc mzn pa-Arab ps uz-Arab"),
];

/// What stands before a percentage's digits, and after them.
pub(super) fn signs(locale: &Locale) -> (&'static str, &'static str) {
    let own = |tag: &String| {
        SIGNS
            .iter()
            .find(|(.., tags)| tags.split(' ').any(|it| it == tag))
    };
    let found = locale.ancestors().iter().find_map(own);
    found.map_or(("", "%"), |(before, after, _)| (before, after))
}
