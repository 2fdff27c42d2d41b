//! Between a running world and its saved state. Nodes are named by their paths from the field.

use std::collections::HashMap;

use cozy_physics_core::frame::RigidState;
use cozy_physics_core::n_body::Checkpoint;
use cozy_physics_core::saving::{SavedShip, SavedState, SavedTerrain};
use cozy_physics_sim::{Engine, Regime, TrueState};
use glam::DAffine3;
use godot::prelude::*;

use super::World;
use crate::engine::saved::missing;
use crate::engine::{Dimension, report, scene};
use crate::systems::walkers::{Destination, frame_of_state};

/// In metres. A spring or a slider may let its bodies part by this much, besides twice their distance.
const TORN_DISTANCE: f64 = 10.0;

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
        let mut state = self.save_celestials(name_of);

        state.ships = self.simulate(|sim, cx| {
            sim.bodies.find_all_passengers(cx);
            let ships: Vec<_> = sim
                .bodies
                .iter()
                .filter(|&(id, regime)| regime != Regime::OnSurface && stays(id))
                .collect();
            let save = |(id, _)| {
                let (own, ground) = sim.bodies.exact_state(id, cx)?;
                let carrier = sim.bodies.still_carrier(id).filter(|&it| stays(it));
                Some(saved(name_of(id)?, &own, ground.and_then(name_of), carrier.and_then(name_of)))
            };
            ships.into_iter().filter_map(save).collect()
        });
        for walker in self
            .walkers
            .characters()
            .filter(|&it| !self.surfaces.holds(it) && stays(it))
            .collect::<Vec<_>>()
        {
            let on_ship = self.state_on_ship(walker).filter(|&(ship, _)| stays(ship));
            let on_ship = on_ship.and_then(|(ship, own)| {
                let (deck, _) = self.simulate(|sim, cx| sim.bodies.exact_state(ship, cx))?;
                Some((TrueState(frame_of_state(&deck)?.state_out(&own, 0.0)), name_of(ship)))
            });
            let own = on_ship.or_else(|| Some((self.true_state(walker)?, None)));
            let own = name_of(walker).zip(own);
            state.ships.extend(own.map(|(name, (own, carrier))| saved(name, &own, None, carrier)));
        }
        state.surfaces = self.with_surfaces(|surfaces, around| surfaces.save(None, field, around));
        let part_name = |part| name_of(part).filter(|_| stays(part));
        state.parts = self.propulsion.save(part_name);
        state.parts.extend(self.aero_bodies.save(part_name));
        state.parts.sort_by(|a, b| a.name.cmp(&b.name));
        for (node, terrain) in self.lands.terrains() {
            let mut saved = SavedTerrain::default();
            saved.edits = terrain.relief().edits.to_vec();
            state.terrains.extend(part_name(node).map(|name| {
                saved.name = name;
                saved
            }));
        }
        Ok(state.to_text()?)
    }

    /// The clock and the n-body state alone.
    pub(super) fn save_celestials(
        &mut self,
        name_of: impl Fn(InstanceId) -> Option<String>,
    ) -> SavedState {
        let mut state = SavedState::default();
        (state.axes, state.time) = (D::AXES, self.clock.time());
        let checkpoint = self.system().history().map(|history| history.checkpoint(state.time));
        state.n_body = checkpoint
            .map(|it| (self.celestials.registry().nodes().flat_map(name_of).collect(), it));
        state
    }

    /// Restores a `state` that the core has checked. Every node is found before anything changes.
    /// A ship or a walker that is not there refuses the whole, unless it is to `skip_missing` ones.
    pub fn load(
        &mut self,
        field: &Gd<Node>,
        state: SavedState,
        skip_missing: bool,
    ) -> Result<(), String> {
        if state.axes != D::AXES {
            return Err(format!("It was saved from a {}D world. Load it into one.", state.axes));
        }
        if self.network.is_guest() {
            return Err(
                "This machine is a guest. Load on the host, which shares the result.".into()
            );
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
        let mut ships = Vec::new();
        for saved in &state.ships {
            let node = find(&saved.name);
            match node.filter(is_ours) {
                Some(node) => ships.push(FoundShip {
                    node,
                    state: true_state_of(saved),
                    ground: (saved.rests_on.as_deref().and_then(find))
                        .filter(|_| !self.walkers.moves(node))
                        .and_then(|it| self.celestials.registry().index_of(it)),
                    carrier: saved.carried_by.as_deref().and_then(find),
                }),
                // A walker that has been switched off since is the game's to place.
                None if skip_missing || node.is_some_and(|it| self.walkers.has_body(it)) => {}
                None => {
                    let class =
                        format!("RigidBody{0}D, or character with a SurfaceWalker{0}D,", D::AXES);
                    return Err(format!(
                        "{} Or pass true for skip_missing.",
                        missing(&class, &saved.name)
                    ));
                }
            }
        }
        let mut terrains = Vec::new();
        for saved in state.terrains {
            match find(&saved.name).filter(|&node| self.lands.terrains().any(|it| it.0 == node)) {
                Some(node) => terrains.push((node, saved.edits)),
                None if skip_missing => {}
                None => {
                    return Err(format!(
                        "{} Or pass true for skip_missing.",
                        missing("PlanetTerrain3D", &saved.name)
                    ));
                }
            }
        }
        let surfaces = state.surfaces.into_iter().map(|saved| {
            self.with_surfaces(|it, around| it.find_saved(field, saved, skip_missing, around))
        });
        let surfaces = surfaces.collect::<Result<Vec<_>, _>>()?;

        self.report_torn_joint(&ships);
        self.fields.edit_active(|it| {
            (it.time, it.time_warp, it.is_n_body) = (state.time, 1.0, checkpoint.is_some())
        });
        if let Some((checkpoint, (_, settings))) = checkpoint.zip(self.field()) {
            self.take_up_edits();
            self.celestials.resume_n_body(&checkpoint, settings.n_body_step, state.time);
        }
        self.apply_field_settings();
        for &FoundShip { node, .. } in &ships {
            report::or_error(node, self.leave_surface(node));
        }
        surfaces.into_iter().for_each(|surface| self.restore_surface(surface));
        let parts = state.parts.into_iter().filter_map(|it| Some((find(&it.name)?, it)));
        self.propulsion.load(parts.inspect(|(node, saved)| self.aero_bodies.load(*node, saved)));
        self.schedule.is_loading = true;
        self.place_loaded(ships);
        self.schedule.is_loading = false;
        self.network.restart_all();
        terrains
            .into_iter()
            .for_each(|(node, edits)| crate::systems::lands::hand_edits_to(node, edits));
        Ok(())
    }

    /// Warns of the first joint whose bodies are far apart in the state that is being loaded.
    fn report_torn_joint(&mut self, ships: &[FoundShip]) -> Option<()> {
        let places: HashMap<_, _> =
            ships.iter().map(|it| (it.node, it.state.pose.translation)).collect();
        Vec::from_iter(self.sim.bodies.joints().joints()).into_iter().find_map(|joint| {
        let [a, b] = self.engine.joint_ends(joint)?;
        let saved = places.get(&a)?.distance(*places.get(&b)?);
        let now = self.true_state(a)?.centre().distance(self.true_state(b)?.centre());
        (saved > 2.0 * now + TORN_DISTANCE * D::units_per_meter()).then(|| {
            let [a, b] = [a, b].map(report::name_of);
            report::warning(
                joint,
                format!(
                    "It holds {a} and {b}, which are far apart in the loaded state. Free it before load_state."
                ),
            );
        })
    })
    }

    fn place_loaded(&mut self, ships: Vec<FoundShip>) {
        let states: HashMap<_, _> = ships.iter().map(|it| (it.node, it.state)).collect();
        let (walkers, mut ships): (Vec<_>, Vec<_>) =
            ships.into_iter().partition(|it| self.walkers.moves(it.node));
        for ship in &ships {
            let carrier = ship.carrier.filter(|it| states.contains_key(it) && *it != ship.node);
            self.sim.bodies.set_still_carrier(ship.node, carrier, &self.engine);
        }
        // A stored velocity depends on the zones round it, so the ships that carry those go first.
        ships.sort_by_cached_key(|it| !self.gravity.is_bearer(it.node));
        self.sim.bodies.sort_parents_first(&mut ships, &self.engine, |it| it.node);
        let mut are_zones_placed = false;
        for FoundShip { node, state, ground, .. } in ships {
            if !std::mem::replace(&mut are_zones_placed, true) {
                self.place_zones();
            }
            let placed = match ground {
                Some(planet) => self.place_on_ground(node, planet, state),
                None => self.place(node, state),
            };
            report::or_error(node, placed);
            are_zones_placed = !self.gravity.is_bearer(node);
        }
        self.place_zones();
        for FoundShip { node, state, carrier, .. } in walkers {
            let on_ship = carrier.and_then(|ship| {
                let mass_centre =
                    self.engine.node_state(self.sim.bodies.handle(ship)?)?.mass_centre;
                let deck = frame_of_state(&RigidState { mass_centre, ..states.get(&ship)?.0 })?;
                Some(Destination::OnShip(ship, deck.state_in(&state, 0.0)))
            });
            let destination = on_ship.unwrap_or(Destination::Anywhere(state));
            self.with_walkers(|walkers, cx| walkers.place(node, destination, cx));
        }
    }

    /// A `checkpoint` of the bodies with these `names`, in the order of this world's bodies.
    pub(super) fn in_own_order(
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

/// A saved ship or walker whose nodes have been found.
struct FoundShip {
    node: InstanceId,
    state: TrueState,
    /// The index of the celestial body that it has settled on.
    ground: Option<usize>,
    carrier: Option<InstanceId>,
}

fn saved(
    name: String,
    state: &TrueState,
    rests_on: Option<String>,
    carried_by: Option<String>,
) -> SavedShip {
    let mut saved = SavedShip::default();
    (saved.name, saved.rests_on, saved.carried_by) = (name, rests_on, carried_by);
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
