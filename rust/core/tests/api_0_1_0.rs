//! Uses every public item of version 0.1.0. If this does not compile, a user's code breaks.
//! Written by `cargo xtask record-api`; do not edit it.
#![allow(dead_code, deprecated, non_snake_case, unused, clippy::all)]

#[rustfmt::skip]
mod uses {
use cozy_physics_core as api;

// api::Limits
const _: () = { fn f(it: api::Limits) { match it { api::Limits { .. } => { } } } };
const _: () = { const C: api::Limits = <api::Limits>::LENGTH; };
const _: () = { const C: api::Limits = <api::Limits>::COORDINATE; };
const _: () = { const C: api::Limits = <api::Limits>::TIME; };
const _: () = { const C: api::Limits = <api::Limits>::PERIOD; };
const _: () = { const C: api::Limits = <api::Limits>::ANGLE; };
const _: () = { const fn f(min_: f64, max_: f64) -> api::Limits { <api::Limits>::between(min_, max_) } };
const _: () = { const fn f(it: api::Limits) -> api::Limits { <api::Limits>::or_zero(it) } };
const _: () = { const fn f(it: api::Limits) -> api::Limits { <api::Limits>::or_infinity(it) } };
const _: () = { const fn f(it: api::Limits) -> api::Limits { <api::Limits>::either_sign(it) } };
const _: () = { const fn f(it: api::Limits) -> f64 { <api::Limits>::max(it) } };
const _: () = { fn f(it: api::Limits, setting_: &'static str, value_: f64) -> std::result::Result<f64, api::OutOfRange> { <api::Limits>::check(it, setting_, value_) } };
const _: () = { fn f(it: api::Limits, setting_: &'static str, vector_: glam::DVec3) -> std::result::Result<glam::DVec3, api::OutOfRange> { <api::Limits>::check_each(it, setting_, vector_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::fmt::Display>(_: It) {} fn f(it: api::Limits) { has(it) } };

// api::OutOfRange
const _: () = { fn f(it: api::OutOfRange) { match it { api::OutOfRange { setting, value, limits, .. } => { let _: &'static str = setting; let _: f64 = value; let _: api::Limits = limits; } } } };
const _: () = { fn has<It: std::convert::From<api::OutOfRange>>(_: It) {} fn f(it: std::string::String) { has(it) } };
const _: () = { fn has<It: std::convert::From<api::OutOfRange>>(_: It) {} fn f(it: api::relativity::ShapeError) { has(it) } };
const _: () = { fn has<It: std::convert::From<api::OutOfRange>>(_: It) {} fn f(it: api::saving::LoadError) { has(it) } };
const _: () = { fn has<It: std::convert::From<api::OutOfRange>>(_: It) {} fn f(it: api::surface::EditError) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::error::Error + std::fmt::Display>(_: It) {} fn f(it: api::OutOfRange) { has(it) } };

// api::aero::Airfoil
const _: () = { fn f(it: api::aero::Airfoil) { match it { api::aero::Airfoil { .. } => { } } } };
const _: () = { fn f<'s>(it: &'s api::aero::Airfoil, angle_: f64) -> api::aero::Coefficients { <api::aero::Airfoil>::at(it, angle_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::default::Default>(_: It) {} fn f(it: api::aero::Airfoil) { has(it) } };

// api::aero::Atmosphere
const _: () = { fn f(it: api::aero::Atmosphere) { match it { api::aero::Atmosphere { model, density, scale_height, height, wind, gust_strength, gust_size, gust_seed, .. } => { let _: api::aero::AtmosphereModel = model; let _: f64 = density; let _: f64 = scale_height; let _: f64 = height; let _: glam::DVec3 = wind; let _: f64 = gust_strength; let _: f64 = gust_size; let _: i64 = gust_seed; } } } };
const _: () = { fn f(units_per_meter_: f64) -> api::aero::Atmosphere { <api::aero::Atmosphere>::earth(units_per_meter_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Atmosphere) -> std::result::Result<(), api::OutOfRange> { <api::aero::Atmosphere>::validate(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::Atmosphere, ground_: &api::aero::Ground, point_: glam::DVec3, units_per_meter_: f64) -> f64 { <api::aero::Atmosphere>::density_at(it, ground_, point_, units_per_meter_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::Atmosphere) { has(it) } };

// api::aero::AtmosphereModel
const _: () = { fn f(it: api::aero::AtmosphereModel) { match it { api::aero::AtmosphereModel::Standard => {} api::aero::AtmosphereModel::Exponential => {} api::aero::AtmosphereModel::Uniform => {} _ => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>(_: It) {} fn f(it: api::aero::AtmosphereModel) { has(it) } };

// api::aero::Body
const _: () = { fn f(it: api::aero::Body) { match it { api::aero::Body { origin, axes, centre, motion, mass, inertia, gravity, is_asleep, .. } => { let _: glam::DVec3 = origin; let _: glam::DMat3 = axes; let _: glam::DVec3 = centre; let _: api::aero::Twist = motion; let _: f64 = mass; let _: api::aero::Inertia = inertia; let _: glam::DVec3 = gravity; let _: bool = is_asleep; } } } };
const _: () = { fn f(mass_: f64) -> api::aero::Body { <api::aero::Body>::new(mass_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Body, point_: glam::DVec3) -> glam::DVec3 { <api::aero::Body>::globalise(it, point_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::Body) { has(it) } };

// api::aero::Coefficients
const _: () = { fn f(it: api::aero::Coefficients) { match it { api::aero::Coefficients { lift, drag, moment, .. } => { let _: f64 = lift; let _: f64 = drag; let _: f64 = moment; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::Coefficients) { has(it) } };

// api::aero::Controls
const _: () = { fn f(it: api::aero::Controls) { match it { api::aero::Controls { flap, aileron } => { let _: f64 = flap; let _: f64 = aileron; } } } };
const _: () = { fn f<'s>(it: &'s api::aero::Controls) -> std::result::Result<(), api::OutOfRange> { <api::aero::Controls>::validate(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::Controls) { has(it) } };

// api::aero::Craft
const _: () = { fn f(it: api::aero::Craft) { match it { api::aero::Craft { wings, hulls, pilot, .. } => { let _: std::vec::Vec<api::aero::MountedWing> = wings; let _: std::vec::Vec<api::aero::Hull> = hulls; let _: std::option::Option<std::boxed::Box<api::aero::Pilot>> = pilot; } } } };
const _: () = { fn f<'s>(it: &'s mut api::aero::Craft, body_: &api::aero::Body) -> () { <api::aero::Craft>::refit(it, body_) } };
const _: () = { fn f<'s>(it: &'s mut api::aero::Craft) -> () { <api::aero::Craft>::forget_motion(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::Craft) -> f64 { <api::aero::Craft>::reach(it) } };
const _: () = { fn f<'s>(it: &'s mut api::aero::Craft, body_: &api::aero::Body, weather_: &api::aero::Weather, steps_: api::aero::Steps) -> api::aero::Verdict { <api::aero::Craft>::step(it, body_, weather_, steps_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Craft, wing_: usize, body_: &api::aero::Body, weather_: &api::aero::Weather, lag_: f64) -> api::aero::WingReading { <api::aero::Craft>::read_wing(it, wing_, body_, weather_, lag_) } };
const _: () = { fn f<'s>(it: &'s mut api::aero::Craft, hull_: usize, body_: &api::aero::Body, weather_: &api::aero::Weather) -> f64 { <api::aero::Craft>::submerged_fraction(it, hull_, body_, weather_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default>(_: It) {} fn f(it: api::aero::Craft) { has(it) } };

// api::aero::DENSITY
const _: () = { const C: api::Limits = api::aero::DENSITY; };

// api::aero::Drag
const _: () = { fn f(it: api::aero::Drag) { match it { api::aero::Drag { .. } => { } } } };
const _: () = { fn f(craft_: &api::aero::Craft, body_: &api::aero::Body, weather_: &api::aero::Weather) -> std::option::Option<api::aero::Drag> { <api::aero::Drag>::of(craft_, body_, weather_) } };
const _: () = { fn f(area_per_mass_: f64, weather_: &api::aero::Weather) -> std::option::Option<api::aero::Drag> { <api::aero::Drag>::of_ball(area_per_mass_, weather_) } };
const _: () = { fn f(it: api::aero::Drag, frame_: &api::frame::Frame) -> api::aero::Drag { <api::aero::Drag>::out_of(it, frame_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::aero::Drag) { has(it) } };

// api::aero::Glide
const _: () = { fn f(it: api::aero::Glide) { match it { api::aero::Glide { speed, ratio, .. } => { let _: f64 = speed; let _: f64 = ratio; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::Glide) { has(it) } };

// api::aero::Ground
const _: () = { fn f(it: api::aero::Ground) { match it { api::aero::Ground { .. } => { } } } };
const _: () = { fn f(origin_: glam::DVec3, up_: glam::DVec3) -> api::aero::Ground { <api::aero::Ground>::flat(origin_, up_) } };
const _: () = { fn f(snapshot_: &api::gravity::Snapshot, body_: usize, flat_up_: glam::DVec3) -> api::aero::Ground { <api::aero::Ground>::planet(snapshot_, body_, flat_up_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Ground, frame_: &api::frame::Frame) -> api::aero::Ground { <api::aero::Ground>::seen_in(it, frame_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Ground, point_: glam::DVec3) -> (f64, glam::DVec3) { <api::aero::Ground>::height_and_up(it, point_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::Ground) { has(it) } };

// api::aero::Hull
const _: () = { fn f(it: api::aero::Hull) { match it { api::aero::Hull { .. } => { } } } };
const _: () = { fn f<'s>(it: &'s mut api::aero::Hull, settings_: &api::aero::HullSettings, solids_: &[api::aero::Solid], pose_: glam::DAffine3, mass_: f64, weather_: &api::aero::Weather) -> () { <api::aero::Hull>::refit(it, settings_, solids_, pose_, mass_, weather_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Hull) -> f64 { <api::aero::Hull>::displaced_volume(it) } };
const _: () = { fn f<'s>(it: &'s mut api::aero::Hull) -> impl std::iter::Iterator<Item = (&'s api::aero::Solid, &'s mut api::aero::Swell)> { <api::aero::Hull>::swells(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default>(_: It) {} fn f(it: api::aero::Hull) { has(it) } };

// api::aero::HullSettings
const _: () = { fn f(it: api::aero::HullSettings) { match it { api::aero::HullSettings { drag_coefficient, reference_area, drag_scale, angular_drag, density, bob_damping, .. } => { let _: f64 = drag_coefficient; let _: f64 = reference_area; let _: glam::DVec3 = drag_scale; let _: f64 = angular_drag; let _: f64 = density; let _: f64 = bob_damping; } } } };
const _: () = { fn f<'s>(it: &'s api::aero::HullSettings) -> std::result::Result<(), api::OutOfRange> { <api::aero::HullSettings>::validate(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::default::Default>(_: It) {} fn f(it: api::aero::HullSettings) { has(it) } };

// api::aero::Inertia
const _: () = { fn f(it: api::aero::Inertia) { match it { api::aero::Inertia { .. } => { } } } };
const _: () = { fn f(inverse_: glam::DMat3) -> api::aero::Inertia { <api::aero::Inertia>::from_inverse(inverse_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::default::Default>(_: It) {} fn f(it: api::aero::Inertia) { has(it) } };

// api::aero::Lean
const _: () = { fn f(it: api::aero::Lean) { match it { api::aero::Lean { .. } => { } } } };
const _: () = { fn f<'s>(it: &'s mut api::aero::Lean, settings_: &api::aero::PilotSettings, craft_: &api::aero::Craft, _body__rest__: (&api::aero::Body, glam::DMat3), weather_: &api::aero::Weather, step_: f64) -> std::option::Option<glam::DMat3> { <api::aero::Lean>::advance(it, settings_, craft_, _body__rest__, weather_, step_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Lean) -> glam::DVec3 { <api::aero::Lean>::stick(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default>(_: It) {} fn f(it: api::aero::Lean) { has(it) } };

// api::aero::MountedWing
const _: () = { fn f(it: api::aero::MountedWing) { match it { api::aero::MountedWing { controls, travel, height, downwash, swell, .. } => { let _: api::aero::Controls = controls; let _: f64 = travel; let _: f64 = height; let _: glam::DVec3 = downwash; let _: api::aero::Swell = swell; } } } };
const _: () = { fn f(wing_: std::sync::Arc<api::aero::Wing>, position_: glam::DVec3, axes_: glam::DMat3) -> api::aero::MountedWing { <api::aero::MountedWing>::new(wing_, position_, axes_) } };
const _: () = { fn f<'s>(it: &'s api::aero::MountedWing) -> &'s std::sync::Arc<api::aero::Wing> { <api::aero::MountedWing>::wing(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::MountedWing) -> api::aero::Controls { <api::aero::MountedWing>::deflection(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::MountedWing) -> (glam::DVec3, f64) { <api::aero::MountedWing>::extent(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::aero::MountedWing) { has(it) } };

// api::aero::Ocean
const _: () = { fn f(it: api::aero::Ocean) { match it { api::aero::Ocean { density, level, current, wave_reach, .. } => { let _: f64 = density; let _: f64 = level; let _: glam::DVec3 = current; let _: f64 = wave_reach; } } } };
const _: () = { fn f() -> api::aero::Ocean { <api::aero::Ocean>::fresh() } };
const _: () = { fn f<'s>(it: &'s api::aero::Ocean) -> std::result::Result<(), api::OutOfRange> { <api::aero::Ocean>::validate(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::Ocean) { has(it) } };

// api::aero::Performance
const _: () = { fn f(it: api::aero::Performance) { match it { api::aero::Performance { stall_speed, best_glide, trim, neutral_point, static_margin, .. } => { let _: f64 = stall_speed; let _: api::aero::Glide = best_glide; let _: std::option::Option<api::aero::Glide> = trim; let _: glam::DVec3 = neutral_point; let _: f64 = static_margin; } } } };
const _: () = { fn f(craft_: &api::aero::Craft, body_: &api::aero::Body, trial_: &api::aero::Trial) -> std::option::Option<api::aero::Performance> { <api::aero::Performance>::of(craft_, body_, trial_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::Performance) { has(it) } };

// api::aero::Pilot
const _: () = { fn f(it: api::aero::Pilot) { match it { api::aero::Pilot { .. } => { } } } };
const _: () = { fn f(settings_: api::aero::PilotSettings, axes_: glam::DMat3) -> api::aero::Pilot { <api::aero::Pilot>::new(settings_, axes_) } };
const _: () = { fn f<'s>(it: &'s mut api::aero::Pilot, axes_: glam::DMat3) -> () { <api::aero::Pilot>::set_axes(it, axes_) } };
const _: () = { fn f<'s>(it: &'s mut api::aero::Pilot, settings_: api::aero::PilotSettings, wings_: &mut [api::aero::MountedWing]) -> () { <api::aero::Pilot>::set(it, settings_, wings_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Pilot) -> glam::DVec3 { <api::aero::Pilot>::stick(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::Pilot) -> glam::DVec3 { <api::aero::Pilot>::weight_offset(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::aero::Pilot) { has(it) } };

// api::aero::PilotSettings
const _: () = { fn f(it: api::aero::PilotSettings) { match it { api::aero::PilotSettings { pitch, roll, yaw, steering, weight_share, weight_travel, assist_enabled, assist_direction, assist_up, assist_response, .. } => { let _: f64 = pitch; let _: f64 = roll; let _: f64 = yaw; let _: api::aero::Steering = steering; let _: f64 = weight_share; let _: f64 = weight_travel; let _: bool = assist_enabled; let _: glam::DVec3 = assist_direction; let _: glam::DVec3 = assist_up; let _: f64 = assist_response; } } } };
const _: () = { fn f(units_per_meter_: f64) -> api::aero::PilotSettings { <api::aero::PilotSettings>::new(units_per_meter_) } };
const _: () = { fn f<'s>(it: &'s api::aero::PilotSettings) -> std::result::Result<(), api::OutOfRange> { <api::aero::PilotSettings>::validate(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::PilotSettings) { has(it) } };

// api::aero::Planform
const _: () = { fn f(it: api::aero::Planform) { match it { api::aero::Planform::Elliptical => {} api::aero::Planform::Tapered => {} api::aero::Planform::Delta => {} _ => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>(_: It) {} fn f(it: api::aero::Planform) { has(it) } };

// api::aero::PolarError
const _: () = { fn f(it: api::aero::PolarError) { match it { api::aero::PolarError { line, .. } => { let _: std::option::Option<usize> = line; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::error::Error + std::fmt::Display>(_: It) {} fn f(it: api::aero::PolarError) { has(it) } };

// api::aero::Polars
const _: () = { fn f(it: api::aero::Polars) { match it { api::aero::Polars { .. } => { } } } };
const _: () = { const C: usize = <api::aero::Polars>::MAX_BYTES; };
const _: () = { fn f(file_: &[u8]) -> std::result::Result<api::aero::Polars, api::aero::PolarError> { <api::aero::Polars>::read(file_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Polars) -> impl std::iter::Iterator<Item = f64> { <api::aero::Polars>::reynolds_numbers(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::Polars, reynolds_number_: f64) -> api::aero::Airfoil { <api::aero::Polars>::airfoil(it, reynolds_number_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::fmt::Display>(_: It) {} fn f(it: api::aero::Polars) { has(it) } };

// api::aero::Rib
const _: () = { fn f(it: api::aero::Rib) { match it { api::aero::Rib { position, axes, chord, .. } => { let _: glam::DVec3 = position; let _: glam::DMat3 = axes; let _: f64 = chord; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::Rib) { has(it) } };

// api::aero::SEA_LEVEL_DENSITY
const _: () = { const C: f64 = api::aero::SEA_LEVEL_DENSITY; };

// api::aero::SIZE
const _: () = { const C: api::Limits = api::aero::SIZE; };

// api::aero::SPEED
const _: () = { const C: api::Limits = api::aero::SPEED; };

// api::aero::Solid
const _: () = { fn f(it: api::aero::Solid) { match it { api::aero::Solid { .. } => { } } } };
const _: () = { const C: usize = <api::aero::Solid>::MAX_TRIANGLES; };
const _: () = { fn f(size_: glam::DVec3) -> std::result::Result<api::aero::Solid, api::aero::SolidError> { <api::aero::Solid>::cuboid(size_) } };
const _: () = { fn f(size_: glam::DVec3) -> std::result::Result<api::aero::Solid, api::aero::SolidError> { <api::aero::Solid>::ellipsoid(size_) } };
const _: () = { fn f(radius_: f64, height_: f64) -> std::result::Result<api::aero::Solid, api::aero::SolidError> { <api::aero::Solid>::cylinder(radius_, height_) } };
const _: () = { fn f(radius_: f64, height_: f64) -> std::result::Result<api::aero::Solid, api::aero::SolidError> { <api::aero::Solid>::capsule(radius_, height_) } };
const _: () = { fn f(points_: &[glam::DVec3]) -> std::result::Result<api::aero::Solid, api::aero::SolidError> { <api::aero::Solid>::convex(points_) } };
const _: () = { fn f(triangles_: &[[glam::DVec3; 3]]) -> std::result::Result<api::aero::Solid, api::aero::SolidError> { <api::aero::Solid>::mesh(triangles_) } };
const _: () = { fn f(edges_: &[[glam::DVec2; 2]], depth_: f64) -> std::result::Result<api::aero::Solid, api::aero::SolidError> { <api::aero::Solid>::prism(edges_, depth_) } };
const _: () = { fn f(corners_: &[glam::DVec2], depth_: f64) -> std::result::Result<api::aero::Solid, api::aero::SolidError> { <api::aero::Solid>::polygon(corners_, depth_) } };
const _: () = { fn f(radius_: f64, height_: f64, depth_: f64) -> std::result::Result<api::aero::Solid, api::aero::SolidError> { <api::aero::Solid>::stadium(radius_, height_, depth_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Solid, pose_: glam::DAffine3) -> std::result::Result<api::aero::Solid, api::aero::SolidError> { <api::aero::Solid>::posed(it, pose_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Solid) -> f64 { <api::aero::Solid>::volume(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::Solid) -> glam::DVec3 { <api::aero::Solid>::centroid(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::Solid, direction_: glam::DVec3) -> f64 { <api::aero::Solid>::reach_along(it, direction_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::Solid) { has(it) } };

// api::aero::SolidError
const _: () = { fn f(it: api::aero::SolidError) { match it { api::aero::SolidError::TooLarge => {} api::aero::SolidError::Open => {} api::aero::SolidError::Flat => {} _ => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::error::Error + std::fmt::Display>(_: It) {} fn f(it: api::aero::SolidError) { has(it) } };

// api::aero::Steering
const _: () = { fn f(it: api::aero::Steering) { match it { api::aero::Steering::Surfaces => {} api::aero::Steering::Weight => {} _ => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>(_: It) {} fn f(it: api::aero::Steering) { has(it) } };

// api::aero::Steps
const _: () = { fn f(it: api::aero::Steps) { match it { api::aero::Steps { last, next } => { let _: f64 = last; let _: f64 = next; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::Steps) { has(it) } };

// api::aero::Swell
const _: () = { fn f(it: api::aero::Swell) { match it { api::aero::Swell { .. } => { } } } };
const _: () = { fn f(centre_: glam::DVec3, arms_: [glam::DVec3; 2], height_at_: impl std::ops::FnMut(glam::DVec3, f64) -> f64) -> api::aero::Swell { <api::aero::Swell>::measure(centre_, arms_, height_at_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::Swell) { has(it) } };

// api::aero::Trial
const _: () = { fn f(it: api::aero::Trial) { match it { api::aero::Trial { density, gravity, units_per_meter, up, wakes, .. } => { let _: f64 = density; let _: f64 = gravity; let _: f64 = units_per_meter; let _: glam::DVec3 = up; let _: std::vec::Vec<(usize, usize)> = wakes; } } } };
const _: () = { fn f(units_per_meter_: f64, up_: glam::DVec3) -> api::aero::Trial { <api::aero::Trial>::earth(units_per_meter_, up_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::Trial) { has(it) } };

// api::aero::Twist
const _: () = { fn f(it: api::aero::Twist) { match it { api::aero::Twist { linear, angular } => { let _: glam::DVec3 = linear; let _: glam::DVec3 = angular; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::ops::Add<Output = api::aero::Twist> + std::ops::AddAssign + std::ops::Sub<Output = api::aero::Twist> + std::ops::Mul<f64, Output = api::aero::Twist>>(_: It) {} fn f(it: api::aero::Twist) { has(it) } };

// api::aero::Verdict
const _: () = { fn f(it: api::aero::Verdict) { match it { api::aero::Verdict { wrench, dozes_off, .. } => { let _: api::aero::Wrench = wrench; let _: bool = dozes_off; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::Verdict) { has(it) } };

// api::aero::Waterline
const _: () = { fn f(it: api::aero::Waterline) { match it { api::aero::Waterline { pieces, centre_of_buoyancy, draught, .. } => { let _: std::vec::Vec<[glam::DVec3; 2]> = pieces; let _: glam::DVec3 = centre_of_buoyancy; let _: f64 = draught; } } } };
const _: () = { fn f(hulls_: &[api::aero::Hull], up_: glam::DVec3, volume_: f64) -> std::option::Option<api::aero::Waterline> { <api::aero::Waterline>::of(hulls_, up_, volume_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::Waterline) { has(it) } };

// api::aero::Weather
const _: () = { fn f(it: api::aero::Weather) { match it { api::aero::Weather { .. } => { } } } };
const _: () = { fn f(plane_: api::orbit::Plane, units_per_meter_: f64) -> api::aero::Weather { <api::aero::Weather>::new(plane_, units_per_meter_) } };
const _: () = { fn f<'s>(it: &'s mut api::aero::Weather, time_: f64) -> () { <api::aero::Weather>::clear(it, time_) } };
const _: () = { fn f<'s>(it: &'s mut api::aero::Weather, settings_: api::aero::Atmosphere, ground_: api::aero::Ground) -> () { <api::aero::Weather>::add_atmosphere(it, settings_, ground_) } };
const _: () = { fn f<'s>(it: &'s mut api::aero::Weather, settings_: api::aero::Ocean, ground_: api::aero::Ground) -> () { <api::aero::Weather>::add_ocean(it, settings_, ground_) } };
const _: () = { fn f<'s>(it: &'s mut api::aero::Weather, settings_: api::aero::Zone, pose_: glam::DAffine3) -> () { <api::aero::Weather>::add_zone(it, settings_, pose_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Weather) -> f64 { <api::aero::Weather>::time(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::Weather, atmosphere_: usize, point_: glam::DVec3) -> f64 { <api::aero::Weather>::density_of(it, atmosphere_, point_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Weather, atmosphere_: usize, point_: glam::DVec3) -> glam::DVec3 { <api::aero::Weather>::air_velocity(it, atmosphere_, point_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Weather, ocean_: usize, point_: glam::DVec3) -> glam::DVec3 { <api::aero::Weather>::water_velocity(it, ocean_, point_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Weather, ocean_: usize, point_: glam::DVec3) -> (f64, glam::DVec3) { <api::aero::Weather>::depth_and_up(it, ocean_, point_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Weather, point_: glam::DVec3, reach_: f64) -> std::option::Option<usize> { <api::aero::Weather>::ocean_near(it, point_, reach_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Weather, point_: glam::DVec3) -> f64 { <api::aero::Weather>::air_density_at(it, point_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Weather) -> impl std::iter::Iterator<Item = (usize, f64)> { <api::aero::Weather>::sea_levels(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::Weather) -> impl std::iter::Iterator<Item = (usize, f64)> { <api::aero::Weather>::air_levels(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::Weather) -> f64 { <api::aero::Weather>::units_per_meter(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::Weather) -> f64 { <api::aero::Weather>::density_scale(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::aero::Weather) { has(it) } };

// api::aero::Wing
const _: () = { fn f(it: api::aero::Wing) { match it { api::aero::Wing { .. } => { } } } };
const _: () = { fn f(shape_: api::aero::WingShape, airfoil_: std::option::Option<&std::sync::Arc<api::aero::Airfoil>>) -> std::result::Result<api::aero::Wing, api::OutOfRange> { <api::aero::Wing>::new(shape_, airfoil_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Wing) -> &'s api::aero::WingShape { <api::aero::Wing>::shape(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::Wing, motion_: api::aero::Twist, density_: f64, controls_: api::aero::Controls) -> api::aero::Wrench { <api::aero::Wing>::sample(it, motion_, density_, controls_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::aero::Wing) { has(it) } };

// api::aero::WingReading
const _: () = { fn f(it: api::aero::WingReading) { match it { api::aero::WingReading { lift, drag, velocity, angle_of_attack, is_stalled, .. } => { let _: glam::DVec3 = lift; let _: glam::DVec3 = drag; let _: glam::DVec3 = velocity; let _: f64 = angle_of_attack; let _: bool = is_stalled; } } } };
const _: () = { fn f<'s>(it: &'s api::aero::WingReading, point_: glam::DVec3) -> glam::DVec3 { <api::aero::WingReading>::downwash_at(it, point_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::WingReading) { has(it) } };

// api::aero::WingShape
const _: () = { fn f(it: api::aero::WingShape) { match it { api::aero::WingShape { span, chord, planform, taper, sweep, dihedral, twist, camber, zero_lift_drag, span_efficiency, flap_chord, vortex_lift, .. } => { let _: f64 = span; let _: f64 = chord; let _: api::aero::Planform = planform; let _: f64 = taper; let _: f64 = sweep; let _: f64 = dihedral; let _: f64 = twist; let _: f64 = camber; let _: f64 = zero_lift_drag; let _: f64 = span_efficiency; let _: f64 = flap_chord; let _: bool = vortex_lift; } } } };
const _: () = { fn f(span_: f64, chord_: f64) -> api::aero::WingShape { <api::aero::WingShape>::new(span_, chord_) } };
const _: () = { fn f<'s>(it: &'s api::aero::WingShape) -> std::result::Result<(), api::OutOfRange> { <api::aero::WingShape>::validate(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::WingShape) -> f64 { <api::aero::WingShape>::area(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::WingShape) -> f64 { <api::aero::WingShape>::aspect_ratio(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::WingShape, station_: f64) -> api::aero::Rib { <api::aero::WingShape>::rib(it, station_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::WingShape) { has(it) } };

// api::aero::Wrench
const _: () = { fn f(it: api::aero::Wrench) { match it { api::aero::Wrench { force, torque } => { let _: glam::DVec3 = force; let _: glam::DVec3 = torque; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::ops::Add<Output = api::aero::Wrench> + std::ops::AddAssign + std::ops::Sub<Output = api::aero::Wrench> + std::ops::Mul<f64, Output = api::aero::Wrench>>(_: It) {} fn f(it: api::aero::Wrench) { has(it) } };

// api::aero::Zone
const _: () = { fn f(it: api::aero::Zone) { match it { api::aero::Zone { kind, speed, radius, height, softness, period, .. } => { let _: api::aero::ZoneKind = kind; let _: f64 = speed; let _: f64 = radius; let _: f64 = height; let _: f64 = softness; let _: f64 = period; } } } };
const _: () = { fn f(units_per_meter_: f64) -> api::aero::Zone { <api::aero::Zone>::thermal(units_per_meter_) } };
const _: () = { fn f<'s>(it: &'s api::aero::Zone) -> std::result::Result<(), api::OutOfRange> { <api::aero::Zone>::validate(it) } };
const _: () = { fn f<'s>(it: &'s api::aero::Zone, pose_: glam::DAffine3, time_: f64, point_: glam::DVec3) -> glam::DVec3 { <api::aero::Zone>::velocity_at(it, pose_, time_, point_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::aero::Zone) { has(it) } };

// api::aero::ZoneKind
const _: () = { fn f(it: api::aero::ZoneKind) { match it { api::aero::ZoneKind::Thermal => {} api::aero::ZoneKind::Updraught => {} api::aero::ZoneKind::Gust => {} _ => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>(_: It) {} fn f(it: api::aero::ZoneKind) { has(it) } };

// api::aero::lift_slope::helmbold
const _: () = { fn f(section_slope_: f64, aspect_ratio_: f64) -> f64 { api::aero::lift_slope::helmbold(section_slope_, aspect_ratio_) } };

// api::aero::lift_slope::kuchemann
const _: () = { fn f(section_slope_: f64, aspect_ratio_: f64, sweep_: f64) -> f64 { api::aero::lift_slope::kuchemann(section_slope_, aspect_ratio_, sweep_) } };

// api::aero::lift_slope::prandtl
const _: () = { fn f(section_slope_: f64, aspect_ratio_: f64) -> f64 { api::aero::lift_slope::prandtl(section_slope_, aspect_ratio_) } };

// api::belt::Belt
const _: () = { fn f(it: api::belt::Belt) { match it { api::belt::Belt { .. } => { } } } };
const _: () = { fn f(layout_: &api::belt::BeltLayout, system_: &api::gravity::System, host_: usize, time_: f64) -> api::belt::Belt { <api::belt::Belt>::new(layout_, system_, host_, time_) } };
const _: () = { fn f<'s>(it: &'s api::belt::Belt) -> usize { <api::belt::Belt>::count(it) } };
const _: () = { fn f<'s>(it: &'s api::belt::Belt) -> impl std::iter::Iterator<Item = glam::DVec3> { <api::belt::Belt>::offsets(it) } };
const _: () = { fn f<'s>(it: &'s api::belt::Belt, rows_: &mut [[f32; 4]], axes_: usize) -> f32 { <api::belt::Belt>::write_offsets(it, rows_, axes_) } };
const _: () = { fn f<'s>(it: &'s api::belt::Belt, index_: usize) -> std::option::Option<(glam::DVec3, glam::DVec3)> { <api::belt::Belt>::particle(it, index_) } };
const _: () = { fn f<'s>(it: &'s mut api::belt::Belt, snapshot_: &mut api::gravity::Snapshot, host_: usize, time_: f64) -> () { <api::belt::Belt>::advance(it, snapshot_, host_, time_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default>(_: It) {} fn f(it: api::belt::Belt) { has(it) } };

// api::belt::BeltLayout
const _: () = { fn f(it: api::belt::BeltLayout) { match it { api::belt::BeltLayout { count, inner_radius, outer_radius, scatter, arc_center, arc_length, seed, .. } => { let _: i64 = count; let _: f64 = inner_radius; let _: f64 = outer_radius; let _: f64 = scatter; let _: f64 = arc_center; let _: f64 = arc_length; let _: i64 = seed; } } } };
const _: () = { fn f<'s>(it: &'s api::belt::BeltLayout, host_radius_: f64) -> [f64; 2] { <api::belt::BeltLayout>::radii(it, host_radius_) } };
const _: () = { fn f<'s>(it: &'s api::belt::BeltLayout) -> std::result::Result<(), api::OutOfRange> { <api::belt::BeltLayout>::validate(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::default::Default>(_: It) {} fn f(it: api::belt::BeltLayout) { has(it) } };

// api::frame::Follow
const _: () = { fn f(it: api::frame::Follow) { match it { api::frame::Follow { distance, top_speed } => { let _: f64 = distance; let _: f64 = top_speed; } } } };
const _: () = { fn f<'s>(it: &'s api::frame::Follow, snapshot_: &api::gravity::Snapshot, current_: &api::frame::Mooring, focus_: &api::frame::Followed) -> std::option::Option<api::frame::Mooring> { <api::frame::Follow>::steer(it, snapshot_, current_, focus_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::frame::Follow) { has(it) } };

// api::frame::Followed
const _: () = { fn f(it: api::frame::Followed) { match it { api::frame::Followed { position, velocity, body, has_landed } => { let _: glam::DVec3 = position; let _: glam::DVec3 = velocity; let _: std::option::Option<usize> = body; let _: bool = has_landed; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::frame::Followed) { has(it) } };

// api::frame::Frame
const _: () = { fn f(it: api::frame::Frame) { match it { api::frame::Frame { origin, orientation, spin, spin_rate } => { let _: api::orbit::Motion = origin; let _: glam::DQuat = orientation; let _: glam::DVec3 = spin; let _: glam::DVec3 = spin_rate; } } } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame, state_: &api::frame::RigidState, lag_: f64) -> api::frame::RigidState { <api::frame::Frame>::state_out(it, state_, lag_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame, state_: &api::frame::RigidState, lag_: f64) -> api::frame::RigidState { <api::frame::Frame>::state_in(it, state_, lag_) } };
const _: () = { const C: api::frame::Frame = <api::frame::Frame>::IDENTITY; };
const _: () = { const fn f(origin_: api::orbit::Motion) -> api::frame::Frame { <api::frame::Frame>::riding(origin_) } };
const _: () = { fn f(snapshot_: &api::gravity::Snapshot, body_: usize) -> api::frame::Frame { <api::frame::Frame>::ground(snapshot_, body_) } };
const _: () = { fn f(system_: &api::gravity::System, body_: usize, time_: f64) -> api::frame::Frame { <api::frame::Frame>::ground_at(system_, body_, time_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame, seconds_: f64) -> api::frame::Frame { <api::frame::Frame>::after(it, seconds_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame) -> glam::DAffine3 { <api::frame::Frame>::pose(it) } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame, vector_: glam::DVec3) -> glam::DVec3 { <api::frame::Frame>::vector_out(it, vector_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame, vector_: glam::DVec3) -> glam::DVec3 { <api::frame::Frame>::vector_in(it, vector_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame, point_: glam::DVec3) -> glam::DVec3 { <api::frame::Frame>::point_out(it, point_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame, point_: glam::DVec3) -> glam::DVec3 { <api::frame::Frame>::point_in(it, point_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame, pose_: glam::DAffine3) -> glam::DAffine3 { <api::frame::Frame>::pose_out(it, pose_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame, pose_: glam::DAffine3) -> glam::DAffine3 { <api::frame::Frame>::pose_in(it, pose_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame, point_: glam::DVec3) -> glam::DVec3 { <api::frame::Frame>::velocity_at(it, point_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame, motion_: api::orbit::Motion) -> api::orbit::Motion { <api::frame::Frame>::motion_out(it, motion_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame, motion_: api::orbit::Motion) -> api::orbit::Motion { <api::frame::Frame>::motion_in(it, motion_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame, inner_: &api::frame::Frame) -> api::frame::Frame { <api::frame::Frame>::frame_out(it, inner_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame, outer_: &api::frame::Frame) -> api::frame::Frame { <api::frame::Frame>::frame_in(it, outer_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame, point_: glam::DVec3, velocity_: glam::DVec3, outer_: glam::DVec3) -> glam::DVec3 { <api::frame::Frame>::apparent(it, point_, velocity_, outer_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Frame, point_: glam::DVec3, stored_: glam::DVec3, outer_: glam::DVec3, lag_: f64) -> glam::DVec3 { <api::frame::Frame>::apparent_after(it, point_, stored_, outer_, lag_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::default::Default>(_: It) {} fn f(it: api::frame::Frame) { has(it) } };

// api::frame::Mooring
const _: () = { fn f(it: api::frame::Mooring) { match it { api::frame::Mooring { .. } => { } } } };
const _: () = { fn f(body_: usize) -> api::frame::Mooring { <api::frame::Mooring>::at_centre(body_) } };
const _: () = { fn f(snapshot_: &api::gravity::Snapshot, body_: usize, orientation_: glam::DQuat, shown_at_: glam::DVec3) -> api::frame::Mooring { <api::frame::Mooring>::on_ground(snapshot_, body_, orientation_, shown_at_) } };
const _: () = { fn f(snapshot_: &api::gravity::Snapshot, body_: std::option::Option<usize>, orientation_: glam::DQuat, position_: glam::DVec3, velocity_: glam::DVec3) -> api::frame::Mooring { <api::frame::Mooring>::adrift(snapshot_, body_, orientation_, position_, velocity_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Mooring) -> std::option::Option<usize> { <api::frame::Mooring>::body(it) } };
const _: () = { fn f<'s>(it: &'s api::frame::Mooring) -> bool { <api::frame::Mooring>::rotates(it) } };
const _: () = { fn f<'s>(it: &'s api::frame::Mooring, system_: &api::gravity::System, body_: usize) -> bool { <api::frame::Mooring>::holds_still(it, system_, body_) } };
const _: () = { fn f(it: api::frame::Mooring, body_: usize) -> api::frame::Mooring { <api::frame::Mooring>::renumbered(it, body_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Mooring, snapshot_: &api::gravity::Snapshot) -> api::frame::Mooring { <api::frame::Mooring>::cast_off(it, snapshot_) } };
const _: () = { fn f(it: api::frame::Mooring, seconds_: f64) -> api::frame::Mooring { <api::frame::Mooring>::delayed(it, seconds_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Mooring, snapshot_: &api::gravity::Snapshot) -> api::frame::Frame { <api::frame::Mooring>::frame(it, snapshot_) } };
const _: () = { fn f<'s>(it: &'s api::frame::Mooring, system_: &api::gravity::System, time_: f64) -> api::frame::Frame { <api::frame::Mooring>::frame_at(it, system_, time_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>(_: It) {} fn f(it: api::frame::Mooring) { has(it) } };

// api::frame::RigidState
const _: () = { fn f(it: api::frame::RigidState) { match it { api::frame::RigidState { pose, mass_centre, velocity, spin } => { let _: glam::DAffine3 = pose; let _: glam::DVec3 = mass_centre; let _: glam::DVec3 = velocity; let _: glam::DVec3 = spin; } } } };
const _: () = { fn f(pose_: glam::DAffine3) -> api::frame::RigidState { <api::frame::RigidState>::at_rest(pose_) } };
const _: () = { fn f<'s>(it: &'s api::frame::RigidState) -> glam::DVec3 { <api::frame::RigidState>::centre(it) } };
const _: () = { fn f<'s>(it: &'s api::frame::RigidState) -> bool { <api::frame::RigidState>::is_sound(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>(_: It) {} fn f(it: api::frame::RigidState) { has(it) } };

// api::glam
const _: () = { use api::glam; };

// api::gravity::Batch
const _: () = { fn f(it: api::gravity::Batch) { match it { api::gravity::Batch { .. } => { } } } };
const _: () = { fn f<'s>(it: &'s mut api::gravity::Batch, snapshot_: &api::gravity::Snapshot, points_: &[glam::DVec3], accelerations_: &mut [glam::DVec3], dominances_: &mut [api::gravity::Dominance]) -> () { <api::gravity::Batch>::evaluate(it, snapshot_, points_, accelerations_, dominances_) } };
const _: () = { fn f<'s>(it: &'s mut api::gravity::Batch, snapshot_: &api::gravity::Snapshot, point_: glam::DVec3) -> glam::DVec3 { <api::gravity::Batch>::pull_at(it, snapshot_, point_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default>(_: It) {} fn f(it: api::gravity::Batch) { has(it) } };

// api::gravity::Body
const _: () = { fn f(it: api::gravity::Body) { match it { api::gravity::Body { radius, surface_gravity, falloff, core_exponent, well_edge, influence_radius, influence_fade, orbit_radius, orbit_phase, orbit_eccentricity, orbit_periapsis_angle, orbit_inclination, orbit_ascending_node, orbit_reversed, orbit_period, binary, day_length, axial_tilt, tidally_locked, start_velocity, .. } => { let _: f64 = radius; let _: f64 = surface_gravity; let _: f64 = falloff; let _: f64 = core_exponent; let _: api::gravity::WellEdge = well_edge; let _: f64 = influence_radius; let _: f64 = influence_fade; let _: f64 = orbit_radius; let _: f64 = orbit_phase; let _: f64 = orbit_eccentricity; let _: f64 = orbit_periapsis_angle; let _: f64 = orbit_inclination; let _: f64 = orbit_ascending_node; let _: bool = orbit_reversed; let _: f64 = orbit_period; let _: bool = binary; let _: f64 = day_length; let _: f64 = axial_tilt; let _: bool = tidally_locked; let _: glam::DVec3 = start_velocity; } } } };
const _: () = { fn f(radius_: f64, surface_gravity_: f64) -> api::gravity::Body { <api::gravity::Body>::new(radius_, surface_gravity_) } };
const _: () = { fn f(it: api::gravity::Body, orbit_radius_: f64) -> api::gravity::Body { <api::gravity::Body>::orbiting_at(it, orbit_radius_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Body) -> f64 { <api::gravity::Body>::gm(it) } };
const _: () = { fn f<'s>(it: &'s mut api::gravity::Body, gm_: f64) -> std::result::Result<(), api::OutOfRange> { <api::gravity::Body>::set_gm(it, gm_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Body) -> std::result::Result<(), api::OutOfRange> { <api::gravity::Body>::validate(it) } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::gravity::Body) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + serde::Serialize>(_: It) {} fn f(it: api::gravity::Body) { has(it) } };

// api::gravity::Dominance
const _: () = { fn f(it: api::gravity::Dominance) { match it { api::gravity::Dominance { .. } => { } } } };
const _: () = { fn f(body_: std::option::Option<usize>) -> api::gravity::Dominance { <api::gravity::Dominance>::of(body_) } };
const _: () = { fn f(it: api::gravity::Dominance) -> std::option::Option<usize> { <api::gravity::Dominance>::body(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq>(_: It) {} fn f(it: api::gravity::Dominance) { has(it) } };

// api::gravity::Flaw
const _: () = { fn f(it: api::gravity::Flaw) { match it { api::gravity::Flaw::InsideParent { orbit_radius, clear_radius } => { let _: f64 = orbit_radius; let _: f64 = clear_radius; } api::gravity::Flaw::InfluenceInsideBody => {} _ => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::gravity::Flaw) { has(it) } };

// api::gravity::Launch
const _: () = { fn f(it: api::gravity::Launch) { match it { api::gravity::Launch { offset, velocity } => { let _: glam::DVec3 = offset; let _: glam::DVec3 = velocity; } } } };
const _: () = { fn f(system_: &api::gravity::System, body_: usize, offset_: glam::DVec3, gravity_scale_: f64) -> std::option::Option<api::gravity::Launch> { <api::gravity::Launch>::circle(system_, body_, offset_, gravity_scale_) } };
const _: () = { fn f(system_: &api::gravity::System, body_: usize, offset_: glam::DVec3, gravity_scale_: f64, periapsis_: f64, apoapsis_: f64) -> std::option::Option<api::gravity::Launch> { <api::gravity::Launch>::ellipse(system_, body_, offset_, gravity_scale_, periapsis_, apoapsis_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::gravity::Launch) { has(it) } };

// api::gravity::Law
const _: () = { fn f(it: api::gravity::Law) { match it { api::gravity::Law { mode, blend, .. } => { let _: api::gravity::Mode = mode; let _: f64 = blend; } } } };
const _: () = { fn f(mode_: api::gravity::Mode) -> api::gravity::Law { <api::gravity::Law>::new(mode_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Law) -> std::result::Result<(), api::OutOfRange> { <api::gravity::Law>::validate(it) } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::gravity::Law) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + serde::Serialize + std::default::Default>(_: It) {} fn f(it: api::gravity::Law) { has(it) } };

// api::gravity::Member
const _: () = { fn f(it: api::gravity::Member) { match it { api::gravity::Member { body, parent, place, placed_at, .. } => { let _: api::gravity::Body = body; let _: std::option::Option<usize> = parent; let _: glam::DVec3 = place; let _: f64 = placed_at; } } } };
const _: () = { fn f(body_: api::gravity::Body, position_: glam::DVec3) -> api::gravity::Member { <api::gravity::Member>::fixed(body_, position_) } };
const _: () = { fn f(parent_: usize, body_: api::gravity::Body) -> api::gravity::Member { <api::gravity::Member>::child_of(parent_, body_) } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::gravity::Member) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + serde::Serialize>(_: It) {} fn f(it: api::gravity::Member) { has(it) } };

// api::gravity::Mode
const _: () = { fn f(it: api::gravity::Mode) { match it { api::gravity::Mode::Nearest => {} api::gravity::Mode::Summed => {} _ => {} } } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::gravity::Mode) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>(_: It) {} fn f(it: api::gravity::Mode) { has(it) } };

// api::gravity::Mount
const _: () = { fn f(it: api::gravity::Mount) { match it { api::gravity::Mount::Ground(_0) => { let _: usize = _0; } api::gravity::Mount::Free(_0, _1) => { let _: api::frame::Frame = _0; let _: f64 = _1; } _ => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::gravity::Mount) { has(it) } };

// api::gravity::Snapshot
const _: () = { fn f(it: api::gravity::Snapshot) { match it { api::gravity::Snapshot { .. } => { } } } };
const _: () = { fn f<'s>(it: &'s api::gravity::Snapshot, body_: usize) -> std::option::Option<[glam::DVec3; 5]> { <api::gravity::Snapshot>::lagrange_points(it, body_) } };
const _: () = { fn f(system_: impl std::convert::Into<std::sync::Arc<api::gravity::System>>, time_: f64) -> api::gravity::Snapshot { <api::gravity::Snapshot>::new(system_, time_) } };
const _: () = { fn f<'s>(it: &'s mut api::gravity::Snapshot, time_: f64) -> () { <api::gravity::Snapshot>::seek(it, time_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Snapshot) -> &'s api::gravity::System { <api::gravity::Snapshot>::system(it) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Snapshot) -> &'s std::sync::Arc<api::gravity::System> { <api::gravity::Snapshot>::shared_system(it) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Snapshot) -> f64 { <api::gravity::Snapshot>::time(it) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Snapshot) -> &'s [api::orbit::Motion] { <api::gravity::Snapshot>::motions(it) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Snapshot, point_: glam::DVec3) -> glam::DVec3 { <api::gravity::Snapshot>::gravity_at(it, point_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Snapshot, point_: glam::DVec3) -> std::option::Option<glam::DVec3> { <api::gravity::Snapshot>::up_at(it, point_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Snapshot, point_: glam::DVec3) -> std::option::Option<usize> { <api::gravity::Snapshot>::dominant_at(it, point_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Snapshot, point_: glam::DVec3) -> impl std::iter::Iterator<Item = (usize, f64)> + use<> { <api::gravity::Snapshot>::shares_at(it, point_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Snapshot, body_: usize, point_: glam::DVec3) -> f64 { <api::gravity::Snapshot>::potential_at(it, body_, point_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Snapshot, body_: usize, point_: glam::DVec3) -> glam::DVec3 { <api::gravity::Snapshot>::surface_velocity(it, body_, point_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::gravity::Snapshot) { has(it) } };

// api::gravity::Spin
const _: () = { fn f(it: api::gravity::Spin) { match it { api::gravity::Spin { orientation, angular_velocity } => { let _: glam::DQuat = orientation; let _: glam::DVec3 = angular_velocity; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>(_: It) {} fn f(it: api::gravity::Spin) { has(it) } };

// api::gravity::System
const _: () = { fn f(it: api::gravity::System) { match it { api::gravity::System { .. } => { } } } };
const _: () = { const C: usize = <api::gravity::System>::MAX_BODIES; };
const _: () = { fn f(plane_: api::orbit::Plane, law_: api::gravity::Law, members_: &[api::gravity::Member]) -> std::result::Result<api::gravity::System, api::gravity::SystemError> { <api::gravity::System>::new(plane_, law_, members_) } };
const _: () = { fn f(plane_: api::orbit::Plane) -> api::gravity::System { <api::gravity::System>::empty(plane_) } };
const _: () = { fn f(it: api::gravity::System, history_: std::sync::Arc<api::n_body::History>) -> api::gravity::System { <api::gravity::System>::with_history(it, history_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::System) -> std::option::Option<&'s std::sync::Arc<api::n_body::History>> { <api::gravity::System>::history(it) } };
const _: () = { fn f<'s>(it: &'s api::gravity::System, time_: f64) -> std::vec::Vec<api::n_body::Particle> { <api::gravity::System>::particles_at(it, time_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::System) -> usize { <api::gravity::System>::len(it) } };
const _: () = { fn f<'s>(it: &'s api::gravity::System) -> bool { <api::gravity::System>::is_empty(it) } };
const _: () = { fn f<'s>(it: &'s api::gravity::System) -> api::orbit::Plane { <api::gravity::System>::plane(it) } };
const _: () = { fn f<'s>(it: &'s api::gravity::System) -> api::gravity::Law { <api::gravity::System>::law(it) } };
const _: () = { fn f<'s>(it: &'s api::gravity::System, index_: usize) -> &'s api::gravity::Body { <api::gravity::System>::body(it, index_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::System, index_: usize) -> std::option::Option<usize> { <api::gravity::System>::parent(it, index_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::System, index_: usize) -> std::option::Option<&'s api::orbit::Orbit> { <api::gravity::System>::rail(it, index_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::System, index_: usize) -> &'s api::gravity::Well { <api::gravity::System>::well(it, index_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::System, index_: usize, time_: f64) -> api::orbit::Motion { <api::gravity::System>::motion_at(it, index_, time_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::System, index_: usize, time_: f64) -> api::gravity::Spin { <api::gravity::System>::spin_at(it, index_, time_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::System, index_: usize, time_: f64) -> glam::DAffine3 { <api::gravity::System>::pose_at(it, index_, time_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::System, index_: usize) -> bool { <api::gravity::System>::moves(it, index_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::System, index_: usize) -> bool { <api::gravity::System>::turns(it, index_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::System, index_: usize) -> impl std::iter::Iterator<Item = api::gravity::Flaw> + use<> { <api::gravity::System>::flaws(it, index_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::gravity::System) { has(it) } };

// api::gravity::SystemError
const _: () = { fn f(it: api::gravity::SystemError) { match it { api::gravity::SystemError::Law(_0) => { let _: api::OutOfRange = _0; } api::gravity::SystemError::Member(_0, _1) => { let _: usize = _0; let _: api::OutOfRange = _1; } api::gravity::SystemError::ParentOrder(_0) => { let _: usize = _0; } api::gravity::SystemError::TooManyBodies => {} _ => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::error::Error + std::fmt::Display>(_: It) {} fn f(it: api::gravity::SystemError) { has(it) } };

// api::gravity::Well
const _: () = { fn f(it: api::gravity::Well) { match it { api::gravity::Well { .. } => { } } } };
const _: () = { fn f(body_: &api::gravity::Body) -> std::result::Result<api::gravity::Well, api::OutOfRange> { <api::gravity::Well>::new(body_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Well) -> f64 { <api::gravity::Well>::range(it) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Well) -> api::gravity::WellProfile { <api::gravity::Well>::profile(it) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Well, distance_: f64) -> f64 { <api::gravity::Well>::potential(it, distance_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Well, distance_: f64) -> f64 { <api::gravity::Well>::pull(it, distance_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::gravity::Well) { has(it) } };

// api::gravity::WellEdge
const _: () = { fn f(it: api::gravity::WellEdge) { match it { api::gravity::WellEdge::Smooth => {} api::gravity::WellEdge::Hump => {} api::gravity::WellEdge::Cliff => {} _ => {} } } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::gravity::WellEdge) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>(_: It) {} fn f(it: api::gravity::WellEdge) { has(it) } };

// api::gravity::WellProfile
const _: () = { fn f(it: api::gravity::WellProfile) { match it { api::gravity::WellProfile { fade_start, fade_depth, steepness, .. } => { let _: f64 = fade_start; let _: f64 = fade_depth; let _: f64 = steepness; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::gravity::WellProfile) { has(it) } };

// api::gravity::Zone
const _: () = { fn f(it: api::gravity::Zone) { match it { api::gravity::Zone { shape, size, radius, height, ring_radius, path, pull, direction, strength, reach, softness, priority, replaces, .. } => { let _: api::gravity::ZoneShape = shape; let _: glam::DVec3 = size; let _: f64 = radius; let _: f64 = height; let _: f64 = ring_radius; let _: std::sync::Arc<[glam::DVec3]> = path; let _: api::gravity::ZonePull = pull; let _: glam::DVec3 = direction; let _: f64 = strength; let _: f64 = reach; let _: f64 = softness; let _: i64 = priority; let _: bool = replaces; } } } };
const _: () = { const C: usize = <api::gravity::Zone>::MAX_PATH_POINTS; };
const _: () = { fn f(units_per_meter_: f64, down_: glam::DVec3) -> api::gravity::Zone { <api::gravity::Zone>::room(units_per_meter_, down_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Zone) -> std::result::Result<(), api::OutOfRange> { <api::gravity::Zone>::validate(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::gravity::Zone) { has(it) } };

// api::gravity::ZonePull
const _: () = { fn f(it: api::gravity::ZonePull) { match it { api::gravity::ZonePull::Direction => {} api::gravity::ZonePull::Toward => {} api::gravity::ZonePull::Outward => {} api::gravity::ZonePull::Spin => {} _ => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>(_: It) {} fn f(it: api::gravity::ZonePull) { has(it) } };

// api::gravity::ZoneShape
const _: () = { fn f(it: api::gravity::ZoneShape) { match it { api::gravity::ZoneShape::Box => {} api::gravity::ZoneShape::Ball => {} api::gravity::ZoneShape::Capsule => {} api::gravity::ZoneShape::Cylinder => {} api::gravity::ZoneShape::Torus => {} api::gravity::ZoneShape::Path => {} _ => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>(_: It) {} fn f(it: api::gravity::ZoneShape) { has(it) } };

// api::gravity::Zones
const _: () = { fn f(it: api::gravity::Zones) { match it { api::gravity::Zones { .. } => { } } } };
const _: () = { fn f<'s>(it: &'s api::gravity::Zones) -> bool { <api::gravity::Zones>::is_empty(it) } };
const _: () = { fn f<'s>(it: &'s mut api::gravity::Zones) -> () { <api::gravity::Zones>::clear(it) } };
const _: () = { fn f<'s>(it: &'s mut api::gravity::Zones, snapshot_: &api::gravity::Snapshot, number_: usize, zone_: &api::gravity::Zone, mount_: api::gravity::Mount, pose_: glam::DAffine3) -> () { <api::gravity::Zones>::add(it, snapshot_, number_, zone_, mount_, pose_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Zones, plane_: api::orbit::Plane, point_: glam::DVec3, gravity_: glam::DVec3, is_felt_: impl std::ops::Fn(usize) -> bool, report_: impl std::ops::FnMut(usize, f64, glam::DVec3) -> ()) -> glam::DVec3 { <api::gravity::Zones>::gravity_at(it, plane_, point_, gravity_, is_felt_, report_) } };
const _: () = { fn f<'s>(it: &'s api::gravity::Zones, plane_: api::orbit::Plane, point_: glam::DVec3, pull_: glam::DVec3, report_: impl std::ops::FnMut(usize, f64, glam::DVec3) -> ()) -> glam::DVec3 { <api::gravity::Zones>::pull_at(it, plane_, point_, pull_, report_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default>(_: It) {} fn f(it: api::gravity::Zones) { has(it) } };

// api::landing::Berth
const _: () = { fn f(it: api::landing::Berth) { match it { api::landing::Berth { .. } => { } } } };
const _: () = { fn f(pose_: glam::DAffine3) -> api::landing::Berth { <api::landing::Berth>::tentative(pose_) } };
const _: () = { fn f(pose_: glam::DAffine3) -> api::landing::Berth { <api::landing::Berth>::settled(pose_) } };
const _: () = { fn f<'s>(it: &'s api::landing::Berth) -> glam::DAffine3 { <api::landing::Berth>::pose(it) } };
const _: () = { fn f<'s>(it: &'s api::landing::Berth) -> bool { <api::landing::Berth>::is_settled(it) } };
const _: () = { fn f<'s>(it: &'s api::landing::Berth, calm_: api::landing::Calm) -> bool { <api::landing::Berth>::is_strained(it, calm_) } };
const _: () = { fn f<'s>(it: &'s api::landing::Berth, state_: &api::frame::RigidState, calm_: api::landing::Calm) -> bool { <api::landing::Berth>::keeps(it, state_, calm_) } };
const _: () = { fn f<'s>(it: &'s mut api::landing::Berth, pose_: glam::DAffine3) -> () { <api::landing::Berth>::look(it, pose_) } };
const _: () = { fn f<'s>(it: &'s mut api::landing::Berth, state_: &mut api::frame::RigidState, down_: glam::DVec3, calm_: api::landing::Calm, step_: f64) -> bool { <api::landing::Berth>::hold(it, state_, down_, calm_, step_) } };
const _: () = { fn f<'s>(it: &'s mut api::landing::Berth, state_: &mut api::frame::RigidState, calm_: api::landing::Calm, step_: f64) -> api::landing::Carriage { <api::landing::Berth>::carry(it, state_, calm_, step_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::landing::Berth) { has(it) } };

// api::landing::Calm
const _: () = { fn f(it: api::landing::Calm) { match it { api::landing::Calm { speed, .. } => { let _: f64 = speed; } } } };
const _: () = { fn f(weight_: f64, distance_: f64) -> api::landing::Calm { <api::landing::Calm>::new(weight_, distance_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::landing::Calm) { has(it) } };

// api::landing::Carriage
const _: () = { fn f(it: api::landing::Carriage) { match it { api::landing::Carriage::OnCourse => {} api::landing::Carriage::Strayed => {} api::landing::Carriage::Stirred => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>(_: It) {} fn f(it: api::landing::Carriage) { has(it) } };

// api::landing::Conveyor
const _: () = { fn f(it: api::landing::Conveyor) { match it { api::landing::Conveyor { .. } => { } } } };
const _: () = { fn f(ground_: api::frame::Frame, last_step_: f64, next_step_: f64) -> api::landing::Conveyor { <api::landing::Conveyor>::new(ground_, last_step_, next_step_) } };
const _: () = { fn f<'s>(it: &'s api::landing::Conveyor, berth_: &api::landing::Berth, shown_: &api::frame::RigidState, calm_: api::landing::Calm) -> bool { <api::landing::Conveyor>::is_in_place(it, berth_, shown_, calm_) } };
const _: () = { fn f<'s>(it: &'s api::landing::Conveyor, centre_: glam::DVec3, velocity_: glam::DVec3, calm_: api::landing::Calm) -> std::option::Option<glam::DVec3> { <api::landing::Conveyor>::push(it, centre_, velocity_, calm_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::landing::Conveyor) { has(it) } };

// api::landing::Gait
const _: () = { fn f(it: api::landing::Gait) { match it { api::landing::Gait { acceleration, air_control, turn_speed, camera_lag, .. } => { let _: f64 = acceleration; let _: f64 = air_control; let _: f64 = turn_speed; let _: f64 = camera_lag; } } } };
const _: () = { fn f<'s>(it: &'s api::landing::Gait) -> std::result::Result<(), api::OutOfRange> { <api::landing::Gait>::validate(it) } };
const _: () = { fn f<'s>(it: &'s api::landing::Gait, level_: glam::DVec3, wants_: glam::DVec3, is_on_floor_: bool, step_: f64) -> glam::DVec3 { <api::landing::Gait>::stride(it, level_, wants_, is_on_floor_, step_) } };
const _: () = { fn f<'s>(it: &'s api::landing::Gait, own_up_: glam::DVec3, up_: glam::DVec3, roll_axis_: glam::DVec3, step_: f64) -> glam::DQuat { <api::landing::Gait>::right(it, own_up_, up_, roll_axis_, step_) } };
const _: () = { fn f<'s>(it: &'s api::landing::Gait, camera_up_: glam::DVec3, up_: glam::DVec3, roll_axis_: glam::DVec3, step_: f64) -> glam::DVec3 { <api::landing::Gait>::trail(it, camera_up_, up_, roll_axis_, step_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::default::Default>(_: It) {} fn f(it: api::landing::Gait) { has(it) } };

// api::n_body::Checkpoint
const _: () = { fn f(it: api::n_body::Checkpoint) { match it { api::n_body::Checkpoint { step, time, states, .. } => { let _: f64 = step; let _: f64 = time; let _: std::vec::Vec<(glam::DVec3, glam::DVec3)> = states; } } } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::n_body::Checkpoint) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + serde::Serialize>(_: It) {} fn f(it: api::n_body::Checkpoint) { has(it) } };

// api::n_body::Cluster
const _: () = { fn f(it: api::n_body::Cluster) { match it { api::n_body::Cluster { .. } => { } } } };
const _: () = { fn f(particles_: &[api::n_body::Particle]) -> api::n_body::Cluster { <api::n_body::Cluster>::new(particles_) } };
const _: () = { fn f<'s>(it: &'s mut api::n_body::Cluster, step_: f64) -> () { <api::n_body::Cluster>::step(it, step_) } };
const _: () = { fn f<'s>(it: &'s api::n_body::Cluster) -> impl std::iter::Iterator<Item = api::orbit::Motion> { <api::n_body::Cluster>::motions(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::n_body::Cluster) { has(it) } };

// api::n_body::History
const _: () = { fn f(it: api::n_body::History) { match it { api::n_body::History { .. } => { } } } };
const _: () = { fn f(particles_: &[api::n_body::Particle], epoch_: f64, step_: f64) -> api::n_body::History { <api::n_body::History>::new(particles_, epoch_, step_) } };
const _: () = { fn f(particles_: &[api::n_body::Particle], checkpoint_: &api::n_body::Checkpoint) -> api::n_body::History { <api::n_body::History>::resume(particles_, checkpoint_) } };
const _: () = { fn f<'s>(it: &'s api::n_body::History) -> f64 { <api::n_body::History>::step(it) } };
const _: () = { fn f<'s>(it: &'s api::n_body::History, time_: f64) -> api::n_body::Checkpoint { <api::n_body::History>::checkpoint(it, time_) } };
const _: () = { fn f<'s>(it: &'s api::n_body::History) -> f64 { <api::n_body::History>::memory(it) } };
const _: () = { fn f<'s>(it: &'s api::n_body::History) -> f64 { <api::n_body::History>::effort(it) } };
const _: () = { fn f<'s>(it: &'s api::n_body::History, time_: f64) -> f64 { <api::n_body::History>::cost_of(it, time_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug>(_: It) {} fn f(it: api::n_body::History) { has(it) } };

// api::n_body::Particle
const _: () = { fn f(it: api::n_body::Particle) { match it { api::n_body::Particle { gm, radius, position, velocity } => { let _: f64 = gm; let _: f64 = radius; let _: glam::DVec3 = position; let _: glam::DVec3 = velocity; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::n_body::Particle) { has(it) } };

// api::orbit::Conic
const _: () = { fn f(it: api::orbit::Conic) { match it { api::orbit::Conic { gm, offset, velocity } => { let _: f64 = gm; let _: glam::DVec3 = offset; let _: glam::DVec3 = velocity; } } } };
const _: () = { fn f<'s>(it: &'s api::orbit::Conic, plane_: api::orbit::Plane) -> api::orbit::Osculating { <api::orbit::Conic>::osculating(it, plane_) } };
const _: () = { fn f<'s>(it: &'s api::orbit::Conic, time_: f64) -> std::option::Option<api::orbit::Conic> { <api::orbit::Conic>::after(it, time_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::orbit::Conic) { has(it) } };

// api::orbit::Elements
const _: () = { fn f(it: api::orbit::Elements) { match it { api::orbit::Elements { semi_major_axis, period, eccentricity, phase, periapsis_angle, inclination, ascending_node, reversed, .. } => { let _: f64 = semi_major_axis; let _: f64 = period; let _: f64 = eccentricity; let _: f64 = phase; let _: f64 = periapsis_angle; let _: f64 = inclination; let _: f64 = ascending_node; let _: bool = reversed; } } } };
const _: () = { fn f(radius_: f64, period_: f64) -> api::orbit::Elements { <api::orbit::Elements>::circle(radius_, period_) } };
const _: () = { fn f<'s>(it: &'s api::orbit::Elements, plane_: api::orbit::Plane, offset_: glam::DVec3) -> (f64, f64) { <api::orbit::Elements>::fit_through(it, plane_, offset_) } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::orbit::Elements) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + serde::Serialize>(_: It) {} fn f(it: api::orbit::Elements) { has(it) } };

// api::orbit::Motion
const _: () = { fn f(it: api::orbit::Motion) { match it { api::orbit::Motion { position, velocity, acceleration } => { let _: glam::DVec3 = position; let _: glam::DVec3 = velocity; let _: glam::DVec3 = acceleration; } } } };
const _: () = { fn f(position_: glam::DVec3) -> api::orbit::Motion { <api::orbit::Motion>::at_rest(position_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::ops::Add<Output = api::orbit::Motion> + std::ops::Sub<Output = api::orbit::Motion> + std::ops::Mul<f64, Output = api::orbit::Motion>>(_: It) {} fn f(it: api::orbit::Motion) { has(it) } };

// api::orbit::Orbit
const _: () = { fn f(it: api::orbit::Orbit) { match it { api::orbit::Orbit { .. } => { } } } };
const _: () = { fn f(plane_: api::orbit::Plane, elements_: api::orbit::Elements) -> std::result::Result<api::orbit::Orbit, api::OutOfRange> { <api::orbit::Orbit>::new(plane_, elements_) } };
const _: () = { fn f<'s>(it: &'s api::orbit::Orbit) -> &'s api::orbit::Elements { <api::orbit::Orbit>::elements(it) } };
const _: () = { fn f<'s>(it: &'s api::orbit::Orbit) -> f64 { <api::orbit::Orbit>::period(it) } };
const _: () = { fn f<'s>(it: &'s api::orbit::Orbit) -> f64 { <api::orbit::Orbit>::periapsis(it) } };
const _: () = { fn f<'s>(it: &'s api::orbit::Orbit) -> f64 { <api::orbit::Orbit>::apoapsis(it) } };
const _: () = { fn f<'s>(it: &'s api::orbit::Orbit) -> glam::DVec3 { <api::orbit::Orbit>::normal(it) } };
const _: () = { fn f<'s>(it: &'s api::orbit::Orbit, time_: f64) -> api::orbit::Motion { <api::orbit::Orbit>::motion_at(it, time_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::orbit::Orbit) { has(it) } };

// api::orbit::Osculating
const _: () = { fn f(it: api::orbit::Osculating) { match it { api::orbit::Osculating { semi_major_axis, eccentricity, periapsis, apoapsis, period, inclination, ascending_node, periapsis_angle, true_anomaly, .. } => { let _: f64 = semi_major_axis; let _: f64 = eccentricity; let _: f64 = periapsis; let _: f64 = apoapsis; let _: f64 = period; let _: f64 = inclination; let _: f64 = ascending_node; let _: f64 = periapsis_angle; let _: f64 = true_anomaly; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>(_: It) {} fn f(it: api::orbit::Osculating) { has(it) } };

// api::orbit::Plane
const _: () = { fn f(it: api::orbit::Plane) { match it { api::orbit::Plane::Xy => {} api::orbit::Plane::Xz => {} } } };
const _: () = { fn f(it: api::orbit::Plane) -> glam::DVec3 { <api::orbit::Plane>::normal(it) } };
const _: () = { fn f(it: api::orbit::Plane, angle_: f64) -> glam::DQuat { <api::orbit::Plane>::turn(it, angle_) } };
const _: () = { fn f(it: api::orbit::Plane, point_: glam::DVec3) -> glam::DVec2 { <api::orbit::Plane>::project(it, point_) } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::orbit::Plane) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + serde::Serialize>(_: It) {} fn f(it: api::orbit::Plane) { has(it) } };

// api::orbit::kepler_period
const _: () = { fn f(semi_major_axis_: f64, gm_: f64) -> f64 { api::orbit::kepler_period(semi_major_axis_, gm_) } };

// api::prediction::Approach
const _: () = { fn f(it: api::prediction::Approach) { match it { api::prediction::Approach { time, distance, speed, .. } => { let _: f64 = time; let _: f64 = distance; let _: f64 = speed; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::prediction::Approach) { has(it) } };

// api::prediction::Burn
const _: () = { fn f(it: api::prediction::Burn) { match it { api::prediction::Burn { time, prograde, normal, radial } => { let _: f64 = time; let _: f64 = prograde; let _: f64 = normal; let _: f64 = radial; } } } };
const _: () = { fn f<'s>(it: &'s api::prediction::Burn, plane_: api::orbit::Plane, offset_: glam::DVec3, velocity_: glam::DVec3) -> glam::DVec3 { <api::prediction::Burn>::change(it, plane_, offset_, velocity_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>(_: It) {} fn f(it: api::prediction::Burn) { has(it) } };

// api::prediction::Coast
const _: () = { fn f(it: api::prediction::Coast) { match it { api::prediction::Coast { .. } => { } } } };
const _: () = { fn f(forces_: api::prediction::Forces, probe_: &mut api::prediction::Probe, start_: api::prediction::Start) -> api::prediction::Coast { <api::prediction::Coast>::new(forces_, probe_, start_) } };
const _: () = { fn f<'s>(it: &'s api::prediction::Coast) -> f64 { <api::prediction::Coast>::horizon(it) } };
const _: () = { fn f<'s>(it: &'s api::prediction::Coast) -> std::option::Option<api::prediction::Event> { <api::prediction::Coast>::end(it) } };
const _: () = { fn f<'s>(it: &'s mut api::prediction::Coast, probe_: &mut api::prediction::Probe, reach_: f64) -> () { <api::prediction::Coast>::advance(it, probe_, reach_) } };
const _: () = { fn f<'s>(it: &'s mut api::prediction::Coast, probe_: &mut api::prediction::Probe, time_: f64) -> api::orbit::Motion { <api::prediction::Coast>::motion_at(it, probe_, time_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::prediction::Coast) { has(it) } };

// api::prediction::DURATION
const _: () = { const C: api::Limits = api::prediction::DURATION; };

// api::prediction::Event
const _: () = { fn f(it: api::prediction::Event) { match it { api::prediction::Event { kind, time, body, .. } => { let _: api::prediction::EventKind = kind; let _: f64 = time; let _: std::option::Option<usize> = body; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::prediction::Event) { has(it) } };

// api::prediction::EventKind
const _: () = { fn f(it: api::prediction::EventKind) { match it { api::prediction::EventKind::Periapsis => {} api::prediction::EventKind::Apoapsis => {} api::prediction::EventKind::Impact => {} api::prediction::EventKind::Handover => {} api::prediction::EventKind::Burn => {} _ => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>(_: It) {} fn f(it: api::prediction::EventKind) { has(it) } };

// api::prediction::Forces
const _: () = { fn f(it: api::prediction::Forces) { match it { api::prediction::Forces { system, gravity_scale, uniform, damping, drag, floors, zones, mooring, .. } => { let _: std::sync::Arc<api::gravity::System> = system; let _: f64 = gravity_scale; let _: glam::DVec3 = uniform; let _: f64 = damping; let _: std::option::Option<api::aero::Drag> = drag; let _: std::sync::Arc<[f64]> = floors; let _: std::sync::Arc<api::gravity::Zones> = zones; let _: api::frame::Mooring = mooring; } } } };
const _: () = { fn f(system_: std::sync::Arc<api::gravity::System>) -> api::prediction::Forces { <api::prediction::Forces>::new(system_) } };
const _: () = { fn f<'s>(it: &'s api::prediction::Forces, start_: api::prediction::Start) -> (glam::DVec3, std::option::Option<usize>) { <api::prediction::Forces>::at_start(it, start_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::prediction::Forces) { has(it) } };

// api::prediction::Forecast
const _: () = { fn f(it: api::prediction::Forecast) { match it { api::prediction::Forecast { .. } => { } } } };
const _: () = { fn f(forces_: api::prediction::Forces, start_: api::prediction::Start, burns_: &[api::prediction::Burn], duration_: f64) -> api::prediction::Forecast { <api::prediction::Forecast>::new(forces_, start_, burns_, duration_) } };
const _: () = { fn f<'s>(it: &'s mut api::prediction::Forecast, end_: f64) -> () { <api::prediction::Forecast>::prolong(it, end_) } };
const _: () = { fn f<'s>(it: &'s api::prediction::Forecast) -> bool { <api::prediction::Forecast>::is_done(it) } };
const _: () = { fn f<'s>(it: &'s mut api::prediction::Forecast) -> () { <api::prediction::Forecast>::advance(it) } };
const _: () = { fn f<'s>(it: &'s api::prediction::Forecast) -> &'s api::prediction::Trajectory { <api::prediction::Forecast>::trajectory(it) } };
const _: () = { fn f(it: api::prediction::Forecast) -> api::prediction::Trajectory { <api::prediction::Forecast>::finish(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::prediction::Forecast) { has(it) } };

// api::prediction::Miss
const _: () = { fn f(it: api::prediction::Miss) { match it { api::prediction::Miss::OutOfRange => {} api::prediction::Miss::Blocked => {} _ => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::error::Error + std::fmt::Display>(_: It) {} fn f(it: api::prediction::Miss) { has(it) } };

// api::prediction::NoTransfer
const _: () = { fn f(it: api::prediction::NoTransfer) { match it { api::prediction::NoTransfer::NotInOrbit => {} api::prediction::NoTransfer::NotANeighbour => {} api::prediction::NoTransfer::NotFound => {} _ => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::error::Error + std::fmt::Display>(_: It) {} fn f(it: api::prediction::NoTransfer) { has(it) } };

// api::prediction::Probe
const _: () = { fn f(it: api::prediction::Probe) { match it { api::prediction::Probe { .. } => { } } } };
const _: () = { fn f(system_: &std::sync::Arc<api::gravity::System>, time_: f64) -> api::prediction::Probe { <api::prediction::Probe>::new(system_, time_) } };
const _: () = { fn f<'s>(it: &'s api::prediction::Probe) -> f64 { <api::prediction::Probe>::work(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::prediction::Probe) { has(it) } };

// api::prediction::Shot
const _: () = { fn f(it: api::prediction::Shot) { match it { api::prediction::Shot { velocity, duration, .. } => { let _: glam::DVec3 = velocity; let _: f64 = duration; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::prediction::Shot) { has(it) } };

// api::prediction::ShotArc
const _: () = { fn f(it: api::prediction::ShotArc) { match it { api::prediction::ShotArc::Low => {} api::prediction::ShotArc::High => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>(_: It) {} fn f(it: api::prediction::ShotArc) { has(it) } };

// api::prediction::Start
const _: () = { fn f(it: api::prediction::Start) { match it { api::prediction::Start { time, position, velocity, dominance, .. } => { let _: f64 = time; let _: glam::DVec3 = position; let _: glam::DVec3 = velocity; let _: api::gravity::Dominance = dominance; } } } };
const _: () = { fn f(time_: f64, position_: glam::DVec3, velocity_: glam::DVec3) -> api::prediction::Start { <api::prediction::Start>::new(time_, position_, velocity_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::prediction::Start) { has(it) } };

// api::prediction::Trajectory
const _: () = { fn f(it: api::prediction::Trajectory) { match it { api::prediction::Trajectory { .. } => { } } } };
const _: () = { fn f<'s>(it: &'s api::prediction::Trajectory) -> &'s std::sync::Arc<api::gravity::System> { <api::prediction::Trajectory>::system(it) } };
const _: () = { fn f<'s>(it: &'s api::prediction::Trajectory) -> f64 { <api::prediction::Trajectory>::start_time(it) } };
const _: () = { fn f<'s>(it: &'s api::prediction::Trajectory) -> f64 { <api::prediction::Trajectory>::end_time(it) } };
const _: () = { fn f<'s>(it: &'s api::prediction::Trajectory) -> bool { <api::prediction::Trajectory>::is_cut_short(it) } };
const _: () = { fn f<'s>(it: &'s api::prediction::Trajectory) -> &'s [api::prediction::Event] { <api::prediction::Trajectory>::events(it) } };
const _: () = { fn f<'s>(it: &'s api::prediction::Trajectory) -> std::option::Option<&'s api::prediction::Event> { <api::prediction::Trajectory>::impact(it) } };
const _: () = { fn f<'s>(it: &'s api::prediction::Trajectory, time_: f64) -> std::option::Option<usize> { <api::prediction::Trajectory>::body_at(it, time_) } };
const _: () = { fn f<'s>(it: &'s api::prediction::Trajectory, time_: f64, body_: std::option::Option<usize>) -> api::orbit::Motion { <api::prediction::Trajectory>::motion_at(it, time_, body_) } };
const _: () = { fn f<'s>(it: &'s api::prediction::Trajectory) -> impl std::iter::Iterator<Item = f64> { <api::prediction::Trajectory>::knots(it) } };
const _: () = { fn f<'s>(it: &'s api::prediction::Trajectory, body_: usize) -> api::prediction::Approach { <api::prediction::Trajectory>::closest_to_body(it, body_) } };
const _: () = { fn f<'s>(it: &'s api::prediction::Trajectory, other_: &api::prediction::Trajectory) -> std::option::Option<api::prediction::Approach> { <api::prediction::Trajectory>::closest_to(it, other_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::prediction::Trajectory) { has(it) } };

// api::prediction::aim
const _: () = { fn f(forces_: &api::prediction::Forces, start_: api::prediction::Start, target_: impl std::ops::Fn(f64) -> glam::DVec3, speed_: f64, arc_: api::prediction::ShotArc, longest_: f64) -> std::result::Result<api::prediction::Shot, api::prediction::Miss> { api::prediction::aim(forces_, start_, target_, speed_, arc_, longest_) } };

// api::prediction::plan_transfer
const _: () = { fn f(forces_: &api::prediction::Forces, start_: api::prediction::Start, target_: usize, periapsis_: f64, earliest_: f64) -> std::result::Result<(api::prediction::Burn, f64), api::prediction::NoTransfer> { api::prediction::plan_transfer(forces_, start_, target_, periapsis_, earliest_) } };

// api::prediction::trace
const _: () = { fn f(span_: std::ops::Range<f64>, knots_: impl std::iter::Iterator<Item = f64>, position_at_: impl std::ops::Fn(f64) -> glam::DVec3, tolerance_: impl std::ops::Fn([glam::DVec3; 2]) -> f64, points_: &mut std::vec::Vec<(f64, glam::DVec3)>) -> () { api::prediction::trace(span_, knots_, position_at_, tolerance_, points_) } };

// api::relativity::BlockId
const _: () = { fn f(it: api::relativity::BlockId) { match it { api::relativity::BlockId { .. } => { } } } };
const _: () = { fn has<It: std::convert::From<api::relativity::BlockId>>(_: It) {} fn f(it: api::relativity::Mover) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::marker::Copy + std::clone::Clone + std::default::Default + std::cmp::Eq + std::cmp::PartialEq + std::cmp::Ord + std::cmp::PartialOrd + std::hash::Hash + std::fmt::Debug + std::convert::From<slotmap::KeyData> + slotmap::Key>(_: It) {} fn f(it: api::relativity::BlockId) { has(it) } };

// api::relativity::BodyId
const _: () = { fn f(it: api::relativity::BodyId) { match it { api::relativity::BodyId { .. } => { } } } };
const _: () = { fn has<It: std::convert::From<api::relativity::BodyId>>(_: It) {} fn f(it: api::relativity::Mover) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::marker::Copy + std::clone::Clone + std::default::Default + std::cmp::Eq + std::cmp::PartialEq + std::cmp::Ord + std::cmp::PartialOrd + std::hash::Hash + std::fmt::Debug + std::convert::From<slotmap::KeyData> + slotmap::Key>(_: It) {} fn f(it: api::relativity::BodyId) { has(it) } };

// api::relativity::Contact
const _: () = { fn f(it: api::relativity::Contact) { match it { api::relativity::Contact { block, depth, normal, .. } => { let _: api::relativity::BlockId = block; let _: f64 = depth; let _: glam::DVec3 = normal; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug>(_: It) {} fn f(it: api::relativity::Contact) { has(it) } };

// api::relativity::Event
const _: () = { fn f(it: api::relativity::Event) { match it { api::relativity::Event { time, position } => { let _: f64 = time; let _: glam::DVec3 = position; } } } };
const _: () = { fn f(time_: f64, position_: glam::DVec3) -> api::relativity::Event { <api::relativity::Event>::new(time_, position_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::ops::Add<Output = api::relativity::Event> + std::ops::Sub<Output = api::relativity::Event>>(_: It) {} fn f(it: api::relativity::Event) { has(it) } };

// api::relativity::Flights
const _: () = { fn f(it: api::relativity::Flights) { match it { api::relativity::Flights { .. } => { } } } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Flights) -> () { <api::relativity::Flights>::fly(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug>(_: It) {} fn f(it: api::relativity::Flights) { has(it) } };

// api::relativity::Form
const _: () = { fn f(it: api::relativity::Form) { match it { api::relativity::Form { .. } => { } } } };
const _: () = { const C: usize = <api::relativity::Form>::MAX_POINTS; };
const _: () = { fn f(radius_: f64, points_: &[glam::DVec3]) -> std::result::Result<api::relativity::Form, api::OutOfRange> { <api::relativity::Form>::new(radius_, points_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Form) -> f64 { <api::relativity::Form>::radius(it) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Form) -> &'s [glam::DVec3] { <api::relativity::Form>::points(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>(_: It) {} fn f(it: api::relativity::Form) { has(it) } };

// api::relativity::Frame
const _: () = { fn f(it: api::relativity::Frame) { match it { api::relativity::Frame { .. } => { } } } };
const _: () = { fn f<'s>(it: &'s api::relativity::Frame) -> glam::DVec3 { <api::relativity::Frame>::proper_velocity(it) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Frame) -> glam::DVec3 { <api::relativity::Frame>::velocity(it) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Frame) -> f64 { <api::relativity::Frame>::gamma(it) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Frame, event_: api::relativity::Event) -> api::relativity::Event { <api::relativity::Frame>::to_world(it, event_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Frame, event_: api::relativity::Event) -> api::relativity::Event { <api::relativity::Frame>::to_rest(it, event_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Frame, relative_: &api::relativity::Frame) -> api::relativity::Frame { <api::relativity::Frame>::compose(it, relative_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Frame, other_: &api::relativity::Frame) -> api::relativity::Frame { <api::relativity::Frame>::relative(it, other_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Frame) -> glam::DMat3 { <api::relativity::Frame>::contraction(it) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Frame) -> glam::DMat3 { <api::relativity::Frame>::expansion(it) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Frame, next_: &api::relativity::Frame) -> glam::DQuat { <api::relativity::Frame>::wigner_rotation(it, next_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::relativity::Frame) { has(it) } };

// api::relativity::Incident
const _: () = { fn f(it: api::relativity::Incident) { match it { api::relativity::Incident::Touched(_0) => { let _: api::relativity::BlockId = _0; } api::relativity::Incident::Parted(_0) => { let _: api::relativity::BlockId = _0; } api::relativity::Incident::Pierced(_0) => { let _: api::relativity::BlockId = _0; } api::relativity::Incident::Lifted(_0) => { let _: api::relativity::BlockId = _0; } api::relativity::Incident::Stalled => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq>(_: It) {} fn f(it: api::relativity::Incident) { has(it) } };

// api::relativity::Leg
const _: () = { fn f(it: api::relativity::Leg) { match it { api::relativity::Leg { motion, thrust, .. } => { let _: api::relativity::Motion = motion; let _: glam::DVec3 = thrust; } } } };
const _: () = { fn f(position_: glam::DVec3, frame_: api::relativity::Frame) -> api::relativity::Leg { <api::relativity::Leg>::new(position_, frame_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Leg) -> std::result::Result<(), api::OutOfRange> { <api::relativity::Leg>::validate(it) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Leg, light_: api::relativity::Light, span_: f64) -> api::relativity::Motion { <api::relativity::Leg>::after(it, light_, span_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Leg, light_: api::relativity::Light, proper_span_: f64) -> f64 { <api::relativity::Leg>::time_to_age(it, light_, proper_span_) } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::relativity::Leg) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + serde::Serialize>(_: It) {} fn f(it: api::relativity::Leg) { has(it) } };

// api::relativity::Light
const _: () = { fn f(it: api::relativity::Light) { match it { api::relativity::Light { .. } => { } } } };
const _: () = { const C: f64 = <api::relativity::Light>::MAX_GAMMA; };
const _: () = { fn f(speed_: f64) -> std::result::Result<api::relativity::Light, api::OutOfRange> { <api::relativity::Light>::new(speed_) } };
const _: () = { fn f(it: api::relativity::Light) -> f64 { <api::relativity::Light>::speed(it) } };
const _: () = { fn f(it: api::relativity::Light, proper_velocity_: glam::DVec3) -> api::relativity::Frame { <api::relativity::Light>::frame(it, proper_velocity_) } };
const _: () = { fn f(it: api::relativity::Light, velocity_: glam::DVec3) -> std::result::Result<api::relativity::Frame, api::relativity::TooFast> { <api::relativity::Light>::frame_at(it, velocity_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::relativity::Light) { has(it) } };

// api::relativity::Material
const _: () = { fn f(it: api::relativity::Material) { match it { api::relativity::Material { stiffness, profile, profile_depth, damping, friction, pull, pull_range, .. } => { let _: f64 = stiffness; let _: api::relativity::Profile = profile; let _: f64 = profile_depth; let _: f64 = damping; let _: f64 = friction; let _: f64 = pull; let _: f64 = pull_range; } } } };
const _: () = { fn f(units_per_meter_: f64) -> api::relativity::Material { <api::relativity::Material>::new(units_per_meter_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Material) -> std::result::Result<(), api::OutOfRange> { <api::relativity::Material>::validate(it) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Material, depth_: f64) -> f64 { <api::relativity::Material>::energy(it, depth_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Material, light_: api::relativity::Light, depth_: f64) -> f64 { <api::relativity::Material>::stops(it, light_, depth_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::relativity::Material) { has(it) } };

// api::relativity::Motion
const _: () = { fn f(it: api::relativity::Motion) { match it { api::relativity::Motion { time, position, proper_velocity, rotation, proper_time, .. } => { let _: f64 = time; let _: glam::DVec3 = position; let _: glam::DVec3 = proper_velocity; let _: glam::DQuat = rotation; let _: f64 = proper_time; } } } };
const _: () = { fn f<'s>(it: &'s api::relativity::Motion) -> api::relativity::Event { <api::relativity::Motion>::event(it) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Motion, light_: api::relativity::Light) -> glam::DAffine3 { <api::relativity::Motion>::pose(it, light_) } };
const _: () = { fn f(it: api::relativity::Motion, kick_: &api::relativity::Frame) -> api::relativity::Motion { <api::relativity::Motion>::boosted(it, kick_) } };
const _: () = { fn f(it: api::relativity::Motion, light_: api::relativity::Light, time_: f64) -> api::relativity::Motion { <api::relativity::Motion>::coasted_to(it, light_, time_) } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::relativity::Motion) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + serde::Serialize>(_: It) {} fn f(it: api::relativity::Motion) { has(it) } };

// api::relativity::Mover
const _: () = { fn f(it: api::relativity::Mover) { match it { api::relativity::Mover::Body(_0) => { let _: api::relativity::BodyId = _0; } api::relativity::Mover::Block(_0) => { let _: api::relativity::BlockId = _0; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash + std::convert::From<api::relativity::BodyId> + std::convert::From<api::relativity::BlockId>>(_: It) {} fn f(it: api::relativity::Mover) { has(it) } };

// api::relativity::Notice
const _: () = { fn f(it: api::relativity::Notice) { match it { api::relativity::Notice { body, incident, motion, .. } => { let _: api::relativity::BodyId = body; let _: api::relativity::Incident = incident; let _: api::relativity::Motion = motion; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug>(_: It) {} fn f(it: api::relativity::Notice) { has(it) } };

// api::relativity::Part
const _: () = { fn f(it: api::relativity::Part) { match it { api::relativity::Part { .. } => { } } } };
const _: () = { fn f(primitive_: api::relativity::Primitive, pose_: glam::DAffine3, is_cut_: bool) -> std::result::Result<api::relativity::Part, api::relativity::ShapeError> { <api::relativity::Part>::new(primitive_, pose_, is_cut_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::relativity::Part) { has(it) } };

// api::relativity::Primitive
const _: () = { fn f(it: api::relativity::Primitive) { match it { api::relativity::Primitive { .. } => { } } } };
const _: () = { const C: usize = <api::relativity::Primitive>::MAX_POINTS; };
const _: () = { fn f(normal_: glam::DVec3, offset_: f64) -> std::result::Result<api::relativity::Primitive, api::relativity::ShapeError> { <api::relativity::Primitive>::half_space(normal_, offset_) } };
const _: () = { fn f(radius_: f64) -> std::result::Result<api::relativity::Primitive, api::relativity::ShapeError> { <api::relativity::Primitive>::ball(radius_) } };
const _: () = { fn f(size_: glam::DVec3) -> std::result::Result<api::relativity::Primitive, api::relativity::ShapeError> { <api::relativity::Primitive>::cuboid(size_) } };
const _: () = { fn f(size_: glam::DVec2) -> std::result::Result<api::relativity::Primitive, api::relativity::ShapeError> { <api::relativity::Primitive>::rectangle(size_) } };
const _: () = { fn f(radius_: f64, height_: f64) -> std::result::Result<api::relativity::Primitive, api::relativity::ShapeError> { <api::relativity::Primitive>::capsule(radius_, height_) } };
const _: () = { fn f(radius_: f64, height_: f64) -> std::result::Result<api::relativity::Primitive, api::relativity::ShapeError> { <api::relativity::Primitive>::cylinder(radius_, height_) } };
const _: () = { fn f(points_: &[glam::DVec3]) -> std::result::Result<api::relativity::Primitive, api::relativity::ShapeError> { <api::relativity::Primitive>::hull(points_) } };
const _: () = { fn f(points_: &[glam::DVec3]) -> std::result::Result<api::relativity::Primitive, api::relativity::ShapeError> { <api::relativity::Primitive>::polygon(points_) } };
const _: () = { fn has<It: std::convert::From<api::relativity::Primitive>>(_: It) {} fn f(it: api::relativity::Shape) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::relativity::Primitive) { has(it) } };

// api::relativity::Profile
const _: () = { fn f(it: api::relativity::Profile) { match it { api::relativity::Profile::Linear => {} api::relativity::Profile::Quadratic => {} api::relativity::Profile::Cushion => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + std::cmp::Eq>(_: It) {} fn f(it: api::relativity::Profile) { has(it) } };

// api::relativity::SavedMover
const _: () = { fn f(it: api::relativity::SavedMover) { match it { api::relativity::SavedMover { name, spin, legs, .. } => { let _: std::string::String = name; let _: std::option::Option<glam::DVec3> = spin; let _: std::vec::Vec<api::relativity::Leg> = legs; } } } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::relativity::SavedMover) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + serde::Serialize>(_: It) {} fn f(it: api::relativity::SavedMover) { has(it) } };

// api::relativity::SavedSpacetime
const _: () = { fn f(it: api::relativity::SavedSpacetime) { match it { api::relativity::SavedSpacetime { axes, light_speed, time, movers, .. } => { let _: usize = axes; let _: f64 = light_speed; let _: f64 = time; let _: std::vec::Vec<api::relativity::SavedMover> = movers; } } } };
const _: () = { fn f<'s>(it: &'s api::relativity::SavedSpacetime) -> std::result::Result<std::string::String, api::saving::LoadError> { <api::relativity::SavedSpacetime>::to_text(it) } };
const _: () = { fn f(text_: &str) -> std::result::Result<api::relativity::SavedSpacetime, api::saving::LoadError> { <api::relativity::SavedSpacetime>::from_text(text_) } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::relativity::SavedSpacetime) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + serde::Serialize>(_: It) {} fn f(it: api::relativity::SavedSpacetime) { has(it) } };

// api::relativity::Shape
const _: () = { fn f(it: api::relativity::Shape) { match it { api::relativity::Shape { .. } => { } } } };
const _: () = { const C: usize = <api::relativity::Shape>::MAX_PARTS; };
const _: () = { fn f(parts_: std::vec::Vec<api::relativity::Part>) -> std::result::Result<api::relativity::Shape, api::relativity::ShapeError> { <api::relativity::Shape>::new(parts_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Shape) -> bool { <api::relativity::Shape>::is_empty(it) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Shape, point_: glam::DVec3) -> f64 { <api::relativity::Shape>::distance(it, point_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Shape) -> f64 { <api::relativity::Shape>::thickness(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::convert::From<api::relativity::Primitive>>(_: It) {} fn f(it: api::relativity::Shape) { has(it) } };

// api::relativity::ShapeError
const _: () = { fn f(it: api::relativity::ShapeError) { match it { api::relativity::ShapeError::OutOfRange(_0) => { let _: api::OutOfRange = _0; } api::relativity::ShapeError::Flat => {} api::relativity::ShapeError::TooManyPoints => {} api::relativity::ShapeError::TooManyParts => {} api::relativity::ShapeError::Scaled => {} _ => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::error::Error + std::fmt::Display + std::convert::From<api::OutOfRange>>(_: It) {} fn f(it: api::relativity::ShapeError) { has(it) } };

// api::relativity::Sighting
const _: () = { fn f(it: api::relativity::Sighting) { match it { api::relativity::Sighting { event, offset, proper_time, doppler, velocity, .. } => { let _: api::relativity::Event = event; let _: glam::DVec3 = offset; let _: f64 = proper_time; let _: f64 = doppler; let _: glam::DVec3 = velocity; } } } };
const _: () = { fn f(light_: api::relativity::Light, observer_: &api::relativity::Motion, path_: &api::relativity::Worldline, point_: glam::DVec3) -> api::relativity::Sighting { <api::relativity::Sighting>::by_eye(light_, observer_, path_, point_) } };
const _: () = { fn f(light_: api::relativity::Light, observer_: &api::relativity::Motion, path_: &api::relativity::Worldline, point_: glam::DVec3) -> api::relativity::Sighting { <api::relativity::Sighting>::on_map(light_, observer_, path_, point_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::relativity::Sighting) { has(it) } };

// api::relativity::Spacetime
const _: () = { fn f(it: api::relativity::Spacetime) { match it { api::relativity::Spacetime { .. } => { } } } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Spacetime, id_: api::relativity::BlockId, shape_: api::relativity::Shape) -> () { <api::relativity::Spacetime>::set_shape(it, id_, shape_) } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Spacetime, id_: api::relativity::BlockId, material_: api::relativity::Material) -> std::result::Result<(), api::OutOfRange> { <api::relativity::Spacetime>::set_material(it, id_, material_) } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Spacetime, id_: api::relativity::BlockId, thrust_: glam::DVec3, delay_: f64) -> std::result::Result<(), api::OutOfRange> { <api::relativity::Spacetime>::plan_thrust(it, id_, thrust_, delay_) } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Spacetime, id_: api::relativity::BlockId, target_: glam::DVec3, duration_: f64, delay_: f64) -> std::result::Result<(), api::OutOfRange> { <api::relativity::Spacetime>::plan_move(it, id_, target_, duration_, delay_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Spacetime, id_: api::relativity::BlockId, event_: api::relativity::Event) -> f64 { <api::relativity::Spacetime>::distance(it, id_, event_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Spacetime) -> impl std::iter::Iterator<Item = api::relativity::BlockId> { <api::relativity::Spacetime>::moving_blocks(it) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Spacetime, axes_: usize, movers_: impl std::iter::IntoIterator<Item = (std::string::String, api::relativity::Mover)>) -> api::relativity::SavedSpacetime { <api::relativity::Spacetime>::save(it, axes_, movers_) } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Spacetime, saved_: &api::relativity::SavedSpacetime, movers_: &[api::relativity::Mover]) -> std::result::Result<(), api::OutOfRange> { <api::relativity::Spacetime>::restore(it, saved_, movers_) } };
const _: () = { fn f(light_: api::relativity::Light) -> api::relativity::Spacetime { <api::relativity::Spacetime>::new(light_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Spacetime) -> api::relativity::Light { <api::relativity::Spacetime>::light(it) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Spacetime) -> f64 { <api::relativity::Spacetime>::time(it) } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Spacetime, light_: api::relativity::Light) -> () { <api::relativity::Spacetime>::set_light(it, light_) } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Spacetime, time_: f64) -> std::result::Result<(), api::OutOfRange> { <api::relativity::Spacetime>::set_time(it, time_) } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Spacetime, span_: f64, watcher_: std::option::Option<glam::DVec3>) -> () { <api::relativity::Spacetime>::advance(it, span_, watcher_) } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Spacetime, span_: f64, watcher_: std::option::Option<glam::DVec3>, lend_: impl std::ops::FnOnce(api::relativity::Flights, &mut dyn std::ops::FnMut() -> ()) -> api::relativity::Flights) -> () { <api::relativity::Spacetime>::advance_with(it, span_, watcher_, lend_) } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Spacetime) -> std::option::Option<api::relativity::Notice> { <api::relativity::Spacetime>::next_notice(it) } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Spacetime, leg_: api::relativity::Leg, form_: api::relativity::Form) -> std::result::Result<api::relativity::BodyId, api::OutOfRange> { <api::relativity::Spacetime>::add_body(it, leg_, form_) } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Spacetime, leg_: api::relativity::Leg, shape_: api::relativity::Shape, material_: api::relativity::Material) -> std::result::Result<api::relativity::BlockId, api::OutOfRange> { <api::relativity::Spacetime>::add_block(it, leg_, shape_, material_) } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Spacetime, mover_: impl std::convert::Into<api::relativity::Mover>) -> () { <api::relativity::Spacetime>::remove(it, mover_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Spacetime, mover_: impl std::convert::Into<api::relativity::Mover>) -> api::relativity::Leg { <api::relativity::Spacetime>::leg(it, mover_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Spacetime, mover_: impl std::convert::Into<api::relativity::Mover>) -> &'s api::relativity::Worldline { <api::relativity::Spacetime>::path(it, mover_) } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Spacetime, mover_: impl std::convert::Into<api::relativity::Mover>, change_: impl std::ops::FnOnce(&mut api::relativity::Leg) -> ()) -> std::result::Result<(), api::OutOfRange> { <api::relativity::Spacetime>::edit(it, mover_, change_) } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Spacetime, id_: api::relativity::BodyId, form_: api::relativity::Form) -> () { <api::relativity::Spacetime>::set_form(it, id_, form_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Spacetime, id_: api::relativity::BodyId) -> glam::DVec3 { <api::relativity::Spacetime>::spin(it, id_) } };
const _: () = { fn f<'s>(it: &'s mut api::relativity::Spacetime, id_: api::relativity::BodyId, spin_: glam::DVec3) -> std::result::Result<(), api::OutOfRange> { <api::relativity::Spacetime>::set_spin(it, id_, spin_) } };
const _: () = { const C: api::Limits = <api::relativity::Spacetime>::SPIN; };
const _: () = { fn f<'s>(it: &'s api::relativity::Spacetime, id_: api::relativity::BodyId) -> &'s [api::relativity::Contact] { <api::relativity::Spacetime>::contacts(it, id_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug>(_: It) {} fn f(it: api::relativity::Spacetime) { has(it) } };

// api::relativity::Subdivision
const _: () = { fn f(it: api::relativity::Subdivision) { match it { api::relativity::Subdivision { .. } => { } } } };
const _: () = { const C: usize = <api::relativity::Subdivision>::MAX_TRIANGLES; };
const _: () = { fn f(corners_: &[glam::DVec3], triangles_: &[[u32; 3]], longest_: f64) -> std::option::Option<api::relativity::Subdivision> { <api::relativity::Subdivision>::new(corners_, triangles_, longest_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Subdivision) -> &'s [[u32; 3]] { <api::relativity::Subdivision>::triangles(it) } };
const _: () = { fn f<'s, T: std::marker::Copy>(it: &'s api::relativity::Subdivision, values_: &[T], midway_: impl std::ops::Fn(T, T) -> T) -> std::vec::Vec<T> { <api::relativity::Subdivision>::spread(it, values_, midway_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default>(_: It) {} fn f(it: api::relativity::Subdivision) { has(it) } };

// api::relativity::TooFast
const _: () = { fn f(it: api::relativity::TooFast) { match it { api::relativity::TooFast { speed, light_speed, .. } => { let _: f64 = speed; let _: f64 = light_speed; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::error::Error + std::fmt::Display>(_: It) {} fn f(it: api::relativity::TooFast) { has(it) } };

// api::relativity::Worldline
const _: () = { fn f(it: api::relativity::Worldline) { match it { api::relativity::Worldline { .. } => { } } } };
const _: () = { const C: usize = <api::relativity::Worldline>::MAX_LEGS; };
const _: () = { fn f(leg_: api::relativity::Leg) -> api::relativity::Worldline { <api::relativity::Worldline>::new(leg_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Worldline) -> impl std::iter::ExactSizeIterator<Item = &'s api::relativity::Leg> { <api::relativity::Worldline>::legs(it) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Worldline, light_: api::relativity::Light, time_: f64) -> api::relativity::Leg { <api::relativity::Worldline>::at(it, light_, time_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Worldline, light_: api::relativity::Light, event_: api::relativity::Event) -> api::relativity::Motion { <api::relativity::Worldline>::retarded(it, light_, event_) } };
const _: () = { fn f<'s>(it: &'s api::relativity::Worldline, frame_: &api::relativity::Frame, event_: api::relativity::Event) -> api::relativity::Motion { <api::relativity::Worldline>::simultaneous(it, frame_, event_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::relativity::Worldline) { has(it) } };

// api::saving::LoadError
const _: () = { fn f(it: api::saving::LoadError) { match it { api::saving::LoadError::TooLarge => {} api::saving::LoadError::CutShort => {} api::saving::LoadError::Malformed(_0) => { let _: std::string::String = _0; } api::saving::LoadError::TooNew(_0) => { let _: u32 = _0; } api::saving::LoadError::Edited => {} api::saving::LoadError::OutOfRange(_0) => { let _: api::OutOfRange = _0; } _ => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + std::error::Error + std::fmt::Display + std::convert::From<api::OutOfRange>>(_: It) {} fn f(it: api::saving::LoadError) { has(it) } };

// api::saving::SavedShip
const _: () = { fn f(it: api::saving::SavedShip) { match it { api::saving::SavedShip { name, position, basis, velocity, angular_velocity, rests_on, .. } => { let _: std::string::String = name; let _: glam::DVec3 = position; let _: glam::DMat3 = basis; let _: glam::DVec3 = velocity; let _: glam::DVec3 = angular_velocity; let _: std::option::Option<std::string::String> = rests_on; } } } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::saving::SavedShip) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + serde::Serialize>(_: It) {} fn f(it: api::saving::SavedShip) { has(it) } };

// api::saving::SavedState
const _: () = { fn f(it: api::saving::SavedState) { match it { api::saving::SavedState { axes, time, n_body, ships, surfaces, .. } => { let _: usize = axes; let _: f64 = time; let _: std::option::Option<(std::vec::Vec<std::string::String>, api::n_body::Checkpoint)> = n_body; let _: std::vec::Vec<api::saving::SavedShip> = ships; let _: std::vec::Vec<api::surface::SavedSurface> = surfaces; } } } };
const _: () = { const C: usize = <api::saving::SavedState>::MAX_BYTES; };
const _: () = { fn f<'s>(it: &'s api::saving::SavedState) -> std::result::Result<std::string::String, api::OutOfRange> { <api::saving::SavedState>::to_text(it) } };
const _: () = { fn f(text_: &str) -> std::result::Result<api::saving::SavedState, api::saving::LoadError> { <api::saving::SavedState>::from_text(text_) } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::saving::SavedState) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + serde::Serialize>(_: It) {} fn f(it: api::saving::SavedState) { has(it) } };

// api::stepping::RoundingDebt
const _: () = { fn f(it: api::stepping::RoundingDebt) { match it { api::stepping::RoundingDebt { .. } => { } } } };
const _: () = { fn f(it: api::stepping::RoundingDebt) -> glam::Vec3A { <api::stepping::RoundingDebt>::offset(it) } };
const _: () = { fn f(it: api::stepping::RoundingDebt) -> glam::Vec3A { <api::stepping::RoundingDebt>::haste(it) } };
const _: () = { fn f<'s>(it: &'s mut api::stepping::RoundingDebt, from_: glam::Vec3A, to_: glam::Vec3A, velocity_: glam::Vec3A, step_: f32) -> std::option::Option<glam::Vec3A> { <api::stepping::RoundingDebt>::settle(it, from_, to_, velocity_, step_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>(_: It) {} fn f(it: api::stepping::RoundingDebt) { has(it) } };

// api::stepping::force_scale
const _: () = { fn f(last_step_: f64, next_step_: f64) -> f64 { api::stepping::force_scale(last_step_, next_step_) } };

// api::stepping::path_velocity
const _: () = { fn f(stored_: glam::DVec3, acceleration_: glam::DVec3, last_step_: f64) -> glam::DVec3 { api::stepping::path_velocity(stored_, acceleration_, last_step_) } };

// api::stepping::stored_velocity
const _: () = { fn f(velocity_: glam::DVec3, acceleration_: glam::DVec3, last_step_: f64) -> glam::DVec3 { api::stepping::stored_velocity(velocity_, acceleration_, last_step_) } };

// api::surface::Chunks
const _: () = { fn f(it: api::surface::Chunks) { match it { api::surface::Chunks { min, max } => { let _: glam::I64Vec2 = min; let _: glam::I64Vec2 = max; } } } };
const _: () = { fn f(it: api::surface::Chunks) -> impl std::iter::Iterator<Item = glam::I64Vec2> { <api::surface::Chunks>::iter(it) } };
const _: () = { fn f(it: api::surface::Chunks) -> glam::I64Vec2 { <api::surface::Chunks>::size(it) } };
const _: () = { fn f(it: api::surface::Chunks, columns_: i64) -> api::surface::Chunks { <api::surface::Chunks>::shifted(it, columns_) } };
const _: () = { fn f(it: api::surface::Chunks, other_: api::surface::Chunks) -> std::option::Option<api::surface::Chunks> { <api::surface::Chunks>::intersection(it, other_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::surface::Chunks) { has(it) } };

// api::surface::Collider
const _: () = { fn f(it: api::surface::Collider) { match it { api::surface::Collider::Level(_0) => { let _: f64 = _0; } api::surface::Collider::Pieces(_0) => { let _: std::vec::Vec<std::vec::Vec<glam::DVec2>> = _0; } } } };
const _: () = { const C: f64 = <api::surface::Collider>::OVERHANG; };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::surface::Collider) { has(it) } };

// api::surface::Edit
const _: () = { fn f(it: api::surface::Edit) { match it { api::surface::Edit::Dig => {} api::surface::Edit::Fill => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::surface::Edit) { has(it) } };

// api::surface::EditError
const _: () = { fn f(it: api::surface::EditError) { match it { api::surface::EditError::OutOfRange(_0) => { let _: api::OutOfRange = _0; } api::surface::EditError::Full => {} _ => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::error::Error + std::fmt::Display + std::convert::From<api::OutOfRange>>(_: It) {} fn f(it: api::surface::EditError) { has(it) } };

// api::surface::Globe
const _: () = { fn f(it: api::surface::Globe) { match it { api::surface::Globe { radius, centre, turn, spin } => { let _: f64 = radius; let _: api::surface::Particle = centre; let _: f64 = turn; let _: f64 = spin; } } } };
const _: () = { fn f<'s>(it: &'s api::surface::Globe, stored_: api::surface::Particle, last_: std::option::Option<api::surface::Stride>, pull_: glam::DVec2, step_: f64) -> (glam::DVec2, api::surface::Stride) { <api::surface::Globe>::step(it, stored_, last_, pull_, step_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Globe, stored_: api::surface::Particle, last_: std::option::Option<api::surface::Stride>, pull_: glam::DVec2) -> glam::DVec2 { <api::surface::Globe>::path_velocity(it, stored_, last_, pull_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Globe, y_: f64, pull_: glam::DVec2, arm_: glam::DVec2) -> glam::DVec2 { <api::surface::Globe>::tide(it, y_, pull_, arm_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Globe, velocity_: glam::DVec2, part_: api::surface::Particle, step_: f64) -> glam::DVec2 { <api::surface::Globe>::swirl(it, velocity_, part_, step_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Globe, x_: f64) -> f64 { <api::surface::Globe>::angle_at(it, x_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Globe, velocity_: glam::DVec2) -> f64 { <api::surface::Globe>::spin_with(it, velocity_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Globe, y_: f64) -> f64 { <api::surface::Globe>::stretch(it, y_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Globe, point_: glam::DVec2) -> glam::DAffine2 { <api::surface::Globe>::frame_at(it, point_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Globe, point_: api::surface::Particle) -> api::surface::Particle { <api::surface::Globe>::to_world(it, point_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Globe, point_: api::surface::Particle) -> api::surface::Particle { <api::surface::Globe>::to_strip(it, point_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>(_: It) {} fn f(it: api::surface::Globe) { has(it) } };

// api::surface::Guest
const _: () = { fn f(it: api::surface::Guest) { match it { api::surface::Guest { body, host, laps } => { let _: usize = body; let _: api::surface::IslandId = host; let _: i64 = laps; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::surface::Guest) { has(it) } };

// api::surface::Hills
const _: () = { fn f(it: api::surface::Hills) { match it { api::surface::Hills { seed, height, width, roughness, .. } => { let _: i64 = seed; let _: f64 = height; let _: f64 = width; let _: f64 = roughness; } } } };
const _: () = { fn f<'s>(it: &'s api::surface::Hills) -> std::result::Result<(), api::OutOfRange> { <api::surface::Hills>::validate(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::default::Default>(_: It) {} fn f(it: api::surface::Hills) { has(it) } };

// api::surface::IslandId
const _: () = { fn f(it: api::surface::IslandId) { match it { api::surface::IslandId { .. } => { } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::cmp::PartialOrd + std::cmp::Ord + std::hash::Hash>(_: It) {} fn f(it: api::surface::IslandId) { has(it) } };

// api::surface::Islands
const _: () = { fn f(it: api::surface::Islands) { match it { api::surface::Islands { .. } => { } } } };
const _: () = { fn f<'s>(it: &'s api::surface::Islands) -> &'s [api::surface::Guest] { <api::surface::Islands>::guests(it) } };
const _: () = { fn f<'s>(it: &'s mut api::surface::Islands, links_: std::vec::Vec<[usize; 2]>) -> () { <api::surface::Islands>::set_links(it, links_) } };
const _: () = { fn f<'s, 'a>(it: &'a api::surface::Islands, key_: &'a usize) -> &'a [usize] { <api::surface::Islands>::group_of(it, key_) } };
const _: () = { const C: f64 = <api::surface::Islands>::MAX_SPAN; };
const _: () = { fn f(strip_: api::surface::Strip) -> api::surface::Islands { <api::surface::Islands>::new(strip_) } };
const _: () = { fn f<'s>(it: &'s mut api::surface::Islands, key_: usize, bounds_: api::surface::Rect, is_fixed_: bool) -> () { <api::surface::Islands>::put(it, key_, bounds_, is_fixed_) } };
const _: () = { fn f<'s>(it: &'s mut api::surface::Islands, key_: usize) -> () { <api::surface::Islands>::remove(it, key_) } };
const _: () = { fn f<'s>(it: &'s mut api::surface::Islands, weight_: impl std::ops::Fn(usize, bool) -> u64) -> () { <api::surface::Islands>::resolve(it, weight_) } };
const _: () = { fn f<'s>(it: &'s mut api::surface::Islands) -> std::option::Option<api::surface::IslandId> { <api::surface::Islands>::next_changed(it) } };
const _: () = { fn f<'s>(it: &'s mut api::surface::Islands) -> impl std::iter::Iterator<Item = (usize, i64)> { <api::surface::Islands>::drain_lapped(it) } };
const _: () = { fn f<'s>(it: &'s api::surface::Islands, key_: usize) -> std::option::Option<api::surface::IslandId> { <api::surface::Islands>::island_of(it, key_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Islands, key_: usize) -> std::option::Option<api::surface::Chunks> { <api::surface::Islands>::claim_of(it, key_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Islands, island_: api::surface::IslandId) -> &'s [usize] { <api::surface::Islands>::bodies_of(it, island_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Islands, island_: api::surface::IslandId) -> std::option::Option<api::surface::Rect> { <api::surface::Islands>::area_of(it, island_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Islands, area_: api::surface::Rect) -> impl std::iter::Iterator<Item = usize> { <api::surface::Islands>::bodies_near(it, area_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::surface::Islands) { has(it) } };

// api::surface::Layer
const _: () = { fn f(it: api::surface::Layer) { match it { api::surface::Layer::Hollow => {} api::surface::Layer::Crust => {} api::surface::Layer::Soil => {} } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::surface::Layer) { has(it) } };

// api::surface::Particle
const _: () = { fn f(it: api::surface::Particle) { match it { api::surface::Particle { position, velocity } => { let _: glam::DVec2 = position; let _: glam::DVec2 = velocity; } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>(_: It) {} fn f(it: api::surface::Particle) { has(it) } };

// api::surface::Rect
const _: () = { fn f(it: api::surface::Rect) { match it { api::surface::Rect { min, max } => { let _: glam::DVec2 = min; let _: glam::DVec2 = max; } } } };
const _: () = { fn f(centre_: glam::DVec2, half_: glam::DVec2) -> api::surface::Rect { <api::surface::Rect>::around(centre_, half_) } };
const _: () = { fn f(a_: glam::DVec2, b_: glam::DVec2) -> api::surface::Rect { <api::surface::Rect>::spanning(a_, b_) } };
const _: () = { fn f(it: api::surface::Rect) -> glam::DVec2 { <api::surface::Rect>::centre(it) } };
const _: () = { fn f(it: api::surface::Rect) -> glam::DVec2 { <api::surface::Rect>::size(it) } };
const _: () = { fn f(it: api::surface::Rect, margin_: f64) -> api::surface::Rect { <api::surface::Rect>::grown(it, margin_) } };
const _: () = { fn f(it: api::surface::Rect, offset_: glam::DVec2) -> api::surface::Rect { <api::surface::Rect>::shifted(it, offset_) } };
const _: () = { fn f(it: api::surface::Rect, pose_: glam::DAffine2) -> api::surface::Rect { <api::surface::Rect>::posed(it, pose_) } };
const _: () = { fn f(it: api::surface::Rect, other_: api::surface::Rect) -> api::surface::Rect { <api::surface::Rect>::union(it, other_) } };
const _: () = { fn f(it: api::surface::Rect, other_: api::surface::Rect) -> bool { <api::surface::Rect>::touches(it, other_) } };
const _: () = { fn f(it: api::surface::Rect, other_: api::surface::Rect) -> bool { <api::surface::Rect>::holds(it, other_) } };
const _: () = { fn f(it: api::surface::Rect, from_: glam::DVec2, to_: glam::DVec2) -> std::option::Option<(f64, f64)> { <api::surface::Rect>::crossing(it, from_, to_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>(_: It) {} fn f(it: api::surface::Rect) { has(it) } };

// api::surface::Relief
const _: () = { fn f(it: api::surface::Relief) { match it { api::surface::Relief { hills, profile, function, .. } => { let _: api::surface::Hills = hills; let _: std::sync::Arc<[f64]> = profile; let _: std::option::Option<std::sync::Arc<dyn std::ops::Fn(f64) -> f64 + std::marker::Send + std::marker::Sync>> = function; } } } };
const _: () = { fn f<'s>(it: &'s api::surface::Relief, strip_: api::surface::Strip, x_: f64) -> f64 { <api::surface::Relief>::height_at(it, strip_, x_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Relief) -> f64 { <api::surface::Relief>::summit(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::clone::Clone + std::default::Default + std::fmt::Debug>(_: It) {} fn f(it: api::surface::Relief) { has(it) } };

// api::surface::SavedBody
const _: () = { fn f(it: api::surface::SavedBody) { match it { api::surface::SavedBody { name, position, angle, velocity, spin, is_asleep, .. } => { let _: std::string::String = name; let _: glam::DVec2 = position; let _: f64 = angle; let _: glam::DVec2 = velocity; let _: f64 = spin; let _: bool = is_asleep; } } } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::surface::SavedBody) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + serde::Serialize>(_: It) {} fn f(it: api::surface::SavedBody) { has(it) } };

// api::surface::SavedChunk
const _: () = { fn f(it: api::surface::SavedChunk) { match it { api::surface::SavedChunk { .. } => { } } } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::surface::SavedChunk) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::cmp::PartialEq + serde::Serialize>(_: It) {} fn f(it: api::surface::SavedChunk) { has(it) } };

// api::surface::SavedSurface
const _: () = { fn f(it: api::surface::SavedSurface) { match it { api::surface::SavedSurface { name, circumference, chunks, bodies, .. } => { let _: std::string::String = name; let _: f64 = circumference; let _: std::vec::Vec<api::surface::SavedChunk> = chunks; let _: std::vec::Vec<api::surface::SavedBody> = bodies; } } } };
const _: () = { fn f<'s>(it: &'s api::surface::SavedSurface) -> std::result::Result<std::string::String, api::OutOfRange> { <api::surface::SavedSurface>::to_text(it) } };
const _: () = { fn f(text_: &str) -> std::result::Result<api::surface::SavedSurface, api::saving::LoadError> { <api::surface::SavedSurface>::from_text(text_) } };
const _: () = { fn has<'de, It: serde::Deserialize<'de>>(_: It) {} fn f<'de>(it: api::surface::SavedSurface) { has(it) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::fmt::Debug + std::default::Default + std::cmp::PartialEq + serde::Serialize>(_: It) {} fn f(it: api::surface::SavedSurface) { has(it) } };

// api::surface::Stride
const _: () = { fn f(it: api::surface::Stride) { match it { api::surface::Stride { .. } => { } } } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::default::Default + std::cmp::PartialEq>(_: It) {} fn f(it: api::surface::Stride) { has(it) } };

// api::surface::Strip
const _: () = { fn f(it: api::surface::Strip) { match it { api::surface::Strip { .. } => { } } } };
const _: () = { const C: api::Limits = <api::surface::Strip>::CIRCUMFERENCE; };
const _: () = { const C: api::Limits = <api::surface::Strip>::COORDINATE; };
const _: () = { const C: f64 = <api::surface::Strip>::CHUNK; };
const _: () = { fn f(circumference_: f64) -> std::result::Result<api::surface::Strip, api::OutOfRange> { <api::surface::Strip>::new(circumference_) } };
const _: () = { fn f(it: api::surface::Strip) -> f64 { <api::surface::Strip>::circumference(it) } };
const _: () = { fn f(it: api::surface::Strip, x_: f64) -> f64 { <api::surface::Strip>::wrap(it, x_) } };
const _: () = { fn f(it: api::surface::Strip, laps_: i64) -> glam::DVec2 { <api::surface::Strip>::laps(it, laps_) } };
const _: () = { fn f(it: api::surface::Strip, x_: f64, target_: f64) -> i64 { <api::surface::Strip>::laps_toward(it, x_, target_) } };
const _: () = { fn f(it: api::surface::Strip, point_: glam::DVec2, target_: glam::DVec2) -> glam::DVec2 { <api::surface::Strip>::nearest(it, point_, target_) } };
const _: () = { fn f(it: api::surface::Strip, rect_: api::surface::Rect, target_: api::surface::Rect) -> std::ops::RangeInclusive<i64> { <api::surface::Strip>::laps_onto(it, rect_, target_) } };
const _: () = { fn f(it: api::surface::Strip, a_: api::surface::Rect, b_: api::surface::Rect) -> bool { <api::surface::Strip>::meet(it, a_, b_) } };
const _: () = { fn f(it: api::surface::Strip) -> i64 { <api::surface::Strip>::columns(it) } };
const _: () = { fn f(it: api::surface::Strip) -> glam::DVec2 { <api::surface::Strip>::chunk_size(it) } };
const _: () = { fn f(it: api::surface::Strip, chunk_: glam::I64Vec2) -> glam::DVec2 { <api::surface::Strip>::corner(it, chunk_) } };
const _: () = { fn f(it: api::surface::Strip, rect_: api::surface::Rect) -> api::surface::Chunks { <api::surface::Strip>::chunks_in(it, rect_) } };
const _: () = { fn f(it: api::surface::Strip, chunks_: api::surface::Chunks) -> api::surface::Rect { <api::surface::Strip>::area_of(it, chunks_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq>(_: It) {} fn f(it: api::surface::Strip) { has(it) } };

// api::surface::Terrain
const _: () = { fn f(it: api::surface::Terrain) { match it { api::surface::Terrain { .. } => { } } } };
const _: () = { fn f<'s>(it: &'s api::surface::Terrain, chunk_: glam::I64Vec2) -> api::surface::Collider { <api::surface::Terrain>::collider(it, chunk_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Terrain, tile_: api::surface::Tile, crust_: f64) -> api::surface::TileMesh { <api::surface::Terrain>::mesh(it, tile_, crust_) } };
const _: () = { const C: f64 = <api::surface::Terrain>::MAX_RADIUS; };
const _: () = { const C: usize = <api::surface::Terrain>::MAX_CHUNKS; };
const _: () = { const C: f64 = <api::surface::Terrain>::MAX_RAY; };
const _: () = { fn f(strip_: api::surface::Strip) -> api::surface::Terrain { <api::surface::Terrain>::new(strip_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Terrain) -> api::surface::Strip { <api::surface::Terrain>::strip(it) } };
const _: () = { fn f<'s>(it: &'s mut api::surface::Terrain, relief_: api::surface::Relief) -> () { <api::surface::Terrain>::set_relief(it, relief_) } };
const _: () = { fn f<'s>(it: &'s mut api::surface::Terrain, edit_: api::surface::Edit, centre_: glam::DVec2, radius_: f64) -> std::result::Result<api::surface::Rect, api::surface::EditError> { <api::surface::Terrain>::edit(it, edit_, centre_, radius_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Terrain) -> std::vec::Vec<api::surface::SavedChunk> { <api::surface::Terrain>::save_edits(it) } };
const _: () = { fn f<'s>(it: &'s mut api::surface::Terrain, chunks_: &[api::surface::SavedChunk]) -> () { <api::surface::Terrain>::load_edits(it, chunks_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Terrain, point_: glam::DVec2) -> bool { <api::surface::Terrain>::is_solid(it, point_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Terrain, x_: f64) -> f64 { <api::surface::Terrain>::top_at(it, x_) } };
const _: () = { fn f<'s>(it: &'s api::surface::Terrain, from_: glam::DVec2, to_: glam::DVec2) -> std::option::Option<(f64, glam::DVec2)> { <api::surface::Terrain>::cast_ray(it, from_, to_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::clone::Clone + std::fmt::Debug>(_: It) {} fn f(it: api::surface::Terrain) { has(it) } };

// api::surface::Tile
const _: () = { fn f(it: api::surface::Tile) { match it { api::surface::Tile { .. } => { } } } };
const _: () = { fn f(strip_: api::surface::Strip, view_: api::surface::Rect, zoom_: f64) -> impl std::iter::Iterator<Item = api::surface::Tile> { <api::surface::Tile>::covering(strip_, view_, zoom_) } };
const _: () = { fn f(it: api::surface::Tile, strip_: api::surface::Strip) -> api::surface::Rect { <api::surface::Tile>::area(it, strip_) } };
const _: () = { fn f(it: api::surface::Tile, strip_: api::surface::Strip) -> api::surface::Tile { <api::surface::Tile>::wrapped(it, strip_) } };
const _: () = { fn f(it: api::surface::Tile, strip_: api::surface::Strip, globe_: &api::surface::Globe, point_: glam::DVec2) -> glam::DVec2 { <api::surface::Tile>::bend(it, strip_, globe_, point_) } };
const _: () = { fn has<It: std::marker::Send + std::marker::Sync + std::marker::Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::clone::Clone + std::marker::Copy + std::fmt::Debug + std::cmp::PartialEq + std::cmp::Eq + std::hash::Hash>(_: It) {} fn f(it: api::surface::Tile) { has(it) } };

// api::surface::TileMesh
const _: () = { fn f(it: api::surface::TileMesh) -> [(api::surface::Layer, std::vec::Vec<glam::DVec2>); 3] { it } };

// api::surface::level_slab
const _: () = { fn f(left_: f64, right_: f64, y_: f64) -> std::vec::Vec<glam::DVec2> { api::surface::level_slab(left_, right_, y_) } };
}
