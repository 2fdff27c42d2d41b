//! `FluidOcean2D` and `FluidOcean3D`.

use cozy_physics_core::OutOfRange;
use cozy_physics_core::aero::{Ocean, WaterBody};
use glam::DVec3;
use godot::classes::ShaderMaterial;
use godot::prelude::*;

use super::about_nodes::NodePlace;
use super::water_picture::Water;
use super::waves::FluidWaves;
use crate::engine::Dimension;
use crate::nodes::class::*;
use crate::systems::aero::{OceanSettings, WaterLook, WaveFunction};
use crate::world::World;

/// Water that hulls float in and wings bite into.
///
/// Under a `GravityBody{N}D` it wraps that body, and moves and turns with it. Anywhere else it is
/// flat and endless, with its surface at this node. Where two overlap, the higher counts.
#[class(settings = OceanSettings)]
pub struct FluidOcean<D: Dimension> {
    /// The density of the water, in kg/m³. Fresh water has 1000, and the sea 1025.
    #[export(range = (0.0, 2000.0, 0.001, or_greater, suffix = "kg/m³"))]
    #[setting(ocean.density)]
    density: f64,

    /// The height of its calm surface above its planet's radius, or above this node.
    #[export(range = (
        dim!(-10000.0, -100.0), dim!(10000.0, 100.0), 0.01, or_less, or_greater, suffix = "{length}"
    ))]
    #[setting(ocean.level)]
    level: f64,

    /// Its velocity over the ground, in {length}/s. On a planet it is {as on a flat screen: +X is
    /// the way that the planet turns, and −Y is up.|(east, up, south), east being the way that the
    /// planet turns.}
    #[export]
    #[setting(ocean.current)]
    current: D::Vector,

    /// Its waves, from a wind or a list. Null is a calm.
    #[export]
    #[accessors(get, set)]
    waves: Option<Gd<FluidWaves>>,

    /// How far the waves of `wave_function` may reach above and below the calm surface. Higher
    /// bodies are spared the calls.
    #[export(range = (0.0, dim!(5000.0, 50.0), 0.01, or_greater, suffix = "{length}"))]
    #[setting(ocean.wave_reach)]
    wave_reach: f64,

    /// Further waves of your own, which cost far more than `waves`:
    /// `func(point: Vector{N}, time: float) -> float` gives their height above the global `point`, which
    /// is on the calm surface. It is called {four|six} times a tick for each shape near the water, and
    /// more for a long one. Use its `time`, and give `get_wave_time` to your shader.
    #[var]
    #[accessors(get, set)]
    wave_function: Callable,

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

    #[init(Locked::new(Callable::invalid()))]
    function: Locked<Callable>,
}

#[methods]
impl<D: Dimension> FluidOcean<D> {
    /// The moment that the waves show: the field's clock, or with no field the seconds of physics
    /// so far. Under physics interpolation, `_process` gets the moment between two ticks that is drawn.
    #[func]
    fn get_wave_time(&self) -> f64 {
        self.ask("get_wave_time", |world| world.shown_fluid_time())
    }

    /// How far the global `point` is below the surface, waves included. It is negative above it.
    #[func]
    fn get_depth_at(&self, point: D::Vector) -> f64 {
        self.depth_at("get_depth_at", D::widen(point))
    }

    /// As `get_depth_at`, at a `node`. Use this for what is on a `PlanetSurface2D`, where a `global_position` is
    /// no place.
    #[func]
    #[main_thread]
    fn get_depth_of(&self, node: Option<Gd<D::Spatial>>) -> f64 {
        NodePlace::of(self, "get_depth_of", node)
            .map_or(0.0, |it| self.depth_at("get_depth_of", it.point))
    }

    fn depth_at(&self, method: &str, point: DVec3) -> f64 {
        let id = self.id();
        let calm = self.ask_at_exact(method, point, |world, point| {
            let index = world.fluids().index_of(id)?;
            let environment = world.refresh_fluids();
            let ((calm, up), (depth, _)) = (
                environment.depth_and_up(index, point),
                environment.depth_and_velocity(WaterBody::Ocean(index), point)?,
            );
            Some((depth, point + up * calm, environment.time()))
        });
        calm.zip(WaveFunction::<D>::of(id)).map_or(0.0, |(calm, mut waves)| {
            let (depth, on_surface, time) = calm;
            depth + waves.height_at(on_surface, time)
        })
    }

    /// Its global velocity at the global `point`: its planet's, its current, and that of its `waves`.
    #[func]
    fn get_flow_at(&self, point: D::Vector) -> D::Vector {
        D::narrow(self.flow_at("get_flow_at", D::widen(point)))
    }

    /// As `get_flow_at`, at a `node`, and in the coordinates of its `linear_velocity`. Use this for what is on a
    /// `PlanetSurface2D`, where a `global_position` is no place.
    #[func]
    #[main_thread]
    fn get_flow_of(&self, node: Option<Gd<D::Spatial>>) -> D::Vector {
        NodePlace::of(self, "get_flow_of", node)
            .map(|it| it.own_velocity(self.flow_at("get_flow_of", it.point)))
            .unwrap_or_default()
    }

    fn flow_at(&self, method: &str, point: DVec3) -> DVec3 {
        let flow = self.ask_at_exact(method, point, |world, point| {
            let index = world.fluids().index_of(self.id())?;
            Some(world.refresh_fluids().water_velocity(index, point))
        });
        flow.unwrap_or_default()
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

    fn get_wave_function(&self) -> Callable {
        self.function.get()
    }

    fn set_wave_function(&self, function: Callable) {
        self.function.replace(function);
        self.publish();
    }
}

impl<D: Dimension> FluidOcean<D> {
    fn draw(&self) {
        self.water.draw(self, self.read(|it| it.look), None);
    }
}

impl<D: Dimension> NodeKind<D> for FluidOcean<D> {
    const DRAWS_WHILE_PAUSED: bool = true;

    super::aero_hooks!(draw);

    fn defaults() -> OceanSettings {
        let mut ocean = Ocean::fresh();
        ocean.wave_reach = 20.0 * default_units_per_meter::<D>();
        OceanSettings { ocean, waves: None, look: WaterLook::default() }
    }

    fn validate(settings: &OceanSettings) -> Result<(), OutOfRange> {
        check_color("color", settings.look.color)?;
        settings.ocean.validate()
    }

    fn update(&self, world: &mut World<D>) {
        let (fluids, celestials) = world.fluids_and_celestials();
        fluids.put_ocean(
            self.handle(),
            &self.settings(),
            !self.function.get().is_null(),
            celestials,
        );
        self.request_frames(true);
    }

    fn is_unused(&self, settings: &OceanSettings, property: &str) -> bool {
        property == "color" && !settings.look.draw_self
    }
}
