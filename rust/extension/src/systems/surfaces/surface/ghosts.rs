//! The copies of the bodies at a cut, and the joints that have to be made again.

use cozy_physics_core::surface::{ChunkRange, GhostBody};
use glam::DVec2;
use godot::prelude::*;

use super::Surface;
use crate::systems::surfaces::body::Kind;
use crate::systems::surfaces::physics::{BodyCopy, Bond, JointCopy, Joints};

#[derive(Default)]
pub(super) struct Guests {
    /// First, so that they are dropped before their bodies.
    joints: Vec<JointCopy>,
    copies: Vec<(GhostBody, BodyCopy)>,
    /// The guests and their claims when their hosts' ground was last laid.
    known: Vec<(GhostBody, Option<ChunkRange>)>,
    /// The count of the joints' changes that their copies are right for.
    joint_changes: u64,
}

impl Surface {
    /// Averages each guest with its copy, just after a step.
    pub fn tie_guests(&mut self) {
        self.guests.copies.iter_mut().for_each(|(_, copy)| copy.tie());
    }

    pub fn let_guests_follow_scripts(&mut self) {
        self.guests.copies.iter_mut().for_each(|(_, copy)| copy.follow_scripts());
    }

    /// Has ground laid for the guests, if they have come, gone or moved.
    pub(super) fn note_hosts(&mut self) {
        let guests = self.islands.ghosts().iter().map(|&it| (it, self.islands.claim_of(it.body)));
        let known = &mut self.guests.known;
        if !guests.clone().eq(known.iter().copied()) {
            self.chores.islands.extend(known.drain(..).map(|(guest, _)| guest.host));
            known.extend(guests);
            self.chores.islands.extend(known.iter().map(|(guest, _)| guest.host));
        }
    }

    /// Gives each guest its copy, and each joint its bodies.
    pub(super) fn host_guests(&mut self, joints: &mut Joints) {
        let (mut copies, guests) = (std::mem::take(&mut self.guests.copies), self.islands.ghosts());
        let departed: Vec<_> = copies.extract_if(.., |(it, _)| !guests.contains(it)).collect();
        let mut has_changed = !departed.is_empty();
        for &guest in guests {
            let (resident, Some(host)) = (&self.bodies[guest.body], self.lodgings.get(&guest.host))
            else {
                continue;
            };
            let offset = resident.origin + self.strip().laps(guest.laps) - host.origin;
            if !copies.iter().any(|(it, _)| *it == guest)
                && resident.kind != Kind::Area
                && resident.real_space() != Rid::Invalid
                && let Some(Ok(node)) = resident.get().map(Gd::try_cast)
            {
                copies.push((guest, BodyCopy::new(&node, host.lot.space(), offset)));
                has_changed = true;
            }
            if let Some((_, copy)) = copies.iter_mut().find(|(it, _)| *it == guest) {
                has_changed |= copy.keep_up(host.lot.space(), offset);
            }
        }
        self.guests.copies = copies;
        has_changed |=
            std::mem::replace(&mut self.guests.joint_changes, joints.changes) != joints.changes;
        if has_changed || joints.iter().any(|bond| bond.is_broken) {
            self.rejoin(joints);
        }
        // Only now does no joint hold them. Their originals get their whole mass back.
        if !departed.is_empty() {
            drop(departed);
            self.guests.copies.iter_mut().for_each(|(_, copy)| copy.share_mass());
        }
        for copy in &self.guests.joints {
            joints
                .iter()
                .filter(|bond| bond.joint == copy.original)
                .for_each(|it| copy.keep_up(it));
        }
    }

    pub(super) fn dismiss_guest(&mut self, key: usize, joints: &mut Joints) {
        self.dismiss(joints, |guest| guest.body == key);
    }

    pub(super) fn dismiss_guests(&mut self, joints: &mut Joints) {
        self.dismiss(joints, |_| true);
    }

    /// A joint that holds a freed body crashes the engine, so those are undone first.
    fn dismiss(&mut self, joints: &mut Joints, leaves: impl Fn(&GhostBody) -> bool) {
        let departed: Vec<_> = self.guests.copies.extract_if(.., |(it, _)| leaves(it)).collect();
        if !departed.is_empty() {
            self.rejoin(joints);
        }
    }

    fn rejoin(&mut self, joints: &mut Joints) {
        self.guests.joints.clear();
        for bond in joints.iter_mut() {
            let [Some(a), Some(b)] = bond.ends.map(|end| self.key_of(end)) else { continue };
            let (own, copied) = self.bodies_for(bond, [a, b]);
            if bond.is_broken || bond.holds != own {
                bond.remake(own);
            }
            self.guests.joints.extend(copied.map(|bodies| JointCopy::new(bond, bodies)));
        }
    }

    /// What a node's own joint is to hold, and what a copy of it. Where a machine rings the planet,
    /// one joint's ends are a lap apart, and it holds one of them by its copy.
    fn bodies_for(&self, bond: &Bond, keys: [usize; 2]) -> ([Rid; 2], Option<[Rid; 2]>) {
        let place = |key: usize| self.bodies[key].position();
        let [a, b] =
            keys.map(|key| Some((self.bodies[key].rid, self.islands.island_of(key)?, place(key))));
        let [copy_a, copy_b] = keys.map(|key| {
            let (guest, copy) = self.guests.copies.iter().find(|(guest, _)| guest.body == key)?;
            Some((copy.rid(), guest.host, place(key) + self.strip().laps(guest.laps)))
        });
        let pair = |a: Option<(Rid, _, DVec2)>, b: Option<(Rid, _, DVec2)>| {
            let (a, b) = (a?, b?);
            (a.1 == b.1 && self.strip().laps_toward(a.2.x, b.2.x) == 0).then_some([a.0, b.0])
        };
        let own = pair(a, b).or(pair(a, copy_b)).or(pair(copy_a, b));
        (own.unwrap_or(bond.bodies), pair(copy_a, copy_b))
    }
}
