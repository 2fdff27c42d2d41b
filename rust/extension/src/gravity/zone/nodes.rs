//! The two gravity zones as the inspector shows them, each with its own units.

use cozy_physics_core::gravity::Zone;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{Curve2D, Curve3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::engine::{D2, D3};
use crate::member::Member;

/// A shape in which gravity is replaced or added to: a room, a ship's deck, a little world or a
/// hollow one.
///
/// It moves, turns and scales with its node, and rides the planet or the ship that it is under. A
/// ship does not feel its own zones. It needs a `CozyGravityField2D`, and it neither draws nor
/// collides.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct GravityZone2D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D2, Zone>,
    kept_curve: Option<Gd<Curve2D>>,
    base: Base<Node2D>,

    /// Which way it pulls. One of the `PULL_` constants.
    #[export(enum = (Direction, Toward, Outward, Spin))]
    #[var(get, set)]
    pull: PhantomVar<i64>,

    /// Down, in the node's own axes. Its length does not count.
    #[export]
    #[var(get, set)]
    direction: PhantomVar<Vector2>,

    /// The acceleration. Negative turns it round.
    #[export(range = (0.0, 3000.0, 0.01, or_less, or_greater, suffix = "px/s²"))]
    #[var(get, set)]
    strength: PhantomVar<f64>,

    /// How far outside its shape it pulls with its full strength.
    #[export(range = (0.0, 10000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    reach: PhantomVar<f64>,

    /// The width of the edge over which it fades. The edge lies outside where it has its full
    /// strength.
    #[export(range = (0.0, 10000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    softness: PhantomVar<f64>,

    /// A zone acts after those of lower priority. Of equal priority, those that replace are averaged,
    /// and then the others are added.
    #[export(range = (-100.0, 100.0, 1.0, or_less, or_greater))]
    #[var(get, set)]
    priority: PhantomVar<i64>,

    /// Whether it takes the place of the planets' pull and of lower zones, or adds to them.
    #[export]
    #[var(get, set)]
    replaces: PhantomVar<bool>,

    /// Its form. One of the `SHAPE_` constants.
    #[export_group(name = "Shape")]
    #[export(enum = (Box, Ball, Capsule, Cylinder, Torus, Path))]
    #[var(get, set)]
    shape: PhantomVar<i64>,

    /// The whole width of the box along each axis.
    #[export]
    #[var(get, set)]
    size: PhantomVar<Vector2>,

    /// Of the ball, the capsule, the cylinder or the tube.
    #[export(range = (0.01, 10000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    radius: PhantomVar<f64>,

    /// The whole length of the capsule or the cylinder.
    #[export(range = (0.0, 10000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    height: PhantomVar<f64>,

    /// From the middle of the torus to the middle of its tube.
    #[export(range = (0.0, 10000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    ring_radius: PhantomVar<f64>,

    /// The middle of the tube, in the node's own coordinates. It may be cut into at most 1,023
    /// straight pieces.
    #[export]
    #[var(get, set)]
    curve: PhantomVar<Option<Gd<Curve2D>>>,
}

super::api::bind_members!(GravityZone2D, Vector2, Curve2D);

#[godot_api]
impl INode2D for GravityZone2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.member.notify(what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.member.hide_if_inapplicable(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        super::warnings(&self.member)
    }
}

/// A shape in which gravity is replaced or added to: a room, a ship's deck, a little world or a
/// hollow one.
///
/// It moves, turns and scales with its node, and rides the planet or the ship that it is under. A
/// ship does not feel its own zones. It needs a `CozyGravityField3D`, and it neither draws nor
/// collides.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct GravityZone3D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D3, Zone>,
    kept_curve: Option<Gd<Curve3D>>,
    base: Base<Node3D>,

    /// Which way it pulls. One of the `PULL_` constants.
    #[export(enum = (Direction, Toward, Outward, Spin))]
    #[var(get, set)]
    pull: PhantomVar<i64>,

    /// Down, in the node's own axes. Its length does not count.
    #[export]
    #[var(get, set)]
    direction: PhantomVar<Vector3>,

    /// The acceleration. Negative turns it round.
    #[export(range = (0.0, 30.0, 0.01, or_less, or_greater, suffix = "m/s²"))]
    #[var(get, set)]
    strength: PhantomVar<f64>,

    /// How far outside its shape it pulls with its full strength.
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    reach: PhantomVar<f64>,

    /// The width of the edge over which it fades. The edge lies outside where it has its full
    /// strength.
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    softness: PhantomVar<f64>,

    /// A zone acts after those of lower priority. Of equal priority, those that replace are averaged,
    /// and then the others are added.
    #[export(range = (-100.0, 100.0, 1.0, or_less, or_greater))]
    #[var(get, set)]
    priority: PhantomVar<i64>,

    /// Whether it takes the place of the planets' pull and of lower zones, or adds to them.
    #[export]
    #[var(get, set)]
    replaces: PhantomVar<bool>,

    /// Its form. One of the `SHAPE_` constants.
    #[export_group(name = "Shape")]
    #[export(enum = (Box, Ball, Capsule, Cylinder, Torus, Path))]
    #[var(get, set)]
    shape: PhantomVar<i64>,

    /// The whole width of the box along each axis.
    #[export]
    #[var(get, set)]
    size: PhantomVar<Vector3>,

    /// Of the ball, the capsule, the cylinder or the tube.
    #[export(range = (0.01, 100.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    radius: PhantomVar<f64>,

    /// The whole length of the capsule or the cylinder.
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    height: PhantomVar<f64>,

    /// From the middle of the torus to the middle of its tube.
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    ring_radius: PhantomVar<f64>,

    /// The middle of the tube, in the node's own coordinates. It may be cut into at most 1,023
    /// straight pieces.
    #[export]
    #[var(get, set)]
    curve: PhantomVar<Option<Gd<Curve3D>>>,
}

super::api::bind_members!(GravityZone3D, Vector3, Curve3D);

#[godot_api]
impl INode3D for GravityZone3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.member.notify(what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.member.hide_if_inapplicable(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        super::warnings(&self.member)
    }
}
