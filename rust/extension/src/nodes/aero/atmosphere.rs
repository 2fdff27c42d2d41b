//! `FluidAtmosphere2D` and `FluidAtmosphere3D`.

use cozy_physics_core::OutOfRange;
use cozy_physics_core::aero::{Atmosphere, AtmosphereModel};
use glam::DVec3;
use godot::prelude::*;

use super::about_nodes::NodePlace;
use super::sky::{Sky, SkyLook};
use crate::engine::{Dimension, Guarded, report, threads};
use crate::nodes::class::*;
use crate::systems::aero::WindFunction;
use crate::world::World;

/// Air that thins with height, with wind and gusts.
///
/// Under a `GravityBody{N}D` it wraps that body, and moves and turns with it. Anywhere else it is
/// flat, and height counts up from this node. Where two overlap, the denser counts. A world with no
/// atmosphere and no gravity field has still air of 1.225 kg/m³ everywhere.
#[class(settings = Atmosphere)]
pub struct FluidAtmosphere<D: Dimension> {
    /// How it thins with height. One of the `MODEL_` constants.
    #[export(enum = (Standard, Exponential, Uniform))]
    model: i64,

    /// Its density on the ground, in every model.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "kg/m³"))]
    density: f64,

    /// The climb over which its density falls to 37 %.
    #[export(range = (0.01, dim!(2000000.0, 20000.0), 0.01, or_greater, suffix = "{length}"))]
    scale_height: f64,

    /// Above this there is vacuum. With 0, that is half its planet's radius, or nowhere if it is
    /// flat.
    #[export(range = (0.0, dim!(2000000.0, 20000.0), 0.01, or_greater, suffix = "{length}"))]
    height: f64,

    /// Its steady velocity over the ground, in {length}/s. On a planet it is {as on a flat screen:
    /// +X is the way that the planet turns, and −Y is up.|(east, up, south), east being the way
    /// that the planet turns.}
    #[export]
    wind: D::Vector,

    /// Has the wind rise over slopes that face it, and sink behind them. It casts five rays for each
    /// body on each tick.
    #[export]
    ridge_lift: bool,

    /// The wind has its full speed this far above the ground, and less below. With 0, it has its full
    /// speed everywhere. It casts a ray for each body on each tick.
    #[export(range = (0.0, dim!(50000.0, 500.0), 0.01, or_greater, suffix = "{length}"))]
    shear_height: f64,

    /// Your own wind: `func(point: Vector{N}, time: float) -> Vector{N}` gives a global velocity that is
    /// added at the global `point`. It is called once a tick for each body in this air.
    #[var]
    #[accessors(get, set)]
    wind_function: Callable,

    /// Makes wings and hulls feel their Mach number: drag rises near the speed of sound, and lift
    /// changes and moves aft.
    #[export]
    compressible: bool,
    /// With 0, it is Earth's: 340 m/s, and less up high in the standard model.
    #[export(range = (0.0, dim!(100000.0, 1000.0), 0.01, or_greater, suffix = "{length}/s"))]
    speed_of_sound: f64,

    #[export_group(name = "Gusts", prefix = "gust_")]
    /// The typical speed of the gusts that are added to the wind.
    #[export(range = (0.0, dim!(1000.0, 10.0), 0.01, or_greater, suffix = "{length}/s"))]
    gust_strength: f64,

    /// The width of a typical gust. Those as small as a wing rock it.
    #[export(range = (0.01, dim!(50000.0, 500.0), 0.01, or_greater, suffix = "{length}"))]
    gust_size: f64,

    /// The same seed gives the same gusts at the same place and time.
    #[export]
    gust_seed: i64,

    #[export_group(name = "Picture")]
    /// Draws the air: a sky and haze from the ground, and a halo from space.
    #[only(D3)]
    #[export]
    #[accessors(get, set)]
    draw_self: bool,

    /// The colour of the sky at noon. Sunsets have the opposite one.
    #[only(D3)]
    #[export(color_no_alpha)]
    #[accessors(get, set)]
    color: Color,

    /// What lights the drawn air: a `DirectionalLight3D`, or any node as a star. With null it is the scene's first
    /// directional light, or else the star that the planet orbits. With neither, it is noon everywhere.
    #[only(D3)]
    #[export]
    #[accessors(get, set)]
    sun: Option<Gd<Node3D>>,

    look: Locked<SkyLook>,
    #[init(Guarded::new(None))]
    sky: Guarded<Option<Sky>>,
    #[init(Locked::new(Callable::invalid()))]
    function: Locked<Callable>,
}

#[methods]
impl<D: Dimension> FluidAtmosphere<D> {
    /// Earth's standard atmosphere, scaled to `density`.
    #[constant]
    const MODEL_STANDARD: AtmosphereModel = AtmosphereModel::Standard;
    /// It thins by `scale_height`, which suits a small planet.
    #[constant]
    const MODEL_EXPONENTIAL: AtmosphereModel = AtmosphereModel::Exponential;
    /// It has the same density all the way up.
    #[constant]
    const MODEL_UNIFORM: AtmosphereModel = AtmosphereModel::Uniform;

    /// Its density at the global `point`, in kg/m³.
    #[func]
    fn get_density_at(&self, point: D::Vector) -> f64 {
        let density = self.ask_at("get_density_at", point, |world, point| {
            let index = world.fluids().index_of(self.id())?;
            Some(world.refresh_fluids().density_of(index, point))
        });
        density.unwrap_or_default()
    }

    /// Its global velocity at the global `point`: its planet's, its wind with all that changes that, and
    /// that of any wind zone.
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
        let id = self.id();
        let flow = self.ask_at_exact(method, point, |world, point| {
            let index = world.fluids().index_of(id)?;
            let flow = world.refresh_fluids().air_velocity(index, point);
            Some((flow + world.wind_by_ground(point), point, world.fluid_time()))
        });
        let Some((flow, point, time)) = flow else { return DVec3::ZERO };
        let function = threads::is_main().then(|| WindFunction::<D>::of(id)).flatten();
        flow + function.map(|mut it| it.wind_at(point, time)).unwrap_or_default()
    }

    fn get_wind_function(&self) -> Callable {
        self.function.get()
    }

    fn set_wind_function(&self, function: Callable) {
        self.function.replace(function);
        self.publish();
    }
}

impl<D: Dimension> FluidAtmosphere<D> {
    fn get_draw_self(&self) -> bool {
        self.look.get().draw_self
    }

    fn set_draw_self(&self, draw_self: bool) {
        self.look.with(|it| it.draw_self = draw_self);
        self.publish();
    }

    fn get_color(&self) -> Color {
        self.look.get().color
    }

    fn set_color(&self, color: Color) {
        if report::or_error(self.id(), check_color("color", color)).is_some() {
            self.look.with(|it| it.color = color);
        }
    }

    fn get_sun(&self) -> Option<Gd<Node3D>> {
        node_of(self.look.get().sun)
    }

    fn set_sun(&self, sun: Option<Gd<Node3D>>) {
        let sun = id_of(sun);
        self.look.with(|it| it.sun = sun);
    }

    fn draw(&self) -> Option<()> {
        let (look, mut node) = (self.look.get(), node_of::<Node3D>(Some(self.id()))?);
        if !look.draw_self {
            node.set_process_internal(false);
            return self.erase();
        }
        let air = self
            .with_world(|world| world.shown_air(self.id(), &self.settings()))?
            .filter(|_| node.is_visible_in_tree());
        self.sky.with(|sky| {
            *sky = sky.take().or_else(|| Sky::new(&node));
            sky.as_mut().map(|it| it.draw(air, look))
        })?
    }

    fn erase(&self) -> Option<()> {
        self.sky.with(|it| *it = None)
    }
}

impl<D: Dimension> NodeKind<D> for FluidAtmosphere<D> {
    const DRAWS_WHILE_PAUSED: bool = true;

    super::aero_hooks!(draw, erase);

    fn defaults() -> Atmosphere {
        Atmosphere::earth(default_units_per_meter::<D>())
    }

    fn validate(atmosphere: &Atmosphere) -> Result<(), OutOfRange> {
        atmosphere.validate()
    }

    fn update(&self, world: &mut World<D>) {
        let (fluids, celestials) = world.fluids_and_celestials();
        fluids.put_atmosphere(
            self.handle(),
            self.settings(),
            !self.function.get().is_null(),
            celestials,
        );
        if self.look.get().draw_self {
            self.request_frames(true);
        }
    }

    fn is_unused(&self, atmosphere: &Atmosphere, property: &str) -> bool {
        property == "scale_height" && atmosphere.model != AtmosphereModel::Exponential
            || property == "speed_of_sound" && !atmosphere.compressible
    }
}
