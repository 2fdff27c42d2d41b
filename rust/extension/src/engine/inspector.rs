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

/// Hides it if this is the editor, and it is one of `names`.
pub fn hide_if_among<const N: usize>(property: &mut PropertyInfo, names: [Option<&str>; N]) {
    if super::scene::in_editor() && names.contains(&Some(&property.property_name.to_string())) {
        hide(property);
    }
}

/// The entry of `options` that the integer of an enumerated `property` stands for.
pub fn choose<T: Copy>(property: &str, index: i64, options: &[(T, &str)]) -> Result<T, String> {
    let chosen = usize::try_from(index).ok().and_then(|index| options.get(index));
    chosen.map(|(option, _)| *option).ok_or_else(|| {
        let names: Vec<_> = options.iter().map(|(_, name)| *name).collect();
        format!("{property} cannot be {index}. Use {}.", names.join(" or "))
    })
}

/// The integer that stands for `option`: the inverse of [`choose`].
pub fn index_of<T: PartialEq>(option: T, options: &[(T, &str)]) -> i64 {
    options.iter().position(|(it, _)| *it == option).unwrap_or_default() as i64
}
