//! `RelativisticBlock2D` and `RelativisticBlock3D`.

use cozy_physics_core::relativity::{BlockId, Event, Material, Mover, Profile, Shape};
use cozy_physics_core::{Limits, OutOfRange};
use godot::classes::{Shape2D, Shape3D};
use godot::prelude::*;

use super::body::RelativisticBody;
use super::motion::NodeMotion;
use super::shape_property::ShapeProperty;
use crate::engine::{Dimension, inspector};
use crate::nodes::class::*;
use crate::systems::relativity::{Relativistic, SpacetimeSystem, shape_of_block};

/// A floor, wall, door or lift for `RelativisticBody{N}D` nodes.
///
/// Put it under a `Spacetime{N}D`. It is a stiff force field, which bodies sink into a little and
/// never push back. Changes of its motion spread from its origin at the speed of light.
/// `RelativisticShape{N}D` children add to its form, or cut from it.
#[class(settings = Material)]
pub struct RelativisticBlock<D: Relativistic> {
    /// Its form at rest. A world boundary, {circle, rectangle, capsule or convex polygon.|sphere,
    /// box, capsule, cylinder or convex shape.}
    #[export]
    #[accessors(get, set)]
    shape: Option<Gd<dim!(Shape2D, Shape3D)>>,

    /// Its velocity through the world, which must be below the speed of light. A sudden change in
    /// play jolts the bodies on it; `thrust` and `move_to` are smooth.
    #[export]
    #[var(hint = NONE, hint_string = "suffix:{length}/s")]
    #[accessors(get, set, on = motion)]
    velocity: D::Vector,

    /// `velocity` times the Lorentz factor: the world's distance for each second of its own. Any
    /// value is slower than light.
    #[var]
    #[accessors(get, set, on = motion)]
    proper_velocity: D::Vector,

    /// Its proper acceleration, along its own axes.
    #[export]
    #[var(hint = NONE, hint_string = "suffix:{length}/s²")]
    #[accessors(get, set, on = motion)]
    thrust: D::Vector,

    /// Its own clock, which runs slower the faster it goes.
    #[var]
    #[accessors(get, set, on = motion)]
    proper_time: f64,

    #[export_group(name = "Contact")]
    /// The acceleration for each unit of depth. A slow bounce lasts π over its square root, in
    /// seconds. A stiffer block can be thinner.
    #[export(range = (1.0, 100000.0, 0.1, or_greater, exp, suffix = "/s²"))]
    stiffness: f64,

    /// How its push grows with depth. One of the `PROFILE_` constants.
    #[export(enum = (Linear, Quadratic, Cushion))]
    profile: i64,

    /// The depth at which the profile departs from a plain spring.
    #[export(range = (0.001, dim!(100.0, 1.0), 0.001, or_greater, suffix = "{length}"))]
    profile_depth: f64,

    /// With 0, a bounce loses nothing. With 1, it keeps about a seventh of its speed.
    #[export(range = (0.0, 10.0, 0.01))]
    damping: f64,

    /// How hard it brakes a slide, as a share of its push.
    #[export(range = (0.0, 2.0, 0.01, or_greater))]
    friction: f64,

    #[export_group(name = "Pull")]
    /// The acceleration toward its nearest surface, which gives a platformer its down. Negative
    /// repels.
    #[export(range = (0.0, dim!(5000.0, 50.0), 0.01, or_less, or_greater, suffix = "{length}/s²"))]
    pull: f64,

    /// How far from the surface it pulls. It fades over the last quarter. `INF` is unlimited.
    #[export(range = (0.01, dim!(10000.0, 100.0), 0.01, or_greater, suffix = "{length}"))]
    pull_range: f64,

    /// Emitted after the tick in which `body` began to touch it.
    #[signal]
    body_entered: fn(body: Instance<RelativisticBody<D>>),

    /// Emitted after the tick in which `body` ceased to touch it.
    #[signal]
    body_exited: fn(body: Instance<RelativisticBody<D>>),

    #[init(NodeMotion::new(node))]
    motion: NodeMotion<D>,
    #[init(ShapeProperty::new(node))]
    shape_property: ShapeProperty<D>,
}

#[methods]
impl<D: Relativistic> RelativisticBlock<D> {
    /// A spring: the push is `stiffness` times the depth.
    #[constant]
    const PROFILE_LINEAR: Profile = Profile::Linear;
    /// Softer than a spring down to `profile_depth`, and ever harder below it.
    #[constant]
    const PROFILE_QUADRATIC: Profile = Profile::Quadratic;
    /// A spring whose push levels off below `profile_depth`.
    #[constant]
    const PROFILE_CUSHION: Profile = Profile::Cushion;

    /// Works a door or a lift. After `delay` it stops, and then goes smoothly to the global `point`
    /// in `duration`, which must be longer than light takes. Both are the world's seconds. Moves
    /// that were planned for later are cancelled, and setting `velocity` or `thrust` cancels all.
    #[func]
    fn move_to(&self, point: D::Vector, duration: f64, #[opt(default = 0.0)] delay: f64) {
        self.ask_block("move_to", |system, id| {
            system.core.plan_move(id, D::widen(point), duration, delay)
        });
    }

    /// Sets `thrust` after `delay` of the world's seconds, and cancels what was planned for later.
    #[func]
    fn plan_thrust(&self, thrust: D::Vector, delay: f64) {
        self.ask_block("plan_thrust", |system, id| {
            system.core.plan_thrust(id, D::widen(thrust), delay)
        });
    }

    /// The distance from the global `point` to its surface, in its rest frame; negative inside. It
    /// goes by what light has had the time to tell that point.
    #[func]
    fn get_distance_to(&self, point: D::Vector) -> f64 {
        self.ask_block("get_distance_to", |system, id| {
            let point = Limits::COORDINATE.check_each("point", D::widen(point))?;
            system.update_shapes();
            Ok(system.core.distance(id, Event::new(system.core.time(), point)))
        })
    }

    /// The greatest head-on speed at which its thinnest shape stops a body of `radius`. Damping
    /// raises it, and a subtracted shape may lower it.
    #[func]
    #[main_thread]
    fn get_stopping_speed(&self, #[opt(default = 0.0)] radius: f64) -> f64 {
        self.stopping_speed(radius)
    }

    /// The Lorentz factor: how many times slower its clock runs than the world's, and how many
    /// times shorter it is along its motion.
    #[func]
    fn get_gamma(&self) -> f64 {
        self.motion.frame().gamma()
    }

    /// How it is turned in its own rest frame. Its node's transform has the contraction in it as
    /// well.
    #[func]
    fn get_rest_rotation(&self) -> dim!(f64, Quaternion) {
        D::show_rotation(self.motion.leg().motion.rotation)
    }

    /// Turns it to `rotation` in its own rest frame. It must be in a spacetime.
    #[func]
    fn set_rest_rotation(&self, rotation: dim!(f64, Quaternion)) {
        self.motion.set_rest_rotation(D::take_rotation(rotation));
    }

    /// Jumps to `velocity` as measured in its present frame, along its own axes. Boosts in
    /// different directions also turn it: the Wigner rotation.
    #[func]
    fn boost(&self, velocity: D::Vector) {
        self.motion.boost(D::widen(velocity));
    }

    fn get_shape(&self) -> Option<Gd<dim!(Shape2D, Shape3D)>> {
        self.shape_property.get()
    }

    fn set_shape(&self, shape: Option<Gd<dim!(Shape2D, Shape3D)>>) {
        self.shape_property.set(shape.map(Gd::upcast));
        self.reshape();
    }

    #[func]
    fn _reshape(&self) {
        self.reshape();
    }
}

impl<D: Relativistic> NodeKind<D> for RelativisticBlock<D> {
    const JOINS_WORLD: bool = false;

    fn defaults() -> Material {
        Material::new(default_units_per_meter::<D>())
    }

    fn validate(material: &Material) -> Result<(), OutOfRange> {
        material.validate()
    }

    fn on_edit(&self, before: &Material) {
        let material = self.settings();
        if material != *before {
            self.motion.with(|system, mover| system.core.set_material(block_id(mover), material));
            inspector::refresh_warnings(self.id());
        }
    }

    fn on_event(&self, event: NodeEvent) {
        let mut was_added = false;
        self.motion.on_event(event, |core, leg| {
            was_added = true;
            core.add_block(leg, Shape::default(), self.settings()).map(Mover::from)
        });
        if let Some(mut node) = was_added.then(|| self.node()).flatten() {
            // The spacetime never places a block at rest, so it must be told when a parent moves one.
            D::notify_global_moves(&mut node, true);
            self.reshape();
        }
        if event == NodeEvent::Draw {
            self.shape_property.draw();
        }
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = self.motion.warnings();
        warnings.extend(self.node().into_iter().flat_map(|it| shape_of_block::<D>(&it).1));
        // Where light is fast, nothing in a game comes near its speed.
        let likely = (0.9 * self.motion.light().speed()).min(50.0 * D::units_per_meter());
        let stopped = self.stopping_speed(0.0);
        if stopped < likely {
            warnings.push(format!(
                "A point that is faster than {stopped:.1} passes through it. Make it thicker, or \
                 raise its stiffness."
            ));
        }
        warnings
    }

    fn is_unused(&self, material: &Material, property: &str) -> bool {
        match property {
            "profile_depth" => material.profile == Profile::Linear,
            "pull_range" => material.pull == 0.0,
            _ => false,
        }
    }
}

impl<D: Relativistic> RelativisticBlock<D> {
    /// Follows a change of its own shape, or of a `RelativisticShape` under it.
    pub fn reshape(&self) {
        self.motion.with(|system, mover| system.queue_shape(block_id(mover)));
        self.shape_property.redraw();
        inspector::refresh_warnings(self.id());
    }

    fn ask_block<R: Default>(
        &self,
        method: &str,
        work: impl FnOnce(&mut SpacetimeSystem<D>, BlockId) -> Result<R, OutOfRange>,
    ) -> R {
        self.motion.ask(method, |system, mover| {
            system.follow_move(mover);
            Ok(work(system, block_id(mover))?)
        })
    }

    fn stopping_speed(&self, radius: f64) -> f64 {
        let shape = self.node().map(|node| shape_of_block::<D>(&node).0);
        let depth = shape.unwrap_or_default().thickness() / 2.0 + radius.max(0.0);
        self.settings().max_stopped_speed(self.motion.light(), depth.min(1e30))
    }
}

fn block_id(mover: Mover) -> BlockId {
    match mover {
        Mover::Block(id) => id,
        Mover::Body(_) => unreachable!("a block's node only ever adds a block"),
    }
}
