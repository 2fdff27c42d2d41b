//! `Spacetime2D` and `Spacetime3D`.

mod api;
mod nodes;

use cozy_physics_core::Limits;
use cozy_physics_core::relativity::{Event, InertialFrame, Light, SavedSpacetime};
use glam::DVec3;
use godot::global::Error;
use godot::prelude::*;
pub use nodes::{Spacetime2D, Spacetime3D};

use super::dimension::{Cue, Relativistic};
use super::stage::{SharedStage, Sight, Stage};
use crate::engine::{inspector, report, saved, scene};

/// What the `Spacetime` node does with its stage.
impl<D: Relativistic> SharedStage<D> {
    fn notify(&self, what: D::Notification) {
        let Some(cue @ (Cue::Entered | Cue::Left | Cue::Tick)) = D::cue(what) else { return };
        if !matches!(cue, Cue::Tick) {
            self.set_watchful(matches!(cue, Cue::Entered));
        }
        self.with(|stage| match (cue, root_of(stage)) {
            (Cue::Tick, Some(root)) => stage.tick(root.get_physics_process_delta_time()),
            (Cue::Entered, Some(mut root)) => {
                root.set_physics_process_internal(!scene::in_editor())
            }
            _ => {}
        });
    }

    fn read<R: Default>(&self, value: impl FnOnce(&Stage<D>) -> R) -> R {
        self.with(|stage| value(stage)).unwrap_or_default()
    }

    /// Runs `work`, and reports its refusal after `preface`.
    fn attempt<R>(
        &self,
        preface: &str,
        work: impl FnOnce(&mut Stage<D>) -> Result<R, String>,
    ) -> Option<R> {
        let (id, result) = self.with(|stage| (stage.node.id(), work(stage)))?;
        report::or_error(id, result.map_err(|reason| format!("{preface}{reason}")))
    }

    fn set_light_speed(&self, speed: f64) {
        let root = self.attempt("", |stage| {
            stage.set_light(Light::new(speed)?);
            Ok(root_of(stage).filter(|_| scene::in_editor()))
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
        let event = self.attempt("transform_event: ", |stage| {
            Limits::TIME.check("time", event.time)?;
            Limits::COORDINATE.check_each("position", event.position)?;
            Ok(frame_at(stage, "velocity", velocity)?.to_rest(event))
        });
        let Event { time, position } = event.unwrap_or_default();
        vdict! { "time" => time, "position" => &D::narrow(position).to_variant() }
    }

    fn add_velocities(&self, frame: DVec3, relative: DVec3) -> DVec3 {
        let sum = self.attempt("add_velocities: ", |stage| {
            Ok(frame_at(stage, "frame", frame)?.compose(&frame_at(stage, "relative", relative)?))
        });
        sum.map_or(DVec3::ZERO, |sum| sum.velocity())
    }

    fn sight(&self, preface: &str, node: Option<Gd<D::Spatial>>, sight: Sight) -> VarDictionary {
        let node = node.filter(|node| node.upcast_ref::<Node>().is_inside_tree());
        let lack = "node is null, or not in the scene tree. Pass one that is.";
        self.attempt(preface, |stage| Ok(stage.sight(&node.ok_or(lack)?, sight)))
            .unwrap_or_default()
    }

    fn save(&self) -> GString {
        let text = self.attempt("save_state: ", |stage| stage.save(&*root_in_tree(stage)?));
        GString::from(&text.unwrap_or_default())
    }

    fn load(&self, node: InstanceId, text: &GString) -> Error {
        let state = match saved::parse(node, text, SavedSpacetime::from_text) {
            Ok(state) => state,
            Err(error) => return error,
        };
        let root = self.attempt("load_state: ", |stage| {
            let root = root_in_tree(stage)?;
            stage.load(&root, &state).map(|()| root)
        });
        let Some(mut root) = root else { return Error::ERR_DOES_NOT_EXIST };
        // It notifies every node, so it must wait until this one is no longer borrowed.
        root.call_deferred("reset_physics_interpolation", &[]);
        Error::OK
    }
}

fn root_of<D: Relativistic>(stage: &Stage<D>) -> Option<Gd<Node>> {
    stage.node.get().map(Gd::upcast)
}

fn root_in_tree<D: Relativistic>(stage: &Stage<D>) -> Result<Gd<Node>, &'static str> {
    let root = root_of(stage).filter(|root| root.is_inside_tree());
    root.ok_or("This node is not in the scene tree. Call add_child first.")
}

fn frame_at<D: Relativistic>(
    stage: &Stage<D>,
    name: &str,
    velocity: DVec3,
) -> Result<InertialFrame, String> {
    stage.core.light().frame_at(velocity).map_err(|refusal| format!("{name} {refusal}"))
}
