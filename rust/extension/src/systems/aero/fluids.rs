//! The atmospheres, oceans, volumes and wind zones of a world.

use std::sync::Arc;

use cozy_physics_core::Limits;
use cozy_physics_core::aero::{
    Atmosphere, AtmosphereModel, FluidEnvironment, Ground, Ocean, VolumePlacement, WaterBody,
    WaveSettings, Waves, WindZone,
};
use cozy_physics_core::frame::Frame;
use cozy_physics_sim::Ephemeris;
use glam::{DAffine3, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;

use super::calming::Calming;
use super::volumes::Volume;
use super::{OceanSettings, VolumeSettings};
use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, Handle, settings, threads};
use crate::systems::SurfaceMapping;
use crate::systems::celestials::CelestialSystem;

struct Fluid<S> {
    settings: S,
    /// The celestial body that it wraps or lies on.
    planet: Option<InstanceId>,
    /// Its node's global pose as last read, unless that was out of range.
    pose: Option<DAffine3>,
    /// Whether the game has given it a function for its wind or its waves.
    has_function: bool,
    waves: Option<Arc<WaveSettings>>,
    /// `waves`, as built for the gravity that they last had.
    built_waves: Option<Arc<Waves>>,
    /// The colour of an ocean which draws itself.
    color: Option<Color>,
}

impl<S> Fluid<S> {
    fn new(settings: S, planet: Option<InstanceId>) -> Self {
        Self {
            settings,
            planet,
            pose: None,
            has_function: false,
            waves: None,
            built_waves: None,
            color: None,
        }
    }

    fn set_waves(&mut self, waves: &Option<Arc<WaveSettings>>) {
        if self.waves != *waves {
            (self.waves, self.built_waves) = (waves.clone(), None);
        }
    }

    /// Its waves, at this `level` above its planet's radius.
    fn waves<D: Dimension>(
        &mut self,
        level: f64,
        ephemeris: &Ephemeris<InstanceId>,
    ) -> Option<&Arc<Waves>> {
        let (waves, system) = (self.waves.as_ref()?, ephemeris.snapshot().system());
        let planet = self.planet.and_then(|it| ephemeris.index_of(it));
        let pull =
            planet.map(|it| system.well(it).pull((system.body(it).radius + level).max(0.0)).abs());
        let gravity = pull
            .or(self.built_waves.as_ref().map(|it| it.gravity()))
            .unwrap_or_else(settings::project_gravity::<D>)
            .clamp(1e-9, 1e12);
        self.built_waves.take_if(|it| it.gravity() != gravity);
        Some(self.built_waves.get_or_insert_with(|| Arc::new(Waves::new(waves, gravity, D::PLANE))))
    }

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
    volumes: Nodes<D, Fluid<Volume<D>>>,
    zones: Nodes<D, Fluid<WindZone>>,
    /// The circumference of the world's flat surface, if it has one.
    period: Option<f64>,
    calming: Calming,
    /// A job for the helper thread shares it, for as long as that takes.
    environment: Arc<FluidEnvironment>,
}

impl<D: Dimension> Fluids<D> {
    pub fn new() -> Self {
        let (atmospheres, oceans, volumes, zones, period, calming) = Default::default();
        Self {
            calming,
            atmospheres,
            oceans,
            zones,
            volumes,
            period,
            environment: Arc::new(FluidEnvironment::new(D::PLANE, 1.0)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.atmospheres.is_empty()
            && self.oceans.is_empty()
            && self.zones.is_empty()
            && self.volumes.is_empty()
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
        has_function: bool,
        celestials: &CelestialSystem<D>,
    ) {
        put::<D, _>(&mut self.atmospheres, node, settings, celestials).has_function = has_function;
    }

    pub fn put_ocean(
        &mut self,
        node: Handle<D::Spatial>,
        settings: &OceanSettings,
        has_function: bool,
        celestials: &CelestialSystem<D>,
    ) {
        let ocean = put::<D, _>(&mut self.oceans, node, settings.ocean, celestials);
        ocean.settings.wave_reach *= f64::from(has_function);
        ocean.has_function = ocean.settings.wave_reach > 0.0;
        ocean.set_waves(&settings.waves);
        ocean.color = settings.look.draw_self.then_some(settings.look.color);
    }

    pub fn put_volume(
        &mut self,
        node: Handle<D::Spatial>,
        settings: &VolumeSettings,
        celestials: &CelestialSystem<D>,
    ) {
        let new = || {
            Fluid::new(
                Volume::new(node, settings.volume.clone()),
                celestials.registry().planet_above(node.id()),
            )
        };
        let volume = self.volumes.entry(node).or_insert_with(new);
        volume.settings.settings = settings.to_core::<D>();
        volume.set_waves(&settings.waves);
        volume.read_pose::<D>(node);
    }

    pub fn put_zone(&mut self, node: Handle<D::Spatial>, settings: WindZone) {
        self.zones.insert(node, Fluid::new(settings, None));
        self.zones[&node].read_pose::<D>(node);
    }

    pub fn remove(&mut self, node: InstanceId) {
        self.atmospheres.shift_remove(&node);
        self.oceans.shift_remove(&node);
        self.zones.swap_remove(&node);
        self.volumes.swap_remove(&node);
    }

    pub fn nodes(&self) -> impl Iterator<Item = InstanceId> {
        let waters = self.oceans.keys().chain(self.volumes.keys());
        self.atmospheres.keys().chain(self.zones.keys()).chain(waters).map(|it| it.id())
    }

    /// The number of an atmosphere or an ocean.
    pub fn index_of(&self, node: InstanceId) -> Option<usize> {
        self.atmospheres.get_index_of(&node).or_else(|| self.oceans.get_index_of(&node))
    }

    pub fn water_body(&self, node: InstanceId) -> Option<WaterBody> {
        self.oceans
            .get_index_of(&node)
            .map(WaterBody::Ocean)
            .or_else(|| self.volumes.get_index_of(&node).map(WaterBody::Volume))
    }

    /// Lets the waves fall or rise for a `step`, and says whether a warp must wait for them.
    pub fn calm_for_warp(
        &mut self,
        is_warping: bool,
        has_wet_ship: impl Fn() -> bool,
        step: f64,
    ) -> bool {
        let has_waves = self.oceans.values().any(|it| it.waves.is_some())
            || self.volumes.values().any(|it| it.waves.is_some());
        self.calming.advance(is_warping && has_waves, has_wet_ship, step)
    }

    /// Each dry volume that keeps out this `water`, with its size.
    pub fn dry_volumes(&self, water: InstanceId) -> impl Iterator<Item = (InstanceId, DVec3)> {
        let room = |it: &Fluid<Volume<D>>| it.settings.settings.size.element_product();
        let most = self.volumes.get(&water).map_or(f64::INFINITY, room);
        let keeps_out = move |it: &Fluid<Volume<D>>| {
            it.settings.settings.is_dry && it.settings.settings.course.is_none() && room(it) < most
        };
        self.volumes
            .iter()
            .filter(move |it| keeps_out(it.1))
            .map(|(node, it)| (node.id(), it.settings.settings.size))
    }

    pub fn sea_color_on(&self, planet: InstanceId) -> Option<Color> {
        self.oceans.values().find(|it| it.planet == Some(planet))?.color
    }

    pub fn has_wave_function(&self) -> bool {
        self.oceans.values().any(|it| it.has_function)
    }

    /// The node of an `ocean`, if it has a wave function.
    pub fn ocean_with_function(&self, ocean: usize) -> Option<InstanceId> {
        self.oceans.get_index(ocean).filter(|(_, it)| it.has_function).map(|(node, _)| node.id())
    }

    /// Whether the wind may differ from place to place by more than the environment knows by itself.
    pub fn has_local_winds(&self) -> bool {
        self.environment.has_wind_by_ground() || self.atmospheres.values().any(|it| it.has_function)
    }

    /// The node of the atmosphere at `point`, if it has a wind function.
    pub fn atmosphere_with_function(&self, point: DVec3) -> Option<InstanceId> {
        let (node, air) = self.atmospheres.get_index(self.environment.atmosphere_at(point)?)?;
        air.has_function.then(|| node.id())
    }

    /// Follows the flat surfaces: the `period` of a flat world, and the mapping of each volume's node.
    pub fn set_mappings(
        &mut self,
        period: Option<f64>,
        mapping_of: impl Fn(InstanceId) -> Option<SurfaceMapping>,
    ) {
        self.period = period;
        self.volumes.iter_mut().for_each(|(node, it)| it.settings.mapping = mapping_of(node.id()));
    }

    /// Measures the acceleration of each ship that carries a volume, after a `step`. With none, as after
    /// a change of frame, it starts afresh.
    pub fn follow_step(&mut self, step: Option<f64>) {
        for volume in self.volumes.values_mut() {
            volume.settings.read_carrier();
            volume.settings.follow_step(step);
        }
    }

    pub fn placement_of(
        &self,
        volume: InstanceId,
        ephemeris: &Ephemeris<InstanceId>,
    ) -> Option<VolumePlacement> {
        Some(placement(self.volumes.get(&volume)?, ephemeris))
    }

    /// The fluids as of the last [`Self::refresh`].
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
        environment.set_period(self.period);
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
        for sea in self.oceans.values_mut() {
            let (settings, ground) = (sea.settings, ground(sea.pose, sea.planet));
            environment.add_ocean_with_waves(
                settings,
                ground,
                sea.waves::<D>(settings.level, ephemeris).map(|it| self.calming.apply(it)).as_ref(),
            );
        }
        for volume in self.volumes.values_mut() {
            let mut settings = volume.settings.settings.clone();
            settings.waves = volume.waves::<D>(0.0, ephemeris).map(|it| self.calming.apply(it));
            environment.add_volume(settings, placement(volume, ephemeris));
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
            for (&node, volume) in &mut self.volumes {
                volume.read_pose::<D>(node);
                volume.settings.read_carrier();
            }
        }
    }
}

fn put<'a, D: Dimension, S: Copy>(
    fluids: &'a mut Nodes<D, Fluid<S>>,
    node: Handle<D::Spatial>,
    settings: S,
    celestials: &CelestialSystem<D>,
) -> &'a mut Fluid<S> {
    let fluid = fluids
        .entry(node)
        .or_insert_with(|| Fluid::new(settings, celestials.registry().planet_above(node.id())));
    fluid.settings = settings;
    fluid.read_pose::<D>(node);
    fluid
}

/// A volume whose pose is out of range is scaled to nothing.
fn placement<D: Dimension>(
    volume: &Fluid<Volume<D>>,
    ephemeris: &Ephemeris<InstanceId>,
) -> VolumePlacement {
    let planet = volume.planet.and_then(|it| ephemeris.index_of(it));
    let ground = planet.map_or(Frame::IDENTITY, |it| {
        ephemeris.frame().frame_in(&Frame::ground(ephemeris.snapshot(), it))
    });
    volume.settings.placement(volume.pose.unwrap_or(DAffine3::ZERO), ground)
}

fn zone_pose<D: Dimension>(zone: &Fluid<WindZone>) -> Option<DAffine3> {
    Some(zone.pose? * DAffine3::from_mat3(D::FLIGHT_AXES))
}
