//! The picture of an ocean or a volume, and the waves that its shader is given.

use std::f64::consts::PI;
use std::sync::Arc;

use cozy_physics_core::aero::{LocalWave, LocalWaves, VolumePlacement, WaveSettings};
use glam::{DAffine3, DVec2, DVec3};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{ArrayMesh, MeshInstance3D, ShaderMaterial};
use godot::prelude::*;

use super::grid_mesh::{add_grid, add_instance};
use super::waves::{FluidWaves, WavesResource};
use crate::engine::monitors::Cost;
use crate::engine::{D3, Dimension, Guarded, quiet};
use crate::nodes::class::*;
use crate::nodes::screen::ScreenScale;
use crate::nodes::shaders::{shader_file, shader_of, with_include};
use crate::systems::aero::{VolumeSettings, WaterLook};

/// The cells along each side of a mesh that waves move.
const CELLS: i32 = 255;
/// As in `waves.gdshaderinc`.
const MAX_HOLES: usize = 8;

/// What oceans and volumes keep alike.
pub struct Water {
    pub waves: Locked<Option<Gd<FluidWaves>>>,
    pub material: Locked<Option<Gd<ShaderMaterial>>>,
    picture: Guarded<Picture>,
}

struct Picture {
    node: InstanceId,
    own_material: Option<Gd<ShaderMaterial>>,
    /// What the node's mesh was made for, if it has one.
    form: Option<MeshForm>,
}

#[derive(PartialEq)]
enum MeshForm {
    Endless,
    /// With its size, how far its waves reach, and the radius that it is bent to.
    Box(DVec3, f64, Option<f32>),
    River(DVec3, Arc<[DVec3]>, Option<f32>),
}

impl Water {
    pub fn new<D: Dimension>(parent: &Gd<Node>) -> Self {
        let picture = Picture { node: add_instance::<D>(parent), own_material: None, form: None };
        Self {
            waves: Locked::default(),
            material: Locked::default(),
            picture: Guarded::new(picture),
        }
    }

    pub fn wave_settings(&self) -> Option<Arc<WaveSettings>> {
        self.waves.get().map(|it| WavesResource::of(&it).settings())
    }

    /// Draws an ocean, or a `volume`.
    pub fn draw<D: Dimension>(
        &self,
        owner: &impl NodeState<D>,
        look: WaterLook,
        volume: Option<&VolumeSettings>,
    ) -> Option<()> {
        let (_stopwatch, users, mut node) =
            (Cost::Pictures.measure(), self.material.get(), owner.node()?.upcast::<Node>());
        if !look.draw_self {
            self.picture.with(Picture::clear);
            users.is_none().then(|| node.set_process_internal(false));
            users.as_ref()?;
        }
        let screen = ScreenScale::of::<D>(&node);
        let (eye, id) = (Some(screen.eye()).filter(|it| it.length() < 1e15)?, owner.id());
        let (waves, placement, holes) = owner.with_world(|world| {
            (world.shown_waves(id, eye), world.placement_of(id), world.shown_holes(id))
        })?;
        let waves = waves?;
        let reach: f64 = waves.waves.iter().map(|it| it.amplitude).sum();
        let mut material =
            self.picture.with(|it| users.or_else(|| Some(it.own_material::<D>(look.color))))??;
        set_waves::<D>(&mut material, &waves, reach);
        set_holes(&mut material, holes, eye);
        let rings = if look.draw_self && volume.is_none() {
            rings::<D>(&waves, reach, &screen)
        } else {
            DVec2::ZERO
        };
        material.set_shader_parameter(
            "wave_rings",
            &Vector2::new(rings.x as real, rings.y as real).to_variant(),
        );
        material.set_shader_parameter(
            "wave_is_river",
            &volume.is_some_and(|it| it.curve.is_some()).to_variant(),
        );
        look.draw_self.then_some(())?;
        self.picture.with(|picture| {
            picture.shape::<D>(volume.zip(placement), reach, &material);
            if volume.is_none() && D::AXES == 2 {
                // The margin is for a camera that moves later in this frame.
                let scale = DVec3::splat(4.0 * screen.reach()).with_z(1.0);
                let pose = Some(DAffine3::from_translation(eye) * DAffine3::from_scale(scale))
                    .filter(DAffine3::is_finite)?;
                quiet::set_global_pose::<D>(&mut node_of(Some(picture.node))?, pose);
                quiet::reset_interpolation(picture.node);
            }
            Some(())
        })?
    }
}

impl Picture {
    fn clear(&mut self) {
        if let Some(mut node) = self.form.take().and(node_of::<Node>(Some(self.node))) {
            node.set("mesh", &Variant::nil());
        }
    }

    fn own_material<D: Dimension>(&mut self, color: Color) -> Gd<ShaderMaterial> {
        let material = self.own_material.get_or_insert_with(|| {
            let mut material = ShaderMaterial::new_gd();
            let code = if D::AXES == 2 {
                shader_file!("water_2d.gdshader")
            } else {
                shader_file!("water_3d.gdshader")
            };
            material.set_shader(&shader_of(&with_include!(code, "waves.gdshaderinc")));
            material.set_render_priority(super::sky::WATER_PRIORITY);
            material
        });
        material.set_shader_parameter("color", &color.to_variant());
        material.clone()
    }

    /// Gives its node the `material`, and a new mesh if the form has changed.
    fn shape<D: Dimension>(
        &mut self,
        volume: Option<(&VolumeSettings, VolumePlacement)>,
        reach: f64,
        material: &Gd<ShaderMaterial>,
    ) -> Option<()> {
        let mut node = node_of::<Node>(Some(self.node))?;
        node.set(
            if D::AXES == 2 { "material" } else { "material_override" },
            &material.to_variant(),
        );
        let form = volume.map_or(MeshForm::Endless, |(it, placement)| {
            // Rounding keeps a planet's motion from making a new mesh on each frame.
            let radius = placement.radius.map(|it| it.round() as f32);
            it.curve.clone().map_or(MeshForm::Box(it.volume.size, reach, radius), |curve| {
                MeshForm::River(it.volume.size, curve, radius)
            })
        });
        (self.form.as_ref() != Some(&form)).then_some(())?;
        self.form = Some(form);
        let mut mesh = ArrayMesh::new_gd();
        match volume {
            Some((settings, placement)) => add_volume::<D>(&mut mesh, settings, &placement, reach),
            None if D::AXES == 2 => {
                add_grid(&mut mesh, [1, 1], |uv| [(uv - 0.5).extend(0.0), DVec3::Z])
            }
            None => add_grid(&mut mesh, [CELLS; 2], |uv| [uv.extend(0.0), DVec3::Y]),
        }
        node.set("mesh", &mesh.to_variant());
        // Culling does not see what the shader does to the vertices.
        let mut solid = node.try_cast::<MeshInstance3D>().ok()?;
        solid.set_extra_cull_margin(if volume.is_some() { reach } else { 1e12 } as _);
        solid.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        Some(())
    }
}

/// In 3D its surface, and in 2D its side, up to where the waves `reach`.
fn add_volume<D: Dimension>(
    mesh: &mut Gd<ArrayMesh>,
    settings: &VolumeSettings,
    placement: &VolumePlacement,
    reach: f64,
) {
    let (volume, flip) = (settings.to_core::<D>(), VolumeSettings::flip::<D>());
    let corner = |point: DVec3, normal: DVec3| [placement.bend(point) * flip, normal];
    let size = volume.size;
    if let Some(course) = &volume.course {
        let sections: Vec<_> = course.sections().collect();
        let last = sections.len() - 1;
        add_grid(mesh, [last as i32, 1], |uv| {
            let (point, axes) = sections[(uv.x * last as f64).round() as usize];
            let offset = if D::AXES == 2 {
                axes.y_axis * (-uv.y * size.y)
            } else {
                axes.x_axis * ((0.5 - uv.y) * size.x)
            };
            corner(point + offset, axes.y_axis)
        });
    } else if D::AXES == 2 {
        add_grid(mesh, [64, 1], |uv| {
            corner(
                DVec3::new((uv.x - 0.5) * size.x, reach - uv.y * (size.y + reach), 0.0),
                DVec3::Z,
            )
        });
    } else {
        let cells = if reach > 0.0 { CELLS } else { 1 };
        add_grid(mesh, [cells; 2], |uv| {
            corner(DVec3::new(uv.x - 0.5, 0.0, uv.y - 0.5) * size, DVec3::Y)
        });
    }
}

/// The distances from the camera's foot at which an ocean's rings begin to widen, and at which they end.
fn rings<D: Dimension>(waves: &LocalWaves, reach: f64, screen: &ScreenScale) -> DVec2 {
    let (height, mut end) = ((screen.eye() - waves.origin).dot(waves.up), screen.reach());
    if waves.curvature > 0.0 {
        let horizon = |height: f64| (1.0 + height * waves.curvature).recip().acos();
        let angle = if height < reach { PI } else { horizon(height) + horizon(reach) + 0.02 };
        end = end.min(angle.min(PI) / waves.curvature);
    }
    DVec2::new(height.abs() + D::units_per_meter(), end)
}

/// Sets the uniforms of `waves.gdshaderinc`.
fn set_waves<D: Dimension>(material: &mut Gd<ShaderMaterial>, waves: &LocalWaves, reach: f64) {
    let rows = |row: fn(&LocalWave) -> [f64; 4]| {
        waves
            .waves
            .iter()
            .map(|it| Vector4::from_array(row(it).map(real::from_f64)))
            .collect::<PackedVector4Array>()
            .to_variant()
    };
    // The origin is rounded to 32 bits, and the shader adds what that has lost.
    let origin = D3::narrow(waves.origin);
    for (name, value) in [
        ("wave_count", (waves.waves.len() as i64).to_variant()),
        ("wave_directions", rows(|it| it.direction.extend(it.ring).into())),
        ("wave_shapes", rows(|it| [it.amplitude, it.wave_number, it.phase, 0.0])),
        ("wave_origin", origin.to_variant()),
        ("wave_origin_rest", D3::narrow(waves.origin - D3::widen(origin)).to_variant()),
        ("wave_up", D3::narrow(waves.up).to_variant()),
        ("wave_curvature", waves.curvature.to_variant()),
        ("wave_choppiness", waves.choppiness.to_variant()),
        ("wave_reach", reach.to_variant()),
        ("wave_is_2d", (D::AXES == 2).to_variant()),
    ] {
        material.set_shader_parameter(name, &value);
    }
}

/// Gives the shader the `holes` that are nearest to the `eye`, each as three rows of its inverse pose.
fn set_holes(material: &mut Gd<ShaderMaterial>, mut holes: Vec<DAffine3>, eye: DVec3) {
    holes.retain(|it| it.inverse().is_finite());
    holes.sort_by(|a, b| a.translation.distance(eye).total_cmp(&b.translation.distance(eye)));
    holes.truncate(MAX_HOLES);
    let rows = holes
        .iter()
        .map(DAffine3::inverse)
        .flat_map(|it| [0, 1, 2].map(|row| it.matrix3.row(row).extend(it.translation[row])));
    let rows: PackedVector4Array =
        rows.map(|it| Vector4::from_array(it.to_array().map(real::from_f64))).collect();
    material.set_shader_parameter("wave_hole_count", &(holes.len() as i64).to_variant());
    material.set_shader_parameter("wave_holes", &rows.to_variant());
}
