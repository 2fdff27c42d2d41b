//! The two flight plans as scripts see them.

use cozy_physics_core::prediction::Burn;
use godot::classes::{RigidBody2D, RigidBody3D};
use godot::prelude::*;

use super::{Plan, Target, describe};
use crate::engine::{D2, D3, Dimension, Handle, report};
use crate::gravity::{GravityBody2D, GravityBody3D};
use crate::paths::{CozyTrajectory2D, CozyTrajectory3D};

/// A ship or a bare point, and the burns that are planned for it.
///
/// It predicts, plans transfers and aims, from wherever the ship is when it is asked. It needs no
/// gravity field: in a flat world it uses the engine's own gravity.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct CozyFlightPlan2D {
    pub plan: Plan<D2>,
    base: Base<RefCounted>,
}

/// A ship or a bare point, and the burns that are planned for it.
///
/// It predicts, plans transfers and aims, from wherever the ship is when it is asked. It needs no
/// gravity field: in a flat world it uses the engine's own gravity.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct CozyFlightPlan3D {
    pub plan: Plan<D3>,
    base: Base<RefCounted>,
}

macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ident, $node:ident, $ship:ident, $body:ident, $path:ident) => {
        #[godot_api]
        impl $class {
            /// A plan for `ship`, with its gravity scale, damping and hull.
            #[func]
            fn for_ship(ship: Option<Gd<$ship>>) -> Gd<Self> {
                let plan =
                    Plan { node: ship.map(|it| Handle::of(&it.upcast())), ..Plan::default() };
                Gd::from_init_fn(|base| Self { plan, base })
            }

            /// A plan for a point with this global `position` and `velocity`, in the world of
            /// `node`. `area_per_mass` is its drag coefficient times its area, over its mass.
            #[func]
            fn for_point(
                node: Option<Gd<$node>>,
                position: $vector,
                velocity: $vector,
                #[opt(default = 0.0)] area_per_mass: f64,
            ) -> Gd<Self> {
                let start = Some((<$dimension>::widen(position), <$dimension>::widen(velocity)));
                let plan = Plan {
                    node: node.as_ref().map(Handle::of),
                    start,
                    area_per_mass: Some(area_per_mass),
                    burns: Vec::new(),
                };
                Gd::from_init_fn(|base| Self { plan, base })
            }

            /// Starts it from this global `position` and `velocity` from now on. A frozen ship can
            /// so stand for a gun's shells.
            #[func]
            fn set_start(&mut self, position: $vector, velocity: $vector) {
                self.plan.start =
                    Some((<$dimension>::widen(position), <$dimension>::widen(velocity)));
            }

            /// Plans a change of velocity at `time` on the field's clock: along the motion round
            /// the dominant body, out of the orbit's plane (not in 2D), and away from the body.
            #[func]
            fn add_burn(
                &mut self,
                time: f64,
                prograde: f64,
                #[opt(default = 0.0)] normal: f64,
                #[opt(default = 0.0)] radial: f64,
            ) {
                let added = self.plan.add(Burn { time, prograde, normal, radial });
                report::or_error(
                    self.base().instance_id(),
                    added.map_err(|reason| format!("add_burn: {reason}")),
                );
            }

            /// Its burns in order, each with `time`, `prograde`, `normal` and `radial`.
            #[func]
            fn get_burns(&self) -> Array<VarDictionary> {
                self.plan.burns.iter().map(describe).collect()
            }

            /// Removes every burn.
            #[func]
            fn clear_burns(&mut self) {
                self.plan.burns.clear();
            }

            /// Gives the ship each burn whose time has come, removes it, and returns how many there
            /// were. Call it on every physics tick, and the ship follows the plan.
            #[func]
            fn fly_due_burns(&mut self) -> i64 {
                let id = self.base().instance_id();
                self.plan.fly_due_burns(id) as i64
            }

            /// Its path for `duration` seconds, with the burns, relative to `body`. With a null
            /// `body`, the path is global.
            #[func]
            fn predict(&self, duration: f64, body: Option<Gd<$body>>) -> Gd<$path> {
                $path::of(self.plan.predict(
                    self.base().instance_id(),
                    duration,
                    body.map(|it| it.instance_id()),
                ))
            }

            /// Adds the burn that takes it past `body`, `periapsis` from the centre; 0 is twice the
            /// radius. That is a moon, a sibling or the parent of the body that it orbits. It gives
            /// the burn, `arrival_time` and `found`; or `found` as false, and a `reason`.
            #[func]
            fn add_transfer(
                &mut self,
                body: Option<Gd<$body>>,
                #[opt(default = 0.0)] periapsis: f64,
            ) -> VarDictionary {
                let id = self.base().instance_id();
                self.plan.transfer(id, body.map(|it| it.instance_id()), periapsis)
            }

            /// The launch at `speed` that hits a `target` which moves steadily over its ground. It
            /// gives `found`, the `velocity` that the gun adds, the `linear_velocity` to give a
            /// shell during a physics tick, and the `time` of flight. If `found` is false, `reason`
            /// is "out of range" or "blocked".
            #[func]
            fn aim(
                &self,
                target: $vector,
                target_velocity: $vector,
                speed: f64,
                #[opt(default = false)] high_arc: bool,
            ) -> VarDictionary {
                let target = Target::Point(
                    <$dimension>::widen(target),
                    <$dimension>::widen(target_velocity),
                );
                self.plan.aim(self.base().instance_id(), target, speed, high_arc)
            }

            /// As `aim`, for a target that flies a predicted `path`.
            #[func]
            fn aim_at_path(
                &self,
                path: Option<Gd<$path>>,
                speed: f64,
                #[opt(default = false)] high_arc: bool,
            ) -> VarDictionary {
                let target = Target::Path(path.and_then(|it| it.bind().path.clone()));
                self.plan.aim(self.base().instance_id(), target, speed, high_arc)
            }
        }
    };
}

bind_members!(CozyFlightPlan2D, D2, Vector2, Node2D, RigidBody2D, GravityBody2D, CozyTrajectory2D);
bind_members!(CozyFlightPlan3D, D3, Vector3, Node3D, RigidBody3D, GravityBody3D, CozyTrajectory3D);
