//! The two pilots as the inspector shows them, each with its own units.

use cozy_physics_core::aero::PilotSettings;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::engine::{D2, D3, Dimension};
use crate::member::Member;

/// Flies a body by its wings. Each input goes to the surfaces that have the longest lever for it.
///
/// Put it under a `RigidBody2D`, facing +X with −Y up. No force can turn a `CharacterBody2D`, so on
/// one of those it turns itself instead, along the flight and by the stick: make the wing its
/// child.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct GliderPilot2D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D2, PilotSettings>,
    base: Base<Node2D>,

    /// From −1 to 1. Positive is nose up.
    #[export(range = (-1.0, 1.0, 0.01))]
    #[var(get, set)]
    pitch: PhantomVar<f64>,

    /// Has no effect in a side view. It is here so that one script can serve 2D and 3D.
    #[var(get, set)]
    roll: PhantomVar<f64>,

    /// Has no effect in a side view. It is here so that one script can serve 2D and 3D.
    #[var(get, set)]
    yaw: PhantomVar<f64>,

    /// What the stick moves on a rigid body. One of the `STEERING_` constants.
    #[export(enum = (Surfaces, Weight))]
    #[var(get, set)]
    steering: PhantomVar<i64>,

    /// The share of the body's mass that hangs and swings.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    weight_share: PhantomVar<f64>,

    /// How far the hanging weight moves at full stick.
    #[export(range = (0.0, 200.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    weight_travel: PhantomVar<f64>,

    /// Flies toward `assist_direction` by pitch alone, and short of the stall. The further you move
    /// the stick, the less the assist counts.
    #[export_group(name = "Assist", prefix = "assist_")]
    #[export]
    #[var(get, set)]
    assist_enabled: PhantomVar<bool>,

    /// The global direction to fly in, through the air. Any length will do; zero holds the present
    /// one. A glider that is asked to climb for long runs out of speed.
    #[export]
    #[var(get, set)]
    assist_direction: PhantomVar<Vector2>,

    /// Has no effect in a side view. It is here so that one script can serve 2D and 3D.
    #[var(get, set)]
    assist_up: PhantomVar<Vector2>,

    /// How briskly the assist turns.
    #[export(range = (0.1, 3.0, 0.01, or_greater))]
    #[var(get, set)]
    assist_response: PhantomVar<f64>,
}

super::api::bind_members!(GliderPilot2D, D2, Vector2);

#[godot_api]
impl INode2D for GliderPilot2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.member.notify(what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.member.hide_if_inapplicable(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.warnings()
    }
}

/// Flies a body by its wings. Each input goes to the surfaces that have the longest lever for it.
///
/// Put it under a `RigidBody3D`, facing −Z with +Y up. No force can turn a `CharacterBody3D`, so on
/// one of those it turns itself instead, along the flight and by the stick: make the wing its
/// child.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct GliderPilot3D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D3, PilotSettings>,
    base: Base<Node3D>,

    /// From −1 to 1. Positive is nose up.
    #[export(range = (-1.0, 1.0, 0.01))]
    #[var(get, set)]
    pitch: PhantomVar<f64>,

    /// From −1 to 1. Positive rolls right.
    #[export(range = (-1.0, 1.0, 0.01))]
    #[var(get, set)]
    roll: PhantomVar<f64>,

    /// From −1 to 1. Positive yaws right.
    #[export(range = (-1.0, 1.0, 0.01))]
    #[var(get, set)]
    yaw: PhantomVar<f64>,

    /// What the stick moves on a rigid body. One of the `STEERING_` constants.
    #[export(enum = (Surfaces, Weight))]
    #[var(get, set)]
    steering: PhantomVar<i64>,

    /// The share of the body's mass that hangs and swings.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    weight_share: PhantomVar<f64>,

    /// How far the hanging weight moves at full stick.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    weight_travel: PhantomVar<f64>,

    /// Flies toward `assist_direction` by roll and pitch alone, and short of the stall. The further
    /// you move the stick, the less the assist counts.
    #[export_group(name = "Assist", prefix = "assist_")]
    #[export]
    #[var(get, set)]
    assist_enabled: PhantomVar<bool>,

    /// The global direction to fly in, through the air. Any length will do; zero holds the present
    /// one. A glider that is asked to climb for long runs out of speed.
    #[export]
    #[var(get, set)]
    assist_direction: PhantomVar<Vector3>,

    /// Where the top of the craft should point: down flies inverted, and a circling one flies a
    /// roll. With zero, it banks as each turn needs, and levels out against gravity.
    #[export]
    #[var(get, set)]
    assist_up: PhantomVar<Vector3>,

    /// How briskly the assist turns.
    #[export(range = (0.1, 3.0, 0.01, or_greater))]
    #[var(get, set)]
    assist_response: PhantomVar<f64>,
}

super::api::bind_members!(GliderPilot3D, D3, Vector3);

#[godot_api]
impl INode3D for GliderPilot3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.member.notify(what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.member.hide_if_inapplicable(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.warnings()
    }
}
