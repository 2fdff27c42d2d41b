//! A craft as it is laid out, for the editor, where no engine steps it.

use cozy_physics_core::aero::{Craft, FluidEnvironment, RigidBody, Solid, WingShape};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::{AeroBodies, AeroPart, PartSettings};
use crate::engine::Dimension;

pub struct EditorCraft {
    pub craft: Craft,
    pub body: RigidBody,
    /// Each wing that feels a wake, and the wing of this craft that makes it.
    pub wakes: Vec<(usize, usize)>,
}

impl<D: Dimension> AeroBodies<D> {
    /// The body that a wing, a hull or a pilot is on.
    pub fn carrier_of(&self, part: InstanceId) -> Option<InstanceId> {
        self.owners.get(&part).map(|&(_, body)| body)
    }

    pub fn shape_of(&self, wing: InstanceId) -> Option<WingShape> {
        let mounted = |&(kind, body)| self.by_kind[kind as usize][&body].part(wing);
        let settings =
            self.owners.get(&wing).and_then(mounted).map(|part: &AeroPart<D>| &part.settings);
        match settings.or(self.unattached.get(&wing).map(|(settings, _)| settings))? {
            PartSettings::Wing(settings) => Some(settings.shape),
            _ => None,
        }
    }

    /// None for a body that has no wing, hull or pilot.
    pub fn editor_craft(
        &mut self,
        body: InstanceId,
        environment: &FluidEnvironment,
    ) -> Option<EditorCraft> {
        let aero_body = self.by_kind.iter_mut().find_map(|by_kind| by_kind.get_mut(&body))?;
        aero_body.needs_geometry = true;
        let (part, ship, stretch) =
            (aero_body.parts.first()?.id(), aero_body.ship(), aero_body.stretch());
        let centre = ship.and_then(|ship| self.automatic_centre(&ship, stretch));
        let aero_body = self.refresh_body_of(part, environment)?;
        let wake = |part: &AeroPart<D>| {
            let (settings, behind) = part.as_wing()?;
            Some((behind, aero_body.part(settings.downwash_from?)?.as_wing()?.1))
        };
        let mut body = aero_body.body;
        body.centre = centre.unwrap_or(body.centre);
        let wakes = aero_body.parts.iter().filter_map(wake).collect();
        Some(EditorCraft { craft: Craft::clone(&aero_body.craft), body, wakes })
    }

    /// Where the engine will put the centre of mass of a ship that has no custom one.
    fn automatic_centre(&mut self, ship: &Gd<D::RigidBody>, stretch: DAffine3) -> Option<DVec3> {
        if ship.upcast_ref::<Object>().get("center_of_mass_mode").booleanize() {
            return None;
        }
        let mut solids = Vec::new();
        self.geometry.read_shapes(&ship.clone().upcast(), stretch, DAffine3::IDENTITY);
        self.geometry.take_solids(&mut solids);
        let volume: f64 = solids.iter().map(Solid::volume).sum();
        Some(solids.iter().map(|solid| solid.centroid() * (solid.volume() / volume)).sum())
    }
}
