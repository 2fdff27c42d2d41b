//! `GravityBody2D` and `GravityBody3D`.

mod dragging;

use cozy_physics_core::frame::Frame;
use cozy_physics_core::gravity::{Body, Snapshot, WellEdge};
use cozy_physics_core::orbit::{Motion, Orbit};
use cozy_physics_core::{Limits, OutOfRange};
use dragging::DragHistory;
use glam::DVec3;
use godot::prelude::*;

use super::class::*;
use crate::engine::{Dimension, Handle, scene};
use crate::systems::celestials::LastLayout;
use crate::world::World;

/// A sun, planet or moon.
///
/// Under another `GravityBody{N}D` it orbits that one; with none above, it stays where it is put.
/// Make its {sprites|meshes} and its `StaticBody{N}D` or `AnimatableBody{N}D` its children. It
/// moves and pulls once there is a `CozyGravityField{N}D` anywhere in the same world.
#[class(settings = Body)]
pub struct GravityBody<D: Dimension> {
    /// The distance from the centre to the surface. Size the picture and the collider to match.
    #[export(range = (0.01, 10000.0, 0.01, or_greater, suffix = "{length}"))]
    radius: f64,

    /// The pull at the surface.
    #[export(range = (0.0, dim!(2000.0, 100.0), 0.01, or_greater, suffix = "{length}/s²"))]
    surface_gravity: f64,

    /// `surface_gravity` times `radius` squared. It is not stored: writing it sets
    /// `surface_gravity`, so set `radius` first.
    #[export(range = (0.0, 1e9, 0.01, or_greater, hide_slider, suffix = "{length}³/s²"))]
    #[var(usage_flags = [EDITOR])]
    #[accessors(get, set)]
    gm: f64,

    /// The pull falls as distance to this power: 2 is Newton's law, 1 is 1/r, and 0 is constant.
    /// Rails follow Kepler's law whatever it is.
    #[export(range = (0.0, 8.0, 0.01))]
    falloff: f64,

    /// In `MOTION_N_BODY`, for a body with no parent: the velocity of the centre of mass of it and
    /// all under it. That centre starts where this node is put.
    #[export]
    start_velocity: D::Vector,

    #[export_group(name = "Influence", prefix = "influence_")]
    /// The distance from the centre at which the pull ends. `INF` is unlimited. 0 is automatic:
    /// enough for its moons, but no more than half the way to its parent's surface. For a body with
    /// no parent, and in `MODE_SUMMED`, automatic is unlimited.
    #[export(range = (0.0, 10000.0, 0.01, or_greater, suffix = "{length}"))]
    influence_radius: f64,

    /// The fraction of the influence radius at which the pull starts to fade.
    #[export(range = (0.0, 0.999, 0.001))]
    influence_fade: f64,

    #[export_group(name = "Orbit", prefix = "orbit_")]
    /// Half the long axis of its orbit round the nearest gravity body above it. With 0, the orbit
    /// passes through the node's position. Moving the node in the editor sets it, and the phase.
    #[export(range = (0.0, 10000.0, 0.01, or_greater, suffix = "{length}"))]
    orbit_radius: f64,

    /// How far round its orbit it is at time zero: the mean anomaly, counted from periapsis.
    #[export(range = (-180.0, 180.0, 0.1, or_less, or_greater, radians_as_degrees))]
    orbit_phase: f64,

    /// How stretched the orbit is. 0 is a circle.
    #[export(range = (0.0, 0.99, 0.001))]
    orbit_eccentricity: f64,

    /// Turns the lowest point of the orbit away from {+X.|the ascending node.}
    #[export(range = (-180.0, 180.0, 0.1, or_less, or_greater, radians_as_degrees))]
    orbit_periapsis_angle: f64,

    /// Tilts the orbit out of the XZ plane.
    #[only(D3)]
    #[export(range = (-180.0, 180.0, 0.1, or_less, or_greater, radians_as_degrees))]
    orbit_inclination: f64,

    /// The angle from +X to the line that the orbit is tilted about.
    #[only(D3)]
    #[export(range = (-180.0, 180.0, 0.1, or_less, or_greater, radians_as_degrees))]
    orbit_ascending_node: f64,

    /// Runs the orbit the other way. Orbits run from +X toward {+Y: clockwise on screen.|−Z.}
    #[export]
    orbit_reversed: bool,

    /// The length of its year. With 0, it follows Kepler's law from the parent's `gm`.
    #[export(range = (0.0, 3600.0, 0.01, or_greater, suffix = "s"))]
    orbit_period: f64,

    #[export_group(name = "Binary Pair")]
    /// Makes it and its parent circle their shared centre of mass.
    #[export]
    binary: bool,

    #[export_group(name = "Spin")]
    /// The time of one turn; 0 for no spin. Positive turns the way orbits run. Spin does not turn
    /// its moons' orbits.
    #[export(range = (-600.0, 600.0, 0.01, or_less, or_greater, suffix = "s"))]
    day_length: f64,

    /// Leans the spin axis away from +Y, about +X.
    #[only(D3)]
    #[export(range = (-180.0, 180.0, 0.1, or_less, or_greater, radians_as_degrees))]
    axial_tilt: f64,

    /// Keeps its −X side toward its parent, in place of any other spin. A body with no parent keeps
    /// its +X side toward its binary partner.
    #[export]
    tidally_locked: bool,

    #[export_group(name = "Well")]
    /// Inside the body, its well rises as distance to this power: 2 is a uniform ball, and more is
    /// flatter. It shapes `get_potential_at` and the pull in `MODE_SUMMED`.
    #[export(range = (1.01, 16.0, 0.01))]
    core_exponent: f64,

    /// How a well with a limited influence ends. One of the `WELL_EDGE_` constants.
    #[export(enum = (Smooth, Hump, Cliff))]
    well_edge: i64,

    /// Where it was when it last left a world, so that it can go on from there.
    last_layout: Locked<Option<LastLayout>>,
    drags: Locked<DragHistory>,
}

#[methods]
impl<D: Dimension> GravityBody<D> {
    /// The well flattens out without ever pushing a ship away.
    #[constant]
    const WELL_EDGE_SMOOTH: WellEdge = WellEdge::Smooth;
    /// A wide fade rises into a rim, which pushes away the ships that are outside it.
    #[constant]
    const WELL_EDGE_HUMP: WellEdge = WellEdge::Hump;
    /// The pull keeps its full strength almost to the end, and then drops off.
    #[constant]
    const WELL_EDGE_CLIFF: WellEdge = WellEdge::Cliff;

    /// The global position of the centre at `time` on the field's clock, past or future.
    #[func]
    fn get_position_at(&self, time: f64) -> D::Vector {
        D::narrow(self.motion_at("get_position_at", Some(time)).position)
    }

    /// The velocity of the centre at `time` on the field's clock.
    #[func]
    fn get_velocity_at(&self, time: f64) -> D::Vector {
        D::narrow(self.motion_at("get_velocity_at", Some(time)).velocity)
    }

    /// The velocity of the centre now.
    #[func]
    fn get_velocity(&self) -> D::Vector {
        D::narrow(self.motion_at("get_velocity", None).velocity)
    }

    /// The velocity that the global `point` has if it is fixed to the turning body.
    #[func]
    fn get_surface_velocity(&self, point: D::Vector) -> D::Vector {
        D::narrow(self.surface_velocity(point))
    }

    /// The seconds that one orbit takes: 0 for a body with no orbit, and `INF` round a parent with
    /// no gravity.
    #[func]
    fn get_year_length(&self) -> f64 {
        self.ask_system("get_year_length", |now, body| {
            Ok(now.system().rail(body).map_or(0.0, Orbit::period))
        })
    }

    /// The distance from the centre at which the pull ends, whether chosen or automatic. It may be
    /// `INF`.
    #[func]
    fn get_effective_influence_radius(&self) -> f64 {
        self.ask_system("get_effective_influence_radius", |now, body| {
            Ok(now.system().well(body).range())
        })
    }

    /// The potential energy per unit of mass that this body alone gives the global `point`. It is
    /// zero beyond the influence radius. With unlimited influence and a `falloff` of 1 or less, it
    /// is zero at the surface.
    #[func]
    fn get_potential_at(&self, point: D::Vector) -> f64 {
        self.at_point("get_potential_at", point, Snapshot::potential_at)
    }

    /// The global positions of L1 to L5 of this body and its parent, now. L4 leads and L5 trails.
    /// Ships keep station there only in `MODE_SUMMED`. Empty with no parent.
    #[func]
    fn get_lagrange_points(&self) -> PackedArray<D::Vector> {
        let points =
            self.ask_system("get_lagrange_points", |now, body| Ok(now.lagrange_points(body)));
        let frame = self.frame();
        points.into_iter().flatten().map(|it| D::narrow(frame.point_in(it))).collect()
    }

    fn get_gm(&self) -> f64 {
        self.read(Body::gm)
    }

    fn set_gm(&self, gm: f64) {
        self.try_edit(|body| Ok(body.set_gm(gm)?));
    }
}

impl<D: Dimension> NodeKind<D> for GravityBody<D> {
    fn defaults() -> Body {
        if D::AXES == 2 { Body::new(100.0, 98.0) } else { Body::new(10.0, 9.8) }
    }

    fn validate(body: &Body) -> Result<(), OutOfRange> {
        body.validate()
    }

    fn add(&self, world: &mut World<D>) {
        world.add_celestial(self.handle(), self.settings(), self.last_layout.replace(None));
    }

    fn update(&self, world: &mut World<D>) {
        world.celestials().edit(self.id(), self.settings());
    }

    fn remove(world: &mut World<D>, node: Handle<D::Spatial>) {
        world.remove_celestial(node);
    }

    fn on_edit(&self, before: &Body) {
        // An update has the whole system built anew.
        if self.settings() != *before {
            self.publish();
        }
    }

    fn on_event(&self, event: NodeEvent) {
        let node = self.handle();
        match event {
            NodeEvent::LeavingWorld => {
                self.last_layout.replace(self.with_world(|it| it.remove_celestial(node)).flatten());
            }
            NodeEvent::SubtreeEntered => self.tell_world(|world| _ = world.resume_level(false)),
            NodeEvent::Moved => {
                if scene::in_editor() {
                    self.fit_orbit_to_position();
                }
                self.tell_world(move |world| world.celestials().follow_move(node));
            }
            _ => {}
        }
    }

    fn warnings(&self) -> Vec<String> {
        let warnings = self.with_world(|world| {
            let mut warnings = world.celestials().warning_messages(self.id());
            if !world.has_field() && !self.has_parent_body(world) && !self.is_scene_root() {
                let field = format!("CozyGravityField{}D", D::AXES);
                warnings.push(format!(
                    "Nothing moves or pulls without a field. Add a {field} to the scene."
                ));
            }
            warnings
        });
        warnings.unwrap_or_default()
    }

    fn is_unused(&self, body: &Body, property: &str) -> bool {
        let has_parent = || self.with_world(|world| self.has_parent_body(world));
        match property {
            "day_length" | "axial_tilt" => body.tidally_locked,
            "orbit_phase" if body.orbit_radius == 0.0 => true,
            "start_velocity" => has_parent() == Some(true),
            name if name.starts_with("orbit_") || name == "binary" => {
                has_parent() == Some(false) && !self.is_scene_root()
            }
            _ => false,
        }
    }
}

impl<D: Dimension> GravityBody<D> {
    /// Answers a call of `method` from the system and this body's index in it.
    fn ask_system<R: Default>(
        &self,
        method: &str,
        question: impl FnOnce(&Snapshot, usize) -> Result<R, OutOfRange>,
    ) -> R {
        let answer = self.try_ask(method, |world| {
            let body = world
                .registry()
                .index_of(self.id())
                .ok_or("The world had no room for this body.")?;
            question(world.celestials().present(), body).map_err(String::from)
        });
        answer.unwrap_or_default()
    }

    /// Its motion in global coordinates, at `time` or now.
    fn motion_at(&self, method: &str, time: Option<f64>) -> Motion {
        let reached = |world: &mut World<D>| match time {
            Some(time) => world
                .celestials()
                .check_reach(Limits::TIME.check("time", time)?)
                .map(|()| world.celestials().frame_at(time)),
            None => Ok(world.celestials().frame()),
        };
        let motion = |frame: Frame| {
            self.ask_system(method, |now, body| {
                Ok(frame.motion_in(
                    time.map_or(now.motions()[body], |time| now.system().motion_at(body, time)),
                ))
            })
        };
        self.try_ask(method, reached).map(motion).unwrap_or_default()
    }

    /// From the engine's coordinates to the system's.
    fn frame(&self) -> Frame {
        self.with_world(|world| world.celestials().frame()).unwrap_or_default()
    }

    /// Answers a `question` about the global `point`, which it gets in the system's coordinates.
    fn at_point<R: Default>(
        &self,
        method: &str,
        point: D::Vector,
        question: impl FnOnce(&Snapshot, usize, DVec3) -> R,
    ) -> R {
        let frame = self.frame();
        self.ask_system(method, |now, body| {
            Ok(question(
                now,
                body,
                frame.point_out(Limits::COORDINATE.check_each("point", D::widen(point))?),
            ))
        })
    }

    fn surface_velocity(&self, point: D::Vector) -> DVec3 {
        let frame = self.frame();
        self.at_point("get_surface_velocity", point, |now, body, at| {
            frame.frame_in(&Frame::ground(now, body)).velocity_at(frame.point_in(at))
        })
    }

    fn has_parent_body(&self, world: &World<D>) -> bool {
        let registry = world.registry();
        registry.index_of(self.id()).is_some_and(|body| registry[body].parent.is_some())
    }
}
