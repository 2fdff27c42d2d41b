//! Lambert's problem: the conic that joins two points in a given time.
//!
//! It is solved in the variables of Lancaster and Blanchard, which stay regular at half a turn.

use std::f64::consts::PI;

use glam::DVec3;

use crate::math::root;

/// The conics with whole laps are quickest near this value of the variable `x`.
const QUICKEST_X: f64 = 0.1;

/// Two points, relative to a point mass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lambert {
    /// The gravitational parameter of the point mass.
    pub gm: f64,
    /// Where the flight starts.
    pub from: DVec3,
    /// Where it ends.
    pub to: DVec3,
    /// The flight runs round this axis by the right-hand rule, as nearly as the two points allow.
    pub normal: DVec3,
}

impl Lambert {
    /// The velocities at both ends of a flight of `duration` and less than one lap. None if the
    /// points coincide, or a number is not finite.
    pub fn solve(&self, duration: f64) -> Option<[DVec3; 2]> {
        self.solve_between(duration, 0, [-12.0, 12.0], libm::expm1)
    }

    /// The two flights of `duration` that first make `laps` whole laps, where they exist.
    pub(crate) fn solve_with_laps(
        &self,
        duration: f64,
        laps: u32,
        is_wide: bool,
    ) -> Option<[DVec3; 2]> {
        let ends = [if is_wide { 6.0 } else { -6.0 }, QUICKEST_X];
        self.solve_between(duration, laps, ends, libm::tanh)
    }

    /// Looks for `x` between two `ends` of a variable in which the time's logarithm is nearly straight.
    fn solve_between(
        &self,
        duration: f64,
        laps: u32,
        ends: [f64; 2],
        x_of: impl Fn(f64) -> f64,
    ) -> Option<[DVec3; 2]> {
        let ((out_from, near), (out_to, far)) =
            (self.from.normalize_and_length(), self.to.normalize_and_length());
        let chord = self.from.distance(self.to);
        let half_perimeter = (near + far + chord) / 2.0;
        let across = out_from.cross(out_to);
        let is_in_line = across.length() < 1e-7;
        let side = if !is_in_line && across.dot(self.normal) < 0.0 { -1.0 } else { 1.0 };
        let normal =
            if is_in_line { self.normal.reject_from_normalized(out_from) } else { across * side };
        let normal = normal.try_normalize()?;
        let lambda = side * (1.0 - chord / half_perimeter).max(0.0).sqrt();
        let wanted = duration * (2.0 * self.gm / half_perimeter.powi(3)).sqrt();

        let excess = |it: f64| libm::log(scaled_time(x_of(it), lambda, laps) / wanted);
        let found = root(ends[0], ends[1], excess);
        (excess(found).abs() < 1e-6).then_some(())?;

        let (x, slant) = (x_of(found), (near - far) / chord);
        let (y, speed) = (y_of(x, lambda), (self.gm * half_perimeter / 2.0).sqrt());
        let (difference, sum) = (lambda * y - x, lambda * y + x);
        let momentum = speed * (1.0 - slant * slant).max(0.0).sqrt() * (y + lambda * x);
        let leaving = (out_from * (speed * (difference - slant * sum))
            + normal.cross(out_from) * momentum)
            / near;
        let arriving =
            (normal.cross(out_to) * momentum - out_to * (speed * (difference + slant * sum))) / far;
        (leaving + arriving).is_finite().then_some([leaving, arriving])
    }
}

fn y_of(x: f64, lambda: f64) -> f64 {
    (1.0 - lambda * lambda * (1.0 - x * x)).sqrt()
}

fn scaled_time(x: f64, lambda: f64, laps: u32) -> f64 {
    // Near a parabola the formula cancels to nothing, and its tangent there takes over.
    if laps == 0 && (x - 1.0).abs() < 1e-4 {
        return (1.0 - lambda.powi(3)) * (2.0 / 3.0) + (x - 1.0) * 0.4 * (lambda.powi(5) - 1.0);
    }
    let (y, squared) = (y_of(x, lambda), 1.0 - x * x);
    let size = squared.abs().sqrt();
    let sine = (y - x * lambda) * size;
    let angle =
        if x < 1.0 { libm::atan2(sine, x * y + lambda * squared) } else { libm::asinh(sine) };
    ((angle + f64::from(laps) * PI) / size - x + lambda * y) / squared
}
