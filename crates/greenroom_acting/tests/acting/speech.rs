//! Timing and intensity from text.

use greenroom_acting::{Circumstances, Face, Speech};

use crate::{most, play, saying};

/// One sentence as a statement and as a question. They are model-translated.
const SENTENCES: [(&str, &str); 6] = [
    ("The miller saw her on Tuesday", "?"),
    ("Мельник видел её во вторник", "?"),
    ("رآها الطحان يوم الثلاثاء", "؟"),
    ("粉屋は火曜日に彼女を見かけた", "？"),
    ("磨坊主星期二看见了她", "？"),
    ("चक्कीवाले ने उसे मंगलवार को देखा", "?"),
];

#[test]
fn in_any_language_lips_move_the_head_accents_and_a_question_tilts_it() {
    let (face, given) = (Face::new(["jawOpen"]), Circumstances::default());
    for (words, mark) in SENTENCES {
        let seconds = Speech::new(words).seconds();
        assert!((1.0..3.5).contains(&seconds), "{words}: {seconds}");
        let stated = play(&mut saying(2, words, ""), seconds + 0.5, &given);
        let jaw = |it| face.weights(it).map(|it| it.1).sum::<f32>();
        assert!(most(stated.iter().map(jaw)) > 0.12, "{words}");
        assert_eq!(jaw(stated.last().unwrap()), 0.0, "{words}");
        let nods = stated.windows(8).map(|it| it[7].head().x - it[0].head().x);
        assert!(most(nods) > 0.025, "{words}");

        let question = &mut saying(2, &format!("{words}{mark}"), "");
        let asked = play(question, seconds + 0.5, &given);
        let [stated, asked] = [stated, asked].map(|it| it.last().unwrap().head().z);
        assert!((asked - stated).abs() > 0.08, "{words}");
    }
}

#[test]
fn punctuation_and_emphasis_make_a_line_intense() {
    let charge = |text| Speech::new(text).charge();
    let rising = [
        "I suppose that she took the road to the ferry.",
        "She took it.",
        "She took it!",
        "She took it?!",
    ];
    assert!(rising.map(charge).is_sorted_by(|a, b| a < b));
    assert!(charge("彼女が取った！？") > 0.7 && charge("SHE TOOK IT") > 0.5);
    let marked = Speech::marked(rising[1], std::slice::from_ref(&(0..3)), &[]);
    assert!(marked.charge() > charge(rising[1]));
}

#[test]
fn odd_text_and_numbers_give_a_finite_performance() {
    let endless = "a!".repeat(1_000_000);
    for text in ["", "…", "?", "\u{202E}\0", "1e999", &endless] {
        for odd in [f32::NAN, f32::INFINITY, -1.0, 1e30] {
            let speech = Speech::marked(text, &[], &[(0, odd), (usize::MAX, 1.0)]);
            assert!(speech.seconds().is_finite());
            let (mut part, mut given) = (saying(1, "", ""), Circumstances::default());
            (given.size, given.pace) = (odd, odd);
            part.say(speech.into(), None);
            for seconds in [0.1, odd, 0.1] {
                let bearing = part.advance(seconds, &given);
                assert!(bearing.head().is_finite() && bearing.eyes().is_finite());
            }
        }
    }
}
