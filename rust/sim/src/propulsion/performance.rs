//! What an assembly's main engines can do.

use glam::DVec3;

use super::fuel::{Drain, MAX_LEGS};
use super::{Conditions, MountedThruster, PoweredAssembly, Role};
use crate::autopilot::FACING;

/// The figures of an assembly's main engines, in the world's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Performance {
    /// The change of velocity that is left in all stages. It is infinite if they burn nothing.
    pub delta_v: f64,
    /// The seconds that takes at full throttle.
    pub burn_time: f64,
    /// The shown force of the present stage and of the rotors at full throttle.
    pub force: DVec3,
    /// Their shown torque about the centre of mass, with every gimbal straight.
    pub torque: DVec3,
}

impl<Id: Copy + PartialEq> PoweredAssembly<Id> {
    /// What its main engines can do in the present air. It follows [`Self::measure`].
    pub fn performance(&self, cx: &Conditions) -> Performance {
        let (main, units) = (self.main_engines(true, cx), cx.fluids.units_per_meter());
        let thrusters = self
            .thrusters
            .iter()
            .filter(|it| main.has_thruster(it, &self.ships))
            .map(|it| (&it.mount, it.available));
        let propellers = self.propellers.iter().filter(|it| main.faces(&it.mount, &self.ships));
        let propellers = propellers
            .filter_map(|it| it.authority(true).map(|most| (&it.mount, most.slope.x * most.high)));
        let (mut force, mut torque) = (DVec3::ZERO, DVec3::ZERO);
        for (mount, thrust) in thrusters.chain(propellers) {
            let body = &self.ships[mount.ship].body;
            let own = body.axes * mount.forward() * (thrust * units);
            (force, torque) = (
                force + own,
                torque + (body.to_global(mount.position) - self.whole.centre).cross(own),
            );
        }
        let [delta_v, burn_time] = self.delta_v_and_time();
        Performance { delta_v: delta_v * units, burn_time, force, torque }
    }

    /// The change of velocity that is left, in m/s, and the seconds that it takes. A ship is
    /// dropped once its own stages are spent and a later one is left.
    pub(crate) fn delta_v_and_time(&self) -> [f64; 2] {
        let is_main =
            |it: &&MountedThruster<Id>| it.settings.role == Role::Main && it.settings.enabled;
        let mut stages: Vec<_> = self
            .thrusters
            .iter()
            .filter(is_main)
            .filter(|it| it.available > 0.0)
            .map(|it| it.settings.stage)
            .collect();
        stages.sort_unstable();
        stages.dedup();
        let (mut drain, mut delta_v, mut time) = (Drain::default(), 0.0, 0.0);
        drain.start(&self.tanks);
        for stage in stages {
            let last_stage_of = |ship| {
                self.thrusters
                    .iter()
                    .filter(is_main)
                    .filter(|it| it.mount.ship == ship)
                    .map(|it| it.settings.stage)
                    .max()
            };
            let stays = |ship| last_stage_of(ship).is_none_or(|last| last >= stage);
            let mut mass: f64 = (0..self.ships.len())
                .filter(|&it| stays(it) && (self.ships[it].is_free || self.ships.len() == 1))
                .map(|it| self.ships[it].body.mass)
                .sum();
            for (tank, fuel) in self.tanks.iter().zip(&mut drain.fuel) {
                if stays(tank.mount.ship) {
                    mass -= tank.settings.fuel - *fuel
                } else {
                    *fuel = 0.0
                }
            }
            let is_in_stage = |it: &&MountedThruster<Id>| is_main(it) && it.settings.stage == stage;
            let forward =
                |it: &MountedThruster<Id>| self.ships[it.mount.ship].body.axes * it.mount.forward();
            let strongest = self
                .thrusters
                .iter()
                .filter(is_in_stage)
                .max_by(|a, b| self.rank(a).total_cmp(&self.rank(b)))
                .map_or(DVec3::ZERO, forward);
            let level = |it: &MountedThruster<Id>| {
                f64::from(is_in_stage(&it) && forward(it).dot(strongest) > FACING)
            };
            for _ in 0..MAX_LEGS {
                let length = drain.plan(
                    &self.tanks,
                    self.thrusters.iter().map(|it| it.consumer(level(it), &self.tanks)),
                );
                let pushes = self
                    .thrusters
                    .iter()
                    .zip(&drain.shares)
                    .map(|(it, share)| forward(it) * (it.available * level(it) * share));
                let force = pushes.sum::<DVec3>().length();
                if force == 0.0 {
                    break;
                } else if length.is_infinite() {
                    return [length; 2];
                }
                let spent = drain.flow() * length;
                delta_v += if self.is_mass_fixed() || spent >= mass {
                    force * length / mass
                } else {
                    -force / drain.flow() * (-spent / mass).ln_1p()
                };
                drain.burn(length);
                (mass, time) = (
                    if self.is_mass_fixed() || spent >= mass { mass } else { mass - spent },
                    time + length,
                );
            }
        }
        [delta_v, time]
    }
}
