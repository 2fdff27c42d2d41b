//! How hard a craft can turn about an axis, with no turn about any other.

use cozy_physics_core::internal::outer;
use glam::{DMat3, DVec3};

use super::Actuators;
use super::allocation::{Column, allocate};

/// The weight of an error along the axis, and of one across it.
const WEIGHTS: [f64; 2] = [100.0, 3000.0];

/// The limits are worked out anew once the actuators have changed by this share, or the axis has
/// turned to this cosine.
const CHANGE: f64 = 0.08;
const SAME_AXIS: f64 = 0.99;

/// The greatest angular accelerations, as last worked out. Each pair is forward and backward about
/// an axis.
#[derive(Default)]
pub(super) struct TurnLimits {
    /// The actuators' span and idle turn at that time.
    known_for: [DVec3; 2],
    of_own_axes: Option<[[f64; 2]; 3]>,
    of_last_axis: Option<(DVec3, [f64; 2])>,
    columns: Vec<Column<3>>,
}

impl TurnLimits {
    /// Forgets what no longer holds for these `actuators`.
    pub fn update(&mut self, actuators: &Actuators) {
        let (span, [old_span, old_idle]) = (actuators.span(), self.known_for);
        if ((span - old_span).abs() + (actuators.idle_turn - old_idle).abs())
            .cmpgt(span * CHANGE + 1e-6 * span.max_element())
            .any()
        {
            (self.known_for, self.of_own_axes, self.of_last_axis) =
                ([span, actuators.idle_turn], None, None);
        }
    }

    /// The greatest angular accelerations about the unit `axis`.
    pub fn about(&mut self, axis: DVec3, actuators: &Actuators) -> [f64; 2] {
        let known = self.of_last_axis.filter(|(last, _)| last.dot(axis) > SAME_AXIS);
        let found =
            known.unwrap_or_else(|| (axis, [axis, -axis].map(|it| self.solve(it, actuators))));
        self.of_last_axis.insert(found).1
    }

    /// As [`Self::about`], and quick for an axis that changes on every step. It may be too low.
    pub(crate) fn at_least(&mut self, axis: DVec3, actuators: &Actuators) -> [f64; 2] {
        if let Some((_, known)) = self.of_last_axis.filter(|(last, _)| last.dot(axis) > SAME_AXIS) {
            return known;
        }
        let own = self.of_own_axes.unwrap_or_else(|| {
            DVec3::AXES.map(|axis| [axis, -axis].map(|it| self.solve(it, actuators)))
        });
        self.of_own_axes = Some(own);
        // All that lies between the limits about its own axes can be reached too.
        [axis, -axis].map(|axis| {
            let usable = (0..3).filter(|&it| own[it] != [0.0; 2]);
            let slowness: f64 = usable
                .map(|it| axis[it].abs() / (own[it][usize::from(axis[it] < 0.0)] + 1e-100))
                .sum();
            if slowness > 0.0 {
                slowness.max(1e-3 / self.known_for[0].max_element()).recip()
            } else {
                0.0
            }
        })
    }

    fn solve(&mut self, axis: DVec3, actuators: &Actuators) -> f64 {
        // What no actuator can give, such as a roll by one gimbal, is not asked for.
        let spread: DMat3 = actuators
            .list
            .iter()
            .map(|it| it.turn * (it.high - it.low))
            .map(|it| outer(it, it))
            .sum();
        let size = spread.diagonal().element_sum();
        let possible = spread / size * ((spread / size + DMat3::IDENTITY * 1e-7).inverse() * axis);
        let Some(along) = possible.try_normalize().filter(|_| possible.length() > 0.05) else {
            return 0.0;
        };
        let most = actuators.support(along) + actuators.idle_turn.dot(along);
        if most <= 0.0 {
            return 0.0;
        }
        let (first, second) = along.any_orthonormal_pair();
        let rows = |turn: DVec3| {
            [
                turn.dot(along) * WEIGHTS[0] / most,
                turn.dot(first) * WEIGHTS[1] / most,
                turn.dot(second) * WEIGHTS[1] / most,
            ]
        };
        self.columns.clear();
        self.columns.extend(actuators.list.iter().map(|it| Column {
            effect: rows(it.turn),
            low: it.low,
            high: it.high,
            nominal: 0.0,
            ease: 1.0,
        }));
        let mut dual = [0.0; 3];
        allocate(&self.columns, &rows(along * most - actuators.idle_turn), &mut dual);
        let turn: DVec3 = actuators
            .list
            .iter()
            .zip(&self.columns)
            .map(|(it, column)| it.turn * column.setting(&dual))
            .sum();
        Some((turn + actuators.idle_turn).dot(axis))
            .filter(|it| *it > 1e-3 * most)
            .unwrap_or_default()
    }
}
