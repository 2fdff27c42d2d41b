//! Saved states of a surface, whole and damaged.
#![allow(clippy::unwrap_used, reason = "a test may panic")]

mod common;

use cozy_physics_core::glam::DVec2;
use cozy_physics_core::saving::{LoadError, SavedState};
use cozy_physics_core::surface::{SavedSurface, Strip, Terrain};
use proptest::prelude::*;

/// Every later release must read this. The left half of one chunk is dug away.
const VERSION_1: &str = include_str!("saves/surface_version_1.json");

#[test]
fn version_1_opens_whole_however_it_was_stored() {
    let saved = SavedSurface::from_text(VERSION_1).unwrap();
    assert_eq!((&saved.bodies[0].name[..], saved.bodies[0].position.x), ("Box", 3000.25));
    let mut terrain = Terrain::new(Strip::new(saved.circumference).unwrap());
    terrain.load_edits(&saved.chunks);
    assert_eq!([300.0, 450.0].map(|x| terrain.is_solid(DVec2::new(x, 100.0))), [false, true]);
    let windows = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    assert_eq!(SavedSurface::from_text(&windows).as_ref(), Ok(&saved));
    assert_eq!(SavedSurface::from_text(&saved.to_text().unwrap()), Ok(saved));
}

#[test]
fn a_worlds_state_holds_its_surfaces_under_its_checksum() {
    let mut state = SavedState::default();
    state.surfaces.push(SavedSurface::from_text(VERSION_1).unwrap());
    let text = state.to_text().unwrap();
    assert_eq!(SavedState::from_text(&text), Ok(state));
    assert_eq!(SavedState::from_text(&text.replace("3000.25", "3000.5")), Err(LoadError::Edited));
    assert!(matches!(SavedSurface::from_text(&text), Err(LoadError::Malformed(_))));
}

proptest! {
    #![proptest_config(common::seeded(2000))]

    #[test]
    fn a_changed_character_is_refused_or_changes_nothing(place in 0..VERSION_1.len(), new in "[ -~]?") {
        let text = format!("{}{new}{}", &VERSION_1[..place], &VERSION_1[place + 1..]);
        prop_assert!(SavedSurface::from_text(&text).ok().is_none_or(|it| Ok(it) == SavedSurface::from_text(VERSION_1)));
    }
}
