//! Choosing what carries a walker.

use cozy_physics_core::frame::Frame;
use cozy_physics_core::gravity::Dominance;
use cozy_physics_sim::{Bounds, Closeness, FreeFall};
use glam::DVec3;
use godot::prelude::*;

use super::WalkerContext;
use super::deck::Deck;
use super::walker::{Walker, WalkerBody, WalkerGround, WalkerVectors};
use crate::engine::{Dimension, Floor, scene};

/// The seconds for which a floor that has been lost still carries a walker.
pub(super) const FLOOR_GRACE_TIME: f64 = 0.05;
/// The seconds of a jump in which air control keeps the velocity of the floor that was left.
const DRIFT_TIME: f64 = 1.5;

impl<D: Dimension> Walker<D> {
    /// The shown frame of its ground, `lead` seconds from now. None if that has gone.
    pub fn ground_frame(&mut self, lead: f64, cx: &mut WalkerContext<D>) -> Option<Frame> {
        match &mut self.fall {
            Some(fall) => cx.has_field.then(|| cx.frame_of_fall(fall, lead)),
            None => cx.frame_of(self.ground, lead),
        }
    }

    /// The flat surface or the planet that it belongs to at a true `point`, or else empty space.
    pub fn planet_at(&self, point: DVec3, cx: &mut WalkerContext<D>) -> WalkerGround {
        if let Some(surface) = cx.surfaces.surface_of(self.node.id()) {
            return WalkerGround::Floor(surface);
        }
        let ephemeris = cx.celestials.last_ephemeris();
        let mut dominance = match self.ground {
            WalkerGround::Planet(planet) => Dominance::of(ephemeris.index_of(planet)),
            _ => Dominance::default(),
        };
        cx.gravity.by_celestials(ephemeris.snapshot(), point, &mut dominance);
        let planet = dominance.body().filter(|_| cx.has_field);
        planet.map_or(WalkerGround::Space, |planet| WalkerGround::Planet(ephemeris.id_of(planet)))
    }

    /// The ship that has a zone at a shown `point`, or this `closeness` to it. It is one of the ships
    /// `among`, if those are given.
    pub fn ship_at(
        &self,
        point: DVec3,
        closeness: Closeness,
        among: Option<&[InstanceId]>,
        cx: &mut WalkerContext<D>,
    ) -> Option<InstanceId> {
        let (id, size) = (self.node.id(), self.bounds.radius());
        (cx.has_field && !cx.surfaces.holds(id)).then_some(())?;
        let zones = cx.gravity.zones_at(cx.celestials.frame().point_out(point));
        let is_allowed = |ship: &_| *ship != id && among.is_none_or(|all| all.contains(ship));
        let near =
            || cx.bodies.ship_near((point, size), closeness, among, cx.lead_of_ships(), cx.engine);
        zones.and_then(|it| it.bearer).filter(is_allowed).or_else(|| near().filter(is_allowed))
    }

    /// The ship whose node its body is under.
    pub fn ship_above(&self) -> Option<Gd<D::RigidBody>> {
        scene::carriers::<D>(&self.node.get()?).find_map(|(it, _)| it.try_cast().ok())
    }

    pub fn true_position(&self, cx: &mut WalkerContext<D>) -> DVec3 {
        cx.celestials.frame().point_out(self.shown_position())
    }

    /// A true `vector` in its ground's axes.
    pub fn in_ground_axes(&self, vector: DVec3, cx: &mut WalkerContext<D>) -> DVec3 {
        self.frame.vector_in(cx.celestials.frame().vector_in(vector))
    }

    /// Puts it on another `ground`, whose shown `frame` that is. Its state there is left as it is.
    pub fn set_ground(&mut self, ground: WalkerGround, frame: Frame) {
        if ground != self.ground {
            (self.deck, self.drift) = (Deck::default(), DVec3::ZERO);
        }
        (self.ground, self.frame, self.fall) = (ground, frame, None);
    }

    /// Hands it to another `ground`. It keeps its shown velocity.
    pub fn change_ground(&mut self, ground: WalkerGround, cx: &mut WalkerContext<D>) {
        let (shown, mut fall) = (self.shown_state(), None);
        if ground == WalkerGround::FreeFall && matches!(self.body, WalkerBody::Character(_)) {
            let lag = cx.lag();
            let stored = cx.celestials.frame().state_out(&shown, lag);
            let position = stored.pose.translation;
            let velocity = stored.velocity + cx.free_fall_at(position) * lag;
            fall = Some(Box::new(FreeFall::new(position, velocity, cx.clock.time())));
        }
        let new = match &mut fall {
            Some(fall) => Some(cx.frame_of_fall(fall, 0.0)),
            None => cx.frame_of(ground, 0.0),
        };
        let Some(new) = new.filter(|_| shown.fits_f32()) else { return };
        let old = new.frame_in(&self.frame);
        let mut state = old.state_out(&self.state(), 0.0);
        if fall.is_some() {
            (state.pose.translation, state.velocity) = Default::default();
        }
        self.vectors = WalkerVectors {
            velocity: state.velocity,
            ..self.vectors.turned(|it| old.vector_out(it))
        };
        self.floor_normal = self.floor_normal.map(|it| old.vector_out(it));
        let has_left_floor =
            matches!(self.ground, WalkerGround::Floor(_)) && self.floor_normal.is_none();
        let drift = old.velocity_at(state.pose.translation) + old.vector_out(self.drift);
        self.set_ground(ground, new);
        (self.pose, self.fall) = (state.pose, fall);
        if has_left_floor && ground.is_planet_or_space() {
            (self.drift, self.drift_time) = (drift, DRIFT_TIME);
        }
    }

    /// Lets it fall freely if it is in open space, and faster over its planet than a second's fall.
    pub fn fall_if_fast(&mut self, cx: &mut WalkerContext<D>) {
        let point = self.true_position(cx);
        if self.ground.is_planet_or_space()
            && self.vectors.velocity.length() > self.gravity(cx).length()
            && cx.is_open_space(point)
        {
            self.change_ground(WalkerGround::FreeFall, cx);
        }
    }

    /// Chooses its ground after a `step` that has ended on this `floor`.
    pub fn update_ground(&mut self, floor: Option<Floor>, step: f64, cx: &mut WalkerContext<D>) {
        let ground = match floor {
            Some(floor) => floor.body.and_then(|floor| cx.ground_of_floor(floor)),
            None => (self.airborne > FLOOR_GRACE_TIME).then(|| self.ground_in_air(cx)),
        };
        if let Some(ground) = ground.filter(|&ground| ground != self.ground) {
            self.change_ground(ground, cx);
        }
        if let Some(floor) = floor.and_then(|it| it.body) {
            (self.drift, self.drift_time) =
                (self.belt_velocity_on(floor).unwrap_or_default(), f64::INFINITY);
        }
        self.drift_time -= step;
        if self.drift_time < 0.0 {
            self.drift = DVec3::ZERO;
        }
    }

    /// What carries it while it has no floor.
    pub fn ground_in_air(&self, cx: &mut WalkerContext<D>) -> WalkerGround {
        let shown = self.shown_state();
        let (place, point) = (shown.pose.translation, self.true_position(cx));
        let planet = self.planet_at(point, cx);
        let speed_over = |ground, velocity: DVec3, cx: &mut WalkerContext<D>| {
            cx.frame_of(ground, 0.0)
                .map_or(f64::INFINITY, |it| it.velocity_at(place).distance(velocity))
        };
        let middle = shown.pose.transform_point3(self.bounds.centre);
        if let Some(ship) =
            self.ship_at(middle, Closeness::Inside, None, cx).map(WalkerGround::Floor)
        {
            // A ship that only flies past does not take it along.
            let is_with_ship = ship == self.ground
                || self.ground == WalkerGround::FreeFall
                || cx.gravity.zones_at(point).is_some()
                || speed_over(ship, shown.velocity, cx)
                    <= speed_over(planet, shown.velocity, cx) + self.bounds.radius();
            if is_with_ship {
                return ship;
            }
        }
        let falls = match (self.ground, &self.fall) {
            (WalkerGround::FreeFall, Some(fall)) => !fall.has_ended(),
            (WalkerGround::FreeFall, None) => {
                speed_over(planet, shown.velocity, cx) > self.planet_pull(cx)
            }
            (ground, _) => {
                let ship = cx.ship_of(ground).filter(|_| !cx.surfaces.holds(self.node.id()));
                let Some(ship) = ship else { return planet };
                let is_falling = self.is_deck_falling(cx);
                let is_fast =
                    speed_over(planet, self.frame.origin.velocity, cx) > self.planet_pull(cx);
                // Over the planet, each step would sweep it against a deck that the step leaves still.
                let is_over = |deck: Bounds| {
                    deck.centre.distance(self.pose.translation)
                        <= deck.radius() + self.bounds.radius()
                };
                if is_fast && !is_falling && D::bounds(&ship.upcast()).is_some_and(is_over) {
                    return ground;
                }
                is_falling || is_fast
            }
        };
        if falls && cx.is_open_space(point) { WalkerGround::FreeFall } else { planet }
    }

    fn planet_pull(&self, cx: &mut WalkerContext<D>) -> f64 {
        let point = self.true_position(cx);
        let pull = cx.gravity.felt_at(cx.celestials.last_ephemeris().snapshot(), point);
        pull.length() + cx.uniform_gravity().length()
    }

    fn belt_velocity_on(&self, floor: InstanceId) -> Option<DVec3> {
        let belt = Gd::<D::StaticBody>::try_from_instance_id(floor).ok()?;
        let [velocity, spin] = Some(D::belt(&belt)).filter(|it| *it != [DVec3::ZERO; 2])?;
        let arm = self.shown_position() - D::global_pose(&belt.upcast()).translation;
        Some(self.frame.vector_in(velocity + spin.cross(arm))).filter(|it| it.is_finite())
    }
}
