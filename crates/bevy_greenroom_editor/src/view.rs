//! The picture of the world: drawing over it, and pointing into it.

pub(crate) mod camera;
pub(crate) mod gizmo;

use crate::look;
use bevy::prelude::*;
use bevy_greenroom::{Actor, DoubleOf};
use egui::{
    Align2, Color32, FontId, Id, Pos2, Response, Sense, Stroke, Ui, WidgetInfo, WidgetType,
};

/// Lines are cut off this far ahead of the lens.
const NEAR: f32 = 0.05;
/// Where the pointer meets no mesh, the ground plane counts up to this far away.
const FURTHEST_GROUND: f32 = 500.0;

/// The world as the editor shows it in this frame. What is drawn is never hidden by scenery.
pub(crate) struct View<'a> {
    /// Its `Ui`, clipped to the picture.
    pub(crate) ui: &'a mut Ui,
    /// The picture itself, behind every handle.
    pub(crate) background: Response,
    /// The camera's pose.
    pub(crate) eye: Transform,
    /// Points on screen to a metre, at one metre's distance.
    focal_length: f32,
}

impl<'a> View<'a> {
    pub(crate) fn new(ui: &'a mut Ui, background: Response, eye: Transform, fov: f32) -> Self {
        Self {
            focal_length: background.rect.height() / 2.0 / (fov / 2.0).tan(),
            ui,
            background,
            eye,
        }
    }

    fn in_view(&self, point: Vec3) -> Vec3 {
        self.eye.rotation.inverse() * (point - self.eye.translation)
    }

    fn flatten(&self, in_view: Vec3) -> Pos2 {
        let offset = egui::vec2(in_view.x, -in_view.y) * self.focal_length / -in_view.z;
        self.background.rect.center() + offset
    }

    /// Where a point is on screen. `None` if it is behind the camera.
    pub(crate) fn project(&self, point: Vec3) -> Option<Pos2> {
        let in_view = self.in_view(point);
        (in_view.z <= -NEAR).then(|| self.flatten(in_view))
    }

    /// How many metres at `point` look one point long.
    pub(crate) fn metres_per_point(&self, point: Vec3) -> f32 {
        self.in_view(point).z.abs() / self.focal_length
    }

    /// The ray through a place on screen.
    pub(crate) fn ray_at(&self, place: Pos2) -> Ray3d {
        let offset = (place - self.background.rect.center()) / self.focal_length;
        let direction = self.eye.rotation * vec3(offset.x, -offset.y, -1.0);
        let direction = Dir3::new(direction).unwrap_or(self.eye.forward());
        Ray3d::new(self.eye.translation, direction)
    }

    /// The pointer's ray.
    pub(crate) fn ray(&self) -> Option<Ray3d> {
        Some(self.ray_at(self.ui.ctx().pointer_interact_pos()?))
    }

    /// The scenery under the pointer, or else the ground plane. People are looked through.
    pub(crate) fn surface(&self, world: &mut World) -> Option<Vec3> {
        let ray = self.ray()?;
        let mesh = world.run_system_cached_with(first_surface, ray).ok()?;
        let ground = ray.intersect_plane(Vec3::ZERO, InfinitePlane3d::new(Vec3::Y));
        mesh.or(ground
            .filter(|&far| far < FURTHEST_GROUND)
            .map(|far| ray.get_point(far)))
    }

    /// The surface that was clicked in this frame, if the click was on no handle.
    pub(crate) fn clicked(&self, world: &mut World) -> Option<Vec3> {
        self.background.clicked().then(|| self.surface(world))?
    }

    pub(crate) fn line(&self, from: Vec3, to: Vec3, stroke: impl Into<Stroke>) {
        let (a, b) = (self.in_view(from), self.in_view(to));
        let cut = |end: Vec3| match end.z <= -NEAR {
            true => end,
            false => a.lerp(b, (-NEAR - a.z) / (b.z - a.z)),
        };
        if a.z.min(b.z) <= -NEAR {
            let ends = [a, b].map(|end| self.flatten(cut(end)));
            let stroke = stroke.into();
            // A dark edge keeps it legible on a bright scene.
            let edge = Color32::from_black_alpha(stroke.color.a() / 2);
            self.ui
                .painter()
                .line_segment(ends, (stroke.width + 2.0, edge));
            self.ui.painter().line_segment(ends, stroke);
        }
    }

    /// A level circle.
    pub(crate) fn ring(&self, centre: Vec3, radius: f32, stroke: impl Into<Stroke>) {
        const SIDES: u8 = 32;
        let stroke = stroke.into();
        let corner = |index: u8| {
            let angle = std::f32::consts::TAU * f32::from(index) / f32::from(SIDES);
            centre + vec3(angle.cos(), 0.0, angle.sin()) * radius
        };
        (0..SIDES).for_each(|side| self.line(corner(side), corner(side + 1), stroke));
    }

    pub(crate) fn arrow(&self, from: Vec3, to: Vec3, stroke: impl Into<Stroke>) {
        let (stroke, back) = (stroke.into(), (from - to) * 0.25);
        self.line(from, to, stroke);
        for side in [-0.5, 0.5] {
            self.line(to, to + back + back.cross(Vec3::Y) * side, stroke);
        }
    }

    /// A camera at `pose`, as a little pyramid.
    pub(crate) fn frustum(&self, pose: Transform, fov: f32, aspect: f32, colour: Color32) {
        let half = vec2(aspect, 1.0) * (fov / 2.0).tan();
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| pose * ((half * vec2(x, y)).extend(-1.0) * 0.6));
        for (index, &corner) in corners.iter().enumerate() {
            self.line(pose.translation, corner, (1.0, colour));
            self.line(corner, corners[(index + 1) % corners.len()], (1.5, colour));
        }
    }

    /// Text on a dark plate, just above a point.
    pub(crate) fn label(&self, point: Vec3, text: &str, colour: Color32) {
        let Some(place) = self.on_screen(point) else {
            return;
        };
        let painter = self.ui.painter();
        let words = painter.layout_no_wrap(text.to_owned(), FontId::proportional(12.0), colour);
        let rect = Align2::CENTER_BOTTOM.anchor_size(place - egui::vec2(0.0, 11.0), words.size());
        let plate = rect.expand2(egui::vec2(4.0, 1.0));
        painter.rect_filled(plate, 3.0, look::WELL.gamma_multiply(0.93));
        painter.galley(rect.min, words, colour);
    }

    fn on_screen(&self, point: Vec3) -> Option<Pos2> {
        let picture = self.background.rect;
        self.project(point).filter(|&at| picture.contains(at))
    }

    /// A dot that can be clicked and dragged. `name` is what a screen reader calls it.
    pub(crate) fn handle(
        &self,
        id: Id,
        name: &str,
        point: Vec3,
        colour: Color32,
    ) -> Option<Response> {
        let place = self.on_screen(point)?;
        let rect = egui::Rect::from_center_size(place, egui::Vec2::splat(16.0));
        let response = self.ui.interact(rect, id, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
        let radius = if response.hovered() { 7.0 } else { 5.0 };
        let rim = Stroke::new(1.5, look::WELL);
        self.ui.painter().circle(place, radius, colour, rim);
        Some(response)
    }

    /// Whether a handle was clicked, even through the gizmo's.
    pub(crate) fn is_picked(&self, handle: Option<Response>) -> bool {
        let is_click = self.ui.input(|input| input.pointer.primary_clicked());
        handle.is_some_and(|it| it.clicked() || is_click && it.contains_pointer())
    }

    /// Says at the top of the picture what a click will do.
    pub(crate) fn prompt(&self, text: &str) {
        let painter = self.ui.painter();
        let words = painter.layout_no_wrap(text.to_owned(), FontId::proportional(14.0), look::TEXT);
        let top = self.background.rect.center_top() + egui::vec2(0.0, 14.0);
        let rect = Align2::CENTER_TOP.anchor_size(top, words.size());
        painter.rect_filled(rect.expand2(egui::vec2(10.0, 5.0)), 6.0, look::PANEL);
        painter.galley(rect.min, words, look::TEXT);
    }
}

pub(crate) type People = Or<(With<Actor>, With<DoubleOf>, With<NotScenery>)>;

/// Marks something that the editor put in the world, with its descendants. Clicks go through it.
#[derive(Component)]
pub(crate) struct NotScenery;

pub(crate) fn first_surface(
    In(ray): In<Ray3d>,
    mut cast: MeshRayCast,
    parents: Query<&ChildOf>,
    people: Query<(), People>,
) -> Option<Vec3> {
    let is_scenery = |entity| {
        let mut family = std::iter::once(entity).chain(parents.iter_ancestors(entity));
        !family.any(|member| people.contains(member))
    };
    let settings = MeshRayCastSettings::default()
        .with_filter(&is_scenery)
        .with_visibility(RayCastVisibility::Visible);
    Some(cast.cast_ray(ray, &settings).first()?.1.point)
}

/// An entity, its parent, and so on.
pub(crate) fn lineage(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    /// Deeper than any real hierarchy; it stops a scene with a cycle from hanging the game.
    const DEEPEST: usize = 1_000;
    std::iter::successors(Some(entity), |&it| world.get(it).map(ChildOf::parent)).take(DEEPEST)
}

/// An entity's place in the world now. Its `GlobalTransform` is that of the last frame.
pub(crate) fn world_pose(world: &World, entity: Entity) -> GlobalTransform {
    let poses = lineage(world, entity).filter_map(|member| world.get::<Transform>(member));
    poses.fold(GlobalTransform::IDENTITY, |below, &pose| pose * below)
}

/// The same, without its scale.
pub(crate) fn place_of(world: &World, entity: Entity) -> Transform {
    world_pose(world, entity)
        .compute_transform()
        .with_scale(Vec3::ONE)
}

/// The width over the height of the game's window.
pub(crate) fn game_aspect(world: &mut World) -> f32 {
    let mut windows = world.query_filtered::<&Window, With<bevy::window::PrimaryWindow>>();
    let size = windows.iter(world).next().map(Window::size);
    let size = size.filter(|size| size.min_element() > 0.0);
    size.map_or(16.0 / 9.0, |size| size.x / size.y)
}

/// The largest rectangle of this shape in the middle of `room`.
pub(crate) fn fitted(room: egui::Rect, aspect: f32) -> egui::Rect {
    let height = room.height().min(room.width() / aspect);
    egui::Rect::from_center_size(room.center(), egui::vec2(height * aspect, height))
}

/// The rotation that makes an actor face `direction`, whichever way their model faces.
pub(crate) fn turned_to(world: &World, actor: Entity, direction: Vec3) -> Quat {
    use bevy_greenroom::{Actor, Measurements};
    let given = world.get::<Actor>(actor).map(|actor| actor.forward);
    let found = world
        .get::<Measurements>(actor)
        .map(|it| it.towards(direction));
    found.unwrap_or_else(|| given.unwrap_or_default().towards(direction))
}
