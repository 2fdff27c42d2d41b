//! `GravityBody2D` and `GravityBody3D`: one shared piece, its methods, and the two declarations.

mod api;
mod dragging;
mod nodes;

use cozy_physics_core::frame::Frame;
use cozy_physics_core::gravity::{Body, Snapshot, WellEdge};
use cozy_physics_core::orbit::Motion;
use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
pub use nodes::{GravityBody2D, GravityBody3D};

use super::celestials::Parting;
use crate::engine::{Dimension, Handle, Lifecycle, inspector, report, scene};
use crate::world::{Membership, World};

const WELL_EDGES: [(WellEdge, &str); 3] = [
    (WellEdge::Smooth, "WELL_EDGE_SMOOTH"),
    (WellEdge::Hump, "WELL_EDGE_HUMP"),
    (WellEdge::Cliff, "WELL_EDGE_CLIFF"),
];

/// All that a gravity body does, in either dimension.
struct Celestial<D: Dimension> {
    node: Handle<D::Spatial>,
    settings: Body,
    membership: Membership<D>,
    parting: Option<Parting>,
    origins: dragging::Origins,
}

impl<D: Dimension> Celestial<D> {
    fn new(node: &Gd<D::Spatial>, settings: Body) -> Self {
        let (membership, parting, origins) = Default::default();
        Self { node: Handle::of(node), settings, membership, parting, origins }
    }

    fn notify(&mut self, what: D::Notification) {
        let (node, settings) = (self.node, self.settings);
        match D::lifecycle(what) {
            Some(Lifecycle::EnteredWorld) => {
                self.leave();
                self.membership = Membership::of(node);
                let parting = self.parting.take();
                self.membership.tell(move |world| {
                    world.celestials.add(node, settings, world.clock.layout_time(), parting);
                });
            }
            Some(Lifecycle::LeftWorld) => self.leave(),
            Some(Lifecycle::Moved) => {
                if scene::in_editor() {
                    self.refit_rail();
                }
                self.membership.tell(move |world| world.celestials.follow_move(node))
            }
            Some(Lifecycle::Toggled) | None => {}
        }
    }

    fn leave(&mut self) {
        let (node, membership) = (self.node, std::mem::take(&mut self.membership));
        match membership.with(|world| world.celestials.remove(node)) {
            Some(parting) => self.parting = parting,
            None => membership.tell(move |world| _ = world.celestials.remove(node)),
        }
    }

    /// Applies `change` if the result is valid, and otherwise reports it and keeps what was.
    fn edit(&mut self, change: impl FnOnce(&mut Body) -> Result<(), String>) {
        let (node, mut settings) = (self.node.id(), self.settings);
        let checked =
            change(&mut settings).and_then(|()| settings.validate().map_err(String::from));
        if report::or_error(node, checked).is_none() || settings == self.settings {
            return;
        }
        if scene::in_editor() && Inapplicable::of(&settings) != Inapplicable::of(&self.settings) {
            inspector::refresh_properties(node);
        }
        self.settings = settings;
        self.membership.tell(move |world| world.celestials.edit(node, settings));
    }

    /// Answers a call of `method` from the system and this body's index in it.
    fn ask<R: Default>(
        &self,
        method: &str,
        question: impl FnOnce(&Snapshot, usize) -> Result<R, OutOfRange>,
    ) -> R {
        let answer = self.membership.ask(self.node.id(), method, |world| {
            let body = world
                .celestials
                .registry()
                .index_of(self.node.id())
                .ok_or("The world had no room for this body.")?;
            question(world.celestials.present(), body).map_err(String::from)
        });
        answer.unwrap_or_default()
    }

    /// As the engine is shown it at `time`, or now.
    fn motion_at(&self, method: &str, time: Option<f64>) -> Motion {
        let reached = |world: &mut World<D>| match time {
            Some(time) => world
                .celestials
                .check_reach(Limits::TIME.check("time", time)?)
                .map(|()| world.celestials.frame_at(time)),
            None => Ok(world.celestials.frame()),
        };
        let motion = |frame: Frame| {
            self.ask(method, |now, body| {
                Ok(frame.motion_in(
                    time.map_or(now.motions()[body], |time| now.system().motion_at(body, time)),
                ))
            })
        };
        self.membership.ask(self.node.id(), method, reached).map(motion).unwrap_or_default()
    }

    /// From the engine's coordinates to the system's.
    fn frame(&self) -> Frame {
        self.membership.with(|world| world.celestials.frame()).unwrap_or_default()
    }

    /// `question` is given the true point.
    fn at_point<R: Default>(
        &self,
        method: &str,
        point: D::Vector,
        question: impl FnOnce(&Snapshot, usize, DVec3) -> R,
    ) -> R {
        let frame = self.frame();
        self.ask(method, |now, body| {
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

    fn warnings(&self) -> PackedStringArray {
        let warnings = self.membership.with(|world| {
            let mut warnings = world.celestials.flaw_messages(self.node.id());
            // A scene that is only a solar system gets its field from the scene that it is put in.
            if !world.has_field() && self.has_no_body_above(world.celestials.registry()) && !self.is_scene_root() {
                warnings.push(format!("Nothing moves or pulls without a field. Add a CozyGravityField{}D to the scene.", D::AXES));
            }
            warnings
        });
        warnings.iter().flatten().map(GString::from).collect()
    }

    fn has_no_body_above(&self, registry: &super::registry::CelestialRegistry<D>) -> bool {
        registry.index_of(self.node.id()).is_none_or(|body| registry[body].parent.is_none())
    }

    fn is_scene_root(&self) -> bool {
        self.node.get().is_some_and(|node| node.upcast_ref::<Node>().get_owner().is_none())
    }

    fn hide_if_inapplicable(&self, property: &mut PropertyInfo) {
        if !scene::in_editor() {
            return;
        }
        let Inapplicable { phase, own_spin } = Inapplicable::of(&self.settings);
        let is_sun =
            || self.membership.with(|world| self.has_no_body_above(world.celestials.registry()));
        let hidden = match property.property_name.to_string().as_str() {
            "day_length" | "axial_tilt" => own_spin,
            "orbit_phase" if phase => true,
            "start_velocity" => is_sun() == Some(false),
            name if name.starts_with("orbit_") || name == "binary" => {
                is_sun() == Some(true) && !self.is_scene_root()
            }
            _ => false,
        };
        if hidden {
            inspector::hide(property);
        }
    }
}

/// The properties that other settings override.
#[derive(PartialEq)]
struct Inapplicable {
    phase: bool,
    own_spin: bool,
}

impl Inapplicable {
    fn of(settings: &Body) -> Self {
        Self { phase: settings.orbit_radius == 0.0, own_spin: settings.tidally_locked }
    }
}
