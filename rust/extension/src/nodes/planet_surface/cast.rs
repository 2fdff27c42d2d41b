//! `PlanetCast2D`.

use cozy_physics_core::surface::Rect;
use cozy_physics_core::{Limits, OutOfRange};
use glam::{DVec2, DVec3};
use godot::classes::{
    CollisionObject2D, PhysicsDirectSpaceState2D, PhysicsRayQueryParameters2D,
    PhysicsShapeQueryParameters2D, Shape2D,
};
use godot::prelude::*;

use crate::engine::{D2, Dimension, scene};
use crate::nodes::class::*;
use crate::systems::surfaces::planar::{narrow, narrow_pose, pose_of, widen};

/// The longest cast, in pixels along each axis.
const LONGEST: f64 = 4096.0;

/// A `RayCast2D`, or with a `shape` a `ShapeCast2D`, that also works on a `PlanetSurface2D`.
///
/// Godot's own see only the viewport's physics space, and a surface has many. Put this under a body, or
/// under a marker or a sprite that is a child of the surface. It finds the first thing that it meets, on
/// each physics frame. Off a surface it does the same as Godot's.
#[class(settings = CastSettings, name = PlanetCast2D)]
pub struct PlanetCast {
    /// Whether it casts on each physics frame.
    #[export]
    enabled: bool,

    /// Where it ends, in its own coordinates. It may be 4,096 px away.
    #[export]
    target_position: Vector2,

    /// The shape that is swept there. With null, it is a ray.
    #[export]
    #[accessors(get, set)]
    shape: Option<Gd<Shape2D>>,

    /// Passes through the body that it is under.
    #[export]
    exclude_parent: bool,

    /// The physics layers that it meets.
    #[export(flags_2d_physics)]
    collision_mask: i64,

    /// Whether it meets an `Area2D` too.
    #[export]
    collide_with_areas: bool,

    shape_resource: Locked<Option<Gd<Shape2D>>>,
    exceptions: Locked<Vec<Rid>>,
    hit: Locked<Option<Hit>>,
}

#[derive(Clone, Copy)]
pub struct CastSettings {
    enabled: bool,
    target_position: DVec3,
    exclude_parent: bool,
    collision_mask: u32,
    collide_with_areas: bool,
}

#[derive(Clone, Copy)]
struct Hit {
    collider: Option<InstanceId>,
    point: Vector2,
    /// That point in its surface's strip.
    place: DVec2,
    normal: Vector2,
    fraction: f64,
}

#[methods(name = PlanetCast2D)]
impl PlanetCast {
    /// Whether its last cast met anything.
    #[func]
    fn is_colliding(&self) -> bool {
        self.hit.get().is_some()
    }

    /// What it met, or null. The ground is its `PlanetSurface2D`.
    #[func]
    fn get_collider(&self) -> Option<Gd<Object>> {
        node_of(self.hit.get()?.collider)
    }

    /// Where it met that, in the same coordinates as this node's `global_position`.
    #[func]
    fn get_collision_point(&self) -> Vector2 {
        self.hit.get().map(|it| it.point).unwrap_or_default()
    }

    /// The x of that point on its surface, as `dig` takes it. Off a surface, it is the point's own x.
    #[func]
    fn get_collision_x(&self) -> f64 {
        self.hit.get().map_or(0.0, |it| it.place.x)
    }

    /// The height of that point on its surface. Off a surface, it is minus the point's y.
    #[func]
    fn get_collision_height(&self) -> f64 {
        self.hit.get().map_or(0.0, |it| 0.0 - it.place.y)
    }

    /// The normal of what it met, there.
    #[func]
    fn get_collision_normal(&self) -> Vector2 {
        self.hit.get().map(|it| it.normal).unwrap_or_default()
    }

    /// The share of the way to `target_position` that is free, from 0 to 1.
    #[func]
    fn get_collision_fraction(&self) -> f64 {
        self.hit.get().map_or(1.0, |it| it.fraction)
    }

    /// Casts now, even if it is not `enabled`.
    #[func]
    #[main_thread]
    fn force_update(&self) {
        self.hit.replace(self.cast());
    }

    /// Has it pass through `node`.
    #[func]
    fn add_exception(&self, node: Option<Gd<CollisionObject2D>>) {
        let rid = node.map(|it| it.get_rid());
        self.exceptions.with(|all| all.extend(rid.filter(|it| !all.contains(it))));
    }

    /// Undoes every `add_exception`.
    #[func]
    fn clear_exceptions(&self) {
        self.exceptions.replace(Vec::new());
    }

    fn get_shape(&self) -> Option<Gd<Shape2D>> {
        self.shape_resource.get()
    }

    fn set_shape(&self, shape: Option<Gd<Shape2D>>) {
        self.shape_resource.replace(shape);
        self.publish();
    }
}

impl NodeKind<D2> for PlanetCast {
    fn defaults() -> CastSettings {
        CastSettings {
            enabled: true,
            target_position: DVec3::Y * 50.0,
            exclude_parent: true,
            collision_mask: 1,
            collide_with_areas: false,
        }
    }

    fn validate(settings: &CastSettings) -> Result<(), OutOfRange> {
        Limits::between(-LONGEST, LONGEST)
            .check_each("target_position", settings.target_position)
            .map(drop)
    }

    fn update(&self, _: &mut crate::world::World<D2>) {
        let is_enabled = self.read(|it| it.enabled);
        (!is_enabled).then(|| self.hit.replace(None));
        if let Some(mut node) = self.node() {
            node.set_physics_process_internal(is_enabled && !scene::in_editor());
            scene::in_editor().then(|| node.queue_redraw());
        }
    }

    fn on_event(&self, event: NodeEvent) {
        match event {
            // Making the ground may call the game's height function.
            NodeEvent::PhysicsFrame => self.later(Self::force_update),
            NodeEvent::Draw if scene::in_editor() => _ = self.draw(),
            _ => {}
        }
    }
}

impl PlanetCast {
    fn cast(&self) -> Option<Hit> {
        let (hit, node) = (self.find_hit()?, self.node()?);
        let place =
            self.with_world(|world| world.surfaces().point_beside(&node, widen(hit.point)))?;
        Some(Hit { place: place.unwrap_or(widen(hit.point)), ..hit })
    }

    fn find_hit(&self) -> Option<Hit> {
        let (settings, shape) = (self.settings(), self.shape_resource.get());
        let node = self.node().filter(|it| it.is_inside_tree())?;
        let rect = shape.as_ref().map_or(Rect2::default(), |it| it.get_rect());
        if shape.as_ref().is_some_and(has_no_points) {
            return None;
        }
        let own = Rect::spanning(widen(rect.position), widen(rect.end()));
        let swept = own.union(own.shifted(settings.target_position.truncate()));
        let mut state = self.with_world(|world| world.space_for_cast(&node, swept))??;
        // Making the ground that it needs may have shifted its body, or run a script that has freed it.
        let node = self.node().filter(|it| it.is_inside_tree())?;
        let pose =
            Some(pose_of(&node)).filter(|it| it.is_finite() && it.translation.length() < 1e9)?;
        let motion = Some(pose.transform_vector2(settings.target_position.truncate()))
            .filter(|it| it.length() < 1e9)?;
        let parent = scene::ancestors(&node)
            .find_map(|it| it.try_cast::<CollisionObject2D>().ok())
            .filter(|_| settings.exclude_parent);
        let passed: Array<Rid> =
            self.exceptions.get().into_iter().chain(parent.map(|it| it.get_rid())).collect();
        let Some(shape) = shape else {
            let mut query = PhysicsRayQueryParameters2D::create(
                narrow(pose.translation),
                narrow(pose.translation + motion),
            )?;
            query.set_collision_mask(settings.collision_mask);
            query.set_collide_with_areas(settings.collide_with_areas);
            query.set_exclude(&passed);
            let hit = hit_of(&state.intersect_ray(&query), "position")?;
            return Some(Hit {
                fraction: widen(hit.point).distance(pose.translation) / motion.length().max(1e-9),
                ..hit
            });
        };
        let mut query = PhysicsShapeQueryParameters2D::new_gd();
        query.set_shape(&shape);
        query.set_collision_mask(settings.collision_mask);
        query.set_collide_with_areas(settings.collide_with_areas);
        query.set_exclude(&passed);
        sweep(&mut state, query, narrow_pose(pose), narrow(motion))
    }

    fn draw(&self) -> Option<()> {
        let (mut node, color) = (self.node()?, Color::from_rgba(0.0, 0.6, 0.7, 0.6));
        let target = D2::narrow(self.read(|it| it.target_position));
        node.draw_line(Vector2::ZERO, target, color);
        let shape = self.shape_resource.get()?;
        node.draw_set_transform(target);
        node.draw_rect(shape.get_rect(), color);
        Some(())
    }
}

/// Whether `shape` is an empty polygon, as one that is new in the inspector is. Godot logs errors
/// for a query with it.
pub(super) fn has_no_points(shape: &Gd<Shape2D>) -> bool {
    shape.is_class("ConvexPolygonShape2D") && shape.get_rect().size == Vector2::ZERO
}

fn sweep(
    state: &mut Gd<PhysicsDirectSpaceState2D>,
    mut query: Gd<PhysicsShapeQueryParameters2D>,
    pose: Transform2D,
    motion: Vector2,
) -> Option<Hit> {
    query.set_transform(pose);
    // A sweep does not see what it starts in.
    if let Some(hit) = hit_of(&state.get_rest_info(&query), "point") {
        return Some(hit);
    }
    query.set_motion(motion);
    let fractions = state.cast_motion(&query);
    let (free, blocked) = (fractions.get(0).filter(|&it| it < 1.0)?, fractions.get(1)?);
    query.set_motion(Vector2::ZERO);
    query.set_transform(
        pose.translated(motion * blocked as real + motion.normalized_or_zero() * 0.05),
    );
    Some(Hit { fraction: free.into(), ..hit_of(&state.get_rest_info(&query), "point")? })
}

fn hit_of(found: &VarDictionary, point: &str) -> Option<Hit> {
    let vector = |name: &str| found.get(name)?.try_to().ok();
    let collider =
        found.get("collider_id").and_then(|it| InstanceId::try_from_i64(it.try_to().ok()?));
    Some(Hit {
        collider,
        point: vector(point)?,
        place: DVec2::ZERO,
        normal: vector("normal")?,
        fraction: 0.0,
    })
}
