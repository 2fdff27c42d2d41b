//! A `CharacterBody` in the air or the water. Its script adds gravity and moves it; we add the rest
//! to its velocity.

use cozy_physics_core::aero::{FluidEnvironment, LeanController, StepLengths};
use glam::{DAffine3, DMat3, DVec3};
use godot::prelude::*;

use super::aero_body::BodyNode;
use super::{AeroBody, AeroPart, GeometryCache, PartSettings};
use crate::engine::fast_calls::{FastCalls, Placement};
use crate::engine::{Dimension, scene};

/// How a character's pilot node holds its wings.
#[derive(Default)]
pub struct CharacterPilot {
    pub lean: LeanController,
    /// The basis that the pilot node had before we turned it.
    rest: Option<DMat3>,
}

impl<D: Dimension> AeroBody<D> {
    /// Its body has been looked at, and knows its gravity.
    pub fn step_character(
        &mut self,
        calls: &FastCalls<D>,
        geometry: &mut GeometryCache<D>,
        environment: &FluidEnvironment,
        steps: StepLengths,
    ) {
        let BodyNode::Character(handle, _) = &self.carrier else { return };
        let Some(mut character) = handle.get().filter(|it| it.upcast_ref::<Node>().can_process())
        else {
            return;
        };
        let floor_up = D::footing(&character);
        self.update_craft(geometry, environment);
        self.turn_pilot(calls, environment, steps.next, floor_up.is_some());
        self.locate(calls, AeroPart::is_nested);
        self.update_craft(geometry, environment);

        let force = self.craft.step(&self.body, environment, steps).wrench.force;
        let mut change = self.to_engine(force) * (steps.next / self.body.mass);
        let fall = self.to_engine(self.body.gravity) * steps.next;
        // Scripts add no gravity on the floor, so any lift at all would take it off the floor.
        if let Some(up) = floor_up.filter(|&up| (change + fall).dot(up) < 0.0) {
            change = change.reject_from_normalized(up);
        }
        if change.as_vec3().is_finite() {
            let velocity = D::character_velocity(&character) + change;
            D::set_character_velocity(&mut character, velocity);
        }
    }

    fn turn_pilot(
        &mut self,
        calls: &FastCalls<D>,
        environment: &FluidEnvironment,
        step: f64,
        is_on_floor: bool,
    ) -> Option<()> {
        let (facing, body) = (self.body.axes * self.stretch().matrix3, &self.body);
        let BodyNode::Character(_, pilot) = &mut self.carrier else { return None };
        let (part, settings) = self.parts.iter_mut().find_map(|part| match part.settings {
            PartSettings::Pilot(settings) => Some((part, settings)),
            _ => None,
        })?;
        if is_on_floor {
            pilot.lean = LeanController::default();
        }
        let upright = scene::rotation_of(facing * D::FLIGHT_AXES)?;
        let attitude = (!is_on_floor).then(|| {
            pilot.lean.advance(&settings, &self.craft, (body, upright), environment, step)
        });

        let local = calls.local_pose(&mut part.chain[0]);
        let basis = match attitude.flatten() {
            Some(attitude) => {
                let between = part.chain[1..]
                    .iter_mut()
                    .fold(DMat3::IDENTITY, |inner, it| calls.local_pose(it).matrix3 * inner);
                let (above, rest) = (facing * between, *pilot.rest.get_or_insert(local.matrix3));
                let size = DVec3::from(DVec3::AXES.map(|axis| (above * rest * axis).length()));
                above.inverse() * attitude * D::FLIGHT_AXES.transpose() * DMat3::from_diagonal(size)
            }
            None => pilot.rest.take()?,
        };
        let pose = DAffine3::from_mat3_translation(basis, local.translation);
        pose.is_finite().then(|| calls.place_quietly(&mut part.chain[0], Placement::Local(pose)))
    }
}
