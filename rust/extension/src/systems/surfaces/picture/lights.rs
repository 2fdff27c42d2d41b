//! Lights and their occluders, which Godot places by their nodes and not by their canvas items.

use glam::DAffine2;
use godot::classes::{Light2D, LightOccluder2D};
use godot::prelude::*;
use indexmap::IndexMap;

use crate::engine::{Handle, callbacks, quiet};
use crate::systems::surfaces::planar::{narrow_pose, pose_of};

/// Every light and occluder, with whether it was last drawn away from its node. A light comes after any that it is under.
#[derive(Default)]
pub struct Lights(IndexMap<Handle<Node2D>, bool>);

impl Lights {
    /// Adds `node` if it is a light or an occluder.
    pub fn add(&mut self, node: &Gd<Node2D>) {
        if node.clone().try_cast::<Light2D>().is_ok()
            || node.clone().try_cast::<LightOccluder2D>().is_ok()
        {
            let was_elsewhere = self.0.shift_remove(&node.instance_id());
            self.0.insert(Handle::of(node), was_elsewhere == Some(true));
        }
    }

    pub fn remove(&mut self, node: InstanceId) {
        self.0.shift_remove(&node);
    }

    /// Has each light shine from its `drawn_pose`.
    pub fn draw(&mut self, drawn_pose: impl Fn(&Gd<Node2D>) -> DAffine2) {
        for (light, was_elsewhere) in &mut self.0 {
            let Some(light) = light.get().filter(|it| it.is_visible_in_tree()) else { continue };
            let drawn = drawn_pose(&light);
            let is_elsewhere = drawn != pose_of(&light);
            if (std::mem::replace(was_elsewhere, is_elsewhere) || is_elsewhere) && drawn.is_finite()
            {
                if quiet::is_listening(&light) {
                    let light = Handle::of(&light);
                    callbacks::queue(move || _ = draw_at(light, drawn));
                } else {
                    draw_at(Handle::of(&light), drawn);
                }
            }
        }
    }
}

/// Moves a light to `pose` for just long enough to tell the renderer, which only its node can do.
fn draw_at(handle: Handle<Node2D>, pose: DAffine2) -> Option<()> {
    let mut light = handle.get().filter(|it| it.is_inside_tree())?;
    let (position, rotation, scale, skew) =
        (light.get_position(), light.get_rotation(), light.get_scale(), light.get_skew());
    let notifies = light.is_local_transform_notification_enabled();
    light.set_notify_local_transform(false);
    light.set_global_transform(narrow_pose(pose));
    light.force_update_transform();
    let mut light = handle.get()?;
    light.set_notify_transform(false);
    light.set_position(position);
    light.set_rotation(rotation);
    light.set_scale(scale);
    light.set_skew(skew);
    light.set_notify_transform(true);
    light.set_notify_local_transform(notifies);
    Some(())
}
