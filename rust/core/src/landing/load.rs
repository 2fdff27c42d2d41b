//! What a walker does to the ship that it stands on.

use glam::{DMat3, DVec3};

/// A point of a rigid body, and how the body gives way to an impulse there. Vectors are in its axes.
#[derive(Clone, Copy, Debug)]
pub struct LoadPoint {
    /// One over the body's mass.
    pub inverse_mass: f64,
    /// The inverse of its inertia tensor.
    pub inverse_inertia: DMat3,
    /// From its centre of mass to the point.
    pub arm: DVec3,
}

impl LoadPoint {
    /// The matrix that gives the point's change of velocity from an impulse.
    pub fn response(&self) -> DMat3 {
        let [x, y, z] = DVec3::AXES.map(|impulse| {
            impulse * self.inverse_mass
                + (self.inverse_inertia * self.arm.cross(impulse)).cross(self.arm)
        });
        DMat3::from_cols(x, y, z)
    }

    /// The impulse on the body from a `mass` that meets the point at the relative velocity `slip`,
    /// and sticks. However heavy that is, the point does not end up faster than the mass was.
    pub fn impulse_from(&self, mass: f64, slip: DVec3) -> DVec3 {
        let impulse = (self.response() * mass + DMat3::IDENTITY).inverse() * slip * mass;
        if impulse.is_finite() { impulse } else { DVec3::ZERO }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_load_and_its_point_end_with_one_velocity(
            [mass, load] in [0.1..1e6_f64, 0.1..1e3],
            [moments, arm, slip] in [0.5..50.0, -9.0..9.0, -9.0..9.0].map(prop::array::uniform3),
        ) {
            let [moments, arm, slip] = [moments, arm, slip].map(DVec3::from);
            let inverse_inertia = DMat3::from_diagonal((moments * mass).recip());
            let point = LoadPoint { inverse_mass: mass.recip(), inverse_inertia, arm };
            let impulse = point.impulse_from(load, slip);
            let spin = arm.cross(impulse) / (moments * mass);
            prop_assert!((impulse / mass + spin.cross(arm)).distance(slip - impulse / load) < 1e-6);
        }
    }
}
