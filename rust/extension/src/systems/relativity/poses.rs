//! Between the motions of the core and the transforms of the nodes.

use cozy_physics_core::relativity::{KinematicState, Light, Mover};
use cozy_physics_core::{Limits, OutOfRange};
use glam::{DAffine3, DMat3, DQuat, DVec3};
use godot::prelude::*;

use super::{MoverNode, SharedSpacetime, SpacetimeSystem};
use crate::engine::fast_calls::{FastCalls, Placement};
use crate::engine::{Handle, overrides, report, scene, threads};
use crate::systems::relativity::Relativistic;

/// How much a node's axes change when Godot takes them apart and puts them together again.
const ROUNDING: f64 = 1e-4;

/// A node is made at most this many times shorter, since Godot has to invert its axes in 32 bits.
const MOST_CONTRACTION: f64 = 1e3;

/// Puts nodes where their motions say.
struct PoseWriter<D> {
    calls: FastCalls<D>,
    light: Light,
    is_root_at_origin: bool,
    /// An observer is not contracted in its own view.
    uncontracted: Option<Mover>,
}

impl<D: Relativistic> PoseWriter<D> {
    #[inline]
    fn write(&self, mover: Mover, motion: &KinematicState, mover_node: &mut MoverNode<D>) {
        let most = if self.uncontracted == Some(mover) { 0.0 } else { MOST_CONTRACTION };
        let mut motion = *motion;
        motion.proper_velocity = motion.proper_velocity.clamp_length_max(most * self.light.speed());
        let pose = motion.pose(self.light);
        if !(mover_node.is_direct_child && self.is_root_at_origin) {
            // Godot rounds it on the way through its parents, which must not pass for a move.
            self.calls.place_quietly(&mover_node.node, Placement::Global(pose));
            mover_node.shown = self.calls.global_pose(mover_node.node.handle()).unwrap_or(pose);
        } else if pose != mover_node.shown {
            self.calls.place_quietly(&mover_node.node, Placement::Local(pose));
            mover_node.shown = pose;
        }
    }
}

impl<D: Relativistic> SpacetimeSystem<D> {
    /// Has a mover's node brought up to date once the running scripts finish. Until then they can go on
    /// setting it up, and find the transform that they left.
    pub fn queue_pose(&mut self, mover: Mover) {
        if !scene::in_editor() && self.pending_poses.last() != Some(&mover) {
            self.defer_pose_writing();
            self.pending_poses.push(mover);
        }
    }

    pub fn queue_all_poses(&mut self) {
        if !scene::in_editor() {
            self.defer_pose_writing();
            self.pending_poses.clear();
            self.pending_poses.extend(self.movers.values());
        }
    }

    fn defer_pose_writing(&self) {
        if self.pending_poses.is_empty() {
            self.node.later(|node| {
                SharedSpacetime::of(node.instance_id())
                    .map(|it| it.with(Self::write_pending_poses));
            });
        }
    }

    /// Reads a move or a turn that somebody else gave to the node.
    pub fn follow_move(&mut self, mover: Mover) {
        let light = self.core.light();
        let Some(mover_node) = self.mover_node(mover).filter(|_| threads::is_main()) else {
            return;
        };
        let (node, before) = (mover_node.node.handle(), mover_node.shown);
        let Some(pose) = FastCalls::<D>::get().global_pose(node) else { return };
        if pose == D::widen_pose(D::narrow_pose(before)) {
            return;
        }
        mover_node.shown = pose;
        let mut motion = self.core.leg(mover).motion;
        let adopted = apply_pose(&mut motion, light, Some(before), pose);
        let edited = adopted.and_then(|()| self.core.edit(mover, |leg| leg.motion = motion));
        report::or_error(node.id(), edited);
        if edited.is_err() || !pose.abs_diff_eq(motion.pose(light), ROUNDING) {
            self.queue_pose(mover);
        }
    }

    /// Makes bodies under a mover `top_level`, since they would be dragged along after they have been
    /// placed. That notifies the node, so it cannot be done while the node is entering the tree.
    pub(super) fn detach_nested(&mut self) {
        while let Some(node) = self.nested.pop() {
            let is_nested = |node: &Gd<D::Spatial>| {
                node.upcast_ref::<Node>().is_inside_tree() && self.carrier_of(node).is_some()
            };
            node.get().filter(is_nested).inspect(|it| overrides::top_level::<D>().set(it, true));
        }
    }

    /// A physics body under a mover is detached too: Jolt would take each contraction for a
    /// new scale, until that overflows.
    pub(super) fn node_added(&mut self, node: InstanceId) {
        let Ok(node) = Gd::<D::Spatial>::try_from_instance_id(node) else { return };
        if D::is_free_body(&node) && self.carrier_of(&node).is_some() {
            self.nested.push(Handle::of(&node));
        }
    }

    pub(super) fn write_pending_poses(&mut self) {
        self.detach_nested();
        let Some(pose_writer) = (!self.pending_poses.is_empty()).then(|| self.pose_writer()) else {
            return;
        };
        while let Some(mover) = self.pending_poses.pop() {
            if self.mover_node(mover).is_some_and(|mover_node| mover_node.is_new) {
                self.follow_move(mover);
            }
            let motion = self.mover_node(mover).is_some().then(|| self.core.leg(mover).motion);
            if let (Some(motion), Some(mover_node)) = (motion, self.mover_node(mover)) {
                pose_writer.write(mover, &motion, mover_node);
            }
        }
    }

    pub(super) fn write_moving_poses(&mut self) {
        let pose_writer = self.pose_writer();
        for (id, mover_node) in &mut self.bodies {
            pose_writer.write(id.into(), &self.core.leg(id).motion, mover_node);
        }
        for id in self.core.moving_blocks() {
            pose_writer.write(id.into(), &self.core.leg(id).motion, &mut self.blocks[id]);
        }
    }

    /// The nearest body or block that `node` is or rides on, and where `node` is in its axes.
    pub fn carrier_of(&self, node: &Gd<D::Spatial>) -> Option<(Mover, DVec3)> {
        let own = std::iter::once((node.clone(), DAffine3::IDENTITY));
        // Another thread may ask about a mover itself, but may read no transform.
        own.chain(std::iter::once_with(|| scene::carriers::<D>(node)).flatten())
            .find_map(|(node, pose)| Some((self.mover_of(node.instance_id())?, pose.translation)))
    }

    fn pose_writer(&self) -> PoseWriter<D> {
        let is_at_origin = |node: Gd<D::Spatial>| {
            node.upcast_ref::<Node>().is_inside_tree()
                && D::global_pose(&node) == DAffine3::IDENTITY
        };
        PoseWriter {
            calls: FastCalls::get(),
            light: self.core.light(),
            is_root_at_origin: self.node.get().is_some_and(is_at_origin),
            uncontracted: self.observer.viewpoint.and_then(|_| self.observer_mover()),
        }
    }
}

/// Whether `axes` are a rotation, and no more.
pub fn is_rigid(axes: DMat3) -> bool {
    (axes.transpose() * axes).abs_diff_eq(DMat3::IDENTITY, ROUNDING) && axes.determinant() > 0.0
}

/// Changes `motion` as the node's pose was changed. What was left alone keeps its 64 bits.
pub(super) fn apply_pose(
    motion: &mut KinematicState,
    light: Light,
    before: Option<DAffine3>,
    pose: DAffine3,
) -> Result<(), OutOfRange> {
    let (position, axes) = (pose.translation, pose.matrix3);
    let rounding = 3e-7 * position.abs().max_element();
    if !before.is_some_and(|it| it.translation.abs_diff_eq(position, rounding)) {
        motion.position = Limits::COORDINATE.check_each("position", position)?;
    }
    if before.is_some_and(|it| it.matrix3.abs_diff_eq(axes, ROUNDING)) {
        return Ok(());
    }
    // The axes may be new ones, those of a copy of a moving node, or the old ones turned.
    let at_rest = light.frame(motion.proper_velocity).expansion() * axes;
    let turned = before.map(|it| axes * it.matrix3.inverse() * DMat3::from_quat(motion.rotation));
    let meant = [axes, at_rest].into_iter().chain(turned).find(|&it| is_rigid(it));
    if let Some(rotation) = scene::rotation_of(meant.unwrap_or(axes)) {
        motion.rotation = DQuat::from_mat3(&rotation).normalize();
    }
    Ok(())
}
