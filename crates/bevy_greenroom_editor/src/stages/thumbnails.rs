//! The three cameras' pictures, with the rules that each breaks.

use super::{
    Current, Part, letter,
    monitor::{self, Screen},
};
use crate::{look, view::game_aspect};
use bevy::prelude::*;
use bevy_greenroom::{ReservedRegion, RigCamera};
use egui::{Color32, Rect, RichText, Sense, StrokeKind, Ui, WidgetInfo, WidgetType};
use greenroom_framing::{PersonId, Preview};

/// The room under a picture for its title and two lines of reasons.
const WORDS: f32 = 62.0;

#[derive(Default)]
pub(super) struct Thumbnails {
    monitors: Vec<Monitor>,
    width: u32,
    turn: usize,
}

struct Monitor {
    camera: Entity,
    screen: Screen,
}

impl Monitor {
    /// `None` without a renderer.
    fn spawn(world: &mut World) -> Option<Self> {
        let screen = Screen::new(world)?;
        let camera = screen.spawn_camera(world, "Stage thumbnail");
        Some(Self { camera, screen })
    }
}

impl Thumbnails {
    /// Points the monitors at a stage, or puts them away.
    pub(super) fn film(&mut self, world: &mut World, current: Option<&Current>) {
        let cameras = current.map_or(&[][..], |current| &current.preview.cameras);
        let width = Screen::width(world);
        if self.monitors.len() != cameras.len() || self.width != width {
            for monitor in self.monitors.drain(..) {
                world.try_despawn(monitor.camera).ok();
            }
            self.monitors
                .extend(cameras.iter().filter_map(|_| Monitor::spawn(world)));
            self.width = width;
        }
        // They take turns, so that the scene is drawn once more a frame and not three times.
        self.turn = (self.turn + 1) % cameras.len().max(1);
        for (index, (monitor, (_, preview))) in self.monitors.iter().zip(cameras).enumerate() {
            let Ok(mut entity) = world.get_entity_mut(monitor.camera) else {
                continue;
            };
            if let Some(mut camera) = entity.get_mut::<Camera>() {
                camera.is_active = index == self.turn && preview.shot.is_some();
            }
            if let Some(shot) = &preview.shot {
                let pose = Transform::from_translation(shot.pose.position);
                let lens = PerspectiveProjection {
                    fov: shot.vfov,
                    ..default()
                };
                entity.insert((
                    pose.with_rotation(shot.pose.rotation),
                    Projection::from(lens),
                ));
            }
        }
    }

    pub(super) fn show(
        &self,
        ui: &mut Ui,
        world: &mut World,
        current: &Current,
        chosen: &mut Part,
    ) {
        let aspect = game_aspect(world);
        let mut regions = world.query::<&ReservedRegion>();
        let regions = Vec::from_iter(regions.iter(world).map(|region| region.0));
        let tallest = (ui.available_height() - WORDS).max(30.0);
        ui.columns(3, |columns| {
            for (index, (ui, (camera, preview))) in
                columns.iter_mut().zip(&current.preview.cameras).enumerate()
            {
                let Some(part) = world
                    .get::<RigCamera>(*camera)
                    .map(|it| Part::Camera(it.slot))
                else {
                    continue;
                };
                let height = tallest.min(ui.available_width() / aspect);
                let (rect, click) =
                    ui.allocate_exact_size(egui::vec2(height * aspect, height), Sense::click());
                click.widget_info(|| {
                    WidgetInfo::labeled(
                        WidgetType::Button,
                        true,
                        format!("Picture of {}", part.name()),
                    )
                });
                if click.clicked() {
                    *chosen = part;
                }
                let monitor = self.monitors.get(index).filter(|_| preview.shot.is_some());
                paint(ui, rect, monitor, &regions);
                let rim = match (preview.faults.is_empty(), *chosen == part) {
                    (false, _) => look::RED,
                    (true, true) => look::SELECTED,
                    (true, false) => look::WELL,
                };
                ui.painter()
                    .rect_stroke(rect, 2.0, (2.0, rim), StrokeKind::Outside);
                let scroll = egui::ScrollArea::vertical()
                    .id_salt(part)
                    .min_scrolled_height(0.0);
                scroll.show(ui, |ui| ui.vertical(|ui| explain(ui, part, preview)));
            }
        });
    }
}

fn paint(ui: &Ui, picture: Rect, monitor: Option<&Monitor>, regions: &[bevy::math::Rect]) {
    let painter = ui.painter_at(picture);
    monitor::paint(&painter, picture, monitor.map(|it| &it.screen));
    look::thirds(&painter, picture);
    for region in regions {
        let [min, max] = [region.min, region.max].map(|it| picture.lerp_inside(it.to_array()));
        let rect = Rect::from_min_max(min, max);
        let rim = (1.0, Color32::from_white_alpha(130));
        painter.rect(
            rect,
            4.0,
            Color32::from_black_alpha(185),
            rim,
            StrokeKind::Inside,
        );
        let font = egui::FontId::proportional(11.0);
        painter.text(
            rect.center(),
            egui::Align2::CENTER_CENTER,
            "dialogue box",
            font,
            look::TEXT,
        );
    }
}

fn explain(ui: &mut Ui, part: Part, preview: &Preview) {
    let name = |id: PersonId| letter(id.0 as usize);
    let shot = preview.shot.as_ref().map(|shot| match shot.subject {
        Some(subject) => format!("{} of {}", shot.kind, name(subject)),
        None => shot.kind.to_string(),
    });
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(format!(
        "{}: {}",
        part.name(),
        shot.as_deref().unwrap_or("no shot")
    ));
    let mut note = |text: String, colour| {
        ui.add(egui::Label::new(RichText::new(text).size(12.0).color(colour)).wrap())
    };
    for fault in &preview.faults {
        note(
            format!("Not used. {}", sentence(&fault.describe(&name))),
            look::RED,
        );
    }
    match preview.moved_by {
        _ if !preview.faults.is_empty() => {}
        Some(fault) => drop(note(
            format!("Moved. {}", sentence(&fault.describe(&name))),
            look::AMBER,
        )),
        None => drop(note("Breaks no rule.".into(), look::MUTED)),
    }
}

fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}
