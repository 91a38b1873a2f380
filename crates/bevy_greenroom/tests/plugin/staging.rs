//! Who is staged, and how it is cut.

use crate::{cheats::allow, support::*};
use bevy::{
    anti_alias::taa::TemporalAntiAliasing,
    post_process::dof::{DepthOfField, DepthOfFieldMode},
};
use bevy_greenroom::StageCheats;
use bevy_greenroom::framing::{Beat, Outcome, ShotKind, Wish};

fn why_not(game: &mut TestGame) -> NotStaged {
    let before = game.camera();
    game.talk_to("Baker");
    assert_eq!(game.camera(), before);
    assert!(game.line().is_some() && !game.holds().contains(&Hold::Camera));
    staging(game).stage().unwrap_err().clone()
}

fn on_stage(stage: Stage) -> TestGame {
    let mut game = TestGame::new(CHAT);
    game.world_mut().spawn(stage);
    game.talk_to("Baker");
    game
}

#[test]
fn a_default_stage_brings_two_marks_and_three_cameras() {
    let mut game = TestGame::staged(CHAT);
    let stage = game.only::<Stage>();
    assert_eq!(game.world().get::<Children>(stage).unwrap().len(), 5);
    assert_eq!(
        (game.all::<Mark>().len(), game.all::<RigCamera>().len()),
        (2, 3)
    );
}

#[test]
fn it_opens_on_the_master_and_cuts_to_each_speaker_from_one_side_of_the_line() {
    let mut game = TestGame::staged(CHAT);
    game.talk_to("Baker");
    assert_eq!(game.all::<StageLive>().len(), 1);
    assert_eq!(
        (shot(&game).kind, shot(&game).camera),
        (ShotKind::TwoShot, CameraSlot::Master)
    );
    for (speaker, camera) in [
        ("Player", CameraSlot::ReverseA),
        ("Baker", CameraSlot::ReverseB),
    ] {
        read_on(&mut game);
        assert_eq!(
            (shot(&game).subject, shot(&game).camera),
            (Some(game.actor(speaker)), camera)
        );
        assert_in_frame(&mut game, speaker);
        assert!(game.camera().pose.translation().z > 0.0);
    }
    assert!(staging(&game).to_string().contains("Baker"));
}

#[test]
fn no_stage_gives_the_plain_box() {
    assert_eq!(why_not(&mut TestGame::new(CHAT)), NotStaged::NoStage);
}

#[test]
fn a_stage_on_another_floor_gives_the_plain_box() {
    for height in [-3.0, 3.0] {
        let mut game = TestGame::new(CHAT);
        let floor = Transform::from_xyz(0.0, height, 0.0);
        game.world_mut().spawn((Stage::default(), floor));
        assert_eq!(why_not(&mut game), NotStaged::NoStage);
    }
}

#[test]
fn one_participant_outside_the_volume_gives_the_plain_box() {
    let mut game = TestGame::staged(CHAT);
    game.place("Player", vec3(-3.5, 0.0, 0.0));
    assert!(matches!(why_not(&mut game), NotStaged::Outside { actor, .. } if actor == "Player"));
}

#[test]
fn someone_marked_as_roaming_gets_the_plain_box_on_a_stage() {
    let mut game = TestGame::staged(CHAT);
    give(&mut game, "Baker", Roaming);
    assert_eq!(why_not(&mut game), NotStaged::Roaming("Baker".into()));
}

#[test]
fn someone_walking_in_fixed_steps_is_measured_as_roaming_at_any_frame_rate() {
    for rate in [15, 60, 240] {
        let mut game = TestGame::builder()
            .script(CHAT)
            .staged()
            .frame_rate(rate)
            .build();
        let baker = game.actor("Baker");
        game.add_systems(
            FixedUpdate,
            move |mut all: Query<&mut Transform>, time: Res<Time>| {
                all.get_mut(baker).unwrap().translation.z += time.delta_secs();
            },
        );
        game.run_for(seconds(0.6));
        assert_eq!(why_not(&mut game), NotStaged::Roaming("Baker".into()));
    }
}

#[test]
fn someone_who_was_just_put_in_place_is_not_roaming() {
    let mut game = TestGame::staged(CHAT);
    game.run_for(seconds(0.5));
    game.place("Baker", vec3(0.9, 0.0, 0.6));
    game.run_for(seconds(0.12));
    game.talk_to("Baker");
    assert!(staging(&game).shot().is_some());
}

#[test]
fn the_nearest_free_stage_wins() {
    let mut game = TestGame::new(CHAT);
    let mut stage_at = |x| {
        let stage = (Stage::default(), Transform::from_xyz(x, 0.0, 0.0));
        game.world_mut().spawn(stage).id()
    };
    let (_far, near, nearest) = (stage_at(2.0), stage_at(-1.0), stage_at(0.2));
    game.world_mut().entity_mut(nearest).insert(StageReserved);
    game.talk_to("Baker");
    assert_eq!(staging(&game).stage(), Ok(near));
}

#[test]
fn switching_stages_off_in_mid_conversation_falls_to_the_plain_box() {
    let mut game = TestGame::staged(CHAT);
    let home = game.camera();
    game.talk_to("Baker");
    game.world_mut().resource_mut::<StagingSettings>().enabled = false;
    game.run_for(seconds(1.5));
    assert_eq!(staging(&game).stage(), Err(&NotStaged::SwitchedOff));
    assert_eq!(game.camera(), home);
    assert!(game.line().is_some());
}

#[test]
fn switching_stages_on_in_mid_conversation_films_the_line_that_is_showing() {
    let switch = |game: &mut TestGame, enabled| {
        game.world_mut().resource_mut::<StagingSettings>().enabled = enabled;
        game.run_for(seconds(1.5));
    };
    let mut game = TestGame::staged("Baker: It was me. #shot:close");
    let home = game.camera();
    switch(&mut game, false);
    game.talk_to("Baker");
    for _ in 0..2 {
        assert_eq!(staging(&game).stage(), Err(&NotStaged::SwitchedOff));
        assert!(game.camera() == home && game.all::<StageLive>().is_empty());
        switch(&mut game, true);
        assert_eq!(shot(&game).kind, ShotKind::CloseUp);
        assert!(game.camera() != home && game.all::<StageLive>().len() == 1);
        switch(&mut game, false);
    }
    let stage = game.only::<Stage>();
    game.world_mut().despawn(stage);
    switch(&mut game, true);
    assert!(game.line().is_some(), "a stage that is not in use may go");
}

#[test]
fn a_writer_s_hint_is_taken() {
    let mut game =
        TestGame::staged("Baker: Come closer, and listen.\nBaker: It was me. #shot:close");
    game.talk_to("Baker");
    read_on(&mut game);
    assert_eq!(shot(&game).kind, ShotKind::CloseUp);
}

#[test]
fn a_static_stage_keeps_to_its_master() {
    let mut game = on_stage(Stage::default().with_style(StageStyle::Static));
    for _ in 0..3 {
        read_on(&mut game);
        assert_eq!(shot(&game).camera, CameraSlot::Master);
    }
}

#[test]
fn a_tense_stage_pushes_in_unless_motion_is_reduced() {
    for reduced in [false, true] {
        let mut game = on_stage(Stage::default().with_style(StageStyle::Tense));
        game.world_mut()
            .resource_mut::<StagingSettings>()
            .reduced_motion = reduced;
        read_on(&mut game);
        let before = game.camera().pose.translation();
        game.run_for(seconds(1.5));
        let moved = game.camera().pose.translation().distance(before);
        assert_eq!(moved > 0.005, !reduced, "{moved}");
    }
}

#[test]
fn a_game_can_choose_its_own_shots() {
    let mut game = TestGame::staged(CHAT);
    let always_close = |beat: &Beat<'_>| vec![Wish::CloseUp(beat.speaker)];
    game.insert_resource(CustomShotChooser::new(always_close));
    game.talk_to("Baker");
    assert_eq!(shot(&game).kind, ShotKind::CloseUp);
}

#[test]
fn depth_of_field_is_on_the_subject_and_is_taken_off_again() {
    let mut game = on_stage(Stage::default().with_depth_of_field());
    read_on(&mut game);
    let camera = game.only::<DepthOfField>();
    let focus = game
        .world()
        .get::<DepthOfField>(camera)
        .unwrap()
        .focal_distance;
    let distance = game
        .camera()
        .pose
        .translation()
        .distance(eyes(&game, "Player"));
    assert!((focus - distance).abs() < 0.3, "{focus} for {distance}");
    let mode = game.world().get::<DepthOfField>(camera).unwrap().mode;
    assert_eq!(
        mode,
        DepthOfFieldMode::Bokeh,
        "Gaussian leaves black specks"
    );
    game.request(EndConversation::default());
    game.run_for(seconds(1.5));
    assert!(game.all::<DepthOfField>().is_empty());
}

#[test]
fn temporal_anti_aliasing_is_reset_on_cuts_only() {
    let mut game = TestGame::staged(CHAT);
    let camera = game.only::<StoryCamera>();
    let history = TemporalAntiAliasing { reset: false };
    game.world_mut().entity_mut(camera).insert(history);
    let was_reset = |game: &mut TestGame| {
        let history = game.world_mut().get_mut::<TemporalAntiAliasing>(camera);
        std::mem::take(&mut history.unwrap().reset)
    };
    game.talk_to("Baker");
    assert!(was_reset(&mut game));
    game.run_for(seconds(2.0));
    assert!(!was_reset(&mut game));
    game.advance();
    assert!(was_reset(&mut game));
}

/// Where the opening shot is taken from, and a block that would fill that shot.
fn opening_and_screen() -> (Vec3, Vec3) {
    let mut game = TestGame::staged(CHAT);
    game.talk_to("Baker");
    let lens = game.camera().pose.translation();
    (lens, lens.lerp(eyes(&game, "Baker"), 0.5))
}

#[test]
fn an_obstacle_outside_the_gameplay_view_is_avoided_and_explained() {
    let (usual, between) = opening_and_screen();
    let mut game = TestGame::staged(CHAT);
    allow(&mut game, StageCheats::NONE);
    let camera = game.only::<StoryCamera>();
    let away = Transform::from_xyz(0.0, 3.0, 7.0).looking_to(Vec3::Z, Vec3::Y);
    game.world_mut().entity_mut(camera).insert(away);
    let post = spawn_block(&mut game, between.with_y(1.5), vec3(0.5, 3.0, 0.5));
    assert!(!game.world().get::<ViewVisibility>(post).unwrap().get());

    game.talk_to("Baker");
    let lens = game.camera().pose.translation();
    assert!(lens.distance(usual) > 0.3);
    for name in ["Baker", "Player"] {
        let mut line = (0..=100).map(|step| lens.lerp(eyes(&game, name), step as f32 / 100.0));
        assert!(line.all(|point| (point - between).xz().abs().max_element() > 0.25));
        assert_in_frame(&mut game, name);
    }
}

#[test]
fn see_through_and_hidden_things_block_nothing() {
    let (usual, between) = opening_and_screen();
    let mut game = TestGame::staged(CHAT);
    let glass = game
        .world_mut()
        .spawn((SeeThrough, Transform::IDENTITY, Visibility::default()));
    let glass = glass.id();
    let pane = spawn_block(&mut game, between, Vec3::ONE);
    game.world_mut().entity_mut(pane).insert(ChildOf(glass));
    let hidden = spawn_block(&mut game, between, Vec3::ONE);
    game.world_mut()
        .entity_mut(hidden)
        .insert(Visibility::Hidden);
    game.step();
    game.talk_to("Baker");
    assert!(game.camera().pose.translation().distance(usual) < 1e-3);
}

#[test]
fn a_bystander_in_the_way_is_avoided() {
    let (usual, between) = opening_and_screen();
    let mut game = TestGame::staged(CHAT);
    allow(&mut game, StageCheats::NONE);
    let place = Transform::from_translation(between.with_y(0.0));
    game.world_mut().spawn((Actor::new("Onlooker"), place));
    game.step();
    game.talk_to("Baker");
    assert!(game.camera().pose.translation().distance(usual) > 0.1);
}

#[test]
fn a_game_s_physics_can_answer_for_the_scenery() {
    let wall_at_z = |In(line): In<SightLine>| {
        let share = (0.5 - line.from.z) / (line.to.z - line.from.z);
        (0.0..=1.0)
            .contains(&share)
            .then(|| share * line.from.distance(line.to))
    };
    let mut game = TestGame::staged(CHAT);
    game.set_sight_test(wall_at_z);
    game.talk_to("Baker");
    assert!(game.camera().pose.translation().z < 0.0);
}

#[test]
fn with_no_legal_shot_the_talk_goes_on_in_the_plain_box_and_says_why() {
    let mut game = TestGame::staged(CHAT);
    game.set_sight_test(|_: In<SightLine>| Some(0.0));
    let home = game.camera();
    game.talk_to("Baker");
    game.step();
    assert_eq!(game.camera(), home);
    assert!(!game.holds().contains(&Hold::Camera));
    let decision = staging(&game).decisions().next_back().unwrap();
    assert!(matches!(decision.outcome, Outcome::PlainBox(_)) && !decision.refusals.is_empty());
}

#[test]
fn a_resize_keeps_the_shot_and_the_face_in_frame() {
    let mut game = TestGame::staged(CHAT);
    game.talk_to("Baker");
    read_on(&mut game);
    let before = shot(&game);
    let window = game.only::<Window>();
    let mut window = game.world_mut().get_mut::<Window>(window).unwrap();
    window.resolution.set(720.0, 1280.0);
    game.run_for(seconds(0.2));
    assert_eq!(shot(&game), before);
    assert_in_frame(&mut game, "Player");
}

#[test]
fn someone_joining_makes_it_go_wide() {
    let mut game = TestGame::staged(&format!("{CHAT}\nSmith: Is that mine, by any chance?"));
    game.place("Smith", vec3(30.0, 0.0, 0.0));
    game.talk_to("Baker");
    (0..4).for_each(|_| read_on(&mut game));
    game.place("Smith", vec3(0.0, 0.0, -1.3));
    read_on(&mut game);
    assert_eq!(shot(&game).kind, ShotKind::GroupWide);
}

#[test]
fn a_talk_that_just_misses_a_stage_says_so_once_with_its_size() {
    let mut game = TestGame::staged(CHAT);
    warnings();
    for (x, count) in [(9.0, 0), (3.4, 1), (3.4, 0)] {
        game.place("Player", vec3(x - 1.0, 0.0, 0.0));
        game.place("Baker", vec3(x, 0.0, 0.0));
        game.run_for(seconds(1.0));
        game.talk_to("Baker");
        game.request(EndConversation::default());
        let said = warnings();
        assert_eq!(said.len(), count, "{said:?}");
        let is_helpful = |it: &String| it.contains("Baker is just") && it.contains("6.0 m wide");
        assert!(said.iter().all(is_helpful), "{said:?}");
    }
}

#[test]
fn speakers_named_by_facts_are_staged_and_a_stale_name_is_not_cast() {
    for (setting, at_start) in [("", 3), ("<<set $guest = \"Bram\">>", 2)] {
        let guest = if setting.is_empty() { "Bram" } else { "Far" };
        let mut game = TestGame::staged(&format!(
            "<<declare $miller = \"Oda\">>\n<<declare $guest = \"{guest}\">>\n{setting}\n\
             {{$miller}}: Good morning, and do mind the wheel.\n{{$guest}}: I always do, these days."
        ));
        for (name, x, z) in [("Oda", 0.75, 0.0), ("Bram", 0.5, -1.2), ("Far", 3.6, 0.0)] {
            game.world_mut()
                .spawn((Actor::new(name), Transform::from_xyz(x, 0.0, z)));
        }
        game.run_for(seconds(1.0));
        game.request(StartConversation::new("Start"));
        let talk = game.on_conversation::<Conversation>().unwrap();
        assert_eq!(talk.participants().len(), at_start);
        assert_in_frame(&mut game, "Oda");
        read_on(&mut game);
        assert!(staging(&game).shot().is_some());
        assert_in_frame(&mut game, "Bram");
    }
}

#[test]
fn a_talk_is_staged_when_its_only_speaker_is_worked_out_on_the_way() {
    let script = "<<declare $who = \"\">>\n<<set $who = \"Oda\">>\n{$who}: Good morning to you.";
    let mut game = TestGame::staged(script);
    game.world_mut()
        .spawn((Actor::new("Oda"), Transform::from_xyz(0.75, 0.0, 0.0)));
    game.run_for(seconds(1.0));
    game.request(StartConversation::new("Start"));
    assert!(staging(&game).shot().is_some(), "{}", staging(&game));
    assert_in_frame(&mut game, "Oda");
}

#[test]
fn a_speaker_who_turns_to_the_player_for_a_menu_does_not_leave_their_back_on_screen() {
    let mut game = TestGame::staged(
        "Baker: Has anyone seen my long wooden spoon?
Smith: I last saw it in the soup. #to:Baker
-> Say nothing.
-> Own up.",
    );
    for (name, x) in [("Player", -1.5), ("Smith", 0.0), ("Baker", 1.5)] {
        game.place(name, vec3(x, 0.0, 0.2 * x * x));
    }
    game.run_for(seconds(1.0));
    game.talk_to("Baker");
    read_on(&mut game);
    assert_eq!(shot(&game).subject, Some(game.actor("Smith")));
    read_on(&mut game);
    game.run_for(seconds(1.0));
    let lens = game.camera().pose.translation();
    let subject = shot(&game).subject.expect("someone is in close");
    let pose = game.world().get::<GlobalTransform>(subject).unwrap();
    assert!(
        pose.forward().dot(lens - pose.translation()) > 0.0,
        "{}",
        staging(&game)
    );
}

#[test]
fn with_the_setting_a_talk_outlasts_a_stage_that_is_streamed_out() {
    let mut game = TestGame::staged(CHAT);
    game.world_mut()
        .resource_mut::<StagingSettings>()
        .outlasts_stage = true;
    let before = game.camera();
    game.talk_to("Baker");
    read_on(&mut game);
    let stage = game.only::<Stage>();
    game.world_mut().despawn(stage);
    read_on(&mut game);

    assert_eq!(game.ended(), []);
    assert_eq!(
        game.line().unwrap(),
        "Put it on the counter, beside the buns."
    );
    assert_eq!(game.camera(), before);
}
