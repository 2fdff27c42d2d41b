//! Bounces, against reference values and conserved quantities.

use std::f64::consts::PI;

use crate::common::xy;
use approx::{assert_abs_diff_eq, assert_relative_eq};
use cozy_physics_core::relativity::{ContactEventKind, Profile};

use super::*;

/// A point that meets the plane x = 0 at time 1, and what becomes of it.
fn bounce(material: Material, wall_velocity: DVec3, incoming: DVec3) -> (Spacetime, BodyId) {
    let mut world = Spacetime::new(light());
    world.add_block(leg(-wall_velocity, wall_velocity), wall(DVec3::X), material).unwrap();
    let body = add_point(&mut world, -incoming, incoming);
    (world, body)
}

fn deepest(world: &mut Spacetime, body: BodyId) -> f64 {
    let depths = (0..25_000).map(|_| {
        world.advance(1e-4, None);
        world.contacts(body).first().map_or(0.0, |contact| contact.depth)
    });
    depths.fold(0.0, f64::max)
}

#[test]
fn bounces_give_the_reference_values() {
    let (rest, coming) = (DVec3::ZERO, xy(0.5, 0.0));
    #[rustfmt::skip]
    let cases = [
        (xy(-0.6, 0.0), rest, xy(0.6, 0.0), [0.066804723, 0.331906353, 0.296900356]),
        (xy(-0.99, 0.0), rest, xy(0.99, 0.0), [0.197915021, 0.472621147, 0.189949412]),
        (xy(-0.6, 0.5), rest, xy(0.6, 0.5), [0.080865720, 0.392934340, 0.289073893]),
        (rest, coming, xy(0.8, 0.0), [0.053636002, 0.375915001, 0.302969602]),
        (xy(-0.6, 0.0), coming, xy(35.0 / 37.0, 0.0), [0.112191698, 0.421482039, 0.267151474]),
        (xy(-0.6, 0.3), coming, xy(35.0 / 37.0, 0.121621622), [0.117025093, 0.435533068, 0.263290384]),
        (DVec3::new(-0.5, 0.2, 0.4), xy(0.3, 0.4), DVec3::new(0.823945965, 0.205358956, 0.250718739),
            [0.092270010, 0.398200711, 0.281766981]),
    ];
    for (incoming, wall_velocity, outgoing, expected) in cases {
        let (mut world, body) = bounce(spring(100.0), wall_velocity, incoming);
        let depth = deepest(&mut world, body);
        let (mut world, body) = bounce(spring(100.0), wall_velocity, incoming);
        let [start, end] = run(&mut world, 2.5)[..] else { panic!("one contact") };
        let (start, end) = (start.motion, end.motion);
        let measured = [depth, end.time - start.time, end.proper_time - start.proper_time];
        assert_abs_diff_eq!(measured[..], expected, epsilon = 1e-7);
        assert_abs_diff_eq!(velocity(&world, body), outgoing, epsilon = 1e-7);
    }
}

#[test]
fn a_ball_deflects_as_the_reference_does() {
    let mut world = Spacetime::new(light());
    world.add_block(Leg::default(), Primitive::ball(1.0).unwrap().into(), spring(100.0)).unwrap();
    let body = add_point(&mut world, xy(3.0, 0.5), xy(-0.6, 0.0));
    run(&mut world, 6.0);
    assert_abs_diff_eq!(velocity(&world, body), xy(0.240974495, 0.549482750), epsilon = 1e-7);
}

#[test]
fn ten_thousand_bounces_keep_gamma() {
    for speed in [0.6, 0.99] {
        let mut world = Spacetime::new(light());
        for side in [DVec3::X, DVec3::NEG_X] {
            world.add_block(leg(side * -0.01, DVec3::ZERO), wall(side), spring(2500.0)).unwrap();
        }
        let (body, mut bounces) = (add_point(&mut world, DVec3::ZERO, xy(speed, 0.0)), 0);
        while bounces < 10_000 || !world.contacts(body).is_empty() {
            let events = run(&mut world, TICK);
            bounces += events
                .iter()
                .filter(|it| matches!(it.incident, ContactEventKind::Parted(_)))
                .count();
        }
        let gamma = frame(velocity(&world, body)).gamma();
        println!("γ at {speed}c changed by {:e}", gamma / frame(xy(speed, 0.0)).gamma() - 1.0);
        assert_relative_eq!(gamma, frame(xy(speed, 0.0)).gamma(), max_relative = 1e-3);
    }
}

#[test]
fn fast_light_gives_newton() {
    let light = Light::new(1e9).unwrap();
    let mut world = Spacetime::new(light);
    let coming = Leg::new(DVec3::ZERO, light.frame_at(xy(5.0, 0.0)).unwrap());
    world.add_block(coming, wall(DVec3::X), spring(100.0)).unwrap();
    let body = add_point(&mut world, xy(11.0, 0.0), xy(-6.0, 3.0));
    run(&mut world, 2.0);
    let end = world.leg(body).motion;
    // It rides the wall for half a swing, and then leaves it at 11.
    assert_abs_diff_eq!(end.position, xy(10.0 + 11.0 * (1.0 - PI / 10.0), 6.0), epsilon = 1e-6);
    assert_abs_diff_eq!(velocity(&world, body), xy(16.0, 3.0), epsilon = 1e-6);
    assert_abs_diff_eq!(end.proper_time, 2.0, epsilon = 1e-9);
}

#[test]
fn each_profile_stops_a_body_where_its_energy_says() {
    // With k = 100 and L = 0.1, the work is c²·ln γ.
    let work = 1.25_f64.ln();
    let cushion = ((work / 10.0 + 0.1).powi(2) - 0.01).sqrt();
    for (profile, depth) in
        [(Profile::Quadratic, (work * 3e-3).cbrt()), (Profile::Cushion, cushion)]
    {
        let mut material = spring(100.0);
        material.profile = profile;
        let (mut world, body) = bounce(material, DVec3::ZERO, xy(-0.6, 0.0));
        assert_abs_diff_eq!(deepest(&mut world, body), depth, epsilon = 1e-6);
        assert_abs_diff_eq!(velocity(&world, body).x, 0.6, epsilon = 1e-6);
        assert_abs_diff_eq!(material.max_stopped_speed(light(), depth), 0.6, epsilon = 1e-9);
    }
}

#[test]
fn a_body_settles_on_a_floor_that_pulls_and_slides_as_coulomb_says() {
    let (mut world, mut floor) = (Spacetime::new(Light::new(1e6).unwrap()), spring(2500.0));
    (floor.pull, floor.damping, floor.friction) = (10.0, 1.0, 0.5);
    world.add_block(Leg::default(), wall(DVec3::Y), floor).unwrap();
    let body = add_point(&mut world, xy(0.0, 5.0), DVec3::ZERO);
    assert_abs_diff_eq!(run(&mut world, 4.0)[0].motion.time, 1.0, epsilon = 1e-6);
    assert_abs_diff_eq!(world.contacts(body)[0].depth, 10.0 / 2500.0, epsilon = 1e-9);
    world.edit(body, |leg| leg.motion.proper_velocity = xy(10.0, 0.0)).unwrap();
    run(&mut world, 4.0);
    assert_abs_diff_eq!(
        world.leg(body).motion.position.x,
        100.0 / (2.0 * 0.5 * 10.0),
        epsilon = 1e-3
    );
}

#[test]
fn a_pull_ends_at_its_range() {
    let (mut world, mut planet) = (Spacetime::new(light()), spring(100.0));
    (planet.pull, planet.pull_range) = (0.1, 1.0);
    world.add_block(Leg::default(), Primitive::ball(1.0).unwrap().into(), planet).unwrap();
    let body = add_point(&mut world, xy(5.0, 0.0), xy(-0.5, 0.0));
    let landing = run(&mut world, 9.0)[0].motion;
    // It fades over the last quarter, so it does the work of seven eighths of its range.
    let gained = light().frame(landing.proper_velocity).gamma() / frame(xy(0.5, 0.0)).gamma();
    assert_abs_diff_eq!(gained.ln(), 0.1 * 0.875, epsilon = 1e-6);
    run(&mut world, 9.0);
    assert_abs_diff_eq!(velocity(&world, body).x, 0.5, epsilon = 1e-6);
}

#[test]
fn a_wall_stops_a_body_just_if_it_is_thick_enough() {
    let needed = 2.0 * 0.197915021;
    for (thickness, is_stopped) in [(1.01 * needed, true), (0.99 * needed, false), (0.01, false)] {
        let (mut world, slab) = (Spacetime::new(light()), DVec3::new(thickness, 9.0, 9.0));
        let slab = Primitive::cuboid(slab).unwrap().into();
        let block = world.add_block(Leg::default(), slab, spring(100.0)).unwrap();
        let body = add_point(&mut world, xy(3.0, 0.0), xy(-0.99, 0.0));
        let events = run(&mut world, 6.0);
        assert_eq!(velocity(&world, body).x > 0.0, is_stopped);
        assert_eq!(
            events.iter().any(|it| it.incident == ContactEventKind::Pierced(block)),
            !is_stopped
        );
    }
}

#[test]
fn a_shaped_body_touches_with_its_contracted_end() {
    let mut world = Spacetime::new(light());
    world.add_block(Leg::default(), wall(DVec3::X), spring(2500.0)).unwrap();
    let rod = ContactShape::new(0.0, &[DVec3::X * 0.1, DVec3::X * -0.1]).unwrap();
    let body = world.add_body(leg(xy(1.0, 0.0), xy(-0.8, 0.0)), rod).unwrap();
    assert_abs_diff_eq!(run(&mut world, 3.0)[0].motion.position.x, 0.06, epsilon = 1e-6);
    assert_abs_diff_eq!(velocity(&world, body).x, 0.8, epsilon = 1e-4);
}

#[test]
fn nothing_feels_a_block_start_before_its_light_arrives() {
    let mut floor = spring(100.0);
    (floor.pull, floor.damping, floor.friction) = (0.1, 0.5, 0.5);
    let [mut still, mut starting] = [(); 2].map(|()| Spacetime::new(light()));
    let [(_, twin), (block, body)] = [&mut still, &mut starting].map(|world| {
        let block = world.add_block(Leg::default(), wall(DVec3::Y), floor).unwrap();
        let body = add_point(world, xy(3.0, -0.001), DVec3::ZERO);
        run(world, 1.0);
        (block, body)
    });
    starting.edit(block, |leg| leg.thrust = xy(0.0, 0.01)).unwrap();
    let mut difference_after = |seconds| {
        run(&mut still, seconds);
        run(&mut starting, seconds);
        velocity(&still, twin).distance(velocity(&starting, body))
    };
    assert!(difference_after(3.0 - TICK) < 1e-14);
    assert!(difference_after(2.0 * TICK) > 1e-5);
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn a_plane_is_a_mirror_in_its_own_frame(
        wall_velocity in vectors(0.999), across in vectors(0.7), speed in 0.05..0.7_f64, stiffness in 1.0..6.0,
    ) {
        let (mut world, wall_frame) = (Spacetime::new(light()), frame(wall_velocity));
        let material = spring(10_f64.powf(stiffness));
        world.add_block(leg(DVec3::ZERO, wall_velocity), wall(DVec3::X), material).unwrap();
        let start = wall_frame.compose(&frame(across.with_x(-speed)));
        let at = wall_frame.contraction() * xy(0.05, 0.0);
        let body = world.add_body(Leg::new(at, start), ContactShape::default()).unwrap();
        run(&mut world, 5.0 * wall_frame.gamma());
        let end = wall_frame.relative(&light().frame(world.leg(body).motion.proper_velocity));
        prop_assert!(end.velocity().abs_diff_eq(across.with_x(speed), 1e-6), "{end:?}");
    }
}
