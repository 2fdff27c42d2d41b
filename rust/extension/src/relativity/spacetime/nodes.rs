//! The two spacetimes as the inspector shows them, each with its own units.

use cozy_physics_core::relativity::{Event, Observation};
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::global::Error;
use godot::prelude::*;

use crate::engine::{D2, D3, Dimension, Handle};
use crate::member::Shown;
use crate::systems::relativity::{ClockMode, SharedSpacetime};

/// A world in which light is slow.
///
/// It moves the `RelativisticBody2D` and `RelativisticBlock2D` nodes under it, before their scripts
/// run. The world's frame is that of global coordinates. Add a `RelativisticView2D` to show what
/// the observer sees.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct Spacetime2D {
    #[init(val = SharedSpacetime::new(&base.to_init_gd()))]
    system: SharedSpacetime<D2>,
    base: Base<Node2D>,

    /// The speed of light. If it changes in play, everything keeps its `proper_velocity`, and so
    /// stays slower than light.
    #[export(range = (0.01, 10000.0, 0.01, or_greater, suffix = "px/s"))]
    #[var(get, set)]
    light_speed: PhantomVar<f64>,

    /// Who looks: a body, a node under one, or any other node, which is then at rest. With none, it
    /// is someone at rest at the origin.
    #[export]
    #[var(get, set)]
    observer: PhantomVar<Option<Gd<Node2D>>>,

    /// Whose time the game runs by. One of the `CLOCK_` constants.
    #[export(enum = (World, Observer))]
    #[var(get, set)]
    clock: PhantomVar<i64>,

    /// The world's clock. Writing it moves nothing.
    #[export(range = (0.0, 3600.0, 0.01, or_less, or_greater, suffix = "s"))]
    #[var(get, set)]
    time: PhantomVar<f64>,
}

super::api::bind_members!(Spacetime2D, D2, Vector2, Node2D);

#[godot_api]
impl INode2D for Spacetime2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.system.notify(what);
    }
}

/// A world in which light is slow.
///
/// It moves the `RelativisticBody3D` and `RelativisticBlock3D` nodes under it, before their scripts
/// run. The world's frame is that of global coordinates. Add a `RelativisticView3D` to show what
/// the observer sees.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct Spacetime3D {
    #[init(val = SharedSpacetime::new(&base.to_init_gd()))]
    system: SharedSpacetime<D3>,
    base: Base<Node3D>,

    /// The speed of light. If it changes in play, everything keeps its `proper_velocity`, and so
    /// stays slower than light.
    #[export(range = (0.01, 100.0, 0.01, or_greater, suffix = "m/s"))]
    #[var(get, set)]
    light_speed: PhantomVar<f64>,

    /// Who looks: a body, a node under one, or any other node, which is then at rest. With none, it
    /// is someone at rest at the origin.
    #[export]
    #[var(get, set)]
    observer: PhantomVar<Option<Gd<Node3D>>>,

    /// Whose time the game runs by. One of the `CLOCK_` constants.
    #[export(enum = (World, Observer))]
    #[var(get, set)]
    clock: PhantomVar<i64>,

    /// The world's clock. Writing it moves nothing.
    #[export(range = (0.0, 3600.0, 0.01, or_less, or_greater, suffix = "s"))]
    #[var(get, set)]
    time: PhantomVar<f64>,
}

super::api::bind_members!(Spacetime3D, D3, Vector3, Node3D);

#[godot_api]
impl INode3D for Spacetime3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.system.notify(what);
    }
}
