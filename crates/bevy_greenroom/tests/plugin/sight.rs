//! What blocks a line of sight, as the scenery comes, moves and goes.

mod props;

use crate::{chaos::dice::Dice, support::*};
use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::NoFrustumCulling,
    ecs::{entity_disabling::Disabled, system::RunSystemOnce},
    mesh::{Indices, PrimitiveTopology},
    picking::mesh_picking::ray_cast::RayCastBackfaces,
};

/// Far from the cast, so that only the test's own rays come near.
const YARD: Vec3 = vec3(100.0, 0.0, 0.0);

/// How far one sees from five metres before the yard's middle to five behind it, in centimetres.
fn view(game: &mut TestGame) -> Option<i32> {
    let hit = game.first_hit(YARD + Vec3::Z * 5.0, YARD - Vec3::Z * 5.0);
    hit.map(|distance| (distance * 100.0).round() as i32)
}

fn spawn_mesh(game: &mut TestGame, mesh: impl Into<Mesh>) -> (Entity, Handle<Mesh>) {
    let mesh = game.world_mut().resource_mut::<Assets<Mesh>>().add(mesh);
    let parts = (Mesh3d(mesh.clone()), Transform::from_translation(YARD));
    let entity = game.world_mut().spawn(parts).id();
    game.step();
    (entity, mesh)
}

fn change(game: &mut TestGame, entity: Entity, bundle: impl Bundle) {
    game.world_mut().entity_mut(entity).insert(bundle);
    game.step();
}

fn replace(game: &mut TestGame, handle: &Handle<Mesh>, mesh: impl Into<Mesh>) {
    let mut meshes = game.world_mut().resource_mut::<Assets<Mesh>>();
    meshes.insert(handle, mesh.into()).unwrap();
    game.step();
}

fn triangles(corners: impl IntoIterator<Item = Vec3>) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::all())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(corners))
}

/// A sheet of 5,000 triangles that faces the viewer.
fn fine_sheet(z: f32) -> Mesh {
    let sheet = Plane3d::new(Vec3::Z, Vec2::ONE).mesh().subdivisions(49);
    sheet.build().translated_by(Vec3::Z * z)
}

const FACING: [Vec3; 3] = [vec3(-1.0, -1.0, 0.0), vec3(1.0, -1.0, 0.0), Vec3::Y];

#[test]
fn every_ray_ends_where_bevy_s_own_does_while_the_scenery_is_shuffled() {
    let (mut game, mut dice) = (TestGame::new(CHAT), Dice::new(7));
    let shards = (0..1_500).flat_map(|_| {
        let middle = dice.point(1.0);
        [(); 3].map(|()| middle + dice.point(0.1))
    });
    let shapes = [
        triangles(shards),
        Cuboid::default().into(),
        Torus::default().into(),
    ];
    let shapes = shapes.map(|it| game.world_mut().resource_mut::<Assets<Mesh>>().add(it));
    let pose = |dice: &mut Dice| Transform {
        translation: YARD + dice.point(6.0),
        rotation: Quat::from_scaled_axis(dice.point(3.0)),
        scale: (dice.point(0.7) + 1.2) * dice.point(1.0).signum(),
    };
    let (mut things, mut blocked) = (Vec::new(), 0);
    for _ in 0..40 {
        for _ in 0..8 {
            let (world, mesh) = (game.world_mut(), Mesh3d(dice.pick(&shapes).unwrap()));
            match (dice.below(8), dice.pick(&things)) {
                (0, Some(thing)) => {
                    world.despawn(thing);
                    things.retain(|&other| other != thing);
                }
                (1, Some(thing)) => *world.get_mut(thing).unwrap() = mesh,
                (2 | 3, Some(thing)) => *world.get_mut(thing).unwrap() = pose(&mut dice),
                (4, Some(thing)) => {
                    let mut visibility = world.get_mut::<Visibility>(thing).unwrap();
                    visibility.toggle_inherited_hidden();
                }
                _ => things.push(world.spawn((mesh, pose(&mut dice), RayCastBackfaces)).id()),
            }
        }
        game.step();
        for _ in 0..20 {
            let [from, to] = [(); 2].map(|()| YARD + dice.point(7.0));
            let cast = move |mut meshes: MeshRayCast| {
                let all =
                    MeshRayCastSettings::default().with_visibility(RayCastVisibility::Visible);
                let hits = meshes.cast_ray(Ray3d::new(from, Dir3::new(to - from).unwrap()), &all);
                let distance = hits.first().map(|(_, hit)| hit.distance);
                distance.filter(|&distance| distance <= from.distance(to))
            };
            let bevys = game.world_mut().run_system_once(cast).unwrap();
            let ours = game.first_hit(from, to);
            let error = ours.unwrap_or(-1.0) - bevys.unwrap_or(-1.0);
            assert!(error.abs() < 1e-3, "{from} to {to}: {ours:?}, {bevys:?}");
            blocked += usize::from(ours.is_some());
        }
    }
    assert!((100..600).contains(&blocked), "{blocked} of 800");
}

#[test]
fn scenery_that_comes_moves_hides_and_goes_is_seen_by_the_next_frame() {
    let mut game = TestGame::new(CHAT);
    assert_eq!(view(&mut game), None);
    let block = spawn_block(&mut game, YARD, Vec3::ONE);
    assert_eq!(view(&mut game), Some(450));
    change(
        &mut game,
        block,
        Transform::from_translation(YARD + Vec3::Z),
    );
    assert_eq!(view(&mut game), Some(350));
    change(&mut game, block, Transform::from_translation(-YARD));
    assert_eq!(view(&mut game), None);
    change(&mut game, block, Transform::from_translation(YARD));
    assert_eq!(view(&mut game), Some(450));
    change(&mut game, block, Visibility::Hidden);
    assert_eq!(view(&mut game), None);
    change(&mut game, block, Visibility::Inherited);
    assert_eq!(view(&mut game), Some(450));
    change(&mut game, block, Disabled);
    assert_eq!(view(&mut game), None);
    game.world_mut().entity_mut(block).remove::<Disabled>();
    game.step();
    assert_eq!(view(&mut game), Some(450));
    game.world_mut().despawn(block);
    game.step();
    assert_eq!(view(&mut game), None);
}

#[test]
fn what_changed_while_nobody_looked_is_seen_as_it_is_now() {
    let mut game = TestGame::builder().script(CHAT).frame_rate(10).build();
    let (block, mesh) = spawn_mesh(&mut game, Cuboid::default());
    assert_eq!(view(&mut game), Some(450));
    game.run_for(seconds(45.0));
    change(
        &mut game,
        block,
        Transform::from_translation(YARD + Vec3::Z),
    );
    replace(&mut game, &mesh, Cuboid::from_length(2.0));
    game.run_for(seconds(1.0));
    assert_eq!(view(&mut game), Some(300));
}

#[test]
fn glass_and_what_an_actor_or_a_camera_carries_are_no_scenery() {
    fn check<C: Component>(marker: C) {
        let mut game = TestGame::new(CHAT);
        let place = (Transform::IDENTITY, Visibility::default());
        let holder = game.world_mut().spawn(place).id();
        let hand = game.world_mut().spawn((place, ChildOf(holder))).id();
        let block = spawn_block(&mut game, YARD, Vec3::ONE);
        assert_eq!(view(&mut game), Some(450));
        change(&mut game, holder, marker);
        change(&mut game, block, ChildOf(hand));
        assert_eq!(view(&mut game), None);
        game.world_mut().entity_mut(holder).remove::<C>();
        game.step();
        assert_eq!(view(&mut game), Some(450));
    }
    check(SeeThrough);
    check(Actor::new("Porter"));
    check(Camera::default());
}

#[test]
fn a_back_face_blocks_and_no_ray_slips_through_a_seam() {
    let mut game = TestGame::new(CHAT);
    spawn_mesh(&mut game, fine_sheet(0.0));
    for step in -20..=20 {
        let seam = YARD + vec3(0.04, 0.04, 0.0) * step as f32;
        for side in [Vec3::Z, Vec3::NEG_Z] {
            let hit = game.first_hit(seam + side, seam - side);
            assert!(hit.is_some_and(|it| (it - 1.0).abs() < 1e-4), "{seam}");
        }
    }
}

#[test]
fn an_edited_mesh_is_seen_whether_or_not_bevy_gives_it_a_box() {
    for is_culled in [true, false] {
        let mut game = TestGame::new(CHAT);
        let mesh = game.world().resource::<Assets<Mesh>>().reserve_handle();
        let parts = (Mesh3d(mesh.clone()), Transform::from_translation(YARD));
        let mut thing = game.world_mut().spawn(parts);
        if !is_culled {
            thing.insert(NoFrustumCulling);
        }
        game.step();
        assert_eq!(view(&mut game), None);
        let aside = Mesh::from(Cuboid::default()).translated_by(Vec3::X * 50.0);
        replace(&mut game, &mesh, aside);
        assert_eq!(view(&mut game), None);
        for (side, expected) in [(1.0, 450), (4.0, 300)] {
            replace(&mut game, &mesh, Cuboid::from_length(side));
            assert_eq!(view(&mut game), Some(expected));
            game.run_for(seconds(0.5));
        }
    }
}

#[test]
fn a_large_mesh_that_keeps_changing_blocks_all_the_while_and_is_exact_once_it_rests() {
    let mut game = TestGame::new(CHAT);
    let with_depth = |z| {
        let mut mesh = fine_sheet(z);
        mesh.merge(&fine_sheet(-1.0)).unwrap();
        mesh
    };
    let (_, water) = spawn_mesh(&mut game, with_depth(0.0));
    for frame in 0..=50 {
        replace(&mut game, &water, with_depth(frame as f32 / 50.0));
        assert!(view(&mut game).is_some_and(|it| (400..=500).contains(&it)));
    }
    let began = std::time::Instant::now();
    while view(&mut game) != Some(400) {
        assert!(began.elapsed() < seconds(60.0), "the old shape stays");
        game.step();
    }
}

#[test]
fn a_broken_mesh_blocks_with_the_triangles_that_it_has() {
    let nonsense =
        [f32::NAN, f32::INFINITY, -3e38, 0.0].map(|it| [Vec3::splat(it), Vec3::Z, Vec3::ZERO]);
    let corners = || FACING.into_iter().chain(nonsense.into_iter().flatten());
    let bad_indices = Indices::U32(vec![0, 1, 2, 0, 1, u32::MAX, 4, 4, 4, 7, 8]);
    let ribbon = (0..20_000).flat_map(|step| FACING.map(|it| it + Vec3::X * step as f32));
    let bare = |topology| Mesh::new(topology, RenderAssetUsages::all());
    let lines = bare(PrimitiveTopology::LineList);
    for (mesh, expected) in [
        (triangles(corners()), Some(500)),
        (
            triangles(corners()).with_inserted_indices(bad_indices),
            Some(500),
        ),
        (triangles(FACING.repeat(20_000)), Some(500)),
        (triangles(ribbon), Some(500)),
        (triangles([Vec3::ZERO; 3_000]), None),
        (triangles([Vec3::NAN; 3]), None),
        (triangles([]), None),
        (bare(PrimitiveTopology::TriangleList), None),
        (
            lines.with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, FACING.to_vec()),
            None,
        ),
    ] {
        let mut game = TestGame::new(CHAT);
        spawn_mesh(&mut game, mesh);
        // The first rays do not wait for a tree, and the later ones do.
        (0..12).for_each(|_| assert_eq!(view(&mut game), expected));
    }
}

#[test]
fn senseless_poses_and_rays_meet_nothing_and_spoil_nothing() {
    let mut game = TestGame::new(CHAT);
    spawn_block(&mut game, YARD, Vec3::ONE);
    let odd = spawn_block(&mut game, YARD + Vec3::Z * 2.0, Vec3::ONE);
    assert_eq!(view(&mut game), Some(250));
    for number in [0.0, f32::NAN, f32::INFINITY, 1e30] {
        let pose = Transform::from_translation(YARD + Vec3::Z * 2.0);
        change(&mut game, odd, pose.with_scale(Vec3::splat(number)));
        assert_eq!(view(&mut game), Some(450));
        let nowhere = YARD + Vec3::splat(number);
        assert_eq!(game.first_hit(YARD, nowhere), None);
        assert_eq!(game.first_hit(nowhere, YARD), None);
    }
}

#[test]
fn a_pool_of_things_in_one_place_can_be_filled_and_emptied() {
    let mut game = TestGame::new(CHAT);
    let (first, mesh) = spawn_mesh(&mut game, Cuboid::default());
    game.world_mut().despawn(first);
    for _ in 0..2 {
        let parts = (Mesh3d(mesh.clone()), Transform::from_translation(YARD));
        let pool = Vec::from_iter(game.world_mut().spawn_batch(vec![parts; 3_000]));
        game.step();
        assert_eq!(view(&mut game), Some(450));
        pool.into_iter()
            .for_each(|it| _ = game.world_mut().despawn(it));
        game.step();
        assert_eq!(view(&mut game), None);
    }
}
