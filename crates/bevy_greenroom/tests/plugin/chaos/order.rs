//! Requests are answered in the order in which they were made, wherever they were made.

use super::tally::Tally;
use crate::support::*;
use bevy::ecs::entity::EntityHashSet;
use std::collections::VecDeque;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Request {
    Start(Entity),
    /// It has no answer of its own, but the conversation is gone before the next one comes.
    End(Entity),
    Save,
    Restore,
    Reset,
}

#[derive(Resource, Default)]
pub struct Unanswered {
    requests: VecDeque<Request>,
    starts: EntityHashSet,
}

/// On a start that is not queued, and so is answered in its turn.
#[derive(Component)]
struct InTurn;

pub fn start(world: &mut World, start: StartConversation) {
    world.trigger(start.with(InTurn));
    world.flush();
}

pub fn end(world: &mut World, conversation: Entity) {
    world.trigger(EndConversation::of(conversation));
    let mut all = world.resource_mut::<Unanswered>();
    all.requests.push_back(Request::End(conversation));
}

impl Unanswered {
    pub fn check_at_rest(&self) {
        let is_end = |request: &Request| matches!(request, Request::End(_));
        assert!(
            self.requests.iter().all(is_end),
            "never answered: {:?}",
            self.requests
        );
    }
}

pub fn plugin(app: &mut App) {
    fn asks<E: Event>(app: &mut App, request: Request) {
        app.add_observer(move |_: On<E>, mut all: ResMut<Unanswered>| {
            all.requests.push_back(request)
        });
    }
    fn answers<N: Event>(app: &mut App, request: fn(&N) -> Option<Request>) {
        let check = move |on: On<N>,
                          mut all: ResMut<Unanswered>,
                          talks: Query<&Conversation>,
                          mut tally: ResMut<Tally>| {
            let answered = request(on.event()).filter(|request| match request {
                Request::Start(entity) => all.starts.remove(entity),
                _ => true,
            });
            let Some(answered) = answered else { return };
            while let Some(&Request::End(ended)) = all.requests.front() {
                assert!(
                    !talks.contains(ended),
                    "{answered:?} overtook the end of {ended}"
                );
                all.requests.pop_front();
                tally.count("answers behind an end");
            }
            assert_eq!(all.requests.pop_front(), Some(answered), "out of turn");
            if !all.requests.is_empty() {
                tally.count("answers ahead of another request");
            }
        };
        app.add_observer(check);
    }
    app.init_resource::<Unanswered>().add_observer(
        |on: On<Add, InTurn>, mut all: ResMut<Unanswered>| {
            all.starts.insert(on.entity);
            all.requests.push_back(Request::Start(on.entity));
        },
    );
    asks::<SaveStory>(app, Request::Save);
    asks::<RestoreStory>(app, Request::Restore);
    asks::<ResetStory>(app, Request::Reset);
    answers(app, |on: &ConversationStarted| {
        Some(Request::Start(on.conversation))
    });
    answers(app, |on: &StartRefused| {
        Some(Request::Start(on.conversation))
    });
    answers(app, |_: &StorySaved| Some(Request::Save));
    answers(app, |_: &StoryRestored| Some(Request::Restore));
    answers(app, |on: &StoryChanged| {
        (*on == StoryChanged::Reset).then_some(Request::Reset)
    });
}
