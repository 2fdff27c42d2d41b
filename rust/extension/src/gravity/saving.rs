//! Between a running world and its saved state. Nodes are named by their paths from the field.

use std::collections::HashMap;

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::n_body::Checkpoint;
use cozy_physics_core::saving::{SavedShip, SavedState};
use glam::DAffine3;
use godot::prelude::*;

use crate::engine::Dimension;
use crate::engine::saved::missing;
use crate::systems::surfaces;
use crate::world::World;

/// A saved state whose nodes have all been found.
pub struct Restoration<D: Dimension> {
    pub time: f64,
    /// In the order of the world's own bodies.
    pub checkpoint: Option<Checkpoint>,
    /// Each ship or walker, and the index of the body that it rests on.
    ships: Vec<(Gd<D::Spatial>, SavedShip, Option<usize>)>,
    surfaces: Vec<surfaces::SurfaceRestoration>,
}

impl<D: Dimension> World<D> {
    pub fn save(&mut self, field: &Gd<Node>) -> Result<String, String> {
        let name_of = |node: InstanceId| {
            Gd::<Node>::try_from_instance_id(node).map(|it| field.get_path_to(&it).to_string())
        };
        let mut state = SavedState::default();
        (state.axes, state.time) = (D::AXES, self.clock.time);
        let checkpoint = self.system().history().map(|history| history.checkpoint(state.time));
        state.n_body = checkpoint
            .map(|it| (self.celestials.registry().nodes().flat_map(name_of).collect(), it));
        let resting: HashMap<_, _> = self
            .resting_ships()
            .into_iter()
            .map(|(ship, body, pose)| (ship.instance_id(), (body, pose)))
            .collect();
        for ship in self.fleet.nodes().collect::<Vec<_>>() {
            let (id, moment) = (ship.instance_id(), self.moment_of(&ship));
            let (mut own, mut rests_on) = (moment.state, self.far.ground_of(id));
            // A ship that has already taken the coming step is put back by that step.
            own.pose.translation +=
                moment.frame.vector_out(self.fleet.debt_of(id).offset().as_dvec3())
                    - (own.velocity - moment.gravity * (moment.lead / 2.0)) * moment.lead;
            own.velocity -= moment.gravity * moment.lead;
            if let Some(&(body, pose)) = resting.get(&id) {
                let local =
                    RigidState { mass_centre: own.mass_centre, ..RigidState::at_rest(pose) };
                own = Frame::ground(self.celestials.present(), body).state_out(&local, 0.0);
                rests_on = Some(self.celestials.registry().node(body).id());
            }
            state.ships.extend(
                name_of(id).map(|name| saved(name, &own, rests_on.and_then(|it| name_of(it).ok()))),
            );
        }
        for walker in
            self.walkers.characters().filter(|it| !self.surfaces.holds(it.id())).collect::<Vec<_>>()
        {
            let own = name_of(walker.id()).ok().zip(self.true_state_of_walker(walker.id()));
            state.ships.extend(own.map(|(name, own)| saved(name, &own, None)));
        }
        state.surfaces = self.with_surfaces(|it, around| it.save(None, field, around));
        Ok(state.to_text()?)
    }

    /// Changes nothing.
    pub fn find_saved(
        &mut self,
        field: &Gd<Node>,
        state: SavedState,
    ) -> Result<Restoration<D>, String> {
        if state.axes != D::AXES {
            return Err(format!("It was saved from a {}D world. Load it into one.", state.axes));
        }
        let find = |name: &str| field.get_node_or_null(&NodePath::from(name));
        let missing = |kind: &str, name: &str| missing(&format!("{kind}{}D", D::AXES), name);
        let checkpoint = state.n_body.map(|(names, mut checkpoint)| {
            let mut states = HashMap::new();
            for (name, &state) in names.iter().zip(&checkpoint.states) {
                let body = find(name)
                    .map(|it| it.instance_id())
                    .filter(|&it| self.celestials.registry().index_of(it).is_some());
                states.insert(body.ok_or_else(|| missing("GravityBody", name))?, state);
            }
            let state_of = |body| {
                let lacking = || {
                    format!(
                        "It knows nothing of {}. Add that body after loading.",
                        crate::engine::report::name_of(body)
                    )
                };
                states.get(&body).copied().ok_or_else(lacking)
            };
            checkpoint.states =
                self.celestials.registry().nodes().map(state_of).collect::<Result<_, _>>()?;
            Ok::<_, String>(checkpoint)
        });
        let checkpoint = checkpoint.transpose()?;
        let ship = |saved: SavedShip| {
            let is_ours = |id| {
                self.fleet.contains(id)
                    || self.walkers.moves(id)
                    || self.surfaces.planet_of(id).is_some()
            };
            let ship = find(&saved.name).filter(|it| is_ours(it.instance_id()));
            let ship = ship.ok_or_else(|| missing("RigidBody", &saved.name))?.cast();
            let ground = saved.rests_on.as_deref().and_then(find);
            Ok((
                ship,
                saved,
                ground.and_then(|it| self.celestials.registry().index_of(it.instance_id())),
            ))
        };
        let ships = state.ships.into_iter().map(ship).collect::<Result<_, String>>()?;
        let surfaces = state
            .surfaces
            .into_iter()
            .map(|saved| self.with_surfaces(|it, around| it.find_saved(field, saved, around)));
        let surfaces = surfaces.collect::<Result<_, _>>()?;
        Ok(Restoration { time: state.time, checkpoint, ships, surfaces })
    }

    /// The clock and the celestial bodies are already as they were saved.
    pub fn restore_ships(&mut self, mut restoration: Restoration<D>) -> Result<(), String> {
        for (node, ..) in &restoration.ships {
            self.leave_surface(node.instance_id())?;
        }
        restoration.surfaces.into_iter().for_each(|surface| self.restore_surface(surface));
        self.fleet.sort_parents_first(&mut restoration.ships, |(node, ..)| node.instance_id());
        for (node, saved, ground) in restoration.ships {
            let pose = DAffine3::from_mat3_translation(saved.basis, saved.position);
            let state = RigidState {
                velocity: saved.velocity,
                spin: saved.angular_velocity,
                ..RigidState::at_rest(pose)
            };
            match (node.try_cast::<D::RigidBody>(), ground) {
                (Ok(mut ship), Some(body)) => {
                    let pose = Frame::ground(self.celestials.present(), body).pose_in(pose);
                    self.place_on(&mut ship, body, pose)?;
                }
                (Ok(mut ship), None) => {
                    let mass_centre = D::custom_mass_centre(&ship);
                    self.place(&mut ship, RigidState { mass_centre, ..state })?;
                }
                (Err(walker), _) => _ = self.place_walker(walker.instance_id(), &state),
            }
        }
        Ok(())
    }
}

fn saved(name: String, state: &RigidState, rests_on: Option<String>) -> SavedShip {
    let mut saved = SavedShip::default();
    (saved.name, saved.rests_on) = (name, rests_on);
    (saved.position, saved.basis) = (state.pose.translation, state.pose.matrix3);
    (saved.velocity, saved.angular_velocity) = (state.velocity, state.spin);
    saved
}
