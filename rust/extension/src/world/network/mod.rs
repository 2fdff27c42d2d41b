//! A world's part in a game on several machines. The relay node carries what this says and hears.

mod arrivals;
mod authority;
mod clock;
mod correcting;
mod following;
mod ground;
mod observing;
mod owning;
mod packing;

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::sync::Arc;

pub use authority::owner_of;
use cozy_physics_core::gravity::System;
use cozy_physics_core::prediction::ForceSampler;
use cozy_physics_sim::network::{Allowance, Content, Delivery, HOST, Message, NodeKey, Peer};
use godot::prelude::*;
use indexmap::IndexMap;

use super::World;
use crate::engine::{Dimension, callbacks, node_keys, report, scene};

/// The most messages that the host takes from one guest in a second, besides states.
const MESSAGE_RATE: f64 = 5000.0;
/// Nothing tells of a new name, so the keys are forgotten after these seconds.
const KEY_LIFE: f64 = 5.0;

/// A body that keeps to its track is looked at only once in this many ticks.
const QUIET_TICKS: usize = 4;

/// Who decides the warp.
#[derive(Clone, Copy, PartialEq)]
pub enum WarpMode {
    Host,
    Agreed,
}

#[derive(Clone, Copy)]
pub struct SyncSettings {
    pub send_rate: f64,
    /// In metres.
    pub snap_distance: f64,
    pub can_be_taken: bool,
    pub warp_mode: WarpMode,
    pub guests_can_dig: bool,
}

impl Default for SyncSettings {
    fn default() -> Self {
        Self {
            send_rate: 20.0,
            snap_distance: 20.0,
            can_be_taken: false,
            warp_mode: WarpMode::Host,
            guests_can_dig: true,
        }
    }
}

/// What the relay knows of the connection.
#[derive(Clone, Copy)]
pub struct Link<'a> {
    /// This machine, while it is connected.
    pub own: Option<Peer>,
    pub peers: &'a [Peer],
    /// The length of this physics frame.
    pub step: f64,
    /// The sum of all so far.
    pub running_time: f64,
}

pub struct Outgoing {
    pub peer: Peer,
    pub delivery: Delivery,
    pub message: Message,
}

/// A world of either dimension, as sync nodes and their relay see it.
pub trait SyncedWorld {
    /// Adds a sync `node`, or gives it new settings. One that `has_run` before is no newcomer to its body.
    fn put_sync(&mut self, node: InstanceId, settings: SyncSettings, has_run: bool);
    fn set_address(&mut self, node: InstanceId, address: NodeKey);
    /// Says whether it has run.
    fn remove_sync(&mut self, node: InstanceId) -> bool;
    fn hand_over(&mut self, node: InstanceId, peer: Peer) -> Result<(), String>;
    fn is_synchronized(&self, node: InstanceId) -> bool;
    /// Takes the messages that have come, does one tick's work, and gives those to send.
    fn exchange(&mut self, link: Link, inbox: Vec<(Peer, Message)>) -> Vec<Outgoing>;
}

struct SyncEntry {
    settings: SyncSettings,
    address: Option<NodeKey>,
    /// Its parent, if that is a ship or a character.
    body: Option<InstanceId>,
    ownership: authority::Ownership,
    sending: owning::Sending,
    following: following::Following,
    /// The seconds that the engine has stepped since its body was last looked at.
    unseen_for: f64,
    /// The seconds for which another sync has spoken for its body.
    led_for: f64,
    /// The running time until which its new body may wait for a first state without colliding.
    intangible_until: Option<f64>,
}

/// What the host knows of a guest that has pinged this world.
#[derive(Default)]
struct Guest {
    /// The sync node through which it hears of the world itself.
    address: NodeKey,
    time_warp: f64,
    horizon: Option<f64>,
    has_joined: bool,
    allowance: Allowance,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fault {
    NotOwner(InstanceId),
    Absurd,
    TooFrequent,
    Silent,
    OtherJoints,
}

#[derive(Default)]
pub(super) struct Network {
    syncs: IndexMap<InstanceId, SyncEntry>,
    by_address: HashMap<NodeKey, InstanceId>,
    by_body: HashMap<InstanceId, InstanceId>,
    /// This machine, while it is connected.
    own: Option<Peer>,
    /// See [`Link::running_time`].
    running_time: f64,
    guests: IndexMap<Peer, Guest>,
    clock: clock::SharedClock,
    ground: ground::SharedGround,

    outbox: Vec<Outgoing>,
    reported: HashSet<(Peer, Fault)>,
    /// Whether a part that has left its craft unshared has been reported.
    has_reported_part: bool,
    keys: HashMap<InstanceId, NodeKey>,
    sampler: Option<(Arc<System>, ForceSampler)>,
}

impl Network {
    pub fn is_empty(&self) -> bool {
        self.syncs.is_empty()
    }

    pub fn is_guest(&self) -> bool {
        self.own.is_some_and(|it| it != HOST)
    }

    /// Whether one of these `bodies` goes by the states of another machine.
    #[inline]
    pub fn follows_any(&self, mut bodies: impl Iterator<Item = InstanceId>) -> bool {
        let entry_of = |body| self.syncs.get(self.by_body.get(&body)?);
        !self.is_empty()
            && bodies.any(|it| entry_of(it).is_some_and(|it| it.following.latest().is_some()))
    }

    /// The game has put a `body` somewhere through us.
    pub fn note_placed(&mut self, body: InstanceId) {
        if let Some(entry) = self.by_body.get(&body).and_then(|it| self.syncs.get_mut(it)) {
            entry.ownership.note_placed(self.running_time);
        }
    }

    /// The node that speaks for the world: the first that is under no body, or else the first.
    fn main_sync(&self) -> Option<(InstanceId, &SyncEntry)> {
        let joined = || self.syncs.iter().filter(|it| it.1.address.is_some());
        joined()
            .find(|it| it.1.body.is_none())
            .or_else(|| joined().next())
            .map(|(&node, it)| (node, it))
    }

    fn send(&mut self, peer: Peer, delivery: Delivery, address: NodeKey, content: Content) {
        self.outbox.push(Outgoing { peer, delivery, message: Message { address, content } });
    }

    /// A guest sends to the host, and the host to every guest but the one that it may have this `from`.
    fn publish(
        &mut self,
        delivery: Delivery,
        address: NodeKey,
        content: &Content,
        from: Option<Peer>,
    ) {
        let peers = self.is_guest().then_some(HOST).into_iter().chain(self.guests.keys().copied());
        let message = || Message { address, content: content.clone() };
        self.outbox.extend(peers.filter(|&it| Some(it) != from).map(|peer| Outgoing {
            peer,
            delivery,
            message: message(),
        }));
    }

    /// Says once for each `fault` of a `peer` that its messages are dropped.
    fn report(&mut self, node: InstanceId, peer: Peer, fault: Fault, reason: impl Display) {
        if self.reported.insert((peer, fault)) {
            report::warning(node, format!("What peer {peer} has sent is dropped. {reason}"));
        }
    }

    fn allows(&mut self, node: InstanceId, peer: Peer, cost: f64) -> bool {
        let is_allowed = self
            .guests
            .get_mut(&peer)
            .is_none_or(|it| it.allowance.take(cost, MESSAGE_RATE, self.running_time));
        if !is_allowed {
            self.report(node, peer, Fault::TooFrequent, "It sends too much.");
        }
        is_allowed
    }

    fn follow_link(&mut self, link: Link) {
        self.running_time = link.running_time;
        if std::mem::replace(&mut self.own, link.own) != link.own {
            (self.guests, self.clock, self.ground, self.reported) = Default::default();
            self.note_clock_set();
            for entry in self.syncs.values_mut() {
                (entry.sending, entry.following) = Default::default();
                entry.ownership.forget_link();
            }
        }
        self.guests.retain(|peer, _| link.peers.contains(peer));
        self.reported.retain(|it| link.peers.contains(&it.0));
        if self.running_time % KEY_LIFE < link.step {
            self.keys.clear();
        }
    }
}

impl<D: Dimension> SyncedWorld for World<D> {
    fn put_sync(&mut self, node: InstanceId, settings: SyncSettings, has_run: bool) {
        if let Some(entry) = self.network.syncs.get_mut(&node) {
            return entry.settings = settings;
        }
        let parent = callbacks::in_tree(node).and_then(|it| it.get_parent()?.try_cast().ok());
        let body = parent.filter(D::is_free_body).map(|it| it.instance_id());
        let (mut ownership, sending, following): (authority::Ownership, _, _) = Default::default();
        ownership.has_own_start = has_run;
        self.network.syncs.insert(
            node,
            SyncEntry {
                settings,
                address: None,
                body,
                ownership,
                sending,
                following,
                unseen_for: 0.0,
                led_for: 0.0,
                intangible_until: None,
            },
        );
        self.begin_arrival(node);
        self.network.by_body.extend(body.map(|body| (body, node)));
        self.update_hooks();
    }

    fn set_address(&mut self, node: InstanceId, address: NodeKey) {
        if let Some(entry) = self.network.syncs.get_mut(&node) {
            entry.address.replace(address).inspect(|old| _ = self.network.by_address.remove(old));
            self.network.by_address.insert(address, node);
            self.network.keys.clear();
        }
    }

    fn remove_sync(&mut self, node: InstanceId) -> bool {
        self.network.syncs.get_index_of(&node).and_then(|index| self.end_arrival(index));
        let network = &mut self.network;
        let Some(entry) = network.syncs.swap_remove(&node) else { return false };
        entry.address.inspect(|it| _ = network.by_address.remove(it));
        entry
            .body
            .filter(|it| network.by_body.get(it) == Some(&node))
            .inspect(|it| _ = network.by_body.remove(it));
        if network.is_empty() {
            self.stop_sharing_ground();
            self.network = Network::default();
            self.update_hooks();
        }
        entry.ownership.has_own_start
    }

    fn hand_over(&mut self, node: InstanceId, peer: Peer) -> Result<(), String> {
        self.ask_for_owner(node, peer)
    }

    fn is_synchronized(&self, node: InstanceId) -> bool {
        let has_state = |it: &SyncEntry| it.body.is_none() || it.ownership.has_own_start;
        self.network.own.is_some()
            && self.network.is_in_step()
            && self.network.syncs.get(&node).is_some_and(has_state)
    }

    fn exchange(&mut self, link: Link, inbox: Vec<(Peer, Message)>) -> Vec<Outgoing> {
        self.network.follow_link(link);
        self.review_arrivals();
        if link.own.is_none() {
            self.stop_sharing_ground();
            return Vec::new();
        }
        let is_running = link.step > 0.0 && self.is_stepping();
        self.send_ground_changes();
        let turn = scene::physics_frame().unwrap_or_default() as usize;
        let has_turn = |index: usize| (index + turn).is_multiple_of(QUIET_TICKS);
        for index in 0..self.network.syncs.len() {
            (has_turn(index) || !self.is_quiet(index)).then(|| self.review_owner(index));
        }
        inbox.into_iter().for_each(|(peer, message)| _ = self.receive(peer, message));
        self.apply_ground_changes();
        self.share_clock(link.step, is_running);
        if is_running && self.network.is_in_step() {
            self.place_zones();
            for index in 0..self.network.syncs.len() {
                self.network.syncs[index].unseen_for += link.step;
                (has_turn(index) || !self.is_quiet(index))
                    .then(|| self.share_body(index, link.step));
            }
        }
        std::mem::take(&mut self.network.outbox)
    }
}

impl<D: Dimension> World<D> {
    fn receive(&mut self, peer: Peer, Message { address, content }: Message) -> Option<()> {
        let node = *self.network.by_address.get(&address)?;
        let (index, is_guest) = (self.network.syncs.get_index_of(&node)?, self.network.is_guest());
        if let Err(error) = content.validate(D::AXES) {
            self.network.report(node, peer, Fault::Absurd, error);
            return None;
        }
        let is_known = is_guest || self.network.guests.contains_key(&peer);
        (matches!(content, Content::Update(_)) || self.network.allows(node, peer, 1.0))
            .then_some(())?;
        match content {
            Content::Ping { sent, time_warp, is_blocked, horizon } if !is_guest => {
                self.answer_ping(peer, address, sent, time_warp.into(), is_blocked, horizon)
            }
            _ if !is_known => None,
            Content::Pong(reply) if is_guest => self.take_pong(reply),
            Content::Update(update) => self.take_update(index, peer, update),
            Content::Request => self.answer_request(index, peer),
            Content::Restart if is_guest => self.take_restart(index),
            Content::Authority(owner) => self.take_authority(index, peer, owner),
            content => self.take_ground(node, peer, content),
        }
    }

    /// Sends the body of the sync at `index`, or follows its owner.
    fn share_body(&mut self, index: usize, step: f64) -> Option<()> {
        let (elapsed, body) = (
            std::mem::take(&mut self.network.syncs[index].unseen_for),
            self.network.syncs[index].body?,
        );
        self.network.is_ready_to_share(index).then_some(())?;
        let leader = self.leader_of(index, body);
        self.check_hand_over(index, leader);
        let (network, entry) = (&self.network, &self.network.syncs[index]);
        let (owns, address) = (network.sender_of(entry) == network.own, entry.address?);
        if leader != index || self.is_held_by_character(body) {
            let has_start = leader == index || self.network.syncs[leader].ownership.has_own_start;
            self.check_joints(index, leader, elapsed);
            let entry = &mut self.network.syncs[index];
            entry.ownership.has_own_start |= has_start;
            entry.sending = Default::default();
            entry.following.stop();
            return None;
        }
        self.network.syncs[index].led_for = 0.0;
        self.request_state(index, address, owns);
        let entry = &self.network.syncs[index];
        if owns && !entry.ownership.awaits_start(self.network.running_time) {
            self.send_body(index, body, elapsed)
        } else {
            self.follow_body(index, body, [elapsed, step])
        }
    }

    /// Whether the body of the sync at `index` keeps to its track. A walker may set off at any moment, and a warp is soon far off.
    fn is_quiet(&self, index: usize) -> bool {
        let entry = &self.network.syncs[index];
        (entry.sending.is_quiet() || entry.following.is_quiet())
            && self.warp_rate() < 2.0
            && entry.body.is_some_and(|it| !self.walkers.has_body(it))
    }

    fn is_stepping(&self) -> bool {
        if self.has_field() {
            self.is_running() && !self.is_level_aside()
        } else {
            scene::tree().is_some_and(|it| !it.is_paused())
        }
    }

    /// The name of a `node` to other machines. It goes by the path from the field, or else from the viewport.
    fn key_of(&mut self, node: InstanceId) -> Option<NodeKey> {
        if let Some(&key) = self.network.keys.get(&node) {
            return Some(key);
        }
        let found = callbacks::in_tree(node)?;
        let root = self
            .field()
            .and_then(|it| callbacks::in_tree(it.0))
            .or_else(|| Some(found.get_viewport()?.upcast()))?;
        let key = node_keys::key_of(&found, &root);
        self.network.own.inspect(|_| _ = self.network.keys.insert(node, key));
        Some(key)
    }

    fn find_key(&mut self, key: NodeKey, among: Vec<InstanceId>) -> Option<InstanceId> {
        among.into_iter().find(|&it| self.key_of(it) == Some(key))
    }

    fn sampler(&mut self) -> &mut ForceSampler {
        let (system, time) = (self.system(), self.clock.time());
        self.network.sampler.take_if(|it| !Arc::ptr_eq(&it.0, &system));
        &mut self
            .network
            .sampler
            .get_or_insert_with(|| (Arc::clone(&system), ForceSampler::new(&system, time)))
            .1
    }
}
