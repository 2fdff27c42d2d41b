//! A system at one moment.

use std::sync::Arc;

use glam::DVec3;

use super::nearest::{Nearest, Workspace};
use super::{Batch, Dominance, System, dominance};
use crate::lanes::in_lanes;
use crate::orbit::Motion;

/// A system at one moment: where its bodies are, and how they pull.
///
/// At a point that is not finite there is no gravity and no dominant body.
#[derive(Clone, Debug)]
pub struct Snapshot {
    system: Arc<System>,
    time: f64,
    motions: Vec<Motion>,
    nearest: Nearest,
}

impl Snapshot {
    /// The system at `time`.
    pub fn new(system: impl Into<Arc<System>>, time: f64) -> Self {
        let system = system.into();
        let (motions, nearest) = (vec![Motion::default(); system.len()], Nearest::new(&system));
        let mut snapshot = Self { system, time: f64::NAN, motions, nearest };
        snapshot.seek(time);
        snapshot
    }

    /// Moves every body to `time`, forward or back, without allocating.
    pub fn seek(&mut self, time: f64) {
        if time == self.time {
            return;
        }
        self.time = time;
        in_lanes!(simd => {
            self.system.motions_at(simd, time, &mut self.motions);
            self.nearest.move_to(&self.motions);
        });
    }

    /// The system.
    pub fn system(&self) -> &System {
        &self.system
    }

    /// The system, as a shared pointer.
    pub fn shared_system(&self) -> &Arc<System> {
        &self.system
    }

    /// The time on the system's clock, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The motion of each body, by index.
    pub fn motions(&self) -> &[Motion] {
        &self.motions
    }

    /// The acceleration of a ship at `point`.
    pub fn gravity_at(&self, point: DVec3) -> DVec3 {
        let mut acceleration = [DVec3::ZERO];
        Batch::default().evaluate(self, &[point], &mut acceleration, &mut [Dominance::default()]);
        acceleration[0]
    }

    /// The unit vector against the weighted pull, or none where nothing pulls.
    ///
    /// It ignores the acceleration of the celestial body itself, which someone standing on that
    /// body does not feel.
    pub fn up_at(&self, point: DVec3) -> Option<DVec3> {
        (-Batch::default().pull_at(self, point)).try_normalize()
    }

    /// The body with the largest share of `point`, or none beyond all influence.
    pub fn dominant_at(&self, point: DVec3) -> Option<usize> {
        dominance::strongest(self.shares_at(point)).map(|(body, _)| body)
    }

    /// The share of `point` that each body has, for those that have one. The rest of 1 belongs to
    /// empty space.
    pub fn shares_at(&self, point: DVec3) -> impl Iterator<Item = (usize, f64)> + use<> {
        let mut workspace = Workspace::default();
        let shares: Vec<_> = in_lanes!(simd => {
            self.nearest.prepare(simd, &[point], &[Dominance::default()], &mut workspace);
            self.nearest.weigh(simd, &[point], &[0], &mut workspace).shares(0).collect()
        });
        shares.into_iter()
    }

    /// The potential of one body's well at `point`.
    pub fn potential_at(&self, body: usize, point: DVec3) -> f64 {
        self.system.well(body).potential(self.motions[body].position.distance(point))
    }

    /// The velocity of `point` if it is fixed to the turning `body`.
    pub fn surface_velocity(&self, body: usize, point: DVec3) -> DVec3 {
        let Motion { position, velocity, .. } = self.motions[body];
        velocity + self.system.spin_at(body, self.time).angular_velocity.cross(point - position)
    }

    pub(super) fn nearest(&self) -> &Nearest {
        &self.nearest
    }
}
