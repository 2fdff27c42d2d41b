//! A walker and the floor that carries it: what it feels of that floor's motion, and what it does
//! to a ship.
//!
//! To the engine a character has no mass, and moves whatever it touches. So it passes through its
//! carrier in the engine's step, and presses on it with the impulses that a point mass would.

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::internal::LoadPoint;
use cozy_physics_sim::{Engine, MAX_FORCE, Regime, ground};
use glam::DVec3;
use godot::prelude::*;

use super::walker::{Walker, WalkerBody, WalkerGround};
use super::{UpMode, WalkerContext};
use crate::engine::fast_calls::{FastCalls, Watched};
use crate::engine::{Dimension, callbacks};

/// A floor falls freely while all other forces give it less than this share of its gravity.
const FREE_FALL_SHARE: f64 = 0.25;
/// An acceleration below this many metres per second squared is the engine's rounding.
const LEAST_FELT: f64 = 0.03;
/// A walker with less than this share of a settled ship's mass leaves that ship asleep.
const WAKING_SHARE: f64 = 0.05;

/// The motion of a floor in true axes, with the velocities that the engine stores.
#[derive(Clone, Copy)]
struct DeckMotion {
    state: RigidState,
    /// The acceleration of a free body at its centre of mass.
    gravity: DVec3,
}

/// What forces other than gravity did to a floor in one step, in its own axes.
#[derive(Clone, Copy, Default)]
struct DeckAcceleration {
    linear: DVec3,
    angular: DVec3,
}

#[derive(Default)]
pub(super) struct Deck {
    /// Its motion before the last step, unless we have changed that since.
    before: Option<DeckMotion>,
    /// The floor's accelerations in the last three steps, newest first.
    accelerations: Option<[DeckAcceleration; 3]>,
    /// The seconds that the newest acceleration has lasted. It is zero once the walker has pressed
    /// on the deck for it.
    unanswered: f64,
    /// Its centre of mass and its true spin, in its own coordinates.
    centre: DVec3,
    spin: DVec3,
    gravity: DVec3,
    /// The velocity of a character's mass relative to the character, in the floor's axes.
    pub slip: DVec3,
    /// Where a rigid walker has come to stand on it.
    pub place: Option<DVec3>,
}

impl Deck {
    /// Keeps a change that we make to the floor's motion from counting as an acceleration.
    pub fn forget_motion(&mut self) {
        self.before = None;
    }

    /// The median of the last three accelerations, so that a bump or a script's change of velocity
    /// is left out.
    fn steady_acceleration(&self) -> Option<DeckAcceleration> {
        let all = self.accelerations?;
        let spread = |it: &DeckAcceleration| -> f64 {
            all.iter()
                .map(|other| other.linear.distance(it.linear) + other.angular.distance(it.angular))
                .sum()
        };
        all.into_iter().min_by(|a, b| spread(a).total_cmp(&spread(b)))
    }

    /// What a point of the floor has beyond free fall, if it moves over the floor at this `velocity`.
    fn acceleration_at(&self, of: DeckAcceleration, point: DVec3, velocity: DVec3) -> DVec3 {
        let arm = point - self.centre;
        of.linear + of.angular.cross(arm) + self.spin.cross(self.spin.cross(arm) + 2.0 * velocity)
    }
}

impl<D: Dimension> Walker<D> {
    /// Notes the motion with which its floor sets out on the coming step.
    pub fn record_deck(&mut self, cx: &mut WalkerContext<D>) {
        self.deck.before = self.read_deck(cx);
    }

    /// Finds what the last `step` has done to its floor.
    pub fn observe_deck(&mut self, step: f64, cx: &mut WalkerContext<D>) -> Option<()> {
        let before = self.deck.before.take().filter(|_| step > 0.0)?;
        let now = self.read_deck(cx)?.state;
        let to_own = now.pose.matrix3.transpose();
        let newest = DeckAcceleration {
            linear: to_own * ((now.velocity - before.state.velocity) / step - before.gravity),
            angular: to_own * (now.spin - before.state.spin) / step,
        };
        (newest.linear + newest.angular).is_finite().then_some(())?;
        let [last, earlier, _] = self.deck.accelerations.unwrap_or([newest; 3]);
        (self.deck.accelerations, self.deck.unanswered) = (Some([newest, last, earlier]), step);
        Some(())
    }

    /// Whether it is on a ship that falls freely, so that the planets' pull is not felt there.
    pub fn is_deck_falling(&self, cx: &mut WalkerContext<D>) -> bool {
        let is_in_field = cx.has_field && !cx.surfaces.holds(self.node.id());
        let Some(ship) = is_in_field.then(|| cx.ship_of(self.ground)).flatten() else {
            return false;
        };
        match self.deck.steady_acceleration() {
            Some(steady) => steady.linear.length() < FREE_FALL_SHARE * self.deck.gravity.length(),
            None => {
                let shown = cx.state_of_floor(&ship.upcast());
                let state = cx.celestials.frame().state_out(&shown, 0.0);
                ground::is_under_way(&state, cx.celestials.last_ephemeris().snapshot())
                    == Some(true)
            }
        }
    }

    /// The pull of gravity that it feels, in its ground's axes.
    pub fn gravity(&self, cx: &mut WalkerContext<D>) -> DVec3 {
        if let Some(gravity) = cx.surfaces.gravity_on(self.node.id()) {
            return self.frame.vector_in(gravity);
        }
        let point = self.true_position(cx);
        let pull = if self.ground == WalkerGround::FreeFall || !cx.has_field {
            DVec3::ZERO
        } else if self.is_deck_falling(cx) {
            let zones = cx.gravity.zones_at(point).map_or(DVec3::ZERO, |it| it.pull);
            return self.in_ground_axes(zones, cx);
        } else {
            cx.gravity.felt_at(cx.celestials.last_ephemeris().snapshot(), point)
        };
        let uniform = cx.uniform_gravity();
        self.frame.vector_in(cx.celestials.frame().vector_in(pull) + uniform)
    }

    /// All that it feels, in its ground's axes: its [`Self::gravity`], and under [`UpMode::Felt`] the
    /// acceleration of its floor too.
    pub fn pull(&self, gravity: DVec3, cx: &mut WalkerContext<D>) -> DVec3 {
        let steady =
            self.deck.steady_acceleration().filter(|_| self.settings.up_mode == UpMode::Felt);
        let Some(steady) = steady else { return gravity };
        let point = self.true_position(cx);
        let in_zone = cx.gravity.zones_at(point).filter(|it| it.bearer.is_some());
        let own = match in_zone.filter(|_| !cx.surfaces.holds(self.node.id())) {
            Some(zones) => self.in_ground_axes(zones.pull, cx),
            None => self.tide(cx),
        };
        let velocity = self.vectors.velocity * f64::from(self.floor_normal.is_none());
        let felt = own - self.deck.acceleration_at(steady, self.pose.translation, velocity);
        if felt.length() < LEAST_FELT * D::units_per_meter() { DVec3::ZERO } else { felt }
    }

    /// Gives its ship the impulse of a step in which a character's velocity over it had this `change`.
    pub fn press_on_deck(&mut self, change: DVec3, cx: &mut WalkerContext<D>) -> Option<()> {
        // Until it has stepped a ship, Godot Physics takes that for 1 kg.
        self.deck.accelerations?;
        let (mut slip, step) =
            (std::mem::take(&mut self.deck.slip), std::mem::take(&mut self.deck.unanswered));
        let ship = cx.ship_of(self.ground)?;
        let (id, middle) = (ship.instance_id(), self.middle());
        let ship_mass = mass_of(&ship, cx);
        let mass = self.settings.mass.min(ship_mass);
        let would_wake = self.vectors.velocity != DVec3::ZERO && mass > WAKING_SHARE * ship_mass;
        (mass > 0.0 && (cx.bodies.regime(id) != Some(Regime::Resting) || would_wake))
            .then_some(())?;

        let newest = self.deck.accelerations.map_or_else(Default::default, |it| it[0]);
        slip += (self.tide(cx) - self.deck.acceleration_at(newest, middle, self.vectors.velocity))
            * step
            - change;
        let impulse = self.load_point(&ship, middle, cx).impulse_from(mass, slip);
        self.push_deck(&ship, impulse, middle, cx)?;
        self.deck.slip = slip - impulse / mass;
        Some(())
    }

    /// For a rigid walker of this `mass` that is to have this `change` of velocity over its ship: gives
    /// the ship its part of that, and returns the walker's own part. Both are in the ship's axes.
    pub fn push_off_deck(
        &self,
        change: DVec3,
        mass: f64,
        cx: &mut WalkerContext<D>,
    ) -> Option<DVec3> {
        let ship = cx.ship_of(self.ground).filter(|_| self.deck.accelerations.is_some())?;
        (cx.bodies.regime(ship.instance_id()) != Some(Regime::Resting)).then_some(())?;
        let (middle, mass) = (self.middle(), mass.min(mass_of(&ship, cx)));
        let impulse = self.load_point(&ship, middle, cx).impulse_from(mass, -change);
        self.push_deck(&ship, impulse, middle, cx).map(|()| -impulse / mass)
    }

    /// Has a character pass through the ship that carries or seats it, and through all that is
    /// jointed to that or carries it in turn.
    pub fn pass_through_carriers(&mut self, cx: &WalkerContext<D>) {
        let ship = if self.settings.enabled { cx.ship_of(self.ground) } else { self.ship_above() };
        let ships = ship.into_iter().map(|it| it.instance_id()).flat_map(|ship| {
            cx.bodies
                .moving_parts(ship, cx.engine)
                .into_iter()
                .chain(cx.bodies.carrying_ships(ship))
        });
        let rid_of = |ship| Some(D::ship_rid(&callbacks::in_tree_as(ship)?));
        self.set_exceptions(ships.filter_map(rid_of).collect());
    }

    /// Gives a character that is switched off under a ship's node the velocity of its seat, unless
    /// a script has given it another.
    pub fn keep_seated(&mut self, cx: &mut WalkerContext<D>) -> Option<()> {
        self.pass_through_carriers(cx);
        let WalkerBody::Character(character) = self.body else { return None };
        let (mut character, ship) = (character.get()?, self.ship_above()?);
        let own = D::character_velocity(&character);
        (*self.stale_velocity.get_or_insert(own) == own).then_some(())?;
        let deck = cx.frame_of(WalkerGround::Floor(ship.instance_id()), 0.0)?;
        let velocity = deck.velocity_at(D::global_pose(&self.node.get()?).translation);
        velocity.is_finite().then(|| D::set_character_velocity(&mut character, velocity))?;
        self.stale_velocity = Some(D::character_velocity(&character));
        Some(())
    }

    /// Has the engine let a character pass through these `ships`, and no others.
    pub fn set_exceptions(&mut self, ships: Vec<Rid>) {
        let WalkerBody::Character(character) = self.body else { return };
        let Some(own) = (ships != self.exceptions).then(|| character.get()).flatten() else {
            return;
        };
        let (own, old) = (D::character_rid(&own), std::mem::replace(&mut self.exceptions, ships));
        old.into_iter().for_each(|ship| D::set_exception(own, ship, false));
        self.exceptions.iter().for_each(|&ship| D::set_exception(own, ship, true));
    }

    fn read_deck(&mut self, cx: &mut WalkerContext<D>) -> Option<DeckMotion> {
        let WalkerGround::Floor(floor) = self.ground else { return None };
        let mut shown = match cx.ship_of(self.ground) {
            Some(ship) => cx.state_of_floor(&ship.upcast()),
            None => {
                (self.settings.up_mode == UpMode::Felt).then_some(())?;
                cx.frame_of(self.ground, 0.0)?.state_out(&RigidState::default(), 0.0)
            }
        };
        (cx.bodies.regime(floor) != Some(Regime::OnRails)).then_some(())?;
        shown.velocity -= cx.bodies.rounding_velocity(floor);
        let motion = match cx.surfaces.gravity_on(self.node.id()) {
            Some(gravity) => DeckMotion { state: shown, gravity },
            None => {
                // Just before a tick, a ship is a step ahead of the clock and of the frame.
                let (lag, lead) = (cx.lag(), cx.lead_of_ships());
                let frame: Frame = cx.celestials.last_ephemeris().frame_after(lead);
                let state = frame.state_out(&shown, lag);
                DeckMotion { state, gravity: cx.free_fall_at(state.centre()) }
            }
        };
        let to_own = motion.state.pose.matrix3.transpose();
        (self.deck.centre, self.deck.spin) = (shown.mass_centre, to_own * motion.state.spin);
        if cx.lead_of_ships() == 0.0 {
            self.deck.gravity = to_own * motion.gravity;
        }
        Some(motion)
    }

    /// How much stronger gravity is where it is than at its floor's centre of mass, in the floor's axes.
    fn tide(&self, cx: &mut WalkerContext<D>) -> DVec3 {
        if !cx.has_field || cx.surfaces.holds(self.node.id()) || self.is_deck_falling(cx) {
            return DVec3::ZERO;
        }
        let point = self.true_position(cx);
        let own = cx.free_fall_at(point);
        self.in_ground_axes(own, cx) - self.deck.gravity
    }

    fn load_point(
        &self,
        ship: &Gd<D::RigidBody>,
        point: DVec3,
        cx: &mut WalkerContext<D>,
    ) -> LoadPoint {
        LoadPoint {
            inverse_mass: FastCalls::<D>::get().mass(&Watched::of(ship)).recip(),
            inverse_inertia: D::inverse_inertia(D::ship_rid(ship)),
            arm: point - cx.state_of_floor(&ship.clone().upcast()).mass_centre,
        }
    }

    /// Applies an `impulse` at a `point`, both in the coordinates of the `ship`, if the engine moves that.
    fn push_deck(
        &self,
        ship: &Gd<D::RigidBody>,
        impulse: DVec3,
        point: DVec3,
        cx: &WalkerContext<D>,
    ) -> Option<()> {
        let rid = D::ship_rid(ship);
        let is_moved = cx.bodies.regime(ship.instance_id()) != Some(Regime::OnRails)
            && D::server_space(rid).is_valid();
        (is_moved && impulse.length() < MAX_FORCE / 1e12).then_some(())?;
        if impulse != DVec3::ZERO {
            D::apply_impulse(rid, self.frame.vector_out(impulse), self.frame.vector_out(point));
        }
        Some(())
    }
}

/// The mass of the whole assembly of a `ship`. A walker counts as no heavier, since a crate that has
/// been left at its default of 1 kg would be shot out from under its feet.
fn mass_of<D: Dimension>(ship: &Gd<D::RigidBody>, cx: &WalkerContext<D>) -> f64 {
    let parts = cx.bodies.moving_parts(ship.instance_id(), cx.engine).into_iter().skip(1);
    let others: f64 =
        parts.filter_map(|it| cx.bodies.handle(it)).map(|it| cx.engine.mass(it)).sum();
    others + FastCalls::<D>::get().mass(&Watched::of(ship))
}
