//! Saved spacetimes, whole and damaged.

use crate::common::xy;
use cozy_physics_core::relativity::{Mover, SavedSpacetime};
use cozy_physics_core::saving::LoadError;

use super::*;

/// Every later release must read this.
const VERSION_1: &str = include_str!("../../saves/spacetime_version_1.json");

fn lift_and_rider() -> (Spacetime, [Mover; 2]) {
    let (mut world, mut floor) = (Spacetime::new(light()), spring(100.0));
    (floor.pull, floor.friction) = (0.3, 0.2);
    let lift = world.add_block(Leg::default(), wall(DVec3::Y), floor).unwrap();
    let rider = add_point(&mut world, xy(1.0, 0.1), xy(0.3, 0.0));
    world.plan_move(lift, xy(0.0, 0.3), 3.0, 0.5).unwrap();
    (world, [lift.into(), rider.into()])
}

#[test]
fn a_loaded_state_goes_on_as_the_unbroken_one() {
    let ((mut world, movers), (mut loaded, twins)) = (lift_and_rider(), lift_and_rider());
    run(&mut world, 1.0);
    let text = world.save(2, movers.map(|it| (String::new(), it))).to_text().unwrap();
    loaded.restore(&SavedSpacetime::from_text(&text).unwrap(), &twins).unwrap();
    assert!(run(&mut world, 10.0).len() > 4);
    run(&mut loaded, 10.0);
    let (a, b) = (world.leg(movers[1]).motion, loaded.leg(twins[1]).motion);
    assert!(a.position.abs_diff_eq(b.position, 1e-6) && a.time == b.time);
}

#[test]
fn version_1_opens_whole_however_it_was_stored() {
    let state = SavedSpacetime::from_text(VERSION_1).unwrap();
    assert_eq!((state.axes, state.light_speed, state.time), (3, 10.0, 12.5));
    assert_eq!(state.movers[0].legs[0].motion.proper_velocity, xy(7.5, 0.0));
    assert_eq!((&state.movers[1].name[..], state.movers[1].legs.len()), ("Door", 2));
    let windows = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    assert_eq!(SavedSpacetime::from_text(&windows), Ok(state));
    let gravity = SavedSpacetime::from_text(include_str!("../../saves/version_1.json"));
    assert!(matches!(gravity, Err(LoadError::Malformed(_))));
}

proptest! {
    #![proptest_config(common::seeded(2000))]

    #[test]
    fn a_changed_character_is_refused_or_changes_nothing(place in 0..VERSION_1.len(), new in "[ -~]?") {
        let text = format!("{}{new}{}", &VERSION_1[..place], &VERSION_1[place + 1..]);
        let read = SavedSpacetime::from_text(&text).ok();
        prop_assert!(read.is_none_or(|it| Ok(it) == SavedSpacetime::from_text(VERSION_1)));
    }
}

proptest! {
    #![proptest_config(common::seeded(40))]

    #[test]
    fn a_running_spacetime_is_read_back_exactly(
        commands in prop::collection::vec((vectors(50.0), vectors(5.0), 0.0..3.0, 0.0..0.3), 1..20),
    ) {
        let (mut world, movers) = lift_and_rider();
        let [Mover::Block(lift), Mover::Body(rider)] = movers else { unreachable!() };
        for (thrust, spin, delay, span) in commands {
            world.plan_thrust(lift, thrust, delay).unwrap();
            world.set_spin(rider, spin).unwrap();
            world.advance(span, None);
        }
        let saved = world.save(3, movers.map(|it| (format!("{it:?}"), it)));
        prop_assert_eq!(SavedSpacetime::from_text(&saved.to_text().unwrap()), Ok(saved));
    }
}
