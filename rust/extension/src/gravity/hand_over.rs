//! The signal that a ship belongs to another body.

use godot::prelude::*;

/// A `dominant_body_changed` that waits to be emitted.
pub struct HandOver {
    pub field: InstanceId,
    pub ship: InstanceId,
    pub from: Option<InstanceId>,
    pub to: Option<InstanceId>,
}

impl HandOver {
    /// Emits it, unless an earlier handler has removed the field or the ship, or freed the new body.
    pub fn announce(self) {
        let alive = |id| Gd::<Object>::try_from_instance_id(id).ok();
        let in_tree =
            |id| Gd::<Node>::try_from_instance_id(id).ok().filter(|it| it.is_inside_tree());
        let (Some(mut field), Some(ship)) = (in_tree(self.field), in_tree(self.ship)) else {
            return;
        };
        let (from, to) = (self.from.and_then(alive), self.to.and_then(alive));
        if to.is_some() == self.to.is_some() {
            field.emit_signal("dominant_body_changed", vslice![ship, from, to]);
        }
    }
}
