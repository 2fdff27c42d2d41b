//! Keeps a planet's colliders where it is drawn, and gives them its surface velocity.
//!
//! Left alone, none of Godot's bodies does that under a moving parent. Godot Physics needs a
//! static body with constant velocities; Jolt needs a kinematic one that is sent a step ahead.

use cozy_physics_core::gravity::Snapshot;
use glam::{DAffine3, DQuat, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;

use super::Sky;
use crate::engine::{Dimension, Handle};

struct Collider {
    rid: Rid,
    planet: InstanceId,
    /// Whether the user may move it over the planet, as a lift or a door.
    animatable: bool,
    /// None while the engine has it to itself.
    course: Option<Course>,
}

/// A collider's poses before and after the step that it was last driven for.
#[derive(Clone, Copy)]
struct Course {
    from: DAffine3,
    to: DAffine3,
    /// Where the step before left it.
    arrived: DAffine3,
}

pub struct Colliders<D: Dimension> {
    colliders: IndexMap<Handle<D::StaticBody>, Collider>,
    /// The sky's count of jumps when they were last driven.
    jumps: u64,
    have_newcomers: bool,
}

impl<D: Dimension> Default for Colliders<D> {
    fn default() -> Self {
        Self { colliders: IndexMap::new(), jumps: 0, have_newcomers: false }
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
            course: None,
        };
        self.colliders.entry(Handle::of(body)).or_insert(collider);
        self.have_newcomers = true;
        true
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

    /// Readies those again that scripts have added or moved since [`Self::drive`].
    pub fn drive_moved(&mut self, sky: &mut Sky<D>, step: f64) {
        self.drive_all(sky, step, Pass::Again);
    }

    fn drive_all(&mut self, sky: &mut Sky<D>, step: f64, pass: Pass) {
        let jumped = std::mem::replace(&mut self.jumps, sky.jumps()) != sky.jumps();
        let everyone = std::mem::take(&mut self.have_newcomers) || jumped || pass == Pass::Tick;
        for (&node, collider) in
            self.colliders.iter_mut().filter(|(_, it)| everyone || it.animatable)
        {
            let (now, ahead, roster) = sky.now_and_ahead(step);
            match (node.get(), roster.index_of(collider.planet)) {
                (Some(body), Some(planet)) if now.system().moves(planet) => {
                    let carry = frame(ahead, planet) * frame(now, planet).inverse();
                    collider.drive::<D>(&body, carry, step, pass, jumped);
                }
                (Some(body), Some(_)) if jumped && collider.animatable => {
                    // Even a still planet can be put somewhere else.
                    collider.drive::<D>(&body, DAffine3::IDENTITY, step, pass, jumped);
                }
                _ => collider.let_go::<D>(node),
            }
        }
    }
}

/// The pose of a celestial body, without the rotation and scale of its node.
pub(super) fn frame(snapshot: &Snapshot, body: usize) -> DAffine3 {
    let orientation = snapshot.system().spin_at(body, snapshot.time()).orientation;
    DAffine3::from_rotation_translation(orientation, snapshot.motions()[body].position)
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
        let from = D::global_pose(&node);
        let last = self.course.filter(|_| !jumped && step > 0.0);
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
        let to = carry * from;
        self.course = Some(Course { from, to, arrived });
        let Some(body) = Handle::of(body).get() else { return };

        let (mut linear, mut angular) = (D::belt_velocity(&body), D::belt_spin(&body));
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
            linear += (to.translation - start.translation) / step;
            angular += turn_between(start, to) / step;
        }
        if linear.is_finite() && angular.is_finite() {
            D::set_server_velocities(self.rid, linear, angular);
        }
    }

    /// Hands it back to the engine as its node would have it.
    fn let_go<D: Dimension>(&mut self, node: Handle<D::StaticBody>) {
        if let (Some(course), Some(body)) = (self.course.take(), node.get()) {
            D::set_kinematic(self.rid, false);
            D::set_server_pose(self.rid, course.from);
            D::set_kinematic(self.rid, self.animatable);
            D::set_server_velocities(self.rid, D::belt_velocity(&body), D::belt_spin(&body));
        }
    }
}

/// Whether two poses differ by no more than 32-bit floats do.
fn is_rounding_of(a: DAffine3, b: DAffine3) -> bool {
    a.translation.distance(b.translation) <= 3e-7 * a.translation.length()
        && a.matrix3.abs_diff_eq(b.matrix3, 1e-6)
}

/// The rotation from one pose to another, as its axis times its angle.
fn turn_between(from: DAffine3, to: DAffine3) -> DVec3 {
    let turn = to.matrix3 * from.matrix3.inverse();
    let axes = [turn.x_axis, turn.y_axis, turn.z_axis].map(DVec3::try_normalize);
    let [Some(x), Some(y), Some(z)] = axes else { return DVec3::ZERO };
    let turn = DQuat::from_rotation_axes(x, y, z).normalize();
    if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis()
}
