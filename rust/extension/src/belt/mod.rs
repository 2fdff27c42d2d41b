//! `GravityBelt2D` and `GravityBelt3D`.

mod api;
mod nodes;

use std::sync::Arc;

use cozy_physics_core::belt::{Belt, BeltLayout};
use cozy_physics_core::gravity::Snapshot;
use cozy_physics_core::{Limits, OutOfRange};
use glam::{DAffine3, DQuat, DVec3};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{
    Mesh, MultiMesh, MultiMeshInstance2D, MultiMeshInstance3D, QuadMesh, SphereMesh,
    StandardMaterial3D,
};
use godot::prelude::*;

use crate::engine::monitors::Cost;
use crate::engine::{Dimension, report, scene};
use crate::member::{Member, Role, check_color};

const NO_HOST: &str = "It has no body to circle. Put it under a GravityBody.";

#[derive(Clone, PartialEq)]
struct BeltSettings {
    layout: BeltLayout,
    particle_size: f64,
    color: Color,
}

impl Role for BeltSettings {
    fn initial(units_per_meter: f64) -> Self {
        let particle_size = if units_per_meter > 1.0 { 2.0 } else { 0.2 };
        Self {
            layout: BeltLayout::default(),
            particle_size,
            color: Color::from_rgb(0.82, 0.76, 0.66),
        }
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        check_color("color", self.color)?;
        self.layout.validate()?;
        Limits::LENGTH.check("particle_size", self.particle_size).map(drop)
    }
}

/// All that a belt does, in either dimension.
struct Particles {
    node: InstanceId,
    multimesh: Gd<MultiMesh>,
    /// The user's own mesh.
    mesh: Option<Gd<Mesh>>,
    /// The belt, with the layout and the host that it was made for.
    belt: Option<(Belt, BeltLayout, InstanceId)>,
    /// What the buffer and the mesh were last made for.
    dressed: Option<BeltSettings>,
    snapshot: Option<Snapshot>,
    buffer: PackedFloat32Array,
    has_warned: bool,
}

impl Particles {
    fn new<D: Dimension>(parent: &Gd<Node>) -> Self {
        let mut multimesh = MultiMesh::new_gd();
        multimesh.set_transform_format(if D::AXES == 2 {
            TransformFormat::TRANSFORM_2D
        } else {
            TransformFormat::TRANSFORM_3D
        });
        let mut node: Gd<Node> = if D::AXES == 2 {
            MultiMeshInstance2D::new_alloc().upcast()
        } else {
            MultiMeshInstance3D::new_alloc().upcast()
        };
        node.set("multimesh", &multimesh.to_variant());
        parent.clone().set_physics_process_internal(true);
        let (mesh, belt, dressed, snapshot, buffer, has_warned) = Default::default();
        Self {
            node: scene::hide_in(parent, node).instance_id(),
            multimesh,
            mesh,
            belt,
            dressed,
            snapshot,
            buffer,
            has_warned,
        }
    }

    /// Brings the particles to the field's time, and returns their coordinates as the engine sees them.
    fn advance<D: Dimension>(&mut self, member: &Member<D, BeltSettings>) -> Option<DAffine3> {
        let (node, layout) = (member.node()?, member.settings.layout);
        member.with(|world| {
            let host = world.celestials.registry().body_above(node.upcast_ref())?;
            let (id, frame) =
                (world.celestials.registry().node(host).id(), world.celestials.frame());
            let now = world.celestials.present();
            self.belt.take_if(|(_, made_for, made_round)| {
                (*made_for, *made_round) != (layout, id)
                    || scene::in_editor()
                        && self
                            .snapshot
                            .as_ref()
                            .is_none_or(|it| !Arc::ptr_eq(it.shared_system(), now.shared_system()))
            });
            self.snapshot.take_if(|it| !Arc::ptr_eq(it.shared_system(), now.shared_system()));
            let (belt, ..) = self.belt.get_or_insert_with(|| {
                (Belt::new(&layout, now.system(), host, now.time()), layout, id)
            });
            belt.advance(self.snapshot.get_or_insert_with(|| now.clone()), host, now.time());
            Some(frame.pose_in(DAffine3::from_translation(now.motions()[host].position)))
        })?
    }

    fn tick<D: Dimension>(&mut self, member: &Member<D, BeltSettings>) {
        let _stopwatch = Cost::Pictures.measure();
        let Some(centre) = self.advance(member) else {
            if !scene::in_editor() && !std::mem::replace(&mut self.has_warned, true) {
                report::warning(member.id(), NO_HOST);
            }
            return;
        };
        if self.dressed.as_ref() != Some(&member.settings) {
            self.dress::<D>(&member.settings);
        }
        let (Some((belt, ..)), Ok(mut node)) = (&self.belt, Gd::try_from_instance_id(self.node))
        else {
            return;
        };
        // In the editor, a needless write would undo the time slider's preview.
        if !scene::in_editor() || !D::global_pose(&node).abs_diff_eq(centre, 1e-3) {
            D::set_global_pose(&mut node, centre);
        }
        // Only the last column of each transform changes.
        let (rows, _) = self.buffer.as_mut_slice().as_chunks_mut::<4>();
        let reach = cozy_physics_core::internal::write_belt_offsets(belt, rows, D::AXES)
            + member.settings.particle_size as f32;
        if belt.count() > 0 {
            // With a box of our own, Godot does not go through them all to find one.
            let reach = Vector3::splat(real::from_f32(2_f32.powf(reach.log2().ceil())));
            if self.multimesh.get_custom_aabb().size != reach * 2.0 {
                self.multimesh.set_custom_aabb(Aabb::new(-reach, reach * 2.0));
            }
            self.multimesh.set_buffer(&self.buffer);
        }
    }

    /// Gives each particle its size and attitude.
    fn dress<D: Dimension>(&mut self, plan: &BeltSettings) {
        let count = plan.layout.count as usize;
        let basis = |index: usize| {
            // Multiples of an irrational number look random enough.
            let turn = |factor: f64| (index as f64 * factor).fract();
            let axis = if D::AXES == 2 {
                DVec3::Z * turn(0.618_034)
            } else {
                DVec3::new(turn(0.819_173), turn(0.671_044), turn(0.549_700))
            };
            glam::DMat3::from_quat(DQuat::from_scaled_axis(axis * 6.0))
                * (plan.particle_size * (0.5 + turn(0.414_214).powi(3)))
        };
        let rows = (0..count).map(basis).flat_map(|it| {
            (0..D::AXES).map(move |row| it.row(row).as_vec3().extend(0.0).to_array())
        });
        self.buffer = rows.flatten().collect();
        self.multimesh.set_instance_count(count as i32);
        self.multimesh.set_mesh(&self.mesh.clone().unwrap_or_else(|| plain_mesh::<D>(plan.color)));
        if let Ok(mut flat) = Gd::<MultiMeshInstance2D>::try_from_instance_id(self.node) {
            flat.set_self_modulate(plan.color);
        }
        self.dressed = Some(plan.clone());
    }

    fn positions<D: Dimension>(
        &mut self,
        member: &Member<D, BeltSettings>,
    ) -> PackedArray<D::Vector> {
        let (Some(centre), Some((belt, ..))) = (self.advance(member), &self.belt) else {
            return PackedArray::new();
        };
        belt.offsets().map(|offset| D::narrow(centre.transform_point3(offset))).collect()
    }

    fn warnings<D: Dimension>(member: &Member<D, BeltSettings>) -> PackedStringArray {
        let is_lost = member.node().and_then(|node| {
            member.with(|world| world.celestials.registry().body_above(node.upcast_ref()).is_none())
        });
        is_lost.filter(|&it| it).map(|_| GString::from(NO_HOST)).into_iter().collect()
    }
}

fn plain_mesh<D: Dimension>(color: Color) -> Gd<Mesh> {
    if D::AXES == 2 {
        return QuadMesh::new_gd().upcast();
    }
    let (mut rock, mut material) = (SphereMesh::new_gd(), StandardMaterial3D::new_gd());
    material.set_albedo(color);
    rock.set_radial_segments(4);
    rock.set_rings(1);
    rock.set_material(&material);
    rock.upcast()
}
