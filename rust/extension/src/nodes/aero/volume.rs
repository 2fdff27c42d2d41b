//! `FluidVolume2D` and `FluidVolume3D`.

use cozy_physics_core::Limits;
use cozy_physics_core::OutOfRange;
use cozy_physics_core::aero::{RiverCourse, WaterVolume};
use glam::DVec3;
use godot::classes::ShaderMaterial;
use godot::prelude::*;

use super::about_nodes::NodePlace;
use super::water_picture::Water;
use super::waves::FluidWaves;
use crate::engine::Dimension;
use crate::nodes::class::*;
use crate::systems::aero::{VolumeSettings, WaterLook};
use crate::world::World;

/// A lake, a pool, a tank or a river. With `is_dry`, it is a hold or a cave that water stays out of.
///
/// It is a box whose top is the surface, with this node in the middle of that. It moves, leans and
/// scales with its node, and rides the planet or the ship that it is under. That ship does not float in it.
#[class(settings = VolumeSettings)]
pub struct FluidVolume<D: Dimension> {
    /// The size of the box, in {length}. A river {has its depth in Y|has its width in X and its depth in Y}.
    #[export]
    #[accessors(get, set)]
    size: D::Vector,

    /// Makes it hold no water, and keep out any ocean and any larger volume.
    #[export]
    #[setting(volume.is_dry)]
    is_dry: bool,

    /// Fresh water has 1000, and the sea 1025.
    #[export(range = (0.0, 2000.0, 0.001, or_greater, suffix = "kg/m³"))]
    #[setting(volume.density)]
    density: f64,

    /// The water's velocity in this node's axes, in {length}/s.
    #[export]
    #[setting(volume.current)]
    current: D::Vector,

    /// Its waves, from a wind or a list. Null is a calm. A river has none.
    #[export]
    #[accessors(get, set)]
    waves: Option<Gd<FluidWaves>>,

    #[export_group(name = "River")]
    /// Makes it a river, whose surface follows this line in the node's coordinates. To draw one, share
    /// the curve of a `Path{N}D` that is at the same place.
    #[export]
    #[accessors(get, set)]
    curve: Option<Gd<D::Curve>>,

    /// The speed of the water along `curve`, from its first point to its last.
    #[export(range = (0.0, dim!(1000.0, 10.0), 0.01, or_less, or_greater, suffix = "{length}/s"))]
    #[setting(volume.river_speed)]
    river_speed: f64,

    #[export_group(name = "Picture")]
    /// Draws the water, with its waves.
    #[export]
    #[setting(look.draw_self)]
    draw_self: bool,

    /// The colour that it draws itself in.
    #[export]
    #[setting(look.color)]
    color: Color,

    /// Your own water shader, which includes `shaders/waves.gdshaderinc`. On each frame it is given
    /// the waves. With `draw_self` it replaces the built-in look; otherwise put it on a mesh of your own.
    #[export]
    #[accessors(get, set)]
    water_material: Option<Gd<ShaderMaterial>>,

    #[init(Water::new::<D>(&node.clone().upcast()))]
    water: Water,

    curve_resource: Locked<Option<Gd<D::Curve>>>,
}

#[methods]
impl<D: Dimension> FluidVolume<D> {
    /// How far the global `point` is below the surface, waves included. It is negative above it, and
    /// `-INF` beside the volume, under it, or if it is dry.
    #[func]
    fn get_depth_at(&self, point: D::Vector) -> f64 {
        self.water_at("get_depth_at", D::widen(point)).map_or(f64::NEG_INFINITY, |it| it.0)
    }

    /// Its global velocity at the global `point`: that of what carries it, its current, and that of its
    /// waves. It is zero outside the volume.
    #[func]
    fn get_flow_at(&self, point: D::Vector) -> D::Vector {
        D::narrow(self.water_at("get_flow_at", D::widen(point)).unwrap_or_default().1)
    }

    /// As `get_depth_at`, at a `node`. Use this for what is on a `PlanetSurface2D`, where a `global_position` is
    /// no place.
    #[func]
    #[main_thread]
    fn get_depth_of(&self, node: Option<Gd<D::Spatial>>) -> f64 {
        NodePlace::of(self, "get_depth_of", node)
            .and_then(|it| self.water_at("get_depth_of", it.point))
            .map_or(f64::NEG_INFINITY, |it| it.0)
    }

    /// As `get_flow_at`, at a `node`, and in the coordinates of its `linear_velocity`. Use this for what is on a
    /// `PlanetSurface2D`, where a `global_position` is no place.
    #[func]
    #[main_thread]
    fn get_flow_of(&self, node: Option<Gd<D::Spatial>>) -> D::Vector {
        NodePlace::of(self, "get_flow_of", node)
            .and_then(|it| Some(it.own_velocity(self.water_at("get_flow_of", it.point)?.1)))
            .unwrap_or_default()
    }

    fn water_at(&self, method: &str, point: DVec3) -> Option<(f64, DVec3)> {
        self.ask_at_exact(method, point, |world, point| {
            let water = world.fluids().water_body(self.id())?;
            world.refresh_fluids().depth_and_velocity(water, point)
        })
    }

    fn get_size(&self) -> D::Vector {
        D::narrow(self.read(|it| it.volume.size))
    }

    fn set_size(&self, size: D::Vector) {
        self.edit(|it| it.volume.size = dim!(D::widen(size).with_z(1.0), D::widen(size)));
    }

    fn get_curve(&self) -> Option<Gd<D::Curve>> {
        self.curve_resource.get()
    }

    fn set_curve(&self, curve: Option<Gd<D::Curve>>) {
        self.curve_resource.watch(curve, self.id(), "_follow_curve");
        self._follow_curve();
    }

    #[func]
    fn _follow_curve(&self) {
        let curve = self.get_curve();
        // Each span gives at least one point, so a huge curve is refused before it is cut up.
        let count = curve.as_ref().map_or(0, |it| it.get_point_count() as usize);
        let points = curve.filter(|_| count <= RiverCourse::MAX_POINTS).map(|it| D::points_of(&it));
        self.try_edit(|settings| {
            let count = points.as_ref().map_or(count, Vec::len) as f64;
            Limits::between(0.0, RiverCourse::MAX_POINTS as f64)
                .check("curve: the number of points with its bends cut up", count)?;
            points
                .iter()
                .flatten()
                .try_for_each(|&it| Limits::COORDINATE.check_each("curve", it).map(drop))?;
            settings.curve = points.map(Into::into);
            Ok(())
        });
    }

    fn get_waves(&self) -> Option<Gd<FluidWaves>> {
        self.water.waves.get()
    }

    fn set_waves(&self, waves: Option<Gd<FluidWaves>>) {
        self.water.waves.watch(waves, self.id(), "_follow_waves");
        self._follow_waves();
    }

    #[func]
    fn _follow_waves(&self) {
        let waves = self.water.wave_settings();
        self.edit(|it| it.waves = waves);
    }

    fn get_water_material(&self) -> Option<Gd<ShaderMaterial>> {
        self.water.material.get()
    }

    fn set_water_material(&self, material: Option<Gd<ShaderMaterial>>) {
        self.water.material.replace(material);
        self.request_frames(true);
    }
}

impl<D: Dimension> FluidVolume<D> {
    fn draw(&self) {
        let settings = self.settings();
        self.water.draw(
            self,
            WaterLook {
                draw_self: settings.look.draw_self && !settings.volume.is_dry,
                ..settings.look
            },
            Some(&settings),
        );
    }
}

impl<D: Dimension> NodeKind<D> for FluidVolume<D> {
    const DRAWS_WHILE_PAUSED: bool = true;

    super::aero_hooks!(draw);

    fn defaults() -> VolumeSettings {
        let metre = default_units_per_meter::<D>();
        let mut volume = WaterVolume::new(DVec3::new(
            10.0 * metre,
            3.0 * metre,
            if D::AXES == 2 { 1.0 } else { 10.0 },
        ));
        volume.river_speed = 2.0 * metre;
        VolumeSettings { volume, waves: None, curve: None, look: WaterLook::default() }
    }

    fn validate(settings: &VolumeSettings) -> Result<(), OutOfRange> {
        check_color("color", settings.look.color)?;
        settings.volume.validate()
    }

    fn update(&self, world: &mut World<D>) {
        let (fluids, celestials) = world.fluids_and_celestials();
        fluids.put_volume(self.handle(), &self.settings(), celestials);
        self.request_frames(true);
    }

    fn is_unused(&self, settings: &VolumeSettings, property: &str) -> bool {
        match property {
            "size" | "is_dry" | "curve" => false,
            "waves" if settings.curve.is_some() => true,
            "river_speed" if settings.curve.is_none() => true,
            "color" if !settings.look.draw_self => true,
            _ => settings.volume.is_dry && Self::PROPERTIES.contains(&property),
        }
    }
}
