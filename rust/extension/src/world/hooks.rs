//! The scene tree's calls into a world.
//!
//! They belong to no node, so a user's script cannot replace them, and a signal handler may free
//! any node while one of them runs.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use godot::builtin::RustCallable;
use godot::classes::RenderingServer;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::flow::{flow, redraw};
use super::{SharedWorld, World};
use crate::engine::monitors::Cost;
use crate::engine::{Dimension, scene};
use crate::systems::aero::{AeroBodyKind, AeroCallables};
use crate::systems::surfaces::Surfaces;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Event {
    /// It comes before every `_physics_process`, so scripts see planets and ships of one moment.
    PhysicsFrame,
    NodeAdded,
    NodeRemoved,
    /// The last moment before the engine's step.
    Settle,
    /// The fluids act on characters before their scripts move them.
    BeforeScripts,
    /// They act on rigid bodies afterwards, and so see all that scripts have set.
    AfterScripts,
    Redraw,
    ResourceChanged(InstanceId),
    VehicleStepped(InstanceId),
    SurfacesBeforeScripts,
    SurfacesAfterScripts,
    SurfacesBeforeDrawing,
    SurfacesNodeAdded,
    SurfacesNodeRemoved,
}

/// The signals of the scene tree that one part of a world needs.
pub struct Signals(&'static [(&'static str, Event, ConnectFlags)]);

pub const GRAVITY: Signals = Signals(&[
    ("physics_frame", Event::PhysicsFrame, AT_ONCE),
    ("node_added", Event::NodeAdded, AT_ONCE),
    ("node_removed", Event::NodeRemoved, AT_ONCE),
]);
pub const FLUIDS: Signals = Signals(&[
    ("physics_frame", Event::BeforeScripts, AT_ONCE),
    ("physics_frame", Event::AfterScripts, ConnectFlags::DEFERRED),
]);
const SURFACES: Signals = Signals(&[
    ("physics_frame", Event::SurfacesBeforeScripts, AT_ONCE),
    ("physics_frame", Event::SurfacesAfterScripts, ConnectFlags::DEFERRED),
    ("node_added", Event::SurfacesNodeAdded, AT_ONCE),
    ("node_removed", Event::SurfacesNodeRemoved, AT_ONCE),
]);
/// A flag that changes nothing here: gdext has no name for none.
pub const AT_ONCE: ConnectFlags = ConnectFlags::REFERENCE_COUNTED;

#[derive(PartialEq, Hash)]
struct Hook<D> {
    space: Rid,
    event: Event,
    dimension: PhantomData<D>,
}

fn hook<D: Dimension>(space: Rid, event: Event) -> Callable {
    Callable::from_custom(Hook::<D> { space, event, dimension: PhantomData })
}

/// Connects the world of `space` to the scene tree, or disconnects it.
pub fn set_connected<D: Dimension>(space: Rid, signals: &Signals, connected: bool) {
    let Some(mut tree) = scene::tree() else { return };
    for &(signal, event, flags) in signals.0 {
        set_listening(&mut tree, signal, &hook::<D>(space, event), flags, connected);
    }
}

pub fn set_surfaces_connected<D: Dimension>(space: Rid, connected: bool) {
    set_connected::<D>(space, &SURFACES, connected);
    let hook = hook::<D>(space, Event::SurfacesBeforeDrawing);
    set_listening(&mut RenderingServer::singleton(), "frame_pre_draw", &hook, AT_ONCE, connected);
}

pub fn finish_surface_tick<D: Dimension>(space: Rid) -> Callable {
    hook::<D>(space, Event::SurfacesAfterScripts)
}

/// Connects or disconnects `hook`, unless that has been done.
pub fn set_listening(
    emitter: &mut Object,
    signal: &str,
    hook: &Callable,
    flags: ConnectFlags,
    listens: bool,
) {
    match (emitter.is_connected(signal, hook), listens) {
        (false, true) => _ = emitter.connect_flags(signal, hook, flags),
        (true, false) => emitter.disconnect(signal, hook),
        _ => {}
    }
}

/// Has [`World::settle`] called once the scripts that are running have finished.
pub fn defer_settle<D: Dimension>(space: Rid) {
    hook::<D>(space, Event::Settle).call_deferred(&[]);
}

/// Has the fluids act on rigid bodies once the scripts that are running have finished.
pub fn defer_flow<D: Dimension>(space: Rid) {
    hook::<D>(space, Event::AfterScripts).call_deferred(&[]);
}

/// What the physics server is to call after each step of `vehicle`.
pub fn after_step<D: Dimension>(space: Rid, vehicle: InstanceId) -> Callable {
    hook::<D>(space, Event::VehicleStepped(vehicle))
}

pub fn aero_callables<D: Dimension>() -> AeroCallables {
    AeroCallables {
        redraw: |space| hook::<D>(space, Event::Redraw),
        shape_changed: |space, resource| hook::<D>(space, Event::ResourceChanged(resource)),
    }
}

impl<D: Dimension> RustCallable for Hook<D> {
    fn invoke(&mut self, arguments: &[&Variant]) -> Variant {
        let _stopwatch = match self.event {
            Event::PhysicsFrame | Event::Settle => Cost::Gravity.measure(),
            Event::BeforeScripts | Event::AfterScripts => Cost::Fluids.measure(),
            _ => None,
        };
        let node = arguments.first().and_then(|node| node.object_id());
        match (SharedWorld::<D>::find(self.space), self.event, node) {
            (Some(world), Event::PhysicsFrame, _) => run_then_announce(&world, World::tick),
            (Some(world), Event::Settle, _) => run_then_announce(&world, World::settle),
            (Some(world), Event::BeforeScripts, _) => flow(&world, AeroBodyKind::Characters),
            (Some(world), Event::AfterScripts, _) => flow(&world, AeroBodyKind::Rigid),
            (Some(world), Event::Redraw, _) => redraw(&world),
            (Some(world), Event::ResourceChanged(resource), _) => {
                world.with_or_later(move |world| world.aero_bodies.forget_shape(resource))
            }
            (Some(world), Event::VehicleStepped(vehicle), _) => {
                _ = world.with(|world| world.still_ground_for(vehicle))
            }
            (Some(world), Event::NodeAdded, Some(node)) => {
                world.with_or_later(move |world| world.admit(node))
            }
            (Some(world), Event::NodeRemoved, Some(node)) => {
                world.with_or_later(move |world| world.forget(node))
            }
            (Some(world), Event::SurfacesBeforeScripts, _) => {
                run_surfaces(&world, World::begin_surface_tick)
            }
            (Some(world), Event::SurfacesAfterScripts, _) => {
                run_surfaces(&world, World::finish_surface_tick)
            }
            (Some(world), Event::SurfacesBeforeDrawing, _) => {
                _ = world.with(|world| world.with_surfaces(Surfaces::finish_frame))
            }
            (Some(world), Event::SurfacesNodeAdded, Some(node)) => {
                world.with_or_later(move |world| world.offer_to_surfaces(node))
            }
            (Some(world), Event::SurfacesNodeRemoved, Some(node)) => {
                world.with_or_later(move |world| world.surfaces.node_removed(node))
            }
            _ => {}
        }
        Variant::nil()
    }

    /// Asked for on every call; the default would allocate each time.
    fn callable_name(&self) -> Cow<'static, str> {
        "CozyPhysics".into()
    }
}

/// The planets move first, in whatever order the hooks were connected.
fn run_surfaces<D: Dimension>(world: &SharedWorld<D>, work: fn(&mut World<D>)) {
    run_then_announce(world, World::tick);
    world.with(|world| {
        let _stopwatch = Cost::Surfaces.measure();
        work(world);
    });
}

/// Signals go out only after the world is released, since their handlers may call back into it.
pub fn run_then_announce<D: Dimension>(world: &SharedWorld<D>, work: fn(&mut World<D>)) {
    world.with(work);
    while let Some(change) = world.with(|world| world.helm.changes.pop_front()).flatten() {
        change.announce::<D>();
    }
    while let Some(hand_over) = world.with(|world| world.hand_overs.pop_front()).flatten() {
        hand_over.announce();
    }
    let stop = world.with(|world| {
        world.hand_overs.shrink_to_fit();
        world.warp_stop.take()
    });
    let node = |id: Option<InstanceId>| id.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
    if let Some((field, (ship, body))) = stop.flatten()
        && let Some(mut field) = node(Some(field))
    {
        field.emit_signal("time_warp_stopped", vslice![node(ship), node(body)]);
    }
}

impl<D> fmt::Display for Hook<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CozyPhysics.{:?}", self.event)
    }
}
