//! The dictionary that `get_flight_data` gives.

use godot::prelude::*;

use super::class::node_of;
use crate::engine::Dimension;
use crate::world::FlightData;

/// It is empty for a call that was refused.
pub fn describe<D: Dimension>(data: Option<FlightData>) -> VarDictionary {
    let mut entry = VarDictionary::new();
    let Some(FlightData { body, position, compass, numbers }) = data else { return entry };
    entry.set("body", &node_of::<Node>(body).to_variant());
    for (key, value) in numbers.into_iter().chain([
        ("heading", compass.heading),
        ("pitch", compass.pitch),
        ("bank", compass.bank),
    ]) {
        entry.set(key, value);
    }
    for (key, vector) in [
        ("position", position),
        ("up", compass.up),
        ("north", compass.north),
        ("east", compass.east),
    ] {
        entry.set(key, &D::narrow(vector).to_variant());
    }
    entry
}
