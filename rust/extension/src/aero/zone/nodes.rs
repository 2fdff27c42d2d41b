//! The two wind zones as the inspector shows them, each with its own units.

use cozy_physics_core::aero::WindZone;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;

use crate::engine::{D2, D3, Dimension};
use crate::member::Member;

/// A thermal, an updraught or a gust: a column that stands on this node, and moves whatever air is
/// in it.
///
/// It moves, leans and scales with its node. Zones add to the wind and to each other. It draws
/// nothing.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct WindZone2D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D2, WindZone>,
    base: Base<Node2D>,

    /// How the air moves. One of the `KIND_` constants.
    #[export(enum = (Thermal, Updraught, Gust))]
    #[var(get, set)]
    kind: PhantomVar<i64>,

    /// The air's greatest speed. Negative turns it round.
    #[export(range = (0.0, 2000.0, 0.01, or_less, or_greater, suffix = "px/s"))]
    #[var(get, set)]
    speed: PhantomVar<f64>,

    /// Half the column's width. A thermal's sinking air reaches two and a half times as far.
    #[export(range = (0.01, 50000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    radius: PhantomVar<f64>,

    /// How far the column reaches above this node.
    #[export(range = (0.01, 300000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    height: PhantomVar<f64>,

    /// The share of the height over which it fades at the top, and of the radius at the side of an
    /// updraught or a gust.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    softness: PhantomVar<f64>,

    /// Makes it swell and die away, with this time between lulls. With 0, it is steady.
    #[export(range = (0.0, 60.0, 0.01, or_greater, suffix = "s"))]
    #[var(get, set)]
    period: PhantomVar<f64>,
}

super::api::bind_members!(WindZone2D, D2, Vector2);

#[godot_api]
impl INode2D for WindZone2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.member.notify(what);
    }
}

/// A thermal, an updraught or a gust: a column that stands on this node, and moves whatever air is
/// in it.
///
/// It moves, leans and scales with its node. Zones add to the wind and to each other. It draws
/// nothing.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct WindZone3D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D3, WindZone>,
    base: Base<Node3D>,

    /// How the air moves. One of the `KIND_` constants.
    #[export(enum = (Thermal, Updraught, Gust))]
    #[var(get, set)]
    kind: PhantomVar<i64>,

    /// The air's greatest speed. Negative turns it round.
    #[export(range = (0.0, 20.0, 0.01, or_less, or_greater, suffix = "m/s"))]
    #[var(get, set)]
    speed: PhantomVar<f64>,

    /// Half the column's width. A thermal's sinking air reaches two and a half times as far.
    #[export(range = (0.01, 500.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    radius: PhantomVar<f64>,

    /// How far the column reaches above this node.
    #[export(range = (0.01, 3000.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    height: PhantomVar<f64>,

    /// The share of the height over which it fades at the top, and of the radius at the side of an
    /// updraught or a gust.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    softness: PhantomVar<f64>,

    /// Makes it swell and die away, with this time between lulls. With 0, it is steady.
    #[export(range = (0.0, 60.0, 0.01, or_greater, suffix = "s"))]
    #[var(get, set)]
    period: PhantomVar<f64>,
}

super::api::bind_members!(WindZone3D, D3, Vector3);

#[godot_api]
impl INode3D for WindZone3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.member.notify(what);
    }
}
