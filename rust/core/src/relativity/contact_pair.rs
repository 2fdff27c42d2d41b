//! One body and one block, in the block's rest frame.

use glam::{DQuat, DVec3};

use super::block::{Block, RetardedState};
use super::shape::Gap;
use super::{ContactShape, Event, InertialFrame, KinematicState, Light};

/// A body at one event.
pub(super) struct BodyAtEvent<'a> {
    pub contact_shape: &'a ContactShape,
    pub event: Event,
    pub frame: InertialFrame,
    pub rotation: DQuat,
    /// The blend of normals between faces: see `Shape::gap`.
    pub blend: f64,
}

impl<'a> BodyAtEvent<'a> {
    #[inline]
    pub fn new(light: Light, contact_shape: &'a ContactShape, motion: &KinematicState) -> Self {
        let frame = light.frame(motion.proper_velocity);
        Self { contact_shape, event: motion.event(), frame, rotation: motion.rotation, blend: 0.0 }
    }
}

/// A body and a block that may touch. Vectors are in the block's rest frame, along the world's
/// axes.
#[derive(Clone, Copy)]
pub(super) struct ContactPair<'a> {
    pub block: &'a Block,
    pub retarded_state: &'a RetardedState,
    body_at_event: &'a BodyAtEvent<'a>,
    place: DVec3,
    pub velocity: DVec3,
    pub gamma: f64,
}

impl<'a> ContactPair<'a> {
    #[inline(always)]
    pub fn new(
        block: &'a Block,
        retarded_state: &'a RetardedState,
        body_at_event: &'a BodyAtEvent<'a>,
    ) -> Self {
        let (way, own) = (body_at_event.event - retarded_state.origin, &body_at_event.frame);
        let (place, velocity, gamma) = if retarded_state.is_at_rest {
            (way.position, own.velocity(), own.gamma)
        } else {
            let pace = retarded_state.frame.to_rest(own.four_velocity());
            let gamma = pace.time.max(1.0);
            (retarded_state.frame.to_rest(way).position, pace.position * gamma.recip(), gamma)
        };
        Self { block, retarded_state, body_at_event, place, velocity, gamma }
    }

    /// The rate of change of the body's position relative to the block. An accelerating block adds
    /// to it, as its retarded state catches up.
    #[inline]
    pub fn drift(&self) -> DVec3 {
        if self.retarded_state.is_steady {
            return self.velocity;
        }
        let light = self.body_at_event.frame.light;
        let lag = self.place.length() / light.speed
            - self.place.dot(self.velocity) * light.inverse_square;
        self.velocity - self.retarded_state.push * lag
    }

    /// The distance from the ball round the body's origin to the block.
    #[inline(always)]
    pub fn gap(&self) -> Gap {
        self.gap_at(self.place)
    }

    /// The gap at every contact point, given the gap at the origin.
    #[inline(always)]
    pub fn gaps(&self, at_origin: Gap) -> impl Iterator<Item = Gap> {
        let points = self.body_at_event.contact_shape.points();
        (0..points.len().max(1))
            .map(move |index| points.get(index).map_or(at_origin, |&it| self.gap_of_point(it)))
    }

    /// The world's time since the body crossed the surface, if it has gone straight since.
    pub fn time_since_crossing(&self) -> f64 {
        let nearest = self.gaps(self.gap()).min_by(|a, b| a.distance.total_cmp(&b.distance));
        let nearest = nearest.unwrap_or_else(|| self.gap());
        nearest.distance / nearest.normal.dot(self.drift()) * self.body_at_event.frame.gamma
            / self.gamma
    }

    /// The block's force, in its own frame.
    #[inline(always)]
    pub fn force(&self) -> DVec3 {
        let (material, at_origin) = (&self.block.material, self.gap());
        let mut force = DVec3::ZERO;
        if material.pull != 0.0 {
            force -= at_origin.normal * material.pull_at(at_origin.distance);
        }
        if at_origin.distance < self.body_at_event.contact_shape.arm()
            || !self.retarded_state.is_steady
        {
            for Gap { distance, normal } in self.gaps(at_origin) {
                if distance < 0.0 {
                    force += material.push(-distance, normal, self.velocity);
                }
            }
        }
        force
    }

    /// What `force` adds to the body's proper velocity in each second of its own: the force as a
    /// four-vector, made orthogonal to the four-velocity.
    #[inline(always)]
    pub fn acceleration(&self, force: DVec3) -> DVec3 {
        let (own, block) = (&self.body_at_event.frame, &self.retarded_state.frame);
        let power = force.dot(self.velocity) * self.gamma * own.light.inverse_square;
        let boosted = match self.retarded_state.is_at_rest {
            true => force,
            false => block.to_world(Event::new(0.0, force)).position,
        };
        boosted + own.proper_velocity * power
    }

    /// The distance from one contact `point` to the block. Points are taken at one moment of the
    /// block's frame, where the body is contracted. At one moment of the body's own frame, a hard
    /// bounce would put its far end behind its Rindler horizon, and the motion would run away.
    #[inline(never)]
    fn gap_of_point(&self, point: DVec3) -> Gap {
        let BodyAtEvent { frame, rotation, .. } = self.body_at_event;
        let arm =
            self.retarded_state.frame.to_rest(frame.to_world(Event::new(0.0, *rotation * point)));
        let arm = arm.position - self.velocity * arm.time;
        match self.retarded_state.is_steady {
            true => self.gap_at(self.place + arm),
            false => self.gap_by_local_state(arm),
        }
    }

    /// The distance at `arm`, from the block's retarded state at that point. The end of a long body
    /// may learn that a door has opened before its origin does.
    fn gap_by_local_state(&self, arm: DVec3) -> Gap {
        let (here, mut spare) = (&self.retarded_state.frame, None);
        let event = self.body_at_event.event + here.to_world(Event::new(0.0, arm));
        let (end, there) = (
            BodyAtEvent { event, ..*self.body_at_event },
            self.block.retarded_state(event, &mut spare),
        );
        let Gap { distance, normal } = ContactPair::new(self.block, there, &end).gap();
        let normal = here.to_rest(there.frame.to_world(Event::new(0.0, normal))).position;
        Gap { distance, normal: normal.normalize_or(DVec3::X) }
    }

    #[inline(always)]
    fn gap_at(&self, place: DVec3) -> Gap {
        let RetardedState { axes, is_turned, .. } = self.retarded_state;
        let place = if *is_turned { axes.mul_transpose_vec3(place) } else { place };
        let Gap { distance, normal } = self.block.shape.gap(place, self.body_at_event.blend);
        let normal = if *is_turned { *axes * normal } else { normal };
        Gap { distance: distance - self.body_at_event.contact_shape.radius(), normal }
    }
}
