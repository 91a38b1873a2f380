//! Which of our systems stop a game's other threads.

use crate::support::*;

/// Each runs the game's commands, functions or observers in the middle of a step.
const EXCLUSIVE: &[&str] = &[
    // Loading a story ends or moves the conversations under way.
    "story::apply_requests",
    "story::adopt_loaded_story",
    // The flow.
    "conversation::presence::end_when_actors_leave",
    "conversation::interruption::when_listener_leaves",
    "conversation::requests::apply",
    "conversation::flow::follow_locale",
    "conversation::flow::play_all",
    "conversation::interruption::paused::resume_paused",
    "conversation::start::admit_waiting",
    "conversation::news::follow",
    "film::sequence::play::play_all",
    // Saves.
    "conversation::saved::actors::await_actors",
    "save::apply_requests",
];

#[test]
fn only_the_flow_and_saves_take_the_whole_world() {
    let game = TestGame::staged(CHAT);
    let mut found = Vec::new();
    for (_, schedule) in game.world().resource::<Schedules>().iter() {
        let systems = schedule.systems().into_iter().flatten();
        let exclusive = systems.filter(|(_, system)| system.is_exclusive());
        found.extend(exclusive.filter_map(|(_, system)| {
            Some(system.name().strip_prefix("bevy_greenroom::")?.to_owned())
        }));
    }
    let mut allowed = EXCLUSIVE.to_vec();
    allowed.sort_unstable();
    found.sort_unstable();
    assert_eq!(found, allowed);
}
