//! How large the box is, where it stands, and the parts of the screen that it may take.

use super::{
    look::Look,
    theme::{
        skin::{Align, Edge, Layout, NamePlace, Part, PortraitPlace, Side},
        values::Sides,
    },
};
use crate::frame::screen::ReservedRegion;
use bevy::prelude::*;

/// The width that an average Latin letter takes at most, in text sizes.
pub(super) const LETTER: f32 = 0.58;
/// The plain box's width beyond its text's, and its greatest height, in text sizes.
const BESIDE_TEXT: f32 = 6.0;
const TALLEST: f32 = 10.85;
/// The name plate's height, and how far it stands above the box, in text sizes.
pub(super) const PLATE: f32 = 1.6;
pub(super) const RISE: f32 = 0.9;

/// Lengths are in units.
impl Look {
    pub(super) fn layout(&self) -> &Layout {
        &self.theme.skin.layout
    }

    /// How the rows of a line are set in the box.
    pub(super) fn line_layout(&self) -> TextLayout {
        let justify = match self.layout().centered_text {
            true => Justify::Center,
            false => Justify::Start,
        };
        TextLayout::new(justify, LineBreak::WordOrCharacter)
    }

    /// In text sizes.
    pub(super) fn text_width(&self) -> f32 {
        f32::from(self.settings.page_columns) * LETTER
    }

    /// The gap round the box.
    pub(super) fn margin(&self) -> f32 {
        self.layout()
            .margin
            .0
            .min(self.window().min_element() / 8.0)
    }

    /// The toolbar's buttons grow with the text, but less, because they hang into the margin.
    pub(super) fn toolbar_scale(&self) -> f32 {
        self.settings.text_scale.powf(0.45)
    }

    fn plain_padding(&self) -> Sides<8> {
        Sides {
            top: 0.95 * self.settings.text_scale,
            end: 1.4,
            bottom: 0.9 * self.toolbar_scale(),
            start: 1.4,
        }
    }

    /// The box's padding: the theme's, but clear of the name plate, the toolbar and a scroll bar.
    pub(super) fn padding(&self) -> Sides<8> {
        let (plain, layout) = (self.plain_padding(), self.layout());
        let style = self.theme.skin.parts.get(&Part::Box);
        let asked = style.and_then(|style| style.padding).unwrap_or(plain);
        let clear =
            |asked: f32, plain: f32, is_there| asked.max(if is_there { plain } else { 0.0 });
        Sides {
            top: clear(asked.top, plain.top, layout.name == NamePlace::OnEdge),
            end: asked.end.max(1.1),
            bottom: clear(asked.bottom, plain.bottom, !layout.toolbar.is_empty()),
            start: asked.start.max(1.1),
        }
    }

    /// How much further in than usual the theme's padding puts what sits along the box's edges.
    pub(super) fn inset(&self) -> Sides<8> {
        let (asked, plain) = (self.padding(), self.plain_padding());
        Sides {
            top: (asked.top - plain.top).max(0.0),
            end: (asked.end - plain.end).max(0.0),
            bottom: (asked.bottom - plain.bottom).max(0.0),
            start: (asked.start - plain.start).max(0.0),
        }
    }

    /// The most that a box can take, with its name plate inside the window.
    pub(super) fn room(&self) -> Vec2 {
        let margins = match self.layout().edge {
            Edge::Bottom => Vec2::new(2.0, 1.0) * self.margin(),
            Edge::Top => Vec2::new(2.0, 1.0) * self.margin() + Vec2::Y,
        };
        self.window() - margins - Vec2::Y * RISE * self.settings.text_scale
    }

    /// A root that holds the box where the theme wants it.
    pub(super) fn box_place(&self) -> Node {
        let margin = self.unit(self.margin());
        let (top, bottom) = match self.layout().edge {
            Edge::Top => (
                self.unit(self.margin() + RISE * self.settings.text_scale),
                auto(),
            ),
            Edge::Bottom => (auto(), margin),
        };
        Node {
            top,
            bottom,
            justify_content: match self.layout().align {
                Align::Start => JustifyContent::FlexStart,
                Align::Center => JustifyContent::Center,
                Align::End => JustifyContent::FlexEnd,
            },
            ..self.floating(margin, margin)
        }
    }

    /// The size of a panel that is as wide as its text needs.
    pub(super) fn panel_size(&self) -> Vec2 {
        self.size(None)
    }

    /// The box's width and its greatest height.
    pub(super) fn box_size(&self) -> Vec2 {
        self.size(self.layout().width.map(|width| width.0))
    }

    fn size(&self, asked: Option<f32>) -> Vec2 {
        let (scale, layout) = (self.settings.text_scale, self.layout());
        let portrait = match layout.portraits {
            PortraitPlace::Inside { size, .. } if self.portraits().next().is_some() => size.0,
            _ => 0.0,
        };
        let frame = self.inset().sum();
        let needed = (self.text_width() + BESIDE_TEXT) * scale + portrait + frame.x;
        let width = asked.map_or(needed, |it| it * scale).min(self.room().x);
        // What it loses in width, it gets back in height.
        let squeeze = (needed / width).max(1.0);
        let extra_lines = f32::from(self.settings.page_lines.saturating_sub(2)) * 1.3;
        let words = (TALLEST + extra_lines) * scale * squeeze;
        let name = match layout.name {
            NamePlace::Inside => PLATE * scale,
            NamePlace::OnEdge => 0.0,
        };
        let option = self.theme.skin.parts.get(&Part::Option);
        let wheel_rows = 3.0
            * option
                .and_then(|it| it.padding)
                .map_or(0.0, |it| it.sum().y);
        let inside = (words + wheel_rows).max(portrait + self.plain_padding().sum().y + 0.2);
        Vec2::new(width, (inside + name + frame.y).min(self.room().y))
    }

    fn portraits(&self) -> impl Iterator<Item = &Handle<Image>> {
        let speakers = self.theme.speakers.values();
        speakers.flat_map(|speaker| speaker.portraits.values())
    }

    /// A standing portrait's size. It is never more than three quarters of the window's width.
    pub(super) fn standing_size(&self, image: &Handle<Image>, height: f32) -> Vec2 {
        let size = Vec2::new(self.aspect(image), 1.0) * height;
        let most = self.window() * Vec2::new(0.75, 1.0);
        size * (most / size).min_element().min(1.0)
    }

    /// The fractions of the window that something of this size covers.
    fn region(&self, size: Vec2, align: Align, edge: Edge) -> Rect {
        let size = (size / self.window()).min(Vec2::ONE);
        let left = match (align, self.is_mirrored()) {
            (Align::Center, _) => 0.5 - size.x / 2.0,
            (Align::Start, false) | (Align::End, true) => 0.0,
            (Align::Start, true) | (Align::End, false) => 1.0 - size.x,
        };
        let top = if edge == Edge::Top { 0.0 } else { 1.0 - size.y };
        Rect::new(left, top, left + size.x, top + size.y)
    }

    fn box_region(&self) -> Rect {
        let layout = self.layout();
        let beside = match layout.align {
            Align::Center => 0.0,
            Align::Start | Align::End => self.margin(),
        };
        let around = Vec2::new(beside, self.window().y - self.room().y);
        self.region(self.box_size() + around, layout.align, layout.edge)
    }

    fn portrait_region(&self) -> Option<Rect> {
        let PortraitPlace::Standing { side, height } = self.layout().portraits else {
            return None;
        };
        let sizes = self.portraits().map(|it| self.standing_size(it, height.0));
        let align = match side {
            Side::Start => Align::Start,
            Side::End => Align::End,
        };
        Some(self.region(sizes.reduce(Vec2::max)?, align, Edge::Bottom))
    }
}

/// Reserves whatever this node covers, for as long as it lives.
#[derive(Component)]
pub(super) struct ReservesItself;

type Placed = (Entity, &'static ComputedNode, &'static UiGlobalTransform);

pub(super) fn reserve_regions(
    mut commands: Commands,
    look: Res<Look>,
    mut regions: Query<&mut ReservedRegion>,
    menus: Query<Placed, With<ReservesItself>>,
    mut ours: Local<[Option<Entity>; 2]>,
) {
    let wanted = [
        ("Dialogue box region", Some(look.box_region())),
        ("Portrait region", look.portrait_region()),
    ];
    for ((name, wanted), ours) in wanted.into_iter().zip(&mut *ours) {
        match (wanted, ours.and_then(|it| regions.get_mut(it).ok())) {
            (Some(wanted), Some(mut region)) => drop(region.set_if_neq(ReservedRegion(wanted))),
            (Some(wanted), None) => {
                let region = (Name::new(name), ReservedRegion(wanted));
                *ours = Some(commands.spawn(region).id());
            }
            (None, _) => ours
                .take()
                .into_iter()
                .for_each(|it| commands.entity(it).try_despawn()),
        }
    }
    let window = look.window() * look.pixels_per_unit();
    for (menu, node, at) in menus.iter().filter(|it| !it.1.is_empty()) {
        let region = Rect::from_center_size(at.translation / window, node.size / window);
        if regions.get(menu).ok() != Some(&ReservedRegion(region)) {
            commands.entity(menu).try_insert(ReservedRegion(region));
        }
    }
}
