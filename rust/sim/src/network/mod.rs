//! One world on several machines. `docs/multiplayer.md` gives the rules and the encoding.
//!
//! The peer that owns a body sends a [`SharedState`]. Both it and the others extend that into a
//! [`Track`], and it sends another only when its body strays from that. The others simulate the body
//! too, and close the [`Gap`] to the track a little on each tick.

mod allowance;
mod clock_filter;
mod encoding;
mod gap;
mod message;
mod pacing;
mod state;
mod track;

pub use allowance::Allowance;
pub use clock_filter::ClockFilter;
pub use encoding::DecodeError;
pub use gap::Gap;
pub use message::{ClockReply, Content, Control, Message, PartState, SurfaceEdit, Update};
pub use pacing::{Delivery, Pacing};
pub use state::{AccelerationMeter, NodeKey, Reference, SharedState};
pub use track::Track;

/// The id of a machine, as the engine's multiplayer gives it.
pub type Peer = i32;

/// The peer that keeps the clock, and passes on what the others send.
pub const HOST: Peer = 1;
