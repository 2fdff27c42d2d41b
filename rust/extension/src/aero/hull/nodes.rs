//! The two hulls as the inspector shows them, each with its own units.

use super::HullNodeSettings;
use cozy_physics_core::Limits;
use cozy_physics_core::aero::Solid;
use godot::classes::Mesh;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::engine::{D2, D3, Dimension, report};
use crate::member::Member;

/// Gives a body drag and buoyancy: it falls at terminal speed, floats, rights itself, or rises like
/// an airship.
///
/// Put it under a `RigidBody2D` or a `CharacterBody2D`. It takes its form from the body's collision
/// shapes, each with a depth into the screen.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct FluidHull2D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D2, HullNodeSettings>,
    custom: PackedVector2Array,
    base: Base<Node2D>,

    /// With 0, the body weighs its mass and displaces its form. Otherwise it displaces its mass
    /// over this, whatever its form: it floats in water below 1000, and in air below 1.2. It may
    /// change in flight. On a character, 0 is a swimmer's 950.
    #[export(range = (0.0, 2000.0, 0.001, or_greater, suffix = "kg/m³"))]
    #[var(get, set)]
    density: PhantomVar<f64>,

    /// Where it takes its form from. One of the `FORM_` constants.
    #[export(enum = (Shapes, Ellipsoid, Custom))]
    #[var(get, set)]
    form: PhantomVar<i64>,

    /// The box that the ellipse just fits in, round this node.
    #[export]
    #[var(get, set)]
    size: PhantomVar<Vector2>,

    /// The custom form, round this node: an outline of up to 5,000 points that does not cross
    /// itself.
    #[export]
    #[var(get, set)]
    polygon: PhantomVar<PackedVector2Array>,

    /// How far its form reaches into the screen.
    #[export(range = (0.01, 1000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    depth: PhantomVar<f64>,

    /// Its drag coefficient in every direction. With 0, each shape has its own for each direction.
    #[export_group(name = "Drag")]
    #[export(range = (0.0, 2.0, 0.001, or_greater))]
    #[var(get, set)]
    drag_coefficient: PhantomVar<f64>,

    /// The area that the coefficient is for. With 0, it is the silhouette in each direction.
    #[export(range = (0.0, 100000.0, 0.01, or_greater, suffix = "px²"))]
    #[var(get, set)]
    reference_area: PhantomVar<f64>,

    /// Multiplies the drag along each axis of this node. About 0.1 along the keel makes a boat of a
    /// box.
    #[export]
    #[var(get, set)]
    drag_scale: PhantomVar<Vector2>,

    /// Multiplies the drag on turning that its form gives.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[var(get, set)]
    angular_drag: PhantomVar<f64>,

    /// How fast its bobbing and rocking die away, on top of drag. At 1 it does not bob at all.
    #[export(range = (0.0, 1.0, 0.01, or_greater))]
    #[var(get, set)]
    bob_damping: PhantomVar<f64>,

    /// The mass of the `CharacterBody2D` that it is on, which has none of its own. Among several
    /// wings and hulls, the greatest counts.
    #[export_group(name = "Character")]
    #[export(range = (0.1, 200.0, 0.1, or_greater, suffix = "kg"))]
    #[var(get, set)]
    character_mass: PhantomVar<f64>,
}

super::api::bind_members!(FluidHull2D, D2, Vector2 [
    get_depth / set_depth: f64 => depth,
]
    #[func]
    fn get_size(&self) -> Vector2 {
        D2::narrow(self.member.settings.size)
    }

    #[func]
    fn set_size(&mut self, value: Vector2) {
        self.member.set(|plan| plan.size = D2::widen(value).with_z(1.0));
    }

    #[func]
    fn get_drag_scale(&self) -> Vector2 {
        D2::narrow(self.member.settings.settings.drag_scale)
    }

    #[func]
    fn set_drag_scale(&mut self, value: Vector2) {
        self.member.set(|plan| plan.settings.drag_scale = D2::widen(value).with_z(1.0));
    }

    #[func]
    fn get_polygon(&self) -> PackedVector2Array {
        self.custom.clone()
    }

    #[func]
    fn set_polygon(&mut self, value: PackedVector2Array) {
        let corners: Vec<_> = value.as_slice().iter().map(|&it| D2::widen(it).truncate()).collect();
        let check = |it: &glam::DVec2| Limits::COORDINATE.check_each("polygon", it.extend(0.0));
        let checked = corners.iter().try_for_each(|corner| check(corner).map(drop));
        if report::or_error(self.member.id(), checked).is_some() {
            self.member.set(|plan| plan.polygon = Some(Solid::polygon(&corners, 1.0)));
            self.custom = value;
        }
    }
);

#[godot_api]
impl INode2D for FluidHull2D {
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

/// Gives a body drag and buoyancy: it falls at terminal speed, floats, rights itself, or rises like
/// an airship.
///
/// Put it under a `RigidBody3D` or a `CharacterBody3D`. It takes its form from the body's collision
/// shapes.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct FluidHull3D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D3, HullNodeSettings>,
    custom: Option<Gd<Mesh>>,
    base: Base<Node3D>,

    /// With 0, the body weighs its mass and displaces its form. Otherwise it displaces its mass
    /// over this, whatever its form: it floats in water below 1000, and in air below 1.2. It may
    /// change in flight. On a character, 0 is a swimmer's 950.
    #[export(range = (0.0, 2000.0, 0.001, or_greater, suffix = "kg/m³"))]
    #[var(get, set)]
    density: PhantomVar<f64>,

    /// Where it takes its form from. One of the `FORM_` constants.
    #[export(enum = (Shapes, Ellipsoid, Custom))]
    #[var(get, set)]
    form: PhantomVar<i64>,

    /// The box that the ellipsoid just fits in, round this node.
    #[export]
    #[var(get, set)]
    size: PhantomVar<Vector3>,

    /// The custom form, round this node: a closed mesh of up to 20,000 triangles. Fewer are faster.
    #[export]
    #[var(get, set)]
    mesh: PhantomVar<Option<Gd<Mesh>>>,

    /// Its drag coefficient in every direction. With 0, each shape has its own for each direction.
    #[export_group(name = "Drag")]
    #[export(range = (0.0, 2.0, 0.001, or_greater))]
    #[var(get, set)]
    drag_coefficient: PhantomVar<f64>,

    /// The area that the coefficient is for. With 0, it is the silhouette in each direction.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m²"))]
    #[var(get, set)]
    reference_area: PhantomVar<f64>,

    /// Multiplies the drag along each axis of this node. About 0.1 along the keel makes a boat of a
    /// box.
    #[export]
    #[var(get, set)]
    drag_scale: PhantomVar<Vector3>,

    /// Multiplies the drag on turning that its form gives.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[var(get, set)]
    angular_drag: PhantomVar<f64>,

    /// How fast its bobbing and rocking die away, on top of drag. At 1 it does not bob at all.
    #[export(range = (0.0, 1.0, 0.01, or_greater))]
    #[var(get, set)]
    bob_damping: PhantomVar<f64>,

    /// The mass of the `CharacterBody3D` that it is on, which has none of its own. Among several
    /// wings and hulls, the greatest counts.
    #[export_group(name = "Character")]
    #[export(range = (0.1, 200.0, 0.1, or_greater, suffix = "kg"))]
    #[var(get, set)]
    character_mass: PhantomVar<f64>,
}

super::api::bind_members!(FluidHull3D, D3, Vector3 [
    get_size / set_size: Vector3 => size,
    get_drag_scale / set_drag_scale: Vector3 => settings.drag_scale,
]
    #[func]
    fn get_mesh(&self) -> Option<Gd<Mesh>> {
        self.custom.clone()
    }

    #[func]
    fn set_mesh(&mut self, value: Option<Gd<Mesh>>) {
        self.member.set(|plan| plan.mesh = value.as_ref().map(Gd::instance_id));
        self.custom = value;
    }
);

#[godot_api]
impl INode3D for FluidHull3D {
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
