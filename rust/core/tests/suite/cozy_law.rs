//! The cozy law against its reference values and against a plain transcription of its formula.

use approx::assert_abs_diff_eq;
use cozy_physics_core::glam::DVec3;
use cozy_physics_core::gravity::{Batch, Body, Dominance, Law, Member, Mode, Snapshot, System};
use cozy_physics_core::orbit::Plane;
use proptest::prelude::*;

use crate::common::*;

fn reference() -> Snapshot {
    Snapshot::new(system(Mode::Nearest, &reference_members()), 0.0)
}

/// The law as the manual states it: every body against every other, with no culling.
fn textbook_gravity(snapshot: &Snapshot, point: DVec3) -> DVec3 {
    let step = |x: f64| {
        let x = x.clamp(0.0, 1.0);
        10.0 * x.powi(3) - 15.0 * x.powi(4) + 6.0 * x.powi(5)
    };
    let system = snapshot.system();
    let terms: Vec<_> = (snapshot.motions().iter().enumerate())
        .map(|(i, motion)| {
            let (body, w1) = (system.body(i), system.well(i).range());
            let r = motion.position.distance(point);
            let scale = if r < body.radius {
                r / body.radius
            } else {
                (body.radius / r).powf(body.falloff)
            };
            let pull = (motion.position - point).normalize_or_zero() * body.surface_gravity * scale;
            let window =
                if w1.is_finite() { step((w1 - r) / (w1 - body.influence_fade * w1)) } else { 1.0 };
            (pull + motion.acceleration, (r - body.radius).max(1e-9 * body.radius), window)
        })
        .collect();
    let mut total: f64 = terms.iter().map(|(_, _, u)| 1.0 - u).product();
    let mut sum = DVec3::ZERO;
    for (i, &(acceleration, h_i, u_i)) in terms.iter().enumerate() {
        let mut weight = u_i;
        for (_, &(_, h_j, u_j)) in terms.iter().enumerate().filter(|&(j, _)| j != i) {
            weight *=
                1.0 - u_j * step(0.5 + (h_i - h_j) / (h_i + h_j) / (2.0 * system.law().blend));
        }
        sum += acceleration * weight;
        total += weight;
    }
    sum / total
}

#[test]
fn the_reference_table() {
    let snapshot = reference();
    for (point, acceleration, dominant) in [
        (xy(4200.0, 0.0), xy(-5.0, 0.0), PLANET),
        (xy(4050.0, 0.0), xy(-7.5, 0.0), PLANET),
        (xy(2900.0, 0.0), xy(-2.704166329, 0.0), PLANET),
        (xy(2000.0, 0.0), xy(-10.0, 0.0), SUN),
        (xy(4000.0, 740.0), xy(-2.5, -1.454081633), MOON),
    ] {
        assert_abs_diff_eq!(snapshot.gravity_at(point), acceleration, epsilon = 1e-8);
        assert_eq!(snapshot.dominant_at(point), Some(dominant));
    }
    let shares: Vec<_> = snapshot.shares_at(xy(2900.0, 0.0)).collect();
    assert_eq!(shares.iter().map(|(body, _)| *body).collect::<Vec<_>>(), [SUN, PLANET]);
    assert_abs_diff_eq!(shares[0].1, 0.122627, epsilon = 1e-6);
    assert_abs_diff_eq!(shares[1].1, 0.877373, epsilon = 1e-6);
}

#[test]
fn the_reference_escape() {
    let mut snapshot = reference();
    let mut state = (xy(4200.0, 0.0), xy(0.0, 69.0));
    for tick in 0..15_000 {
        state = runge_kutta(state, f64::from(tick) / 100.0, 0.01, |time, point| {
            snapshot.seek(time);
            snapshot.gravity_at(point)
        });
    }
    assert_abs_diff_eq!(state.0, xy(-5267.814, -2387.844), epsilon = 0.001);
}

#[test]
fn automatic_influence() {
    let members = reference_members();
    let with_moon = system(Mode::Nearest, &members);
    assert_eq!(with_moon.well(SUN).range(), f64::INFINITY);
    assert_abs_diff_eq!(with_moon.well(PLANET).range(), 1346.666667, epsilon = 1e-6);
    assert_abs_diff_eq!(with_moon.well(MOON).range(), 310.0, epsilon = 1e-9);
    let without = system(Mode::Nearest, &members[..2]);
    assert_abs_diff_eq!(without.well(PLANET).range(), 1129.243234, epsilon = 1e-6);
    assert_eq!(system(Mode::Summed, &members).well(MOON).range(), f64::INFINITY);
}

#[test]
fn up_leaves_out_the_planets_own_fall() {
    assert_abs_diff_eq!(reference().up_at(xy(4000.0, -101.0)).unwrap(), -DVec3::Y, epsilon = 1e-12);
}

#[test]
fn degenerate_points_have_stated_results() {
    let snapshot = reference();
    assert_abs_diff_eq!(snapshot.gravity_at(xy(4000.0, 0.0)), xy(-2.5, 0.0), epsilon = 1e-12);
    assert_eq!(snapshot.up_at(xy(4000.0, 0.0)), None);
    let summed = Snapshot::new(system(Mode::Summed, &reference_members()), 0.0);
    for point in [DVec3::NAN, DVec3::INFINITY, DVec3::splat(1e300)] {
        assert_eq!(snapshot.gravity_at(point), DVec3::ZERO);
        assert_eq!(summed.gravity_at(point), DVec3::ZERO);
        assert_eq!(snapshot.dominant_at(point), None);
    }
    assert_eq!(Snapshot::new(System::empty(Plane::Xz), 0.0).gravity_at(DVec3::ONE), DVec3::ZERO);
}

#[test]
fn a_heap_of_suns_in_one_place_gives_no_nan() {
    let members = vec![Member::fixed(Body::new(1.0, 1.0), DVec3::ZERO); 1500];
    assert!(Snapshot::new(system(Mode::Nearest, &members), 0.0).gravity_at(DVec3::ONE).is_finite());
}

/// The dominant bodies in turn of a ship that passes through `xs` on the X axis.
fn hand_overs(members: &[Member], xs: impl Iterator<Item = f64>) -> Vec<Option<usize>> {
    let snapshot = Snapshot::new(system(Mode::Nearest, members), 0.0);
    let (mut batch, mut dominance) = (Batch::default(), [Dominance::default()]);
    let mut seen: Vec<_> = xs
        .map(|x| {
            batch.evaluate(&snapshot, &[xy(x, 0.0)], &mut [DVec3::ZERO], &mut dominance);
            dominance[0].body()
        })
        .collect();
    seen.dedup();
    seen
}

#[test]
fn a_shaky_crossing_is_one_hand_over() {
    let shaky = |from: i32, to: i32| (from..to).map(|i| f64::from(i) + 4.0 * f64::from(i).sin());
    let sun = Body::new(100.0, 10.0);
    let twins = [Member::fixed(sun, xy(-1000.0, 0.0)), Member::fixed(sun, xy(1000.0, 0.0))];
    assert_eq!(hand_overs(&twins, shaky(-500, 500)), [Some(0), Some(1)]);

    let mut island = sun;
    island.influence_radius = 500.0;
    let island = [Member::fixed(island, DVec3::ZERO)];
    assert_eq!(hand_overs(&island, shaky(-700, 700)), [None, Some(0), None]);
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn culling_changes_nothing(
        members in members(150),
        points in prop::collection::vec(point(9000.0), 24),
        blend in prop_oneof![Just(0.2), Just(1.0), 0.001..1.0],
        plane in prop_oneof![Just(Plane::Xy), Just(Plane::Xz)],
        time in -1e4..1e4,
    ) {
        let mut law = Law::default();
        law.blend = blend;
        let snapshot = Snapshot::new(System::new(plane, law, &members).unwrap(), time);
        let close_by = snapshot.motions().iter().zip(&points).map(|(body, p)| body.position + *p / 30.0);
        for point in close_by.chain(points.iter().copied()).chain([points[0] * 50.0]) {
            let (ours, textbook) = (snapshot.gravity_at(point), textbook_gravity(&snapshot, point));
            prop_assert!(ours.distance(textbook) <= 1e-9 * (1.0 + textbook.length()), "{ours} {textbook}");
        }
    }

    #[test]
    fn a_batch_equals_single_queries_bit_for_bit(
        members in members(100),
        points in prop::collection::vec(point(7000.0), 0..200),
        rounds in 1..=2,
        mode in prop_oneof![Just(Mode::Nearest), Just(Mode::Summed)],
    ) {
        let snapshot = Snapshot::new(system(mode, &members), 12.0);
        let mut accelerations = vec![DVec3::NAN; points.len()];
        let mut dominances = vec![Dominance::default(); points.len()];
        // The second round starts from the dominances that the first one found.
        for _ in 0..rounds {
            Batch::default().evaluate(&snapshot, &points, &mut accelerations, &mut dominances);
        }
        for ((point, acceleration), dominance) in points.into_iter().zip(accelerations).zip(dominances) {
            prop_assert_eq!(acceleration, snapshot.gravity_at(point));
            prop_assert!(dominance.body().is_none() || dominance.body() == snapshot.dominant_at(point));
        }
    }

    /// A jump stays the same size however closely one looks; a slope shrinks with the interval.
    #[test]
    fn no_line_meets_a_jump(
        members in members(12),
        direction in point(1.0),
        mode in prop_oneof![Just(Mode::Nearest), Just(Mode::Summed)],
    ) {
        let snapshot = Snapshot::new(system(mode, &members), 0.0);
        let bodies = || snapshot.motions().iter().enumerate();
        let radius = |i| snapshot.system().body(i).radius;
        let overlap = bodies().any(|(i, a)| {
            bodies().take(i).any(|(j, b)| a.position.distance(b.position) < radius(i) + radius(j))
        });
        prop_assume!(!overlap);
        let through = snapshot.motions()[members.len() - 1].position;
        let at = |s: f64| snapshot.gravity_at(through + direction.normalize() * s);
        for start in (-200..200).map(|i| f64::from(i) * 25.0) {
            let (mut low, mut high) = (start, start + 25.0);
            for _ in 0..36 {
                let middle = low.midpoint(high);
                let first_half_changes_more = at(low).distance(at(middle)) > at(middle).distance(at(high));
                if first_half_changes_more { high = middle } else { low = middle }
            }
            prop_assert!(at(low).distance(at(high)) < 1e-5 * (1.0 + at(low).length()), "at {low}");
        }
    }
}
