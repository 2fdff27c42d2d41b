//! The two bodies as the inspector shows them, each with its own units.

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;

use super::Body;
use crate::engine::{D2, D3, Dimension};
use crate::relativity::block::{RelativisticBlock2D, RelativisticBlock3D};
use crate::systems::relativity::Relativistic;

/// A player or a projectile that obeys special relativity.
///
/// Put it under a `Spacetime2D`. It moves itself, bounces off `RelativisticBlock2D` nodes, and
/// keeps its own time. Its children are drawn contracted along its motion. Setting its position
/// moves it there at once.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct RelativisticBody2D {
    #[init(val = Body::new(&base.to_init_gd()))]
    member: Body<D2>,
    base: Base<Node2D>,

    /// Its velocity through the world, which must be below the speed of light. Setting it does not
    /// turn the body, as `boost` does.
    #[export]
    #[var(get, set, hint = NONE, hint_string = "suffix:px/s")]
    velocity: PhantomVar<Vector2>,

    /// `velocity` times the Lorentz factor: the world's distance for each second of its own. Any
    /// value is slower than light.
    #[var(get, set)]
    proper_velocity: PhantomVar<Vector2>,

    /// The acceleration that it feels, along its own axes.
    #[export]
    #[var(get, set, hint = NONE, hint_string = "suffix:px/s²")]
    thrust: PhantomVar<Vector2>,

    /// Its own clock, which runs slower the faster it goes.
    #[var(get, set)]
    proper_time: PhantomVar<f64>,

    /// Its steering: radians for each second of its own.
    #[export(range = (-10.0, 10.0, 0.01, or_less, or_greater, suffix = "rad/s"))]
    #[var(get, set)]
    spin: PhantomVar<f64>,

    /// The size of the ball that it touches blocks with. With 0, it is a point.
    #[export_group(name = "Contact")]
    #[export(range = (0.0, 200.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    radius: PhantomVar<f64>,

    /// Gives it a shape: up to 64 places in its own axes, each with a ball of `radius`. They
    /// contract with it. Contacts push it, but do not make it tumble.
    #[export]
    #[var(get, set)]
    contact_points: PhantomVar<PackedVector2Array>,
}

super::api::bind_members!(RelativisticBody2D, D2, Vector2, f64, f64, RelativisticBlock2D);

#[godot_api]
impl INode2D for RelativisticBody2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.member.notify(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.traveller.warnings().iter().map(GString::from).collect()
    }
}

/// A player or a projectile that obeys special relativity.
///
/// Put it under a `Spacetime3D`. It moves itself, bounces off `RelativisticBlock3D` nodes, and
/// keeps its own time. Its children are drawn contracted along its motion. Setting its position
/// moves it there at once.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct RelativisticBody3D {
    #[init(val = Body::new(&base.to_init_gd()))]
    member: Body<D3>,
    base: Base<Node3D>,

    /// Its velocity through the world, which must be below the speed of light. Setting it does not
    /// turn the body, as `boost` does.
    #[export]
    #[var(get, set, hint = NONE, hint_string = "suffix:m/s")]
    velocity: PhantomVar<Vector3>,

    /// `velocity` times the Lorentz factor: the world's distance for each second of its own. Any
    /// value is slower than light.
    #[var(get, set)]
    proper_velocity: PhantomVar<Vector3>,

    /// The acceleration that it feels, along its own axes.
    #[export]
    #[var(get, set, hint = NONE, hint_string = "suffix:m/s²")]
    thrust: PhantomVar<Vector3>,

    /// Its own clock, which runs slower the faster it goes.
    #[var(get, set)]
    proper_time: PhantomVar<f64>,

    /// Its steering: radians for each second of its own, about its own axes.
    #[export]
    #[var(get, set, hint = NONE, hint_string = "suffix:rad/s")]
    spin: PhantomVar<Vector3>,

    /// The size of the ball that it touches blocks with. With 0, it is a point.
    #[export_group(name = "Contact")]
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    radius: PhantomVar<f64>,

    /// Gives it a shape: up to 64 places in its own axes, each with a ball of `radius`. They
    /// contract with it. Contacts push it, but do not make it tumble.
    #[export]
    #[var(get, set)]
    contact_points: PhantomVar<PackedVector3Array>,
}

super::api::bind_members!(
    RelativisticBody3D,
    D3,
    Vector3,
    Quaternion,
    Vector3,
    RelativisticBlock3D
);

#[godot_api]
impl INode3D for RelativisticBody3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.member.notify(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.traveller.warnings().iter().map(GString::from).collect()
    }
}
