//! The air's and the water's part in a world.

use cozy_physics_core::aero::{FluidEnvironment, StepLengths, VolumePlacement};

use cozy_physics_sim::Ephemeris;
use glam::DVec3;
use godot::prelude::*;

use super::{SharedWorld, World};
use crate::engine::monitors::Cost;
use crate::engine::{Dimension, physics_thread, scene, threads};
use crate::systems::aero::{
    AeroBodies, AeroBodyKind, Fluids, WaveSamples, WindSamples, ground_along,
};
use crate::systems::celestials::CelestialSystem;
use crate::systems::lands::Lands;
use crate::systems::surfaces::Surfaces;

/// The fluids' own time, which also runs in a world with no field.
#[derive(Default)]
pub(super) struct FluidClock {
    time: f64,
    pub steps: Option<StepLengths>,
    frame: Option<u64>,
    /// The physics frame in which each kind of body last had its step.
    stepped: [Option<u64>; 2],
}

/// The game's wave and wind functions are scripts, so they run between two phases.
pub(super) fn step<D: Dimension>(world: &SharedWorld<D>, kind: AeroBodyKind) {
    let _stopwatch = Cost::Fluids.measure();
    if let Some((mut waves, mut winds)) = world.with(|world| world.begin_fluid_step(kind)).flatten()
    {
        waves.take::<D>();
        winds.take::<D>();
        world.with(|world| world.finish_fluid_step(kind, waves, winds));
    }
}

/// Redraws the outdated wings while the world is free, since adding a picture to the tree runs
/// scripts.
pub(super) fn redraw_wings<D: Dimension>(world: &SharedWorld<D>) {
    while let Some(redraw) = world.with(|world| world.aero_bodies.pictures.next_redraw()).flatten()
    {
        let drawn = redraw.draw::<D>();
        world.with(|world| world.aero_bodies.pictures.set_drawn(drawn));
    }
}

impl<D: Dimension> World<D> {
    /// Brings the fluids up to date with their nodes and the clock, and gives them.
    pub fn refresh_fluids(&mut self) -> &FluidEnvironment {
        let (time, has_field) = (self.fluid_time(), self.has_field());
        self.fluids.refresh(self.celestials.ephemeris(), time, has_field)
    }

    /// The fluids as they are now, and the bodies in them.
    pub fn environment_and_aero_bodies(&mut self) -> (&FluidEnvironment, &mut AeroBodies<D>) {
        self.refresh_fluids();
        (self.fluids.environment(), &mut self.aero_bodies)
    }

    /// The fluids, and the celestial bodies that they may wrap.
    pub fn fluids_and_celestials(&mut self) -> (&mut Fluids<D>, &CelestialSystem<D>) {
        (&mut self.fluids, &self.celestials)
    }

    /// The time that waves and gusts show, if there are fluids and no field keeps it.
    pub fn own_fluid_time(&self) -> Option<f64> {
        (!self.has_field() && !self.fluids.is_empty()).then_some(self.fluid_clock.time)
    }

    /// Sets the time that waves and gusts show while there is no field.
    pub(super) fn set_fluid_time(&mut self, time: f64) {
        self.fluid_clock.time = time;
    }

    pub fn placement_of(&mut self, volume: InstanceId) -> Option<VolumePlacement> {
        self.fluids.placement_of(volume, self.celestials.ephemeris())
    }

    /// What ridge lift and shear add to the wind at `point`. It is zero when no ray may be cast.
    pub fn wind_by_ground(&self, point: DVec3) -> DVec3 {
        let ray =
            ray_to_land(self.space, &self.surfaces, &self.lands, self.celestials.known_ephemeris());
        let may_cast = threads::is_main() && physics_thread::is_waiting::<D>();
        if may_cast { self.fluids.environment().wind_by_ground(point, ray) } else { DVec3::ZERO }
    }

    /// The moment that gusts and waves show.
    pub fn fluid_time(&self) -> f64 {
        if self.has_field() { self.clock.time() } else { self.fluid_clock.time }
    }

    /// How old the velocity is that a body's node shows.
    pub fn velocity_lag(&self) -> f64 {
        self.fluid_clock.steps.map_or_else(scene::expected_step, |steps| steps.last) / 2.0
    }

    /// Follows the coming or going of a fluid or a part.
    pub fn aero_nodes_changed(&mut self) {
        if self.fluids.read_units() {
            self.aero_bodies.rebuild_all();
        }
        self.update_hooks();
    }

    /// Brings the fluids' clock to this physics frame. Gives its number and the lengths of the steps,
    /// unless the engine will take none.
    pub(super) fn advance_fluid_clock(&mut self) -> Option<(u64, StepLengths)> {
        let (frame, tree) = (scene::physics_frame()?, scene::tree().filter(|it| !it.is_paused())?);
        let clock = &mut self.fluid_clock;
        if clock.frame.replace(frame) != Some(frame) {
            let (next, last) = (tree.get_root()?.get_physics_process_delta_time(), clock.steps);
            clock.time += last.map_or(0.0, |last| last.next);
            let steps = StepLengths { last: last.map_or(next, |last| last.next), next };
            clock.steps = Some(steps).filter(|_| next > 0.0 && next.is_finite());
        }
        Some(frame).zip(clock.steps)
    }

    /// Gives the places where waves and winds are wanted, unless this `kind` has no step to take.
    fn begin_fluid_step(&mut self, kind: AeroBodyKind) -> Option<(WaveSamples, WindSamples)> {
        if self.is_level_aside() {
            self.remove_freed_fluids();
        }
        (!self.fluids.is_empty() || !self.aero_bodies.is_empty()).then_some(())?;
        let (frame, steps) = self.advance_fluid_clock()?;
        let clock = &mut self.fluid_clock;
        let is_due = clock.stepped[kind as usize].replace(frame) != Some(frame);
        let has_work = self.aero_bodies.has_work_for(kind);
        if is_due && kind == AeroBodyKind::Characters {
            self.fluids.follow_step(Some(steps.last));
        }
        if is_due && !has_work && kind == AeroBodyKind::Characters {
            // For queries from other threads.
            self.fluids.read_poses();
        }
        (is_due && has_work).then_some(())?;
        self.refresh_fluids();
        let ray =
            ray_to_land(self.space, &self.surfaces, &self.lands, self.celestials.known_ephemeris());
        Some((
            self.aero_bodies.prepare(kind, &self.fluids),
            self.aero_bodies.find_winds(kind, &self.fluids, ray),
        ))
    }

    fn finish_fluid_step(
        &mut self,
        kind: AeroBodyKind,
        waves: WaveSamples,
        winds: WindSamples,
    ) -> Option<()> {
        // A function may have changed any fluid.
        if !waves.is_empty() || !winds.is_empty() {
            self.refresh_fluids();
        }
        self.aero_bodies.apply_wave_samples(waves);
        self.aero_bodies.apply_wind_samples(kind, winds);
        if kind == AeroBodyKind::Rigid {
            self.couple_jointed_wings();
        }
        let field =
            self.fields.running().map(|_| (&self.sim.bodies, &*self.celestials.ephemeris()));
        self.aero_bodies.step(kind, self.fluids.environment(), self.fluid_clock.steps?, field);
        while let Some(ship) = self.aero_bodies.adrift.pop() {
            if self.sim.bodies.release(ship, &self.engine) {
                self.pull_again(ship);
            }
        }
        Some(())
    }

    fn couple_jointed_wings(&mut self) {
        if !self.has_field() && self.propulsion.is_empty() && !self.sim.bodies.joints().is_empty() {
            self.sim.bodies.review(&self.engine);
        }
        let (lag, joints) = (self.velocity_lag(), self.sim.bodies.joints());
        if self.aero_bodies.needs_joints() {
            joints.refresh_incomplete(D::joint_ends);
        }
        self.aero_bodies.couple_jointed(joints, self.fluids.environment(), lag);
    }
}

/// Gives the distance from a point to a surface's ground, a terrain or a fixed collider, within a downward reach.
fn ray_to_land<D: Dimension>(
    space: Rid,
    surfaces: &Surfaces,
    lands: &Lands<D>,
    ephemeris: &Ephemeris<InstanceId>,
) -> impl Fn(DVec3, DVec3) -> Option<f64> + Copy {
    move |from, reach| {
        let is_in_reach = |height: &f64| (0.0..reach.length()).contains(height);
        let over_terrain = lands.height_over_terrain(from, ephemeris).filter(is_in_reach);
        surfaces.height_over_ground(from.truncate()).filter(is_in_reach).or_else(|| {
            ground_along::<D>(space, from, reach).into_iter().chain(over_terrain).reduce(f64::min)
        })
    }
}
