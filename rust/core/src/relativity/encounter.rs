//! One body and one block, as the block's rest frame has them.

use glam::{DQuat, DVec3};

use super::block::{Block, Presence};
use super::shape::Gap;
use super::{ContactShape, Event, InertialFrame, KinematicState, Light};

/// A body at one event.
pub(super) struct Visitor<'a> {
    pub form: &'a ContactShape,
    pub event: Event,
    pub frame: InertialFrame,
    pub rotation: DQuat,
    /// How gradually its normals turn from face to face: see `Shape::gap`.
    pub blend: f64,
}

impl<'a> Visitor<'a> {
    #[inline]
    pub fn new(light: Light, form: &'a ContactShape, motion: &KinematicState) -> Self {
        let frame = light.frame(motion.proper_velocity);
        Self { form, event: motion.event(), frame, rotation: motion.rotation, blend: 0.0 }
    }
}

/// Its vectors are of the block's rest frame, along the world's axes.
#[derive(Clone, Copy)]
pub(super) struct Encounter<'a> {
    pub block: &'a Block,
    pub presence: &'a Presence,
    visitor: &'a Visitor<'a>,
    place: DVec3,
    pub velocity: DVec3,
    pub gamma: f64,
}

impl<'a> Encounter<'a> {
    #[inline(always)]
    pub fn new(block: &'a Block, presence: &'a Presence, visitor: &'a Visitor<'a>) -> Self {
        let (way, own) = (visitor.event - presence.origin, &visitor.frame);
        let (place, velocity, gamma) = if presence.is_at_rest {
            (way.position, own.velocity(), own.gamma)
        } else {
            let pace = presence.frame.to_rest(own.four_velocity());
            let gamma = pace.time.max(1.0);
            (presence.frame.to_rest(way).position, pace.position * gamma.recip(), gamma)
        };
        Self { block, presence, visitor, place, velocity, gamma }
    }

    /// How fast the body's place changes. Fresher news of an accelerating block shifts it too.
    #[inline]
    pub fn drift(&self) -> DVec3 {
        if self.presence.is_steady {
            return self.velocity;
        }
        let light = self.visitor.frame.light;
        let lag = self.place.length() / light.speed
            - self.place.dot(self.velocity) * light.inverse_square;
        self.velocity - self.presence.push * lag
    }

    /// From the ball round the body's origin to the block.
    #[inline(always)]
    pub fn gap(&self) -> Gap {
        self.gap_at(self.place)
    }

    /// The gap at every contact point, given the gap at the origin.
    #[inline(always)]
    pub fn gaps(&self, at_origin: Gap) -> impl Iterator<Item = Gap> {
        let points = self.visitor.form.points();
        (0..points.len().max(1))
            .map(move |index| points.get(index).map_or(at_origin, |&it| self.gap_of_point(it)))
    }

    /// The world's time since the body crossed the surface, if it has gone straight since.
    pub fn time_since_crossing(&self) -> f64 {
        let nearest = self.gaps(self.gap()).min_by(|a, b| a.distance.total_cmp(&b.distance));
        let nearest = nearest.unwrap_or_else(|| self.gap());
        nearest.distance / nearest.normal.dot(self.drift()) * self.visitor.frame.gamma / self.gamma
    }

    /// The block's force, in its own frame.
    #[inline(always)]
    pub fn force(&self) -> DVec3 {
        let (material, at_origin) = (&self.block.material, self.gap());
        let mut force = DVec3::ZERO;
        if material.pull != 0.0 {
            force -= at_origin.normal * material.pull_at(at_origin.distance);
        }
        if at_origin.distance < self.visitor.form.arm() || !self.presence.is_steady {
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
        let (own, block) = (&self.visitor.frame, &self.presence.frame);
        let power = force.dot(self.velocity) * self.gamma * own.light.inverse_square;
        let boosted = match self.presence.is_at_rest {
            true => force,
            false => block.to_world(Event::new(0.0, force)).position,
        };
        boosted + own.proper_velocity * power
    }

    /// The points are taken at one moment of the block's frame, where the body is contracted. At one
    /// moment of the body's own, a hard bounce would put its far end behind its Rindler horizon, and
    /// the motion would run away.
    #[inline(never)]
    fn gap_of_point(&self, point: DVec3) -> Gap {
        let Visitor { frame, rotation, .. } = self.visitor;
        let arm = self.presence.frame.to_rest(frame.to_world(Event::new(0.0, *rotation * point)));
        let arm = arm.position - self.velocity * arm.time;
        match self.presence.is_steady {
            true => self.gap_at(self.place + arm),
            false => self.gap_by_local_news(arm),
        }
    }

    /// The end of a long body may know that a door has opened before its origin does.
    fn gap_by_local_news(&self, arm: DVec3) -> Gap {
        let (here, mut spare) = (&self.presence.frame, None);
        let event = self.visitor.event + here.to_world(Event::new(0.0, arm));
        let (end, there) =
            (Visitor { event, ..*self.visitor }, self.block.presence(event, &mut spare));
        let Gap { distance, normal } = Encounter::new(self.block, there, &end).gap();
        let normal = here.to_rest(there.frame.to_world(Event::new(0.0, normal))).position;
        Gap { distance, normal: normal.normalize_or(DVec3::X) }
    }

    #[inline(always)]
    fn gap_at(&self, place: DVec3) -> Gap {
        let Presence { axes, is_turned, .. } = self.presence;
        let place = if *is_turned { axes.mul_transpose_vec3(place) } else { place };
        let Gap { distance, normal } = self.block.shape.gap(place, self.visitor.blend);
        let normal = if *is_turned { *axes * normal } else { normal };
        Gap { distance: distance - self.visitor.form.radius(), normal }
    }
}
