//! Finding the bodies that may be coming to rest: those that are slow, and lie on something.

use std::hash::Hash;

use cozy_physics_core::frame::Frame;
use cozy_physics_core::landing::{RestConstraint, SleepThresholds};
use glam::{DVec3, Vec3};
use indexmap::IndexMap;

use super::{Floors, RestEntry};
use crate::bodies::Transition;
use crate::ground::short_fall;
use crate::{Bodies, Context, Engine, Event};

/// Looking for a floor is a query of the engine's, so few are made on one tick.
const QUERIES_PER_TICK: usize = 32;
/// A body that has none waits twice as long each time, up to two to this power of scans.
const MOST_DOUBLINGS: u8 = 4;

/// A slow body. Vectors are in the axes of its ground.
struct Candidate<Id> {
    planet: Option<Id>,
    /// Its acceleration if it were let go.
    fall: DVec3,
    /// The direction in which it broke its hold, for as long as it keeps going that way.
    escape: DVec3,
    tries: u8,
    /// The scan in which it was last seen to be slow.
    seen: u64,
    /// The scan from which a floor may be looked for again.
    due: u64,
}

pub(super) struct Candidates<Id> {
    slow: IndexMap<Id, Candidate<Id>>,
    scans: u64,
    /// The first that has not had its turn since the last scan.
    next: usize,
    /// The shown ground of empty space and of each celestial body, kept for its memory.
    grounds: Vec<Option<Frame>>,
}

impl<Id> Default for Candidates<Id> {
    fn default() -> Self {
        Self { slow: IndexMap::new(), scans: 0, next: 0, grounds: Vec::new() }
    }
}

impl<Id: Copy + Eq + Hash> Candidates<Id> {
    /// Gives a body that has broken its hold at this `velocity` the time to gather speed.
    pub fn postpone(&mut self, id: Id, velocity: DVec3) {
        if let Some(candidate) = self.slow.get_mut(&id) {
            (candidate.tries, candidate.due) = (0, self.scans + 2);
            candidate.escape = velocity.normalize_or_zero();
        }
    }

    /// Goes by what the last pull saw, and so needs no engine call for a body in flight.
    pub fn scan<E: Engine<Id = Id>>(&mut self, bodies: &mut Bodies<E>, cx: &mut Context<E>) {
        let (step, lag, scan) = (cx.clock.step_taken(), cx.lag(), self.scans + 1);
        (self.scans, self.next) = (scan, 0);
        self.grounds.clear();
        self.grounds.resize(cx.ephemeris.system().len() + 1, None);
        for index in 0..bodies.simulated().len() {
            let Some((&id, body)) = bodies.simulated().get_index(index) else { break };
            let (pull, planet) = (body.pull, body.dominance.body());
            let ground = self.grounds.get_mut(planet.map_or(0, |planet| planet + 1));
            let Some(ground) = ground.filter(|_| pull.is_queued && pull.force != Vec3::ZERO) else {
                continue;
            };
            let ground =
                ground.get_or_insert_with(|| cx.ephemeris.shown_ground(planet, 0.0).after(-step));
            let (position, acceleration) =
                (pull.origin.as_dvec3(), pull.force.as_dvec3() / f64::from(pull.mass));
            let slip = pull.velocity.as_dvec3() + ground.origin.acceleration * lag
                - ground.velocity_at(position);
            if slip.length_squared() > (acceleration - ground.origin.acceleration).length_squared()
            {
                continue;
            }
            let fall = ground.apparent(ground.point_in(position), DVec3::ZERO, acceleration);
            let is_ground_fast = ground.velocity_at(position).length() > fall.length();
            if is_ground_fast && !self.slow.contains_key(&id) && cx.engine.is_swept(&body.handle) {
                cx.engine.report(Event::SweptOverMovingGround(id));
            }
            let slow_speed = SleepThresholds::new(fall.length(), 0.0).speed;
            if let Some(entry) = bodies.held.get_mut(&id) {
                entry.fall = Some(fall);
            } else if slip.length() >= slow_speed {
                continue;
            }
            let known = self.slow.get(&id).map(|it| (it.escape, it.tries, it.due));
            let (mut escape, tries, mut due) = known.unwrap_or_default();
            // A slow rover would otherwise be held anew twice a second.
            if ground.vector_in(slip).dot(escape) > slow_speed / 5.0 {
                due = due.max(scan + 1);
            } else if due <= scan {
                escape = DVec3::ZERO;
            }
            let planet = planet.map(|planet| cx.ephemeris.id_of(planet));
            self.slow.insert(id, Candidate { planet, fall, escape, tries, seen: scan, due });
        }
        self.slow.retain(|_, candidate| candidate.seen == scan);
        self.hold_jointed(bodies, cx);
    }

    /// Starts holding some of the slow bodies that have a floor under them.
    pub fn look_for_floors<E: Engine<Id = Id>>(
        &mut self,
        floors: &mut Floors<Id>,
        bodies: &mut Bodies<E>,
        cx: &mut Context<E>,
    ) {
        let mut queries = 0;
        while queries < QUERIES_PER_TICK {
            let Some((&id, candidate)) = self.slow.get_index_mut(self.next) else { return };
            self.next += 1;
            if candidate.due > self.scans || bodies.held.contains_key(&id) {
                continue;
            }
            candidate.due = self.scans + (1 << candidate.tries);
            candidate.tries = MOST_DOUBLINGS.min(candidate.tries + 1);
            queries += 1;
            let is_free = bodies.is_pulled(id) && !bodies.passengers.is_under_way(id);
            let Some(handle) = bodies.handle(id).filter(|_| is_free) else { continue };
            let planet = candidate.planet.and_then(|planet| cx.ephemeris.index_of(planet));
            let drop =
                short_fall(cx.ephemeris.shown_ground(planet, 0.0).vector_out(candidate.fall));
            // A vehicle's wheels are rays, which no query of its shapes would find.
            let floor = match cx.engine.is_vehicle(handle) {
                true => Some(None),
                false => cx.engine.floor_under(handle, drop).map(|floor| floor.body),
            };
            let Some(floor) = floor else { continue };
            floors.watch(floor, cx);
            if floors.note_rider(id, floor) {
                self.postpone(id, DVec3::ZERO);
            } else {
                self.start_hold(id, true, floor, bodies, cx);
            }
        }
    }

    /// Holds the slow bodies that are jointed to a held one: a hull on jointed legs touches no floor.
    fn hold_jointed<E: Engine<Id = Id>>(&self, bodies: &mut Bodies<E>, cx: &mut Context<E>) {
        let is_free = |id: &Id, bodies: &Bodies<E>| !bodies.held.contains_key(id);
        if bodies.joints().is_empty()
            || bodies.held.is_empty()
            || !self.slow.keys().any(|id| is_free(id, bodies))
        {
            return;
        }
        bodies.refresh_joints(cx.engine);
        let mut seen = std::collections::HashSet::new();
        for &id in self.slow.keys() {
            if seen.contains(&id) || !is_free(&id, bodies) {
                continue;
            }
            let assembly = bodies.assembly_of(id, |it| self.slow.contains_key(&it));
            seen.extend(assembly.iter().copied());
            let free: Vec<_> = assembly.iter().copied().filter(|it| is_free(it, bodies)).collect();
            if free.len() < assembly.len() {
                free.into_iter().for_each(|id| _ = self.start_hold(id, false, None, bodies, cx));
            }
        }
    }

    fn start_hold<E: Engine<Id = Id>>(
        &self,
        id: Id,
        is_supported: bool,
        floor: Option<Id>,
        bodies: &mut Bodies<E>,
        cx: &mut Context<E>,
    ) -> Option<()> {
        let &Candidate { planet, fall, .. } = self.slow.get(&id)?;
        let body = planet.map_or(Some(None), |planet| cx.ephemeris.index_of(planet).map(Some))?;
        let handle =
            bodies.handle(id).filter(|it| bodies.is_pulled(id) && cx.engine.can_sleep(it))?;
        let pose =
            cx.ephemeris.shown_ground(body, 0.0).pose_in(cx.engine.node_pose_and_spin(handle).pose);
        let (constraint, fall) = (RestConstraint::tentative(pose), Some(fall));
        let entry =
            RestEntry { constraint, planet, fall, is_supported, floor, is_just_woken: false };
        bodies.set_regime(id, Transition::Simulated { hold: Some(entry) }, cx.engine);
        Some(())
    }
}
