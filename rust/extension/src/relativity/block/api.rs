//! The methods, signals and constants that both blocks have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ident, $rotation:ident, $shape:ident, $body:ident) => {
        $crate::relativity::traveller::bind_motion! {
            $class, $dimension, $vector, $rotation [
                get_stiffness / set_stiffness: f64 => stiffness,
                get_profile / set_profile: i64 => profile,
                get_profile_depth / set_profile_depth: f64 => profile_depth,
                get_damping / set_damping: f64 => damping,
                get_friction / set_friction: f64 => friction,
                get_pull / set_pull: f64 => pull,
                get_pull_range / set_pull_range: f64 => pull_range,
            ]

            /// A spring: the push is `stiffness` times the depth.
            #[constant]
            const PROFILE_LINEAR: i64 = 0;

            /// Softer than a spring down to `profile_depth`, and ever harder below it.
            #[constant]
            const PROFILE_QUADRATIC: i64 = 1;

            /// A spring whose push levels off below `profile_depth`.
            #[constant]
            const PROFILE_CUSHION: i64 = 2;

            /// Emitted after the tick in which `body` began to touch it.
            #[signal]
            fn body_entered(body: Gd<$body>);

            /// Emitted after the tick in which `body` ceased to touch it.
            #[signal]
            fn body_exited(body: Gd<$body>);

            /// Works a door or a lift. After `delay` it stops, and then goes smoothly to the global
            /// `point` in `duration`, which must be longer than light takes. Both are the world's
            /// seconds. Moves that were planned for later are cancelled, and setting `velocity` or
            /// `thrust` cancels all.
            #[func]
            fn move_to(&self, point: $vector, duration: f64, #[opt(default = 0.0)] delay: f64) {
                self.member.call("move_to", |system, id| {
                    system.core.plan_move(id, <$dimension>::widen(point), duration, delay)
                });
            }

            /// Sets `thrust` after `delay` of the world's seconds, and cancels what was planned for
            /// later.
            #[func]
            fn plan_thrust(&self, thrust: $vector, delay: f64) {
                self.member.call("plan_thrust", |system, id| {
                    system.core.plan_thrust(id, <$dimension>::widen(thrust), delay)
                });
            }

            /// The distance from the global `point` to its surface, in its rest frame; negative
            /// inside. It goes by what light has had the time to tell that point.
            #[func]
            fn get_distance_to(&self, point: $vector) -> f64 {
                self.member.distance_to(<$dimension>::widen(point))
            }

            /// The greatest head-on speed at which its thinnest shape stops a body of `radius`.
            /// Damping raises it, and a subtracted shape may lower it.
            #[func]
            fn get_stopping_speed(&self, #[opt(default = 0.0)] radius: f64) -> f64 {
                self.member.stopping_speed(radius)
            }

            #[func]
            fn get_shape(&self) -> Option<Gd<$shape>> {
                self.member.slot.get()
            }

            #[func]
            fn set_shape(&mut self, value: Option<Gd<$shape>>) {
                self.member.slot.set(value.map(Gd::upcast));
                self.member.reshape();
            }

            #[func]
            fn _reshape(&self) {
                self.member.reshape();
            }
        }
    };
}

pub(super) use bind_members;
