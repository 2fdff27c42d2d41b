//! When the owner of a body sends its state.

use serde::{Deserialize, Serialize};

/// How often a change is sent again at once. One that is lost each time waits for the confirmation.
const QUICK_REPEATS: u8 = 3;
/// The seconds after which a state that has held is sent reliably, in case it was lost.
const CONFIRMATION_TIME: f64 = 0.3;
/// The longest silence, in seconds.
const HEARTBEAT: f64 = 5.0;

/// How a message travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Delivery {
    /// It may be lost, or be overtaken.
    Unreliable,
    /// It arrives, and in order.
    Reliable,
}

/// The sending of one body's states. The first is due at once.
#[derive(Clone, Copy, Debug)]
pub struct Pacing {
    since_sent: f64,
    /// How often the last change has been sent again.
    repeats: u8,
}

impl Default for Pacing {
    fn default() -> Self {
        Self { since_sent: f64::INFINITY, repeats: 0 }
    }
}

impl Pacing {
    /// Whether the last change has been confirmed.
    pub fn is_quiet(&self) -> bool {
        self.repeats > QUICK_REPEATS
    }

    /// Says how to send a state after this `step`, if one is due. At most `rate` are sent in a second.
    pub fn advance(&mut self, step: f64, rate: f64, has_strayed: bool) -> Option<Delivery> {
        self.since_sent += step;
        let (wait, delivery) = match self.repeats {
            _ if has_strayed => (0.0, Delivery::Unreliable),
            ..QUICK_REPEATS => (0.0, Delivery::Unreliable),
            QUICK_REPEATS => (CONFIRMATION_TIME, Delivery::Reliable),
            _ => (HEARTBEAT, Delivery::Reliable),
        };
        (self.since_sent + step / 2.0 >= rate.recip().max(wait)).then_some(())?;
        *self = Self {
            since_sent: 0.0,
            repeats: if has_strayed { 0 } else { self.repeats.saturating_add(1) },
        };
        Some(delivery)
    }
}
