//! The hidden node through which all sync nodes of one `MultiplayerAPI` talk.
//!
//! Godot logs an error for each call that reaches a node which is not there. Ships come and go while packets
//! are on their way, so the calls go to this node, which stays.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use cozy_physics_sim::network::{DecodeError, Delivery, HOST, Message, NodeKey, Peer};
use godot::classes::multiplayer_api::RpcMode;
use godot::classes::multiplayer_peer::{ConnectionStatus, TransferMode};
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::notify::NodeNotification;
use godot::classes::{MultiplayerApi, MultiplayerPeer};
use godot::prelude::*;
use indexmap::IndexMap;

use super::{CozySync, SyncNode};
use crate::engine::callbacks::{self, Scope};
use crate::engine::monitors::Cost;
use crate::engine::{node_keys, report};
use crate::nodes::class::{Exposed, Locked};
use crate::world::{Link, Outgoing};

const NAME: &str = "CozyRelay";
/// The most bytes that the host takes from one guest between two ticks. A guest takes any amount of the host.
const MOST_BYTES: usize = 1 << 20;
/// What each packet counts as besides its bytes.
const PACKET_BYTES: usize = 64;

#[derive(Default)]
struct Relay {
    members: IndexMap<NodeKey, (InstanceId, Arc<SyncNode>)>,
    /// One member of each world, unless they have changed since.
    worlds: Option<Vec<(Rid, Arc<SyncNode>)>>,
    inbox: Vec<(Peer, Message)>,
    received: HashMap<Peer, usize>,
    /// The peers whose packets have been reported, as damaged or else as too many.
    reported: HashSet<(Peer, bool)>,
    /// The member that was last asked whether it still has this relay's `MultiplayerAPI`.
    last_checked: usize,
    running_time: f64,
}

/// Used by Cozy Physics itself. It carries the messages of every `CozySync`.
#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct CozyRelay {
    base: Base<Node>,
    relay: Arc<Locked<Relay>>,
}

/// This machine's id, while it is connected.
pub(super) fn own_peer(multiplayer: &Gd<MultiplayerApi>) -> Option<Peer> {
    let is_online = |it: &Gd<MultiplayerPeer>| {
        !it.is_class("OfflineMultiplayerPeer")
            && it.get_connection_status() == ConnectionStatus::CONNECTED
    };
    multiplayer.get_multiplayer_peer().filter(is_online).map(|_| multiplayer.get_unique_id())
}

impl CozyRelay {
    /// Gives a `sync` its address, at the relay of its `MultiplayerAPI`.
    pub(super) fn join(sync: &Gd<CozySync>) -> Option<()> {
        let (state, multiplayer) = (SyncNode::of(sync), sync.get_multiplayer()?);
        state.space()?;
        Self::leave(&state);
        let above = std::iter::successors(sync.get_parent(), |it| it.get_parent());
        let root =
            above.take_while(|it| it.get_multiplayer().as_ref() == Some(&multiplayer)).last()?;
        let address = node_keys::key_of(&sync.get_parent()?, &root);
        let mut node = root
            .get_node_or_null(NAME)
            .and_then(|it| it.try_cast().ok())
            .unwrap_or_else(|| Self::add_to(root));
        let (relay, id) = (Arc::clone(&node.bind().relay), sync.instance_id_unchecked());
        relay.with(|it| {
            it.members.insert(address, (id, Arc::clone(&state)));
            it.worlds = None;
        });
        node.set_physics_process_internal(true);
        state.relay.replace(Some((node.instance_id(), address)));
        state.tell_world(move |world| world.set_address(id, address));
        Some(())
    }

    pub(super) fn leave(sync: &Arc<SyncNode>) -> Option<()> {
        let (node, address) = sync.relay.replace(None)?;
        let relay = Arc::clone(&Gd::<Self>::try_from_instance_id(node).ok()?.bind().relay);
        relay.with(|it| {
            it.members.get(&address).filter(|it| Arc::ptr_eq(&it.1, sync))?;
            it.worlds = None;
            it.members.swap_remove(&address).map(drop)
        })
    }

    fn add_to(mut root: Gd<Node>) -> Gd<Self> {
        let mut node = Self::new_alloc();
        node.set_name(NAME);
        node.set_process_mode(ProcessMode::ALWAYS);
        // Scripts are to see the bodies as corrected.
        node.set_physics_process_priority(i32::MIN);
        for (delivery, mode) in [
            (Delivery::Unreliable, TransferMode::UNRELIABLE),
            (Delivery::Reliable, TransferMode::RELIABLE),
        ] {
            let mut config = VarDictionary::new();
            config.set("rpc_mode", RpcMode::ANY_PEER.ord());
            config.set("transfer_mode", mode.ord());
            node.rpc_config(method_for(delivery), &config.to_variant());
        }
        root.add_child_ex(&node).internal(InternalMode::BACK).done();
        node
    }

    fn take(&self, packet: &Variant) -> Option<()> {
        let (_scope, multiplayer) = (Scope::open_borrowed(), self.base().get_multiplayer()?);
        let (peer, packet) = (
            multiplayer.get_remote_sender_id(),
            packet.try_to::<PackedByteArray>().unwrap_or_default(),
        );
        (own_peer(&multiplayer)? == HOST || peer == HOST).then_some(())?;
        let (member, fault) = self.relay.with(|relay| {
            let (member, received) =
                (relay.members.first()?.1.0, relay.received.entry(peer).or_default());
            *received += packet.len() + PACKET_BYTES;
            let read = (peer == HOST || *received <= MOST_BYTES)
                .then(|| Message::from_packet(packet.as_slice()));
            let fault: Option<DecodeError> = match read {
                Some(Ok(messages)) => {
                    relay.inbox.extend(messages.into_iter().map(|it| (peer, it)));
                    return None;
                }
                read => read.and_then(Result::err),
            };
            relay.reported.insert((peer, fault.is_some())).then_some((member, fault))
        })?;
        let reason = fault.map_or("It sends too much.".into(), |it| it.to_string());
        report::warning(member, format!("What peer {peer} has sent is dropped. {reason}"));
        Some(())
    }
}

#[godot_api]
impl CozyRelay {
    #[func]
    fn _take_reliable(&self, packet: Variant) {
        self.take(&packet);
    }

    #[func]
    fn _take_unreliable(&self, packet: Variant) {
        self.take(&packet);
    }
}

#[godot_api]
impl INode for CozyRelay {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::INTERNAL_PHYSICS_PROCESS {
            let (_scope, relay, node) =
                (Scope::open_borrowed(), Arc::clone(&self.relay), self.to_gd().upcast());
            let _released = self.base_mut();
            tick(&relay, node);
        }
    }
}

fn method_for(delivery: Delivery) -> &'static str {
    if delivery == Delivery::Reliable { "_take_reliable" } else { "_take_unreliable" }
}

/// Hands each world its messages, and sends those that it has.
fn tick(relay: &Locked<Relay>, mut node: Gd<Node>) -> Option<()> {
    let (_stopwatch, multiplayer) = (Cost::Network.measure(), node.get_multiplayer()?);
    let own = own_peer(&multiplayer);
    let peers = own.map(|_| multiplayer.get_peers()).unwrap_or_default();
    let step = node.get_physics_process_delta_time();
    let running_time = relay.with(|it| {
        it.running_time += step;
        it.running_time
    });
    let link = Link { own, peers: peers.as_slice(), step, running_time };
    let (worlds, mut inboxes) = relay.with(|it| it.sort_inbox(link.peers));
    // The other machines count on its running time, also between two levels.
    node.set_physics_process_internal(!worlds.is_empty() || own.is_some());
    let mut outbox: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (space, sync) in worlds {
        let sent = sync
            .with_world(|world| world.exchange(link, inboxes.remove(&space).unwrap_or_default()));
        for Outgoing { peer, delivery, message } in sent.unwrap_or_default() {
            outbox.entry((peer, method_for(delivery))).or_default().push(message);
        }
    }
    for ((peer, method), messages) in outbox.into_iter().filter(|it| link.peers.contains(&it.0.0)) {
        for packet in Message::to_packets(&messages) {
            node.rpc_id(peer.into(), method, &[PackedByteArray::from(packet).to_variant()]);
        }
    }

    // Nothing tells of a `set_multiplayer`.
    let member = relay.with(|it| {
        it.last_checked = (it.last_checked + 1).checked_rem(it.members.len())?;
        Some(it.members[it.last_checked].0)
    })?;
    (callbacks::in_tree(member)?.get_multiplayer() != Some(multiplayer)).then_some(())?;
    for member in relay.with(|it| Vec::from_iter(it.members.values().map(|it| it.0))) {
        callbacks::queue(move || {
            _ = callbacks::in_tree(member).and_then(|it| CozyRelay::join(&it.try_cast().ok()?))
        });
    }
    Some(())
}

type Inboxes = HashMap<Rid, Vec<(Peer, Message)>>;

impl Relay {
    /// One member of each world, and the messages for each world from those `peers` that are still there.
    fn sort_inbox(&mut self, peers: &[Peer]) -> (Vec<(Rid, Arc<SyncNode>)>, Inboxes) {
        let mut inboxes = Inboxes::new();
        for (peer, message) in self.inbox.drain(..).filter(|it| peers.contains(&it.0)) {
            if let Some(space) = self.members.get(&message.address).and_then(|it| it.1.space()) {
                inboxes.entry(space).or_default().push((peer, message));
            }
        }
        self.received.clear();
        self.reported.retain(|it| peers.contains(&it.0));
        let find = || {
            IndexMap::<_, _>::from_iter(
                self.members.values().filter_map(|it| Some((it.1.space()?, Arc::clone(&it.1)))),
            )
            .into_iter()
            .collect()
        };
        (self.worlds.get_or_insert_with(find).clone(), inboxes)
    }
}
