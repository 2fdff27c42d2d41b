//! The terrain's picture: patches that are built off the main thread, or a little on each frame.

use std::sync::Arc;
use std::time::{Duration, Instant};

use cozy_physics_core::internal::{
    Patch, PatchGrid, PatchMesh, PatchTree, PlanetTerrain as Ground,
};
use cozy_physics_sim::background::Background;
use glam::{DAffine3, DVec3, Vec2, Vec3};
use godot::classes::mesh::{ArrayCustomFormat, ArrayFormat, ArrayType};
use godot::classes::{Material, RenderingServer, ShaderMaterial};
use godot::obj::EngineBitfield;
use godot::prelude::*;

use super::PlanetTerrain;
use crate::engine::mesh_instance::MeshInstance;
use crate::engine::monitors::Cost;
use crate::engine::{D3, Dimension, settings};
use crate::nodes::class::*;
use crate::nodes::screen::ScreenScale;
use crate::nodes::shaders::{shader_file, shader_of, with_include};

/// No more work on new patches is begun once a frame has spent this long.
const BUDGET: Duration = Duration::from_micros(700);
/// The most patches that the thread has in hand. More would be out of date before they were built.
const MAX_PENDING: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub color: Color,
    pub shore_color: Color,
    pub cliff_color: Color,
    pub peak_color: Color,
    pub detail: f64,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            color: Color::from_rgb(0.3, 0.45, 0.2),
            shore_color: Color::from_rgb(0.72, 0.65, 0.47),
            cliff_color: Color::from_rgb(0.42, 0.38, 0.35),
            peak_color: Color::from_rgb(0.92, 0.93, 0.95),
            detail: 1.0,
        }
    }
}

impl Look {
    pub fn colors(&self) -> [(&'static str, Color); 4] {
        [
            ("color", self.color),
            ("shore_color", self.shore_color),
            ("cliff_color", self.cliff_color),
            ("peak_color", self.peak_color),
        ]
    }
}

/// A patch on its way, and the ground that it is of.
type Job<T> = (Patch, Arc<Ground>, T);

pub struct Picture {
    tree: PatchTree<MeshInstance>,
    ground: Arc<Ground>,
    scenario: Rid,
    /// The planet's pose and the material that the shown patches have. They are hidden with no pose.
    pose: Option<DAffine3>,
    material: Gd<Material>,
    own_material: Gd<ShaderMaterial>,
    /// What the shader was last told.
    uniforms: Option<(Look, [f64; 3], Color, Rid)>,
    indices: Variant,
    thread: Option<Background<Job<()>, Job<PatchMesh>>>,
    pending: Vec<Patch>,
    /// The patch that the main thread is building.
    unfinished: Option<Job<PatchGrid>>,
}

impl PlanetTerrain {
    pub(super) fn draw(&self) -> Option<()> {
        let (_stopwatch, start, node) = (
            Cost::Terrain.measure(),
            Instant::now(),
            self.node().filter(|it| it.is_inside_tree())?,
        );
        let found = self.with_world(|world| {
            let planet = world.planet_above(self.id())?;
            Some((
                world.terrain_of(self.id())?,
                world.pose_of_planet(planet, true)?,
                world.sea_of(planet),
            ))
        })?;
        let (screen, look) =
            (ScreenScale::of::<D3>(&node.clone().upcast()), self.read(|it| it.look));
        let Some((ground, pose, sea)) = found.filter(|it| {
            it.1.is_finite()
                && screen.has_camera()
                && screen.eye().is_finite()
                && node.is_visible_in_tree()
        }) else {
            return self.picture.with(|it| it.as_mut().map(|it| it.place(None)))?;
        };
        let (scenario, users) = (node.get_world_3d()?.get_scenario(), self.material_resource.get());
        self.picture.with(|picture| {
            let level = PatchGrid::finest_picture_level(&ground);
            picture.take_if(|it| !it.tree.is_for(ground.radius(), level, look.detail));
            let picture =
                picture.get_or_insert_with(|| Picture::new(&ground, look.detail, scenario));
            picture.follow(ground);
            picture.set_look(users, look, sea);
            picture.place(Some(pose));
            picture.build(start);
            let eye = pose.inverse().transform_point3(screen.eye());
            picture.select(eye, picture.ground.farthest_seen_from(eye).min(screen.reach() / 2.0));
        })?;
        // The height function may have taken the node out of its world.
        self.space().is_none().then(|| self.picture.with(Option::take)).map(drop)
    }
}

impl Picture {
    fn new(ground: &Arc<Ground>, detail: f64, scenario: Rid) -> Self {
        let mut own_material = ShaderMaterial::new_gd();
        let code = with_include!(shader_file!("terrain.gdshader"), "terrain.gdshaderinc");
        own_material.set_shader(&shader_of(&code));
        let work = |(patch, ground, ()): Job<()>| {
            let mesh = PatchGrid::picture(&ground, patch).into_mesh();
            (patch, ground, mesh)
        };
        let mut picture = Self {
            tree: PatchTree::new(ground.radius(), PatchGrid::finest_picture_level(ground), detail),
            ground: Arc::clone(ground),
            scenario,
            pose: None,
            material: own_material.clone().upcast(),
            own_material,
            uniforms: None,
            indices: PackedInt32Array::from_iter(PatchMesh::indices()).to_variant(),
            thread: settings::use_helper_thread().then(|| Background::spawn(work)).flatten(),
            pending: Vec::new(),
            unfinished: None,
        };
        // The planet must be whole in its first frame.
        Patch::faces().for_each(|face| _ = picture.add(work((face, Arc::clone(ground), ()))));
        picture
    }

    pub fn patch_count(&self) -> usize {
        self.tree.count()
    }

    pub fn is_complete(&self) -> bool {
        self.pose.is_some() && self.tree.wanted().next().is_none()
    }

    fn follow(&mut self, ground: Arc<Ground>) {
        let old = std::mem::replace(&mut self.ground, ground);
        if !Arc::ptr_eq(&old, &self.ground) {
            self.tree.outdate(self.ground.changes_since(&old));
        }
    }

    /// Gives the patches their material, and that its uniforms.
    fn set_look(
        &mut self,
        users: Option<Gd<Material>>,
        look: Look,
        sea: Option<(f64, Option<Color>)>,
    ) {
        let is_own = users.is_none();
        let material = users.unwrap_or_else(|| self.own_material.clone().upcast());
        if self.material != material {
            self.tree.shown().for_each(|(it, _)| it.set_material(material.get_rid()));
            self.material = material;
        }
        let most = Ground::most_height(self.ground.radius());
        let [low, high] = self.ground.relief().heights().map(|it| it.clamp(-most, most));
        let (sea_level, sea_color) = sea.unwrap_or((low, None));
        let sea_color = sea_color.unwrap_or(Color::TRANSPARENT_BLACK);
        let uniforms = Some((look, [low, high, sea_level], sea_color, self.material.get_rid()));
        let has_changed = std::mem::replace(&mut self.uniforms, uniforms) != uniforms;
        if let Some(mut material) =
            has_changed.then(|| self.material.clone().try_cast::<ShaderMaterial>().ok()).flatten()
        {
            for (name, value) in [
                ("terrain_low", low),
                ("terrain_high", high),
                ("terrain_sea_level", sea_level),
                ("terrain_radius", self.ground.radius()),
            ] {
                material.set_shader_parameter(name, &value.to_variant());
            }
            material.set_shader_parameter("terrain_sea_color", &sea_color.to_variant());
            for (name, color) in look.colors().into_iter().filter(|_| is_own) {
                material.set_shader_parameter(name, &color.to_variant());
            }
        }
    }

    fn place(&mut self, pose: Option<DAffine3>) {
        // The 64-bit pose of a planet that stands still is rounded differently on each frame.
        let is_same = |(a, b): (DAffine3, DAffine3)| {
            a.translation.distance(b.translation) < 1e-4
                && a.matrix3.abs_diff_eq(b.matrix3, 1e-4 / self.ground.radius())
        };
        if !self.pose.zip(pose).is_some_and(is_same) && self.pose.or(pose).is_some() {
            for (instance, origin) in self.tree.shown() {
                pose.inspect(|&it| instance.set_pose(it * DAffine3::from_translation(origin)));
                (self.pose.is_some() != pose.is_some())
                    .then(|| instance.set_visible(pose.is_some()));
            }
            self.pose = pose;
        }
    }

    fn select(&mut self, eye: DVec3, reach: f64) {
        let (pose, material) = (self.pose.unwrap_or_default(), self.material.get_rid());
        self.tree.select(eye, reach, |instance, origin| {
            if let Some(origin) = origin {
                instance.set_pose(pose * DAffine3::from_translation(origin));
                instance.set_material(material);
            }
            instance.set_visible(origin.is_some());
        });
        let Some(thread) = self.thread.as_ref().filter(|_| self.ground.relief().function.is_none())
        else {
            return;
        };
        for patch in self.tree.wanted() {
            if self.pending.len() < MAX_PENDING && !self.pending.contains(&patch) {
                thread.start((patch, Arc::clone(&self.ground), ()));
                self.pending.push(patch);
            }
        }
    }

    /// Takes in new patches, until the frame that began at `start` has had its budget.
    fn build(&mut self, start: Instant) {
        let is_on_main = self.thread.is_none() || self.ground.relief().function.is_some();
        let mut wanted = is_on_main
            .then(|| Vec::from_iter(self.tree.wanted().take(MAX_PENDING)))
            .into_iter()
            .flatten();

        loop {
            if let Some(job) = self.thread.as_ref().and_then(Background::take_result) {
                self.pending.retain(|&it| it != job.0);
                self.add(job);
            } else if let Some((patch, ground, mut grid)) = self.unfinished.take() {
                match grid.advance() {
                    true => self.unfinished = Some((patch, ground, grid)),
                    false => _ = self.add((patch, ground, grid.into_mesh())),
                }
            } else if let Some(patch) = wanted.find(|&it| self.tree.needs(it)) {
                self.unfinished = Some((
                    patch,
                    Arc::clone(&self.ground),
                    PatchGrid::picture(&self.ground, patch),
                ));
            } else {
                break;
            }
            if start.elapsed() > BUDGET {
                break;
            }
        }
    }

    fn add(&mut self, (patch, ground, mesh): Job<PatchMesh>) -> Option<()> {
        let distance = self.tree.appearance_distance(patch)? as f32;
        let vectors = |all: &[Vec3]| {
            PackedVector3Array::from_iter(all.iter().map(|it| D3::narrow(it.as_dvec3())))
                .to_variant()
        };
        let pairs = |all: &[Vec2]| {
            PackedVector2Array::from_iter(
                all.iter().map(|it| Vector2::new(it.x as real, it.y as real)),
            )
            .to_variant()
        };
        let colors = mesh
            .parent_normals
            .iter()
            .map(|it| Color::from_rgba(it.x / 2.0 + 0.5, it.y / 2.0 + 0.5, it.z / 2.0 + 0.5, it.w));
        let custom: Vec<_> =
            mesh.to_parent.iter().map(|it| it.extend(distance).to_array()).collect();
        let parts = [
            (ArrayType::VERTEX, vectors(&mesh.positions)),
            (ArrayType::NORMAL, vectors(&mesh.normals)),
            (ArrayType::COLOR, PackedColorArray::from_iter(colors).to_variant()),
            (ArrayType::TEX_UV, pairs(&mesh.uvs)),
            (ArrayType::TEX_UV2, pairs(&mesh.heights_and_slopes)),
            (ArrayType::CUSTOM0, PackedFloat32Array::from(custom.as_flattened()).to_variant()),
            (ArrayType::INDEX, self.indices.clone()),
        ];
        let format =
            (ArrayCustomFormat::RGBA_FLOAT.ord() as u64) << ArrayFormat::CUSTOM0_SHIFT.ord();
        let instance = MeshInstance::new(self.scenario, &parts, format);
        // Culling does not see what the shader does to the vertices.
        RenderingServer::singleton()
            .instance_set_extra_visibility_margin(instance.rid(), mesh.error as _);
        let is_stale =
            !Arc::ptr_eq(&ground, &self.ground) && self.ground.changes_since(&ground)(patch);
        self.tree.insert(patch, &mesh, instance, is_stale);
        Some(())
    }
}
