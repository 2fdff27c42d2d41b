//! A wall, floor or door: a shape, a material and a path.

use glam::{DMat3, DQuat, DVec3};

use super::index::{Bounds, InfluenceBounds};
use super::{Event, InertialFrame, Leg, Light, Material, Shape, Worldline};

/// A block as it acts on a body: coasting on from its retarded state.
#[derive(Clone, Copy, Debug)]
pub(super) struct RetardedState {
    pub origin: Event,
    pub frame: InertialFrame,
    pub axes: DMat3,
    /// The block's acceleration, in its rest frame.
    pub push: DVec3,
    pub is_at_rest: bool,
    pub is_turned: bool,
    /// Whether the block really has no thrust, so that this state stays valid.
    pub is_steady: bool,
}

impl RetardedState {
    fn new(light: Light, leg: &Leg, is_steady: bool) -> Self {
        let motion = &leg.motion;
        Self {
            origin: motion.event(),
            frame: light.frame(motion.proper_velocity),
            axes: DMat3::from_quat(motion.rotation),
            push: leg.push(),
            is_at_rest: motion.proper_velocity == DVec3::ZERO,
            is_turned: motion.rotation != DQuat::IDENTITY,
            is_steady,
        }
    }
}

#[derive(Debug)]
pub(super) struct Block {
    pub shape: Shape,
    pub material: Material,
    /// The bounds under which the spatial index holds the block.
    pub indexed: Option<InfluenceBounds>,
    path: Worldline,
    /// The state at the start of its last leg. Most blocks have only one leg.
    latest: RetardedState,
    /// Whether it has always coasted at this velocity.
    is_inertial: bool,
    /// The greatest proper speed that it has had before its last leg got under way.
    top_speed: f64,
}

impl Block {
    pub fn new(light: Light, leg: Leg, shape: Shape, material: Material) -> Self {
        let (path, latest) = (Worldline::new(leg), RetardedState::new(light, &leg, false));
        let (indexed, is_inertial, top_speed) = Default::default();
        let mut block = Self { shape, material, indexed, path, latest, is_inertial, top_speed };
        block.restart(light, leg);
        block
    }

    pub fn path(&self) -> &Worldline {
        &self.path
    }

    /// Follows `leg` from its start. The change spreads from the block's origin at the speed of
    /// light.
    pub fn command(&mut self, light: Light, leg: Leg) {
        let (before, after) = (self.path.at(light, leg.motion.time).motion, leg.motion);
        let speeds = [before, after].map(|motion| motion.proper_velocity.length());
        self.top_speed = speeds.into_iter().fold(self.top_speed, f64::max);
        self.path.push(leg);
        self.latest = RetardedState::new(light, &leg, leg.thrust == DVec3::ZERO);
        self.is_inertial = self.latest.is_steady && self.path.legs().len() == 1;
    }

    /// Follows `leg`, and discards its past.
    pub fn restart(&mut self, light: Light, leg: Leg) {
        self.top_speed = 0.0;
        self.path.restart(leg);
        self.command(light, leg);
    }

    pub fn shift_time(&mut self, by: f64) {
        self.path.motions_mut().for_each(|motion| motion.time += by);
        self.latest.origin.time += by;
    }

    pub fn is_at_rest(&self) -> bool {
        self.is_inertial && self.latest.is_at_rest
    }

    /// The block's retarded state for a body at `event`. `spare` stores the result if it has to be
    /// computed.
    #[inline(always)]
    pub fn retarded_state<'a>(
        &'a self,
        event: Event,
        spare: &'a mut Option<RetardedState>,
    ) -> &'a RetardedState {
        let RetardedState { origin, frame: InertialFrame { light, .. }, is_steady, .. } =
            self.latest;
        if self.is_inertial || (is_steady && light.reaches(origin, event)) {
            return &self.latest;
        }
        spare.insert(self.compute_retarded_state(event))
    }

    #[inline(never)]
    fn compute_retarded_state(&self, event: Event) -> RetardedState {
        let light = self.latest.frame.light;
        RetardedState::new(light, &self.path.retarded_leg(light, event), false)
    }

    /// The region in which it can act `from` one time `until` another. `None` if that is
    /// everywhere.
    pub fn influence(&self, from: f64, until: f64) -> Option<InfluenceBounds> {
        let (light, reach) = (self.latest.frame.light, self.material.reach());
        let bounds = self.shape.bounds(self.latest.axes).filter(|_| reach.is_finite())?;
        // At the rim of a cut, the distance can be too small by a few times a body's size.
        let stretch = if self.shape.is_convex() { 1.0 } else { 2.0 };
        if self.is_at_rest() {
            let bounds = bounds.moved(self.latest.origin.position).grown(reach);
            return Some(InfluenceBounds { bounds, stretch });
        }
        let [start, end] = [from, until].map(|time| self.path.at(light, time).motion);
        let ball = |centre, radius| Bounds::around(centre, DVec3::splat(radius));
        let radius = bounds.radius() + reach;
        if self.is_inertial {
            let bounds = ball(start.position, radius).union(ball(end.position, radius));
            return Some(InfluenceBounds { bounds, stretch });
        }
        // Its field is where it would have coasted to since its light left, not where it is.
        let fastest = light.frame(DVec3::X * self.top_speed.max(end.proper_velocity.length()));
        let speed = fastest.velocity().x;
        let longest_delay = (fastest.gamma + fastest.proper_velocity.x / light.speed) / light.speed;
        let stray = 1.0 + 2.0 * speed * longest_delay;
        let bounds = ball(start.position, radius * stray + speed * (until - from));
        Some(InfluenceBounds { bounds, stretch: stretch * stray })
    }
}
