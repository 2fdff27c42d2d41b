//! Outlines in the 3D view, as the editor's own gizmos.

use std::collections::HashMap;

use godot::classes::base_material_3d::{Flags, ShadingMode, Transparency};
use godot::classes::{
    Camera3D, EditorNode3DGizmo, EditorNode3DGizmoPlugin, IEditorNode3DGizmoPlugin,
    StandardMaterial3D,
};
use godot::prelude::*;
use indexmap::IndexMap;

use super::drag::{Drag, DragHandle, PointerRay};
use super::outline::Outline;
use super::outlines::OutlineKind;
use crate::engine::{D3, Dimension};

const HANDLES: &str = "handles";

/// Used by Cozy Physics itself, to draw its gizmos in the 3D view.
#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorNode3DGizmoPlugin)]
pub struct CozyGizmos {
    base: Base<EditorNode3DGizmoPlugin>,
    pub(super) outlines: IndexMap<InstanceId, Outline>,
    /// By colour, and whether it shows through what is in front.
    materials: HashMap<(u32, bool), Gd<StandardMaterial3D>>,
    drag: Option<Drag>,
}

type Gizmo = Option<Gd<EditorNode3DGizmo>>;

impl CozyGizmos {
    pub fn with_materials() -> Gd<Self> {
        let mut gizmos = Self::new_gd();
        gizmos.create_handle_material(HANDLES);
        gizmos
    }

    fn handle(&self, gizmo: Gizmo, index: i32) -> Option<(Gd<Node>, &DragHandle)> {
        let node = gizmo?.get_node_3d()?;
        let handle = self.outlines.get(&node.instance_id())?.handles.get(index as usize)?;
        Some((node.upcast(), handle))
    }

    fn draw(&mut self, mut gizmo: Gd<EditorNode3DGizmo>) -> Option<()> {
        gizmo.clear();
        let node = gizmo.get_node_3d().filter(|it| it.is_inside_tree())?;
        let outline = self.outlines.get(&node.instance_id())?;
        let to_local = Some(D3::global_pose(&node).inverse()).filter(|it| it.is_finite())?;
        let local = |point: &_| D3::narrow(to_local.transform_point3(*point));

        let mut lines = IndexMap::<u32, Vec<Vector3>>::new();
        for (points, color) in &outline.sketch.strokes {
            let pieces = points.windows(2).flatten().map(local);
            lines.entry(color.to_u32(ColorChannelOrder::RGBA)).or_default().extend(pieces);
        }
        for (color, pieces) in lines {
            let key = (color, outline.is_selected);
            let material = self.materials.entry(key).or_insert_with(|| material(key));
            let pieces = PackedVector3Array::from(pieces);
            gizmo.add_lines(&pieces, &*material);
            gizmo.add_collision_segments(&pieces);
        }
        let handles: PackedVector3Array =
            outline.handles.iter().map(|it| local(&it.position)).collect();
        let material = self.base().get_material_ex(HANDLES).gizmo(&gizmo).done()?;
        (!handles.is_empty())
            .then(|| gizmo.add_handles(&handles, &material, &PackedInt32Array::new()))
    }
}

fn material((color, is_on_top): (u32, bool)) -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_albedo(Color::from_u32_rgba(color, ColorChannelOrder::RGBA));
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_transparency(Transparency::ALPHA);
    material.set_flag(Flags::DISABLE_FOG, true);
    material.set_flag(Flags::DISABLE_DEPTH_TEST, is_on_top);
    material
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for CozyGizmos {
    fn get_gizmo_name(&self) -> GString {
        "CozyPhysics".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| OutlineKind::of(&node.upcast()).is_some())
    }

    fn redraw(&mut self, gizmo: Gizmo) {
        gizmo.and_then(|gizmo| self.draw(gizmo));
    }

    fn get_handle_name(&self, gizmo: Gizmo, index: i32, _secondary: bool) -> GString {
        self.handle(gizmo, index).map_or("", |(_, handle)| handle.name).into()
    }

    fn get_handle_value(&self, gizmo: Gizmo, index: i32, _secondary: bool) -> Variant {
        let value = self.handle(gizmo, index).map(|(node, handle)| node.get_indexed(handle.name));
        value.filter(|it| !it.is_nil()).unwrap_or_else(|| "".to_variant())
    }

    fn begin_handle_action(&mut self, gizmo: Gizmo, index: i32, _secondary: bool) {
        self.drag =
            self.handle(gizmo, index).map(|(node, handle)| Drag::begin(&node, handle.clone()));
    }

    fn set_handle(&mut self, _: Gizmo, _: i32, _: bool, camera: Option<Gd<Camera3D>>, at: Vector2) {
        if let Some((drag, camera)) = self.drag.as_ref().zip(camera) {
            let [from, along] = [camera.project_ray_origin(at), camera.project_ray_normal(at)];
            drag.follow(PointerRay { from: D3::widen(from), along: D3::widen(along) });
        }
    }

    fn commit_handle(&mut self, _: Gizmo, _: i32, _: bool, _restore: Variant, cancel: bool) {
        let Some(drag) = self.drag.take() else { return };
        // A new undo step makes the editor call back into this plugin.
        let _released = self.base_mut();
        drag.end(!cancel);
    }
}
