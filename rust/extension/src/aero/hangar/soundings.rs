//! Asking the game's wave functions for the surface under each solid and wing.

use cozy_physics_core::aero::Swell;
use glam::DVec3;
use godot::prelude::*;

use super::{Bodies, Hangar, Vessel};
use crate::aero::Fluids;
use crate::aero::ocean::Waves;
use crate::engine::Dimension;

struct Sounding {
    body: (Bodies, InstanceId),
    /// Its place in [`Vessel::for_each_swell`].
    index: usize,
    ocean: InstanceId,
    /// On the calm surface.
    centre: DVec3,
    arms: [DVec3; 2],
    swell: Swell,
}

/// The places where the waves are wanted for one step.
#[derive(Default)]
pub struct Soundings {
    time: f64,
    list: Vec<Sounding>,
}

impl Soundings {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Calls the wave functions, which may do anything to the scene.
    pub fn take<D: Dimension>(&mut self) {
        for run in self.list.chunk_by_mut(|a, b| a.ocean == b.ocean) {
            let Some(mut waves) = Waves::<D>::of(run[0].ocean) else { continue };
            for sounding in run {
                let height_at = |point, later| waves.height_at(point, self.time + later);
                sounding.swell = Swell::measure(sounding.centre, sounding.arms, height_at);
            }
        }
    }

    /// Calms the water round `vessel`, and lists where it may not be.
    pub(super) fn add<D: Dimension>(
        &mut self,
        bodies: Bodies,
        vessel: &mut Vessel<D>,
        fluids: &Fluids<D>,
    ) {
        let (weather, id, body) = (fluids.weather(), vessel.id(), vessel.body);
        let near = weather.ocean_near(body.origin, vessel.craft.reach());
        let ocean = near.and_then(|ocean| Some((ocean, fluids.wave_maker(ocean)?)));
        self.time = weather.time();
        vessel.for_each_swell(|index, point, reach_along, swell| {
            *swell = Swell::default();
            let Some((number, ocean)) = ocean else { return };
            let point = body.globalise(point);
            let (depth, up) = weather.depth_and_up(number, point);
            // The arms follow the body, so that a long boat is measured along its length.
            let level = |axis: DVec3| axis.reject_from_normalized(up).try_normalize();
            let across = if D::AXES == 2 {
                DVec3::Z
            } else {
                level(body.axes.x_axis).unwrap_or(body.axes.y_axis)
            };
            let arm = |direction: DVec3| {
                direction * (0.6 * reach_along(body.axes.mul_transpose_vec3(direction)))
            };
            let arms =
                [arm(across.cross(up)), if D::AXES == 2 { DVec3::ZERO } else { arm(across) }];
            self.list.push(Sounding {
                body: (bodies, id),
                index,
                ocean,
                centre: point + up * depth,
                arms,
                swell: *swell,
            });
        });
    }
}

impl<D: Dimension> Hangar<D> {
    /// Hands each vessel its waves, if it is still there.
    pub fn take_back(&mut self, mut soundings: Soundings) {
        for run in soundings.list.chunk_by(|a, b| a.body == b.body) {
            let (bodies, body) = run[0].body;
            let Some(vessel) = self.vessels[bodies as usize].get_mut(&body) else { continue };
            vessel.for_each_swell(|index, _, _, swell| {
                *swell =
                    run.get(index).filter(|it| it.index == index).map_or(*swell, |it| it.swell);
            });
        }
        soundings.list.clear();
        self.soundings = soundings;
    }
}

impl<D: Dimension> Vessel<D> {
    /// Tells `each` a running number, a part's centre, its reach in any direction, and its waves.
    pub(super) fn for_each_swell(
        &mut self,
        mut each: impl FnMut(usize, DVec3, &dyn Fn(DVec3) -> f64, &mut Swell),
    ) {
        let mut numbers = 0..;
        let mut number = || numbers.next().unwrap_or_default();
        for (solid, swell) in self.craft.hulls.iter_mut().flat_map(|hull| hull.swells()) {
            each(number(), solid.centroid(), &|direction| solid.reach_along(direction), swell);
        }
        for wing in &mut self.craft.wings {
            each(number(), wing.extent().0, &|_| 0.0, &mut wing.swell);
        }
    }
}
