//! Draws the strip, and takes the picks.

use super::{
    Card, Strip,
    hints::{self, Hint, Hints},
};
use crate::{
    form::{self, Picker},
    look,
    stages::{monitor, rehearsal},
    status::in_one_line,
    view::{fitted, game_aspect},
};
use bevy::prelude::*;
use egui::{Color32, Label, RichText, Sense, Ui, text::LayoutJob};

/// Inside a card's frame.
const WIDTH: f32 = 250.0;
/// Two rows of words.
const WORDS: f32 = 32.0;
/// The room under a picture, for its words, reason and pickers, and for the scroll bar.
const BELOW: f32 = 110.0;
const NONE: &str = "none";

pub(in crate::stages) fn show(ui: &mut Ui, world: &mut World) {
    world.try_resource_scope(|world, mut strip: Mut<Strip>| {
        hints::follow_story(world, &mut strip);
        if strip.cards.is_empty() {
            return look::hint(ui, "No line has been played.");
        }
        let height = (ui.available_height() - BELOW).max(30.0);
        ui.style_mut().always_scroll_the_only_direction = true;
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        let scroll = egui::ScrollArea::horizontal().auto_shrink(false);
        let scroll = scroll.stick_to_right(rehearsal::is_on(world));
        scroll.show(ui, |ui| {
            ui.horizontal_top(|ui| {
                for card in &strip.cards {
                    let column = egui::Layout::top_down(egui::Align::Min);
                    ui.allocate_ui_with_layout(egui::vec2(WIDTH + 16.0, 0.0), column, |ui| {
                        ui.push_id(card.number, |ui| {
                            form::card(ui, |ui| card.show(ui, world, height));
                        });
                    });
                }
            });
        });
    });
}

impl Card {
    fn show(&self, ui: &mut Ui, world: &mut World, height: f32) {
        ui.spacing_mut().item_spacing.y = 3.0;
        self.picture(ui, game_aspect(world), height);
        self.speech(ui);
        let hints = self.line.as_ref().map(|(_, hints)| hints);
        let (reason, colour) = match (&self.take.reason, self.take.is_second_best) {
            _ if hints.is_some_and(Hints::have_changed) => {
                ("Changed. Rehearse again to see it.", look::BLUE)
            }
            (Some(reason), true) => (reason.as_str(), look::AMBER),
            (Some(reason), false) => (reason.as_str(), look::MUTED),
            (None, _) => ("No cut", look::MUTED),
        };
        small(ui, reason, colour);
        ui.horizontal(|ui| match &self.line {
            None => small(ui, "A menu takes no hints.", look::MUTED),
            Some((id, hints)) => {
                if let Some((hint, word)) = self.pickers(ui, hints) {
                    hints::write(world, id, hint, Some(&*word).filter(|&it| it != NONE));
                }
            }
        });
    }

    fn picture(&self, ui: &mut Ui, aspect: f32, height: f32) {
        let size = egui::vec2(WIDTH, height.min(WIDTH / aspect));
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, look::WELL);
        monitor::paint(&painter, fitted(rect, aspect), self.screen.as_ref());
        let band = rect.with_min_y(rect.bottom() - 19.0);
        painter.rect_filled(band, 0.0, Color32::from_black_alpha(238));
        let shot = self.take.shot.as_deref().unwrap_or("skipped");
        let mut band =
            ui.new_child(egui::UiBuilder::new().max_rect(band.shrink2([5.0, 2.0].into())));
        small(&mut band, &format!("{}. {shot}", self.number), look::TEXT);
        if !self.take.account.is_empty() {
            response.on_hover_text(self.take.account.join("\n"));
        }
    }

    fn speech(&self, ui: &mut Ui) {
        let mut job = LayoutJob::default();
        let format = |colour| egui::TextFormat::simple(egui::FontId::proportional(13.0), colour);
        if let Some(speaker) = &self.speaker {
            job.append(&format!("{speaker}: "), 0.0, format(look::ACCENT));
        }
        job.append(&self.words, 0.0, format(look::TEXT));
        (job.wrap.max_rows, job.wrap.max_width) = (2, WIDTH);
        let words = ui.painter().layout_job(job);
        ui.vertical(|ui| {
            ui.set_min_height(WORDS);
            ui.label(words);
        });
    }

    fn pickers(&self, ui: &mut Ui, hints: &Hints) -> Option<(Hint, String)> {
        if let Some(obstacle) = &hints.obstacle {
            let [shot, mood] = Hint::ALL.map(|hint| hints.get(hint).unwrap_or(NONE));
            let why = ui.button("Read-only: why?");
            let explain = |ui: &mut Ui| form::note(ui, in_one_line(obstacle), look::AMBER);
            egui::Popup::menu(&why).width(340.0).show(explain);
            small(ui, &format!("Shot {shot}, mood {mood}"), look::MUTED);
            return None;
        }
        let mut picked = None;
        ui.spacing_mut().item_spacing.x = 4.0;
        for (hint, title, width) in [(Hint::Shot, "Shot", 84.0), (Hint::Mood, "Mood", 96.0)] {
            ui.label(RichText::new(title).size(12.0).color(look::MUTED));
            let name = format!("{title} of card {}", self.number);
            let picker = Picker::new(&name, hints.get(hint).unwrap_or(NONE)).width(width);
            // A game may have moods of its own.
            let picker = match hint {
                Hint::Shot => picker,
                Hint::Mood => picker.or_new(),
            };
            let words = || {
                [NONE]
                    .into_iter()
                    .chain(hint.words())
                    .map(String::from)
                    .collect()
            };
            let size = egui::vec2(width, ui.spacing().interact_size.y);
            let word = ui.allocate_ui(size, |ui| picker.show(ui, words).1).inner;
            picked = picked.or(word.map(|word| (hint, word)));
        }
        picked
    }
}

/// One row. What does not fit is in its tooltip.
fn small(ui: &mut Ui, text: &str, colour: Color32) {
    ui.add(Label::new(RichText::new(text).size(12.0).color(colour)).truncate());
}
