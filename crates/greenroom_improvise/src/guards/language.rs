//! Whether a sentence is plainly in the wrong language.

use greenroom_story::Locale;
use whatlang::{Detector, Lang, Script};

/// A locale's two letters, and then the detector's three.
const CODES: &str = "afafr akaka amamh arara azaze bebel bgbul bnben cacat csces cycym dadan dedeu \
    elell eneng eoepo esspa etest fapes fifin frfra guguj heheb hihin hrhrv huhun hyhye idind itita \
    jajpn jvjav kakat kmkhm knkan kokor lalat ltlit lvlav mkmkd mlmal mrmar mymya nbnob nenep nlnld \
    nonob orori papan plpol ptpor roron rurus sisin skslk slslv snsna srsrp svswe tatam tetel ththa \
    tktuk tltgl trtur ukukr ururd uzuzb vivie yiyid zhcmn zuzul";

fn language(locale: &Locale) -> Option<Lang> {
    let mut codes = CODES.split(' ').map(|pair| pair.split_at(2));
    Lang::from_code(codes.find(|(short, _)| *short == locale.language())?.1)
}

/// What a prompt calls it.
pub(crate) fn name(locale: &Locale) -> String {
    match language(locale) {
        Some(lang) if locale.as_str() == locale.language() => lang.eng_name().into(),
        Some(lang) => format!("{} ({})", lang.eng_name(), locale.as_str()),
        None => format!("the language whose code is {}", locale.as_str()),
    }
}

/// A short sentence says little of its language, so it gets the benefit of the doubt.
pub(super) fn is_foreign(text: &str, locale: &Locale) -> bool {
    let (Some(wanted), Some(found)) = (language(locale), whatlang::detect(text)) else {
        return false;
    };
    if found.lang() == wanted {
        return false;
    }
    if !found.script().langs().contains(&wanted) {
        // The detector knows each language in one script, and these have two.
        return !matches!(
            (wanted, found.script()),
            (Lang::Jpn, Script::Mandarin)
                | (Lang::Srp, Script::Latin)
                | (Lang::Uzb, Script::Cyrillic)
        );
    }
    // Models slip into English above all, and one rival is easier to tell than seventy.
    let against_english = Detector::with_allowlist(vec![wanted, Lang::Eng]).detect(text);
    found.is_reliable() || against_english.is_some_and(|it| it.lang() != wanted && it.is_reliable())
}
