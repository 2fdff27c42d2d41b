//! The two atmospheres as the inspector shows them, each with its own units.

use cozy_physics_core::aero::Atmosphere;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::engine::{D2, D3, Dimension};
use crate::member::Member;

/// Air that thins with height, with wind and gusts.
///
/// Under a `GravityBody2D` it wraps that body, and moves and turns with it. Anywhere else it is
/// flat, and height counts up from this node. Where two overlap, the denser counts. A world with no
/// atmosphere and no gravity field has still air of 1.225 kg/m³ everywhere.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct FluidAtmosphere2D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D2, Atmosphere>,
    base: Base<Node2D>,

    /// How it thins with height. One of the `MODEL_` constants.
    #[export(enum = (Standard, Exponential, Uniform))]
    #[var(get, set)]
    model: PhantomVar<i64>,

    /// Its density on the ground, in every model.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "kg/m³"))]
    #[var(get, set)]
    density: PhantomVar<f64>,

    /// The climb over which its density falls to 37 %.
    #[export(range = (0.01, 2000000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    scale_height: PhantomVar<f64>,

    /// Above this there is vacuum. With 0, that is half its planet's radius, or nowhere if it is
    /// flat.
    #[export(range = (0.0, 2000000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    height: PhantomVar<f64>,

    /// Its steady velocity over the ground, in px/s. On a planet it is as on a flat screen: +X is
    /// the way that the planet turns, and −Y is up.
    #[export]
    #[var(get, set)]
    wind: PhantomVar<Vector2>,

    /// The typical speed of the gusts that are added to the wind.
    #[export_group(name = "Gusts", prefix = "gust_")]
    #[export(range = (0.0, 1000.0, 0.01, or_greater, suffix = "px/s"))]
    #[var(get, set)]
    gust_strength: PhantomVar<f64>,

    /// The width of a typical gust. Those as small as a wing rock it.
    #[export(range = (0.01, 50000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    gust_size: PhantomVar<f64>,

    /// The same seed gives the same gusts at the same place and time.
    #[export]
    #[var(get, set)]
    gust_seed: PhantomVar<i64>,
}

super::api::bind_members!(FluidAtmosphere2D, D2, Vector2);

#[godot_api]
impl INode2D for FluidAtmosphere2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.member.notify(what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.member.hide_if_inapplicable(property);
    }
}

/// Air that thins with height, with wind and gusts.
///
/// Under a `GravityBody3D` it wraps that body, and moves and turns with it. Anywhere else it is
/// flat, and height counts up from this node. Where two overlap, the denser counts. A world with no
/// atmosphere and no gravity field has still air of 1.225 kg/m³ everywhere.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct FluidAtmosphere3D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D3, Atmosphere>,
    base: Base<Node3D>,

    /// How it thins with height. One of the `MODEL_` constants.
    #[export(enum = (Standard, Exponential, Uniform))]
    #[var(get, set)]
    model: PhantomVar<i64>,

    /// Its density on the ground, in every model.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "kg/m³"))]
    #[var(get, set)]
    density: PhantomVar<f64>,

    /// The climb over which its density falls to 37 %.
    #[export(range = (0.01, 20000.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    scale_height: PhantomVar<f64>,

    /// Above this there is vacuum. With 0, that is half its planet's radius, or nowhere if it is
    /// flat.
    #[export(range = (0.0, 20000.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    height: PhantomVar<f64>,

    /// Its steady velocity over the ground, in m/s. On a planet it is (east, up, south), east being
    /// the way that the planet turns.
    #[export]
    #[var(get, set)]
    wind: PhantomVar<Vector3>,

    /// The typical speed of the gusts that are added to the wind.
    #[export_group(name = "Gusts", prefix = "gust_")]
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
    #[var(get, set)]
    gust_strength: PhantomVar<f64>,

    /// The width of a typical gust. Those as small as a wing rock it.
    #[export(range = (0.01, 500.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    gust_size: PhantomVar<f64>,

    /// The same seed gives the same gusts at the same place and time.
    #[export]
    #[var(get, set)]
    gust_seed: PhantomVar<i64>,
}

super::api::bind_members!(FluidAtmosphere3D, D3, Vector3);

#[godot_api]
impl INode3D for FluidAtmosphere3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.member.notify(what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.member.hide_if_inapplicable(property);
    }
}
