//! What no engine wakes a resting body for: another gravity, or a support that has gone.

use glam::DVec3;

use super::{GroundCache, RestEntry, Resting};
use crate::bodies::Transition;
use crate::ground::short_fall;
use crate::{Bodies, Context, Engine};

/// A check of support is a query of the engine's. Each tick makes one for this many carried bodies.
const CARRIED_PER_CHECK: usize = 16;
const MOST_CHECKS: usize = 8;
/// The change of gravity that wakes a body, as a share of its weight. Tides are less.
const GRAVITY_CHANGE: f64 = 0.03;
/// If more settled bodies than these leave in one tick, all others are woken.
const MOST_VACATED: usize = 32;

impl<E: Engine> Bodies<E> {
    /// Wakes the resting bodies on `planet`, or all of them, and tells `woken` of each.
    pub fn wake(&mut self, planet: Option<E::Id>, engine: &E, woken: impl FnMut(E::Id)) {
        self.wake_if(|entry| planet.is_none() || entry.planet == planet, engine, woken);
    }

    pub(super) fn wake_if(
        &mut self,
        is_meant: impl Fn(&RestEntry<E::Id>) -> bool,
        engine: &E,
        mut woken: impl FnMut(E::Id),
    ) {
        for index in (0..self.resting.len()).rev() {
            if is_meant(&self.resting.entries[index]) {
                engine.wake(&self.resting.handles[index].0);
                woken(give_weight_back(index, self, engine));
            }
        }
    }
}

/// Has the resting body at `index` pulled again. It is still held in its place.
pub(super) fn give_weight_back<E: Engine>(
    index: usize,
    bodies: &mut Bodies<E>,
    engine: &E,
) -> E::Id {
    let (id, entry) = bodies.resting.at(index);
    let hold = Some(RestEntry { is_just_woken: true, ..entry });
    bodies.set_regime(id, Transition::Simulated { hold }, engine);
    id
}

/// Wakes what may have lain on the bodies that have left: all within a second or two's fall.
pub(super) fn wake_neighbours<E: Engine>(bodies: &mut Bodies<E>, engine: &E) {
    if bodies.vacated.is_empty() {
        return;
    }
    let vacated = std::mem::take(&mut bodies.vacated);
    let is_near = |entry: &RestEntry<E::Id>, gone: &RestEntry<E::Id>| {
        let distance =
            entry.constraint.pose().translation.distance(gone.constraint.pose().translation);
        entry.planet == gone.planet && distance < entry.fall.unwrap_or_default().length()
    };
    let is_meant =
        |entry: &_| vacated.len() > MOST_VACATED || vacated.iter().any(|gone| is_near(entry, gone));
    bodies.wake_if(is_meant, engine, |_| {});
}

impl<E: Engine> Resting<E> {
    /// Checks a few resting bodies in turn. `carried` of them are carried.
    pub(super) fn check_supports(
        &mut self,
        carried: usize,
        grounds: &mut GroundCache<E::Id>,
        bodies: &mut Bodies<E>,
        cx: &mut Context<E>,
    ) {
        for _ in 0..carried.div_ceil(CARRIED_PER_CHECK).clamp(1, MOST_CHECKS) {
            self.support_checks = self.support_checks.wrapping_add(1);
            let turn = self.support_checks.checked_rem(bodies.resting.len());
            turn.and_then(|index| self.check_support(index, grounds, bodies, cx));
        }
    }

    fn check_support(
        &mut self,
        index: usize,
        grounds: &mut GroundCache<E::Id>,
        bodies: &mut Bodies<E>,
        cx: &mut Context<E>,
    ) -> Option<()> {
        let ((id, old), handle) =
            (bodies.resting.at(index), bodies.resting.handles[index].0.clone());
        cx.engine.is_enabled(&handle).then_some(())?;
        let (ground, _) = grounds.of(old.planet, cx)?;
        let (true_ground, place) =
            (cx.ephemeris.frame().frame_out(ground), old.constraint.pose().translation);
        let gravity = cx.gravity_at(true_ground.point_out(place), 0.0, Some(id));
        let gravity = gravity * cx.engine.read_local(&handle).gravity_scale;
        let fall = true_ground.apparent(place, DVec3::ZERO, gravity);
        let floor = cx.engine.floor_under(&handle, short_fall(ground.vector_out(fall)));
        let (entry, floor_body) =
            (&mut bodies.resting.entries[index], floor.and_then(|it| it.body));
        (entry.is_supported, entry.floor) = (floor.is_some(), floor_body.or(old.floor));
        self.floors.watch(floor_body, cx);
        let known = old.fall.unwrap_or_default();
        if old.is_supported && floor.is_none() {
            bodies.wake(old.planet, cx.engine, |_| {});
        } else if fall.distance(known) > GRAVITY_CHANGE * known.length() {
            entry.fall = Some(fall);
            give_weight_back(index, bodies, cx.engine);
            cx.engine.wake(&handle);
        }
        Some(())
    }
}
