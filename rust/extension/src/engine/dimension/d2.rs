//! Godot's 2D classes.

use cozy_physics_core::aero::{Solid, SolidError, Twist};
use cozy_physics_core::frame::RigidState;
use cozy_physics_core::orbit::Plane;
use cozy_physics_sim::Bounds;
use glam::{DAffine3, DMat3, DVec3};
use godot::classes::Viewport;
use godot::classes::collision_object_2d::DisableMode;
use godot::classes::notify::CanvasItemNotification as Notification;
use godot::classes::physics_server_2d::{AreaParameter, BodyMode, BodyParameter, BodyState};
use godot::classes::rigid_body_2d::{CcdMode, CenterOfMassMode, DampMode};
use godot::classes::{
    AnimatableBody2D as AnimatableBody, CharacterBody2D, CircleShape2D as Ball,
    CollisionObject2D as CollisionObject, Curve2D, Joint2D as Joint,
    KinematicCollision2D as Collision, PhysicsBody2D as PhysicsBody,
    PhysicsRayQueryParameters2D as RayQuery, PhysicsServer2D as Server,
    PhysicsShapeQueryParameters2D as ShapeQuery, RigidBody2D, StaticBody2D,
};
use godot::prelude::*;

use super::{Dimension, Floor, Lifecycle, ServerMode, SpaceDefault, shapes};
use crate::engine::late_forces::{self, Load};
use crate::engine::settings;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct D2;

impl Dimension for D2 {
    type Vector = Vector2;
    type Spin = f64;
    type Transform = Transform2D;
    type Notification = Notification;
    type Spatial = Node2D;
    type RigidBody = RigidBody2D;
    type StaticBody = StaticBody2D;
    type CharacterBody = CharacterBody2D;
    type Curve = Curve2D;

    const AXES: usize = 2;
    const PLANE: Plane = Plane::Xy;
    const LOCAL_TRANSFORM_CHANGED: i32 = 35;
    const UP: DVec3 = DVec3::NEG_Y;
    const FLIGHT_AXES: DMat3 = DMat3::from_cols(DVec3::NEG_Z, DVec3::NEG_Y, DVec3::NEG_X);

    #[inline]
    fn widen(vector: Vector2) -> DVec3 {
        DVec3::new(vector.x.as_f64(), vector.y.as_f64(), 0.0)
    }

    #[inline]
    fn narrow(vector: DVec3) -> Vector2 {
        Vector2::new(vector.x as real, vector.y as real)
    }

    #[inline]
    fn widen_pose(transform: Transform2D) -> DAffine3 {
        let [x, y, origin] = [transform.a, transform.b, transform.origin].map(Self::widen);
        DAffine3::from_cols(x, y, DVec3::Z, origin)
    }

    #[inline]
    fn narrow_pose(pose: DAffine3) -> Transform2D {
        let [x, y, origin] = [pose.x_axis, pose.y_axis, pose.translation].map(Self::narrow);
        Transform2D::from_cols(x, y, origin)
    }

    #[inline]
    fn widen_spin(spin: f64) -> DVec3 {
        DVec3::Z * spin
    }

    #[inline]
    fn narrow_spin(spin: DVec3) -> f64 {
        spin.z
    }

    fn lifecycle(notification: Notification) -> Option<Lifecycle> {
        match notification {
            Notification::ENTER_TREE | Notification::WORLD_2D_CHANGED => {
                Some(Lifecycle::EnteredWorld)
            }
            Notification::EXIT_TREE => Some(Lifecycle::LeftWorld),
            Notification::LOCAL_TRANSFORM_CHANGED => Some(Lifecycle::Moved),
            Notification::DISABLED | Notification::ENABLED => Some(Lifecycle::Toggled),
            _ => None,
        }
    }

    fn world_in(viewport: &Gd<Viewport>) -> Option<(Gd<Resource>, Rid)> {
        let world = viewport.find_world_2d()?;
        let space = world.get_space();
        Some((world.upcast(), space))
    }

    fn units_per_meter() -> f64 {
        settings::pixels_per_meter()
    }

    fn inverse_inertia(body: Rid) -> DMat3 {
        Self::flush_server();
        let state = Server::singleton().body_get_direct_state(body);
        DMat3::from_diagonal(DVec3::Z * state.map_or(0.0, |it| it.get_inverse_inertia().into()))
    }

    fn solid_of(resource: &Gd<Resource>) -> Option<Result<Solid, SolidError>> {
        shapes::flat_solid(resource)
    }

    fn shape_bounds(shape: &Gd<Resource>) -> Option<Bounds> {
        shapes::flat_bounds(shape)
    }

    fn is_swept(ship: &Gd<RigidBody2D>) -> bool {
        ship.get_continuous_collision_detection_mode() != CcdMode::DISABLED
    }

    fn is_vehicle(_: &Gd<RigidBody2D>) -> bool {
        false
    }

    fn is_driven(_: &Gd<RigidBody2D>) -> bool {
        false
    }

    fn wheel_floors(_: &Gd<RigidBody2D>) -> Vec<InstanceId> {
        Vec::new()
    }

    super::contact::contact_in_both!();
    super::same::same_in_both!();
}
