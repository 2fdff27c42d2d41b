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
use crate::engine::{Dimension, Handle, threads};
use crate::systems::celestials::CelestialSystem;

struct Fluid<S> {
    settings: S,
    /// The celestial body that it wraps.
    planet: Option<InstanceId>,
    /// Its node's global pose as last read, unless that was out of range.
    pose: Option<DAffine3>,
}

impl<S> Fluid<S> {
    fn read_pose<D: Dimension>(&mut self, node: Handle<D::Spatial>) {
        let is_valid =
            |it: &DAffine3| Limits::COORDINATE.check_each("position", it.translation).is_ok();
        self.pose = FastCalls::<D>::get().global_pose(node).filter(is_valid);
    }
}

type Nodes<D, S> = IndexMap<Handle<<D as Dimension>::Spatial>, S>;

/// An index here is the fluid's number in the [`FluidEnvironment`].
pub struct Fluids<D: Dimension> {
    atmospheres: Nodes<D, Fluid<Atmosphere>>,
    oceans: Nodes<D, Fluid<Ocean>>,
    zones: Nodes<D, Fluid<WindZone>>,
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
        self.zones.insert(node, Fluid { settings, planet: None, pose: None });
        self.zones[&node].read_pose::<D>(node);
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
        self.read_poses();
        let environment = Arc::make_mut(&mut self.environment);
        environment.clear(time);
        let snapshot = ephemeris.snapshot();
        let ground = |pose: Option<DAffine3>, planet: Option<InstanceId>| match planet
            .and_then(|it| ephemeris.index_of(it))
        {
            Some(planet) if ephemeris.is_framed() => {
                Ground::planet(snapshot, planet, D::UP).seen_in(&ephemeris.frame())
            }
            Some(planet) => Ground::planet(snapshot, planet, D::UP),
            None => Ground::flat(pose.unwrap_or_default().translation, D::UP),
        };
        for air in self.atmospheres.values() {
            environment.add_atmosphere(air.settings, ground(air.pose, air.planet));
        }
        for sea in self.oceans.values() {
            environment.add_ocean(sea.settings, ground(sea.pose, sea.planet));
        }
        for zone in self.zones.values() {
            zone_pose::<D>(zone)
                .into_iter()
                .for_each(|pose| environment.add_zone(zone.settings, pose));
        }
        if self.atmospheres.is_empty() && !has_field {
            let mut everywhere = Atmosphere::earth(1.0);
            everywhere.model = AtmosphereModel::Uniform;
            environment.add_atmosphere(everywhere, Ground::flat(DVec3::ZERO, D::UP));
        }
        &self.environment
    }

    /// What one zone adds to the air's velocity.
    pub fn zone_velocity(&mut self, node: InstanceId, time: f64, point: DVec3) -> Option<DVec3> {
        let (_, &node, zone) = self.zones.get_full_mut(&node)?;
        threads::is_main().then(|| zone.read_pose::<D>(node));
        Some(zone.settings.velocity_at(zone_pose::<D>(zone)?, time, point))
    }

    /// Reads where every node is, if this thread may.
    pub fn read_poses(&mut self) {
        if threads::is_main() {
            self.atmospheres.iter_mut().for_each(|(&node, it)| it.read_pose::<D>(node));
            self.oceans.iter_mut().for_each(|(&node, it)| it.read_pose::<D>(node));
            self.zones.iter_mut().for_each(|(&node, it)| it.read_pose::<D>(node));
        }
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
    let fluid =
        fluids.entry(node).or_insert_with(|| Fluid { settings, planet: planet(), pose: None });
    fluid.settings = settings;
    fluid.read_pose::<D>(node);
}

fn zone_pose<D: Dimension>(zone: &Fluid<WindZone>) -> Option<DAffine3> {
    Some(zone.pose? * DAffine3::from_mat3(D::FLIGHT_AXES))
}
