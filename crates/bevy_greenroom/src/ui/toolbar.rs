//! The buttons on the panel's lower edge, which give a mouse or a finger all that keys do.

use super::{
    access,
    controls::Control,
    icons,
    look::{Look, Weight},
    theme::skin::{Part, Tool},
};
use crate::reading::{Panel, Skipping};
use accesskit::Role;
use bevy::prelude::*;

const BUTTON: f32 = 1.4;

/// Says what a button does while the pointer is over it.
#[derive(Component)]
pub(super) struct Hint(Entity);

pub(super) fn spawn(panel: &mut ChildSpawnerCommands, look: &Look) {
    if look.layout().toolbar.is_empty() {
        return;
    }
    let side = BUTTON * look.toolbar_scale();
    let bar = Node {
        bottom: look.unit(-side / 2.0),
        column_gap: look.unit(0.25),
        ..look.floating(Val::Auto, look.unit(1.0 + look.inset().end))
    };
    let toolbar = access::node(Role::Toolbar, look.word("controls"));
    panel
        .spawn((Name::new("Toolbar"), bar, toolbar))
        .with_children(|bar| {
            for tool in &look.layout().toolbar {
                let (control, icon, name) = match tool {
                    Tool::Auto => (Control::Auto, icons::PLAY, "auto"),
                    Tool::SkipRead => (Control::Skip(Skipping::Read), icons::HURRY, "skip-read"),
                    Tool::SkipToChoice => (
                        Control::Skip(Skipping::ToChoice),
                        icons::TO_END,
                        "skip-to-choice",
                    ),
                    Tool::Backlog => (Control::Toggle(Panel::Backlog), icons::LINES, "backlog"),
                    Tool::Settings => {
                        (Control::Toggle(Panel::Settings), icons::SLIDERS, "settings")
                    }
                };
                let label = look.word(name);
                let is_on = control == Control::Auto && look.settings.auto;
                let mut spoken = access::node(Role::Button, &label);
                if control == Control::Auto {
                    spoken.set_toggled(is_on.into());
                }
                let button = bar.spawn((control, spoken, look.round_button(icon, side, is_on)));
                let button = button.id();
                let hint = Node {
                    padding: UiRect::horizontal(look.unit(0.5)),
                    margin: UiRect::horizontal(look.unit(0.25)),
                    border_radius: BorderRadius::MAX,
                    ..look.floating(Val::Auto, percent(100))
                };
                let text = look.text(
                    &label,
                    Weight::Regular,
                    0.7 / look.toolbar_scale(),
                    look.theme.text,
                );
                let mut hint = bar.spawn((Hint(button), hint, Visibility::Hidden));
                hint.insert(BackgroundColor(look.tint(0.16)))
                    .with_children(|hint| {
                        hint.spawn(text)
                            .insert(TextLayout::new(Justify::Left, LineBreak::NoWrap));
                    });
            }
        });
}

/// "Say something else", across from the toolbar.
pub(super) fn spawn_typing_button(panel: &mut ChildSpawnerCommands, look: &Look) {
    let (side, label) = (BUTTON * look.toolbar_scale(), look.word("type-option"));
    let size = 0.7 / look.toolbar_scale();
    let node = Node {
        bottom: look.unit(-side / 2.0),
        height: look.unit(side),
        column_gap: look.unit(0.35),
        padding: UiRect::horizontal(look.unit(0.5)),
        border: UiRect::all(look.unit(0.07)),
        border_radius: BorderRadius::MAX,
        ..look.floating(look.unit(1.0 + look.inset().start), Val::Auto)
    };
    let colors = (
        BackgroundColor(look.theme.panel),
        BorderColor::all(look.tint(0.42)),
    );
    let control = (Control::TypeOption, access::node(Role::Button, &label));
    let mut button = panel.spawn((control, node, colors));
    if let Some(name) = look.buttons.names.get("type").filter(|it| !it.is_empty()) {
        button.with_child(look.text(name, Weight::Bold, size, look.theme.accent));
    }
    button.with_child(look.text(&label, Weight::Regular, size, look.theme.text));
}

impl Look {
    /// A round button of this side, in units. One that is on is filled.
    pub(super) fn round_button(
        &self,
        icon: icons::Icon,
        side: f32,
        is_on: bool,
    ) -> impl Bundle + use<> {
        let (part, fill, ink) = match is_on {
            true => (Part::ButtonOn, self.theme.accent, self.theme.on_accent),
            false => (Part::Button, self.theme.panel, self.theme.muted),
        };
        (
            Node {
                align_items: AlignItems::Center,
                justify_content: JustifyContent::Center,
                border: UiRect::all(self.unit(0.07)),
                border_radius: BorderRadius::MAX,
                ..icons::square(self.unit(side))
            },
            part,
            BackgroundColor(fill),
            BorderColor::all(self.tint(0.42)),
            children![self.icon(icon, self.unit(side * 0.55), ink)],
        )
    }
}

pub(super) fn light_up(mut hints: Query<(&Hint, &mut Visibility)>, buttons: Query<&Interaction>) {
    for (hint, mut visibility) in &mut hints {
        visibility.set_if_neq(match buttons.get(hint.0) {
            Ok(Interaction::Hovered | Interaction::Pressed) => Visibility::Inherited,
            _ => Visibility::Hidden,
        });
    }
}
