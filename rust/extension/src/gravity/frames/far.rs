//! Ships that are too far from the origin, or too fast, for the engine.
//!
//! Such a ship is *stowed*: the engine holds it as a static body, its true state is kept here, and
//! its node only shows where it is.

use std::collections::HashMap;
use std::sync::Arc;

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::gravity::System;
use cozy_physics_core::orbit::Motion;
use cozy_physics_core::prediction::{Coast, ForceSampler, InitialState};
use godot::prelude::*;
use indexmap::IndexMap;

use super::voyage::{Hand, Voyage, Way};
use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, Handle};
use crate::gravity::fleet::Duty;
use crate::world::World;

/// A stowed ship goes back to the engine within this share of its reach.
const RETURNS_WITHIN: f64 = 0.9;
/// Within this many radii of a body, a ship slower than a second's fall is taken to lie on it.
const LOW: f64 = 1.25;

pub struct Far<D: Dimension> {
    /// By the first of each crew.
    voyages: IndexMap<InstanceId, Voyage<D>>,
    leaders: HashMap<InstanceId, InstanceId>,
    has_undecided: bool,
    /// The system that the voyages run through.
    probe: Option<(Arc<System>, ForceSampler)>,
}

impl<D: Dimension> Default for Far<D> {
    fn default() -> Self {
        let (voyages, leaders, has_undecided, probe) = Default::default();
        Self { voyages, leaders, has_undecided, probe }
    }
}

impl<D: Dimension> Far<D> {
    pub fn contains(&self, ship: InstanceId) -> bool {
        self.leaders.contains_key(&ship)
    }

    pub fn ships(&self) -> impl Iterator<Item = Handle<D::RigidBody>> {
        self.voyages.values().flat_map(|voyage| &voyage.crew).map(|hand| hand.ship)
    }

    fn hand(&self, ship: InstanceId) -> Option<(&Voyage<D>, &Hand<D>)> {
        let voyage = &self.voyages[self.leaders.get(&ship)?];
        Some((voyage, voyage.crew.iter().find(|hand| hand.ship.id() == ship)?))
    }

    /// Its true state, whose velocity is that of its path.
    pub fn state_of(&self, ship: InstanceId) -> Option<RigidState> {
        self.hand(ship).map(|(voyage, hand)| voyage.frame.state_out(&hand.state, 0.0))
    }

    /// The celestial body that it rests on.
    pub fn ground_of(&self, ship: InstanceId) -> Option<InstanceId> {
        self.voyages[self.leaders.get(&ship)?].way.ground()
    }

    /// Gives each path a step toward `goal`, and says how far all are known.
    pub fn look_ahead(&mut self, goal: f64) -> f64 {
        let Some((_, probe)) = &mut self.probe else { return f64::INFINITY };
        self.voyages.values_mut().map(|it| it.look_ahead(probe, goal)).fold(f64::INFINITY, f64::min)
    }

    /// See [`Probe::work`].
    pub fn work(&self) -> f64 {
        self.probe.as_ref().map_or(0.0, |(_, probe)| probe.work())
    }

    /// Takes `ship` out of its voyage. The rest of the crew have their way decided anew.
    pub fn remove(&mut self, ship: InstanceId) -> Option<Voyage<D>> {
        self.disband(*self.leaders.get(&ship)?);
        self.take(ship)
    }

    fn insert(&mut self, voyage: Voyage<D>) {
        let leader = voyage.crew[0].ship.id();
        self.has_undecided |= matches!(voyage.way, Way::Undecided(_));
        self.leaders.extend(voyage.crew.iter().map(|hand| (hand.ship.id(), leader)));
        self.voyages.insert(leader, voyage);
    }

    fn take(&mut self, leader: InstanceId) -> Option<Voyage<D>> {
        let voyage = self.voyages.swap_remove(&leader)?;
        voyage.crew.iter().for_each(|hand| _ = self.leaders.remove(&hand.ship.id()));
        Some(voyage)
    }

    fn disband(&mut self, leader: InstanceId) {
        self.take(leader).into_iter().flat_map(Voyage::disband).for_each(|it| self.insert(it));
    }
}

impl<D: Dimension> World<D> {
    /// Takes `ship` from the engine. Its true `state` is of the clock's time, with its path's velocity.
    pub fn stow(
        &mut self,
        ship: Handle<D::RigidBody>,
        state: RigidState,
        rests_on: Option<InstanceId>,
    ) {
        let Some(node) = ship.get().filter(|_| state.fits_f32() && self.fleet.contains(ship.id()))
        else {
            return;
        };
        if self.far.remove(ship.id()).is_none() {
            self.parking.forget(ship.id());
            self.catch_ups.cancel(ship.id());
            self.fleet.assign(ship.id(), Duty::Stowed);
            self.warp.regroup();
            D::set_kinematic(D::ship_rid(&node), false);
        }
        let shown = self.celestials.frame().state_in(&state, 0.0);
        let left = self.fleet.show(ship.id(), &shown, &FastCalls::get());
        self.far.insert(Voyage::alone(Hand { ship, state, left }, self.clock.time, rests_on));
    }

    /// As [`Self::stow`], for a velocity that an engine would store.
    pub(super) fn stow_stored(&mut self, ship: Handle<D::RigidBody>, mut state: RigidState) {
        if let Some((planet, resting)) = self.resting_state(ship.id(), &state) {
            return self.stow(ship, resting, Some(planet));
        }
        let scale = ship.get().map_or(0.0, |ship| D::gravity_scale(&ship));
        state.velocity +=
            self.true_gravity(state.centre(), 0.0, Some(ship.id())) * (scale * self.lag());
        self.stow(ship, state, None);
    }

    /// Takes up what scripts have done to the nodes of stowed ships.
    pub fn note_far_edits(&mut self) {
        let calls = FastCalls::get();
        let hands = self.far.voyages.values().flat_map(|voyage| &voyage.crew);
        let edited =
            hands.filter(|hand| self.fleet.glance(hand.ship.id(), &calls) != Some(hand.left));
        for ship in edited.map(|hand| hand.ship).collect::<Vec<_>>() {
            self.note_far_edit(ship, &calls);
        }
    }

    pub fn note_far_edit(
        &mut self,
        ship: Handle<D::RigidBody>,
        calls: &FastCalls<D>,
    ) -> Option<()> {
        let (left, mut state) = (self.far.hand(ship.id())?.1.left, self.far.state_of(ship.id())?);
        let Some(now) = self.fleet.glance(ship.id(), calls) else {
            // It has been frozen, and so is the user's to move.
            self.far.remove(ship.id());
            self.fleet.assign(ship.id(), Duty::Flying);
            return None;
        };
        let frame = self.celestials.frame();
        let mut over_frame = state.velocity - frame.velocity_at(state.centre());
        if now[0] != left[0] {
            state.pose = frame.pose_out(calls.global_pose(ship)?);
        }
        if now[1] != left[1] {
            over_frame = frame.vector_out(now[1]);
        }
        state.velocity = frame.velocity_at(state.centre()) + over_frame;
        (now != left).then(|| self.stow(ship, state, None))
    }

    /// Stows the ships that have strayed, and brings all stowed ones to the clock's time. They were
    /// last seen `elapsed` seconds ago, unless the clock has been set since.
    pub fn travel(&mut self, elapsed: f64) {
        let (calls, frame, lag) = (FastCalls::get(), self.celestials.frame(), self.lag());
        let (now, system) = (self.clock.time, self.system());
        let is_new = self.far.probe.as_ref().is_none_or(|(known, _)| !Arc::ptr_eq(known, &system));
        let is_stale = |voyage: &Voyage<D>| {
            is_new || (voyage.time + elapsed - now).abs() > 1e-9 + 1e-15 * now.abs()
        };
        let stale: Vec<_> =
            self.far.voyages.iter().filter(|(_, it)| is_stale(it)).map(|(&id, _)| id).collect();
        for leader in stale {
            let voyage = &mut self.far.voyages[&leader];
            voyage.time = now - elapsed;
            if !matches!(voyage.way, Way::Riding(Some(it)) if self.celestials.registry().index_of(it).is_some())
            {
                self.far.disband(leader);
            }
        }
        while let Some(ship) = self.fleet.strays.pop() {
            self.stow_as_it_is(ship, &frame, lag, &calls);
        }
        if self.far.voyages.is_empty() {
            self.far.probe = None;
            return;
        }
        let kept = self.far.probe.take().filter(|_| !is_new);
        let mut probe = kept.map_or_else(|| ForceSampler::new(&system, now), |(_, probe)| probe);
        if self.far.has_undecided {
            self.embark(&mut probe);
        }
        let (snapshot, registry) = self.celestials.now_with_registry();
        self.far
            .voyages
            .values_mut()
            .for_each(|voyage| voyage.advance(&mut probe, snapshot, registry));
        self.far.probe = Some((system, probe));
    }

    fn stow_as_it_is(
        &mut self,
        ship: Handle<D::RigidBody>,
        frame: &Frame,
        lag: f64,
        calls: &FastCalls<D>,
    ) {
        let index = self.fleet.index_of(ship.id()).filter(|&it| !self.fleet.is_stowed(it));
        if let Some(state) = index.and_then(|index| self.fleet.state_of(index, calls)) {
            self.stow_stored(ship, frame.state_out(&state, lag));
        }
    }

    /// Gathers the undecided ships with all that they are jointed to, and decides their ways.
    fn embark(&mut self, probe: &mut ForceSampler) {
        let (calls, frame, lag) = (FastCalls::get(), self.celestials.frame(), self.lag());
        for mut group in self.warp.groups(self.fleet.handles().collect()) {
            let is_undecided = |ship: &Handle<D::RigidBody>| {
                self.far
                    .voyages
                    .get(&ship.id())
                    .is_some_and(|it| matches!(it.way, Way::Undecided(_)))
            };
            if !group.iter().any(is_undecided) {
                continue;
            }
            self.fleet.sort_parents_first(&mut group, |ship| ship.id());
            group.iter().for_each(|&ship| self.stow_as_it_is(ship, &frame, lag, &calls));
            let parts: Vec<_> =
                group.iter().filter_map(|ship| self.far.remove(ship.id())).collect();
            let voyage = self.unite(parts, probe);
            self.far.insert(voyage);
        }
        self.far.has_undecided = false;
    }

    /// One voyage of `parts`, of which there is at least one, and each is a single ship.
    fn unite(&mut self, parts: Vec<Voyage<D>>, probe: &mut ForceSampler) -> Voyage<D> {
        let time = parts.iter().map(|part| part.time).fold(f64::INFINITY, f64::min);
        let (mut mass, mut moment, mut rests_on) = (0.0, Motion::default(), None);
        let (first, spin) = (parts[0].frame.origin, parts[0].frame.spin);
        let mut voyage =
            Voyage { crew: Vec::new(), way: Way::Riding(None), frame: Frame::IDENTITY, time };
        for Voyage { crew, way, frame, time: own_time } in parts {
            let frame = frame.after(time - own_time);
            for hand in crew {
                let own = self.fleet.mass_of(hand.ship.id()).max(1e-30);
                (mass, moment) = (mass + own, moment + (frame.origin - first) * own);
                voyage.crew.push(Hand { state: frame.state_out(&hand.state, 0.0), ..hand });
            }
            if let Way::Undecided(Some(planet)) = way {
                rests_on = self.celestials.registry().index_of(planet).or(rests_on);
            }
        }
        let centre = first + moment * mass.recip();
        let Some(ship) = voyage.crew[0].ship.get() else { return voyage };
        let forces = self.forces_on(&ship);
        let start = InitialState::new(time, centre.position, centre.velocity);
        let lies_on = |&body: &usize| {
            let ground = Frame::ground_at(&forces.system, body, time);
            let distance = centre.position.distance(ground.origin.position);
            let speed = centre.velocity.distance(ground.velocity_at(centre.position));
            let is_slow = speed < forces.system.well(body).pull(distance) * forces.gravity_scale;
            distance < forces.floors[body] || is_slow && distance < LOW * forces.floors[body]
        };
        match rests_on.or_else(|| forces.at_start(start).1.filter(lies_on)) {
            Some(body) => {
                voyage.board(Frame::ground_at(&forces.system, body, time));
                voyage.way = Way::Riding(Some(self.celestials.registry().node(body).id()));
            }
            None => {
                voyage.board(Frame { spin, ..Frame::translating(centre) });
                voyage.way = Way::Coasting(Box::new(Coast::new(forces, probe, start)));
            }
        }
        voyage
    }

    /// Shows where the stowed ships are, and gives those that are within reach back to the engine.
    pub fn show_far(&mut self) {
        if self.far.voyages.is_empty() {
            return;
        }
        let (calls, frame, lag, reach) =
            (FastCalls::get(), self.celestials.frame(), self.lag(), self.reach());
        for index in (0..self.far.voyages.len()).rev() {
            let voyage = &mut self.far.voyages[index];
            let carrier = frame.frame_in(&voyage.frame);
            let first = carrier.state_out(&voyage.crew[0].state, lag);
            let is_near = reach
                .is_none_or(|it| it.covers(first.pose.translation, first.velocity, RETURNS_WITHIN));
            if is_near && !matches!(voyage.way, Way::Undecided(_)) {
                let leader = voyage.crew[0].ship.id();
                self.far
                    .take(leader)
                    .into_iter()
                    .for_each(|voyage| self.disembark(voyage, &carrier, lag));
                continue;
            }
            for hand in &mut voyage.crew {
                hand.left =
                    self.fleet.show(hand.ship.id(), &carrier.state_out(&hand.state, lag), &calls);
            }
        }
    }

    fn disembark(&mut self, voyage: Voyage<D>, carrier: &Frame, lag: f64) {
        for Hand { ship, state, .. } in voyage.crew {
            let Some(node) = ship.get() else { continue };
            D::set_dynamic(&node);
            self.fleet.assign(ship.id(), Duty::Flying);
            self.fleet.write(ship.id(), &carrier.state_out(&state, lag), &FastCalls::get());
            if let Way::Riding(Some(planet)) = voyage.way {
                self.parking.settle(&node, planet, state.pose);
            }
        }
        self.warp.regroup();
    }

    /// Gives a stowed `ship` back to the engine as its node shows it.
    pub fn abandon(&mut self, ship: Handle<D::RigidBody>) {
        if let Some(mut node) = self.far.remove(ship.id()).and_then(|_| ship.get()) {
            let motion = D::ship_motion(&node);
            D::set_dynamic(&node);
            D::set_linear_velocity(&mut node, motion.linear);
            D::set_angular_velocity(&mut node, motion.angular);
        }
    }
}
