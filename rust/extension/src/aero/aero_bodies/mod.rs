//! The wings, hulls and pilots of a world, by the body that each is on.

mod aero_body;
mod character;
#[cfg(feature = "editor")]
mod editor_craft;
mod flaws;
mod forms;
mod job;
mod loads;
mod part;
mod queries;
mod reading;
mod rebuild;
mod step;
mod wakes;
mod wave_samples;

use std::collections::HashMap;

use aero_body::AeroBody;
#[cfg(feature = "editor")]
pub use editor_craft::EditorCraft;
use forms::Forms;
use godot::prelude::*;
use indexmap::IndexMap;
use part::Part;
pub use part::Plan;
pub use wave_samples::WaveSamples;

use super::picture::Pictures;
use crate::engine::{Dimension, Handle, inspector, scene};
use crate::helper::Evaluator;
use crate::surface::SurfaceMapping;

/// The two kinds of body that the fluids act on.
#[derive(Clone, Copy, PartialEq)]
pub enum Bodies {
    Characters,
    Rigid,
}

pub struct AeroBodies<D: Dimension> {
    space: Rid,
    /// One map for each of [`Bodies`].
    by_kind: [IndexMap<InstanceId, AeroBody<D>>; 2],
    /// The body that each part is on.
    homes: HashMap<InstanceId, (Bodies, InstanceId)>,
    /// Parts that are on no body, and whether that has been reported or is meant.
    orphans: IndexMap<InstanceId, (Plan, bool)>,
    has_new_orphans: bool,
    forms: Forms<D>,
    /// The index of the vessel of each kind whose shapes were last looked at.
    surveyed: [usize; 2],
    had_waves: [bool; 2],
    /// Kept for their memory.
    wave_samples: WaveSamples,
    gravity: cozy_physics_core::gravity::Batch,
    jobs: Vec<job::Job>,
    evaluator: Evaluator<job::Job>,
    /// Whether any wing may feel the ground or another wing.
    has_wakes: [bool; 2],
    pub pictures: Pictures,
}

impl<D: Dimension> AeroBodies<D> {
    pub fn new(space: Rid) -> Self {
        Self {
            space,
            by_kind: Default::default(),
            homes: HashMap::new(),
            orphans: IndexMap::new(),
            has_new_orphans: false,
            forms: Forms::new(space),
            surveyed: [0; 2],
            had_waves: [false; 2],
            wave_samples: WaveSamples::default(),
            gravity: Default::default(),
            jobs: Vec::new(),
            evaluator: Evaluator::default(),
            has_wakes: [false; 2],
            pictures: Pictures::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.homes.is_empty() && self.orphans.is_empty()
    }

    pub fn has_work_for(&self, bodies: Bodies) -> bool {
        !self.by_kind[bodies as usize].is_empty() || self.has_new_orphans
    }

    /// Adds a part, or gives it new settings.
    pub fn put(&mut self, node: Handle<D::Spatial>, plan: Plan) {
        let id = node.id();
        if let Plan::Wing(wing) = &plan {
            self.pictures.order::<D>(self.space, id, wing);
            if wing.has_wakes() {
                self.has_wakes = [true; 2];
            }
        }
        if let Some((old, _)) = self.orphans.get_mut(&id) {
            *old = plan;
        } else if let Some(&(bodies, body)) = self.homes.get(&id) {
            let aero_body = &mut self.by_kind[bodies as usize][&body];
            aero_body.replan(id, plan);
            aero_body.bend(&mut self.pictures);
        } else if let Some(node) = node.get() {
            self.house(node, plan);
        }
        inspector::refresh_warnings(id);
    }

    pub fn remove(&mut self, node: InstanceId) {
        self.pictures.forget(node);
        self.orphans.swap_remove(&node);
        let Some((bodies, body)) = self.homes.remove(&node) else { return };
        let by_kind = &mut self.by_kind[bodies as usize];
        if by_kind[&body].unload(node) {
            by_kind.swap_remove(&body);
        }
    }

    /// Takes up a change of a part's own transform.
    pub fn follow_move(&mut self, node: InstanceId) {
        if let Some(&(bodies, body)) = self.homes.get(&node) {
            self.by_kind[bodies as usize][&body].follow_move(node);
        }
    }

    pub fn forget_form(&mut self, resource: InstanceId) {
        self.forms.forget(resource);
    }

    pub fn rebuild_all(&mut self) {
        self.by_kind
            .iter_mut()
            .flat_map(IndexMap::values_mut)
            .for_each(|aero_body| aero_body.needs_refit = true);
    }

    /// A change of frame is no push.
    pub fn forget_motions(&mut self) {
        self.by_kind
            .iter_mut()
            .flat_map(IndexMap::values_mut)
            .for_each(|it| it.craft.reset_motion_history());
    }

    /// `lens_of` is told of each body, and whether a wing of it may feel the ground.
    pub fn set_lenses(&mut self, lens_of: impl Fn(InstanceId, bool) -> Option<SurfaceMapping>) {
        for (&body, aero_body) in self.by_kind.iter_mut().flatten() {
            match (&mut aero_body.lens, lens_of(body, aero_body.has_wakes)) {
                (Some(old), Some(new)) => **old = new,
                (None, None) => {}
                (old, new) => {
                    *old = new.map(Box::new);
                    aero_body.craft.reset_motion_history();
                }
            }
        }
    }

    pub fn is_on_ship(&self, node: InstanceId) -> bool {
        self.homes.get(&node).is_some_and(|&(bodies, _)| bodies == Bodies::Rigid)
    }

    /// Puts a new part on the nearest physics body that carries it.
    fn house(&mut self, mut node: Gd<D::Spatial>, plan: Plan) {
        let (id, mut chain) = (node.instance_id(), vec![node.clone()]);
        D::notify_local_moves(&mut node, true);
        for (carrier, _) in scene::carriers::<D>(&node) {
            if let Some(bodies) = AeroBody::<D>::kind_of(&carrier) {
                let aero_body = self.by_kind[bodies as usize].entry(carrier.instance_id());
                aero_body.or_insert_with(|| AeroBody::new(&carrier)).load(Part::new(&chain, plan));
                self.homes.insert(id, (bodies, carrier.instance_id()));
                return;
            }
            if carrier.clone().try_cast::<D::StaticBody>().is_ok() {
                // A stand in a wind tunnel.
                self.orphans.insert(id, (plan, true));
                return;
            }
            chain.push(carrier);
        }
        self.orphans.insert(id, (plan, false));
        self.has_new_orphans = true;
    }
}
