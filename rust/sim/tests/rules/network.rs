//! The encoding, the tracks, the corrections and the clock of a game on several machines.

use std::sync::Arc;

use cozy_physics_core::frame::RigidState;
use cozy_physics_core::gravity::System;
use cozy_physics_core::orbit::Plane;
use cozy_physics_core::prediction::{ForceSampler, Forces};
use cozy_physics_sim::network::{
    Allowance, ClockFilter, Content, Control, Delivery, Gap, Message, NodeKey, Pacing, Reference,
    SharedState, Track, Update,
};
use glam::{DAffine3, DQuat, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const STEP: f64 = 1.0 / 60.0;

fn vector(most: f32) -> impl Strategy<Value = Vec3> {
    [-most..most, -most..most, -most..most].prop_map(Vec3::from)
}

fn state() -> impl Strategy<Value = SharedState> {
    let key = NodeKey::of("/Planet");
    let references = [
        Reference::World,
        Reference::Orbit(None),
        Reference::Orbit(Some(key)),
        Reference::Ground(key),
        Reference::Carrier(key),
    ];
    (
        0.0..1e6,
        prop::sample::select(references.to_vec()),
        [vector(1e4), vector(3.0), vector(100.0), vector(2.0), vector(20.0)],
    )
        .prop_map(|(time, reference, [centre, rotation, velocity, spin, acceleration])| {
            SharedState {
                axes: 3,
                time,
                reference,
                centre: centre.into(),
                rotation,
                velocity,
                spin,
                acceleration,
                throttle: 0.5,
            }
        })
}

fn message(state: SharedState) -> Message {
    let update = Update {
        origin: (2, 7),
        delivery: Delivery::Unreliable,
        state,
        parts: Vec::new(),
        controls: vec![Control { node: NodeKey::of("/Engine"), value: 0.5, is_commanded: true }],
    };
    Message { address: NodeKey::of("/Ship"), content: Content::Update(update) }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_state_is_read_as_it_was_written(state in state()) {
        let bytes = state.to_bytes();
        prop_assert!(bytes.len() <= 96);
        prop_assert_eq!(SharedState::from_bytes(&bytes, 3), Ok(state));
        prop_assert!(SharedState::from_bytes(&bytes, 2).is_err());
    }

    #[test]
    fn messages_keep_their_order_through_small_packets(states in prop::collection::vec(state(), 0..40)) {
        let messages: Vec<_> = states.into_iter().map(message).collect();
        let packets = Message::to_packets(&messages);
        prop_assert!(packets.iter().all(|it| it.len() <= 1200));
        let read: Vec<_> = packets.iter().flat_map(|it| Message::from_packet(it).expect("it is whole")).collect();
        prop_assert_eq!(read, messages);
    }

    #[test]
    fn a_changed_packet_is_refused(state in state(), place in 0..90_usize, change in 1..=255_u8) {
        let mut packet = Message::to_packets([&message(state)]).remove(0);
        prop_assert!(Message::from_packet(&packet[..place]).is_err());
        packet[place] ^= change;
        prop_assert!(Message::from_packet(&packet).is_err());
    }

    #[test]
    fn any_bytes_with_a_right_checksum_give_an_error_or_finite_numbers(state in state(), changes in prop::collection::vec((1..90_usize, any::<u8>()), 1..9)) {
        let mut packet = Message::to_packets([&message(state)]).remove(0);
        packet.truncate(packet.len() - 4);
        changes.into_iter().for_each(|(place, byte)| packet[place] = byte);
        packet.extend(crc32fast::hash(&packet).to_le_bytes());
        for message in Message::from_packet(&packet).unwrap_or_default() {
            if let (Content::Update(update), Ok(())) = (&message.content, message.content.validate(3)) {
                prop_assert!(update.state.motion().fits_f32());
            }
        }
    }

    /// The reference takes small steps.
    #[test]
    fn a_track_has_a_push_that_turns_with_its_ship(state in state(), seconds in 0.0..3.0) {
        let system = Arc::new(System::empty(Plane::Xz));
        let mut sampler = ForceSampler::new(&system, state.time);
        let mut track = Track::in_orbit(&state, None, Forces::new(system), &mut sampler, 1.0);
        let found = track.at(state.time + seconds, seconds, &mut sampler, 100).expect("it is a short way");
        let (mut position, mut velocity, step) = (state.centre, state.velocity.as_dvec3(), seconds / 2000.0);
        for index in 0..2000 {
            let push = DQuat::from_scaled_axis(state.spin.as_dvec3() * (f64::from(index) + 0.5) * step) * state.acceleration.as_dvec3();
            position += (velocity + push * (step / 2.0)) * step;
            velocity += push * step;
        }
        prop_assert!(found.centre().distance(position) < 1e-3 && found.velocity.distance(velocity) < 1e-3);
    }

    #[test]
    fn a_gap_is_closed_in_steps_of_under_5_cm(shift in vector(10.0), boost in vector(10.0), turn in vector(1.5)) {
        let target = RigidState::default();
        let pose = DAffine3::from_rotation_translation(DQuat::from_scaled_axis(turn.into()), shift.into());
        let mut own = RigidState { velocity: boost.into(), ..RigidState::at_rest(pose) };
        let mut last_way = own.velocity * STEP;
        for _ in 0..270 {
            let before = own.centre();
            own = Gap::between(&own, &target).correction(STEP, 1.0).applied_to(&own, before);
            own.pose.translation += own.velocity * STEP;
            prop_assert!((own.centre() - before).distance(std::mem::replace(&mut last_way, own.centre() - before)) < 0.05);
        }
        prop_assert!(!Gap::between(&own, &target).exceeds(1e-3, 1e-3));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..ProptestConfig::default() })]

    /// Each way takes 70 to 130 ms and waits for a tick. One ping in ten is lost, and the host drops 2 s after five minutes.
    #[test]
    fn a_clock_that_runs_fast_is_known_within_a_tick(pings in prop::collection::vec((0.07..0.147, 0.07..0.147, 0..10), 6100)) {
        let host_time = |own: f64| 30.0 + own / 1.001 - if own > 300.0 { 2.0 } else { 0.0 };
        let (mut filter, mut sent) = (ClockFilter::default(), 0.0);
        for (out, back, luck) in pings {
            if luck > 0 {
                filter.add(sent, host_time(sent + out), sent + out + back);
            }
            let now = sent + out + back;
            if now > 3.0 && !(300.0..303.0).contains(&now) {
                let error = filter.host_time(now).map(|it| (it - host_time(now)).abs());
                prop_assert!(error.is_some_and(|it| it < 0.8 * STEP), "{error:?} at {now}");
            }
            sent += filter.interval(false);
        }
    }
}

#[test]
fn a_change_is_repeated_and_confirmed_and_then_little_is_sent() {
    let mut pacing = Pacing::default();
    let sent: Vec<_> =
        (0..700).filter_map(|tick| Some((tick, pacing.advance(STEP, 20.0, tick < 5)?))).collect();
    let (quick, sure) = (Delivery::Unreliable, Delivery::Reliable);
    let (early, late) =
        ([0, 3, 6, 9, 12].map(|it| (it, quick)), [30, 330, 630].map(|it| (it, sure)));
    assert_eq!(sent, [&early[..], &late].concat());
}

#[test]
fn an_allowance_lets_a_burst_through_and_then_its_rate() {
    let mut allowance = Allowance::default();
    let mut taken_at = |time| (0..100).filter(|_| allowance.take(1.0, 10.0, time)).count();
    assert_eq!([taken_at(0.0), taken_at(0.5), taken_at(60.0)], [20, 5, 20]);
}
