//! The frame around the tools: the bars, the panels and the picture between them.

mod fonts;
mod host;
mod input;
mod saving;
mod session;
mod story_errors;

use crate::{
    Editor,
    documents::Documents,
    look,
    status::Status,
    tool::{Tool, Tools},
    view::{View, camera::FlyCamera, fitted, game_aspect},
};
use bevy::prelude::*;
use egui::{Align, Button, Frame, Key, Layout, Margin, Modifiers, Panel, RichText, Sense, Ui};
use input::Withheld;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        host::plugin,
        input::plugin,
        saving::plugin,
        session::plugin,
        story_errors::plugin,
    ));
}

/// Draws the editor in `ui` and acts on its input, if it is open.
pub fn show_editor(ui: &mut Ui, world: &mut World) {
    if !session::is_running(world) {
        return;
    }
    ui.ctx().all_styles_mut(look::apply);
    look::apply(ui.style_mut());
    fonts::lend(ui.ctx(), world);
    take_shortcuts(ui, world);
    world.resource_scope(|world, mut tools: Mut<Tools>| {
        let bar = Frame::new()
            .fill(look::WELL)
            .inner_margin(Margin::symmetric(10, 5));
        Panel::top("bar")
            .frame(bar)
            .show(ui, |ui| top_bar(ui, world, &mut tools));
        Panel::bottom("status")
            .frame(bar)
            .show(ui, |ui| status_bar(ui, world));
        let current = tools.current;
        if let Some(tool) = tools.all.get_mut(current) {
            panels(ui, world, tool.as_mut());
            picture(ui, world, tool.as_mut());
        }
    });
    saving::ask(ui.ctx(), world);
    if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() {
        world.resource_mut::<Documents>().end_gesture();
    }
    world.flush();
}

fn take_shortcuts(ui: &Ui, world: &mut World) {
    let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
    if pressed(Modifiers::COMMAND, Key::S) {
        saving::save(world);
    }
    // A text field has an undo of its own.
    if ui.ctx().text_edit_focused() {
        return;
    }
    if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y)
    {
        redo(world);
    } else if pressed(Modifiers::COMMAND, Key::Z) {
        undo(world);
    }
}

fn undo(world: &mut World) {
    let mut documents = world.resource_mut::<Documents>();
    if let Some(done) = documents.undo_label().map(|it| format!("Undone: {it}")) {
        documents.undo();
        world.resource_mut::<Status>().say(done);
    }
}

fn redo(world: &mut World) {
    let mut documents = world.resource_mut::<Documents>();
    if let Some(done) = documents.redo_label().map(|it| format!("Redone: {it}")) {
        documents.redo();
        world.resource_mut::<Status>().say(done);
    }
}

fn top_bar(ui: &mut Ui, world: &mut World, tools: &mut Tools) {
    ui.horizontal(|ui| {
        ui.label(RichText::new("Greenroom").heading().color(look::ACCENT));
        ui.add_space(14.0);
        for index in 0..tools.all.len() {
            let name = RichText::new(tools.all[index].name()).size(14.0);
            if ui.selectable_label(index == tools.current, name).clicked() && index != tools.current
            {
                tools.all[tools.current].leave(world);
                tools.current = index;
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            actions(ui, world)
        });
    });
}

/// From right to left.
fn actions(ui: &mut Ui, world: &mut World) {
    let key = format!("{:?}", world.resource::<Editor>().key);
    if ui.button("Close").on_hover_text(key).clicked() {
        world.resource_mut::<Editor>().is_open = false;
    }
    let documents = world.resource::<Documents>();
    let has_unsaved = documents.unsaved().next().is_some();
    let history = [
        (
            "Redo",
            documents.redo_label().map(str::to_owned),
            "Ctrl+Y",
            redo as fn(&mut World),
        ),
        (
            "Undo",
            documents.undo_label().map(str::to_owned),
            "Ctrl+Z",
            undo,
        ),
    ];
    let save = ui.add_enabled(has_unsaved, Button::new("Save").selected(has_unsaved));
    if save.on_hover_text("Ctrl+S").clicked() {
        saving::save(world);
    }
    for (name, step, keys, act) in history {
        let button = ui.add_enabled(step.is_some(), Button::new(name));
        if button
            .on_hover_text(format!("{} ({keys})", step.unwrap_or_default()))
            .clicked()
        {
            act(world);
        }
    }
    ui.separator();
    let is_flying = world.resource::<FlyCamera>().is_flying;
    let mut paused = world.resource_mut::<session::Paused>();
    ui.add_enabled(is_flying, egui::Checkbox::new(&mut paused.0, "Freeze"))
        .on_hover_text("Stop the game's time while flying");
    let mut fly = world.resource_mut::<FlyCamera>();
    ui.selectable_value(&mut fly.is_flying, false, "Play")
        .on_hover_text("The game's own camera and controls");
    ui.selectable_value(&mut fly.is_flying, true, "Fly")
        .on_hover_text("Look with the right button, and move with W A S D Q E");
}

fn status_bar(ui: &mut Ui, world: &World) {
    let unsaved = world.resource::<Documents>().unsaved();
    let unsaved = Vec::from_iter(unsaved.map(|(path, _)| path));
    let status = world.resource::<Status>();
    let (text, colour) = match (status.text.as_str(), status.is_refusal) {
        ("", _) => (
            "Right button: look.  W A S D Q E: fly, faster with Shift.  Wheel: in and out.  Middle button: pan.",
            look::MUTED,
        ),
        (text, true) => (text, look::RED),
        (text, false) => (text, look::MUTED),
    };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !unsaved.is_empty() {
                ui.colored_label(look::AMBER, format!("Unsaved: {}", unsaved.join(", ")));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(RichText::new(text).color(colour)).truncate());
            });
        });
    });
}

fn panels(ui: &mut Ui, world: &mut World, tool: &mut dyn Tool) {
    let frame = Frame::new().fill(look::PANEL).inner_margin(10);
    let room = ui.available_size();
    let side = Panel::left("side").frame(frame).default_size(300.0);
    side.size_range(200.0..=(room.x * 0.5).max(200.0))
        .show(ui, |ui| {
            let scroll = egui::ScrollArea::vertical().id_salt(tool.name());
            scroll
                .auto_shrink(false)
                .show(ui, |ui| tool.panel(ui, world));
        });
    if let Some(height) = tool.drawer_height() {
        // A tool's drawers differ in height, and each remembers how far it was dragged.
        let id = egui::Id::new(("drawer", tool.name(), height.to_bits()));
        let drawer = Panel::bottom(id).frame(frame);
        let drawer = drawer.resizable(true).default_size(height);
        drawer
            .size_range(80.0..=(room.y * 0.85).max(80.0))
            .show(ui, |ui| {
                ui.set_min_size(ui.available_size());
                tool.drawer(ui, world);
            });
    }
}

fn picture(ui: &mut Ui, world: &mut World, tool: &mut dyn Tool) {
    let room = ui.available_rect_before_wrap();
    let is_flying = world.resource::<FlyCamera>().is_flying;
    // The game is played in its window's shape, so that shots and the box are as players get them.
    let rect = if is_flying {
        room
    } else {
        fitted(room, game_aspect(world))
    };
    look::surround(ui.painter(), room, rect, look::WELL);
    let has_camera = session::set_viewport(world, rect * ui.pixels_per_point());

    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    ui.set_clip_rect(rect);
    let background = ui.interact(rect, egui::Id::new("picture"), Sense::CLICK | Sense::DRAG);
    let is_elsewhere = !background.contains_pointer() || saving::is_asking(world);
    world.insert_resource(Withheld {
        keys: is_flying || ui.ctx().text_edit_focused() || saving::is_asking(world),
        pointer: is_flying || is_elsewhere,
    });
    if !is_flying {
        return;
    }
    let mut fly = world.resource_mut::<FlyCamera>();
    fly.steer(&background);
    let mut view = View::new(&mut ui, background, fly.pose, fly.fov);
    match has_camera {
        true => tool.view(&mut view, world),
        false => view.prompt("Put `StoryCamera` on the game's camera to edit in the world"),
    }
}
