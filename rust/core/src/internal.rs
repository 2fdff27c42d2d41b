//! Helpers for the Godot extension. They may change in any release: this module is outside the
//! crate's promise of compatibility.

use crate::belt::Belt;
use crate::gravity::Well;
pub use crate::gravity::well::WellProfile;
pub use crate::landing::rest::MovingGround;
pub use crate::prediction::trace::trace;
pub use crate::relativity::subdivision::Subdivision;

/// Writes each particle's offset into the last column of a matrix of `axes` rows, which is the
/// layout of a Godot `MultiMesh`. Returns the largest absolute coordinate.
pub fn write_belt_offsets(belt: &Belt, rows: &mut [[f32; 4]], axes: usize) -> f32 {
    belt.write_matrix_offsets(rows, axes)
}

/// The constants from which the well shader draws the edge of `well`.
pub fn well_profile(well: &Well) -> WellProfile {
    well.edge_profile()
}
