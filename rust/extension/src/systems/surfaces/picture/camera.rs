//! Keeping the viewport's camera on the focus, and upright.

use std::f64::consts::{PI, TAU};

use glam::DVec2;
use godot::classes::camera_2d::Camera2DProcessCallback;
use godot::classes::{Camera2D, CollisionObject2D};
use godot::prelude::*;

use crate::engine::{Handle, scene};
use crate::systems::surfaces::planar::{narrow, widen};

/// The seconds in which the camera makes most of its turn toward another planet's up.
const TURN_TIME: f64 = 0.6;
/// A focus that goes further in one tick has been put there, and the camera cuts to it.
const LONGEST_PAN: f64 = 4096.0;

#[derive(Default)]
pub struct Rig {
    /// The camera that was last seen, and the body that it is under.
    camera: Option<(Handle<Camera2D>, Option<InstanceId>)>,
    /// Whether that body has been on a surface, which makes it the focus if there is no other.
    pub has_adopted_carrier: bool,
    /// The middle of the screen before this tick's shifts.
    screen_centre: DVec2,
    /// The surface whose up it turns with, its angle, and how far that is from upright.
    bearing: Option<(InstanceId, f64, f64)>,
    /// Where it was last sent.
    pub target: Option<DVec2>,
    /// How far from that the middle of the screen was, by its offset or its smoothing.
    pub lead: f64,
}

impl Rig {
    /// Finds the viewport's camera. Call it before any body is shifted.
    pub fn look(&mut self, surface: &Gd<Node2D>) {
        let camera = surface.get_viewport().and_then(|viewport| viewport.get_camera_2d());
        if camera.as_ref().map(Handle::of) != self.camera.map(|(camera, _)| camera) {
            let carrier = |camera: &Gd<Camera2D>| {
                let body =
                    scene::ancestors(camera).find_map(|it| it.try_cast::<CollisionObject2D>().ok());
                (Handle::of(camera), body.map(|body| body.instance_id()))
            };
            *self = Self { camera: camera.as_ref().map(carrier), ..Self::default() };
        }
        if let Some(camera) = camera {
            self.screen_centre = widen(camera.get_screen_center_position() - camera.get_offset());
            let centre = widen(camera.get_screen_center_position());
            self.lead = self.target.map_or(0.0, |target| target.distance(centre));
        }
    }

    pub fn carrier(&self) -> Option<InstanceId> {
        self.camera?.1
    }

    /// Makes sure that there is a camera.
    pub fn provide(&mut self, surface: &Gd<Node2D>) {
        if self.camera.is_none() {
            let mut camera = Camera2D::new_alloc();
            camera.set_process_callback(Camera2DProcessCallback::PHYSICS);
            scene::hide_in(&surface.clone().upcast(), camera);
            self.look(surface);
        }
    }

    /// Sends the camera to `target`, in a picture whose coordinates have just jumped by `shift`.
    /// One that hangs on a body is left to it if that `is_drawn_in_place`.
    pub fn follow(&mut self, target: DVec2, shift: DVec2, is_drawn_in_place: bool) {
        let Some((camera, carrier)) = self.camera.filter(|_| target.is_finite()) else { return };
        let Some(mut camera) = camera.get() else { return };
        if carrier.is_none() || !is_drawn_in_place {
            if carrier.is_some() && !camera.is_set_as_top_level() {
                camera.set_as_top_level(true);
            }
            camera.set_global_position(narrow(target));
        }
        let is_first = self
            .target
            .replace(target)
            .is_none_or(|last| target.distance(last + shift) > LONGEST_PAN);
        if is_first || shift != DVec2::ZERO {
            // Its smoothing and its interpolation go on from where it was, in the new coordinates.
            let position = camera.get_position();
            if !is_first {
                camera.set_global_position(narrow(self.screen_centre + shift));
            }
            camera.force_update_scroll();
            camera.reset_smoothing();
            camera.reset_physics_interpolation();
            camera.set_position(position);
        }
    }

    /// Turns the camera with the `upright` angle of a `surface`, gently if that is another one.
    pub fn turn(&mut self, surface: InstanceId, upright: f64, step: f64) {
        let Some(mut camera) = self.camera.and_then(|(camera, _)| camera.get()) else { return };
        let lean = match self.bearing {
            Some((last, _, lean)) if last == surface => lean * (-step / TURN_TIME).exp(),
            Some((_, angle, _)) => (angle - upright + PI).rem_euclid(TAU) - PI,
            None => 0.0,
        };
        if (upright + lean).is_finite() {
            if self.bearing.replace((surface, upright + lean, lean)).is_none() {
                camera.set_ignore_rotation(false);
            }
            camera.set_global_rotation(((upright + lean) % TAU) as _);
        }
    }
}
