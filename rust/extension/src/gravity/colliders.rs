//! Keeps a planet's colliders where it is drawn, and gives them its surface velocity.
//!
//! Left alone, none of Godot's bodies does that under a moving parent. Godot Physics needs a
//! static body with constant velocities; Jolt needs a kinematic one that is sent a step ahead.

use glam::{DAffine3, DQuat, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;

use super::Sky;
use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, Handle};

struct Collider {
    rid: Rid,
    planet: InstanceId,
    /// Whether the user may move it over the planet, as a lift or a door.
    animatable: bool,
    /// None while the engine has it to itself.
    stroke: Option<Stroke>,
    /// Where it stands on a still planet whose node is restless. The engine is then not told of its
    /// node's moves, each of which would wake all that lies on it.
    muted_at: Option<DAffine3>,
}

/// A collider's poses before and after the step that it was last driven for.
#[derive(Clone, Copy)]
struct Stroke {
    from: DAffine3,
    to: DAffine3,
    /// Where the step before left it.
    arrived: DAffine3,
    /// The velocity and the spin that it has besides those of a belt.
    motion: [DVec3; 2],
}

pub struct Colliders<D: Dimension> {
    colliders: IndexMap<Handle<D::StaticBody>, Collider>,
    /// The sky's count of jumps when they were last driven.
    jumps: u64,
    have_newcomers: bool,
    /// Whether they have been put where the last step has left their planets.
    have_arrived: bool,
}

impl<D: Dimension> Default for Colliders<D> {
    fn default() -> Self {
        Self { colliders: IndexMap::new(), jumps: 0, have_newcomers: false, have_arrived: false }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Tick,
    /// Again in the same physics frame, for those that have moved since.
    Again,
}

impl<D: Dimension> Colliders<D> {
    /// Takes charge of `body` if a celestial body carries it, and says whether one does.
    pub fn adopt(&mut self, body: &Gd<D::StaticBody>, sky: &Sky<D>) -> bool {
        let Some(planet) = sky.roster().carrier_of(&body.clone().upcast()) else { return false };
        let collider = Collider {
            rid: D::collider_rid(body),
            planet,
            animatable: D::is_animatable(body),
            stroke: None,
            muted_at: None,
        };
        self.colliders.entry(Handle::of(body)).or_insert(collider);
        self.have_newcomers = true;
        true
    }

    pub fn is_empty(&self) -> bool {
        self.colliders.is_empty()
    }

    pub fn planet_of(&self, collider: InstanceId) -> Option<InstanceId> {
        self.colliders.get(&collider).map(|collider| collider.planet)
    }

    /// Godot Physics leaves them behind in a step. This brings them along before the next tick does.
    pub fn arrive(&mut self) {
        if !D::is_jolt() && !std::mem::replace(&mut self.have_arrived, true) {
            let driven = self.colliders.values().filter_map(|it| Some((it.rid, it.stroke?.to)));
            driven.for_each(|(rid, pose)| D::set_server_pose(rid, pose));
        }
    }

    pub fn release(&mut self, id: InstanceId) {
        if let Some((node, mut collider)) = self.colliders.swap_remove_entry(&id) {
            collider.let_go::<D>(node);
        }
    }

    pub fn release_all(&mut self) {
        self.halt();
        self.colliders.clear();
    }

    /// Stops them all, until they are driven again.
    pub fn halt(&mut self) {
        self.colliders.iter_mut().for_each(|(&node, collider)| collider.let_go::<D>(node));
    }

    /// Readies every collider for a step of `step` seconds.
    pub fn drive(&mut self, sky: &mut Sky<D>, step: f64) {
        self.drive_all(sky, step, Pass::Tick);
    }

    /// As [`Self::drive`], if the planets have been put somewhere else since.
    pub fn drive_if_jumped(&mut self, sky: &mut Sky<D>, step: f64) {
        if self.jumps != sky.jumps() {
            self.drive(sky, step);
        }
    }

    /// Readies those again that scripts have added or moved since [`Self::drive`].
    pub fn drive_moved(&mut self, sky: &mut Sky<D>, step: f64) {
        self.drive_all(sky, step, Pass::Again);
        // On Godot Physics, a script that sets a belt's velocity overwrites the planet's.
        if !D::is_jolt() {
            self.colliders.iter().for_each(|(&node, it)| _ = it.send_velocities::<D>(node));
        }
    }

    fn drive_all(&mut self, sky: &mut Sky<D>, step: f64, pass: Pass) {
        let jumped = std::mem::replace(&mut self.jumps, sky.jumps()) != sky.jumps();
        let everyone = std::mem::take(&mut self.have_newcomers) || jumped || pass == Pass::Tick;
        let (calls, mut last) = (FastCalls::get(), None);
        self.have_arrived = false;
        for (&node, collider) in
            self.colliders.iter_mut().filter(|(_, it)| everyone || it.animatable)
        {
            let Some(planet) = sky.roster().index_of(collider.planet) else {
                collider.let_go::<D>(node);
                continue;
            };
            let (_, carry) = *match last.take().filter(|&(known, _)| known == planet) {
                Some(same) => last.insert(same),
                None => last.insert((
                    planet,
                    (!sky.is_still(Some(planet))).then(|| sky.carry(planet, step)),
                )),
            };
            match carry.map(|carry| (carry, node.get())) {
                Some((carry, Some(body))) => collider.drive::<D>(&body, carry, step, pass, jumped),
                Some(_) => {}
                None => collider.stand::<D>(node, &calls, sky.is_restless(planet), jumped),
            }
        }
    }
}

impl Collider {
    /// `carry` is what the planet does during the step.
    fn drive<D: Dimension>(
        &mut self,
        body: &Gd<D::StaticBody>,
        carry: DAffine3,
        step: f64,
        pass: Pass,
        jumped: bool,
    ) {
        let mut node: Gd<D::Spatial> = body.clone().upcast();
        if self.muted_at.take().is_some() {
            D::tell_server_of_moves(&mut node, true);
        }
        let from = D::global_pose(&node);
        let last = self.stroke.filter(|_| !jumped && step > 0.0);
        if pass == Pass::Again && last.is_some_and(|last| last.from == from) || !from.is_finite() {
            return;
        }
        if self.animatable {
            D::stop_syncing_to_physics(body);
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
            motion =
                [to.translation - start.translation, turn_between(start, to)].map(|it| it / step);
        }
        self.stroke = Some(Stroke { from, to, arrived, motion });
        self.send_velocities::<D>(handle);
    }

    fn send_velocities<D: Dimension>(&self, node: Handle<D::StaticBody>) -> Option<()> {
        let (motion, belt) = (self.stroke?.motion, D::belt(&node.get()?));
        let (linear, angular) = (motion[0] + belt[0], motion[1] + belt[1]);
        (linear.is_finite() && angular.is_finite())
            .then(|| D::set_server_velocities(self.rid, linear, angular))
    }

    /// Keeps it where its node is, on a planet that stands still.
    fn stand<D: Dimension>(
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
            D::stop_syncing_to_physics(&body);
        }
        D::flush_pose(&mut spatial);
        if !is_in_order {
            // Even a still planet can be put somewhere else, and that is no motion.
            self.stroke =
                Some(Stroke { from: pose, to: pose, arrived: pose, motion: [DVec3::ZERO; 2] });
            self.let_go::<D>(node);
        }
        D::set_server_pose(self.rid, pose);
        self.muted_at = is_restless.then_some(pose);
        if let Some(body) = node.get().filter(|_| is_restless) {
            D::tell_server_of_moves(&mut body.upcast(), false);
        }
    }

    /// Hands it back to the engine as its node would have it.
    fn let_go<D: Dimension>(&mut self, node: Handle<D::StaticBody>) {
        if let Some(body) = self.muted_at.take().and_then(|_| node.get()) {
            D::tell_server_of_moves(&mut body.upcast(), true);
        }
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
pub(super) fn is_rounding_of(a: DAffine3, b: DAffine3) -> bool {
    a.translation.distance(b.translation) <= 3e-7 * a.translation.length()
        && a.matrix3.abs_diff_eq(b.matrix3, 1e-6)
}

/// Likewise, for a pose in 2D that has been through the transforms of distant parents.
fn is_same_despite_parents(a: DAffine3, b: DAffine3) -> bool {
    a.translation.distance(b.translation) <= 0.25 && a.matrix3.abs_diff_eq(b.matrix3, 1e-5)
}

/// The rotation from one pose to another, as its axis times its angle.
fn turn_between(from: DAffine3, to: DAffine3) -> DVec3 {
    let turn = to.matrix3 * from.matrix3.inverse();
    let axes = [turn.x_axis, turn.y_axis, turn.z_axis].map(DVec3::try_normalize);
    let [Some(x), Some(y), Some(z)] = axes else { return DVec3::ZERO };
    let turn = DQuat::from_rotation_axes(x, y, z).normalize();
    if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis()
}
