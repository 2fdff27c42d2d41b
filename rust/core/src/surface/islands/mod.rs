//! Which bodies must share a physics space.
//!
//! Each body claims the chunks round it. Bodies that claim the same chunk, or are linked, are one
//! island, which an engine can simulate near an origin of its own. Nothing is searched while bodies
//! stay within their claims.
//!
//! An island's size is limited, and it may meet itself round a small world. There it has a cut.
//! Bodies are moved across a cut before they touch. Where a pile is too long for that, the bodies
//! at the cut get a [`GhostBody`] on the other side.

mod cuts;
mod groups;
mod regrouping;

use std::collections::{BTreeMap, BTreeSet, HashMap};

pub use cuts::GhostBody;
use glam::DVec2;

use super::{ChunkRange, Rect, Strip};

/// The margins of a claim round its body, in pixels: the least before it is renewed, and that of a
/// new claim.
const MARGINS: [f64; 2] = [32.0, 96.0];
/// The number of rounds before an island that may have come apart is checked. Moving bodies to
/// another island disturbs them, so there is no hurry.
const SPLIT_DELAY: u64 = 60;

/// The identifier of an island. None is ever reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IslandId(u64);

#[derive(Clone, Copy, Debug)]
struct IslandBody {
    island: IslandId,
    bounds: Rect,
    claim: ChunkRange,
    /// The area within which its bounds may move without a new claim.
    free_area: Rect,
    is_fixed: bool,
}

#[derive(Clone, Debug)]
struct Island {
    bodies: Vec<usize>,
    extent: ChunkRange,
}

/// The islands of one strip. Bodies are known by small numbers of the caller's choice.
#[derive(Clone, Debug)]
pub struct Islands {
    strip: Strip,
    bodies: Vec<Option<IslandBody>>,
    islands: BTreeMap<IslandId, Island>,
    claimants: HashMap<[i64; 2], Vec<usize>>,
    /// Chunks that may be claimed from several islands or laps.
    contested: BTreeSet<[i64; 2]>,
    groups: groups::Groups,
    /// The round in which to see whether an island has come apart.
    split_checks: BTreeMap<IslandId, u64>,
    round: u64,
    islands_created: u64,
    changed: BTreeSet<IslandId>,
    lapped: Vec<(usize, i64)>,
    ghosts: Vec<GhostBody>,
    previous_ghosts: Vec<GhostBody>,
    /// A buffer of chunks, kept to avoid an allocation.
    chunk_buffer: Vec<[i64; 2]>,
}

impl Islands {
    /// Islands do not merge past this width or height, so that 32 bits hold their positions well.
    pub const MAX_SPAN: f64 = 12_288.0;

    /// The islands of an empty strip.
    pub fn new(strip: Strip) -> Self {
        Self {
            strip,
            bodies: Vec::new(),
            islands: BTreeMap::new(),
            claimants: HashMap::new(),
            contested: BTreeSet::new(),
            groups: groups::Groups::default(),
            split_checks: BTreeMap::new(),
            round: 0,
            islands_created: 0,
            changed: BTreeSet::new(),
            lapped: Vec::new(),
            ghosts: Vec::new(),
            previous_ghosts: Vec::new(),
            chunk_buffer: Vec::new(),
        }
    }

    /// Adds a body or moves it. Its `bounds` must be finite, and include its motion in the coming
    /// step.
    #[inline]
    pub fn put(&mut self, key: usize, bounds: Rect, is_fixed: bool) {
        match self.bodies.get_mut(key) {
            Some(Some(body)) if body.free_area.contains(bounds) => {
                (body.bounds, body.is_fixed) = (bounds, is_fixed);
            }
            _ => self.claim(key, bounds, is_fixed),
        }
    }

    /// Removes a body, if it is present.
    pub fn remove(&mut self, key: usize) {
        let Some(body) = self.bodies.get_mut(key).and_then(Option::take) else { return };
        self.release(key, body.claim);
        self.ghosts.retain(|ghost| ghost.body != key);
        if let Some(island) = self.islands.get_mut(&body.island) {
            island.bodies.retain(|&it| it != key);
        }
        self.note_change(body.island, SPLIT_DELAY);
    }

    /// Merges and splits islands to suit their bodies' positions. Where there is a choice, the side
    /// with less total `weight` moves. `weight` takes a body's key and whether that body is linked.
    pub fn resolve(&mut self, weight: impl Fn(usize, bool) -> u64) {
        self.round += 1;
        for &id in &self.changed {
            measure(&mut self.islands, &self.bodies, id);
        }
        self.split_those_due(&weight);
        self.join_linked(&weight);
        self.resolve_contested(&weight);
    }

    /// An island whose bodies or claims have changed, or that is gone. Each is given once.
    pub fn next_changed(&mut self) -> Option<IslandId> {
        self.changed.pop_first()
    }

    /// The bodies that now count as being on another lap, each with the laps that it has gained.
    pub fn drain_lapped(&mut self) -> impl Iterator<Item = (usize, i64)> {
        self.lapped.drain(..)
    }

    /// The island of a body, if the body is present.
    pub fn island_of(&self, key: usize) -> Option<IslandId> {
        Some(self.body(key)?.island)
    }

    /// The chunks that a body claims.
    pub fn claim_of(&self, key: usize) -> Option<ChunkRange> {
        Some(self.body(key)?.claim)
    }

    /// The keys of an island's bodies. Empty for an island that is gone.
    pub fn bodies_of(&self, island: IslandId) -> &[usize] {
        self.islands.get(&island).map_or(&[], |island| &island.bodies)
    }

    /// The area that an island's claims span.
    pub fn area_of(&self, island: IslandId) -> Option<Rect> {
        Some(self.strip.area_of(self.islands.get(&island)?.extent))
    }

    /// The bodies that claim any of `area`, on any lap. Some come more than once.
    pub fn bodies_near(&self, area: Rect) -> impl Iterator<Item = usize> {
        let claimants = |chunk| self.claimants.get(&self.strip.key_of(chunk));
        self.strip.chunks_in(area).iter().filter_map(claimants).flatten().copied()
    }

    fn body(&self, key: usize) -> Option<&IslandBody> {
        self.bodies.get(key)?.as_ref()
    }

    #[cold]
    fn claim(&mut self, key: usize, bounds: Rect, is_fixed: bool) {
        let half = (bounds.size() / 2.0).min(DVec2::splat(Self::MAX_SPAN / 2.0));
        let mut claim = self.strip.chunks_in(Rect::around(bounds.centre(), half).grown(MARGINS[1]));
        let mut free_area = self.strip.area_of(claim).grown(-MARGINS[0]);
        if !free_area.contains(bounds) {
            free_area = bounds.grown(MARGINS[0]);
        }
        let excess = (claim.size().x - self.strip.columns()).max(0);
        (claim.min.x, claim.max.x) = (claim.min.x + excess / 2, claim.max.x - (excess + 1) / 2);

        self.bodies.resize(self.bodies.len().max(key + 1), None);
        let island = match self.bodies[key] {
            Some(old) => {
                self.release(key, old.claim);
                let has_leapt = !old.free_area.grown(Strip::CHUNK).touches(bounds);
                self.note_change(old.island, if has_leapt { 0 } else { SPLIT_DELAY });
                old.island
            }
            None => self.create_island(vec![key], claim),
        };
        self.bodies[key] = Some(IslandBody { island, bounds, claim, free_area, is_fixed });
        for chunk in claim.iter().map(|chunk| self.strip.key_of(chunk)) {
            let claimants = self.claimants.entry(chunk).or_default();
            claimants.push(key);
            let first = claimants[0];
            if self.side_of(first, chunk) != self.side_of(key, chunk) {
                self.contested.insert(chunk);
            }
        }
    }

    fn release(&mut self, key: usize, claim: ChunkRange) {
        for chunk in claim.iter().map(|chunk| self.strip.key_of(chunk)) {
            let claimants = self.claimants.entry(chunk).or_default();
            claimants.retain(|&it| it != key);
            if claimants.is_empty() {
                self.claimants.remove(&chunk);
            }
        }
    }

    fn create_island(&mut self, bodies: Vec<usize>, extent: ChunkRange) -> IslandId {
        self.islands_created += 1;
        let id = IslandId(self.islands_created);
        self.islands.insert(id, Island { bodies, extent });
        self.changed.insert(id);
        id
    }

    fn note_change(&mut self, island: IslandId, delay: u64) {
        self.changed.insert(island);
        let due = self.split_checks.entry(island).or_insert(u64::MAX);
        *due = (self.round + delay).min(*due);
    }

    /// The island from which a body claims `chunk`, and on which lap.
    fn side_of(&self, key: usize, chunk: [i64; 2]) -> Option<(IslandId, i64)> {
        let body = self.body(key)?;
        Some((body.island, (body.claim.max.x - chunk[0]).div_euclid(self.strip.columns())))
    }
}

/// Brings an island's extent up to date, or ends it if it is empty.
fn measure(islands: &mut BTreeMap<IslandId, Island>, bodies: &[Option<IslandBody>], id: IslandId) {
    let Some(island) = islands.get_mut(&id) else { return };
    let claims = island.bodies.iter().filter_map(|&key| Some(bodies[key].as_ref()?.claim));
    match claims.reduce(ChunkRange::union) {
        Some(extent) => island.extent = extent,
        None => _ = islands.remove(&id),
    }
}
