//! Between a running world and its saved state. Nodes are named by their paths from the field.

use std::collections::HashMap;

use cozy_physics_core::n_body::Checkpoint;
use cozy_physics_core::saving::{SavedShip, SavedState};
use glam::DAffine3;
use godot::prelude::*;

use super::launch::Course;
use crate::engine::Dimension;
use crate::world::World;

/// A saved state whose nodes have all been found.
pub struct Restoration<D: Dimension> {
    pub time: f64,
    /// In the order of the world's own bodies.
    pub checkpoint: Option<Checkpoint>,
    ships: Vec<(Gd<D::RigidBody>, SavedShip)>,
}

impl<D: Dimension> World<D> {
    pub fn save(&mut self, field: &Gd<Node>) -> Result<String, String> {
        let name_of = |node: InstanceId| {
            Gd::<Node>::try_from_instance_id(node).map(|it| field.get_path_to(&it).to_string())
        };
        let mut state = SavedState::default();
        (state.axes, state.time) = (D::AXES, self.clock.time);
        let checkpoint = self.system().history().map(|history| history.checkpoint(state.time));
        state.n_body =
            checkpoint.map(|it| (self.sky.roster().nodes().flat_map(name_of).collect(), it));
        for ship in self.fleet.nodes().collect::<Vec<_>>() {
            let Ok(name) = name_of(ship.instance_id()) else { continue };
            let (moment, mut saved) = (self.moment_of(&ship), SavedShip::default());
            // A ship that has already taken the coming step is put back by that step.
            let (velocity, stored) = (self.true_velocity(&ship, &moment), D::ship_motion(&ship));
            let debt = self.fleet.debt_of(ship.instance_id());
            let midway = stored.linear - debt.haste().as_dvec3();
            saved.position =
                moment.pose.translation + debt.offset().as_dvec3() - midway * moment.lead;
            saved.velocity = if moment.lead > 0.0 { 2.0 * midway - velocity } else { velocity };
            (saved.name, saved.basis, saved.angular_velocity) =
                (name, moment.pose.matrix3, stored.angular);
            state.ships.push(saved);
        }
        Ok(state.to_text()?)
    }

    /// Changes nothing.
    pub fn find_saved(
        &self,
        field: &Gd<Node>,
        state: SavedState,
    ) -> Result<Restoration<D>, String> {
        if state.axes != D::AXES {
            return Err(format!("It was saved from a {}D world. Load it into one.", state.axes));
        }
        let find = |name: &str| field.get_node_or_null(&NodePath::from(name));
        let missing = |kind: &str, name: &str| {
            format!(
                "It names \"{name}\", and this world has no {kind}{}D at that path from the field. Add it first.",
                D::AXES
            )
        };
        let checkpoint = state.n_body.map(|(names, mut checkpoint)| {
            let mut states = HashMap::new();
            for (name, &state) in names.iter().zip(&checkpoint.states) {
                let body = find(name)
                    .map(|it| it.instance_id())
                    .filter(|&it| self.sky.roster().index_of(it).is_some());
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
                self.sky.roster().nodes().map(state_of).collect::<Result<_, _>>()?;
            Ok::<_, String>(checkpoint)
        });
        let checkpoint = checkpoint.transpose()?;
        let ship = |saved: SavedShip| {
            let ship = find(&saved.name).and_then(|it| it.try_cast::<D::RigidBody>().ok());
            let ship = ship.filter(|it| self.fleet.contains(it.instance_id()));
            Ok((ship.ok_or_else(|| missing("RigidBody", &saved.name))?, saved))
        };
        let ships = state.ships.into_iter().map(ship).collect::<Result<_, String>>()?;
        Ok(Restoration { time: state.time, checkpoint, ships })
    }

    /// The clock and the celestial bodies are already as they were saved.
    pub fn restore_ships(&mut self, restoration: Restoration<D>) -> Result<(), String> {
        for (mut ship, saved) in restoration.ships {
            let mut node: Gd<D::Spatial> = ship.clone().upcast();
            D::set_global_pose(
                &mut node,
                DAffine3::from_mat3_translation(saved.basis, saved.position),
            );
            D::set_angular_velocity(&mut ship, saved.angular_velocity);
            node.upcast_mut::<Node>().reset_physics_interpolation();

            self.launch(&mut ship, None, Course::GlobalVelocity(saved.velocity))?;
        }
        Ok(())
    }
}
