//! The picture of an atmosphere: one triangle over the whole screen, whose shader scatters the sun's light.

use glam::DVec3;
use godot::classes::mesh::ArrayType;
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{RenderingServer, ShaderMaterial};
use godot::prelude::*;

use crate::engine::mesh_instance::MeshInstance;
use crate::engine::{D3, Dimension, callbacks};
use crate::nodes::shaders::{shader_file, shader_of};
use crate::world::ShownAir;

/// The water is drawn first and the air next, so that the air veils the sea but no flame or line.
pub const WATER_PRIORITY: i32 = -2;
const AIR_PRIORITY: i32 = -1;

#[derive(Clone, Copy)]
pub struct SkyLook {
    pub draw_self: bool,
    pub color: Color,
    pub sun: Option<InstanceId>,
}

impl Default for SkyLook {
    fn default() -> Self {
        Self { draw_self: false, color: Color::from_rgb(0.45, 0.65, 1.0), sun: None }
    }
}

pub struct Sky {
    instance: MeshInstance,
    material: Gd<ShaderMaterial>,
    /// The first `DirectionalLight3D` that the scene had when it was first drawn.
    light: Option<InstanceId>,
}

impl Sky {
    pub fn new(node: &Gd<Node3D>) -> Option<Self> {
        let mut material = ShaderMaterial::new_gd();
        material.set_shader(&shader_of(shader_file!("air.gdshader")));
        material.set_render_priority(AIR_PRIORITY);
        let corners = PackedVector3Array::from(
            [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]].map(|[x, y]| Vector3::new(x, y, 0.0)),
        );
        let instance = MeshInstance::new(
            node.get_world_3d()?.get_scenario(),
            &[(ArrayType::VERTEX, corners.to_variant())],
            0,
        );
        instance.set_material(material.get_rid());
        let mut server = RenderingServer::singleton();
        server.instance_set_extra_visibility_margin(instance.rid(), 1e12);
        server
            .instance_geometry_set_cast_shadows_setting(instance.rid(), ShadowCastingSetting::OFF);
        let scene = node
            .get_owner()
            .filter(|_| crate::engine::scene::in_editor())
            .or_else(|| Some(node.get_viewport()?.upcast()))?;
        let lights = scene.find_children_ex("*").type_("DirectionalLight3D").owned(false).done();
        Some(Self { instance, material, light: lights.get(0).map(|it| it.instance_id()) })
    }

    /// With no `air`, it is hidden.
    pub fn draw(&mut self, air: Option<ShownAir>, look: SkyLook) {
        self.instance.set_visible(air.is_some());
        let Some(air) = air else { return };
        let toward = |node: InstanceId| {
            let node = callbacks::in_tree_as::<Node3D>(node)?;
            let pose = D3::global_pose(&node);
            if node.is_class("DirectionalLight3D") {
                pose.z_axis
            } else {
                pose.translation - air.centre
            }
            .try_normalize()
        };
        let sun = [look.sun, self.light, air.star]
            .into_iter()
            .flatten()
            .find_map(toward)
            .unwrap_or(DVec3::ZERO);
        for (name, value) in [
            ("centre", D3::narrow(air.centre).to_variant()),
            ("radius", air.radius.to_variant()),
            ("top", (air.top / air.radius).to_variant()),
            ("sea", (air.sea / air.radius).to_variant()),
            ("bottom", (air.bottom / air.radius).to_variant()),
            ("scale_height", (air.scale_height / air.radius).to_variant()),
            ("thickness", air.thickness.to_variant()),
            ("sun", D3::narrow(sun).to_variant()),
            ("color", look.color.to_variant()),
        ] {
            self.material.set_shader_parameter(name, &value);
        }
    }
}
