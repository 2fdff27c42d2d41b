//! The methods and constants that both gravity bodies have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
/// `plain` lists further properties that are fields of the core's `Body`, with their accessors.
macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ty, plain: [$($extra:tt)*]) => {
        super::api::bind_members!(@with $class, $dimension, $vector,
            radius: f64 = get_radius / set_radius,
            surface_gravity: f64 = get_surface_gravity / set_surface_gravity,
            falloff: f64 = get_falloff / set_falloff,
            core_exponent: f64 = get_core_exponent / set_core_exponent,
            influence_radius: f64 = get_influence_radius / set_influence_radius,
            influence_fade: f64 = get_influence_fade / set_influence_fade,
            orbit_radius: f64 = get_orbit_radius / set_orbit_radius,
            orbit_phase: f64 = get_orbit_phase / set_orbit_phase,
            orbit_eccentricity: f64 = get_orbit_eccentricity / set_orbit_eccentricity,
            orbit_periapsis_angle: f64 = get_orbit_periapsis_angle / set_orbit_periapsis_angle,
            orbit_reversed: bool = get_orbit_reversed / set_orbit_reversed,
            orbit_period: f64 = get_orbit_period / set_orbit_period,
            binary: bool = get_binary / set_binary,
            day_length: f64 = get_day_length / set_day_length,
            tidally_locked: bool = get_tidally_locked / set_tidally_locked,
            $($extra)*
        );
    };
    (@with $class:ident, $dimension:ty, $vector:ty, $($field:ident: $type:ty = $get:ident / $set:ident,)*) => {
        #[godot_api]
        impl $class {
            /// The well flattens out without ever pushing a ship away.
            #[constant]
            const WELL_EDGE_SMOOTH: i64 = 0;
            /// A wide fade rises into a rim, which pushes away the ships that are outside it.
            #[constant]
            const WELL_EDGE_HUMP: i64 = 1;
            /// The pull keeps its full strength almost to the end, and then drops off.
            #[constant]
            const WELL_EDGE_CLIFF: i64 = 2;

            /// The global position of the centre at `time` on the field's clock, past or future.
            #[func]
            fn get_position_at(&self, time: f64) -> $vector {
                <$dimension>::narrow(self.body.motion_at("get_position_at", Some(time)).position)
            }

            /// The velocity of the centre at `time` on the field's clock.
            #[func]
            fn get_velocity_at(&self, time: f64) -> $vector {
                <$dimension>::narrow(self.body.motion_at("get_velocity_at", Some(time)).velocity)
            }

            /// The velocity of the centre now.
            #[func]
            fn get_velocity(&self) -> $vector {
                <$dimension>::narrow(self.body.motion_at("get_velocity", None).velocity)
            }

            /// The velocity that the global `point` has if it is fixed to the turning body.
            #[func]
            fn get_surface_velocity(&self, point: $vector) -> $vector {
                <$dimension>::narrow(self.body.surface_velocity(point))
            }

            /// The seconds that one orbit takes: 0 for a body with no orbit, and `INF` round a
            /// parent with no gravity.
            #[func]
            fn get_year_length(&self) -> f64 {
                self.body.ask("get_year_length", |now, body| Ok(now.system().rail(body).map_or(0.0, Orbit::period)))
            }

            /// The distance from the centre at which the pull ends, whether chosen or automatic.
            /// It may be `INF`.
            #[func]
            fn get_effective_influence_radius(&self) -> f64 {
                self.body.ask("get_effective_influence_radius", |now, body| Ok(now.system().well(body).range()))
            }

            /// The potential energy per unit of mass that this body alone gives the global `point`.
            /// It is zero beyond the influence radius. With unlimited influence and a `falloff` of
            /// 1 or less, it is zero at the surface.
            #[func]
            fn get_potential_at(&self, point: $vector) -> f64 {
                self.body.at_point("get_potential_at", point, Snapshot::potential_at)
            }

            /// The global positions of L1 to L5 of this body and its parent, now. L4 leads and L5
            /// trails. Ships keep station there only in `MODE_SUMMED`. Empty with no parent.
            #[func]
            fn get_lagrange_points(&self) -> PackedArray<$vector> {
                let points = self.body.ask("get_lagrange_points", |now, body| Ok(now.lagrange_points(body)));
                let frame = self.body.frame();
                points.into_iter().flatten().map(|it| <$dimension>::narrow(frame.point_in(it))).collect()
            }

            #[func]
            fn get_start_velocity(&self) -> $vector {
                <$dimension>::narrow(self.body.settings.start_velocity)
            }

            #[func]
            fn set_start_velocity(&mut self, value: $vector) {
                self.body.edit(|body| {
                    body.start_velocity = <$dimension>::widen(value);
                    Ok(())
                });
            }

            #[func]
            fn get_gm(&self) -> f64 {
                self.body.settings.gm()
            }

            #[func]
            fn set_gm(&mut self, value: f64) {
                self.body.edit(|body| body.set_gm(value).map_err(String::from));
            }

            #[func]
            fn get_well_edge(&self) -> i64 {
                inspector::index_of(self.body.settings.well_edge, &WELL_EDGES)
            }

            #[func]
            fn set_well_edge(&mut self, value: i64) {
                self.body.edit(|body| inspector::choose("well_edge", value, &WELL_EDGES).map(|it| body.well_edge = it));
            }

            $(
                #[func]
                fn $get(&self) -> $type {
                    self.body.settings.$field
                }

                #[func]
                fn $set(&mut self, value: $type) {
                    self.body.edit(|body| {
                        body.$field = value;
                        Ok(())
                    });
                }
            )*
        }
    };
}

pub(super) use bind_members;
