//! Hills, digging, and the pieces and triangles that are made of them.

use std::f64::consts::PI;

use approx::assert_abs_diff_eq;
use cozy_physics_core::glam::{DVec2, I64Vec2};
use cozy_physics_core::surface::{
    Collider, Edit, EditError, Layer, Rect, Relief, Strip, Terrain, Tile, level_slab,
};
use proptest::prelude::*;

use crate::common;

fn hilly(circumference: f64, seed: i64, height: f64) -> Terrain {
    let (mut terrain, mut relief) =
        (Terrain::new(Strip::new(circumference).unwrap()), Relief::default());
    (relief.hills.seed, relief.hills.height, relief.hills.width) = (seed, height, 700.0);
    terrain.set_relief(relief);
    terrain
}

/// Hills with holes and heaps, all near the wrap.
fn worked_ground() -> impl Strategy<Value = Terrain> {
    let edit = (any::<bool>(), [-250.0..250.0, -150.0..250.0], 6.0..120.0);
    (0..100_i64, 0.0..150.0, prop::collection::vec(edit, 0..12)).prop_map(
        |(seed, height, edits)| {
            let mut terrain = hilly(4100.0, seed, height);
            for (digs, centre, radius) in edits {
                terrain
                    .edit(if digs { Edit::Dig } else { Edit::Fill }, centre.into(), radius)
                    .unwrap();
            }
            terrain
        },
    )
}

fn pieces_near_the_wrap(terrain: &Terrain) -> Vec<Vec<DVec2>> {
    let strip = terrain.strip();
    let in_strip = |chunk: I64Vec2| {
        let pieces = match terrain.collider(chunk) {
            Collider::Level(y) => vec![level_slab(0.0, strip.chunk_size().x, y)],
            Collider::Pieces(pieces) => pieces,
        };
        pieces
            .into_iter()
            .map(move |it| it.into_iter().map(|it| it + strip.corner(chunk)).collect())
    };
    strip
        .chunks_in(Rect::around(DVec2::ZERO, DVec2::splat(500.0)))
        .iter()
        .flat_map(in_strip)
        .collect()
}

fn sides(polygon: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

fn contains(polygon: &[DVec2], point: DVec2) -> bool {
    sides(polygon).all(|(from, to)| (to - from).perp_dot(point - from) >= 0.0)
}

/// Whether all ground within `radius` of `point` is as `is_solid` says.
fn is_all(terrain: &Terrain, point: DVec2, radius: f64, is_solid: bool) -> bool {
    let ring = (0..8).map(|it| point + DVec2::from_angle(f64::from(it) * PI / 4.0) * radius);
    ring.chain([point]).all(|it| terrain.is_solid(it) == is_solid)
}

#[test]
fn a_crater_is_round_on_a_planet_of_any_size() {
    for circumference in [4000.0, 4e9] {
        let mut terrain = hilly(circumference, 0, 0.0);
        terrain.edit(Edit::Dig, DVec2::ZERO, 100.0).unwrap();
        for x in [-80.0_f64, -33.0, 0.0, 50.0, 71.0] {
            assert_abs_diff_eq!(terrain.top_at(x), (1e4 - x * x).sqrt(), epsilon = 0.4);
        }
        assert_abs_diff_eq!(terrain.top_at(120.0), 0.0, epsilon = 1e-9);
        let (share, normal) = terrain.cast_ray(DVec2::ZERO, DVec2::new(-120.0, 160.0)).unwrap();
        assert_abs_diff_eq!(share, 0.5, epsilon = 2e-3);
        assert_abs_diff_eq!(normal, DVec2::new(0.6, -0.8), epsilon = 0.04);
    }
}

#[test]
fn the_last_edit_of_a_place_decides() {
    let (mut terrain, high) = (hilly(4000.0, 0, 0.0), DVec2::new(700.0, -9000.0));
    terrain.edit(Edit::Fill, high, 200.0).unwrap();
    terrain.edit(Edit::Dig, high, 100.0).unwrap();
    terrain.edit(Edit::Fill, high, 30.0).unwrap();
    let is_solid = [0.0, 60.0, 150.0, 210.0].map(|x| terrain.is_solid(high + DVec2::X * x));
    assert_eq!(is_solid, [true, false, true, false]);
    assert_abs_diff_eq!(terrain.top_at(700.0), -9200.0, epsilon = 0.3);
}

#[test]
fn edits_past_the_limits_are_refused() {
    let mut terrain = hilly(4e9, 0, 0.0);
    for radius in [f64::NAN, -5.0, 0.0, 4e9] {
        assert!(matches!(
            terrain.edit(Edit::Dig, DVec2::ZERO, radius),
            Err(EditError::OutOfRange(_))
        ));
    }
    assert!(terrain.save_edits().is_empty());
    let mut dig = |index| terrain.edit(Edit::Dig, DVec2::X * f64::from(index) * 1e4, 4096.0).err();
    assert_eq!((0..50).find_map(&mut dig), Some(EditError::Full));
}

#[test]
fn the_picture_of_a_cave_has_its_area() {
    let mut terrain = hilly(4096.0, 0, 0.0);
    terrain.edit(Edit::Dig, DVec2::new(128.0, 128.0), 60.0).unwrap();
    let view = Rect::around(DVec2::splat(128.0), DVec2::ONE);
    let tile = Tile::covering(terrain.strip(), view, 1.0).next().unwrap();
    let area = |corners: &[DVec2]| -> f64 {
        corners.chunks(3).map(|it| (it[1] - it[0]).perp_dot(it[2] - it[0]) / 2.0).sum()
    };
    for (layer, corners) in terrain.mesh(tile, 10.0) {
        let expected = match layer {
            Layer::Hollow => 256.0 * 251.0,
            Layer::Crust => 256.0 * 256.0 - PI * 3600.0,
            Layer::Soil => 256.0 * 246.0 - PI * 3600.0,
        };
        assert_abs_diff_eq!(area(&corners), expected, epsilon = 60.0);
    }
}

proptest! {
    #![proptest_config(common::seeded(60))]

    #[test]
    fn hills_keep_to_their_height_and_join_across_the_wrap(seed: i64, size in 3.1..10.0_f64, x in 0.0..1e10) {
        let terrain = hilly(10_f64.powf(size), seed, 300.0);
        prop_assert!(terrain.top_at(x).abs() <= 300.0);
        assert_abs_diff_eq!(terrain.top_at(-1e-3), terrain.top_at(1e-3), epsilon = 0.02);
        prop_assert_ne!(terrain.top_at(x), hilly(10_f64.powf(size), seed ^ 1, 300.0).top_at(x));
    }

    #[test]
    fn pieces_are_convex_and_fill_the_skin_of_the_ground_but_no_air(terrain in worked_ground()) {
        let pieces = pieces_near_the_wrap(&terrain);
        for piece in &pieces {
            for (from, to) in sides(piece) {
                let inward = (to - from).normalize().perp();
                prop_assert!(piece.iter().all(|&it| inward.dot(it - from) > -1e-6), "{piece:?}");
            }
        }
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let point = DVec2::new(random.f64(), random.f64()) * 700.0 - 350.0;
            let is_held = pieces.iter().any(|piece| contains(piece, point));
            // Within a cell, straight edges and the interpolated depth differ a little.
            if is_all(&terrain, point, 4.0, false) {
                prop_assert!(!is_held, "air at {point} is solid");
            } else if is_all(&terrain, point, 4.0, true) && !is_all(&terrain, point, 7.0, true) {
                prop_assert!(is_held, "ground at {point} is hollow");
            }
        }
    }

    #[test]
    fn saved_edits_give_the_same_ground(terrain in worked_ground()) {
        let mut loaded = terrain.clone();
        loaded.load_edits(&[]);
        loaded.load_edits(&terrain.save_edits());
        prop_assert_eq!(pieces_near_the_wrap(&loaded), pieces_near_the_wrap(&terrain));
    }

    #[test]
    fn any_view_takes_few_tiles(size in 3.1..12.0_f64, half in 0.0..13.0_f64, zoom in -12.0..2.0_f64) {
        let strip = Strip::new(10_f64.powf(size)).unwrap();
        let view = Rect::around(DVec2::ZERO, DVec2::splat(10_f64.powf(half)));
        prop_assert!(Tile::covering(strip, view, 10_f64.powf(zoom)).count() <= 400);
    }
}
