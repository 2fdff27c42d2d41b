//! The hot loop: read a block of ships, work out their gravity, and apply it.

use std::ops::Range;

use cozy_physics_core::gravity::{Dominance, Snapshot};
use glam::{DAffine3, DVec3, Vec3A};
use godot::prelude::*;

use super::{EngineLimits, Fleet, Footing, Ship, is_simulated};
use crate::engine::fast_calls::{BLOCK, FastCalls, ShipReading, Watched};
use crate::engine::{Dimension, Handle};
use crate::gravity::Sky;
use crate::gravity::roster::Roster;
use crate::world::Clock;

/// How many ships ahead a node is fetched into the cache.
const LOOK_AHEAD: usize = 6;

/// Which ships to pull.
#[derive(Clone, Copy)]
pub enum Pull<'a> {
    /// All of them, for a new step.
    Everyone { nodes_are_stale: bool },
    /// These, in place of the force that is already queued for the same step.
    Only(&'a [InstanceId]),
    /// None: takes back all that is queued.
    Withdraw,
}

/// Told `(ship, from, to)` of each change of a dominant body.
type OnHandOver<'a> = &'a mut dyn FnMut(InstanceId, Option<InstanceId>, Option<InstanceId>);

/// What is the same for every ship of one pull.
struct Pass<'a, D: Dimension> {
    whom: Pull<'a>,
    snapshot: &'a Snapshot,
    roster: &'a Roster<D>,
    calls: FastCalls<D>,
    collision_mask: u32,
    force_scale: f32,
    /// The step that the nodes show the end of, if one has just been taken and another follows.
    step_taken: Option<f32>,
    steps_per_second: f32,
    is_jolt: bool,
    on_hand_over: OnHandOver<'a>,
}

/// The working arrays of one block.
struct Block<D: Dimension> {
    readings: [ShipReading<D>; BLOCK],
    points: [DVec3; BLOCK],
    accelerations: [DVec3; BLOCK],
    dominances: [Dominance; BLOCK],
    forces: [(Rid, D::Vector); BLOCK],
    /// The parent that was last checked, and whether it is unmoved. Neighbours mostly share one.
    last_parent: Option<(Handle<D::Spatial>, bool)>,
}

impl<D: Dimension> Block<D> {
    fn new() -> Self {
        Self {
            readings: [ShipReading::default(); BLOCK],
            points: [DVec3::ZERO; BLOCK],
            accelerations: [DVec3::ZERO; BLOCK],
            dominances: [Dominance::default(); BLOCK],
            forces: [(Rid::Invalid, D::Vector::default()); BLOCK],
            last_parent: None,
        }
    }
}

impl<D: Dimension> Fleet<D> {
    /// Queues gravity for the coming step.
    pub fn pull(
        &mut self,
        whom: Pull,
        sky: &mut Sky<D>,
        collision_mask: u32,
        clock: &Clock,
        on_hand_over: OnHandOver,
    ) {
        if std::mem::replace(&mut self.removals, sky.removals()) != sky.removals() {
            for ship in self.ships.values_mut() {
                ship.dominance =
                    Dominance::of(ship.dominant.and_then(|it| sky.roster().index_of(it)));
            }
        }
        let (snapshot, roster) = sky.now_with_roster();
        let is_new_step =
            matches!(whom, Pull::Everyone { nodes_are_stale: false }) && clock.lead() > 0.0;
        let mut pass = Pass {
            whom,
            snapshot,
            roster,
            calls: FastCalls::get(),
            collision_mask,
            force_scale: clock.force_scale() as f32,
            step_taken: is_new_step.then_some(clock.step_taken() as f32),
            steps_per_second: clock.lead().recip() as f32,
            is_jolt: D::is_jolt(),
            on_hand_over,
        };
        let mut block = Block::new();
        if let Pull::Only(ships) = whom {
            for ship in ships {
                if let Some(index) = self.ships.get_index_of(ship) {
                    self.pull_block(index..index + 1, &mut pass, &mut block);
                }
            }
        } else {
            self.blocks().for_each(|range| self.pull_block(range, &mut pass, &mut block));
        }
    }

    /// The engine calls of a pull and nothing else: the floor that the benchmark reports.
    pub fn make_bare_calls(&mut self) {
        let (calls, mut block) = (FastCalls::get(), Block::new());
        for range in self.blocks() {
            self.read_block(range.clone(), &calls, &mut block);
            for (force, index) in block.forces.iter_mut().zip(range.clone()) {
                *force = (self.ships[index].rid, D::narrow(DVec3::X * 1e-9));
            }
            calls.apply_central_forces(&block.forces[..range.len()]);
        }
    }

    fn blocks(&self) -> impl Iterator<Item = Range<usize>> + use<D> {
        let count = self.ships.len();
        (0..count).step_by(BLOCK).map(move |start| start..count.min(start + BLOCK))
    }

    fn read_block(&mut self, range: Range<usize>, calls: &FastCalls<D>, block: &mut Block<D>) {
        for (index, reading) in range.zip(&mut block.readings) {
            if let Some((_, upcoming)) = self.ships.get_index(index + LOOK_AHEAD) {
                upcoming.node.prefetch();
            }
            let ship = &mut self.ships[index];
            let local_is_global = match (&ship.footing, block.last_parent) {
                (Footing::None, _) => true,
                (Footing::Offset, _) => false,
                (&Footing::Unmoved(parent), Some((last, unmoved))) if parent == last => unmoved,
                (&Footing::Unmoved(parent), _) => {
                    let unmoved = calls.global_pose(parent) == Some(DAffine3::IDENTITY);
                    block.last_parent.insert((parent, unmoved)).1
                }
            };
            calls.read_ship(&mut ship.node, local_is_global, reading);
        }
    }

    fn pull_block(&mut self, range: Range<usize>, pass: &mut Pass<D>, block: &mut Block<D>) {
        self.read_block(range.clone(), &pass.calls, block);
        let (count, ships) = (range.len(), &mut self.ships[range]);
        for (i, ship) in ships.values().enumerate() {
            (block.points[i], block.dominances[i]) =
                (ship.centre(&block.readings[i], pass.whom), ship.dominance);
        }

        let (accelerations, dominances) =
            (&mut block.accelerations[..count], &mut block.dominances[..count]);
        self.batch.evaluate(pass.snapshot, &block.points[..count], accelerations, dominances);

        let mut pushed = 0;
        for (i, ship) in ships.values_mut().enumerate() {
            let gravity = block.accelerations[i].as_vec3a();
            let force = ship.queue(
                &block.readings[i],
                gravity,
                block.dominances[i],
                pass,
                &mut self.limits,
            );
            // A zero force would still wake the body.
            block.forces[pushed] = (ship.rid, D::narrow(force.as_dvec3()));
            pushed += usize::from(force != Vec3A::ZERO);
        }
        pass.calls.apply_central_forces(&block.forces[..pushed]);
    }
}

/// The full mask takes in even a ship that is on no layer.
#[inline]
pub fn is_in_mask<D: Dimension>(
    calls: &FastCalls<D>,
    ship: &mut Watched<D::RigidBody>,
    mask: u32,
) -> bool {
    mask == u32::MAX || calls.collision_layer(ship) & mask != 0
}

impl<D: Dimension> Ship<D> {
    /// The point at which gravity is measured.
    #[inline]
    fn centre(&self, reading: &ShipReading<D>, whom: Pull) -> DVec3 {
        let mut origin = D::widen(reading.origin);
        if matches!(whom, Pull::Everyone { nodes_are_stale: true })
            && self.queued
            && !reading.frozen
        {
            origin = D::server_position(self.rid);
        }
        if let Some(mass_centre) = self.mass_centre {
            let pose = FastCalls::<D>::get().global_pose(self.node.handle());
            origin += pose.unwrap_or_default().matrix3 * mass_centre.as_dvec3();
        }
        origin + self.debt.offset().as_dvec3()
    }

    /// Records what the ship is to feel, and returns the force to add for that.
    #[inline]
    fn queue(
        &mut self,
        reading: &ShipReading<D>,
        gravity: Vec3A,
        dominance: Dominance,
        pass: &mut Pass<D>,
        limits: &mut EngineLimits,
    ) -> Vec3A {
        let origin = D::widen(reading.origin).as_vec3a();
        let (id, velocity) =
            (self.node.handle().id(), D::widen(reading.linear_velocity).as_vec3a());
        let gravity = gravity * reading.gravity_scale as f32;
        let repayment = pass
            .step_taken
            .filter(|_| self.queued && gravity != Vec3A::ZERO)
            .and_then(|step| self.debt.settle(self.origin.into(), origin, velocity, step));
        // A ship that has just coasted is in the engine's hands, which saves two calls to find out.
        // Jolt is asked all the same, since it logs an error for one that has only just left them.
        let coasted = repayment.is_some() && origin != self.origin.into();
        if reading.frozen || ((!coasted || pass.is_jolt) && !self.is_simulated(&pass.calls)) {
            self.retrieve_unspent();
            return Vec3A::ZERO;
        }

        limits.check_speed(id, velocity);
        let mut force = Vec3A::ZERO;
        if !matches!(pass.whom, Pull::Withdraw)
            && is_in_mask(&pass.calls, &mut self.node, pass.collision_mask)
        {
            if dominance != self.dominance || dominance.body().is_some() != self.dominant.is_some()
            {
                self.hand_over(dominance, pass);
            }
            let repayment = repayment.map_or(Vec3A::ZERO, |change| change * pass.steps_per_second);
            let wanted = (gravity * pass.force_scale + repayment) * reading.mass as f32;
            if limits.allows(id, gravity, wanted)
                && (coasted || !pass.calls.has_custom_integrator(&mut self.node))
            {
                force = wanted;
            }
        }
        let is_replacement = self.queued && !matches!(pass.whom, Pull::Everyone { .. });
        let added = if is_replacement { force - Vec3A::from(self.force) } else { force };
        (self.queued, self.force, self.origin) = (true, force.into(), origin.into());
        added
    }

    #[inline]
    fn is_simulated(&mut self, calls: &FastCalls<D>) -> bool {
        calls.can_process(&mut self.node)
            || self.node.handle().get().is_some_and(|it| is_simulated::<D>(&it))
    }

    #[cold]
    fn hand_over(&mut self, dominance: Dominance, pass: &mut Pass<D>) {
        let dominant = dominance.body().map(|body| pass.roster.node(body).id());
        (pass.on_hand_over)(self.node.handle().id(), self.dominant, dominant);
        (self.dominance, self.dominant) = (dominance, dominant);
    }
}
