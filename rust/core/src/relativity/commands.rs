//! Commands and queries for blocks.

use glam::DVec3;

use super::{BlockId, Event, KinematicState, Leg, Material, Shape, Spacetime};
use crate::{Limits, OutOfRange};

impl Spacetime {
    /// Changes a block's shape at once, everywhere.
    pub fn set_shape(&mut self, id: BlockId, shape: Shape) {
        self.block_set.blocks[id].shape = shape;
        self.block_set.invalidate();
    }

    /// Changes a block's force at once, everywhere.
    pub fn set_material(&mut self, id: BlockId, material: Material) -> Result<(), OutOfRange> {
        material.validate()?;
        self.block_set.blocks[id].material = material;
        self.block_set.invalidate();
        Ok(())
    }

    /// Has a block change its thrust after `delay`, and cancels what was planned for later.
    pub fn plan_thrust(
        &mut self,
        id: BlockId,
        thrust: DVec3,
        delay: f64,
    ) -> Result<(), OutOfRange> {
        let leg = Leg { thrust, ..self.leg_after(id, delay)? };
        self.plan(id, &[leg])
    }

    /// Has a block stop after `delay`, and go from there to `target` in `duration`: with constant
    /// thrust for half the way, and the opposite for the rest. Later plans are cancelled.
    pub fn plan_move(
        &mut self,
        id: BlockId,
        target: DVec3,
        duration: f64,
        delay: f64,
    ) -> Result<(), OutOfRange> {
        let start =
            KinematicState { proper_velocity: DVec3::ZERO, ..self.leg_after(id, delay)?.motion };
        let half_way = (Limits::COORDINATE.check_each("point", target)? - start.position) / 2.0;
        let light_time = half_way.length() / self.light.speed;
        let soonest = (2.002 * light_time).max(1e-3);
        let half_time = Limits::between(soonest, 1e9).check("duration", duration)? / 2.0;
        let push = 2.0 * half_way / ((half_time - light_time) * (half_time + light_time));
        let out = Leg { motion: start, thrust: start.rotation.inverse() * push };
        let home = Leg { motion: out.after(self.light, half_time), thrust: -out.thrust };
        let end = KinematicState {
            position: target,
            proper_velocity: DVec3::ZERO,
            rotation: start.rotation,
            ..home.after(self.light, half_time)
        };
        self.plan(id, &[out, home, Leg::coasting(end)])
    }

    /// The distance from `event` to a block's surface, in the rest frame of the block's retarded
    /// state.
    pub fn distance(&self, id: BlockId, event: Event) -> f64 {
        let (block, mut spare) = (&self.block_set.blocks[id], None);
        let retarded_state = block.retarded_state(event, &mut spare);
        let place = retarded_state.frame.to_rest(event - retarded_state.origin).position;
        block.shape.distance(retarded_state.axes.mul_transpose_vec3(place))
    }

    /// The blocks that may have moved in the last tick.
    pub fn moving_blocks(&self) -> impl Iterator<Item = BlockId> {
        self.block_set.blocks.iter().filter(|(_, block)| !block.is_at_rest()).map(|(id, _)| id)
    }

    fn leg_after(&self, id: BlockId, delay: f64) -> Result<Leg, OutOfRange> {
        let delay = Limits::between(0.0, 1e9).check("delay", delay)?;
        Ok(self.path(id).at(self.light, self.time + delay))
    }

    fn plan(&mut self, id: BlockId, legs: &[Leg]) -> Result<(), OutOfRange> {
        legs.iter().try_for_each(Leg::validate)?;
        let block = &mut self.block_set.blocks[id];
        // Too long a plan would push the present out of the bounded path.
        let ahead = self.time..legs[0].motion.time;
        let planned = block.path().legs().filter(|leg| ahead.contains(&leg.motion.time)).count();
        Limits::between(0.0, 256.0).check("the number of planned changes", planned as f64)?;
        legs.iter().for_each(|&leg| block.command(self.light, leg));
        self.block_set.note_change(id, self.time);
        Ok(())
    }
}
