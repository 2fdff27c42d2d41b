//! The description of a wing, and the geometry that follows from it.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use glam::{DMat3, DVec3};

use crate::aero::{SIZE, lift_slope};
use crate::rotation;
use crate::{Limits, OutOfRange};

/// The outline of a wing, seen from above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Planform {
    /// An ellipse round the quarter-chord line.
    Elliptical,
    /// A trapezium, or a rectangle.
    Tapered,
    /// A triangle with a straight trailing edge. Span and chord set its sweep.
    Delta,
}

/// The settings of one whole wing, tip to tip, unchecked.
///
/// Its origin is at the quarter chord of its root. Forward is −Z, up is +Y and right is +X.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WingShape {
    /// The length from tip to tip, measured along each half.
    pub span: f64,
    /// The chord at the root.
    pub chord: f64,
    /// The outline.
    pub planform: Planform,
    /// The chord at the tip over that at the root, if it is tapered.
    pub taper: f64,
    /// The backward angle of the quarter-chord line.
    pub sweep: f64,
    /// The angle by which each half is raised.
    pub dihedral: f64,
    /// The angle by which the tips are turned nose up, relative to the root.
    pub twist: f64,
    /// The height of the section's arch, over its chord.
    pub camber: f64,
    /// The drag coefficient with no lift, unless an airfoil gives its own.
    pub zero_lift_drag: f64,
    /// The induced drag of an ellipse over this wing's. With 0, it follows from the outline.
    pub span_efficiency: f64,
    /// The share of the chord that moves as flap and aileron.
    pub flap_chord: f64,
    /// Whether a sharp leading edge rolls up vortices, which add lift and put off the stall.
    pub vortex_lift: bool,
}

/// A cut through a wing, along the flow.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rib {
    /// The position of its quarter-chord point.
    pub position: DVec3,
    /// Its own right, up and back.
    pub axes: DMat3,
    /// The local chord.
    pub chord: f64,
}

impl WingShape {
    /// A flat rectangle.
    pub fn new(span: f64, chord: f64) -> Self {
        Self {
            span,
            chord,
            planform: Planform::Tapered,
            taper: 1.0,
            sweep: 0.0,
            dihedral: 0.0,
            twist: 0.0,
            camber: 0.0,
            zero_lift_drag: 0.01,
            span_efficiency: 0.0,
            flap_chord: 0.25,
            vortex_lift: false,
        }
    }

    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        // The inspector rounds its degrees to 32 bits.
        let within = |angle: f64| Limits::between(-angle - 1e-4, angle + 1e-4);
        SIZE.check("span", self.span)?;
        SIZE.check("chord", self.chord)?;
        Limits::between(0.0, 4.0).check("taper", self.taper)?;
        Limits::between(-1.4, 1.4).check("sweep", self.sweep)?;
        within(FRAC_PI_2).check("dihedral", self.dihedral)?;
        within(FRAC_PI_4).check("twist", self.twist)?;
        Limits::between(-0.15, 0.15).check("camber", self.camber)?;
        Limits::between(0.0, 10.0).check("zero_lift_drag", self.zero_lift_drag)?;
        Limits::between(0.05, 2.0).or_zero().check("span_efficiency", self.span_efficiency)?;
        Limits::between(0.0, 1.0).check("flap_chord", self.flap_chord).map(drop)
    }

    /// The area of its outline.
    pub fn area(&self) -> f64 {
        let fullness = match self.planform {
            Planform::Elliptical => FRAC_PI_4,
            _ => self.tip_ratio().midpoint(1.0),
        };
        self.span * self.chord * fullness
    }

    /// Span squared over area.
    pub fn aspect_ratio(&self) -> f64 {
        self.span * self.span / self.area()
    }

    /// The cut at `station`, which runs from −1 at the left tip to 1 at the right.
    pub fn rib(&self, station: f64) -> Rib {
        let out = station.abs();
        let raised = rotation::matrix(DVec3::Z, self.dihedral * station.signum());
        let flat = DVec3::new(station, 0.0, out * self.sweep_slope()) * (self.span / 2.0);
        let share = match self.planform {
            Planform::Elliptical => (1.0 - out * out).max(0.0).sqrt(),
            _ => 1.0 + (self.tip_ratio() - 1.0) * out,
        };
        Rib {
            position: raised * flat,
            axes: raised * rotation::matrix(DVec3::X, self.twist * out),
            chord: self.chord * share,
        }
    }

    /// The lift slope of a wing of this sweep and any `aspect_ratio`.
    pub(super) fn lift_slope(&self, aspect_ratio: f64) -> f64 {
        let narrowing = (1.0 - self.tip_ratio()) * self.chord / (2.0 * self.span);
        lift_slope::kuchemann(TAU, aspect_ratio, libm::atan(self.sweep_slope() - narrowing))
    }

    /// The tangent of the quarter-chord line's sweep.
    pub(super) fn sweep_slope(&self) -> f64 {
        match self.planform {
            Planform::Delta => 1.5 * self.chord / self.span,
            _ => libm::tan(self.sweep),
        }
    }

    pub(super) fn efficiency(&self) -> f64 {
        match self.planform {
            _ if self.span_efficiency > 0.0 => self.span_efficiency,
            Planform::Elliptical => 1.0,
            // A fit to Hoerner's curve, whose best taper shrinks as the sweep grows.
            _ => {
                let sweep = libm::atan(self.sweep_slope()).to_degrees().max(0.0);
                let x = self.tip_ratio().min(1.0) + 0.357 - 0.45 * libm::exp(-0.0375 * sweep);
                let loss = (((0.0524 * x - 0.15) * x + 0.1659) * x - 0.0706) * x + 0.0119;
                1.0 / (1.0 + loss * self.aspect_ratio().min(50.0))
            }
        }
    }

    /// The taper of its straight edges. An ellipse has none.
    fn tip_ratio(&self) -> f64 {
        match self.planform {
            Planform::Elliptical => 1.0,
            Planform::Tapered => self.taper,
            Planform::Delta => 0.0,
        }
    }
}
