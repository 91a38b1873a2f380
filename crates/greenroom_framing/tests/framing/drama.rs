//! A director who reads ahead.

use glam::Vec3;
use greenroom_framing::ShotKind::*;
use greenroom_framing::{Cue, Line, Mood, PersonId, Scenery, Shot, ShotKind};

use crate::{shoot::*, survey::builds::Kind};

/// The baker and the player take turns, with this many words each.
fn turns(words: &[u32]) -> Vec<Line> {
    let pairs = [(BAKER, PLAYER), (PLAYER, BAKER)].into_iter().cycle();
    let line = |(&words, (from, to))| Line::spoken_by(from, words).to(to);
    words.iter().zip(pairs).map(line).collect()
}

/// Each line's shots, in order.
fn film(shoot: &mut Shoot, lines: &[Line]) -> Vec<Vec<Shot>> {
    let play = |(index, &line): (usize, &Line)| {
        let start = shoot.frames.len();
        shoot.director.read_ahead(lines[index + 1..].to_vec());
        shoot.say(line);
        let frames = shoot.frames[start..].iter().enumerate();
        let firsts = frames.filter(|(index, frame)| frame.cut || *index == 0);
        firsts.map(|(_, it)| it.shot().unwrap().clone()).collect()
    };
    lines.iter().enumerate().map(play).collect()
}

fn shown(lines: &[Line]) -> Vec<Vec<(ShotKind, Option<PersonId>)>> {
    let shots = film(&mut Shoot::new(on_their_marks()), lines);
    let name = |shots: &Vec<Shot>| shots.iter().map(|it| (it.kind, it.subject)).collect();
    shots.iter().map(name).collect()
}

fn kinds(lines: &[Line]) -> Vec<ShotKind> {
    shown(lines).iter().map(|it| it[0].0).collect()
}

#[test]
fn a_scene_builds_to_its_peak_and_stays_there() {
    let mut lines = turns(&[8; 9]);
    lines[6].charge = 0.9;
    let shoulder = OverTheShoulder;
    assert_eq!(
        kinds(&lines),
        [
            TwoShot, shoulder, shoulder, Single, Single, Single, CloseUp, CloseUp, Single
        ]
    );
}

#[test]
fn the_master_never_comes_on_or_just_before_a_turning_point() {
    for peak in 8..18 {
        let mut lines = turns(&[8; 22]);
        lines[peak].charge = 0.55;
        let kinds = kinds(&lines);
        assert!(!kinds[peak - 4..=peak + 1].contains(&TwoShot), "{kinds:?}");
    }
    assert!(kinds(&turns(&[8; 22]))[2..].contains(&TwoShot));
}

#[test]
fn a_writers_mood_outranks_the_punctuation() {
    let mut lines = turns(&[8; 4]);
    lines[2] = lines[2].with_mood(Mood::Calm);
    lines[2].charge = 1.0;
    assert_eq!(kinds(&lines)[1..], [OverTheShoulder; 3]);
}

#[test]
fn a_quick_exchange_plays_in_one_two_shot() {
    let shots = shown(&turns(&[9, 9, 3, 4, 2, 3, 9]));
    assert_eq!(shots[2..6], [[(TwoShot, None)]; 4]);
    assert_eq!(shots[6], [(OverTheShoulder, Some(BAKER))]);
}

#[test]
fn a_brief_aside_is_heard_over_whoever_goes_on() {
    let shots = shown(&turns(&[9, 9, 3, 9]));
    assert_eq!(shots[1..], [[(OverTheShoulder, Some(PLAYER))]; 3]);
}

#[test]
fn a_blow_lands_on_the_listener() {
    let mut lines = turns(&[8; 4]);
    lines[2].charge = 0.8;
    let close = |id| (CloseUp, Some(id));
    let shots = shown(&lines);
    assert_eq!(shots[2], [close(BAKER), close(PLAYER)]);
    assert_eq!(shots[3], [close(PLAYER)]);
    lines[3] = lines[3].with_mood(Mood::Tense);
    assert_eq!(shown(&lines)[3], [close(PLAYER)]);
}

#[test]
fn a_long_pause_plays_on_the_listener_and_the_line_comes_back() {
    let mut lines = turns(&[8, 8, 20]);
    lines[2].pauses_at = Some(2.0);
    let subjects = Vec::from_iter(shown(&lines)[2].iter().map(|it| it.1.unwrap()));
    assert_eq!(subjects, [BAKER, PLAYER, BAKER]);
}

#[test]
fn a_wait_plays_on_whoever_was_spoken_to() {
    let mut shoot = Shoot::under_way();
    shoot.cue(Cue::Pause);
    assert_eq!(shoot.run(3.0), 1);
    assert_eq!(shoot.shot().subject, Some(PLAYER));
}

#[test]
fn the_shot_turns_to_the_chooser_at_once_or_not_at_all() {
    for (read_for, subject) in [(2.0, PLAYER), (0.5, BAKER)] {
        let mut shoot = Shoot::new(on_their_marks());
        shoot.talk(&[BAKER, PLAYER]);
        let mut question = line(BAKER);
        question.opens_choices = true;
        shoot.cue(question);
        shoot.run(read_for);
        assert_eq!(shoot.shot().subject, Some(BAKER));
        shoot.cue(Cue::ChoicesOpened);
        shoot.cue(Cue::Choosing(PLAYER));
        shoot.step();
        assert_eq!(shoot.run(4.0), 0);
        assert_eq!(shoot.shot().subject, Some(subject));
    }
}

#[test]
fn someone_who_speeds_up_is_filmed_closer() {
    let answer_to = |seconds: f32| {
        let mut shoot = Shoot::new(on_their_marks());
        for (line, seconds) in turns(&[9; 4]).into_iter().zip([3.0, 3.0, seconds, 3.0]) {
            shoot.director.read_ahead([]);
            shoot.cue(line);
            shoot.cue(Cue::Heard(seconds));
            shoot.run(seconds + 1.0);
        }
        shoot.shot().kind
    };
    assert_eq!([3.0, 1.6].map(answer_to), [OverTheShoulder, Single]);
}

#[test]
fn the_opening_stands_back_and_keeps_a_childs_face_legible() {
    let mut set = on_their_marks();
    set.people[0] = villager(PLAYER, -0.75, 0.0, 0.9);
    let (mut plain, mut reading) = (Shoot::new(set.clone()), Shoot::new(set));
    plain.talk(&[BAKER]);
    film(&mut reading, &turns(&[8]));
    let (near, far) = (plain.head(PLAYER).size, reading.head(PLAYER).size);
    assert!((0.07..0.75 * near).contains(&far), "{near} {far}");
}

#[test]
fn the_opening_stands_back_less_from_big_heads() {
    let [mut plain, mut reading] = [(); 2].map(|()| shaped([Kind::Knight; 2], 1.5));
    plain.talk(&[BAKER]);
    film(&mut reading, &turns(&[8]));
    let share = reading.head(BAKER).size / plain.head(BAKER).size;
    assert!((0.8..0.97).contains(&share), "{share}");
}

#[test]
fn a_repeated_set_up_is_never_quite_the_same() {
    let shots = film(&mut Shoot::new(on_their_marks()), &turns(&[8; 8]));
    let places = Vec::from_iter(shots[1..].iter().step_by(2).map(|it| it[0].pose.position));
    for pair in places.windows(2) {
        let moved = pair[0].distance(pair[1]);
        assert!((0.002..0.5).contains(&moved), "{places:?}");
    }
}

#[test]
fn a_single_looks_past_a_bare_wall() {
    // From the usual place, the end of a wall is right behind the baker's head.
    let depth = |reads: bool| {
        let mut shoot = Shoot::new(on_their_marks());
        shoot.room.0.push(wall(1.4, 0.22, 0.1, 1.2));
        let mut lines = turns(&[8; 3]);
        lines[2] = lines[2].with_mood(Mood::Tense);
        match reads {
            true => drop(film(&mut shoot, &lines)),
            false => lines.iter().for_each(|&line| _ = shoot.say(line)),
        }
        let shot = shoot.shot();
        let depths = (-1i8..=1).map(|column| {
            let across = f32::from(column) / 8.0 * (shot.vfov / 2.0).tan() * 16.0 / 9.0;
            let ray = shot.pose.rotation * Vec3::new(across, 0.0, -1.0);
            let (from, face) = (shot.pose.position, shot.focus_distance);
            let hit = shoot.room.first_hit(from, from + ray * (face + 3.0));
            hit.map_or(3.0, |it| (it / ray.length() - face).max(0.0))
        });
        depths.sum::<f32>() / 3.0
    };
    let [read, plain] = [true, false].map(depth);
    assert!(read > 2.95 && plain < 2.6, "{read} and {plain} m");
}
