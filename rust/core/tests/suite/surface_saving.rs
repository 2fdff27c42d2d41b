//! Saved states of a surface, whole and damaged.

use base64::prelude::{BASE64_STANDARD, Engine};
use cozy_physics_core::glam::DVec2;
use cozy_physics_core::saving::{LoadError, SavedState};
use cozy_physics_core::surface::{Edit, EditError, SavedChunk, SavedSurface, Strip, Terrain};
use miniz_oxide::deflate::compress_to_vec_zlib;
use proptest::prelude::*;
use serde_json::json;

use crate::common;

/// Every later release must read this. The left half of one chunk is dug away.
const VERSION_1: &str = include_str!("../saves/surface_version_1.json");
/// Likewise. It was written with Python's `zlib`, and has a cave of radius 60 round (384, 128).
const VERSION_2: &str = include_str!("../saves/surface_version_2.json");

fn saved(terrain: &Terrain) -> SavedSurface {
    let mut saved = SavedSurface::default();
    (saved.circumference, saved.chunks) = (terrain.strip().circumference(), terrain.save_edits());
    saved
}

fn loaded(text: &str) -> Terrain {
    let saved = SavedSurface::from_text(text).unwrap();
    let mut terrain = Terrain::new(Strip::new(saved.circumference).unwrap());
    terrain.load_edits(&saved.chunks);
    terrain
}

fn depths_of(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(compress_to_vec_zlib(bytes, 1))
}

/// The text of a surface with `count` chunks that all have these `depths`.
fn text_with(depths: &str, count: usize) -> String {
    let chunks: Vec<_> = (0..count).map(|x| json!({"at": [x, 1], "depths": depths})).collect();
    let state = json!({"name": "", "circumference": 1e7, "chunks": chunks, "bodies": []});
    let text = format!(
        r#"{{"format":"cozy_physics_surface","version":2,"checksum":CHECKSUM,"state":{state}}}"#
    );
    let places: Vec<_> = (0..count).map(|x| [x as f64, 1.0]).collect();
    let mut values = vec![("", &[1e7][..])];
    values.extend(places.iter().map(|at| (depths, &at[..])));
    common::with_checksum(&text, &values)
}

#[test]
fn version_2_opens_alone_and_in_a_worlds_state() {
    let terrain = loaded(VERSION_2);
    for direction in (0..12).map(|step| DVec2::from_angle(f64::from(step) / 2.0)) {
        let is_solid = |radius| terrain.is_solid(DVec2::new(384.0, 128.0) + direction * radius);
        assert_eq!([0.0, 59.5, 60.5].map(is_solid), [false, false, true]);
    }
    let world = SavedState::from_text(include_str!("../saves/version_3.json")).unwrap();
    assert_eq!(world.surfaces[0].chunks, SavedSurface::from_text(VERSION_2).unwrap().chunks);
}

#[test]
fn edits_from_version_1_are_saved_again_in_version_2() {
    let text = saved(&loaded(VERSION_1)).to_text().unwrap();
    assert!(text.contains(r#""version":2"#) && !text.contains("runs"), "{text}");
    let terrain = loaded(&text);
    assert_eq!([300.0, 450.0].map(|x| terrain.is_solid(DVec2::new(x, 100.0))), [false, true]);
}

#[test]
fn a_surface_that_is_dug_to_its_limit_saves_and_loads() {
    let mut terrain = Terrain::new(Strip::new(256.0 * 40_000.0).unwrap());
    let centre = |chunk: usize| DVec2::new(chunk as f64 * 256.0 + 128.0, 384.0);
    let radius = |chunk: usize| 60.0 + (chunk % 300) as f64 / 10.0;
    for chunk in 0..Terrain::MAX_CHUNKS {
        terrain.edit(Edit::Dig, centre(chunk), radius(chunk)).unwrap();
    }
    assert_eq!(terrain.edit(Edit::Dig, centre(39_000), 60.0), Err(EditError::Full));
    let text = saved(&terrain).to_text().unwrap();
    assert!(text.len() < 600 * Terrain::MAX_CHUNKS, "{} bytes", text.len());
    let terrain = loaded(&text);
    for chunk in 0..Terrain::MAX_CHUNKS {
        let is_solid =
            |margin| terrain.is_solid(centre(chunk) + DVec2::X * (radius(chunk) + margin));
        assert_eq!([-0.5, 0.5].map(is_solid), [false, true], "chunk {chunk}");
    }
}

#[test]
fn five_full_surfaces_fit_even_if_their_edits_do_not_compress() {
    let mut noise = [0; 2048];
    fastrand::Rng::with_seed(1).fill(&mut noise);
    let mut surface = saved(&loaded(&text_with(&depths_of(&noise), 1)));
    let depths = serde_json::to_value(&surface.chunks[0]).unwrap()["depths"].take();
    let far_chunk =
        |row| json!({"at": [3_900_000_000_i64, -39_000_000_000 + row as i64], "depths": depths});
    let far_chunk = |row| serde_json::from_value::<SavedChunk>(far_chunk(row)).unwrap();
    (surface.circumference, surface.chunks) =
        (1e12, (0..Terrain::MAX_CHUNKS).map(far_chunk).collect());
    let text = surface.to_text().unwrap();
    assert!((2048 * Terrain::MAX_CHUNKS..SavedState::MAX_BYTES / 5).contains(&text.len()));
    assert!(SavedSurface::from_text(&text) == Ok(surface));
}

#[test]
fn bad_chunks_under_a_right_checksum_are_refused_on_reading() {
    let whole = depths_of(&[0; 2048]);
    assert!(SavedSurface::from_text(&text_with(&whole, 1)).is_ok());
    for (depths, count) in [
        (&depths_of(&[0; 2047])[..], 1),
        (&depths_of(&[0; 2049]), 1),
        (&depths_of(&vec![0; 1 << 22]), 1),
        (&whole[..whole.len() - 4], 1),
        ("not base64", 1),
        ("", 1),
        (&whole, Terrain::MAX_CHUNKS + 1),
    ] {
        let refusal = SavedSurface::from_text(&text_with(depths, count)).err();
        assert!(matches!(refusal, Some(LoadError::OutOfRange(_))), "{refusal:?}");
    }
}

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

    #[test]
    fn a_changed_character_of_version_2_is_refused_or_changes_nothing(place in 0..VERSION_2.len(), new in "[ -~]?") {
        let text = format!("{}{new}{}", &VERSION_2[..place], &VERSION_2[place + 1..]);
        prop_assert!(SavedSurface::from_text(&text).ok().is_none_or(|it| Ok(it) == SavedSurface::from_text(VERSION_2)));
    }
}

proptest! {
    #![proptest_config(common::seeded(40))]

    #[test]
    fn any_edits_load_as_the_same_ground(
        circumference in 1024.0..3000.0,
        edits in prop::collection::vec((any::<bool>(), -500.0..500.0, -300.0..300.0, 1.0..200.0), 1..60),
    ) {
        let mut terrain = Terrain::new(Strip::new(circumference).unwrap());
        for (is_dig, x, y, radius) in edits {
            terrain.edit(if is_dig { Edit::Dig } else { Edit::Fill }, DVec2::new(x, y), radius).unwrap();
        }
        let twin = loaded(&saved(&terrain).to_text().unwrap());
        for x in (-70..70).map(|step| f64::from(step) * 10.0) {
            let (from, to) = (DVec2::new(x, -600.0), DVec2::new(-x, 600.0));
            prop_assert_eq!(twin.cast_ray(from, to), terrain.cast_ray(from, to));
            prop_assert_eq!(twin.cast_ray(to, from), terrain.cast_ray(to, from));
        }
        prop_assert_eq!(twin.save_edits(), terrain.save_edits());
    }
}
