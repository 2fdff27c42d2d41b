//! `RelativisticShape2D` and `RelativisticShape3D`.

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{Shape2D, Shape3D};
use godot::prelude::*;

use super::Slot;
use crate::engine::{D2, D3};
use crate::systems::relativity::{NodeEvent, Relativistic};

/// All that a shape's node does, in either dimension.
struct Piece<D: Relativistic> {
    slot: Slot<D>,
    subtract: bool,
}

impl<D: Relativistic> Piece<D> {
    fn new(node: &Gd<D::Spatial>) -> Self {
        D::notify_local_moves(&mut node.clone(), true);
        Self { slot: Slot::new(node), subtract: false }
    }

    fn notify(&self, what: D::Notification) {
        match D::node_event(what) {
            Some(NodeEvent::Entered | NodeEvent::Left | NodeEvent::Moved) => self.slot.tell_block(),
            Some(NodeEvent::Draw) => self.slot.draw(),
            _ => {}
        }
    }

    fn warnings(&self) -> PackedStringArray {
        let advice =
            format!("It does nothing here. Put it right under a RelativisticBlock{}D.", D::AXES);
        self.slot.block().is_none().then(|| GString::from(&advice)).into_iter().collect()
    }
}

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $shape:ident) => {
        #[godot_api]
        impl $class {
            #[func]
            fn get_shape(&self) -> Option<Gd<$shape>> {
                self.member.slot.get()
            }

            #[func]
            fn set_shape(&mut self, value: Option<Gd<$shape>>) {
                self.member.slot.set(value.map(Gd::upcast));
                self.member.slot.tell_block();
            }

            #[func]
            fn get_subtract(&self) -> bool {
                self.member.subtract
            }

            #[func]
            fn set_subtract(&mut self, value: bool) {
                self.member.subtract = value;
                self.member.slot.tell_block();
            }

            #[func]
            fn _reshape(&self) {
                self.member.slot.tell_block();
            }
        }
    };
}

/// Adds a shape to the `RelativisticBlock2D` that it is right under, or cuts one from it.
///
/// It may be moved and turned, but not scaled.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct RelativisticShape2D {
    #[init(val = Piece::new(&base.to_init_gd()))]
    member: Piece<D2>,
    base: Base<Node2D>,

    /// A world boundary, circle, rectangle, capsule or convex polygon.
    #[export]
    #[var(get, set)]
    shape: PhantomVar<Option<Gd<Shape2D>>>,

    /// Cuts it from all of the block's other shapes, to make a room or a doorway.
    #[export]
    #[var(get, set)]
    subtract: PhantomVar<bool>,
}

bind_members!(RelativisticShape2D, Shape2D);

#[godot_api]
impl INode2D for RelativisticShape2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.member.notify(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.warnings()
    }
}

/// Adds a shape to the `RelativisticBlock3D` that it is right under, or cuts one from it.
///
/// It may be moved and turned, but not scaled.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct RelativisticShape3D {
    #[init(val = Piece::new(&base.to_init_gd()))]
    member: Piece<D3>,
    base: Base<Node3D>,

    /// A world boundary, sphere, box, capsule, cylinder or convex shape.
    #[export]
    #[var(get, set)]
    shape: PhantomVar<Option<Gd<Shape3D>>>,

    /// Cuts it from all of the block's other shapes, to make a room or a doorway.
    #[export]
    #[var(get, set)]
    subtract: PhantomVar<bool>,
}

bind_members!(RelativisticShape3D, Shape3D);

#[godot_api]
impl INode3D for RelativisticShape3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.member.notify(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.warnings()
    }
}
