//! What the walkers are handed of the rest of the world, and the frames of their grounds.

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::orbit::Motion;
use cozy_physics_sim::{
    Bodies, Clock, Engine, FreeFall, Gravity, Reach, Regime, StepPhase, is_same_place, velocity_at,
};
use glam::{DQuat, DVec3};
use godot::prelude::*;

use super::walker::WalkerGround;
use crate::engine::fast_calls::{FastCalls, Watched};
use crate::engine::{Dimension, GodotEngine, callbacks, quiet, scene, threads};
use crate::systems::aero::{AeroBodies, Fluids};
use crate::systems::celestials::CelestialSystem;
use crate::systems::colliders::Colliders;
use crate::systems::surfaces::Surfaces;

pub struct WalkerContext<'a, D: Dimension> {
    pub engine: &'a GodotEngine<D>,
    pub celestials: &'a mut CelestialSystem<D>,
    pub gravity: &'a mut Gravity<GodotEngine<D>>,
    pub clock: &'a mut Clock,
    pub bodies: &'a Bodies<GodotEngine<D>>,
    pub colliders: &'a Colliders<D>,
    pub surfaces: &'a Surfaces,
    pub fluids: &'a mut Fluids<D>,
    pub aero_bodies: &'a AeroBodies<D>,
    pub has_field: bool,
    pub reach: Option<Reach>,
    /// The physics space, unless a field has replaced its gravity.
    pub gravity_space: Option<Rid>,
    /// Whether a pause has just ended, so that a settled body's node may be a step behind the server.
    pub is_resuming: bool,
}

impl<D: Dimension> WalkerContext<'_, D> {
    /// The shown frame of a `ground`, `lead` seconds from now. None if it has gone. A ship's has the
    /// velocity that the engine stores.
    pub(super) fn frame_of(&mut self, ground: WalkerGround, lead: f64) -> Option<Frame> {
        let ephemeris = self.celestials.last_ephemeris();
        let floor = match ground {
            WalkerGround::Space | WalkerGround::FreeFall => {
                return Some(ephemeris.shown_ground(None, lead));
            }
            WalkerGround::Planet(planet) => {
                return Some(ephemeris.shown_ground(Some(ephemeris.index_of(planet)?), lead));
            }
            WalkerGround::Floor(floor) => {
                threads::is_main().then_some(())?;
                callbacks::in_tree_as::<D::Spatial>(floor)?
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
        let state = Some(self.state_of_floor(&floor)).filter(RigidState::fits_f32)?;
        let (id, origin) = (floor.instance_id(), state.pose.translation);
        let is_synced = |ship| {
            self.bodies.is_pulled(id) && is_same_place(self.engine.server_position(ship), origin)
        };
        let is_ahead = self.lead_of_ships() > 0.0
            && !self.bodies.has_missed_step(id)
            && self.bodies.handle(id).is_some_and(is_synced);
        Some(frame_of_state(&state)?.after(lead - self.clock.lead() * f64::from(is_ahead)))
    }

    /// The shown frame that falls along with a character, `lead` seconds from now. Like a ship's, it
    /// has the velocity of half a step ago.
    pub(super) fn frame_of_fall(&mut self, fall: &mut FreeFall, lead: f64) -> Frame {
        let (lag, ephemeris) = (self.lag(), self.celestials.last_ephemeris());
        let own = Frame::translating(fall.advance(ephemeris.system(), self.clock)).after(lead);
        let mut shown = ephemeris.frame_after(lead).frame_in(&own);
        shown.origin.velocity -= shown.origin.acceleration * lag;
        shown
    }

    /// The shown state of any body, with the server's velocities if those can be read.
    pub(super) fn state_of_floor(&mut self, floor: &Gd<D::Spatial>) -> RigidState {
        let id = floor.instance_id();
        if let Some(far) = self.bodies.state_on_rails(id) {
            return self.celestials.frame().state_in(&far, 0.0);
        }
        let body = D::body_rid(floor).filter(|_| scene::physics_frame().is_some());
        let of_server =
            body.and_then(|body| FastCalls::<D>::get().read_state(&Watched::of(floor), body));
        // Until its first step, an engine may have capped a velocity that the node still has whole.
        let is_new =
            self.bodies.regime(id) == Some(Regime::Simulated) && !self.bodies.is_pulled(id);
        let of_node = || {
            let ship = self.bodies.handle(id).cloned().or_else(|| self.engine.body(id))?;
            self.engine.node_state(&ship).filter(|_| !self.engine.is_frozen(&ship)).map(|it| it.0)
        };
        let state = if is_new { of_node().or(of_server) } else { of_server.or_else(of_node) };
        // A belt's body goes nowhere.
        let belt = floor.clone().try_cast().ok().filter(|_| D::quirks().reports_belt_as_velocity);
        let [velocity, spin] = belt.map(|belt| D::belt(&belt)).unwrap_or_default();
        state.map_or_else(
            || RigidState::at_rest(D::global_pose(floor)),
            |it| RigidState { velocity: it.velocity - velocity, spin: it.spin - spin, ..it },
        )
    }

    /// What carries a walker that stands on the body `floor`.
    pub(super) fn ground_of_floor(&self, floor: InstanceId) -> Option<WalkerGround> {
        let node = Gd::<D::Spatial>::try_from_instance_id(floor).ok()?;
        let is_lift =
            node.clone().try_cast::<D::StaticBody>().is_ok_and(|it| D::is_animatable(&it));
        let planet = || {
            self.colliders.planet_of(floor).or_else(|| self.celestials.registry().carrier_of(&node))
        };
        let planet = (!is_lift && !D::is_free_body(&node)).then(planet).flatten();
        Some(planet.map_or(WalkerGround::Floor(floor), WalkerGround::Planet))
    }

    /// The rigid body that a `ground` is, unless the game has frozen it.
    pub(super) fn ship_of(&self, ground: WalkerGround) -> Option<Gd<D::RigidBody>> {
        let WalkerGround::Floor(floor) = ground else { return None };
        let ship = callbacks::in_tree_as::<D::RigidBody>(floor)?;
        (!FastCalls::<D>::get().is_frozen(&Watched::of(&ship))).then_some(ship)
    }

    /// Tells the server where `ship` and all that goes with it are, if we have just moved their nodes.
    pub(super) fn flush_group(&self, ship: &Gd<D::RigidBody>) {
        let shown = D::global_pose(&ship.clone().upcast()).translation;
        if self.has_field && D::server_position(D::ship_rid(ship)) != shown {
            let group = self.bodies.group_of(ship.instance_id(), self.engine).into_iter();
            let nodes = group.filter_map(callbacks::in_tree_as);
            nodes.for_each(|mut node| quiet::flush_pose::<D>(&mut node));
        }
    }

    /// Whether a true `point` has no air, and no gravity zone but those that ships carry.
    pub(super) fn is_open_space(&mut self, point: DVec3) -> bool {
        let (time, ephemeris) = (self.clock.time(), self.celestials.last_ephemeris());
        let shown = ephemeris.frame().point_in(point);
        self.has_field
            && self.gravity_space.is_none_or(|it| D::default_gravity(it) == DVec3::ZERO)
            && self.gravity.zones_at(point).is_none_or(|it| !it.is_fixed)
            && (self.fluids.is_empty()
                || self.fluids.refresh(ephemeris, time, true).air_density_at(shown) == 0.0)
    }

    /// The true acceleration of a free body at a true `point`, without the zones that ships carry.
    pub(super) fn free_fall_at(&mut self, point: DVec3) -> DVec3 {
        let (uniform, ephemeris) = (self.uniform_gravity(), self.celestials.last_ephemeris());
        let field = self
            .has_field
            .then(|| self.gravity.acceleration_at(ephemeris.snapshot(), point, |_| true));
        field.unwrap_or_default() + ephemeris.frame().vector_out(uniform)
    }

    /// The physics engine's own gravity in shown axes, unless a field has replaced it.
    pub(super) fn uniform_gravity(&self) -> DVec3 {
        self.gravity_space.map(D::default_gravity).unwrap_or_default()
    }

    /// The seconds by which the velocities that the engine stores are older than its positions.
    pub(super) fn lag(&mut self) -> f64 {
        if self.has_field { self.clock.last_step(scene::expected_step) / 2.0 } else { 0.0 }
    }

    /// How far the nodes of flying ships are past the clock's time: a step, just before a tick.
    pub(super) fn lead_of_ships(&self) -> f64 {
        let is_synced = self.clock.phase(scene::physics_frame()) == StepPhase::Synced;
        self.clock.lead() * f64::from(is_synced && self.has_field)
    }
}

/// The frame in which a body with this `state` stands still. None if it has been scaled to nothing.
pub fn frame_of_state(state: &RigidState) -> Option<Frame> {
    let position = state.pose.translation;
    let velocity = velocity_at(state, position);
    let orientation = DQuat::from_mat3(&scene::rotation_of(state.pose.matrix3)?).normalize();
    let origin = Motion { position, velocity, acceleration: DVec3::ZERO };
    Some(Frame { orientation, spin: state.spin, ..Frame::translating(origin) })
}
