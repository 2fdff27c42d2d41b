//! One spacetime, the nodes that show it, and the order of its tick.

mod dimension;
mod events;
mod observer;
mod poses;
mod saving;
mod shapes;
mod shared;

use std::collections::HashMap;
use std::sync::Arc;

use cozy_physics_core::OutOfRange;
use cozy_physics_core::relativity::{
    BlockId, BodyBatch, BodyId, Leg, Light, Mover, SavedSpacetime, Spacetime,
};
pub use dimension::Relativistic;
use glam::{DAffine3, DVec3};
use godot::classes::Engine;
use godot::prelude::*;
use observer::Observer;
pub use observer::{ClockMode, Observe};
pub use poses::is_rigid;
pub use shapes::shape_of_block;
pub use shared::SharedSpacetime;
use slotmap::SecondaryMap;

use crate::engine::fast_calls::Watched;
use crate::engine::monitors::Cost;
use crate::engine::{Handle, report, scene, settings, threads};
use cozy_physics_sim::worker::Worker;

/// The node of a body or a block.
pub struct MoverNode<D: Relativistic> {
    node: Watched<D::Spatial>,
    /// Its global pose, as it was last read or set.
    shown: DAffine3,
    is_direct_child: bool,
    /// A `velocity` that was set before its first tick. It holds even if `light_speed` comes later.
    pub asked_velocity: Option<DVec3>,
    /// Whether it has had no tick since it was added.
    pub is_new: bool,
    /// Whether it has gone on from the state that it left with, and so needs no starting velocity.
    is_resumed: bool,
    /// One bit for each kind of warning that it has had.
    warned: u8,
}

/// The core's spacetime, and the nodes that show it. It holds ids and never a `Gd`, so any node may be freed at any time.
pub struct SpacetimeSystem<D: Relativistic> {
    pub core: Spacetime,
    pub observer: Observer<D>,
    pub node: Handle<D::Spatial>,
    bodies: SecondaryMap<BodyId, MoverNode<D>>,
    blocks: SecondaryMap<BlockId, MoverNode<D>>,
    movers: HashMap<InstanceId, Mover>,
    /// Movers that have had no tick yet.
    new_movers: Vec<Mover>,
    /// Movers whose nodes do not show an edit yet.
    pending_poses: Vec<Mover>,
    pending_shapes: Vec<BlockId>,
    /// Bodies under a mover that are yet to be made `top_level`.
    nested: Vec<Handle<D::Spatial>>,
    /// The state of each mover that has left since the last tick. It goes on from there if it comes back.
    absent: HashMap<InstanceId, SavedSpacetime>,
    /// The state that it was given as a copy, until its movers enter the tree.
    copied: Option<SavedSpacetime>,
    /// Replaced by each load, which cancels the signals that are still queued.
    timeline: Arc<()>,
    worker: Worker<BodyBatch>,
    /// The physics frame of the last tick, and the world's time that it took.
    last_tick: (u64, f64),
}

impl<D: Relativistic> SpacetimeSystem<D> {
    fn new(node: Handle<D::Spatial>) -> Self {
        Self {
            core: Spacetime::new(Self::default_light()),
            observer: Observer::default(),
            node,
            bodies: SecondaryMap::new(),
            blocks: SecondaryMap::new(),
            movers: HashMap::new(),
            new_movers: Vec::new(),
            pending_poses: Vec::new(),
            pending_shapes: Vec::new(),
            nested: Vec::new(),
            absent: HashMap::new(),
            copied: None,
            timeline: Arc::default(),
            worker: Worker::new(settings::use_helper_thread),
            last_tick: (0, 0.0),
        }
    }

    pub fn default_light() -> Light {
        Light::new(10.0 * settings::default_units_per_meter::<D>())
            .expect("the default is in range")
    }

    /// The whole order of a tick. With a time scale of zero, nothing happens.
    pub fn tick(&mut self, delta: f64) {
        if delta <= 0.0 {
            return;
        }
        let _stopwatch = Cost::Relativity.measure();
        (self.absent, self.copied) = Default::default();
        self.detach_nested();
        self.start_new_movers();
        self.update_shapes();
        let (span, watcher) = self.plan_tick(delta);
        self.core.advance_with(span, watcher, |batch, meanwhile| {
            self.worker.start(batch, true);
            meanwhile();
            self.worker.finish()
        });
        self.last_tick = (Engine::singleton().get_physics_frames(), span);
        self.write_moving_poses();
        self.collect_events();
    }

    /// The moment that this frame shows, which physics interpolation puts in the past.
    pub fn drawn_time(&self) -> f64 {
        let (frame, span) = self.last_tick;
        let is_running = Engine::singleton().get_physics_frames() == frame;
        self.core.time()
            - if is_running { span * (1.0 - scene::interpolation_share()) } else { 0.0 }
    }

    /// `add` puts the node's counterpart into the core.
    pub fn add(
        &mut self,
        node: &Gd<D::Spatial>,
        mut leg: Leg,
        add: impl FnOnce(&mut Spacetime, Leg) -> Result<Mover, OutOfRange>,
    ) -> Option<Mover> {
        let id = node.instance_id();
        if !scene::in_editor() && self.carrier_of(node).is_some() {
            self.nested.push(Handle::of(node));
        }
        let pose = D::global_pose(node);
        report::or_error(id, poses::apply_pose(&mut leg.motion, self.core.light(), None, pose));
        let mover = report::or_error(id, add(&mut self.core, leg))?;
        let parent = node.upcast_ref::<Node>().get_parent();
        let mover_node = MoverNode {
            node: Watched::of(node),
            shown: pose,
            is_direct_child: parent.is_some_and(|it| it.instance_id() == self.node.id()),
            asked_velocity: None,
            is_new: true,
            is_resumed: self.resume(id, mover) == Some(true),
            warned: 0,
        };
        match mover {
            Mover::Body(id) => self.bodies.insert(id, mover_node),
            Mover::Block(id) => self.blocks.insert(id, mover_node),
        };
        self.movers.insert(id, mover);
        self.new_movers.push(mover);
        self.queue_pose(mover);
        Some(mover)
    }

    pub fn remove(&mut self, mover: Mover) {
        if let Some(node) = self.node_of(mover) {
            self.record_absence(node, mover);
            self.movers.remove(&node);
        }
        match mover {
            Mover::Body(id) => self.bodies.remove(id),
            Mover::Block(id) => self.blocks.remove(id),
        };
        self.core.remove(mover);
    }

    pub fn mover_node(&mut self, mover: Mover) -> Option<&mut MoverNode<D>> {
        match mover {
            Mover::Body(id) => self.bodies.get_mut(id),
            Mover::Block(id) => self.blocks.get_mut(id),
        }
    }

    pub fn mover_of(&self, node: InstanceId) -> Option<Mover> {
        self.movers.get(&node).copied()
    }

    pub fn node_of(&self, mover: impl Into<Mover>) -> Option<InstanceId> {
        let mover_node = match mover.into() {
            Mover::Body(id) => self.bodies.get(id),
            Mover::Block(id) => self.blocks.get(id),
        };
        mover_node.map(|mover_node| mover_node.node.handle().id())
    }

    pub fn set_light(&mut self, light: Light) {
        if light == self.core.light() {
            return;
        }
        self.core.set_light(light);
        for mover in self.new_movers.clone() {
            let Some(asked) = self.mover_node(mover).and_then(|it| it.asked_velocity) else {
                continue;
            };
            self.start_at(mover, asked);
        }
        self.queue_all_poses();
    }

    /// Gives a new mover the velocity that it was set up with, or says why not.
    pub fn start_at(&mut self, mover: Mover, velocity: DVec3) {
        let frame = self.core.light().frame_at(velocity);
        let Some(mover_node) = self.mover_node(mover).filter(|it| !it.is_resumed) else { return };
        // The editor keeps what was typed, and shows a warning.
        mover_node.asked_velocity = (frame.is_ok() || scene::in_editor()).then_some(velocity);
        match frame.map(|frame| frame.proper_velocity()) {
            Ok(u) => _ = self.core.edit(mover, |leg| leg.motion.proper_velocity = u),
            Err(_) if scene::in_editor() => {}
            Err(refusal) => {
                report::error(mover_node.node.handle().id(), format!("velocity {refusal}"))
            }
        }
    }

    /// The block's shapes are read again before they are next needed.
    pub fn queue_shape(&mut self, block: BlockId) {
        if self.pending_shapes.last() != Some(&block) {
            self.pending_shapes.push(block);
        }
    }

    pub fn update_shapes(&mut self) {
        while threads::is_main()
            && let Some(block) = self.pending_shapes.pop()
        {
            let Some(node) = self.blocks.get(block).and_then(|it| it.node.handle().get()) else {
                continue;
            };
            let (shape, warnings) = shape_of_block::<D>(&node);
            self.core.set_shape(block, shape);
            if let Some(warning) = warnings.first().filter(|_| !scene::in_editor()) {
                self.warn_once(block.into(), events::WarningKind::Shape, || warning.clone());
            }
        }
    }

    /// A scene is often put in its place only after it has been added.
    fn start_new_movers(&mut self) {
        while let Some(mover) = self.new_movers.pop() {
            self.follow_move(mover);
            if let Some(mover_node) = self.mover_node(mover) {
                (mover_node.is_new, mover_node.asked_velocity) = (false, None);
            }
        }
    }
}
