//! Reading what a script has returned.

use godot::prelude::*;

/// The value of a `float` or an `int`. Godot's own conversion would also take a `bool`.
pub fn number_of(value: &Variant) -> Option<f64> {
    let is_number = matches!(value.get_type(), VariantType::FLOAT | VariantType::INT);
    value.try_to_relaxed().ok().filter(|_| is_number)
}
