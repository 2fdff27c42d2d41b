//! Coasting in 64 bits, whether because a body is far or because time is warped.
//!
//! Either way an assembly and its passengers are a [`RailsGroup`]: they have fixed states in a frame,
//! and that frame follows a predicted path or a planet's ground. A far group stays on rails until it comes
//! within the engine's reach. A warped group is read from the engine and written back on each tick.

mod group;
mod groups;
mod thrust;
mod warp;

use std::sync::Arc;

use cozy_physics_core::frame::Frame;
use cozy_physics_core::gravity::{System, Zone};
use cozy_physics_core::orbit::Motion;
use cozy_physics_core::prediction::{Coast, ForceSampler, InitialState};
use glam::DVec3;
pub(crate) use group::{Member, Path, RailsGroup};
pub(crate) use groups::RailsGroups;
pub use warp::WarpStop;

use crate::assemblies::CentreOfMass;
use crate::ground::{self, GroundContact};
use crate::{Bodies, Context, Engine, Event, Fixture, Reach, Sample, ShownState, forces};

/// Moves far bodies, and warps time.
#[derive(Default)]
pub struct Rails {
    /// The system that the groups' paths run through, and working memory for them.
    sampler: Option<(Arc<System>, ForceSampler)>,
    warp: warp::WarpState,
}

impl Rails {
    /// Puts the bodies that have left the engine's reach on rails, and brings all far bodies to the
    /// clock's time. They were last moved `elapsed` seconds ago, unless the clock has been set since.
    pub fn advance<E: Engine>(
        &mut self,
        elapsed: f64,
        bodies: &mut Bodies<E>,
        cx: &mut Context<E>,
    ) {
        let now = cx.clock.time();
        let is_out_of_step = |group: &RailsGroup<E::Id>| {
            (group.time + elapsed - now).abs() > 1e-9 + 1e-15 * now.abs()
        };
        let is_new_system = self.is_new_system(cx);
        let mut stale = Vec::new();
        for group in
            bodies.groups.far_mut().values_mut().filter(|it| is_new_system || is_out_of_step(it))
        {
            group.time = now - elapsed;
            if !matches!(group.path, Path::Grounded(it) if cx.ephemeris.index_of(it).is_some()) {
                stale.push(group.leader());
            }
        }
        stale.into_iter().for_each(|leader| bodies.groups.split(leader));
        if !bodies.out_of_reach.is_empty() || !bodies.groups.undecided.is_empty() {
            bodies.refresh_joints(cx.engine);
            bodies.find_all_passengers(cx);
        }
        while let Some(id) = bodies.out_of_reach.pop() {
            bodies.take_from_engine(id, cx);
        }
        if bodies.groups.far().len() == 0 {
            return bodies.groups.undecided.clear();
        }
        let sampler = self.sampler(bodies, cx);
        while let Some(id) = bodies.groups.undecided.pop() {
            if bodies
                .groups
                .far_group_of(id)
                .is_some_and(|it| matches!(it.path, Path::Undecided(_)))
            {
                form_far_group(id, sampler, bodies, cx);
            }
        }
        bodies.groups.far_mut().values_mut().for_each(|group| group.advance(sampler, cx.ephemeris));
    }

    /// Writes the nodes of the bodies that are far or have just leapt, in the frame that is shown now.
    /// Those that have crossed the engine's reach change their regime.
    ///
    /// For `interpolated_step`, see [`crate::FloatingOrigin::change_frame`].
    pub fn show<E: Engine>(
        &mut self,
        interpolated_step: Option<f64>,
        bodies: &mut Bodies<E>,
        cx: &mut Context<E>,
    ) {
        self.show_warped(interpolated_step, bodies, cx);
        // A body that has just gone on rails must not be a step without those that are jointed to it.
        if !bodies.groups.undecided.is_empty() {
            self.advance(0.0, bodies, cx);
        }
        if bodies.groups.far().len() == 0 {
            return;
        }
        let (frame, lag, reach) = (cx.ephemeris.frame(), cx.lag(), cx.reach());
        let mut returning = Vec::new();
        for index in 0..bodies.groups.far().len() {
            let group = &bodies.groups.far_mut()[index];
            let (carrier, count) = (frame.frame_in(&group.frame), group.members.len());
            let shown = |member: &Member<E::Id>| ShownState(carrier.state_out(&member.state, lag));
            let first = shown(&group.members[0]);
            if reach.is_none_or(|it| {
                it.covers(first.pose.translation, first.velocity, Reach::RETURN_SHARE)
            }) {
                let ground = |it: &Member<E::Id>| {
                    group
                        .path
                        .ground()
                        .filter(|_| it.state.spin == DVec3::ZERO)
                        .map(|planet| (planet, it.state.pose))
                };
                returning.extend(group.members.iter().map(|it| match group.resumed(it) {
                    Some(moving) => (it.id, shown(&moving), None),
                    None => (it.id, shown(it), ground(it)),
                }));
                continue;
            }
            for place in 0..count {
                let member = bodies.groups.far_mut()[index].members[place];
                let last_shown = bodies.show_far(member.id, &shown(&member), cx);
                bodies.groups.far_mut()[index].members[place] =
                    Member { last_shown, awaits_sync: false, ..member };
            }
        }
        for (id, state, ground) in returning {
            bodies.simulate_on(id, ground, cx.engine);
            bodies.write(id, &state, cx.engine);
            bodies.get_mut(id).into_iter().for_each(|body| body.is_launched = true);
        }
    }

    /// Has every path worked out anew, since the ground that it may end on has changed.
    pub fn replan<E: Engine>(bodies: &mut Bodies<E>) {
        let coasting = bodies.groups.far().filter(|it| matches!(it.path, Path::Coasting(_)));
        let leaders: Vec<_> = coasting.map(RailsGroup::leader).collect();
        leaders.into_iter().for_each(|leader| bodies.groups.split(leader));
        Self::replan_warp(bodies);
    }

    /// Reports the far bodies that have passed to another celestial body, since no pull does.
    pub fn update_dominant_bodies<E: Engine>(bodies: &mut Bodies<E>, cx: &mut Context<E>) {
        for index in 0..bodies.groups.far().len() {
            for place in 0..bodies.groups.far_mut()[index].members.len() {
                let group = &bodies.groups.far_mut()[index];
                let (id, position) =
                    (group.members[place].id, group.true_state(&group.members[place]).centre());
                let Some(body) = bodies.get_mut(id) else { continue };
                body.dominance = cx.ephemeris.dominance_of(body.dominant);
                cx.gravity.by_celestials(cx.ephemeris.snapshot(), position, &mut body.dominance);
                let to = body.dominance.body().map(|body| cx.ephemeris.id_of(body));
                let from = std::mem::replace(&mut body.dominant, to);
                if from != to {
                    cx.engine.report(Event::DominantBodyChanged { body: id, from, to });
                }
            }
        }
    }

    fn is_new_system<E: Engine>(&self, cx: &Context<E>) -> bool {
        self.sampler.as_ref().is_none_or(|(known, _)| !Arc::ptr_eq(known, cx.ephemeris.system()))
    }

    fn sampler<E: Engine>(&mut self, bodies: &mut Bodies<E>, cx: &Context<E>) -> &mut ForceSampler {
        if self.is_new_system(cx) {
            self.sampler = None;
            Self::replan_warp(bodies);
        }
        let system = cx.ephemeris.system();
        let new = || (Arc::clone(system), ForceSampler::new(system, cx.clock.time()));
        &mut self.sampler.get_or_insert_with(new).1
    }
}

/// Makes one far group of the body `id` and all that goes with it, and chooses its path.
fn form_far_group<E: Engine>(
    id: E::Id,
    sampler: &mut ForceSampler,
    bodies: &mut Bodies<E>,
    cx: &mut Context<E>,
) -> Option<()> {
    let mut ids = bodies.group_of(id, cx.engine);
    ids.iter().for_each(|&id| bodies.take_from_engine(id, cx));
    ids.retain(|&id| bodies.groups.far_group_of(id).is_some());
    bodies.sort_parents_first(&mut ids, cx.engine, |&id| id);
    let parts: Vec<_> = ids.iter().filter_map(|&id| bodies.groups.remove(id)).collect();
    let time = parts.iter().map(|part| part.time).fold(f64::INFINITY, f64::min);
    let frames: Vec<_> = parts.iter().map(|part| part.frame.after(time - part.time)).collect();
    let mass = |id| bodies.mass_of(id, cx.engine).max(1e-30);
    let origins = parts.iter().zip(&frames).map(|(part, it)| (mass(part.leader()), it.origin));
    let centre = CentreOfMass::of(origins.map(|(mass, it)| (mass, it.position, it.velocity)));
    let centre = centre.map_or(frames.first()?.origin, |it| Motion {
        velocity: it.velocity,
        ..Motion::at_rest(it.position)
    });

    let in_true_coordinates = |(part, frame): (&RailsGroup<E::Id>, &Frame)| Member {
        state: frame.state_out(&part.members[0].state, 0.0),
        is_placed: false,
        ..part.members[0]
    };
    let members = parts.iter().zip(&frames).map(in_true_coordinates).collect();
    let main = main_of(&ids, bodies, cx.engine)?;
    let mut group =
        RailsGroup { members, main, path: Path::Fixed, frame: Frame::IDENTITY, time, stop: None };
    let known = parts
        .iter()
        .filter(|part| bodies.passengers.link(part.main).is_none())
        .find_map(|part| cx.ephemeris.index_of(part.path.ground()?));
    let start = InitialState::new(time, centre.position, centre.velocity);
    let path = choose_path(&group, known, start, sampler, bodies, cx).unwrap_or(Path::Fixed);
    let spin = frames[ids.iter().position(|&id| id == main)?].spin;
    match path.ground().and_then(|it| cx.ephemeris.index_of(it)) {
        Some(body) => {
            let ground = Frame::ground_at(cx.ephemeris.system(), body, time);
            let velocity = ground.vector_in(centre.velocity - ground.velocity_at(centre.position));
            let is_placed = parts.iter().any(|it| it.members[0].is_placed);
            group.stop = (is_placed && known.is_none()).then_some((time, velocity));
            group.stop_in(ground);
        }
        None => group.change_frame(Frame { spin, ..Frame::translating(centre) }),
    }
    bodies.groups.insert(RailsGroup { path, ..group });
    Some(())
}

/// The first of the heaviest of these bodies.
fn main_of<E: Engine>(ids: &[E::Id], bodies: &Bodies<E>, engine: &E) -> Option<E::Id> {
    let rank = |id| (bodies.passengers.link(id).is_none(), bodies.mass_of(id, engine));
    ids.iter().copied().reduce(|main, id| if rank(id) > rank(main) { id } else { main })
}

/// The path of a `group` whose centre of mass has this `start`, and which may be `known` to rest on
/// a celestial body. Under warp it fails with the body through whose air or water it is moving.
fn choose_path<E: Engine>(
    group: &RailsGroup<E::Id>,
    known: Option<usize>,
    start: InitialState,
    sampler: &mut ForceSampler,
    bodies: &mut Bodies<E>,
    cx: &mut Context<E>,
) -> Result<Path<E::Id>, usize> {
    if let Some(body) = known {
        return Ok(Path::Grounded(cx.ephemeris.id_of(body)));
    }
    let members: Vec<_> = group.ids().collect();
    match bodies.fixture_of(group.ids(), cx) {
        Some(Fixture::OnPlanet(planet)) => return Ok(Path::Grounded(planet)),
        Some(Fixture::InSpace) => return Ok(Path::Fixed),
        None => {}
    }
    let parts = bodies.moving_parts(group.main, cx.engine).into_iter();
    let parts = parts.filter_map(|part| bodies.sample_as_it_is(part, None, cx));
    let Some(sample) = Sample::of_assembly(parts.collect()) else { return Ok(Path::Fixed) };
    let (mut forces, mut start) = (forces::acting_on(&sample, cx), start);
    forces.thrust = forces.thrust.map(|it| bodies.loaded_thrust(group.main, it, cx.engine));
    // A path cannot follow another ship's cabin for long, and what is in one goes with that ship.
    let is_left_out = |bearer, zone: &Zone| {
        members.contains(&bearer) || zone.replaces && bodies.regime(bearer).is_some()
    };
    forces.zones = cx.gravity.zones_except(is_left_out, cx.ephemeris.snapshot());
    if !forces.lands.is_empty() {
        forces.clearance = bodies.bounds_of(group.main).map_or(0.0, |it| it.radius());
    }
    if !sample.is_far {
        // A warp stops before the air, where the engine takes over.
        cx.forces.iter().for_each(|force| force.limit_warp(cx.ephemeris, &mut forces));
        forces.drag = None;
    }
    match ground::contact(&members, sample.is_far, start, &forces, bodies, cx) {
        GroundContact::On(body) => Ok(Path::Grounded(cx.ephemeris.id_of(body))),
        GroundContact::Entering(body) => Err(body),
        GroundContact::Clear => {
            if !sample.is_far {
                // The velocity was read from the engine, so it is half a step old.
                let is_own = |bearer| members.contains(&bearer);
                let pull =
                    cx.gravity.acceleration_at(cx.ephemeris.snapshot(), start.position, is_own)
                        * forces.gravity_scale;
                let thrust = sample.other_acceleration * f64::from(forces.thrust.is_some());
                start.velocity +=
                    (pull + thrust + sample.frame.vector_out(forces.uniform)) * cx.lag();
            }
            Ok(Path::Coasting(Box::new(Coast::new(forces, sampler, start))))
        }
    }
}
