//! The methods and constants that both wings have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ident, $spin:ident) => {
        $crate::member::bind_settings! {
            $class [
                get_enabled / set_enabled: bool => enabled,
                get_span / set_span: f64 => shape.span,
                get_chord / set_chord: f64 => shape.chord,
                get_planform / set_planform: i64 => shape.planform,
                get_taper / set_taper: f64 => shape.taper,
                get_sweep / set_sweep: f64 => shape.sweep,
                get_dihedral / set_dihedral: f64 => shape.dihedral,
                get_twist / set_twist: f64 => shape.twist,
                get_camber / set_camber: f64 => shape.camber,
                get_zero_lift_drag / set_zero_lift_drag: f64 => shape.zero_lift_drag,
                get_span_efficiency / set_span_efficiency: f64 => shape.span_efficiency,
                get_flap_chord / set_flap_chord: f64 => shape.flap_chord,
                get_flap / set_flap: f64 => controls.flap,
                get_aileron / set_aileron: f64 => controls.aileron,
                get_control_travel / set_control_travel: f64 => control_travel,
                get_vortex_lift / set_vortex_lift: bool => shape.vortex_lift,
                get_ground_effect / set_ground_effect: bool => ground_effect,
                get_downwash_from / set_downwash_from: Option<Gd<$class>> => downwash_from,
                get_draw_self / set_draw_self: bool => draw_self,
                get_color / set_color: Color => color,
                get_character_mass / set_character_mass: f64 => character_mass,
            ]

            /// An ellipse, which has the least induced drag.
            #[constant]
            const PLANFORM_ELLIPTICAL: i64 = 0;

            /// Straight edges, narrowing by `taper`.
            #[constant]
            const PLANFORM_TAPERED: i64 = 1;

            /// A triangle with a straight trailing edge.
            #[constant]
            const PLANFORM_DELTA: i64 = 2;

            /// The area of its outline, before any scale of its node.
            #[func]
            fn get_area(&self) -> f64 {
                self.member.settings.shape.area()
            }

            /// The part of its force that is across the flow, as a global vector.
            #[func]
            fn get_lift(&self) -> $vector {
                <$dimension>::narrow(self.member.reading("get_lift").lift)
            }

            /// The part of its force that is along the flow, as a global vector.
            #[func]
            fn get_drag(&self) -> $vector {
                <$dimension>::narrow(self.member.reading("get_drag").drag)
            }

            /// Its global velocity through the air or the water. The length of that is its
            /// airspeed.
            #[func]
            fn get_air_velocity(&self) -> $vector {
                <$dimension>::narrow(self.member.reading("get_air_velocity").velocity)
            }

            /// The angle at which the flow meets its root, in radians. It is positive from below.
            #[func]
            fn get_angle_of_attack(&self) -> f64 {
                self.member.reading("get_angle_of_attack").angle_of_attack
            }

            /// Whether a quarter of it or more is past the stall.
            #[func]
            fn is_stalled(&self) -> bool {
                self.member.reading("is_stalled").is_stalled
            }

            /// `flap` with the pilot's input added: the angle to turn a model's flap to.
            #[func]
            fn get_flap_deflection(&self) -> f64 {
                self.member.deflection("get_flap_deflection").flap
            }

            /// `aileron` with the pilot's input added.
            #[func]
            fn get_aileron_deflection(&self) -> f64 {
                self.member.deflection("get_aileron_deflection").aileron
            }

            /// A wind tunnel. For this motion of the wing through still air of `density` in kg/m³,
            /// it gives a dictionary of `force`, and of `torque` about its origin. All are in its
            /// own axes. It needs no body and no scene tree.
            #[func]
            fn sample(
                &mut self,
                velocity: $vector,
                angular_velocity: $spin,
                density: f64,
            ) -> VarDictionary {
                self.member.sample(&mut self.samples, velocity, angular_velocity, density)
            }

            #[func]
            fn get_airfoil(&self) -> Option<Gd<GliderAirfoil>> {
                self.resource.clone()
            }

            #[func]
            fn set_airfoil(&mut self, value: Option<Gd<GliderAirfoil>>) {
                let follow = Callable::from_object_method(&self.to_gd(), "_follow_airfoil");
                if let Some(mut old) = std::mem::replace(&mut self.resource, value) {
                    old.disconnect("changed", &follow);
                }
                self.resource.iter_mut().for_each(|new| _ = new.connect("changed", &follow));
                self._follow_airfoil();
            }

            #[func]
            fn _follow_airfoil(&mut self) {
                let section = self.resource.as_ref().and_then(|it| it.bind().section());
                self.member.set(|plan| plan.airfoil = section);
            }
        }
    };
}

pub(super) use bind_members;
