//! What a ship feels besides the system's gravity: zones, and the frame's own motion.

use cozy_physics_core::frame::Frame;
use glam::DVec3;

use crate::engine::fast_calls::ShipReading;
use crate::engine::{Dimension, Handle};
use crate::gravity::{Reach, Recoil, ZoneBook};

pub struct Conditions<'a, D: Dimension> {
    pub frame: Frame,
    pub reach: Option<Reach>,
    pub zones: &'a ZoneBook<D>,
    /// By how long the engine's velocities are older than its positions.
    pub lag: f64,
}

impl<D: Dimension> Conditions<'_, D> {
    /// The shown acceleration of a ship at a true `point`, where the system gives it `gravity`.
    #[inline]
    pub(super) fn acceleration(
        &self,
        ship: Handle<D::RigidBody>,
        reading: &ShipReading<D>,
        point: DVec3,
        mut gravity: DVec3,
        recoils: &mut Vec<Recoil>,
    ) -> DVec3 {
        let (shown, velocity) = (self.frame.point_in(point), D::widen(reading.linear_velocity));
        if !self.zones.is_empty() {
            let is_felt = |zone| self.zones.bearer(zone) != Some(ship.id());
            let recoil = |zone, share: f64, pull| {
                let force =
                    self.frame.vector_in(pull) * (-share * reading.mass * reading.gravity_scale);
                recoils.extend(self.zones.bearer(zone).map(|_| Recoil {
                    zone,
                    point: shown,
                    force,
                }));
            };
            gravity = self.zones.placed().gravity_at(D::PLANE, point, gravity, is_felt, recoil);
        }
        self.frame.apparent_after(shown, velocity, gravity * reading.gravity_scale, self.lag)
    }
}
