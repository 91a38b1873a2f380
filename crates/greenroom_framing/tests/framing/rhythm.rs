use greenroom_framing::ShotKind::*;
use greenroom_framing::{Cue, Line, Occasion, PersonId, RigSlot, Style};

use crate::shoot::*;

#[test]
fn a_plain_talk_opens_on_the_master_and_then_uses_both_reverses() {
    let shots = Shoot::new(on_their_marks()).talk(&[BAKER, PLAYER, BAKER]);
    let shown: Vec<_> = shots
        .iter()
        .map(|shot| (shot.camera, shot.kind, shot.subject))
        .collect();
    assert_eq!(
        shown,
        [
            (RigSlot::Master, TwoShot, None),
            (RigSlot::ReverseA, OverTheShoulder, Some(PLAYER)),
            (RigSlot::ReverseB, OverTheShoulder, Some(BAKER)),
        ]
    );
}

#[test]
fn a_monologue_in_short_lines_uses_all_three_cameras_too() {
    let shots = Shoot::new(on_their_marks()).talk(&[BAKER; 4]);
    let subjects: Vec<_> = shots.iter().map(|shot| shot.subject).collect();
    assert_eq!(subjects, [None, Some(BAKER), Some(PLAYER), Some(BAKER)]);
}

#[test]
fn a_first_line_that_comes_late_stays_on_the_opening_shot() {
    let mut shoot = Shoot::new(on_their_marks());
    assert_eq!(shoot.run(2.0), 1);
    assert_eq!(shoot.say(line(BAKER)), 0);
    assert_eq!(shoot.showing(), (TwoShot, None));
}

#[test]
fn there_is_no_cut_for_a_one_word_reply() {
    let mut shoot = Shoot::under_way();
    assert_eq!(shoot.say(Line::spoken_by(PLAYER, 1)), 0);
    assert_eq!(shoot.say(Line::spoken_by(PLAYER, 2)), 1);
}

#[test]
fn a_speaker_with_no_body_causes_no_cut() {
    let mut shoot = Shoot::under_way();
    let mut conscience = villager(SMITH, 0.0, 2.0, 1.5);
    conscience.has_body = false;
    shoot.set.people.push(conscience);
    for line in [Line::narrated(40), line(SMITH), line(PersonId(99))] {
        assert_eq!(shoot.say(line), 0);
    }
}

#[test]
fn a_long_speech_shows_the_listener_and_comes_back() {
    let mut shoot = Shoot::under_way();
    let start = shoot.frames.len();
    shoot.say(Line::spoken_by(PLAYER, 45));
    let cuts = shoot.frames[start..].iter().filter(|frame| frame.cut);
    let subjects: Vec<_> = cuts.map(|frame| frame.shot().unwrap().subject).collect();
    assert_eq!(subjects, [Some(PLAYER), Some(BAKER), Some(PLAYER)]);
}

#[test]
fn a_cut_that_comes_too_soon_waits_for_the_hold() {
    let mut shoot = Shoot::under_way();
    shoot.cue(line(PLAYER));
    assert_eq!(shoot.run(0.5), 1);
    shoot.cue(line(BAKER));
    assert_eq!(shoot.run(0.95), 0);
    assert_eq!(shoot.run(0.1), 1);
    assert_eq!(shoot.shot().subject, Some(BAKER));
}

#[test]
fn a_player_who_skips_gets_the_master_and_no_more_cuts() {
    let mut shoot = Shoot::under_way();
    let mut cuts = 0;
    for speaker in [PLAYER, BAKER].repeat(20) {
        shoot.cue(line(speaker));
        cuts += shoot.run(0.25);
    }
    assert_eq!((cuts, shoot.showing()), (2, (TwoShot, None)));
}

#[test]
fn the_camera_is_still_while_choices_are_open() {
    let mut shoot = Shoot::styled(on_their_marks(), Style::tense());
    shoot.talk(&[BAKER, PLAYER]);
    shoot.cue(Line::spoken_by(BAKER, 60));
    shoot.cue(Cue::ChoicesOpened);
    assert_eq!(shoot.run(DT), 1, "the question itself still gets its cut");
    let shot = shoot.shot();
    assert_eq!(shoot.run(20.0), 0);
    assert_eq!(shoot.shot(), shot);
}

#[test]
fn a_waiting_cut_is_dropped_when_choices_open() {
    let mut shoot = Shoot::under_way();
    shoot.cue(line(PLAYER));
    shoot.run(0.3);
    shoot.cue(line(BAKER));
    shoot.cue(Cue::ChoicesOpened);
    assert_eq!(shoot.run(5.0), 0);
}

#[test]
fn joining_and_leaving_each_go_wide() {
    let mut shoot = Shoot::under_way();
    shoot.set.people.push(villager(SMITH, 0.0, -1.2, 1.8));
    assert_eq!(shoot.run(2.0), 1);
    assert_eq!(
        (shoot.shot().kind, shoot.shot().framed),
        (GroupWide, vec![PLAYER, BAKER, SMITH])
    );
    assert_eq!(shoot.explanation().occasion, Occasion::CastChanged);

    shoot.say(line(PLAYER).to(SMITH));
    shoot.set.people.pop();
    assert_eq!(shoot.run(2.0), 1);
    assert_eq!(shoot.shot().kind, TwoShot);
}

#[test]
fn someone_who_joins_during_choices_is_shown_once_they_close() {
    let mut shoot = Shoot::under_way();
    shoot.cue(Cue::ChoicesOpened);
    shoot.set.people.push(villager(SMITH, 0.0, -1.2, 1.8));
    assert_eq!(shoot.run(3.0), 0);
    shoot.cue(Cue::ChoicesClosed);
    assert_eq!(shoot.run(0.1), 1);
    assert_eq!(shoot.shot().kind, GroupWide);
}

#[test]
fn the_camera_does_not_linger_on_someone_who_has_gone() {
    let mut shoot = Shoot::under_way();
    shoot.cue(line(PLAYER));
    shoot.run(0.2);
    shoot.set.people.remove(0);
    assert_eq!(shoot.run(DT), 1);
    assert_eq!(shoot.shot().framed, [BAKER]);
}

#[test]
fn in_a_group_the_speaker_looks_toward_whoever_they_address() {
    let mut set = on_their_marks();
    set.people.push(villager(SMITH, 0.3, -1.5, 1.6));
    let mut shoot = Shoot::new(set);
    shoot.say(line(PLAYER).to(BAKER));
    for addressee in [PLAYER, SMITH] {
        shoot.say(line(addressee).to(BAKER));
        shoot.say(line(BAKER).to(addressee));
        let facing = shoot.person(addressee).eyes - shoot.person(BAKER).eyes;
        let (camera, aspect) = (shoot.camera(), shoot.set.screen.aspect);
        assert_eq!(camera.subjects, [BAKER]);
        assert!(camera.look_room(shoot.drawn().figure(BAKER).unwrap(), aspect) > 0.55);
        assert!(
            (shoot.shot().pose.position - shoot.person(BAKER).eyes).angle_between(facing) < 1.0
        );
    }
}

#[test]
fn a_question_that_opens_a_menu_is_asked_on_its_speaker() {
    let mut shoot = Shoot::under_way();
    let mut question = Line::spoken_by(PLAYER, 1);
    question.opens_choices = true;
    shoot.say(question);
    assert_eq!(shoot.shot().subject, Some(PLAYER));
}

#[test]
fn a_silence_plays_on_whoever_it_lands_on() {
    for mut silence in [Line::spoken_by(PLAYER, 0), Line::narrated(0)] {
        let mut shoot = Shoot::under_way();
        silence.is_silence = true;
        shoot.say(silence);
        assert_eq!(shoot.shot().subject, Some(PLAYER), "{silence:?}");
    }
}

#[test]
fn the_return_to_the_master_never_takes_a_peak() {
    let wides = |is_emphatic| {
        let mut shoot = Shoot::under_way();
        let speakers = [PLAYER, BAKER].into_iter().cycle().take(20);
        let is_wide = |&speaker: &_| {
            let mut line = line(speaker);
            line.is_emphatic = is_emphatic;
            shoot.say(line);
            shoot.shot().kind.is_wide()
        };
        speakers.filter(is_wide).count()
    };
    assert_eq!((wides(false), wides(true)), (1, 0));
}
