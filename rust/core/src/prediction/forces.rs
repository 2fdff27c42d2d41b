//! All that acts on a coasting ship.

use std::sync::Arc;

use glam::DVec3;

use crate::aero::Drag;
use crate::gravity::{Batch, Dominance, Snapshot, System};
use crate::orbit::Motion;

/// All that acts on a coasting ship.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Forces {
    /// It may be empty, as in a flat world.
    pub system: Arc<System>,
    /// The factor by which the ship feels that system.
    pub gravity_scale: f64,
    /// An acceleration that is the same everywhere.
    pub uniform: DVec3,
    /// The share of its global velocity that it loses each second.
    pub damping: f64,
    /// What the air does to it.
    pub drag: Option<Drag>,
    /// For each body, the distance from its centre at which a path ends. With 0, it goes through.
    pub floors: Arc<[f64]>,
}

impl Forces {
    /// The gravity of `system` alone, down to each body's surface.
    pub fn new(system: Arc<System>) -> Self {
        let floors = (0..system.len()).map(|body| system.body(body).radius).collect();
        Self { system, gravity_scale: 1.0, uniform: DVec3::ZERO, damping: 0.0, drag: None, floors }
    }

    /// The distances from `body` between which its own pull is all that there is.
    pub(super) fn lone_shell(&self, body: usize) -> std::ops::Range<f64> {
        let is_plain =
            self.gravity_scale == 1.0 && self.uniform == DVec3::ZERO && self.damping == 0.0;
        let top = if is_plain { self.system.lone_radius(body) } else { 0.0 };
        self.drag.as_ref().map_or(0.0, |drag| drag.ceiling(body))..top
    }
}

/// Working memory for asking one system's gravity at any time. Many paths may share one.
#[derive(Clone, Debug)]
pub struct Probe {
    snapshot: Snapshot,
    batch: Batch,
    /// About the seconds of the processor that it has used, by a count that is the same everywhere.
    pub(super) work: f64,
}

impl Probe {
    /// For `system`, near `time`.
    pub fn new(system: &Arc<System>, time: f64) -> Self {
        Self {
            snapshot: Snapshot::new(Arc::clone(system), time),
            batch: Batch::default(),
            work: 0.0,
        }
    }

    pub(super) fn at(&mut self, time: f64) -> &Snapshot {
        self.work += 3e-7 + 2e-8 * self.snapshot.motions().len() as f64;
        self.snapshot.seek(time);
        &self.snapshot
    }

    /// The motion of a body, or of the world's origin.
    pub(super) fn frame_at(&mut self, time: f64, frame: Option<usize>) -> Motion {
        frame.map_or_else(Motion::default, |body| self.at(time).motions()[body])
    }

    /// The acceleration of a ship that has this `state`. Both are relative to `frame`.
    pub(super) fn acceleration(
        &mut self,
        forces: &Forces,
        time: f64,
        frame: Option<usize>,
        state: &Motion,
        dominance: &mut Dominance,
    ) -> DVec3 {
        self.at(time);
        let origin = frame.map_or_else(Motion::default, |body| self.snapshot.motions()[body]);
        let Motion { position, velocity, .. } = origin + *state;
        let mut pull = [DVec3::ZERO];
        if !forces.system.is_empty() {
            self.batch.evaluate(
                &self.snapshot,
                &[position],
                &mut pull,
                std::slice::from_mut(dominance),
            );
        }
        let gravity = pull[0] * forces.gravity_scale + forces.uniform;
        let by_air = forces
            .drag
            .as_ref()
            .map(|drag| drag.acceleration(&self.snapshot, position, velocity, gravity));
        gravity + by_air.unwrap_or_default() - velocity * forces.damping - origin.acceleration
    }
}
