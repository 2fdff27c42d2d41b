//! One thruster, tank, propeller or autopilot: its settings, and where it sits on its ship.

use std::collections::HashMap;
use std::sync::Arc;

use cozy_physics_core::Limits;
use cozy_physics_core::propulsion::Propeller;
use cozy_physics_sim::autopilot::{Autopilot, AutopilotSettings};
use cozy_physics_sim::propulsion::{
    Mount, MountedPropeller, MountedThruster, PropellerSettings, Tank, TankSettings,
    ThrusterSettings,
};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::picture::{Picture, Style};
use super::{PoweredCraft, Propulsion};
use crate::engine::fast_calls::{FastCalls, Watched};
use crate::engine::{Dimension, Handle, inspector, scene};

#[derive(Clone)]
pub struct ThrusterNodeSettings {
    pub thruster: ThrusterSettings,
    pub flame: bool,
    pub flame_length: f64,
    pub flame_color: Color,
}

#[derive(Clone)]
pub struct PropellerNodeSettings {
    pub propeller: PropellerSettings,
    pub rpm: f64,
    pub draw_self: bool,
    pub color: Color,
    /// Whether it has been in the wind tunnel, and so needs no ship.
    pub is_sampled: bool,
}

/// A copy of a node's settings.
pub enum PoweredPart {
    Thruster(ThrusterNodeSettings),
    Propeller(PropellerNodeSettings, Arc<Propeller>),
    Tank(TankSettings),
    /// With the node that it may point at.
    Autopilot(AutopilotSettings, Option<InstanceId>),
}

pub(super) struct PartNode<D: Dimension> {
    /// None for a part that is on no ship.
    pub ship: Option<InstanceId>,
    /// Its node, and then those between that and the ship.
    chain: Vec<Watched<D::Spatial>>,
    pub picture: Picture,
    pub hold_target: Option<InstanceId>,
    /// Why an autopilot last gave up.
    pub failure: String,
}

impl<D: Dimension> PartNode<D> {
    /// Brings `mount` up to date, unless the part is scaled to nothing or is out of range.
    fn locate(&self, mount: &mut Mount, calls: &FastCalls<D>) {
        let pose = self
            .chain
            .iter()
            .fold(DAffine3::IDENTITY, |inner, node| calls.local_pose(node) * inner);
        let is_in_range = Limits::COORDINATE.check_each("position", pose.translation).is_ok();
        if let Some(axes) =
            scene::rotation_of(pose.matrix3 * D::FLIGHT_AXES).filter(|_| is_in_range)
        {
            (mount.position, mount.axes) = (pose.translation, axes);
        }
    }
}

impl<D: Dimension> PoweredCraft<D> {
    /// Nobody tells us when a node between a part and its ship moves.
    pub(super) fn locate_nested(
        &mut self,
        parts: &HashMap<InstanceId, PartNode<D>>,
        calls: &FastCalls<D>,
    ) {
        if self.has_nested_parts {
            for (id, mount) in self.assembly.mounts_mut() {
                parts
                    .get(&id)
                    .filter(|it| it.chain.len() > 1)
                    .inspect(|it| it.locate(mount, calls));
            }
        }
    }
}

impl<D: Dimension> Propulsion<D> {
    /// Adds a part, or gives it new settings.
    pub fn put(&mut self, node: Handle<D::Spatial>, settings: PoweredPart) -> Option<()> {
        let (id, is_new) = (node.id(), !self.parts.contains_key(&node.id()));
        if is_new {
            self.attach(node.get()?);
        }
        if matches!(&settings, PoweredPart::Propeller(it, _) if it.is_sampled) {
            self.unattached.retain(|&it| it != id);
        }
        let index = self.index_of(id);
        let part = self.parts.get_mut(&id)?;
        part.picture.set_style::<D>(id, Style::of::<D>(&settings));
        if scene::in_editor() {
            inspector::refresh_warnings(id);
        }
        let (craft, ship) = (&mut self.crafts[index?], part.ship?);
        let assembly = &mut craft.assembly;
        let mut mount = Mount {
            ship: assembly.ships.iter().position(|it| it.id == ship)?,
            position: DVec3::ZERO,
            axes: D::FLIGHT_AXES,
        };
        is_new.then(|| part.locate(&mut mount, &FastCalls::get()));
        craft.has_nested_parts |= part.chain.len() > 1;
        craft.has_pictures |= part.picture.is_wanted();
        assembly.note_edit();
        match settings {
            PoweredPart::Thruster(ThrusterNodeSettings { thruster, .. }) => {
                match assembly.thrusters.iter_mut().find(|it| it.id == id) {
                    Some(old) => old.settings = thruster,
                    None => assembly.thrusters.push(MountedThruster::new(id, mount, thruster)),
                }
            }
            PoweredPart::Propeller(PropellerNodeSettings { propeller, rpm, .. }, blades) => {
                if is_new {
                    assembly.propellers.push(MountedPropeller::new(
                        id,
                        mount,
                        propeller,
                        Arc::clone(&blades),
                    ));
                }
                let mounted = assembly.propellers.iter_mut().find(|it| it.id == id)?;
                mounted.set(propeller, blades);
                mounted.set_rpm(rpm);
            }
            PoweredPart::Tank(settings) => {
                match assembly.tanks.iter_mut().find(|it| it.id == id) {
                    Some(old) => {
                        old.settings =
                            TankSettings { fuel: settings.fuel.min(settings.capacity), ..settings }
                    }
                    None => {
                        let is_thruster = |it: &InstanceId| {
                            assembly.thrusters.iter().any(|thruster| thruster.id == *it)
                        };
                        let owner = part.chain.iter().map(|it| it.handle().id()).find(is_thruster);
                        assembly.tanks.push(Tank::new(id, mount, settings, owner));
                        craft.nodes[mount.ship].forget_dry_mass();
                    }
                }
                craft.follow_fuel_of(mount.ship, false);
            }
            PoweredPart::Autopilot(settings, target) => {
                part.hold_target = target;
                match assembly.autopilots.iter_mut().find(|it| it.id == id) {
                    Some(old) => old.settings = settings,
                    None => assembly.autopilots.push(Autopilot::new(id, mount, settings)),
                }
            }
        }
        Some(())
    }

    pub fn remove(&mut self, node: InstanceId) {
        if let Some(index) = self.index_of(node) {
            let craft = &mut self.crafts[index];
            let tank_on =
                craft.assembly.tanks.iter().find(|it| it.id == node).map(|it| it.mount.ship);
            craft.assembly.remove(node);
            if let Some(ship) = tank_on {
                craft.nodes[ship].forget_dry_mass();
                craft.follow_fuel_of(ship, false);
            }
            self.tidy(index);
        }
        self.unattached.retain(|&it| it != node);
        self.parts.remove(&node).into_iter().for_each(|it| it.picture.hide_flame());
    }

    /// Reads a change of a part's own transform.
    pub fn follow_move(&mut self, node: InstanceId) -> Option<()> {
        let index = self.index_of(node)?;
        let (craft, part) = (&mut self.crafts[index], self.parts.get(&node)?);
        let (_, mount) = craft.assembly.mounts_mut().find(|(id, _)| *id == node)?;
        part.locate(mount, &FastCalls::get());
        let ship = mount.ship;
        craft.assembly.note_edit();
        craft.follow_fuel_of(ship, false);
        Some(())
    }

    /// Puts a new part on the nearest rigid body that carries it.
    fn attach(&mut self, mut node: Gd<D::Spatial>) {
        D::notify_local_moves(&mut node, true);
        let (id, mut chain, mut ship) = (node.instance_id(), vec![Watched::of(&node)], None);
        for (carrier, _) in scene::carriers::<D>(&node) {
            ship = carrier.clone().try_cast::<D::RigidBody>().ok();
            if D::is_free_body(&carrier) {
                break;
            }
            chain.push(Watched::of(&carrier));
        }
        match &ship {
            Some(ship) => _ = self.admit(ship),
            None => self.unattached.push(id),
        }
        let (picture, hold_target, failure) = Default::default();
        self.parts.insert(
            id,
            PartNode {
                ship: ship.map(|it| it.instance_id()),
                chain,
                picture,
                hold_target,
                failure,
            },
        );
    }
}
