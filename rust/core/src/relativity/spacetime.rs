//! Bodies and blocks that share one speed of light and one clock.

use glam::DVec3;
use slotmap::new_key_type;

use super::block::Block;
use super::bodies::{Bodies, BodyBatch};
use super::body::{Arrival, Body};
use super::flight::Terms;
use super::scenery::Scenery;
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
    /// It is pushed by blocks.
    Body(BodyId),
    /// It follows its commands, and nothing else.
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
    pub(super) scenery: Scenery,
}

impl Spacetime {
    /// An empty one, at time zero.
    pub fn new(light: Light) -> Self {
        Self { light, time: 0.0, bodies: Bodies::new(), scenery: Scenery::default() }
    }

    /// Its speed of light.
    pub fn light(&self) -> Light {
        self.light
    }

    /// The world's clock.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Keeps every proper velocity, so that all stays slower than light, and forgets every past.
    pub fn set_light(&mut self, light: Light) {
        let (old, now) = (std::mem::replace(&mut self.light, light), self.time);
        for block in self.scenery.blocks.values_mut() {
            let path = block.path().clone();
            block.restart(light, limited(light, path.at(old, now)));
            let plan = path.legs().filter(|leg| leg.motion.time > now);
            plan.for_each(|&leg| block.command(light, limited(light, leg)));
        }
        for body in self.bodies.values_mut() {
            body.restart(limited(light, body.leg), body.arrival);
        }
        self.scenery.upset();
    }

    /// Sets the clock, and moves nothing.
    pub fn set_time(&mut self, time: f64) -> Result<(), OutOfRange> {
        let shift = Limits::TIME.check("time", time)? - self.time;
        self.time = time;
        self.scenery.blocks.values_mut().for_each(|block| block.shift_time(shift));
        for body in self.bodies.values_mut() {
            body.leg.motion.time = time;
            body.path.motions_mut().for_each(|motion| motion.time += shift);
        }
        self.scenery.upset();
        Ok(())
    }

    /// Lets `span` seconds pass, or none at the end of the clock's range. Bodies keep as much of
    /// their past as someone at `watcher` has still to see.
    pub fn advance(&mut self, span: f64, watcher: Option<DVec3>) {
        self.advance_with(span, watcher, |flights, _| flights);
    }

    /// As [`Self::advance`], with the same result to the bit, but on two threads if there is enough
    /// to do. `lend` is then to hand the [`BodyBatch`] to another thread, call its second argument,
    /// and give them back. What it leaves undone is done afterwards.
    pub fn advance_with(
        &mut self,
        span: f64,
        watcher: Option<DVec3>,
        lend: impl FnOnce(BodyBatch, &mut dyn FnMut()) -> BodyBatch,
    ) {
        let span = span.max(0.0).min(Limits::TIME.max() - self.time);
        let (light, end) = (self.light, self.time + span);
        self.scenery.prepare(self.time, end);
        let watcher = watcher.map(|position| Event::new(end, position));
        self.bodies.step(Terms { light, span, end, watcher }, &mut self.scenery, lend);
        self.time = end;
    }

    /// Takes the next of the things that have befallen the bodies. Each body's are in order.
    pub fn next_contact_event(&mut self) -> Option<ContactEvent> {
        self.bodies.next_contact_event()
    }

    /// Adds a body that has coasted until now.
    pub fn add_body(&mut self, leg: Leg, form: ContactShape) -> Result<BodyId, OutOfRange> {
        let leg = self.starting_now(leg)?;
        Ok(self.bodies.insert(Body::new(leg, form)))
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
        self.scenery.upset();
        Ok(self.scenery.blocks.insert(block))
    }

    /// Takes it out at once, everywhere.
    pub fn remove(&mut self, mover: impl Into<Mover>) {
        match mover.into() {
            Mover::Body(id) => self.bodies.remove(id),
            Mover::Block(id) => {
                self.scenery.blocks.remove(id);
                self.scenery.upset();
            }
        }
    }

    /// Its motion and thrust now.
    #[inline]
    pub fn leg(&self, mover: impl Into<Mover>) -> Leg {
        match mover.into() {
            Mover::Body(id) => self.bodies[id].leg,
            Mover::Block(id) => self.scenery.blocks[id].path().at(self.light, self.time),
        }
    }

    /// Its past, as far as that is kept, and its future, as far as that is known.
    pub fn path(&self, mover: impl Into<Mover>) -> &Worldline {
        match mover.into() {
            Mover::Body(id) => &self.bodies[id].path,
            Mover::Block(id) => self.scenery.blocks[id].path(),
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
            Mover::Body(id) if has_jumped => self.bodies[id].restart(leg, Arrival::Placed),
            Mover::Body(id) if leg != before => self.bodies[id].command(leg),
            Mover::Body(_) => {}
            Mover::Block(id) => {
                let block = &mut self.scenery.blocks[id];
                if has_jumped || leg.motion.rotation != before.motion.rotation {
                    block.restart(self.light, leg);
                } else if leg != before || block.path().last().motion.time > self.time {
                    block.command(self.light, leg);
                } else {
                    return Ok(());
                }
                self.scenery.note_change(id, self.time);
            }
        }
        Ok(())
    }

    /// Changes what a body touches with.
    pub fn set_contact_shape(&mut self, id: BodyId, form: ContactShape) {
        let body = &mut self.bodies[id];
        (body.form, body.arrival) = (form, Arrival::Placed);
        body.lookout.forget();
    }

    /// A body's steering: radians for each second of its own, about its own axes.
    pub fn spin(&self, id: BodyId) -> DVec3 {
        self.bodies[id].spin
    }

    /// Changes [`Self::spin`].
    pub fn set_spin(&mut self, id: BodyId, spin: DVec3) -> Result<(), OutOfRange> {
        let body = &mut self.bodies[id];
        body.spin = Self::SPIN.check_each("spin", spin)?;
        body.lookout.alert();
        Ok(())
    }

    /// What each component of [`Self::spin`] may be.
    pub const SPIN: Limits = Limits::between(-1e3, 1e3);

    /// What a body touched when the last tick ended.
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
