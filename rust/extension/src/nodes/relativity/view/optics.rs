//! A view's settings, and the uniforms of `relativity.gdshaderinc` that follow from them.

use cozy_physics_core::relativity::{KinematicState, Light, Mover};
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use super::materials::MaterialCache;
use crate::engine::{D3, Dimension};
use crate::nodes::class::Setting;
use crate::systems::relativity::Relativistic;
use crate::systems::relativity::SpacetimeSystem;

/// A shader that has this uniform includes `relativity.gdshaderinc`.
pub const MODE_UNIFORM: &str = "relativity_mode";

#[derive(Clone, Copy, PartialEq)]
pub enum ViewMode {
    World,
    Map,
    Eye,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Optics {
    pub mode: ViewMode,
    pub light_delay: bool,
    pub aberration: bool,
    pub doppler_color: bool,
    pub doppler_brightness: bool,
    pub doppler_strength: f64,
    pub edge_length: f64,
}

impl Optics {
    /// Brings every material up to the moment that this frame shows.
    pub fn update_materials<D: Relativistic>(
        &self,
        system: &mut SpacetimeSystem<D>,
        view: &Node,
        materials: &mut MaterialCache,
    ) {
        let (light, mut observer) = (system.core.light(), system.observer_at(system.drawn_time()));
        let camera = view.get_viewport().and_then(|it| it.get_camera_3d());
        if let Some(camera) = camera.filter(|_| D::AXES == 3 && self.mode == ViewMode::Eye) {
            observer.position = D3::widen(camera.get_global_position());
        }
        let viewpoint = (self.mode != ViewMode::World).then_some(observer.position);
        if std::mem::replace(&mut system.observer.viewpoint, viewpoint).is_some()
            != viewpoint.is_some()
        {
            system.queue_all_poses();
        }

        let own = system.observer_mover();
        let [origin, observer_speed, source_speed, correction] = [
            "relativity_origin",
            "relativity_observer",
            "relativity_source",
            "relativity_correction",
        ]
        .map(StringName::from);
        materials.for_each(|replacement| {
            let mover = replacement.carrier.and_then(|node| system.mover_of(node));
            // What moves with the observer is at rest in its frame, and is drawn unchanged.
            let is_own = mover.is_some() && mover == own;
            let optics = if is_own { Self { mode: ViewMode::World, ..*self } } else { *self };
            let mut material = replacement.material.clone();
            if replacement.optics.replace(Some(optics)) != Some(optics) {
                for (name, value) in optics.uniforms() {
                    material.set_shader_parameter(name, &value);
                }
            }
            let (velocity, shift) = match mover {
                Some(mover) => optics.source(system, mover, &observer),
                None => (DVec3::ZERO, DAffine3::IDENTITY),
            };
            let mut set = |name, value: Variant| material.set_shader_parameter(name, &value);
            set(&origin, D3::narrow(observer.position).to_variant());
            set(&observer_speed, over_light_speed(light, observer.proper_velocity));
            set(&source_speed, over_light_speed(light, velocity));
            set(&correction, Projection::from(D3::narrow_pose(shift)).to_variant());
        });
    }

    /// The shader assumes steady motion. So it gets the proper velocity that `mover` has at the
    /// event which is shown, and the shift from where its node is to where it would have coasted to.
    fn source<D: Relativistic>(
        &self,
        system: &SpacetimeSystem<D>,
        mover: Mover,
        observer: &KinematicState,
    ) -> (DVec3, DAffine3) {
        let (light, path, event) = (system.core.light(), system.core.path(mover), observer.event());
        let now = path.at(light, event.time).motion;
        let shown = match self.mode {
            ViewMode::Map => path.simultaneous(&light.frame(observer.proper_velocity), event),
            ViewMode::Eye if self.light_delay => path.retarded(light, event),
            ViewMode::Eye | ViewMode::World => now,
        };
        let shift = shown.coasted_to(light, event.time).pose(light) * now.pose(light).inverse();
        (shown.proper_velocity, if shift.is_finite() { shift } else { DAffine3::IDENTITY })
    }

    fn uniforms(&self) -> [(&'static str, Variant); 5] {
        let strength = |is_on: bool| if is_on { self.doppler_strength } else { 0.0 }.to_variant();
        [
            (MODE_UNIFORM, Setting::<i64>::to_property(self.mode).to_variant()),
            ("relativity_light_delay", self.light_delay.to_variant()),
            ("relativity_aberration", self.aberration.to_variant()),
            ("relativity_color", strength(self.doppler_color)),
            ("relativity_brightness", strength(self.doppler_brightness)),
        ]
    }
}

/// A proper velocity over the speed of light.
fn over_light_speed(light: Light, proper_velocity: DVec3) -> Variant {
    D3::narrow(proper_velocity / light.speed()).to_variant()
}
