//! The field's frame, and positions in the system's own coordinates.

use cozy_physics_core::Limits;
use cozy_physics_core::frame::{Frame, RigidState};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::CozyGravityField;
use super::queries::checked_point;
use crate::engine::{Dimension, callbacks, report};
use crate::nodes::class::*;
use crate::world::World;
use cozy_physics_sim::OriginSettings;

impl<D: Dimension> CozyGravityField<D> {
    /// Edits the frame's settings, and has the world follow them at once if it can.
    pub(super) fn edit_frame(
        &self,
        change: impl FnOnce(&mut OriginSettings<InstanceId>) + Send + Sync + 'static,
        sets_anchor: bool,
    ) {
        self.when_world_is_free(move |this| {
            let _scope = callbacks::Scope::open();
            this.edit(|settings| change(&mut settings.origin));
            this.with_world(|world| {
                if world.settings_of(this.id()).is_some() {
                    world.frame_settings_changed(sets_anchor);
                }
            });
        });
    }

    pub(super) fn frame(&self, method: &str) -> Frame {
        self.try_ask(method, |world| Ok(world.celestials().frame())).unwrap_or_default()
    }

    /// The true position and velocity of any `node`.
    pub(super) fn true_motion(
        &self,
        method: &str,
        node: Option<Gd<D::Spatial>>,
    ) -> [PackedFloat64Array; 2] {
        let motion = self.with_node(method, node, |world, node| {
            let ship = node.clone().try_cast::<D::RigidBody>().ok();
            if let Some(state) = ship.and_then(|ship| world.true_state(ship.instance_id())) {
                return Ok([state.pose.translation, state.velocity]);
            }
            let (position, velocity) = world.locate(&node);
            Ok([
                position,
                velocity.unwrap_or_else(|| world.celestials().frame().velocity_at(position)),
            ])
        });
        motion.unwrap_or_default().map(pack::<D>)
    }

    pub(super) fn true_point(&self, point: D::Vector) -> PackedFloat64Array {
        let point = |world: &mut World<D>| {
            Ok(world.celestials().frame().point_out(checked_point::<D>(point)?))
        };
        pack::<D>(self.try_ask("to_true", point).unwrap_or_default())
    }

    pub(super) fn shown_point(&self, position: &PackedFloat64Array) -> D::Vector {
        let point =
            |world: &mut World<D>| Ok(world.celestials().frame().point_in(unpack::<D>(position)?));
        D::narrow(self.try_ask("from_true", point).unwrap_or_default())
    }

    pub(super) fn place_true(&self, node: Option<Gd<D::Spatial>>, position: &PackedFloat64Array) {
        self.with_node("set_true_position", node, |world, node| {
            let translation = unpack::<D>(position)?;
            relocate(world, node, |state| state.pose = DAffine3 { translation, ..state.pose })
        });
    }

    pub(super) fn place_relative(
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
                .celestials()
                .frame()
                .vector_out(Limits::COORDINATE.check_each("offset", D::widen(offset))?);
            let ground = Frame::ground(world.celestials().present(), body);
            relocate(world, node, |state| {
                state.pose.translation = ground.origin.position + offset;
                (state.velocity, state.spin) = (ground.velocity_at(state.centre()), ground.spin);
            })
        });
    }

    pub(super) fn with_node<R>(
        &self,
        method: &str,
        node: Option<Gd<D::Spatial>>,
        work: impl FnOnce(&mut World<D>, Gd<D::Spatial>) -> Result<R, String>,
    ) -> Option<R> {
        self.try_ask(method, |world| {
            let node = node.ok_or_else(|| format!("node is null. Pass a Node{}D.", D::AXES))?;
            self.check_is_here(&node, world)?;
            work(world, node)
        })
    }
}

/// Makes a `change` to the true state of a ship or a walker's character.
fn relocate<D: Dimension>(
    world: &mut World<D>,
    node: Gd<D::Spatial>,
    change: impl FnOnce(&mut RigidState),
) -> Result<(), String> {
    let id = node.instance_id();
    let state = world.true_state(id);
    let mut state = state.ok_or_else(|| {
        format!("{} is no RigidBody{1}D, and has no SurfaceWalker{1}D. Set its global_position to from_true(...).", report::name_of(id), D::AXES)
    })?;
    change(&mut state);
    world.place_with_group(id, state)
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
