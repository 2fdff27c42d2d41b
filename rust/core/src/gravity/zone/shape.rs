//! How far a point is from a zone's shape, and which way is out.

use glam::DVec3;

use super::{Zone, ZoneShape};
use crate::orbit::Plane;

impl Zone {
    /// The distance of `point` from the shape, negative inside, and the unit vector away from its
    /// middle. That is zero at the very middle.
    pub(super) fn distance_and_out(&self, plane: Plane, point: DVec3) -> (f64, DVec3) {
        let on_axis = |half: f64| DVec3::Y * point.y.clamp(-half, half);
        let spine = match self.shape {
            ZoneShape::Box => return from_box(plane, point, self.size / 2.0),
            ZoneShape::Cylinder => {
                let (out, across) = point.with_y(0.0).normalize_and_length();
                let beyond = (across - self.radius).max(point.y.abs() - self.height / 2.0);
                return (beyond, if across > 0.0 { out } else { DVec3::ZERO });
            }
            ZoneShape::Ball => DVec3::ZERO,
            ZoneShape::Capsule => on_axis((self.height / 2.0 - self.radius).max(0.0)),
            ZoneShape::Torus => {
                point.reject_from_normalized(plane.normal()).normalize_or_zero() * self.ring_radius
            }
            ZoneShape::Path => nearest_on(&self.path, point),
        };
        (point.distance(spine) - self.radius, (point - spine).normalize_or_zero())
    }

    /// The distance from its origin beyond which it does nothing.
    pub(crate) fn bound(&self) -> f64 {
        let shape = match self.shape {
            ZoneShape::Box => self.size.length() / 2.0,
            ZoneShape::Ball => self.radius,
            ZoneShape::Capsule => self.radius.max(self.height / 2.0),
            ZoneShape::Cylinder => {
                return libm::hypot(self.radius + self.margin(), self.height / 2.0 + self.margin());
            }
            ZoneShape::Torus => self.ring_radius + self.radius,
            ZoneShape::Path => {
                self.radius + self.path.iter().fold(0.0, |far, it| it.length().max(far))
            }
        };
        shape + self.margin()
    }

    /// The least width of the region that it acts in.
    pub(super) fn thickness(&self, plane: Plane) -> f64 {
        let half = match self.shape {
            ZoneShape::Box if plane == Plane::Xy => self.size.truncate().min_element() / 2.0,
            ZoneShape::Box => self.size.min_element() / 2.0,
            ZoneShape::Cylinder => self.radius.min(self.height / 2.0),
            _ => self.radius,
        };
        2.0 * (half + self.margin())
    }
}

fn from_box(plane: Plane, point: DVec3, half: DVec3) -> (f64, DVec3) {
    let half = if plane == Plane::Xy { half.with_z(f64::INFINITY) } else { half };
    let beyond = point.abs() - half;
    if beyond.max_element() > 0.0 {
        let (out, distance) = (beyond.max(DVec3::ZERO) * point.signum()).normalize_and_length();
        return (distance, out);
    }
    (beyond.max_element(), DVec3::AXES[beyond.max_position()] * point.signum())
}

/// The point of a polyline that is nearest to `point`. An empty line is the origin.
fn nearest_on(line: &[DVec3], point: DVec3) -> DVec3 {
    let on_piece = |piece: &[DVec3]| {
        let along = piece[1] - piece[0];
        let share = (point - piece[0]).dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
        piece[0] + along * share.clamp(0.0, 1.0)
    };
    let by_distance =
        |a: &DVec3, b: &DVec3| a.distance_squared(point).total_cmp(&b.distance_squared(point));
    let corner = line.first().copied().unwrap_or_default();
    line.windows(2).map(on_piece).min_by(by_distance).unwrap_or(corner)
}
