//! Helpers for the Godot extension. They may change in any release: this module is outside the
//! crate's promise of compatibility.

use glam::{DAffine3, DVec3};

use crate::aero::Drag;
use crate::belt::Belt;
pub use crate::gravity::well::WellProfile;
use crate::gravity::{Well, Zone};
pub use crate::land::{
    Gap, HeightField, HeightMap, HeightSource, Land, Patch, PatchGrid, PatchMesh, PatchTree,
    PlanetRelief, PlanetTerrain, Shell,
};
pub use crate::landing::load::LoadPoint;
pub use crate::landing::rest::MovingGround;
pub use crate::landing::swimmer::Swimmer;
pub use crate::math::outer;
pub use crate::prediction::trace::trace;
pub use crate::relativity::subdivision::Subdivision;
pub use crate::surface::round_relief::RoundRelief;
pub use crate::surface::terrain::{Soil, Soils};

/// Writes each particle's offset into the last column of a matrix of `axes` rows, which is the
/// layout of a Godot `MultiMesh`. Returns the largest absolute coordinate.
pub fn write_belt_offsets(belt: &Belt, rows: &mut [[f32; 4]], axes: usize) -> f32 {
    belt.write_matrix_offsets(rows, axes)
}

/// The constants from which the well shader draws the edge of `well`.
pub fn well_profile(well: &Well) -> WellProfile {
    well.edge_profile()
}

/// How far from the origin a `zone` with this `pose` can act.
pub fn zone_reach(zone: &Zone, pose: DAffine3) -> f64 {
    let scales = DVec3::from([pose.x_axis, pose.y_axis, pose.z_axis].map(DVec3::length));
    pose.translation.length() + zone.bound() * scales.max_element()
}

/// The drag of jointed bodies, from each one's own drag and its share of their mass.
pub fn drag_of_assembly(parts: impl IntoIterator<Item = (Drag, f64)>) -> Option<Drag> {
    parts.into_iter().map(|(drag, share)| drag.scaled(share)).reduce(Drag::plus)
}

/// How many threads can work at once. A browser starts one only after its page has had a turn, so
/// to wait for a new one there would hang.
pub fn usable_threads() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    if cfg!(target_family = "wasm") { 1 } else { cores }
}
