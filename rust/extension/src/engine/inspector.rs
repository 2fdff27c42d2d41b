//! What the editor shows of a node's properties.

use godot::obj::EngineBitfield;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

/// Asks the editor to fetch the node's configuration warnings again.
pub fn refresh_warnings(node: InstanceId) {
    call_later(node, "update_configuration_warnings");
}

/// Asks the editor to check again which of the node's properties it shows.
pub fn refresh_properties(node: InstanceId) {
    call_later(node, "notify_property_list_changed");
}

/// The editor answers by calling into the node, which must not be borrowed by then.
fn call_later(node: InstanceId, method: &str) {
    if super::scene::in_editor()
        && let Ok(mut node) = Gd::<Object>::try_from_instance_id(node)
    {
        node.call_deferred(method, &[]);
    }
}

/// Leaves a property out of the inspector. It is still saved.
pub fn hide(property: &mut PropertyInfo) {
    let usage = property.usage.ord() & !PropertyUsageFlags::EDITOR.ord();
    property.usage = PropertyUsageFlags::from_ord(usage);
}
