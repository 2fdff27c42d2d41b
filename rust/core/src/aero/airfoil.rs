//! A wing section's lift, drag and moment through the whole circle.

use std::f64::consts::{PI, TAU};

use glam::DVec3;

use crate::math::{interpolate, smooth_step};

/// The drag coefficient of an infinite flat plate, face on (Viterna's fit at its largest aspect
/// ratio).
pub(super) const PLATE_DRAG: f64 = 2.01;
/// The stall angle of a section whose table does not show one.
pub(super) const STALL: f64 = 15_f64.to_radians();
/// The angle past the stall over which the flow separates fully.
pub(super) const STALL_WIDTH: f64 = 10_f64.to_radians();
/// The steepest growth of the drag coefficient per radian while the flow is attached.
const STEEPEST_DRAG: f64 = 0.5;

/// The forces on a section, over dynamic pressure and area.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Coefficients {
    /// The lift coefficient, for the force across the flow.
    pub lift: f64,
    /// The drag coefficient, for the force along the flow.
    pub drag: f64,
    /// The moment coefficient about the quarter chord. Positive is nose up.
    pub moment: f64,
}

/// An angle in radians, and its lift, drag and moment.
pub(super) type Knot = (f64, DVec3);

/// A section that follows its table where it has one, and is a flat plate elsewhere.
#[derive(Clone, Debug, PartialEq)]
pub struct Airfoil {
    /// The table: at least two knots, by rising angle, within ±π.
    pub(super) knots: Vec<Knot>,
    pub(super) least_drag: f64,
}

impl Default for Airfoil {
    /// A thin symmetric section, with a lift slope of 2π and a drag of 0.01, that stalls at 15°.
    fn default() -> Self {
        Self::new([-STALL, STALL].map(|angle| (angle, DVec3::new(TAU * angle, 0.01, 0.0))).into())
    }
}

impl Airfoil {
    pub(super) fn new(mut knots: Vec<Knot>) -> Self {
        // Tables of symmetric sections often give one half only.
        if knots[0].0 == 0.0 && knots[0].1.x.abs() < 1e-3 {
            let mirror = |&(angle, values): &Knot| (-angle, values * DVec3::new(-1.0, 1.0, -1.0));
            knots = knots[1..].iter().rev().map(mirror).chain(knots.iter().copied()).collect();
        }
        let low = extend_to_stall(knots.iter(), -1.0);
        let high = extend_to_stall(knots.iter().rev(), 1.0);
        let least_drag = knots.iter().fold(f64::INFINITY, |least, knot| least.min(knot.1.y));
        Self { knots: low.into_iter().chain(knots).chain(high).collect(), least_drag }
    }

    /// The coefficients at any angle of attack; zero at one that is not finite.
    pub fn at(&self, angle: f64) -> Coefficients {
        if !angle.is_finite() {
            return Coefficients::default();
        }
        let angle = if angle.abs() <= PI { angle } else { (angle + PI).rem_euclid(TAU) - PI };
        let (first, last) = (self.knots[0], self.knots[self.knots.len() - 1]);
        let values = if (first.0..=last.0).contains(&angle) {
            interpolate(&self.knots, angle)
        } else {
            // Each end of the table fades into the plate, going round the back of the circle.
            let gap = TAU - (last.0 - first.0);
            let past_last = (angle - last.0).rem_euclid(TAU);
            let hold = |past: f64| 1.0 - smooth_step(past / gap.min(STALL_WIDTH));
            let plate = self.plate(angle);
            plate + (last.1 - plate) * hold(past_last) + (first.1 - plate) * hold(gap - past_last)
        };
        Coefficients { lift: values.x, drag: values.y.max(0.0), moment: values.z }
    }

    /// The coefficients of a flat plate in separated flow. Its centre of pressure moves from a
    /// quarter of the chord at 0° to three quarters at 180°.
    fn plate(&self, angle: f64) -> DVec3 {
        let (sin, cos) = libm::sincos(angle);
        let normal = PLATE_DRAG * sin;
        DVec3::new(normal * cos, self.least_drag + normal * sin, -normal * angle.abs() / TAU)
    }
}

/// An extra knot at the stall angle, for a table that ends while its lift is still rising. `inward`
/// runs from that end of the table, which lies toward the sign of `side`.
fn extend_to_stall<'a>(mut inward: impl Iterator<Item = &'a Knot>, side: f64) -> Option<Knot> {
    let &(end, at_end) = inward.next().filter(|knot| knot.0.abs() < STALL)?;
    // Two degrees are enough to see past the noise between neighbouring rows.
    let mut inner = inward.next()?;
    while (end - inner.0).abs() < 2_f64.to_radians()
        && let Some(further) = inward.next()
    {
        inner = further;
    }
    let (slope, run) = ((at_end - inner.1) / (end - inner.0), side * STALL - end);
    let gain = DVec3::new(
        slope.x.min(TAU) * run,
        (slope.y * side).clamp(0.0, STEEPEST_DRAG) * run.abs(),
        0.0,
    );
    (slope.x > PI).then_some((side * STALL, at_end + gain))
}
