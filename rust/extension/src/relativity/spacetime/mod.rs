//! `Spacetime2D` and `Spacetime3D`.

mod api;
mod nodes;

use cozy_physics_core::Limits;
use cozy_physics_core::relativity::{Event, InertialFrame, Light, SavedSpacetime};
use glam::DVec3;
use godot::global::Error;
use godot::prelude::*;

use crate::engine::{inspector, report, saved, scene};
use crate::systems::relativity::{ClockMode, Observe, SharedSpacetime, SpacetimeSystem};
use crate::systems::relativity::{NodeEvent, Relativistic};

crate::member::shown_as_constants!(ClockMode: World = "CLOCK_WORLD", Observer = "CLOCK_OBSERVER");

/// What the `Spacetime` node does with its stage.
impl<D: Relativistic> SharedSpacetime<D> {
    fn notify(&self, what: D::Notification) {
        let _scope = crate::engine::callbacks::Scope::open_borrowed();
        let Some(node_event @ (NodeEvent::Entered | NodeEvent::Left | NodeEvent::Tick)) =
            D::node_event(what)
        else {
            return;
        };
        if !matches!(node_event, NodeEvent::Tick) {
            self.listen_for_nodes(matches!(node_event, NodeEvent::Entered));
        }
        self.with(|system| match (node_event, root_of(system)) {
            (NodeEvent::Tick, Some(root)) => system.tick(root.get_physics_process_delta_time()),
            (NodeEvent::Entered, Some(mut root)) => {
                root.set_physics_process_internal(!scene::in_editor())
            }
            _ => {}
        });
    }

    fn read<R: Default>(&self, value: impl FnOnce(&SpacetimeSystem<D>) -> R) -> R {
        self.with(|system| value(system)).unwrap_or_default()
    }

    /// Runs `work`, and reports its refusal after `preface`.
    fn attempt<R>(
        &self,
        preface: &str,
        work: impl FnOnce(&mut SpacetimeSystem<D>) -> Result<R, String>,
    ) -> Option<R> {
        let (id, result) = self.with(|system| (system.node.id(), work(system)))?;
        report::or_error(id, result.map_err(|reason| format!("{preface}{reason}")))
    }

    fn set_light_speed(&self, speed: f64) {
        let root = self.attempt("", |system| {
            system.set_light(Light::new(speed)?);
            Ok(root_of(system).filter(|_| scene::in_editor()))
        });
        for node in root
            .flatten()
            .iter()
            .flat_map(|it| it.find_children("*").iter_shared().collect::<Vec<_>>())
        {
            inspector::refresh_warnings(node.instance_id());
        }
    }

    fn transform_event(&self, event: Event, velocity: DVec3) -> VarDictionary {
        let event = self.attempt("transform_event: ", |system| {
            Limits::TIME.check("time", event.time)?;
            Limits::COORDINATE.check_each("position", event.position)?;
            Ok(frame_at(system, "velocity", velocity)?.to_rest(event))
        });
        let Event { time, position } = event.unwrap_or_default();
        vdict! { "time" => time, "position" => &D::narrow(position).to_variant() }
    }

    fn add_velocities(&self, frame: DVec3, relative: DVec3) -> DVec3 {
        let sum = self.attempt("add_velocities: ", |system| {
            Ok(frame_at(system, "frame", frame)?.compose(&frame_at(system, "relative", relative)?))
        });
        sum.map_or(DVec3::ZERO, |sum| sum.velocity())
    }

    fn sight(&self, preface: &str, node: Option<Gd<D::Spatial>>, sight: Observe) -> VarDictionary {
        let node = node.filter(|node| node.upcast_ref::<Node>().is_inside_tree());
        let missing_message = "node is null, or not in the scene tree. Pass one that is.";
        self.attempt(preface, |system| Ok(system.sight(&node.ok_or(missing_message)?, sight)))
            .unwrap_or_default()
    }

    fn save(&self) -> GString {
        let text = self.attempt("save_state: ", |system| system.save(&*root_in_tree(system)?));
        GString::from(&text.unwrap_or_default())
    }

    fn load(&self, node: InstanceId, text: &GString) -> Error {
        let state = match saved::parse(node, text, SavedSpacetime::from_text) {
            Ok(state) => state,
            Err(error) => return error,
        };
        let root = self.attempt("load_state: ", |system| {
            let root = root_in_tree(system)?;
            system.load(&root, &state).map(|()| root)
        });
        let Some(mut root) = root else { return Error::ERR_DOES_NOT_EXIST };
        // It notifies every node, so it must wait until this one is no longer borrowed.
        root.call_deferred("reset_physics_interpolation", &[]);
        Error::OK
    }
}

fn root_of<D: Relativistic>(system: &SpacetimeSystem<D>) -> Option<Gd<Node>> {
    system.node.get().map(Gd::upcast)
}

fn root_in_tree<D: Relativistic>(system: &SpacetimeSystem<D>) -> Result<Gd<Node>, &'static str> {
    let root = root_of(system).filter(|root| root.is_inside_tree());
    root.ok_or("This node is not in the scene tree. Call add_child first.")
}

fn frame_at<D: Relativistic>(
    system: &SpacetimeSystem<D>,
    name: &str,
    velocity: DVec3,
) -> Result<InertialFrame, String> {
    system.core.light().frame_at(velocity).map_err(|refusal| format!("{name} {refusal}"))
}
