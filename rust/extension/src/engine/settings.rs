//! Our project settings.

use std::sync::atomic::{AtomicBool, Ordering};

use cozy_physics_core::Limits;
use godot::classes::ProjectSettings;
use godot::prelude::*;
use godot::register::info::PropertyHint;

const PIXELS_PER_METER: &str = "cozy_physics/2d/pixels_per_meter";
const USE_HELPER_THREAD: &str = "cozy_physics/common/use_helper_thread";
/// Godot's default gravity of 980 px/s² implies this.
const DEFAULT_PIXELS_PER_METER: f64 = 100.0;

/// Puts them in the Project Settings window.
pub fn declare() {
    let range = (PropertyHint::RANGE, "0.01,1000,0.01,or_greater,suffix:px/m");
    declare_one(PIXELS_PER_METER, &DEFAULT_PIXELS_PER_METER.to_variant(), range);
    declare_one(USE_HELPER_THREAD, &true.to_variant(), (PropertyHint::NONE, ""));
}

fn declare_one(name: &str, default: &Variant, (hint, hint_string): (PropertyHint, &str)) {
    let mut settings = ProjectSettings::singleton();
    if !settings.has_setting(name) {
        settings.set_setting(name, default);
    }
    settings.set_initial_value(name, default);
    settings.set_as_basic(name, true);
    let mut info = VarDictionary::new();
    info.set("name", name);
    info.set("type", default.get_type().ord());
    info.set("hint", hint.ord());
    info.set("hint_string", hint_string);
    settings.add_property_info(&info);
}

pub fn use_helper_thread() -> bool {
    ProjectSettings::singleton().get_setting_with_override(USE_HELPER_THREAD).booleanize()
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

/// The strength of the project's default gravity, or Earth's if that is zero.
pub fn project_gravity<D: super::Dimension>() -> f64 {
    let setting = ProjectSettings::singleton()
        .get_setting_with_override(&format!("physics/{}d/default_gravity", D::AXES));
    let gravity = setting.try_to_relaxed::<f64>().map(f64::abs).ok();
    gravity.filter(|it| it.is_normal()).unwrap_or(9.8 * D::units_per_meter())
}

/// The scale that defaults are made for. Scenes do not store defaults, so they must not follow the
/// project's setting.
pub fn default_units_per_meter<D: super::Dimension>() -> f64 {
    if D::AXES == 2 { DEFAULT_PIXELS_PER_METER } else { 1.0 }
}
