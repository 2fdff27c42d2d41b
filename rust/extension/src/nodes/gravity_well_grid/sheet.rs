//! The mesh and the shader that draw a well grid.

use glam::{DVec3, DVec4};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::plane_mesh::Orientation;
use godot::classes::{MeshInstance2D, MeshInstance3D, PlaneMesh, ShaderMaterial};
use godot::prelude::*;

use super::{GravityWellGrid, GridStyle};
use crate::engine::monitors::Cost;
use crate::engine::{Dimension, scene};
use crate::nodes::class::*;
use crate::nodes::shaders::{shader_file, shader_of, with_include};
use crate::world::World;

/// The most wells that the shaders take. Of more, those that bend the sheet the most are drawn.
const MAX_WELLS: usize = 32;
/// Stands for an unlimited range in a shader.
const UNLIMITED: f64 = 1e30;

pub struct Sheet {
    node: InstanceId,
    mesh: Gd<PlaneMesh>,
    material: Gd<ShaderMaterial>,
    /// What the mesh and the material were last made for.
    built_for: Option<GridStyle>,
}

impl Sheet {
    pub fn new<D: Dimension>(parent: &Gd<Node>) -> Self {
        let (mut mesh, material) = (PlaneMesh::new_gd(), ShaderMaterial::new_gd());
        let node: Gd<Node> = if D::AXES == 2 {
            let mut node = MeshInstance2D::new_alloc();
            mesh.set_orientation(Orientation::Z);
            node.set_mesh(&mesh);
            node.set_material(&material);
            node.upcast()
        } else {
            let mut node = MeshInstance3D::new_alloc();
            node.set_mesh(&mesh);
            node.set_material_override(&material);
            node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
            node.upcast()
        };
        parent.clone().set_process_internal(true);
        Self { node: scene::hide_in(parent, node).instance_id(), mesh, material, built_for: None }
    }

    pub fn update<D: Dimension>(&mut self, owner: &GravityWellGrid<D>) {
        let (style, _stopwatch) = (&owner.settings(), Cost::Pictures.measure());
        if self.built_for.as_ref() != Some(style) {
            self.build::<D>(style);
        }
        let Some(wells) =
            owner.node().and_then(|node| owner.with_world(|world| wells(world, &node, style)))
        else {
            return;
        };
        for (part, name) in ["centres", "shapes", "edges"].into_iter().enumerate() {
            let narrow = |well: &[DVec4; 3]| {
                Vector4::from_array(
                    well[part]
                        .clamp(DVec4::splat(-UNLIMITED), DVec4::splat(UNLIMITED))
                        .to_array()
                        .map(real::from_f64),
                )
            };
            self.set(name, wells.iter().map(narrow).collect::<PackedVector4Array>().to_variant());
        }
        self.set("count", (wells.len() as i64).to_variant());
        // Culling does not see what the shader does to the vertices.
        let depth =
            wells.iter().map(|[_, shape, edge]| 2.0 * (shape.z.abs() + edge.w.abs())).sum::<f64>()
                + style.size;
        let reach = Vector3::new(style.size as real, depth.min(1e18) as real, style.size as real);
        if let Ok(mut node) = Gd::<MeshInstance3D>::try_from_instance_id(self.node) {
            node.set_custom_aabb(Aabb::new(-reach, reach * 2.0));
        }
    }

    fn build<D: Dimension>(&mut self, style: &GridStyle) {
        if self.built_for.as_ref().is_none_or(|old| old.lit != style.lit) {
            let code = if D::AXES == 2 {
                shader_file!("well_grid_2d.gdshader")
            } else {
                shader_file!("well_grid_3d.gdshader")
            };
            let code = with_include!(code, "wells.gdshaderinc");
            let defines = if style.lit { "#define LIT\n" } else { "" };
            self.material.set_shader(&shader_of(&format!("{defines}{code}")));
        }
        let cuts = if D::AXES == 2 { 0 } else { style.resolution as i32 - 1 };
        self.mesh.set_size(Vector2::splat(style.size as real));
        self.mesh.set_subdivide_width(cuts);
        self.mesh.set_subdivide_depth(cuts);
        let or_share =
            |value: f64, share: f64| if value > 0.0 { value } else { style.size * share };
        for (name, value) in [
            ("size", style.size),
            ("cell_size", or_share(style.cell_size, 0.02)),
            ("contour_interval", or_share(style.contour_interval, 0.01)),
            ("line_width", style.line_width),
            ("glow", style.glow),
        ] {
            self.set(name, value.to_variant());
        }
        self.set("grid_color", style.grid_color.to_variant());
        self.set("contour_color", style.contour_color.to_variant());
        self.built_for = Some(style.clone());
    }

    fn set(&mut self, name: &str, value: Variant) {
        self.material.set_shader_parameter(name, &value);
    }
}

/// The three vectors of each well, as `wells.gdshaderinc` reads them.
fn wells<D: Dimension>(
    world: &mut World<D>,
    node: &Gd<D::Spatial>,
    style: &GridStyle,
) -> Vec<[DVec4; 3]> {
    let (system, to_sheet) = (world.system(), D::global_pose(node).inverse());
    let scale = style.scale_for(&system);
    let mut wells: Vec<_> = (0..system.len())
        .map(|body| (body, to_sheet.transform_point3(world.shown_position(body))))
        .collect();
    wells.retain(|(_, centre)| centre.is_finite());
    if wells.len() > MAX_WELLS {
        let half = (DVec3::ONE - D::PLANE.normal()) * (style.size / 2.0);
        let height = |&(body, centre): &(usize, DVec3)| {
            system.well(body).potential(centre.distance(centre.clamp(-half, half)))
        };
        wells.sort_by(|a, b| height(b).abs().total_cmp(&height(a).abs()));
    }
    let describe = |(index, centre): (usize, DVec3)| {
        let (body, well) = (system.body(index), system.well(index));
        let profile = cozy_physics_core::internal::well_profile(well);
        [
            centre.extend(body.radius),
            DVec4::new(
                body.falloff,
                body.core_exponent,
                scale * body.surface_gravity * body.radius,
                profile.steepness,
            ),
            DVec4::new(
                profile.fade_start,
                well.range(),
                scale * profile.fade_depth,
                scale * well.potential(body.radius),
            ),
        ]
    };
    wells.into_iter().take(MAX_WELLS).map(describe).collect()
}
