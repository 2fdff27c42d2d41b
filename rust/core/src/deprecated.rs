//! The names that version 0.1.0 released and that have since changed. Each forwards to its successor.
#![allow(missing_docs, reason = "each deprecation note names the documented successor")]

use glam::{DAffine3, DQuat, DVec2, DVec3, Vec3A};

use crate::{
    aero, belt, frame, gravity, internal, landing, n_body, orbit, prediction, relativity, stepping,
    surface,
};

pub mod aero_names {
    #[deprecated(note = "renamed to `RigidBody`")]
    pub type Body = crate::aero::RigidBody;
    #[deprecated(note = "renamed to `AeroOutput`")]
    pub type Verdict = crate::aero::AeroOutput;
    #[deprecated(note = "renamed to `FluidEnvironment`")]
    pub type Weather = crate::aero::FluidEnvironment;
    #[deprecated(note = "renamed to `FlightConditions`")]
    pub type Trial = crate::aero::FlightConditions;
    #[deprecated(note = "renamed to `StepLengths`")]
    pub type Steps = crate::aero::StepLengths;
    #[deprecated(note = "renamed to `WindZone`")]
    pub type Zone = crate::aero::WindZone;
    #[deprecated(note = "renamed to `WindZoneKind`")]
    pub type ZoneKind = crate::aero::WindZoneKind;
    #[deprecated(note = "renamed to `WavePlane`")]
    pub type Swell = crate::aero::WavePlane;
    #[deprecated(note = "renamed to `LeanController`")]
    pub type Lean = crate::aero::LeanController;
}

pub mod gravity_names {
    #[deprecated(note = "renamed to `SystemWarning`")]
    pub type Flaw = crate::gravity::SystemWarning;
    #[deprecated(note = "meant for the Godot extension only")]
    pub type WellProfile = crate::internal::WellProfile;
}

pub mod frame_names {
    #[deprecated(note = "renamed to `FrameAnchor`")]
    pub type Mooring = crate::frame::FrameAnchor;
    #[deprecated(note = "renamed to `FollowSettings`")]
    pub type Follow = crate::frame::FollowSettings;
    #[deprecated(note = "renamed to `FollowTarget`")]
    pub type Followed = crate::frame::FollowTarget;
}

pub mod landing_names {
    #[deprecated(note = "renamed to `RestConstraint`")]
    pub type Berth = crate::landing::RestConstraint;
    #[deprecated(note = "renamed to `SleepThresholds`")]
    pub type Calm = crate::landing::SleepThresholds;
    #[deprecated(note = "renamed to `RestStatus`")]
    pub type Carriage = crate::landing::RestStatus;
    #[deprecated(note = "renamed to `WalkerSettings`")]
    pub type Gait = crate::landing::WalkerSettings;
    #[deprecated(note = "meant for the Godot extension only")]
    pub type Conveyor = crate::internal::MovingGround;
}

pub mod n_body_names {
    #[deprecated(note = "renamed to `PointMass`")]
    pub type Particle = crate::n_body::PointMass;
}

pub mod orbit_names {
    #[deprecated(note = "renamed to `OsculatingElements`")]
    pub type Osculating = crate::orbit::OsculatingElements;
}

pub mod prediction_names {
    #[deprecated(note = "renamed to `PathEvent`")]
    pub type Event = crate::prediction::PathEvent;
    #[deprecated(note = "renamed to `PathEventKind`")]
    pub type EventKind = crate::prediction::PathEventKind;
    #[deprecated(note = "renamed to `ForceSampler`")]
    pub type Probe = crate::prediction::ForceSampler;
    #[deprecated(note = "renamed to `AimError`")]
    pub type Miss = crate::prediction::AimError;
    #[deprecated(note = "renamed to `TransferError`")]
    pub type NoTransfer = crate::prediction::TransferError;
    #[deprecated(note = "renamed to `InitialState`")]
    pub type Start = crate::prediction::InitialState;

    #[deprecated(note = "meant for the Godot extension only")]
    pub fn trace(
        span: std::ops::Range<f64>,
        knots: impl Iterator<Item = f64>,
        position_at: impl Fn(f64) -> glam::DVec3,
        tolerance: impl Fn([glam::DVec3; 2]) -> f64,
        points: &mut Vec<(f64, glam::DVec3)>,
    ) {
        crate::internal::trace(span, knots, position_at, tolerance, points);
    }
}

pub mod relativity_names {
    #[deprecated(note = "renamed to `InertialFrame`")]
    pub type Frame = crate::relativity::InertialFrame;
    #[deprecated(note = "renamed to `KinematicState`")]
    pub type Motion = crate::relativity::KinematicState;
    #[deprecated(note = "renamed to `ContactShape`")]
    pub type Form = crate::relativity::ContactShape;
    #[deprecated(note = "renamed to `ContactEventKind`")]
    pub type Incident = crate::relativity::ContactEventKind;
    #[deprecated(note = "renamed to `ContactEvent`")]
    pub type Notice = crate::relativity::ContactEvent;
    #[deprecated(note = "renamed to `BodyBatch`")]
    pub type Flights = crate::relativity::BodyBatch;
    #[deprecated(note = "renamed to `Observation`")]
    pub type Sighting = crate::relativity::Observation;
    #[deprecated(note = "meant for the Godot extension only")]
    pub type Subdivision = crate::internal::Subdivision;
}

pub mod stepping_names {
    #[deprecated(note = "renamed to `RoundingCompensation`")]
    pub type RoundingDebt = crate::stepping::RoundingCompensation;
}

pub mod surface_names {
    #[deprecated(note = "renamed to `PointState`")]
    pub type Particle = crate::surface::PointState;
    #[deprecated(note = "renamed to `LastStep`")]
    pub type Stride = crate::surface::LastStep;
    #[deprecated(note = "renamed to `GhostBody`")]
    pub type Guest = crate::surface::GhostBody;
    #[deprecated(note = "renamed to `ChunkRange`")]
    pub type Chunks = crate::surface::ChunkRange;
}

impl aero::Craft {
    #[deprecated(note = "renamed to `rebuild`")]
    pub fn refit(&mut self, body: &aero::RigidBody) {
        self.rebuild(body);
    }

    #[deprecated(note = "renamed to `reset_motion_history`")]
    pub fn forget_motion(&mut self) {
        self.reset_motion_history();
    }
}

impl aero::Hull {
    #[deprecated(note = "renamed to `rebuild`")]
    pub fn refit(
        &mut self,
        settings: &aero::HullSettings,
        solids: &[aero::Solid],
        pose: DAffine3,
        mass: f64,
        fluids: &aero::FluidEnvironment,
    ) {
        self.rebuild(settings, solids, pose, mass, fluids);
    }

    #[deprecated(note = "renamed to `wave_planes`")]
    pub fn swells(&mut self) -> impl Iterator<Item = (&aero::Solid, &mut aero::WavePlane)> {
        self.wave_planes()
    }
}

impl aero::RigidBody {
    #[deprecated(note = "renamed to `to_global`")]
    pub fn globalise(&self, point: DVec3) -> DVec3 {
        self.to_global(point)
    }
}

impl frame::FrameAnchor {
    #[deprecated(note = "renamed to `coasting`")]
    pub fn adrift(
        snapshot: &gravity::Snapshot,
        body: Option<usize>,
        orientation: DQuat,
        position: DVec3,
        velocity: DVec3,
    ) -> Self {
        Self::coasting(snapshot, body, orientation, position, velocity)
    }

    #[deprecated(note = "renamed to `detached`")]
    pub fn cast_off(&self, snapshot: &gravity::Snapshot) -> Self {
        self.detached(snapshot)
    }
}

impl frame::FollowSettings {
    #[deprecated(note = "renamed to `next_anchor`")]
    pub fn steer(
        &self,
        snapshot: &gravity::Snapshot,
        current: &frame::FrameAnchor,
        focus: &frame::FollowTarget,
    ) -> Option<frame::FrameAnchor> {
        self.next_anchor(snapshot, current, focus)
    }
}

impl frame::Frame {
    #[deprecated(note = "renamed to `translating`")]
    pub const fn riding(origin: orbit::Motion) -> Self {
        Self::translating(origin)
    }
}

impl frame::RigidState {
    #[deprecated(note = "renamed to `fits_f32`")]
    pub fn is_sound(&self) -> bool {
        self.fits_f32()
    }
}

impl gravity::System {
    #[deprecated(note = "renamed to `warnings`")]
    pub fn flaws(&self, index: usize) -> impl Iterator<Item = gravity::SystemWarning> + use<> {
        self.warnings(index)
    }
}

impl landing::RestConstraint {
    #[deprecated(note = "renamed to `contains`")]
    pub fn keeps(&self, state: &frame::RigidState, thresholds: landing::SleepThresholds) -> bool {
        self.contains(state, thresholds)
    }

    #[deprecated(note = "renamed to `count_still_check`")]
    pub fn look(&mut self, pose: DAffine3) {
        self.count_still_check(pose);
    }
}

impl landing::WalkerSettings {
    #[deprecated(note = "renamed to `horizontal_velocity`")]
    pub fn stride(&self, current: DVec3, wanted: DVec3, is_on_floor: bool, step: f64) -> DVec3 {
        self.horizontal_velocity(current, wanted, is_on_floor, step)
    }

    #[deprecated(note = "renamed to `upright_rotation`")]
    pub fn right(&self, own_up: DVec3, up: DVec3, roll_axis: DVec3, step: f64) -> DQuat {
        self.upright_rotation(own_up, up, roll_axis, step)
    }

    #[deprecated(note = "renamed to `smoothed_camera_up`")]
    pub fn trail(&self, camera_up: DVec3, up: DVec3, roll_axis: DVec3, step: f64) -> DVec3 {
        self.smoothed_camera_up(camera_up, up, roll_axis, step)
    }
}

impl n_body::History {
    #[deprecated(note = "renamed to `cached_duration`")]
    pub fn memory(&self) -> f64 {
        self.cached_duration()
    }

    #[deprecated(note = "renamed to `cost_per_second`")]
    pub fn effort(&self) -> f64 {
        self.cost_per_second()
    }
}

impl prediction::Forecast {
    #[deprecated(note = "renamed to `extend_to`")]
    pub fn prolong(&mut self, end: f64) {
        self.extend_to(end);
    }
}

impl relativity::BodyBatch {
    #[deprecated(note = "renamed to `step`")]
    pub fn fly(&mut self) {
        self.step();
    }
}

impl relativity::Material {
    #[deprecated(note = "renamed to `max_stopped_speed`")]
    pub fn stops(&self, light: relativity::Light, depth: f64) -> f64 {
        self.max_stopped_speed(light, depth)
    }
}

impl relativity::Observation {
    #[deprecated(note = "renamed to `apparent`")]
    pub fn by_eye(
        light: relativity::Light,
        observer: &relativity::KinematicState,
        path: &relativity::Worldline,
        point: DVec3,
    ) -> Self {
        Self::apparent(light, observer, path, point)
    }

    #[deprecated(note = "renamed to `simultaneous`")]
    pub fn on_map(
        light: relativity::Light,
        observer: &relativity::KinematicState,
        path: &relativity::Worldline,
        point: DVec3,
    ) -> Self {
        Self::simultaneous(light, observer, path, point)
    }
}

impl relativity::Spacetime {
    #[deprecated(note = "renamed to `next_contact_event`")]
    pub fn next_notice(&mut self) -> Option<relativity::ContactEvent> {
        self.next_contact_event()
    }

    #[deprecated(note = "renamed to `set_contact_shape`")]
    pub fn set_form(&mut self, id: relativity::BodyId, shape: relativity::ContactShape) {
        self.set_contact_shape(id, shape);
    }
}

impl stepping::RoundingCompensation {
    #[deprecated(note = "renamed to `correction_velocity`")]
    pub fn haste(self) -> Vec3A {
        self.correction_velocity()
    }

    #[deprecated(note = "renamed to `update`")]
    pub fn settle(&mut self, from: Vec3A, to: Vec3A, velocity: Vec3A, step: f32) -> Option<Vec3A> {
        self.update(from, to, velocity, step)
    }
}

impl surface::Globe {
    #[deprecated(note = "renamed to `rotating_frame_kick`")]
    pub fn swirl(&self, velocity: DVec2, part: surface::PointState, step: f64) -> DVec2 {
        self.rotating_frame_kick(velocity, part, step)
    }
}

impl surface::Islands {
    #[deprecated(note = "renamed to `ghosts`")]
    pub fn guests(&self) -> &[surface::GhostBody] {
        self.ghosts()
    }
}

impl surface::Rect {
    #[deprecated(note = "renamed to `contains`")]
    pub fn holds(self, other: Self) -> bool {
        self.contains(other)
    }
}

impl surface::Relief {
    #[deprecated(note = "renamed to `max_height`")]
    pub fn summit(&self) -> f64 {
        self.max_height()
    }
}

impl belt::Belt {
    #[deprecated(note = "meant for the Godot extension only")]
    pub fn write_offsets(&self, rows: &mut [[f32; 4]], axes: usize) -> f32 {
        internal::write_belt_offsets(self, rows, axes)
    }
}

impl gravity::Well {
    #[deprecated(note = "meant for the Godot extension only")]
    pub fn profile(&self) -> internal::WellProfile {
        internal::well_profile(self)
    }
}
