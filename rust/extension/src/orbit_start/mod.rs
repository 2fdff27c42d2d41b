//! `OrbitStart2D` and `OrbitStart3D`: their settings, their methods, and the two declarations.

mod api;
mod nodes;

use std::f64::consts::PI;

use cozy_physics_core::gravity::Launch;
use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;
use godot::prelude::*;
use nodes::{OrbitStart2D, OrbitStart3D};

use crate::engine::{Dimension, Handle, inspector, report, scene};
use crate::gravity::{LaunchTarget, PathStart};
use crate::member::{Member, Role};
use crate::world::World;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct OrbitStartSettings {
    body: Option<InstanceId>,
    opposite_radius: f64,
    inclination: f64,
    reversed: bool,
}

impl Role for OrbitStartSettings {
    fn initial(_: f64) -> Self {
        Self::default()
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        Limits::LENGTH.or_zero().check("opposite_radius", self.opposite_radius)?;
        Limits::ANGLE.check("inclination", self.inclination).map(drop)
    }

    fn publish<D: Dimension>(self, _: &mut World<D>, node: Handle<D::Spatial>) {
        inspector::refresh_warnings(node.id());
    }
}

impl OrbitStartSettings {
    /// The plan of the orbit start under `ship`, if it has one. Of several, the last one counts.
    fn of(ship: &Node) -> Option<Self> {
        let plan = |child: Gd<Node>| match child.try_cast::<OrbitStart2D>() {
            Ok(flat) => Some(flat.bind().member.settings),
            Err(child) => Some(child.try_cast::<OrbitStart3D>().ok()?.bind().member.settings),
        };
        ship.get_children().iter_shared().filter_map(plan).last()
    }

    /// The body to orbit, and the true velocity that starts a ship with this `outlook` round it.
    fn course<D: Dimension>(
        &self,
        world: &mut World<D>,
        PathStart { forces, start, .. }: &PathStart,
    ) -> Result<(usize, DVec3), String> {
        if !world.has_field() {
            let field = format!("CozyGravityField{}D", D::AXES);
            return Err(format!("Nothing orbits without a field. Add a {field} to the scene."));
        }
        let chosen = world.index_of_body(self.body.filter(|it| it.lookup_validity()))?;
        let body = chosen.or_else(|| world.celestials.present().dominant_at(start.position));
        let body =
            body.ok_or("Its ship is beyond the influence of every body. Move it nearer to one.")?;
        let centre = forces.system.motion_at(body, start.time);
        let offset = start.position - centre.position;
        let (near, radius) = (offset.length(), forces.system.body(body).radius);
        if near < radius {
            let name = report::name_of(world.celestials.registry().node(body).id());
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

impl<D: Dimension> World<D> {
    /// In the editor: how `ship` will set out when the game begins at time zero.
    pub fn opening_path_start(&mut self, ship: &Gd<D::RigidBody>) -> Result<PathStart, String> {
        let mut path_start = self.laid_out_path_start(ship)?;
        if let Some(plan) = OrbitStartSettings::of(ship.upcast_ref()) {
            path_start.start.velocity = plan.course(self, &path_start)?.1;
        }
        Ok(path_start)
    }

    fn laid_out_path_start(&mut self, ship: &Gd<D::RigidBody>) -> Result<PathStart, String> {
        let mut path_start = self.path_start_of(ship)?;
        path_start.start.time = 0.0;
        // In the editor a field leaves the world's damping on, which the game will not have.
        if self.field().is_some_and(|(_, settings)| settings.replace_default_gravity) {
            let own = ship.upcast_ref::<Object>().get("linear_damp").try_to().unwrap_or(0.0);
            let spared = path_start.forces.damping - own;
            path_start.start.velocity /= 1.0 - spared * path_start.step / 2.0;
            path_start.forces.damping = own;
        }
        Ok(path_start)
    }
}

/// How things stood after the first launch.
struct Attempt {
    plan: OrbitStartSettings,
    /// The ship's position and velocity.
    ship: Option<[DVec3; 2]>,
    has_failed: bool,
}

impl<D: Dimension> Member<D, OrbitStartSettings> {
    fn ship(&self) -> Result<Gd<D::RigidBody>, String> {
        let parent = self.node().and_then(|node| node.upcast_ref::<Node>().get_parent());
        let ship = parent.and_then(|parent| parent.try_cast().ok());
        ship.ok_or_else(|| {
            format!("It has no ship to start. Put it under a RigidBody{}D.", D::AXES)
        })
    }

    fn try_launch(&self, world: &mut World<D>) -> Result<(), String> {
        let mut ship = self.ship()?;
        let path_start = world.path_start_of(&ship)?;
        let (body, velocity) = self.settings.course(world, &path_start)?;
        world.launch(&mut ship, Some(body), LaunchTarget::TrueVelocity(velocity))
    }

    fn launch(&self) {
        if let Some(Err(reason)) = self.ask("launch", |world| Some(self.try_launch(world))) {
            report::error(self.id(), reason);
        }
    }

    /// It reports nothing, since a script may still be setting the scene up.
    fn launch_at_once(&self) -> Option<Attempt> {
        (!scene::in_editor()).then(|| {
            let has_failed = self.with(|world| self.try_launch(world)) != Some(Ok(()));
            Attempt { plan: self.settings, ship: self.ship_state(), has_failed }
        })
    }

    /// Takes up what was set after `add_child`, unless that was a velocity of the ship's own.
    fn launch_again(&self, first: &Attempt) {
        let (now, velocity) = (self.ship_state(), |state: Option<[DVec3; 2]>| Some(state?[1]));
        let is_outdated = first.has_failed || (first.plan, first.ship) != (self.settings, now);
        if is_outdated && velocity(now) == velocity(first.ship) && self.with(|_| ()).is_some() {
            self.launch();
        }
    }

    fn ship_state(&self) -> Option<[DVec3; 2]> {
        let ship = self.ship().ok().filter(|it| it.upcast_ref::<Node>().is_inside_tree())?;
        Some([D::global_pose(&ship.clone().upcast()).translation, D::linear_velocity(&ship)])
    }

    fn flaws(&self) -> PackedStringArray {
        let checked = self.with(|world| {
            let ship = self.ship()?;
            // A scene that is only a ship gets its planets from the scene that it is put in.
            if ship.upcast_ref::<Node>().get_owner().is_none() {
                return Ok(());
            }
            let path_start = world.laid_out_path_start(&ship)?;
            self.settings.course(world, &path_start).map(drop)
        });
        checked.and_then(Result::err).iter().map(GString::from).collect()
    }
}
