//! What a body knows of its surroundings, so that most ticks need no search.

use glam::DVec3;

use super::outlook::{Outlook, time_to_cover};
use super::stepper::Slope;
use crate::relativity::BlockId;
use crate::relativity::encounter::Visitor;
use crate::relativity::scenery::Scenery;

/// A list of near blocks is made to last for this many seconds.
const LIST_LIFE: f64 = 0.25;

/// A block near a body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    pub id: BlockId,
    /// In the coming step.
    pub can_act: bool,
    /// Until this time of the world, not even light could close the gap.
    pub out_of_reach_until: f64,
}

/// What one tick has worked out, and the next can start from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Handover {
    pub outlook: Outlook,
    pub slope: Option<Slope>,
}

#[derive(Debug)]
pub(in crate::relativity) struct Lookout {
    /// It holds while the body is left alone, and the scenery keeps this `revision`.
    handover: Option<Handover>,
    revision: u64,
    /// All that can act on it within `radius` of `centre`, by the index of this `edition`.
    pub(super) near: Vec<Neighbour>,
    centre: DVec3,
    radius: f64,
    edition: Option<u64>,
    /// The sum of their pulls.
    pull: f64,
    /// The sum of the sizes of the blocks' forces, after the last step.
    pub(super) strain: f64,
    /// The longest step that is likely to be accurate.
    pub(super) stride: f64,
}

impl Lookout {
    pub fn new() -> Self {
        Self {
            handover: None,
            revision: 0,
            near: Vec::with_capacity(16),
            centre: DVec3::ZERO,
            radius: 0.0,
            edition: None,
            pull: 0.0,
            strain: 0.0,
            stride: f64::INFINITY,
        }
    }

    /// The body's motion has changed.
    pub fn alert(&mut self) {
        self.handover = None;
    }

    /// The body's size or place has changed.
    pub fn forget(&mut self) {
        (self.handover, self.edition) = (None, None);
    }

    /// Says whether it is known that nothing acts for the next `span`.
    #[inline]
    pub(super) fn pass_clear_time(&mut self, scenery: &Scenery, span: f64) -> bool {
        match &mut self.handover {
            Some(Handover { outlook: Outlook { is_free: true, limit, .. }, .. })
                if self.revision == scenery.revision && *limit > span =>
            {
                *limit -= span;
                true
            }
            _ => false,
        }
    }

    pub(super) fn hand_over(&mut self, scenery: &Scenery, handover: Handover) {
        (self.handover, self.revision) = (Some(handover), scenery.revision);
    }

    /// If anything has changed since the last tick, there is none, and every block is in reach again.
    pub(super) fn take_over(&mut self, scenery: &Scenery) -> Option<Handover> {
        let handover = self.handover.take().filter(|_| self.revision == scenery.revision);
        if handover.is_none() {
            self.near.iter_mut().for_each(|it| it.out_of_reach_until = f64::NEG_INFINITY);
        }
        handover
    }

    /// The most that the body is expected to accelerate by.
    pub(super) fn acceleration(&self, thrust: f64) -> f64 {
        thrust + self.pull + self.strain
    }

    /// Brings the list of near blocks up to date, and says for how long it will be right.
    pub(super) fn look_round(
        &mut self,
        scenery: &Scenery,
        visitor: &Visitor,
        thrust: f64,
        span: f64,
    ) -> f64 {
        let (position, speed) = (visitor.event.position, visitor.frame.velocity().length());
        let (light, life) = (visitor.frame.light.speed, LIST_LIFE.max(span / 8.0));
        // A list's own pulls can spoil it at once. The second allows for them.
        for _ in 0..2 {
            let (acceleration, room) =
                (self.acceleration(thrust), self.radius - position.distance(self.centre));
            let time = time_to_cover(room, speed, acceleration).max(room / light);
            if self.edition == Some(scenery.edition) && time > life / 8.0 {
                return time;
            }
            let travel = (speed + acceleration * life / 2.0).min(light) * life;
            (self.centre, self.radius) = (position, travel.max(1e-9));
            let size = visitor.form.arm() + visitor.form.radius();
            self.near.clear();
            self.pull = 0.0;
            scenery.search(position, self.radius, size, |id| {
                let out_of_reach_until = f64::NEG_INFINITY;
                self.near.push(Neighbour { id, can_act: false, out_of_reach_until });
                self.pull += scenery.blocks[id].material.pull.abs();
            });
            self.edition = Some(scenery.edition);
        }
        life / 8.0
    }
}
