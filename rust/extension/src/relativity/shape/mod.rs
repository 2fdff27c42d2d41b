//! A block's shapes: its own, and those of the `RelativisticShape` nodes under it.

mod nodes;

use godot::classes::object::ConnectFlags;
use godot::classes::{CanvasItem, MeshInstance3D, Shape2D, Shape3D};
use godot::prelude::*;

use crate::engine::{Handle, report, scene};
use crate::systems::relativity::Relativistic;

/// What the node of a [`Slot`] is called by when its shape changes.
const ON_CHANGE: &str = "_reshape";
/// As the editor draws a collision shape.
const OUTLINE: Color = Color::from_rgba(0.0, 0.6, 0.7, 0.42);

/// A node's `shape` property, and its outline in the editor.
pub struct Slot<D: Relativistic> {
    node: Handle<D::Spatial>,
    shape: Option<Gd<Resource>>,
    outline: Option<Handle<MeshInstance3D>>,
}

impl<D: Relativistic> Slot<D> {
    pub fn new(node: &Gd<D::Spatial>) -> Self {
        let outline = (D::AXES == 3 && scene::in_editor()).then(|| {
            Handle::of(&scene::hide_in(&node.clone().upcast(), MeshInstance3D::new_alloc()))
        });
        Self { node: Handle::of(node), shape: None, outline }
    }

    pub fn get<T: Inherits<Resource>>(&self) -> Option<Gd<T>> {
        self.shape.clone()?.try_cast().ok()
    }

    /// A class of shape that has no signed distance is refused.
    pub fn set(&mut self, shape: Option<Gd<Resource>>) {
        if let Some(refused) = shape.as_ref().filter(|it| D::primitive_of(it).is_none()) {
            let refusal = format!("shape cannot be a {}. Use {}.", refused.get_class(), D::SHAPES);
            return report::error(self.node.id(), refusal);
        }
        let Some(node) = self.node.get() else { return };
        let callable = Callable::from_object_method(&node, ON_CHANGE);
        if let Some(mut old) = std::mem::replace(&mut self.shape, shape) {
            old.disconnect("changed", &callable);
        }
        if let Some(new) = &mut self.shape {
            new.connect_flags("changed", &callable, ConnectFlags::REFERENCE_COUNTED);
        }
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

    /// The block that a `RelativisticShape` belongs to.
    fn block(&self) -> Option<Gd<Node>> {
        let parent = self.node.get()?.upcast::<Node>().get_parent()?;
        parent.is_class(&format!("RelativisticBlock{}D", D::AXES)).then_some(parent)
    }

    fn tell_block(&self) {
        self.redraw();
        self.block().map(|mut block| block.call(ON_CHANGE, &[]));
    }
}
