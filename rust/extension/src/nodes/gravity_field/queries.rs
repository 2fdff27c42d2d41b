//! The field's answers about points and ships, and launches.

use cozy_physics_core::Limits;
use cozy_physics_core::gravity::{Batch, Dominance};
use glam::DVec3;
use godot::prelude::*;

use super::CozyGravityField;
use crate::engine::{Dimension, report, threads};
use crate::nodes::class::*;
use crate::world::World;
use cozy_physics_sim::LaunchTarget;

/// The points of a batch query are widened this many at a time.
const BLOCK: usize = 64;

impl<D: Dimension> CozyGravityField<D> {
    /// Answers a `question` about the global `point`, which it gets in the system's coordinates.
    fn at_point<R>(
        &self,
        method: &str,
        point: D::Vector,
        question: impl FnOnce(&mut World<D>, DVec3) -> R,
    ) -> Option<R> {
        self.try_ask(method, |world| {
            let point = world.celestials().frame().point_out(checked_point::<D>(point)?);

            Ok(question(world, point))
        })
    }

    pub(super) fn gravity_at(&self, point: D::Vector) -> D::Vector {
        let gravity = self.at_point("get_gravity_at", point, |world, point| {
            let (frame, gravity) = (world.celestials().frame(), world.gravity_at(point));
            frame.apparent(frame.point_in(point), DVec3::ZERO, gravity)
        });
        D::narrow(gravity.unwrap_or_default())
    }

    /// An invalid point gets zero. Only the first of them is reported.
    pub(super) fn gravity_at_points(&self, points: &[D::Vector]) -> PackedArray<D::Vector> {
        let mut results = vec![D::narrow(DVec3::ZERO); points.len()];
        self.try_ask("get_gravity_at_points", |world| {
            let ((zones, ephemeris), mut batch) = (world.zones_and_ephemeris(), Batch::default());
            let (snapshot, frame, is_framed) =
                (ephemeris.snapshot(), ephemeris.frame(), ephemeris.is_framed());
            let widen = |point| {
                if is_framed { frame.point_out(D::widen(point)) } else { D::widen(point) }
            };
            let (mut wide, mut accelerations) = ([DVec3::ZERO; BLOCK], [DVec3::ZERO; BLOCK]);
            for (points, results) in points.chunks(BLOCK).zip(results.chunks_mut(BLOCK)) {
                let count = points.len();
                wide.iter_mut().zip(points).for_each(|(wide, &point)| *wide = widen(point));
                let dominances = &mut [Dominance::default(); BLOCK][..count];
                batch.evaluate(snapshot, &wide[..count], &mut accelerations[..count], dominances);
                if is_framed || !zones.is_empty() {
                    for (it, &point) in
                        accelerations.iter_mut().zip(&wide).filter(|(_, it)| it.is_finite())
                    {
                        let gravity =
                            zones.gravity_at(D::PLANE, point, *it, |_| true, |_, _, _| {});
                        *it = frame.apparent(frame.point_in(point), DVec3::ZERO, gravity);
                    }
                }
                results
                    .iter_mut()
                    .zip(accelerations)
                    .for_each(|(result, it)| *result = D::narrow(it));
            }
            points.iter().try_for_each(|&point| checked_point::<D>(point).map(drop))
        });
        results.as_slice().into()
    }

    pub(super) fn up_at(&self, point: D::Vector) -> D::Vector {
        let up = self.at_point("get_up_at", point, |world, point| {
            world.celestials().frame().vector_in(-world.felt_gravity_at(point)).try_normalize()
        });
        D::narrow(up.flatten().unwrap_or(D::UP))
    }

    pub(super) fn dominant_at(&self, point: D::Vector) -> Option<InstanceId> {
        self.at_point("get_dominant_body_at", point, |world, point| {
            world.celestials().ephemeris().dominant_at(point)
        })?
    }

    pub(super) fn dominant_of(&self, ship: Option<Gd<D::Spatial>>) -> Option<InstanceId> {
        self.with_ship("get_dominant_body", ship, None, |world, ship, _| {
            Ok(world.dominant_of(ship))
        })?
    }

    /// The offset and the velocity of `ship` relative to `body`.
    pub(super) fn relative_motion(
        &self,
        method: &str,
        ship: Option<Gd<D::Spatial>>,
        body: Option<InstanceId>,
    ) -> [D::Vector; 2] {
        let motion = self.with_ship(method, ship, body, |world, ship, body| {
            Ok(world.relative_motion(ship, body))
        });
        motion.unwrap_or_default().map(D::narrow)
    }

    pub(super) fn launch(
        &self,
        method: &str,
        ship: Option<Gd<D::Spatial>>,
        body: Option<InstanceId>,
        target: LaunchTarget,
    ) {
        self.with_ship(method, ship, body, |world, ship, body| {
            target.validate()?;
            world.launch(ship, body, target)
        });
    }

    /// Checks that `ship` is a rigid body or a character, and that it and `body` are in this world,
    /// and runs `work` with the body's index.
    pub(super) fn with_ship<R>(
        &self,
        method: &str,
        ship: Option<Gd<D::Spatial>>,
        body: Option<InstanceId>,
        work: impl FnOnce(&mut World<D>, InstanceId, Option<usize>) -> Result<R, String>,
    ) -> Option<R> {
        self.try_ask(method, |world| {
            let fix = || format!("Pass a RigidBody{0}D or a CharacterBody{0}D.", D::AXES);
            let ship = ship.ok_or_else(|| format!("ship is null. {}", fix()))?;
            if ship.clone().try_cast::<D::RigidBody>().is_err()
                && ship.clone().try_cast::<D::CharacterBody>().is_err()
            {
                return Err(format!(
                    "{} is no ship. {}",
                    report::name_of(ship.instance_id()),
                    fix()
                ));
            }
            self.check_is_here(&ship, world)?;
            let index_of = |body| world.registry().index_of(body).ok_or_else(|| not_in_world(body));
            let body = body.map(index_of).transpose()?;
            work(world, ship.instance_id(), body)
        })
    }

    pub(super) fn check_is_here(
        &self,
        node: &Gd<D::Spatial>,
        world: &World<D>,
    ) -> Result<(), String> {
        if !threads::is_main() {
            return world.check_is_known(node.instance_id());
        }
        let is_here = D::world_of(node).map(|(_, space)| space) == self.space();
        is_here.then_some(()).ok_or_else(|| not_in_world(node.instance_id()))
    }
}

fn not_in_world(node: InstanceId) -> String {
    format!("{} is not in this field's world. Add it to the scene first.", report::name_of(node))
}

pub(super) fn checked_point<D: Dimension>(point: D::Vector) -> Result<DVec3, String> {
    Limits::COORDINATE.check_each("point", D::widen(point)).map_err(String::from)
}
