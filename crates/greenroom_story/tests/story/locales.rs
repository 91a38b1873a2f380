//! Plurals, direction, numbers and fallback. `cldr.tsv` is what Node's `Intl` says: see `cldr.mjs`.

use greenroom_story::{Locale, Story, StoryBuilder};

use crate::game::{codes, findings_with, flow, locale};

const FORMS: &str = "->\n [zero] 0\n [one] 1\n [two] 2\n [few] f\n [many] m\n *[other] o\n}";

/// Languages on which Node's CLDR 48 and ICU4X's 49 disagree, and Cornish, whose rules are older.
const OTHER_PLURALS: &str = "af bg es gl kw vi";
/// Locales whose numbers ICU4X writes otherwise, mostly for want of data on them.
const OTHER_NUMBERS: &str = "agq ars az-Cyrl ba bas blo bn-IN ccp dje dua dyo dz ewo ff fr-CH fr-RW fur \
    gl gsw jgo kab khq kk-Arab kk-CN kkj kl ksf ln lrc lu mfe mgh mua mzn nmg nnh os pa-Arab pa-PK rn se \
    seh ses sg shi smn tn to tok twq tzm uz-AF uz-Arab wae yav zgh";

fn story_in(tag: &str, fluent: &str) -> Story {
    let mut builder = StoryBuilder::new(locale(tag));
    builder.add_fluent(&locale(tag), "a.ftl", fluent);
    builder.finish().unwrap().0
}

fn message(story: &Story, key: &str, n: f64) -> String {
    let shown = story.message(key, story.base_locale(), &[("n", n.into())]);
    shown.unwrap()
}

/// The locales for which `ours` differs from a column of the table, other than those `excused`.
fn differing(
    column: usize,
    excused: &str,
    ours: impl Fn(&str, &[f64], &[f64]) -> String,
) -> Vec<String> {
    let mut rows = include_str!("cldr.tsv")
        .lines()
        .map(|row| Vec::from_iter(row.split('\t')));
    let head = rows.next().unwrap();
    let [whole, fractions] =
        [1, 2].map(|at| Vec::from_iter(head[at].split(' ').map(|n| n.parse().unwrap())));
    let cases = rows.flat_map(|row| row[0].split(' ').map(move |tag| (tag, row[column])));
    let cases = Vec::from_iter(cases.filter(|(_, theirs)| !theirs.is_empty()));
    let is_excused = |tag: &str| {
        excused
            .split(' ')
            .any(|it| it == tag || it == locale(tag).language())
    };
    let cases = Vec::from_iter(cases.into_iter().filter(|(tag, _)| !is_excused(tag)));
    assert!(cases.len() > 600);
    let wrong = cases
        .iter()
        .filter(|(tag, theirs)| ours(tag, &whole, &fractions) != *theirs);
    wrong.map(|(tag, _)| tag.to_string()).collect()
}

#[test]
fn every_locale_runs_in_the_direction_that_cldr_says() {
    let direction = |tag: &str| {
        if locale(tag).is_right_to_left() {
            "rtl"
        } else {
            "ltr"
        }
    };
    assert_eq!(
        differing(1, "ku-IQ", |tag, _, _| direction(tag).into()),
        [""; 0]
    );
    assert_eq!(
        ["iw", "dv", "az-Arab", "ms-Arab"].map(direction),
        ["rtl"; 4]
    );
}

#[test]
fn every_locale_has_the_plurals_that_cldr_says() {
    let forms = |tag: &str, selector, numbers: &[f64]| {
        let story = story_in(tag, &format!("a = {{ {selector} {FORMS}"));
        numbers.iter().map(|n| message(&story, "a", *n)).collect()
    };
    let cardinals = differing(2, OTHER_PLURALS, |tag, whole, fractions| {
        forms(tag, "$n", &[whole, fractions].concat())
    });
    let ordinals = differing(3, OTHER_PLURALS, |tag, whole, _| {
        forms(tag, "NUMBER($n, type: \"ordinal\")", whole)
    });
    assert_eq!((cardinals, ordinals), (vec![], vec![]));
}

#[test]
fn every_locale_writes_numbers_and_percentages_as_cldr_says() {
    let shown = |tag: &str, fluent, n| message(&story_in(tag, fluent), "a", n);
    let numbers = differing(4, OTHER_NUMBERS, |tag, _, _| {
        shown(tag, "a = { $n }", 1_234_567.5)
    });
    let percent = "a = { NUMBER($n, style: \"percent\") }";
    let percentages = differing(5, OTHER_NUMBERS, |tag, _, _| shown(tag, percent, 0.25));
    assert_eq!((numbers, percentages), (vec![], vec![]));
}

#[test]
fn the_commoner_of_the_excused_languages_have_their_usual_plurals() {
    for tag in ["af", "bg", "es", "es-419", "gl"] {
        let story = story_in(tag, &format!("a = {{ $n {FORMS}"));
        assert_eq!(
            [0.0, 1.0, 2.0, 101.0].map(|n| message(&story, "a", n)),
            ["o", "1", "o", "o"]
        );
    }
}

#[test]
fn a_reader_gets_the_nearest_locale_in_their_own_script() {
    for (has, asked, gets) in [
        (
            "zh-Hans zh-Hant",
            "zh-TW zh-HK zh-Hant-TW zh-CHT",
            "zh-Hant",
        ),
        ("zh-Hans zh-Hant", "zh zh-CN zh-SG zh_chs", "zh-Hans"),
        ("zh zh-CN zh-TW", "zh-Hant zh-HK zh-Hant-HK zh-MO", "zh-TW"),
        ("zh-CN", "zh-TW", "zh-CN"),
        ("zh-Hans", "zh-Hant", "en"),
        ("es-419 es-ES", "es-MX es-AR es-US", "es-419"),
        ("es-419 es-ES", "es es-GQ", "es-ES"),
        ("es es-AR", "es-MX", "es"),
        ("pt-BR pt-PT", "pt-AO", "pt-PT"),
        ("pt-BR pt-PT", "pt", "pt-BR"),
        ("de-CH de-DE", "de de-AT", "de-DE"),
        ("nn nb", "no no-NO nb-NO", "nb"),
        ("sr-Cyrl sr-Latn", "sr-ME", "sr-Latn"),
        ("he", "iw he-IL", "he"),
        ("klingon", "klingon", "klingon"),
        ("klingon de", "elvish fr", "en"),
    ] {
        let mut builder = StoryBuilder::new(Locale::default());
        for tag in has.split(' ').chain(["en"]) {
            builder.add_fluent(&locale(tag), tag, format!("a = {tag}"));
        }
        let story = builder.finish().unwrap().0;
        for asked in asked.split(' ').map(locale) {
            assert_eq!(story.message("a", &asked, &[]).unwrap(), gets, "{asked}");
            assert_eq!(story.locales_for(&asked).next(), Some(&locale(gets)));
        }
    }
}

#[test]
fn number_honours_its_options() {
    for (options, n, shown) in [
        ("minimumIntegerDigits: 2", 5.0, "05"),
        ("maximumFractionDigits: 2", 1.005, "1,01"),
        ("maximumFractionDigits: 1", -0.04, "0"),
        ("minimumFractionDigits: 2", 0.1 + 0.2, "0,30"),
        ("maximumSignificantDigits: 2", 1234.5, "1.200"),
        ("maximumSignificantDigits: 2", 0.01255, "0,013"),
        ("minimumSignificantDigits: 3", 1.5, "1,50"),
        ("minimumSignificantDigits: 2", 1234.0, "1.234"),
        ("style: \"percent\"", -0.255, "-26\u{A0}%"),
        (
            "style: \"percent\", minimumFractionDigits: 1",
            0.5,
            "50,0\u{A0}%",
        ),
        ("useGrouping: \"false\"", 4711.0, "4711"),
    ] {
        let story = story_in("de", &format!("a = {{ NUMBER($n, {options}) }}"));
        assert_eq!(message(&story, "a", n), shown, "{options}");
    }
}

#[test]
fn an_option_that_number_does_not_honour_is_a_warning() {
    for (option, remedy) in [
        ("style: \"currency\"", "`\"percent\"`"),
        ("currency: \"EUR\"", "as text"),
        ("minimumFractionDigit: 2", "`minimumFractionDigits`?"),
        ("maximumFractionDigits: 1.5", "a whole number"),
    ] {
        let fluent = format!("a = {{ NUMBER(5, {option}) }}");
        let found = findings_with(&flow("", ""), &[("en", &fluent)]);
        assert_eq!(codes(&found), ["number-option"]);
        assert!(
            !found[0].is_error() && found[0].remedy().unwrap().contains(remedy),
            "{}",
            found[0]
        );
    }
}

#[test]
fn an_exact_variant_matches_whatever_the_numbers_options() {
    for options in ["type: \"ordinal\"", "maximumFractionDigits: 0"] {
        let fluent = format!("a = {{ NUMBER($n, {options}) ->\n [1] first\n *[other] later\n}}");
        let story = story_in("de", &fluent);
        assert_eq!(
            [1.0, 2.0].map(|n| message(&story, "a", n)),
            ["first", "later"]
        );
    }
}

#[test]
fn a_term_keeps_its_arguments_past_another_term() {
    let fluent = "-of = des\n-king = { -of } { $case ->\n [gen] Königs\n *[nom] König\n}\n\
                  a = { -king(case: \"gen\") } { $n }";
    assert_eq!(message(&story_in("de", fluent), "a", 2.0), "des Königs 2");
}

#[test]
fn messages_that_double_each_other_are_cut_short() {
    let doubling =
        String::from_iter((0..60).map(|n| format!("m{n} = {{ m{0} }}{{ m{0} }}\n", n + 1)));
    let shown = message(&story_in("en", &(doubling + "m60 = ha")), "m0", 0.0);
    assert!(shown.starts_with("haha") && shown.ends_with('…') && shown.len() < 3_000);
}

#[test]
fn the_pseudo_locale_at_least_doubles_short_texts() {
    let grown =
        |text: &str| Locale::pseudo().disguise(text.into()).chars().count() * 100 / text.len();
    for text in ["OK", "Close", "Backlog", "Hmm, psst", "Skip to next choice"] {
        assert!((200..=410).contains(&grown(text)), "{text}");
    }
    assert!((140..150).contains(&grown(&"Fresh this morning! ".repeat(4))));
}
