//! Overrides what is drawn in 3D.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use cozy_physics_core::internal::Subdivision;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{
    ArrayMesh, GeometryInstance3D, Material, Mesh, MeshInstance3D, MultiMeshInstance3D,
    RenderingServer,
};
use godot::meta::PackedElement;
use godot::prelude::*;

use super::materials::MaterialOverride;
use super::overrides::{DrawOverride, OverrideContext};
use crate::engine::{D3, Handle};
use crate::systems::relativity::Relativistic;

/// The largest `extra_cull_margin` that the inspector offers.
const VAST_MARGIN: f32 = 16_384.0;

pub struct SolidOverride {
    node: Handle<GeometryInstance3D>,
    fingerprint: u64,
    replacements: Vec<Rc<MaterialOverride>>,
    /// The finer mesh that is drawn in place of the node's.
    mesh: Option<Gd<ArrayMesh>>,
}

impl DrawOverride for SolidOverride {
    fn apply(node: Gd<Node>, view: &Gd<Node>, context: &mut OverrideContext) -> Option<Self> {
        let node = node.try_cast::<GeometryInstance3D>().ok()?;
        if node.get_viewport() != view.get_viewport() {
            return None;
        }
        let (fingerprint, replacements) = (fingerprint(&node), Vec::new());
        let mut this = Self { node: Handle::of(&node), fingerprint, replacements, mesh: None };
        let (mut server, instance) = (RenderingServer::singleton(), node.get_instance());
        let replacement = |own| context.materials.replacement(3, own, context.carrier);
        let replacements: Option<Vec<_>> = materials(&node).into_iter().map(replacement).collect();
        let Some(replacements) = replacements.filter(|it| !it.is_empty()) else {
            return Some(this);
        };

        let longest = context.edge_length;
        this.mesh = mesh_of(&node).and_then(|mesh| subdivided(&mesh, &node, longest));
        if let Some(mesh) = &this.mesh {
            server.instance_set_base(instance, mesh.get_rid());
        }
        for (surface, replacement) in (0..).zip(&replacements) {
            let material = replacement.material.get_rid();
            if replacements.len() == 1 {
                server.instance_geometry_set_material_override(instance, material);
            } else {
                server.instance_set_surface_override_material(instance, surface, material);
            }
        }
        // Culling does not see where the shader puts the vertices, and that may be anywhere.
        if is_selective(&node) {
            server.instance_set_extra_visibility_margin(instance, VAST_MARGIN as _);
        } else {
            server.instance_set_ignore_culling(instance, true);
        }
        this.replacements = replacements;
        Some(this)
    }

    fn is_current(&self) -> bool {
        self.node
            .get()
            .is_some_and(|it| it.is_inside_tree() && fingerprint(&it) == self.fingerprint)
    }
}

impl Drop for SolidOverride {
    fn drop(&mut self) {
        let Some(node) = self.node.get().filter(|_| !self.replacements.is_empty()) else { return };
        let (mut server, instance) = (RenderingServer::singleton(), node.get_instance());
        let rid = |material: Option<Gd<Material>>| material.map_or(Rid::Invalid, |it| it.get_rid());
        if self.mesh.is_some() {
            server.instance_set_base(instance, node.get_base());
        }
        server.instance_set_ignore_culling(instance, false);
        server.instance_set_extra_visibility_margin(instance, node.get_extra_cull_margin());
        server.instance_geometry_set_material_override(instance, rid(node.get_material_override()));
        let surfaces = mesh_of(&node).map_or(0, |mesh| mesh.get_surface_count());
        let node = node.try_cast::<MeshInstance3D>().ok();
        for surface in 0..surfaces {
            let own = node.as_ref().and_then(|it| it.get_surface_override_material(surface));
            server.instance_set_surface_override_material(instance, surface, rid(own));
        }
    }
}

/// Whether it is meant for only some cameras or distances. Turning culling off would make
/// Godot ignore that. A cull margin does not, but puts the node in reach of every light.
fn is_selective(node: &GeometryInstance3D) -> bool {
    node.get_layer_mask() != 1
        || node.get_visibility_range_begin() > 0.0
        || node.get_visibility_range_end() > 0.0
}

/// The mesh of a node that draws just one.
fn mesh_of(node: &Gd<GeometryInstance3D>) -> Option<Gd<Mesh>> {
    match_class! { node.clone(),
        it @ MeshInstance3D => it.get_mesh(),
        // By its name, since an export template may leave CSG out.
        mut it => {
            let meshes = it.is_class("CSGShape3D").then(|| it.call("get_meshes", &[]))?;
            meshes.try_to::<VarArray>().ok()?.get(1)?.try_to().ok()
        }
    }
}

/// Its override, or else the material of each of its mesh's surfaces.
fn materials(node: &Gd<GeometryInstance3D>) -> Vec<Option<Gd<Material>>> {
    if let Some(whole) = node.get_material_override() {
        return vec![Some(whole)];
    }
    let of_mesh = |mesh: Option<Gd<Mesh>>| match mesh {
        Some(it) => (0..it.get_surface_count()).map(|at| it.surface_get_material(at)).collect(),
        None => Vec::new(),
    };
    match_class! { node.clone(),
        it @ MeshInstance3D => {
            (0..it.get_surface_override_material_count()).map(|at| it.get_active_material(at)).collect()
        },
        it @ MultiMeshInstance3D => {
            // Its surfaces cannot be overridden one by one.
            let mesh = it.get_multimesh().and_then(|many| many.get_mesh());
            of_mesh(mesh.filter(|mesh| mesh.get_surface_count() == 1))
        },
        _ => of_mesh(mesh_of(node)),
    }
}

fn fingerprint(node: &Gd<GeometryInstance3D>) -> u64 {
    let mut hasher = DefaultHasher::new();
    for material in materials(node) {
        material.map(|it| it.instance_id()).hash(&mut hasher);
    }
    let size = |mesh: &Gd<Mesh>| mesh.get_aabb().size.to_array().map(real::to_bits);
    mesh_of(node).map(|mesh| (mesh.instance_id(), size(&mesh))).hash(&mut hasher);
    is_selective(node).hash(&mut hasher);
    hasher.finish()
}

/// `mesh` with its long edges split. None if no edge is too long, or if the mesh is more than rigid
/// triangles.
fn subdivided(mesh: &Gd<Mesh>, node: &GeometryInstance3D, longest: f64) -> Option<Gd<ArrayMesh>> {
    // Its largest scale is along an axis that the Lorentz contraction leaves alone.
    let scale = node.get_global_basis().get_scale().abs();
    let longest = longest / f64::from(scale.x.max(scale.y).max(scale.z));
    let plain = mesh.clone().try_cast::<ArrayMesh>().ok();
    if f64::from(mesh.get_aabb().size.length()) <= longest
        || mesh.is_class("ImmediateMesh")
        || plain.as_ref().is_some_and(|it| it.get_blend_shape_count() > 0)
    {
        return None;
    }
    let (mut finer, mut is_finer) = (ArrayMesh::new_gd(), false);
    for surface in 0..mesh.get_surface_count() {
        let mut arrays = mesh.surface_get_arrays(surface);
        let kind = plain.as_ref().map(|it| it.surface_get_primitive_type(surface));
        let has_more = (ArrayType::CUSTOM0.ord()..=ArrayType::WEIGHTS.ord())
            .any(|slot| arrays.get(slot as usize).is_none_or(|array| !array.is_nil()));
        if has_more || kind.is_some_and(|kind| kind != PrimitiveType::TRIANGLES) {
            return None;
        }
        is_finer |= cut(&mut arrays, longest).is_some();
        finer.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    }
    is_finer.then_some(finer)
}

fn cut(arrays: &mut VarArray, longest: f64) -> Option<()> {
    let slot = |kind: ArrayType| kind.ord() as usize;
    let corners = D3::widen_all(&arrays.get(slot(ArrayType::VERTEX))?.try_to().ok()?);
    let indices: Vec<u32> = match arrays.get(slot(ArrayType::INDEX))?.try_to::<PackedInt32Array>() {
        Ok(indices) => indices.as_slice().iter().map(|&index| index as u32).collect(),
        Err(_) => (0..corners.len() as u32).collect(),
    };
    let cut = Subdivision::new(&corners, indices.as_chunks().0, longest)?;
    for kind in [ArrayType::VERTEX, ArrayType::NORMAL] {
        spread(arrays, slot(kind), |all: &[Vector3]| cut.spread(all, |a, b| (a + b) / 2.0));
    }
    for kind in [ArrayType::TEX_UV, ArrayType::TEX_UV2] {
        spread(arrays, slot(kind), |all: &[Vector2]| cut.spread(all, |a, b| (a + b) / 2.0));
    }
    spread(arrays, slot(ArrayType::COLOR), |all: &[Color]| cut.spread(all, |a, b| a.lerp(b, 0.5)));
    spread(arrays, slot(ArrayType::TANGENT), |all: &[f32]| {
        let midway = |a: [f32; 4], b: [f32; 4]| std::array::from_fn(|it| a[it].midpoint(b[it]));
        cut.spread(all.as_chunks().0, midway).into_flattened()
    });
    arrays.set(slot(ArrayType::INDEX), &super::overrides::indices(&cut).to_variant());
    Some(())
}

/// Replaces the array in `slot`, if there is one.
fn spread<T: PackedElement>(
    arrays: &mut VarArray,
    slot: usize,
    finer: impl FnOnce(&[T]) -> Vec<T>,
) {
    if let Some(Ok(all)) = arrays.get(slot).map(|it| it.try_to::<PackedArray<T>>())
        && !all.is_empty()
    {
        arrays.set(slot, &PackedArray::from(finer(all.as_slice())).to_variant());
    }
}
