//! Ground on a planet that is no `StaticBody`: CSG, a `GridMap` or a `TileMapLayer`, and frozen
//! bodies that a joint holds a ship to.
//!
//! They are given their planet's motion as its [colliders](super::colliders) are. But the first three
//! make and free bodies on the server without a word, so those are found by looking round each ship.

use cozy_physics_core::frame::RigidState;
use cozy_physics_sim::{Bodies, Engine, Ephemeris, Regime};
use glam::{DAffine3, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;

use super::colliders::motion_between;
use crate::engine::{Dimension, GodotEngine, ServerMode, callbacks, physics_thread, quiet};

/// By name, since a trimmed build of Godot may lack them.
const LEVEL_CLASSES: [&str; 4] = ["CSGShape3D", "GridMap", "TileMapLayer", "TileMap"];
/// How many ships are looked round on each tick, in turn.
const SHIPS_PER_TICK: usize = 16;
/// A query gives only so many shapes, so it is made again, up to this often, while it finds bodies.
const MOST_QUERIES: usize = 16;

struct LevelBody {
    node: InstanceId,
    planet: InstanceId,
    /// Its pose relative to its node.
    offset: DAffine3,
    /// What its node has made of it: its mode, and its velocity and spin as a conveyor belt.
    mode: ServerMode,
    belt: [DVec3; 2],
    /// Whether it has been given its planet's motion.
    is_moving: bool,
    /// For a frozen body: its node's local pose, and the global one that it was sent ahead to.
    sent: Option<[DAffine3; 2]>,
}

#[derive(Default)]
pub struct LevelBodies {
    /// The planet of each node that makes its own bodies.
    levels: IndexMap<InstanceId, InstanceId>,
    driven: IndexMap<Rid, LevelBody>,
    /// Ships that must be looked round before the next step. None stands for all.
    urgent: Option<Vec<InstanceId>>,
    turn: usize,
    jumps: u64,
}

impl LevelBodies {
    /// Takes charge of `node` if it makes its own bodies and `planet_of` gives a planet for it.
    pub fn adopt(
        &mut self,
        node: &Gd<Node>,
        planet_of: impl FnOnce() -> Option<InstanceId>,
    ) -> Option<InstanceId> {
        let planet = LEVEL_CLASSES.iter().any(|&it| node.is_class(it)).then(planet_of)??;
        self.levels.insert(node.instance_id(), planet);
        self.urgent = None;
        Some(planet)
    }

    /// Has the ground round a `ship` that has been added or placed found before the next step.
    pub fn note_arrival(&mut self, ship: InstanceId) {
        if let Some(urgent) = self.urgent.as_mut().filter(|_| !self.levels.is_empty()) {
            urgent.push(ship);
        }
    }

    pub fn has_levels(&self) -> bool {
        !self.levels.is_empty()
    }

    pub fn is_in_use(&self) -> bool {
        self.has_levels() || !self.driven.is_empty()
    }

    /// Lets go of the bodies of a `node`, and gives its planet if it has made those itself.
    pub fn release<D: Dimension>(&mut self, node: InstanceId) -> Option<InstanceId> {
        if !self.driven.is_empty() {
            self.give_back_if::<D>(|body| body.node == node);
        }
        self.levels.swap_remove(&node)
    }

    /// Hands every body back to the engine. They are found again when they are next driven.
    pub fn halt<D: Dimension>(&mut self) {
        self.give_back_if::<D>(|_| true);
        self.urgent = None;
    }

    /// Puts back the node of each frozen body that has followed that body a step ahead. Its planet
    /// is about to take it there a second time.
    pub fn recall_nodes<D: Dimension>(&mut self) {
        self.driven.values_mut().for_each(|body| _ = body.recall::<D>());
    }

    /// Puts the bodies where their planets have gone, for the characters' steps and the scripts' queries.
    /// `jumps` is the ephemeris's count of those.
    pub fn follow_nodes<D: Dimension>(&mut self, jumps: u64) {
        for &level in self.levels.keys() {
            callbacks::in_tree_as::<D::Spatial>(level).iter_mut().for_each(quiet::flush_pose::<D>);
        }
        if std::mem::replace(&mut self.jumps, jumps) != jumps {
            for (&rid, body) in &self.driven {
                body.stand::<D>(rid);
            }
        }
    }

    /// Readies the bodies for a `step` that is about to be taken. `clamps` are the frozen bodies that
    /// joints hold, each with its planet.
    pub fn drive<D: Dimension>(
        &mut self,
        (space, step): (Rid, f64),
        clamps: &[(InstanceId, InstanceId)],
        bodies: &Bodies<GodotEngine<D>>,
        engine: &GodotEngine<D>,
        ephemeris: &mut Ephemeris<InstanceId>,
    ) {
        let count = self.driven.len();
        self.driven.retain(|&rid, _| D::server_state(rid).is_some());
        if self.driven.len() < count {
            // An edit has replaced some.
            self.urgent = None;
        }
        let is_moving =
            |planet| ephemeris.index_of(planet).is_some_and(|it| !ephemeris.is_still(Some(it)));
        self.give_back_if::<D>(|body| {
            // A kinematic clamp is kept on still ground too, or it would sweep through each jump.
            match bodies.regime(body.node) {
                Some(_) => !clamps.contains(&(body.node, body.planet)),
                None => !is_moving(body.planet),
            }
        });
        for &(node, planet) in clamps {
            callbacks::in_tree_as::<D::Spatial>(node)
                .and_then(|it| self.take::<D>(D::body_rid(&it)?, node, planet));
        }
        if self.levels.values().any(|&planet| is_moving(planet)) {
            self.look_round_ships(space, step, bodies, engine, ephemeris);
        } else {
            self.urgent = None;
        }
        for (&rid, body) in &mut self.driven {
            let planet = ephemeris.index_of(body.planet);
            if ephemeris.is_still(planet) {
                body.keep_still::<D>(rid);
                continue;
            }
            let mut pose = |lead| ephemeris.shown_ground(planet, lead).pose();
            let carry = pose(step) * pose(0.0).inverse();
            body.drive::<D>(rid, carry, step, bodies.regime(body.node).is_some());
        }
    }

    fn look_round_ships<D: Dimension>(
        &mut self,
        space: Rid,
        step: f64,
        bodies: &Bodies<GodotEngine<D>>,
        engine: &GodotEngine<D>,
        ephemeris: &mut Ephemeris<InstanceId>,
    ) {
        let count = bodies.iter().count();
        let all = || bodies.iter().map(|(id, _)| id);
        let mut ships = self.urgent.replace(Vec::new()).unwrap_or_else(|| all().collect());
        self.turn = if self.turn + SHIPS_PER_TICK < count { self.turn + SHIPS_PER_TICK } else { 0 };
        ships.extend(all().skip(self.turn).take(SHIPS_PER_TICK));
        let wait = step * (2 + count / SHIPS_PER_TICK) as f64;
        let mut known: Array<Rid> = self.driven.keys().copied().collect();
        for ship in
            ships.into_iter().filter(|&it| bodies.regime(it).is_some_and(Regime::is_in_engine))
        {
            let planet = bodies
                .dominant_of(ship)
                .filter(|planet| self.levels.values().any(|it| it == planet));
            let Some((planet, handle)) =
                planet.and_then(|it| ephemeris.index_of(it)).zip(bodies.handle(ship))
            else {
                continue;
            };
            let (place, ground) =
                (engine.position_of(handle), ephemeris.shown_ground(Some(planet), 0.0));
            let speed = engine.node_velocity(handle).distance(ground.velocity_at(place));
            let size = bodies
                .bounds_of(ship)
                .or_else(|| engine.bounds(handle))
                .map_or(0.0, |it| it.reach());
            let radius = 3.0 * size + 2.0 * speed * wait;
            for _ in
                (0..MOST_QUERIES).take_while(|_| radius > 0.0 && (place + radius).length() < 1e9)
            {
                let before = known.len();
                let query = known.duplicate_shallow();
                D::for_each_body_near(space, (place, radius), &query, |rid, node| {
                    let level = node.and_then(|node| Some((node, *self.levels.get(&node)?)));
                    let is_moving =
                        |&(_, planet): &_| !ephemeris.is_still(ephemeris.index_of(planet));
                    level
                        .filter(is_moving)
                        .and_then(|(node, planet)| self.take::<D>(rid, node, planet));
                    if !known.contains(rid) {
                        known.push(rid);
                    }
                });
                if known.len() == before {
                    break;
                }
            }
        }
    }

    fn take<D: Dimension>(&mut self, rid: Rid, node: InstanceId, planet: InstanceId) -> Option<()> {
        (!self.driven.contains_key(&rid)).then_some(())?;
        let mut spatial = callbacks::in_tree_as::<D::Spatial>(node)?;
        quiet::flush_pose::<D>(&mut spatial);
        let RigidState { pose, velocity, spin, .. } = D::server_state(rid)?;
        let (mode, is_own_body) = (D::server_mode(rid), D::body_rid(&spatial).is_some());
        // Only a `TileMapLayer` places its bodies apart from its node, or makes them belts.
        let is_tiles = D::AXES == 2 && !is_own_body && mode == ServerMode::Static;
        let shift = D::global_pose(&spatial).inverse().transform_point3(pose.translation);
        let offset = DAffine3::from_translation(shift * f64::from(is_tiles));
        let belt = if is_tiles { [velocity, spin] } else { [DVec3::ZERO; 2] };
        let body = LevelBody { node, planet, offset, mode, belt, is_moving: false, sent: None };
        (offset.is_finite() && (is_tiles || is_own_body || D::AXES == 3)).then_some(())?;
        body.stand::<D>(rid);
        self.driven.insert(rid, body).map(drop)
    }

    fn give_back_if<D: Dimension>(&mut self, is_meant: impl Fn(&LevelBody) -> bool) {
        for (rid, mut body) in self.driven.extract_if(.., |_, body| is_meant(body)) {
            body.recall::<D>();
            physics_thread::when_waiting::<D>(move || {
                // A body that the game has unfrozen has had its mode from its node.
                if body.stand::<D>(rid).is_some() {
                    body.keep_still::<D>(rid);
                }
            });
        }
    }
}

impl LevelBody {
    /// Makes it static where its node is. None if it has gone, or is no longer fixed.
    fn stand<D: Dimension>(&self, rid: Rid) -> Option<()> {
        D::server_state(rid)?;
        let pose = D::global_pose(&callbacks::in_tree_as::<D::Spatial>(self.node)?) * self.offset;
        (pose.is_finite() && D::server_mode(rid) != ServerMode::Dynamic).then_some(())?;
        D::set_kinematic(rid, false);
        D::set_server_pose(rid, pose);
        Some(())
    }

    /// Leaves it as its node has made it.
    fn keep_still<D: Dimension>(&mut self, rid: Rid) {
        D::set_kinematic(rid, self.mode == ServerMode::Kinematic);
        if std::mem::take(&mut self.is_moving) {
            D::set_server_velocities(rid, self.belt[0], self.belt[1]);
        }
    }

    /// For a planet that makes the move `carry` in the `step`.
    fn drive<D: Dimension>(
        &mut self,
        rid: Rid,
        carry: DAffine3,
        step: f64,
        has_own_node: bool,
    ) -> Option<()> {
        let mut node = callbacks::in_tree_as::<D::Spatial>(self.node)?;
        let from = Some(D::global_pose(&node) * self.offset).filter(DAffine3::is_finite)?;
        let (to, belt) = (carry * from, self.belt);
        let [velocity, spin] = motion_between(from, to, step);
        let is_kinematic = D::quirks().needs_kinematic_ground;
        self.is_moving = true;
        self.sent = (has_own_node && is_kinematic).then(|| [D::local_pose(&node), to]);
        quiet::flush_pose_then::<D>(&mut node, move || {
            if is_kinematic {
                D::set_kinematic(rid, true);
                D::set_server_pose(rid, to);
            } else {
                D::set_kinematic(rid, false);
                D::set_server_velocities(rid, velocity + belt[0], spin + belt[1]);
            }
        });
        Some(())
    }

    fn recall<D: Dimension>(&mut self) -> Option<()> {
        let ([local, ahead], mut node) =
            (self.sent.take()?, callbacks::in_tree_as::<D::Spatial>(self.node)?);
        let now = D::global_pose(&node);
        let has_followed = D::local_pose(&node) != local
            && now.translation.distance(ahead.translation)
                <= 1e-3 + 1e-5 * ahead.translation.length();
        has_followed
            .then(|| quiet::moving::<D, _>(&mut node, |node| D::set_local_pose(node, local)))
    }
}
