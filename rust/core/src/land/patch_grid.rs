//! The heights of one patch on a grid, and the triangles that are made of them.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec4};

use super::{HeightField, Patch, PlanetTerrain};

/// A collider has 2⁴ cells along a side, and a picture 2⁵.
const COLLIDER_LEVELS: u8 = 4;
const PICTURE_LEVELS: u8 = 5;
const PICTURE_CELLS: i32 = 1 << PICTURE_LEVELS;
/// An engine lets a body catch on the open edge of a mesh. So a collider has one more ring of cells,
/// which sinks by this share of a cell under its neighbours.
const RING_DROP: f64 = 0.03;
/// A picture's skirt hides the gap to a coarser neighbour. It is at least this share of its width deep.
const SKIRT_DEPTH: f64 = 0.03;
/// Texture coordinates count this many of the smallest cells as 1, and start again after `UV_PERIOD`.
const CELLS_PER_UV: f64 = 8.0;
const UV_PERIOD: f64 = 256.0;

/// A patch whose heights are being found, row by row.
pub struct PatchGrid {
    terrain: PlanetTerrain,
    patch: Patch,
    cells: i32,
    /// The rings of points that lie outside the patch.
    border: i32,
    tangents: Vec<DVec2>,
    /// From `origin`, row by row.
    points: Vec<DVec3>,
    origin: DVec3,
}

/// What a graphics card needs of a patch. Its triangles are [`PatchMesh::indices`].
#[derive(Default)]
pub struct PatchMesh {
    /// The point of the planet that its positions count from.
    pub origin: DVec3,
    /// The distance from there that holds it.
    pub reach: f64,
    /// The most by which it differs from its parent's picture.
    pub error: f64,
    /// The position of each vertex. Each list below also has one entry for each vertex.
    pub positions: Vec<Vec3>,
    /// Unit normals.
    pub normals: Vec<Vec3>,
    /// Texture coordinates.
    pub uvs: Vec<Vec2>,
    /// The height, and the sine of the slope.
    pub heights_and_slopes: Vec<Vec2>,
    /// The way to the parent's picture.
    pub to_parent: Vec<Vec3>,
    /// The parent's normal, and the sine of its slope.
    pub parent_normals: Vec<Vec4>,
}

impl PatchGrid {
    /// The level of the patches that are colliders.
    pub fn collider_level(terrain: &PlanetTerrain) -> u8 {
        terrain.cell_level() - COLLIDER_LEVELS
    }

    /// The level of the finest pictures, whose triangles are those of the colliders.
    pub fn finest_picture_level(terrain: &PlanetTerrain) -> u8 {
        terrain.cell_level() - PICTURE_LEVELS
    }

    /// The origin of a `patch` at the collider level, and its clockwise triangles from there.
    pub fn collider(terrain: &PlanetTerrain, patch: Patch) -> (DVec3, Vec<Vec3>) {
        let mut grid = Self::new(terrain, patch, 1 << COLLIDER_LEVELS, 1);
        while grid.advance() {}
        let (cells, up) = (grid.cells, patch.middle());
        let drop = up * (RING_DROP * patch.angle() * terrain.radius() / f64::from(cells));
        let corner = |[x, y]: [i32; 2]| {
            let is_outside = x.min(y) < 0 || x.max(y) > cells;
            (grid.point(x, y) - drop * f64::from(is_outside)).as_vec3()
        };
        let corners = (-1..=cells).flat_map(|y| (-1..=cells).flat_map(move |x| triangles_of(x, y)));
        (grid.origin, corners.map(corner).collect())
    }

    /// Begins the picture of a `patch`.
    pub fn picture(terrain: &PlanetTerrain, patch: Patch) -> Self {
        Self::new(terrain, patch, PICTURE_CELLS, 2)
    }

    /// Finds one more row of heights, and says whether any are left.
    pub fn advance(&mut self) -> bool {
        let side = self.tangents.len();
        let Some(row) = self.tangents.get(self.points.len() / side) else { return false };
        self.points.extend(self.tangents.iter().map(|column| {
            let direction = self.patch.direction(column.with_y(row.y));
            direction * self.terrain.level_at(direction) - self.origin
        }));
        self.points.len() < side * side
    }

    /// Finds what is left, and makes the picture.
    pub fn into_mesh(mut self) -> PatchMesh {
        while self.advance() {}
        let mut mesh = PatchMesh { origin: self.origin, ..PatchMesh::default() };
        let uv_per_cell =
            f64::from(1_u32 << (Self::finest_picture_level(&self.terrain) - self.patch.level()))
                / CELLS_PER_UV;
        let first_uv = self.patch.place() * (f64::from(self.cells) * uv_per_cell) % UV_PERIOD;
        for (x, y) in (0..=self.cells).flat_map(|y| (0..=self.cells).map(move |x| (x, y))) {
            let (point, normal) = (self.point(x, y), self.normal(x, y, 1));
            // In the parent, it lies halfway along an edge or a diagonal.
            let ends = [(x - x % 2, y - y % 2), (x + x % 2, y + y % 2)];
            let to_parent =
                ends.map(|(x, y)| self.point(x, y)).into_iter().sum::<DVec3>() / 2.0 - point;
            let parent_normal = ends
                .map(|(x, y)| self.normal(x, y, 2))
                .into_iter()
                .sum::<DVec3>()
                .normalize_or(normal);
            let (up, level) = (self.origin + point).normalize_and_length();
            let slope = |normal: DVec3| normal.cross(up).length();
            (mesh.reach, mesh.error) = (
                mesh.reach.max(point.length_squared()),
                mesh.error.max(to_parent.length_squared()),
            );
            mesh.positions.push(point.as_vec3());
            mesh.normals.push(normal.as_vec3());
            mesh.uvs.push((first_uv + DVec2::new(x.into(), y.into()) * uv_per_cell).as_vec2());
            mesh.heights_and_slopes
                .push(DVec2::new(level - self.terrain.radius(), slope(normal)).as_vec2());
            mesh.to_parent.push(to_parent.as_vec3());
            mesh.parent_normals.push(parent_normal.extend(slope(parent_normal)).as_vec4());
        }
        (mesh.reach, mesh.error) = (mesh.reach.sqrt(), mesh.error.sqrt());
        mesh.add_skirt(SKIRT_DEPTH * self.patch.angle() * self.terrain.radius() + 4.0 * mesh.error);
        mesh
    }

    fn new(terrain: &PlanetTerrain, patch: Patch, cells: i32, border: i32) -> Self {
        let (terrain, middle) = (terrain.near(patch), patch.middle());
        let tangents = |line: i32| patch.tangents(DVec2::splat(f64::from(line) / f64::from(cells)));
        let tangents: Vec<_> = (-border..=cells + border).map(tangents).collect();
        let (points, origin) =
            (Vec::with_capacity(tangents.len().pow(2)), middle * terrain.level_at(middle));
        Self { terrain, patch, cells, border, tangents, points, origin }
    }

    fn point(&self, x: i32, y: i32) -> DVec3 {
        self.points[(y + self.border) as usize * self.tangents.len() + (x + self.border) as usize]
    }

    /// From the points that are `step` cells away.
    fn normal(&self, x: i32, y: i32, step: i32) -> DVec3 {
        let along = self.point(x + step, y) - self.point(x - step, y);
        along.cross(self.point(x, y + step) - self.point(x, y - step)).normalize_or(DVec3::Y)
    }
}

impl PatchMesh {
    /// The clockwise triangles of every picture.
    pub fn indices() -> impl Iterator<Item = i32> {
        let corners = (0..PICTURE_CELLS)
            .flat_map(|y| (0..PICTURE_CELLS).flat_map(move |x| triangles_of(x, y)));
        let (first, count) = ((PICTURE_CELLS + 1).pow(2), 4 * PICTURE_CELLS);
        let skirt = (0..count).flat_map(move |this| {
            let next = (this + 1) % count;
            [on_rim(this), on_rim(next), first + this, first + this, on_rim(next), first + next]
        });
        corners.map(index_of).chain(skirt)
    }

    fn add_skirt(&mut self, depth: f64) {
        for index in (0..4 * PICTURE_CELLS).map(|it| on_rim(it) as usize) {
            let up = (self.origin + self.positions[index].as_dvec3()).normalize();
            self.positions.push(self.positions[index] - (up * depth).as_vec3());
            self.normals.push(self.normals[index]);
            self.uvs.push(self.uvs[index]);
            self.heights_and_slopes.push(self.heights_and_slopes[index]);
            self.to_parent.push(self.to_parent[index]);
            self.parent_normals.push(self.parent_normals[index]);
        }
    }
}

/// The corners of the two triangles of a cell, clockwise from outside.
fn triangles_of(x: i32, y: i32) -> [[i32; 2]; 6] {
    [[x, y], [x + 1, y + 1], [x + 1, y], [x, y], [x, y + 1], [x + 1, y + 1]]
}

fn index_of([x, y]: [i32; 2]) -> i32 {
    y * (PICTURE_CELLS + 1) + x
}

/// The vertex that is so many `steps` anticlockwise round a picture's rim.
fn on_rim(steps: i32) -> i32 {
    let (along, last) = (steps % PICTURE_CELLS, PICTURE_CELLS);
    index_of(
        [[along, 0], [last, along], [last - along, last], [0, last - along]]
            [(steps / last) as usize],
    )
}
