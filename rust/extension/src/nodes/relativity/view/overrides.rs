//! Keeps an override for each node that is drawn in a view's spacetime.

use std::cell::RefCell;
use std::rc::Rc;

use cozy_physics_core::internal::Subdivision;
use godot::prelude::*;
use indexmap::IndexMap;

use super::flat::FlatOverride;
use super::materials::MaterialCache;
use super::optics::Optics;
use super::solid::SolidOverride;
use crate::engine::{Handle, callbacks, report, scene, signals};
use crate::systems::relativity::{Relativistic, SharedSpacetime};

/// How many drawn nodes are checked in each frame for a new mesh or material.
const CHECKS_PER_FRAME: usize = 32;

/// What the rendering server draws in place of one node. Dropping it restores the node's own look.
pub trait DrawOverride {
    /// None for a node that draws nothing, or is not in the world of `view`.
    fn apply(node: Gd<Node>, view: &Gd<Node>, context: &mut OverrideContext) -> Option<Self>
    where
        Self: Sized;

    /// Whether the node still has the mesh and materials that this was made for.
    fn is_current(&self) -> bool;
}

pub struct OverrideContext<'a> {
    pub materials: &'a mut MaterialCache,
    /// The body or block that the node moves with.
    pub carrier: Option<InstanceId>,
    pub edge_length: f64,
}

pub struct ActiveView<D: Relativistic> {
    system: SharedSpacetime<D>,
    on_node_added: Callable,
    /// Nodes to override in the next frame, by when their scripts have set them up.
    pending: Rc<RefCell<Vec<InstanceId>>>,
    overrides: IndexMap<InstanceId, Box<dyn DrawOverride>>,
    materials: MaterialCache,
    next_check: usize,
}

impl<D: Relativistic> ActiveView<D> {
    /// Makes `view` the view of the spacetime above it, or warns why it cannot be.
    pub fn start(mut view: Gd<Node>) -> Option<Self> {
        let id = view.instance_id();
        let Some(system) = SharedSpacetime::<D>::above(&view) else {
            report::warning(id, SharedSpacetime::<D>::missing_message());
            return None;
        };
        let root = system.with(|it| (*it.observer.view.get_or_insert(id) == id).then_some(it.node));
        let Some(root) = root.flatten().and_then(Handle::get) else {
            report::warning(id, "Its spacetime already has a view. Remove one of them.");
            return None;
        };
        let present = root.upcast::<Node>().find_children_ex("*").owned(false).done();
        let present: Vec<_> = present.iter_shared().map(|it| it.instance_id()).collect();
        let pending = Rc::new(RefCell::new(present));
        let added = Rc::clone(&pending);
        let on_node_added = Callable::from_fn("CozyPhysics.node_added", move |arguments| {
            added.borrow_mut().extend(arguments.first().and_then(|node| node.object_id()));
        });
        scene::tree()?.connect("node_added", &on_node_added);
        view.set_process_internal(true);
        let (overrides, materials, next_check) = Default::default();
        Some(Self { system, on_node_added, pending, overrides, materials, next_check })
    }

    pub fn stop(self) {
        if let Some(mut tree) = scene::tree() {
            signals::set_connected(&mut tree, "node_added", &self.on_node_added, false);
        }
        self.system.with(|system| {
            (system.observer.view, system.observer.viewpoint) = (None, None);
            system.queue_all_poses();
        });
    }

    /// Has every override made anew in the next frame.
    pub fn redo_all(&self) {
        self.pending.borrow_mut().extend(self.overrides.keys());
    }

    pub fn update(&mut self, view: &Gd<Node>, optics: Optics) {
        for _ in 0..CHECKS_PER_FRAME.min(self.overrides.len()) {
            self.next_check = (self.next_check + 1) % self.overrides.len();
            let stale = self.overrides.get_index(self.next_check).filter(|it| !it.1.is_current());
            self.pending.borrow_mut().extend(stale.map(|(&node, _)| node));
        }
        for node in self.pending.take() {
            self.overrides.swap_remove(&node);
            let new = self.override_node(view, node, optics.edge_length);
            self.overrides.extend(new.map(|it| (node, it)));
        }
        self.system.with(|system| optics.update_materials(system, view, &mut self.materials));
    }

    fn override_node(
        &mut self,
        view: &Gd<Node>,
        node: InstanceId,
        edge_length: f64,
    ) -> Option<Box<dyn DrawOverride>> {
        let node = callbacks::in_tree(node)?;
        SharedSpacetime::above(&node).filter(|above| above.is(&self.system))?;
        // The system is not asked for the carrier, since it does not know a disabled one.
        let classes = ["Body", "Block"].map(|kind| format!("Relativistic{kind}{}D", D::AXES));
        let mut line = std::iter::once(node.clone()).chain(scene::ancestors(&node));
        let spatial = line.find_map(|it| it.try_cast::<D::Spatial>().ok())?;
        let above = scene::carriers::<D>(&spatial).map(|(it, _)| it);
        let mut line = std::iter::once(spatial).chain(above).map(Gd::upcast::<Node>);
        let carrier = line.find(|it| classes.iter().any(|class| it.is_class(class)));
        let carrier = carrier.map(|it| it.instance_id());
        let context = &mut OverrideContext { materials: &mut self.materials, carrier, edge_length };
        Some(match D::AXES {
            2 => Box::new(FlatOverride::apply(node, view, context)?),
            _ => Box::new(SolidOverride::apply(node, view, context)?),
        })
    }
}

pub fn indices(cut: &Subdivision) -> PackedInt32Array {
    cut.triangles().as_flattened().iter().map(|&corner| corner as i32).collect()
}
