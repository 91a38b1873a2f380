//! The Stages tool: drop a stage, arrange it, see its shots, and rehearse on it.

mod drawing;
mod edits;
mod inspector;
mod live;
mod monitor;
mod people;
mod rehearsal;
mod scene_text;
mod stand_ins;
mod strip;
mod thumbnails;

use crate::{
    form, look,
    tool::{Tool, ToolAppExt},
    view::{View, camera::FlyCamera, game_aspect, place_of},
};
use bevy::prelude::*;
use bevy_greenroom::{CameraSlot, RigCamera, Stage, StagePreview};
use egui::Ui;
use live::{Origin, SceneFile};
use stand_ins::StandIns;
use strip::Strip;
use thumbnails::Thumbnails;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((live::plugin, rehearsal::plugin, strip::plugin))
        .add_tool(Stages::default());
}

#[derive(Default)]
struct Stages {
    /// It outlasts the entity, which a reload or an undo replaces.
    selected: Option<Origin>,
    part: Part,
    /// The selected stage in this frame.
    current: Option<Current>,
    is_dropping: bool,
    shows_people: bool,
    /// The root of the scene file that new stages go in.
    target: Option<Entity>,
    talk: String,
    /// Whether the picture is the editor's, with stand-ins in it.
    is_arranging: bool,
    /// Whether the drawer has the last rehearsal's strip in place of the cameras' pictures.
    shows_strip: bool,
    stand_ins: StandIns,
    thumbnails: Thumbnails,
}

/// What of a stage is selected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Part {
    #[default]
    Stage,
    Mark(usize),
    Camera(CameraSlot),
}

impl Part {
    fn name(self) -> String {
        match self {
            Self::Stage => "Whole stage".into(),
            Self::Mark(index) => format!("Mark {}", letter(index)),
            Self::Camera(CameraSlot::ReverseA) => "Reverse A".into(),
            Self::Camera(CameraSlot::ReverseB) => "Reverse B".into(),
            Self::Camera(_) => "Master".into(),
        }
    }
}

/// Marks are lettered, as the reverses that look at them are.
fn letter(index: usize) -> String {
    ('A'..='Z')
        .nth(index)
        .map_or_else(|| (index + 1).to_string(), String::from)
}

struct Current {
    stage: Entity,
    origin: Origin,
    preview: StagePreview,
    parts: Vec<(Part, Entity)>,
}

impl Current {
    fn entity(&self, part: Part) -> Option<Entity> {
        let found = self.parts.iter().find(|(it, _)| *it == part);
        found.map(|&(_, entity)| entity)
    }
}

/// Every stage in the world, by name.
fn all_stages(world: &mut World) -> Vec<(String, Entity)> {
    let mut stages = world.query_filtered::<(Entity, Option<&Name>), With<Stage>>();
    let mut all = Vec::from_iter(stages.iter(world).map(|(entity, name)| {
        let name = name.map(Name::as_str).filter(|name| !name.is_empty());
        (
            name.map_or_else(|| format!("Stage {entity}"), str::to_owned),
            entity,
        )
    }));
    all.sort();
    all
}

impl Stages {
    fn select(&mut self, world: &World, stage: Entity) {
        (self.selected, self.part) = (Some(Origin::of(world, stage)), Part::Stage);
        self.shows_strip = false;
    }

    fn find_current(&mut self, world: &mut World, all: &[(String, Entity)]) -> Option<Current> {
        let origin = self.selected.clone()?;
        let &(_, stage) = all.iter().find(|(_, it)| origin.is_of(world, *it))?;
        let (actors, aspect) = (self.stand_ins.actors(world), game_aspect(world));
        let preview = StagePreview::of(world, stage, &actors, aspect)?;
        let marks = preview.marks.iter().enumerate();
        let cameras = preview.cameras.iter().filter_map(|&(camera, _)| {
            Some((Part::Camera(world.get::<RigCamera>(camera)?.slot), camera))
        });
        let parts = std::iter::once((Part::Stage, stage))
            .chain(marks.map(|(index, &mark)| (Part::Mark(index), mark)))
            .chain(cameras);
        Some(Current {
            parts: parts.collect(),
            stage,
            origin,
            preview,
        })
    }

    fn target(&self, files: &[SceneFile]) -> Option<SceneFile> {
        let chosen = files.iter().find(|file| Some(file.root) == self.target);
        chosen.or(files.first()).cloned()
    }

    fn list(&mut self, ui: &mut Ui, world: &mut World, all: &[(String, Entity)]) {
        let files = live::scene_files(world);
        let target = self.target(&files);
        self.is_dropping &= target.is_some() && !ui.input(|it| it.key_pressed(egui::Key::Escape));
        let add = egui::Button::new("Add a stage").selected(self.is_dropping);
        if ui.add_enabled(target.is_some(), add).clicked() {
            self.is_dropping = !self.is_dropping;
            world.resource_mut::<FlyCamera>().is_flying = true;
        }
        match target {
            None => {
                look::hint(
                    ui,
                    "New stages need a scene file that the game loads. Spawn this, and the file is made when you save:",
                );
                ui.code("DynamicWorldRoot(assets.load(\"stages.scn.ron\"))");
            }
            Some(target) if self.is_dropping => {
                let paths = Vec::from_iter(files.iter().map(|file| &file.path));
                if let Some(index) = form::pick(ui, "Save it in", &target.path, &paths) {
                    self.target = Some(files[index].root);
                }
            }
            Some(_) => {}
        }
        ui.horizontal_wrapped(|ui| {
            for (name, stage) in all {
                let is_selected = self.current.as_ref().is_some_and(|it| it.stage == *stage);
                if ui
                    .add(egui::Button::new(name).selected(is_selected))
                    .clicked()
                {
                    self.select(world, *stage);
                    let middle = place_of(world, *stage).translation + Vec3::Y * 0.6;
                    world.resource_mut::<FlyCamera>().frame(middle, 8.0);
                }
            }
        });
    }

    /// The drawer's first row, once there has been a rehearsal.
    fn drawer_tabs(&mut self, ui: &mut Ui, world: &mut World) {
        let Some(talk) = world.get_resource::<Strip>().map(|it| it.talk.clone()) else {
            return;
        };
        ui.horizontal(|ui| {
            ui.add_enabled_ui(!rehearsal::is_on(world), |ui| {
                ui.selectable_value(&mut self.shows_strip, false, "Cameras");
                ui.selectable_value(&mut self.shows_strip, true, format!("Shots of {talk}"));
                if let Some(current) = self.current.as_ref().filter(|_| self.shows_strip)
                    && ui.button("Rehearse again").clicked()
                {
                    rehearsal::start(world, current, &talk, &self.stand_ins);
                }
            });
        });
    }
}

impl Tool for Stages {
    fn name(&self) -> &'static str {
        "Stages"
    }

    fn panel(&mut self, ui: &mut Ui, world: &mut World) {
        let all = all_stages(world);
        self.current = self.find_current(world, &all);
        if rehearsal::is_on(world) {
            rehearsal::report(ui, world);
        } else {
            self.list(ui, world, &all);
            match &self.current {
                Some(current) => {
                    inspector::show(ui, world, current, &mut self.part);
                    self.stand_ins.panel(ui, current.preview.marks.len());
                    self.shows_people = people::panel(ui, world, current);
                    rehearsal::offer(ui, world, current, &mut self.talk, &self.stand_ins);
                }
                None => look::hint(
                    ui,
                    "Choose a stage, here or in the world, to see its shots.",
                ),
            }
        }
        let is_flying = world.resource::<FlyCamera>().is_flying;
        let arranged = (self.current.as_ref()).filter(|_| is_flying && !rehearsal::is_on(world));
        self.is_arranging = arranged.is_some();
        self.stand_ins.stand(world, arranged);
        self.shows_strip |= rehearsal::is_on(world);
        self.thumbnails
            .film(world, arranged.filter(|_| !self.shows_strip));
    }

    fn drawer_height(&self) -> Option<f32> {
        let strip = self.shows_strip.then_some(300.0);
        strip.or(self.is_arranging.then_some(228.0))
    }

    fn drawer(&mut self, ui: &mut Ui, world: &mut World) {
        self.drawer_tabs(ui, world);
        if self.shows_strip {
            strip::show(ui, world);
        } else if let Some(current) = &self.current {
            self.thumbnails.show(ui, world, current, &mut self.part);
        }
    }

    fn view(&mut self, view: &mut View, world: &mut World) {
        if self.is_dropping {
            let target = self.target(&live::scene_files(world));
            if let Some((pose, file)) = drawing::drop_site(view, world).zip(target) {
                self.selected = edits::add_stage(world, &file, pose);
                (self.part, self.is_dropping, self.shows_strip) = (Part::Stage, false, false);
            }
            return;
        }
        let current = self.current.as_ref().map(|it| it.stage);
        if let Some(stage) = drawing::others(view, world, current) {
            self.select(world, stage);
        } else if let Some(current) = &self.current {
            drawing::selected(view, world, current, &mut self.part);
            if self.shows_people {
                people::draw(view, world, current);
            }
        }
    }

    fn leave(&mut self, world: &mut World) {
        self.is_dropping = false;
        rehearsal::stop(world);
        self.stand_ins.stand(world, None);
        self.thumbnails.film(world, None);
    }
}
