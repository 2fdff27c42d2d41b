//! `CozyGravityField2D` and `CozyGravityField3D`.

mod methods;
mod positions;
mod prediction;
mod queries;
mod saving;

use cozy_physics_core::{Limits, OutOfRange};
use godot::prelude::*;

use super::class::*;
use super::gravity_body::GravityBody;
use crate::engine::{Dimension, Handle, scene};
use crate::world::{CozyPauseListener, FieldSettings, LiveField, RunningState, World};

/// Moves the `GravityBody{N}D` nodes of its world, and pulls every `RigidBody{N}D` in it.
///
/// Add one to a scene, anywhere. Rigid bodies need no script or marker, and may come and go at any
/// time. Start one on an orbit with `put_in_orbit`.
#[class(settings = FieldSettings)]
pub struct CozyGravityField<D: Dimension> {
    /// How the pulls of the bodies combine. One of the `MODE_` constants.
    #[export(enum = (Nearest, Summed))]
    #[setting(law.mode)]
    mode: i64,

    /// How gradually one body hands a ship over to the next. Two bodies share a point while its
    /// heights above them differ by less than this fraction of their sum.
    #[export(range = (0.001, 1.0, 0.001))]
    #[setting(law.blend)]
    blend: f64,

    /// The collision layers whose ships it pulls. With all of them on, it pulls every ship.
    #[export(dim!(flags_2d_physics, flags_3d_physics))]
    collision_mask: i64,

    /// Switches the world's default gravity and damping off while the field is in it. Either one
    /// would end every orbit.
    #[export]
    replace_default_gravity: bool,

    /// Makes spinning bodies tumble and precess as real ones do. Godot's engines leave that out.
    #[only(D3)]
    #[export]
    gyroscopic: bool,

    /// What moves the celestial bodies. One of the `MOTION_` constants.
    #[export(enum = (Rails, NBody))]
    #[setting(is_n_body)]
    #[accessors(get)]
    motion: i64,

    /// The fixed step of `MOTION_N_BODY`. With 0, it is a 2,000th of the quickest orbit.
    #[export(range = (0.0, 100.0, 0.001, or_greater, suffix = "s"))]
    n_body_step: f64,

    /// The system's seconds for each second of the game. Coasting ships follow their predicted
    /// paths. It drops to 1 by itself two seconds before any ship meets the ground or the air.
    #[export(range = (1.0, 100000.0, 0.1, exp))]
    #[accessors(get, set)]
    time_warp: f64,

    /// The system's clock. Writing it moves the celestial bodies to that moment, but not the ships.
    #[export(range = (0.0, 3600.0, 0.01, or_less, or_greater, suffix = "s"))]
    #[accessors(get, set)]
    time: f64,

    #[export_group(name = "Frame")]
    /// The node that the origin and `anchor` follow by themselves: the player, or the camera. Near
    /// the ground its planet is held still; in flight the frame goes along with it.
    #[export]
    #[accessors(get, set)]
    focus: Option<Gd<D::Spatial>>,

    /// The body that is held still at the origin, while all else moves round it. With a `focus`, it
    /// reads as the body that has been landed on. A change takes effect at the next tick, or at
    /// once before the first.
    #[export]
    #[accessors(get, set)]
    anchor: Option<Instance<GravityBody<D>>>,

    /// Holds the anchor's spin too, and adds the centrifugal and Coriolis forces. What lies on its
    /// ground can then sleep.
    #[export]
    #[accessors(get, set)]
    anchor_rotates: bool,

    /// How far the focus may stray from the origin before that is shifted to it. In flight the
    /// frame also catches up when the focus gains a tenth of this a second.
    #[export(range = (10.0, dim!(100000.0, 5000.0), 1.0, or_greater, suffix = "{length}"))]
    #[setting(origin.shift_distance)]
    shift_distance: f64,

    /// With an anchor or a focus, ships farther than this from the origin coast or rest in 64 bits.
    /// It counts as at least four times `shift_distance`.
    #[export(range = (100.0, dim!(10000000.0, 1000000.0), 1.0, or_greater, suffix = "{length}"))]
    #[setting(origin.far_distance)]
    far_distance: f64,

    /// What a running level's nodes do not show, so that a duplicate or a packed scene goes on from there.
    #[var(usage_flags = [STORAGE, INTERNAL])]
    #[accessors(get, set)]
    _running_state: GString,

    /// Emitted when `time_warp` has dropped to 1 by itself, because `ship` is about to meet the
    /// ground or the air of `body`. Both are null when `warp_to` has arrived, or when a ship on
    /// another machine has stopped the warp.
    #[signal]
    time_warp_stopped: fn(ship: Option<Gd<D::RigidBody>>, body: Option<Instance<GravityBody<D>>>),

    /// Emitted when `ship` passes from the gravity of the body `from` to that of the body `to`, and
    /// when it is first found near one. `from` or `to` is null for empty space, and `from` also for
    /// a freed body. A ship on a boundary does not make it flicker. The handler may free any node.
    #[signal]
    dominant_body_changed: fn(
        ship: Gd<D::RigidBody>,
        from: Option<Instance<GravityBody<D>>>,
        to: Option<Instance<GravityBody<D>>>,
    ),

    /// Emitted when `anchor` or `focus` has moved the origin, or changed how it moves. Celestial
    /// bodies, physics bodies that move, the focus and all under them have already been moved to
    /// match. Set the `global_transform` of any other node to `shift * global_transform`, and add
    /// `boost` to any velocity that you keep yourself.
    #[signal]
    frame_changed: fn(shift: D::Transform, boost: D::Vector),

    /// Kept while the node is out of the tree.
    stored: Locked<Option<RunningState>>,
    live_field: Locked<LiveField>,
}

impl<D: Dimension> NodeKind<D> for CozyGravityField<D> {
    fn defaults() -> FieldSettings {
        FieldSettings::initial::<D>()
    }

    fn validate(settings: &FieldSettings) -> Result<(), OutOfRange> {
        Limits::TIME.check("time", settings.time)?;
        Limits::between(1e-4, 1e6).or_zero().check("n_body_step", settings.n_body_step)?;
        Limits::between(1.0, 1e5).check("time_warp", settings.time_warp)?;
        Limits::between(10.0, 1e6).check("shift_distance", settings.origin.shift_distance)?;
        Limits::between(100.0, 1e15)
            .or_infinity()
            .check("far_distance", settings.origin.far_distance)?;
        settings.law.validate()
    }

    fn add(&self, world: &mut World<D>) {
        self.live_field.replace(world.add_field(
            self.id(),
            self.settings(),
            self.stored.replace(None),
        ));
    }

    fn update(&self, world: &mut World<D>) {
        world.edit_field(self.id(), self.settings());
    }

    fn remove(world: &mut World<D>, node: Handle<D::Spatial>) {
        world.remove_field(node.id());
    }

    fn read_back(&self) {
        let while_in_use = || {
            let published = self.space().and(*self.live_field.get().lock());
            published.filter(|&(field, _)| field == self.id()).map(|(_, settings)| settings)
        };
        if let Some(live) =
            self.with_world(|world| world.settings_of(self.id())).unwrap_or_else(while_in_use)
        {
            self.store(|it| {
                (it.time, it.time_warp) = (live.time, live.time_warp);
                it.is_n_body = live.is_n_body;
                it.origin.anchor = live.origin.anchor;
                it.origin.anchor_rotates = live.origin.anchor_rotates;
            });
        }
    }

    fn on_event(&self, event: NodeEvent) {
        match event {
            NodeEvent::EnteredWorld if !scene::in_editor() => {
                if let Some((mut node, space)) = self.node().zip(self.space()) {
                    CozyPauseListener::add_to::<D>(node.upcast_mut(), space);
                }
            }
            NodeEvent::SubtreeEntered => self.tell_world(|world| _ = world.resume_level(true)),
            NodeEvent::LeavingWorld => {
                self.stored.replace(
                    self.with_world(|world| world.running_state(self.id(), true)).flatten(),
                );
            }
            NodeEvent::Toggled => self.tell_world(World::run_state_changed),
            _ => {}
        }
    }

    fn warnings(&self) -> Vec<String> {
        Vec::from_iter(self.with_world(|world| world.field_warning(self.id())).flatten())
    }

    fn is_unused(
        &self,
        FieldSettings { is_n_body, origin, .. }: &FieldSettings,
        property: &str,
    ) -> bool {
        match property {
            "n_body_step" => !is_n_body,
            "anchor_rotates" => origin.anchor.is_none(),
            "shift_distance" => origin.focus.is_none(),
            "far_distance" => origin.anchor.is_none() && origin.focus.is_none(),
            _ => false,
        }
    }
}

impl<D: Dimension> CozyGravityField<D> {
    /// Its settings, with the time, the warp and the anchor as the world has them now.
    fn live(&self) -> FieldSettings {
        self.read_back();
        self.settings()
    }
}
