//! A sun, a spinning planet, and the systems run in the order that the crate's documentation gives.

use cozy_physics_core::frame::Frame;
use cozy_physics_core::gravity::{Body, Law, Member, System};
use cozy_physics_core::orbit::Plane;
use cozy_physics_sim::{
    Bodies, Bounds, Clock, Context, Ephemeris, FieldRules, Flight, FloatingOrigin, Focus, Gravity,
    LaunchTarget, OriginSettings, Pull, Rails, Resting, RestingTick, TrueState, WarpStop,
};
use glam::{DAffine3, DMat3, DVec3};

use crate::fake_engine::{FakeEngine, GROUND_RADIUS, Id, STEP};

pub const SUN: Id = 1000;
pub const PLANET: Id = 1001;
pub const PLANET_GM: f64 = 1e5;

pub struct Systems {
    pub bodies: Bodies<FakeEngine>,
    rails: Rails,
    origin: FloatingOrigin,
    resting: Resting<FakeEngine>,
    flight: Flight<FakeEngine>,
}

pub struct Game {
    pub engine: FakeEngine,
    pub systems: Systems,
    pub origin: OriginSettings<Id>,
    pub warp: f64,
    pub warp_stops: Vec<WarpStop<Id>>,
    pub clock: Clock,
    ephemeris: Ephemeris<Id>,
    gravity: Gravity<FakeEngine>,
    frames: u64,
    is_in_physics_frame: bool,
}

impl Game {
    pub fn new() -> Self {
        let mut planet = Member::fixed(Body::new(100.0, PLANET_GM / 1e4), DVec3::ZERO);
        (planet.parent, planet.body.orbit_radius, planet.body.day_length) =
            (Some(0), 4000.0, 300.0);
        let members = [Member::fixed(Body::new(1000.0, 40.0), DVec3::ZERO), planet];
        let system = System::new(Plane::Xy, Law::default(), &members).expect("a valid system");
        let mut ephemeris = Ephemeris::new(Plane::Xy);
        ephemeris.set_system(system, [SUN, PLANET].map(|id| (id, DMat3::IDENTITY)));
        let (bodies, rails, origin, resting) = Default::default();
        let (engine, warp_stops, clock, gravity, frames, is_in_physics_frame) = Default::default();
        Self {
            engine,
            systems: Systems { bodies, rails, origin, resting, flight: Flight::new(|| false) },
            origin: OriginSettings {
                anchor: None,
                anchor_rotates: false,
                focus: None,
                shift_distance: 10.0,
                far_distance: 1e5,
            },
            warp: 1.0,
            warp_stops,
            clock,
            ephemeris,
            gravity,
            frames,
            is_in_physics_frame,
        }
    }

    pub fn with<R>(&mut self, work: impl FnOnce(&mut Systems, &mut Context<FakeEngine>) -> R) -> R {
        let mut context = Context {
            engine: &self.engine,
            physics_frame: self.is_in_physics_frame.then_some(self.frames),
            field: Some(FieldRules {
                collision_mask: u32::MAX,
                replace_default_gravity: true,
                origin: self.origin,
            }),
            clock: &mut self.clock,
            ephemeris: &mut self.ephemeris,
            gravity: &mut self.gravity,
            forces: &mut [],
        };
        let result = work(&mut self.systems, &mut context);
        self.systems.bodies.assert_consistent();
        result
    }

    /// A body at this true `offset` from the planet's centre.
    pub fn add(&mut self, offset: DVec3, mass: f64, target: LaunchTarget) -> Id {
        let position = self.ground().origin.position + offset;
        let id = self.engine.spawn(self.ephemeris.frame().point_in(position), mass);
        self.with(|it, cx| {
            it.bodies.add(id, cx.engine);
            let sample = it.bodies.sample(id, None, cx).expect("it is in the scene");
            let planned = target.plan(&sample, Some(1), cx).expect("it can be launched");
            it.bodies.launch(&sample, planned, cx).expect("its velocity is in range");
        });
        id
    }

    /// A cube of this `size` at a true `offset` from the planet's centre. It has no velocity yet.
    pub fn lay_out(&mut self, offset: DVec3, mass: f64, size: f64, is_hollow: bool) -> Id {
        let position = self.ground().origin.position + offset;
        let id = self.engine.spawn(self.ephemeris.frame().point_in(position), mass);
        self.engine.get(id).bounds =
            Bounds::around([-0.5, 0.5].map(|it| DVec3::splat(it * size)), is_hollow);
        self.with(|it, cx| it.bodies.add(id, cx.engine));
        id
    }

    /// Launches the assembly of `id` round the planet, and gives all that went along.
    pub fn launch(&mut self, id: Id, target: LaunchTarget) -> Vec<Id> {
        self.with(|it, cx| it.bodies.launch_group(id, target, Some(1), cx))
            .expect("it can be launched")
    }

    pub fn add_orbiter(&mut self, radius: f64) -> Id {
        self.add(DVec3::X * radius, 1.0, LaunchTarget::Circle)
    }

    /// A body that lies on the planet's north, in the ground's own axes.
    pub fn add_crate(&mut self) -> Id {
        self.add(self.ground().vector_out(DVec3::Y * GROUND_RADIUS), 1.0, LaunchTarget::Ground)
    }

    pub fn join(&mut self, joint: Id, ends: [Id; 2]) {
        self.engine.joints.push((joint, ends));
        self.systems.bodies.joints().set(joint, Some(ends));
    }

    pub fn set_anchor(&mut self, anchor: Option<Id>, rotates: bool) {
        (self.origin.anchor, self.origin.anchor_rotates, self.origin.focus) =
            (anchor, rotates, None);
        self.systems.origin.set_anchor_pending(true);
    }

    /// The planet's ground, in true coordinates.
    pub fn ground(&self) -> Frame {
        self.ephemeris.true_ground(1)
    }

    pub fn state(&mut self, id: Id) -> TrueState {
        self.with(|it, cx| it.bodies.exact_state(id, cx)).expect("it is in the scene").0
    }

    /// Its true offset from the planet's centre.
    pub fn offset(&mut self, id: Id) -> DVec3 {
        self.state(id).centre() - self.ground().origin.position
    }

    /// Reads a body's state and writes it back, as a save and a load do.
    pub fn save_and_load(&mut self, id: Id) {
        let to_ground =
            |pose: DAffine3, cx: &Context<FakeEngine>| cx.ephemeris.true_ground(1).pose_in(pose);
        let loaded =
            self.with(|it, cx| match it.bodies.exact_state(id, cx).expect("it is in the scene") {
                (state, Some(_)) => it.bodies.place_on_ground(id, 1, to_ground(state.pose, cx), cx),
                (state, None) => it.bodies.place(id, state, cx),
            });
        loaded.expect("its velocity is in range");
    }

    pub fn reparent(&mut self, id: Id) {
        self.with(|it, cx| {
            let suspended = it.bodies.remove(id, cx.engine);
            cx.engine.leave_and_return(id);
            it.bodies.add(id, cx.engine);
            suspended.and_then(|suspended| it.bodies.resume(id, suspended, cx));
        });
    }

    /// Runs physics frames. It ends after the engine's step, where `_process` would run.
    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            (self.frames, self.is_in_physics_frame) = (self.frames + 1, true);
            self.engine.sync();
            self.tick();
            self.is_in_physics_frame = false;
            self.engine.step(self.ephemeris.shown_ground(Some(1), STEP));
        }
    }

    fn tick(&mut self) {
        let (frame, warp) = (self.frames, self.warp);
        self.with(|it, cx| {
            it.bodies.take_up_edits(cx);
            cx.clock.tick(frame, STEP);
            cx.ephemeris.advance(cx.clock.time());
        });
        self.engine.ground = self.ephemeris.shown_ground(Some(1), 0.0);
        let (stop, is_new_frame) = self.with(|it, cx| {
            it.bodies.catch_up(cx.engine);
            assert_eq!(it.bodies.review(cx.engine), None);
            it.rails.advance(cx.clock.step_taken(), &mut it.bodies, cx);
            let stop = it.rails.warp(warp, &mut it.bodies, cx);
            let focus =
                cx.field.and_then(|field| focus_of(field.origin.focus?, &mut it.bodies, cx));
            let anchor = match &focus {
                Some(focus) => it.origin.follow(focus, cx),
                None => it.origin.hold(cx),
            };
            let shift = anchor.map(|anchor| {
                FloatingOrigin::change_frame(anchor, focus.as_ref(), None, &mut it.bodies, cx)
            });
            it.rails.show(None, &mut it.bodies, cx);
            (stop, shift.is_some())
        });
        self.engine.ground = self.ephemeris.shown_ground(Some(1), 0.0);
        self.with(|it, cx| {
            let tick = RestingTick {
                is_new_frame,
                is_warped: it.rails.warp_rate() > 1.0,
                has_colliders: true,
            };
            it.resting.step(tick, &mut it.bodies, cx);
            it.bodies.pull_aboard(cx);
            it.flight.pull(Pull::Everyone { was_halted: false }, &mut it.bodies, cx);
            it.bodies.update_passengers(cx);
        });
        if let Some(stop) = stop {
            self.warp = 1.0;
            self.warp_stops.push(stop);
        }
    }
}

fn focus_of(
    id: Id,
    bodies: &mut Bodies<FakeEngine>,
    cx: &mut Context<FakeEngine>,
) -> Option<Focus> {
    let state = bodies.sample(id, None, cx)?.state;
    Some(Focus {
        position: state.centre(),
        velocity: Some(state.velocity),
        has_landed: bodies.ground_of(id).is_some(),
        shown_position: cx.engine.get(id).node.pose.translation,
    })
}

/// Where a body is at `time` that began a circle round the planet on its +X side at time zero.
pub fn on_circle(radius: f64, time: f64) -> DVec3 {
    (DVec3::X * radius).rotate_z((PLANET_GM / radius.powi(3)).sqrt() * time)
}
