//! `FluidHull2D` and `FluidHull3D`.

use cozy_physics_core::aero::{HullSettings, SIZE, Solid};
use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;
use godot::classes::Mesh;
use godot::prelude::*;

use super::CHARACTER_MASS;
use crate::engine::{Dimension, report};
use crate::nodes::class::*;
use crate::systems::aero::{HullForm, HullNodeSettings, PartSettings};
use crate::world::World;

/// Gives a body drag and buoyancy: it falls at terminal speed, floats, rights itself, or rises like
/// an airship.
///
/// Put it under a `RigidBody{N}D` or a `CharacterBody{N}D`. It takes its form from the body's
/// collision {shapes, each with a depth into the screen.|shapes.}
#[class(settings = HullNodeSettings)]
pub struct FluidHull<D: Dimension> {
    /// With 0, the body weighs its mass and displaces its form. Otherwise it displaces its mass
    /// over this, whatever its form: it floats in water below 1000, and in air below 1.2. It may
    /// change in flight. On a character, 0 is a swimmer's 950.
    #[export(range = (0.0, 2000.0, 0.001, or_greater, suffix = "kg/m³"))]
    #[setting(settings.density)]
    density: f64,

    /// Where it takes its form from. One of the `FORM_` constants.
    #[export(enum = (Shapes, Ellipsoid, Custom))]
    form: i64,

    /// The box that the {ellipse|ellipsoid} just fits in, round this node.
    #[export]
    #[accessors(set)]
    size: D::Vector,

    /// The custom form, round this node: an outline of up to 5,000 points that does not cross
    /// itself.
    #[only(D2)]
    #[export]
    #[accessors(get, set)]
    polygon: PackedVector2Array,

    /// How far its form reaches into the screen.
    #[only(D2)]
    #[export(range = (0.01, 1000.0, 0.01, or_greater, suffix = "px"))]
    depth: f64,

    /// The custom form, round this node: a mesh of up to 20,000 triangles. Fewer are faster. An open deck
    /// counts as closed.
    #[only(D3)]
    #[export]
    #[accessors(get, set)]
    mesh: Option<Gd<Mesh>>,

    #[export_group(name = "Drag")]
    /// Its drag coefficient in every direction. With 0, each shape has its own for each direction.
    #[export(range = (0.0, 2.0, 0.001, or_greater))]
    #[setting(settings.drag_coefficient)]
    drag_coefficient: f64,

    /// The area that the coefficient is for. With 0, it is the silhouette in each direction.
    #[export(range = (0.0, dim!(100000.0, 10.0), 0.01, or_greater, suffix = "{length}²"))]
    #[setting(settings.reference_area)]
    reference_area: f64,

    /// Multiplies the drag along each axis of this node. About 0.1 along the keel makes a boat of a
    /// box.
    #[export]
    #[accessors(get, set)]
    drag_scale: D::Vector,

    /// Multiplies the drag on turning that its form gives.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[setting(settings.angular_drag)]
    angular_drag: f64,

    /// How fast its bobbing and rocking die away, on top of drag. At 1 it does not bob at all.
    #[export(range = (0.0, 1.0, 0.01, or_greater))]
    #[setting(settings.bob_damping)]
    bob_damping: f64,

    /// How much its spin bends its path, as it does a ball's. 1 is the real amount.
    #[export(range = (0.0, 2.0, 0.01, or_greater))]
    #[setting(settings.spin_lift)]
    spin_lift: f64,
    /// How much of the fluid it must set moving when it accelerates. 1 is the real amount, which calms
    /// a light buoy or an airship.
    #[export(range = (0.0, 2.0, 0.01, or_greater))]
    #[setting(settings.added_mass)]
    added_mass: f64,

    /// How much its own waves hold it back near its hull speed, which is 1.25 m/s times the square
    /// root of its length in metres. 1 is the real amount.
    #[export(range = (0.0, 2.0, 0.01, or_greater))]
    #[setting(settings.wave_drag)]
    wave_drag: f64,

    /// The radius of its nose, for `get_heat_flux`. With 0, it is that of a ball of its volume.
    #[export(range = (0.0, dim!(1000.0, 10.0), 0.001, or_greater, suffix = "{length}"))]
    #[setting(settings.nose_radius)]
    nose_radius: f64,

    #[export_group(name = "Character")]
    /// The mass of the `CharacterBody{N}D` that it is on, which has none of its own. Among several
    /// wings and hulls, the greatest counts.
    #[export(range = (0.1, 200.0, 0.1, or_greater, suffix = "kg"))]
    character_mass: f64,

    /// Emitted when it touches water after being dry: at this global `point` of the surface, with this
    /// `speed` through the water. One that starts in water does not emit it.
    #[signal]
    entered_water: fn(point: D::Vector, speed: f64),

    /// Emitted when it has been in water, and no part of it is any longer.
    #[signal]
    exited_water: fn(),

    custom_polygon: Locked<PackedVector2Array>,
    custom_mesh: Locked<Option<Gd<Mesh>>>,
}

#[methods]
impl<D: Dimension> FluidHull<D> {
    /// The body's enabled collision shapes. Where they overlap, the volume counts twice.
    #[constant]
    const FORM_SHAPES: HullForm = HullForm::Shapes;
    /// An ellipsoid of `size`, such as an airship's envelope. In 2D, an ellipse.
    #[constant]
    const FORM_ELLIPSOID: HullForm = HullForm::Ellipsoid;
    /// Its own `mesh`, or in 2D its own `polygon`.
    #[constant]
    const FORM_CUSTOM: HullForm = HullForm::Custom;

    /// The share of its volume that is under water, from 0 to 1.
    #[func]
    fn get_submerged_fraction(&self) -> f64 {
        let fraction = self.ask("get_submerged_fraction", |world| {
            let (environment, aero_bodies) = world.environment_and_aero_bodies();
            aero_bodies.submerged_fraction(self.id(), environment)
        });
        fraction.unwrap_or_default()
    }

    /// The heat that the air gives its nose, in W/m². A capsule that returns from orbit meets about
    /// a million. It does nothing to the body: use it for glow and damage.
    #[func]
    fn get_heat_flux(&self) -> f64 {
        let flux = self.ask("get_heat_flux", |world| {
            let lag = world.velocity_lag();
            let (environment, aero_bodies) = world.environment_and_aero_bodies();
            aero_bodies.heat_flux(self.id(), environment, lag)
        });
        flux.unwrap_or_default()
    }

    fn set_size(&self, size: D::Vector) {
        self.edit(|hull| hull.size = dim!(D::widen(size).with_z(1.0), D::widen(size)));
    }

    fn get_drag_scale(&self) -> D::Vector {
        D::narrow(self.read(|hull| hull.settings.drag_scale))
    }

    fn set_drag_scale(&self, scale: D::Vector) {
        let scale = dim!(D::widen(scale).with_z(1.0), D::widen(scale));
        self.edit(|hull| hull.settings.drag_scale = scale);
    }

    #[only(D2)]
    fn get_polygon(&self) -> PackedVector2Array {
        self.custom_polygon.get()
    }

    #[only(D2)]
    fn set_polygon(&self, polygon: PackedVector2Array) {
        let check =
            |&it| Limits::COORDINATE.check_each("polygon", D::widen(it)).map(DVec3::truncate);
        let corners: Result<Vec<_>, _> = polygon.as_slice().iter().map(check).collect();
        if let Some(corners) = report::or_error(self.id(), corners) {
            self.custom_polygon.replace(polygon);
            self.edit(|hull| hull.polygon = Some(Solid::polygon(&corners, 1.0)));
        }
    }

    #[only(D3)]
    fn get_mesh(&self) -> Option<Gd<Mesh>> {
        self.custom_mesh.get()
    }

    #[only(D3)]
    fn set_mesh(&self, mesh: Option<Gd<Mesh>>) {
        let id = mesh.as_ref().map(Gd::instance_id);
        self.edit(|hull| hull.mesh = id);
        self.custom_mesh.replace(mesh);
    }
}

impl<D: Dimension> NodeKind<D> for FluidHull<D> {
    super::aero_hooks!();

    fn defaults() -> HullNodeSettings {
        let units_per_meter = default_units_per_meter::<D>();
        HullNodeSettings {
            settings: HullSettings::default(),
            form: HullForm::Shapes,
            size: DVec3::splat(units_per_meter),
            mesh: None,
            polygon: None,
            depth: units_per_meter,
            character_mass: 80.0,
        }
    }

    fn validate(hull: &HullNodeSettings) -> Result<(), OutOfRange> {
        hull.settings.validate()?;
        SIZE.check_each("size", hull.size)?;
        SIZE.check("depth", hull.depth)?;
        CHARACTER_MASS.check("character_mass", hull.character_mass).map(drop)
    }

    fn update(&self, world: &mut World<D>) {
        world.aero_bodies_mut().put(self.handle(), PartSettings::Hull(self.settings()));
    }

    fn is_unused(&self, hull: &HullNodeSettings, property: &str) -> bool {
        match property {
            "size" => hull.form != HullForm::Ellipsoid,
            "mesh" | "polygon" => hull.form != HullForm::Custom,
            "character_mass" => super::is_on_ship(self),
            _ => false,
        }
    }
}
