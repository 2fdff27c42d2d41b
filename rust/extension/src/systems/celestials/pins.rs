//! Nodes that keep a pose on a planet in 64 bits, and where any other node is on its planet.

use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::CelestialSystem;
use super::registry::CelestialRegistry;
use crate::engine::fast_calls::{FastCalls, Placement, Watched};
use crate::engine::{Dimension, scene};

/// A top-level node that is placed whenever its planet is.
pub struct Pin<D: Dimension> {
    node: Watched<D::Spatial>,
    /// In the planet's own axes, without its scale.
    pose: DAffine3,
}

impl<D: Dimension> CelestialRegistry<D> {
    /// Places the nodes that are pinned to a `body` whose node has this shown `pose`.
    pub(super) fn show_pins(&self, body: usize, pose: DAffine3, calls: &FastCalls<D>) {
        for pin in self[body].pins.values() {
            let planet =
                DAffine3 { matrix3: scene::rotation_of(pose.matrix3).unwrap_or_default(), ..pose };
            calls.place_quietly(&pin.node, Placement::Global(planet * pin.pose));
        }
    }
}

impl<D: Dimension> CelestialSystem<D> {
    pub fn pin(&mut self, node: &Gd<D::Spatial>, planet: InstanceId, pose: DAffine3) -> Option<()> {
        let (body, pin) = (self.registry.index_of(planet)?, Pin { node: Watched::of(node), pose });
        let ground = self.ephemeris().shown_ground(Some(body), 0.0).pose();
        FastCalls::<D>::get()
            .place_quietly(&pin.node, Placement::Global(ground * self.own_axes(body) * pose));
        self.registry[body].pins.insert(node.instance_id(), pin);
        self.registry.pinned.insert(node.instance_id(), planet);
        Some(())
    }

    pub fn unpin(&mut self, node: InstanceId) -> Option<()> {
        let planet = self.registry.pinned.swap_remove(&node)?;
        let body = self.registry.index_of(planet)?;
        self.registry[body].pins.swap_remove(&node).map(drop)
    }

    /// The up of a pinned `node`, in its planet's own axes.
    pub fn direction_of_pin(&self, node: InstanceId) -> Option<DVec3> {
        let body = self.registry.index_of(*self.registry.pinned.get(&node)?)?;
        Some(self.registry[body].pins.get(&node)?.pose.y_axis)
    }

    pub fn radius_of(&self, planet: InstanceId) -> Option<f64> {
        Some(self.registry[self.registry.index_of(planet)?].settings.radius)
    }

    /// The planet that carries `node`, and the node's pose in the coordinates of its ground.
    pub fn pose_on_ground(&self, node: &Gd<D::Spatial>) -> Option<(InstanceId, DAffine3)> {
        let planet = self.registry.carrier_of(node)?;
        let body = self.registry.index_of(planet)?;
        let from = |(carrier, pose): (Gd<D::Spatial>, DAffine3)| match self.registry[body]
            .pins
            .get(&carrier.instance_id())
        {
            Some(pin) => Some(self.own_axes(body) * pin.pose * pose),
            None => (carrier.instance_id() == planet)
                .then(|| DAffine3::from_mat3(self.registry[body].layout.basis) * pose),
        };
        Some((planet, scene::carriers::<D>(node).find_map(from)?))
    }

    fn own_axes(&self, body: usize) -> DAffine3 {
        DAffine3::from_mat3(
            scene::rotation_of(self.registry[body].layout.basis).unwrap_or_default(),
        )
    }
}
