//! The methods and constants that both hulls have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ident [$($settings:tt)*] $($items:tt)*) => {
        $crate::member::bind_settings! {
            $class [
                get_density / set_density: f64 => settings.density,
                get_form / set_form: i64 => form,
                get_drag_coefficient / set_drag_coefficient: f64 => settings.drag_coefficient,
                get_reference_area / set_reference_area: f64 => settings.reference_area,
                get_angular_drag / set_angular_drag: f64 => settings.angular_drag,
                get_bob_damping / set_bob_damping: f64 => settings.bob_damping,
                get_character_mass / set_character_mass: f64 => character_mass,
                $($settings)*
            ]

            /// The body's enabled collision shapes. Where they overlap, the volume counts twice.
            #[constant]
            const FORM_SHAPES: i64 = 0;

            /// An ellipsoid of `size`, such as an airship's envelope. In 2D, an ellipse.
            #[constant]
            const FORM_ELLIPSOID: i64 = 1;

            /// Its own `mesh`, or in 2D its own `polygon`.
            #[constant]
            const FORM_CUSTOM: i64 = 2;

            /// The share of its volume that is under water, from 0 to 1.
            #[func]
            fn get_submerged_fraction(&self) -> f64 {
                let fraction = self.member.ask("get_submerged_fraction", |world| {
                    let (environment, aero_bodies) = world.environment_and_aero_bodies();
                    aero_bodies.submerged_fraction(self.member.id(), environment)
                });
                fraction.unwrap_or_default()
            }

            $($items)*
        }
    };
}

pub(super) use bind_members;
