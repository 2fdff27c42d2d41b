//! What a bent trailing edge does, by thin-airfoil theory.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::lanes::*;
use crate::{Limits, OutOfRange};

/// The ailerons take the outer half of each side. Rolling right lowers the left one.
const AILERON: Lanes = Lanes([1.0, 1.0, 0.0, 0.0, 0.0, 0.0, -1.0, -1.0]);
/// The fraction of a small deflection's ideal effect that remains in viscous flow.
pub(in crate::aero) const FLAP_EFFICIENCY: f64 = 0.8;

/// The angles of a wing's control surfaces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// The flap angle along the whole span, in radians. Positive lowers the trailing edge, which
    /// adds lift.
    pub flap: f64,
    /// The aileron angle on the outer half of each side, in radians. Positive rolls right.
    pub aileron: f64,
}

impl Controls {
    /// Refuses an angle that is past a quarter turn.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        let limits = Limits::between(-1.571, 1.571);
        limits.check("flap", self.flap)?;
        limits.check("aileron", self.aileron).map(drop)
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::aero) struct Flaps {
    chord: f64,
    /// The angle of attack that a radian of deflection is worth.
    pub angle_gain: f64,
    /// The moment coefficient of a radian of deflection.
    pub moment_gain: f64,
    camber: f64,
}

/// What camber and flaps add to each strip.
pub(super) struct FlapEffect<S: Simd> {
    /// The added angle of attack that also brings the stall nearer.
    pub stalling_angle: Wide<S>,
    /// The added angle of attack that does not, and so raises the greatest lift.
    pub free_angle: Wide<S>,
    /// The rotation of the chord line, which is the only effect in stalled flow.
    pub tilt: Wide<S>,
    pub drag: Wide<S>,
    pub moment: Wide<S>,
}

impl Flaps {
    pub(super) fn new(chord: f64, camber: f64) -> Self {
        let hinge = libm::acos(2.0 * chord - 1.0);
        let (sin, cos) = libm::sincos(hinge);
        let angle_gain = 1.0 - (hinge - sin) / PI;
        Self { chord, angle_gain, moment_gain: -0.5 * sin * (1.0 - cos), camber }
    }

    #[inline(always)]
    pub(super) fn bend<S: Simd>(&self, simd: S, controls: Controls) -> FlapEffect<S> {
        const FULL: f64 = 10_f64.to_radians();
        const HALF: f64 = 60_f64.to_radians();
        let deflection =
            (AILERON.load(simd) * controls.aileron + controls.flap).max(-FRAC_PI_2).min(FRAC_PI_2);
        let size = deflection.abs().min(HALF);
        let efficiency = 1.0 - (size - FULL).max(0.0) * (0.5 / (HALF - FULL));
        let useful = (size * efficiency * FLAP_EFFICIENCY).copysign(deflection);
        let squared = deflection * deflection;
        let sin = deflection * (1.0 + squared * (squared * (1.0 / 120.0) - 1.0 / 6.0));
        // A flap as wide as the wing only turns it, and gains no lift before the stall.
        let stalling = self.angle_gain * self.chord.midpoint(1.0);
        // Camber adds an angle of attack of twice its height over the chord.
        FlapEffect {
            stalling_angle: useful * stalling + self.camber,
            free_angle: useful * (self.angle_gain - stalling) + self.camber,
            tilt: useful * self.chord,
            drag: sin * sin * (self.chord * (1.0 - self.chord)),
            moment: useful * self.moment_gain - PI * self.camber,
        }
    }
}
