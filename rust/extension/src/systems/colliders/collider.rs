//! One static body of a planet, and what the engine is told of it.

use cozy_physics_sim::is_same_pose;
use glam::{DAffine3, DQuat, DVec3};
use godot::prelude::*;

use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, Handle, overrides, quiet};

pub(super) struct Collider {
    pub rid: Rid,
    pub planet: InstanceId,
    /// Whether the user may move it over the planet, as a lift or a door.
    pub is_animatable: bool,
    /// None unless it is being driven.
    pub last_step: Option<ColliderStep>,
    /// Its pose, while the engine is not told of its node's moves. On a still planet whose node is
    /// rewritten on every tick, each would wake all that lies on it.
    muted_at: Option<DAffine3>,
}

/// A collider's poses before and after the step that it was last driven for.
#[derive(Clone, Copy)]
pub(super) struct ColliderStep {
    pub from: DAffine3,
    pub to: DAffine3,
    /// Where the step before left it.
    arrived: DAffine3,
    /// The velocity and the spin that it has besides those of a belt.
    motion: [DVec3; 2],
    /// Its own velocity and spin over the ground, as of the step before.
    pub over_ground: [DVec3; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DrivePass {
    Tick,
    /// Again in the same physics frame, for those that have moved since.
    Again,
}

impl Collider {
    pub fn new<D: Dimension>(body: &Gd<D::StaticBody>, planet: InstanceId) -> Self {
        let (rid, is_animatable) = (D::collider_rid(body), D::is_animatable(body));
        Self { rid, planet, is_animatable, last_step: None, muted_at: None }
    }

    /// Readies it for a step of `length` seconds. Its planet makes the move `carry` in `span` seconds,
    /// which is that length unless that is zero.
    pub fn drive<D: Dimension>(
        &mut self,
        body: &Gd<D::StaticBody>,
        (carry, span): (DAffine3, f64),
        length: f64,
        pass: DrivePass,
        has_jumped: bool,
    ) {
        let mut node: Gd<D::Spatial> = body.clone().upcast();
        self.mute::<D>(Handle::of(body), None);
        let from = D::global_pose(&node);
        let last = self.last_step.filter(|_| !has_jumped && length > 0.0);
        // Setting a lift's pose to what it was also calls it back from its step ahead.
        let is_ready = pass == DrivePass::Again && !self.is_animatable;
        if is_ready && last.is_some_and(|last| last.from == from) || !from.is_finite() {
            return;
        }
        self.stop_syncing::<D>(body);
        let arrived =
            last.map_or(from, |last| if pass == DrivePass::Tick { last.to } else { last.arrived });
        let to = if length > 0.0 { carry * from } else { from };
        let is_kinematic = D::quirks().needs_kinematic_ground;
        let mut motion = [DVec3::ZERO; 2];
        // Contacts are solved even in a step of no length, so the ground keeps its velocity there.
        if span > 0.0 && !is_kinematic {
            // A lift has moved over the ground since the last step, and passes that on as well.
            let has_moved = self.is_animatable && !is_same_pose(from, arrived);
            motion = motion_between(if has_moved { arrived } else { from }, carry * from, span);
        }
        let over_ground = match last {
            Some(last) if pass == DrivePass::Again => last.over_ground,
            Some(last) if self.is_animatable && !is_same_pose(last.from, last.arrived) => {
                motion_between(last.arrived, last.from, length)
            }
            _ => [DVec3::ZERO; 2],
        };
        self.last_step = Some(ColliderStep { from, to, arrived, motion, over_ground });
        let (rid, is_new, handle) = (self.rid, last.is_none(), Handle::of(body));
        quiet::flush_pose_then::<D>(&mut node, move || {
            if is_new {
                D::set_kinematic(rid, false);
                D::set_server_pose(rid, from);
            }
            if length > 0.0 && is_kinematic {
                D::set_kinematic(rid, true);
                D::set_server_pose(rid, if D::quirks().shows_kinematic_target { from } else { to });
            }
            send_velocities::<D>(handle, rid, motion);
        });
    }

    /// An `AnimatableBody` that syncs to physics would not go along with its planet's node.
    fn stop_syncing<D: Dimension>(&self, body: &Gd<D::StaticBody>) {
        if self.is_animatable && D::syncs_to_physics(body) {
            overrides::sync_to_physics::<D>().set(body, false);
        }
    }

    /// Tells the server of its pose after the step. Call it once the scripts have run, on a server
    /// that would show them that pose.
    pub fn send_ahead<D: Dimension>(&self) {
        self.last_step.inspect(|step| D::set_server_pose(self.rid, step.to));
    }

    pub fn send_velocities<D: Dimension>(&self, node: Handle<D::StaticBody>) {
        self.last_step.inspect(|step| _ = send_velocities::<D>(node, self.rid, step.motion));
    }

    /// Keeps it where its node is, on a planet that stands still.
    pub fn stand<D: Dimension>(
        &mut self,
        node: Handle<D::StaticBody>,
        calls: &FastCalls<D>,
        is_rewritten: bool,
        has_jumped: bool,
    ) {
        let is_in_order =
            !has_jumped && self.last_step.is_none() && is_rewritten == self.muted_at.is_some();
        if is_in_order && !is_rewritten {
            return;
        }
        let (Some(pose), Some(body)) =
            (calls.global_pose(node).filter(DAffine3::is_finite), node.get())
        else {
            return;
        };
        if is_in_order && self.muted_at.is_some_and(|at| is_same_despite_parents(at, pose)) {
            return;
        }
        let mut spatial: Gd<D::Spatial> = body.clone().upcast();
        if is_rewritten {
            self.stop_syncing::<D>(&body);
        }
        quiet::flush_pose::<D>(&mut spatial);
        if !is_in_order {
            // Even a still planet can be put somewhere else, and that is no motion.
            let [motion, over_ground] = Default::default();
            self.last_step =
                Some(ColliderStep { from: pose, to: pose, arrived: pose, motion, over_ground });
            self.give_back::<D>(node);
        }
        D::set_server_pose(self.rid, pose);
        self.mute::<D>(node, is_rewritten.then_some(pose));
    }

    /// Keeps its node's moves from the server while it is `at` some pose.
    pub fn mute<D: Dimension>(&mut self, node: Handle<D::StaticBody>, at: Option<DAffine3>) {
        let changes = std::mem::replace(&mut self.muted_at, at).is_some() != at.is_some();
        if let Some(body) = changes.then(|| node.get()).flatten() {
            D::notify_global_moves(&mut body.upcast(), at.is_none());
        }
    }

    /// Hands it back to the engine as its node would have it.
    pub fn give_back<D: Dimension>(&mut self, node: Handle<D::StaticBody>) {
        self.mute::<D>(node, None);
        if let (Some(last_step), Some(body)) = (self.last_step.take(), node.get()) {
            D::set_kinematic(self.rid, false);
            D::set_server_pose(self.rid, last_step.from);
            D::set_kinematic(self.rid, self.is_animatable);
            let [linear, angular] = D::belt(&body);
            D::set_server_velocities(self.rid, linear, angular);
        }
    }
}

/// Tells the server of a body's `motion`, plus that of its belt.
fn send_velocities<D: Dimension>(
    node: Handle<D::StaticBody>,
    rid: Rid,
    motion: [DVec3; 2],
) -> Option<()> {
    let belt = D::belt(&node.get()?);
    let (linear, angular) = (motion[0] + belt[0], motion[1] + belt[1]);
    (linear.is_finite() && angular.is_finite())
        .then(|| D::set_server_velocities(rid, linear, angular))
}

/// As [`is_same_pose`], for a pose in 2D that has been through the transforms of distant parents.
fn is_same_despite_parents(a: DAffine3, b: DAffine3) -> bool {
    a.translation.distance(b.translation) <= 0.25 && a.matrix3.abs_diff_eq(b.matrix3, 1e-5)
}

/// The velocity and the spin that lead from one pose to another in a `step`.
pub fn motion_between(from: DAffine3, to: DAffine3, step: f64) -> [DVec3; 2] {
    [to.translation - from.translation, turn_between(from, to)].map(|way| way / step)
}

/// The rotation from one pose to another, as its axis times its angle.
fn turn_between(from: DAffine3, to: DAffine3) -> DVec3 {
    let turn = to.matrix3 * from.matrix3.inverse();
    let axes = [turn.x_axis, turn.y_axis, turn.z_axis].map(DVec3::try_normalize);
    let [Some(x), Some(y), Some(z)] = axes else { return DVec3::ZERO };
    let turn = DQuat::from_rotation_axes(x, y, z).normalize();
    if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis()
}
