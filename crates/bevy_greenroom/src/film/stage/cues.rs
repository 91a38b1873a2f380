//! Telling the director what is said, and what is going to be.

use super::{filming::Filming, space::person_id};
use crate::{
    acting::{eyelines::Eyelines, speech::speech_of},
    audio::{
        sound::SoundProgress,
        voice::{VoiceStarted, Voicing},
    },
    conversation::{ChoiceMade, ChoicesOffered, Countdown, LineChanged, Participants, Playing},
    film::settings::StagingSettings,
    reading::reading_time,
    story::Facts,
};
use bevy::{ecs::system::SystemParam, prelude::*};
use greenroom_framing::{Cue, Line, Mood};
use greenroom_story::{Foreseen, LineText, Runner};
use unicode_segmentation::UnicodeSegmentation;

/// How far a director reads ahead.
const LINES_AHEAD: usize = 8;
/// What a silence before a line adds to its charge.
const AFTER_SILENCE: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(
        |on: On<LineChanged>, all: Query<&mut Filming>, script: Script| {
            cue_line(InRef(&on), all, script)
        },
    )
    .add_observer(cue_choices)
    .add_observer(cue_wait)
    .add_observer(cue_voice)
    .add_observer(|on: On<ChoiceMade>, mut all: Query<&mut Filming>| {
        all.get_mut(on.conversation)
            .iter_mut()
            .for_each(|it| it.cue(Cue::ChoicesClosed));
    });
}

impl Filming {
    fn cue(&mut self, cue: impl Into<Cue>) {
        if let Some(director) = &mut self.director {
            director.cue(cue);
        }
    }
}

fn cue_choices(offered: On<ChoicesOffered>, mut all: Query<&mut Filming>) {
    let Ok(mut filming) = all.get_mut(offered.conversation) else {
        return;
    };
    let chooser = offered.participants.entities().next();
    // Everyone turns to the chooser, which the last shot allowed for only if it was about them.
    if let Some((before, chooser)) = filming.eyelines.zip(chooser)
        && before.speaker != chooser
        && before.addressee != Some(chooser)
    {
        filming.cue(Line::spoken_by(person_id(chooser), 0).to(person_id(before.speaker)));
    }
    filming.cue(Cue::ChoicesOpened);
    if let Some(chooser) = chooser.filter(|_| filming.reading.is_some() && !offered.revised) {
        filming.cue(Cue::Choosing(person_id(chooser)));
    }
}

fn cue_wait(
    on: On<Add, Countdown>,
    waits: Query<(&Countdown, &ChildOf)>,
    mut all: Query<&mut Filming>,
) {
    if let Ok((wait, conversation)) = waits.get(on.entity)
        && let Ok(mut filming) = all.get_mut(conversation.parent())
        && let Some(reading) = filming.reading.as_mut().filter(|_| wait.is_long())
    {
        reading.is_after_silence = true;
        filming.cue(Cue::Pause);
    }
}

fn cue_voice(
    on: On<VoiceStarted>,
    mut all: Query<(&mut Filming, &Voicing)>,
    clips: Query<&SoundProgress>,
) {
    if let Ok((mut filming, voicing)) = all.get_mut(on.conversation)
        && let Ok(clip) = clips.get(voicing.sound())
        && filming.reading.is_some()
        && !clip.length.is_zero()
    {
        filming.cue(Cue::Heard(clip.length.as_secs_f32()));
    }
}

#[derive(SystemParam)]
pub(super) struct Script<'w, 's> {
    flows: Query<'w, 's, &'static Playing>,
    facts: Res<'w, Facts>,
    settings: Res<'w, StagingSettings>,
    #[cfg(feature = "expressive")]
    expressive: Query<'w, 's, (), With<crate::acting::expressive::Expressive>>,
    #[cfg(feature = "expressive")]
    moods: Option<Res<'w, crate::acting::expressive::Moods>>,
}

impl Script<'_, '_> {
    #[cfg_attr(not(feature = "expressive"), expect(unused_variables))]
    fn is_read_ahead(&self, present: &Participants) -> bool {
        #[cfg(feature = "expressive")]
        let is_acted = present.entities().any(|it| self.expressive.contains(it));
        #[cfg(not(feature = "expressive"))]
        let is_acted = false;
        self.settings.reads_ahead.unwrap_or(is_acted)
    }

    /// A line with nobody saying it yet.
    fn line(&self, source: &greenroom_story::Line, text: &LineText) -> Line {
        let words = text.text().unicode_words().count() as u32;
        let mut line = Line::narrated(words).lasting(reading_time(text.text()));
        line.is_silence = words == 0;
        line.is_emphatic = text.text().contains(['!', '！']);
        line.mood = self.mood(source).and_then(Mood::from_word);
        line.shot = source.tag("shot").and_then(|hint| hint.parse().ok());
        line
    }

    #[cfg_attr(not(feature = "expressive"), allow(clippy::let_and_return))]
    fn mood<'a>(&'a self, source: &'a greenroom_story::Line) -> Option<&'a str> {
        let mood = source.tag("mood");
        #[cfg(feature = "expressive")]
        let mood = mood.map(|word| self.moods.as_ref().map_or(word, |it| it.base(word)));
        mood
    }

    /// The lines after this one as far as a menu, and whether that menu is next.
    fn ahead(&self, runner: &Runner, changed: &LineChanged) -> (Vec<Line>, bool) {
        let (state, locale) = (self.facts.state(), changed.line.marked_up().locale());
        let (mut lines, mut is_after_silence) = (Vec::<Line>::new(), false);
        for foreseen in runner.foresee(state, LINES_AHEAD) {
            match foreseen {
                Foreseen::Line(source) if !source.is_passive_check() => {
                    let text = state.story().text(&source, locale);
                    let mut line = self.line(&source, &text);
                    let is_after_silence = std::mem::take(&mut is_after_silence);
                    weigh(&mut line, &text, self.mood(&source), is_after_silence);
                    let speaker = source
                        .speaker()
                        .and_then(|it| changed.participants.named(it));
                    line.speaker = speaker.map(person_id);
                    lines.push(line);
                }
                Foreseen::Wait => is_after_silence = true,
                Foreseen::Menu => match lines.last_mut() {
                    Some(question) => question.opens_choices = true,
                    None => return (lines, true),
                },
                _ => {}
            }
        }
        (lines, false)
    }
}

/// Adds what only a director who reads ahead goes by.
fn weigh(line: &mut Line, text: &LineText, mood: Option<&str>, is_after_silence: bool) {
    // These are acted, and an earlier game may have used them for portraits alone.
    line.mood = match mood.map(str::to_lowercase).as_deref() {
        Some("scared" | "surprised") => Some(Mood::Intense),
        Some("annoyed" | "disgusted" | "moved") => Some(Mood::Tense),
        Some("neutral" | "kind" | "amused" | "excited" | "tired") => Some(Mood::Calm),
        _ => line.mood,
    };
    let speech = speech_of(text);
    line.charge = speech.charge() + if is_after_silence { AFTER_SILENCE } else { 0.0 };
    line.pauses_at = speech.long_pause();
    if line.pauses_at.is_some() {
        line.seconds = line.seconds.max(speech.seconds() + 1.0);
    }
}

pub(super) fn cue_line(
    InRef(changed): InRef<LineChanged>,
    mut all: Query<&mut Filming>,
    script: Script,
) {
    let Some(filming) = all.get_mut(changed.conversation).ok().map(Mut::into_inner) else {
        return;
    };
    // An inner voice is heard over whatever is on screen.
    if changed.revised || changed.line.source().is_passive_check() {
        return;
    }
    let mut line = script.line(changed.line.source(), changed.line.marked_up());
    if let Some(Err(error)) = changed
        .line
        .tag("shot")
        .map(str::parse::<greenroom_framing::ShotHint>)
    {
        warn!("in the line `{}`: {error}", changed.line.id());
    }
    if let Some(eyelines) = Eyelines::after(filming.eyelines.as_ref(), changed) {
        filming.eyelines = Some(eyelines);
        line.speaker = Some(person_id(eyelines.speaker));
        line.addressee = eyelines.addressee.map(person_id);
    }
    let runner = script
        .flows
        .get(changed.conversation)
        .ok()
        .and_then(|it| it.runner.as_ref());
    line.opens_choices = runner.is_some_and(Runner::has_menu_next);
    if filming.reading.is_some() || script.is_read_ahead(&changed.participants) {
        let reading = filming.reading.get_or_insert_default();
        weigh(
            &mut line,
            changed.line.marked_up(),
            script.mood(changed.line.source()),
            std::mem::take(&mut reading.is_after_silence),
        );
        let (ahead, has_menu_next) = runner
            .map(|it| script.ahead(it, changed))
            .unwrap_or_default();
        line.opens_choices |= has_menu_next;
        filming
            .director
            .iter_mut()
            .for_each(|it| it.read_ahead(ahead.iter().copied()));
        reading.ahead = ahead;
    }
    filming.line = Some(line);
    filming.cue(line);
}
