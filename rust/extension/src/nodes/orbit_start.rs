//! `OrbitStart2D` and `OrbitStart3D`.

use std::f64::consts::PI;

use cozy_physics_core::gravity::Launch;
use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;
use godot::prelude::*;

use super::class::*;
use super::gravity_body::GravityBody;
use crate::engine::{Dimension, inspector, report, scene};
use crate::world::World;
use cozy_physics_sim::LaunchTarget;
use cozy_physics_sim::forces::PathStart;

/// Starts the `RigidBody{N}D` above it in orbit, with no script.
///
/// It gives the ship its velocity once, when it is ready, and before the ship's own `_ready`. The
/// orbit runs through the place where the ship is put, and the editor draws it. In a copy of a
/// running level, it leaves the ship on its way.
#[class(settings = OrbitStartSettings)]
pub struct OrbitStart<D: Dimension> {
    /// The body to orbit. Null is the dominant one.
    #[export]
    body: Option<Instance<GravityBody<D>>>,

    /// The distance from the body's centre half an orbit later. With 0, the orbit is a circle.
    #[export(range = (0.0, 10000.0, 0.01, or_greater, suffix = "{length}"))]
    opposite_radius: f64,

    /// Tilts the orbit about the line from the body to the ship. 90° passes over the poles.
    #[only(D3)]
    #[export(range = (-180.0, 180.0, 0.1, radians_as_degrees))]
    inclination: f64,

    /// Runs it against the body's own orbit.
    #[export]
    reversed: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct OrbitStartSettings {
    body: Option<InstanceId>,
    opposite_radius: f64,
    inclination: f64,
    reversed: bool,
}

/// How things stood after the first launch.
struct FirstLaunch {
    settings: OrbitStartSettings,
    /// The ship's position and velocity.
    ship: Option<[DVec3; 2]>,
    has_failed: bool,
}

#[methods]
impl<D: Dimension> OrbitStart<D> {
    /// Starts the ship on its orbit again, from where it is now.
    #[func]
    fn launch(&self) {
        self.launch_or_report();
    }
}

impl<D: Dimension> NodeKind<D> for OrbitStart<D> {
    fn defaults() -> OrbitStartSettings {
        OrbitStartSettings::default()
    }

    fn validate(settings: &OrbitStartSettings) -> Result<(), OutOfRange> {
        Limits::LENGTH.or_zero().check("opposite_radius", settings.opposite_radius)?;
        Limits::ANGLE.check("inclination", settings.inclination).map(drop)
    }

    fn update(&self, _: &mut World<D>) {
        inspector::refresh_warnings(self.id());
    }

    fn on_event(&self, event: NodeEvent) {
        if event == NodeEvent::Ready && !scene::in_editor() && !self.is_under_way() {
            // A failure is not reported yet, since a script may still be setting the scene up.
            let has_failed = self.with_world(|world| self.try_launch(world)) != Some(Ok(()));
            let first =
                FirstLaunch { settings: self.settings(), ship: self.ship_state(), has_failed };
            // The node is borrowed, so this runs as a deferred call.
            self.later(move |this| this.launch_again(&first));
        }
    }

    fn warnings(&self) -> Vec<String> {
        let checked = self.with_world(|world| {
            let ship = self.ship()?;
            // A scene that is only a ship gets its planets from the scene that it is put in.
            if ship.upcast_ref::<Node>().get_owner().is_none() {
                return Ok(());
            }
            let path_start = path_start_at_time_zero(world, &ship)?;
            self.settings().launch_velocity(world, &path_start).map(drop)
        });
        Vec::from_iter(checked.and_then(Result::err))
    }
}

impl<D: Dimension> OrbitStart<D> {
    fn ship(&self) -> Result<Gd<D::RigidBody>, String> {
        let parent = self.node().and_then(|node| node.upcast_ref::<Node>().get_parent());
        let ship = parent.and_then(|parent| parent.try_cast().ok());
        ship.ok_or_else(|| {
            format!("It has no ship to start. Put it under a RigidBody{}D.", D::AXES)
        })
    }

    fn is_under_way(&self) -> bool {
        let is_resumed =
            |ship: Gd<D::RigidBody>| self.with_world(|it| it.is_resumed(ship.instance_id()));
        self.ship().ok().and_then(is_resumed) == Some(true)
    }

    fn try_launch(&self, world: &mut World<D>) -> Result<(), String> {
        let ship = self.ship()?;
        let path_start = world.path_start_of(ship.instance_id())?;
        let (body, velocity) = self.settings().launch_velocity(world, &path_start)?;
        world.launch(ship.instance_id(), Some(body), LaunchTarget::TrueVelocity(velocity))
    }

    fn launch_or_report(&self) {
        if let Some(Err(reason)) = self.ask("launch", |world| Some(self.try_launch(world))) {
            report::error(self.id(), reason);
        }
    }

    /// Follows what a script set after `add_child`, unless it gave the ship a velocity of its own.
    fn launch_again(&self, first: &FirstLaunch) {
        let (now, velocity) = (self.ship_state(), |state: Option<[DVec3; 2]>| Some(state?[1]));
        let is_outdated =
            first.has_failed || (first.settings, first.ship) != (self.settings(), now);
        if is_outdated && velocity(now) == velocity(first.ship) && self.space().is_some() {
            self.launch_or_report();
        }
    }

    fn ship_state(&self) -> Option<[DVec3; 2]> {
        let ship = self.ship().ok().filter(|it| it.upcast_ref::<Node>().is_inside_tree())?;
        Some([D::global_pose(&ship.clone().upcast()).translation, D::linear_velocity(&ship)])
    }
}

impl OrbitStartSettings {
    /// The body to orbit, and the true velocity that starts a ship round it.
    fn launch_velocity<D: Dimension>(
        &self,
        world: &mut World<D>,
        PathStart { forces, start, .. }: &PathStart,
    ) -> Result<(usize, DVec3), String> {
        if !world.has_field() {
            let field = format!("CozyGravityField{}D", D::AXES);
            return Err(format!("Nothing orbits without a field. Add a {field} to the scene."));
        }
        let chosen = world.index_of_body(self.body.filter(|it| it.lookup_validity()))?;
        let body = chosen.or_else(|| world.celestials().present().dominant_at(start.position));
        let body =
            body.ok_or("Its ship is beyond the influence of every body. Move it nearer to one.")?;
        let centre = forces.system.motion_at(body, start.time);
        let offset = start.position - centre.position;
        let (near, radius) = (offset.length(), forces.system.body(body).radius);
        if near < radius {
            let name = report::name_of(world.registry().id_of(body));
            return Err(format!(
                "Its ship is inside {name}. Move it over {radius} from the centre."
            ));
        }
        let far = if self.opposite_radius > 0.0 { self.opposite_radius } else { near };
        let launch = Launch::ellipse(&forces.system, body, offset, forces.gravity_scale, near, far)
        .filter(|_| forces.gravity_scale > 0.0)
        .ok_or("Its ship is not pulled toward the body. Give it a gravity_scale above 0, and a layer in the field's collision_mask.")?;
        let tilt = self.inclination + if self.reversed { PI } else { 0.0 };
        Ok((body, centre.velocity + launch.velocity.rotate_axis(offset / near, tilt)))
    }
}

/// For the editor: how `ship` will set out when the game begins. Its last orbit start counts.
pub fn planned_path_start<D: Dimension>(
    world: &mut World<D>,
    ship: &Gd<D::RigidBody>,
) -> Result<PathStart, String> {
    let mut path_start = path_start_at_time_zero(world, ship)?;
    let children = ship.upcast_ref::<Node>().get_children();
    let starts = children.iter_shared().filter_map(|it| OrbitStart::<D>::find(it.instance_id()));
    if let Some(start) = starts.last() {
        path_start.start.velocity = start.settings().launch_velocity(world, &path_start)?.1;
    }
    Ok(path_start)
}

fn path_start_at_time_zero<D: Dimension>(
    world: &mut World<D>,
    ship: &Gd<D::RigidBody>,
) -> Result<PathStart, String> {
    let mut path_start = world.path_start_of(ship.instance_id())?;
    path_start.start.time = 0.0;
    // In the editor a field leaves the world's damping on, which the game will not have.
    if world.field().is_some_and(|(_, settings)| settings.replace_default_gravity) {
        let own = ship.upcast_ref::<Object>().get("linear_damp").try_to().unwrap_or(0.0);
        let world_damping = path_start.forces.damping - own;
        path_start.start.velocity /= 1.0 - world_damping * path_start.step / 2.0;
        path_start.forces.damping = own;
    }
    Ok(path_start)
}
