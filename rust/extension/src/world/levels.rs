//! Levels and bodies that leave the tree and return, or are copied.
//!
//! Nodes show only part of a running world: not the frame, the 64-bit state of a far ship, or that a
//! crate has settled. A body that leaves is remembered until the next tick. A field that leaves or
//! is copied takes the whole [`RunningState`] with it.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};

use cozy_physics_sim::{Clock, StepPhase, Suspended};
use godot::prelude::*;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::World;
use crate::engine::{Dimension, saved, scene, threads};
use crate::systems::celestials::{CelestialState, CelestialSystem};
use crate::systems::walkers::SuspendedWalker;

/// The format of a [`RunningState`] in a packed scene.
const VERSION: u32 = 1;

/// What a running world's nodes do not show. Nodes are named by their instance ids.
#[derive(Clone, Serialize, Deserialize)]
pub struct RunningState {
    version: u32,
    clock: Clock,
    celestials: CelestialState,
    ships: Vec<(i64, Suspended<i64>)>,
    walkers: Vec<(i64, SuspendedWalker)>,
    /// In a copy, the path from the field to the node that stands for each id.
    paths: Option<BTreeMap<i64, String>>,
}

impl RunningState {
    /// The text from which a copy of `field` goes on.
    pub fn to_text(&self, field: &Gd<Node>) -> String {
        let paths = self.paths.clone().unwrap_or_else(|| {
            let root =
                |node: &Gd<Node>| scene::ancestors(node).last().unwrap_or_else(|| node.clone());
            let (paths, own_root) = (RefCell::new(BTreeMap::new()), root(field));
            let name = |id: i64| {
                let node = Gd::<Node>::try_from_instance_id(InstanceId::try_from_i64(id)?).ok();
                let path = field.get_path_to(&node.filter(|node| root(node) == own_root)?);
                paths.borrow_mut().insert(id, path.to_string());
                Some(id)
            };
            self.celestials.nodes().for_each(|body| _ = name(body));
            self.ships.iter().for_each(|&(ship, _)| _ = name(ship));
            self.walkers.iter().for_each(|&(node, walker)| _ = (name(node), walker.renamed(name)));
            paths.into_inner()
        });
        serde_json::to_string(&Self { paths: Some(paths), ..self.clone() }).unwrap_or_default()
    }

    pub fn from_text(text: &str) -> Result<Self, String> {
        let is_usable =
            |it: &Self| it.version == VERSION && it.paths.is_some() && it.clock.is_valid();
        let state = serde_json::from_str(text).ok().filter(is_usable);
        let fix = "Pack the scene again";
        state.ok_or(format!(
            "The state of the running scene is damaged or too new, so it is ignored. {fix}."
        ))
    }

    /// The node that stands for `id` under this `field`.
    fn find(&self, id: i64, field: &Node) -> Option<InstanceId> {
        match &self.paths {
            Some(paths) => saved::find_copy(field, paths.get(&id)?),
            None => InstanceId::try_from_i64(id).filter(|id| id.lookup_validity()),
        }
    }
}

#[derive(Default)]
pub(super) struct Levels {
    /// What the active field goes on from, once all of its level has entered the tree.
    start: Option<Box<RunningState>>,
    /// The ships and walker nodes that have left since the last tick.
    ships: IndexMap<InstanceId, Suspended<InstanceId>>,
    walkers: IndexMap<InstanceId, SuspendedWalker>,
    /// The ships and walker nodes that have come back. `reparent` puts a node in its place only
    /// afterwards.
    returning: Vec<InstanceId>,
    /// If the level has gone on from a running state since the last tick: the ships in that state.
    resumed: Option<HashSet<InstanceId>>,
}

impl Levels {
    pub fn resume_from(&mut self, state: Option<RunningState>) {
        self.start = state.map(Box::new);
    }

    /// Whether the active field's settings have yet to be applied.
    pub fn is_waiting(&self) -> bool {
        self.start.is_some()
    }

    pub fn note_departure(&mut self, ship: InstanceId, suspended: Suspended<InstanceId>) {
        // No tick forgets them in a paused game.
        if self.ships.len() == self.ships.capacity() {
            self.ships.retain(|ship, _| ship.lookup_validity());
            self.ships.reserve(self.ships.len());
        }
        self.ships.entry(ship).or_insert(suspended);
    }

    pub fn note_walker_departure(&mut self, node: InstanceId, suspended: SuspendedWalker) {
        self.walkers.insert(node, suspended);
    }

    pub fn note_return(&mut self, node: InstanceId) {
        if self.ships.contains_key(&node) || self.walkers.contains_key(&node) {
            self.returning.push(node);
        }
    }

    /// Forgets the ships and walkers that have left, since a record holds only for one time of the
    /// clock.
    pub fn forget_departures(&mut self) {
        self.resumed = None;
        if !self.ships.is_empty() || !self.walkers.is_empty() {
            (self.ships, self.walkers) = Default::default();
        }
    }
}

impl<D: Dimension> World<D> {
    /// What the level of `field` would go on from. None unless that is the active field, and has
    /// run. If it `is_leaving` the tree, others of its level may have left before it.
    pub fn running_state(&mut self, field: InstanceId, is_leaving: bool) -> Option<RunningState> {
        self.settings_of(field).filter(|_| !scene::in_editor())?;
        if let Some(state) = &self.levels.start {
            return Some(RunningState::clone(state));
        }
        let has_run = self.clock.has_started() || self.celestials.last_ephemeris().is_framed();
        has_run.then_some(())?;
        let mut clock = self.clock;
        if self.phase() == StepPhase::Queued {
            clock.cancel_step();
        }
        let present =
            self.sim.bodies.iter().filter_map(|(id, _)| Some((id, self.sim.bodies.suspended(id)?)));
        let ships: IndexMap<_, _> = present.chain(self.levels.ships.clone()).collect();
        let ships = ships
            .into_iter()
            .filter_map(|(id, it)| Some((id.to_i64(), it.renamed(|it| Some(it.to_i64()))?)));
        let walkers = self.walkers.suspended().chain(self.levels.walkers.clone());
        Some(RunningState {
            version: VERSION,
            clock,
            ships: ships.collect(),
            walkers: walkers.map(|(node, walker)| (node.to_i64(), walker)).collect(),
            celestials: self.celestials.state(is_leaving),
            paths: None,
        })
    }

    /// Starts the active field if it is waiting. Unless its level `has_entered` the tree, it goes on
    /// waiting for any celestial body that has not.
    pub fn resume_level(&mut self, has_entered: bool) -> Option<()> {
        let (field, settings) = self.field().filter(|_| self.levels.is_waiting())?;
        let field = Gd::<Node>::try_from_instance_id(field).ok()?;
        if let Some(state) = self.levels.start.as_ref().filter(|_| !has_entered) {
            let mut bodies = state.celestials.nodes().filter_map(|body| state.find(body, &field));
            bodies.all(|body| self.celestials.registry().contains(body)).then_some(())?;
        }
        let state = self.levels.start.take()?;
        let find = |id| state.find(id, &field);
        self.clock = state.clock;
        self.celestials.set_law(settings.law);
        self.celestials.resume(&state.celestials, self.clock.time(), settings.n_body(), find);
        let ephemeris = self.celestials.last_ephemeris();
        let held = (ephemeris.anchor_body(), ephemeris.anchor().rotates());
        self.sim
            .origin
            .set_anchor_pending(held != (settings.origin.anchor, settings.origin.anchor_rotates));
        let ships = state.ships.iter().filter_map(|&(ship, it)| find(ship).zip(it.renamed(find)));
        self.levels.ships.extend(ships);
        self.levels.resumed =
            Some(state.ships.iter().filter_map(|&(ship, _)| find(ship)).collect());
        let rename = |id| find(id).map(InstanceId::to_i64);
        self.levels.walkers.extend(
            state.walkers.iter().filter_map(|&(node, it)| find(node).zip(it.renamed(rename))),
        );
        self.levels.returning =
            self.levels.ships.keys().chain(self.levels.walkers.keys()).copied().collect();
        self.apply_field_settings();
        Some(())
    }

    /// Whether `ship` has just come with a running level, and so is under way already.
    pub fn is_resumed(&mut self, ship: InstanceId) -> bool {
        self.resume_returning();
        self.levels
            .resumed
            .as_ref()
            .is_some_and(|it| it.contains(&ship) || self.surfaces.holds(ship))
    }

    /// Lets the ships and walkers that have come back go on as they were.
    #[inline]
    pub(super) fn resume_returning(&mut self) {
        if !threads::is_main() {
            return;
        }
        if self.levels.is_waiting() {
            self.resume_level(false);
        }
        if !self.levels.returning.is_empty() {
            self.resume_each_returning();
        }
    }

    fn resume_each_returning(&mut self) {
        let mut returning = std::mem::take(&mut self.levels.returning);
        self.sim.bodies.sort_parents_first(&mut returning, &self.engine, |&node| node);
        self.place_zones();
        for node in returning {
            if self.sim.bodies.regime(node).is_some()
                && let Some(ship) = self.levels.ships.swap_remove(&node)
            {
                self.simulate(|sim, cx| sim.bodies.resume(node, ship, cx));
                self.pull_again(node);
            } else if self.walkers.contains(node)
                && let Some(walker) = self.levels.walkers.swap_remove(&node)
            {
                self.with_walkers(|walkers, cx| walkers.resume(node, &walker, cx));
            }
        }
    }

    /// Starts the clock and the celestial system afresh once the level has gone. A world outlives
    /// its level if another of our nodes stays in it.
    pub(super) fn reset_if_empty(&mut self) {
        if !self.has_field() && self.celestials.registry().len() == 0 {
            (self.clock, self.celestials) = (Clock::default(), CelestialSystem::new());
        }
    }
}
