//! Moves and draws the particles of a belt.

use std::sync::Arc;

use cozy_physics_core::belt::{Belt, BeltLayout};
use cozy_physics_core::gravity::Snapshot;
use glam::{DAffine3, DQuat, DVec3};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{
    Mesh, MultiMesh, MultiMeshInstance2D, MultiMeshInstance3D, QuadMesh, SphereMesh,
    StandardMaterial3D,
};
use godot::prelude::*;

use super::{BeltSettings, GravityBelt, NO_HOST};
use crate::engine::monitors::Cost;
use crate::engine::{Dimension, report, scene};
use crate::nodes::class::*;

/// A belt's simulation, and the hidden node that draws it.
pub struct Particles {
    node: InstanceId,
    multimesh: Gd<MultiMesh>,
    /// The user's own mesh, as it was when the multimesh was built.
    mesh: Option<Gd<Mesh>>,
    /// The belt, with the layout and the host that it was made for.
    belt: Option<(Belt, BeltLayout, InstanceId)>,
    /// What the buffer and the mesh were last made for.
    built_for: Option<BeltSettings>,
    snapshot: Option<Snapshot>,
    buffer: PackedFloat32Array,
    has_warned: bool,
}

impl Particles {
    pub fn new<D: Dimension>(parent: &Gd<Node>) -> Self {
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
        let (mesh, belt, built_for, snapshot, buffer, has_warned) = Default::default();
        Self {
            node: scene::hide_in(parent, node).instance_id(),
            multimesh,
            mesh,
            belt,
            built_for,
            snapshot,
            buffer,
            has_warned,
        }
    }

    /// Brings the particles to the field's time, and returns the global pose of their host.
    fn advance<D: Dimension>(&mut self, owner: &GravityBelt<D>) -> Option<DAffine3> {
        let (node, layout) = (owner.node()?, owner.read(|it| it.layout));
        owner.with_world(|world| {
            let host = world.registry().body_above(node.upcast_ref())?;
            let (id, frame) = (world.registry().id_of(host), world.celestials().frame());
            let now = world.celestials().present();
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

    pub fn tick<D: Dimension>(&mut self, owner: &GravityBelt<D>) {
        let _stopwatch = Cost::Pictures.measure();
        let Some(centre) = self.advance(owner) else {
            if !scene::in_editor() && !std::mem::replace(&mut self.has_warned, true) {
                report::warning(owner.id(), NO_HOST);
            }
            return;
        };
        let (settings, mesh) = (owner.settings(), owner.custom_mesh.get());
        if self.built_for.as_ref() != Some(&settings) || self.mesh != mesh {
            self.mesh = mesh;
            self.build::<D>(&settings);
        }
        let (Some((belt, ..)), Ok(mut node)) =
            (&mut self.belt, Gd::try_from_instance_id(self.node))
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
            + settings.particle_size as f32;
        if belt.count() > 0 {
            // A custom bounding box saves Godot from computing one from every particle.
            let reach = Vector3::splat(real::from_f32(2_f32.powf(reach.log2().ceil())));
            if self.multimesh.get_custom_aabb().size != reach * 2.0 {
                self.multimesh.set_custom_aabb(Aabb::new(-reach, reach * 2.0));
            }
            self.multimesh.set_buffer(&self.buffer);
        }
    }

    /// Gives each particle its size and attitude.
    fn build<D: Dimension>(&mut self, settings: &BeltSettings) {
        let count = settings.layout.count as usize;
        let basis = |index: usize| {
            // Multiples of an irrational number look random enough.
            let turn = |factor: f64| (index as f64 * factor).fract();
            let axis = if D::AXES == 2 {
                DVec3::Z * turn(0.618_034)
            } else {
                DVec3::new(turn(0.819_173), turn(0.671_044), turn(0.549_700))
            };
            glam::DMat3::from_quat(DQuat::from_scaled_axis(axis * 6.0))
                * (settings.particle_size * (0.5 + turn(0.414_214).powi(3)))
        };
        let rows = (0..count).map(basis).flat_map(|it| {
            (0..D::AXES).map(move |row| it.row(row).as_vec3().extend(0.0).to_array())
        });
        self.buffer = rows.flatten().collect();
        self.multimesh.set_instance_count(count as i32);
        self.multimesh
            .set_mesh(&self.mesh.clone().unwrap_or_else(|| plain_mesh::<D>(settings.color)));
        if let Ok(mut flat) = Gd::<MultiMeshInstance2D>::try_from_instance_id(self.node) {
            flat.set_self_modulate(settings.color);
        }
        self.built_for = Some(settings.clone());
    }

    pub fn positions<D: Dimension>(&mut self, owner: &GravityBelt<D>) -> PackedArray<D::Vector> {
        let (Some(centre), Some((belt, ..))) = (self.advance(owner), &mut self.belt) else {
            return PackedArray::new();
        };
        belt.offsets().map(|offset| D::narrow(centre.transform_point3(offset))).collect()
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
