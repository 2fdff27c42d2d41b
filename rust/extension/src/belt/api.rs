//! The methods and constants that both belts have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ident) => {
        $crate::member::bind_settings! {
            $class [
                get_count / set_count: i64 => layout.count,
                get_inner_radius / set_inner_radius: f64 => layout.inner_radius,
                get_outer_radius / set_outer_radius: f64 => layout.outer_radius,
                get_scatter / set_scatter: f64 => layout.scatter,
                get_arc_center / set_arc_center: f64 => layout.arc_center,
                get_arc_length / set_arc_length: f64 => layout.arc_length,
                get_seed / set_seed: i64 => layout.seed,
                get_particle_size / set_particle_size: f64 => particle_size,
                get_color / set_color: Color => color,
            ]

            /// The global position of every particle.
            #[func]
            fn get_positions(&mut self) -> PackedArray<$vector> {
                self.particles.positions(&self.member)
            }

            #[func]
            fn get_mesh(&self) -> Option<Gd<Mesh>> {
                self.particles.mesh.clone()
            }

            #[func]
            fn set_mesh(&mut self, value: Option<Gd<Mesh>>) {
                (self.particles.mesh, self.particles.dressed) = (value, None);
            }
        }
    };
}

pub(super) use bind_members;
