//! A wing cut into eight strips of equal width, one in each lane.

use std::f64::consts::PI;

use glam::{DMat3, DVec3};

use super::panels::Panel;
use super::shape::{Rib, WingShape};
use crate::lanes::*;
use crate::math::outer;

/// A direction that each strip has, and the torque of a unit force along it about the origin.
#[derive(Clone, Debug)]
pub(super) struct Direction {
    along: [Lanes; 3],
    lever: [Lanes; 3],
}

impl Direction {
    fn of(ribs: &[Rib; LANES], direction: impl Fn(&Rib) -> DVec3) -> Self {
        Self {
            along: Lanes::of_vectors(|lane| direction(&ribs[lane])),
            lever: Lanes::of_vectors(|lane| ribs[lane].position.cross(direction(&ribs[lane]))),
        }
    }

    #[inline(always)]
    pub fn along<S: Simd>(&self, simd: S) -> WideVec<S> {
        WideVec::load(simd, &self.along)
    }

    #[inline(always)]
    pub fn lever<S: Simd>(&self, simd: S) -> WideVec<S> {
        WideVec::load(simd, &self.lever)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Strips {
    pub forward: Direction,
    pub normal: Direction,
    pub right: [Lanes; 3],
    /// Each strip's fraction of the lift: the mean of its chord's fraction and an ellipse's
    /// (Schrenk).
    pub weight: Lanes,
    pub chord: Lanes,
    /// The tangent of the sweep, negative on the left.
    pub sweep: Lanes,
}

/// Where a wing's lift acts, and how widely it is spread about there.
#[derive(Clone, Copy, Debug)]
pub(in crate::aero) struct LiftDistribution {
    pub centre: DVec3,
    /// The mean of `lever ⊗ lever` about the centre: how it resists turning.
    pub angular: DMat3,
    /// The mean of `normal ⊗ normal`: how it resists moving.
    pub linear: DMat3,
}

impl Strips {
    /// Also gives the area that its lift stands for. A `panel` near a tip has less than its own.
    pub fn new(shape: &WingShape, panel: Option<&Panel>) -> (Self, LiftDistribution, f64) {
        let station = |lane: usize| (2 * lane + 1) as f64 / LANES as f64 - 1.0;
        let ribs: [Rib; LANES] = std::array::from_fn(|lane| shape.rib(station(lane)));
        let shares = |values: Lanes| values.0.map(|value| value / values.0.iter().sum::<f64>());
        let chord = Lanes::from_fn(|lane| ribs[lane].chord);
        let (weight, area) = match panel {
            None => {
                let ellipse = Lanes::from_fn(|lane| (1.0 - station(lane).powi(2)).sqrt());
                (
                    Lanes::from_fn(|lane| shares(chord)[lane].midpoint(shares(ellipse)[lane])),
                    shape.area(),
                )
            }
            Some(Panel { whole, stations: [left, right], .. }) => {
                let ellipse_to = |edge: usize| {
                    let x = (left + (right - left) * edge as f64 / LANES as f64).clamp(-1.0, 1.0);
                    whole.area() * (x * (1.0 - x * x).sqrt() + libm::asin(x)) / PI
                };
                let areas = Lanes::from_fn(|lane| {
                    (shares(chord)[lane] * shape.area())
                        .midpoint((ellipse_to(lane + 1) - ellipse_to(lane)).abs())
                });
                (Lanes(shares(areas)), areas.0.iter().sum())
            }
        };
        let weighted = || ribs.iter().zip(weight.0);
        let centre: DVec3 = weighted().map(|(rib, weight)| rib.position * weight).sum();
        let mean_square = |of: &dyn Fn(&Rib) -> DVec3| {
            weighted().map(|(rib, weight)| outer(of(rib), of(rib)) * weight).sum()
        };
        // Half of the chord stands for the damping of each strip's own pitch.
        let angular: DMat3 = mean_square(&|rib| (rib.position - centre).cross(rib.axes.y_axis));
        let angular = angular + mean_square(&|rib| rib.axes.x_axis * (rib.chord / 2.0));
        let strips = Self {
            forward: Direction::of(&ribs, |rib| -rib.axes.z_axis),
            normal: Direction::of(&ribs, |rib| rib.axes.y_axis),
            right: Lanes::of_vectors(|lane| ribs[lane].axes.x_axis),
            weight,
            chord,
            sweep: Lanes::from_fn(|lane| shape.sweep_slope() * station(lane).signum()),
        };
        (
            strips,
            LiftDistribution { centre, angular, linear: mean_square(&|rib| rib.axes.y_axis) },
            area,
        )
    }
}
