//! Weightless cargo in nested cabins keeps its place through any sequence of transitions.

use cozy_physics_core::prediction::Burn;
use cozy_physics_sim::{LaunchTarget, Regime};
use glam::DVec3;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::fake_engine::Id;
use crate::game::{Game, PLANET, SUN};

const ORBIT: DVec3 = DVec3::new(300.0, 0.0, 0.0);

#[derive(Clone, Copy, Debug)]
enum Action {
    Warp(f64),
    Anchor(Id, bool),
    /// Whether every ship is to be far.
    Far(bool),
    Focus(usize),
    Reparent(usize),
    SaveAndLoad,
    Burn(f64),
}

fn action() -> impl Strategy<Value = Action> {
    prop_oneof![
        prop::sample::select(vec![1.0, 3.0, 200.0]).prop_map(Action::Warp),
        (prop::sample::select(vec![SUN, PLANET]), any::<bool>())
            .prop_map(|(body, rotates)| Action::Anchor(body, rotates)),
        any::<bool>().prop_map(Action::Far),
        (0..3_usize).prop_map(Action::Focus),
        (0..3_usize).prop_map(Action::Reparent),
        Just(Action::SaveAndLoad),
        (-0.2..0.2).prop_map(Action::Burn),
    ]
}

/// A station, a shuttle in that, and a tool in the shuttle at this `place` from the station.
fn add_station(game: &mut Game, place: DVec3) -> [Id; 3] {
    let sizes = [(DVec3::ZERO, 1e5, 30.0), (place.round(), 1e3, 6.0), (place, 1.0, 0.3)];
    sizes.map(|(at, mass, size)| game.lay_out(ORBIT + at, mass, size, size > 1.0))
}

#[test]
fn each_rides_in_the_smallest_ship_round_it_and_comes_to_lie_still() {
    let mut game = Game::new();
    let [station, shuttle, tool] = add_station(&mut game, DVec3::new(5.3, 2.0, 0.0));
    let outside = game.lay_out(ORBIT + DVec3::X * 20.0, 1.0, 0.3, false);
    assert_eq!(game.launch(station, LaunchTarget::Circle), [station, shuttle, tool]);
    game.run(60);
    let bodies = &game.systems.bodies;
    assert_eq!(
        [station, shuttle, tool, outside].map(|it| bodies.known_carrier(it)),
        [None, Some(station), Some(shuttle), None]
    );
    assert_eq!([shuttle, tool].map(|it| bodies.regime(it)), [Some(Regime::Aboard); 2]);
}

#[test]
fn a_launch_of_each_jointed_part_in_turn_is_one_launch() {
    let mut game = Game::new();
    let parts = [0.0, 2.0].map(|x| game.lay_out(ORBIT + DVec3::X * x, 1.0, 1.0, false));
    game.join(100, parts);
    game.launch(parts[0], LaunchTarget::Circle);
    let (before, burn) = (game.state(parts[0]).velocity, Burn { prograde: 3.0, ..Burn::default() });
    assert_eq!(parts.map(|it| game.launch(it, LaunchTarget::Burn(burn)).len()), [2, 0]);
    for part in parts {
        assert!((game.state(part).velocity.distance(before) - 3.0).abs() < 1e-4);
    }
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn cargo_keeps_its_place(
        [x, y] in [-9.0..9.0, -9.0..9.0],
        actions in prop::collection::vec((action(), 1..30_u32), 1..8),
    ) {
        let (mut game, place) = (Game::new(), DVec3::new(x, y, 0.0));
        let ships = add_station(&mut game, place);
        game.launch(ships[0], LaunchTarget::Circle);
        game.run(2);
        for (action, ticks) in actions {
            match action {
                Action::Warp(rate) => game.warp = rate,
                Action::Anchor(body, rotates) => game.set_anchor(Some(body), rotates),
                Action::Far(is_far) => game.origin.far_distance = if is_far { 100.0 } else { 1e5 },
                Action::Focus(ship) => game.origin.focus = Some(ships[ship]),
                Action::Reparent(ship) => game.reparent(ships[ship]),
                Action::SaveAndLoad => ships.into_iter().for_each(|it| game.save_and_load(it)),
                Action::Burn(speed) => {
                    let burn = Burn { time: game.clock.time(), prograde: speed, ..Burn::default() };
                    game.launch(ships[0], LaunchTarget::Burn(burn));
                }
            }
            game.run(ticks);
        }
        let [station, _, tool] = ships.map(|it| game.state(it));
        let error = station.pose.inverse().transform_point3(tool.centre()).distance(place);
        prop_assert!(error < 0.02, "it is {error} off");
    }
}
