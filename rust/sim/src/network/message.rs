//! What the peers of one world tell each other. Guests talk only to the host.

use cozy_physics_core::Limits;
use cozy_physics_core::frame::RigidState;
use cozy_physics_core::saving::TerrainEdit;
use glam::{DVec2, DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::encoding::{DecodeError, encode, seal, unseal};
use super::state::{check_motion, motion_of};
use super::{Delivery, NodeKey, Peer, SharedState};

/// Messages share a packet up to this size, which no network has to split.
const PACKET_BYTES: usize = 1100;

/// One message, for one sync node.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    /// The parent of that node.
    pub address: NodeKey,
    /// What it says.
    pub content: Content,
}

/// What a [`Message`] says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    /// A guest asks for the time.
    Ping {
        /// Its own running time.
        sent: f64,
        /// The warp that it would like.
        time_warp: f32,
        /// Whether one of its bodies cannot go on under warp.
        is_blocked: bool,
        /// The time of the clock past which its autopilots let no warp leap for now.
        horizon: Option<f64>,
    },
    /// The host answers that.
    Pong(ClockReply),
    /// A guest asks for the ground and the n-body state, and for every change of them.
    Join,
    /// A peer asks for a body's state.
    Request,
    /// The host has put a body elsewhere. Its owner is to ask for its state, and to go on from that.
    Restart,
    /// A body's state.
    Update(Update),
    /// A guest asks that this peer own a body, or the host says that it does.
    Authority(Peer),
    /// The edits of a terrain that follow those that are kept. From a guest, they follow all.
    Terrain {
        /// The terrain.
        node: NodeKey,
        /// How many of the known edits stay.
        kept: u32,
        /// Those that follow.
        edits: Vec<TerrainEdit>,
    },
    /// A dig or a fill on this flat surface.
    SurfaceEdit(NodeKey, SurfaceEdit),
    /// All edits of this flat surface, as a saved surface.
    Surface(NodeKey, String),
    /// The celestial bodies, as a saved state with no ships.
    Celestials(String),
}

/// The host's clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClockReply {
    /// The guest's running time in the ping.
    pub sent: f64,
    /// The host's running time.
    pub answered: f64,
    /// The reading of its clock then.
    pub time: f64,
    /// The warp that has been decided on.
    pub time_warp: f32,
    /// Whether every peer has a say in that.
    pub is_agreed: bool,
    /// Counts the warps that have stopped by themselves.
    pub stops: u8,
    /// Whether it has had [`Content::Join`] of this guest.
    pub has_joined: bool,
}

/// A body, with all that is jointed to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Update {
    /// The peer that made it, and the number of its physics frame then.
    pub origin: (Peer, u32),
    /// How the host is to pass it on.
    pub delivery: Delivery,
    /// The body's own state.
    pub state: SharedState,
    /// Its other parts. They are left out while they do not move against it.
    pub parts: Vec<PartState>,
    /// The throttle of each engine, and the fuel in each tank.
    pub controls: Vec<Control>,
}

/// The setting of an engine or a tank.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Control {
    /// Its node.
    pub node: NodeKey,
    /// The throttle, or the fuel.
    pub value: f32,
    /// Whether that throttle is a pilot's or an autopilot's, and not the engine's own.
    pub is_commanded: bool,
}

/// A jointed part, relative to the body that it goes with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartState {
    /// The part.
    pub node: NodeKey,
    /// Its centre of mass.
    pub centre: Vec3,
    /// Its rotation as an axis times an angle, its velocity, and its spin.
    pub vectors: [Vec3; 3],
}

impl PartState {
    /// Its pose and velocities, with its origin at its centre.
    pub fn motion(&self) -> RigidState {
        motion_of(self.centre.into(), self.vectors)
    }
}

/// A circle of a flat surface's ground that was dug or filled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SurfaceEdit {
    /// Whether it was filled.
    pub is_fill: bool,
    /// In the strip.
    pub centre: DVec2,
    /// In pixels.
    pub radius: f64,
    /// Harder soils stay.
    pub power: f64,
}

impl Update {
    /// The most parts that it holds, and the most controls.
    pub const MAX_PARTS: usize = 256;
}

impl Message {
    /// As few packets as hold these `messages`, in order.
    pub fn to_packets<'a>(messages: impl IntoIterator<Item = &'a Self>) -> Vec<Vec<u8>> {
        let mut contents: Vec<Vec<u8>> = Vec::new();
        for bytes in messages.into_iter().map(encode) {
            match contents.last_mut().filter(|it| it.len() + bytes.len() <= PACKET_BYTES) {
                Some(last) => last.extend(bytes),
                None => contents.push(bytes),
            }
        }
        contents.iter().map(|it| seal(it)).collect()
    }

    /// The messages in a `packet`. Each has yet to be validated.
    pub fn from_packet(packet: &[u8]) -> Result<Vec<Self>, DecodeError> {
        let (mut rest, mut messages) = (unseal(packet)?, Vec::new());
        while !rest.is_empty() {
            let message;
            (message, rest) = postcard::take_from_bytes(rest)?;
            messages.push(message);
        }
        Ok(messages)
    }
}

impl Content {
    /// Refuses numbers that are out of range in a world with these `axes`. A saved state checks itself.
    pub fn validate(&self, axes: usize) -> Result<(), DecodeError> {
        let check_warp = |warp: f32| Limits::between(1.0, 1e5).check("time_warp", warp.into());
        match self {
            &Self::Ping { sent, time_warp, horizon, .. } => {
                Limits::TIME.check_each("time", DVec3::new(sent, horizon.unwrap_or(0.0), 0.0))?;
                check_warp(time_warp)?;
            }
            Self::Pong(reply) => {
                Limits::TIME
                    .check_each("time", DVec3::new(reply.sent, reply.answered, reply.time))?;
                check_warp(reply.time_warp)?;
            }
            Self::Update(Update { state, parts, controls, .. }) => {
                state.validate(axes)?;
                Limits::between(0.0, Update::MAX_PARTS as f64)
                    .check("the number of parts", parts.len().max(controls.len()) as f64)?;
                parts.iter().try_for_each(|it| check_motion(it.centre.into(), it.vectors, axes))?;
                controls.iter().try_for_each(|it| {
                    Limits::between(-1.0, 1e15)
                        .check("a throttle or fuel", it.value.into())
                        .map(drop)
                })?;
            }
            &Self::Authority(peer) => {
                _ = Limits::between(1.0, Peer::MAX.into()).check("peer", peer.into())?
            }
            Self::Terrain { edits, .. } => TerrainEdit::validate(edits)?,
            Self::SurfaceEdit(_, edit) => {
                Limits::between(-1e15, 1e15)
                    .check_each("a dig", edit.centre.extend(edit.radius))?;
                Limits::between(0.0, 1e15).or_infinity().check("power", edit.power)?;
            }
            Self::Join
            | Self::Request
            | Self::Restart
            | Self::Surface(..)
            | Self::Celestials(_) => {}
        }
        Ok(())
    }
}
