//! What a field does with frames: its anchor and its focus, and true positions for scripts.

use cozy_physics_core::Limits;
use cozy_physics_core::frame::{Frame, RigidState};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::{Field, checked_point};
use crate::engine::{Dimension, report};
use crate::gravity::{FrameChange, FrameSettings};
use crate::world::World;

impl<D: Dimension> Field<D> {
    /// Gives the changes of frame that this has made at once, to be announced.
    pub(super) fn steer(
        &mut self,
        change: impl FnOnce(&mut FrameSettings),
        is_order: bool,
    ) -> Vec<FrameChange> {
        self.set(|settings| change(&mut settings.frame));
        let node = self.node.id();
        self.membership.tell(move |world| {
            if world.settings_of(node).is_some() {
                world.helm.has_orders |= is_order;
                world.steer_if_level();
            }
        });
        self.membership.with(|world| world.helm.changes.drain(..).collect()).unwrap_or_default()
    }

    pub(super) fn frame(&self, method: &str) -> Frame {
        self.membership
            .ask(self.node.id(), method, |world| Ok(world.celestials.frame()))
            .unwrap_or_default()
    }

    /// The true position and velocity of any `node`.
    pub(super) fn true_motion(
        &self,
        method: &str,
        node: Option<Gd<D::Spatial>>,
    ) -> [PackedFloat64Array; 2] {
        let motion = self.with_node(method, node, |world, node| {
            if let Ok(ship) = node.clone().try_cast::<D::RigidBody>() {
                let state = world.moment_of(&ship).state;
                return Ok([state.pose.translation, state.velocity]);
            }
            let (position, velocity) = world.locate(&node);
            Ok([
                position,
                velocity.unwrap_or_else(|| world.celestials.frame().velocity_at(position)),
            ])
        });
        motion.unwrap_or_default().map(pack::<D>)
    }

    pub(super) fn to_true(&self, point: D::Vector) -> PackedFloat64Array {
        let point = |world: &mut World<D>| {
            Ok(world.celestials.frame().point_out(checked_point::<D>(point)?))
        };
        pack::<D>(self.membership.ask(self.node.id(), "to_true", point).unwrap_or_default())
    }

    pub(super) fn to_shown(&self, position: &PackedFloat64Array) -> D::Vector {
        let point =
            |world: &mut World<D>| Ok(world.celestials.frame().point_in(unpack::<D>(position)?));
        D::narrow(self.membership.ask(self.node.id(), "from_true", point).unwrap_or_default())
    }

    pub(super) fn set_true_position(
        &self,
        node: Option<Gd<D::Spatial>>,
        position: &PackedFloat64Array,
    ) {
        self.with_node("set_true_position", node, |world, node| {
            let translation = unpack::<D>(position)?;
            relocate(world, node, |state| state.pose = DAffine3 { translation, ..state.pose })
        });
    }

    pub(super) fn set_relative_position(
        &self,
        node: Option<Gd<D::Spatial>>,
        offset: D::Vector,
        body: Option<InstanceId>,
    ) {
        self.with_node("set_relative_position", node, |world, node| {
            let body = world
                .index_of_body(body)?
                .ok_or("body is null. Pass the GravityBody to measure from.")?;
            let offset = world
                .celestials
                .frame()
                .vector_out(Limits::COORDINATE.check_each("offset", D::widen(offset))?);
            let ground = Frame::ground(world.celestials.present(), body);
            relocate(world, node, |state| {
                state.pose.translation = ground.origin.position + offset;
                (state.velocity, state.spin) = (ground.velocity_at(state.centre()), ground.spin);
            })
        });
    }

    fn with_node<R>(
        &self,
        method: &str,
        node: Option<Gd<D::Spatial>>,
        work: impl FnOnce(&mut World<D>, Gd<D::Spatial>) -> Result<R, String>,
    ) -> Option<R> {
        self.membership.ask(self.node.id(), method, |world| {
            let node = node.ok_or_else(|| format!("node is null. Pass a Node{}D.", D::AXES))?;
            self.check_is_here(&node)?;
            work(world, node)
        })
    }

    pub(super) fn check_is_here(&self, node: &Gd<D::Spatial>) -> Result<(), String> {
        let is_here = D::world_of(node).map(|(_, space)| space) == self.membership.space();
        is_here.then_some(()).ok_or_else(|| elsewhere(node.instance_id()))
    }
}

pub(super) fn elsewhere(node: InstanceId) -> String {
    format!("{} is not in this field's world. Add it to the scene first.", report::name_of(node))
}

/// Makes a `change` to the true state of a ship or a walker's character.
fn relocate<D: Dimension>(
    world: &mut World<D>,
    node: Gd<D::Spatial>,
    change: impl FnOnce(&mut RigidState),
) -> Result<(), String> {
    let (id, mut ship) = (node.instance_id(), node.try_cast::<D::RigidBody>().ok());
    let state = ship
        .as_ref()
        .map(|ship| world.moment_of(ship).state)
        .or_else(|| world.true_state_of_walker(id));
    let mut state = state.ok_or_else(|| {
        format!("{} is no RigidBody{1}D, and has no SurfaceWalker{1}D. Set its global_position to from_true(...).", report::name_of(id), D::AXES)
    })?;
    change(&mut state);
    match &mut ship {
        Some(ship) => world.place(ship, state),
        None => {
            world.place_walker(id, &state);
            Ok(())
        }
    }
}

fn pack<D: Dimension>(vector: DVec3) -> PackedFloat64Array {
    PackedFloat64Array::from(&vector.to_array()[..D::AXES])
}

fn unpack<D: Dimension>(numbers: &PackedFloat64Array) -> Result<DVec3, String> {
    if numbers.len() != D::AXES {
        return Err(format!("position has {} numbers. Pass {}.", numbers.len(), D::AXES));
    }
    let vector = DVec3::from(std::array::from_fn(|axis| numbers.get(axis).unwrap_or_default()));
    Ok(Limits::COORDINATE.check_each("position", vector)?)
}
