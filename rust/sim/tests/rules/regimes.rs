//! When a body enters each regime, and what the engine is told.

use cozy_physics_sim::{Event, LaunchTarget, Regime, WarpStop};
use glam::DVec3;

use crate::game::{Game, PLANET, PLANET_GM, on_circle};

#[test]
fn a_crate_sleeps_only_on_ground_that_stands_still() {
    let mut game = Game::new();
    let lying = game.add_crate();
    game.run(90);
    assert_eq!(game.systems.bodies.ground_of(lying), Some(PLANET));
    assert!(!game.engine.get(lying).is_asleep);
    game.set_anchor(Some(PLANET), true);
    game.run(2);
    assert!(game.engine.get(lying).is_asleep);
    assert_eq!(game.systems.bodies.regime(lying), Some(Regime::Resting));
}

#[test]
fn a_joint_takes_a_near_body_on_rails_with_a_far_one() {
    let mut game = Game::new();
    let [near, far, alone] = [298.0, 302.0, 298.0].map(|radius| game.add_orbiter(radius));
    game.join(50, [near, far]);
    game.origin.far_distance = 300.0;
    game.set_anchor(Some(PLANET), false);
    game.run(600);
    let regimes = [near, far, alone].map(|body| game.systems.bodies.regime(body));
    assert_eq!(regimes, [Regime::OnRails, Regime::OnRails, Regime::Simulated].map(Some));
    assert!((game.offset(near).distance(game.offset(far)) - 4.0).abs() < 1e-3);
    let middle = game.offset(near).midpoint(game.offset(far));
    assert!(middle.distance(on_circle(300.0, game.clock.time())) < 0.02);
}

#[test]
fn a_body_that_is_only_too_fast_passes_through_others_until_it_is_removed() {
    let mut game = Game::new();
    game.origin.focus = Some(game.add_orbiter(200.0));
    game.run(2);
    let bullet = game.add(DVec3::X * 250.0, 0.01, LaunchTarget::Velocity(DVec3::Z * 450.0));
    assert_eq!(game.systems.bodies.regime(bullet), Some(Regime::OnRails));
    assert!(game.engine.get(bullet).passes_through);
    game.with(|it, cx| it.bodies.remove(bullet, cx.engine));
    let bullet = game.engine.get(bullet);
    assert!(!bullet.passes_through && !bullet.is_static);
}

#[test]
fn a_frozen_far_body_is_the_games_to_move() {
    let mut game = Game::new();
    let ship = game.add_orbiter(400.0);
    game.origin.far_distance = 300.0;
    game.set_anchor(Some(PLANET), false);
    game.run(2);
    assert_eq!(game.systems.bodies.regime(ship), Some(Regime::OnRails));
    game.engine.get(ship).is_frozen = true;
    let before = game.engine.get(ship).node.pose;
    game.run(10);
    assert_eq!(game.systems.bodies.regime(ship), Some(Regime::Simulated));
    assert_eq!(game.engine.get(ship).node.pose, before);
}

#[test]
fn a_warp_stops_two_seconds_before_a_fall_ends() {
    let mut game = Game::new();
    let (from, to): (f64, f64) = (400.0, 100.0);
    let ship = game.add(DVec3::X * from, 1.0, LaunchTarget::Velocity(DVec3::ZERO));
    game.warp = 100.0;
    while game.warp > 1.0 && game.clock.time() < 60.0 {
        game.run(1);
    }
    // The time of a radial fall from rest.
    let share = to / from;
    let fall = (from.powi(3) / (2.0 * PLANET_GM)).sqrt()
        * ((share * (1.0 - share)).sqrt() + share.sqrt().acos());
    assert!((game.clock.time() - (fall - 2.0)).abs() < 0.02, "{}", game.clock.time());
    assert_eq!(game.warp_stops, [WarpStop { body: Some(ship), planet: Some(PLANET) }]);
}

#[test]
fn a_new_body_is_reported_once_as_its_planets() {
    let mut game = Game::new();
    let body = game.add_orbiter(200.0);
    game.run(30);
    assert_eq!(
        *game.engine.events.borrow(),
        [Event::DominantBodyChanged { body, from: None, to: Some(PLANET) }]
    );
}
