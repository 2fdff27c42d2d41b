//! Saved states, whole and damaged.
#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod common;

use cozy_physics_core::glam::DVec3;
use cozy_physics_core::saving::{LoadError, SavedState};
use proptest::prelude::*;

/// Every later release must read these.
const VERSION_1: &str = include_str!("saves/version_1.json");
const VERSION_2: &str = include_str!("saves/version_2.json");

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
    assert_eq!(read("\"version\": 1", "\"version\": 3"), LoadError::TooNew(3));
    assert_eq!(read("122.36", "122.37"), LoadError::Edited);
    assert!(matches!(read("ships", "boats"), LoadError::Malformed(_)));
    for length in 0..VERSION_1.trim_end().len() {
        assert_eq!(SavedState::from_text(&VERSION_1[..length]), Err(LoadError::CutShort));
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
