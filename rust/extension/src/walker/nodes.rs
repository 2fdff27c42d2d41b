//! The two walkers as the inspector shows them, each with its own units.

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;

use super::WalkerNodeSettings;
use crate::engine::{D2, D3, Dimension};
use crate::member::Member;

/// Makes its parent stand, walk and jump on any planet, zone or ship, and keeps it upright.
///
/// Put it under a `CharacterBody2D` or a `RigidBody2D`. Your script sets `walk_velocity` and calls
/// `jump`; it adds no gravity and does not call `move_and_slide`. It may turn and move the body as
/// it likes.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct SurfaceWalker2D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D2, WalkerNodeSettings>,
    base: Base<Node2D>,

    /// The velocity over the ground that it is to have, in the body's own axes. Right is +X. The
    /// part along Y does not count.
    #[export]
    #[var(get, set)]
    walk_velocity: PhantomVar<Vector2>,

    /// With which it gains and loses speed on the floor. With 0, it does so at once.
    #[export(range = (0.0, 10000.0, 0.1, or_greater, suffix = "px/s²"))]
    #[var(get, set)]
    acceleration: PhantomVar<f64>,

    /// How quickly, in the air, its velocity nears `walk_velocity`. With 0, it flies as it jumped.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "/s"))]
    #[var(get, set)]
    air_control: PhantomVar<f64>,

    /// How fast it turns upright, at most.
    #[export(range = (0.0, 1440.0, 1.0, or_greater, radians_as_degrees, suffix = "°/s"))]
    #[var(get, set)]
    turn_speed: PhantomVar<f64>,

    /// By how long `get_smooth_up` trails the true up.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[var(get, set)]
    camera_lag: PhantomVar<f64>,
}

super::api::bind_members!(SurfaceWalker2D, D2, Vector2, Node2D);

#[godot_api]
impl INode2D for SurfaceWalker2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        if what != CanvasItemNotification::INTERNAL_PHYSICS_PROCESS {
            self.member.notify(what);
        } else if super::step(&self.member) {
            self.signals().landed().emit();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        super::warnings(&self.member)
    }
}

/// Makes its parent stand, walk and jump on any planet, zone or ship, and keeps it upright.
///
/// Put it under a `CharacterBody3D` or a `RigidBody3D`. Your script sets `walk_velocity` and calls
/// `jump`; it adds no gravity and does not call `move_and_slide`. It may turn and move the body as
/// it likes.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct SurfaceWalker3D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D3, WalkerNodeSettings>,
    base: Base<Node3D>,

    /// The velocity over the ground that it is to have, in the body's own axes. Forward is −Z. The
    /// part along Y does not count.
    #[export]
    #[var(get, set)]
    walk_velocity: PhantomVar<Vector3>,

    /// With which it gains and loses speed on the floor. With 0, it does so at once.
    #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "m/s²"))]
    #[var(get, set)]
    acceleration: PhantomVar<f64>,

    /// How quickly, in the air, its velocity nears `walk_velocity`. With 0, it flies as it jumped.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "/s"))]
    #[var(get, set)]
    air_control: PhantomVar<f64>,

    /// How fast it turns upright, at most.
    #[export(range = (0.0, 1440.0, 1.0, or_greater, radians_as_degrees, suffix = "°/s"))]
    #[var(get, set)]
    turn_speed: PhantomVar<f64>,

    /// By how long `get_smooth_up` trails the true up.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[var(get, set)]
    camera_lag: PhantomVar<f64>,
}

super::api::bind_members!(SurfaceWalker3D, D3, Vector3, Node3D);

#[godot_api]
impl INode3D for SurfaceWalker3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what != Node3DNotification::INTERNAL_PHYSICS_PROCESS {
            self.member.notify(what);
        } else if super::step(&self.member) {
            self.signals().landed().emit();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        super::warnings(&self.member)
    }
}
