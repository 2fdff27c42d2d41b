//! All that differs between Godot's 2D and 3D classes, behind one trait.
//!
//! Everything above this module works on `f64` vectors and poses of three dimensions, in Godot's
//! own axes. In 2D, `z` is zero.

mod contact;
mod d2;
mod d3;
mod same;
mod shapes;

use cozy_physics_core::aero::{Solid, SolidError, Twist};
use cozy_physics_core::frame::RigidState;
use cozy_physics_core::orbit::Plane;
use cozy_physics_sim::Bounds;
pub use d2::D2;
pub use d3::D3;
use glam::{DAffine3, DMat3, DVec3};
use godot::classes::Viewport;
use godot::meta::PackedElement;
use godot::obj::{Bounds as ClassBounds, bounds};
use godot::prelude::*;

use super::Quirks;
use super::late_forces::Load;

/// What a body stands on.
pub type Floor = cozy_physics_sim::Floor<InstanceId>;

/// The notifications that our nodes act on.
#[derive(Clone, Copy, PartialEq)]
pub enum Lifecycle {
    /// It is in a world, and perhaps in another one than before.
    EnteredWorld,
    LeftWorld,
    /// Its local transform was set.
    Moved,
    /// Its process mode turned it on or off.
    Toggled,
}

/// What a world does to every body unless an area overrides it.
#[derive(Clone, Copy)]
pub enum SpaceDefault {
    Gravity,
    LinearDamp,
    AngularDamp,
}

/// How the server moves a body.
#[derive(Clone, Copy, PartialEq)]
pub enum ServerMode {
    Static,
    Kinematic,
    Dynamic,
}

/// An engine class that is a node.
pub trait NodeClass:
    Inherits<Node>
    + Inherits<Object>
    + ClassBounds<Declarer = bounds::DeclEngine, Memory = bounds::MemManual>
{
}

impl<T> NodeClass for T where
    T: Inherits<Node>
        + Inherits<Object>
        + ClassBounds<Declarer = bounds::DeclEngine, Memory = bounds::MemManual>
{
}

/// 2D or 3D.
pub trait Dimension: Copy + Eq + std::hash::Hash + Send + Sync + 'static {
    type Vector: Copy + Default + Send + PackedElement + ToGodot + FromGodot;
    /// An angular velocity or a torque, as a pointer call passes it.
    type Spin: Copy + Default + PartialEq + Send + ToGodot;
    type Transform: Copy + Default + ToGodot;
    type Notification;
    type Spatial: NodeClass;
    type RigidBody: NodeClass + Inherits<Self::Spatial>;
    type StaticBody: NodeClass + Inherits<Self::Spatial>;
    type CharacterBody: NodeClass + Inherits<Self::Spatial>;
    type Collision: GodotClass;
    type Curve: Inherits<Object>
        + ClassBounds<Declarer = bounds::DeclEngine, Memory = bounds::MemRefCounted>;

    /// The number of axes, as it stands in class names.
    const AXES: usize;
    const PLANE: Plane;
    /// The number of Godot's `NOTIFICATION_LOCAL_TRANSFORM_CHANGED`.
    const LOCAL_TRANSFORM_CHANGED: i32;
    /// Up, in a flat world.
    const UP: DVec3;
    /// The right, up and back of a node that flies: forward is −Z in 3D, and +X in 2D.
    const FLIGHT_AXES: DMat3;

    fn widen(vector: Self::Vector) -> DVec3;
    fn narrow(vector: DVec3) -> Self::Vector;
    fn widen_pose(transform: Self::Transform) -> DAffine3;
    fn narrow_pose(pose: DAffine3) -> Self::Transform;
    fn widen_spin(spin: Self::Spin) -> DVec3;
    fn narrow_spin(spin: DVec3) -> Self::Spin;
    fn lifecycle(notification: Self::Notification) -> Option<Lifecycle>;
    /// The world of a viewport, and that world's physics space.
    fn world_in(viewport: &Gd<Viewport>) -> Option<(Gd<Resource>, Rid)>;
    /// How many of the world's units make a metre.
    fn units_per_meter() -> f64;
    /// The inverse of a body's inertia tensor, in its own axes. It is zero outside a space.
    fn inverse_inertia(body: Rid) -> DMat3;
    /// The form of a collision shape or a mesh, or none if it is not meant to be solid. In 2D it is
    /// one unit deep.
    fn solid_of(resource: &Gd<Resource>) -> Option<Result<Solid, SolidError>>;
    /// The box round a collision shape, unless it has no end.
    fn shape_bounds(shape: &Gd<Resource>) -> Option<Bounds>;
    fn is_vehicle(ship: &Gd<Self::RigidBody>) -> bool;
    /// What each wheel of a vehicle stands on, if it does. Only in a physics frame.
    fn wheel_floors(ship: &Gd<Self::RigidBody>) -> Vec<InstanceId>;
    /// Whether its `continuous_cd` is on.
    fn is_swept(ship: &Gd<Self::RigidBody>) -> bool;
    /// Whether it is a vehicle with a wheel that its engine turns.
    fn is_driven(ship: &Gd<Self::RigidBody>) -> bool;

    /// The ways in which the physics server in use differs from others.
    #[inline]
    fn quirks() -> &'static Quirks {
        Quirks::of::<Self>()
    }

    /// Gives a `ship` that has just entered a space its node's velocities, if its server has lost them.
    fn restore_velocities(ship: &Gd<Self::RigidBody>) {
        if Self::quirks().forgets_velocity_with_space {
            let Twist { linear, angular } = Self::ship_motion(ship);
            Self::set_server_velocities(Self::ship_rid(ship), linear, angular);
        }
    }

    /// As [`Self::world_in`], for a node that is in the tree. Unlike the node's own getter, it answers
    /// while a viewport swaps its world.
    fn world_of(node: &Gd<Self::Spatial>) -> Option<(Gd<Resource>, Rid)> {
        Self::world_in(&node.upcast_ref::<Node>().get_viewport()?)
    }

    /// The box round all the collision shapes of a body.
    fn bounds(body: &Gd<Self::Spatial>) -> Option<Bounds> {
        let mut all: Option<Bounds> = None;
        Self::for_each_shape(body, |shape, pose| {
            let own = Self::shape_bounds(&shape).map(|it| it.posed(pose));
            all = all.into_iter().chain(own).reduce(Bounds::merged);
        });
        all
    }

    /// About where the engine will put a body's automatic centre of mass, in the body's own axes.
    fn estimate_mass_centre(body: &Gd<Self::Spatial>) -> DVec3 {
        let (mut moment, mut total) = (DVec3::ZERO, 0.0);
        Self::for_each_shape(body, |shape, pose| {
            let size = Self::shape_bounds(&shape).map_or(DVec3::ZERO, |it| it.half_size);
            let volume: f64 = size.to_array()[..Self::AXES].iter().product();
            (moment, total) = (moment + pose.translation * volume, total + volume);
        });
        Some(moment / total).filter(|it| it.is_finite()).unwrap_or_default()
    }

    fn would_collide(ship: &mut Gd<Self::RigidBody>, motion: DVec3) -> bool {
        Self::probe(ship, DVec3::ZERO, motion, None)
    }

    /// What it has under it, within this `drop`. What is beside it does not count.
    fn floor_under(ship: &mut Gd<Self::RigidBody>, drop: DVec3) -> Option<Floor> {
        let opposes = |way: DVec3| way.dot(drop) < -drop.length_squared() / 10.0;
        let hit = Self::hit_within(ship, DVec3::ZERO, drop);
        hit.filter(|floor| opposes(floor.normal * drop.length())).or_else(|| {
            // At 4,000 m from the origin, Jolt reports no floor under one stacked box in four, and
            // Godot Physics under one in 5,000. Both still push the box back out of it.
            let recovery = Self::recovery(ship, drop);
            opposes(recovery).then(|| Floor { normal: recovery.normalize(), body: None })
        })
    }

    // These are spelled alike in both, and written once in `contact_in_both!`.

    /// Moves it by its velocity, and gives the floor that it ends on.
    fn slide(character: &mut Gd<Self::CharacterBody>, up: DVec3) -> Option<Floor>;
    /// The body that a character would meet within this `motion`.
    fn character_hit(character: &mut Gd<Self::CharacterBody>, motion: DVec3) -> Option<InstanceId>;
    /// Has the server let two bodies pass through each other, or no longer.
    fn set_exception(body: Rid, other: Rid, is_excepted: bool);
    fn collision_mask(ship: &Gd<Self::RigidBody>) -> u32;
    /// How the engine would move it out of other things, if it were at this `offset` from where it is.
    fn recovery(ship: &mut Gd<Self::RigidBody>, offset: DVec3) -> DVec3;
    /// Whether it would meet anything within this `motion`, if it were at this `offset` from where it is.
    fn probe(
        ship: &mut Gd<Self::RigidBody>,
        offset: DVec3,
        motion: DVec3,
        hit: Option<&Gd<Self::Collision>>,
    ) -> bool;
    /// What [`Self::probe`] would meet. It is slower, since it makes a `KinematicCollision`.
    fn hit_within(ship: &mut Gd<Self::RigidBody>, offset: DVec3, motion: DVec3) -> Option<Floor>;
    /// Takes its friction away, or gives it back.
    fn set_slippery(ship: &Gd<Self::RigidBody>, is_slippery: bool);
    fn body_rid(node: &Gd<Self::Spatial>) -> Option<Rid>;
    fn can_sleep(ship: &Gd<Self::RigidBody>) -> bool;
    fn wake(ship: &mut Gd<Self::RigidBody>);
    /// Gives its body the mode that its node asks for, unless it is frozen.
    fn set_dynamic(ship: &Gd<Self::RigidBody>);
    /// Takes the server's body off every collision layer, or gives it its node's layers again.
    fn set_collides(ship: &Gd<Self::RigidBody>, collides: bool);
    /// Adds a force for the coming step, at a global `offset` from the body's origin.
    fn push_at(body: Rid, force: DVec3, offset: DVec3);
    /// Adds a torque for the coming step.
    fn apply_torque(body: Rid, torque: DVec3);
    /// Applies an impulse now, at a global `offset` from the body's origin.
    fn apply_impulse(body: Rid, impulse: DVec3, offset: DVec3);
    /// Applies what a `load` would do in one `step`, unless the body has gone.
    fn give_as_impulse(body: Rid, load: Load, step: f64);
    /// Has `callback` called after each step of `body`, before its node hears of it.
    fn call_after_step(body: Rid, callback: &Callable);
    /// Has `node` told of each change of its global transform, or no longer. A body passes that
    /// on to the server.
    fn notify_global_moves(node: &mut Gd<Self::Spatial>, notifies: bool);
    fn points_of(curve: &Gd<Self::Curve>) -> Vec<DVec3>;

    // The rest is written once in `same_in_both!`.

    fn origin(transform: &Self::Transform) -> Self::Vector;
    fn global_pose(node: &Gd<Self::Spatial>) -> DAffine3;
    fn set_global_pose(node: &mut Gd<Self::Spatial>, pose: DAffine3);
    fn local_pose(node: &Gd<Self::Spatial>) -> DAffine3;
    fn set_local_pose(node: &mut Gd<Self::Spatial>, pose: DAffine3);
    fn is_top_level(node: &Gd<Self::Spatial>) -> bool;
    fn set_top_level(node: &mut Gd<Self::Spatial>, top_level: bool);
    fn notifies_local_moves(node: &Gd<Self::Spatial>) -> bool;
    fn notify_local_moves(node: &mut Gd<Self::Spatial>, notifies: bool);
    /// Hands a changed transform to the physics server now, and not at the end of the frame.
    fn flush_pose(node: &mut Gd<Self::Spatial>);
    /// Whether it is a body that moves by its own rules, whatever it is under.
    fn is_free_body(node: &Gd<Self::Spatial>) -> bool;

    fn ship_rid(ship: &Gd<Self::RigidBody>) -> Rid;
    fn linear_velocity(ship: &Gd<Self::RigidBody>) -> DVec3;
    /// Its custom centre of mass in its own axes, if it has one.
    fn custom_mass_centre(ship: &Gd<Self::RigidBody>) -> Option<DVec3>;
    /// Gives it a custom centre of mass, or else an automatic one.
    fn set_mass_centre(ship: &mut Gd<Self::RigidBody>, centre: Option<DVec3>);
    fn set_mass(ship: &mut Gd<Self::RigidBody>, mass: f64);
    fn stays_active_when_disabled(ship: &Gd<Self::RigidBody>) -> bool;

    fn ship_motion(ship: &Gd<Self::RigidBody>) -> Twist;
    fn own_damping(ship: &Gd<Self::RigidBody>) -> f64;
    /// Whether the server adds the damping of its space to the body's own.
    fn takes_default_damping(body: Rid) -> bool;
    /// The two bodies that `node` joins, if it is a joint that has both and is not about to be freed.
    fn joint_ends(node: InstanceId) -> Option<[InstanceId; 2]>;
    fn is_joint(node: &Gd<Self::Spatial>) -> bool;
    fn gravity_scale(ship: &Gd<Self::RigidBody>) -> f64;
    /// Keeps the damping of the world and its areas from a ship, or lets it have its own mode again.
    fn shield_from_damping(ship: &Gd<Self::RigidBody>, shielded: bool);
    fn is_sleeping(ship: &Gd<Self::RigidBody>) -> bool;
    /// Puts a ship to sleep unless its `can_sleep` is off, and says whether it did.
    fn put_to_sleep(ship: &mut Gd<Self::RigidBody>) -> bool;

    fn character_rid(character: &Gd<Self::CharacterBody>) -> Rid;
    fn character_velocity(character: &Gd<Self::CharacterBody>) -> DVec3;
    fn set_character_velocity(character: &mut Gd<Self::CharacterBody>, velocity: DVec3);
    /// Its up direction, if it is on the floor.
    fn footing(character: &Gd<Self::CharacterBody>) -> Option<DVec3>;
    /// Tells `each` of the enabled collision shapes of a body or an area, and their poses in it.
    fn for_each_shape(body: &Gd<Self::Spatial>, each: impl FnMut(Gd<Resource>, DAffine3));
    /// The first point on the way `from` one place `to` another that lies on a body, and that body.
    /// It goes through the `passed` ones.
    fn cast_ray(
        space: Rid,
        from: DVec3,
        to: DVec3,
        passed: &[Rid],
    ) -> Option<(DVec3, Option<Gd<Self::Spatial>>)>;

    /// Tells `each` of some of the bodies within a radius of a point, and of their objects. Those
    /// that are `known` are left out. Only in a physics frame.
    fn for_each_body_near(
        space: Rid,
        ball: (DVec3, f64),
        known: &Array<Rid>,
        each: impl FnMut(Rid, Option<InstanceId>),
    );

    /// A static body's `constant_linear_velocity` and `constant_angular_velocity`.
    fn belt(body: &Gd<Self::StaticBody>) -> [DVec3; 2];
    fn collider_rid(body: &Gd<Self::StaticBody>) -> Rid;
    fn collider_layer(body: &Gd<Self::StaticBody>) -> u32;
    fn is_animatable(body: &Gd<Self::StaticBody>) -> bool;
    fn syncs_to_physics(body: &Gd<Self::StaticBody>) -> bool;
    fn set_sync_to_physics(body: &Gd<Self::StaticBody>, syncs: bool);

    fn server() -> Gd<Object>;
    /// Has the server carry out the setters that it has queued. A direct state, a ray or a test of
    /// motion does not see those otherwise.
    fn flush_server();
    fn server_position(body: Rid) -> DVec3;
    fn server_velocity(body: Rid) -> DVec3;
    /// The pose and the velocities of any body, by the server alone. None if it has been freed, or
    /// is in no space. Only in a physics frame.
    fn server_state(body: Rid) -> Option<RigidState>;
    fn server_mode(body: Rid) -> ServerMode;
    fn server_space(body: Rid) -> Rid;
    fn set_server_pose(body: Rid, pose: DAffine3);
    fn set_server_velocities(body: Rid, linear: DVec3, angular: DVec3);
    /// Makes the body kinematic, or else static.
    fn set_kinematic(body: Rid, kinematic: bool);
    /// Wakes a rigid body, and makes it take up changed [`SpaceDefault`]s.
    fn refresh_defaults(body: Rid);
    fn default_gravity(space: Rid) -> DVec3;
    fn default_damping(space: Rid) -> f64;
    /// Sets a default of `space`, and returns what it was.
    fn replace_space_default(space: Rid, default: SpaceDefault, value: f64) -> f64;
}
