//! The joints of a world, kept so that they can be made again.
//!
//! A body that changes its space silently loses its joints. Making one anew from where its bodies
//! are would bake in its stretch, so the poses in which it was first made are kept.

use std::collections::HashSet;

use cozy_physics_sim::assemblies::JointGraph;

use glam::{DAffine2, DVec2};
use godot::classes::physics_server_2d::{
    DampedSpringParam, JointParam, JointType, PinJointFlag, PinJointParam,
};
use godot::classes::{DampedSpringJoint2D, GrooveJoint2D, Joint2D, PhysicsBody2D};
use godot::prelude::*;
use indexmap::IndexMap;

use super::{OwnedRid, pose_of, server, teleport};
use crate::engine::{D2, Dimension};
use crate::systems::surfaces::planar::{self, narrow, shifted};

#[derive(Clone, Copy)]
enum JointAnchors {
    Pin(DVec2),
    /// The two ends of the groove, and the point that runs in it.
    Groove([DVec2; 3]),
    Spring([DVec2; 2]),
}

/// What to add to the first node's global position, to have it in the coordinates of the second.
pub type ShiftBetween<'a> = &'a dyn Fn(&Gd<Node2D>, &Gd<Node2D>) -> DVec2;

/// A joint as it was made, measured from the origin of its first body.
pub struct JointRecord {
    pub joint: Rid,
    pub ends: [InstanceId; 2],
    pub bodies: [Rid; 2],
    /// What the joint holds now: `bodies`, unless a copy stands in for one.
    pub holds: [Rid; 2],
    /// Whether a body has changed its space since the joint was made, or had other coordinates then.
    pub is_broken: bool,
    poses: [DAffine2; 2],
    anchors: JointAnchors,
    paths: [u32; 2],
}

impl JointRecord {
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
        let anchors = match_class! { node.clone(),
            it @ GrooveJoint2D => JointAnchors::Groove([0.0, it.get_length(), it.get_initial_offset()].map(down)),
            it @ DampedSpringJoint2D => JointAnchors::Spring([0.0, it.get_length()].map(down)),
            _ => JointAnchors::Pin(down(0.0)),
        };
        let (joint, paths, poses) = (node.get_rid(), paths_of(node), [first, second]);
        let is_broken = shifts != [DVec2::ZERO; 3];
        Some(Self { joint, ends, bodies, holds: bodies, is_broken, poses, anchors, paths })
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

    pub fn copy_between(&self, bodies: [Rid; 2]) -> OwnedRid {
        let copy = OwnedRid(server().joint_create());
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
        match self.anchors {
            JointAnchors::Pin(_) => {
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
            JointAnchors::Spring(_) => {
                use DampedSpringParam as Spring;
                for it in [Spring::REST_LENGTH, Spring::STIFFNESS, Spring::DAMPING] {
                    let value = server.damped_spring_joint_get_param(from, it);
                    server.damped_spring_joint_set_param(to, it, value);
                }
            }
            JointAnchors::Groove(_) => {}
        }
    }

    /// The server takes a joint's anchors from where its bodies are, so for an instant they go back.
    fn make(&self, joint: Rid, bodies @ [a, b]: [Rid; 2]) {
        let (mut server, present) = (server(), bodies.map(pose_of));
        bodies.into_iter().zip(self.poses).for_each(|(body, pose)| teleport(body, pose));
        match self.anchors {
            JointAnchors::Pin(at) => {
                server.joint_make_pin_ex(joint, narrow(at), a).body_b(b).done()
            }
            JointAnchors::Groove(points) => {
                let [start, end, anchor] = points.map(narrow);
                server.joint_make_groove_ex(joint, start, end, anchor).body_a(a).body_b(b).done();
            }
            JointAnchors::Spring(points) => {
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

/// Every joint of the world. Those in orbit count too, since any craft may come down.
#[derive(Default)]
pub struct SurfaceJoints {
    /// By the joint's node. None while the joint does not hold two bodies.
    records: IndexMap<InstanceId, Option<JointRecord>>,
    /// The ends of the joints that have a record.
    graph: JointGraph<InstanceId>,
}

impl SurfaceJoints {
    pub fn add(&mut self, joint: InstanceId) {
        self.records.entry(joint).or_default();
    }

    /// Forgets a joint that has left the tree, or the records of the joints of a body that has.
    pub fn forget(&mut self, node: InstanceId) {
        for joint in self.graph.joints_of(node).chain([node]).collect::<Vec<_>>() {
            self.set_record(joint, None);
        }
        self.records.swap_remove(&node);
    }

    /// Notes the joints that were made or undone. Godot does not signal that, and it has to be
    /// known before their bodies move. A change wakes the bodies, so joints between sleepers are skipped.
    pub fn refresh(
        &mut self,
        is_resting: impl Fn(InstanceId) -> bool,
        shift_between: ShiftBetween,
    ) {
        for index in 0..self.records.len() {
            if !self.records[index].as_ref().is_some_and(|it| it.ends.into_iter().all(&is_resting))
            {
                self.refresh_one(index, shift_between);
            }
        }
    }

    /// As [`Self::refresh`], for the joints of one craft. Returns `body` and all that is jointed to it.
    pub fn refresh_craft(
        &mut self,
        body: InstanceId,
        shift_between: ShiftBetween,
    ) -> Vec<InstanceId> {
        let mut checked = HashSet::new();
        loop {
            // A joint that is found may bring in bodies that have new joints of their own.
            let craft = self.graph.assembly_of(body, |_| true);
            let unchecked = craft.iter().filter(|&&part| checked.insert(part));
            let joints: Vec<_> = unchecked
                .flat_map(|&it| self.graph.joints_of(it).chain(joints_in_engine(it)))
                .collect();
            if joints.is_empty() {
                return craft;
            }
            for joint in joints {
                let index = self.records.entry(joint).index();
                self.add(joint);
                self.refresh_one(index, shift_between);
            }
        }
    }

    /// A number that changes whenever a record comes or goes.
    pub fn revision(&self) -> u64 {
        self.graph.revision()
    }

    pub fn iter(&self) -> impl Iterator<Item = &JointRecord> {
        self.records.values().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut JointRecord> {
        self.records.values_mut().flatten()
    }

    /// Whether a joint holds `body`.
    pub fn holds(&self, body: InstanceId) -> bool {
        self.graph.joints_of(body).next().is_some()
    }

    /// Notes that `body` is in another space.
    pub fn mark_broken(&mut self, body: InstanceId) {
        for joint in self.graph.joints_of(body) {
            self.records[&joint].iter_mut().for_each(|record| record.is_broken = true);
        }
    }

    fn refresh_one(&mut self, index: usize, shift_between: ShiftBetween) -> Option<()> {
        let (&joint, record) = self.records.get_index(index)?;
        let node = Gd::<Joint2D>::try_from_instance_id(joint).ok()?;
        let is_outdated = record.as_ref().is_none_or(|record| record.paths != paths_of(&node));
        is_outdated.then(|| self.set_record(joint, JointRecord::of(&node, shift_between)))
    }

    fn set_record(&mut self, joint: InstanceId, record: Option<JointRecord>) {
        if let Some(slot) = self.records.get_mut(&joint) {
            self.graph.remove(joint);
            record.iter().for_each(|record| self.graph.set(joint, Some(record.ends)));
            *slot = record;
        }
    }
}

/// The joint nodes that hold `body`. Godot lists them nowhere, but each listens for the body to leave the tree.
fn joints_in_engine(body: InstanceId) -> Vec<InstanceId> {
    let Ok(body) = Gd::<PhysicsBody2D>::try_from_instance_id(body) else { return Vec::new() };
    let listener = |connection: VarDictionary| {
        let id = connection.get("callable")?.try_to::<Callable>().ok()?.object_id()?;
        Gd::<Joint2D>::try_from_instance_id(id).is_ok().then_some(id)
    };
    body.get_signal_connection_list("tree_exiting").iter_shared().filter_map(listener).collect()
}
