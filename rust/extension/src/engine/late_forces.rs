//! Forces for a server that turns each into an impulse at once.
//!
//! There, a velocity that is set later in the frame would undo the force, and the impulse would be
//! that of a step at normal speed. So they wait here for a deferred call, and are given as impulses.

use glam::DVec3;
use godot::prelude::*;
use parking_lot::Mutex;

use super::{Dimension, scene, threads};

#[derive(Clone, Copy)]
pub enum Load {
    Central(DVec3),
    /// A force, and its global offset from the body's origin.
    At(DVec3, DVec3),
    Torque(DVec3),
}

/// The loads that have yet to be given, in 2D and in 3D.
static WAITING: [Mutex<Vec<(Rid, Load)>>; 2] = [const { Mutex::new(Vec::new()) }; 2];

/// Takes over these `loads` if the server needs that, and says whether it did.
#[inline]
pub fn take<D: Dimension>(loads: impl IntoIterator<Item = (Rid, Load)>) -> bool {
    let is_needed = D::quirks().applies_force_at_once;
    if is_needed {
        let mut waiting = WAITING[D::AXES - 2].lock();
        let was_empty = waiting.is_empty();
        waiting.extend(loads);
        if was_empty && !waiting.is_empty() {
            threads::defer(give::<D>);
        }
    }
    is_needed
}

fn give<D: Dimension>() {
    let mut waiting = std::mem::take(&mut *WAITING[D::AXES - 2].lock());
    let root = scene::physics_frame().and(scene::tree()).and_then(|tree| tree.get_root());
    let step = root.map_or(0.0, |root| root.get_physics_process_delta_time());
    for (body, load) in waiting.drain(..).filter(|_| step > 0.0) {
        D::give_as_impulse(body, load, step);
    }
    // Kept for its memory, unless a script has had more added meanwhile.
    let mut kept = WAITING[D::AXES - 2].lock();
    if kept.is_empty() {
        *kept = waiting;
    }
}
