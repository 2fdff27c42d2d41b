//! Copies a body's state from the engine on each tick.

use cozy_physics_core::aero::Twist;
use glam::DVec3;
use godot::prelude::*;

use super::aero_body::BodyNode;
use super::{AeroBody, AeroPart};
use crate::engine::Dimension;
use crate::engine::fast_calls::{BodyReading, FastCalls};

impl<D: Dimension> AeroBody<D> {
    /// Returns none for a body that the engine will not move, or whose state is broken.
    #[inline]
    pub fn apply_reading(
        &mut self,
        reading: &BodyReading<D>,
        calls: &FastCalls<D>,
        space: Rid,
    ) -> Option<()> {
        self.body.gravity = D::widen(reading.gravity);
        if !self.was_stepped && self.body.gravity == DVec3::ZERO {
            self.body.gravity =
                D::default_gravity(space) * self.ship().map_or(1.0, |it| D::gravity_scale(&it));
        }
        let BodyNode::Ship(ship) = &mut self.carrier else {
            self.was_stepped |= D::widen(reading.gravity) != DVec3::ZERO;
            self.read_nodes(calls)?;
            self.mapping
                .iter()
                .for_each(|mapping| self.body.gravity = mapping.gravity(self.body.gravity));
            return Some(());
        };
        let mass = calls.mass(ship);
        if reading.inverse_mass == 0.0 || !self.place(D::widen_pose(reading.transform)) {
            return None;
        }
        if self.engine_inverse_mass != Some((reading.inverse_inertia, reading.inverse_mass))
            || mass != self.body.mass
        {
            self.set_mass_properties(mass, reading.inverse_inertia, reading.inverse_mass);
        }
        if self.has_nested_parts {
            self.locate(calls, AeroPart::is_nested);
        }
        let centre = D::widen(reading.centre);
        // Jolt finds it as a difference of global positions, with their rounding.
        if centre.distance_squared(self.body.centre)
            > 1e-13 * self.body.origin.length_squared() + 1e-12
        {
            (self.body.centre, self.needs_rebuild) = (centre, true);
        }
        self.body.motion = Twist {
            linear: D::widen(reading.linear_velocity),
            angular: D::widen_spin(reading.angular_velocity),
        };
        self.body.is_asleep = reading.is_asleep;
        if let Some(mapping) = &mut self.mapping {
            mapping.move_to_world(&mut self.body);
            self.body.gravity = mapping.gravity(self.body.gravity);
        }
        if !self.was_stepped {
            self.correct_first_step();
        }
        Some(())
    }

    /// Makes up for what the engines get wrong about a body that they have yet to step.
    #[cold]
    fn correct_first_step(&mut self) {
        // Jolt reports a body that it has not stepped as asleep.
        self.body.is_asleep &= self.ship().is_some_and(|ship| D::is_sleeping(&ship));
        self.was_stepped = !self.body.is_asleep;
        if D::quirks().finds_mass_centre_late {
            // Godot Physics has not found its centre of mass, so any torque might be wrong.
            (self.body.inertia, self.engine_inverse_mass) = Default::default();
        }
    }
}
