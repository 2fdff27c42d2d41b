//! The atmospheres, oceans and wind zones of a world.

use std::sync::Arc;

use cozy_physics_core::Limits;
use cozy_physics_core::aero::{
    Atmosphere, AtmosphereModel, FluidEnvironment, Ground, Ocean, WindZone,
};
use cozy_physics_sim::Ephemeris;
use glam::{DAffine3, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;

use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, Handle};
use crate::systems::celestials::CelestialSystem;

struct Fluid<S> {
    settings: S,
    /// The celestial body that it wraps.
    planet: Option<InstanceId>,
}

type Nodes<D, S> = IndexMap<Handle<<D as Dimension>::Spatial>, S>;

/// An index here is the fluid's number in the [`FluidEnvironment`].
pub struct Fluids<D: Dimension> {
    atmospheres: Nodes<D, Fluid<Atmosphere>>,
    oceans: Nodes<D, Fluid<Ocean>>,
    zones: Nodes<D, WindZone>,
    /// A job for the helper thread shares it, for as long as that takes.
    environment: Arc<FluidEnvironment>,
}

impl<D: Dimension> Fluids<D> {
    pub fn new() -> Self {
        let (atmospheres, oceans, zones) = Default::default();
        Self {
            atmospheres,
            oceans,
            zones,
            environment: Arc::new(FluidEnvironment::new(D::PLANE, 1.0)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.atmospheres.is_empty() && self.oceans.is_empty() && self.zones.is_empty()
    }

    /// Reads the project's scale, and returns whether it has changed.
    pub fn read_units(&mut self) -> bool {
        let units = D::units_per_meter();
        let has_changed = units != self.environment.units_per_meter();
        if has_changed {
            self.environment = Arc::new(FluidEnvironment::new(D::PLANE, units));
        }
        has_changed
    }

    pub fn put_atmosphere(
        &mut self,
        node: Handle<D::Spatial>,
        settings: Atmosphere,
        celestials: &CelestialSystem<D>,
    ) {
        put::<D, _>(&mut self.atmospheres, node, settings, celestials);
    }

    /// An ocean has waves if they have any reach.
    pub fn put_ocean(
        &mut self,
        node: Handle<D::Spatial>,
        settings: Ocean,
        celestials: &CelestialSystem<D>,
    ) {
        put::<D, _>(&mut self.oceans, node, settings, celestials);
    }

    pub fn put_zone(&mut self, node: Handle<D::Spatial>, settings: WindZone) {
        self.zones.insert(node, settings);
    }

    pub fn remove(&mut self, node: InstanceId) {
        self.atmospheres.shift_remove(&node);
        self.oceans.shift_remove(&node);
        self.zones.swap_remove(&node);
    }

    /// The number of an atmosphere or an ocean.
    pub fn index_of(&self, node: InstanceId) -> Option<usize> {
        self.atmospheres.get_index_of(&node).or_else(|| self.oceans.get_index_of(&node))
    }

    pub fn has_waves(&self) -> bool {
        self.oceans.values().any(|ocean| ocean.settings.wave_reach > 0.0)
    }

    /// The node of an `ocean`, if it has waves.
    pub fn ocean_with_waves(&self, ocean: usize) -> Option<InstanceId> {
        let (node, ocean) = self.oceans.get_index(ocean)?;
        (ocean.settings.wave_reach > 0.0).then(|| node.id())
    }

    /// As of the last [`Self::refresh`].
    pub fn environment(&self) -> &Arc<FluidEnvironment> {
        &self.environment
    }

    /// Updates where every fluid is at `time`.
    pub fn refresh(
        &mut self,
        ephemeris: &Ephemeris<InstanceId>,
        time: f64,
        has_field: bool,
    ) -> &FluidEnvironment {
        let environment = Arc::make_mut(&mut self.environment);
        environment.clear(time);
        let (calls, snapshot) = (FastCalls::<D>::get(), ephemeris.snapshot());
        let ground = |node, planet: Option<InstanceId>| match planet
            .and_then(|it| ephemeris.index_of(it))
        {
            Some(planet) if ephemeris.is_framed() => {
                Ground::planet(snapshot, planet, D::UP).seen_in(&ephemeris.frame())
            }
            Some(planet) => Ground::planet(snapshot, planet, D::UP),
            None => Ground::flat(valid_pose(&calls, node).unwrap_or_default().translation, D::UP),
        };
        for (&node, air) in &self.atmospheres {
            environment.add_atmosphere(air.settings, ground(node, air.planet));
        }
        for (&node, sea) in &self.oceans {
            environment.add_ocean(sea.settings, ground(node, sea.planet));
        }
        for (&node, &zone) in &self.zones {
            zone_pose(&calls, node).into_iter().for_each(|pose| environment.add_zone(zone, pose));
        }
        if self.atmospheres.is_empty() && !has_field {
            let mut everywhere = Atmosphere::earth(1.0);
            everywhere.model = AtmosphereModel::Uniform;
            environment.add_atmosphere(everywhere, Ground::flat(DVec3::ZERO, D::UP));
        }
        &self.environment
    }

    /// What one zone adds to the air's velocity.
    pub fn zone_velocity(&self, node: InstanceId, time: f64, point: DVec3) -> Option<DVec3> {
        let (&node, zone) = self.zones.get_key_value(&node)?;
        Some(zone.velocity_at(zone_pose(&FastCalls::<D>::get(), node)?, time, point))
    }
}

fn put<D: Dimension, S: Copy>(
    fluids: &mut Nodes<D, Fluid<S>>,
    node: Handle<D::Spatial>,
    settings: S,
    celestials: &CelestialSystem<D>,
) {
    let planet = || {
        let body = celestials.registry().body_above(node.get()?.upcast_ref())?;
        Some(celestials.registry().node(body).id())
    };
    fluids.entry(node).or_insert_with(|| Fluid { settings, planet: planet() }).settings = settings;
}

fn valid_pose<D: Dimension>(calls: &FastCalls<D>, node: Handle<D::Spatial>) -> Option<DAffine3> {
    calls
        .global_pose(node)
        .filter(|pose| Limits::COORDINATE.check_each("position", pose.translation).is_ok())
}

fn zone_pose<D: Dimension>(calls: &FastCalls<D>, node: Handle<D::Spatial>) -> Option<DAffine3> {
    Some(valid_pose(calls, node)? * DAffine3::from_mat3(D::FLIGHT_AXES))
}
