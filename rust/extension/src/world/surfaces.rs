//! The flat surfaces' part in a world. Only this file passes bodies between them and orbit.
//!
//! Before the scripts, crafts pass between surface and orbit, so that what a script then does is in
//! the right coordinates. After the scripts come the islands, the forces and the picture.

use cozy_physics_core::frame::RigidState;
use cozy_physics_core::surface::Rect;
use glam::{DVec2, DVec3};
use godot::classes::{PhysicsDirectSpaceState2D, PhysicsServer2D};
use godot::prelude::*;

use super::World;
use crate::engine::{Dimension, report, scene};
use crate::systems::SurfaceMapping;
use crate::systems::surfaces::{
    OrbitingBody, ReleasedBody, Surface, SurfaceRestoration, SurfaceSettings, Surfaces,
    Surroundings, bodies_under,
};
use cozy_physics_sim::{Regime, StepPhase, TrueState};

impl<D: Dimension> World<D> {
    /// Runs `work` on the surfaces, with what they need to know of the rest of the world.
    pub fn with_surfaces<R>(
        &mut self,
        work: impl FnOnce(&mut Surfaces, &mut Surroundings<D>) -> R,
    ) -> R {
        let (has_field, lead) = (self.has_field(), self.lead_of_surface_bodies());
        let mut around = Surroundings {
            has_field,
            lead,
            field_has_focus: self.field().is_some_and(|(_, field)| field.origin.focus.is_some()),
            step_taken: self.clock.step_taken() * f64::from(self.is_running()),
            celestials: &mut self.celestials,
            gravity: &mut self.gravity,
            fluid_acceleration: &|body| self.aero_bodies.lasting_acceleration(body),
        };
        work(&mut self.surfaces, &mut around)
    }

    /// A surface, up to date with its planet.
    pub fn surface(&mut self, node: InstanceId) -> Option<&mut Surface> {
        self.with_surfaces(Surfaces::follow_planets);
        self.surfaces.get(node)
    }

    /// The seconds by which the nodes of bodies on a surface are past the clock's time: a step,
    /// while the server calls back into scripts.
    pub fn lead_of_surface_bodies(&self) -> f64 {
        if self.phase() == StepPhase::Synced && self.is_running() { self.clock.lead() } else { 0.0 }
    }

    pub(super) fn begin_surface_tick(&mut self) {
        if self.surfaces.is_empty() || !self.with_surfaces(Surfaces::begin_tick) {
            return;
        }
        if self.is_running() {
            let climbers = self.with_surfaces(Surfaces::release_climbers);
            self.take_from_surface(climbers);
            self.land_descenders();
        }
        self.surfaces.update_if_requested(self.has_field());
        self.map_aero_bodies();
    }

    pub(super) fn finish_surface_tick(&mut self) {
        if self.surfaces.is_empty() {
            return;
        }
        self.begin_surface_tick();
        self.with_surfaces(Surfaces::finish_tick);
        self.map_aero_bodies();
    }

    /// Adds a surface, or gives it new settings.
    pub fn put_surface(&mut self, node: InstanceId, settings: SurfaceSettings) {
        let is_first = self.surfaces.is_empty() && !scene::in_editor();
        let mut nodes = self.surfaces.put(node, settings);
        if is_first {
            self.update_hooks();
            nodes.extend(self.sim.bodies.joints().joints().chain(joints_entering_with::<D>(node)));
        }
        nodes.into_iter().for_each(|node| self.offer_to_surfaces(node));
    }

    /// Crafts that have come from orbit, and so are not under its node, go back there.
    pub fn remove_surface(&mut self, node: InstanceId) {
        let removed = self.with_surfaces(|surfaces, around| surfaces.remove(node, around));
        let Some((released, removed)) = removed else { return };
        self.take_from_surface(released);
        removed.store();
        self.map_aero_bodies();
        self.update_hooks();
    }

    /// Puts a node that has entered the tree on the surface that it belongs on, if there is one.
    pub(super) fn offer_to_surfaces(&mut self, node: InstanceId) {
        if let Some(body) = self.surfaces.node_added(node) {
            self.give_body_to_surface(node);
            self.surfaces.add_body(body);
        }
    }

    /// Puts the origin of `node` at `target` on a `surface`, with all that is jointed to it.
    pub fn place_on_surface(
        &mut self,
        surface: InstanceId,
        node: &Gd<Node2D>,
        target: DVec2,
    ) -> Result<(), String> {
        self.network.note_placed(node.instance_id());
        let is_planet = self.celestials.registry().contains(node.instance_id());
        let arriving = self.surfaces.nodes_to_place(surface, node, is_planet)?;
        arriving.iter().for_each(|node| self.give_to_surface(node));
        self.surfaces.place(surface, node.instance_id(), &arriving, target, self.has_field());
        Ok(())
    }

    /// What answers the queries of a `node` that is about to sweep this `area` of its own coordinates.
    pub fn space_for_cast(
        &mut self,
        node: &Gd<Node2D>,
        area: Rect,
    ) -> Option<Gd<PhysicsDirectSpaceState2D>> {
        self.surfaces.space_for_cast(node, area, self.has_field()).unwrap_or_else(|| {
            D::flush_server();
            PhysicsServer2D::singleton().space_get_direct_state(self.space)
        })
    }

    /// Where `node` is among the fluids, and what takes a velocity from there to the node's own coordinates.
    pub fn place_in_fluids(&self, node: &Gd<D::Spatial>) -> (DVec3, Option<SurfaceMapping>) {
        let mut mapping = self.surfaces.mapping_of_node(node.instance_id());
        let point = D::global_pose(node).translation;
        (mapping.as_mut().map_or(point, |it| it.point_to_world(point)), mapping)
    }

    pub fn restore_surface(&mut self, restoration: SurfaceRestoration) {
        restoration.bodies.iter().for_each(|node| self.give_to_surface(node));
        restoration.fluid_time().inspect(|&time| self.set_fluid_time(time));
        self.surfaces.restore(restoration);
    }

    /// Takes the craft of `ship` off its surface, if it is on one, and puts it in orbit where it is.
    pub fn leave_surface(&mut self, ship: InstanceId) -> Result<(), String> {
        if self.surfaces.holds(ship) {
            let released =
                self.with_surfaces(|surfaces, around| surfaces.release_craft(ship, around))?;
            self.take_from_surface(released);
        }
        Ok(())
    }

    /// See [`Surfaces::true_state`].
    pub fn state_on_surface(&mut self, node: InstanceId) -> Option<RigidState> {
        self.surfaces
            .holds(node)
            .then(|| self.with_surfaces(|it, around| it.true_state(node, around)))?
    }

    /// Where `node` is in the strip of a `surface`, whether it is on that or not.
    pub fn point_in_strip(&mut self, surface: InstanceId, node: &Gd<Node2D>) -> Option<DVec2> {
        self.surfaces.point_of_node(surface, node).or_else(|| {
            let (position, _) = self.locate(&Gd::try_from_instance_id(node.instance_id()).ok()?);
            self.with_surfaces(|surfaces, around| surfaces.point_at(surface, position, around))
        })
    }

    fn land_descenders(&mut self) {
        let ships = self.sim.bodies.iter().filter(|&(_, regime)| regime != Regime::OnSurface);
        let poses = ships
            .filter_map(|(id, _)| Some((id, self.engine.position_of(self.sim.bodies.handle(id)?))));
        for (surface, ship) in self.surfaces.find_descenders(poses) {
            let craft = self.surfaces.craft_of(ship).into_iter();
            let Some(parts) = craft.map(|part| self.orbiting_body(part)).collect() else {
                continue;
            };
            let lag = self.clock.last_step(scene::expected_step) / 2.0;
            if let Some(descent) =
                self.with_surfaces(|it, around| it.plan_descent(surface, parts, lag, around))
            {
                descent.parts.iter().for_each(|it| self.give_to_surface(&it.node.clone().upcast()));
                self.surfaces.take_descent(descent);
            }
        }
    }

    fn orbiting_body(&mut self, id: InstanceId) -> Option<OrbitingBody> {
        self.sim.bodies.is_in_world_space(id).then_some(())?;
        OrbitingBody::new(id, self.sample(id)?.state.0, self.celestials.frame().spin)
    }

    /// Every body that a surface takes from elsewhere passes through here first.
    fn give_to_surface(&mut self, node: &Gd<Node2D>) {
        bodies_under(node).for_each(|body| self.give_body_to_surface(body.instance_id()));
    }

    fn give_body_to_surface(&mut self, body: InstanceId) {
        self.forget_outside_table(body);
        if self.has_field() {
            self.sim.bodies.put_on_surface(body, &self.engine);
        }
    }

    /// Every body that a surface lets go of passes through here.
    fn take_from_surface(&mut self, released: Vec<ReleasedBody>) {
        released.iter().for_each(|body| _ = self.add_node(body.node));
        for ReleasedBody { node, state } in released {
            if let (Ok(_), Some(state)) = (Gd::<D::RigidBody>::try_from_instance_id(node), state) {
                report::or_error(node, self.place(node, TrueState(state)));
                self.surfaces.finish_release(node);
            }
        }
    }

    fn map_aero_bodies(&mut self) {
        self.aero_bodies.set_mappings(|body, has_wakes| self.surfaces.mapping_of(body, has_wakes));
        self.fluids.set_mappings(self.surfaces.flat_wrap().map(|it| it.0), |node| {
            self.surfaces.mapping_of_node(node)
        });
    }
}

/// The joints that have entered the tree ahead of `node`, in the scene that it is entering with.
fn joints_entering_with<D: Dimension>(node: InstanceId) -> impl Iterator<Item = InstanceId> {
    let node = Gd::<Node>::try_from_instance_id(node).ok();
    let top = node.and_then(|it| scene::ancestors(&it).take_while(|it| !it.is_node_ready()).last());
    let nodes = scene::subtree(top).filter_map(|it| it.try_cast::<D::Spatial>().ok());
    nodes.filter(D::is_joint).map(|joint| joint.instance_id())
}
