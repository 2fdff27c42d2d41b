//! What autopilots need to know of a world.

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::orbit::Motion;
use cozy_physics_sim::autopilot::{Assignment, Bearings, Failure, Planet, Port, Situation};
use cozy_physics_sim::forces::PathStart;
use cozy_physics_sim::propulsion::Conditions;
use cozy_physics_sim::{Bounds, point_state};
use glam::{DAffine3, DQuat, DVec3};
use godot::prelude::*;

use super::World;
use crate::engine::{Dimension, callbacks, scene};

/// The size in metres that stands in for that of a craft with no shapes.
const LEAST_SIZE: f64 = 0.5;

impl<D: Dimension> World<D> {
    /// Gives an `autopilot` a task or none. One that it had, and had not finished, has failed.
    pub fn assign(
        &mut self,
        autopilot: InstanceId,
        assignment: Option<Assignment<InstanceId>>,
    ) -> Result<(), String> {
        let no_ship = || format!("It has no ship. Put it under a RigidBody{}D.", D::AXES);
        let pilot = self.propulsion.autopilot(autopilot).ok_or_else(no_ship)?;
        let is_moved = assignment.as_ref().is_some_and(|it| pilot.move_hover(it));
        let old = if is_moved { None } else { pilot.assign(assignment.map(Box::new)) };
        self.propulsion.note_failure(autopilot, String::new());
        if old.is_some_and(|it| !it.task.has_arrived()) {
            callbacks::emit(autopilot, "finished", || Some([false.to_variant()]));
        }
        Ok(())
    }

    /// The celestial body that the ship of a `part` belongs to, if that pulls it.
    pub fn planet_of_part(&mut self, part: InstanceId) -> Option<InstanceId> {
        let ship = self.propulsion.ship_of(part)?;
        self.surfaces.planet_of(ship).or_else(|| {
            let position = self.true_state(ship).filter(|_| self.has_field())?.centre();
            self.celestials.ephemeris().dominant_at(position)
        })
    }

    /// The celestial body at a global `point`, as the ship of a `part` sees that, and the point in
    /// the coordinates of its ground.
    pub fn point_on_ground(
        &mut self,
        part: InstanceId,
        point: DVec3,
    ) -> (Option<InstanceId>, DVec3) {
        let ship = self.propulsion.ship_of(part);
        // A point on a planet is where it is drawn, whether or not the ship is on its flat surface.
        let shown = ship
            .filter(|&it| self.surfaces.planet_of(it).is_none())
            .and_then(|it| self.surfaces.mapping_of(it, false))
            .map_or(point, |mut it| it.point_to_world(point));
        let point = self.celestials.frame().point_out(shown);
        let is_pulled =
            self.has_field() || ship.is_some_and(|it| self.surfaces.planet_of(it).is_some());
        let body = self.celestials.present().dominant_at(point).filter(|_| is_pulled);
        let ephemeris = self.celestials.ephemeris();
        body.map_or((None, point), |it| {
            (Some(ephemeris.id_of(it)), ephemeris.true_ground(it).point_in(point))
        })
    }

    /// Has the autopilot of the measured craft at `index` take its bearings, and a step of its task.
    #[inline]
    pub(super) fn guide(&mut self, index: usize, cx: &Conditions) -> Option<()> {
        let assembly = &self.propulsion.craft(index).assembly;
        let pilot = assembly.active_autopilot()?;
        let autopilot = &assembly.autopilots[pilot];
        let (id, had_arrived) =
            (autopilot.id, autopilot.assignment().map(|it| it.task.has_arrived()));
        if autopilot.settings.hold.needs_bearings() || had_arrived.is_some() {
            self.take_bearings(index, false, cx);
        }
        let (had_arrived, situation) = (had_arrived?, self.situation(index, pilot, cx));
        // Its planets have gone because its level is being replaced, and that is no failure.
        if situation.is_err() && scene::is_being_freed(id) {
            return None;
        }
        let progress = self.propulsion.craft(index).assembly.guide(
            pilot,
            situation.as_ref().map_err(|it| *it),
            cx,
        );
        self.propulsion.announce(id, progress, had_arrived);
        Some(())
    }

    /// Updates the [`Bearings`] of the active autopilot of the craft at `index`. A craft that
    /// `has_leapt` was read from its rails.
    pub(super) fn take_bearings(
        &mut self,
        index: usize,
        has_leapt: bool,
        cx: &Conditions,
    ) -> Option<()> {
        let pilot = self.propulsion.craft(index).assembly.active_autopilot()?;
        let (ship, motion) = self.motion_of_craft(index, has_leapt, cx);
        let body = self
            .known_dominant_of(ship)
            .and_then(|it| self.celestials.ephemeris().index_of(it))
            // A ship that has just entered the tree may leap before it is first pulled.
            .or_else(|| {
                self.has_field().then(|| self.celestials.present().dominant_at(motion.position))?
            });
        let own = motion
            - body.map_or(Motion::at_rest(motion.position), |it| {
                self.celestials.present().motions()[it]
            });
        let id = self.propulsion.craft(index).assembly.autopilots[pilot].id;
        let target = self.propulsion.hold_target_of(id).and_then(callbacks::in_tree_as);
        let to_target = target.map_or(DVec3::ZERO, |it| self.locate(&it).0 - motion.position);
        let bearings = Bearings {
            offset: own.position,
            velocity: own.velocity,
            up: -own.acceleration.normalize_or_zero(),
            to_target,
        };
        self.propulsion.craft(index).assembly.autopilots[pilot].bearings = bearings;
        Some(())
    }

    /// The lead ship of a craft, and the true motion of its centre of mass if its engines were off.
    fn motion_of_craft(
        &mut self,
        index: usize,
        has_leapt: bool,
        cx: &Conditions,
    ) -> (InstanceId, Motion) {
        let assembly = &self.propulsion.craft(index).assembly;
        let (lead, whole, thrust) =
            (assembly.lead_ship(), *assembly.whole(), assembly.acceleration());
        let (ship, mut uniform, is_exact) =
            (lead.id, lead.body.gravity, has_leapt || assembly.is_on_rails || assembly.is_resting);
        let lag = if is_exact { 0.0 } else { cx.lag };
        let stored =
            point_state(whole.centre, whole.velocity - self.sim.bodies.rounding_velocity(ship));
        let RigidState { pose, velocity, .. } = cx.frame.state_out(&stored, lag);

        uniform *= f64::from(self.surfaces.planet_of(ship).is_none());
        let scale = Gd::try_from_instance_id(ship)
            .ok()
            .filter(|_| self.feels_planets(ship))
            .map_or(0.0, |it| D::gravity_scale(&it));
        let by_field = if scale == 0.0 {
            DVec3::ZERO
        } else {
            self.gravity
                .acceleration_at(self.celestials.present(), pose.translation, |it| it == ship)
        };
        let gravity = by_field * scale + cx.frame.vector_out(uniform);
        let felt =
            gravity + cx.frame.vector_out(thrust + self.aero_bodies.lasting_acceleration(ship));
        (
            ship,
            Motion {
                position: pose.translation,
                velocity: velocity + felt * lag,
                acceleration: gravity,
            },
        )
    }

    fn situation(
        &mut self,
        index: usize,
        pilot: usize,
        cx: &Conditions,
    ) -> Result<Situation, Failure> {
        let (ship, Motion { position, velocity, acceleration: gravity }) =
            self.motion_of_craft(index, false, cx);
        let assignment = self.propulsion.craft(index).assembly.autopilots[pilot]
            .assignment()
            .ok_or(Failure::LostTarget)?;
        let (planet, ports, needs_path, needs_ground) = (
            assignment.planet,
            assignment.ports,
            assignment.task.needs_path(),
            assignment.task.needs_ground(),
        );
        let is_near = |it: &InstanceId| self.known_dominant_of(ship).is_none_or(|own| own == *it);
        let body = planet
            .map(|it| {
                Some(it)
                    .filter(is_near)
                    .and_then(|it| self.celestials.registry().index_of(it))
                    .ok_or(Failure::NoBody)
            })
            .transpose()?;
        let ground = body.map_or(Frame::IDENTITY, |it| self.celestials.ephemeris().true_ground(it));
        let planet = body.map(|it| self.describe_planet(it, &ground));

        let units = cx.fluids.units_per_meter();
        let down = cx
            .frame
            .vector_in(if planet.is_some() { ground.origin.position - position } else { gravity })
            .normalize_or_zero();
        let by_land = body
            .filter(|_| needs_ground && !self.surfaces.holds(ship))
            .and_then(|it| self.drop_to_land(position, it));
        let craft = self.propulsion.craft(index);
        let [size, foot] = craft.extent(down).unwrap_or([LEAST_SIZE * units, 0.0]);
        let reach = planet.map_or(1e4 * size, |it| {
            1.2 * (position.distance(ground.origin.position) - it.radius).max(0.0) + 50.0 * size
        });
        let ground_distance = needs_ground
            .then(|| {
                craft.ground_distance(self.space, down, [reach.min(1e4 * size), foot], cx.fluids)
            })
            .flatten()
            .into_iter()
            .chain(by_land)
            .reduce(f64::min);
        let whole = craft.assembly.whole();
        let (density, wind) = cx.fluids.medium_at(whole.centre, size, cx.lag);
        let air_velocity =
            cx.frame.vector_out(whole.velocity - wind - craft.assembly.lead_ship().local_wind);

        let ports = ports
            .map(|[own, other]| {
                self.port(own, cx)
                    .zip(self.port(other, cx))
                    .map(<[_; 2]>::from)
                    .ok_or(Failure::LostTarget)
            })
            .transpose()?;
        let path = needs_path
            .then(|| self.path_start_of(ship).ok())
            .flatten()
            .map(|PathStart { forces, start, .. }| (forces, start));
        let dynamic_pressure = density * (air_velocity / units).length_squared() / 2.0;
        Ok(Situation {
            position,
            velocity,
            gravity,
            ground,
            planet,
            ground_distance,
            foot,
            size,
            air_velocity,
            dynamic_pressure,
            ports,
            path,
        })
    }

    /// For the celestial `body` that has this true `ground`.
    pub(super) fn describe_planet(&mut self, body: usize, ground: &Frame) -> Planet {
        let highest = |least: f64, (planet, level): (usize, f64)| {
            if planet == body { least.max(level) } else { least }
        };
        let fluids = self.fluids.environment();
        Planet {
            radius: fluids
                .sea_levels()
                .fold(self.celestials.present().system().body(body).radius, highest),
            air_top: fluids.air_levels().fold(0.0, highest),
            north: ground.spin.normalize_or(ground.orientation * D::PLANE.normal()),
        }
    }

    /// Any node, as a port that faces along its forward.
    fn port(&mut self, id: InstanceId, cx: &Conditions) -> Option<Port> {
        let node = callbacks::in_tree_as::<D::Spatial>(id)
            .filter(|it| D::world_of(it).is_some_and(|it| it.1 == self.space))?;
        let mut above =
            std::iter::once((node.clone(), DAffine3::IDENTITY)).chain(scene::carriers::<D>(&node));
        let (body, pose) = above
            .find(|(it, _)| D::body_rid(it).is_some())
            .unwrap_or((node.clone(), DAffine3::IDENTITY));
        let (ship, shown) = (body.instance_id(), D::global_pose(&body));

        // The frame that its body moves with, and that body's true pose.
        let (carrier, body_pose) = match self
            .sample(ship)
            .filter(|it| !it.is_frozen && self.sim.bodies.ground_of(ship).is_none())
        {
            Some(sample) => {
                let state = sample.unrounded();
                let by_field =
                    self.gravity.acceleration_at(self.celestials.present(), state.centre(), |it| {
                        it == ship
                    });
                let scale = body.clone().try_cast().map_or(0.0, |it| D::gravity_scale(&it))
                    * f64::from(self.has_field());
                let origin = Motion {
                    position: state.centre(),
                    velocity: state.velocity,
                    acceleration: by_field * scale,
                };
                (Frame { spin: state.spin, ..Frame::translating(origin) }, state.pose)
            }
            None => {
                let planet = self
                    .sim
                    .bodies
                    .ground_of(ship)
                    .or(self.celestials.registry().carrier_of(&body));
                let ephemeris = self.celestials.ephemeris();
                (
                    planet
                        .and_then(|it| ephemeris.index_of(it))
                        .map_or(cx.frame, |it| ephemeris.true_ground(it)),
                    cx.frame.pose_out(shown),
                )
            }
        };
        let own = carrier.pose_in(body_pose * pose);
        let orientation = DQuat::from_mat3(&scene::rotation_of(own.matrix3 * D::FLIGHT_AXES)?);
        let frame = carrier.frame_out(&Frame {
            orientation,
            ..Frame::translating(Motion::at_rest(own.translation))
        });

        let bounds_of = |part: InstanceId| {
            let part = callbacks::in_tree_as::<D::Spatial>(part)?;
            Some(D::bounds(&part)?.posed(shown.inverse() * D::global_pose(&part)))
        };
        let parts = self
            .sim
            .bodies
            .joints()
            .assembly_of(ship, |it| Gd::<D::RigidBody>::try_from_instance_id(it).is_ok());
        let bounds =
            parts.into_iter().filter_map(bounds_of).reduce(Bounds::merged).unwrap_or_default();
        Some(Port {
            frame,
            centre: body_pose.transform_point3(bounds.centre),
            size: bounds.radius(),
        })
    }
}
