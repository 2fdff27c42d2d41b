//! The static bodies that stand for the terrain in one island.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cozy_physics_core::surface::{ChunkRange, Collider, Rect, Strip, Terrain, level_slab};
use glam::{DAffine2, DVec2, I64Vec2};
use godot::classes::physics_server_2d::{BodyMode, BodyParameter};
use godot::prelude::*;

use super::{Owned, server, teleport};
use crate::systems::surfaces::planar::narrow;

/// A slab is made anew when its body is this far from it.
const SLAB_LEASH: f64 = 8192.0;

/// What the ground is like to touch.
#[derive(Clone, Copy, PartialEq)]
pub struct GroundMaterial {
    pub collision_layer: u32,
    pub friction: f64,
    pub bounce: f64,
}

/// Where and how a piece of ground is made.
#[derive(Clone, Copy, PartialEq)]
pub struct Site {
    /// The node that contacts and queries name.
    pub owner: InstanceId,
    pub material: GroundMaterial,
    pub space: Rid,
    /// The point of the strip that is the space's origin.
    pub origin: DVec2,
}

struct Block {
    body: Owned,
    shapes: Vec<Owned>,
    /// The point of the strip that its shapes count from.
    corner: DVec2,
}

impl Block {
    fn new(polygons: &[Vec<DVec2>], corner: DVec2, site: Site) -> Self {
        let mut server = server();
        let body = Owned(server.body_create());
        server.body_set_mode(body.0, BodyMode::STATIC);
        server.body_attach_object_instance_id(body.0, site.owner.to_i64() as u64);
        let shape = |polygon: &Vec<DVec2>| {
            let shape = Owned(server.convex_polygon_shape_create());
            reshape(&shape, polygon);
            server.body_add_shape(body.0, shape.0);
            shape
        };
        let block = Self { shapes: polygons.iter().map(shape).collect(), body, corner };
        block.set_down(site);
        block
    }

    fn set_down(&self, Site { material, space, origin, .. }: Site) {
        let (mut server, body) = (server(), self.body.0);
        if server.body_get_collision_layer(body) != material.collision_layer {
            server.body_set_collision_layer(body, material.collision_layer);
        }
        server.body_set_param(body, BodyParameter::FRICTION, &material.friction.to_variant());
        server.body_set_param(body, BodyParameter::BOUNCE, &material.bounce.to_variant());
        teleport(body, DAffine2::from_translation(self.corner - origin));
        server.body_set_space(body, space);
    }
}

fn reshape(shape: &Owned, polygon: &[DVec2]) {
    let points: PackedVector2Array = polygon.iter().map(|&point| narrow(point)).collect();
    server().shape_set_data(shape.0, &points.to_variant());
}

struct Plot {
    collider: Collider,
    block: Option<Block>,
    is_stale: bool,
}

/// A row of level chunks.
#[derive(Clone, Copy, PartialEq)]
struct Level {
    chunks: ChunkRange,
    y: f64,
}

impl Level {
    fn shared_with(&self, other: &Self) -> Option<ChunkRange> {
        self.chunks.intersection(other.chunks).filter(|_| self.y == other.y)
    }
}

#[derive(Default)]
pub struct Ground {
    /// By row and column.
    plots: BTreeMap<[i64; 2], Plot>,
    slabs: Vec<(Level, Block)>,
    site: Option<Site>,
}

impl Ground {
    /// Has the chunks in `area`, or all of them, looked at again. Says whether it has any.
    pub fn invalidate(&mut self, strip: Strip, area: Option<Rect>) -> bool {
        let mut has_any = false;
        for (&[row, column], plot) in &mut self.plots {
            let corner = strip.corner(I64Vec2::new(column, row));
            let chunk = Rect { min: corner, max: corner + strip.chunk_size() };
            plot.is_stale |= area.is_none_or(|area| strip.meet(area, chunk));
            has_any |= plot.is_stale;
        }
        has_any
    }

    /// Follows a new `origin`, if it is to stay in its `space`.
    pub fn shift(&mut self, space: Rid, origin: DVec2) {
        if let Some(site) = self.site.filter(|site| site.space == space) {
            self.set_down(Site { origin, ..site });
        }
    }

    /// Makes it just the `wanted` chunks, which are sorted by row and column. `load` tells how
    /// much it would disturb the bodies on some of them to lose their contacts.
    pub fn cover(
        &mut self,
        wanted: &[[i64; 2]],
        terrain: &Terrain,
        site: Site,
        load: &dyn Fn(ChunkRange) -> u64,
    ) {
        let count = self.plots.len();
        self.plots.retain(|at, _| wanted.binary_search(at).is_ok());
        self.set_down(site);
        let mut has_changed = count != self.plots.len();
        for &[row, column] in wanted {
            let old = self.plots.get_mut(&[row, column]);
            if old.as_ref().is_some_and(|plot| !plot.is_stale) {
                continue;
            }
            let chunk = I64Vec2::new(column, row);
            let collider = terrain.collider(chunk);
            // New shapes would cost the bodies on them their contacts.
            if let Some(plot) = old.filter(|plot| plot.collider == collider) {
                plot.is_stale = false;
                continue;
            }
            let block = match &collider {
                Collider::Pieces(pieces) if !pieces.is_empty() => {
                    Some(Block::new(pieces, terrain.strip().corner(chunk), site))
                }
                _ => None,
            };
            self.plots.insert([row, column], Plot { collider, block, is_stale: false });
            has_changed = true;
        }
        if has_changed {
            self.lay_slabs(terrain.strip(), site, load);
        }
    }

    fn set_down(&mut self, site: Site) {
        if self.site.replace(site) != Some(site) {
            let blocks = self.plots.values().filter_map(|plot| plot.block.as_ref());
            let slabs = self.slabs.iter().map(|(_, block)| block);
            blocks.chain(slabs).for_each(|block| block.set_down(site));
        }
    }

    /// A slab is stretched and shrunk in place, so that a body slides along it as on one floor.
    /// Where slabs part or join, it is the side with the greater `load` that keeps its own.
    fn lay_slabs(&mut self, strip: Strip, site: Site, load: &dyn Fn(ChunkRange) -> u64) {
        let (levels, old) = (self.levels(), std::mem::take(&mut self.slabs));
        let mut heirs = Vec::new();
        for (index, (was, block)) in old.iter().enumerate() {
            for (heir, level) in levels.iter().enumerate() {
                let is_near = strip
                    .area_of(level.chunks)
                    .grown(SLAB_LEASH)
                    .contains(Rect::around(block.corner, DVec2::ZERO));
                heirs
                    .extend(level.shared_with(was).filter(|_| is_near).map(|it| (it, index, heir)));
            }
        }
        heirs.sort_by_cached_key(|&(shared, ..)| Reverse(load(shared)));
        let mut old: Vec<_> = old.into_iter().map(Some).collect();
        let mut kept: Vec<_> = levels.iter().map(|_| None).collect();
        for (_, index, heir) in heirs {
            kept[heir] = kept[heir].take().or_else(|| old[index].take());
        }
        for (level, kept) in levels.into_iter().zip(kept) {
            let Rect { min: start, max: end } = strip.area_of(level.chunks);
            let polygon = |corner: DVec2| level_slab(start.x - corner.x, end.x - corner.x, level.y);
            let block = match kept {
                Some((was, block)) if was == level => block,
                Some((_, block)) => {
                    reshape(&block.shapes[0], &polygon(block.corner));
                    block
                }
                None => Block::new(&[polygon(start)], start, site),
            };
            self.slabs.push((level, block));
        }
    }

    fn levels(&self) -> Vec<Level> {
        let mut levels = Vec::<Level>::new();
        for (&[row, column], plot) in &self.plots {
            let (Collider::Level(y), chunk) = (&plot.collider, I64Vec2::new(column, row)) else {
                continue;
            };
            match levels.last_mut() {
                Some(last) if (last.chunks.max + I64Vec2::X, last.y) == (chunk, *y) => {
                    last.chunks.max = chunk
                }
                _ => levels.push(Level { chunks: ChunkRange { min: chunk, max: chunk }, y: *y }),
            }
        }
        levels
    }
}
