//! `RelativisticView2D` and `RelativisticView3D`.
//!
//! A view leaves the nodes' materials and meshes alone. It has the rendering server draw others in
//! their place, so the game's scripts go on finding what they set.

mod api;
mod costume;
mod flat;
mod nodes;
mod optics;
mod patch;
mod solid;

use std::cell::RefCell;
use std::rc::Rc;

use costume::Wardrobe;
use cozy_physics_core::internal::Subdivision;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use indexmap::IndexMap;
use optics::{Mode, Optics};

use crate::engine::{Handle, inspector, report, scene};
use crate::systems::relativity::SharedSpacetime;
use crate::systems::relativity::{NodeEvent, Relativistic};

/// How many drawn nodes are checked in each frame for a new mesh or material.
const CHECKS_PER_FRAME: usize = 32;

/// How one drawn node is shown instead. Dropping it puts the node's own look back.
trait Outfit: Sized {
    /// There is none for a node that draws nothing, or not in the world of `view`.
    fn put_on(node: Gd<Node>, view: &Gd<Node>, fitting: &mut Fitting) -> Option<Self>;
    /// Whether the node still has the mesh and materials that this was made for.
    fn still_fits(&self) -> bool;
}

/// What an outfit is made from.
struct Fitting<'a> {
    wardrobe: &'a mut Wardrobe,
    /// The body or block that the node rides on.
    carrier: Option<InstanceId>,
    edge_length: f64,
}

/// All that a view does, in either dimension.
struct View<D: Relativistic, O> {
    node: Handle<D::Spatial>,
    settings: Optics,
    /// Its stage, and its connection to the tree's `node_added`, while it is in charge.
    post: Option<(SharedSpacetime<D>, Callable)>,
    /// Nodes to dress in the next frame, by when their scripts have set them up.
    arrivals: Rc<RefCell<Vec<InstanceId>>>,
    outfits: IndexMap<InstanceId, O>,
    wardrobe: Wardrobe,
    next_check: usize,
}

impl<D: Relativistic, O: Outfit> View<D, O> {
    fn new(node: &Gd<D::Spatial>) -> Self {
        Self {
            node: Handle::of(node),
            settings: Optics::new::<D>(),
            post: None,
            arrivals: Rc::default(),
            outfits: IndexMap::new(),
            wardrobe: Wardrobe::default(),
            next_check: 0,
        }
    }

    fn notify(&mut self, what: D::Notification) {
        match (D::node_event(what), self.node.get().map(Gd::upcast::<Node>)) {
            (Some(NodeEvent::Entered), Some(node)) if !scene::in_editor() => self.take_charge(node),
            (Some(NodeEvent::Left), _) => self.resign(),
            (Some(NodeEvent::Frame), Some(node)) => self.update(&node),
            _ => {}
        }
    }

    /// Applies `change` if the result is valid, and otherwise reports it and keeps what was.
    fn edit(&mut self, change: impl FnOnce(&mut Optics) -> Result<(), String>) {
        let (before, mut optics) = (self.settings, self.settings);
        let checked = change(&mut optics).and_then(|()| Ok(optics.validate()?));
        if report::or_error(self.node.id(), checked).is_none() {
            return;
        }
        self.settings = optics;
        if optics.edge_length != before.edge_length {
            self.arrivals.borrow_mut().extend(self.outfits.keys());
        }
        if optics.mode != before.mode {
            inspector::refresh_properties(self.node.id());
        }
    }

    fn warnings(&self) -> PackedStringArray {
        let system =
            self.node.get().and_then(|node| SharedSpacetime::<D>::above(node.upcast_ref()));
        system
            .is_none()
            .then(SharedSpacetime::<D>::missing_message)
            .iter()
            .map(GString::from)
            .collect()
    }

    fn hide_if_inapplicable(&self, property: &mut PropertyInfo) {
        let is_of_eye = Optics::OF_THE_EYE.contains(&property.property_name.to_string().as_str());
        if scene::in_editor() && is_of_eye && self.settings.mode != Mode::Eye {
            inspector::hide(property);
        }
    }

    fn take_charge(&mut self, mut node: Gd<Node>) {
        let id = self.node.id();
        let (Some(system), Some(mut tree)) = (SharedSpacetime::<D>::above(&node), scene::tree())
        else {
            return report::warning(id, SharedSpacetime::<D>::missing_message());
        };
        let root = system.with(|it| (*it.observer.view.get_or_insert(id) == id).then_some(it.node));
        let Some(root) = root.flatten().and_then(Handle::get) else {
            return report::warning(id, "Its spacetime already has a view. Remove one of them.");
        };
        let present = root.upcast::<Node>().find_children_ex("*").owned(false).done();
        self.arrivals.borrow_mut().extend(present.iter_shared().map(|it| it.instance_id()));
        let arrivals = Rc::clone(&self.arrivals);
        let on_added = Callable::from_fn("CozyPhysics.node_added", move |arguments| {
            arrivals.borrow_mut().extend(arguments.first().and_then(|node| node.object_id()));
        });
        tree.connect("node_added", &on_added);
        self.post = Some((system, on_added));
        node.set_process_internal(true);
    }

    fn resign(&mut self) {
        let Some((system, on_added)) = self.post.take() else { return };
        if let Some(mut tree) = scene::tree().filter(|it| it.is_connected("node_added", &on_added))
        {
            tree.disconnect("node_added", &on_added);
        }
        self.outfits.clear();
        self.arrivals.borrow_mut().clear();
        system.with(|system| {
            (system.observer.view, system.observer.viewpoint) = (None, None);
            system.queue_all_poses();
        });
    }

    fn update(&mut self, view: &Gd<Node>) {
        let Some((system, _)) = self.post.clone() else { return };
        for _ in 0..CHECKS_PER_FRAME.min(self.outfits.len()) {
            self.next_check = (self.next_check + 1) % self.outfits.len();
            let stale = self.outfits.get_index(self.next_check).filter(|(_, it)| !it.still_fits());
            self.arrivals.borrow_mut().extend(stale.map(|(&node, _)| node));
        }
        for node in self.arrivals.take() {
            self.outfits.swap_remove(&node);
            let outfit = self.dress(&system, view, node);
            self.outfits.extend(outfit.map(|outfit| (node, outfit)));
        }
        system.with(|system| self.settings.feed(system, view, &mut self.wardrobe));
    }

    fn dress(
        &mut self,
        system: &SharedSpacetime<D>,
        view: &Gd<Node>,
        node: InstanceId,
    ) -> Option<O> {
        let node = Gd::<Node>::try_from_instance_id(node).ok().filter(|it| it.is_inside_tree())?;
        SharedSpacetime::above(&node).filter(|above| above.is(system))?;
        // The stage is not asked, since it knows nothing of a body that is disabled for now.
        let classes = ["Body", "Block"].map(|kind| format!("Relativistic{kind}{}D", D::AXES));
        let mut line = std::iter::once(node.clone()).chain(scene::ancestors(&node));
        let spatial = line.find_map(|it| it.try_cast::<D::Spatial>().ok())?;
        let above = scene::carriers::<D>(&spatial).map(|(it, _)| it);
        let mut line = std::iter::once(spatial).chain(above).map(Gd::upcast::<Node>);
        let carrier = line.find(|it| classes.iter().any(|class| it.is_class(class)));
        let carrier = carrier.map(|it| it.instance_id());
        let (wardrobe, edge_length) = (&mut self.wardrobe, self.settings.edge_length);
        O::put_on(node, view, &mut Fitting { wardrobe, carrier, edge_length })
    }
}

fn indices(cut: &Subdivision) -> PackedInt32Array {
    cut.triangles().as_flattened().iter().map(|&corner| corner as i32).collect()
}
