//! Who owns a body, and how that changes.

use cozy_physics_sim::Engine;
use cozy_physics_sim::network::{Content, Delivery, HOST, NodeKey, Peer};
use godot::prelude::*;

use super::{Fault, Network, SyncEntry, World};
use crate::engine::{Dimension, callbacks, report, scene};

/// The seconds for which machines may disagree about an owner, while they hear of a change.
const GRACE_TIME: f64 = 1.5;
/// Of jointed bodies, those with less than this share of the heaviest's mass go along with another.
const LEADING_MASS: f64 = 0.4;

#[derive(Default)]
pub(super) struct Ownership {
    /// The multiplayer authority, as last read.
    pub owner: Option<Peer>,
    /// The one before it, and the running time of the change.
    previous: Option<(Peer, f64)>,
    /// A peer whose state has been dropped, and when.
    stranger: Option<(Peer, f64)>,
    /// When this machine asked for the body's state.
    requested_at: Option<f64>,
    /// Whether the game has placed the body here, or it has been shared. If not, a guest starts it from the host's.
    pub has_own_start: bool,
    is_handed: bool,
    /// Whether it has been handed over here since its assembly was last looked at.
    is_unchecked: bool,
    /// When the game last placed it here.
    placed_at: Option<f64>,
    /// When the host told its owner to restart it, or the owner heard that, until the owner asks for its state.
    restarted_at: Option<f64>,
}

impl Ownership {
    pub fn forget_link(&mut self) {
        (self.stranger, self.requested_at, self.restarted_at) = (None, None, None);
    }

    pub fn note_placed(&mut self, now: f64) {
        (self.has_own_start, self.placed_at) = (true, Some(now));
    }

    /// Whether the owner's states are still of the flight that it is to give up.
    pub fn is_restarting(&self, now: f64) -> bool {
        self.restarted_at.is_some_and(|it| now < it + 2.0 * GRACE_TIME)
    }

    pub fn awaits_start(&self, now: f64) -> bool {
        !self.has_own_start && self.requested_at.is_some_and(|it| now < it + GRACE_TIME)
    }

    /// Notes a state from a `peer` that is not the owner.
    pub fn note_stranger(&mut self, peer: Peer, now: f64) {
        if self.previous.is_none_or(|(old, since)| old != peer || now > since + GRACE_TIME) {
            self.stranger.get_or_insert((peer, now));
        }
    }
}

impl Network {
    /// On the host, has the guests go on from where their bodies are here.
    pub fn restart_all(&mut self) {
        for index in 0..self.syncs.len() {
            self.syncs[index].ownership.note_placed(self.running_time);
            self.restart(index);
        }
    }

    fn restart(&mut self, index: usize) -> Option<()> {
        let owner = self
            .sender_of(&self.syncs[index])
            .filter(|&it| it != HOST && self.own == Some(HOST))?;
        let entry = &mut self.syncs[index];
        let address = entry.address?;
        entry.following.restart();
        entry.ownership.restarted_at = Some(self.running_time);
        self.send(owner, Delivery::Reliable, address, Content::Restart);
        Some(())
    }

    /// A guest that restarts a body first waits for the host's clock, which may have been set too.
    pub(super) fn is_ready_to_share(&mut self, index: usize) -> bool {
        let Some(time) = self.syncs[index].ownership.restarted_at.filter(|_| self.is_guest())
        else {
            return true;
        };
        let is_ready = self.has_heard_since(time);
        self.syncs[index].ownership.restarted_at.take_if(|_| is_ready);
        is_ready
    }

    /// The machine that sends a body. The host stands in for an owner that is not there.
    pub(super) fn sender_of(&self, entry: &SyncEntry) -> Option<Peer> {
        entry
            .ownership
            .owner
            .map(|it| if self.is_guest() || self.guests.contains_key(&it) { it } else { HOST })
    }
}

/// The authority of a `sync` node, or if that has been left as it was, that of its parent.
pub fn owner_of(sync: &Gd<Node>) -> Peer {
    let own = Some(sync.get_multiplayer_authority()).filter(|&it| it != HOST);
    own.or_else(|| Some(sync.get_parent()?.get_multiplayer_authority())).unwrap_or(HOST)
}

impl<D: Dimension> World<D> {
    /// Reads the authority of the sync at `index`.
    pub(super) fn review_owner(&mut self, index: usize) -> Option<()> {
        let now = self.network.running_time;
        let (&node, entry) =
            self.network.syncs.get_index_mut(index).filter(|it| it.1.body.is_some())?;
        let (owner, ownership) = (owner_of(&callbacks::in_tree(node)?), &mut entry.ownership);
        if let Some(old) = ownership.owner.replace(owner).filter(|&it| it != owner) {
            ownership.previous = Some((old, now));
            entry.sending = Default::default();
            callbacks::emit(node, "authority_changed", move || Some([owner.to_variant()]));
        }
        let (peer, _) = ownership
            .stranger
            .take_if(|it| it.0 == owner || now > it.1 + GRACE_TIME)
            .filter(|it| it.0 != owner)?;
        let reason = format!(
            "Here the authority of this body is peer {owner}. Call hand_over, or set_multiplayer_authority on every machine."
        );
        self.network.report(node, peer, Fault::NotOwner(node), reason);
        Some(())
    }

    /// Asks once for the state of a body that another machine may know better.
    pub(super) fn request_state(&mut self, index: usize, address: NodeKey, owns: bool) {
        let network = &mut self.network;
        let peer = if network.is_guest() {
            Some(HOST)
        } else {
            network.sender_of(&network.syncs[index]).filter(|_| !owns)
        };
        let ownership = &mut network.syncs[index].ownership;
        if let (Some(peer), None) = (peer, ownership.requested_at) {
            ownership.requested_at = Some(network.running_time);
            network.send(peer, Delivery::Reliable, address, Content::Request);
        }
    }

    pub(super) fn take_restart(&mut self, index: usize) -> Option<()> {
        let entry = self.network.syncs.get_index_mut(index)?.1;
        let ownership = &mut entry.ownership;
        (ownership.has_own_start, ownership.requested_at) = (false, None);
        ownership.restarted_at = Some(self.network.running_time);
        entry.sending = Default::default();
        entry.following.restart();
        self.network.ping_now();
        Some(())
    }

    pub(super) fn answer_request(&mut self, index: usize, peer: Peer) -> Option<()> {
        let ownership = &mut self.network.syncs[index].ownership;
        ownership.restarted_at.take_if(|_| ownership.owner == Some(peer));
        let entry = &self.network.syncs[index];
        let (address, body, owner) = (entry.address?, entry.body?, entry.ownership.owner?);
        if !self.network.is_guest() && (owner != HOST || entry.ownership.is_handed) {
            self.network.send(peer, Delivery::Reliable, address, Content::Authority(owner));
        }
        if self.network.sender_of(&self.network.syncs[index]) == self.network.own {
            self.network.syncs[index].sending.send_again();
            return Some(());
        }
        (!self.network.is_guest()).then_some(())?;
        let update = self.network.syncs[index]
            .following
            .latest()
            .cloned()
            .or_else(|| self.describe_now(body))?;
        self.network.send(peer, Delivery::Reliable, address, Content::Update(update));
        Some(())
    }

    pub(super) fn ask_for_owner(&mut self, node: InstanceId, peer: Peer) -> Result<(), String> {
        let found = self.network.syncs.get_full(&node).filter(|it| it.2.body.is_some());
        let (index, _, entry) =
            found.ok_or("Only a ship or a character has an owner. Put this node under one.")?;
        // A guest that has only just connected hears of it when it asks for the body's state.
        let is_connected =
            || Some(callbacks::in_tree(node)?.get_multiplayer()?.get_peers().contains(peer));
        let is_known =
            peer == HOST || self.network.own != Some(HOST) || is_connected() == Some(true);
        if peer < HOST || !is_known {
            return Err(format!("peer cannot be {peer}. Pass the id of a connected peer."));
        }
        match (self.network.own.filter(|&it| it != HOST), entry.address) {
            (Some(own), Some(address)) => {
                let owner = callbacks::in_tree(node).map(|it| owner_of(&it));
                if owner != Some(own) && !(entry.settings.can_be_taken && peer == own) {
                    return Err("Only the host or the owner may hand it over. Turn can_be_taken on to let a guest take it.".into());
                }
                self.network.send(HOST, Delivery::Reliable, address, Content::Authority(peer));
            }
            _ => _ = self.set_owner(index, peer),
        }
        Ok(())
    }

    /// The host has said who the `owner` is, or a guest has asked for that.
    pub(super) fn take_authority(&mut self, index: usize, peer: Peer, owner: Peer) -> Option<()> {
        let (network, entry) = (&self.network, &self.network.syncs[index]);
        let may_ask =
            entry.ownership.owner == Some(peer) || entry.settings.can_be_taken && owner == peer;
        let is_there = owner == HOST || network.guests.contains_key(&owner);
        (network.is_guest() || may_ask && is_there).then(|| self.set_owner(index, owner))?
    }

    fn set_owner(&mut self, index: usize, owner: Peer) -> Option<()> {
        // With no connection, the present owner has not been read yet.
        self.review_owner(index);
        let entry = &mut self.network.syncs[index];
        let (body, address) = (entry.body?, entry.address);
        (entry.ownership.is_handed, entry.ownership.is_unchecked) = (true, true);
        // The new owner has yet to hear of that.
        let is_just_placed =
            entry.ownership.placed_at.is_some_and(|it| self.network.running_time < it + GRACE_TIME);
        if let Some(mut node) = callbacks::in_tree(body) {
            node.set_multiplayer_authority(owner);
        }
        self.review_owner(index);
        let address = address.filter(|_| !self.network.is_guest())?;
        self.network.publish(Delivery::Reliable, address, &Content::Authority(owner), None);
        is_just_placed.then(|| self.network.restart(index))?
    }

    /// Warns of a hand-over that has no effect, since the sync at `leader` speaks for that at `index`.
    pub(super) fn check_hand_over(&mut self, index: usize, leader: usize) -> Option<()> {
        std::mem::take(&mut self.network.syncs[index].ownership.is_unchecked).then_some(())?;
        let ((&node, entry), leader) =
            (self.network.syncs.get_index(index)?, &self.network.syncs[leader]);
        let owner = leader
            .ownership
            .owner
            .filter(|&it| self.network.own == Some(HOST) && Some(it) != entry.ownership.owner)?;
        let name = report::name_of(leader.body?);
        report::warning(
            node,
            format!(
                "hand_over: Its body is jointed to {name}, so peer {owner} flies both until they part. Hand that over too."
            ),
        );
        Some(())
    }

    /// Warns if a state has come for the sync at `index`, though that at `leader` has long spoken for it here.
    pub(super) fn check_joints(&mut self, index: usize, leader: usize, elapsed: f64) -> Option<()> {
        let (lead, network) = (self.network.syncs[leader].body?, &mut self.network);
        let (&node, entry) = network.syncs.get_index_mut(index).filter(|_| index != leader)?;
        entry.led_for += elapsed;
        let peer = entry.following.latest().filter(|_| entry.led_for > 2.0 * GRACE_TIME)?.origin.0;
        let reason = format!(
            "Here its body is jointed to {}, and there it is not. Add and free joints on every machine, also on one that joins later.",
            report::name_of(lead)
        );
        network.report(node, peer, Fault::OtherJoints, reason);
        Some(())
    }

    /// Whether a `body` is frozen under a shared character, and so goes where that does.
    pub(super) fn is_held_by_character(&self, body: InstanceId) -> bool {
        let holder = || {
            let node = callbacks::in_tree_as(body)?;
            scene::carriers::<D>(&node)
                .map(|it| it.0)
                .find(D::is_free_body)?
                .try_cast::<D::CharacterBody>()
                .ok()
        };
        !self.is_moved_by_forces(body)
            && !self.walkers.moves(body)
            && holder().is_some_and(|it| self.network.by_body.contains_key(&it.instance_id()))
    }

    /// The sync that speaks for all that is jointed to the `body` of that at `index`. Every machine picks the same.
    pub(super) fn leader_of(&mut self, index: usize, body: InstanceId) -> usize {
        let parts = self.parts_of(body);
        let synced = |part: InstanceId| {
            let (index, _, entry) =
                self.network.syncs.get_full(self.network.by_body.get(&part)?)?;
            let mass = self.engine.body(part).map_or(0.0, |it| self.engine.mass(&it));
            Some((mass, (entry.ownership.owner, entry.address, index)))
        };
        if parts.len() < 2 {
            return index;
        }
        let synced: Vec<_> = parts.into_iter().filter_map(synced).collect();
        let heaviest = synced.iter().map(|it| it.0).fold(0.0, f64::max);
        let heavy = synced.into_iter().filter(|it| it.0 >= LEADING_MASS * heaviest);
        heavy.map(|it| it.1).min().map_or(index, |it| it.2)
    }
}
