//! The joints of a world, kept so that they can be made again.
//!
//! A body that changes its space silently loses its joints. Making one anew from where its bodies
//! are would bake in its stretch, so the poses in which it was first made are kept.

use glam::{DAffine2, DVec2};
use godot::classes::physics_server_2d::{
    DampedSpringParam, JointParam, JointType, PinJointFlag, PinJointParam,
};
use godot::classes::{DampedSpringJoint2D, GrooveJoint2D, Joint2D, PhysicsBody2D};
use godot::prelude::*;
use indexmap::IndexMap;

use super::{Owned, pose_of, server, teleport};
use crate::engine::{D2, Dimension, Handle};
use crate::systems::surfaces::planar::{self, narrow, shifted};

#[derive(Clone, Copy)]
enum Form {
    Pin(DVec2),
    /// The two ends of the groove, and the point that runs in it.
    Groove([DVec2; 3]),
    Spring([DVec2; 2]),
}

/// What to add to the first node's global position, to have it in the coordinates of the second.
pub type ShiftBetween<'a> = &'a dyn Fn(&Gd<Node2D>, &Gd<Node2D>) -> DVec2;

/// A joint as it was made, measured from the origin of its first body.
pub struct Bond {
    pub joint: Rid,
    pub ends: [InstanceId; 2],
    pub bodies: [Rid; 2],
    /// What the joint holds now: `bodies`, unless a copy stands in for one.
    pub holds: [Rid; 2],
    /// Whether a body has changed its space since the joint was made, or had other coordinates then.
    pub is_broken: bool,
    poses: [DAffine2; 2],
    form: Form,
    paths: [u32; 2],
}

impl Bond {
    fn of(node: &Gd<Joint2D>, shift_between: ShiftBetween) -> Option<Self> {
        Some(()).filter(|()| server().joint_get_type(node.get_rid()) != JointType::MAX)?;
        let ends = D2::joint_ends(node.instance_id())?;
        let [a, b] = ends.map(|end| Gd::<PhysicsBody2D>::try_from_instance_id(end).ok());
        let (a, b) = (a?, b?);
        let bodies = [a.get_rid(), b.get_rid()];
        let nodes: [Gd<Node2D>; 3] = [a.upcast(), b.upcast(), node.clone().upcast()];
        let shifts = nodes.each_ref().map(|it| shift_between(it, &nodes[0]));
        let origin = planar::pose_of(&nodes[0]).translation;
        let [first, second, pose] =
            [0, 1, 2].map(|it| shifted(planar::pose_of(&nodes[it]), shifts[it] - origin));
        let down = |length: real| pose.transform_point2(DVec2::Y * length.as_f64());
        let form = match_class! { node.clone(),
            it @ GrooveJoint2D => Form::Groove([0.0, it.get_length(), it.get_initial_offset()].map(down)),
            it @ DampedSpringJoint2D => Form::Spring([0.0, it.get_length()].map(down)),
            _ => Form::Pin(down(0.0)),
        };
        let (joint, paths, poses) = (node.get_rid(), paths_of(node), [first, second]);
        let is_broken = shifts != [DVec2::ZERO; 3];
        Some(Self { joint, ends, bodies, holds: bodies, is_broken, poses, form, paths })
    }

    /// Makes the node's own joint again, between `bodies`.
    pub fn remake(&mut self, bodies: [Rid; 2]) {
        (self.holds, self.is_broken) = (bodies, false);
        if server().joint_get_type(self.joint) != JointType::MAX {
            // Making a joint resets its settings.
            let spare = self.copy_between(bodies);
            self.make(self.joint, bodies);
            self.copy_settings(spare.0, self.joint);
        }
    }

    pub fn copy_between(&self, bodies: [Rid; 2]) -> Owned {
        let copy = Owned(server().joint_create());
        self.make(copy.0, bodies);
        self.copy_settings(self.joint, copy.0);
        copy
    }

    pub fn copy_settings(&self, from: Rid, to: Rid) {
        let mut server = server();
        if server.joint_get_type(from) != server.joint_get_type(to) {
            return;
        }
        for parameter in [JointParam::BIAS, JointParam::MAX_BIAS, JointParam::MAX_FORCE] {
            let value = server.joint_get_param(from, parameter);
            server.joint_set_param(to, parameter, value);
        }
        match self.form {
            Form::Pin(_) => {
                use PinJointParam as Pin;
                for it in
                    [Pin::SOFTNESS, Pin::LIMIT_UPPER, Pin::LIMIT_LOWER, Pin::MOTOR_TARGET_VELOCITY]
                {
                    let value = server.pin_joint_get_param(from, it);
                    server.pin_joint_set_param(to, it, value);
                }
                for flag in [PinJointFlag::ANGULAR_LIMIT_ENABLED, PinJointFlag::MOTOR_ENABLED] {
                    let is_on = server.pin_joint_get_flag(from, flag);
                    server.pin_joint_set_flag(to, flag, is_on);
                }
            }
            Form::Spring(_) => {
                use DampedSpringParam as Spring;
                for it in [Spring::REST_LENGTH, Spring::STIFFNESS, Spring::DAMPING] {
                    let value = server.damped_spring_joint_get_param(from, it);
                    server.damped_spring_joint_set_param(to, it, value);
                }
            }
            Form::Groove(_) => {}
        }
    }

    /// The server takes a joint's anchors from where its bodies are, so for an instant they go back.
    fn make(&self, joint: Rid, bodies @ [a, b]: [Rid; 2]) {
        let (mut server, present) = (server(), bodies.map(pose_of));
        bodies.into_iter().zip(self.poses).for_each(|(body, pose)| teleport(body, pose));
        match self.form {
            Form::Pin(at) => server.joint_make_pin_ex(joint, narrow(at), a).body_b(b).done(),
            Form::Groove(points) => {
                let [start, end, anchor] = points.map(narrow);
                server.joint_make_groove_ex(joint, start, end, anchor).body_a(a).body_b(b).done();
            }
            Form::Spring(points) => {
                let [start, end] = points.map(narrow);
                server.joint_make_damped_spring_ex(joint, start, end, a).body_b(b).done();
            }
        }
        bodies.into_iter().zip(present).for_each(|(body, pose)| teleport(body, pose));
    }
}

fn paths_of(node: &Gd<Joint2D>) -> [u32; 2] {
    [node.get_node_a().hash_u32(), node.get_node_b().hash_u32()]
}

/// Those in orbit too, since any craft may come down.
#[derive(Default)]
pub struct Joints {
    bonds: IndexMap<Handle<Joint2D>, Option<Bond>>,
    /// Counts the times that a bond came or went.
    pub changes: u64,
}

impl Joints {
    pub fn add(&mut self, node: &Gd<Joint2D>) {
        self.bonds.entry(Handle::of(node)).or_default();
    }

    /// Follows a joint, or a body that may have had some, out of the tree.
    pub fn forget(&mut self, node: InstanceId) {
        self.changes += u64::from(self.bonds.swap_remove(&node).is_some());
        if node.lookup_validity() && Gd::<PhysicsBody2D>::try_from_instance_id(node).is_err() {
            return;
        }
        for bond in self.bonds.values_mut() {
            self.changes += u64::from(bond.take_if(|bond| bond.ends.contains(&node)).is_some());
        }
    }

    /// Notes the joints that were made or undone. Godot gives no news of that, and it has to be
    /// known before their bodies move. A change wakes them, so sleepers need no look.
    pub fn refresh(
        &mut self,
        is_resting: impl Fn(InstanceId) -> bool,
        shift_between: ShiftBetween,
    ) {
        for (node, bond) in &mut self.bonds {
            if bond.as_ref().is_some_and(|bond| bond.ends.into_iter().all(&is_resting)) {
                continue;
            }
            let Some(node) = node.get() else { continue };
            if bond.as_ref().is_none_or(|bond| bond.paths != paths_of(&node)) {
                let had_one = std::mem::replace(bond, Bond::of(&node, shift_between)).is_some();
                self.changes += u64::from(had_one || bond.is_some());
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Bond> {
        self.bonds.values().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Bond> {
        self.bonds.values_mut().flatten()
    }

    /// Notes that the bodies for which `has_moved` holds are in another space.
    pub fn mark_broken(&mut self, has_moved: impl Fn(InstanceId) -> bool) {
        self.iter_mut().for_each(|bond| bond.is_broken |= bond.ends.into_iter().any(&has_moved));
    }

    /// A body, and all that it is jointed to, however indirectly.
    pub fn craft_of(&self, body: InstanceId) -> Vec<InstanceId> {
        let (mut craft, mut next) = (vec![body], 0);
        while let Some(&part) = craft.get(next) {
            for end in self.iter().filter(|it| it.ends.contains(&part)).flat_map(|it| it.ends) {
                craft.extend((!craft.contains(&end)).then_some(end));
            }
            next += 1;
        }
        craft
    }
}
