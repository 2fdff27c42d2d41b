//! The engines' part in a world.

use std::sync::Arc;

use cozy_physics_core::aero::FluidEnvironment;
use cozy_physics_sim::propulsion::{Conditions, Performance};
use cozy_physics_sim::{Engine, Rails, Regime};
use godot::prelude::*;

use super::World;
use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, Handle, scene, threads};
use crate::systems::aero::AeroBodies;
use crate::systems::propulsion::{PoweredPart, Propulsion, Sources};

impl<D: Dimension> World<D> {
    /// Adds a thruster, a tank, a propeller or an autopilot, or gives it new settings.
    pub fn put_powered_part(&mut self, node: Handle<D::Spatial>, settings: PoweredPart) {
        let is_first = self.propulsion.is_empty();
        self.propulsion.put(node, settings);
        if is_first {
            self.aero_nodes_changed();
        }
    }

    pub fn remove_powered_part(&mut self, node: InstanceId) {
        self.propulsion.remove(node);
        if self.propulsion.is_empty() {
            self.update_hooks();
        }
    }

    /// What the main engines of the assembly of a ship or a part can do, and the index of its craft.
    pub fn performance_of(&mut self, node: InstanceId) -> Option<(Performance, usize)> {
        self.refresh_propulsion();
        let (index, fluids) =
            (self.propulsion.index_of(node)?, Arc::clone(self.fluids.environment()));
        let cx = self.propulsion_conditions(&fluids, scene::expected_step());
        if threads::is_main() {
            self.with_propulsion(|propulsion, _, from| propulsion.craft(index).read_nodes(from))
                .then_some(())?;
            self.propulsion.craft(index).assembly.measure(&cx);
        }
        Some((self.propulsion.craft(index).assembly.performance(&cx), index))
    }

    /// The ships of the craft of a ship or a part.
    pub fn assembly_of_part(&mut self, node: InstanceId) -> Vec<InstanceId> {
        self.refresh_propulsion();
        self.propulsion.assembly_of(node).iter().flat_map(|it| &it.ships).map(|it| it.id).collect()
    }

    /// Brings the crafts up to date with the joints, and the air with its nodes, ahead of a question.
    pub(super) fn refresh_propulsion(&mut self) {
        if !self.propulsion.is_empty() && threads::is_main() {
            if scene::in_editor() {
                // Nothing tells the editor's world of a joint.
                self.sim.bodies.joints().refresh(D::joint_ends);
                self.find_joints();
            }
            self.sim.bodies.joints().refresh_incomplete(D::joint_ends);
            self.propulsion.regroup(self.sim.bodies.joints());
            self.refresh_fluids();
        }
    }

    /// Whether engines, wings or other machines need the joints, with a field or without.
    pub(super) fn needs_joints(&self) -> bool {
        !self.propulsion.is_empty() || self.aero_bodies.needs_joints() || !self.network.is_empty()
    }

    /// Searches the scene for joints, unless a field knows them all.
    pub(super) fn find_joints(&mut self) {
        if self.needs_joints() && (!self.has_field() || scene::in_editor()) {
            let top = match scene::in_editor() {
                true => scene::tree().and_then(|it| it.get_edited_scene_root()),
                false => scene::tree().and_then(|it| it.get_root()).map(Gd::upcast),
            };
            let joints =
                scene::subtree(top).filter_map(|it| it.try_cast().ok()).filter(D::is_joint);
            joints
                .map(|it| it.instance_id())
                .for_each(|id| self.sim.bodies.joints().set(id, D::joint_ends(id)));
        }
    }

    /// Any node has entered the tree.
    pub(super) fn offer_to_propulsion(&mut self, id: InstanceId) {
        if self.needs_joints() {
            if !self.has_field() && Gd::try_from_instance_id(id).is_ok_and(|it| D::is_joint(&it)) {
                self.sim.bodies.joints().set(id, D::joint_ends(id));
            }
            self.propulsion.note_change(id, self.sim.bodies.joints());
        }
    }

    /// Steers every craft, and applies its engines for the coming step.
    pub(super) fn step_propulsion(&mut self) -> Option<()> {
        (!self.propulsion.is_empty()).then_some(())?;
        let (frame, steps) = self.advance_fluid_clock()?;
        self.propulsion.begin_step(frame).then_some(())?;
        if !self.has_field() {
            self.sim.bodies.review(&self.engine);
        }
        self.refresh_propulsion();
        let fluids = Arc::clone(self.fluids.environment());
        let cx =
            Conditions { lag: steps.last / 2.0, ..self.propulsion_conditions(&fluids, steps.next) };
        let is_warped = self.decided_warp() > 1.0;

        for index in 0..self.propulsion.len() {
            let assembly = &mut self.propulsion.craft(index).assembly;
            assembly.set_followed(self.network.follows_any(assembly.ships.iter().map(|it| it.id)));
            let is_prepared = self.with_propulsion(|propulsion, aero, from| {
                propulsion.prepare(index, aero, from, &cx)
            });
            let assembly = &self.propulsion.craft(index).assembly;
            let (ship, is_far) = (assembly.lead_ship().id, assembly.is_on_rails);
            if is_prepared {
                self.guide(index, &cx);
                if is_far {
                    self.turn_on_rails(index, cx.step, &cx);
                }
                if self.with_propulsion(|propulsion, aero, from| {
                    propulsion.step(index, aero, from, &cx)
                }) && !is_far
                {
                    self.release_craft(index);
                }
            }
            let is_on_a_path = is_warped
                || if is_prepared {
                    is_far
                } else {
                    self.sim.bodies.regime(ship) == Some(Regime::OnRails)
                };
            let assembly = &mut self.propulsion.craft(index).assembly;
            if assembly.has_new_path_thrust(is_on_a_path, is_prepared, &cx) {
                let thrust = assembly.path_thrust(&cx).filter(|_| is_prepared);
                self.simulate(|sim, cx| sim.rails.set_thrust(ship, thrust, &mut sim.bodies, cx));
            }
        }
        Some(())
    }

    /// Burns the fuel of a leap of these `seconds`, and turns each craft as its autopilot would have.
    pub(super) fn follow_leap(&mut self, seconds: f64) {
        let fluids = (!self.propulsion.is_empty()).then(|| Arc::clone(self.fluids.environment()));
        let Some(cx) = fluids.as_ref().map(|it| self.propulsion_conditions(it, self.clock.lead()))
        else {
            return;
        };
        for index in 0..self.propulsion.len() {
            let assembly = &self.propulsion.craft(index).assembly;
            let (ship, is_idle) = (assembly.lead_ship().id, assembly.is_idle());
            let is_enabled =
                self.sim.bodies.handle(ship).is_some_and(|it| self.engine.is_enabled(it));
            if is_idle
                || !is_enabled
                || !self
                    .with_propulsion(|propulsion, _, from| propulsion.craft(index).read_nodes(from))
            {
                continue;
            }
            let craft = self.propulsion.craft(index);
            craft.assembly.measure_mass();
            if craft.assembly.leap(seconds, &cx) {
                craft.follow_fuel();
            }
            self.take_bearings(index, true, &cx);
            self.turn_on_rails(index, seconds, &cx);
        }
    }

    fn turn_on_rails(&mut self, index: usize, seconds: f64, cx: &Conditions) {
        let assembly = &mut self.propulsion.craft(index).assembly;
        let ship = assembly.lead_ship().id;
        if Rails::is_coasting(ship, &mut self.sim.bodies)
            && let Some((rotation, stops)) = assembly.turn_on_rails(seconds, cx)
        {
            Rails::turn(ship, rotation, stops, &mut self.sim.bodies);
        }
    }

    /// Frees the ships of a craft that its engines push.
    fn release_craft(&mut self, index: usize) {
        for place in
            0..self.propulsion.craft(index).assembly.ships.len() * usize::from(self.has_field())
        {
            let ship = self.propulsion.craft(index).assembly.ships[place].id;
            if self.sim.bodies.release(ship, &self.engine) {
                self.pull_again(ship);
            }
        }
    }

    fn propulsion_conditions<'a>(
        &mut self,
        fluids: &'a FluidEnvironment,
        step: f64,
    ) -> Conditions<'a> {
        Conditions {
            fluids,
            frame: self.celestials.frame(),
            time: self.fluid_time(),
            step,
            lag: 0.0,
            is_flat: D::AXES == 2,
        }
    }

    /// Runs `work` on the engines, with what they need to know of the rest of the world.
    #[inline]
    fn with_propulsion<R>(
        &mut self,
        work: impl FnOnce(&mut Propulsion<D>, &mut AeroBodies<D>, &Sources<D>) -> R,
    ) -> R {
        let mapping_of =
            |ship| (!self.surfaces.is_empty()).then(|| self.surfaces.mapping_of(ship, true))?;
        let from = Sources {
            calls: FastCalls::get(),
            space: self.space,
            bodies: &self.sim.bodies,
            ephemeris: self.celestials.last_ephemeris(),
            mapping_of: &mapping_of,
        };
        work(&mut self.propulsion, &mut self.aero_bodies, &from)
    }
}
