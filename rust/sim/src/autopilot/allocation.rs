//! Shares a wanted effect among actuators that each have limits.
//!
//! It finds the settings that minimise the squared error of the effect plus each actuator's squared
//! departure from its nominal setting. The dual of that problem has only as many unknowns as the
//! effect has parts, and Newton's method on it ends after a few rounds.

const MAX_ROUNDS: usize = 20;

/// One actuator, for an effect of `N` parts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column<const N: usize> {
    /// Its effect for each unit of its setting.
    pub effect: [f64; N],
    pub low: f64,
    pub high: f64,
    pub nominal: f64,
    /// How readily it is used: one over the cost of a departure.
    pub ease: f64,
}

impl<const N: usize> Column<N> {
    /// Its setting at this solution of the dual problem.
    #[inline]
    pub fn setting(&self, dual: &[f64; N]) -> f64 {
        self.unlimited(dual).max(self.low).min(self.high)
    }

    #[inline]
    fn unlimited(&self, dual: &[f64; N]) -> f64 {
        self.nominal + self.ease * dot(&self.effect, dual)
    }
}

/// Brings `dual` to the solution for this `wanted` effect. It starts from where the last call left it.
pub(super) fn allocate<const N: usize>(
    columns: &[Column<N>],
    wanted: &[f64; N],
    dual: &mut [f64; N],
) {
    let tolerance = 1e-8 * dot(wanted, wanted) + 1e-6;
    for _ in 0..MAX_ROUNDS {
        let mut gradient: [f64; N] = std::array::from_fn(|row| wanted[row] - dual[row]);
        for column in columns {
            let setting = column.setting(dual);
            gradient
                .iter_mut()
                .zip(&column.effect)
                .for_each(|(it, effect)| *it -= effect * setting);
        }
        if dot(&gradient, &gradient) <= tolerance {
            return;
        }
        let mut curvature: [[f64; N]; N] =
            std::array::from_fn(|row| std::array::from_fn(|it| f64::from(it == row)));
        for column in columns.iter().filter(|it| (it.low..=it.high).contains(&it.unlimited(dual))) {
            for (row, effect) in curvature.iter_mut().zip(&column.effect) {
                row.iter_mut()
                    .zip(&column.effect)
                    .for_each(|(it, other)| *it += column.ease * effect * other);
            }
        }
        let change = solve(curvature, gradient);
        let share = best_share(columns, wanted, dual, &change);
        *dual = std::array::from_fn(|row| dual[row] + change[row] * share);
        if !dot(dual, dual).is_finite() {
            *dual = [0.0; N];
            return;
        }
    }
}

/// The share of a `change` at which the dual is greatest. Its slope is piecewise linear, and falls.
fn best_share<const N: usize>(
    columns: &[Column<N>],
    wanted: &[f64; N],
    dual: &[f64; N],
    change: &[f64; N],
) -> f64 {
    let (level, squared) = (dot(change, wanted) - dot(change, dual), dot(change, change));
    let (mut low, mut high, mut share) = (0.0, f64::INFINITY, 1.0);
    for _ in 0..30 {
        let (mut slope, mut bend) = (level - squared * share, squared);
        for column in columns {
            let along = dot(&column.effect, change);
            let setting = column.unlimited(dual) + column.ease * along * share;
            slope -= along * setting.max(column.low).min(column.high);
            bend += column.ease
                * along
                * along
                * f64::from((column.low..=column.high).contains(&setting));
        }
        let next = share + slope / bend;
        if (next - share).abs() <= 1e-6 * share {
            return next;
        }
        *(if slope > 0.0 { &mut low } else { &mut high }) = share;
        share = if low < next && next < high { next } else { low.midpoint(high) };
    }
    share
}

/// Gaussian elimination, which needs no pivots for a positive definite `matrix`.
fn solve<const N: usize>(mut matrix: [[f64; N]; N], mut vector: [f64; N]) -> [f64; N] {
    for pivot in 0..N {
        let inverse = matrix[pivot][pivot].recip();
        (matrix[pivot], vector[pivot]) =
            (matrix[pivot].map(|it| it * inverse), vector[pivot] * inverse);
        for row in (0..N).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot];
            matrix[row] = std::array::from_fn(|it| matrix[row][it] - factor * matrix[pivot][it]);
            vector[row] -= factor * vector[pivot];
        }
    }
    vector
}

#[inline]
fn dot<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        /// The problem is convex, so a solution that no single actuator can improve is the best.
        #[test]
        fn no_actuator_can_improve_the_solution(effects in prop::collection::vec(prop::array::uniform6(-300.0..300.0), 1..16), wanted in prop::array::uniform6(-600.0..600.0)) {
            let columns: Vec<_> = effects.into_iter().map(|effect| Column { effect, low: 0.0, high: 1.0, nominal: 0.0, ease: 1.0 }).collect();
            let mut dual = [0.0; 6];
            (0..3).for_each(|_| allocate(&columns, &wanted, &mut dual));
            let error: [f64; 6] = std::array::from_fn(|row| wanted[row] - columns.iter().map(|it| it.effect[row] * it.setting(&dual)).sum::<f64>());
            for column in &columns {
                let setting = column.setting(&dual);
                let better = setting + (dot(&column.effect, &error) - setting) / (1.0 + dot(&column.effect, &column.effect));
                prop_assert!((better.clamp(0.0, 1.0) - setting).abs() < 1e-2);
            }
        }
    }
}
