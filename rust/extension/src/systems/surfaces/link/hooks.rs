//! The scene tree's calls into the surfaces of a world. See [`crate::world::hooks`].

use std::borrow::Cow;
use std::fmt;

use godot::builtin::RustCallable;
use godot::classes::RenderingServer;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use crate::engine::monitors::Cost;
use crate::engine::{D2, scene};
use crate::systems::surfaces::News;
use crate::systems::surfaces::planar::narrow;
use crate::world::hooks::{AT_ONCE, run_then_announce, set_listening};
use crate::world::{SharedWorld, World};

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Event {
    BeforeScripts,
    AfterScripts,
    BeforeDrawing,
    NodeAdded,
    NodeRemoved,
}

const SIGNALS: [(&str, Event, ConnectFlags); 4] = [
    ("physics_frame", Event::BeforeScripts, AT_ONCE),
    ("physics_frame", Event::AfterScripts, ConnectFlags::DEFERRED),
    ("node_added", Event::NodeAdded, AT_ONCE),
    ("node_removed", Event::NodeRemoved, AT_ONCE),
];

#[derive(PartialEq, Hash)]
struct Hook {
    space: Rid,
    event: Event,
}

pub(super) fn set_connected(space: Rid, connected: bool) {
    let (Some(mut tree), hook) =
        (scene::tree(), |event| Callable::from_custom(Hook { space, event }))
    else {
        return;
    };
    for (signal, event, flags) in SIGNALS {
        set_listening(&mut tree, signal, &hook(event), flags, connected);
    }
    set_listening(
        &mut RenderingServer::singleton(),
        "frame_pre_draw",
        &hook(Event::BeforeDrawing),
        AT_ONCE,
        connected,
    );
}

pub(super) fn defer_finish(space: Rid) {
    Callable::from_custom(Hook { space, event: Event::AfterScripts }).call_deferred(&[]);
}

pub(super) fn with_world(space: Rid, work: impl FnOnce(&mut World<D2>)) {
    SharedWorld::find(space).map(|world| world.with(work));
}

impl RustCallable for Hook {
    fn invoke(&mut self, arguments: &[&Variant]) -> Variant {
        let node = arguments.first().and_then(|node| node.object_id());
        match (SharedWorld::<D2>::find(self.space), self.event, node) {
            (Some(world), Event::BeforeScripts, _) => run(&world, World::begin_surface_tick),
            (Some(world), Event::AfterScripts, _) => run(&world, World::finish_surface_tick),
            (Some(world), Event::BeforeDrawing, _) => _ = world.with(World::finish_surface_frame),
            (Some(world), Event::NodeAdded, Some(node)) => {
                world.with_or_later(move |world| world.notice(node))
            }
            (Some(world), Event::NodeRemoved, Some(node)) => {
                world.with_or_later(move |world| world.notice_removal(node))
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

/// The planets move first, in whatever order the hooks were connected. Signals go out last, with
/// the world released, and only while their nodes are there.
fn run(world: &SharedWorld<D2>, work: fn(&mut World<D2>)) {
    run_then_announce(world, World::tick);
    let stopwatch = Cost::Surfaces.measure();
    world.with(work);
    drop(stopwatch);
    let in_tree = |id| Gd::<Node>::try_from_instance_id(id).ok().filter(|it| it.is_inside_tree());
    while let Some((surface, news)) = world.with(|it| it.surfaces.news.pop_front()).flatten() {
        let (signal, argument) = match news {
            News::Entered(body) => ("body_entered", in_tree(body).map(|it| it.to_variant())),
            News::Exited(body) => ("body_exited", in_tree(body).map(|it| it.to_variant())),
            News::Shifted(offset) => ("origin_shifted", Some(narrow(offset).to_variant())),
        };
        if let Some((mut surface, argument)) = in_tree(surface).zip(argument) {
            surface.emit_signal(signal, &[argument]);
        }
    }
}

impl fmt::Display for Hook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CozyPhysics.Surface{:?}", self.event)
    }
}
