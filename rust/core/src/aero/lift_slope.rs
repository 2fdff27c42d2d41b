//! The lift coefficient that a finite wing gains for each radian of attack.
//!
//! Each takes the slope of the section, which is 2π for a thin one, and the aspect ratio: span
//! squared over area.

use std::f64::consts::PI;

/// Prandtl's lifting line, for straight wings with an aspect ratio above 4.
pub fn prandtl(section_slope: f64, aspect_ratio: f64) -> f64 {
    section_slope / (1.0 + section_slope / (PI * aspect_ratio))
}

/// Helmbold's formula, for straight wings of any aspect ratio.
pub fn helmbold(section_slope: f64, aspect_ratio: f64) -> f64 {
    let x = section_slope / (PI * aspect_ratio);
    section_slope / (libm::hypot(x, 1.0) + x)
}

/// Küchemann's formula, for any wing whose half-chord line is swept by `sweep`.
///
/// A [`Wing`](super::Wing) always uses this one: a change of formula would make its lift jump.
pub fn kuchemann(section_slope: f64, aspect_ratio: f64, sweep: f64) -> f64 {
    helmbold(section_slope * libm::cos(sweep), aspect_ratio)
}
