//! Between a running world and its saved state. Nodes are named by their paths from the field.

use std::collections::HashMap;

use cozy_physics_core::frame::RigidState;
use cozy_physics_core::n_body::Checkpoint;
use cozy_physics_core::saving::{SavedShip, SavedState};
use cozy_physics_sim::{Regime, TrueState};
use glam::DAffine3;
use godot::prelude::*;

use super::World;
use crate::engine::saved::missing;
use crate::engine::{Dimension, report, scene};

impl<D: Dimension> World<D> {
    pub fn save(&mut self, field: &Gd<Node>) -> Result<String, String> {
        let name_of = |node: InstanceId| {
            Gd::<Node>::try_from_instance_id(node).ok().map(|it| field.get_path_to(&it).to_string())
        };
        // What is about to be freed, such as the last level, will not be there to load.
        let stays =
            |node| !scene::is_being_freed(node) || scene::is_being_freed(field.instance_id());
        self.resume_returning();
        self.place_zones();
        let mut state = SavedState::default();
        (state.axes, state.time) = (D::AXES, self.clock.time());
        let checkpoint = self.system().history().map(|history| history.checkpoint(state.time));
        state.n_body = checkpoint
            .map(|it| (self.celestials.registry().nodes().flat_map(name_of).collect(), it));
        state.ships = self.simulate(|sim, cx| {
            let ships: Vec<_> = sim
                .bodies
                .iter()
                .filter(|&(id, regime)| regime != Regime::OnSurface && stays(id))
                .collect();
            let save = |(id, _)| {
                let (own, ground) = sim.bodies.exact_state(id, cx)?;
                Some(saved(name_of(id)?, &own, ground.and_then(name_of)))
            };
            ships.into_iter().filter_map(save).collect()
        });
        for walker in self
            .walkers
            .characters()
            .filter(|&it| !self.surfaces.holds(it) && stays(it))
            .collect::<Vec<_>>()
        {
            let own = name_of(walker).zip(self.true_state(walker));
            state.ships.extend(own.map(|(name, own)| saved(name, &own, None)));
        }
        state.surfaces = self.with_surfaces(|surfaces, around| surfaces.save(None, field, around));
        Ok(state.to_text()?)
    }

    /// Restores a `state` that the core has checked. Every node is found before anything changes.
    pub fn load(&mut self, field: &Gd<Node>, state: SavedState) -> Result<(), String> {
        if state.axes != D::AXES {
            return Err(format!("It was saved from a {}D world. Load it into one.", state.axes));
        }
        self.resume_returning();
        let find =
            |name: &str| field.get_node_or_null(&NodePath::from(name)).map(|it| it.instance_id());
        let checkpoint =
            state.n_body.map(|(names, it)| self.in_own_order(&names, it, find)).transpose()?;
        let is_ours = |&id: &InstanceId| match self.surfaces.holds(id) {
            true => self.surfaces.planet_of(id).is_some(),
            false => self.sim.bodies.regime(id).is_some() || self.walkers.moves(id),
        };
        let find_ship = |saved: SavedShip| {
            let ship = find(&saved.name).filter(is_ours);
            let ship =
                ship.ok_or_else(|| missing(&format!("RigidBody{}D", D::AXES), &saved.name))?;
            let ground =
                saved.rests_on.as_deref().and_then(find).filter(|_| !self.walkers.moves(ship));
            Ok((
                ship,
                true_state_of(&saved),
                ground.and_then(|it| self.celestials.registry().index_of(it)),
            ))
        };
        let mut ships =
            state.ships.into_iter().map(find_ship).collect::<Result<Vec<_>, String>>()?;
        let surfaces = state
            .surfaces
            .into_iter()
            .map(|saved| self.with_surfaces(|it, around| it.find_saved(field, saved, around)));
        let surfaces = surfaces.collect::<Result<Vec<_>, _>>()?;

        self.fields.edit_active(|it| {
            (it.time, it.time_warp, it.is_n_body) = (state.time, 1.0, checkpoint.is_some())
        });
        if let Some((checkpoint, (_, settings))) = checkpoint.zip(self.field()) {
            self.take_up_edits();
            self.celestials.resume_n_body(&checkpoint, settings.n_body_step, state.time);
        }
        self.apply_field_settings();
        for &(ship, ..) in &ships {
            report::or_error(ship, self.leave_surface(ship));
        }
        surfaces.into_iter().for_each(|surface| self.restore_surface(surface));
        self.sim.bodies.sort_parents_first(&mut ships, &self.engine, |&(ship, ..)| ship);
        self.place_zones();
        for (ship, state, ground) in ships {
            let placed = match ground {
                Some(planet) => self.place_on_ground(ship, planet, state),
                None => self.place(ship, state),
            };
            report::or_error(ship, placed);
        }
        Ok(())
    }

    /// A `checkpoint` of the bodies with these `names`, in the order of this world's bodies.
    fn in_own_order(
        &self,
        names: &[String],
        mut checkpoint: Checkpoint,
        find: impl Fn(&str) -> Option<InstanceId>,
    ) -> Result<Checkpoint, String> {
        let (registry, mut states) = (self.celestials.registry(), HashMap::new());
        for (name, &state) in names.iter().zip(&checkpoint.states) {
            let body = find(name).filter(|&it| registry.index_of(it).is_some());
            states.insert(
                body.ok_or_else(|| missing(&format!("GravityBody{}D", D::AXES), name))?,
                state,
            );
        }
        let unknown = |body| {
            format!("It knows nothing of {}. Add that body after loading.", report::name_of(body))
        };
        let states =
            registry.nodes().map(|body| states.get(&body).copied().ok_or_else(|| unknown(body)));
        checkpoint.states = states.collect::<Result<_, _>>()?;
        Ok(checkpoint)
    }
}

fn saved(name: String, state: &TrueState, rests_on: Option<String>) -> SavedShip {
    let mut saved = SavedShip::default();
    (saved.name, saved.rests_on) = (name, rests_on);
    (saved.position, saved.basis) = (state.pose.translation, state.pose.matrix3);
    (saved.velocity, saved.angular_velocity) = (state.velocity, state.spin);
    saved
}

fn true_state_of(saved: &SavedShip) -> TrueState {
    let pose = DAffine3::from_mat3_translation(saved.basis, saved.position);
    TrueState(RigidState {
        velocity: saved.velocity,
        spin: saved.angular_velocity,
        ..RigidState::at_rest(pose)
    })
}
