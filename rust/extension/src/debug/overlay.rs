//! All that a force overlay does, in either dimension.

use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;
use godot::classes::{CanvasItem, CanvasLayer, RenderingServer, ThemeDb};
use godot::prelude::*;

use crate::engine::{Dimension, Handle, report, scene};
use crate::member::{Member, Role};
use crate::paths::View;
use crate::sketch::{Easel, Lens, Sketch, ink, quantity};
use crate::world::World;

/// More bodies than these would hide each other's arrows.
const MAX_BODIES: usize = 64;
/// The tree is searched for new bodies once in this many frames.
const SEARCH_PERIOD: u32 = 15;
/// A force below this share of the body's greatest is left out.
const LEAST_SHARE: f64 = 0.01;
/// Above the layers that a game is likely to use.
const LAYER: i32 = 100;

#[derive(Clone)]
pub struct Style {
    pub arrow_length: f64,
    pub show_velocity: bool,
    pub show_labels: bool,
}

impl Role for Style {
    fn initial(_: f64) -> Self {
        Self { arrow_length: 100.0, show_velocity: true, show_labels: true }
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        Limits::between(1.0, 10_000.0).check("arrow_length", self.arrow_length).map(drop)
    }
}

/// Its vectors are global.
struct Force {
    kind: &'static str,
    position: DVec3,
    vector: DVec3,
    color: Color,
}

pub struct Overlay<D: Dimension> {
    canvas: Handle<Node2D>,
    ships: Vec<Handle<D::RigidBody>>,
    frames: u32,
}

impl<D: Dimension> Overlay<D> {
    pub fn new(node: &Gd<Node>) -> Self {
        let (mut layer, canvas) = (CanvasLayer::new_alloc(), Node2D::new_alloc());
        layer.set_layer(LAYER);
        layer.add_child(&canvas);
        scene::hide_in(node, layer);
        node.clone().set_process_internal(!scene::in_editor());
        Self { canvas: Handle::of(&canvas), ships: Vec::new(), frames: 0 }
    }

    pub fn update(&mut self, member: &Member<D, Style>) -> Option<()> {
        let (mut node, canvas) = (member.node()?.upcast::<Node>(), self.canvas.get()?);
        RenderingServer::singleton().canvas_item_clear(canvas.get_canvas_item());
        node.call("is_visible_in_tree", &[]).booleanize().then_some(())?;
        if self.frames.is_multiple_of(SEARCH_PERIOD) {
            let ships = scene::subtree(node.get_parent()).filter_map(|it| it.try_cast().ok());
            self.ships = ships.map(|ship| Handle::of(&ship)).collect();
        }
        self.frames = self.frames.wrapping_add(1);

        let (viewport, view) = (node.get_viewport()?, View::of::<D>(&node));
        let lens = match node.try_cast::<CanvasItem>() {
            Ok(item) => Lens::Flat(item.get_canvas_transform()),
            Err(_) => Lens::Camera(viewport.get_camera_3d()?),
        };
        let screen = viewport.get_visible_rect();
        let is_seen = |ship: &Gd<D::RigidBody>| {
            let origin = || D::global_pose(&ship.clone().upcast()).translation;
            ship.upcast_ref::<Node>().get_viewport().as_ref() == Some(&viewport)
                && lens.project(origin()).is_some_and(|it| screen.contains_point(it))
        };
        let seen = self.ships.iter().filter_map(|it| it.get()).filter(is_seen).take(MAX_BODIES);
        let sketches: Vec<_> = seen
            .filter_map(|ship| member.with(|world| sketch(world, &ship, &member.settings, &view)))
            .collect();
        let font = ThemeDb::singleton().get_fallback_font()?;
        let easel = Easel { canvas: canvas.get_canvas_item(), lens, font, scale: 1.0 };
        for sketch in &sketches {
            easel.paint_strokes(sketch, 2.0);
            easel.paint_captions(sketch);
        }
        Some(())
    }
}

impl<D: Dimension> Member<D, Style> {
    pub fn list_forces(&self, ship: Option<Gd<D::RigidBody>>) -> Array<VarDictionary> {
        let describe = |force: Force| {
            let mut entry = VarDictionary::new();
            entry.set("type", force.kind);
            entry.set("position", &D::narrow(force.position).to_variant());
            entry.set("force", &D::narrow(force.vector).to_variant());
            entry
        };
        let ship = ship.filter(|it| it.upcast_ref::<Node>().is_inside_tree());
        let ship = ship.ok_or("get_forces: ship is null or not in the scene tree. Add it first.");
        let forces = |ship| self.ask("get_forces", |world| forces_on(world, &ship));
        report::or_error(self.id(), ship).into_iter().flat_map(forces).map(describe).collect()
    }
}

fn sketch<D: Dimension>(
    world: &mut World<D>,
    ship: &Gd<D::RigidBody>,
    style: &Style,
    view: &View,
) -> Sketch {
    let (forces, mut sketch) = (forces_on(world, ship), Sketch::default());
    let mut arrow = |from: DVec3, share: DVec3, label: String, color: Color| {
        let along = share * (style.arrow_length * view.pixel_at(from));
        sketch.arrow(from, along, view.sight(from), color);
        if style.show_labels {
            sketch.caption(from + along, label, color);
        }
    };
    let greatest = forces.iter().map(|it| it.vector.length()).fold(0.0, f64::max);
    for force in forces.iter().filter(|it| it.vector.length() > LEAST_SHARE * greatest) {
        let newtons = quantity(force.vector.length() / D::units_per_meter(), "N");
        arrow(
            force.position,
            force.vector / greatest,
            format!("{} {newtons}", force.kind),
            force.color,
        );
    }
    let [_, velocity] = world.relative_motion(ship, None);
    if style.show_velocity && velocity.length() > 0.01 * D::units_per_meter() {
        let speed = quantity(velocity.length(), if D::AXES == 2 { "px/s" } else { "m/s" });
        arrow(mass_centre(world, ship), velocity.normalize() * 0.6, speed, ink::MOTION);
    }
    sketch
}

/// What this addon and the world's own gravity do to `ship`.
fn forces_on<D: Dimension>(world: &mut World<D>, ship: &Gd<D::RigidBody>) -> Vec<Force> {
    let (id, centre, lag) = (ship.instance_id(), mass_centre(world, ship), world.velocity_lag());
    let mass = ship.upcast_ref::<Object>().get("mass").try_to().unwrap_or(0.0);
    let weight =
        world.fleet.weight_of(id) + world.uniform_gravity() * (D::gravity_scale(ship) * mass);
    let force = |kind, position, vector, color| Force { kind, position, vector, color };
    let mut forces = vec![force("gravity", centre, weight, ink::GRAVITY)];
    let (environment, aero_bodies) = world.environment_and_aero_bodies();
    if let Some(loads) = aero_bodies.loads_on(id, environment, lag) {
        for (position, wing) in loads.wings {
            forces.push(force("lift", position, wing.lift, ink::LIFT));
            forces.push(force("drag", position, wing.drag, ink::DRAG));
        }
        forces.extend(loads.hulls.map(|it| force("hull", centre, it, ink::WATER)));
    }
    forces
}

fn mass_centre<D: Dimension>(world: &World<D>, ship: &Gd<D::RigidBody>) -> DVec3 {
    let known = world.aero_bodies.mass_centre_of(ship.instance_id());
    let own = known.unwrap_or_else(|| D::custom_mass_centre(ship));
    D::global_pose(&ship.clone().upcast()).transform_point3(own)
}
