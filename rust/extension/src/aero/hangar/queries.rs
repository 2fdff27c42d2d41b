//! What scripts ask of a part. Each answer is worked out anew, so a tick stores none.

use cozy_physics_core::aero::{Controls, Drag, Pilot, Twist, Weather, WingReading};
use glam::DVec3;
use godot::prelude::*;

use super::vessel::Carrier;
use super::{Bodies, Hangar, Part, Vessel};
use crate::engine::Dimension;
use crate::engine::fast_calls::FastCalls;

impl<D: Dimension> Hangar<D> {
    /// The body's velocity is `lag` seconds old.
    pub fn read_wing(
        &mut self,
        node: InstanceId,
        weather: &Weather,
        lag: f64,
    ) -> Option<WingReading> {
        if self.look_at(node, weather)?.has_wakes {
            let &(bodies, body) = self.homes.get(&node)?;
            self.find_wakes(
                bodies,
                self.vessels[bodies as usize].get_index_of(&body)?,
                weather,
                lag,
            );
        }
        self.read_wing_as_it_is(node, weather, lag)
    }

    pub fn deflection(&mut self, node: InstanceId, weather: &Weather) -> Option<Controls> {
        let vessel = self.look_at(node, weather)?;
        Some(vessel.craft.wings[vessel.part(node)?.slot?].deflection())
    }

    pub fn submerged_fraction(&mut self, node: InstanceId, weather: &Weather) -> Option<f64> {
        let &(bodies, body) = self.homes.get(&node)?;
        self.vessels[bodies as usize][&body].needs_forms = true;
        let vessel = self.look_at(node, weather)?;
        let slot = vessel.part(node)?.slot?;
        Some(vessel.craft.submerged_fraction(slot, &vessel.body, weather))
    }

    /// The stick that a pilot flies, and the swing of its weight.
    pub fn read_pilot(&mut self, node: InstanceId, weather: &Weather) -> Option<(DVec3, DVec3)> {
        let vessel = self.look_at(node, weather)?;
        vessel.part(node)?.slot?;
        match &vessel.carrier {
            Carrier::Character(_, hold) => Some((hold.lean.stick(), DVec3::ZERO)),
            Carrier::Ship(_) => {
                vessel.craft.pilot.as_deref().map(|it| (Pilot::stick(it), it.weight_offset()))
            }
        }
    }

    pub fn drag_on(&mut self, ship: InstanceId, weather: &Weather) -> Option<Drag> {
        let vessel = self.vessels[Bodies::Rigid as usize].get_mut(&ship)?;
        vessel.look(&FastCalls::get())?;
        vessel.make_ready(&mut self.forms, weather);
        Drag::of(&vessel.craft, &vessel.body, weather)
    }

    /// The acceleration by the fluids that lasts from step to step. What exceeds gravity may be a
    /// splash that is over already.
    pub fn lasting_acceleration(&self, ship: InstanceId) -> DVec3 {
        self.vessels[Bodies::Rigid as usize].get(&ship).map_or(DVec3::ZERO, |vessel| {
            (vessel.force / vessel.body.mass).clamp_length_max(vessel.body.gravity.length())
        })
    }

    /// With the downwash and the ground as they were last found.
    pub(super) fn read_wing_as_it_is(
        &mut self,
        node: InstanceId,
        weather: &Weather,
        lag: f64,
    ) -> Option<WingReading> {
        let vessel = self.look_at(node, weather)?;
        let (_, slot) = vessel.part(node)?.as_wing()?;
        Some(vessel.craft.read_wing(slot, &vessel.body, weather, lag))
    }

    /// The vessel of a part, as its nodes show it.
    pub(super) fn look_at(
        &mut self,
        node: InstanceId,
        weather: &Weather,
    ) -> Option<&mut Vessel<D>> {
        let &(bodies, body) = self.homes.get(&node)?;
        let vessel = &mut self.vessels[bodies as usize][&body];
        vessel.look(&FastCalls::get())?;
        vessel.make_ready(&mut self.forms, weather);
        Some(vessel)
    }
}

impl<D: Dimension> Vessel<D> {
    /// Reads its nodes, which unlike the physics server may be asked at any time.
    pub fn look(&mut self, calls: &FastCalls<D>) -> Option<()> {
        let node =
            self.node.handle().get().filter(|node| node.upcast_ref::<Node>().is_inside_tree())?;
        self.locate(calls, Part::is_nested);
        self.body.motion = match &mut self.carrier {
            Carrier::Ship(watched) => {
                let (ship, mass) = (watched.handle().get()?, calls.mass(watched));
                if self.weighed_at.is_none() {
                    self.needs_refit |=
                        (mass, D::custom_mass_centre(&ship)) != (self.body.mass, self.body.centre);
                    (self.body.mass, self.body.centre) = (mass, D::custom_mass_centre(&ship));
                }
                D::ship_motion(&ship)
            }
            Carrier::Character(character, _) => {
                Twist { linear: D::character_velocity(&character.get()?), angular: DVec3::ZERO }
            }
        };
        let is_finite = (self.body.motion.linear + self.body.motion.angular).is_finite();
        (self.place(D::global_pose(&node)) && is_finite).then_some(())?;
        self.lens.iter_mut().for_each(|lens| lens.show(&mut self.body));
        Some(())
    }
}
