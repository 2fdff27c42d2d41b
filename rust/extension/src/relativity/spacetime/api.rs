//! The methods and constants that both spacetimes have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ident, $node:ident) => {
        #[godot_api]
        impl $class {
            /// A second of the game is a second of the world. A fast observer's own clock lags.
            #[constant]
            const CLOCK_WORLD: i64 = 0;

            /// A second of the game is a second of the observer's. The faster the observer goes,
            /// the faster the world runs, up to 1,000 times.
            #[constant]
            const CLOCK_OBSERVER: i64 = 1;

            /// The `time` and `position` of an event of the world, as a frame that moves at
            /// `velocity` measures them. The opposite velocity takes them back.
            #[func]
            fn transform_event(
                &self,
                time: f64,
                position: $vector,
                velocity: $vector,
            ) -> VarDictionary {
                let event = Event::new(time, <$dimension>::widen(position));
                self.system.transform_event(event, <$dimension>::widen(velocity))
            }

            /// The world's velocity for something that moves at `relative` through a frame that
            /// itself moves at `frame`: a shot from a running player.
            #[func]
            fn add_velocities(&self, frame: $vector, relative: $vector) -> $vector {
                let [frame, relative] = [frame, relative].map(<$dimension>::widen);
                <$dimension>::narrow(self.system.add_velocities(frame, relative))
            }

            /// What the observer's eye sees of `node` now, by light that left it earlier. It gives
            /// the global `position` where it appears, its `velocity` against the observer, the
            /// `proper_time` that a clock there shows, the `doppler` factor of its frequencies, and
            /// the `world_position` and `world_time` at which the light left. A node moves with the
            /// body or block that it is under, and is otherwise at rest.
            #[func]
            fn observe(&self, node: Option<Gd<$node>>) -> VarDictionary {
                self.system.sight("observe: ", node, Observation::apparent)
            }

            /// Like `observe`, but for the observer's map: `node` as it is now, by clocks that move
            /// with the observer.
            #[func]
            fn locate(&self, node: Option<Gd<$node>>) -> VarDictionary {
                self.system.sight("locate: ", node, Observation::simultaneous)
            }

            /// The clock, the speed of light, every body's motion and every block's past and plans,
            /// as text.
            #[func]
            fn save_state(&self) -> GString {
                self.system.save()
            }

            /// Restores what `save_state` gave. Every node that it names must be at the same path
            /// from this one; others are left alone. On failure it says why and changes nothing.
            #[func]
            fn load_state(&self, text: GString) -> Error {
                self.system.load(self.base().instance_id(), &text)
            }

            #[func]
            fn get_light_speed(&self) -> f64 {
                self.system.read(|system| system.core.light().speed())
            }

            #[func]
            fn set_light_speed(&mut self, value: f64) {
                self.system.set_light_speed(value);
            }

            #[func]
            fn get_time(&self) -> f64 {
                self.system.read(|system| system.core.time())
            }

            #[func]
            fn set_time(&mut self, value: f64) {
                self.system.attempt("", |system| Ok(system.core.set_time(value)?));
            }

            #[func]
            fn get_observer(&self) -> Option<Gd<$node>> {
                self.system.read(|system| system.observer.node?.get())
            }

            #[func]
            fn set_observer(&mut self, value: Option<Gd<$node>>) {
                self.system.with(|system| {
                    system.observer.node = value.as_ref().map(Handle::of);
                    system.queue_all_poses();
                });
            }

            #[func]
            fn get_clock(&self) -> i64 {
                self.system.read(|system| system.observer.clock.show())
            }

            #[func]
            fn set_clock(&mut self, value: i64) {
                self.system.attempt("", |system| {
                    ClockMode::take("clock", value).map(|clock| system.observer.clock = clock)
                });
            }
        }
    };
}

pub(super) use bind_members;
