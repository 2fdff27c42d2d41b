//! The two blocks as the inspector shows them, each with its own units.

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{Shape2D, Shape3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::Block;
use crate::engine::{D2, D3, Dimension};
use crate::relativity::body::{RelativisticBody2D, RelativisticBody3D};
use crate::systems::relativity::Relativistic;

/// A floor, wall, door or lift for `RelativisticBody2D` nodes.
///
/// Put it under a `Spacetime2D`. It is a stiff force field, which bodies sink into a little and
/// never push back. Changes of its motion spread from its origin at the speed of light.
/// `RelativisticShape2D` children add to its form, or cut from it.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct RelativisticBlock2D {
    #[init(val = Block::new(&base.to_init_gd()))]
    member: Block<D2>,
    base: Base<Node2D>,

    /// Its form at rest. A world boundary, circle, rectangle, capsule or convex polygon.
    #[export]
    #[var(get, set)]
    shape: PhantomVar<Option<Gd<Shape2D>>>,

    /// Its velocity through the world, which must be below the speed of light. A sudden change in
    /// play jolts the bodies on it; `thrust` and `move_to` are smooth.
    #[export]
    #[var(get, set, hint = NONE, hint_string = "suffix:px/s")]
    velocity: PhantomVar<Vector2>,

    /// `velocity` times the Lorentz factor: the world's distance for each second of its own. Any
    /// value is slower than light.
    #[var(get, set)]
    proper_velocity: PhantomVar<Vector2>,

    /// Its proper acceleration, along its own axes.
    #[export]
    #[var(get, set, hint = NONE, hint_string = "suffix:px/s²")]
    thrust: PhantomVar<Vector2>,

    /// Its own clock, which runs slower the faster it goes.
    #[var(get, set)]
    proper_time: PhantomVar<f64>,

    /// The acceleration for each unit of depth. A slow bounce lasts π over its square root, in
    /// seconds. A stiffer block can be thinner.
    #[export_group(name = "Contact")]
    #[export(range = (1.0, 100000.0, 0.1, or_greater, exp, suffix = "/s²"))]
    #[var(get, set)]
    stiffness: PhantomVar<f64>,

    /// How its push grows with depth. One of the `PROFILE_` constants.
    #[export(enum = (Linear, Quadratic, Cushion))]
    #[var(get, set)]
    profile: PhantomVar<i64>,

    /// The depth at which the profile departs from a plain spring.
    #[export(range = (0.001, 100.0, 0.001, or_greater, suffix = "px"))]
    #[var(get, set)]
    profile_depth: PhantomVar<f64>,

    /// With 0, a bounce loses nothing. With 1, it keeps about a seventh of its speed.
    #[export(range = (0.0, 10.0, 0.01))]
    #[var(get, set)]
    damping: PhantomVar<f64>,

    /// How hard it brakes a slide, as a share of its push.
    #[export(range = (0.0, 2.0, 0.01, or_greater))]
    #[var(get, set)]
    friction: PhantomVar<f64>,

    /// The acceleration toward its nearest surface, which gives a platformer its down. Negative
    /// repels.
    #[export_group(name = "Pull")]
    #[export(range = (0.0, 5000.0, 0.01, or_less, or_greater, suffix = "px/s²"))]
    #[var(get, set)]
    pull: PhantomVar<f64>,

    /// How far from the surface it pulls. It fades over the last quarter. `INF` is unlimited.
    #[export(range = (0.01, 10000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    pull_range: PhantomVar<f64>,
}

super::api::bind_members!(RelativisticBlock2D, D2, Vector2, f64, Shape2D, RelativisticBody2D);

#[godot_api]
impl INode2D for RelativisticBlock2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.member.notify(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.warnings()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.member.hide_if_inapplicable(property);
    }
}

/// A floor, wall, door or lift for `RelativisticBody3D` nodes.
///
/// Put it under a `Spacetime3D`. It is a stiff force field, which bodies sink into a little and
/// never push back. Changes of its motion spread from its origin at the speed of light.
/// `RelativisticShape3D` children add to its form, or cut from it.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct RelativisticBlock3D {
    #[init(val = Block::new(&base.to_init_gd()))]
    member: Block<D3>,
    base: Base<Node3D>,

    /// Its form at rest. A world boundary, sphere, box, capsule, cylinder or convex shape.
    #[export]
    #[var(get, set)]
    shape: PhantomVar<Option<Gd<Shape3D>>>,

    /// Its velocity through the world, which must be below the speed of light. A sudden change in
    /// play jolts the bodies on it; `thrust` and `move_to` are smooth.
    #[export]
    #[var(get, set, hint = NONE, hint_string = "suffix:m/s")]
    velocity: PhantomVar<Vector3>,

    /// `velocity` times the Lorentz factor: the world's distance for each second of its own. Any
    /// value is slower than light.
    #[var(get, set)]
    proper_velocity: PhantomVar<Vector3>,

    /// Its proper acceleration, along its own axes.
    #[export]
    #[var(get, set, hint = NONE, hint_string = "suffix:m/s²")]
    thrust: PhantomVar<Vector3>,

    /// Its own clock, which runs slower the faster it goes.
    #[var(get, set)]
    proper_time: PhantomVar<f64>,

    /// The acceleration for each unit of depth. A slow bounce lasts π over its square root, in
    /// seconds. A stiffer block can be thinner.
    #[export_group(name = "Contact")]
    #[export(range = (1.0, 100000.0, 0.1, or_greater, exp, suffix = "/s²"))]
    #[var(get, set)]
    stiffness: PhantomVar<f64>,

    /// How its push grows with depth. One of the `PROFILE_` constants.
    #[export(enum = (Linear, Quadratic, Cushion))]
    #[var(get, set)]
    profile: PhantomVar<i64>,

    /// The depth at which the profile departs from a plain spring.
    #[export(range = (0.001, 1.0, 0.001, or_greater, suffix = "m"))]
    #[var(get, set)]
    profile_depth: PhantomVar<f64>,

    /// With 0, a bounce loses nothing. With 1, it keeps about a seventh of its speed.
    #[export(range = (0.0, 10.0, 0.01))]
    #[var(get, set)]
    damping: PhantomVar<f64>,

    /// How hard it brakes a slide, as a share of its push.
    #[export(range = (0.0, 2.0, 0.01, or_greater))]
    #[var(get, set)]
    friction: PhantomVar<f64>,

    /// The acceleration toward its nearest surface, which gives a platformer its down. Negative
    /// repels.
    #[export_group(name = "Pull")]
    #[export(range = (0.0, 50.0, 0.01, or_less, or_greater, suffix = "m/s²"))]
    #[var(get, set)]
    pull: PhantomVar<f64>,

    /// How far from the surface it pulls. It fades over the last quarter. `INF` is unlimited.
    #[export(range = (0.01, 100.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    pull_range: PhantomVar<f64>,
}

super::api::bind_members!(
    RelativisticBlock3D,
    D3,
    Vector3,
    Quaternion,
    Shape3D,
    RelativisticBody3D
);

#[godot_api]
impl INode3D for RelativisticBlock3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.member.notify(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.warnings()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.member.hide_if_inapplicable(property);
    }
}
