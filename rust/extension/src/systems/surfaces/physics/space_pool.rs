//! The physics spaces that islands live in.
//!
//! Each space that is awake waits for the engine's threads twice a tick, which costs as much as
//! up to a hundred bodies. So small islands share a space, each in a square of its own.

use cozy_physics_core::surface::{Rect, Strip};
use glam::DVec2;
use godot::classes::PhysicsDirectSpaceState2D;
use godot::classes::physics_server_2d::AreaParameter;
use godot::prelude::*;

use super::server;
use crate::engine::{D2, Dimension, Handle, SpaceDefault, physics_thread, scene};

const SQUARE: f64 = 2048.0;
/// The squares along each side of a shared space. Each square has one bit of a `u64`.
const SQUARES: u32 = 8;
/// How far the middle of an island with its own space may be from the origin.
const MAX_DRIFT: f64 = 1024.0;

/// What a space does to every body.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct SpaceParams {
    pub gravity: f64,
    pub damping: [f64; 2],
}

impl SpaceParams {
    /// This `gravity`, with the damping that `space` has.
    pub fn like(space: Rid, gravity: f64) -> Self {
        let of_space = |it| server().area_get_param(space, it).try_to().unwrap_or_default();
        Self {
            gravity,
            damping: [AreaParameter::LINEAR_DAMP, AreaParameter::ANGULAR_DAMP].map(of_space),
        }
    }

    fn apply_to(self, space: Rid) {
        SpaceGravity { strength: self.gravity, direction: Vector2::DOWN }.apply_to(space);
        D2::replace_space_default(space, SpaceDefault::LinearDamp, self.damping[0]);
        D2::replace_space_default(space, SpaceDefault::AngularDamp, self.damping[1]);
    }
}

/// The kind of place that an island needs.
#[derive(Clone, Copy, PartialEq)]
pub enum SlotRequest {
    /// The viewport's space, where Godot's query nodes look.
    Viewport(Rid),
    WholeSpace,
    Room(DVec2),
}

#[derive(Clone, Copy, PartialEq)]
pub enum SpaceSlot {
    Viewport(Rid),
    Whole(Rid),
    Square(Rid, u32),
}

impl SpaceSlot {
    pub fn space(self) -> Rid {
        let (Self::Viewport(space) | Self::Whole(space) | Self::Square(space, _)) = self;
        space
    }

    pub fn meets(self, request: SlotRequest) -> bool {
        match (self, request) {
            (Self::Viewport(_), SlotRequest::Viewport(_)) => true,
            (Self::Whole(_), SlotRequest::WholeSpace | SlotRequest::Room(_)) => true,
            (Self::Square(..), SlotRequest::Room(size)) => fits_a_square(size),
            _ => false,
        }
    }

    /// The point of the strip that is to be the space's origin, for an island that covers `area`.
    /// It is the `present` one if that will do. Whole chunks are added without rounding.
    pub fn origin_for(self, area: Rect, present: DVec2) -> DVec2 {
        let (centre, max_drift) = match self {
            Self::Viewport(_) | Self::Whole(_) => (DVec2::ZERO, DVec2::splat(MAX_DRIFT)),
            Self::Square(_, square) => (centre_of(square), (SQUARE - area.size()) / 2.0),
        };
        let stray = area.centre() - present - centre;
        let is_near = stray.abs().cmple(max_drift).all();
        if is_near { present } else { present + (stray / Strip::CHUNK).round() * Strip::CHUNK }
    }
}

fn fits_a_square(size: DVec2) -> bool {
    size.max_element() <= SQUARE - Strip::CHUNK
}

/// The first squares are the nearest to the origin.
fn centre_of(square: u32) -> DVec2 {
    let along = |index: u32| (f64::from(index / 2) + 0.5) * [SQUARE, -SQUARE][index as usize % 2];
    DVec2::new(along(square % SQUARES), along(square / SQUARES))
}

#[derive(Default)]
pub struct SpacePool {
    whole: Vec<OwnedSpace>,
    /// Shared spaces, each with a bit for every square that is taken.
    shared: Vec<(OwnedSpace, u64)>,
    /// The viewport's space while it is ours, and the gravity that it had.
    borrowed: Option<(Rid, SpaceGravity)>,
    params: SpaceParams,
    /// What answers rays in each space. A server on its own thread hands that out only in a physics frame.
    states: Vec<(Rid, Handle<PhysicsDirectSpaceState2D>)>,
}

impl SpacePool {
    /// Notes what [`Self::state_of`] needs between two physics frames. Call it in one.
    pub fn record_states(&mut self) {
        if D2::quirks().queues_setters {
            let own = self.whole.iter().chain(self.shared.iter().map(|(space, _)| space));
            let spaces = own.map(|space| space.0).chain(self.borrowed.map(|it| it.0));
            let state = |space| Some((space, Handle::of(&server().space_get_direct_state(space)?)));
            self.states.clear();
            self.states.extend(spaces.filter_map(state));
        }
    }

    /// What answers rays in `space`, once the server has done all that it has been given.
    pub fn state_of(&self, space: Rid) -> Option<Gd<PhysicsDirectSpaceState2D>> {
        D2::flush_server();
        let recorded = self.states.iter().find(|it| it.0 == space);
        let recorded = recorded.filter(|_| !physics_thread::is_waiting::<D2>());
        // For a space that has not yet had a physics frame, Godot says why there is none.
        recorded.map_or_else(|| server().space_get_direct_state(space), |it| it.1.get())
    }

    pub fn set_params(&mut self, params: SpaceParams) {
        if std::mem::replace(&mut self.params, params) != params {
            let own = self.whole.iter().chain(self.shared.iter().map(|(space, _)| space));
            let spaces = own.map(|space| space.0).chain(self.borrowed.map(|it| it.0));
            spaces.for_each(|space| params.apply_to(space));
        }
    }

    pub fn take(&mut self, request: SlotRequest) -> SpaceSlot {
        match request {
            SlotRequest::Viewport(space) => SpaceSlot::Viewport(space),
            SlotRequest::Room(size) if fits_a_square(size) && !self.whole.is_empty() => {
                let vacant = self.shared.iter().position(|&(_, taken)| taken != u64::MAX);
                let index = vacant.unwrap_or_else(|| {
                    self.shared.push((self.new_space(), 0));
                    self.shared.len() - 1
                });
                let (space, taken) = &mut self.shared[index];
                let square = taken.trailing_ones();
                *taken |= 1 << square;
                SpaceSlot::Square(space.0, square)
            }
            _ => {
                let space = self.new_space();
                let slot = SpaceSlot::Whole(space.0);
                self.whole.push(space);
                slot
            }
        }
    }

    /// Call it once the bodies have left: a space that is freed takes them out of physics.
    pub fn give_back(&mut self, slot: SpaceSlot) {
        match slot {
            SpaceSlot::Viewport(_) => {}
            SpaceSlot::Whole(space) => self.whole.retain(|it| it.0 != space),
            SpaceSlot::Square(space, square) => self.shared.retain_mut(|(it, taken)| {
                *taken &= !(u64::from(it.0 == space) << square);
                *taken != 0
            }),
        }
    }

    /// Gives the viewport's `space` the surface's gravity, or with none its own again.
    pub fn borrow_viewport(&mut self, space: Option<Rid>) {
        match (space, self.borrowed) {
            (Some(space), None) => {
                self.borrowed = Some((space, SpaceGravity::of(space)));
                self.params.apply_to(space);
            }
            (None, Some((space, gravity))) => {
                self.borrowed = None;
                gravity.apply_to(space);
            }
            _ => {}
        }
    }

    fn new_space(&self) -> OwnedSpace {
        let space = server().space_create();
        self.params.apply_to(space);
        server().space_set_active(space, true);
        OwnedSpace(space)
    }
}

struct OwnedSpace(Rid);

impl Drop for OwnedSpace {
    fn drop(&mut self) {
        // A contact's handler may end the level while the server is still going through this space.
        if scene::physics_frame().is_some() {
            server().call_deferred("free_rid", vslice![self.0]);
        } else {
            server().free_rid(self.0);
        }
    }
}

/// A space's default gravity.
#[derive(Clone, Copy)]
struct SpaceGravity {
    strength: f64,
    direction: Vector2,
}

impl SpaceGravity {
    fn of(space: Rid) -> Self {
        let of_space = |it| server().area_get_param(space, it);
        Self {
            strength: of_space(AreaParameter::GRAVITY).try_to().unwrap_or_default(),
            direction: of_space(AreaParameter::GRAVITY_VECTOR).try_to().unwrap_or_default(),
        }
    }

    fn apply_to(self, space: Rid) {
        server().area_set_param(space, AreaParameter::GRAVITY_VECTOR, &self.direction.to_variant());
        D2::replace_space_default(space, SpaceDefault::Gravity, self.strength);
    }
}
