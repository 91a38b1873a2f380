//! A line's markup, as the timing of its speech.

use greenroom_acting::Speech;
use greenroom_story::{LineText, Value};

/// The milliseconds of a bare `[pause/]`.
const USUAL_PAUSE: f64 = 500.0;

pub(crate) fn speech_of(line: &LineText) -> Speech {
    let named =
        |names: &'static [&str]| line.spans().iter().filter(|it| names.contains(&it.name()));
    let emphasis = named(&["em", "b", "i"]).map(|span| span.range());
    let pauses = named(&["pause"]).map(|span| {
        let milliseconds = span.property("pause").and_then(Value::as_number);
        (
            span.range().start,
            (milliseconds.unwrap_or(USUAL_PAUSE) / 1000.0) as f32,
        )
    });
    Speech::marked(
        line.text(),
        &Vec::from_iter(emphasis),
        &Vec::from_iter(pauses),
    )
}
