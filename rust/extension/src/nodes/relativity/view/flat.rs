//! Overrides what is drawn in 2D.

use std::rc::Rc;

use cozy_physics_core::internal::Subdivision;
use godot::classes::{CanvasItem, Control, Geometry2D, Material, RenderingServer, TileMapLayer};
use godot::prelude::*;

use super::materials::MaterialOverride;
use super::overrides::{DrawOverride, OverrideContext, indices};
use super::patch::DrawnPolygon;
use crate::engine::{D2, Handle};
use crate::systems::relativity::Relativistic;

/// Culling does not see where the shader puts the vertices, and that may be anywhere.
const EVERYWHERE: Rect2 = Rect2::new(Vector2::splat(-1e8), Vector2::splat(2e8));
/// A tile map is culled by quadrants, whose rectangles cannot be set. So they are made vast.
const QUADRANT_SIZE: i32 = 4096;

pub struct FlatOverride {
    node: Handle<CanvasItem>,
    own: Option<Gd<Material>>,
    /// Its material, and the callable that redraws it after each `draw`.
    applied: Option<(Rc<MaterialOverride>, Callable)>,
    /// A tile map's own quadrant size.
    quadrant_size: Option<i32>,
}

impl DrawOverride for FlatOverride {
    fn apply(node: Gd<Node>, view: &Gd<Node>, context: &mut OverrideContext) -> Option<Self> {
        let mut item = node.try_cast::<CanvasItem>().ok()?;
        if item.get_canvas() != view.clone().try_cast::<CanvasItem>().ok()?.get_canvas() {
            return None;
        }
        let (node, own, longest) = (Handle::of(&item), item.get_material(), context.edge_length);
        let applied =
            context.materials.replacement(2, own.clone(), context.carrier).map(|replacement| {
                let (canvas, material) = (item.get_canvas_item(), replacement.material.get_rid());
                RenderingServer::singleton().canvas_item_set_material(canvas, material);
                let on_draw = Callable::from_fn("CozyPhysics.draw", move |_| {
                    node.get().inspect(|item| redraw(item, longest));
                });
                item.connect("draw", &on_draw);
                item.queue_redraw();
                (replacement, on_draw)
            });
        let quadrant_size =
            applied.as_ref().and_then(|_| replace_quadrant_size(&item, QUADRANT_SIZE));
        Some(Self { node, own, applied, quadrant_size })
    }

    fn is_current(&self) -> bool {
        self.node.get().is_some_and(|item| item.is_inside_tree() && item.get_material() == self.own)
    }
}

impl Drop for FlatOverride {
    fn drop(&mut self) {
        let (Some(mut item), Some((_, on_draw))) = (self.node.get(), &self.applied) else { return };
        let (mut server, canvas) = (RenderingServer::singleton(), item.get_canvas_item());
        let material = item.get_material().map_or(Rid::Invalid, |it| it.get_rid());
        server.canvas_item_set_material(canvas, material);
        server.canvas_item_set_custom_rect(canvas, false);
        item.disconnect("draw", on_draw);
        item.queue_redraw();
        if let Some(size) = self.quadrant_size {
            replace_quadrant_size(&item, size);
        }
    }
}

/// Gives the old size, if `item` is a tile map.
fn replace_quadrant_size(item: &Gd<CanvasItem>, size: i32) -> Option<i32> {
    let mut tiles = item.clone().try_cast::<TileMapLayer>().ok()?;
    let old = tiles.get_rendering_quadrant_size();
    tiles.set_rendering_quadrant_size(size);
    Some(old)
}

/// The `draw` signal comes after the node's own drawing, and before its script's.
fn redraw(item: &Gd<CanvasItem>, longest: f64) {
    let (mut server, canvas) = (RenderingServer::singleton(), item.get_canvas_item());
    // A control that clips its contents needs its own rectangle for that.
    if !item.clone().try_cast::<Control>().is_ok_and(|it| it.is_clipping_contents()) {
        server.canvas_item_set_custom_rect_ex(canvas, true).rect(EVERYWHERE).done();
    }
    let Some(DrawnPolygon { corners, uvs, color, texture }) = DrawnPolygon::of(item) else {
        return;
    };
    let triangles = Geometry2D::singleton().triangulate_polygon(&corners);
    let triangles: Vec<_> = triangles.as_slice().iter().map(|&corner| corner as u32).collect();
    let scale = item.get_global_transform().scale().abs();
    let longest = longest / f64::from(scale.x.max(scale.y));
    let Some(cut) = Subdivision::new(&D2::widen_all(&corners), triangles.as_chunks().0, longest)
    else {
        return;
    };
    let spread = |all: &[Vector2]| PackedVector2Array::from(cut.spread(all, |a, b| (a + b) / 2.0));
    let (points, colors) = (spread(corners.as_slice()), PackedColorArray::from([color]));
    server.canvas_item_clear(canvas);
    server
        .canvas_item_add_triangle_array_ex(canvas, &indices(&cut), &points, &colors)
        .uvs(&spread(&uvs))
        .texture(texture.map_or(Rid::Invalid, |it| it.get_rid()))
        .done();
}
