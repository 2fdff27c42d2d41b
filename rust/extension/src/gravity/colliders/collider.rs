//! One static body of a planet, and what the engine is told of it.

use glam::{DAffine3, DQuat, DVec3};
use godot::prelude::*;

use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, Handle};

pub(super) struct Collider {
    pub rid: Rid,
    pub planet: InstanceId,
    /// Whether the user may move it over the planet, as a lift or a door.
    pub animatable: bool,
    /// None while the engine has it to itself.
    pub stroke: Option<Stroke>,
    /// Its pose, while the engine is not told of its node's moves. On a still planet whose node is
    /// restless, each would wake all that lies on it.
    muted_at: Option<DAffine3>,
}

/// A collider's poses before and after the step that it was last driven for.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub from: DAffine3,
    pub to: DAffine3,
    /// Where the step before left it.
    arrived: DAffine3,
    /// The velocity and the spin that it has besides those of a belt.
    motion: [DVec3; 2],
    /// Its own velocity and spin over the ground, as of the step before.
    pub lifting: [DVec3; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    Tick,
    /// Again in the same physics frame, for those that have moved since.
    Again,
}

impl Collider {
    pub fn new<D: Dimension>(body: &Gd<D::StaticBody>, planet: InstanceId) -> Self {
        let (rid, animatable) = (D::collider_rid(body), D::is_animatable(body));
        Self { rid, planet, animatable, stroke: None, muted_at: None }
    }

    /// `carry` is what the planet does during the step.
    pub fn drive<D: Dimension>(
        &mut self,
        body: &Gd<D::StaticBody>,
        carry: DAffine3,
        step: f64,
        pass: Pass,
        jumped: bool,
    ) {
        let mut node: Gd<D::Spatial> = body.clone().upcast();
        self.mute::<D>(Handle::of(body), None);
        let from = D::global_pose(&node);
        let last = self.stroke.filter(|_| !jumped && step > 0.0);
        // To set a lift's pose to what it was also calls it back.
        let is_ready = pass == Pass::Again && !self.animatable;
        if is_ready && last.is_some_and(|last| last.from == from) || !from.is_finite() {
            return;
        }
        if self.animatable {
            D::set_sync_to_physics(body, false);
        }
        // Otherwise the pending notification would undo what is set below.
        D::flush_pose(&mut node);
        let arrived =
            last.map_or(from, |last| if pass == Pass::Tick { last.to } else { last.arrived });
        let (to, handle) = (carry * from, Handle::of(body));
        // The notification may have run a script.
        if handle.get().is_none() {
            return;
        }
        let mut motion = [DVec3::ZERO; 2];
        if last.is_none() {
            D::set_kinematic(self.rid, false);
            D::set_server_pose(self.rid, from);
        }
        if step > 0.0 && D::is_jolt() {
            D::set_kinematic(self.rid, true);
            D::set_server_pose(self.rid, to);
        } else if step > 0.0 {
            // A lift has moved over the ground since the last step, and passes that on as well.
            let lifted = self.animatable && !is_rounding_of(from, arrived);
            let start = if lifted { arrived } else { from };
            motion = motion_between(start, to, step);
        }
        let lifting = match last {
            Some(last) if pass == Pass::Again => last.lifting,
            Some(last) if self.animatable && !is_rounding_of(last.from, last.arrived) => {
                motion_between(last.arrived, last.from, step)
            }
            _ => [DVec3::ZERO; 2],
        };
        self.stroke = Some(Stroke { from, to, arrived, motion, lifting });
        self.send_velocities::<D>(handle);
    }

    pub fn send_velocities<D: Dimension>(&self, node: Handle<D::StaticBody>) -> Option<()> {
        let (motion, belt) = (self.stroke?.motion, D::belt(&node.get()?));
        let (linear, angular) = (motion[0] + belt[0], motion[1] + belt[1]);
        (linear.is_finite() && angular.is_finite())
            .then(|| D::set_server_velocities(self.rid, linear, angular))
    }

    /// Keeps it where its node is, on a planet that stands still.
    pub fn stand<D: Dimension>(
        &mut self,
        node: Handle<D::StaticBody>,
        calls: &FastCalls<D>,
        is_restless: bool,
        jumped: bool,
    ) {
        let is_in_order =
            !jumped && self.stroke.is_none() && is_restless == self.muted_at.is_some();
        if is_in_order && !is_restless {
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
        if is_restless && self.animatable {
            D::set_sync_to_physics(&body, false);
        }
        D::flush_pose(&mut spatial);
        if !is_in_order {
            // Even a still planet can be put somewhere else, and that is no motion.
            let [motion, lifting] = Default::default();
            self.stroke = Some(Stroke { from: pose, to: pose, arrived: pose, motion, lifting });
            self.let_go::<D>(node);
        }
        D::set_server_pose(self.rid, pose);
        self.mute::<D>(node, is_restless.then_some(pose));
    }

    /// Keeps its node's moves from the server while it is `at` some pose.
    pub fn mute<D: Dimension>(&mut self, node: Handle<D::StaticBody>, at: Option<DAffine3>) {
        let changes = std::mem::replace(&mut self.muted_at, at).is_some() != at.is_some();
        if let Some(body) = changes.then(|| node.get()).flatten() {
            D::tell_server_of_moves(&mut body.upcast(), at.is_none());
        }
    }

    /// Hands it back to the engine as its node would have it.
    pub fn let_go<D: Dimension>(&mut self, node: Handle<D::StaticBody>) {
        self.mute::<D>(node, None);
        if let (Some(stroke), Some(body)) = (self.stroke.take(), node.get()) {
            D::set_kinematic(self.rid, false);
            D::set_server_pose(self.rid, stroke.from);
            D::set_kinematic(self.rid, self.animatable);
            let [linear, angular] = D::belt(&body);
            D::set_server_velocities(self.rid, linear, angular);
        }
    }
}

/// Whether two poses differ by no more than 32-bit floats do.
pub fn is_rounding_of(a: DAffine3, b: DAffine3) -> bool {
    a.translation.distance(b.translation) <= 3e-7 * a.translation.length()
        && a.matrix3.abs_diff_eq(b.matrix3, 1e-6)
}

/// Likewise, for a pose in 2D that has been through the transforms of distant parents.
fn is_same_despite_parents(a: DAffine3, b: DAffine3) -> bool {
    a.translation.distance(b.translation) <= 0.25 && a.matrix3.abs_diff_eq(b.matrix3, 1e-5)
}

/// The velocity and the spin that lead from one pose to another in a `step`.
fn motion_between(from: DAffine3, to: DAffine3, step: f64) -> [DVec3; 2] {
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
