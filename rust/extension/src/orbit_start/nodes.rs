//! The two orbit starts as the inspector shows them, each with its own units.

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;

use super::OrbitStartSettings;
use crate::engine::{D2, D3, Handle};
use crate::gravity::{GravityBody2D, GravityBody3D};
use crate::member::Member;

/// Starts the `RigidBody2D` above it in orbit, with no script.
///
/// It gives the ship its velocity once, when it is ready, and before the ship's own `_ready`. The
/// orbit runs through the place where the ship is put, and the editor draws it.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct OrbitStart2D {
    #[init(val = Member::new(&base.to_init_gd()))]
    pub(super) member: Member<D2, OrbitStartSettings>,
    base: Base<Node2D>,

    /// The body to orbit. Null is the dominant one.
    #[export]
    #[var(get, set)]
    body: PhantomVar<Option<Gd<GravityBody2D>>>,

    /// The distance from the body's centre half an orbit later. With 0, the orbit is a circle.
    #[export(range = (0.0, 10000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    opposite_radius: PhantomVar<f64>,

    /// Runs it against the body's own orbit.
    #[export]
    #[var(get, set)]
    reversed: PhantomVar<bool>,
}

super::api::bind_members!(OrbitStart2D, GravityBody2D []);

#[godot_api]
impl INode2D for OrbitStart2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.member.notify(what);
        if what == CanvasItemNotification::READY
            && let Some(first) = self.member.launch_at_once()
        {
            Handle::of(&self.to_gd()).later(move |this| this.bind().member.launch_again(&first));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.flaws()
    }
}

/// Starts the `RigidBody3D` above it in orbit, with no script.
///
/// It gives the ship its velocity once, when it is ready, and before the ship's own `_ready`. The
/// orbit runs through the place where the ship is put, and the editor draws it.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct OrbitStart3D {
    #[init(val = Member::new(&base.to_init_gd()))]
    pub(super) member: Member<D3, OrbitStartSettings>,
    base: Base<Node3D>,

    /// The body to orbit. Null is the dominant one.
    #[export]
    #[var(get, set)]
    body: PhantomVar<Option<Gd<GravityBody3D>>>,

    /// The distance from the body's centre half an orbit later. With 0, the orbit is a circle.
    #[export(range = (0.0, 10000.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    opposite_radius: PhantomVar<f64>,

    /// Tilts the orbit about the line from the body to the ship. 90° passes over the poles.
    #[export(range = (-180.0, 180.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    inclination: PhantomVar<f64>,

    /// Runs it against the body's own orbit.
    #[export]
    #[var(get, set)]
    reversed: PhantomVar<bool>,
}

super::api::bind_members!(OrbitStart3D, GravityBody3D [
    get_inclination / set_inclination: f64 => inclination,
]);

#[godot_api]
impl INode3D for OrbitStart3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.member.notify(what);
        if what == Node3DNotification::READY
            && let Some(first) = self.member.launch_at_once()
        {
            Handle::of(&self.to_gd()).later(move |this| this.bind().member.launch_again(&first));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.flaws()
    }
}
