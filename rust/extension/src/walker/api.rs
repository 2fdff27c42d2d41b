//! The methods and the signal that both walkers have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ident, $spatial:ident) => {
        $crate::member::bind_settings! {
            $class [
                get_walk_velocity / set_walk_velocity: $vector => walk_velocity,
                get_acceleration / set_acceleration: f64 => gait.acceleration,
                get_air_control / set_air_control: f64 => gait.air_control,
                get_turn_speed / set_turn_speed: f64 => gait.turn_speed,
                get_camera_lag / set_camera_lag: f64 => gait.camera_lag,
            ]

            /// Emitted when it comes down on a floor.
            #[signal]
            fn landed();

            /// Leaves the floor with this upward `speed`, and says whether it could: it must be on
            /// the floor, or have walked off it within a tenth of a second. For a jump in mid-air,
            /// add to the body's own velocity.
            #[func]
            fn jump(&self, speed: f64) -> bool {
                super::jump(&self.member, speed)
            }

            /// Whether its last step left it on a floor.
            #[func]
            fn is_on_floor(&self) -> bool {
                self.member.ask("is_on_floor", |world| world.walkers.stands(self.member.id()))
            }

            /// The global unit vector that is up where it is. Where nothing pulls, it is the body's own.
            #[func]
            fn get_up(&self) -> $vector {
                let own = self.member.ask("get_up", |world| world.bearings(self.member.id()));
                <$dimension>::narrow(own.map_or(<$dimension>::UP, |it| it.up))
            }

            /// An up for a camera: it trails `get_up` by `camera_lag`, and never jumps.
            #[func]
            fn get_smooth_up(&self) -> $vector {
                let own = self.member.ask("get_smooth_up", |world| world.bearings(self.member.id()));
                <$dimension>::narrow(own.map_or(<$dimension>::UP, |it| it.camera_up))
            }

            /// Its velocity over its ground, in global axes.
            #[func]
            fn get_ground_velocity(&self) -> $vector {
                let own = self.member.ask("get_ground_velocity", |world| world.bearings(self.member.id()));
                <$dimension>::narrow(own.map(|it| it.velocity).unwrap_or_default())
            }

            /// What carries it: a gravity body, or the ship, lift or other floor that it is on. Null
            /// in empty space.
            #[func]
            fn get_ground(&self) -> Option<Gd<$spatial>> {
                let ground = self.member.ask("get_ground", |world| world.walkers.ground_of(self.member.id()));
                Gd::try_from_instance_id(ground?).ok()
            }
        }
    };
}

pub(super) use bind_members;
