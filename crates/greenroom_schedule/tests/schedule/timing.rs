use glam::Vec3;
use greenroom_schedule::{ClockDuration, ClockTime, LAST_DAY, Offer, Question, TimeOfDay};

use crate::support::{World, at, smith};

#[test]
fn a_speed_gives_the_time_of_arrival() {
    let world = World::new(&smith(r#"Go(to: "anvil", leave: "08:00", speed: 2)"#));
    assert_eq!(
        world.day(1),
        [
            "00:00-08:00 bed -",
            "08:00-08:15 bed>anvil 2",
            "08:15-24:00 anvil work"
        ]
    );
}

#[test]
fn two_times_give_the_speed() {
    let world = World::new(&smith(
        r#"Go(to: "anvil", leave: "08:00", arrive: "08:20")"#,
    ));
    assert_eq!(world.day(1)[1], "08:00-08:20 bed>anvil 1.5");
}

#[test]
fn an_arrival_after_an_open_stay_gives_the_departure() {
    let world = World::new(&smith(
        r#"Do(activity: "sleep"), Go(to: "anvil", arrive: "08:00")"#,
    ));
    assert_eq!(
        world.day(1)[..2],
        ["00:00-07:30 bed sleep", "07:30-08:00 bed>anvil 1"]
    );
}

#[test]
fn an_arrival_after_a_timed_stay_gives_the_speed() {
    let world = World::new(&smith(
        r#"Wait(until: "07:00"), Go(to: "anvil", arrive: "08:00")"#,
    ));
    assert_eq!(world.day(1)[1], "07:00-08:00 bed>anvil 0.5");
}

#[test]
fn a_walk_follows_the_links_and_changes_area_at_the_edge() {
    let world = World::new(&smith(r#"Go(to: "anvil", leave: "08:00")"#));
    let place = |time| {
        let place = world
            .schedules
            .place("Smith", at(1, time), &world.facts)
            .unwrap();
        (place.area().as_str(), place.position())
    };
    assert_eq!(place("08:05"), ("inn", Vec3::new(-5.0, 0.0, 0.0)));
    assert_eq!(place("08:10"), ("square", Vec3::new(20.0, 0.0, 0.0)));
    assert_eq!(place("08:25"), ("square", Vec3::new(10.0, 0.0, -5.0)));

    let visits = world
        .schedules
        .timetable("Smith", 1, &world.facts)
        .unwrap()
        .visits;
    let visits = visits
        .iter()
        .map(|visit| format!("{} {}-{}", visit.area, visit.entry, visit.exit));
    assert_eq!(
        Vec::from_iter(visits),
        ["inn 00:00-08:10", "square 08:10-24:00"]
    );
}

#[test]
fn the_shortest_route_wins_over_the_one_with_fewest_links() {
    let schedules = crate::support::compile(
        r#"(version: 1, waypoints: {
            "a": (area: "x", at: (0, 0, 0), links: ["far", "b"]),
            "far": (area: "x", at: (1, 0, 9), links: ["d"]),
            "b": (area: "x", at: (1, 0, 0), links: ["c"]),
            "c": (area: "x", at: (2, 0, 0), links: ["d"]),
            "d": (area: "x", at: (3, 0, 0)),
        })"#,
    )
    .unwrap();
    let route = schedules.route("d", "a").unwrap();
    assert_eq!(
        Vec::from_iter(route.iter().map(|w| w.name.as_str())),
        ["d", "c", "b", "a"]
    );
}

#[test]
fn walkers_face_the_way_they_go_and_stations_set_the_facing() {
    let world = World::new(&smith(r#"Go(to: "anvil", leave: "08:00")"#));
    let forward = |time| {
        let place = world
            .schedules
            .place("Smith", at(1, time), &world.facts)
            .unwrap();
        place.facing().unwrap() * Vec3::NEG_Z
    };
    assert!(forward("08:05").abs_diff_eq(Vec3::X, 1e-5));
    assert!(forward("08:25").abs_diff_eq(Vec3::NEG_Z, 1e-5));
    assert!(forward("09:00").abs_diff_eq(Vec3::NEG_X, 1e-5));
}

#[test]
fn a_walk_over_midnight_is_cut_between_the_two_days() {
    let steps = r#"Go(to: "anvil", leave: "08:00"), Go(to: "bed", leave: "23:50")"#;
    let world = World::new(&smith(steps));
    assert_eq!(world.day(1).last().unwrap(), "23:50-24:00 anvil>bed 1");
    assert_eq!(
        world.day(2)[..2],
        ["00:00-00:20 anvil>bed 1", "00:20-08:00 bed -"]
    );
}

#[test]
fn a_late_night_cuts_into_the_next_mornings_sleep() {
    let world = World::new(&smith(
        r#"Do(activity: "sleep"), Go(to: "bar", leave: "10:00"), Go(to: "bed", leave: "25:30")"#,
    ));
    assert_eq!(
        world.day(2)[..3],
        [
            "00:00-01:30 bar sit",
            "01:30-01:45 bar>bed 1",
            "01:45-10:00 bed sleep"
        ]
    );
}

#[test]
fn a_day_begins_where_and_as_the_last_one_ended() {
    let world = World::new(&smith(
        r#"Wait(until: "08:00"), Go(to: "anvil"), Go(to: "gate", leave: "20:00"), Do(activity: "doze")"#,
    ));
    assert_eq!(
        world.day(2)[..2],
        ["00:00-08:00 gate doze", "08:00-08:20 gate>anvil 1"]
    );
}

#[test]
fn routines_nest_and_repeat() {
    let routines = r#"routines: {
        "pace": [Go(to: "hall"), Go(to: "bar"), Do(activity: "drink", for: "5m")],
        "evening": [Run(routine: "pace", times: 2), Go(to: "bed")],
    },"#;
    let steps = smith(r#"Wait(until: "20:00"), Run(routine: "evening")"#);
    assert_eq!(
        World::new(&format!("{routines}{steps}")).day(1)[1..],
        [
            "20:00-20:10 bed>hall 1",
            "20:10-20:15 hall>bar 1",
            "20:15-20:20 bar drink",
            "20:20-20:25 bar>hall 1",
            "20:25-20:30 hall>bar 1",
            "20:30-20:35 bar drink",
            "20:35-20:50 bar>bed 1",
            "20:50-24:00 bed -",
        ]
    );
}

#[test]
fn a_routine_run_until_a_time_does_whole_rounds_and_waits_out_the_rest() {
    let routines = r#"routines: { "pace": [Go(to: "hall"), Go(to: "bed")] },"#;
    let steps = smith(r#"Run(routine: "pace", until: "00:55"), Go(to: "bar")"#);
    assert_eq!(
        World::new(&format!("{routines}{steps}")).day(1)[3..6],
        [
            "00:30-00:40 hall>bed 1",
            "00:40-00:55 bed -",
            "00:55-01:10 bed>bar 1"
        ]
    );
}

#[test]
fn a_talk_and_a_reaction_last_until_the_next_walk() {
    let world = World::new(&smith(
        r#"Do(activity: "sleep", silent: true),
        Go(to: "anvil", arrive: "08:00", talk: "Forge", reaction: "ignore"),
        Wait(until: "10:00"), Do(activity: "rest", reaction: "look"),
        Go(to: "bed", leave: "18:00")"#,
    ));
    let manner = |time| {
        let place = world
            .schedules
            .place("Smith", at(1, time), &world.facts)
            .unwrap();
        (place.offer().cloned(), place.reaction())
    };
    let forge = Some(Offer::Talk("Forge".into()));
    assert_eq!(manner("03:00"), (Some(Offer::Silent), None));
    assert_eq!(manner("09:00"), (forge.clone(), Some("ignore")));
    assert_eq!(manner("11:00"), (forge, Some("look")));
    assert_eq!(manner("18:01"), (None, None));
}

#[test]
fn dialogue_can_ask_where_someone_is() {
    let world = World::new(&smith(r#"Go(to: "anvil", leave: "08:00")"#));
    let now = at(1, "07:00");
    let ask = |question: &str, actor: &str, time: &str| {
        let place = |actor: &str, time: Option<_>| {
            world
                .schedules
                .place(actor, time.unwrap_or(now), &world.facts)
        };
        let question = Question::named(question).unwrap();
        question.answer(&[actor.into(), time.into()], &world.schedules, now, place)
    };
    assert_eq!(ask("where_is", "Smith", "14:30"), Ok("anvil".into()));
    assert_eq!(ask("area_of", "Smith", "now"), Ok("inn".into()));
    assert_eq!(ask("activity_of", "Smith", "2:30pm"), Ok("work".into()));
    assert!(
        ask("where_is", "Smyth", "now")
            .unwrap_err()
            .contains("did you mean `Smith`")
    );
    assert!(
        ask("where_is", "Smith", "teatime")
            .unwrap_err()
            .contains("not a time of day")
    );
}

#[test]
fn times_are_read_as_people_write_them() {
    let read = |text: &str| text.parse::<TimeOfDay>().map(|time| time.to_string()).ok();
    for (text, time) in [
        ("9:05", "09:05"),
        ("12am", "00:00"),
        (" 12:30 PM", "12:30"),
        ("25:30:15", "25:30:15"),
    ] {
        assert_eq!(read(text).as_deref(), Some(time));
    }
    for text in [
        "",
        "9",
        "9.30",
        "9:5",
        "9:60",
        "48:00",
        "13pm",
        "-1:00",
        "1:00:00:00",
        "é",
    ] {
        assert_eq!(read(text), None, "{text}");
    }

    let seconds = |text: &str| text.parse().map(ClockDuration::as_seconds).ok();
    assert_eq!(seconds("1h 30 min"), Some(5400.0));
    assert_eq!(seconds("0.5s"), Some(0.5));
    for text in ["", "10", "m", "-5m", "1:30", "1..2h"] {
        assert_eq!(seconds(text), None, "{text}");
    }
}

#[test]
fn the_clock_stops_at_both_ends_and_the_town_with_it() {
    let world = World::new(&smith(
        r#"Go(to: "anvil", leave: "08:00"), Go(to: "bed", leave: "23:50")"#,
    ));
    assert_eq!(at(1, "03:00") - ClockDuration::DAY, ClockTime::default());

    let mut town = world.town(at(LAST_DAY, "12:00"), &["square", "inn"]);
    town.advance_to(town.now() + ClockDuration::DAY);
    assert_eq!(town.now().day(), LAST_DAY);
    assert_eq!(town.place("Smith").unwrap().destination().name, "bed");
}

#[test]
fn the_clock_names_the_day_and_time_as_facts() {
    let world = World::new("");
    let facts = world.schedules.calendar().facts(at(9, "14:30:59"));
    assert_eq!(
        Vec::from_iter(facts.map(|(name, value)| format!("{name}={value}"))),
        [
            "clock_day=9",
            "clock_weekday=Tuesday",
            "clock_hour=14",
            "clock_minute=30",
            "clock_time=14.5"
        ]
    );
}
