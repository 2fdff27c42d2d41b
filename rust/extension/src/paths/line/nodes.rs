//! The two lines as the inspector shows them, each with its own units.

use super::{Line, Style};
use crate::gravity::{GravityBody2D, GravityBody3D};
use crate::paths::plan::{CozyFlightPlan2D, CozyFlightPlan3D};
use crate::paths::{CozyTrajectory2D, CozyTrajectory3D};
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;

use crate::engine::{D2, D3, Dimension};
use crate::member::Member;

/// Draws where the ship or the gravity body above it will go.
///
/// The line is smooth and of the same width at any zoom. A ship's path is worked out anew only when
/// the ship leaves it. Rings mark the apoapsis and burns, a dot the periapsis, a diamond a
/// hand-over, and a triangle an impact.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct TrajectoryLine2D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D2, Style>,
    #[init(val = Line::new::<D2 >(&base.to_init_gd().upcast()))]
    line: Line,
    flight_plan: Option<Gd<CozyFlightPlan2D>>,
    base: Base<Node2D>,

    /// How far ahead it shows.
    #[export(range = (0.0, 3600.0, 0.1, or_greater, suffix = "s"))]
    #[var(get, set)]
    duration: PhantomVar<f64>,

    /// The body that the path is seen from, and drawn round. Null is a ship's dominant body, or a
    /// body's parent.
    #[export]
    #[var(get, set)]
    relative_to: PhantomVar<Option<Gd<GravityBody2D>>>,

    /// A flight plan whose burns bend the line.
    #[var(get, set)]
    plan: PhantomVar<Option<Gd<CozyFlightPlan2D>>>,

    /// Its width on the screen.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "px"))]
    #[var(get, set)]
    width: PhantomVar<f64>,

    /// Its colour, which fades toward the far end.
    #[export]
    #[var(get, set)]
    color: PhantomVar<Color>,

    /// Whether it marks the events of a ship's path.
    #[export]
    #[var(get, set)]
    show_events: PhantomVar<bool>,

    /// What it may spend on prediction in one frame. A longer path takes several frames.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "ms"))]
    #[var(get, set)]
    time_budget: PhantomVar<f64>,
}

super::api::bind_members!(
    TrajectoryLine2D,
    D2,
    Vector2,
    GravityBody2D,
    CozyTrajectory2D,
    CozyFlightPlan2D
);

#[godot_api]
impl INode2D for TrajectoryLine2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.member.notify(what);
        if what == CanvasItemNotification::INTERNAL_PROCESS {
            let burns = self.flight_plan.as_ref().map(|it| it.bind().plan.burns.clone());
            self.line.update(&self.member, &burns.unwrap_or_default());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        Line::warnings(&self.member)
    }
}

/// Draws where the ship or the gravity body above it will go.
///
/// The line is smooth and of the same width at any zoom. A ship's path is worked out anew only when
/// the ship leaves it. Rings mark the apoapsis and burns, a dot the periapsis, a diamond a
/// hand-over, and a triangle an impact.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct TrajectoryLine3D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D3, Style>,
    #[init(val = Line::new::<D3 >(&base.to_init_gd().upcast()))]
    line: Line,
    flight_plan: Option<Gd<CozyFlightPlan3D>>,
    base: Base<Node3D>,

    /// How far ahead it shows.
    #[export(range = (0.0, 3600.0, 0.1, or_greater, suffix = "s"))]
    #[var(get, set)]
    duration: PhantomVar<f64>,

    /// The body that the path is seen from, and drawn round. Null is a ship's dominant body, or a
    /// body's parent.
    #[export]
    #[var(get, set)]
    relative_to: PhantomVar<Option<Gd<GravityBody3D>>>,

    /// A flight plan whose burns bend the line.
    #[var(get, set)]
    plan: PhantomVar<Option<Gd<CozyFlightPlan3D>>>,

    /// Its width on the screen.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "px"))]
    #[var(get, set)]
    width: PhantomVar<f64>,

    /// Its colour, which fades toward the far end.
    #[export]
    #[var(get, set)]
    color: PhantomVar<Color>,

    /// Whether it marks the events of a ship's path.
    #[export]
    #[var(get, set)]
    show_events: PhantomVar<bool>,

    /// What it may spend on prediction in one frame. A longer path takes several frames.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "ms"))]
    #[var(get, set)]
    time_budget: PhantomVar<f64>,
}

super::api::bind_members!(
    TrajectoryLine3D,
    D3,
    Vector3,
    GravityBody3D,
    CozyTrajectory3D,
    CozyFlightPlan3D
);

#[godot_api]
impl INode3D for TrajectoryLine3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.member.notify(what);
        if what == Node3DNotification::INTERNAL_PROCESS {
            let burns = self.flight_plan.as_ref().map(|it| it.bind().plan.burns.clone());
            self.line.update(&self.member, &burns.unwrap_or_default());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        Line::warnings(&self.member)
    }
}
