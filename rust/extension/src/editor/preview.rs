//! The system at the time slider's moment.
//!
//! No node is moved, since that would be saved. The rendering server is told to draw each
//! somewhere else.

use std::collections::HashMap;
use std::sync::Arc;

use cozy_physics_core::gravity::System;
use cozy_physics_core::n_body::History;
use glam::DAffine3;
use godot::classes::{CanvasItem, RenderingServer, VisualInstance3D};
use godot::prelude::*;

use crate::engine::{D2, D3, Dimension};
use crate::world::World;

/// The seconds of the processor that bodies which attract each other may take in one scan.
const LONGEST_WAIT: f64 = 0.05;

/// The system on rails, the n-body step, and the n-body system that was made from the two.
#[derive(Default)]
pub struct NBodyPreview(Option<(Arc<System>, f64, Arc<System>)>);

impl NBodyPreview {
    /// The system as the game will move it, and how much of `time` it can reach soon enough.
    pub fn system<D: Dimension>(&mut self, world: &mut World<D>, time: f64) -> (Arc<System>, f64) {
        let on_rails = world.system();
        let Some((_, field)) = world.field().filter(|(_, it)| it.is_n_body && !on_rails.is_empty())
        else {
            return (on_rails, time);
        };
        let step = field.n_body_step;
        self.0.take_if(|(from, by, _)| !Arc::ptr_eq(from, &on_rails) || *by != step);
        let (.., free) = self.0.get_or_insert_with(|| {
            let history = Arc::new(History::new(&on_rails.particles_at(0.0), 0.0, step));
            let free = System::clone(&on_rails).with_history(history);
            (on_rails, step, Arc::new(free))
        });
        let mut times = std::iter::successors(Some(time), |it| Some(it * 0.9)).take(400);
        let is_near = |time: &f64| free.history().is_none_or(|it| it.cost_of(*time) < LONGEST_WAIT);
        (Arc::clone(free), times.find(is_near).unwrap_or(0.0))
    }
}

/// What is done to the picture of a node.
#[derive(Clone, Copy)]
pub enum PreviewOverride {
    /// Its global pose is multiplied by the first, and its parent's by the second.
    Shifted(DAffine3, DAffine3),
    Hidden,
}

#[derive(Default)]
pub struct PreviewOverrides(HashMap<InstanceId, PreviewOverride>);

impl PreviewOverrides {
    /// Applies these, and undoes all others.
    pub fn replace(&mut self, overrides: HashMap<InstanceId, PreviewOverride>) {
        let former = std::mem::replace(&mut self.0, overrides);
        former.keys().filter(|node| !self.0.contains_key(node)).for_each(|&node| show(node, None));
        self.0.iter().for_each(|(&node, &change)| show(node, Some(change)));
    }
}

fn show(node: InstanceId, change: Option<PreviewOverride>) {
    let (own, parents) = match change {
        Some(PreviewOverride::Shifted(own, parents)) => (own, parents),
        _ => Default::default(),
    };
    let is_shown = !matches!(change, Some(PreviewOverride::Hidden));
    let mut server = RenderingServer::singleton();
    if let Ok(node) = Gd::<VisualInstance3D>::try_from_instance_id(node)
        && node.is_inside_tree()
    {
        let pose = D3::narrow_pose(own * D3::widen_pose(node.get_global_transform()));
        if pose.is_finite() {
            server.instance_set_transform(node.get_instance(), pose);
        }
        server.instance_set_visible(node.get_instance(), is_shown && node.is_visible_in_tree());
    } else if let Ok(item) = Gd::<CanvasItem>::try_from_instance_id(node) {
        let mut pose = item.get_transform();
        if change.is_some() && item.is_inside_tree() {
            let global = |item: &Gd<CanvasItem>| D2::widen_pose(item.get_global_transform());
            let parent = item.get_parent().and_then(|it| it.try_cast().ok());
            let base =
                parent.filter(|_| !item.is_set_as_top_level()).map(|it| parents * global(&it));
            pose = D2::narrow_pose(base.unwrap_or_default().inverse() * own * global(&item));
        }
        if pose.is_finite() {
            server.canvas_item_set_transform(item.get_canvas_item(), pose);
        }
        server.canvas_item_set_visible(item.get_canvas_item(), is_shown && item.is_visible());
    }
}
