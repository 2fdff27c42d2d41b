//! `GravityBelt2D` and `GravityBelt3D`.

mod particles;

use cozy_physics_core::belt::BeltLayout;
use cozy_physics_core::{Limits, OutOfRange};
use godot::classes::Mesh;
use godot::prelude::*;
use particles::Particles;

use super::class::*;
use crate::engine::{Dimension, Guarded};

const NO_HOST: &str = "It has no body to circle. Put it under a GravityBody.";

/// A ring or a belt: many light particles that circle the gravity body above it, under the same
/// gravity as ships.
///
/// They are no physics bodies: they pull on nothing and pass through everything. A change of the
/// layout starts them afresh.
#[class(settings = BeltSettings)]
pub struct GravityBelt<D: Dimension> {
    /// The number of particles, up to a million.
    #[export(range = (0.0, 100000.0, 1.0, or_greater))]
    #[setting(layout.count)]
    count: i64,

    /// Where it begins. With 0, one and a half times the body's radius.
    #[export(range = (0.0, dim!(100000.0, 1000.0), 0.01, or_greater, suffix = "{length}"))]
    #[setting(layout.inner_radius)]
    inner_radius: f64,

    /// Where it ends. With 0, one and a half times the inner radius.
    #[export(range = (0.0, dim!(100000.0, 1000.0), 0.01, or_greater, suffix = "{length}"))]
    #[setting(layout.outer_radius)]
    outer_radius: f64,

    /// How far the orbits stray from flat circles. It makes a ring thick.
    #[export(range = (0.0, 0.3, 0.001))]
    #[setting(layout.scatter)]
    scatter: f64,

    /// The angle from +X to its middle at the start, in the direction that orbits run.
    #[export(range = (-180.0, 180.0, 0.1, radians_as_degrees))]
    #[setting(layout.arc_center)]
    arc_center: f64,

    /// The angle that it covers at the start. A short arc 60° ahead of a planet makes Trojans.
    #[export(range = (0.0, 360.0, 0.1, radians_as_degrees))]
    #[setting(layout.arc_length)]
    arc_length: f64,

    /// The same seed gives the same belt.
    #[export]
    #[setting(layout.seed)]
    seed: i64,

    #[export_group(name = "Picture")]
    /// The size of a typical particle.
    #[export(range = (0.01, dim!(1000.0, 10.0), 0.01, or_greater, suffix = "{length}"))]
    particle_size: f64,

    /// The colour of the plain particles.
    #[export]
    color: Color,

    /// What to draw for each particle, one unit across. Null is a plain speck.
    #[export]
    #[accessors(get, set)]
    mesh: Option<Gd<Mesh>>,

    #[init(Guarded::new(Particles::new::<D>(&node.clone().upcast())))]
    particles: Guarded<Particles>,
    custom_mesh: Locked<Option<Gd<Mesh>>>,
}

#[derive(Clone, PartialEq)]
pub struct BeltSettings {
    layout: BeltLayout,
    particle_size: f64,
    color: Color,
}

#[methods]
impl<D: Dimension> GravityBelt<D> {
    /// The global position of every particle.
    #[func]
    fn get_positions(&self) -> PackedArray<D::Vector> {
        self.particles.with(|particles| particles.positions(self)).unwrap_or_default()
    }

    fn get_mesh(&self) -> Option<Gd<Mesh>> {
        self.custom_mesh.get()
    }

    fn set_mesh(&self, mesh: Option<Gd<Mesh>>) {
        self.custom_mesh.replace(mesh);
    }
}

impl<D: Dimension> NodeKind<D> for GravityBelt<D> {
    fn defaults() -> BeltSettings {
        BeltSettings {
            layout: BeltLayout::default(),
            particle_size: if D::AXES == 2 { 2.0 } else { 0.2 },
            color: Color::from_rgb(0.82, 0.76, 0.66),
        }
    }

    fn validate(settings: &BeltSettings) -> Result<(), OutOfRange> {
        check_color("color", settings.color)?;
        settings.layout.validate()?;
        Limits::LENGTH.check("particle_size", settings.particle_size).map(drop)
    }

    fn on_event(&self, event: NodeEvent) {
        if event == NodeEvent::PhysicsFrame {
            self.particles.with(|particles| particles.tick(self));
        }
    }

    fn warnings(&self) -> Vec<String> {
        let host = self.node().and_then(|node| {
            self.with_world(|world| world.registry().body_above(node.upcast_ref()))
        });
        Vec::from_iter((host == Some(None)).then(|| NO_HOST.into()))
    }
}
