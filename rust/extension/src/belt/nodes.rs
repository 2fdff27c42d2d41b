//! The two belts as the inspector shows them, each with its own units.

use super::{BeltSettings, Particles};
use godot::classes::Mesh;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;

use crate::engine::{D2, D3};
use crate::member::Member;

/// A ring or a belt: many light particles that circle the gravity body above it, under the same
/// gravity as ships.
///
/// They are no physics bodies: they pull on nothing and pass through everything. A change of the
/// layout starts them afresh.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct GravityBelt2D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D2, BeltSettings>,
    #[init(val = Particles::new::<D2 >(&base.to_init_gd().upcast()))]
    particles: Particles,
    base: Base<Node2D>,

    /// The number of particles, up to a million.
    #[export(range = (0.0, 100000.0, 1.0, or_greater))]
    #[var(get, set)]
    count: PhantomVar<i64>,

    /// Where it begins. With 0, one and a half times the body's radius.
    #[export(range = (0.0, 100000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    inner_radius: PhantomVar<f64>,

    /// Where it ends. With 0, one and a half times the inner radius.
    #[export(range = (0.0, 100000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    outer_radius: PhantomVar<f64>,

    /// How far the orbits stray from flat circles. It makes a ring thick.
    #[export(range = (0.0, 0.3, 0.001))]
    #[var(get, set)]
    scatter: PhantomVar<f64>,

    /// The angle from +X to its middle at the start, in the direction that orbits run.
    #[export(range = (-180.0, 180.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    arc_center: PhantomVar<f64>,

    /// The angle that it covers at the start. A short arc 60° ahead of a planet makes Trojans.
    #[export(range = (0.0, 360.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    arc_length: PhantomVar<f64>,

    /// The same seed gives the same belt.
    #[export]
    #[var(get, set)]
    seed: PhantomVar<i64>,

    /// The size of a typical particle.
    #[export_group(name = "Picture")]
    #[export(range = (0.01, 1000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    particle_size: PhantomVar<f64>,

    /// The colour of the plain particles.
    #[export]
    #[var(get, set)]
    color: PhantomVar<Color>,

    /// What to draw for each particle, one unit across. Null is a plain speck.
    #[export]
    #[var(get, set)]
    mesh: PhantomVar<Option<Gd<Mesh>>>,
}

super::api::bind_members!(GravityBelt2D, D2, Vector2);

#[godot_api]
impl INode2D for GravityBelt2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.member.notify(what);
        if what == CanvasItemNotification::INTERNAL_PHYSICS_PROCESS {
            self.particles.tick(&self.member);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        Particles::warnings(&self.member)
    }
}

/// A ring or a belt: many light particles that circle the gravity body above it, under the same
/// gravity as ships.
///
/// They are no physics bodies: they pull on nothing and pass through everything. A change of the
/// layout starts them afresh.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct GravityBelt3D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D3, BeltSettings>,
    #[init(val = Particles::new::<D3 >(&base.to_init_gd().upcast()))]
    particles: Particles,
    base: Base<Node3D>,

    /// The number of particles, up to a million.
    #[export(range = (0.0, 100000.0, 1.0, or_greater))]
    #[var(get, set)]
    count: PhantomVar<i64>,

    /// Where it begins. With 0, one and a half times the body's radius.
    #[export(range = (0.0, 1000.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    inner_radius: PhantomVar<f64>,

    /// Where it ends. With 0, one and a half times the inner radius.
    #[export(range = (0.0, 1000.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    outer_radius: PhantomVar<f64>,

    /// How far the orbits stray from flat circles. It makes a ring thick.
    #[export(range = (0.0, 0.3, 0.001))]
    #[var(get, set)]
    scatter: PhantomVar<f64>,

    /// The angle from +X to its middle at the start, in the direction that orbits run.
    #[export(range = (-180.0, 180.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    arc_center: PhantomVar<f64>,

    /// The angle that it covers at the start. A short arc 60° ahead of a planet makes Trojans.
    #[export(range = (0.0, 360.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    arc_length: PhantomVar<f64>,

    /// The same seed gives the same belt.
    #[export]
    #[var(get, set)]
    seed: PhantomVar<i64>,

    /// The size of a typical particle.
    #[export_group(name = "Picture")]
    #[export(range = (0.01, 10.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    particle_size: PhantomVar<f64>,

    /// The colour of the plain particles.
    #[export]
    #[var(get, set)]
    color: PhantomVar<Color>,

    /// What to draw for each particle, one unit across. Null is a plain speck.
    #[export]
    #[var(get, set)]
    mesh: PhantomVar<Option<Gd<Mesh>>>,
}

super::api::bind_members!(GravityBelt3D, D3, Vector3);

#[godot_api]
impl INode3D for GravityBelt3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.member.notify(what);
        if what == Node3DNotification::INTERNAL_PHYSICS_PROCESS {
            self.particles.tick(&self.member);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        Particles::warnings(&self.member)
    }
}
