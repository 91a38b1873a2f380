//! Icons drawn from a few strokes, so that the box needs no image and they are sharp at any size.

use super::look::Look;
use Stroke::*;
use bevy::{prelude::*, ui::CalculatedClip};

/// Coordinates are hundredths of the icon's side, from its top left.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stroke {
    Bar(f32, f32, f32, f32),
    Dot(f32, f32, f32),
    /// An outline, by two corners and the radius of all four.
    Frame(f32, f32, f32, f32, f32),
}

const THICKNESS: f32 = 12.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Icon {
    /// Among a theme's `icons`, if a theme can replace it.
    name: Option<&'static str>,
    strokes: &'static [Stroke],
}

const fn named(name: &'static str, strokes: &'static [Stroke]) -> Icon {
    let name = Some(name);
    Icon { name, strokes }
}

const fn unnamed(strokes: &'static [Stroke]) -> Icon {
    let name = None;
    Icon { name, strokes }
}

pub(super) const SPARK: Icon = unnamed(&[
    Bar(50., 8., 50., 92.),
    Bar(14., 29., 86., 71.),
    Bar(14., 71., 86., 29.),
]);
pub(super) const DOWN: Icon = named(
    "ui:continue",
    &[Bar(22., 38., 50., 66.), Bar(78., 38., 50., 66.)],
);
pub(super) const ONWARD: Icon = named(
    "ui:next",
    &[Bar(38., 22., 66., 50.), Bar(38., 78., 66., 50.)],
);
pub(super) const BACK: Icon = named(
    "ui:previous",
    &[Bar(62., 22., 34., 50.), Bar(62., 78., 34., 50.)],
);
pub(super) const ARROW: Icon = named(
    "ui:arrow",
    &[
        Bar(14., 50., 84., 50.),
        Bar(56., 22., 84., 50.),
        Bar(56., 78., 84., 50.),
    ],
);
pub(super) const CROSS: Icon = named(
    "ui:cross",
    &[Bar(24., 24., 76., 76.), Bar(76., 24., 24., 76.)],
);
pub(super) const TICK: Icon = named(
    "ui:tick",
    &[Bar(18., 54., 40., 76.), Bar(40., 76., 82., 28.)],
);
pub(super) const PLAY: Icon = named(
    "ui:auto",
    &[
        Bar(30., 20., 80., 50.),
        Bar(30., 80., 80., 50.),
        Bar(30., 20., 30., 80.),
    ],
);
pub(super) const HURRY: Icon = named(
    "ui:skip_read",
    &[
        Bar(20., 24., 46., 50.),
        Bar(20., 76., 46., 50.),
        Bar(54., 24., 80., 50.),
        Bar(54., 76., 80., 50.),
    ],
);
pub(super) const TO_END: Icon = named(
    "ui:skip_to_choice",
    &[
        Bar(24., 24., 50., 50.),
        Bar(24., 76., 50., 50.),
        Bar(74., 22., 74., 78.),
    ],
);
pub(super) const LINES: Icon = named(
    "ui:backlog",
    &[
        Bar(18., 25., 82., 25.),
        Bar(18., 50., 82., 50.),
        Bar(18., 75., 56., 75.),
    ],
);
pub(super) const SLIDERS: Icon = named(
    "ui:settings",
    &[
        Bar(14., 31., 86., 31.),
        Dot(36., 31., 16.),
        Bar(14., 69., 86., 69.),
        Dot(64., 69., 16.),
    ],
);
pub(super) const SOUND: Icon = named(
    "ui:sound",
    &[
        Bar(24., 38., 24., 62.),
        Bar(50., 18., 50., 82.),
        Bar(76., 32., 76., 68.),
    ],
);
pub(super) const DIE: Icon = named(
    "ui:die",
    &[
        Frame(2., 2., 98., 98., 24.),
        Dot(31., 69., 9.),
        Dot(50., 50., 9.),
        Dot(69., 31., 9.),
    ],
);
pub(super) const LOCK: Icon = named(
    "ui:lock",
    &[
        Frame(26., 4., 74., 62., 24.),
        Frame(12., 46., 88., 98., 14.),
        Dot(50., 72., 8.),
    ],
);
pub(super) const SILENCE: Icon = named(
    "ui:more",
    &[Dot(16., 54., 10.), Dot(50., 54., 10.), Dot(84., 54., 10.)],
);
pub(super) const WARNING: Icon = named(
    "ui:warning",
    &[
        Frame(0., 0., 100., 100., 50.),
        Bar(50., 29., 50., 50.),
        Dot(50., 71., 7.5),
    ],
);
const ASK: Icon = unnamed(&[
    Frame(2., 8., 98., 76., 26.),
    Bar(32., 72., 22., 92.),
    Bar(32., 42., 68., 42.),
]);
const TRADE: Icon = unnamed(&[Frame(2., 2., 98., 98., 48.), Frame(32., 32., 68., 68., 4.)]);
const FIGHT: Icon = unnamed(&[Bar(14., 86., 88., 12.), Bar(18., 54., 46., 82.)]);

/// The built-in icon for the tag `kind:NAME`.
pub(super) fn of_kind(kind: &str) -> Option<Icon> {
    Some(match kind {
        "ask" => ASK,
        "fight" => FIGHT,
        "leave" => ARROW,
        "trade" => TRADE,
        "agree" => TICK,
        "refuse" => CROSS,
        _ => return None,
    })
}

pub(super) fn square(side: Val) -> Node {
    Node {
        width: side,
        height: side,
        flex_shrink: 0.0,
        ..default()
    }
}

impl Look {
    /// An icon, mirrored with the layout.
    pub(super) fn icon(&self, icon: Icon, side: Val, color: Color) -> impl Bundle + use<> {
        self.icon_facing(icon, side, color, self.is_mirrored())
    }

    /// An icon that is the same in every language.
    pub(super) fn fixed_icon(&self, icon: Icon, side: Val, color: Color) -> impl Bundle + use<> {
        self.icon_facing(icon, side, color, false)
    }

    fn icon_facing(
        &self,
        icon: Icon,
        side: Val,
        color: Color,
        flip_x: bool,
    ) -> impl Bundle + use<> {
        let image = icon.name.and_then(|name| self.theme.icons.get(name));
        let picture = image.filter(|it| self.size_of(it).is_some()).map(|image| {
            let image = ImageNode::new(image.clone()).with_color(color);
            (square(side), ImageNode { flip_x, ..image })
        });
        let strokes = if picture.is_some() { &[] } else { icon.strokes };
        let strokes = strokes
            .iter()
            .map(move |it| it.mirrored(flip_x).node(side, color));
        let either = (SpawnIter(strokes), SpawnIter(picture.into_iter()));
        (canvas(side), Children::spawn(either))
    }
}

pub(super) fn draw(
    strokes: impl Iterator<Item = Stroke> + Send + Sync + 'static,
    side: Val,
    color: Color,
) -> impl Bundle {
    let strokes = strokes.map(move |stroke| stroke.node(side, color));
    (canvas(side), Children::spawn(SpawnIter(strokes)))
}

fn canvas(side: Val) -> impl Bundle {
    let use_rounding = false;
    (Canvas, square(side), LayoutConfig { use_rounding })
}

/// Holds an icon's strokes.
#[derive(Component)]
pub(super) struct Canvas;

/// Bevy does not clip a slanted stroke, which would show below a list that has scrolled it away.
pub(super) fn hide_clipped(
    mut icons: Query<(Option<&CalculatedClip>, &UiGlobalTransform, &mut Visibility), With<Canvas>>,
) {
    for (clip, at, mut visibility) in &mut icons {
        let is_in_view = clip.is_none_or(|clip| clip.clip.contains(at.translation));
        visibility.set_if_neq(match is_in_view {
            true => Visibility::Inherited,
            false => Visibility::Hidden,
        });
    }
}

impl Stroke {
    fn mirrored(self, is_mirrored: bool) -> Self {
        match self {
            _ if !is_mirrored => self,
            Bar(x0, y0, x1, y1) => Bar(100.0 - x0, y0, 100.0 - x1, y1),
            Dot(x, y, radius) => Dot(100.0 - x, y, radius),
            Frame(x0, y0, x1, y1, radius) => Frame(100.0 - x1, y0, 100.0 - x0, y1, radius),
        }
    }

    fn node(self, side: Val, color: Color) -> impl Bundle {
        let (area, radius, turn) = match self {
            Bar(x0, y0, x1, y1) => {
                let (from, to) = (Vec2::new(x0, y0), Vec2::new(x1, y1));
                let size = Vec2::new(from.distance(to), 0.0) + THICKNESS;
                let area = Rect::from_center_size(from.midpoint(to), size);
                (area, THICKNESS, (to - from).to_angle())
            }
            Dot(x, y, radius) => (Rect::new(x, y, x, y).inflate(radius), radius, 0.0),
            Frame(x0, y0, x1, y1, radius) => (Rect::new(x0, y0, x1, y1), radius, 0.0),
        };
        let length = |hundredths: f32| side * (hundredths / 100.0);
        let (fill, border) = match self {
            Frame(..) => (Color::NONE, THICKNESS * 0.9),
            _ => (color, 0.0),
        };
        (
            Node {
                position_type: PositionType::Absolute,
                left: length(area.min.x),
                top: length(area.min.y),
                width: length(area.width()),
                height: length(area.height()),
                border: UiRect::all(length(border)),
                border_radius: BorderRadius::all(length(radius)),
                ..default()
            },
            UiTransform::from_rotation(Rot2::radians(turn)),
            BackgroundColor(fill),
            BorderColor::all(color),
        )
    }
}
