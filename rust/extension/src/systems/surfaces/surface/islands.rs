//! Giving each island a space, an origin and ground, and moving its bodies there.

use cozy_physics_core::surface::{ChunkRange, Collider, IslandId};
use glam::DVec2;
use godot::classes::physics_server_2d::BodyState;
use godot::prelude::*;

use super::Surface;
use crate::systems::surfaces::body::{Kind, SurfaceBody};
use crate::systems::surfaces::physics::{self, Climate, Ground, Joints, Lot, Need, Site};
use crate::systems::surfaces::planar::shifted;

pub(super) struct Lodging {
    pub lot: Lot,
    /// The point of the strip that is its space's origin.
    pub origin: DVec2,
    pub ground: Ground,
}

/// What the next settling has to see to. The lists are kept for their memory.
#[derive(Default)]
pub(super) struct Chores {
    pub islands: Vec<IslandId>,
    /// Residents that are new, or have been placed.
    pub unsettled: Vec<usize>,
    pub vacated: Vec<Lot>,
    /// The island of the focus, and the space that it was offered.
    pub home: Option<(IslandId, Option<Rid>)>,
    moves: Vec<Move>,
    chunks: Vec<[i64; 2]>,
}

#[derive(Clone, Copy)]
struct Move {
    key: usize,
    space: Rid,
    origin: DVec2,
    offset: DVec2,
    was_asleep: bool,
}

/// How much a change of space disturbs it. Sleepers sleep on, and newcomers have nothing to lose.
fn weight(resident: &SurfaceBody, is_linked: bool) -> u64 {
    match resident {
        SurfaceBody { space: None, .. } => 0,
        SurfaceBody { is_resting: true, .. } => 1,
        _ if is_linked => 256,
        _ => 32,
    }
}

impl Surface {
    /// Brings the engine into line with the last survey. The `focus` never gives way in a merge,
    /// and its island gets the `viewport`'s space if that is offered.
    ///
    /// Gives the way by which the focus's node was shifted.
    pub fn settle(
        &mut self,
        world_space: Rid,
        focus: Option<usize>,
        viewport: Option<Rid>,
        joints: &mut Joints,
    ) -> DVec2 {
        self.lots.set_climate(Climate::like(world_space, self.gravity()));
        self.regroup(focus, joints);
        let home = focus.and_then(|key| Some((self.islands.island_of(key)?, viewport)));
        let old_home = std::mem::replace(&mut self.chores.home, home);
        if old_home != home {
            self.chores.islands.extend([old_home, home].into_iter().flatten().map(|it| it.0));
        }
        self.note_hosts();

        let mut islands = std::mem::take(&mut self.chores.islands);
        islands.sort_unstable();
        islands.dedup();
        islands.iter().for_each(|&island| self.lodge(island));
        self.shift(&islands);
        islands.drain(..).for_each(|island| self.lay_ground(island));
        self.chores.islands = islands;

        let moves = &self.chores.moves;
        let shift = moves.iter().find(|it| Some(it.key) == focus).map(|it| it.offset);
        self.rehouse(joints);
        self.host_guests(joints);
        for it in self.chores.moves.drain(..).filter(|it| it.was_asleep) {
            physics::set_state(self.bodies[it.key].rid, BodyState::SLEEPING, true);
        }
        self.chores.vacated.drain(..).for_each(|lot| self.lots.give_back(lot));
        if home.and_then(|(_, viewport)| viewport).is_none() {
            self.lots.leave_viewport();
        }
        match home.and_then(|(island, _)| self.lodgings.get(&island)) {
            Some(home) => self.view = home.origin,
            None if self.planet.is_some() => self.view = DVec2::ZERO,
            None => {}
        }
        self.last_placed = None;
        shift.unwrap_or_default()
    }

    /// Tells the islands which residents are jointed to each other, or carry each other.
    pub fn link(&mut self, joints: &Joints) {
        if self.linked.replace(joints.changes) == Some(joints.changes) {
            return;
        }
        let carried = self.bodies.iter().filter_map(|(_, it)| Some([it.carrier?.0, it.id()]));
        let pairs = joints.iter().map(|bond| bond.ends).chain(carried);
        let links = pairs.filter_map(|[a, b]| Some([self.key_of(a)?, self.key_of(b)?])).collect();
        self.islands.set_links(links);
    }

    fn regroup(&mut self, focus: Option<usize>, joints: &Joints) {
        self.link(joints);
        self.islands.resolve(|key, is_linked| match Some(key) == focus {
            true => u32::MAX.into(),
            false => weight(&self.bodies[key], is_linked),
        });
        let strip = self.strip();
        for (key, laps) in self.islands.drain_lapped() {
            self.bodies[key].origin += strip.laps(laps);
        }
        self.chores.islands.extend(std::iter::from_fn(|| self.islands.next_changed()));
        let unsettled = self.chores.unsettled.drain(..);
        self.chores.islands.extend(unsettled.filter_map(|key| self.islands.island_of(key)));
    }

    /// Finds an island its lot and its origin, and lists the bodies that are not there yet.
    fn lodge(&mut self, island: IslandId) {
        let old = self.lodgings.remove(&island);
        let (Some(area), keys) = (self.islands.area_of(island), self.islands.bodies_of(island))
        else {
            return self.chores.vacated.extend(old.map(|old| old.lot));
        };
        let area = area.grown(Collider::OVERHANG);
        let need = match self.chores.home.filter(|&(home, _)| home == island) {
            Some((_, viewport)) => viewport.map_or(Need::WholeSpace, Need::Viewport),
            None if self.islands.ghosts().iter().any(|it| it.host == island) => Need::WholeSpace,
            None => Need::Room(area.size()),
        };
        let mut lodging = old.unwrap_or_else(|| Lodging {
            lot: self.lots.take(need),
            origin: self.bodies[keys[0]].origin,
            ground: Ground::default(),
        });
        if !lodging.lot.meets(need) {
            self.chores.vacated.push(std::mem::replace(&mut lodging.lot, self.lots.take(need)));
        }
        lodging.origin = lodging.lot.origin_for(area, lodging.origin);
        let (space, origin) = (lodging.lot.space(), lodging.origin);
        for &key in keys {
            let resident = &self.bodies[key];
            if (resident.space, resident.origin) != (Some(space), origin) {
                let (offset, was_asleep) = (resident.origin - origin, resident.is_asleep());
                self.chores.moves.push(Move { key, space, origin, offset, was_asleep });
            }
        }
        self.lodgings.insert(island, lodging);
    }

    fn lay_ground(&mut self, island: IslandId) {
        let Some(lodging) = self.lodgings.get_mut(&island) else { return };
        let guests = self.islands.ghosts().iter().filter(|guest| guest.host == island);
        let own = self.islands.bodies_of(island).iter().map(|&key| (key, 0));
        let claims = own
            .chain(guests.map(|guest| (guest.body, guest.laps * self.terrain.strip().columns())))
            .filter(|&(key, _)| self.bodies[key].needs_ground())
            .filter_map(|(key, columns)| Some(self.islands.claim_of(key)?.shifted(columns)));
        let chunks = &mut self.chores.chunks;
        chunks.clear();
        chunks.extend(claims.flat_map(ChunkRange::iter).map(|chunk| [chunk.y, chunk.x]));
        chunks.sort_unstable();
        chunks.dedup();
        let (space, origin) = (lodging.lot.space(), lodging.origin);
        let site = Site { owner: self.node.id(), material: self.settings.material, space, origin };
        let load = |ground: ChunkRange| {
            let is_on_it = |key: &&usize| {
                self.islands.claim_of(**key).is_some_and(|it| it.intersection(ground).is_some())
            };
            let keys = self.islands.bodies_of(island).iter().filter(is_on_it);
            keys.map(|key| weight(&self.bodies[*key], self.islands.group_of(key).len() > 1)).sum()
        };
        lodging.ground.cover(chunks, &self.terrain, site, &load);
    }

    /// Moves the nodes, and all that stays in its space. Nothing may be made or freed meanwhile:
    /// the engine would then look for contacts, and drop those between what has moved and what has not.
    fn shift(&mut self, islands: &[IslandId]) {
        for island in islands {
            self.lodgings
                .entry(*island)
                .and_modify(|it| it.ground.shift(it.lot.space(), it.origin));
        }
        let (moves, bodies) = (&mut self.chores.moves, &mut self.bodies);
        // A node that carries others moves first, since it takes them along.
        moves.sort_unstable_by_key(|it| bodies[it.key].depth());
        for it in moves.iter().filter(|it| it.offset != DVec2::ZERO) {
            let resident = &mut bodies[it.key];
            resident.put(it.origin, shifted(resident.pose, it.offset), resident.travel);
            resident.shift += it.offset;
        }
        // To teleport a kinematic body is to make it anew, so those come last.
        moves.sort_unstable_by_key(|it| !matches!(bodies[it.key].kind, Kind::Rigid | Kind::Area));
        for it in moves.iter() {
            let resident = &mut bodies[it.key];
            (resident.space == Some(it.space)).then(|| resident.lodge(it.space, it.offset));
        }
    }

    /// Moves the bodies that change their space.
    fn rehouse(&mut self, joints: &mut Joints) {
        let (moves, bodies) = (&mut self.chores.moves, &mut self.bodies);
        // An area that changed spaces after its bodies would count them twice.
        moves.sort_unstable_by_key(|it| (bodies[it.key].kind != Kind::Area, it.key));
        let mut rehoused = Vec::new();
        for it in moves.iter() {
            let resident = &mut bodies[it.key];
            if resident.space != Some(it.space) {
                resident.lodge(it.space, it.offset);
                rehoused.push(resident.id());
            }
        }
        if !rehoused.is_empty() {
            rehoused.sort_unstable();
            joints.mark_broken(|body| rehoused.binary_search(&body).is_ok());
        }
    }
}
