//! `RelativisticBody2D` and `RelativisticBody3D`.

mod api;
mod nodes;

use cozy_physics_core::relativity::{BodyId, Contact, ContactShape, Mover, Spacetime};
use glam::DVec3;
use godot::prelude::*;
pub use nodes::{RelativisticBody2D, RelativisticBody3D};

use super::traveller::Traveller;
use crate::engine::report;
use crate::systems::relativity::Relativistic;
use crate::systems::relativity::SpacetimeSystem;

/// All that a body does, in either dimension.
struct Body<D: Relativistic> {
    traveller: Traveller<D>,
    form: ContactShape,
    /// Its steering while it is on no stage.
    spin: DVec3,
}

impl<D: Relativistic> Body<D> {
    fn new(node: &Gd<D::Spatial>) -> Self {
        Self { traveller: Traveller::new(node), form: ContactShape::default(), spin: DVec3::ZERO }
    }

    fn notify(&mut self, what: D::Notification) {
        self.spin = self.spin();
        self.traveller.notify(D::node_event(what), |core, leg| {
            let id = core.add_body(leg, self.form.clone())?;
            core.set_spin(id, self.spin).map(|()| id.into())
        });
    }

    fn set_form(&mut self, radius: f64, points: &[DVec3]) {
        if let Some(form) =
            report::or_error(self.traveller.node.id(), ContactShape::new(radius, points))
        {
            self.with(|system, id| system.core.set_contact_shape(id, form.clone()));
            self.form = form;
        }
    }

    fn spin(&self) -> DVec3 {
        self.with(|system, id| system.core.spin(id)).unwrap_or(self.spin)
    }

    fn set_spin(&mut self, spin: DVec3) {
        let checked = Spacetime::SPIN.check_each("spin", spin);
        if let Some(spin) = report::or_error(self.traveller.node.id(), checked) {
            self.with(|system, id| system.core.set_spin(id, spin));
            self.spin = spin;
        }
    }

    fn contacts(&self) -> Array<VarDictionary> {
        let describe = |system: &SpacetimeSystem<D>, Contact { block, depth, normal, .. }| {
            let block = Gd::<Node>::try_from_instance_id(system.node_of(block)?).ok()?;
            let normal = D::narrow(normal).to_variant();
            Some(vdict! { "block" => &block, "normal" => &normal, "depth" => depth })
        };
        let all = self.with(|system, id| {
            system.core.contacts(id).iter().filter_map(|&it| describe(system, it)).collect()
        });
        all.unwrap_or_default()
    }

    fn is_on_floor(&self) -> bool {
        let is_floor = |contact: &Contact| contact.normal.dot(D::UP) > 0.7;
        self.with(|system, id| system.core.contacts(id).iter().any(is_floor)) == Some(true)
    }

    fn with<R>(&self, work: impl FnOnce(&mut SpacetimeSystem<D>, BodyId) -> R) -> Option<R> {
        self.traveller.with(|system, mover| match mover {
            Mover::Body(id) => Some(work(system, id)),
            Mover::Block(_) => None,
        })?
    }
}
