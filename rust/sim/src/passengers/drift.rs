//! The rounding of a ship's velocity under its cargo.
//!
//! A zone's pull on the ship and the cargo's push on the deck cancel. But the engine adds that push to
//! a 32-bit velocity, and rounds it the same way in every step. In ten minutes, that would bend an orbit.

use glam::DVec3;

use crate::{Bodies, Context, Engine, Regime};

/// The most that rounding explains in one step, as a share of the velocity.
const ROUNDING: f64 = 4.0 * f32::EPSILON as f64;

impl<E: Engine> Bodies<E> {
    /// Undoes the rounding of the velocity of each ship whose zone holds cargo, just before gravity
    /// is queued. A force that changes the velocity by as little is taken off too.
    pub(crate) fn cancel_drift(&mut self, cx: &Context<E>) {
        if !cx.engine.drifts_under_load() {
            return;
        }
        let (taken, step) = (cx.clock.step_taken(), cx.clock.lead());
        let mut drifts = std::mem::take(&mut self.passengers.drifts);
        for (&ship, drift) in &mut drifts {
            let last = std::mem::take(drift);
            let is_alone = self.regime(ship) == Some(Regime::Simulated) && !self.is_jointed(ship);
            let is_loaded = cx.gravity.is_bearer(ship)
                && self
                    .passengers
                    .passengers_of(ship)
                    .take(1)
                    .any(|it| self.passengers.is_under_way(it));
            let pull = self.last_pull(ship).filter(|it| it.is_queued && is_alone && is_loaded);
            let Some((pull, handle)) = pull.zip(self.handle(ship)) else { continue };
            let (velocity, mass) = (cx.engine.node_velocity(handle), f64::from(pull.mass));
            let error =
                velocity - pull.velocity.as_dvec3() - pull.force.as_dvec3() * (taken / mass) + last;
            if step > 0.0 && error.length() < ROUNDING * velocity.length() && error != DVec3::ZERO {
                *drift = error;
                cx.engine.apply(&[E::push(handle, error * (-mass / step))]);
            }
        }
        self.passengers.drifts = drifts;
    }
}
