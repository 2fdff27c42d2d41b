//! What a surface makes and changes in Godot's 2D physics server.

mod copies;
mod ground;
mod joints;
mod space_pool;

pub use copies::{BodyCopy, JointCopy};
use glam::DAffine2;
use godot::classes::PhysicsServer2D;
use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::prelude::*;
pub use ground::{GroundMaterial, GroundPlacement, IslandGround, reshape};
pub use joints::{JointRecord, SurfaceJoints};
pub use space_pool::{SlotRequest, SpaceParams, SpacePool, SpaceSlot};

use super::planar::{narrow_pose, widen_pose};

pub fn server() -> Gd<PhysicsServer2D> {
    PhysicsServer2D::singleton()
}

/// An object in the physics server, which is freed when this is dropped.
pub struct OwnedRid(pub Rid);

impl Drop for OwnedRid {
    fn drop(&mut self) {
        server().free_rid(self.0);
    }
}

pub fn state<T: FromGodot + Default>(body: Rid, state: BodyState) -> T {
    server().body_get_state(body, state).try_to().unwrap_or_default()
}

pub fn set_state(body: Rid, state: BodyState, value: impl ToGodot) {
    server().body_set_state(body, state, &value.to_variant());
}

pub fn pose_of(body: Rid) -> DAffine2 {
    widen_pose(state(body, BodyState::TRANSFORM))
}

/// Puts a body somewhere at once. A kinematic one would otherwise sweep there, and fling all that
/// it touches.
pub fn teleport(body: Rid, pose: DAffine2) {
    let mut server = server();
    if server.body_get_mode(body) == BodyMode::KINEMATIC {
        // The first pose after it has become kinematic is taken at once.
        server.body_set_mode(body, BodyMode::STATIC);
        server.body_set_mode(body, BodyMode::KINEMATIC);
    }
    set_state(body, BodyState::TRANSFORM, narrow_pose(pose));
}
