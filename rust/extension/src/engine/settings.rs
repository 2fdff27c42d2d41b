//! Our project settings.

use std::sync::atomic::{AtomicBool, Ordering};

use cozy_physics_core::Limits;
use godot::classes::ProjectSettings;
use godot::prelude::*;
use godot::register::info::PropertyHint;

const PIXELS_PER_METER: &str = "cozy_physics/2d/pixels_per_meter";
/// Godot's default gravity of 980 px/s² implies this.
pub const DEFAULT_PIXELS_PER_METER: f64 = 100.0;

/// Puts them in the Project Settings window.
pub fn declare() {
    let (mut settings, default) =
        (ProjectSettings::singleton(), DEFAULT_PIXELS_PER_METER.to_variant());
    if !settings.has_setting(PIXELS_PER_METER) {
        settings.set_setting(PIXELS_PER_METER, &default);
    }
    settings.set_initial_value(PIXELS_PER_METER, &default);
    settings.set_as_basic(PIXELS_PER_METER, true);
    let mut info = VarDictionary::new();
    info.set("name", PIXELS_PER_METER);
    info.set("type", VariantType::FLOAT.ord());
    info.set("hint", PropertyHint::RANGE.ord());
    info.set("hint_string", "0.01,1000,0.01,or_greater,suffix:px/m");
    settings.add_property_info(&info);
}

/// A value that is out of range is reported once, and the default stands in for it.
pub fn pixels_per_meter() -> f64 {
    static WAS_REFUSED: AtomicBool = AtomicBool::new(false);
    let value = ProjectSettings::singleton().get_setting_with_override(PIXELS_PER_METER);
    let checked = Limits::between(1e-3, 1e5)
        .check(PIXELS_PER_METER, value.try_to_relaxed().unwrap_or(f64::NAN));
    if let (false, Err(refusal)) = (WAS_REFUSED.swap(checked.is_err(), Ordering::Relaxed), checked)
    {
        godot_error!("Project settings: {refusal}");
    }
    checked.unwrap_or(DEFAULT_PIXELS_PER_METER)
}
