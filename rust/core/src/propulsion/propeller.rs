//! The thrust and the torque of a propeller, by blade elements with momentum inflow.
//!
//! A blade is eight elements, one in each lane. Each has the inflow at which its lift equals the
//! momentum that its ring of the disc gives the fluid.

use std::f64::consts::{FRAC_2_PI, PI, TAU};

use crate::lanes::*;
use crate::{Limits, OutOfRange};

/// The share of the radius that the hub takes.
const HUB: f64 = 0.15;

/// A section's lift coefficient for each radian, and its greatest.
const LIFT_SLOPE: f64 = 5.9;
const MAX_LIFT: f64 = 1.3;

/// The angle by which the camber of a twisted blade adds to its lift.
const CAMBER: f64 = 0.08;

/// The density of a blade, whose section is 7 % of the square of its chord.
const BLADE_DENSITY: f64 = 600.0 * 0.07;

/// The form of a propeller, unchecked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PropellerShape {
    /// From tip to tip.
    pub diameter: f64,
    /// The number of blades.
    pub blades: i64,
    /// A blade's width at three quarters of the radius.
    pub blade_chord: f64,
    /// Its advance in one turn. With 0, the blades are flat and straight, as a helicopter's are.
    pub pitch: f64,
}

impl PropellerShape {
    /// From its fields, in their order.
    pub fn new(diameter: f64, blades: i64, blade_chord: f64, pitch: f64) -> Self {
        Self { diameter, blades, blade_chord, pitch }
    }

    /// Refuses the first setting that is out of range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        let size = Limits::between(1e-9, 1e9);
        size.check("diameter", self.diameter)?;
        Limits::between(1.0, 64.0).check("blades", self.blades as f64)?;
        size.check("blade_chord", self.blade_chord)?;
        size.or_zero().check("pitch", self.pitch).map(drop)
    }

    /// The chord and the angle of a blade at this share of the radius.
    pub fn section(&self, station: f64) -> (f64, f64) {
        let taper = |station: f64| (station * station * (1.0 - station * station)).sqrt() + 0.03;
        let chord =
            self.blade_chord * (1.0 + (taper(station) / taper(0.75) - 1.0) * self.twistedness());
        (chord, libm::atan(self.pitch / (PI * self.diameter * station)))
    }

    /// From 0 for a rotor's straight blade to 1 for a propeller's, which is tapered and cambered.
    fn twistedness(&self) -> f64 {
        (self.pitch / (0.35 * self.diameter)).min(1.0)
    }
}

/// What the fluid does to a propeller.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PropellerLoad {
    /// Along its axis.
    pub thrust: f64,
    /// Against its turning. It is negative while the flow drives it.
    pub torque: f64,
    /// The force against flight along the disc, for each m/s.
    pub(super) edge_drag: f64,
    /// An upper estimate of the torque that each further radian a second would add.
    pub(super) torque_slope: f64,
}

/// How a propeller meets the fluid.
#[derive(Clone, Copy)]
pub(super) struct BladeFlow {
    pub axial_speed: f64,
    pub edge_speed: f64,
    pub spin: f64,
    /// The sine and the cosine of the collective.
    pub collective: (f64, f64),
    pub density: f64,
    /// The share of the inflow that remains near the ground.
    pub clearance: f64,
}

/// A checked propeller, cut into elements.
#[derive(Clone, Debug)]
pub struct Propeller {
    radius: Lanes,
    /// The area of all blades in each ring.
    area: Lanes,
    /// Twice the area of each ring, less what the tips lose.
    ring: Lanes,
    /// The sine and the cosine of each element's line of no lift.
    angle: [Lanes; 2],
    least_drag: f64,
    camber_lift: f64,
    pub(super) inertia: f64,
    shape: PropellerShape,
}

impl Propeller {
    /// Checks `shape`.
    pub fn new(shape: PropellerShape) -> Result<Self, OutOfRange> {
        shape.validate()?;
        let (tip, blades, camber) =
            (shape.diameter / 2.0, shape.blades as f64, CAMBER * shape.twistedness());
        let width = tip * (1.0 - HUB) / LANES as f64;
        let station = |lane: usize| HUB + (1.0 - HUB) * (lane as f64 + 0.5) / LANES as f64;
        let section = |lane| shape.section(station(lane));
        let prandtl = |lane: usize| {
            let wake_angle = (0.7 * section(lane).1).max(0.06);
            FRAC_2_PI
                * libm::acos(libm::exp(
                    -blades * (1.0 - station(lane)) / (2.0 * station(lane) * wake_angle),
                ))
        };
        Ok(Self {
            radius: Lanes::from_fn(|lane| station(lane) * tip),
            area: Lanes::from_fn(|lane| blades * section(lane).0 * width),
            ring: Lanes::from_fn(|lane| 2.0 * TAU * station(lane) * tip * width * prandtl(lane)),
            angle: [libm::sin, libm::cos]
                .map(|of| Lanes::from_fn(|lane| of(section(lane).1 + camber))),
            // A narrow blade has a low Reynolds number, and so more drag.
            least_drag: (0.006 + 0.0005 / shape.blade_chord).min(0.05),
            camber_lift: LIFT_SLOPE * camber,
            inertia: blades * BLADE_DENSITY * shape.blade_chord.powi(2) * tip.powi(3) / 3.0,
            shape,
        })
    }

    /// The settings that it was made from.
    pub fn shape(&self) -> &PropellerShape {
        &self.shape
    }

    /// A wind tunnel: its steady load at this `speed` along its axis, and `spin` in radians a second.
    /// `collective` is an angle that is added to every blade.
    pub fn sample(&self, speed: f64, spin: f64, collective: f64, density: f64) -> PropellerLoad {
        let (collective, mut inflow) = (libm::sincos(collective), Lanes::default());
        let flow = BladeFlow {
            axial_speed: speed,
            edge_speed: 0.0,
            spin,
            collective,
            density,
            clearance: 1.0,
        };
        (0..40).fold(PropellerLoad::default(), |_, _| self.load(&flow, &mut inflow))
    }

    /// The load with this `inflow`, which it then brings nearer to the steady one.
    pub(super) fn load(&self, flow: &BladeFlow, inflow: &mut Lanes) -> PropellerLoad {
        in_lanes!(simd => self.load_in_lanes(simd, flow, inflow))
    }

    #[inline(always)]
    fn load_in_lanes<S: Simd>(
        &self,
        simd: S,
        flow: &BladeFlow,
        inflow: &mut Lanes,
    ) -> PropellerLoad {
        let (radius, area, induced) =
            (self.radius.load(simd), self.area.load(simd), inflow.load(simd));
        let (sin, cos) = (self.angle[0].load(simd), self.angle[1].load(simd));
        let (sin, cos) = (
            sin * flow.collective.1 + cos * flow.collective.0,
            cos * flow.collective.1 - sin * flow.collective.0,
        );

        // The induced velocity is across the flow, so the wake also swirls.
        let (turning, through) = (radius * flow.spin, induced * flow.clearance + flow.axial_speed);
        let swirl = induced * through / (turning * turning + 1e-30);
        let round = turning * (1.0 - swirl.max(-0.3).min(0.3));
        let (squared, edge) =
            (round * round + through * through, flow.edge_speed * flow.edge_speed);
        let slowness = 1.0 / (squared + 1e-30).sqrt();
        let attack = (sin * round - cos * through) * slowness;
        let facing = (cos * round + sin * through) * slowness;

        let (highest, lowest) = (MAX_LIFT + self.camber_lift / 2.0, self.camber_lift - MAX_LIFT);
        let unstalled = attack * LIFT_SLOPE;
        let attached = unstalled.max(lowest).min(highest);
        // The turning of a blade delays its stall, so the lift fades slowly to that of a plate.
        let stalled = ((unstalled - attached).abs() * 0.35).min(1.0);
        let off_best = attached - self.camber_lift;
        let attached = attached * (facing * 5.0).max(-1.0).min(1.0);
        let lift = attached + (attack * facing * 2.0 - attached) * stalled;
        let drag =
            (off_best * off_best * 1.5 + 1.0) * self.least_drag + stalled * attack * attack * 2.0;

        let mass_rate = area * (squared + edge / 2.0) * slowness * 0.5;
        let thrust = mass_rate * (lift * round - drag * through);
        let resistance = mass_rate * (lift * through + drag * round);

        // The last term keeps the momentum rising with the inflow in a descent into its own wake.
        let passing = induced + flow.axial_speed;
        let passing =
            (passing * passing + edge - (induced * flow.axial_speed).min(0.0) * 0.2).sqrt();
        let ring = self.ring.load(simd);
        let slope = mass_rate * LIFT_SLOPE + ring * (passing + induced.abs()) + 1e-30;
        *inflow = Lanes((induced + (thrust - ring * induced * passing) / slope).into());

        let steepness = through * through * slowness * slowness * LIFT_SLOPE
            + (drag + (lift * through).abs() * slowness) * 2.0;
        PropellerLoad {
            thrust: thrust.reduce_sum() * flow.density,
            torque: (resistance * radius).reduce_sum() * flow.density,
            edge_drag: (mass_rate * drag * 1.5
                + (mass_rate * lift * through * slowness).abs() * 0.5)
                .reduce_sum()
                * flow.density,
            torque_slope: (mass_rate * steepness * radius * radius).reduce_sum() * flow.density,
        }
    }
}
