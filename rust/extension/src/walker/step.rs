//! The parts of a step that characters and rigid bodies share. Vectors are in the ground's axes.

use cozy_physics_core::landing::WalkerSettings;
use glam::{DMat3, DQuat, DVec3};
use godot::prelude::*;

use super::crowd::{Footing, Legs, Walker};
use crate::engine::{Dimension, Floor, scene};
use crate::world::World;

/// The seconds for which a floor that has been lost still carries a walker.
const LOYALTY: f64 = 0.05;

impl<D: Dimension> World<D> {
    /// Moves the body of the walker `node` by one `step`, and says whether it has just landed.
    pub fn walk(&mut self, node: InstanceId, step: f64) -> bool {
        let Some(index) = self.walkers.list.get_index_of(&node) else { return false };
        let landed = match self.walkers.list[index].legs {
            Legs::Character(character, _) => self.walk_character(index, character, step),
            Legs::Rigid(ship) => self.walk_rigid(index, ship, step),
        };
        self.walkers.list[index].jump = None;
        landed == Some(true)
    }

    /// The pull that it feels, and what carries it while it is in the air.
    pub(super) fn sense(&mut self, index: usize) -> (DVec3, Footing) {
        let (frame, walker) = (self.celestials.frame(), &self.walkers.list[index]);
        let (ground, body) = (walker.ground, walker.body.id());
        if let Some((surface, gravity)) =
            self.surfaces.surface_of(body).zip(self.surfaces.gravity_on(body))
        {
            return (ground.vector_in(gravity), Footing::Floor(surface));
        }
        let point = frame.point_out(ground.point_out(walker.place.translation));
        let (pull, deck) =
            if self.has_field() { self.true_pull(point) } else { Default::default() };
        let aloft = deck
            .filter(|&deck| deck != body)
            .map_or_else(|| self.planet_at(index, point), Footing::Floor);
        (ground.vector_in(frame.vector_in(pull) + self.uniform_gravity()), aloft)
    }

    /// Turns it upright at once.
    pub(super) fn stand_up(&mut self, index: usize) {
        let pull = self.sense(index).0;
        self.walkers.list[index].turn_upright(pull, 1e9, WalkerSettings::default());
    }

    /// `aloft` is what carries it unless it is on a `floor`.
    pub(super) fn take_footing(&mut self, index: usize, floor: Option<Floor>, aloft: Footing) {
        let Walker { footing: before, airborne, .. } = self.walkers.list[index];
        let footing = match floor {
            Some(floor) => floor.body.and_then(|floor| self.footing_on(floor)),
            None => (airborne > LOYALTY).then_some(aloft),
        };
        if let Some(footing) = footing.filter(|&footing| footing != before) {
            self.step_onto(index, footing);
        }
        if let Some(floor) = floor.and_then(|it| it.body) {
            let walker = &mut self.walkers.list[index];
            walker.drift = walker.drift_on(floor).unwrap_or_default();
        }
    }

    fn footing_on(&self, floor: InstanceId) -> Option<Footing> {
        let node = Gd::<D::Spatial>::try_from_instance_id(floor).ok()?;
        let is_lift =
            node.clone().try_cast::<D::StaticBody>().is_ok_and(|it| D::is_animatable(&it));
        let planet = || {
            self.colliders.planet_of(floor).or_else(|| self.celestials.registry().carrier_of(&node))
        };
        let planet = (!is_lift && !D::is_free_body(&node)).then(planet).flatten();
        Some(planet.map_or(Footing::Floor(floor), Footing::Planet))
    }
}

impl<D: Dimension> Walker<D> {
    fn drift_on(&self, floor: InstanceId) -> Option<DVec3> {
        let belt = Gd::<D::StaticBody>::try_from_instance_id(floor).ok()?;
        let [velocity, spin] = Some(D::belt(&belt)).filter(|it| *it != [DVec3::ZERO; 2])?;
        let arm = self.ground.point_out(self.place.translation)
            - D::global_pose(&belt.upcast()).translation;
        Some(self.ground.vector_in(velocity + spin.cross(arm))).filter(|it| it.is_finite())
    }

    /// Turns its place and its camera toward the up that is against `pull`, and gives the turn.
    pub fn turn_upright(&mut self, pull: DVec3, step: f64, gait: WalkerSettings) -> DQuat {
        let (basis, bearings) = (self.place.matrix3, &mut self.bearings);
        let own_up = (basis * D::UP).normalize_or(bearings.up);
        // Where nothing pulls, the game may turn it as it likes.
        bearings.up = (-pull).try_normalize().unwrap_or(own_up);
        let roll_axis = basis.z_axis.normalize_or(DVec3::Z);
        let turn = gait.upright_rotation(own_up, bearings.up, roll_axis, step);
        bearings.camera_up =
            gait.smoothed_camera_up(bearings.camera_up, bearings.up, roll_axis, step);
        self.place.matrix3 = squared(DMat3::from_quat(turn) * basis);
        turn
    }

    /// The velocity over the ground with which it sets out on a `step`, before gravity.
    pub fn stride(&mut self, pull: DVec3, step: f64) -> DVec3 {
        let (up, velocity, basis) = (self.bearings.up, self.bearings.velocity, self.place.matrix3);
        if pull == DVec3::ZERO && self.floor_normal.is_none() {
            return velocity;
        }
        let along = |axis: DVec3| axis.reject_from_normalized(up).normalize_or_zero();
        let wants = along(basis.x_axis) * self.plan.walk_velocity.x
            + along(basis.z_axis) * self.plan.walk_velocity.z
            + self.drift.reject_from_normalized(up);
        let level = velocity.reject_from_normalized(up);
        let level =
            self.plan.gait.horizontal_velocity(level, wants, self.floor_normal.is_some(), step);
        let kick = pull.length() * step;
        let climb = match (self.jump.take(), self.floor_normal) {
            (Some(speed), _) => {
                self.airborne = f64::INFINITY;
                // The first step's gravity is a whole step's, and should be half.
                speed + kick / 2.0
            }
            // Downhill it follows the floor, unless a script has thrown it up.
            (None, Some(normal)) if velocity.dot(up).min(velocity.dot(normal)) <= 2.0 * kick => {
                (-level.dot(normal) / up.dot(normal).max(0.1)).min(0.0)
            }
            _ => velocity.dot(up),
        };
        level + up * climb
    }
}

/// Takes out the skew that many small turns in 32 bits leave, and keeps the scale.
fn squared(basis: DMat3) -> DMat3 {
    let Some(axes) = scene::rotation_of(basis) else { return basis };
    let tidy = |scale: f64| if (scale.abs() - 1.0).abs() < 1e-4 { scale.signum() } else { scale };
    axes * DMat3::from_diagonal((axes.transpose() * basis).diagonal().map(tidy))
}
