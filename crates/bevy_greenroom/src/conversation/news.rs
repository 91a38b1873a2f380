//! Whether someone has something new to say.

use super::{ConversationEnded, own_facts::as_partner, partner::Partner, talkable::Talkable};
use crate::{
    actor::nearby::{Nearby, Rota},
    save::StoryRestored,
    story::{Facts, StoryChanged},
};
use bevy::prelude::*;
use greenroom_story::TalkName;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<News>()
        .init_resource::<Watched>()
        .add_observer(|on: On<Add, News>, mut watched: ResMut<Watched>| {
            watched.all.insert(on.entity);
            watched.due.push(on.entity);
        })
        .add_observer(|on: On<Remove, News>, mut watched: ResMut<Watched>| {
            watched.all.remove(on.entity);
        })
        .add_observer(outdate::<ConversationEnded>)
        .add_observer(outdate::<StoryChanged>)
        .add_observer(outdate::<StoryRestored>);
}

/// Add it beside a [`Talkable`], and it says whether that talk has anything unheard, for a marker.
///
/// It follows the facts, and changes only when the answer does. For a condition that calls a
/// function of the game's, ask [`has_news`] when that function's answer changes. Far from the
/// player, 64 are brought up to date in a frame.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn spawn_baker(mut commands: Commands) {
///     commands.spawn((Actor::new("Baker"), Talkable::new("BakerMorning"), News::default()));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Default)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
pub struct News {
    #[reflect(ignore)]
    any: bool,
    /// The revision of the facts, and the talk, that it was worked out for.
    #[reflect(ignore)]
    basis: Option<(u64, TalkName)>,
}

#[derive(Resource, Default)]
struct Watched {
    all: Rota,
    /// Those to look at in this frame.
    due: Vec<Entity>,
}

impl News {
    /// Whether there is something new.
    pub fn any(&self) -> bool {
        self.any
    }
}

/// Whether starting a talk now could play something that has not been heard.
pub fn has_news(world: &mut World, talk: &str) -> bool {
    has_news_from(world, talk, None)
}

fn has_news_from(world: &mut World, talk: &str, partner: Option<&Partner>) -> bool {
    let answer = as_partner(world, (partner, talk), |state, game| {
        state.has_news(talk, game)
    });
    answer.unwrap_or_else(|error| {
        warn!("whether `{talk}` has news is not known: {error}");
        false
    })
}

fn outdate<E: Event>(_: On<E>, mut all: Query<&mut News>) {
    for mut news in &mut all {
        news.bypass_change_detection().basis = None;
    }
}

pub(super) fn follow(world: &mut World) {
    let watched = world.resource_mut::<Watched>().into_inner();
    if watched.all.is_empty() {
        return watched.due.clear();
    }
    let mut due = std::mem::take(&mut watched.due);
    due.extend(watched.all.next_turn());
    due.extend(world.resource::<Nearby<Talkable>>().iter());
    let revision = world.resource::<Facts>().state.revision();
    for entity in due.drain(..) {
        if let Some(talk) = outdated_talk(world, entity, revision) {
            refresh(world, entity, revision, talk);
        }
    }
    let watched = world.resource_mut::<Watched>().into_inner();
    due.append(&mut watched.due);
    watched.due = due;
}

/// The talk to ask about, unless the answer is known or nothing is offered.
fn outdated_talk(world: &World, entity: Entity, revision: u64) -> Option<TalkName> {
    let known = &world.get::<News>(entity)?.basis;
    let offered = &world.get::<Talkable>(entity)?.talk;
    // The name is shared, so that asking again allocates nothing.
    match known {
        Some((known, talk)) if **talk == **offered => (*known != revision).then(|| talk.clone()),
        _ => Some(offered.as_str().into()),
    }
}

fn refresh(world: &mut World, entity: Entity, revision: u64, talk: TalkName) {
    let partner = Partner::of(
        world,
        world.resource::<Facts>().state.story(),
        &talk,
        entity,
    );
    let any = has_news_from(world, &talk, partner.as_ref());
    if let Some(mut news) = world.get_mut::<News>(entity) {
        news.bypass_change_detection().basis = Some((revision, talk));
        if news.any != any {
            news.any = any;
        }
    }
}
