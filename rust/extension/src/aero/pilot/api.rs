//! The methods and constants that both pilots have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ident) => {
        $crate::member::bind_settings! {
            $class [
                get_pitch / set_pitch: f64 => pitch,
                get_roll / set_roll: f64 => roll,
                get_yaw / set_yaw: f64 => yaw,
                get_steering / set_steering: i64 => steering,
                get_weight_share / set_weight_share: f64 => weight_share,
                get_weight_travel / set_weight_travel: f64 => weight_travel,
                get_assist_enabled / set_assist_enabled: bool => assist_enabled,
                get_assist_direction / set_assist_direction: $vector => assist_direction,
                get_assist_up / set_assist_up: $vector => assist_up,
                get_assist_response / set_assist_response: f64 => assist_response,
            ]

            /// The stick bends flaps and ailerons.
            #[constant]
            const STEERING_SURFACES: i64 = 0;

            /// The stick swings a weight that hangs below the wing, as in a hang glider. A sideways
            /// swing also warps the wing a little, as it does a sail. There is no yaw.
            #[constant]
            const STEERING_WEIGHT: i64 = 1;

            /// The pitch, roll and yaw that it flies, with the assist's share.
            #[func]
            fn get_stick(&self) -> Vector3 {
                D3::narrow(self.member.reading("get_stick").0)
            }

            /// How far the hanging weight has swung, in this node's axes: the place for a pilot's
            /// model.
            #[func]
            fn get_weight_offset(&self) -> $vector {
                <$dimension>::narrow(self.member.reading("get_weight_offset").1)
            }
        }
    };
}

pub(super) use bind_members;
