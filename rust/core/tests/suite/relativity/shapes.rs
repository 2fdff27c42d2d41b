//! Signed distances, and the cutting of long edges.

use std::collections::HashMap;

use crate::common::xy;
use approx::assert_abs_diff_eq;
use cozy_physics_core::glam::{DAffine3, DQuat, DVec2};
use cozy_physics_core::internal::Subdivision;
use cozy_physics_core::relativity::{Part, ShapeError};

use super::*;

fn corners(half: DVec3) -> Vec<DVec3> {
    let sign = |index: u32, bit: u32| if index >> bit & 1 == 0 { -1.0 } else { 1.0 };
    (0..8).map(|index| half * DVec3::from_array([0, 1, 2].map(|bit| sign(index, bit)))).collect()
}

fn primitives() -> [Primitive; 5] {
    let spike = [DVec3::X * 2.0, DVec3::Y, DVec3::Z, DVec3::splat(-0.5)];
    let size = DVec3::new(1.0, 2.0, 3.0);
    let round = [Primitive::ball(1.0), Primitive::capsule(0.5, 3.0), Primitive::cylinder(1.0, 1.5)];
    let [a, b, c] = round;
    [a, b, c, Primitive::cuboid(size), Primitive::hull(&spike)].map(Result::unwrap)
}

#[test]
fn distances_are_those_of_geometry() {
    let [ball, capsule, cylinder, cuboid, _] = primitives().map(Shape::from);
    let measured = [
        ball.distance(xy(3.0, 4.0)),
        capsule.distance(xy(3.0, 5.0)),
        cylinder.distance(DVec3::new(0.0, 4.75, 4.0)),
        cylinder.distance(xy(0.1, 0.5)),
        cuboid.distance(xy(3.5, 5.0)),
        cuboid.distance(DVec3::ZERO),
    ];
    assert_abs_diff_eq!(measured[..], [4.0, 4.5, 5.0, -0.25, 5.0, -0.5], epsilon = 1e-12);
}

#[test]
fn a_cut_makes_a_room_that_holds_a_body() {
    let part = |size, is_cut| {
        Part::new(Primitive::cuboid(DVec3::splat(size)).unwrap(), DAffine3::IDENTITY, is_cut)
            .unwrap()
    };
    let room = Shape::new(vec![part(2.0, true), part(4.0, false)]).unwrap();
    assert_eq!([0.0, 1.25, 3.0].map(|x| room.distance(xy(x, 0.0))), [1.0, -0.25, 1.0]);
    let mut world = Spacetime::new(light());
    world.add_block(Leg::default(), room, spring(2500.0)).unwrap();
    let body = add_point(&mut world, DVec3::ZERO, DVec3::new(0.7, 0.43, 0.31));
    assert!(run(&mut world, 100.0).len() > 100);
    assert!(world.leg(body).motion.position.abs().max_element() < 1.1);
}

#[test]
fn shapes_with_no_inside_are_refused() {
    let line = [0.0, 1.0, 2.0, 3.0].map(|x| xy(x, x));
    let square = [xy(0.0, 0.0), xy(1.0, 0.0), xy(0.0, 1.0), xy(1.0, 1.0)];
    for points in [&line[..], &line[..3], &[DVec3::ONE; 5], &[]] {
        assert_eq!(Primitive::polygon(points).unwrap_err(), ShapeError::Flat);
        assert_eq!(Primitive::hull(points).unwrap_err(), ShapeError::Flat);
    }
    assert_eq!(Primitive::hull(&square).unwrap_err(), ShapeError::Flat);
    assert!(Primitive::ball(f64::NAN).is_err() && Primitive::half_space(DVec3::ZERO, 0.0).is_err());
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn a_hull_of_a_box_is_that_box(point in vectors(4.0)) {
        let (half, flat) = (DVec3::new(0.5, 1.0, 1.5), point.with_z(0.0));
        let distance = |it: Result<Primitive, _>, at| Shape::from(it.unwrap()).distance(at);
        let solid = distance(Primitive::hull(&corners(half)), point);
        prop_assert!((solid - distance(Primitive::cuboid(2.0 * half), point)).abs() < 1e-9);
        let outline = distance(Primitive::polygon(&corners(half)), flat);
        prop_assert!((outline - distance(Primitive::rectangle(DVec2::new(1.0, 2.0)), flat)).abs() < 1e-9);
    }

    #[test]
    fn a_triangle_may_be_wound_either_way(a in vectors(3.0), b in vectors(3.0), c in vectors(3.0)) {
        let shape = Shape::from(Primitive::polygon(&[a, b, c]).unwrap());
        prop_assert!(shape.distance(((a + b + c) / 3.0).with_z(0.0)) < 0.0);
    }

    /// Only a force that is the distance's true gradient gives all of the energy back.
    #[test]
    fn every_shape_is_elastic(kind in 0..5_usize, turn in vectors(3.0), aim in vectors(0.2)) {
        let (mut world, pose) = (Spacetime::new(light()), DAffine3::from_quat(DQuat::from_scaled_axis(turn)));
        let part = Part::new(primitives()[kind].clone(), pose, false).unwrap();
        world.add_block(Leg::default(), Shape::new(vec![part]).unwrap(), spring(2500.0)).unwrap();
        let ball = ContactShape::new(0.2, &[]).unwrap();
        let body = world.add_body(leg(aim + xy(3.0, 0.0), xy(-0.8, 0.0)), ball).unwrap();
        prop_assert_eq!(run(&mut world, 6.0).len(), 2);
        prop_assert!((velocity(&world, body).length() - 0.8).abs() < 1e-5);
    }

    #[test]
    fn a_point_that_sinks_in_by_a_corner_keeps_its_speed(is_hull: bool, aim in vectors(0.05), way in vectors(0.3)) {
        let cube = if is_hull { Primitive::hull(&corners(DVec3::ONE)) } else { Primitive::cuboid(DVec3::splat(2.0)) };
        let (mut world, way) = (Spacetime::new(light()), (DVec3::ONE + way).normalize());
        world.add_block(Leg::default(), cube.unwrap().into(), spring(100.0)).unwrap();
        let body = add_point(&mut world, DVec3::splat(0.95) + aim + way * 0.5, way * -0.8);
        prop_assert!(run(&mut world, 2.0).len() >= 2);
        prop_assert!((velocity(&world, body).length() - 0.8).abs() < 1e-4, "{}", velocity(&world, body).length());
    }

    #[test]
    fn cutting_edges_keeps_a_mesh_closed(apex in vectors(5.0), longest in 0.3..0.9) {
        let (old, faces) = ([DVec3::X, DVec3::Y, DVec3::Z, apex], [[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]]);
        let cut = Subdivision::new(&old, &faces, longest).unwrap();
        let (corners, mut balance) = (cut.spread(&old, DVec3::midpoint), HashMap::new());
        for (from, to) in cut.triangles().iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
            prop_assert!(corners[from as usize].distance(corners[to as usize]) <= longest);
            *balance.entry((from.min(to), from.max(to))).or_insert(0) += if from < to { 1 } else { -1 };
        }
        prop_assert!(balance.values().all(|&sum| sum == 0));
    }
}
