//! Saved states, whole and damaged.

use cozy_physics_core::glam::{DMat3, DVec3};
use cozy_physics_core::n_body::{History, PointMass};
use cozy_physics_core::saving::{LoadError, SavedShip, SavedState};
use proptest::prelude::*;

use crate::common;

/// Every later release must read these.
const VERSION_1: &str = include_str!("../saves/version_1.json");
const VERSION_2: &str = include_str!("../saves/version_2.json");

#[test]
fn version_1_opens_whole_however_it_was_stored() {
    let state = SavedState::from_text(VERSION_1).unwrap();
    assert_eq!((state.axes, state.time, &state.ships[0].name[..]), (3, 12.5, "../Ship"));
    assert_eq!(state.ships[0].velocity, DVec3::new(0.1, 0.0, -122.36));
    assert_eq!(state.n_body.as_ref().unwrap().0, ["Sun"]);
    let windows = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    assert_eq!(SavedState::from_text(&windows).as_ref(), Ok(&state));
    assert_eq!(SavedState::from_text(&state.to_text().unwrap()), Ok(state));
}

#[test]
fn version_2_says_what_a_ship_rests_on() {
    let state = SavedState::from_text(VERSION_2).unwrap();
    assert_eq!(state.ships[0].rests_on.as_deref(), Some("Sun/Planet/Moon"));
    assert_eq!(SavedState::from_text(&VERSION_2.replace("Moon", "Moor")), Err(LoadError::Edited));
    assert_eq!(SavedState::from_text(&state.to_text().unwrap()), Ok(state));
}

#[test]
fn each_fault_has_its_own_error() {
    let read = |from, to| SavedState::from_text(&VERSION_1.replace(from, to)).unwrap_err();
    assert_eq!(read("\"version\": 1", "\"version\": 4"), LoadError::TooNew(4));
    assert_eq!(read("122.36", "122.37"), LoadError::Edited);
    assert!(matches!(read("ships", "boats"), LoadError::Malformed(_)));
    for length in 0..VERSION_1.trim_end().len() {
        assert_eq!(SavedState::from_text(&VERSION_1[..length]), Err(LoadError::CutShort));
    }
}

/// Reads a state of one ship with this `basis`, under a right checksum.
fn read_basis(axes: u8, basis: [f64; 9]) -> Result<SavedState, LoadError> {
    let ship = format!(
        r#"{{"name":"S","position":[0,0,0],"basis":{basis:?},"velocity":[0,0,0],"angular_velocity":[0,0,0]}}"#
    );
    let text = format!(
        r#"{{"format":"cozy_physics_state","version":2,"checksum":CHECKSUM,"state":{{"axes":{axes},"time":1,"n_body":null,"ships":[{ship}]}}}}"#
    );
    let values = [("", &[axes.into(), 1.0][..]), ("S", &[0.0; 3]), ("", &basis), ("", &[0.0; 6])];
    SavedState::from_text(&common::with_checksum(&text, &values))
}

#[test]
fn a_basis_that_32_bits_cannot_hold_or_invert_is_refused_on_reading() {
    let scaled = |x, y, z| DMat3::from_diagonal(DVec3::new(x, y, z)).to_cols_array();
    let on_edge = [0.0, 0.0, 1.0, 0.0, 1.0, 0.0, -1.0, 0.0, 0.0];
    for (axes, basis) in [(3, scaled(1e3, -1e-3, 1.0)), (2, scaled(-2.0, 0.5, 1.0)), (3, on_edge)] {
        assert_eq!(read_basis(axes, basis).unwrap().ships[0].basis.to_cols_array(), basis);
    }
    for (axes, basis) in [
        (3, scaled(1e200, 1e-200, 1.0)),
        (3, scaled(1e30, 1e-30, 1.0)),
        (3, scaled(1.0, 0.0, 1.0)),
        (3, [1e5, 1e5, 0.0, 1e5, 1e5 + 1e-5, 0.0, 0.0, 0.0, 1.0]),
        (2, on_edge),
    ] {
        assert!(matches!(read_basis(axes, basis), Err(LoadError::OutOfRange(_))), "{basis:?}");
    }
}

/// A state of `count` attracting bodies in a row, whose history was asked for this `step`.
fn n_body_state(count: usize, step: f64) -> SavedState {
    let body = |index| PointMass {
        gm: 1.0,
        radius: 1.0,
        position: DVec3::X * 10.0 * index as f64,
        velocity: DVec3::Y,
    };
    let history = History::new(&(0..count).map(body).collect::<Vec<_>>(), 0.0, step);
    let mut state = SavedState::default();
    state.n_body = Some(((0..count).map(|it| it.to_string()).collect(), history.checkpoint(0.0)));
    state
}

#[test]
fn the_most_bodies_and_very_many_ships_are_read_back() {
    let mut state = n_body_state(4096, 1e-4);
    state.ships = vec![SavedState::from_text(VERSION_2).unwrap().ships.remove(0); 50_000];
    assert!(SavedState::from_text(&state.to_text().unwrap()) == Ok(state));
}

#[test]
fn an_n_body_state_that_could_not_be_loaded_is_not_written() {
    let refused_setting = |change: fn(&mut Vec<String>, &mut f64)| {
        let mut state = n_body_state(1000, 0.01);
        let (names, checkpoint) = state.n_body.as_mut().unwrap();
        change(names, &mut checkpoint.step);
        state.to_text().unwrap_err().setting
    };
    assert_eq!(refused_setting(|names, _| names.truncate(999)), "the number of n-body names");
    assert_eq!(refused_setting(|_, step| *step = 1e-4), "the n-body step");
}

/// Mostly numbers that a game has, of every size, and now and then any `f64` at all.
fn number() -> impl Strategy<Value = f64> {
    let sized =
        (-1.0..1.0, -20..15).prop_map(|(digits, power): (f64, _)| digits * 10_f64.powi(power));
    prop_oneof![40 => sized, 1 => prop::num::f64::ANY]
}

prop_compose! {
    fn ship()(
        (name, rests_on) in (any::<String>(), any::<Option<String>>()),
        vectors in prop::array::uniform3(prop::array::uniform3(number())),
        (angle, scale) in (-3.0..3.0, [0.1..10.0, 0.1..10.0, -10.0..-0.1]),
    ) -> SavedShip {
        let mut ship = SavedShip::default();
        (ship.name, ship.rests_on) = (name, rests_on);
        [ship.position, ship.velocity, ship.angular_velocity] = vectors.map(DVec3::from);
        ship.basis = DMat3::from_rotation_z(angle) * DMat3::from_diagonal(scale.into());
        ship
    }
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn a_state_is_read_back_exactly_unless_a_number_is_out_of_range(
        (axes, time) in (2..=3_usize, -1e12..1e12),
        ships in prop::collection::vec(ship(), 0..4),
    ) {
        let vectors = ships.iter().flat_map(|it| [it.position, it.velocity, it.angular_velocity]);
        let is_in_range = vectors.flat_map(|it| it.to_array()).all(|it| it.abs() <= 1e15);
        let mut state = SavedState::default();
        (state.axes, state.time, state.ships) = (axes, time, ships);
        let read = state.to_text().ok().map(|text| SavedState::from_text(&text));
        prop_assert_eq!(read, is_in_range.then_some(Ok(state)));
    }
}

proptest! {
    #![proptest_config(common::seeded(2000))]

    #[test]
    fn a_changed_character_is_refused_or_changes_nothing(place in 0..VERSION_1.len(), new in "[ -~]?") {
        let text = format!("{}{new}{}", &VERSION_1[..place], &VERSION_1[place + 1..]);
        prop_assert!(SavedState::from_text(&text).ok().is_none_or(|it| Ok(it) == SavedState::from_text(VERSION_1)));
    }
}
