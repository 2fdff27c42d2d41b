//! The methods and constants that both oceans have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ident) => {
        $crate::member::bind_settings! {
            $class [
                get_density / set_density: f64 => ocean.density,
                get_level / set_level: f64 => ocean.level,
                get_current / set_current: $vector => ocean.current,
                get_wave_reach / set_wave_reach: f64 => ocean.wave_reach,
            ]

            /// The moment that the waves show: the field's clock, or with no field the seconds of
            /// physics so far.
            #[func]
            fn get_wave_time(&self) -> f64 {
                self.member.ask("get_wave_time", |world| world.fluid_time())
            }

            /// How far the global `point` is below the surface, waves included. It is negative
            /// above it.
            #[func(gd_self)]
            fn get_depth_at(this: Gd<Self>, point: $vector) -> f64 {
                let id = this.instance_id();
                let calm = this.bind().member.ask_at("get_depth_at", point, |world, point| {
                    let index = world.fluids.index_of(id)?;
                    let environment = world.environment_and_aero_bodies().0;
                    let (depth, up) = environment.depth_and_up(index, point);
                    Some((depth, point + up * depth, environment.time()))
                });
                calm.zip(Waves::<$dimension>::of(id)).map_or(0.0, |(calm, mut waves)| {
                    let (depth, on_surface, time) = calm;
                    depth + waves.height_at(on_surface, time)
                })
            }

            /// Its global velocity at the global `point`: its planet's, and its current.
            #[func]
            fn get_flow_at(&self, point: $vector) -> $vector {
                let flow = self.member.ask_at("get_flow_at", point, |world, point| {
                    let index = world.fluids.index_of(self.member.id())?;
                    Some(world.environment_and_aero_bodies().0.water_velocity(index, point))
                });
                <$dimension>::narrow(flow.unwrap_or_default())
            }

            #[func]
            fn get_wave_function(&self) -> Callable {
                self.function.clone()
            }

            #[func]
            fn set_wave_function(&mut self, value: Callable) {
                self.member.set(|plan| plan.has_waves = !value.is_null());
                self.function = value;
            }
        }
    };
}

pub(super) use bind_members;
