//! The crafts' work in one physics frame.

use cozy_physics_core::aero::Wrench;
use cozy_physics_sim::MAX_FORCE;
use cozy_physics_sim::autopilot::{Autopilot, Failure, Hold, Progress};
use cozy_physics_sim::propulsion::Conditions;
use glam::DVec3;
use godot::prelude::*;

use super::{Propulsion, Sources};
use crate::engine::{Dimension, callbacks, report};
use crate::systems::aero::AeroBodies;

/// Engines that give less than this share of a ship's weight leave it lying on the ground.
const LEAST_PUSH: f64 = 0.02;

impl<D: Dimension> Propulsion<D> {
    /// Says whether this physics `frame` has yet to have its step.
    pub fn begin_step(&mut self, frame: u64) -> bool {
        for part in self.unattached.drain(..) {
            report::warning(part, super::queries::no_ship::<D>());
        }
        self.stepped_in.replace(frame) != Some(frame)
    }

    /// Takes the fuel of the step that has happened, before anything reads a ship's mass.
    pub fn finish_step(&mut self) {
        for craft in self.crafts.values_mut() {
            if craft.assembly.finish_step() {
                craft.follow_fuel();
            }
        }
    }

    /// Reads and measures the craft at `index`, and says whether it has a step to take.
    #[inline]
    pub fn prepare(
        &mut self,
        index: usize,
        aero: &AeroBodies<D>,
        from: &Sources<D>,
        cx: &Conditions,
    ) -> bool {
        let craft = &mut self.crafts[index];
        if craft.has_new_tank() {
            craft.follow_fuel();
        }
        craft.assembly.pilot_throttle =
            craft.assembly.ships.iter().map(|it| aero.throttle_of(it.id)).fold(0.0, f64::max);
        if craft.assembly.is_idle() || !craft.read(from) {
            return false;
        }
        if aero.has_local_winds() {
            craft
                .assembly
                .ships
                .iter_mut()
                .for_each(|it| it.local_wind = aero.local_wind_of(it.id));
        }
        craft.locate_nested(&self.parts, &from.calls);
        craft.assembly.measure(cx);
        if !craft.assembly.propellers.is_empty() {
            let (id, body) = (craft.assembly.ships[0].id, &craft.assembly.ships[0].body);
            let (uniform, mass) = (
                craft.nodes[0].mapping.map_or(body.gravity, |it| it.gravity(body.gravity)),
                body.mass,
            );
            craft.find_ground_effect(
                from.space,
                || uniform + from.bodies.weight_of(id) / mass,
                cx.fluids,
            );
        }
        true
    }

    /// Steps the prepared craft at `index`, and applies its forces. Says whether they should free it
    /// from the ground.
    #[inline]
    pub fn step(
        &mut self,
        index: usize,
        aero: &mut AeroBodies<D>,
        from: &Sources<D>,
        cx: &Conditions,
    ) -> bool {
        let craft = &mut self.crafts[index];
        let assembly = &mut craft.assembly;
        assembly.step(&mut self.actuators, cx);
        let is_driven = assembly.propellers.iter().any(|it| it.is_driven())
            || assembly.thrusters.iter().any(|it| it.thrust() > 0.0);
        let is_turning = assembly.is_turning();
        if assembly.is_overpowered && !std::mem::replace(&mut craft.is_warned_of_power, true) {
            report::warning(
                assembly.ships[0].id,
                "Its engines are far too strong for its mass or its inertia, so they give nothing. Lower max_thrust, max_power or wheel_torque.",
            );
        }
        for (node, ship) in craft
            .nodes
            .iter()
            .zip(&assembly.ships)
            .filter(|(_, ship)| ship.is_free && !assembly.is_on_rails)
        {
            let Wrench { force, mut torque } = ship.wrench;
            // Any force wakes a body. A breeze in a propeller must not, and a slow turn must.
            let is_wanted = ship.wrench != Wrench::default()
                && (is_driven || !node.is_asleep || assembly.propellers.is_empty());
            if is_turning && torque == DVec3::ZERO {
                torque = DVec3::Z * 1e-15;
            }
            if (is_wanted || is_turning) && (force.abs() + torque.abs()).element_sum() < MAX_FORCE {
                let force = node.mapping.map_or(force, |it| it.to_engine(force));
                from.calls.push(node.rid, D::narrow(force), D::narrow_spin(torque));
            }
        }

        if (craft.has_slipstreams || !assembly.propellers.is_empty())
            && assembly.ships.iter().any(|it| aero.has_parts_on(it.id))
        {
            let units = cx.fluids.units_per_meter();
            self.slipstreams.clear();
            self.slipstreams.extend(
                assembly
                    .propellers
                    .iter()
                    .map(|it| it.slipstream(&assembly.ships[it.mount.ship].body, units)),
            );
            assembly
                .ships
                .iter()
                .for_each(|it| aero.set_slipstreams(it.id, &it.body, &self.slipstreams));
            craft.has_slipstreams = !self.slipstreams.is_empty();
        }
        assembly.take_flame_outs(|engine| callbacks::emit(engine, "flamed_out", || Some([])));
        if craft.has_pictures {
            let flames = assembly
                .thrusters
                .iter()
                .map(|it| (it.id, it.thrust() / it.settings.law.max_thrust.max(1e-30)));
            for (id, amount) in
                flames.chain(assembly.propellers.iter().map(|it| {
                    (it.id, it.rotor.spin * if it.settings().reversed { -1.0 } else { 1.0 })
                }))
            {
                self.parts
                    .get_mut(&id)
                    .into_iter()
                    .for_each(|part| part.picture.show::<D>(id, amount, cx.step));
            }
        }
        if !craft.is_warned_of_turning && assembly.lacks_actuators() {
            let wants_turn = |it: &&Autopilot<_>| {
                it.assignment().is_none()
                    && (it.settings.hold != Hold::Off || it.settings.turn_input != DVec3::ZERO)
            };
            craft.is_warned_of_turning = assembly
                .autopilots
                .iter()
                .find(wants_turn)
                .inspect(|it| report::warning(it.id, Failure::CannotTurn))
                .is_some();
        }
        let lead = assembly.lead_ship();
        is_driven
            && assembly.acceleration().length() * lead.body.mass
                > LEAST_PUSH * from.bodies.weight_of(lead.id).length()
    }

    /// Tells the game of the `progress` of an autopilot's task, which `had_arrived` before.
    pub fn announce(&mut self, autopilot: InstanceId, progress: Progress, had_arrived: bool) {
        let result = match progress {
            Progress::Going | Progress::Burning(_) => return,
            Progress::Arrived => Ok(()),
            Progress::Finished(result) => result,
        };
        if let Err(failure) = result {
            report::warning(autopilot, format!("It has stopped. {failure}"));
            self.note_failure(autopilot, failure.to_string());
        }
        if result.is_err() || !had_arrived {
            callbacks::emit(autopilot, "finished", move || Some([result.is_ok().to_variant()]));
        }
    }
}
