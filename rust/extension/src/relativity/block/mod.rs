//! `RelativisticBlock2D` and `RelativisticBlock3D`.

mod api;
mod nodes;

use cozy_physics_core::relativity::{BlockId, Event, Material, Mover, Profile, Shape};
use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
pub use nodes::{RelativisticBlock2D, RelativisticBlock3D};

use super::shape::Slot;
use super::traveller::Traveller;
use crate::engine::{inspector, report};
use crate::member::shown_as_constants;
use crate::systems::relativity::SpacetimeSystem;
use crate::systems::relativity::shape_of_block;
use crate::systems::relativity::{NodeEvent, Relativistic};

shown_as_constants!(Profile: Linear = "PROFILE_LINEAR", Quadratic = "PROFILE_QUADRATIC", Cushion = "PROFILE_CUSHION");

/// All that a block does, in either dimension.
struct Block<D: Relativistic> {
    traveller: Traveller<D>,
    settings: Material,
    slot: Slot<D>,
}

impl<D: Relativistic> Block<D> {
    fn new(node: &Gd<D::Spatial>) -> Self {
        let settings = Material::new(D::DEFAULT_UNITS);
        Self { traveller: Traveller::new(node), settings, slot: Slot::new(node) }
    }

    fn notify(&mut self, what: D::Notification) {
        let (node_event, mut was_added) = (D::node_event(what), false);
        self.traveller.notify(node_event, |core, leg| {
            was_added = true;
            core.add_block(leg, Shape::default(), self.settings).map(Mover::from)
        });
        if let Some(mut node) = was_added.then(|| self.traveller.node.get()).flatten() {
            // One at rest is never placed, so it must hear when its parent carries it off.
            D::notify_carrying(&mut node);
            self.reshape();
        }
        if node_event == Some(NodeEvent::Draw) {
            self.slot.draw();
        }
    }

    /// Applies `change` if the result is valid, and otherwise reports it and keeps what was.
    fn edit(&mut self, change: impl FnOnce(&mut Material) -> Result<(), String>) {
        let (id, mut material) = (self.traveller.node.id(), self.settings);
        let checked = change(&mut material).and_then(|()| Ok(material.validate()?));
        if report::or_error(id, checked).is_some() && material != self.settings {
            if inapplicable(&material) != inapplicable(&self.settings) {
                inspector::refresh_properties(id);
            }
            self.settings = material;
            self.traveller
                .with(|system, mover| system.core.set_material(block_id(mover), material));
            inspector::refresh_warnings(id);
        }
    }

    fn reshape(&self) {
        self.traveller.with(|system, mover| system.queue_shape(block_id(mover)));
        self.slot.redraw();
        inspector::refresh_warnings(self.traveller.node.id());
    }

    fn distance_to(&self, point: DVec3) -> f64 {
        self.call("get_distance_to", |system, id| {
            let event =
                Event::new(system.core.time(), Limits::COORDINATE.check_each("point", point)?);
            system.update_shapes();
            Ok(system.core.distance(id, event))
        })
    }

    fn call<R: Default>(
        &self,
        method: &str,
        work: impl FnOnce(&mut SpacetimeSystem<D>, BlockId) -> Result<R, OutOfRange>,
    ) -> R {
        self.traveller.ask(method, |system, mover| {
            system.follow_move(mover);
            Ok(work(system, block_id(mover))?)
        })
    }

    fn stopping_speed(&self, radius: f64) -> f64 {
        let shape = self.traveller.node.get().map(|node| shape_of_block::<D>(&node).0);
        let depth = shape.unwrap_or_default().thickness() / 2.0 + radius.max(0.0);
        self.settings.max_stopped_speed(self.traveller.light(), depth.min(1e30))
    }

    fn warnings(&self) -> PackedStringArray {
        let mut warnings = self.traveller.warnings();
        warnings.extend(
            self.traveller.node.get().into_iter().flat_map(|it| shape_of_block::<D>(&it).1),
        );
        // With fast light, nothing in a game comes near it.
        let likely = (0.9 * self.traveller.light().speed()).min(50.0 * D::units_per_meter());
        let stopped = self.stopping_speed(0.0);
        if stopped < likely {
            warnings.push(format!(
                "A point that is faster than {stopped:.1} passes through it. Make it thicker, or raise its stiffness."
            ));
        }
        warnings.iter().map(GString::from).collect()
    }

    fn hide_if_inapplicable(&self, property: &mut PropertyInfo) {
        inspector::hide_if_among(property, inapplicable(&self.settings));
    }
}

fn inapplicable(material: &Material) -> [Option<&str>; 2] {
    [
        (material.profile == Profile::Linear).then_some("profile_depth"),
        (material.pull == 0.0).then_some("pull_range"),
    ]
}

fn block_id(mover: Mover) -> BlockId {
    match mover {
        Mover::Block(id) => id,
        Mover::Body(_) => unreachable!("a block's node only ever adds a block"),
    }
}
