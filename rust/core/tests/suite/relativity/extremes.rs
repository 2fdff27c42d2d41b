//! Whatever a game does, every number stays finite and every tick ends.

use crate::common::xy;
use cozy_physics_core::relativity::{ContactEventKind, Event, Profile, Worldline};

use super::*;

#[test]
fn a_body_that_starts_deep_in_a_block_is_lifted_out() {
    let mut world = Spacetime::new(light());
    let block = world.add_block(Leg::default(), wall(DVec3::X), spring(2500.0)).unwrap();
    let body = add_point(&mut world, xy(-50.0, 0.0), DVec3::ZERO);
    assert_eq!(run(&mut world, 1.0)[0].incident, ContactEventKind::Lifted(block));
    assert!(world.leg(body).motion.position.length() < 1e-9);
}

#[test]
fn a_change_of_light_keeps_proper_velocities() {
    let mut world = Spacetime::new(light());
    let body = add_point(&mut world, DVec3::ZERO, xy(0.6, 0.0));
    world.set_light(Light::new(0.75).unwrap());
    assert!((velocity(&world, body).x - 0.75 / 2_f64.sqrt()).abs() < 1e-12);
    assert!([0.0, -1.0, f64::NAN].iter().all(|&speed| Light::new(speed).is_err()));
    assert!([1.0, 2.0, f64::NAN].iter().all(|&speed| light().frame_at(DVec3::X * speed).is_err()));
}

#[test]
fn the_history_of_a_block_is_bounded() {
    let mut world = Spacetime::new(light());
    let block = world.add_block(Leg::default(), wall(DVec3::X), spring(1.0)).unwrap();
    for tick in 0..5000 {
        world.edit(block, |leg| leg.thrust.x = f64::from(tick).sin()).unwrap();
        world.advance(TICK, None);
    }
    assert_eq!(world.path(block).legs().len(), Worldline::MAX_LEGS);
}

/// A vector of any size from 1e-3 to 10 to the power of `most`, or zero.
fn wild(most: f64) -> impl Strategy<Value = DVec3> {
    let any = (vectors(1.0), -3.0..most).prop_map(|(it, power)| it * 10_f64.powf(power));
    prop_oneof![1 => Just(DVec3::ZERO), 3 => any]
}

fn wild_legs() -> impl Strategy<Value = Leg> {
    (wild(3.0), wild(15.0), wild(12.0)).prop_map(|(position, proper_velocity, thrust)| {
        let mut leg = Leg::default();
        (leg.motion.position, leg.motion.proper_velocity) = (position, proper_velocity);
        leg.thrust = thrust;
        leg
    })
}

proptest! {
    #![proptest_config(common::seeded(150))]

    #[test]
    fn wild_scenes_stay_finite(
        power in -3.0..12.0, body in wild_legs(), spin in wild(3.0), point in wild(3.0), span in -3.0..3.0,
        blocks in prop::collection::vec((wild_legs(), -3.0..8.0, 0.0..10.0, wild(12.0), any::<bool>()), 0..3),
    ) {
        let mut world = Spacetime::new(Light::new(10_f64.powf(power)).unwrap());
        let mut movers = Vec::new();
        for (leg, stiffness, damping, pull, is_plane) in blocks {
            let mut material = spring(10_f64.powf(stiffness));
            (material.damping, material.friction, material.pull) = (damping, damping, pull.x);
            material.profile = if damping > 5.0 { Profile::Quadratic } else { Profile::Linear };
            let shape = if is_plane { wall(DVec3::X) } else { Primitive::ball(9.0).unwrap().into() };
            movers.push((String::new(), world.add_block(leg, shape, material).unwrap().into()));
        }
        let body = world.add_body(body, ContactShape::new(0.1, &[point]).unwrap()).unwrap();
        world.set_spin(body, spin).unwrap();
        movers.push((String::new(), body.into()));
        for _ in 0..4 {
            world.advance(10_f64.powf(span), Some(DVec3::ZERO));
            for &(_, mover) in &movers {
                prop_assert_eq!(world.leg(mover).validate(), Ok(()));
                let seen = world.path(mover).retarded(world.light(), Event::new(world.time(), point));
                prop_assert!(seen.pose(world.light()).is_finite());
            }
        }
        prop_assert!(world.save(3, movers).to_text().is_ok());
    }

    /// The index may leave a block out only where that block does nothing.
    #[test]
    fn a_moving_block_is_never_missed(
        v in vectors(0.95), thrust in vectors(3.0), wait in 0.0..4.0, offset in vectors(3.0),
    ) {
        let (mut world, mut start) = (Spacetime::new(light()), leg(DVec3::ZERO, v));
        start.thrust = thrust;
        let shape = Primitive::cuboid(DVec3::new(2.0, 3.0, 1.0)).unwrap();
        let block = world.add_block(start, shape.into(), spring(1e-3)).unwrap();
        world.plan_thrust(block, -thrust, 1.0).unwrap();
        run(&mut world, wait);
        let at = world.leg(block).motion.position + offset;
        let body = world.add_body(leg(at, DVec3::ZERO), ContactShape::new(0.3, &[]).unwrap()).unwrap();
        for _ in 0..60 {
            world.advance(TICK, None);
            let distance = world.distance(block, world.leg(body).motion.event());
            prop_assert_eq!(world.contacts(body).len(), usize::from(distance < 0.3));
        }
    }
}
