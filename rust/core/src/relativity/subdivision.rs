//! Cuts a mesh's long edges, so that a shader that moves only corners can bend them.

use std::collections::HashMap;

use glam::DVec3;

/// A mesh with more corners than it had, and the same surface.
#[derive(Clone, Debug, Default)]
pub struct Subdivision {
    old_corners: usize,
    /// For each new corner, the two earlier ones that it lies midway between.
    parents: Vec<[u32; 2]>,
    triangles: Vec<[u32; 3]>,
}

impl Subdivision {
    /// A mesh that would get more than this is cut less finely.
    pub const MAX_TRIANGLES: usize = 1 << 17;

    /// Halves each edge until it is no longer than `longest`. Neighbours are cut alike, so no
    /// crack opens. There is none if nothing needs cutting, or if the mesh is broken or too large.
    pub fn new(corners: &[DVec3], triangles: &[[u32; 3]], longest: f64) -> Option<Self> {
        let is_valid = corners.iter().all(|corner| corner.length_squared().is_finite())
            && triangles.as_flattened().iter().all(|&corner| (corner as usize) < corners.len());
        if !is_valid || triangles.len() >= Self::MAX_TRIANGLES {
            return None;
        }
        let edges = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let length = |[a, b]: [u32; 2]| corners[a as usize].distance(corners[b as usize]);
        let widest = edges.map(length).fold(0.0, f64::max);
        // Few tries are left if no edge starts with more than a thousand pieces.
        let lengths =
            std::iter::successors(Some(longest.max(widest / 1024.0)), |it| Some(it * 2.0));
        lengths.take_while(|&it| it < widest).find_map(|it| Self::attempt(corners, triangles, it))
    }

    /// The triangles, as three corner indices each, wound as in the original mesh.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// Extends a value for each original corner to every corner, by `midway`. If `values` has
    /// another length, it is returned unchanged.
    pub fn spread<T: Copy>(&self, values: &[T], midway: impl Fn(T, T) -> T) -> Vec<T> {
        let mut values = values.to_vec();
        let parents = if values.len() == self.old_corners { &self.parents[..] } else { &[] };
        for &[a, b] in parents {
            values.push(midway(values[a as usize], values[b as usize]));
        }
        values
    }

    fn attempt(corners: &[DVec3], triangles: &[[u32; 3]], longest: f64) -> Option<Self> {
        let (mut corners, mut pending) = (corners.to_vec(), triangles.to_vec());
        let (mut done, mut middles) =
            (Self { old_corners: corners.len(), ..Self::default() }, HashMap::new());
        pending.reverse();
        while let Some([a, b, c]) = pending.pop() {
            let length =
                |[from, to, _]: &[u32; 3]| corners[*from as usize].distance(corners[*to as usize]);
            let turns = [[a, b, c], [b, c, a], [c, a, b]];
            let turn @ [a, b, c] =
                turns.into_iter().max_by(|x, y| length(x).total_cmp(&length(y)))?;
            if length(&turn) <= longest {
                done.triangles.push(turns[0]);
                continue;
            }
            let middle = *middles.entry([a.min(b), a.max(b)]).or_insert_with(|| {
                done.parents.push([a, b]);
                corners.push(corners[a as usize].midpoint(corners[b as usize]));
                corners.len() as u32 - 1
            });
            pending.extend([[a, middle, c], [middle, b, c]]);
            if done.triangles.len() + pending.len() > Self::MAX_TRIANGLES {
                return None;
            }
        }
        Some(done)
    }
}
