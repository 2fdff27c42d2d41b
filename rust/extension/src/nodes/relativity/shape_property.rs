//! The `shape` of a block or of a `RelativisticShape`, and its outline in the editor.

use godot::classes::{CanvasItem, MeshInstance3D, Shape2D, Shape3D};
use godot::prelude::*;

use crate::engine::{Handle, report, scene};
use crate::nodes::class::Locked;
use crate::systems::relativity::Relativistic;

/// The colour in which the editor draws a collision shape.
const OUTLINE: Color = Color::from_rgba(0.0, 0.6, 0.7, 0.42);

pub struct ShapeProperty<D: Relativistic> {
    node: Handle<D::Spatial>,
    shape: Locked<Option<Gd<Resource>>>,
    outline: Option<Handle<MeshInstance3D>>,
}

impl<D: Relativistic> ShapeProperty<D> {
    pub fn new(node: &Gd<D::Spatial>) -> Self {
        let outline = (D::AXES == 3 && scene::in_editor()).then(|| {
            Handle::of(&scene::hide_in(&node.clone().upcast(), MeshInstance3D::new_alloc()))
        });
        Self { node: Handle::of(node), shape: Locked::default(), outline }
    }

    pub fn get<T: Inherits<Resource>>(&self) -> Option<Gd<T>> {
        self.shape.get()?.try_cast().ok()
    }

    /// A shape with no signed distance is refused. One that changes calls the node's `_reshape`.
    pub fn set(&self, shape: Option<Gd<Resource>>) {
        if let Some(refused) = shape.as_ref().filter(|it| D::primitive_of(it).is_none()) {
            let refusal = format!("shape cannot be a {}. Use {}.", refused.get_class(), D::SHAPES);
            return report::error(self.node.id(), refusal);
        }
        self.shape.watch(shape, self.node.id(), "_reshape");
    }

    pub fn redraw(&self) {
        if let Some(mut outline) = self.outline.and_then(Handle::get) {
            outline.set_mesh(self.get::<Shape3D>().and_then(|it| it.get_debug_mesh()).as_ref());
        } else if let Some(mut item) = self.canvas() {
            item.queue_redraw();
        }
    }

    pub fn draw(&self) {
        if let (Some(item), Some(mut shape)) = (self.canvas(), self.get::<Shape2D>()) {
            shape.draw(item.get_canvas_item(), OUTLINE);
        }
    }

    fn canvas(&self) -> Option<Gd<CanvasItem>> {
        Gd::try_from_instance_id(self.node.id()).ok().filter(|_| scene::in_editor())
    }
}
