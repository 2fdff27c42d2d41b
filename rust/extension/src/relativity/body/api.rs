//! The methods and signals that both bodies have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ident, $rotation:ident, $spin:ident, $block:ident) => {
        $crate::relativity::traveller::bind_motion! {
            $class, $dimension, $vector, $rotation []

            /// Emitted after the tick in which it began to touch `block`. The world's clock then
            /// showed `time`, and its own `proper_time`. The handler may free any node.
            #[signal]
            fn contact_started(block: Option<Gd<$block>>, time: f64, proper_time: f64);

            /// Emitted after the tick in which it ceased to touch `block`, which is null if it has
            /// left the spacetime.
            #[signal]
            fn contact_ended(block: Option<Gd<$block>>, time: f64, proper_time: f64);

            /// A dictionary for each block that it touches: the `block`, and the `normal` and
            /// `depth` in that block's rest frame.
            #[func]
            fn get_contacts(&self) -> Array<VarDictionary> {
                self.member.contacts()
            }

            /// Whether it touches a surface that is within 45 degrees of facing Godot's `UP`.
            #[func]
            fn is_on_floor(&self) -> bool {
                self.member.is_on_floor()
            }

            #[func]
            fn get_radius(&self) -> f64 {
                self.member.form.radius()
            }

            #[func]
            fn set_radius(&mut self, value: f64) {
                self.member.set_form(value, self.member.form.clone().points());
            }

            #[func]
            fn get_contact_points(&self) -> PackedArray<$vector> {
                self.member.form.points().iter().map(|&it| <$dimension>::narrow(it)).collect()
            }

            #[func]
            fn set_contact_points(&mut self, value: PackedArray<$vector>) {
                self.member.set_form(self.member.form.radius(), &<$dimension>::widen_all(&value));
            }

            #[func]
            fn get_spin(&self) -> $spin {
                <$dimension>::narrow_spin(self.member.spin())
            }

            #[func]
            fn set_spin(&mut self, value: $spin) {
                self.member.set_spin(<$dimension>::widen_spin(value));
            }
        }
    };
}

pub(super) use bind_members;
