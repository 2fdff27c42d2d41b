//! Writing the poses of celestial bodies to their nodes.

use cozy_physics_core::gravity::Snapshot;
use glam::{DAffine3, DMat3};

use super::View;
use crate::engine::Dimension;
use crate::engine::fast_calls::{FastCalls, Placement};
use crate::gravity::registry::CelestialRegistry;

/// How many bodies ahead a node is fetched into the cache.
const LOOK_AHEAD: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    All,
    Movers,
}

/// Shows the members of `snapshot`, whose indices in the roster are given by `body_of`. In a frame
/// of its own, the snapshot holds every body.
pub fn show<D: Dimension>(
    registry: &mut CelestialRegistry<D>,
    snapshot: &Snapshot,
    view: &View,
    body_of: impl Fn(usize) -> usize,
    showing: Showing,
) {
    let (system, motions, calls) = (snapshot.system(), snapshot.motions(), FastCalls::<D>::get());
    let frame = view.is_framed.then_some(&view.frame);
    for member in 0..system.len() {
        let (body, position) = (body_of(member), motions[member].position);
        let stands_alone = || registry[body].is_lifted || registry[body].parent.is_none();
        let stays = match frame {
            Some(_) => view.mooring.holds_still(system, member) && stands_alone(),
            None => !system.moves(member),
        };
        if stays && showing == Showing::Movers {
            continue;
        }
        registry[body_of((member + LOOK_AHEAD).min(system.len() - 1))].node.prefetch();
        let mut basis = registry[body].perch.rest;
        if system.turns(member) {
            basis = DMat3::from_quat(system.spin_at(member, snapshot.time()).orientation) * basis;
        }
        let pose = DAffine3::from_mat3_translation(basis, position);
        let pose = frame.map_or(pose, |frame| frame.pose_in(pose));
        let basis = pose.matrix3;
        registry[body].unturn =
            if basis == DMat3::IDENTITY { Some(basis) } else { basis.try_inverse() };

        let Some(parent) = system.parent(member) else {
            calls.place_quietly(&mut registry[body].node, Placement::Global(pose));
            let rounded = calls.global_pose(registry.node(body));
            registry[body].perch.seen_at = rounded.unwrap_or(pose).translation;
            continue;
        };
        // Under a parent of zero scale, no local transform gives that pose.
        let Some(unturn) = registry[body_of(parent)].unturn else { continue };
        // The user may turn a sun that stands still, and what is above it, without our knowing.
        let placement = if registry[body].is_direct_child && frame.is_none() && system.moves(parent)
        {
            let offset = position - motions[parent].position;
            Placement::Local(DAffine3::from_mat3_translation(unturn * basis, unturn * offset))
        } else {
            Placement::Global(pose)
        };
        calls.place_quietly(&mut registry[body].node, placement);
    }
}
