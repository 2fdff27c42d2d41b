//! The wings, hulls and pilots of a world, by the body that each is on.

mod aero_body;
mod character;
#[cfg(feature = "editor")]
mod editor_craft;
mod events;
mod geometry;
mod job;
mod jointed;
mod loads;
mod part;
mod queries;
mod reading;
mod rebuild;
mod saving;
mod step;
mod wakes;
mod warnings;
mod wave_samples;
mod wind_samples;

use std::collections::{HashMap, VecDeque};

use aero_body::AeroBody;
pub use character::give_basis_back;
use cozy_physics_core::aero::AeroOutput;
#[cfg(feature = "editor")]
pub use editor_craft::EditorCraft;
use geometry::GeometryCache;
use godot::prelude::*;
use indexmap::IndexMap;
use part::AeroPart;
pub use part::PartSettings;
pub use wakes::ground_along;
pub use wave_samples::WaveSamples;
pub use wind_samples::WindSamples;

use super::AeroCallables;
use super::picture::WingPictures;
use crate::engine::{Dimension, Handle, inspector, scene};
use crate::systems::SurfaceMapping;
use cozy_physics_sim::worker::Worker;

/// The two kinds of body that the fluids act on.
#[derive(Clone, Copy, PartialEq)]
pub enum AeroBodyKind {
    Characters,
    Rigid,
}

pub struct AeroBodies<D: Dimension> {
    space: Rid,
    /// One map for each of [`AeroBodyKind`].
    by_kind: [IndexMap<InstanceId, AeroBody<D>>; 2],
    /// The body that each part is on.
    owners: HashMap<InstanceId, (AeroBodyKind, InstanceId)>,
    /// Parts that are on no body, and whether that has been reported or is meant.
    unattached: IndexMap<InstanceId, (PartSettings, bool)>,
    has_new_unattached: bool,
    geometry: GeometryCache<D>,
    /// The index of the body of each kind whose shapes were last checked.
    last_checked: [usize; 2],
    had_waves: [bool; 2],
    had_winds: [bool; 2],
    has_had_winds: bool,
    has_had_wings: bool,
    jointed: jointed::JointedWings,
    /// Kept between ticks, so that a tick allocates nothing.
    wave_samples: WaveSamples,
    wind_samples: WindSamples,
    gravity: cozy_physics_core::gravity::Batch,
    /// The ships that the last step found held in their places while water flows past them.
    pub adrift: Vec<InstanceId>,
    jobs: Vec<job::AeroJob>,
    /// Those of the ships that the main thread has stepped, by index, until it is their turn.
    outputs: VecDeque<(usize, AeroOutput)>,
    worker: Worker<job::AeroJob>,
    /// Whether any wing may feel the ground or another wing.
    has_wakes: [bool; 2],
    pub pictures: WingPictures,
    redraw: fn(Rid) -> Callable,
}

impl<D: Dimension> AeroBodies<D> {
    pub fn new(space: Rid, callables: AeroCallables) -> Self {
        Self {
            space,
            by_kind: Default::default(),
            owners: HashMap::new(),
            unattached: IndexMap::new(),
            has_new_unattached: false,
            geometry: GeometryCache::new(space, callables.shape_changed),
            redraw: callables.redraw,
            last_checked: [0; 2],
            had_waves: [false; 2],
            had_winds: [false; 2],
            has_had_winds: false,
            has_had_wings: false,
            jointed: Default::default(),
            wind_samples: WindSamples::default(),
            wave_samples: WaveSamples::default(),
            gravity: Default::default(),
            adrift: Vec::new(),
            jobs: Vec::new(),
            outputs: VecDeque::new(),
            worker: Worker::new(crate::engine::settings::use_helper_thread),
            has_wakes: [false; 2],
            pictures: WingPictures::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.owners.is_empty() && self.unattached.is_empty()
    }

    pub fn has_work_for(&self, kind: AeroBodyKind) -> bool {
        !self.by_kind[kind as usize].is_empty() || self.has_new_unattached
    }

    /// Adds a part, or gives it new settings.
    pub fn put(&mut self, node: Handle<D::Spatial>, settings: PartSettings) {
        let id = node.id();
        if let PartSettings::Wing(wing) = &settings {
            self.has_had_wings = true;
            if self.pictures.update(id, wing) {
                (self.redraw)(self.space).call_deferred(&[]);
            }
            if wing.has_wakes() {
                self.has_wakes = [true; 2];
            }
        }
        if let Some((old, _)) = self.unattached.get_mut(&id) {
            *old = settings;
        } else if let Some(&(kind, body)) = self.owners.get(&id) {
            let aero_body = &mut self.by_kind[kind as usize][&body];
            aero_body.set_settings(id, settings);
            aero_body.show_deflections(&mut self.pictures);
        } else if let Some(node) = node.get() {
            self.attach(node, settings);
            self.jointed.revision = None;
        }
        inspector::refresh_warnings(id);
    }

    pub fn remove(&mut self, node: InstanceId) {
        self.pictures.forget(node);
        self.unattached.swap_remove(&node);
        let Some((kind, body)) = self.owners.remove(&node) else { return };
        self.jointed.revision = None;
        Gd::try_from_instance_id(node).iter().for_each(character::give_basis_back::<D>);
        let by_kind = &mut self.by_kind[kind as usize];
        if by_kind[&body].remove_part(node) {
            by_kind.swap_remove(&body);
        }
    }

    /// Reads a change of a part's own transform.
    pub fn follow_move(&mut self, node: InstanceId) {
        if let Some(&(kind, body)) = self.owners.get(&node) {
            self.by_kind[kind as usize][&body].follow_move(node);
        }
    }

    pub fn forget_shape(&mut self, resource: InstanceId) {
        self.geometry.forget(resource);
    }

    pub fn rebuild_all(&mut self) {
        self.by_kind
            .iter_mut()
            .flat_map(IndexMap::values_mut)
            .for_each(|aero_body| aero_body.needs_rebuild = true);
    }

    /// Call it after a change of frame, which would otherwise pass for an acceleration.
    pub fn reset_motion_histories(&mut self) {
        self.by_kind
            .iter_mut()
            .flat_map(IndexMap::values_mut)
            .for_each(|it| it.craft.reset_motion_history());
    }

    /// `mapping_of` is asked about each body, and told whether it needs its height above the ground.
    pub fn set_mappings(
        &mut self,
        mapping_of: impl Fn(InstanceId, bool) -> Option<SurfaceMapping>,
    ) {
        for (&body, aero_body) in self.by_kind.iter_mut().flatten() {
            match (&mut aero_body.mapping, mapping_of(body, aero_body.has_wakes)) {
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
        self.owners.get(&node).is_some_and(|&(kind, _)| kind == AeroBodyKind::Rigid)
    }

    fn find(&self, body: InstanceId) -> Option<&AeroBody<D>> {
        self.by_kind.iter().find_map(|it| it.get(&body))
    }

    /// Puts a new part on the nearest physics body that carries it.
    fn attach(&mut self, mut node: Gd<D::Spatial>, settings: PartSettings) {
        let (id, mut chain) = (node.instance_id(), vec![node.clone()]);
        character::give_basis_back::<D>(&node);
        D::notify_local_moves(&mut node, true);
        for (carrier, _) in scene::carriers::<D>(&node) {
            if let Some(kind) = AeroBody::<D>::kind_of(&carrier) {
                let aero_body = self.by_kind[kind as usize].entry(carrier.instance_id());
                aero_body
                    .or_insert_with(|| AeroBody::new(&carrier))
                    .add_part(AeroPart::new(&chain, settings));
                self.owners.insert(id, (kind, carrier.instance_id()));
                return;
            }
            if carrier.clone().try_cast::<D::StaticBody>().is_ok() {
                // A stand in a wind tunnel.
                self.unattached.insert(id, (settings, true));
                return;
            }
            chain.push(carrier);
        }
        self.unattached.insert(id, (settings, false));
        self.has_new_unattached = true;
    }
}
