//! The solids and wings that have been built, so that equal ones are built and stored once.

use std::collections::HashMap;
use std::marker::PhantomData;

use cozy_physics_core::aero::{Solid, SolidError};
use glam::DAffine3;
use godot::prelude::*;

use super::flaws::Flaw;
use crate::aero::hull::{Form, HullNodeSettings};
use crate::aero::wing::WingStore;
use crate::engine::{Dimension, scene};
use crate::world::hooks;

pub struct Forms<D: Dimension> {
    space: Rid,
    /// By the shape or mesh that each was made from.
    solids: HashMap<InstanceId, Option<Result<Solid, SolidError>>>,
    /// The solids of the hull that was last read.
    found: Vec<Solid>,
    pub wings: WingStore,
    dimension: PhantomData<D>,
}

impl<D: Dimension> Forms<D> {
    pub fn new(space: Rid) -> Self {
        let (solids, found, wings, dimension) = Default::default();
        Self { space, solids, found, wings, dimension }
    }

    /// Reads the collision shapes of `body`, each put between `outer` and `inner`.
    pub fn read_shapes(
        &mut self,
        body: &Gd<D::Spatial>,
        outer: DAffine3,
        inner: DAffine3,
    ) -> Option<Flaw> {
        let mut flaw = None;
        D::for_each_shape(body, |shape, pose| {
            let refusal =
                self.solid_of(&shape).and_then(|solid| self.keep(solid, outer * pose * inner));
            flaw = flaw.or(refusal.map(Flaw::BadShape));
        });
        flaw
    }

    /// Reads the form that a hull has of its own.
    pub fn read_own(&mut self, plan: &HullNodeSettings, pose: DAffine3) -> Option<Flaw> {
        let solid = match plan.form {
            Form::Ellipsoid => Some(plan.ellipsoid::<D>()),
            _ => plan
                .polygon
                .clone()
                .or_else(|| self.solid_of(&Gd::try_from_instance_id(plan.mesh?).ok()?)),
        };
        self.keep(solid.unwrap_or(Err(SolidError::Flat)), pose).map(Flaw::BadForm)
    }

    /// Moves what was read into `solids`, and says whether it differs from what was there.
    pub fn hand_over(&mut self, solids: &mut Vec<Solid>) -> bool {
        let has_changed = *solids != self.found;
        if has_changed {
            solids.clone_from(&self.found);
        }
        self.found.clear();
        has_changed
    }

    pub fn forget(&mut self, resource: InstanceId) {
        self.solids.remove(&resource);
        hooks::watch_resource::<D>(self.space, resource, false);
    }

    fn keep(&mut self, solid: Result<Solid, SolidError>, pose: DAffine3) -> Option<SolidError> {
        solid.and_then(|solid| solid.posed(pose)).map(|solid| self.found.push(solid)).err()
    }

    fn solid_of(&mut self, resource: &Gd<Resource>) -> Option<Result<Solid, SolidError>> {
        // The editor may reload the library, which no connection to a resource would survive.
        if scene::in_editor() {
            return D::solid_of(resource);
        }
        let id = resource.instance_id();
        if let Some(known) = self.solids.get(&id) {
            return known.clone();
        }
        if self.solids.len() == self.solids.capacity() {
            self.solids.retain(|resource, _| resource.lookup_validity());
            self.solids.reserve(self.solids.len());
        }
        let solid = D::solid_of(resource);
        hooks::watch_resource::<D>(self.space, id, true);
        self.solids.entry(id).or_insert(solid).clone()
    }
}

impl<D: Dimension> Drop for Forms<D> {
    fn drop(&mut self) {
        self.solids
            .keys()
            .for_each(|&resource| hooks::watch_resource::<D>(self.space, resource, false));
    }
}
