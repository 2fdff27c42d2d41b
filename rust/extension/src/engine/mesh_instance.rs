//! A 3D mesh that is drawn with no node, and the arrays of any mesh.

use glam::DAffine3;
use godot::classes::RenderingServer;
use godot::classes::mesh::ArrayType;
use godot::classes::rendering_server::{ArrayFormat, PrimitiveType};
use godot::obj::EngineBitfield;
use godot::prelude::*;

use super::{D3, Dimension};

pub struct MeshInstance {
    mesh: Rid,
    instance: Rid,
}

impl MeshInstance {
    /// Hidden triangles in a `scenario`. The `format` is that of their custom arrays.
    pub fn new(scenario: Rid, parts: &[(ArrayType, Variant)], format: u64) -> Self {
        let (mut server, arrays) = (RenderingServer::singleton(), surface_arrays(parts));
        let (mesh, instance) = (server.mesh_create(), server.instance_create());
        server
            .mesh_add_surface_from_arrays_ex(mesh, PrimitiveType::TRIANGLES, &arrays)
            .compress_format(ArrayFormat::from_ord(format))
            .done();
        server.instance_set_visible(instance, false);
        server.instance_set_base(instance, mesh);
        server.instance_set_scenario(instance, scenario);
        // It is placed on each frame. Only Godot 4.4 interpolates in the server.
        if server.has_method("instance_set_interpolated") {
            server.call("instance_set_interpolated", vslice![instance, false]);
        }
        Self { mesh, instance }
    }

    pub fn rid(&self) -> Rid {
        self.instance
    }

    pub fn set_material(&self, material: Rid) {
        RenderingServer::singleton()
            .instance_geometry_set_material_override(self.instance, material);
    }

    pub fn set_pose(&self, pose: DAffine3) {
        RenderingServer::singleton().instance_set_transform(self.instance, D3::narrow_pose(pose));
    }

    pub fn set_visible(&self, is_visible: bool) {
        RenderingServer::singleton().instance_set_visible(self.instance, is_visible);
    }
}

impl Drop for MeshInstance {
    fn drop(&mut self) {
        [self.instance, self.mesh]
            .into_iter()
            .for_each(|it| RenderingServer::singleton().free_rid(it));
    }
}

/// The arrays that Godot makes one surface of a mesh from. It has only these `parts`.
pub fn surface_arrays(parts: &[(ArrayType, Variant)]) -> VarArray {
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    parts.iter().for_each(|(kind, values)| arrays.set(kind.ord() as usize, values));
    arrays
}
