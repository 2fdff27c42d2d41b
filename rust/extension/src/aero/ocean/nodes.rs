//! The two oceans as the inspector shows them, each with its own units.

use super::OceanSettings;
use crate::systems::aero::Waves;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;

use crate::engine::{D2, D3, Dimension};
use crate::member::Member;

/// Water that hulls float in and wings bite into. It draws nothing.
///
/// Under a `GravityBody2D` it wraps that body, and moves and turns with it. Anywhere else it is
/// flat and endless, with its surface at this node. Where two overlap, the higher counts.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct FluidOcean2D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D2, OceanSettings>,
    #[init(val = Callable::invalid())]
    function: Callable,
    base: Base<Node2D>,

    /// Fresh water has 1000, and the sea 1025.
    #[export(range = (0.0, 2000.0, 0.001, or_greater, suffix = "kg/m³"))]
    #[var(get, set)]
    density: PhantomVar<f64>,

    /// The height of its calm surface above its planet's radius, or above this node.
    #[export(range = (-10000.0, 10000.0, 0.01, or_less, or_greater, suffix = "px"))]
    #[var(get, set)]
    level: PhantomVar<f64>,

    /// Its velocity over the ground, in px/s. On a planet it is as on a flat screen: +X is the way
    /// that the planet turns, and −Y is up.
    #[export]
    #[var(get, set)]
    current: PhantomVar<Vector2>,

    /// How far the waves of `wave_function` may reach above and below the calm surface. Higher
    /// bodies are spared the calls.
    #[export(range = (0.0, 5000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    wave_reach: PhantomVar<f64>,

    /// Your waves: `func(point: Vector2, time: float) -> float` gives their height above the global
    /// `point`, which is on the calm surface. It is called four times a tick for each shape near
    /// the water. Use its `time`, so that the water's own rise and fall count, and give
    /// `get_wave_time` to your shader.
    #[var(get, set)]
    wave_function: PhantomVar<Callable>,
}

super::api::bind_members!(FluidOcean2D, D2, Vector2);

#[godot_api]
impl INode2D for FluidOcean2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.member.notify(what);
    }
}

/// Water that hulls float in and wings bite into. It draws nothing.
///
/// Under a `GravityBody3D` it wraps that body, and moves and turns with it. Anywhere else it is
/// flat and endless, with its surface at this node. Where two overlap, the higher counts.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct FluidOcean3D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D3, OceanSettings>,
    #[init(val = Callable::invalid())]
    function: Callable,
    base: Base<Node3D>,

    /// Fresh water has 1000, and the sea 1025.
    #[export(range = (0.0, 2000.0, 0.001, or_greater, suffix = "kg/m³"))]
    #[var(get, set)]
    density: PhantomVar<f64>,

    /// The height of its calm surface above its planet's radius, or above this node.
    #[export(range = (-100.0, 100.0, 0.01, or_less, or_greater, suffix = "m"))]
    #[var(get, set)]
    level: PhantomVar<f64>,

    /// Its velocity over the ground, in m/s. On a planet it is (east, up, south), east being the
    /// way that the planet turns.
    #[export]
    #[var(get, set)]
    current: PhantomVar<Vector3>,

    /// How far the waves of `wave_function` may reach above and below the calm surface. Higher
    /// bodies are spared the calls.
    #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    wave_reach: PhantomVar<f64>,

    /// Your waves: `func(point: Vector3, time: float) -> float` gives their height above the global
    /// `point`, which is on the calm surface. It is called six times a tick for each shape near the
    /// water. Use its `time`, so that the water's own rise and fall count, and give `get_wave_time`
    /// to your shader.
    #[var(get, set)]
    wave_function: PhantomVar<Callable>,
}

super::api::bind_members!(FluidOcean3D, D3, Vector3);

#[godot_api]
impl INode3D for FluidOcean3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.member.notify(what);
    }
}
