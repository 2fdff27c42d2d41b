//! One convex piece of the ground.
//!
//! A body sinks a little into what it lies on, and so catches on any corner where two pieces meet.
//! Each piece therefore has an extension past both ends of its own edges, which dips gently under
//! its neighbour.

use std::f64::consts::FRAC_PI_4;
use std::ops::Range;

use glam::DVec2;

use super::outline::{Edge, Outline};
use crate::rotation;

pub(super) const EXTENSION: f64 = 64.0;
/// The angle by which an extension dips, in radians.
pub(super) const DIP: f64 = 0.01;
/// How deep a piece goes where nothing is in the way. Fast bodies pass through thin ones.
const DEPTH: f64 = 256.0;
/// How far the back of a piece stays from another face of the ground.
const CLEARANCE: f64 = 1.0;
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Copy)]
struct HalfPlane {
    point: DVec2,
    inward: DVec2,
}

impl HalfPlane {
    fn right_of(point: DVec2, direction: DVec2) -> Self {
        Self { point, inward: direction.perp() }
    }

    fn depth(self, point: DVec2) -> f64 {
        (point - self.point).dot(self.inward)
    }

    fn holds(self, edges: &[Edge]) -> bool {
        edges.iter().all(|it| self.depth(it.from).min(self.depth(it.to)) > -0.02)
    }

    /// The part of `edge` that is well inside.
    fn trim(self, edge: Edge) -> Option<Edge> {
        let (from, to) = (self.depth(edge.from) - ROUNDING, self.depth(edge.to) - ROUNDING);
        let crossing = || edge.from.lerp(edge.to, from / (from - to));
        match (from > 0.0, to > 0.0) {
            (true, true) => Some(edge),
            (true, false) => Some(Edge { to: crossing(), ..edge }),
            (false, true) => Some(Edge { from: crossing(), ..edge }),
            (false, false) => None,
        }
    }

    fn clip(self, polygon: &[DVec2]) -> Vec<DVec2> {
        let mut clipped = Vec::with_capacity(polygon.len() + 1);
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (before, after) = (self.depth(from), self.depth(to));
            clipped.extend((before >= 0.0).then_some(from));
            if (before >= 0.0) != (after >= 0.0) {
                clipped.push(from.lerp(to, before / (before - after)));
            }
        }
        clipped
    }
}

/// The piece under a convex `run` of one of the `outlines`, within a patch of this `size`.
///
/// Gives none if the run bends round some air, so that it has to be divided.
pub(super) fn piece(
    outlines: &[Outline],
    outline: &Outline,
    run: Range<usize>,
    size: DVec2,
) -> Option<Vec<DVec2>> {
    let (all, own) = (&outline.edges, &outline.edges[run.clone()]);
    let (first, last) = (own[0], own[own.len() - 1]);
    let along = (last.to - first.from).normalize_or(first.direction());
    let round = if outline.is_closed { &all[..] } else { &[] };
    let ahead = all[run.end..].iter().chain(round).map(|edge| edge.to);
    let behind = round.iter().chain(&all[..run.start]).rev().map(|edge| edge.from);
    let extensions = [
        HalfPlane::right_of(last.to, extension(last.to, last.direction(), 1.0, ahead)),
        HalfPlane::right_of(first.from, -extension(first.from, -first.direction(), -1.0, behind)),
    ];
    extensions.iter().all(|extension| extension.holds(own)).then_some(())?;

    let mut planes: Vec<_> =
        own.iter().map(|it| HalfPlane::right_of(it.from, it.direction())).collect();
    planes.extend(extensions);
    planes.extend([
        HalfPlane { point: first.from - along * EXTENSION, inward: along },
        HalfPlane { point: last.to + along * EXTENSION, inward: -along },
        HalfPlane { point: first.from + along.perp() * DEPTH, inward: -along.perp() },
    ]);
    for &edge in outlines.iter().flat_map(|outline| &outline.edges) {
        if let Some(other_edge) = planes.iter().try_fold(edge, |edge, plane| plane.trim(edge)) {
            planes.push(separating_plane(own, other_edge)?);
        }
    }

    let patch = vec![DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)];
    let mut polygon = planes.iter().fold(patch, |polygon, plane| plane.clip(&polygon));
    // The engine cannot find the normal of a very short side.
    let is_same = |a: &DVec2, b: &DVec2| a.distance(*b) < 0.05;
    polygon.dedup_by(|a, b| is_same(a, b));
    if polygon.len() > 1 && is_same(&polygon[0], &polygon[polygon.len() - 1]) {
        polygon.pop();
    }
    (polygon.len() >= 3).then_some(polygon)
}

/// The direction of the extension from `root` that stays under the `points` that follow. The ground
/// is on the right of `heading` for a `side` of 1, and on its left for −1.
fn extension(root: DVec2, heading: DVec2, side: f64, points: impl Iterator<Item = DVec2>) -> DVec2 {
    let mut turn = 0.0_f64;
    for (index, offset) in points.map(|point| point - root).enumerate() {
        let needed = side * rotation::angle_between(heading, offset) + DIP;
        // A cliff further on is cut off by a separating plane: an extension that dived under it
        // would be a corner itself.
        if index > 0 && needed > FRAC_PI_4 {
            break;
        }
        turn = turn.max(needed);
        if offset.length() > EXTENSION {
            break;
        }
    }
    rotation::direction(side * turn).rotate(heading)
}

/// A half plane that holds all of `run` and none of `other_edge`, if there is one.
fn separating_plane(run: &[Edge], other_edge: Edge) -> Option<HalfPlane> {
    let chord = Edge { to: run[run.len() - 1].to, ..run[0] };
    let pairs = run.iter().chain([&chord]).flat_map(|edge| {
        let from_run = [edge.from, edge.to].map(|it| (it, other_edge.nearest_to(it)));
        from_run
            .into_iter()
            .chain([other_edge.from, other_edge.to].map(|it| (edge.nearest_to(it), it)))
    });
    let gap = |(kept, excluded): &(DVec2, DVec2)| kept.distance_squared(*excluded);
    let (kept, excluded) = pairs.min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    let inward = (kept - excluded).try_normalize()?;
    let point = excluded + inward * CLEARANCE.min(kept.distance(excluded) / 2.0);
    Some(HalfPlane { point, inward }).filter(|it| it.holds(run) && it.trim(other_edge).is_none())
}
