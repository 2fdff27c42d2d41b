//! Flames and blades that draw themselves, each by a hidden child.

use std::f64::consts::TAU;

use cozy_physics_core::propulsion::PropellerShape;
use glam::{DAffine3, DMat3, DVec2, DVec3};
use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, MeshInstance3D, Polygon2D, StandardMaterial3D};
use godot::prelude::*;

use super::PoweredPart;
use crate::engine::mesh_instance::surface_arrays;
use crate::engine::settings::default_units_per_meter;
use crate::engine::{D2, D3, Dimension, callbacks, picture_child};

/// The metres of an automatic flame, for each square root of a newton.
const FLAME_SCALE: f64 = 0.03;

/// Blades are drawn turning no faster than this, in radians a second. Faster ones would seem to stand.
const FASTEST_SHOWN: f64 = 23.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// A flame of this length at full thrust.
    Flame(f64, Color),
    Blades(PropellerShape, Color),
}

#[derive(Default)]
pub(super) struct Picture {
    style: Option<Style>,
    child: Option<InstanceId>,
    is_requested: bool,
    /// A flame's share of its length, or the blades' angle.
    shown: f64,
}

impl Style {
    pub fn of<D: Dimension>(settings: &PoweredPart) -> Option<Self> {
        match settings {
            PoweredPart::Thruster(it) if it.flame => {
                // The scale of the defaults, so that the project's setting need not be read on each edit.
                let automatic = FLAME_SCALE
                    * it.thruster.law.max_thrust.sqrt()
                    * default_units_per_meter::<D>();
                Some(Self::Flame(
                    if it.flame_length > 0.0 { it.flame_length } else { automatic },
                    it.flame_color,
                ))
            }
            PoweredPart::Propeller(it, _) if it.draw_self => {
                Some(Self::Blades(it.propeller.shape, it.color))
            }
            _ => None,
        }
    }

    /// The corners of its triangles, in axes in which it pushes along −Z.
    fn corners(self, is_flat: bool) -> Vec<(DVec3, Color)> {
        match self {
            Self::Flame(length, color) => {
                let core = Color::WHITE.lerp(color, 0.25).with_alpha(color.a);
                let cones = [(1.0, 0.09, color), (0.5, 0.05, core)].into_iter();
                cones
                    .flat_map(|(share, width, color)| {
                        cone(length * share, length * width, color, is_flat)
                    })
                    .collect()
            }
            Self::Blades(shape, color) => {
                let count = if is_flat { 2 } else { shape.blades };
                let turned = |blade| DMat3::from_rotation_z(TAU * blade as f64 / count as f64);
                (0..count)
                    .flat_map(|it| {
                        blade(&shape, is_flat).map(move |corner| (turned(it) * corner, color))
                    })
                    .collect()
            }
        }
    }
}

impl Picture {
    pub fn is_wanted(&self) -> bool {
        self.style.is_some()
    }

    /// A flame is made only once it first burns.
    pub fn set_style<D: Dimension>(&mut self, owner: InstanceId, style: Option<Style>) {
        if std::mem::replace(&mut self.style, style) != style {
            let blades = style.filter(|it| matches!(it, Style::Blades(..)));
            (self.child, self.is_requested, self.shown) = (None, blades.is_some(), 0.0);
            if blades.is_some() || picture_child::of(owner).is_some() {
                callbacks::queue(move || _ = redraw::<D>(owner, blades));
            }
        }
    }

    /// Shows a flame's share of its thrust, or blades that have this spin for a `step`.
    pub fn show<D: Dimension>(&mut self, owner: InstanceId, amount: f64, step: f64) {
        let (shown, basis) = match self.style {
            Some(Style::Flame(..)) => {
                let share = (amount.clamp(0.0, 2.0).sqrt() * 32.0).round() / 32.0;
                (
                    share,
                    DMat3::from_diagonal(
                        DVec2::splat(share.sqrt()).extend(share).max(DVec3::splat(1e-3)),
                    ),
                )
            }
            Some(Style::Blades(..)) => {
                let angle = (self.shown - amount.clamp(-FASTEST_SHOWN, FASTEST_SHOWN) * step) % TAU;
                let from_the_side =
                    DMat3::from_diagonal(DVec3::new(1.0, angle.cos().abs().max(0.05), 1.0));
                (angle, if D::AXES == 2 { from_the_side } else { DMat3::from_rotation_z(angle) })
            }
            None => return,
        };
        if shown == self.shown {
            return;
        }
        if !std::mem::replace(&mut self.is_requested, true) {
            let style = self.style;
            return callbacks::queue(move || _ = redraw::<D>(owner, style));
        }
        self.child = self.child.or_else(|| picture_child::of(owner).map(|it| it.instance_id()));
        if let Some(mut child) =
            self.child.and_then(|it| Gd::<D::Spatial>::try_from_instance_id(it).ok())
        {
            D::set_local_pose(
                &mut child,
                DAffine3::from_mat3(D::FLIGHT_AXES * basis * D::FLIGHT_AXES.transpose()),
            );
            if (shown == 0.0) != (self.shown == 0.0) && matches!(self.style, Some(Style::Flame(..)))
            {
                set_visible(child.upcast(), shown > 0.0);
            }
            self.shown = shown;
        }
    }

    /// Hides the flame of a thruster that leaves its world.
    pub fn hide_flame(self) {
        if let (Some(Style::Flame(..)), Some(Ok(child))) =
            (self.style, self.child.map(Gd::try_from_instance_id))
        {
            set_visible(child, false);
        }
    }
}

fn set_visible(child: Gd<Node>, is_visible: bool) {
    match child.try_cast::<Node3D>() {
        Ok(mut solid) => solid.set_visible(is_visible),
        Err(other) => {
            other.try_cast::<Node2D>().into_iter().for_each(|mut it| it.set_visible(is_visible))
        }
    }
}

fn redraw<D: Dimension>(owner: InstanceId, style: Option<Style>) -> Option<()> {
    picture_child::of(owner).into_iter().for_each(Gd::free);
    let (style, mut owner) = (style?, Gd::<Node>::try_from_instance_id(owner).ok()?);
    let (corners, is_flame) = (style.corners(D::AXES == 2), matches!(style, Style::Flame(..)));
    let colors: PackedColorArray = corners.iter().map(|it| it.1).collect();
    let child: Gd<Node> = if D::AXES == 2 {
        let mut polygon = Polygon2D::new_alloc();
        polygon.set_polygon(&corners.iter().map(|it| D2::narrow(D::FLIGHT_AXES * it.0)).collect());
        polygon.set_vertex_colors(&colors);
        let triangle =
            |first: i32| PackedInt32Array::from([first, first + 1, first + 2]).to_variant();
        polygon.set_polygons(
            &(0..corners.len() as i32).step_by(3).map(triangle).collect::<VarArray>(),
        );
        polygon.upcast()
    } else {
        let points: PackedVector3Array = corners.iter().map(|it| D3::narrow(it.0)).collect();
        let arrays = surface_arrays(&[
            (ArrayType::VERTEX, points.to_variant()),
            (ArrayType::COLOR, colors.to_variant()),
        ]);
        let (mut mesh, mut material, mut instance) =
            (ArrayMesh::new_gd(), StandardMaterial3D::new_gd(), MeshInstance3D::new_alloc());
        material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
        material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
        material.set_shading_mode(ShadingMode::UNSHADED);
        material.set_cull_mode(CullMode::DISABLED);
        if is_flame {
            material.set_transparency(Transparency::ALPHA);
            instance.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        }
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        mesh.surface_set_material(0, &material);
        instance.set_mesh(&mesh);
        instance.upcast()
    };
    set_visible(child.clone(), !is_flame);
    picture_child::add(&mut owner, child);
    Some(())
}

/// A flame that swells behind its nozzle, and fades toward its tip.
fn cone(length: f64, width: f64, color: Color, is_flat: bool) -> Vec<(DVec3, Color)> {
    let rings = [(0.0, 0.7, 1.0), (0.15, 1.0, 0.85), (0.5, 0.7, 0.55), (1.0, 0.0, 0.0)];
    let sides = if is_flat { 2 } else { 10 };
    let corner = |side: u32, (along, radius, alpha): (f64, f64, f32)| {
        let around = DVec2::from_angle(TAU * f64::from(side) / f64::from(sides)).perp();
        ((around * (radius * width)).extend(along * length), color.with_alpha(color.a * alpha))
    };
    let band = |side: u32, pair: &[_]| {
        [
            (side, pair[0]),
            (side + 1, pair[0]),
            (side, pair[1]),
            (side + 1, pair[0]),
            (side + 1, pair[1]),
            (side, pair[1]),
        ]
    };
    let bands = (0..if is_flat { 1 } else { sides })
        .flat_map(|side| rings.windows(2).flat_map(move |pair| band(side, pair)));
    bands.map(|(side, ring)| corner(side, ring)).collect()
}

/// One blade, along +Y. From the side it shows the depth that its angle gives it.
fn blade(shape: &PropellerShape, is_flat: bool) -> impl Iterator<Item = DVec3> {
    let edge = move |step: u32, side: f64| {
        let station = f64::from(step) / 8.0;
        let (chord, angle) = shape.section(station.clamp(0.12, 0.98));
        let across = if is_flat {
            DVec3::Z * angle.sin().max(0.3)
        } else {
            DVec3::new(angle.cos(), 0.0, -angle.sin())
        };
        DVec3::Y * (station * shape.diameter / 2.0) + across * (side * chord / 2.0)
    };
    (0..8).flat_map(move |it| {
        [
            edge(it, -1.0),
            edge(it, 1.0),
            edge(it + 1, 1.0),
            edge(it, -1.0),
            edge(it + 1, 1.0),
            edge(it + 1, -1.0),
        ]
    })
}
