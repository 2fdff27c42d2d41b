//! The surfaces' part in their world, and the order of their tick.
//!
//! Before the scripts, crafts pass between surface and orbit, so that what a script then does is in
//! the right coordinates. After the scripts, islands are settled, and forces and the picture follow.

mod admission;
mod hooks;
mod mapping;
mod orbit;
mod planets;
mod saving;
mod ships;
mod showing;

use glam::DVec2;
use godot::classes::physics_server_2d::JointType;
use godot::prelude::*;
pub use mapping::SurfaceMapping;
pub use planets::Workbench;
pub use saving::SurfaceRestoration;

use super::physics::server;
use crate::engine::{Dimension, report, scene};
use crate::world::World;

#[derive(Default)]
pub struct Schedule {
    /// The physics frames in which the work before the scripts, and after them, was last done.
    begun: Option<u64>,
    finished: Option<u64>,
    step: f64,
    /// Whether bodies have been added or placed, or the ground edited, since they were last housed.
    is_due: bool,
    is_deferred: bool,
    /// By which the node of the focus was shifted since the camera last followed it.
    shift: DVec2,
    /// The sky's count of jumps at that time.
    jumps: u64,
    /// Whether the picture has been reported as too far from the origin.
    has_shaken: bool,
}

impl<D: Dimension> World<D> {
    fn begin_surface_tick(&mut self) {
        let (Some(frame), Some(step)) = (scene::physics_frame(), running_step()) else { return };
        let last = self.surfaces.schedule.begun.replace(frame);
        if last == Some(frame) {
            return;
        }
        // A pause may have come between the last tick's two halves.
        let has_stepped = last == self.surfaces.schedule.finished;
        self.surfaces.schedule.step = step;
        self.surfaces.departures.clear();
        self.find_camera();
        self.follow_planets();
        self.report_misfits();
        for land in self.surfaces.list.values_mut() {
            has_stepped.then(|| land.begin_tick());
            land.tie_guests();
            land.review();
        }
        if self.is_running() {
            self.lift_climbers();
            self.take_in_descenders();
        }
        if self.surfaces.schedule.is_due {
            self.house_residents();
        }
        self.hand_out_lenses();
    }

    /// It runs again if a deferred call or a timer adds or places something afterwards.
    fn finish_surface_tick(&mut self) {
        self.surfaces.schedule.is_deferred = false;
        self.begin_surface_tick();
        let frame = scene::physics_frame();
        if frame.is_none() || self.surfaces.schedule.begun != frame || running_step().is_none() {
            return;
        }
        self.surfaces.schedule.finished = frame;
        self.follow_planets();
        self.house_residents();
        self.hand_out_lenses();
        (0..self.surfaces.list.len()).for_each(|land| self.pull_residents(land));
        self.show_surfaces();
    }

    /// Runs after every `_process`, in a game that is drawn.
    fn finish_surface_frame(&mut self) {
        self.surfaces.list.values_mut().for_each(|land| land.let_guests_follow_scripts());
        if self.surfaces.schedule.finished.is_none() || running_step().is_none() {
            self.follow_planets();
            self.draw_surfaces(None);
        }
        self.surfaces.show_lamps();
    }

    fn house_residents(&mut self) {
        let (space, has_field, focus) = (self.space(), self.has_field(), self.focus_address());
        let surfaces = &mut self.surfaces;
        surfaces.schedule.is_due = false;
        surfaces.refresh_joints();
        // The old holder of the viewport's space gives it up before the new one takes it.
        let mut order = 0..surfaces.list.len();
        let others = order.by_ref().filter(|&index| focus.is_none_or(|(land, _)| land != index));
        for (index, focus) in
            others.map(|it| (it, None)).chain(focus.map(|(it, key)| (it, Some(key))))
        {
            let land = &mut surfaces.list[index];
            // Ships in orbit have that space, if there are any.
            let viewport = (!has_field && land.planet.is_none()).then_some(space);
            land.survey(surfaces.schedule.step);
            surfaces.schedule.shift += land.settle(space, focus, viewport, &mut surfaces.joints);
        }
        self.mend_other_joints();
    }

    /// Those that are left are in orbit, or have an end on each side.
    fn mend_other_joints(&mut self) {
        for bond in self.surfaces.joints.iter_mut().filter(|bond| bond.is_broken) {
            let [a, b] = bond.bodies.map(|body| server().body_get_space(body));
            if a == b || a == Rid::Invalid || b == Rid::Invalid {
                bond.remake(bond.bodies);
            } else if std::mem::take(&mut bond.is_broken)
                && server().joint_get_type(bond.joint) != JointType::MAX
            {
                server().joint_clear(bond.joint);
                let other = report::name_of(bond.ends[1]);
                let fix = "Put both under the same PlanetSurface2D";
                report::warning(
                    bond.ends[0],
                    format!(
                        "Its joint to {other} is undone: only one of them is on this surface. {fix}."
                    ),
                );
            }
        }
    }

    /// Has the bodies housed before the engine's next step.
    pub fn request_update(&mut self) {
        let (space, schedule, frame) =
            (self.space(), &mut self.surfaces.schedule, scene::physics_frame());
        schedule.is_due = true;
        let is_late = schedule.finished == frame || schedule.begun != frame;
        if frame.is_some() && is_late && !std::mem::replace(&mut schedule.is_deferred, true) {
            hooks::defer_finish(space);
        }
    }

    /// Whether the server may be changed now: it has finished its callbacks, and has yet to step.
    fn is_among_scripts(&self) -> bool {
        scene::physics_frame().is_some_and(|frame| self.surfaces.schedule.begun == Some(frame))
    }
}

/// The length of the engine's step, unless it is paused.
fn running_step() -> Option<f64> {
    let root = scene::tree().filter(|tree| !tree.is_paused())?.get_root()?;
    Some(root.get_physics_process_delta_time()).filter(|step| step.is_finite() && *step > 0.0)
}

/// Draws the surfaces of the world of `space` in the editor.
pub fn preview(space: Rid) {
    hooks::with_world(space, |world| {
        world.follow_planets();
        world.draw_surfaces(None);
    });
}
