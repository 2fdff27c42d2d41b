//! The two gravity bodies as the inspector shows them, each with its own units.

use cozy_physics_core::gravity::{Body, Snapshot};
use cozy_physics_core::orbit::Orbit;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::{Celestial, WELL_EDGES};
use crate::engine::{D2, D3, Dimension, inspector};

/// A sun, planet or moon.
///
/// Under another `GravityBody2D` it orbits that one; with none above, it stays where it is put.
/// Make its sprites and its `StaticBody2D` or `AnimatableBody2D` its children. It moves and pulls
/// once there is a `CozyGravityField2D` anywhere in the same world.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct GravityBody2D {
    #[init(val = Celestial::new(&base.to_init_gd(), Body::new(100.0, 98.0)))]
    body: Celestial<D2>,
    base: Base<Node2D>,

    /// The distance from the centre to the surface. Size the picture and the collider to match.
    #[export(range = (0.01, 10000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    radius: PhantomVar<f64>,

    /// The pull at the surface.
    #[export(range = (0.0, 2000.0, 0.01, or_greater, suffix = "px/s²"))]
    #[var(get, set)]
    surface_gravity: PhantomVar<f64>,

    /// `surface_gravity` times `radius` squared. It is not stored: writing it sets
    /// `surface_gravity`, so set `radius` first.
    #[export(range = (0.0, 1e9, 0.01, or_greater, hide_slider, suffix = "px³/s²"))]
    #[var(get, set, usage_flags = [EDITOR])]
    gm: PhantomVar<f64>,

    /// The pull falls as distance to this power: 2 is Newton's law, 1 is 1/r, and 0 is constant.
    /// Rails follow Kepler's law whatever it is.
    #[export(range = (0.0, 8.0, 0.01))]
    #[var(get, set)]
    falloff: PhantomVar<f64>,

    /// In `MOTION_N_BODY`, for a body with no parent: the velocity of the centre of mass of it and
    /// all under it. That centre starts where this node is put.
    #[export]
    #[var(get, set)]
    start_velocity: PhantomVar<Vector2>,

    /// The distance from the centre at which the pull ends. `INF` is unlimited. 0 is automatic:
    /// enough for its moons, but no more than half the way to its parent's surface. For a body with
    /// no parent, and in `MODE_SUMMED`, automatic is unlimited.
    #[export_group(name = "Influence", prefix = "influence_")]
    #[export(range = (0.0, 10000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    influence_radius: PhantomVar<f64>,

    /// The fraction of the influence radius at which the pull starts to fade.
    #[export(range = (0.0, 0.999, 0.001))]
    #[var(get, set)]
    influence_fade: PhantomVar<f64>,

    /// Half the long axis of its orbit round the nearest gravity body above it. With 0, the orbit
    /// passes through the node's position. Moving the node in the editor sets it, and the phase.
    #[export_group(name = "Orbit", prefix = "orbit_")]
    #[export(range = (0.0, 10000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    orbit_radius: PhantomVar<f64>,

    /// How far round its orbit it is at time zero: the mean anomaly, counted from periapsis.
    #[export(range = (-180.0, 180.0, 0.1, or_less, or_greater, radians_as_degrees))]
    #[var(get, set)]
    orbit_phase: PhantomVar<f64>,

    /// How stretched the orbit is. 0 is a circle.
    #[export(range = (0.0, 0.99, 0.001))]
    #[var(get, set)]
    orbit_eccentricity: PhantomVar<f64>,

    /// Turns the lowest point of the orbit away from +X.
    #[export(range = (-180.0, 180.0, 0.1, or_less, or_greater, radians_as_degrees))]
    #[var(get, set)]
    orbit_periapsis_angle: PhantomVar<f64>,

    /// Runs the orbit the other way. Orbits run from +X toward +Y: clockwise on screen.
    #[export]
    #[var(get, set)]
    orbit_reversed: PhantomVar<bool>,

    /// The length of its year. With 0, it follows Kepler's law from the parent's `gm`.
    #[export(range = (0.0, 3600.0, 0.01, or_greater, suffix = "s"))]
    #[var(get, set)]
    orbit_period: PhantomVar<f64>,

    /// Makes it and its parent circle their shared centre of mass.
    #[export_group(name = "Binary Pair")]
    #[export]
    #[var(get, set)]
    binary: PhantomVar<bool>,

    /// The time of one turn; 0 for no spin. Positive turns the way orbits run. Spin does not turn
    /// its moons' orbits.
    #[export_group(name = "Spin")]
    #[export(range = (-600.0, 600.0, 0.01, or_less, or_greater, suffix = "s"))]
    #[var(get, set)]
    day_length: PhantomVar<f64>,

    /// Keeps its −X side toward its parent, in place of any other spin. A body with no parent keeps
    /// its +X side toward its binary partner.
    #[export]
    #[var(get, set)]
    tidally_locked: PhantomVar<bool>,

    /// Inside the body, its well rises as distance to this power: 2 is a uniform ball, and more is
    /// flatter. It shapes `get_potential_at` and the pull in `MODE_SUMMED`.
    #[export_group(name = "Well")]
    #[export(range = (1.01, 16.0, 0.01))]
    #[var(get, set)]
    core_exponent: PhantomVar<f64>,

    /// How a well with a limited influence ends. One of the `WELL_EDGE_` constants.
    #[export(enum = (Smooth, Hump, Cliff))]
    #[var(get, set)]
    well_edge: PhantomVar<i64>,
}

super::api::bind_members!(GravityBody2D, D2, Vector2, plain: []);

#[godot_api]
impl INode2D for GravityBody2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.body.notify(what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.body.hide_if_inapplicable(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.body.warnings()
    }
}

/// A sun, planet or moon.
///
/// Under another `GravityBody3D` it orbits that one; with none above, it stays where it is put.
/// Make its meshes and its `StaticBody3D` or `AnimatableBody3D` its children. It moves and pulls
/// once there is a `CozyGravityField3D` anywhere in the same world.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct GravityBody3D {
    #[init(val = Celestial::new(&base.to_init_gd(), Body::new(10.0, 9.8)))]
    body: Celestial<D3>,
    base: Base<Node3D>,

    /// The distance from the centre to the surface. Size the picture and the collider to match.
    #[export(range = (0.01, 10000.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    radius: PhantomVar<f64>,

    /// The pull at the surface.
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m/s²"))]
    #[var(get, set)]
    surface_gravity: PhantomVar<f64>,

    /// `surface_gravity` times `radius` squared. It is not stored: writing it sets
    /// `surface_gravity`, so set `radius` first.
    #[export(range = (0.0, 1e9, 0.01, or_greater, hide_slider, suffix = "m³/s²"))]
    #[var(get, set, usage_flags = [EDITOR])]
    gm: PhantomVar<f64>,

    /// The pull falls as distance to this power: 2 is Newton's law, 1 is 1/r, and 0 is constant.
    /// Rails follow Kepler's law whatever it is.
    #[export(range = (0.0, 8.0, 0.01))]
    #[var(get, set)]
    falloff: PhantomVar<f64>,

    /// In `MOTION_N_BODY`, for a body with no parent: the velocity of the centre of mass of it and
    /// all under it. That centre starts where this node is put.
    #[export]
    #[var(get, set)]
    start_velocity: PhantomVar<Vector3>,

    /// The distance from the centre at which the pull ends. `INF` is unlimited. 0 is automatic:
    /// enough for its moons, but no more than half the way to its parent's surface. For a body with
    /// no parent, and in `MODE_SUMMED`, automatic is unlimited.
    #[export_group(name = "Influence", prefix = "influence_")]
    #[export(range = (0.0, 10000.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    influence_radius: PhantomVar<f64>,

    /// The fraction of the influence radius at which the pull starts to fade.
    #[export(range = (0.0, 0.999, 0.001))]
    #[var(get, set)]
    influence_fade: PhantomVar<f64>,

    /// Half the long axis of its orbit round the nearest gravity body above it. With 0, the orbit
    /// passes through the node's position. Moving the node in the editor sets it, and the phase.
    #[export_group(name = "Orbit", prefix = "orbit_")]
    #[export(range = (0.0, 10000.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    orbit_radius: PhantomVar<f64>,

    /// How far round its orbit it is at time zero: the mean anomaly, counted from periapsis.
    #[export(range = (-180.0, 180.0, 0.1, or_less, or_greater, radians_as_degrees))]
    #[var(get, set)]
    orbit_phase: PhantomVar<f64>,

    /// How stretched the orbit is. 0 is a circle.
    #[export(range = (0.0, 0.99, 0.001))]
    #[var(get, set)]
    orbit_eccentricity: PhantomVar<f64>,

    /// Turns the lowest point of the orbit away from the ascending node.
    #[export(range = (-180.0, 180.0, 0.1, or_less, or_greater, radians_as_degrees))]
    #[var(get, set)]
    orbit_periapsis_angle: PhantomVar<f64>,

    /// Tilts the orbit out of the XZ plane.
    #[export(range = (-180.0, 180.0, 0.1, or_less, or_greater, radians_as_degrees))]
    #[var(get, set)]
    orbit_inclination: PhantomVar<f64>,

    /// The angle from +X to the line that the orbit is tilted about.
    #[export(range = (-180.0, 180.0, 0.1, or_less, or_greater, radians_as_degrees))]
    #[var(get, set)]
    orbit_ascending_node: PhantomVar<f64>,

    /// Runs the orbit the other way. Orbits run from +X toward −Z.
    #[export]
    #[var(get, set)]
    orbit_reversed: PhantomVar<bool>,

    /// The length of its year. With 0, it follows Kepler's law from the parent's `gm`.
    #[export(range = (0.0, 3600.0, 0.01, or_greater, suffix = "s"))]
    #[var(get, set)]
    orbit_period: PhantomVar<f64>,

    /// Makes it and its parent circle their shared centre of mass.
    #[export_group(name = "Binary Pair")]
    #[export]
    #[var(get, set)]
    binary: PhantomVar<bool>,

    /// The time of one turn; 0 for no spin. Positive turns the way orbits run. Spin does not turn
    /// its moons' orbits.
    #[export_group(name = "Spin")]
    #[export(range = (-600.0, 600.0, 0.01, or_less, or_greater, suffix = "s"))]
    #[var(get, set)]
    day_length: PhantomVar<f64>,

    /// Leans the spin axis away from +Y, about +X.
    #[export(range = (-180.0, 180.0, 0.1, or_less, or_greater, radians_as_degrees))]
    #[var(get, set)]
    axial_tilt: PhantomVar<f64>,

    /// Keeps its −X side toward its parent, in place of any other spin. A body with no parent keeps
    /// its +X side toward its binary partner.
    #[export]
    #[var(get, set)]
    tidally_locked: PhantomVar<bool>,

    /// Inside the body, its well rises as distance to this power: 2 is a uniform ball, and more is
    /// flatter. It shapes `get_potential_at` and the pull in `MODE_SUMMED`.
    #[export_group(name = "Well")]
    #[export(range = (1.01, 16.0, 0.01))]
    #[var(get, set)]
    core_exponent: PhantomVar<f64>,

    /// How a well with a limited influence ends. One of the `WELL_EDGE_` constants.
    #[export(enum = (Smooth, Hump, Cliff))]
    #[var(get, set)]
    well_edge: PhantomVar<i64>,
}

super::api::bind_members!(GravityBody3D, D3, Vector3, plain: [
    orbit_inclination: f64 = get_orbit_inclination / set_orbit_inclination,
    orbit_ascending_node: f64 = get_orbit_ascending_node / set_orbit_ascending_node,
    axial_tilt: f64 = get_axial_tilt / set_axial_tilt,
]);

#[godot_api]
impl INode3D for GravityBody3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.body.notify(what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.body.hide_if_inapplicable(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.body.warnings()
    }
}
