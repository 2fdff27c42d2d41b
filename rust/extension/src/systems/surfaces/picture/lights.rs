//! Lights and their occluders, which Godot places by their nodes and not by their canvas items.

use glam::DAffine2;
use godot::classes::{Light2D, LightOccluder2D};
use godot::prelude::*;
use indexmap::IndexMap;

use crate::engine::Handle;
use crate::systems::surfaces::planar::{narrow_pose, pose_of};

/// Each with whether it was last shown somewhere else than its node is.
#[derive(Default)]
pub struct Lamps(IndexMap<Handle<Node2D>, bool>);

impl Lamps {
    /// Takes `node` in, if it is one.
    pub fn notice(&mut self, node: &Gd<Node2D>) {
        if node.clone().try_cast::<Light2D>().is_ok()
            || node.clone().try_cast::<LightOccluder2D>().is_ok()
        {
            self.0.entry(Handle::of(node)).or_default();
        }
    }

    /// The order is kept: a lamp has to be shown after any that it is under.
    pub fn forget(&mut self, node: InstanceId) {
        self.0.shift_remove(&node);
    }

    /// Has each shine from its `drawn_pose`.
    pub fn show(&mut self, drawn_pose: impl Fn(&Gd<Node2D>) -> DAffine2) {
        for (lamp, was_elsewhere) in &mut self.0 {
            let Some(lamp) = lamp.get().filter(|it| it.is_visible_in_tree()) else { continue };
            let drawn = drawn_pose(&lamp);
            let is_elsewhere = drawn != pose_of(&lamp);
            if (std::mem::replace(was_elsewhere, is_elsewhere) || is_elsewhere) && drawn.is_finite()
            {
                visit(lamp, drawn);
            }
        }
    }
}

/// Goes to `pose` for just long enough to tell the renderer, which only the node itself can do.
fn visit(mut lamp: Gd<Node2D>, pose: DAffine2) {
    let (position, rotation, scale, skew) =
        (lamp.get_position(), lamp.get_rotation(), lamp.get_scale(), lamp.get_skew());
    lamp.set_global_transform(narrow_pose(pose));
    lamp.force_update_transform();
    lamp.set_notify_transform(false);
    lamp.set_position(position);
    lamp.set_rotation(rotation);
    lamp.set_scale(scale);
    lamp.set_skew(skew);
    lamp.set_notify_transform(true);
}
