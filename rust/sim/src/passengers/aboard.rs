//! Passengers that lie still in a ship that is under way.
//!
//! They keep their weight, so friction takes them through thrust and turns. But the law is worked
//! out once for their carrier, and each costs only a look at its position and a force. That look
//! also puts back one that the engine's rounding has made creep over the deck.

use std::collections::HashMap;

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::landing::{RestConstraint, RestStatus, SleepThresholds};
use cozy_physics_core::orbit::Motion;
use glam::{DAffine3, DMat3, DQuat, DVec3, Vec3};
use indexmap::IndexMap;

use crate::bodies::{LastPull, Transition};
use crate::{Bodies, Context, Engine, MAX_FORCE, Regime, velocity_at};

/// How many passengers have their pull and their motion checked on one tick, in turn.
const CHECKS_PER_TICK: usize = 16;
/// The most ticks between two checks of a passenger, unless it moves. A power of two.
const LONGEST_WAIT: usize = 64;
/// How many bodies ahead a node is fetched into the cache.
const PREFETCH_AHEAD: usize = 6;

/// How a passenger lies in its carrier. Poses and vectors are in the carrier's coordinates.
#[derive(Clone, Copy)]
pub(crate) struct AboardEntry<Id> {
    carrier: Id,
    pose: DAffine3,
    centre: DVec3,
    /// Where its centre of mass was when it came to lie still.
    first_centre: DVec3,
    /// How far it may be from its place before it is checked.
    slack: f64,
    mass: f64,
    /// Its acceleration by gravity, less that of its carrier.
    fall: DVec3,
    /// The ship whose zone pulls it, and the force on that ship.
    recoil: Option<(Id, DVec3)>,
}

struct Passenger<E: Engine> {
    id: E::Id,
    handle: E::Body,
    entry: AboardEntry<E::Id>,
    pull: LastPull,
}

/// The bodies in [`Regime::Aboard`], by their carriers.
pub(crate) struct AboardSet<E: Engine> {
    decks: IndexMap<E::Id, Vec<Passenger<E>>>,
    carriers: HashMap<E::Id, E::Id>,
    /// The forces of one tick. The list is kept so that a tick allocates nothing.
    pushes: Vec<E::Push>,
}

impl<E: Engine> Default for AboardSet<E> {
    fn default() -> Self {
        Self { decks: IndexMap::new(), carriers: HashMap::new(), pushes: Vec::new() }
    }
}

impl<E: Engine> AboardSet<E> {
    pub fn insert(
        &mut self,
        id: E::Id,
        handle: E::Body,
        entry: AboardEntry<E::Id>,
        pull: LastPull,
    ) {
        self.carriers.insert(id, entry.carrier);
        self.decks.entry(entry.carrier).or_default().push(Passenger { id, handle, entry, pull });
    }

    /// Gives its last pull. The last passenger of its deck takes its index.
    pub fn remove(&mut self, id: E::Id) -> Option<LastPull> {
        let carrier = self.carriers.remove(&id)?;
        let deck = self.decks.get_mut(&carrier)?;
        let removed = deck.swap_remove(deck.iter().rposition(|it| it.id == id)?);
        if deck.is_empty() {
            self.decks.swap_remove(&carrier);
        }
        Some(removed.pull)
    }

    pub fn last_pull(&self, id: E::Id) -> Option<LastPull> {
        let deck = self.decks.get(self.carriers.get(&id)?)?;
        deck.iter().find(|it| it.id == id).map(|it| it.pull)
    }
}

/// A carrier at the start of a step.
struct Deck {
    /// Its shown frame, with the velocity that the engine stores.
    frame: Frame,
    centre: DVec3,
    /// Its true acceleration by the celestial bodies.
    gravity: DVec3,
    /// From a point of the ship to the shown acceleration that a weightless body has there.
    free_fall: DAffine3,
    /// From a passenger's own acceleration in the ship's axes to a shown one.
    to_shown: DMat3,
}

impl<E: Engine> Bodies<E> {
    /// Queues gravity on the passengers that lie still, just before [`crate::Flight::pull`].
    /// Passengers that have been disturbed go back to being simulated, and are pulled there.
    pub fn pull_aboard(&mut self, cx: &mut Context<E>) {
        self.cancel_drift(cx);
        let count = self.aboard.carriers.len();
        let wait = count.div_ceil(CHECKS_PER_TICK).next_power_of_two().min(LONGEST_WAIT);
        let (mut turn, mut disturbed) = (cx.physics_frame.unwrap_or_default() as usize, Vec::new());
        let (mut decks, mut pushes) =
            (std::mem::take(&mut self.aboard.decks), std::mem::take(&mut self.aboard.pushes));
        for (&carrier, passengers) in &mut decks {
            let Some((deck, ship)) = self.deck_of(carrier, cx).zip(self.handle(carrier)) else {
                disturbed.extend(passengers.iter().map(|it| it.id));
                continue;
            };
            let (pose, scale) = (deck.frame.pose(), cx.clock.force_scale());
            let (mut cache, mut recoil, mut torque) =
                (E::ReadCache::default(), DVec3::ZERO, DVec3::ZERO);
            for index in 0..passengers.len() {
                passengers.get(index + PREFETCH_AHEAD).inspect(|it| E::prefetch(&it.handle));
                let Passenger { id, handle, entry, pull } = &mut passengers[index];
                let mut origin = cx.engine.node_position(handle, &mut cache);
                let strayed =
                    origin.distance_squared(pose.transform_point3(entry.pose.translation));
                turn += 1;
                // One that has not moved at all may have been frozen or disabled.
                let is_in_order = strayed <= entry.slack * entry.slack
                    && turn & (wait - 1) != 0
                    && (origin.as_vec3() != pull.origin || is_stepped(handle, cx.engine));
                if !is_in_order {
                    let Some(checked) = self.check_aboard(*id, entry, &deck, cx) else {
                        disturbed.push(*id);
                        continue;
                    };
                    (*entry, origin) = (checked, cx.engine.node_position(handle, &mut cache));
                }
                let acceleration =
                    deck.free_fall.transform_point3(entry.centre) + deck.to_shown * entry.fall;
                let force = acceleration * (entry.mass * scale);
                (pull.force, pull.origin) = (force.as_vec3(), origin.as_vec3());
                pushes.push(E::push(handle, force));
                match entry.recoil {
                    Some((bearer, force)) if bearer == carrier => {
                        recoil += force;
                        torque += (entry.centre - deck.centre).cross(force);
                    }
                    Some((bearer, force)) if self.is_pulled(bearer) => {
                        let (force, point) =
                            (pose.matrix3 * force, pose.transform_point3(entry.centre));
                        self.handle(bearer).inspect(|it| cx.engine.apply_at(it, force, point));
                    }
                    _ => {}
                }
            }
            if [recoil, torque] != [DVec3::ZERO; 2] {
                pushes.push(E::push(ship, pose.matrix3 * recoil));
                cx.engine.apply_torque(ship, pose.matrix3 * torque);
            }
        }
        cx.engine.apply(&pushes);
        pushes.clear();
        (self.aboard.decks, self.aboard.pushes) = (decks, pushes);
        disturbed.into_iter().rev().for_each(|id| self.release_aboard(id, cx.engine));
    }

    /// Has every passenger pulled by the whole law again, since the zones or the step have changed.
    pub fn release_all_aboard(&mut self, engine: &E) {
        while let Some(last) = self.aboard.decks.last().and_then(|(_, deck)| deck.last()) {
            self.release_aboard(last.id, engine);
        }
    }

    pub(crate) fn release_aboard(&mut self, id: E::Id, engine: &E) {
        if self.regime(id) == Some(Regime::Aboard) {
            self.set_regime(id, Transition::Simulated { hold: None }, engine);
        }
    }

    /// Leaves the passengers of ships that have landed to settle with them.
    pub(super) fn release_from_parked_ships(&mut self, cx: &Context<E>) {
        let is_parked = |&carrier: &E::Id| !self.carrier_state(carrier, cx).is_some_and(|it| it.1);
        let parked = self.aboard.decks.iter().filter(|(carrier, _)| is_parked(carrier));
        let passengers: Vec<_> = parked.flat_map(|(_, deck)| deck).map(|it| it.id).collect();
        passengers.into_iter().for_each(|id| self.release_aboard(id, cx.engine));
    }

    /// Makes a passenger that lies still [`Regime::Aboard`], if nothing about it needs the whole law.
    pub(super) fn take_aboard(&mut self, id: E::Id, cx: &mut Context<E>) -> Option<()> {
        let (carrier, handle) = (self.passengers.link(id)?.carrier, self.handle(id)?);
        let is_plain = self.regime(id) == Some(Regime::Simulated)
            && self.last_pull(id).is_some_and(|it| it.is_queued && it.force != Vec3::ZERO)
            && self.rest_entry(id).is_none()
            && !self.is_jointed(id)
            && !cx.engine.is_vehicle(handle);
        let deck = is_plain.then(|| self.deck_of(carrier, cx))??;
        let own = deck.frame.state_in(&self.shown_state(id, cx)?.0, 0.0);
        let entry = self.entry_at(id, carrier, &own, &deck, cx)?;
        self.get_mut(id)?.rounding = Default::default();
        self.set_regime(id, Transition::Aboard(entry), cx.engine);
        Some(())
    }

    /// The passenger's entry from now on. None if it no longer lies still.
    #[cold]
    fn check_aboard(
        &self,
        id: E::Id,
        old: &AboardEntry<E::Id>,
        deck: &Deck,
        cx: &mut Context<E>,
    ) -> Option<AboardEntry<E::Id>> {
        let (shown, radius) = (self.shown_state(id, cx)?, self.bounds_of(id)?.radius());
        let mut own = deck.frame.state_in(&shown, 0.0);
        let thresholds = SleepThresholds::new(old.fall.length(), shown.pose.translation.length());
        let is_still = own.velocity.length() <= thresholds.speed.max(radius / 4.0)
            && own.centre().distance(old.first_centre) <= radius / 2.0;
        (is_still && self.dominant_of(id) == self.dominant_of(old.carrier)).then_some(())?;
        let mut put_back = own;
        match RestConstraint::settled(old.pose).carry(&mut put_back, thresholds, 0.0) {
            RestStatus::Stirred => {}
            RestStatus::OnCourse => own.pose = old.pose,
            RestStatus::Strayed => {
                own.pose = old.pose;
                cx.engine.set_pose(self.handle(id)?, deck.frame.pose_out(old.pose));
            }
        }
        let entry = self.entry_at(id, old.carrier, &own, deck, cx)?;
        Some(AboardEntry { first_centre: old.first_centre, ..entry })
    }

    /// For a passenger with this state in the `deck`'s coordinates. None if it needs the whole law.
    fn entry_at(
        &self,
        id: E::Id,
        carrier: E::Id,
        own: &RigidState,
        deck: &Deck,
        cx: &Context<E>,
    ) -> Option<AboardEntry<E::Id>> {
        let (handle, frame) = (self.handle(id)?, cx.ephemeris.frame());
        let (reading, mask) = (cx.engine.read_local(handle), cx.field?.collision_mask);
        let is_plain = reading.gravity_scale == 1.0
            && cx.engine.can_sleep(handle)
            && !cx.engine.has_custom_integrator(handle)
            && crate::flight::is_in_mask(cx.engine, handle, mask);
        let to_ship = |vector| deck.frame.vector_in(frame.vector_in(vector));
        let (point, mut recoils) = (frame.point_out(deck.frame.point_out(own.centre())), 0);
        let mut recoil = None;
        let is_felt = |zone| cx.gravity.is_felt_by(zone, Some(id));
        let gravity = cx.gravity.zones().gravity_at(
            E::PLANE,
            point,
            deck.gravity,
            is_felt,
            |zone, share, pull| {
                if let Some(bearer) = cx.gravity.bearer_of(zone) {
                    let (first, force) = recoil.get_or_insert((bearer, DVec3::ZERO));
                    *force -= to_ship(pull) * (share * reading.mass);
                    recoils += usize::from(*first != bearer);
                }
            },
        );
        let is_in_range = gravity.length() * reading.mass < MAX_FORCE / 1e6;
        (is_plain && is_in_range && recoils == 0).then_some(())?;
        let (fall, radius) = (to_ship(gravity - deck.gravity), self.bounds_of(id)?.radius());
        let rounding = 4e-7 * deck.frame.origin.position.length();
        Some(AboardEntry {
            carrier,
            pose: own.pose,
            centre: own.centre(),
            first_centre: own.centre(),
            slack: (fall.length() / 4000.0).max(radius / 200.0) + rounding,
            mass: reading.mass,
            fall,
            recoil,
        })
    }

    /// The motion and the gravity of `carrier`. None unless the physics engine is about to step it.
    fn deck_of(&self, carrier: E::Id, cx: &mut Context<E>) -> Option<Deck> {
        let state = self.shown_state(carrier, cx).filter(|_| self.is_pulled(carrier))?;
        let (shown, lag, gravity) =
            (cx.ephemeris.frame(), cx.lag(), self.celestial_gravity_in(carrier, cx)?);
        let position = state.pose.translation;
        let velocity = velocity_at(&state, position);
        let frame = Frame {
            orientation: Some(DQuat::from_mat3(&state.pose.matrix3).normalize())
                .filter(|it| it.is_finite())?,
            spin: state.spin,
            ..Frame::translating(Motion { velocity, ..Motion::at_rest(position) })
        };
        // The apparent acceleration is linear in a point of the ship, and in the true acceleration.
        let at = |point, gravity| {
            let point = frame.point_out(point);
            shown.apparent_after(point, frame.velocity_at(point), gravity, lag)
        };
        let middle = at(DVec3::ZERO, gravity);
        let columns = |of: &dyn Fn(DVec3) -> DVec3| {
            let [x, y, z] = DVec3::AXES.map(|axis| of(axis) - middle);
            DMat3::from_cols(x, y, z)
        };
        let (by_place, to_shown) = match shown.spin == DVec3::ZERO && shown.spin_rate == DVec3::ZERO
        {
            true => (DMat3::ZERO, DMat3::from_quat(frame.orientation)),
            false => (
                columns(&|axis| at(axis, gravity)),
                columns(&|axis| {
                    at(DVec3::ZERO, gravity + shown.vector_out(frame.vector_out(axis)))
                }),
            ),
        };
        let free_fall = DAffine3::from_mat3_translation(by_place, middle);
        (middle.length() < 1e12).then_some(Deck {
            frame,
            centre: state.mass_centre,
            gravity,
            free_fall,
            to_shown,
        })
    }
}

fn is_stepped<E: Engine>(body: &E::Body, engine: &E) -> bool {
    !engine.is_frozen(body) && engine.is_enabled(body)
}
