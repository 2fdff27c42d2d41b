//! What an observer sees, and what is simultaneous in the observer's frame.
//!
//! `relativity.gdshaderinc` does the same for each vertex.

use glam::DVec3;

use super::{Event, InertialFrame, KinematicState, Leg, Light, Worldline};

/// One point of a body or block, as an observer measures it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Observation {
    /// The event at which the point is observed, in the world's frame.
    pub event: Event,
    /// The position relative to the observer, in the observer's rest frame and along the world's
    /// axes.
    pub offset: DVec3,
    /// The proper time at that point.
    pub proper_time: f64,
    /// The Doppler factor: the observed frequency of its light over the emitted one.
    pub doppler: f64,
    /// The velocity in the observer's frame.
    pub velocity: DVec3,
}

impl Observation {
    /// The observation of a `point` of `path`, in its own axes, at the time when the light now seen
    /// left it.
    pub fn apparent(
        light: Light,
        observer: &KinematicState,
        path: &Worldline,
        point: DVec3,
    ) -> Self {
        let origin = path.retarded(light, observer.event());
        let source = Leg::coasting(carried(light, origin, point)).retarded(light, observer.event());
        Self::new(&light.frame(observer.proper_velocity), observer.event(), source)
    }

    /// The observation of a `point` of `path` at the present time of the observer's frame, as a map
    /// would show it.
    pub fn simultaneous(
        light: Light,
        observer: &KinematicState,
        path: &Worldline,
        point: DVec3,
    ) -> Self {
        let (frame, event) = (light.frame(observer.proper_velocity), observer.event());
        let source = carried(light, path.simultaneous(&frame, event), point);
        let pace = frame.to_rest(Event::new(1.0, light.frame(source.proper_velocity).velocity()));
        let lead = frame.to_rest(source.event() - event).time / pace.time.max(f64::EPSILON);
        Self::new(&frame, event, source.coasted_to(light, source.time - lead))
    }

    fn new(frame: &InertialFrame, eye: Event, source: KinematicState) -> Self {
        let offset = frame.to_rest(source.event() - eye).position;
        let relative = frame.relative(&frame.light.frame(source.proper_velocity));
        let receding = relative.proper_velocity.dot(offset.normalize_or_zero()) / frame.light.speed;
        Self {
            event: source.event(),
            offset,
            proper_time: source.proper_time,
            doppler: (relative.gamma + receding).max(0.5 / relative.gamma).recip(),
            velocity: relative.velocity(),
        }
    }
}

/// The motion of a `point` that rides on `origin`, with a clock that is synchronised with its own.
fn carried(light: Light, origin: KinematicState, point: DVec3) -> KinematicState {
    let arm =
        light.frame(origin.proper_velocity).to_world(Event::new(0.0, origin.rotation * point));
    let Event { time, position } = origin.event() + arm;
    KinematicState { time, position, ..origin }
}
