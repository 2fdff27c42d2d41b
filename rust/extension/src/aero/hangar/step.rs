//! The hot loop: read a body, work out its one force and torque, and apply them.

use cozy_physics_core::aero::{Steps, Twist, Weather, Wrench};
use cozy_physics_core::gravity::Dominance;
use glam::DVec3;
use godot::prelude::*;

use super::vessel::Carrier;
use super::{Bodies, Hangar, Part, Soundings, Vessel};
use crate::aero::Fluids;
use crate::engine::Dimension;
use crate::engine::fast_calls::{BodyReading, FastCalls, prefetch};
use crate::gravity::{Fleet, Sky};

/// The vessels of each kind whose shapes are looked at on each tick, in turn.
const SURVEYED_PER_TICK: usize = 2;
/// Past this, the engine's 32-bit floats soon overflow.
const MAX_FORCE: f64 = 1e30;

impl<D: Dimension> Hangar<D> {
    /// Readies `bodies` for a step, and lists the places where waves are wanted.
    pub fn prepare(&mut self, bodies: Bodies, fluids: &Fluids<D>) -> Soundings {
        if bodies == Bodies::Rigid {
            self.report_orphans();
        }
        let (vessels, surveyed) =
            (&mut self.vessels[bodies as usize], &mut self.surveyed[bodies as usize]);
        for _ in 0..SURVEYED_PER_TICK.min(vessels.len()) {
            *surveyed = (*surveyed + 1) % vessels.len();
            vessels[*surveyed].needs_forms = true;
        }

        let (calls, mut soundings) = (FastCalls::get(), std::mem::take(&mut self.soundings));
        // Once more after the waves have gone, to calm the water.
        if std::mem::replace(&mut self.had_waves[bodies as usize], fluids.has_waves())
            || fluids.has_waves()
        {
            for vessel in vessels.values_mut() {
                if vessel.look(&calls).is_some() {
                    vessel.make_ready(&mut self.forms, fluids.weather());
                    soundings.add(bodies, vessel, fluids);
                }
            }
        }
        soundings
    }

    /// `field` is the gravity field's part of the world, if one is running.
    pub fn step(
        &mut self,
        bodies: Bodies,
        weather: &Weather,
        steps: Steps,
        mut field: Option<(&Fleet<D>, &mut Sky<D>)>,
    ) {
        let (calls, mut reading) = (FastCalls::get(), BodyReading::default());
        for index in 0..self.vessels[bodies as usize].len() {
            self.prefetch(bodies, index);
            let vessel = &mut self.vessels[bodies as usize][index];
            if !calls.read_body(&mut vessel.node, vessel.rid, &mut reading)
                || vessel.take_up(&reading, &calls, self.space).is_none()
            {
                continue;
            }
            vessel.body.gravity += match (&mut field, bodies) {
                (None, _) => DVec3::ZERO,
                (Some((fleet, _)), Bodies::Rigid) => {
                    fleet.queued_force(vessel.id()) / vessel.body.mass
                }
                (Some((_, sky)), Bodies::Characters) => {
                    let mut gravity = [DVec3::ZERO];
                    self.gravity.evaluate(
                        sky.present(),
                        &[vessel.body.origin],
                        &mut gravity,
                        &mut [Dominance::default()],
                    );
                    gravity[0]
                }
            };
            vessel.make_ready(&mut self.forms, weather);
            if vessel.has_wakes {
                // Reading another wing looks at nodes, which do not show this frame's impulses.
                let body = vessel.body;
                self.find_wakes(bodies, index, weather, steps.last / 2.0);
                self.vessels[bodies as usize][index].body = body;
            }

            let vessel = &mut self.vessels[bodies as usize][index];
            match bodies {
                Bodies::Rigid => vessel.step_ship(&calls, weather, steps),
                Bodies::Characters => {
                    vessel.step_character(&calls, &mut self.forms, weather, steps)
                }
            }
            if vessel.craft.pilot.is_some() {
                vessel.bend(&mut self.pictures);
            }
            if std::mem::take(&mut vessel.needs_check) {
                vessel.report_flaws(weather);
            }
        }
    }

    /// Starts loading the vessels that follow the one at `index`, and then what they point to.
    #[inline]
    fn prefetch(&self, bodies: Bodies, index: usize) {
        let vessels = &self.vessels[bodies as usize];
        if let Some((_, distant)) = vessels.get_index(index + 4) {
            prefetch(distant);
        }
        if let Some((_, upcoming)) = vessels.get_index(index + 2) {
            upcoming.node.prefetch();
            upcoming.craft.wings.iter().for_each(prefetch);
            upcoming.craft.hulls.iter().for_each(prefetch);
        }
    }

    /// The engine calls of a step and nothing else: the floor that the benchmark reports.
    pub fn make_bare_calls(&mut self) {
        let (calls, mut reading) = (FastCalls::<D>::get(), BodyReading::default());
        for vessel in self.vessels[Bodies::Rigid as usize].values_mut() {
            if let Carrier::Ship(ship) = &mut vessel.carrier
                && calls.read_body(&mut vessel.node, vessel.rid, &mut reading)
            {
                let nudge = DVec3::splat(1e-9 * calls.mass(ship));
                calls.push(vessel.rid, D::narrow(nudge), D::narrow_spin(nudge));
            }
        }
    }
}

impl<D: Dimension> Vessel<D> {
    /// Gives none for a body that the engine will not move, or whose state is broken.
    #[inline]
    fn take_up(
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
        let Carrier::Ship(ship) = &mut self.carrier else {
            self.was_stepped |= D::widen(reading.gravity) != DVec3::ZERO;
            return self.look(calls);
        };
        let mass = calls.mass(ship);
        if reading.inverse_mass == 0.0 || !self.place(D::widen_pose(reading.transform)) {
            return None;
        }
        if self.weighed_at != Some((reading.inverse_inertia, reading.inverse_mass))
            || mass != self.body.mass
        {
            self.weigh(mass, reading.inverse_inertia, reading.inverse_mass);
        }
        if self.has_nested_parts {
            self.locate(calls, Part::is_nested);
        }
        let centre = D::widen(reading.centre);
        // Jolt finds it as a difference of global positions, with their rounding.
        if centre.distance_squared(self.body.centre)
            > 1e-13 * self.body.origin.length_squared() + 1e-12
        {
            (self.body.centre, self.needs_refit) = (centre, true);
        }
        self.body.motion = Twist {
            linear: D::widen(reading.linear_velocity),
            angular: D::widen_spin(reading.angular_velocity),
        };
        self.body.is_asleep = reading.is_asleep;
        if !self.was_stepped {
            self.meet_first_step();
        }
        Some(())
    }

    /// Makes up for what the engines get wrong about a body that they have yet to step.
    #[cold]
    fn meet_first_step(&mut self) {
        // Jolt calls it asleep.
        self.body.is_asleep &= self.ship().is_some_and(|ship| D::is_sleeping(&ship));
        self.was_stepped = !self.body.is_asleep;
        if !D::is_jolt() {
            // Godot Physics has not found its centre of mass, so any torque might be wrong.
            (self.body.inertia, self.weighed_at) = Default::default();
        }
    }

    #[inline]
    fn step_ship(&mut self, calls: &FastCalls<D>, weather: &Weather, steps: Steps) {
        let verdict = self.craft.step(&self.body, weather, steps);
        if verdict.dozes_off && self.ship().is_some_and(|mut ship| D::put_to_sleep(&mut ship)) {
            return;
        }
        // A zero force would still wake the body.
        let Wrench { force, torque } = verdict.wrench;
        self.force = force;
        if verdict.wrench != Wrench::default()
            && (force.abs() + torque.abs()).element_sum() < MAX_FORCE
        {
            calls.push(self.rid, D::narrow(force), D::narrow_spin(torque));
        }
    }
}
