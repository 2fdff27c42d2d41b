//! The methods and constants that both wind zones have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ident) => {
        $crate::member::bind_settings! {
            $class [
                get_kind / set_kind: i64 => kind,
                get_speed / set_speed: f64 => speed,
                get_radius / set_radius: f64 => radius,
                get_height / set_height: f64 => height,
                get_softness / set_softness: f64 => softness,
                get_period / set_period: f64 => period,
            ]

            /// Rises fastest in the middle and not at all at the radius, with gently sinking air
            /// round it.
            #[constant]
            const KIND_THERMAL: i64 = 0;

            /// Rises evenly, as over a ridge or a fan.
            #[constant]
            const KIND_UPDRAUGHT: i64 = 1;

            /// Blows evenly along the node's forward: +X in 2D, and −Z in 3D.
            #[constant]
            const KIND_GUST: i64 = 2;

            /// What this zone adds to the air's velocity at the global `point`.
            #[func]
            fn get_flow_at(&self, point: $vector) -> $vector {
                let flow = self.member.ask_at("get_flow_at", point, |world, point| {
                    world.fluids.zone_velocity(self.member.id(), world.fluid_time(), point)
                });
                <$dimension>::narrow(flow.unwrap_or_default())
            }
        }
    };
}

pub(super) use bind_members;
