//! Ragdolls: the `PhysicalBone3D` nodes that simulate. A `PhysicalBone2D` is a ship like any other.
//!
//! They are pulled by the field, and converted at a change of frame. Through a leap of time, and
//! beyond the engine's reach, each keeps its pose on a ship, on a planet's ground, or on a path.

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_sim::{Bodies, Closeness, Context, Engine, FreeFall, MAX_FORCE, Reach, ground};
use glam::DVec3;
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{PhysicalBone3D, PhysicsServer3D};
use godot::prelude::*;
use indexmap::{IndexMap, IndexSet};

use super::walkers::frame_of_state;
use crate::engine::fast_calls::FastCalls;
use crate::engine::{D3, Dimension, GodotEngine, callbacks, quiet, scene};

/// A ragdoll within this many of its own radii of a ship goes with that ship.
const SHIP_RADII: f64 = 2.0;

/// What a ragdoll keeps its pose on.
enum Carrier {
    Planet(InstanceId),
    Ship(InstanceId),
    Path(Box<FreeFall>),
}

/// The bones of a ragdoll while the engine's state of them does not count.
struct Held {
    carrier: Carrier,
    /// The carrier's true frame, as last seen.
    frame: Frame,
    /// Each bone, with its state in `frame`.
    states: Vec<(InstanceId, RigidState)>,
    is_far: bool,
}

#[derive(Default)]
struct Ragdoll {
    bones: IndexSet<InstanceId>,
    /// The bones that were simulating when last seen.
    simulating: IndexSet<InstanceId>,
    held: Option<Held>,
}

/// By the node that their bones are under.
#[derive(Default)]
pub struct Ragdolls {
    ragdolls: IndexMap<InstanceId, Ragdoll>,
    parents: IndexMap<InstanceId, InstanceId>,
    /// The ephemeris's count of jumps when they were last shown.
    jumps: u64,
}

impl Ragdolls {
    /// Takes in `node` if it is a bone.
    pub fn add(&mut self, node: &Gd<Node>) -> Option<()> {
        let parent = node.clone().try_cast::<PhysicalBone3D>().ok()?.get_parent()?.instance_id();
        self.parents.insert(node.instance_id(), parent);
        self.ragdolls.entry(parent).or_default().bones.insert(node.instance_id());
        Some(())
    }

    pub fn remove(&mut self, id: InstanceId) -> Option<()> {
        let parent = self.parents.swap_remove(&id)?;
        let ragdoll = self.ragdolls.get_mut(&parent)?;
        ragdoll.bones.swap_remove(&id);
        ragdoll.simulating.swap_remove(&id);
        if ragdoll.held.as_ref().is_some_and(|it| it.is_far) {
            simulating(id).inspect(|bone| set_mode(bone, BodyMode::RIGID));
        }
        ragdoll.bones.is_empty().then(|| self.ragdolls.swap_remove(&parent)).map(drop)
    }

    pub fn remove_all(&mut self) {
        while let Some((&bone, _)) = self.parents.last() {
            self.remove(bone);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.ragdolls.is_empty()
    }

    /// The bones that were simulating when last seen.
    pub fn simulating(&self) -> impl Iterator<Item = InstanceId> {
        self.ragdolls.values().flat_map(|it| it.simulating.iter().copied())
    }

    /// The bones that have begun to simulate since the last call.
    pub fn take_started(&mut self) -> Vec<InstanceId> {
        let mut started = Vec::new();
        for Ragdoll { bones, simulating: known, .. } in self.ragdolls.values_mut() {
            known.retain(|&bone| simulating(bone).is_some());
            let now = bones.iter().copied().filter(|&bone| simulating(bone).is_some());
            started.extend(now.filter(|&bone| known.insert(bone)));
        }
        started
    }

    /// Gives a `bone` that has just begun to simulate the shown `velocity` of what its skeleton is
    /// on, unless it has that already. It has missed `missed` seconds of that motion.
    pub fn start(bone: InstanceId, velocity: DVec3, missed: f64) -> Option<()> {
        let mut bone = simulating(bone)?;
        let mut state = D3::server_state(bone.get_rid())?;
        state.pose = D3::global_pose(&bone.clone().upcast());
        if state.velocity.distance(velocity) > state.velocity.length() {
            state.velocity += velocity;
        }
        state.pose.translation += velocity * missed;
        write(&mut bone, &state)
    }

    /// Reads the ragdolls, before time may leap or the frame may change.
    pub fn hold<D: Dimension>(
        &mut self,
        bodies: &Bodies<GodotEngine<D>>,
        cx: &mut Context<GodotEngine<D>>,
    ) {
        let (shown, lag) = (cx.ephemeris.frame(), cx.lag());
        // If the clock has been set since the last tick, the engine still has them where they were.
        let is_outdated = self.jumps != cx.ephemeris.jumps();
        for ragdoll in self.ragdolls.values_mut() {
            let is_whole = |it: &Held| it.states.iter().map(|it| &it.0).eq(&ragdoll.simulating);
            if ragdoll.held.as_ref().is_some_and(|it| (it.is_far || is_outdated) && is_whole(it)) {
                continue;
            }
            let read = |&bone| {
                Some((bone, shown.state_out(&D3::server_state(simulating(bone)?.get_rid())?, lag)))
            };
            let states: Vec<_> = ragdoll.simulating.iter().filter_map(read).collect();
            let was_far = ragdoll.held.take().is_some_and(|it| it.is_far);
            let Some(&(first, state)) = states.first() else { continue };
            let size = simulating(first)
                .and_then(|it| D3::bounds(&it.upcast()))
                .map_or(0.0, |it| it.radius());
            let mut carrier = choose_carrier(&state, size, bodies, cx);
            let frame = carrier.frame(bodies, cx).unwrap_or_default();
            let states =
                states.into_iter().map(|(bone, it)| (bone, frame.state_in(&it, lag))).collect();
            ragdoll.held = Some(Held { carrier, frame, states, is_far: was_far });
        }
    }

    /// Writes the ragdolls that are far, or all if time has jumped or the frame has changed.
    pub fn show<D: Dimension>(
        &mut self,
        bodies: &Bodies<GodotEngine<D>>,
        cx: &mut Context<GodotEngine<D>>,
    ) {
        let (shown, lag, reach) = (cx.ephemeris.frame(), cx.lag(), cx.reach());
        let has_jumped = std::mem::replace(&mut self.jumps, cx.ephemeris.jumps()) != self.jumps;
        for held in self.ragdolls.values_mut().filter_map(|it| it.held.as_mut()) {
            held.frame = held.carrier.frame(bodies, cx).unwrap_or(held.frame);
            let frame = shown.frame_in(&held.frame);
            let first = frame.state_out(&held.states[0].1, lag);
            let share = if held.is_far { Reach::RETURN_SHARE } else { 1.0 };
            let is_far =
                reach.is_some_and(|it| !it.covers(first.pose.translation, first.velocity, share));
            let was_far = std::mem::replace(&mut held.is_far, is_far);
            for (bone, state) in held.states.iter().filter(|_| has_jumped || is_far || was_far) {
                let Some(mut bone) = simulating(*bone) else { continue };
                set_mode(&bone, if is_far { BodyMode::STATIC } else { BodyMode::RIGID });
                write(&mut bone, &frame.state_out(state, lag));
                has_jumped.then(|| quiet::reset_interpolation(bone.instance_id()));
            }
        }
    }

    /// Queues gravity for the coming step.
    pub fn pull<D: Dimension>(&self, cx: &mut Context<GodotEngine<D>>) {
        let near =
            self.ragdolls.values().filter(|it| !it.held.as_ref().is_some_and(|it| it.is_far));
        near.flat_map(|it| &it.simulating).for_each(|&bone| _ = pull(bone, cx));
    }
}

impl Carrier {
    /// Its true frame. None if it has gone.
    fn frame<D: Dimension>(
        &mut self,
        bodies: &Bodies<GodotEngine<D>>,
        cx: &mut Context<GodotEngine<D>>,
    ) -> Option<Frame> {
        match self {
            Self::Planet(planet) => Some(cx.ephemeris.true_ground(cx.ephemeris.index_of(*planet)?)),
            Self::Path(path) => {
                Some(Frame::translating(path.advance(cx.ephemeris.system(), cx.clock)))
            }
            Self::Ship(ship) => {
                let (state, lag) = (bodies.present_state(*ship, cx)?, cx.lag());
                let mut frame = frame_of_state(&state)?;
                frame.origin.acceleration = cx.gravity_at(state.centre(), 0.0, Some(*ship));
                if bodies.state_on_rails(*ship).is_none() {
                    frame.origin.velocity += frame.origin.acceleration * lag;
                }
                Some(frame)
            }
        }
    }
}

/// For a ragdoll whose first bone has this radius, and this true `state` with its stored velocity.
fn choose_carrier<D: Dimension>(
    state: &RigidState,
    radius: f64,
    bodies: &Bodies<GodotEngine<D>>,
    cx: &mut Context<GodotEngine<D>>,
) -> Carrier {
    let (position, snapshot) = (state.centre(), cx.ephemeris.snapshot());
    if ground::is_under_way(state, snapshot) == Some(false)
        && let Some(planet) = cx.ephemeris.dominant_at(position)
    {
        return Carrier::Planet(planet);
    }
    let (place, near) =
        (cx.ephemeris.frame().point_in(position), Closeness::Within(SHIP_RADII * radius));
    let ship = cx
        .gravity
        .zones_at(position)
        .and_then(|it| it.bearer)
        .filter(|&it| bodies.regime(it).is_some());
    ship.or_else(|| bodies.ship_near((place, radius), near, None, 0.0, cx.engine)).map_or_else(
        || {
            let velocity = state.velocity + cx.gravity_at(position, 0.0, None) * cx.lag();
            Carrier::Path(Box::new(FreeFall::new(position, velocity, cx.clock.time())))
        },
        Carrier::Ship,
    )
}

fn pull<D: Dimension>(id: InstanceId, cx: &mut Context<GodotEngine<D>>) -> Option<()> {
    let (bone, mask) = (simulating(id)?, cx.field?.collision_mask);
    let is_felt = (mask == u32::MAX || bone.get_collision_layer() & mask != 0)
        && !bone.is_using_custom_integrator();
    let (state, frame) =
        (D3::server_state(bone.get_rid()).filter(|_| is_felt)?, cx.ephemeris.frame());
    let (centre, scale) = (
        D3::global_pose(&bone.clone().upcast()).transform_point3(state.mass_centre),
        f64::from(bone.get_gravity_scale()),
    );
    let (point, mass) = (frame.point_out(centre), f64::from(bone.get_mass()));
    let gravity = cx.gravity_at(point, 0.0, None) * scale;
    let force = frame.apparent_after(centre, state.velocity, gravity, cx.lag()) * mass;
    (force != DVec3::ZERO && force.length() < MAX_FORCE / 1e12).then_some(())?;
    FastCalls::<D3>::get().push(bone.get_rid(), D3::narrow(force), Vector3::ZERO);
    // A ship feels what its zones pull, or the ragdoll would drive it along.
    let zones = cx.gravity.zones_at(point)?;
    let ship = cx.engine.body(zones.bearer?).filter(|it| {
        !cx.engine.is_frozen(it) && !cx.engine.is_static(it) && cx.engine.is_enabled(it)
    })?;
    cx.engine.apply_at(&ship, frame.vector_in(zones.pull) * (-mass * scale), centre);
    Some(())
}

fn simulating(bone: InstanceId) -> Option<Gd<PhysicalBone3D>> {
    let bone = callbacks::in_tree_as::<PhysicalBone3D>(bone)?;
    (bone.is_simulating_physics() && !scene::is_disabled(&bone)).then_some(bone)
}

fn set_mode(bone: &Gd<PhysicalBone3D>, mode: BodyMode) {
    let mut server = PhysicsServer3D::singleton();
    if server.body_get_mode(bone.get_rid()) != mode {
        server.body_set_mode(bone.get_rid(), mode);
    }
}

/// Gives a bone this shown `state`, unless 32 bits cannot hold it.
fn write(bone: &mut Gd<PhysicalBone3D>, state: &RigidState) -> Option<()> {
    state.fits_f32().then_some(())?;
    bone.set_linear_velocity(D3::narrow(state.velocity));
    bone.set_angular_velocity(D3::narrow(state.spin));
    let mut node = bone.clone().upcast();
    quiet::set_global_pose::<D3>(&mut node, state.pose);
    quiet::flush_pose::<D3>(&mut node);
    Some(())
}
