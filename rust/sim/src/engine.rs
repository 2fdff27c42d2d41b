//! All that the simulation asks of a game engine.

use std::fmt::Debug;
use std::hash::Hash;

use cozy_physics_core::orbit::Plane;
use glam::{DAffine3, DVec3};

use crate::{Bounds, ShownState};

/// What gravity needs to know of a body on every tick, in shown coordinates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// The position of the body's node.
    pub origin: DVec3,
    /// The stored velocity.
    pub velocity: DVec3,
    /// In kilograms.
    pub mass: f64,
    /// The factor by which the body feels gravity.
    pub gravity_scale: f64,
    /// A body that has been freed reads as frozen.
    pub is_frozen: bool,
}

/// What a body stands on.
#[derive(Clone, Copy, Debug)]
pub struct Floor<Id> {
    /// In shown axes.
    pub normal: DVec3,
    /// Unknown if the engine has only pushed the body out of the floor.
    pub body: Option<Id>,
}

/// How a static body moves over its planet.
#[derive(Clone, Copy, Debug)]
pub struct FloorMotion {
    /// Its pose on the planet, if the game may move it like a lift.
    pub lift_pose: Option<DAffine3>,
    /// Whether its surface moves like a conveyor belt.
    pub is_conveyor: bool,
}

/// A static or frozen body, as what a joint holds an assembly to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixture<Id> {
    /// It stands still in the shown frame.
    InSpace,
    /// It moves with this celestial body.
    OnPlanet(Id),
}

/// Something that the game is to be told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event<Id> {
    /// A body now belongs to another celestial body. `None` is empty space.
    DominantBodyChanged {
        /// The rigid body.
        body: Id,
        /// The celestial body that it has left.
        from: Option<Id>,
        /// The one that it has come to.
        to: Option<Id>,
    },
    /// The engine will not let this body be as fast as it is.
    SpeedCapped(Id),
    /// Gravity on this body would overflow, and is left out.
    ForceTooLarge(Id),
    /// This body has continuous collision on, near ground that moves fast.
    SweptOverMovingGround(Id),
}

/// A game engine that steps rigid bodies by semi-implicit Euler.
///
/// An engine has each body twice: the *server* steps it, and its *node* shows the result from the
/// start of the next physics frame. No method may run game code, or fail for a freed body.
pub trait Engine {
    /// Names a node, whether or not it still exists.
    type Id: Copy + Debug + Eq + Hash + Send + 'static;
    /// A quick way to reach one rigid body.
    type Body: Clone;
    /// A force that waits to be applied with others.
    type Push;
    /// What consecutive calls of [`Self::read`] share.
    type ReadCache: Default;
    /// A quick way to reach a gravity zone's node.
    type ZoneNode;

    /// The plane that orbits lie in.
    const PLANE: Plane;

    /// The seconds that the next step will take, unless a setting changes first.
    fn expected_step(&self) -> f64;
    /// The speed above which bodies are slowed. It may be infinite.
    fn max_speed(&self) -> f64;
    /// The engine's own uniform gravity.
    fn default_gravity(&self) -> DVec3;
    /// Whether a steady contact makes a velocity drift, by being rounded the same way in every step.
    fn drifts_under_load(&self) -> bool;
    /// False on a thread that may ask neither nodes nor the server where anything is.
    fn can_see_scene(&self) -> bool;
    /// For such a thread: a body's settings, its last [`Self::centre_offset`], and its spin.
    fn recorded_reading(&self, body: &Self::Body) -> (Reading, [DVec3; 2]);
    /// Queues an event for the game.
    fn report(&self, event: Event<Self::Id>);
    /// The two bodies of a joint, if it has both.
    fn joint_ends(&self, joint: Self::Id) -> Option<[Self::Id; 2]>;
    /// The shown pose of any node.
    fn global_pose(&self, node: Self::Id) -> Option<DAffine3>;
    /// The pose of a zone, if the node that carries it has the pose `carrier`.
    fn zone_pose(&self, zone: &Self::ZoneNode, carrier: DAffine3) -> DAffine3;
    /// None unless `floor` is a static body in the scene.
    fn floor_motion(
        &self,
        floor: Self::Id,
        is_planet: impl Fn(Self::Id) -> bool,
    ) -> Option<FloorMotion>;
    /// None unless `node` is a static or a frozen body in the scene.
    fn fixture(
        &self,
        node: Self::Id,
        is_planet: impl Fn(Self::Id) -> bool,
    ) -> Option<Fixture<Self::Id>>;

    /// The rigid body of this name, if it is in the scene.
    fn body(&self, id: Self::Id) -> Option<Self::Body>;
    /// Rereads what seldom changes. Gives false if the body has left this world unannounced.
    fn review(&self, body: &mut Self::Body) -> bool;
    /// How many other bodies its node is under.
    fn depth(&self, body: &Self::Body) -> u8;
    /// Starts loading the body into the processor's cache.
    fn prefetch(_body: &Self::Body) {}
    /// Starts loading `value` into the processor's cache.
    fn prefetch_value<T>(_value: &T) {}

    /// Reads the node.
    fn read(&self, body: &Self::Body, cache: &mut Self::ReadCache) -> Reading;
    /// As [`Self::read`], with the position relative to the node's parent.
    fn read_local(&self, body: &Self::Body) -> Reading;
    /// The shown offset from the node's origin to its centre of mass, unless that is at the origin.
    fn centre_offset(&self, body: &Self::Body) -> Option<DVec3>;
    /// The node's state, which lacks the impulses since the last step.
    fn node_state(&self, body: &Self::Body) -> Option<ShownState>;
    /// The node's pose and spin alone, quickly.
    fn node_pose_and_spin(&self, body: &Self::Body) -> ShownState;
    /// The node's position alone, quickly.
    fn node_position(&self, body: &Self::Body, cache: &mut Self::ReadCache) -> DVec3;
    /// The node's stored velocity alone, quickly.
    fn node_velocity(&self, body: &Self::Body) -> DVec3;
    /// The node's pose, with the server's velocities and centre of mass. Only in a physics frame.
    fn server_state(&self, body: &Self::Body) -> Option<ShownState>;
    /// Where the server has the body's origin, which may be a step ahead of the node.
    fn server_position(&self, body: &Self::Body) -> DVec3;
    /// Gives the node the server's pose and velocities, as the engine does after each step.
    fn sync_node(&self, body: &Self::Body);
    /// The server's stored velocity.
    fn server_velocity(&self, body: &Self::Body) -> DVec3;
    /// In kilograms. Zero for a freed body.
    fn mass(&self, body: &Self::Body) -> f64;
    /// The share of its velocity that the engine takes from it each second.
    fn damping(&self, body: &Self::Body) -> f64;
    /// The bits of its collision layers.
    fn collision_layer(&self, body: &Self::Body) -> u32;
    /// Whether the layers of one let it be stopped by the other.
    fn can_collide(&self, body: &Self::Body, other: &Self::Body) -> bool;
    /// The box round its collision shapes, if it has any.
    fn bounds(&self, body: &Self::Body) -> Option<Bounds>;
    /// Whether the game has frozen it.
    fn is_frozen(&self, body: &Self::Body) -> bool;
    /// Whether the engine steps it unless it is frozen. If not, a force would be kept or refused.
    fn is_enabled(&self, body: &Self::Body) -> bool;
    /// Whether the game integrates its motion itself.
    fn has_custom_integrator(&self, body: &Self::Body) -> bool;
    /// Whether it has continuous collision detection on.
    fn is_swept(&self, body: &Self::Body) -> bool;
    /// Whether it stands on sprung wheels.
    fn is_vehicle(&self, body: &Self::Body) -> bool;
    /// Whether it is a vehicle whose engine turns a wheel.
    fn is_driven(&self, body: &Self::Body) -> bool;
    /// What it would land on within this shown `drop`.
    fn floor_under(&self, body: &Self::Body, drop: DVec3) -> Option<Floor<Self::Id>>;
    /// Whether it would meet anything on this shown way.
    fn would_collide(&self, body: &Self::Body, motion: DVec3) -> bool;

    /// Sets its shown pose.
    fn set_pose(&self, body: &Self::Body, pose: DAffine3);
    /// Sets its stored velocity.
    fn set_velocity(&self, body: &Self::Body, velocity: DVec3);
    /// Sets its angular velocity.
    fn set_spin(&self, body: &Self::Body, spin: DVec3);
    /// Has it drawn from its present pose on, and not on the way there.
    fn reset_interpolation(&self, body: &Self::Body);

    /// A force on its centre of mass, for [`Self::apply`].
    fn push(body: &Self::Body, force: DVec3) -> Self::Push;
    /// Adds the forces to the coming step, and wakes their bodies.
    fn apply(&self, pushes: &[Self::Push]);
    /// Adds a force at a shown `point` to the coming step.
    fn apply_at(&self, body: &Self::Body, force: DVec3, point: DVec3);
    /// Adds a torque to the coming step.
    fn apply_torque(&self, body: &Self::Body, torque: DVec3);
    /// Takes back a `force` that was applied at `origin`, if the engine would keep it for later.
    fn withdraw(&self, body: &Self::Body, force: DVec3, origin: DVec3);

    /// Whether the game lets it sleep.
    fn can_sleep(&self, body: &Self::Body) -> bool;
    /// Whether its node says that it sleeps.
    fn is_sleeping(&self, body: &Self::Body) -> bool;
    /// Puts it to sleep where its node is.
    fn sleep(&self, body: &Self::Body);
    /// Wakes it.
    fn wake(&self, body: &Self::Body);

    /// Stops the server from moving it.
    fn make_static(&self, body: &Self::Body);
    /// Whether [`Self::make_static`] still holds. Some of the game's settings undo it.
    fn is_static(&self, body: &Self::Body) -> bool;
    /// Lets other bodies pass through it.
    fn disable_collisions(&self, body: &Self::Body);
    /// Undoes both of these, and has the server move it on at its node's velocities.
    fn make_dynamic(&self, body: &Self::Body);
}
