//! "Talk to the baker".

use super::{
    access,
    controls::Control,
    look::{Look, Weight},
    theme::skin::Part,
};
use crate::{
    actor::Actor,
    conversation::talkable::{Prompt, TalkButtonLabel, TalkTarget, Talkable},
};
use accesskit::{Live, Role};
use bevy::prelude::*;

#[derive(Component)]
pub(super) struct PromptRoot;

pub(super) fn show(
    mut commands: Commands,
    (look, button, target): (Res<Look>, Res<TalkButtonLabel>, Res<TalkTarget>),
    talkables: Query<(Ref<Talkable>, Option<&Actor>)>,
    roots: Query<Entity, With<PromptRoot>>,
) {
    let talkable = target.get().and_then(|entity| talkables.get(entity).ok());
    let target_changed = target.is_changed() || talkable.as_ref().is_some_and(|t| t.0.is_changed());
    if !(target_changed || look.is_changed() || button.is_changed()) {
        return;
    }
    for root in &roots {
        commands.entity(root).despawn();
    }
    let Some((talkable, actor)) = talkable else {
        return;
    };
    let (story, locale) = (&look.story, &look.locale);
    let words = match (&talkable.prompt, actor) {
        (Prompt::Hidden, _) => return,
        (Prompt::Message(key), _) => story.message(key, locale, &[]).unwrap_or(key.clone()),
        (Prompt::Talk, None) => look.word("talk"),
        (Prompt::Talk, Some(actor)) => {
            let name = story.speaker_name(&actor.name, locale);
            look.phrase("talk-to", &[("name", name.into())])
        }
    };
    spawn(&mut commands, &look, &button.0, &words);
}

fn spawn(commands: &mut Commands, look: &Look, button: &str, words: &str) {
    let root = Node {
        bottom: look.unit(2.2),
        justify_content: JustifyContent::Center,
        ..look.floating(look.unit(1.0), look.unit(1.0))
    };
    let root = commands.spawn((Name::new("Talk prompt"), PromptRoot, root));
    let root = root.id();
    let mut spoken = access::node(Role::Button, words);
    spoken.set_live(Live::Polite);
    let pill = Node {
        padding: UiRect::axes(look.unit(0.7), look.unit(0.4)),
        border_radius: BorderRadius::all(look.unit(look.theme.corner_radius * 0.75)),
        ..look.row(0.55)
    };
    let mut pill = commands.spawn((
        (Control::Talk, Part::Prompt),
        spoken,
        pill,
        look.background(),
        ChildOf(root),
    ));
    if !button.is_empty() {
        pill.with_child(look.keycap(button, 0.9));
    }
    pill.with_child(look.text(words, Weight::Regular, 0.9, look.theme.text));
}
