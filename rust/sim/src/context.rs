//! What every system's step is handed.

use glam::DVec3;

use crate::forces::Force;
use crate::{Clock, Engine, Ephemeris, Gravity, OriginSettings, Reach, StepPhase};

/// The share of the engine's top speed above which a body goes on rails.
const SAFE_SPEED: f64 = 0.8;

/// The settings of the gravity field that the simulation reads.
#[derive(Clone, Copy, Debug)]
pub struct FieldRules<Id> {
    /// The collision layers whose bodies it pulls. With all bits on, it pulls every body.
    pub collision_mask: u32,
    /// Whether the engine's own gravity is switched off.
    pub replace_default_gravity: bool,
    /// How the shown frame is chosen.
    pub origin: OriginSettings<Id>,
}

impl<Id: Copy> FieldRules<Id> {
    /// How far and how fast an engine with this `max_speed` is trusted with a body. In the system's
    /// own frame, with no anchor and no focus, the engine has every body.
    pub fn reach(&self, is_framed: bool, max_speed: f64) -> Option<Reach> {
        let OriginSettings { anchor, focus, shift_distance, far_distance, .. } = self.origin;
        let speed = focus.map_or(f64::INFINITY, |_| SAFE_SPEED * max_speed);
        (anchor.or(focus).is_some() || is_framed)
            .then_some(Reach { distance: far_distance.max(4.0 * shift_distance), speed })
    }
}

/// The surroundings of the bodies, for one tick or one call from a script.
pub struct Context<'a, E: Engine> {
    /// The game engine.
    pub engine: &'a E,
    /// The number of the engine's physics frame, if one is under way.
    pub physics_frame: Option<u64>,
    /// None in a world that has no gravity field.
    pub field: Option<FieldRules<E::Id>>,
    /// The field's clock.
    pub clock: &'a mut Clock,
    /// The celestial bodies.
    pub ephemeris: &'a mut Ephemeris<E::Id>,
    /// Their pull, and the gravity zones.
    pub gravity: &'a mut Gravity<E>,
    /// Every other force.
    pub forces: &'a mut [&'a mut dyn Force<E::Id>],
}

impl<E: Engine> Context<'_, E> {
    /// The time of the clock past which a force lets no warp leap for now, if there is one.
    pub fn warp_horizon(&self) -> Option<f64> {
        let horizons = self.forces.iter().map(|force| force.warp_horizon().max(self.clock.time()));
        horizons.filter(|it| it.is_finite()).reduce(f64::min)
    }

    /// How far the engine has got with its step.
    pub(crate) fn phase(&self) -> StepPhase {
        self.clock.phase(self.physics_frame)
    }

    /// The length of the step that led to the clock's time.
    pub(crate) fn last_step(&mut self) -> f64 {
        self.clock.last_step(|| self.engine.expected_step())
    }

    /// The seconds by which the engine's velocities are older than its positions.
    pub fn lag(&mut self) -> f64 {
        self.last_step() / 2.0
    }

    /// See [`FieldRules::reach`].
    pub fn reach(&self) -> Option<Reach> {
        self.field?.reach(self.ephemeris.is_framed(), self.engine.max_speed())
    }

    /// The engine's own gravity, unless a field has replaced it.
    pub fn uniform_gravity(&self) -> DVec3 {
        let is_replaced = self.field.is_some_and(|field| field.replace_default_gravity);
        if is_replaced { DVec3::ZERO } else { self.engine.default_gravity() }
    }

    /// The true acceleration of `body`, or of anything, at a true `point`, `lead` seconds from now.
    pub fn gravity_at(&mut self, point: DVec3, lead: f64, body: Option<E::Id>) -> DVec3 {
        self.gravity.acceleration_at(self.ephemeris.after(lead), point, |it| Some(it) == body)
    }

    /// The shown acceleration that the other forces give `body`.
    pub(crate) fn other_acceleration(&self, body: E::Id) -> DVec3 {
        self.forces.iter().map(|force| force.acceleration(body)).sum()
    }
}
