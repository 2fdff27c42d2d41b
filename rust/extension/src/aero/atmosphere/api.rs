//! The methods and constants that both atmospheres have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ident) => {
        $crate::member::bind_settings! {
            $class [
                get_model / set_model: i64 => model,
                get_density / set_density: f64 => density,
                get_scale_height / set_scale_height: f64 => scale_height,
                get_height / set_height: f64 => height,
                get_wind / set_wind: $vector => wind,
                get_gust_strength / set_gust_strength: f64 => gust_strength,
                get_gust_size / set_gust_size: f64 => gust_size,
                get_gust_seed / set_gust_seed: i64 => gust_seed,
            ]

            /// Earth's standard atmosphere, scaled to `density`.
            #[constant]
            const MODEL_STANDARD: i64 = 0;

            /// It thins by `scale_height`, which suits a small planet.
            #[constant]
            const MODEL_EXPONENTIAL: i64 = 1;

            /// It has the same density all the way up.
            #[constant]
            const MODEL_UNIFORM: i64 = 2;

            /// Its density at the global `point`, in kg/m³.
            #[func]
            fn get_density_at(&self, point: $vector) -> f64 {
                let density = self.member.ask_at("get_density_at", point, |world, point| {
                    let index = world.fluids.index_of(self.member.id())?;
                    Some(world.environment_and_aero_bodies().0.density_of(index, point))
                });
                density.unwrap_or_default()
            }

            /// Its global velocity at the global `point`: its planet's, its wind, its gusts, and
            /// that of any wind zone.
            #[func]
            fn get_flow_at(&self, point: $vector) -> $vector {
                let flow = self.member.ask_at("get_flow_at", point, |world, point| {
                    let index = world.fluids.index_of(self.member.id())?;
                    Some(world.environment_and_aero_bodies().0.air_velocity(index, point))
                });
                <$dimension>::narrow(flow.unwrap_or_default())
            }
        }
    };
}

pub(super) use bind_members;
