//! How large a pixel is at each place of the world.

use glam::DVec3;
use godot::classes::camera_3d::{KeepAspect, ProjectionType};
use godot::classes::{CanvasItem, Viewport};
use godot::prelude::*;

use crate::engine::{D2, D3, Dimension};

/// A line may stray from its curve by this many pixels.
const MAX_DEVIATION: f64 = 0.2;

pub struct ScreenScale {
    /// The camera, or in 2D the middle of the screen.
    eye: DVec3,
    forward: DVec3,
    /// The size of a pixel: everywhere, or in perspective at a depth of 1.
    pixel: f64,
    /// In perspective, the least depth.
    near: Option<f64>,
    /// From the middle of the screen to a corner, in pixels.
    radius: f64,
    /// In 3D, the greatest depth that is drawn.
    far: Option<f64>,
}

impl ScreenScale {
    pub fn of<D: Dimension>(node: &Gd<Node>) -> Self {
        // With no camera, the orbital plane is seen from above.
        let plan = Self {
            eye: DVec3::ZERO,
            forward: -D::PLANE.normal(),
            pixel: 0.25,
            near: None,
            radius: f64::INFINITY,
            far: None,
        };
        let Some(viewport) = viewport_of::<D>(node) else { return plan };
        let screen = D2::widen(viewport.get_visible_rect().size);
        let radius = screen.length() / 2.0;
        if let Ok(item) = node.clone().try_cast::<CanvasItem>() {
            let to_world = D2::widen_pose(
                viewport.get_global_canvas_transform() * item.get_canvas_transform(),
            )
            .inverse();
            return Self {
                eye: to_world.transform_point3(screen / 2.0),
                pixel: to_world.x_axis.length(),
                radius,
                ..plan
            };
        }
        let Some(camera) = viewport.get_camera_3d() else { return plan };
        let pose = D3::widen_pose(camera.get_global_transform());
        let across =
            if camera.get_keep_aspect_mode() == KeepAspect::WIDTH { screen.x } else { screen.y }
                .max(1.0);
        let (extent, near) = match camera.get_projection() {
            ProjectionType::ORTHOGONAL => (camera.get_size().into(), None),
            _ => (
                2.0 * (f64::from(camera.get_fov()).to_radians() / 2.0).tan(),
                Some(camera.get_near().into()),
            ),
        };
        Self {
            eye: pose.translation,
            forward: -pose.z_axis.normalize_or(DVec3::Z),
            pixel: extent / across,
            near,
            radius,
            far: Some(camera.get_far().into()),
        }
    }

    /// Whether the screen is seen through a 3D camera.
    pub fn has_camera(&self) -> bool {
        self.far.is_some()
    }

    pub fn eye(&self) -> DVec3 {
        self.eye
    }

    /// About how far from the eye anything is drawn.
    pub fn reach(&self) -> f64 {
        self.far.map_or(self.radius * self.pixel, |far| 2.0 * far).min(1e15)
    }

    pub fn pixel_at(&self, point: DVec3) -> f64 {
        self.pixel * self.near.map_or(1.0, |near| (point - self.eye).dot(self.forward).max(near))
    }

    /// The direction in which `point` is seen.
    pub fn sight(&self, point: DVec3) -> DVec3 {
        self.near.map_or(self.forward, |_| (point - self.eye).normalize_or(self.forward))
    }

    /// Off the screen, a piece of a line may stray by a tenth of its distance from the screen.
    pub fn tolerance(&self, [from, to]: [DVec3; 2]) -> f64 {
        let along = (self.eye - from).dot(to - from) / from.distance_squared(to).max(1e-100);
        let nearest = from.lerp(to, along.clamp(0.0, 1.0));
        let aside = (nearest - self.eye).reject_from_normalized(self.forward).length();
        let outside = aside - self.radius * self.pixel_at(nearest) - from.distance(to);
        let depth = self.near.map_or(1.0, |near| nearest.distance(self.eye).max(near));
        (MAX_DEVIATION * self.pixel * depth).max(0.1 * outside)
    }
}

#[cfg_attr(not(feature = "editor"), allow(clippy::extra_unused_type_parameters))]
fn viewport_of<D: Dimension>(node: &Gd<Node>) -> Option<Gd<Viewport>> {
    // The editor's 3D cameras are not in the scene's viewport. Only the first of them is used.
    #[cfg(feature = "editor")]
    if D::AXES == 3 && crate::engine::scene::in_editor() {
        return Some(
            godot::classes::EditorInterface::singleton().get_editor_viewport_3d()?.upcast(),
        );
    }
    node.get_viewport()
}
