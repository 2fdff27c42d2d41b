//! What carries a walker, and what it feels there.

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::gravity::Dominance;
use cozy_physics_core::orbit::Motion;
use cozy_physics_sim::{Bodies, Clock, Gravity, Reach};
use glam::{DQuat, DVec3};
use godot::prelude::*;

use super::walker::{Walker, WalkerGround, WalkerVectors};
use crate::engine::fast_calls::{FastCalls, Watched};
use crate::engine::{Dimension, Floor, GodotEngine, callbacks, scene};
use crate::systems::celestials::CelestialSystem;
use crate::systems::colliders::Colliders;
use crate::systems::surfaces::Surfaces;

/// The seconds for which a floor that has been lost still carries a walker.
const FLOOR_GRACE_TIME: f64 = 0.05;

/// What the walkers are handed of the rest of the world.
pub struct WalkerContext<'a, D: Dimension> {
    pub celestials: &'a mut CelestialSystem<D>,
    pub gravity: &'a mut Gravity<GodotEngine<D>>,
    pub clock: &'a mut Clock,
    pub bodies: &'a Bodies<GodotEngine<D>>,
    pub colliders: &'a Colliders<D>,
    pub surfaces: &'a Surfaces,
    pub has_field: bool,
    pub reach: Option<Reach>,
    /// The physics space, unless a field has replaced its gravity.
    pub gravity_space: Option<Rid>,
    /// Whether rigid bodies' nodes may be a step behind the server, as they are after a pause.
    pub nodes_are_stale: bool,
}

impl<D: Dimension> WalkerContext<'_, D> {
    /// The shown frame of a `ground`, `lead` seconds from now. None if it has gone.
    pub(super) fn frame_of(&mut self, ground: WalkerGround, lead: f64) -> Option<Frame> {
        let ephemeris = self.celestials.last_ephemeris();
        let floor = match ground {
            WalkerGround::Space => return Some(ephemeris.shown_ground(None, lead)),
            WalkerGround::Planet(planet) => {
                return Some(ephemeris.shown_ground(Some(ephemeris.index_of(planet)?), lead));
            }
            WalkerGround::Floor(floor) => {
                callbacks::in_tree(floor)?.try_cast::<D::Spatial>().ok()?
            }
        };
        if let Some(lift) = self.colliders.frame_of(&floor, self.celestials) {
            let motion = RigidState {
                velocity: lift.origin.velocity,
                spin: lift.spin,
                ..RigidState::at_rest(lift.pose())
            };
            return motion.fits_f32().then(|| lift.after(lead));
        }
        let body = D::body_rid(&floor).filter(|_| scene::physics_frame().is_some());
        let state =
            body.and_then(|body| FastCalls::<D>::get().read_state(&Watched::of(&floor), body));
        // A belt's body goes nowhere.
        let belt = floor.clone().try_cast().ok().filter(|_| D::quirks().reports_belt_as_velocity);
        let [velocity, spin] = belt.map(|belt| D::belt(&belt)).unwrap_or_default();
        let state = state.map_or_else(
            || RigidState::at_rest(D::global_pose(&floor)),
            |it| RigidState { velocity: it.velocity - velocity, spin: it.spin - spin, ..it },
        );
        let position = state.pose.translation;
        let velocity = state.velocity + state.spin.cross(position - state.centre());
        let orientation = DQuat::from_mat3(&scene::rotation_of(state.pose.matrix3)?).normalize();
        let origin = Motion { position, velocity, acceleration: DVec3::ZERO };
        let frame = Frame { orientation, spin: state.spin, ..Frame::translating(origin) };
        state.fits_f32().then(|| frame.after(lead))
    }

    /// What carries a walker that stands on the body `floor`.
    fn ground_of_floor(&self, floor: InstanceId) -> Option<WalkerGround> {
        let node = Gd::<D::Spatial>::try_from_instance_id(floor).ok()?;
        let is_lift =
            node.clone().try_cast::<D::StaticBody>().is_ok_and(|it| D::is_animatable(&it));
        let planet = || {
            self.colliders.planet_of(floor).or_else(|| self.celestials.registry().carrier_of(&node))
        };
        let planet = (!is_lift && !D::is_free_body(&node)).then(planet).flatten();
        Some(planet.map_or(WalkerGround::Floor(floor), WalkerGround::Planet))
    }
}

impl<D: Dimension> Walker<D> {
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

    pub fn true_position(&self, cx: &mut WalkerContext<D>) -> DVec3 {
        cx.celestials.frame().point_out(self.frame.point_out(self.pose.translation))
    }

    /// The pull that it feels in its ground's axes, and what carries it while it is in the air.
    pub fn sense(&self, cx: &mut WalkerContext<D>) -> (DVec3, WalkerGround) {
        let body = self.node.id();
        if let Some((surface, gravity)) =
            cx.surfaces.surface_of(body).zip(cx.surfaces.gravity_on(body))
        {
            return (self.frame.vector_in(gravity), WalkerGround::Floor(surface));
        }
        let point = self.true_position(cx);
        let felt = cx
            .has_field
            .then(|| cx.gravity.felt_at(cx.celestials.last_ephemeris().snapshot(), point));
        let (pull, deck) = felt.unwrap_or_default();
        let in_air = deck
            .filter(|&deck| deck != body)
            .map_or_else(|| self.planet_at(point, cx), WalkerGround::Floor);
        let uniform = cx.gravity_space.map(D::default_gravity).unwrap_or_default();
        (self.frame.vector_in(cx.celestials.frame().vector_in(pull) + uniform), in_air)
    }

    /// Hands it to another `ground`. It keeps its shown velocity.
    pub fn change_ground(&mut self, ground: WalkerGround, cx: &mut WalkerContext<D>) {
        let Some(new) = cx.frame_of(ground, 0.0) else { return };
        let old = new.frame_in(&self.frame);
        let state = old.state_out(&self.state(), 0.0);
        self.vectors = WalkerVectors {
            velocity: state.velocity,
            ..self.vectors.turned(|it| old.vector_out(it))
        };
        self.floor_normal = self.floor_normal.map(|it| old.vector_out(it));
        (self.pose, self.frame, self.ground) = (state.pose, new, ground);
    }

    /// Chooses its ground after a step. `in_air` is what carries it unless it is on a `floor`.
    pub fn update_ground(
        &mut self,
        floor: Option<Floor>,
        in_air: WalkerGround,
        cx: &mut WalkerContext<D>,
    ) {
        let ground = match floor {
            Some(floor) => floor.body.and_then(|floor| cx.ground_of_floor(floor)),
            None => (self.airborne > FLOOR_GRACE_TIME).then_some(in_air),
        };
        if let Some(ground) = ground.filter(|&ground| ground != self.ground) {
            self.change_ground(ground, cx);
        }
        if let Some(floor) = floor.and_then(|it| it.body) {
            self.belt_velocity = self.belt_velocity_on(floor).unwrap_or_default();
        }
    }

    fn belt_velocity_on(&self, floor: InstanceId) -> Option<DVec3> {
        let belt = Gd::<D::StaticBody>::try_from_instance_id(floor).ok()?;
        let [velocity, spin] = Some(D::belt(&belt)).filter(|it| *it != [DVec3::ZERO; 2])?;
        let arm = self.frame.point_out(self.pose.translation)
            - D::global_pose(&belt.upcast()).translation;
        Some(self.frame.vector_in(velocity + spin.cross(arm))).filter(|it| it.is_finite())
    }
}
