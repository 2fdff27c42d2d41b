//! Frames, anchors, and following a player.

use std::sync::Arc;

use cozy_physics_core::frame::{FollowSettings, FollowTarget, Frame, FrameAnchor, RigidState};
use cozy_physics_core::glam::{DAffine3, DQuat, DVec3};
use cozy_physics_core::gravity::{Mode, Snapshot, System};
use cozy_physics_core::orbit::Motion;
use proptest::prelude::*;

use crate::common;
use crate::common::{MOON, PLANET, point, runge_kutta};

const FOLLOW: FollowSettings = FollowSettings { distance: 50.0, top_speed: 50.0 };

/// The planet has a day, and the moon turns unevenly to keep its face to it.
fn turning_system() -> Arc<System> {
    let mut members = common::reference_members();
    members[PLANET].body.day_length = 120.0;
    (members[MOON].body.tidally_locked, members[MOON].body.orbit_eccentricity) = (true, 0.3);
    Arc::new(common::system(Mode::Nearest, &members))
}

prop_compose! {
    fn frame()(
        [position, velocity, acceleration] in [point(1e4), point(100.0), point(10.0)],
        [turn, spin] in [point(3.0), point(0.5)],
    ) -> Frame {
        let orientation = DQuat::from_scaled_axis(turn);
        Frame { orientation, spin, ..Frame::translating(Motion { position, velocity, acceleration }) }
    }
}

prop_compose! {
    fn state()(
        [position, turn, mass_centre] in [point(300.0), point(3.0), point(2.0)],
        [velocity, spin] in [point(50.0), point(2.0)],
    ) -> RigidState {
        let pose = DAffine3::from_rotation_translation(DQuat::from_scaled_axis(turn), position);
        RigidState { pose, mass_centre, velocity, spin }
    }
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn a_state_comes_back_from_any_frame(frame in frame(), state in state(), lag in 0.0..0.1) {
        let back = frame.state_in(&frame.state_out(&state, lag), lag);
        prop_assert!(back.pose.abs_diff_eq(state.pose, 1e-9));
        prop_assert!(back.velocity.distance(state.velocity) < 1e-9);
        prop_assert!(back.spin.distance(state.spin) < 1e-12);
    }

    #[test]
    fn a_frame_within_a_frame_is_one_frame(outer in frame(), inner in frame(), state in state()) {
        let both = outer.frame_out(&inner);
        let motion = Motion { position: state.centre(), velocity: state.velocity, acceleration: state.spin };
        let miss = both.motion_out(motion) - outer.motion_out(inner.motion_out(motion));
        prop_assert!(miss.position.length() + miss.velocity.length() + miss.acceleration.length() < 1e-8);
        prop_assert!(outer.frame_in(&both).pose().abs_diff_eq(inner.pose(), 1e-9));
    }

    #[test]
    fn apparent_forces_bend_a_path_just_as_the_frame_does(
        body in PLANET..=MOON, start in 0.0..400.0, place in point(300.0), velocity in point(30.0),
    ) {
        let system = turning_system();
        let frame_at = |time| Frame::ground_at(&system, body, time);
        let free = frame_at(start).motion_out(Motion { position: place, velocity, acceleration: DVec3::ZERO });
        let (mut x, mut v, step) = (place, velocity, 0.001);
        for count in 0..2000 {
            let time = start + f64::from(count) * step;
            let midway = v + frame_at(time).apparent(x, v, DVec3::ZERO) * (step / 2.0);
            (x, v) = runge_kutta((x, v), time, step, |time, x| frame_at(time).apparent(x, midway, DVec3::ZERO));
        }
        let straight = frame_at(start + 2.0).point_in(free.position + free.velocity * 2.0);
        prop_assert!(x.distance(straight) < 1e-3, "{x} is not {straight}");
    }

    #[test]
    fn following_only_shifts_and_is_then_content(
        time in 0.0..1e3, body in prop::option::of(PLANET..=MOON), was_held: bool,
        offset in point(200.0), velocity in point(40.0),
    ) {
        let now = Snapshot::new(turning_system(), time);
        let centre = now.motions()[body.unwrap_or(PLANET)];
        let (position, velocity) = (centre.position + offset, centre.velocity + velocity);
        let focus = FollowTarget { position, velocity, body, has_landed: false };
        let old = match was_held {
            true => FrameAnchor::on_ground(&now, PLANET, DQuat::from_rotation_z(1.0), DVec3::ZERO),
            false => FrameAnchor::default(),
        };
        let new = FOLLOW.next_anchor(&now, &old, &focus).unwrap_or(old);
        let frame = new.frame(&now);
        prop_assert!(frame.point_in(position).length() <= FOLLOW.distance);
        prop_assert!(frame.velocity_at(position).distance(velocity) <= FOLLOW.top_speed);
        prop_assert!(frame.orientation.angle_between(old.frame(&now).orientation) < 1e-6);
        prop_assert_eq!(FOLLOW.next_anchor(&now, &new, &focus), None);
    }
}

#[test]
fn a_ground_that_is_held_stands_still() {
    let system = turning_system();
    let now = Snapshot::new(system.clone(), 7.0);
    let anchor = FrameAnchor::on_ground(&now, MOON, DQuat::IDENTITY, DVec3::X * 16.0);
    for time in [7.0, 100.0, 1e5] {
        let ground = Frame::ground_at(&system, MOON, time);
        let shown = anchor.frame_at(&system, time).frame_in(&ground);
        assert!(shown.origin.position.distance(DVec3::X * 16.0) < 1e-9);
        assert!(shown.origin.velocity.length() + shown.spin.length() < 1e-9);
    }
    assert!(anchor.holds_still(&system, MOON) && !anchor.holds_still(&system, PLANET));
}

#[test]
fn a_stored_anchor_is_read_back_and_checked() {
    let members = common::reference_members();
    let snapshot = Snapshot::new(common::system(Mode::Nearest, &members), 2.5);
    let anchor = FrameAnchor::on_ground(&snapshot, common::MOON, DQuat::IDENTITY, DVec3::X);
    let text = serde_json::to_string(&anchor).unwrap();
    let read = |text: &str| serde_json::from_str::<FrameAnchor>(text).unwrap();
    assert_eq!((read(&text), anchor.validate(snapshot.system())), (anchor, Ok(())));
    assert!(anchor.validate(&common::system(Mode::Nearest, &members[..2])).is_err());
    assert!(read(&text.replace("2.5", "1e300")).validate(snapshot.system()).is_err());
}
