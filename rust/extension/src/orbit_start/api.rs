//! The methods that both orbit starts have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $body:ident [$($settings:tt)*]) => {
        $crate::member::bind_settings! {
            $class [
                get_body / set_body: Option<Gd<$body>> => body,
                get_opposite_radius / set_opposite_radius: f64 => opposite_radius,
                get_reversed / set_reversed: bool => reversed,
                $($settings)*
            ]

            /// Starts the ship on its orbit again, from where it is now.
            #[func]
            fn launch(&self) {
                self.member.launch();
            }
        }
    };
}

pub(super) use bind_members;
