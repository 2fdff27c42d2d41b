//! Finding the ships that may be coming to rest: those that are slow, and lie on something.

use cozy_physics_core::frame::Frame;
use cozy_physics_core::landing::{RestConstraint, SleepThresholds};
use glam::DVec3;
use godot::prelude::InstanceId;
use indexmap::IndexMap;

use super::Lodging;
use crate::engine::{Dimension, Handle, short_fall};
use crate::world::World;

/// Feeling for a floor is a query of the engine's, so few are made on one tick.
const PROBES_PER_TICK: usize = 32;
/// One that finds none waits twice as long each time: up to two to this power of beats.
const MOST_DOUBLINGS: u8 = 4;

struct Candidate {
    body: Option<usize>,
    /// Its acceleration over the ground if it were let go, in the ground's axes.
    falling: DVec3,
    /// The way that it went when it broke its hold, while it keeps on. In the ground's axes.
    escape: DVec3,
    tries: u8,
    /// The beats on which it was last seen to be slow, and is next to be tried.
    seen: u64,
    due: u64,
}

pub(super) struct Candidates<D: Dimension> {
    slow: IndexMap<Handle<D::RigidBody>, Candidate>,
    beats: u64,
    /// The first that has not had its turn since the last beat.
    next: usize,
    /// Kept for its memory.
    grounds: Vec<Option<Frame>>,
}

impl<D: Dimension> Default for Candidates<D> {
    fn default() -> Self {
        Self { slow: IndexMap::new(), beats: 0, next: 0, grounds: Vec::new() }
    }
}

impl<D: Dimension> Candidates<D> {
    /// Gives a ship that has broken its hold at this `velocity` the time to gather speed.
    pub fn let_go(&mut self, ship: Handle<D::RigidBody>, velocity: DVec3) {
        if let Some(candidate) = self.slow.get_mut(&ship) {
            (candidate.tries, candidate.due) = (0, self.beats + 2);
            candidate.escape = velocity.normalize_or_zero();
        }
    }
}

impl<D: Dimension> World<D> {
    /// Goes by what the last pull saw, and so needs no engine call for a ship in flight.
    pub(super) fn find_slow_ships(&mut self) {
        let (step, lag) = (self.clock.step_taken(), self.lag());
        let Candidates { slow, beats, next, grounds } = &mut self.parking.candidates;
        (*beats, *next) = (*beats + 1, 0);
        grounds.clear();
        grounds.resize(self.celestials.registry().len() + 1, None);
        let mut swept = None;
        for seen in self.fleet.sightings() {
            let Some(ground) = grounds.get_mut(seen.body.map_or(0, |body| body + 1)) else {
                continue;
            };
            let ground =
                ground.get_or_insert_with(|| self.celestials.ground(seen.body, 0.0).after(-step));
            let slip = seen.velocity + ground.origin.acceleration * lag
                - ground.velocity_at(seen.position);
            if slip.length_squared()
                > (seen.acceleration - ground.origin.acceleration).length_squared()
            {
                continue;
            }
            let falling =
                ground.apparent(ground.point_in(seen.position), DVec3::ZERO, seen.acceleration);
            let is_fast = ground.velocity_at(seen.position).length() > falling.length();
            if is_fast && !slow.contains_key(&seen.ship) {
                swept = swept.or(seen.ship.get().filter(D::is_swept).map(|_| seen.ship.id()));
            }
            let calm = SleepThresholds::new(falling.length(), 0.0);
            if let Some(lodging) = self.parking.lodgings.get_mut(&seen.ship) {
                lodging.falling = Some(falling);
            } else if slip.length() >= calm.speed {
                continue;
            }
            let known = slow.get(&seen.ship).map(|it| (it.escape, it.tries, it.due));
            let (mut escape, tries, mut due) = known.unwrap_or_default();
            // A slow rover would otherwise be held anew twice a second.
            if ground.vector_in(slip).dot(escape) > calm.speed / 5.0 {
                due = due.max(*beats + 1);
            } else if due <= *beats {
                escape = DVec3::ZERO;
            }
            let body = seen.body;
            slow.insert(seen.ship, Candidate { body, falling, escape, tries, seen: *beats, due });
        }
        slow.retain(|_, candidate| candidate.seen == *beats);
        swept.into_iter().for_each(|ship| self.fleet.limits.report_sweep(ship));
        self.lodge_jointed_ships();
    }

    /// Gives a berth to some of the slow ships that have a floor under them.
    pub(super) fn try_candidates(&mut self) {
        let mut probes = 0;
        while probes < PROBES_PER_TICK {
            let Candidates { slow, beats, next, .. } = &mut self.parking.candidates;
            let Some((&ship, candidate)) = slow.get_index_mut(*next) else { return };
            *next += 1;
            if candidate.due > *beats || self.parking.lodgings.contains_key(&ship) {
                continue;
            }
            candidate.due = *beats + (1 << candidate.tries);
            candidate.tries = MOST_DOUBLINGS.min(candidate.tries + 1);
            probes += 1;
            let body = candidate.body.filter(|&body| body < self.celestials.registry().len());
            let drop = short_fall(self.celestials.ground(body, 0.0).vector_out(candidate.falling));
            self.try_candidate(ship, drop);
        }
    }

    fn try_candidate(&mut self, ship: Handle<D::RigidBody>, drop: DVec3) -> Option<()> {
        let mut node = ship.get().filter(|_| self.fleet.is_flying(ship.id()))?;
        let floor = if D::is_vehicle(&node) { None } else { D::floor_under(&mut node, drop)?.body };
        self.watch_floor(floor);
        if self.parking.floors.note_rider(ship.id(), floor) {
            self.parking.candidates.let_go(ship, DVec3::ZERO);
            return None;
        }
        self.lodge(ship, true, floor)
    }

    /// A hull that stands on jointed legs touches no floor.
    fn lodge_jointed_ships(&mut self) {
        let (slow, lodgings) = (&self.parking.candidates.slow, &self.parking.lodgings);
        let is_lodged = |ship: &Handle<D::RigidBody>| lodgings.contains_key(ship);
        if !self.warp.has_joints() || lodgings.is_empty() || slow.keys().all(is_lodged) {
            return;
        }
        let groups = self.warp.groups(slow.keys().copied().collect());
        let borne = groups.into_iter().filter(|group| group.iter().any(is_lodged)).flatten();
        for ship in borne.filter(|ship| !is_lodged(ship)).collect::<Vec<_>>() {
            self.lodge(ship, false, None);
        }
    }

    fn lodge(
        &mut self,
        ship: Handle<D::RigidBody>,
        is_borne: bool,
        floor: Option<InstanceId>,
    ) -> Option<()> {
        let &Candidate { body, falling, .. } = self.parking.candidates.slow.get(&ship)?;
        body.is_none_or(|body| body < self.celestials.registry().len()).then_some(())?;
        let pose = D::global_pose(&ship.get().filter(D::can_sleep)?.upcast());
        let berth = RestConstraint::tentative(self.celestials.ground(body, 0.0).pose_in(pose));
        let planet = body.map(|body| self.celestials.registry().node(body).id());
        self.parking.lodgings.insert(
            ship,
            Lodging { berth, planet, falling: Some(falling), is_borne, floor, is_roused: false },
        );
        Some(())
    }
}
