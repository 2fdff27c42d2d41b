//! What a body needs of a planet's terrain: colliders where it is and will be, and a way out if it
//! has gone under. Vectors are in the planet's own axes, and velocities are over its ground.

use cozy_physics_core::internal::{HeightField, Patch, PatchGrid, PlanetTerrain};
use glam::{DMat3, DVec3};

use crate::Bounds;

/// The steps ahead for which a body must have its colliders.
const URGENT_STEPS: f64 = 3.0;
/// The seconds ahead for which they are made when there is time.
const LOOK_AHEAD: f64 = 0.5;
/// Wings, rotors and wheels feel the ground with rays, to about this many of the body's radii.
const FEELING_RADII: f64 = 4.0;
/// The most places of a body's way that are looked at, and the most patches for one body.
const MAX_PLACES: usize = 24;
const MAX_PATCHES: usize = 1024;

/// A body near a terrain.
#[derive(Clone, Copy, Debug)]
pub struct NearbyBody {
    /// The middle of its bounds.
    pub centre: DVec3,
    /// Its velocity.
    pub velocity: DVec3,
    /// Its own axes.
    pub axes: DMat3,
    /// The box round its shapes.
    pub bounds: Bounds,
}

impl NearbyBody {
    /// How far it can move before it needs other patches.
    pub fn slack(terrain: &PlanetTerrain) -> f64 {
        width_of_patch(terrain) / 16.0
    }

    /// Whether it stays clear of the highest ground for now.
    pub fn is_high_above(&self, terrain: &PlanetTerrain) -> bool {
        let reach = FEELING_RADII * self.bounds.radius()
            + width_of_patch(terrain)
            + self.velocity.length() * LOOK_AHEAD;
        self.centre.length() - reach > terrain.levels()[1]
    }

    /// Lists the patches that it needs. Each is urgent if it could touch that within a few steps.
    pub fn find_patches(
        &self,
        terrain: &PlanetTerrain,
        step: f64,
        patches: &mut Vec<(Patch, bool)>,
    ) {
        let (width, size, level) =
            (width_of_patch(terrain), self.bounds.radius(), PatchGrid::collider_level(terrain));
        let ((heading, speed), slack) =
            (self.velocity.normalize_and_length(), Self::slack(terrain));
        let (urgent_way, whole_way) =
            (speed * step * URGENT_STEPS, speed * LOOK_AHEAD.max(step * URGENT_STEPS));
        let mut way = 0.0;
        patches.clear();
        for _ in 0..MAX_PLACES {
            let (up, distance) = (self.centre + heading * way).normalize_and_length();
            let height = distance - terrain.level_at(up);
            // The ground may be twice as near as it is straight down.
            let free = height / 2.0 - size - 2.0 * slack;
            let stride = free.max(width / 2.0);
            let covered = stride.min(whole_way - way).max(0.0);
            let mut add = |point: DVec3, reach: f64, is_urgent: bool| {
                let around =
                    Patch::around(point.normalize_or(up), reach / (distance - height), level);
                patches.extend(around.take(MAX_PATCHES - patches.len()).map(|it| (it, is_urgent)));
            };
            if free < FEELING_RADII * size + width / 2.0 {
                let near = (urgent_way - way).clamp(0.0, stride);
                if way <= urgent_way && free <= near {
                    add(
                        self.centre + heading * (way + near / 2.0),
                        size + 2.0 * slack + near / 2.0,
                        true,
                    );
                }
                add(
                    self.centre + heading * (way + covered / 2.0),
                    size + 3.0 * slack + covered / 2.0,
                    false,
                );
            }
            way += stride;
            if way > whole_way || height < -size {
                break;
            }
        }
    }

    /// If it is under the ground: where its centre must go. One that has passed through in the last
    /// `step` goes back to where it did, just touching, so that the engine then stops it.
    pub fn way_out(&self, terrain: &PlanetTerrain, step: f64) -> Option<DVec3> {
        let depth = |point: DVec3| {
            terrain.radius() + terrain.ground_at(point.normalize_or(DVec3::Y)).0 - point.length()
        };
        // The middle of something hollow, such as a lander on its legs, may be a little inside a hill.
        let allowed = f64::from(self.bounds.is_hollow) * self.bounds.radius() / 2.0;
        let is_near = self.centre.length() - self.bounds.radius()
            < terrain.level_at(self.centre.normalize_or(DVec3::Y));
        (is_near && depth(self.centre) > allowed).then_some(())?;

        let (mut above, mut below) = (self.centre - self.velocity * step, self.centre);
        let has_crossed = depth(above) < 0.0;
        for _ in 0..if has_crossed { 20 } else { 0 } {
            let middle = above.midpoint(below);
            *(if depth(middle) < 0.0 { &mut above } else { &mut below }) = middle;
        }
        let up = below.normalize_or(DVec3::Y);
        let (height, normal) = terrain.ground_at(up);
        let half_size = self.bounds.half_size;
        let clearance = if has_crossed {
            0.9 * half_size.min_element()
        } else {
            self.axes.mul_transpose_vec3(normal).abs().dot(half_size)
        };
        Some(up * (terrain.radius() + height) + normal * clearance)
    }
}

fn width_of_patch(terrain: &PlanetTerrain) -> f64 {
    terrain.radius() * std::f64::consts::FRAC_PI_2
        / f64::from(1_u32 << PatchGrid::collider_level(terrain))
}
