//! The methods and constants that both views have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident) => {
        $crate::member::bind_settings! {
            $class [
                get_mode / set_mode: i64 => mode,
                get_light_delay / set_light_delay: bool => light_delay,
                get_aberration / set_aberration: bool => aberration,
                get_doppler_color / set_doppler_color: bool => doppler_color,
                get_doppler_brightness / set_doppler_brightness: bool => doppler_brightness,
                get_doppler_strength / set_doppler_strength: f64 => doppler_strength,
                get_edge_length / set_edge_length: f64 => edge_length,
            ]

            /// One moment of the world's frame, as with no view at all.
            #[constant]
            const MODE_WORLD: i64 = 0;

            /// One moment of the observer's frame: the observer keeps its shape, and all that moves
            /// against it is contracted.
            #[constant]
            const MODE_MAP: i64 = 1;

            /// What a camera that moves with the observer photographs.
            #[constant]
            const MODE_EYE: i64 = 2;
        }
    };
}

pub(super) use bind_members;
