//! The dice of a skill check, and how it came out.

use super::{
    access,
    controls::{Control, Highlight},
    icons::{self, Stroke},
    look::{Look, Weight},
    options,
    theme::skin::Part,
};
use crate::reading::CurrentRoll;
use accesskit::Role;
use bevy::prelude::*;
use greenroom_story::{Dice, Roll};

const DIE: f32 = 2.2;
/// How many faces a tumbling die shows.
const TUMBLES: f32 = 7.0;

/// Which step of their tumble the dice are at.
pub(super) fn frame(shown: &CurrentRoll) -> Option<u8> {
    let has_dice = !shown.roll.faces().is_empty();
    let progress = shown.tumbling().filter(|_| has_dice)?;
    Some((progress * TUMBLES) as u8)
}

pub(super) fn spawn(panel: &mut ChildSpawnerCommands, look: &Look, shown: &CurrentRoll) {
    let (roll, frame) = (&shown.roll, frame(shown));
    let verdict = look.word(match (roll.passed(), roll.is_critical()) {
        (true, false) => "passed",
        (true, true) => "passed-critically",
        (false, false) => "failed",
        (false, true) => "failed-critically",
    });
    let total = look.phrase("total", &[("total", roll.total().into())]);
    let row = Node {
        flex_wrap: FlexWrap::Wrap,
        flex_shrink: 0.0,
        row_gap: look.unit(0.3),
        justify_content: match look.layout().centered_text {
            true => JustifyContent::Center,
            false => JustifyContent::Default,
        },
        ..look.row(0.6)
    };
    panel
        .spawn((Name::new("Roll"), row.clone()))
        .with_children(|row| {
            for die in 0..roll.faces().len() {
                spawn_die(row, look, roll, die, frame);
            }
            let bonus = look.signed(roll.check().bonus());
            row.spawn(look.text(&bonus, Weight::Bold, 1.2, look.theme.text));
            let outcome = Node {
                margin: UiRect::horizontal(look.unit(0.6)),
                max_width: percent(95),
                ..look.column(0.0)
            };
            let color = look.color(if roll.passed() { "good" } else { "bad" });
            row.spawn((
                outcome,
                frame.map_or(Visibility::Inherited, |_| Visibility::Hidden),
                children![
                    look.text(
                        &verdict,
                        Weight::Bold,
                        1.15,
                        color.unwrap_or(look.theme.text)
                    ),
                    look.text(
                        &total,
                        Weight::Regular,
                        options::DETAIL_SIZE,
                        look.theme.text
                    ),
                ],
            ));
        });
    let sum = look.describe_check(roll.check());
    panel
        .spawn(look.text(
            &sum,
            Weight::Regular,
            options::DETAIL_SIZE,
            look.theme.muted,
        ))
        .insert(look.line_layout());
    if frame.is_some() {
        return;
    }
    panel.spawn(access::unseen(
        [verdict, total].join(&look.word("separator")),
    ));
    if shown.rerolls_left > 0 {
        let reroll = look.phrase("reroll", &[("count", shown.rerolls_left.into())]);
        panel.spawn(row).with_children(|row| {
            for (control, label) in [
                (Control::AcceptRoll, look.word("accept")),
                (Control::Reroll, reroll),
            ] {
                row.spawn((
                    control,
                    Highlight((control == Control::Reroll) == shown.reroll_highlighted),
                    access::node(Role::Button, &label),
                    look.selectable(),
                    children![look.text(&label, Weight::Bold, 0.9, look.theme.text)],
                ));
            }
        });
    }
}

fn spawn_die(
    row: &mut ChildSpawnerCommands,
    look: &Look,
    roll: &Roll,
    die: usize,
    frame: Option<u8>,
) {
    let (dice, faces) = (roll.check().dice(), roll.faces());
    let sides = if dice == Dice::TwoD6 { 6 } else { 20 };
    let (face, tilt) = match frame {
        Some(frame) => {
            let step = usize::from(frame) + die * 3;
            (
                (step * step * 7 + step * 4) % sides + 1,
                [-0.2, 0.15, 0.0][step % 3],
            )
        }
        None => (faces[die].into(), 0.0),
    };
    let counted = match dice {
        Dice::D20Advantage => faces.iter().max(),
        Dice::D20Disadvantage => faces.iter().min(),
        _ => Some(&faces[die]),
    };
    let counts = frame.is_some() || counted == Some(&faces[die]);
    let (fill, ink) = match counts {
        true => (look.theme.text, look.theme.panel),
        false => (look.tint(0.12), look.theme.muted),
    };
    let node = Node {
        border_radius: BorderRadius::all(look.em(if sides == 6 { 0.45 } else { 0.8 })),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..icons::square(look.em(DIE))
    };
    let tilt = UiTransform::from_rotation(Rot2::radians(tilt));
    let mut die = row.spawn((
        Name::new("Die"),
        Part::Die,
        node,
        tilt,
        BackgroundColor(fill),
    ));
    match sides {
        6 => die.with_child(icons::draw(pips(face), look.em(DIE), ink)),
        _ => die.with_child(look.text(&look.locale.number(face as i64), Weight::Bold, 1.1, ink)),
    };
}

fn pips(face: usize) -> impl Iterator<Item = Stroke> + Send + Sync {
    let pairs = [(2, Vec2::new(1.0, -1.0)), (4, Vec2::ONE), (6, Vec2::X)].into_iter();
    let pairs = pairs.filter(move |(least, _)| face >= *least);
    let places = pairs.flat_map(|(_, place)| [place, -place]);
    let places = places.chain((face % 2 == 1).then_some(Vec2::ZERO));
    places.map(|place| Stroke::Dot(50.0 + place.x * 24.0, 50.0 + place.y * 24.0, 9.0))
}
