//! The outline of each kind of node.

mod celestial;
mod craft;
mod fluids;
mod ship;
mod wing;
mod zone;

use glam::DVec3;
use godot::prelude::*;

use super::survey::Subject;
use crate::engine::Dimension;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Celestial,
    Belt,
    GravityZone,
    Ship,
    OrbitStart,
    Line,
    Atmosphere,
    Ocean,
    WindZone,
    Wing,
    /// A hull or a pilot.
    Part,
}

impl Kind {
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        let class = node.get_class().to_string();
        Some(match class.strip_suffix("2D").or(class.strip_suffix("3D"))? {
            "GravityBody" => Self::Celestial,
            "GravityBelt" => Self::Belt,
            "GravityZone" => Self::GravityZone,
            "RigidBody" | "VehicleBody" => Self::Ship,
            "OrbitStart" => Self::OrbitStart,
            "TrajectoryLine" => Self::Line,
            "FluidAtmosphere" => Self::Atmosphere,
            "FluidOcean" => Self::Ocean,
            "WindZone" => Self::WindZone,
            "GliderWing" => Self::Wing,
            "FluidHull" | "GliderPilot" => Self::Part,
            _ => return None,
        })
    }
}

pub fn draw<D: Dimension>(kind: Kind, subject: &mut Subject<D>) {
    _ = match kind {
        Kind::Celestial => celestial::body(subject),
        Kind::Belt => celestial::belt(subject),
        Kind::GravityZone => zone::gravity_zone(subject),
        Kind::Ship => ship::path(subject).and(craft::whole(subject)),
        Kind::OrbitStart => ship::orbit_start(subject),
        Kind::Line => None,
        Kind::Atmosphere => fluids::atmosphere(subject),
        Kind::Ocean => fluids::ocean(subject),
        Kind::WindZone => fluids::wind_zone(subject),
        Kind::Wing => wing::planform(subject).and(craft::whole(subject)),
        Kind::Part => craft::whole(subject),
    };
}

/// Two radii of a circle in the plane of the orbits, the first at `angle` from +X.
fn level_axes<D: Dimension>(radius: f64, angle: f64) -> [DVec3; 2] {
    let first = D::PLANE.turn(angle) * DVec3::X * radius;
    [first, D::PLANE.normal().cross(first)]
}

/// The direction from which a flat mark at a point is meant to be seen.
fn sight_across<D: Dimension>(direction: DVec3) -> DVec3 {
    if D::AXES == 2 { DVec3::Z } else { direction.normalize_or(DVec3::Y).any_orthonormal_vector() }
}
