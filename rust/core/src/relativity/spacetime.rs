//! Bodies and blocks that share one speed of light and one clock.

use glam::DVec3;
use slotmap::new_key_type;

use super::block::Block;
use super::block_set::BlockSet;
use super::bodies::{Bodies, BodyBatch};
use super::body::{Placement, RelativisticBody};
use super::tick::TickParams;
use super::{
    Contact, ContactEvent, ContactShape, Event, KinematicState, Leg, Light, Material, Shape,
    Worldline,
};
use crate::{Limits, OutOfRange};

new_key_type! {
    /// Names a body in one [`Spacetime`].
    pub struct BodyId;
    /// Names a block in one [`Spacetime`].
    pub struct BlockId;
}

/// A body or a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mover {
    /// A body, which blocks push.
    Body(BodyId),
    /// A block, which moves only as it is commanded.
    Block(BlockId),
}

impl From<BodyId> for Mover {
    fn from(id: BodyId) -> Self {
        Self::Body(id)
    }
}

impl From<BlockId> for Mover {
    fn from(id: BlockId) -> Self {
        Self::Block(id)
    }
}

/// One world. Like a slice, it panics if it is asked for an id that it does not have.
///
/// The time in a [`Leg`] that is passed in makes no difference: the leg starts now.
#[derive(Debug)]
pub struct Spacetime {
    pub(super) light: Light,
    pub(super) time: f64,
    pub(super) bodies: Bodies,
    pub(super) block_set: BlockSet,
}

impl Spacetime {
    /// An empty spacetime, at time zero.
    pub fn new(light: Light) -> Self {
        Self { light, time: 0.0, bodies: Bodies::new(), block_set: BlockSet::default() }
    }

    /// Its speed of light.
    pub fn light(&self) -> Light {
        self.light
    }

    /// The world's clock.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Changes the speed of light. Keeps every proper velocity, so that all stays slower than
    /// light, and discards every past.
    pub fn set_light(&mut self, light: Light) {
        let (old, now) = (std::mem::replace(&mut self.light, light), self.time);
        for block in self.block_set.blocks.values_mut() {
            let path = block.path().clone();
            block.restart(light, limited(light, path.at(old, now)));
            let plan = path.legs().filter(|leg| leg.motion.time > now);
            plan.for_each(|&leg| block.command(light, limited(light, leg)));
        }
        for body in self.bodies.values_mut() {
            body.restart(limited(light, body.leg), body.placement);
        }
        self.block_set.invalidate();
    }

    /// Sets the clock, and moves nothing.
    pub fn set_time(&mut self, time: f64) -> Result<(), OutOfRange> {
        let shift = Limits::TIME.check("time", time)? - self.time;
        self.time = time;
        self.block_set.blocks.values_mut().for_each(|block| block.shift_time(shift));
        for body in self.bodies.values_mut() {
            body.leg.motion.time = time;
            body.path.motions_mut().for_each(|motion| motion.time += shift);
        }
        self.block_set.invalidate();
        Ok(())
    }

    /// Lets `span` seconds pass, or none at the end of the clock's range. Bodies keep as much of
    /// their past as someone at `observer` has still to see.
    pub fn advance(&mut self, span: f64, observer: Option<DVec3>) {
        self.advance_with(span, observer, |batch, _| batch);
    }

    /// As [`Self::advance`], with the same result to the bit, but on two threads if there is enough
    /// to do. `lend` is then to hand the [`BodyBatch`] to another thread, call its second argument,
    /// and give them back. What it leaves undone is done afterwards.
    pub fn advance_with(
        &mut self,
        span: f64,
        observer: Option<DVec3>,
        lend: impl FnOnce(BodyBatch, &mut dyn FnMut()) -> BodyBatch,
    ) {
        let span = span.max(0.0).min(Limits::TIME.max() - self.time);
        let (light, end) = (self.light, self.time + span);
        self.block_set.prepare(self.time, end);
        let observer = observer.map(|position| Event::new(end, position));
        self.bodies.step(TickParams { light, span, end, observer }, &mut self.block_set, lend);
        self.time = end;
    }

    /// Takes the next contact event from the queue. Each body's events are in order.
    pub fn next_contact_event(&mut self) -> Option<ContactEvent> {
        self.bodies.next_contact_event()
    }

    /// Adds a body that has coasted until now.
    pub fn add_body(
        &mut self,
        leg: Leg,
        contact_shape: ContactShape,
    ) -> Result<BodyId, OutOfRange> {
        let leg = self.starting_now(leg)?;
        Ok(self.bodies.insert(RelativisticBody::new(leg, contact_shape)))
    }

    /// Adds a block that has coasted until now.
    pub fn add_block(
        &mut self,
        leg: Leg,
        shape: Shape,
        material: Material,
    ) -> Result<BlockId, OutOfRange> {
        material.validate()?;
        let block = Block::new(self.light, self.starting_now(leg)?, shape, material);
        self.block_set.invalidate();
        Ok(self.block_set.blocks.insert(block))
    }

    /// Removes a body or block at once, everywhere.
    pub fn remove(&mut self, mover: impl Into<Mover>) {
        match mover.into() {
            Mover::Body(id) => self.bodies.remove(id),
            Mover::Block(id) => {
                self.block_set.blocks.remove(id);
                self.block_set.invalidate();
            }
        }
    }

    /// Its motion and thrust now.
    #[inline]
    pub fn leg(&self, mover: impl Into<Mover>) -> Leg {
        match mover.into() {
            Mover::Body(id) => self.bodies[id].leg,
            Mover::Block(id) => self.block_set.blocks[id].path().at(self.light, self.time),
        }
    }

    /// Its past, as far as that is kept, and its future, as far as that is known.
    pub fn path(&self, mover: impl Into<Mover>) -> &Worldline {
        match mover.into() {
            Mover::Body(id) => &self.bodies[id].path,
            Mover::Block(id) => self.block_set.blocks[id].path(),
        }
    }

    /// Changes its motion or thrust from now on, and cancels a block's plans.
    ///
    /// Others learn of it at the speed of light. But if its position changes, or a block's rotation,
    /// it loses its past, and acts at once as if it had always coasted so.
    pub fn edit(
        &mut self,
        mover: impl Into<Mover>,
        change: impl FnOnce(&mut Leg),
    ) -> Result<(), OutOfRange> {
        let mover = mover.into();
        let (before, mut leg) = (self.leg(mover), self.leg(mover));
        change(&mut leg);
        let leg = self.starting_now(leg)?;
        let has_jumped = leg.motion.position != before.motion.position;
        match mover {
            Mover::Body(id) if has_jumped => self.bodies[id].restart(leg, Placement::Placed),
            Mover::Body(id) if leg != before => self.bodies[id].command(leg),
            Mover::Body(_) => {}
            Mover::Block(id) => {
                let block = &mut self.block_set.blocks[id];
                if has_jumped || leg.motion.rotation != before.motion.rotation {
                    block.restart(self.light, leg);
                } else if leg != before || block.path().last().motion.time > self.time {
                    block.command(self.light, leg);
                } else {
                    return Ok(());
                }
                self.block_set.note_change(id, self.time);
            }
        }
        Ok(())
    }

    /// Changes a body's contact shape.
    pub fn set_contact_shape(&mut self, id: BodyId, contact_shape: ContactShape) {
        let body = &mut self.bodies[id];
        (body.contact_shape, body.placement) = (contact_shape, Placement::Placed);
        body.neighbour_cache.invalidate_all();
    }

    /// A body's angular velocity about its own axes, in radians per second of proper time.
    pub fn spin(&self, id: BodyId) -> DVec3 {
        self.bodies[id].spin
    }

    /// Changes [`Self::spin`].
    pub fn set_spin(&mut self, id: BodyId, spin: DVec3) -> Result<(), OutOfRange> {
        let body = &mut self.bodies[id];
        body.spin = Self::SPIN.check_each("spin", spin)?;
        body.neighbour_cache.invalidate_step();
        Ok(())
    }

    /// The valid values of each component of [`Self::spin`].
    pub const SPIN: Limits = Limits::between(-1e3, 1e3);

    /// A body's contacts at the end of the last tick.
    pub fn contacts(&self, id: BodyId) -> &[Contact] {
        &self.bodies[id].contacts
    }

    pub(super) fn starting_now(&self, leg: Leg) -> Result<Leg, OutOfRange> {
        let leg = Leg { motion: KinematicState { time: self.time, ..leg.motion }, ..leg };
        leg.validate()?;
        Ok(limited(self.light, leg))
    }
}

pub(super) fn limited(light: Light, mut leg: Leg) -> Leg {
    let velocity = &mut leg.motion.proper_velocity;
    *velocity = velocity.clamp_length_max(light.top_proper_speed());
    leg
}
