//! The selected stage's settings, and those of its marks and cameras.

use super::{Current, Part, edits::written_mark, live::Origin, scene_text::key};
use crate::{
    fields::vector,
    form, look,
    view::{camera::FlyCamera, place_of, world_pose},
};
use bevy::prelude::*;
use bevy_greenroom::{CameraMode, FilledIn, Mark, MarkRole, RigCamera, Stage, StageStyle};
use egui::{DragValue, Slider, TextEdit, Ui};
use greenroom_ron::{number, quote};

const GONE: &str = "The game has just removed this.";

pub(super) fn show(ui: &mut Ui, world: &mut World, current: &Current, part: &mut Part) {
    ui.separator();
    say_origin(ui, world, current);
    ui.horizontal_wrapped(|ui| {
        for &(each, _) in &current.parts {
            if ui
                .add(egui::Button::new(each.name()).selected(each == *part))
                .clicked()
            {
                *part = each;
            }
        }
        let may_add = current.is_editable(world, Part::Stage);
        if may_add && ui.button("Add a mark").clicked() {
            *part = current.add_mark(world).unwrap_or(*part);
        }
    });
    ui.add_space(4.0);
    let (part, is_editable) = (*part, current.is_editable(world, *part));
    if let Some(entity) = current.entity(part) {
        if !is_editable && current.is_editable(world, Part::Stage) {
            ui.colored_label(
                look::AMBER,
                "This part is not in the stage's file. Edit it where it is spawned.",
            );
        }
        ui.add_enabled_ui(is_editable, |ui| match part {
            Part::Stage => stage(ui, world, current),
            Part::Mark(_) => mark(ui, world, current, part, entity),
            Part::Camera(_) => camera(ui, world, current, part, entity),
        });
    }
    warn_of_marks_outside(ui, world, current);
}

fn say_origin(ui: &mut Ui, world: &World, current: &Current) {
    let name = world.get::<Name>(current.stage).map_or("", Name::as_str);
    let elsewhere = match &current.origin {
        Origin::Scene(file, _) => return look::hint(ui, &format!("Saved in {}", file.path)),
        Origin::Gltf(path, _) => format!(
            "This stage comes from {path}. Edit the object `{name}` in your 3D editor, and export that file again."
        ),
        Origin::Code(_) => "This stage is spawned by the game's code. Edit it there, or add one here and delete that code.".into(),
    };
    ui.add(egui::Label::new(egui::RichText::new(elsewhere).color(look::AMBER)).wrap());
}

fn warn_of_marks_outside(ui: &mut Ui, world: &World, current: &Current) {
    let (stage, pose) = (
        world.get::<Stage>(current.stage),
        world_pose(world, current.stage),
    );
    for (index, &mark) in current.preview.marks.iter().enumerate() {
        if stage.is_some_and(|stage| !stage.includes(&pose, world_pose(world, mark).translation()))
        {
            let name = Part::Mark(index).name();
            ui.colored_label(
                look::RED,
                format!("{name} is outside the stage, so whoever stands on it gets the plain box."),
            );
        }
    }
}

fn stage(ui: &mut Ui, world: &mut World, current: &Current) {
    let part = Part::Stage;
    let Some(mut stage) = world.get::<Stage>(current.stage).cloned() else {
        return look::hint(ui, GONE);
    };
    let mut name = world
        .get::<Name>(current.stage)
        .map(Name::to_string)
        .unwrap_or_default();
    if form::field(ui, "Name", |ui| ui.add(TextEdit::singleline(&mut name))) {
        let name = (key::<Name>(), quote(&name));
        current.edit(world, part, "Rename the stage", |scene, id| {
            scene.set(id, &name)
        });
    }
    let mut is_resized = false;
    form::field(ui, "Size", |ui| {
        for (side, metres) in ["Width", "Height", "Depth"].iter().zip(stage.size.as_mut()) {
            let value = DragValue::new(metres)
                .speed(0.02)
                .max_decimals(2)
                .suffix(" m");
            let value = ui.add(value.range(1.0..=200.0).clamp_existing_to_range(false));
            is_resized |= value.on_hover_text(*side).changed();
        }
        ui.response()
    });
    if is_resized {
        current.set::<Stage>(world, part, "size", vector(&stage.size.to_array(), 2));
    }
    let styles = ["Cosy", "Tense", "Static"];
    let style = match stage.style {
        StageStyle::Custom(_) => "Custom".into(),
        style => format!("{style:?}"),
    };
    if let Some(index) = form::pick(ui, "Style", &style, &styles) {
        current.set::<Stage>(world, part, "style", styles[index].into());
    }
    ui.horizontal(|ui| {
        if ui
            .checkbox(&mut stage.depth_of_field, "Blur the background")
            .changed()
        {
            current.set::<Stage>(
                world,
                part,
                "depth_of_field",
                stage.depth_of_field.to_string(),
            );
        }
        if ui.button("Remove stage").clicked() {
            current.remove(world, part);
        }
    });
}

fn mark(ui: &mut Ui, world: &mut World, current: &Current, part: Part, entity: Entity) {
    let Some(before) = world.get::<Mark>(entity).cloned() else {
        return look::hint(ui, GONE);
    };
    let kinds = [
        ("Whoever is nearest", Mark::Anyone),
        ("The player", Mark::Role(MarkRole::Player)),
        ("The one spoken to", Mark::Role(MarkRole::Partner)),
        ("A guest", Mark::Role(MarkRole::Guest)),
        ("One actor", Mark::Actor(String::new())),
        ("Whoever is at a station", Mark::Station(String::new())),
    ];
    let is_current = |kind: &Mark| {
        *kind == before
            || matches!(
                (kind, &before),
                (Mark::Actor(_), Mark::Actor(_)) | (Mark::Station(_), Mark::Station(_))
            )
    };
    let own = kinds
        .iter()
        .position(|(_, kind)| is_current(kind))
        .unwrap_or_default();
    let picked = form::pick(
        ui,
        "For",
        kinds[own].0,
        &kinds.each_ref().map(|(name, _)| *name),
    );
    let mut mark = picked
        .filter(|&it| it != own)
        .map_or(before.clone(), |it| kinds[it].1.clone());
    match &mut mark {
        Mark::Actor(name) => form::field(ui, "Actor", |ui| ui.text_edit_singleline(name)),
        Mark::Station(name) => form::field(ui, "Station", |ui| ui.text_edit_singleline(name)),
        _ => false,
    };
    if mark != before {
        let label = format!("{}: set whom it is for", part.name());
        current.edit(world, part, &label, |scene, id| {
            scene.set(id, &written_mark(&mark))
        });
    }
    if current.preview.marks.len() > 2 && ui.button("Remove mark").clicked() {
        current.remove(world, part);
    }
}

fn camera(ui: &mut Ui, world: &mut World, current: &Current, part: Part, entity: Entity) {
    let Some(&camera) = world.get::<RigCamera>(entity) else {
        return look::hint(ui, GONE);
    };
    let modes = [
        (CameraMode::Auto, "Auto: adapts to the heads"),
        (CameraMode::Aim, "Aim: is only turned"),
        (CameraMode::Locked, "Locked: exactly as placed"),
    ];
    let own = modes.iter().find(|(mode, _)| *mode == camera.mode);
    let own = own.map_or("Another mode", |(_, name)| name);
    if let Some(index) = form::pick(ui, "Mode", own, &modes.map(|(_, name)| name)) {
        current.set::<RigCamera>(world, part, "mode", format!("{:?}", modes[index].0));
    }
    let mut degrees = camera.fov.to_degrees();
    let lens = Slider::new(&mut degrees, 10.0..=100.0)
        .suffix("°")
        .max_decimals(0);
    if form::field(ui, "Lens", |ui| {
        ui.add(lens.clamping(egui::SliderClamping::Edits))
    }) {
        current.set::<RigCamera>(world, part, "fov", number(degrees.to_radians(), 4));
    }
    ui.horizontal_wrapped(|ui| {
        if ui.button("Look through").clicked() {
            let pose = place_of(world, entity);
            let mut fly = world.resource_mut::<FlyCamera>();
            (fly.pose, fly.fov, fly.is_flying) = (pose, camera.fov.clamp(0.1, 3.0), true);
        }
        if ui.button("Move to my view").clicked() {
            current.place(world, part, world.resource::<FlyCamera>().pose);
        }
        let reset = ui.add_enabled(
            world.get::<FilledIn>(entity).is_none(),
            egui::Button::new("Reset"),
        );
        if reset
            .on_hover_text("Let it follow the marks again")
            .clicked()
        {
            current.remove(world, part);
        }
    });
}
