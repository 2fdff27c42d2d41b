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
use cozy_physics_core::relativity::{BlockId, BodyBatch, BodyId, Leg, Light, Mover, Spacetime};
use glam::{DAffine3, DVec3};
use godot::classes::Engine;
use godot::prelude::*;

pub use dimension::{NodeEvent, Relativistic};
use observer::Observer;
pub use observer::{ClockMode, Observe};
pub use poses::is_rigid;
pub use shapes::shape_of_block;
pub use shared::SharedSpacetime;
use slotmap::SecondaryMap;

use crate::engine::fast_calls::Watched;
use crate::engine::monitors::Cost;
use crate::engine::{Handle, report, scene};
use crate::helper::{Evaluator, Work};

/// The node of a body or a block.
pub struct MoverNode<D: Relativistic> {
    node: Watched<D::Spatial>,
    /// Its global pose, as it was last read or set.
    shown: DAffine3,
    is_direct_child: bool,
    /// A `velocity` that was set before its first tick. It holds even if `light_speed` comes later.
    pub asked_velocity: Option<DVec3>,
    pub is_new: bool,
    /// One bit for each kind of warning that it has had.
    warned: u8,
}

/// It holds ids and never a `Gd`, so any node may be freed at any time.
pub struct SpacetimeSystem<D: Relativistic> {
    pub core: Spacetime,
    pub observer: Observer<D>,
    pub node: Handle<D::Spatial>,
    bodies: SecondaryMap<BodyId, MoverNode<D>>,
    blocks: SecondaryMap<BlockId, MoverNode<D>>,
    movers: HashMap<InstanceId, Mover>,
    /// Those that have had no tick yet.
    new_movers: Vec<Mover>,
    /// Those whose nodes lag behind an edit.
    pending_poses: Vec<Mover>,
    pending_shapes: Vec<BlockId>,
    /// Those that are under another, and are yet to be detached from it.
    nested: Vec<Handle<D::Spatial>>,
    /// Replaced by each load, which cancels the signals that are still queued.
    timeline: Arc<()>,
    evaluator: Evaluator<BodyBatch>,
    /// The physics frame of the last tick, and the world's time that it took.
    last_tick: (u64, f64),
}

impl Work for BodyBatch {
    fn run(mut self) -> Self {
        self.step();
        self
    }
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
            timeline: Arc::default(),
            evaluator: Evaluator::default(),
            last_tick: (0, 0.0),
        }
    }

    pub fn default_light() -> Light {
        Light::new(10.0 * D::DEFAULT_UNITS).expect("the default is in range")
    }

    /// The whole order of a tick. Signals follow once the stage is released.
    pub fn tick(&mut self, delta: f64) {
        let _stopwatch = Cost::Relativity.measure();
        self.detach_nested();
        self.start_new_movers();
        self.update_shapes();
        let (span, watcher) = self.plan_tick(delta);
        self.core.advance_with(span, watcher, |flights, meanwhile| {
            self.evaluator.start(flights, true);
            meanwhile();
            self.evaluator.finish()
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
        self.node_of(mover).and_then(|node| self.movers.remove(&node));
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

    /// Gives a newcomer the velocity that it was set up with, or says why not.
    pub fn start_at(&mut self, mover: Mover, velocity: DVec3) {
        let frame = self.core.light().frame_at(velocity);
        let Some(mover_node) = self.mover_node(mover) else { return };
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
        while let Some(block) = self.pending_shapes.pop() {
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
