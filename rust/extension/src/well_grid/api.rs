//! The methods and constants that both grids have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ident [$($settings:tt)*] $($items:tt)*) => {
        $crate::member::bind_settings! {
            $class [
                get_size / set_size: f64 => size,
                get_depth_scale / set_depth_scale: f64 => depth_scale,
                get_cell_size / set_cell_size: f64 => cell_size,
                get_contour_interval / set_contour_interval: f64 => contour_interval,
                get_line_width / set_line_width: f64 => line_width,
                get_grid_color / set_grid_color: Color => grid_color,
                get_contour_color / set_contour_color: Color => contour_color,
                get_glow / set_glow: f64 => glow,
                $($settings)*
            ]

            /// The sheet's height at the global `point`: the sum of every body's
            /// `get_potential_at`, scaled.
            #[func]
            fn get_height_at(&self, point: $vector) -> f64 {
                self.member.ask_at("get_height_at", point, |world, point| {
                    let now = world.celestials.present();
                    let sum: f64 = (0..now.system().len()).map(|it| now.potential_at(it, point)).sum();
                    sum * self.member.settings.scale_for(now.system())
                })
            }

            $($items)*
        }
    };
}

pub(super) use bind_members;
