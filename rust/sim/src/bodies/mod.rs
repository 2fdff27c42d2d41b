//! The table of every rigid body in a world.
//!
//! [`Bodies::set_regime`] is the one way to change a body's regime, and [`Bodies::sample`] the one
//! way to read its true state.

mod catch_up;
mod far;
mod regime;
mod sample;
mod suspended;

pub(crate) use catch_up::CatchUp;
use cozy_physics_core::gravity::Dominance;
use cozy_physics_core::stepping::RoundingCompensation;
use glam::{DVec3, Vec3};
use indexmap::IndexMap;
pub use regime::Regime;
pub(crate) use regime::Transition;
pub use sample::Sample;
pub use suspended::Suspended;

use crate::assemblies::JointGraph;
use crate::launch::SharedLaunches;
use crate::passengers::{AboardSet, Passengers, StoredBounds};
use crate::rails::RailsGroups;
use crate::resting::{RestEntry, RestingSet};
use crate::{Bounds, Context, Engine, ShownState, TrueState};

/// How many bodies are reviewed on each tick, in turn.
const REVIEWED_PER_TICK: usize = 4;

/// What the last pull gave a body, and how it found it. In 32 bits, to keep the hot loop small.
#[derive(Clone, Copy, Default)]
pub(crate) struct LastPull {
    /// Whether the engine has been given `force` for the coming step.
    pub is_queued: bool,
    pub force: Vec3,
    pub origin: Vec3,
    pub velocity: Vec3,
    pub mass: f32,
}

pub(crate) struct Body<E: Engine> {
    pub handle: E::Body,
    regime: Regime,
    /// Whether we have given it a velocity. If not, a velocity of zero means at rest in any frame.
    pub is_launched: bool,
    pub pull: LastPull,
    pub rounding: RoundingCompensation,
    pub dominance: Dominance,
    /// The dominant celestial body, as last reported.
    pub dominant: Option<E::Id>,
}

/// Every rigid body in a world, and what its regime needs to know of it.
pub struct Bodies<E: Engine> {
    /// The simulated bodies come first, so that the hot loop is one slice.
    entries: IndexMap<E::Id, Body<E>>,
    simulated: usize,
    /// In the order of `entries`, and apart so that a search by size runs through little memory.
    bounds: Vec<StoredBounds>,
    /// Simulated bodies that are being held until they settle, or that keep their weight, as
    /// vehicles do.
    pub(crate) held: IndexMap<E::Id, RestEntry<E::Id>>,
    pub(crate) resting: RestingSet<E>,
    pub(crate) groups: RailsGroups<E::Id>,
    pub(crate) aboard: AboardSet<E>,
    pub(crate) passengers: Passengers<E::Id>,
    pub(crate) shared_launches: SharedLaunches<E::Id>,
    catch_ups: IndexMap<E::Id, CatchUp>,
    /// Simulated bodies that the last pull found beyond the engine's reach.
    pub(crate) out_of_reach: Vec<E::Id>,
    /// Where settled bodies have left since the last tick. What lay on them must wake.
    pub(crate) vacated: Vec<RestEntry<E::Id>>,
    joints: JointGraph<E::Id>,
    /// Changes whenever a body comes into the engine's hands or leaves them.
    revision: u64,
    has_nested: bool,
    reviewed: usize,
}

impl<E: Engine> Default for Bodies<E> {
    fn default() -> Self {
        let (entries, simulated, held, resting, groups, catch_ups) = Default::default();
        let (out_of_reach, vacated, joints, revision, has_nested, reviewed) = Default::default();
        let (bounds, aboard, passengers, shared_launches) = Default::default();
        Self {
            entries,
            simulated,
            bounds,
            held,
            resting,
            groups,
            aboard,
            passengers,
            shared_launches,
            catch_ups,
            out_of_reach,
            vacated,
            joints,
            revision,
            has_nested,
            reviewed,
        }
    }
}

impl<E: Engine> Bodies<E> {
    /// Adds a body, or takes one from a flat surface. The engine simulates it as its node is.
    pub fn add(&mut self, id: E::Id, engine: &E) {
        if self.regime(id).is_none_or(|regime| regime == Regime::OnSurface) {
            self.insert(id, engine);
            self.set_regime(id, Transition::Simulated { hold: None }, engine);
        }
    }

    /// Adds a body that a flat surface moves, or gives one up to a surface.
    pub fn put_on_surface(&mut self, id: E::Id, engine: &E) {
        self.insert(id, engine);
        self.set_regime(id, Transition::OnSurface, engine);
    }

    /// Leaves a body to the engine. Gives what it needs if it returns at the same time.
    pub fn remove(&mut self, id: E::Id, engine: &E) -> Option<Suspended<E::Id>> {
        let suspended = self.suspended(id);
        // That regime keeps nothing, and is not among the simulated bodies.
        self.set_regime(id, Transition::OnSurface, engine);
        if let Some((index, ..)) = self.entries.swap_remove_full(&id) {
            self.bounds.swap_remove(index);
        }
        suspended
    }

    /// Rereads what seldom changes, for a few bodies. Gives one that has left unannounced.
    pub fn review(&mut self, engine: &E) -> Option<E::Id> {
        self.joints.review(|joint| engine.joint_ends(joint));
        self.take_up_joint_changes();
        self.shared_launches.start_tick(self.joints.revision());
        self.passengers.start_tick();
        for _ in 0..REVIEWED_PER_TICK.min(self.entries.len()) {
            self.reviewed = (self.reviewed + 1) % self.entries.len();
            let (&id, body) = self.entries.get_index_mut(self.reviewed)?;
            if body.regime != Regime::OnSurface && !engine.review(&mut body.handle) {
                return Some(id);
            }
            // A setting can undo that unnoticed, while the body is at rest in the shown frame.
            if body.regime == Regime::OnRails && !engine.is_static(&body.handle) {
                engine.make_static(&body.handle);
            }
        }
        None
    }

    /// Every body, with its regime.
    pub fn iter(&self) -> impl Iterator<Item = (E::Id, Regime)> {
        self.entries.iter().map(|(&id, body)| (id, body.regime))
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The body at an `index` below [`Self::len`], with its regime.
    pub(crate) fn at(&self, index: usize) -> (E::Id, Regime) {
        (self.entries.keys()[index], self.entries[index].regime)
    }

    /// None for a node that is not in the table.
    pub fn regime(&self, id: E::Id) -> Option<Regime> {
        self.entries.get(&id).map(|body| body.regime)
    }

    /// The engine's handle of a body in the table.
    pub fn handle(&self, id: E::Id) -> Option<&E::Body> {
        self.entries.get(&id).map(|body| &body.handle)
    }

    /// The box round the shapes of `id`, as last measured.
    pub fn bounds_of(&self, id: E::Id) -> Option<Bounds> {
        self.bounds[self.entries.get_index_of(&id)?].get()
    }

    /// Every body whose shapes have been measured.
    pub(crate) fn measured(&self) -> impl Iterator<Item = (&E::Id, Bounds)> {
        self.entries.keys().zip(&self.bounds).filter_map(|(id, bounds)| Some((id, bounds.get()?)))
    }

    pub(crate) fn set_bounds(&mut self, id: E::Id, bounds: Option<Bounds>) {
        if let Some(index) = self.entries.get_index_of(&id) {
            self.bounds[index] = StoredBounds::new(bounds);
        }
    }

    /// The joints between the bodies.
    pub fn joints(&mut self) -> &mut JointGraph<E::Id> {
        &mut self.joints
    }

    /// The body's dominant celestial body, as last reported.
    pub fn dominant_of(&self, id: E::Id) -> Option<E::Id> {
        self.entries.get(&id)?.dominant
    }

    /// The celestial body on which it has settled, near or far.
    pub fn ground_of(&self, id: E::Id) -> Option<E::Id> {
        let settled = self.rest_entry(id).filter(|entry| entry.constraint.is_settled());
        settled.map_or_else(|| self.groups.far_group_of(id)?.path.ground(), |entry| entry.planet)
    }

    /// Whether gravity is queued for its coming step.
    pub fn is_pulled(&self, id: E::Id) -> bool {
        self.entries.get(&id).is_some_and(|body| body.pull.is_queued)
    }

    /// That force in shown axes, or the one that a resting body would have if it were awake.
    pub fn weight_of(&self, id: E::Id) -> DVec3 {
        let is_resting = self.regime(id) == Some(Regime::Resting);
        let pull = self.last_pull(id).filter(|pull| pull.is_queued || is_resting);
        pull.map_or(DVec3::ZERO, |pull| pull.force.into())
    }

    /// Whether it is kept in its place on a ground, though no floor is known to be under it.
    pub fn is_held_without_floor(&self, id: E::Id) -> bool {
        self.held.get(&id).or_else(|| self.resting.get(id)).is_some_and(|it| !it.is_supported)
    }

    /// Whether we have launched it, pulled it or moved it, so that its velocity is no longer only
    /// what the scene gave it.
    pub fn has_flown(&self, id: E::Id) -> bool {
        self.entries.get(&id).is_some_and(|body| {
            body.is_launched || body.pull.is_queued || body.regime != Regime::Simulated
        })
    }

    /// Whether the game has only put it in the scene, with no velocity, before any step.
    pub fn is_unlaunched(&self, id: E::Id, cx: &Context<E>) -> bool {
        cx.clock.step_taken() == 0.0 && self.is_at_rest_as_added(id, cx.engine)
    }

    /// Whether the game has put it in the scene with no velocity, and nothing has moved it since.
    pub fn is_at_rest_as_added(&self, id: E::Id, engine: &E) -> bool {
        !self.has_flown(id)
            && self.handle(id).is_some_and(|handle| engine.node_velocity(handle) == DVec3::ZERO)
    }

    /// Sorts `items` so that bodies can be written in that order: moving a node moves those under it.
    pub fn sort_parents_first<T>(&self, items: &mut [T], engine: &E, id_of: impl Fn(&T) -> E::Id) {
        if self.has_nested {
            items.sort_by_cached_key(|item| self.handle(id_of(item)).map(|it| engine.depth(it)));
        }
    }

    /// `id`, and every body of the table that is jointed to it and that `is_member` accepts.
    pub(crate) fn assembly_of(&self, id: E::Id, is_member: impl Fn(E::Id) -> bool) -> Vec<E::Id> {
        self.joints.assembly_of(id, |id| self.is_in_world_space(id) && is_member(id))
    }

    /// A number that changes whenever the groups of bodies in the engine's hands may have.
    pub(crate) fn revision(&self) -> u64 {
        self.revision + self.joints.revision() + self.passengers.revision()
    }

    pub(crate) fn joint_graph(&self) -> &JointGraph<E::Id> {
        &self.joints
    }

    pub(crate) fn last_pull(&self, id: E::Id) -> Option<LastPull> {
        let body = self.entries.get(&id)?;
        if body.regime == Regime::Aboard { self.aboard.last_pull(id) } else { Some(body.pull) }
    }

    /// Zero for a node that is not in the table.
    pub(crate) fn mass_of(&self, id: E::Id, engine: &E) -> f64 {
        self.handle(id).map_or(0.0, |handle| engine.mass(handle))
    }

    /// The part of its stored velocity that only makes up for the rounding of its position.
    pub fn rounding_velocity(&self, id: E::Id) -> DVec3 {
        self.entries.get(&id).map_or(DVec3::ZERO, |it| it.rounding.correction_velocity().as_dvec3())
    }

    /// The true state of a body that is far, or that has just leapt ahead of its node.
    pub fn state_on_rails(&self, id: E::Id) -> Option<TrueState> {
        self.groups.state_of(id)
    }

    pub(crate) fn get_mut(&mut self, id: E::Id) -> Option<&mut Body<E>> {
        self.entries.get_mut(&id)
    }

    pub(crate) fn simulated(&mut self) -> &mut indexmap::map::Slice<E::Id, Body<E>> {
        &mut self.entries[..self.simulated]
    }

    /// The index of a body in [`Self::simulated`].
    pub(crate) fn simulated_index(&self, id: E::Id) -> Option<usize> {
        self.entries.get_index_of(&id).filter(|&index| index < self.simulated)
    }

    pub(crate) fn all_mut(&mut self) -> impl Iterator<Item = &mut Body<E>> {
        self.entries.values_mut()
    }

    pub(crate) fn rest_entry(&self, id: E::Id) -> Option<&RestEntry<E::Id>> {
        self.held.get(&id).or_else(|| self.resting.get(id))
    }

    /// Its state in the engine, with the rounding that it is owed. None unless the engine moves it.
    pub(crate) fn shown_state(&self, id: E::Id, cx: &Context<E>) -> Option<ShownState> {
        let body = self.entries.get(&id).filter(|body| body.regime.is_in_engine())?;
        let (engine, handle) = (cx.engine, &body.handle);
        (!engine.is_frozen(handle) && engine.is_enabled(handle)).then_some(())?;
        // Until its first step, an engine may have capped a velocity that the node still has whole.
        let has_been_seen = body.pull.is_queued || body.regime == Regime::Resting;
        let mut state = if has_been_seen && cx.physics_frame.is_some() {
            engine.server_state(handle)?
        } else {
            engine.node_state(handle)?
        };
        state.pose.translation += body.rounding.offset().as_dvec3();
        state.velocity -= body.rounding.correction_velocity().as_dvec3();
        state.fits_f32().then_some(state)
    }

    /// Gives a body this `state`, unless 32 bits cannot hold it.
    pub(crate) fn write(&mut self, id: E::Id, state: &ShownState, engine: &E) {
        if let Some(body) = self.entries.get_mut(&id).filter(|_| state.fits_f32()) {
            body.rounding = RoundingCompensation::default();
            engine.set_velocity(&body.handle, state.velocity);
            engine.set_spin(&body.handle, state.spin);
            engine.set_pose(&body.handle, state.pose);
        }
    }

    fn insert(&mut self, id: E::Id, engine: &E) {
        let Some(handle) = engine.body(id) else { return };
        self.has_nested |= engine.depth(&handle) > 0;
        // Doubling would waste as much memory again as the bodies use.
        if self.entries.len() == self.entries.capacity() {
            self.entries.reserve_exact(self.entries.len() / 4 + 1);
            self.bounds.reserve_exact(self.entries.capacity() - self.bounds.len());
        }
        let (is_launched, pull, rounding, dominance, dominant) = Default::default();
        let regime = Regime::OnSurface;
        let new = Body {
            handle: handle.clone(),
            regime,
            is_launched,
            pull,
            rounding,
            dominance,
            dominant,
        };
        self.entries.entry(id).or_insert(new).handle = handle;
        self.bounds.resize(self.entries.len(), StoredBounds::default());
    }
}
