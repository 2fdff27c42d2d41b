//! The ghosts: copies of the bodies at a cut, in the island on its other side. Also the joints that have to be made again.

use cozy_physics_core::surface::{ChunkRange, GhostBody};
use glam::DVec2;
use godot::prelude::*;

use super::Surface;
use crate::systems::surfaces::body::SurfaceBodyKind;
use crate::systems::surfaces::physics::{BodyCopy, JointCopy, JointRecord, SurfaceJoints};

#[derive(Default)]
pub(super) struct Ghosts {
    /// First, so that they are dropped before their bodies.
    joints: Vec<JointCopy>,
    copies: Vec<(GhostBody, BodyCopy)>,
    /// The ghosts and their claims when their hosts' ground was last laid.
    known: Vec<(GhostBody, Option<ChunkRange>)>,
    /// The count of the joints' changes that their copies are right for.
    joint_changes: u64,
}

impl Surface {
    /// Averages each ghost with its copy, just after a step.
    pub fn average_ghosts(&mut self) {
        self.ghosts.copies.iter_mut().for_each(|(_, copy)| copy.average());
    }

    pub fn sync_ghost_velocities(&mut self) {
        self.ghosts.copies.iter_mut().for_each(|(_, copy)| copy.sync_velocity());
    }

    /// Has ground laid for the ghosts, if they have come, gone or moved.
    pub(super) fn note_ghost_changes(&mut self) {
        let ghosts = self.islands.ghosts().iter().map(|&it| (it, self.islands.claim_of(it.body)));
        let known = &mut self.ghosts.known;
        if !ghosts.clone().eq(known.iter().copied()) {
            self.pending.islands.extend(known.drain(..).map(|(ghost, _)| ghost.host));
            known.extend(ghosts);
            self.pending.islands.extend(known.iter().map(|(ghost, _)| ghost.host));
        }
    }

    /// Gives each ghost its copy, and each joint its bodies.
    pub(super) fn update_ghosts(&mut self, joints: &mut SurfaceJoints) {
        let (mut copies, ghosts) = (std::mem::take(&mut self.ghosts.copies), self.islands.ghosts());
        let departed: Vec<_> = copies.extract_if(.., |(it, _)| !ghosts.contains(it)).collect();
        let mut has_changed = !departed.is_empty();
        for &ghost in ghosts {
            let (body, Some(host)) =
                (&self.bodies[ghost.body], self.island_spaces.get(&ghost.host))
            else {
                continue;
            };
            let offset = body.origin + self.strip().laps(ghost.laps) - host.origin;
            if !copies.iter().any(|(it, _)| *it == ghost)
                && body.kind != SurfaceBodyKind::Area
                && body.real_space() != Rid::Invalid
                && let Some(Ok(node)) = body.get().map(Gd::try_cast)
            {
                copies.push((ghost, BodyCopy::new(&node, host.slot.space(), offset)));
                has_changed = true;
            }
            if let Some((_, copy)) = copies.iter_mut().find(|(it, _)| *it == ghost) {
                has_changed |= copy.follow_original(host.slot.space(), offset);
            }
        }
        self.ghosts.copies = copies;
        has_changed |= std::mem::replace(&mut self.ghosts.joint_changes, joints.revision())
            != joints.revision();
        if has_changed || joints.iter().any(|record| record.is_broken) {
            self.remake_joints(joints);
        }
        // Only now does no joint hold them. Their originals get their whole mass back.
        if !departed.is_empty() {
            drop(departed);
            self.ghosts.copies.iter_mut().for_each(|(_, copy)| copy.share_mass());
        }
        for copy in &self.ghosts.joints {
            joints
                .iter()
                .filter(|record| record.joint == copy.original)
                .for_each(|it| copy.follow_original(it));
        }
    }

    pub(super) fn remove_ghost(&mut self, key: usize, joints: &mut SurfaceJoints) {
        self.remove_ghosts(joints, |ghost| ghost.body == key);
    }

    pub(super) fn remove_all_ghosts(&mut self, joints: &mut SurfaceJoints) {
        self.remove_ghosts(joints, |_| true);
    }

    /// A joint that holds a freed body crashes the engine, so those are undone first.
    fn remove_ghosts(&mut self, joints: &mut SurfaceJoints, leaves: impl Fn(&GhostBody) -> bool) {
        let departed: Vec<_> = self.ghosts.copies.extract_if(.., |(it, _)| leaves(it)).collect();
        if !departed.is_empty() {
            self.remake_joints(joints);
        }
    }

    fn remake_joints(&mut self, joints: &mut SurfaceJoints) {
        self.ghosts.joints.clear();
        for record in joints.iter_mut() {
            let [Some(a), Some(b)] = record.ends.map(|end| self.key_of(end)) else { continue };
            let (own, copied) = self.bodies_for(record, [a, b]);
            if record.is_broken || record.holds != own {
                record.remake(own);
            }
            self.ghosts.joints.extend(copied.map(|bodies| JointCopy::new(record, bodies)));
        }
    }

    /// What a node's own joint is to hold, and what a copy of it. Where a machine rings the planet,
    /// one joint's ends are a lap apart, and it holds one of them by its copy.
    fn bodies_for(&self, record: &JointRecord, keys: [usize; 2]) -> ([Rid; 2], Option<[Rid; 2]>) {
        let place = |key: usize| self.bodies[key].position();
        let [a, b] =
            keys.map(|key| Some((self.bodies[key].rid, self.islands.island_of(key)?, place(key))));
        let [copy_a, copy_b] = keys.map(|key| {
            let (ghost, copy) = self.ghosts.copies.iter().find(|(ghost, _)| ghost.body == key)?;
            Some((copy.rid(), ghost.host, place(key) + self.strip().laps(ghost.laps)))
        });
        let pair = |a: Option<(Rid, _, DVec2)>, b: Option<(Rid, _, DVec2)>| {
            let (a, b) = (a?, b?);
            (a.1 == b.1 && self.strip().laps_toward(a.2.x, b.2.x) == 0).then_some([a.0, b.0])
        };
        let own = pair(a, b).or(pair(a, copy_b)).or(pair(copy_a, b));
        (own.unwrap_or(record.bodies), pair(copy_a, copy_b))
    }
}
