//! The hidden child by which a wing, a thruster or a propeller draws itself.

use godot::classes::node::InternalMode;
use godot::prelude::*;

const NAME: &str = "CozyPicture";

/// The picture of `owner`, if it has one.
pub fn of(owner: InstanceId) -> Option<Gd<Node>> {
    Gd::<Node>::try_from_instance_id(owner).ok()?.get_node_or_null(NAME)
}

/// Makes `child` the picture of an `owner` that has none. That can run a script.
pub fn add(owner: &mut Gd<Node>, mut child: Gd<Node>) {
    child.set_name(NAME);
    owner.add_child_ex(&child).internal(InternalMode::FRONT).done();
}
