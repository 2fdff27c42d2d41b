//! The methods and constants that both gravity zones have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $vector:ident, $curve:ident) => {
        $crate::member::bind_settings! {
            $class [
                get_shape / set_shape: i64 => shape,
                get_size / set_size: $vector => size,
                get_radius / set_radius: f64 => radius,
                get_height / set_height: f64 => height,
                get_ring_radius / set_ring_radius: f64 => ring_radius,
                get_pull / set_pull: i64 => pull,
                get_direction / set_direction: $vector => direction,
                get_strength / set_strength: f64 => strength,
                get_reach / set_reach: f64 => reach,
                get_softness / set_softness: f64 => softness,
                get_priority / set_priority: i64 => priority,
                get_replaces / set_replaces: bool => replaces,
            ]

            /// A box of `size`.
            #[constant]
            const SHAPE_BOX: i64 = 0;
            /// A ball of `radius`.
            #[constant]
            const SHAPE_BALL: i64 = 1;
            /// A capsule of `radius` and `height`, along Y.
            #[constant]
            const SHAPE_CAPSULE: i64 = 2;
            /// A cylinder of `radius` and `height`, along Y. It pulls square to that axis.
            #[constant]
            const SHAPE_CYLINDER: i64 = 3;
            /// A tube of `radius` round a circle of `ring_radius`. In 3D it lies in the plane XZ.
            #[constant]
            const SHAPE_TORUS: i64 = 4;
            /// A tube of `radius` round `curve`.
            #[constant]
            const SHAPE_PATH: i64 = 5;

            /// Along `direction`, inside the shape: a room, or a ship's deck.
            #[constant]
            const PULL_DIRECTION: i64 = 0;
            /// Toward the shape, from up to `reach` outside it: a little world to walk round.
            #[constant]
            const PULL_TOWARD: i64 = 1;
            /// Away from the middle, inside the shape: a hollow world.
            #[constant]
            const PULL_OUTWARD: i64 = 2;
            /// Outward, and fading to nothing at the middle: a spinning habitat.
            #[constant]
            const PULL_SPIN: i64 = 3;

            /// How much of the global `point` it has, from 0 to 1, after higher zones have had theirs.
            #[func]
            fn get_share_at(&self, point: $vector) -> f64 {
                self.member.ask_at("get_share_at", point, |world, point| {
                    world.zone_share(self.member.id(), point)
                })
            }

            #[func]
            fn get_curve(&self) -> Option<Gd<$curve>> {
                self.kept_curve.clone()
            }

            #[func]
            fn set_curve(&mut self, curve: Option<Gd<$curve>>) {
                super::set_curve(&mut self.member, &mut self.kept_curve, curve);
            }
        }
    };
}

pub(super) use bind_members;
