//! A propeller that turns: its speed and its inflow from step to step, and the motor that drives it.

use glam::DVec3;

use super::propeller::BladeFlow;
use super::{Propeller, PropellerLoad};
use crate::aero::Wrench;
use crate::lanes::Lanes;

/// The seconds in which a motor with torque to spare closes an error of speed.
const GOVERNOR_TIME: f64 = 0.03;

/// The disc trails a turn of its shaft by this many radians of its own turning.
const FLAPPING_LAG: f64 = 2.7;

/// The greatest tilt of the disc, in radians.
const MAX_TILT: f64 = 0.5;

/// A tilted disc turns its hub as if the thrust had moved by this share of the radius for each radian.
const HUB_STIFFNESS: f64 = 0.3;

/// What drives a propeller. With a speed of zero it lets go, and the propeller windmills.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motor {
    /// The speed that it tries to hold, in radians a second. It is negative for running backward.
    pub spin: f64,
    /// The most torque that it has for that.
    pub max_torque: f64,
    /// The torque by which it resists while it is off.
    pub friction: f64,
}

/// A propeller's motion and controls. Vectors are in its own axes, in which it pushes along −Z.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RotorFlow {
    /// The velocity of its hub through the fluid.
    pub velocity: DVec3,
    /// The angular velocity of what it is mounted on.
    pub turn_rate: DVec3,
    /// The fluid's density.
    pub density: f64,
    /// The distance to the ground behind it, if that is known.
    pub ground_distance: Option<f64>,
    /// The angle that is added to every blade.
    pub collective: f64,
    /// The tilt of its thrust toward +X and +Y, in radians.
    pub cyclic: DVec3,
    /// Whether it turns the other way: anticlockwise, as seen from behind.
    pub is_reversed: bool,
}

/// The state of a propeller that turns.
#[derive(Clone, Debug, Default)]
pub struct Rotor {
    /// In radians a second.
    pub spin: f64,
    inflow: Lanes,
    load: PropellerLoad,
    shaft_torque: f64,
}

impl Rotor {
    /// Advances by a `step`, and gives the force and the torque on its hub.
    pub fn step(
        &mut self,
        propeller: &Propeller,
        motor: Motor,
        flow: &RotorFlow,
        step: f64,
    ) -> Wrench {
        let (radius, edgewise) = (propeller.shape().diameter / 2.0, flow.velocity.with_z(0.0));
        let edge_speed = edgewise.length();
        let collective =
            if flow.collective == 0.0 { (0.0, 1.0) } else { libm::sincos(flow.collective) };
        let clearance =
            flow.ground_distance.map_or(1.0, |it| self.clearance(it / radius, edge_speed));
        let (axial_speed, spin, density) = (-flow.velocity.z, self.spin, flow.density);
        self.load = propeller.load(
            &BladeFlow { axial_speed, edge_speed, spin, collective, density, clearance },
            &mut self.inflow,
        );
        let PropellerLoad { thrust, torque, edge_drag, torque_slope } = self.load;
        if !(thrust + torque + torque_slope + self.inflow.0.iter().sum::<f64>()).is_finite() {
            *self = Self::default();
            return Wrench::default();
        }

        // The slope makes the step implicit, which a light screw in water needs.
        let inertia = propeller.inertia + torque_slope * step;
        let most = if motor.spin == 0.0 { motor.friction } else { motor.max_torque };
        let driving =
            (torque + inertia * (motor.spin - spin) / step.max(GOVERNOR_TIME)).clamp(-most, most);
        self.spin += (driving - torque) * step / inertia;
        if motor.spin == 0.0 && self.spin.abs() < 1e-3 {
            self.spin = 0.0;
        }
        self.shaft_torque = torque.clamp(-most, most);

        let trailing =
            flow.turn_rate.cross(DVec3::Z) * (FLAPPING_LAG / (spin.abs() + 1.0)) * thrust.signum();
        let aside = (flow.cyclic + trailing).with_z(0.0).clamp_length_max(MAX_TILT) * thrust;
        let reaction = if flow.is_reversed { -self.shaft_torque } else { self.shaft_torque };
        Wrench {
            force: aside - DVec3::Z * thrust - edgewise * edge_drag,
            torque: DVec3::Z * reaction + (DVec3::NEG_Z * Self::hub_lever(propeller)).cross(aside),
        }
    }

    /// How far ahead of the hub a tilt of the thrust seems to act.
    pub fn hub_lever(propeller: &Propeller) -> f64 {
        HUB_STIFFNESS * propeller.shape().diameter / 2.0
    }

    /// The seconds that `torque` takes to bring `propeller` to this `spin`, with nothing to resist it.
    pub fn spin_up_time(propeller: &Propeller, spin: f64, torque: f64) -> f64 {
        GOVERNOR_TIME + propeller.inertia * spin / torque.max(1e-30)
    }

    /// The thrust in the last step.
    pub fn thrust(&self) -> f64 {
        self.load.thrust
    }

    /// The torque that the motor gave the fluid in the last step.
    pub fn torque(&self) -> f64 {
        self.shaft_torque
    }

    /// The mean speed that it adds to the fluid in its disc.
    pub fn inflow(&self) -> f64 {
        self.inflow.0[2..].iter().sum::<f64>() / self.inflow.0[2..].len() as f64
    }

    /// Cheeseman and Bennett's ground effect, at a `height` in radii. Forward flight blows it away.
    fn clearance(&self, height: f64, edge_speed: f64) -> f64 {
        let hovering = 1.0 / (1.0 + (edge_speed / (self.inflow().abs() + 1e-9)).powi(2));
        1.0 - hovering * (4.0 * height.max(0.5)).powi(-2)
    }
}
