//! Bringing two ports face to face, by the control thrusters.
//!
//! The craft goes round its target to a point in front of the port, lines up there, and closes in.

use glam::{DMat3, DQuat, DVec3};

use super::{Failure, FlightState, Step, Watchdog, going, require};
use crate::autopilot::{Demand, Pointing, approach};

#[derive(Default)]
pub(super) struct Docking {
    is_closing: bool,
    watchdog: Watchdog,
}

impl Docking {
    pub fn step(&mut self, flight: &FlightState) -> Step {
        let ([own, other], jets) =
            (flight.ports.ok_or(Failure::LostTarget)?, flight.abilities.jets);
        require(jets > 0.0, Failure::NoJets)?;
        let [own_axes, other_axes] = [own, other].map(|it| DMat3::from_quat(it.frame.orientation));
        let (facing, outward) = (-own_axes.z_axis, -other_axes.z_axis);
        let tolerance = (0.03 * flight.size).min(0.04 * flight.units_per_meter);
        let contact_speed = (0.1 * flight.size).min(0.12 * flight.units_per_meter);

        let gap = own.frame.origin.position - other.frame.origin.position;
        let (ahead, aside, angle) = (
            gap.dot(outward),
            gap.reject_from_normalized(outward).length(),
            facing.distance(-outward),
        );
        if self.is_closing && ahead < tolerance && aside < 1.5 * tolerance && angle < 0.05 {
            return Ok(None);
        }
        let clearance = 1.2 * (flight.size + other.size);
        let cone = tolerance + 0.15 * ahead.max(0.0);
        self.is_closing = ahead > -4.0 * tolerance
            && if self.is_closing {
                aside < 4.0 * cone && angle < 0.3
            } else {
                aside < cone && angle < 0.05
            };

        // Where its centre of mass is once the ports have met.
        let arm = flight.position - own.frame.origin.position;
        let mated = other.frame.origin.position + DQuat::from_rotation_arc(facing, -outward) * arm;
        let waiting = mated
            + outward * (1.1 * clearance - (mated - other.centre).dot(outward)).max(flight.size);
        let goal = if self.is_closing {
            mated
        } else {
            waypoint_round(flight.position, waiting, other.centre, clearance)
        };
        let (offset, velocity) =
            (goal - flight.position, flight.velocity - other.frame.velocity_at(flight.position));
        let free = other.frame.vector_out(other.frame.apparent(
            other.frame.point_in(flight.position),
            other.frame.vector_in(velocity),
            flight.gravity,
        ));
        require(free.length() < 1.5 * jets, Failure::TooFar)?;

        let (braking, delay) =
            (0.3 * (jets - free.length()).max(0.3 * jets), (6.0 * flight.abilities.delay).max(0.4));
        let wanted = if self.is_closing {
            // It slows while it is off the axis, so that it is on that before the ports meet.
            let (along, closing) = (
                offset.project_onto_normalized(outward),
                velocity.project_onto_normalized(outward),
            );
            let readiness = (1.5 - aside / cone).clamp(0.0, 1.0);
            let rest =
                along * (1.0 - (3.0 * contact_speed * delay / along.length().max(1e-100)).min(1.0));
            approach(offset - along, velocity - closing, braking, delay, f64::INFINITY)
                + approach(
                    rest,
                    closing + outward * (contact_speed * readiness),
                    braking,
                    delay,
                    readiness * (0.5 * flight.size).max(0.1 * ahead),
                )
        } else {
            approach(
                offset,
                velocity,
                braking,
                delay,
                (0.5 * (braking * clearance).sqrt()).max(0.05 * gap.length()),
            )
        };
        let patience =
            60.0 + 6.0 * flight.abilities.turn_time(3.0) + 20.0 * (clearance / braking).sqrt();
        self.watchdog.check(
            if self.is_closing {
                ahead.abs()
            } else {
                flight.position.distance(waiting) + 2.0 * clearance
            },
            flight.step,
            patience,
        )?;

        let in_ship = |vector: DVec3| flight.axes.mul_transpose_vec3(vector);
        let top = (!flight.is_flat).then(|| [in_ship(own_axes.y_axis), other_axes.y_axis]);
        let pointing = Pointing {
            axis: in_ship(facing),
            direction: -outward,
            rate: other.frame.spin,
            orbital: None,
            top,
        };
        going(Demand {
            pointing: Some(pointing),
            jets: wanted.clamp_length_max(2.0 * braking) - free,
            ..Demand::default()
        })
    }
}

/// The point to head for on the way `from` one point `to` another, which keeps `clearance` from `centre`.
fn waypoint_round(from: DVec3, to: DVec3, centre: DVec3, clearance: f64) -> DVec3 {
    let (out, way) = (from - centre, to - from);
    let nearest = out + way * (-out.dot(way) / way.length_squared().max(1e-100)).clamp(0.0, 1.0);
    if nearest.length() > 0.95 * clearance.min(out.length()) {
        return to;
    }
    let out = out.normalize_or_zero();
    let onward = (to - centre)
        .reject_from_normalized(out)
        .normalize_or(DVec3::Z.cross(out).normalize_or(DVec3::X));
    centre + (out + onward) * clearance
}
