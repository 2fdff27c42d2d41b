//! Questions about the fluids at a node. On a flat surface, its `global_position` is not its place.

use std::marker::PhantomData;

use cozy_physics_core::Limits;
use glam::DVec3;
use godot::prelude::*;

use crate::engine::{Dimension, report};
use crate::nodes::class::*;
use crate::systems::SurfaceMapping;

/// Where a question is asked.
pub struct NodePlace<D> {
    pub point: DVec3,
    mapping: Option<SurfaceMapping>,
    dimension: PhantomData<D>,
}

impl<D: Dimension> NodePlace<D> {
    /// The place of a `node`, for the `method` of a `fluid`.
    pub fn of(
        fluid: &impl NodeState<D>,
        method: &str,
        node: Option<Gd<D::Spatial>>,
    ) -> Option<Self> {
        fluid.try_ask(method, |world| {
            let node = node.ok_or_else(|| format!("node is null. Pass a Node{}D.", D::AXES))?;
            if !node.upcast_ref::<Node>().is_inside_tree() {
                return Err(format!(
                    "{} is not in the scene tree. Call add_child first.",
                    report::name_of(node.instance_id())
                ));
            }
            let (point, mapping) = world.place_in_fluids(&node);
            Ok(Self {
                point: Limits::COORDINATE.check_each("the node's position", point)?,
                mapping,
                dimension: PhantomData,
            })
        })
    }

    /// A velocity of a fluid there, in the coordinates that the node's own velocity has.
    pub fn own_velocity(&self, flow: DVec3) -> D::Vector {
        D::narrow(self.mapping.map_or(flow, |it| it.velocity_to_engine(flow)))
    }
}
