//! `RelativisticShape2D` and `RelativisticShape3D`.

use std::sync::Arc;

use godot::classes::{Shape2D, Shape3D};
use godot::prelude::*;

use super::block::RelativisticBlock;
use super::shape_property::ShapeProperty;
use crate::nodes::class::*;
use crate::systems::relativity::Relativistic;

/// Adds a shape to the `RelativisticBlock{N}D` that it is right under, or cuts one from it.
///
/// It may be moved and turned, but not scaled.
#[class(settings = ShapeSettings)]
pub struct RelativisticShape<D: Relativistic> {
    /// A world boundary, {circle, rectangle, capsule or convex polygon.|sphere, box, capsule,
    /// cylinder or convex shape.}
    #[export]
    #[accessors(get, set)]
    shape: Option<Gd<dim!(Shape2D, Shape3D)>>,

    /// Cuts it from all of the block's other shapes, to make a room or a doorway.
    #[export]
    subtract: bool,

    #[init(ShapeProperty::new(node))]
    shape_property: ShapeProperty<D>,
}

#[derive(Clone)]
pub struct ShapeSettings {
    subtract: bool,
}

#[methods]
impl<D: Relativistic> RelativisticShape<D> {
    fn get_shape(&self) -> Option<Gd<dim!(Shape2D, Shape3D)>> {
        self.shape_property.get()
    }

    fn set_shape(&self, shape: Option<Gd<dim!(Shape2D, Shape3D)>>) {
        self.shape_property.set(shape.map(Gd::upcast));
        self.tell_block();
    }

    #[func]
    fn _reshape(&self) {
        self.tell_block();
    }
}

impl<D: Relativistic> NodeKind<D> for RelativisticShape<D> {
    const JOINS_WORLD: bool = false;

    fn defaults() -> ShapeSettings {
        ShapeSettings { subtract: false }
    }

    fn on_edit(&self, _: &ShapeSettings) {
        self.tell_block();
    }

    fn on_event(&self, event: NodeEvent) {
        match event {
            NodeEvent::EnteredTree => {
                self.node().iter_mut().for_each(|node| D::notify_local_moves(node, true));
                self.tell_block();
            }
            NodeEvent::LeavingTree | NodeEvent::Moved | NodeEvent::MovedGlobally => {
                self.tell_block()
            }
            NodeEvent::Draw => self.shape_property.draw(),
            _ => {}
        }
    }

    fn warnings(&self) -> Vec<String> {
        let fix =
            format!("It does nothing here. Put it right under a RelativisticBlock{}D.", D::AXES);
        Vec::from_iter(self.block().is_none().then_some(fix))
    }
}

impl<D: Relativistic> RelativisticShape<D> {
    fn block(&self) -> Option<Arc<RelativisticBlock<D>>> {
        RelativisticBlock::find(self.node()?.upcast_ref::<Node>().get_parent()?.instance_id())
    }

    fn tell_block(&self) {
        self.shape_property.redraw();
        self.block().inspect(|block| block.reshape());
    }
}
