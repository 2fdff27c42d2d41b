//! Keeping settled ships with a ground that moves. Most need only a force, found from their velocity.

use cozy_physics_core::frame::RigidState;
use cozy_physics_core::landing::{RestStatus, SleepThresholds};
use glam::DVec3;
use godot::prelude::*;

use super::sleepers::Sleepers;
use super::{Grounds, Lodging};
use crate::engine::Dimension;
use crate::engine::fast_calls::FastCalls;
use crate::world::World;

/// Reading a ship's pose and spin doubles its cost. In a larger base than this, ships take turns.
const CHECKED_PER_TICK: usize = 256;
/// The most ticks that a ship then waits for its turn. A power of two.
const LONGEST_WAIT: usize = 8;

/// All that it takes to push a carried ship along.
#[derive(Clone, Copy)]
pub(super) struct Load {
    rid: Rid,
    planet: Option<InstanceId>,
    mass: f64,
    /// Its centre of mass, in the ground's coordinates.
    centre: DVec3,
    /// As of its last turn.
    calm: SleepThresholds,
}

impl Load {
    pub fn new(rid: Rid, mass: f64, lodging: &Lodging, shown: &RigidState) -> Self {
        let centre = lodging.berth.pose().transform_point3(shown.mass_centre);
        Self { rid, planet: lodging.planet, mass, centre, calm: lodging.calm(shown) }
    }
}

/// Whether the sleeper at `index` of `count` has its pose checked on this `tick`.
#[inline]
pub(super) fn has_its_turn(index: usize, count: usize, tick: usize) -> bool {
    let wait = count.div_ceil(CHECKED_PER_TICK).next_power_of_two().min(LONGEST_WAIT);
    (index ^ tick) & (wait - 1) == 0
}

impl<D: Dimension> World<D> {
    /// Keeps it with its ground by a force, if that is all that it needs.
    #[inline]
    pub(super) fn push_sleeper(
        &mut self,
        index: usize,
        checks_pose: bool,
        calls: &FastCalls<D>,
        grounds: &mut Grounds,
    ) -> Option<()> {
        let conveyor = grounds.conveyor_of(self, self.parking.sleepers.loads[index]?.planet)?;
        let Sleepers { nodes, records, loads, pushes, .. } = &mut self.parking.sleepers;
        let (node, load) = (&mut nodes[index].0, loads[index].as_mut()?);
        if checks_pose {
            let (lodging, shown) = (&records[index], calls.read_pose_and_spin(node));
            load.calm = lodging.calm(&shown);
            conveyor.is_in_place(&lodging.berth, &shown, load.calm).then_some(())?;
        }
        let acceleration = conveyor.push(load.centre, calls.linear_velocity(node), load.calm)?;
        pushes.push((load.rid, D::narrow(acceleration * load.mass)));
        Some(())
    }

    /// Gives it the velocity for the coming step, unless it has been disturbed.
    pub(super) fn carry_sleeper(
        &mut self,
        index: usize,
        calls: &FastCalls<D>,
        grounds: &mut Grounds,
    ) -> Option<()> {
        let (ground, _) = grounds.of(self, self.parking.sleepers.records[index].planet)?;
        let (ship, lag) = (self.parking.sleepers.nodes[index].0.handle().id(), self.lag());
        let shown = self.fleet.state_of(self.fleet.index_of(ship)?, calls)?;
        let lodging = &mut self.parking.sleepers.records[index];
        let (calm, mut state) = (lodging.calm(&shown), ground.state_in(&shown, lag));
        let carriage = lodging.berth.carry(&mut state, calm, 2.0 * lag);
        let next = ground.state_out(&state, -self.clock.lead() / 2.0);
        let node = &mut self.parking.sleepers.nodes[index].0;
        match carriage {
            RestStatus::OnCourse => calls.write_velocities(node, &next),
            RestStatus::Strayed => calls.write_state(node, &next),
            RestStatus::Stirred => return None,
        }
        Some(())
    }
}
