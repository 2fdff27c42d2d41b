//! Outlines in the 2D view, which has no gizmos: they are painted over it, and dragged here.

use glam::DVec3;
use godot::classes::{
    EditorInterface, InputEvent, InputEventMouseButton, InputEventMouseMotion, RenderingServer,
};
use godot::global::MouseButton;
use godot::prelude::*;
use indexmap::IndexMap;

use super::drag::{Drag, PointerRay};
use super::outline::Outline;
use crate::engine::{D2, Dimension};
use crate::nodes::sketch::OverlayCanvas;

/// In pixels of an ordinary screen.
const HANDLE_RADIUS: f32 = 5.0;

#[derive(Default)]
pub struct CanvasOutlines {
    pub outlines: IndexMap<InstanceId, Outline>,
    drag: Option<Drag>,
}

impl CanvasOutlines {
    /// From the scene to the view.
    pub fn transform() -> Transform2D {
        let view = EditorInterface::singleton().get_editor_viewport_2d();
        view.map_or(Transform2D::IDENTITY, |view| view.get_global_canvas_transform())
    }

    pub fn paint(&self, canvas: &OverlayCanvas) {
        for outline in self.outlines.values() {
            canvas.paint_strokes(&outline.sketch, if outline.is_selected { 1.5 } else { 1.0 });
        }
        for outline in self.outlines.values() {
            canvas.paint_captions(&outline.sketch);
            for centre in
                outline.handles.iter().filter_map(|it| canvas.projection.project(it.position))
            {
                for (rim, color) in [(1.5, Color::WHITE), (0.0, Color::from_rgb(1.0, 0.37, 0.37))] {
                    let radius = (HANDLE_RADIUS + rim) * canvas.scale;
                    RenderingServer::singleton()
                        .canvas_item_add_circle_ex(canvas.canvas, centre, radius as _, color)
                        .antialiased(true)
                        .done();
                }
            }
        }
    }

    /// Says whether the event was for a handle, and gives a drag that it ends, and if that is kept.
    pub fn take_input(&mut self, event: Gd<InputEvent>) -> (bool, Option<(Drag, bool)>) {
        if let Ok(motion) = event.clone().try_cast::<InputEventMouseMotion>()
            && let Some(drag) = &self.drag
        {
            let from = D2::widen(Self::transform().affine_inverse() * motion.get_position());
            drag.follow(PointerRay { from, along: DVec3::Z });
            return (true, None);
        }
        let click = event.clone().try_cast::<InputEventMouseButton>().ok();
        let is_kept = match click.as_ref().map(|it| (it.get_button_index(), it.is_pressed())) {
            Some((MouseButton::LEFT, true)) => {
                self.drag = click.and_then(|it| self.grab(it.get_position()));
                return (self.drag.is_some(), None);
            }
            Some((MouseButton::LEFT, false)) => true,
            Some((MouseButton::RIGHT, true)) => false,
            _ if event.is_action_pressed("ui_cancel") => false,
            _ => return (false, None),
        };
        (self.drag.is_some(), self.drag.take().map(|drag| (drag, is_kept)))
    }

    fn grab(&self, pointer: Vector2) -> Option<Drag> {
        let reach = 2.0 * HANDLE_RADIUS * super::plugin::editor_scale();
        let to_view = Self::transform();
        let handles = self
            .outlines
            .iter()
            .flat_map(|(&node, it)| it.handles.iter().map(move |it| (node, it)));
        let (_, node, handle) = handles
            .map(|(node, handle)| {
                ((to_view * D2::narrow(handle.position)).distance_to(pointer), node, handle)
            })
            .filter(|&(distance, ..)| distance < reach as real)
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Drag::begin(&Gd::try_from_instance_id(node).ok()?, handle.clone()))
    }
}
