//! Nodes as they come into a world and leave it.

use cozy_physics_core::gravity::{Body, Zone};
use cozy_physics_sim::{Engine, Gravity, Rails, Regime, ZoneCarrier};
use godot::prelude::*;

use super::{Simulation, World, hooks};
use crate::engine::fast_calls::Watched;
use crate::engine::{Dimension, Handle, scene, threads};
use crate::systems::celestials::LastLayout;
use crate::systems::walkers::WalkerNodeSettings;

impl<D: Dimension> World<D> {
    /// Any node has entered the scene tree.
    pub(super) fn node_added(&mut self, id: InstanceId) {
        if !self.surfaces.is_empty() {
            self.offer_to_surfaces(id);
        }
        self.add_node(id);
        self.offer_to_propulsion(id);
    }

    /// Any node is leaving the scene tree.
    pub(super) fn node_removed(&mut self, id: InstanceId) {
        if !self.surfaces.is_empty() {
            self.surfaces.node_removed(id);
        }
        self.propulsion.note_change(id, self.sim.bodies.joints());
        self.remove_node(id);
    }

    /// Takes in a node that is in the tree, if it is a body or a joint that the field must know of.
    pub(super) fn add_node(&mut self, id: InstanceId) -> Option<()> {
        let node = Gd::<D::Spatial>::try_from_instance_id(id).ok().filter(|_| self.has_field())?;
        let is_here = || D::world_of(&node).is_some_and(|(_, space)| space == self.space);
        if self.surfaces.holds(id) {
            self.sim.bodies.put_on_surface(id, &self.engine);
        } else if let Ok(ship) = node.clone().try_cast::<D::RigidBody>() {
            is_here().then_some(())?;
            D::restore_velocities(&ship);
            self.sim.bodies.add(id, &self.engine);
            self.vehicles.add(&ship, || hooks::after_step::<D>(self.space, id));
            let registry = self.celestials.registry();
            self.nested_ships.add(&ship, |parent| {
                registry.contains(parent.instance_id())
                    || !D::is_free_body(parent) && registry.carrier_of(parent).is_some()
            });
            self.levels.note_return(id);
            self.pull_again(id);
        } else if D::is_joint(&node) {
            self.sim.bodies.joints().set(id, D::joint_ends(id));
        } else if node.clone().try_cast::<D::CharacterBody>().is_ok() {
            is_here().then(|| self.origin.characters.insert(id));
        } else if let Ok(collider) = node.clone().try_cast::<D::StaticBody>() {
            self.colliders.adopt(&collider, &self.celestials).then_some(())?;
            (!D::is_animatable(&collider)).then(|| self.lands.own_colliders.add(id));
            self.wake(self.colliders.planet_of(id));
            self.request_after_scripts();
        } else if is_here() {
            let plain = node.clone().upcast();
            self.lands.own_colliders.note_child(&plain);
            self.ragdolls.add(&plain);
            self.unpulled.check_node(&plain);
            let planet =
                self.level_bodies.adopt(&plain, || self.celestials.registry().carrier_of(&node))?;
            self.wake(Some(planet));
            self.request_after_scripts();
        }
        Some(())
    }

    pub(super) fn remove_node(&mut self, id: InstanceId) {
        self.forget_outside_table(id);
        if let Some(suspended) = self.sim.bodies.remove(id, &self.engine) {
            self.levels.note_departure(id, suspended);
        }
        self.sim.bodies.joints().remove(id);
    }

    /// Has every system but the table of bodies let go of a node.
    pub(super) fn forget_outside_table(&mut self, id: InstanceId) {
        self.vehicles.remove(id);
        self.nested_ships.remove(id);
        self.origin.characters.swap_remove(&id);
        self.ragdolls.remove(id);
        if let Some(planet) = self.level_bodies.release::<D>(id) {
            self.wake(Some(planet));
        }
        if let Some(planet) = self.colliders.planet_of(id) {
            self.colliders.release(id);
            self.lands.own_colliders.remove(id);
            self.wake(Some(planet));
        }
    }

    /// Hands every body back to the engine, once the last field has gone.
    pub(super) fn remove_all_nodes(&mut self) {
        self.sim.bodies.wake(None, &self.engine, |_| {});
        for (id, _) in self.sim.bodies.iter().collect::<Vec<_>>() {
            self.forget_outside_table(id);
            self.sim.bodies.remove(id, &self.engine);
        }
        self.colliders.release_all();
        self.lands.forget_bodies();
        self.ragdolls.remove_all();
        std::mem::take(&mut self.level_bodies).halt::<D>();
        (self.sim, self.origin, self.levels) =
            (Simulation::new(), Default::default(), Default::default());
        (self.schedule.was_halted, self.schedule.is_resuming) = (false, false);
    }

    pub fn add_celestial(
        &mut self,
        node: Handle<D::Spatial>,
        settings: Body,
        last: Option<LastLayout>,
    ) {
        self.remove_freed_level();
        self.set_old_level_aside();
        self.celestials.add(node, settings, self.clock.layout_time(), last);
    }

    pub fn remove_celestial(&mut self, node: Handle<D::Spatial>) -> Option<LastLayout> {
        let last = self.celestials.remove(node);
        self.gravity.note_renumbering();
        self.reset_if_empty();
        last
    }

    /// Adds a walker, or gives it new settings.
    pub fn put_walker(&mut self, node: Handle<D::Spatial>, settings: WalkerNodeSettings) {
        if self.walkers.put(node, settings) {
            self.levels.note_return(node.id());
        }
    }

    pub fn remove_walker(&mut self, node: InstanceId) {
        if let Some(suspended) = self.walkers.remove(node).filter(|_| self.has_field()) {
            self.levels.note_walker_departure(node, suspended);
        }
    }

    /// Adds a gravity zone, or gives it new settings.
    pub fn put_zone(&mut self, node: Handle<D::Spatial>, zone: Zone) {
        let Some(spatial) = node.get() else { return };
        let (mut chain, mut carrier) = (vec![Watched::of(&spatial)], ZoneCarrier::None);
        for (above, _) in scene::carriers::<D>(&spatial) {
            let id = above.instance_id();
            if self.celestials.registry().contains(id) {
                carrier = ZoneCarrier::Planet(id);
            } else if D::is_free_body(&above) {
                carrier = ZoneCarrier::Body(id);
            } else {
                chain.push(Watched::of(&above));
                continue;
            }
            break;
        }
        self.gravity.set_zone(node.id(), zone, carrier, chain);
        self.zones_changed();
    }

    pub fn remove_zone(&mut self, node: InstanceId) {
        if self.gravity.remove_zone(node) {
            self.zones_changed();
        }
    }

    /// Looks where every zone is now.
    pub(super) fn place_zones(&mut self) {
        if (self.gravity.has_zones() || self.gravity.is_edited()) && threads::is_main() {
            self.simulate(|sim, cx| Gravity::place_zones(&sim.bodies, cx));
        }
    }

    fn zones_changed(&mut self) {
        self.wake(None);
        self.sim.bodies.release_all_aboard(&self.engine);
        Rails::replan_warp(&mut self.sim.bodies);
    }

    /// Wakes the resting bodies on `planet`, or all of them.
    pub(super) fn wake(&mut self, planet: Option<InstanceId>) {
        let mut woken = Vec::new();
        self.sim.bodies.wake(planet, &self.engine, |body| woken.push(body));
        woken.into_iter().for_each(|body| self.pull_again(body));
    }

    /// The engine has stepped `vehicle`, and is about to work out its wheels.
    pub(super) fn vehicle_stepped(&mut self, vehicle: InstanceId) -> Option<()> {
        let (bodies, step) = (&self.sim.bodies, self.clock.lead());
        let is_due = self.clock.is_due(scene::physics_frame()?) && step > 0.0 && self.is_running();
        if is_due && bodies.has_missed_step(vehicle) {
            return self.vehicles.skip_wheels(vehicle);
        }
        (is_due && bodies.regime(vehicle) == Some(Regime::Simulated) && bodies.is_pulled(vehicle))
            .then_some(())?;
        // Wheels are rays, which cost a query each, so they are looked at only near another ship.
        if let Some(carrier) =
            bodies.known_carrier(vehicle).or_else(|| bodies.ship_beside(vehicle, &self.engine))
            && let floor = self.vehicles.floor_of(vehicle).unwrap_or(carrier)
            && bodies.handle(floor).is_some_and(|it| !self.engine.is_frozen(it))
        {
            let ship = Gd::try_from_instance_id(floor).ok()?;
            return self.vehicles.take_out_deck_motion(vehicle, &ship, bodies.is_pulled(floor));
        }
        let ephemeris = self.celestials.last_ephemeris();
        let planet = Some(ephemeris.index_of(bodies.dominant_of(vehicle)?)?);
        (!ephemeris.is_still(planet)).then_some(())?;
        self.colliders.arrive();
        self.vehicles.take_out_motion(vehicle, &ephemeris.shown_ground(planet, step), step)
    }
}
