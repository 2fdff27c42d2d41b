//! One chunk's edits as a saved state stores them. `docs/surfaces.md` gives the format.

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::{Deserialize, Serialize};

use super::CELLS;
use super::edits::{ChunkEdits, DepthRange, POINTS};
use crate::saving::ChecksumSink;
use crate::{Limits, OutOfRange};

/// The size of a chunk before compression: a minimum and a maximum depth for each grid point.
const BYTES: usize = 2 * POINTS;
/// The distances, in bytes, to a grid point's neighbours above it and to its left.
///
/// Depth is nearly linear over a cell, so its differences along both axes are mostly zero and
/// compress far better than the depths do.
const NEIGHBOURS: [usize; 2] = [1, CELLS as usize];
/// The compression level, on zlib's scale. Higher levels take longer and gain almost nothing.
const COMPRESSION_LEVEL: u8 = 3;

/// The edits of one chunk. They stay compressed until a terrain loads them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedChunk {
    /// The chunk's column and row.
    pub(super) at: [i64; 2],
    /// The depth ranges of its grid points: differenced, compressed and in base64.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    depths: Option<String>,
    /// What format version 1 has in place of `depths`: runs of equal grid points, each as its
    /// length, minimum depth and maximum depth.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    runs: Vec<(u16, i8, i8)>,
}

impl SavedChunk {
    pub(super) fn encode(at: [i64; 2], edits: &ChunkEdits) -> Self {
        let mut bytes = [0; BYTES];
        for (point, &DepthRange(min, max)) in edits.iter().enumerate() {
            (bytes[point], bytes[POINTS + point]) = (min.cast_unsigned(), max.cast_unsigned());
        }
        for distance in NEIGHBOURS {
            for index in (distance..BYTES).rev() {
                bytes[index] = bytes[index].wrapping_sub(bytes[index - distance]);
            }
        }
        let depths = BASE64_STANDARD.encode(compress_to_vec_zlib(&bytes, COMPRESSION_LEVEL));
        Self { at, depths: Some(depths), runs: Vec::new() }
    }

    /// Fails unless the chunk holds exactly one depth range for each grid point.
    pub(super) fn decode(&self) -> Result<ChunkEdits, OutOfRange> {
        let mut edits = [DepthRange::NONE; POINTS];
        let in_runs: f64 = self.runs.iter().map(|run| f64::from(run.0)).sum();
        let bytes = self.depths.as_deref().and_then(decompress).unwrap_or_default();
        let points = in_runs + bytes.len() as f64 / 2.0;
        Limits::between(POINTS as f64, POINTS as f64)
            .check("the number of readable points in a chunk", points)?;

        let (minima, maxima) = bytes.split_at(bytes.len() / 2);
        let range = |(min, max): (&u8, &u8)| DepthRange(min.cast_signed(), max.cast_signed());
        let run = |&(length, min, max): &(u16, i8, i8)| {
            std::iter::repeat_n(DepthRange(min, max), length.into())
        };
        let ranges = minima.iter().zip(maxima).map(range).chain(self.runs.iter().flat_map(run));
        edits.iter_mut().zip(ranges).for_each(|(point, range)| *point = range);
        Ok(edits)
    }

    pub(in crate::surface) fn validate(&self) -> Result<(), OutOfRange> {
        for index in self.at {
            Limits::between(-1e11, 1e11).check("a chunk's place", index as f64)?;
        }
        self.decode().map(drop)
    }

    pub(in crate::surface) fn add_to_checksum(&self, add: &mut ChecksumSink) {
        add(self.depths.as_deref().unwrap_or_default(), &self.at.map(|it| it as f64));
        for &(length, min, max) in &self.runs {
            add("", &[length.into(), min.into(), max.into()]);
        }
    }
}

/// The bytes that `depths` stands for. `None` if it is damaged or is not of a chunk's size.
fn decompress(depths: &str) -> Option<Vec<u8>> {
    let compressed = BASE64_STANDARD.decode(depths).ok()?;
    let mut bytes = decompress_to_vec_zlib_with_limit(&compressed, BYTES).ok()?;
    for distance in NEIGHBOURS {
        for index in distance..bytes.len() {
            bytes[index] = bytes[index].wrapping_add(bytes[index - distance]);
        }
    }
    (bytes.len() == BYTES).then_some(bytes)
}
