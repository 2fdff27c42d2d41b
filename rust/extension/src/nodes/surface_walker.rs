//! `SurfaceWalker2D` and `SurfaceWalker3D`.

use cozy_physics_core::landing::WalkerSettings;
use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;
use godot::prelude::*;

use super::class::*;
use crate::engine::monitors::Cost;
use crate::engine::{Dimension, Handle, callbacks, report, scene};
use crate::systems::walkers::{
    UpMode, WalkerNodeSettings, WalkerVectors, body_of, no_body_message,
};
use crate::world::World;

/// Makes its parent stand, walk and jump on any planet, zone or ship, and keeps it upright.
///
/// Put it under a `CharacterBody{N}D` or a `RigidBody{N}D`. Your script sets `walk_velocity` and
/// calls `jump`; it adds no gravity and does not call `move_and_slide`. It may turn and move the
/// body as it likes.
#[class(settings = WalkerNodeSettings)]
pub struct SurfaceWalker<D: Dimension> {
    /// Turn it off to leave the body to your own script, or to seat it under a ship's node. When it
    /// is turned on again, a character starts at rest on the ship or the ground where it is.
    #[export]
    enabled: bool,

    /// The velocity over the ground that it is to have, in the body's own axes. {Right is
    /// +X.|Forward is −Z.} The part along Y counts only in water, where a body that has a
    /// `FluidHull{N}D` dives and rises by it.
    #[export]
    walk_velocity: D::Vector,

    /// How quickly it gains and loses speed on the floor. With 0, it does so at once.
    #[export(range = (0.0, dim!(10000.0, 100.0), 0.1, or_greater, suffix = "{length}/s²"))]
    #[setting(movement.acceleration)]
    acceleration: f64,

    /// How quickly, in the air, its velocity nears `walk_velocity`. With 0, it flies as it jumped.
    /// It has no effect on one that has left a ship, or has been launched, in vacuum.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "/s"))]
    #[setting(movement.air_control)]
    air_control: f64,

    /// How fast it turns upright, at most.
    #[export(range = (0.0, 1440.0, 1.0, or_greater, radians_as_degrees, suffix = "°/s"))]
    #[setting(movement.turn_speed)]
    turn_speed: f64,

    /// By how long `get_smooth_up` trails the true up.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[setting(movement.camera_lag)]
    camera_lag: f64,

    /// What it takes for up. One of the `UP_` constants.
    #[export(enum = (Gravity, Felt))]
    up_mode: i64,

    /// The mass with which a character presses on the ship that carries it. It counts as at most
    /// that ship's own. With 0, it leaves the ship alone. A rigid body has its own `mass` instead.
    #[export(range = (0.0, 500.0, 0.1, or_greater, suffix = "kg"))]
    mass: f64,

    /// Emitted when it comes down on a floor.
    #[signal]
    landed: fn(),
}

#[methods]
impl<D: Dimension> SurfaceWalker<D> {
    /// Up is against gravity, however its carrier moves. In a ship that falls freely, only a gravity
    /// zone counts.
    #[constant]
    const UP_GRAVITY: UpMode = UpMode::Gravity;
    /// Up is against what it feels: gravity, and its carrier's thrust and spin. Down is then aft in a
    /// ship that thrusts, and outward in one that spins.
    #[constant]
    const UP_FELT: UpMode = UpMode::Felt;

    /// Leaves the floor with this upward `speed`, and says whether it could: it must be on the
    /// floor, have walked off it within a tenth of a second, or float at the surface. For a jump in
    /// mid-air, add to the body's own velocity.
    #[func]
    #[main_thread]
    fn jump(&self, speed: f64) -> bool {
        let speed =
            report::or_error(self.id(), Limits::between(0.0, 1e9).check("jump: speed", speed));
        speed.is_some_and(|speed| self.ask("jump", |world| world.walkers().jump(self.id(), speed)))
    }

    /// Whether its last step left it on a floor.
    #[func]
    fn is_on_floor(&self) -> bool {
        self.ask("is_on_floor", |world| {
            world.with_walkers(|walkers, _| walkers.is_on_floor(self.id()))
        })
    }

    /// The global unit vector that is up where it is. Where nothing pulls, it is the body's own.
    #[func]
    fn get_up(&self) -> D::Vector {
        let own = self.vectors("get_up");
        D::narrow(own.map_or(D::UP, |it| it.up))
    }

    /// An up for a camera: it trails `get_up` by `camera_lag`, and never jumps.
    #[func]
    fn get_smooth_up(&self) -> D::Vector {
        let own = self.vectors("get_smooth_up");
        D::narrow(own.map_or(D::UP, |it| it.camera_up))
    }

    /// Its velocity over its ground, in global axes.
    #[func]
    fn get_ground_velocity(&self) -> D::Vector {
        let own = self.vectors("get_ground_velocity");
        D::narrow(own.map(|it| it.velocity).unwrap_or_default())
    }

    /// What carries it: a gravity body, or the ship, lift or other floor that it is on. Null in
    /// empty space, and while it falls freely through vacuum.
    #[func]
    fn get_ground(&self) -> Option<Gd<D::Spatial>> {
        node_of(self.ask("get_ground", |world| world.walkers().ground_of(self.id())))
    }
}

impl<D: Dimension> NodeKind<D> for SurfaceWalker<D> {
    fn defaults() -> WalkerNodeSettings {
        WalkerNodeSettings {
            enabled: true,
            up_mode: UpMode::Gravity,
            mass: 80.0,
            movement: WalkerSettings::default(),
            walk_velocity: DVec3::ZERO,
        }
    }

    fn validate(settings: &WalkerNodeSettings) -> Result<(), OutOfRange> {
        Limits::between(-1e9, 1e9).check_each("walk_velocity", settings.walk_velocity)?;
        Limits::between(0.0, 1e9).check("mass", settings.mass)?;
        settings.movement.validate()
    }

    fn update(&self, world: &mut World<D>) {
        if !scene::in_editor() {
            world.put_walker(self.handle(), self.settings());
        }
    }

    fn remove(world: &mut World<D>, node: Handle<D::Spatial>) {
        world.remove_walker(node.id());
    }

    fn on_event(&self, event: NodeEvent) {
        if event == NodeEvent::PhysicsFrame && self.step() {
            callbacks::emit(self.id(), "landed", || Some([]));
        }
    }

    fn warnings(&self) -> Vec<String> {
        let has_no_body = self.node().is_some_and(|node| body_of::<D>(&node).is_none());
        Vec::from_iter(has_no_body.then(no_body_message::<D>))
    }
}

impl<D: Dimension> SurfaceWalker<D> {
    fn vectors(&self, method: &str) -> Option<WalkerVectors> {
        self.ask(method, |world| world.with_walkers(|walkers, cx| walkers.vectors(self.id(), cx)))
    }

    /// Takes one step, and says whether the walker has just landed.
    fn step(&self) -> bool {
        let _stopwatch = Cost::Walkers.measure();
        let Some(node) = self.node() else { return false };
        let step = node.upcast_ref::<Node>().get_physics_process_delta_time();
        step > 0.0
            && step.is_finite()
            && self.with_world(|world| world.step_walker(self.id(), step)) == Some(true)
    }
}
