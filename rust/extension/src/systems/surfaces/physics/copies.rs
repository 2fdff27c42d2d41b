//! The copy that a body has on the other side of a cut.
//!
//! Each of the two has half the mass, and they are averaged after every step. An impulse on either
//! then comes to that impulse on the whole body.

use glam::{DAffine2, DVec2};
use godot::classes::physics_server_2d::{BodyMode, BodyParameter as Parameter, BodyState};
use godot::classes::{CollisionObject2D, RigidBody2D};
use godot::prelude::*;

use super::{JointRecord, OwnedRid, pose_of, server, set_state, state, teleport};
use crate::engine::Handle;
use crate::systems::surfaces::planar::{self, narrow_pose, shifted};

const COPIED_PARAMETERS: [Parameter; 8] = [
    Parameter::BOUNCE,
    Parameter::FRICTION,
    Parameter::CENTER_OF_MASS,
    Parameter::GRAVITY_SCALE,
    Parameter::LINEAR_DAMP_MODE,
    Parameter::ANGULAR_DAMP_MODE,
    Parameter::LINEAR_DAMP,
    Parameter::ANGULAR_DAMP,
];

pub struct BodyCopy {
    node: Handle<CollisionObject2D>,
    original: Rid,
    body: OwnedRid,
    /// From the original's coordinates to the copy's.
    offset: DVec2,
    /// The node's velocity and spin when they were last the copy's too.
    shared: (Vector2, real),
}

impl BodyCopy {
    pub fn new(node: &Gd<CollisionObject2D>, space: Rid, offset: DVec2) -> Self {
        let (mut server, original) = (server(), node.get_rid());
        let body = OwnedRid(server.body_create());
        let mode = server.body_get_mode(original);
        server.body_set_mode(body.0, mode);
        server.body_attach_object_instance_id(body.0, node.instance_id().to_i64() as u64);
        server.body_set_collision_layer(body.0, node.get_collision_layer());
        server.body_set_collision_mask(body.0, node.get_collision_mask());
        for parameter in COPIED_PARAMETERS {
            let value = server.body_get_param(original, parameter);
            server.body_set_param(body.0, parameter, &value);
        }
        crate::systems::surfaces::body::for_each_shape(node, |shape, pose| {
            server.body_add_shape_ex(body.0, shape.get_rid()).transform(narrow_pose(pose)).done();
        });
        for part in [BodyState::LINEAR_VELOCITY, BodyState::ANGULAR_VELOCITY, BodyState::CAN_SLEEP]
        {
            set_state(body.0, part, server.body_get_state(original, part));
        }
        teleport(body.0, shifted(pose_of(original), offset));
        server.body_set_space(body.0, space);
        let mut copy =
            Self { node: Handle::of(node), original, body, offset, shared: Default::default() };
        copy.shared = copy.rigid().map(|node| motion_of(&node)).unwrap_or_default();
        copy
    }

    pub fn rid(&self) -> Rid {
        self.body.0
    }

    /// Goes where the original is, just before a step. Returns whether it changed its space, which undoes its joints.
    pub fn follow_original(&mut self, space: Rid, offset: DVec2) -> bool {
        let Some(node) = self.node.get() else { return false };
        let pose = shifted(planar::pose_of(&node.upcast()), offset);
        let has_changed_space = server().body_get_space(self.body.0) != space;
        server().body_set_space(self.body.0, space);
        if std::mem::replace(&mut self.offset, offset) != offset {
            teleport(self.body.0, pose);
        } else if !pose.abs_diff_eq(pose_of(self.body.0), 1e-3) {
            set_state(self.body.0, BodyState::TRANSFORM, narrow_pose(pose));
        }
        self.sync_velocity();
        self.share_mass();
        has_changed_space
    }

    pub fn share_mass(&self) {
        let Some(node) = self.rigid() else { return };
        [self.original, self.body.0].into_iter().for_each(|half| set_mass_share(half, &node, 0.5));
    }

    /// A velocity that a script sets is meant for the whole body, unlike an impulse.
    pub fn sync_velocity(&mut self) {
        if let Some(motion) = self.rigid().map(|it| motion_of(&it)).filter(|&it| it != self.shared)
        {
            self.share(motion);
        }
    }

    /// Gives both halves their mean, just after a step.
    pub fn average(&mut self) {
        let halves = [self.original, self.body.0];
        let Some(mut node) = self.rigid() else { return };
        if halves.into_iter().all(|half| state(half, BodyState::SLEEPING)) {
            self.shared = motion_of(&node);
            return;
        }
        let [own, other] = halves.map(pose_of);
        let turn = DAffine2::from_angle(own.x_axis.angle_to(other.x_axis) / 2.0).matrix2;
        let place = own.translation.midpoint(other.translation - self.offset);
        let [a, b] = halves.map(|half| state::<Vector2>(half, BodyState::LINEAR_VELOCITY));
        let spins = halves.map(|half| state::<real>(half, BodyState::ANGULAR_VELOCITY));
        self.share(((a + b) / 2.0, spins[0].midpoint(spins[1])));
        node.set_linear_velocity(self.shared.0);
        node.set_angular_velocity(self.shared.1);
        let mean = DAffine2::from_mat2_translation(turn * own.matrix2, place);
        planar::move_node(&mut node.upcast(), mean, None);
        teleport(self.original, mean);
        teleport(self.body.0, shifted(mean, self.offset));
    }

    fn share(&mut self, motion: (Vector2, real)) {
        set_state(self.body.0, BodyState::LINEAR_VELOCITY, motion.0);
        set_state(self.body.0, BodyState::ANGULAR_VELOCITY, motion.1);
        self.shared = motion;
    }

    /// The original's node, if that is a rigid body that is not frozen.
    fn rigid(&self) -> Option<Gd<RigidBody2D>> {
        let node = self.node.get()?.try_cast().ok()?;
        (server().body_get_mode(self.body.0).ord() >= BodyMode::RIGID.ord()).then_some(node)
    }
}

impl Drop for BodyCopy {
    fn drop(&mut self) {
        if let Some(node) = self.rigid() {
            set_mass_share(self.original, &node, 1.0);
        }
    }
}

fn motion_of(node: &Gd<RigidBody2D>) -> (Vector2, real) {
    (node.get_linear_velocity(), node.get_angular_velocity())
}

/// Gives a `body` this `share` of a node's mass and inertia. The engine works out an inertia of zero.
fn set_mass_share(body: Rid, node: &Gd<RigidBody2D>, share: real) {
    let (mass, inertia) = (node.get_mass(), node.get_inertia());
    server().body_set_param(body, Parameter::MASS, &(mass * share).to_variant());
    server().body_set_param(body, Parameter::INERTIA, &(inertia * share).to_variant());
}

/// A joint between two copies. Drop it before either of them.
pub struct JointCopy {
    pub original: Rid,
    joint: OwnedRid,
}

impl JointCopy {
    pub fn new(record: &JointRecord, bodies: [Rid; 2]) -> Self {
        let (mut server, joint) = (server(), record.copy_between(bodies));
        let is_apart = server.joint_is_disabled_collisions_between_bodies(record.joint);
        server.joint_disable_collisions_between_bodies(joint.0, is_apart);
        Self { original: record.joint, joint }
    }

    /// Copies the original's settings, such as those of its motor.
    pub fn follow_original(&self, record: &JointRecord) {
        record.copy_settings(self.original, self.joint.0);
    }
}
