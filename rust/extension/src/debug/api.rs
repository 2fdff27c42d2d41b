//! The methods that both force overlays have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $ship:ident) => {
        $crate::member::bind_settings! {
            $class [
                get_arrow_length / set_arrow_length: f64 => arrow_length,
                get_show_velocity / set_show_velocity: bool => show_velocity,
                get_show_labels / set_show_labels: bool => show_labels,
            ]

            /// What it draws for `ship`: dictionaries of `type` (`"gravity"`, `"lift"`, `"drag"` or
            /// `"hull"`), and the global `position` and `force`, in the world's units.
            #[func]
            fn get_forces(&self, ship: Option<Gd<$ship>>) -> Array<VarDictionary> {
                self.member.list_forces(ship)
            }
        }
    };
}

pub(super) use bind_members;
