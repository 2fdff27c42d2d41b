//! Showing each body where it is in the picture.

use cozy_physics_core::surface::Rect;
use glam::{DAffine2, DVec2};
use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;

use super::OwnedCanvasItem;
use crate::engine::fast_calls::prefetch;
use crate::systems::surfaces::body::SurfaceBody;
use crate::systems::surfaces::planar::widen_pose;
use crate::systems::surfaces::surface::{RIGID_WITHIN, Surface};

/// A body's sprites may reach this far past its shapes.
const SPRITE_MARGIN: f64 = 256.0;

/// The parent that a body's canvas item has in the rendering server.
pub enum CanvasParent {
    /// The one that Godot gave it.
    Natural,
    /// A hidden item, since the body would be drawn in the wrong place.
    Hidden,
    /// An item that takes the body to its place in the picture.
    Mapped(OwnedCanvasItem),
}

/// The parent item that Godot gives a node, and its global pose.
fn natural_parent(node: &Gd<Node2D>) -> (Rid, DAffine2) {
    let parent = node.get_parent().and_then(|parent| parent.try_cast::<CanvasItem>().ok());
    match parent.filter(|_| !node.is_set_as_top_level()) {
        Some(parent) => (parent.get_canvas_item(), widen_pose(parent.get_global_transform())),
        None => (node.get_canvas(), DAffine2::IDENTITY),
    }
}

impl SurfaceBody {
    pub fn draw_in_place(&mut self) {
        if !matches!(self.canvas_parent, CanvasParent::Natural) {
            self.set_canvas_parent(|node| (natural_parent(node).0, CanvasParent::Natural));
        }
    }

    fn set_canvas_parent(&mut self, on: impl FnOnce(&Gd<Node2D>) -> (Rid, CanvasParent)) {
        let Some(node) = self.get() else { return };
        let (parent, canvas_parent) = on(&node);
        RenderingServer::singleton().canvas_item_set_parent(node.get_canvas_item(), parent);
        self.canvas_parent = canvas_parent;
    }

    /// The `maps` take its global coordinates to the picture's, now and a tick ago.
    fn draw_mapped(&mut self, maps: [DAffine2; 2], is_interpolated: bool) {
        let Some(node) = self.get() else { return };
        let (parent, pose) = natural_parent(&node);
        if !matches!(self.canvas_parent, CanvasParent::Mapped(_)) {
            let item = OwnedCanvasItem::new(parent);
            RenderingServer::singleton().canvas_item_set_draw_index(
                item.rid,
                node.get_index_ex().include_internal(true).done(),
            );
            self.set_canvas_parent(|_| (item.rid, CanvasParent::Mapped(item)));
        }
        if let CanvasParent::Mapped(item) = &mut self.canvas_parent {
            item.set_pose(maps.map(|map| pose.inverse() * map * pose), is_interpolated);
        }
    }
}

impl Surface {
    pub(super) fn draw_bodies(&mut self, node: &Gd<Node2D>, seen: Rect, is_interpolated: bool) {
        let (strip, hidden_parent) = (self.strip(), self.tiles.hidden_parent(node));
        let (seen, target) = (seen.grown(SPRITE_MARGIN), seen.centre());
        for key in 0..self.bodies.capacity() {
            self.bodies.get(key + 6).into_iter().for_each(prefetch);
            let Some(body) = self.bodies.get(key).filter(|it| it.carrier.is_none()) else {
                continue;
            };
            let bounds = body.bounds();
            let laps = strip.laps(strip.laps_toward(bounds.centre().x, target.x));
            let is_seen = bounds.shifted(laps).touches(seen);
            let offset = body.origin + laps - self.view_origin;
            match self.maps_of(key, offset, is_seen) {
                Some(maps) if maps == [DAffine2::IDENTITY; 2] => self.bodies[key].draw_in_place(),
                Some(maps) => self.bodies[key].draw_mapped(maps, is_interpolated),
                None if matches!(body.canvas_parent, CanvasParent::Hidden) => {}
                None => {
                    self.bodies[key].set_canvas_parent(|_| (hidden_parent, CanvasParent::Hidden))
                }
            }
        }
    }

    /// From a body's global coordinates to the picture's.
    pub fn map_of(&self, key: usize) -> DAffine2 {
        let body = &self.bodies[key];
        let offset = self.to_picture(body.position()) - body.pose.translation;
        self.maps_of(key, offset, true).map_or(DAffine2::IDENTITY, |[now, _]| now)
    }

    /// A body's maps to the picture, now and a tick ago, or none if it is to be hidden. On flat ground
    /// they are a shift by `offset`.
    fn maps_of(&self, key: usize, offset: DVec2, is_seen: bool) -> Option<[DAffine2; 2]> {
        let Some(planet) = &self.planet else {
            let is_in_place = offset.abs().max_element() < 1e-3;
            let map = DAffine2::from_translation(if is_in_place { DVec2::ZERO } else { offset });
            return (is_seen || is_in_place).then_some([map; 2]);
        };
        is_seen.then(|| {
            let ([now, before], (pivot, travel)) = (&planet.shown, self.pivot_of(key));
            [self.map_about(key, pivot, now), self.map_about(key, pivot - travel, before)]
        })
    }

    /// The point about which a body is mapped, and how far it moved in the last tick.
    fn pivot_of(&self, key: usize) -> (DVec2, DVec2) {
        let (body, group) = (&self.bodies[key], self.islands.group_of(&key));
        let (own, centre) = (body.centre(), self.centre_of_mass(&group[..group.len().min(256)]));
        let reach = self.planet.map_or(0.0, |planet| planet.shown[0].radius * RIGID_WITHIN);
        let arm = centre.map_or(DVec2::ZERO, |centre| centre.position.truncate() - own);
        (own + arm.clamp_length_max(reach), body.travel)
    }
}
