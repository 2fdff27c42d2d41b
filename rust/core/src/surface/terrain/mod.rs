//! Ground that can be dug.
//!
//! It is a depth at each point of a grid, positive inside the ground. Only edits are stored: all
//! else is worked out from the [`Relief`] when it is wanted.

mod collider;
mod edits;
mod outline;
mod patch;
mod piece;
mod relief;
mod saved_chunk;
mod tile;

pub use collider::{Collider, level_slab};
pub use edits::Edit;
use edits::{DepthRange, Edits};
use glam::{DVec2, FloatExt};
pub use relief::{Hills, Relief};
pub use saved_chunk::SavedChunk;
pub use tile::{Layer, Tile, TileMesh};

use super::{Rect, Strip};
use crate::math::bisect;
use crate::{Limits, OutOfRange};

/// The cells along each side of a chunk.
const CELLS: i64 = 32;

/// Why the ground was not edited.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The position or the radius is out of range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// It would pass [`Terrain::MAX_CHUNKS`].
    #[error(
        "The ground holds edits in at most {} chunks. Call clear_edits to make room.",
        Terrain::MAX_CHUNKS
    )]
    Full,
}

/// The ground of one strip.
#[derive(Clone, Debug)]
pub struct Terrain {
    strip: Strip,
    relief: Relief,
    edits: Edits,
}

impl Terrain {
    /// The greatest radius of one edit, in pixels. On a small world the limit is a quarter of the
    /// circumference.
    pub const MAX_RADIUS: f64 = 4096.0;
    /// How many chunks may hold edits, at 2 kB each.
    pub const MAX_CHUNKS: usize = 32_768;
    /// The longest ray.
    pub const MAX_RAY: f64 = 100_000.0;

    /// Level ground at `y` = 0.
    pub fn new(strip: Strip) -> Self {
        Self { strip, relief: Relief::default(), edits: Edits::default() }
    }

    /// The strip that it lies on.
    pub fn strip(&self) -> Strip {
        self.strip
    }

    /// Changes the hills, and keeps the edits.
    pub fn set_relief(&mut self, relief: Relief) {
        self.relief = relief;
    }

    /// Digs or fills a circle. Gives the area in which colliders and tiles may have changed.
    pub fn edit(&mut self, edit: Edit, centre: DVec2, radius: f64) -> Result<Rect, EditError> {
        Strip::COORDINATE.check("x", centre.x)?;
        Strip::COORDINATE.check("height", -centre.y)?;
        let widest = Self::MAX_RADIUS.min((self.strip.circumference() / 4.0).floor());
        Limits::between(1.0, widest).check("radius", radius)?;
        let centre = centre.with_x(self.strip.wrap(centre.x));
        let area = Rect::around(centre, DVec2::splat(radius + edits::REACH));
        let most_new = self.strip.chunks_in(area).size().element_product() as usize;
        if self.edits.len() + most_new > Self::MAX_CHUNKS {
            return Err(EditError::Full);
        }
        self.edits.apply(self.strip, edit, centre, radius);
        Ok(area.grown(collider::MARGIN))
    }

    /// All edits, for a saved state.
    pub fn save_edits(&self) -> Vec<SavedChunk> {
        self.edits.save()
    }

    /// Replaces all edits.
    pub fn load_edits(&mut self, chunks: &[SavedChunk]) {
        self.edits = Edits::load(&chunks[..chunks.len().min(Self::MAX_CHUNKS)]);
    }

    /// Whether `point` is in the ground.
    pub fn is_solid(&self, point: DVec2) -> bool {
        self.depth_at(point) > 0.0
    }

    /// The `y` of the highest ground at `x`.
    pub fn top_at(&self, x: f64) -> f64 {
        let (untouched, spacing) = (self.untouched_top(x), self.spacing());
        let column = (x / spacing.x).floor() as i64;
        let edited = [column, column + 1].map(|column| self.edits.rows_at(self.strip, column));
        let mut rows: Vec<_> = edited.into_iter().flatten().flat_map(|it| [it, it + 1]).collect();
        if rows.is_empty() {
            return untouched;
        }
        rows.push(((untouched + spacing.y) / Strip::CHUNK).floor() as i64);
        rows.sort_unstable();
        rows.dedup();
        let is_solid = |y| self.is_solid(DVec2::new(x, y));
        let levels = rows.into_iter().flat_map(|row| row * CELLS..(row + 1) * CELLS);
        let first = levels.map(|level| level as f64 * spacing.y).find(|&y| is_solid(y));
        first.map_or(untouched, |y| bisect(y - spacing.y, y, is_solid))
    }

    /// Casts a ray `from` one point `to` another. Returns the fraction of the way at which it
    /// enters the ground, and the normal there. Only the first [`Self::MAX_RAY`] pixels are
    /// searched.
    pub fn cast_ray(&self, from: DVec2, to: DVec2) -> Option<(f64, DVec2)> {
        let (length, stride) = (from.distance(to), self.spacing().y / 2.0);
        let is_solid = |share| self.is_solid(from.lerp(to, share));
        let share = |step: usize| (step as f64 * stride / length).min(1.0);
        let steps = (length.min(Self::MAX_RAY) / stride).ceil() as usize;
        let first =
            (0..=steps).skip_while(|&it| is_solid(share(it))).find(|&it| is_solid(share(it)))?;
        let share = bisect(share(first - 1), share(first), is_solid);
        let hit = from.lerp(to, share);
        let slope = |axis: DVec2| self.depth_at(hit - axis) - self.depth_at(hit + axis);
        Some((share, DVec2::new(slope(DVec2::X), slope(DVec2::Y)).normalize_or(DVec2::NEG_Y)))
    }

    fn spacing(&self) -> DVec2 {
        self.strip.chunk_size() / CELLS as f64
    }

    fn untouched_top(&self, x: f64) -> f64 {
        -self.relief.height_at(self.strip, x)
    }

    fn depth_at(&self, point: DVec2) -> f64 {
        let (spacing, at) = (self.spacing(), point / self.spacing());
        let (cell, share) = (at.floor().as_i64vec2(), at - at.floor());
        let sides = [cell.x, cell.x + 1].map(|column| {
            let mut bounds = self.edits.down(self.strip, column, cell.y..);
            (column, [(); 2].map(|()| bounds.next().unwrap_or(DepthRange::NONE)))
        });
        if sides.iter().all(|(_, bounds)| *bounds == [DepthRange::NONE; 2]) {
            return point.y - self.untouched_top(point.x);
        }
        let [left, right] = sides.map(|(column, [upper, lower])| {
            let depth = cell.y as f64 * spacing.y - self.untouched_top(column as f64 * spacing.x);
            upper.apply(depth).lerp(lower.apply(depth + spacing.y), share.y)
        });
        left.lerp(right, share.x)
    }
}
