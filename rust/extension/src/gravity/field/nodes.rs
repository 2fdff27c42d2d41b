//! The two gravity fields as the inspector shows them.

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{RigidBody2D, RigidBody3D};
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::{Field, MODES, MOTIONS, id_of, node_of};
use crate::engine::{D2, D3, Dimension, inspector};
use crate::gravity::body::{GravityBody2D, GravityBody3D};
use crate::gravity::launch::LaunchTarget;
use crate::paths::{CozyTrajectory2D, CozyTrajectory3D};

/// Moves the `GravityBody2D` nodes of its world, and pulls every `RigidBody2D` in it.
///
/// Add one to a scene, anywhere. Rigid bodies need no script or marker, and may come and go at any
/// time. Start one on an orbit with `put_in_orbit`.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct CozyGravityField2D {
    #[init(val = Field::new(&base.to_init_gd()))]
    field: Field<D2>,
    base: Base<Node2D>,

    /// How the pulls of the bodies combine. One of the `MODE_` constants.
    #[export(enum = (Nearest, Summed))]
    #[var(get, set)]
    mode: PhantomVar<i64>,

    /// How gradually one body hands a ship over to the next. Two bodies share a point while its
    /// heights above them differ by less than this fraction of their sum.
    #[export(range = (0.001, 1.0, 0.001))]
    #[var(get, set)]
    blend: PhantomVar<f64>,

    /// The collision layers whose ships it pulls. With all of them on, it pulls every ship.
    #[export(flags_2d_physics)]
    #[var(get, set)]
    collision_mask: PhantomVar<i64>,

    /// Switches the world's default gravity and damping off while the field is in it. Either one
    /// would end every orbit.
    #[export]
    #[var(get, set)]
    replace_default_gravity: PhantomVar<bool>,

    /// What moves the celestial bodies. One of the `MOTION_` constants.
    #[export(enum = (Rails, NBody))]
    #[var(get, set)]
    motion: PhantomVar<i64>,

    /// The fixed step of `MOTION_N_BODY`. With 0, it is a 2,000th of the quickest orbit.
    #[export(range = (0.0, 100.0, 0.001, or_greater, suffix = "s"))]
    #[var(get, set)]
    n_body_step: PhantomVar<f64>,

    /// The system's seconds for each second of the game. Coasting ships follow their predicted
    /// paths. It drops to 1 by itself two seconds before any ship meets the ground or the air.
    #[export(range = (1.0, 100000.0, 0.1, exp))]
    #[var(get, set)]
    time_warp: PhantomVar<f64>,

    /// The system's clock. Writing it moves the celestial bodies to that moment, but not the ships.
    #[export(range = (0.0, 3600.0, 0.01, or_less, or_greater, suffix = "s"))]
    #[var(get, set)]
    time: PhantomVar<f64>,

    /// The node that the origin and `anchor` follow by themselves: the player, or the camera. Near
    /// the ground its planet is held still; in flight the frame goes along with it.
    #[export_group(name = "Frame")]
    #[export]
    #[var(get, set)]
    focus: PhantomVar<Option<Gd<Node2D>>>,

    /// The body that is held still at the origin, while all else moves round it. With a `focus`, it
    /// reads as the body that has been landed on. A change takes effect at the next tick, or at once
    /// before the first.
    #[export]
    #[var(get, set)]
    anchor: PhantomVar<Option<Gd<GravityBody2D>>>,

    /// Holds the anchor's spin too, and adds the centrifugal and Coriolis forces. What lies on its
    /// ground can then sleep.
    #[export]
    #[var(get, set)]
    anchor_rotates: PhantomVar<bool>,

    /// How far the focus may stray from the origin before that is shifted to it. In flight the frame
    /// also catches up when the focus gains a tenth of this a second.
    #[export(range = (10.0, 100000.0, 1.0, or_greater, suffix = "px"))]
    #[var(get, set)]
    shift_distance: PhantomVar<f64>,

    /// With an anchor or a focus, ships farther than this from the origin coast or rest in 64 bits.
    /// It counts as at least four times `shift_distance`.
    #[export(range = (100.0, 10000000.0, 1.0, or_greater, suffix = "px"))]
    #[var(get, set)]
    far_distance: PhantomVar<f64>,
}

super::api::bind_members!(
    CozyGravityField2D,
    D2,
    Vector2,
    RigidBody2D,
    GravityBody2D,
    CozyTrajectory2D,
    Node2D,
    Transform2D
);

#[godot_api]
impl INode2D for CozyGravityField2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        if let Some(post_lookout) = self.field.notify(what) {
            post_lookout(self.base_mut().upcast_mut());
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.field.hide_if_inapplicable(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.field.warnings()
    }
}

/// Moves the `GravityBody3D` nodes of its world, and pulls every `RigidBody3D` in it.
///
/// Add one to a scene, anywhere. Rigid bodies need no script or marker, and may come and go at any
/// time. Start one on an orbit with `put_in_orbit`.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct CozyGravityField3D {
    #[init(val = Field::new(&base.to_init_gd()))]
    field: Field<D3>,
    base: Base<Node3D>,

    /// How the pulls of the bodies combine. One of the `MODE_` constants.
    #[export(enum = (Nearest, Summed))]
    #[var(get, set)]
    mode: PhantomVar<i64>,

    /// How gradually one body hands a ship over to the next. Two bodies share a point while its
    /// heights above them differ by less than this fraction of their sum.
    #[export(range = (0.001, 1.0, 0.001))]
    #[var(get, set)]
    blend: PhantomVar<f64>,

    /// The collision layers whose ships it pulls. With all of them on, it pulls every ship.
    #[export(flags_3d_physics)]
    #[var(get, set)]
    collision_mask: PhantomVar<i64>,

    /// Switches the world's default gravity and damping off while the field is in it. Either one
    /// would end every orbit.
    #[export]
    #[var(get, set)]
    replace_default_gravity: PhantomVar<bool>,

    /// What moves the celestial bodies. One of the `MOTION_` constants.
    #[export(enum = (Rails, NBody))]
    #[var(get, set)]
    motion: PhantomVar<i64>,

    /// The fixed step of `MOTION_N_BODY`. With 0, it is a 2,000th of the quickest orbit.
    #[export(range = (0.0, 100.0, 0.001, or_greater, suffix = "s"))]
    #[var(get, set)]
    n_body_step: PhantomVar<f64>,

    /// The system's seconds for each second of the game. Coasting ships follow their predicted
    /// paths. It drops to 1 by itself two seconds before any ship meets the ground or the air.
    #[export(range = (1.0, 100000.0, 0.1, exp))]
    #[var(get, set)]
    time_warp: PhantomVar<f64>,

    /// The system's clock. Writing it moves the celestial bodies to that moment, but not the ships.
    #[export(range = (0.0, 3600.0, 0.01, or_less, or_greater, suffix = "s"))]
    #[var(get, set)]
    time: PhantomVar<f64>,

    /// The node that the origin and `anchor` follow by themselves: the player, or the camera. Near
    /// the ground its planet is held still; in flight the frame goes along with it.
    #[export_group(name = "Frame")]
    #[export]
    #[var(get, set)]
    focus: PhantomVar<Option<Gd<Node3D>>>,

    /// The body that is held still at the origin, while all else moves round it. With a `focus`, it
    /// reads as the body that has been landed on. A change takes effect at the next tick, or at once
    /// before the first.
    #[export]
    #[var(get, set)]
    anchor: PhantomVar<Option<Gd<GravityBody3D>>>,

    /// Holds the anchor's spin too, and adds the centrifugal and Coriolis forces. What lies on its
    /// ground can then sleep.
    #[export]
    #[var(get, set)]
    anchor_rotates: PhantomVar<bool>,

    /// How far the focus may stray from the origin before that is shifted to it. In flight the frame
    /// also catches up when the focus gains a tenth of this a second.
    #[export(range = (10.0, 5000.0, 1.0, or_greater, suffix = "m"))]
    #[var(get, set)]
    shift_distance: PhantomVar<f64>,

    /// With an anchor or a focus, ships farther than this from the origin coast or rest in 64 bits.
    /// It counts as at least four times `shift_distance`.
    #[export(range = (100.0, 1000000.0, 1.0, or_greater, suffix = "m"))]
    #[var(get, set)]
    far_distance: PhantomVar<f64>,
}

super::api::bind_members!(
    CozyGravityField3D,
    D3,
    Vector3,
    RigidBody3D,
    GravityBody3D,
    CozyTrajectory3D,
    Node3D,
    Transform3D
);

#[godot_api]
impl INode3D for CozyGravityField3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        if let Some(post_lookout) = self.field.notify(what) {
            post_lookout(self.base_mut().upcast_mut());
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.field.hide_if_inapplicable(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.field.warnings()
    }
}
