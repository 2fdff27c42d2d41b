//! Any sequence of transitions leaves each body on the path that a closed form gives.

use cozy_physics_sim::Regime;
use glam::DVec3;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::fake_engine::GROUND_RADIUS;
use crate::game::{Game, PLANET, on_circle};

const RADII: [f64; 2] = [200.0, 420.0];
/// The two orbiters, and then the crate.
const BODIES: usize = 3;
/// One missed tick would be 0.25 along the slower orbit, and 1.7 along the planet's.
const TOLERANCE: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
enum Action {
    Warp(f64),
    OwnFrame,
    Anchor {
        rotates: bool,
    },
    Focus(usize),
    FarDistance(f64),
    SaveAndLoad(usize),
    Reparent(usize),
    /// Undoes the static mode of a far body, as some of Godot's setters do.
    LockRotation(usize),
}

fn action() -> impl Strategy<Value = Action> {
    prop_oneof![
        prop::sample::select(vec![1.0, 10.0, 60.0]).prop_map(Action::Warp),
        Just(Action::OwnFrame),
        any::<bool>().prop_map(|rotates| Action::Anchor { rotates }),
        (0..BODIES).prop_map(Action::Focus),
        prop::sample::select(vec![60.0, 150.0, 300.0, 1e5]).prop_map(Action::FarDistance),
        (0..BODIES).prop_map(Action::SaveAndLoad),
        (0..BODIES).prop_map(Action::Reparent),
        (0..BODIES).prop_map(Action::LockRotation),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_sequence_moves_a_body_off_its_path(actions in prop::collection::vec((action(), 0..12_u32), 1..14)) {
        let mut game = Game::new();
        let (orbiters, lying) = (RADII.map(|radius| game.add_orbiter(radius)), game.add_crate());
        game.run(90);
        prop_assert_eq!(game.systems.bodies.regime(lying), Some(Regime::Resting));
        for (action, ticks) in actions {
            match action {
                Action::Warp(rate) => game.warp = rate,
                Action::OwnFrame => game.set_anchor(None, false),
                Action::Anchor { rotates } => game.set_anchor(Some(PLANET), rotates),
                Action::Focus(body) => game.origin.focus = Some(body),
                Action::FarDistance(distance) => game.origin.far_distance = distance,
                Action::SaveAndLoad(body) => game.save_and_load(body),
                Action::Reparent(body) => game.reparent(body),
                Action::LockRotation(body) => game.engine.get(body).is_static = false,
            }
            game.run(ticks);
        }
        game.run(2);

        prop_assert_eq!(&game.warp_stops, &[]);
        for (body, radius) in orbiters.into_iter().zip(RADII) {
            let error = game.offset(body).distance(on_circle(radius, game.clock.time()));
            prop_assert!(error < TOLERANCE, "the orbiter at {radius} is {error} off");
        }
        let error = game.ground().point_in(game.state(lying).centre()).distance(DVec3::Y * GROUND_RADIUS);
        prop_assert!(error < TOLERANCE, "the crate is {error} off");
        for (body, regime) in game.systems.bodies.iter() {
            prop_assert_eq!(game.engine.get(body).is_static, regime == Regime::OnRails);
        }
    }
}
