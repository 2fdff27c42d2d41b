//! `PlanetMarker3D`.

use cozy_physics_core::OutOfRange;
use godot::prelude::*;

use super::class::*;
use crate::engine::{D3, Handle, scene};
use crate::world::{GlobePlace, World};

/// A place on the `GravityBody3D` above it, for the props and buildings under this node.
///
/// It stands upright on the planet's `PlanetTerrain3D`, or on its radius if it has none, and follows the
/// ground when that is edited. It stays exact on a planet of any size. Its transform is set for you.
#[class(settings = GlobePlace, name = PlanetMarker3D)]
pub struct PlanetMarker {
    /// The angle from the equator toward the north pole.
    #[export(range = (-90.0, 90.0, 0.000001, radians_as_degrees))]
    latitude: f64,

    /// The angle from the planet's +X toward the east.
    #[export(range = (-180.0, 180.0, 0.000001, radians_as_degrees))]
    longitude: f64,

    /// How far above the ground it stands.
    #[export(range = (-10.0, 100.0, 0.001, or_less, or_greater, suffix = "m"))]
    height: f64,

    /// Where its −Z points, from north toward east.
    #[export(range = (-180.0, 180.0, 0.01, radians_as_degrees))]
    heading: f64,
}

#[methods(name = PlanetMarker3D)]
impl PlanetMarker {}

impl NodeKind<D3> for PlanetMarker {
    fn defaults() -> GlobePlace {
        GlobePlace::default()
    }

    fn validate(place: &GlobePlace) -> Result<(), OutOfRange> {
        place.checked().map(drop)
    }

    fn update(&self, world: &mut World<D3>) {
        world.put_marker(self.id(), self.settings());
    }

    fn remove(world: &mut World<D3>, node: Handle<Node3D>) {
        world.remove_marker(node.id());
    }

    fn on_event(&self, event: NodeEvent) {
        match event {
            NodeEvent::EnteredWorld => self.request_frames(scene::in_editor()),
            NodeEvent::Frame => self.later(Self::publish),
            _ => {}
        }
    }

    fn warnings(&self) -> Vec<String> {
        let has_none =
            self.with_world(|it| it.planet_above(self.id())) == Some(None) && !self.is_scene_root();
        Vec::from_iter(has_none.then(|| "It has no planet. Put it under a GravityBody3D.".into()))
    }
}
