//! The solids and wings that have been built, so that equal ones are built and stored once.

use std::collections::HashMap;
use std::marker::PhantomData;

use cozy_physics_core::aero::{Solid, SolidError};
use glam::DAffine3;
use godot::prelude::*;

use super::warnings::AeroWarning;
use crate::engine::{Dimension, scene, signals};
use crate::systems::aero::WingCache;
use crate::systems::aero::{HullForm, HullNodeSettings};

pub struct GeometryCache<D: Dimension> {
    space: Rid,
    on_change: fn(Rid, InstanceId) -> Callable,
    /// Each solid, by the shape or mesh that it was made from.
    solids: HashMap<InstanceId, Option<Result<Solid, SolidError>>>,
    /// The solids of the hull that was last read.
    found: Vec<Solid>,
    pub wings: WingCache,
    dimension: PhantomData<D>,
}

impl<D: Dimension> GeometryCache<D> {
    pub fn new(space: Rid, on_change: fn(Rid, InstanceId) -> Callable) -> Self {
        let (solids, found, wings, dimension) = Default::default();
        Self { space, on_change, solids, found, wings, dimension }
    }

    /// Reads the collision shapes of `body`, each put between `outer` and `inner`.
    pub fn read_shapes(
        &mut self,
        body: &Gd<D::Spatial>,
        outer: DAffine3,
        inner: DAffine3,
    ) -> Option<AeroWarning> {
        let mut warning = None;
        D::for_each_shape(body, |shape, pose| {
            let refusal =
                self.solid_of(&shape).and_then(|solid| self.keep(solid, outer * pose * inner));
            warning = warning.or(refusal.map(AeroWarning::BadShape));
        });
        warning
    }

    /// Reads the form that a hull has of its own.
    pub fn read_own(&mut self, settings: &HullNodeSettings, pose: DAffine3) -> Option<AeroWarning> {
        let solid = match settings.form {
            HullForm::Ellipsoid => Some(settings.ellipsoid::<D>()),
            _ => settings
                .polygon
                .clone()
                .or_else(|| self.solid_of(&Gd::try_from_instance_id(settings.mesh?).ok()?)),
        };
        self.keep(solid.unwrap_or(Err(SolidError::Flat)), pose).map(AeroWarning::BadForm)
    }

    /// Moves what was read into `solids`, and returns whether it differs from what was there.
    pub fn take_solids(&mut self, solids: &mut Vec<Solid>) -> bool {
        let has_changed = *solids != self.found;
        if has_changed {
            solids.clone_from(&self.found);
        }
        self.found.clear();
        has_changed
    }

    pub fn forget(&mut self, resource: InstanceId) {
        self.solids.remove(&resource);
        self.watch(resource, false);
    }

    fn watch(&self, id: InstanceId, is_watched: bool) {
        if let Ok(mut resource) = Gd::<Resource>::try_from_instance_id(id) {
            signals::set_connected(
                &mut resource,
                "changed",
                &(self.on_change)(self.space, id),
                is_watched,
            );
        }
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
        self.watch(id, true);
        self.solids.entry(id).or_insert(solid).clone()
    }
}

impl<D: Dimension> Drop for GeometryCache<D> {
    fn drop(&mut self) {
        self.solids.keys().for_each(|&resource| self.watch(resource, false));
    }
}
