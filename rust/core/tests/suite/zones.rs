//! Shaped gravity.

use std::sync::Arc;

use cozy_physics_core::frame::Frame;
use cozy_physics_core::glam::{DAffine3, DQuat, DVec3};
use cozy_physics_core::gravity::{Mode, Mount, Snapshot, Zone, ZonePull, ZoneShape, Zones};
use cozy_physics_core::orbit::Plane;
use cozy_physics_core::prediction::{Coast, ForceSampler, Forces, InitialState};
use proptest::prelude::*;

use crate::common;
use crate::common::point;

const OUTSIDE: DVec3 = DVec3::new(1.0, 2.0, 3.0);

fn placed(list: &[(Zone, DAffine3)]) -> Zones {
    let system = common::system(Mode::Nearest, &common::reference_members());
    let (snapshot, mut zones) = (Snapshot::new(Arc::new(system), 0.0), Zones::default());
    for (number, (zone, pose)) in list.iter().enumerate() {
        zones.add(&snapshot, number, zone, Mount::Free(Frame::IDENTITY, 0.0), *pose);
    }
    zones
}

fn pull(zones: &Zones, at: DVec3) -> DVec3 {
    zones.pull_at(Plane::Xy, at, OUTSIDE, |_, _, _| {})
}

prop_compose! {
    fn zone()(
        shape in prop::sample::select(vec![
            ZoneShape::Box, ZoneShape::Ball, ZoneShape::Capsule, ZoneShape::Cylinder, ZoneShape::Torus, ZoneShape::Path,
        ]),
        path in prop::collection::vec(point(4.0), 0..4),
        [direction, turn, place] in [point(1.0), point(3.0), point(3.0)],
        softness in 0.5..3.0, priority in 0..3i64, replaces: bool,
    ) -> (Zone, DAffine3) {
        let mut zone = Zone::room(1.0, direction.normalize_or(DVec3::X));
        (zone.shape, zone.path, zone.softness) = (shape, path.into(), softness);
        (zone.priority, zone.replaces) = (priority, replaces);
        (zone, DAffine3::from_rotation_translation(DQuat::from_rotation_z(turn.x), place))
    }
}

proptest! {
    #![proptest_config(common::seeded(500))]

    #[test]
    fn the_order_in_which_zones_are_added_does_not_count(
        mut list in prop::collection::vec(zone(), 1..6), at in point(6.0),
    ) {
        let forward = pull(&placed(&list), at);
        list.reverse();
        prop_assert!(pull(&placed(&list), at).distance(forward) < 1e-12);
    }

    #[test]
    fn soft_edges_never_make_the_pull_jump(list in prop::collection::vec(zone(), 1..6), from in point(12.0)) {
        let zones = placed(&list);
        let along: Vec<_> = (0..=4000).map(|i| pull(&zones, from.with_z(0.0) * (1.0 - f64::from(i) / 2000.0))).collect();
        // A stride is under 0.009, and the steepest edge turns a pull of 9.8 round within 0.25.
        prop_assert!(along.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.009 * 80.0 * list.len() as f64));
    }

    #[test]
    fn a_box_pulls_toward_its_nearest_point(size in [0.1..4.0, 0.1..4.0, 0.1..4.0], at in point(8.0)) {
        let mut zone = Zone::room(1.0, DVec3::X);
        (zone.size, zone.pull, zone.softness) = (size.into(), ZonePull::Toward, 0.0);
        let at = at.with_z(0.0);
        let toward = at.clamp(zone.size / -2.0, zone.size / 2.0) - at;
        prop_assume!(toward != DVec3::ZERO);
        let expected = if toward.length() <= zone.reach { toward.normalize() * 9.8 } else { OUTSIDE };
        prop_assert!(pull(&placed(&[(zone, DAffine3::IDENTITY)]), at).distance(expected) < 1e-9);
    }
}

/// The work that is counted for the start of a path beside `count` zones on a planet.
fn work_beside(count: usize) -> f64 {
    let system = Arc::new(common::system(Mode::Nearest, &common::reference_members()));
    let (snapshot, mut zones) = (Snapshot::new(Arc::clone(&system), 0.0), Zones::default());
    for number in 0..count {
        let (room, mount) = (Zone::room(1.0, DVec3::Y), Mount::Ground(common::PLANET));
        zones.add(&snapshot, number, &room, mount, DAffine3::from_translation(DVec3::X * 300.0));
    }
    let (mut sampler, mut forces) = (ForceSampler::new(&system, 0.0), Forces::new(system));
    forces.zones = Arc::new(zones);
    Coast::new(forces, &mut sampler, InitialState::new(0.0, DVec3::X * 4150.0, DVec3::Y));
    sampler.work()
}

#[test]
fn each_zone_counts_toward_the_work_of_a_path() {
    let [none, fifty, five_hundred] = [0, 50, 500].map(work_beside);
    assert!(fifty > 2.0 * none && five_hundred > 5.0 * fifty, "{none} {fifty} {five_hundred}");
}
