//! The methods and constants that both lines have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ident, $body:ident, $path:ident, $plan:ident) => {
        $crate::member::bind_settings! {
            $class [
                get_duration / set_duration: f64 => duration,
                get_relative_to / set_relative_to: Option<Gd<$body>> => relative_to,
                get_width / set_width: f64 => width,
                get_color / set_color: Color => color,
                get_show_events / set_show_events: bool => show_events,
                get_time_budget / set_time_budget: f64 => time_budget,
            ]

            /// The ship's path that it last drew, which may have been made a while ago.
            #[func]
            fn get_trajectory(&self) -> Gd<$path> {
                $path::of(self.line.path(&self.member))
            }

            /// The global points of the line as it was last drawn.
            #[func]
            fn get_points(&self) -> PackedArray<$vector> {
                self.line.points.iter().map(|&(_, point)| <$dimension>::narrow(point)).collect()
            }

            #[func]
            fn get_plan(&self) -> Option<Gd<$plan>> {
                self.flight_plan.clone()
            }

            #[func]
            fn set_plan(&mut self, value: Option<Gd<$plan>>) {
                self.flight_plan = value;
            }
        }
    };
}

pub(super) use bind_members;
