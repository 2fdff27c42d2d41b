//! Keeping the viewport's camera on the focus, and upright.

use std::f64::consts::{PI, TAU};

use glam::DVec2;
use godot::classes::camera_2d::Camera2DProcessCallback;
use godot::classes::{Camera2D, CollisionObject2D};
use godot::prelude::*;

use crate::engine::overrides::Property;
use crate::engine::{D2, Handle, callbacks, quiet, scene};
use crate::systems::surfaces::planar::{self, narrow, widen};

/// The seconds in which the camera makes most of its turn toward another planet's up.
const TURN_TIME: f64 = 0.6;
/// A focus that goes further in one tick has been put there, and the camera cuts to it.
const LONGEST_PAN: f64 = 4096.0;

const IGNORE_ROTATION: Property = Property {
    key: "_cozy_ignore_rotation",
    read: |node| node.cast::<Camera2D>().is_ignoring_rotation().to_variant(),
    write: |node, value| node.cast::<Camera2D>().set_ignore_rotation(value.booleanize()),
};

#[derive(Default)]
pub struct CameraFollower {
    /// The viewport's camera, and the body that it is under.
    camera: Option<(Handle<Camera2D>, Option<InstanceId>)>,
    /// Whether that body has been on a surface, which makes it the focus if there is no other.
    pub follows_carrier: bool,
    /// Whether the camera has been detached from that body, once that is decided.
    is_detached: Option<bool>,
    /// The middle of the screen before this tick's shifts.
    screen_centre: DVec2,
    /// The surface whose up the camera turns with, the camera's angle, and how far that is from upright.
    bearing: Option<(InstanceId, f64, f64)>,
    /// Where the camera was last sent.
    pub target: Option<DVec2>,
    /// How far from that the middle of the screen was, by the camera's offset or its smoothing.
    pub lead: f64,
    /// The celestial system's count of jumps at that time.
    pub celestial_jumps: u64,
    pub has_warned_of_shaking: bool,
}

impl CameraFollower {
    /// Finds the viewport's camera. Call it before any body is shifted.
    pub fn find(&mut self, surface: &Gd<Node2D>) {
        let camera = surface.get_viewport().and_then(|viewport| viewport.get_camera_2d());
        if camera.as_ref().map(Handle::of) != self.camera.map(|(camera, _)| camera) {
            self.switch_to(camera.as_ref());
        }
        if let Some(camera) = camera {
            self.screen_centre = widen(camera.get_screen_center_position() - camera.get_offset());
            let centre = widen(camera.get_screen_center_position());
            self.lead = self.target.map_or(0.0, |target| target.distance(centre));
        }
    }

    /// Gives the old camera its own settings back.
    pub fn switch_to(&mut self, camera: Option<&Gd<Camera2D>>) {
        self.later(|camera| {
            [planar::DETACHED, IGNORE_ROTATION].iter().for_each(|it| it.restore(&camera))
        });
        let with_carrier = |camera: &Gd<Camera2D>| {
            let body =
                scene::ancestors(camera).find_map(|it| it.try_cast::<CollisionObject2D>().ok());
            (Handle::of(camera), body.map(|body| body.instance_id()))
        };
        let (camera, has_warned_of_shaking) =
            (camera.map(with_carrier), self.has_warned_of_shaking);
        *self = Self { camera, has_warned_of_shaking, ..Self::default() };
        // The new camera may be a copy of one that we had turned.
        self.later(|camera| IGNORE_ROTATION.restore(&camera));
    }

    pub fn carrier(&self) -> Option<InstanceId> {
        self.camera?.1
    }

    /// If there is no camera, makes one as a hidden child of `parent`.
    pub fn create_if_missing(&mut self, parent: impl FnOnce() -> Option<Gd<Node2D>>) {
        let Some(parent) = self.camera.is_none().then(parent).flatten() else { return };
        let (parent, mut camera) = (parent.instance_id(), Camera2D::new_alloc());
        camera.set_process_callback(Camera2DProcessCallback::PHYSICS);
        camera.set_as_top_level(true);
        self.switch_to(Some(&camera));
        self.later(move |camera| match callbacks::in_tree(parent) {
            Some(parent) => _ = scene::hide_in(&parent, camera),
            None => camera.free(),
        });
    }

    /// Sends the camera to `target`, in a picture whose coordinates have just jumped by `shift`.
    /// A camera under a body is left to that body if it `is_drawn_in_place`.
    pub fn follow(&mut self, target: DVec2, shift: DVec2, is_drawn_in_place: bool) {
        let Some((camera, carrier)) = self.camera.filter(|_| target.is_finite()) else { return };
        let Some(camera) = camera.get() else { return };
        let detaches = carrier.is_some() && !is_drawn_in_place;
        if self.is_detached.replace(detaches) != Some(detaches) && carrier.is_some() {
            self.later(move |mut camera| match detaches {
                true => {
                    planar::detach(&camera.clone().upcast());
                    camera.set_global_position(narrow(target));
                }
                false => planar::DETACHED.restore(&camera),
            });
        } else if detaches || carrier.is_none() {
            quiet::moving::<D2, _>(&mut camera.upcast(), |it| {
                it.set_global_position(narrow(target))
            });
        }
        let is_cut = self
            .target
            .replace(target)
            .is_none_or(|last| target.distance(last + shift) > LONGEST_PAN);
        if is_cut || shift != DVec2::ZERO {
            // Its smoothing and its interpolation go on from where it was, in the new coordinates.
            let start = (!is_cut).then_some(self.screen_centre + shift);
            self.later(move |camera| _ = restart_from(Handle::of(&camera), start));
        }
    }

    /// Turns the camera with the `upright` angle of a `surface`, gently if that is another one.
    pub fn turn(&mut self, surface: InstanceId, upright: f64, step: f64) {
        let Some(camera) = self.camera.and_then(|(camera, _)| camera.get()) else { return };
        let lean = match self.bearing {
            Some((last, _, lean)) if last == surface => lean * (-step / TURN_TIME).exp(),
            Some((_, angle, _)) => (angle - upright + PI).rem_euclid(TAU) - PI,
            None => 0.0,
        };
        if !(upright + lean).is_finite() {
            return;
        }
        let angle = ((upright + lean) % TAU) as _;
        if self.bearing.replace((surface, upright + lean, lean)).is_none() {
            self.later(move |mut camera| {
                IGNORE_ROTATION.set(&camera, false);
                camera.set_global_rotation(angle);
            });
        } else {
            quiet::moving::<D2, _>(&mut camera.upcast(), |it| it.set_global_rotation(angle));
        }
    }

    /// Queues `work` on the camera that can run a script.
    fn later(&self, work: impl FnOnce(Gd<Camera2D>) + Send + Sync + 'static) {
        if let Some((camera, _)) = self.camera {
            callbacks::queue(move || _ = camera.get().map(work));
        }
    }
}

/// Resets a camera's smoothing and interpolation, to `start` or to where it is.
fn restart_from(camera: Handle<Camera2D>, start: Option<DVec2>) -> Option<()> {
    let find = || camera.get().filter(|it| it.is_inside_tree());
    let position = find()?.get_position();
    if let Some(start) = start {
        find()?.set_global_position(narrow(start));
    }
    find()?.force_update_scroll();
    find()?.reset_smoothing();
    find()?.reset_physics_interpolation();
    find().map(|mut camera| camera.set_position(position))
}
