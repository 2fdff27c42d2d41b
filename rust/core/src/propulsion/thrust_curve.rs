//! How a solid motor's thrust changes as it burns.

const STEPS: usize = 64;

/// With no thrust at all, a motor would burn no fuel, and so never get past that point.
const LEAST_THRUST: f64 = 1e-3;

/// A curve of thrust over time, kept by the share of fuel that has burnt, so that it needs no clock.
#[derive(Clone, Debug, PartialEq)]
pub struct ThrustCurve {
    /// The share that has burnt at the end of each step, and the thrust in that step.
    steps: [(f64, f64); STEPS],
}

impl ThrustCurve {
    /// `thrust_at` gives a share of the full thrust for each share of the burn's time, from 0 to 1.
    /// It counts as at least 0.001, and as at most 10.
    pub fn new(mut thrust_at: impl FnMut(f64) -> f64) -> Self {
        let mut burnt = 0.0;
        let steps: [_; STEPS] = std::array::from_fn(|step| {
            let thrust = thrust_at((step as f64 + 0.5) / STEPS as f64);
            let thrust = if thrust >= LEAST_THRUST { thrust.min(10.0) } else { LEAST_THRUST };
            burnt += thrust;
            (burnt, thrust)
        });
        Self { steps: steps.map(|(so_far, thrust)| (so_far / burnt, thrust)) }
    }

    /// The share of the full thrust once this share of the fuel has `burnt`, and the further share
    /// that burns before the thrust changes.
    pub fn at(&self, burnt: f64) -> (f64, f64) {
        let step = self.steps.partition_point(|&(end, _)| end <= burnt + 1e-9);
        self.steps
            .get(step)
            .map_or((self.steps[STEPS - 1].1, 1.0), |&(end, thrust)| (thrust, end - burnt))
    }
}
