//! Godot's 3D classes.

use cozy_physics_core::aero::{Solid, SolidError, Twist};
use cozy_physics_core::frame::RigidState;
use cozy_physics_core::orbit::Plane;
use cozy_physics_sim::Bounds;
use glam::{DAffine3, DMat3, DVec3};
use godot::classes::Viewport;
use godot::classes::collision_object_3d::DisableMode;
use godot::classes::notify::Node3DNotification as Notification;
use godot::classes::physics_server_3d::{AreaParameter, BodyMode, BodyParameter, BodyState};
use godot::classes::rigid_body_3d::{CenterOfMassMode, DampMode};
use godot::classes::{
    AnimatableBody3D as AnimatableBody, CharacterBody3D, CollisionObject3D as CollisionObject,
    Curve3D, Joint3D as Joint, KinematicCollision3D as Collision, PhysicsBody3D as PhysicsBody,
    PhysicsRayQueryParameters3D as RayQuery, PhysicsServer3D as Server,
    PhysicsShapeQueryParameters3D as ShapeQuery, RigidBody3D, SphereShape3D as Ball, StaticBody3D,
    VehicleBody3D, VehicleWheel3D,
};
use godot::prelude::*;

use super::{Dimension, Floor, Lifecycle, ServerMode, SpaceDefault, shapes};
use crate::engine::late_forces::{self, Load};
use crate::engine::scene;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct D3;

impl Dimension for D3 {
    type Vector = Vector3;
    type Spin = Vector3;
    type Transform = Transform3D;
    type Notification = Notification;
    type Spatial = Node3D;
    type RigidBody = RigidBody3D;
    type StaticBody = StaticBody3D;
    type CharacterBody = CharacterBody3D;
    type Curve = Curve3D;

    const AXES: usize = 3;
    const PLANE: Plane = Plane::Xz;
    const LOCAL_TRANSFORM_CHANGED: i32 = 44;
    const UP: DVec3 = DVec3::Y;
    const FLIGHT_AXES: DMat3 = DMat3::IDENTITY;

    #[inline]
    fn widen(vector: Vector3) -> DVec3 {
        DVec3::new(vector.x.as_f64(), vector.y.as_f64(), vector.z.as_f64())
    }

    #[inline]
    fn narrow(vector: DVec3) -> Vector3 {
        Vector3::new(vector.x as real, vector.y as real, vector.z as real)
    }

    #[inline]
    fn widen_pose(transform: Transform3D) -> DAffine3 {
        let [x, y, z] = transform.basis.rows.map(Self::widen);
        let basis = DMat3::from_cols(x, y, z).transpose();
        DAffine3::from_mat3_translation(basis, Self::widen(transform.origin))
    }

    #[inline]
    fn narrow_pose(pose: DAffine3) -> Transform3D {
        let [x, y, z] = [pose.x_axis, pose.y_axis, pose.z_axis].map(Self::narrow);
        Transform3D::from_cols(x, y, z, Self::narrow(pose.translation))
    }

    #[inline]
    fn widen_spin(spin: Vector3) -> DVec3 {
        Self::widen(spin)
    }

    #[inline]
    fn narrow_spin(spin: DVec3) -> Vector3 {
        Self::narrow(spin)
    }

    fn lifecycle(notification: Notification) -> Option<Lifecycle> {
        match notification {
            Notification::ENTER_WORLD => Some(Lifecycle::EnteredWorld),
            Notification::EXIT_WORLD => Some(Lifecycle::LeftWorld),
            Notification::LOCAL_TRANSFORM_CHANGED => Some(Lifecycle::Moved),
            Notification::DISABLED | Notification::ENABLED => Some(Lifecycle::Toggled),
            _ => None,
        }
    }

    fn world_in(viewport: &Gd<Viewport>) -> Option<(Gd<Resource>, Rid)> {
        let world = viewport.find_world_3d()?;
        let space = world.get_space();
        Some((world.upcast(), space))
    }

    fn units_per_meter() -> f64 {
        1.0
    }

    fn inverse_inertia(body: Rid) -> DMat3 {
        Self::flush_server();
        let Some(state) = Server::singleton().body_get_direct_state(body) else {
            return DMat3::ZERO;
        };
        let widen = |basis| Self::widen_pose(Transform3D::new(basis, Vector3::ZERO)).matrix3;
        let axes = scene::rotation_of(widen(state.get_transform().basis)).unwrap_or_default();
        axes.transpose() * widen(state.get_inverse_inertia_tensor()) * axes
    }

    fn solid_of(resource: &Gd<Resource>) -> Option<Result<Solid, SolidError>> {
        shapes::solid(resource)
    }

    fn shape_bounds(shape: &Gd<Resource>) -> Option<Bounds> {
        shapes::bounds(shape)
    }

    fn is_swept(ship: &Gd<RigidBody3D>) -> bool {
        ship.is_using_continuous_collision_detection()
    }

    fn is_vehicle(ship: &Gd<RigidBody3D>) -> bool {
        ship.clone().try_cast::<VehicleBody3D>().is_ok()
    }

    fn is_driven(ship: &Gd<RigidBody3D>) -> bool {
        wheels(ship).any(|wheel| wheel.get_engine_force() != 0.0)
    }

    fn wheel_floors(ship: &Gd<RigidBody3D>) -> Vec<InstanceId> {
        // The server may be a step ahead of the nodes. Asking it also flushes its queue.
        let ahead =
            Self::narrow(Self::server_position(ship.get_rid())) - ship.get_global_position();
        let floor = |wheel: Gd<VehicleWheel3D>| {
            let (hub, down) =
                (wheel.get_global_position() + ahead, -ship.get_global_basis().col_b());
            let mut query = RayQuery::create(hub, hub + down * 2.0 * wheel.get_radius() as real)?;
            query.set_exclude(&array![ship.get_rid()]);
            query.set_collision_mask(ship.get_collision_mask());
            let mut space = ship.get_world_3d()?.get_direct_space_state()?;
            space.intersect_ray(&query).get("collider")?.object_id()
        };
        // A wheel's own record of its floor may point to a node that has been freed.
        wheels(ship).filter(|wheel| wheel.is_in_contact()).filter_map(floor).collect()
    }

    super::contact::contact_in_both!();
    super::same::same_in_both!();
}

fn wheels(ship: &Gd<RigidBody3D>) -> impl Iterator<Item = Gd<VehicleWheel3D>> {
    (0..ship.get_child_count()).filter_map(|index| ship.get_child(index)?.try_cast().ok())
}
