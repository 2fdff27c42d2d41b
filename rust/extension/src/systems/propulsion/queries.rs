//! What scripts and the editor ask of a part or a craft.

use cozy_physics_sim::autopilot::Autopilot;
use cozy_physics_sim::propulsion::{MountedPropeller, MountedThruster};
use glam::DVec3;
use godot::prelude::*;

use super::Propulsion;
use super::ship::too_much_fuel;
use crate::engine::Dimension;

impl<D: Dimension> Propulsion<D> {
    pub fn thruster(&mut self, id: InstanceId) -> Option<&mut MountedThruster<InstanceId>> {
        self.assembly_of(id)?.thrusters.iter_mut().find(|it| it.id == id)
    }

    pub fn propeller(&mut self, id: InstanceId) -> Option<&mut MountedPropeller<InstanceId>> {
        self.assembly_of(id)?.propellers.iter_mut().find(|it| it.id == id)
    }

    pub fn autopilot(&mut self, id: InstanceId) -> Option<&mut Autopilot<InstanceId>> {
        self.assembly_of(id)?.autopilots.iter_mut().find(|it| it.id == id)
    }

    /// None until the tank's ship has had a step.
    pub fn fuel_in_flight(&self, tank: InstanceId) -> Option<f64> {
        let craft = &self.crafts[self.index_of(tank)?];
        let tank = craft.assembly.tanks.iter().find(|it| it.id == tank)?;
        (craft.nodes[tank.mount.ship].has_flown() || tank.has_burnt).then_some(tank.settings.fuel)
    }

    pub fn ship_of(&self, part: InstanceId) -> Option<InstanceId> {
        self.parts.get(&part)?.ship
    }

    pub fn hold_target_of(&self, autopilot: InstanceId) -> Option<InstanceId> {
        self.parts.get(&autopilot)?.hold_target
    }

    /// Why an autopilot last gave up. It is empty if that has not since it got its task.
    pub fn failure_of(&self, autopilot: InstanceId) -> &str {
        self.parts.get(&autopilot).map_or("", |it| &it.failure)
    }

    pub fn note_failure(&mut self, autopilot: InstanceId, reason: String) {
        if let Some(part) = self.parts.get_mut(&autopilot) {
            part.failure = reason;
        }
    }

    /// The shown acceleration by the engines of the assembly of `ship`, in the last step.
    #[inline]
    pub fn acceleration_of(&self, ship: InstanceId) -> DVec3 {
        self.first_ships
            .get(&ship)
            .map_or(DVec3::ZERO, |first| self.crafts[first].assembly.acceleration())
    }

    /// The position in its own axes and the force in newtons of each engine on `ship`.
    pub fn thrusts_on(&mut self, ship: InstanceId) -> Vec<[DVec3; 2]> {
        let Some(assembly) = self.assembly_of(ship) else { return Vec::new() };
        let thrusters =
            assembly.thrusters.iter().map(|it| (it.mount, it.direction() * it.thrust()));
        let all = thrusters.chain(
            assembly.propellers.iter().map(|it| (it.mount, it.mount.forward() * it.rotor.thrust())),
        );
        all.filter(|(mount, force)| assembly.ships[mount.ship].id == ship && *force != DVec3::ZERO)
            .map(|(mount, force)| [mount.position, force])
            .collect()
    }

    /// What is wrong with a part, for the editor. Its craft must have been read.
    pub fn warning(&mut self, part: InstanceId, is_scene_root: bool) -> Option<String> {
        let Some(assembly) = self.assembly_of(part) else {
            return (!is_scene_root).then(no_ship::<D>);
        };
        if let Some(tank) = assembly.tanks.iter().find(|it| it.id == part) {
            let (mass, fuel) =
                (assembly.ships[tank.mount.ship].body.mass, assembly.fuel_in(tank.mount.ship).0);
            return (fuel >= mass).then(|| too_much_fuel(mass, fuel));
        }
        let burns = assembly
            .thrusters
            .iter()
            .any(|it| it.id == part && it.settings.law.specific_impulse > 0.0);
        (burns && assembly.tanks.is_empty()).then(|| {
            format!("It has no fuel. Add a CozyFuelTank{}D, or set specific_impulse to 0.", D::AXES)
        })
    }
}

pub(super) fn no_ship<D: Dimension>() -> String {
    format!(
        "It has no ship to act on. Put it under a RigidBody{0}D, with only Node{0}D nodes between.",
        D::AXES
    )
}
