//! `FluidOcean2D` and `FluidOcean3D`.

use cozy_physics_core::OutOfRange;
use cozy_physics_core::aero::Ocean;
use godot::prelude::*;

use crate::engine::Dimension;
use crate::nodes::class::*;
use crate::systems::aero::Waves;
use crate::world::World;

/// Water that hulls float in and wings bite into. It draws nothing.
///
/// Under a `GravityBody{N}D` it wraps that body, and moves and turns with it. Anywhere else it is
/// flat and endless, with its surface at this node. Where two overlap, the higher counts.
#[class(settings = Ocean)]
pub struct FluidOcean<D: Dimension> {
    /// Fresh water has 1000, and the sea 1025.
    #[export(range = (0.0, 2000.0, 0.001, or_greater, suffix = "kg/m³"))]
    density: f64,

    /// The height of its calm surface above its planet's radius, or above this node.
    #[export(range = (
        dim!(-10000.0, -100.0), dim!(10000.0, 100.0), 0.01, or_less, or_greater, suffix = "{length}"
    ))]
    level: f64,

    /// Its velocity over the ground, in {length}/s. On a planet it is {as on a flat screen: +X is
    /// the way that the planet turns, and −Y is up.|(east, up, south), east being the way that the
    /// planet turns.}
    #[export]
    current: D::Vector,

    /// How far the waves of `wave_function` may reach above and below the calm surface. Higher
    /// bodies are spared the calls.
    #[export(range = (0.0, dim!(5000.0, 50.0), 0.01, or_greater, suffix = "{length}"))]
    wave_reach: f64,

    /// Your waves: `func(point: Vector{N}, time: float) -> float` gives their height above the
    /// global `point`, which is on the calm surface. It is called {four|six} times a tick for each
    /// shape near the water. Use its `time`, so that the water's own rise and fall count, and give
    /// `get_wave_time` to your shader.
    #[var]
    #[accessors(get, set)]
    wave_function: Callable,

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
        let id = self.id();
        let calm = self.ask_at("get_depth_at", point, |world, point| {
            let index = world.fluids().index_of(id)?;
            let environment = world.environment_and_aero_bodies().0;
            let (depth, up) = environment.depth_and_up(index, point);
            Some((depth, point + up * depth, environment.time()))
        });
        calm.zip(Waves::<D>::of(id)).map_or(0.0, |(calm, mut waves)| {
            let (depth, on_surface, time) = calm;
            depth + waves.height_at(on_surface, time)
        })
    }

    /// Its global velocity at the global `point`: its planet's, and its current.
    #[func]
    fn get_flow_at(&self, point: D::Vector) -> D::Vector {
        let flow = self.ask_at("get_flow_at", point, |world, point| {
            let index = world.fluids().index_of(self.id())?;
            Some(world.environment_and_aero_bodies().0.water_velocity(index, point))
        });
        D::narrow(flow.unwrap_or_default())
    }

    fn get_wave_function(&self) -> Callable {
        self.function.get()
    }

    fn set_wave_function(&self, function: Callable) {
        self.function.replace(function);
        self.publish();
    }
}

impl<D: Dimension> NodeKind<D> for FluidOcean<D> {
    super::aero_hooks!();

    fn defaults() -> Ocean {
        let mut ocean = Ocean::fresh();
        ocean.wave_reach = 20.0 * default_units_per_meter::<D>();
        ocean
    }

    fn validate(ocean: &Ocean) -> Result<(), OutOfRange> {
        ocean.validate()
    }

    fn update(&self, world: &mut World<D>) {
        let mut ocean = self.settings();
        ocean.wave_reach *= f64::from(!self.function.get().is_null());
        let (fluids, celestials) = world.fluids_and_celestials();
        fluids.put_ocean(self.handle(), ocean, celestials);
    }
}
