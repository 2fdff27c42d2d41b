//! The floating origin: choosing the frame that the engine is shown, and changing to it.

use cozy_physics_core::frame::{FollowSettings, FollowTarget, FrameAnchor, RigidState};
use cozy_physics_core::gravity::Dominance;
use glam::{DAffine3, DMat3, DQuat, DVec3};

use crate::{Bodies, Context, Engine, ShownState};

/// Within this many radii of a celestial body, a focus with no velocity hovers over its ground.
const HOVERS_WITHIN: f64 = 1.5;

/// What a field says about the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OriginSettings<Id> {
    /// The celestial body that is held at the origin.
    pub anchor: Option<Id>,
    /// Whether the anchor's spin is held too.
    pub anchor_rotates: bool,
    /// The node that the frame follows.
    pub focus: Option<Id>,
    /// How far the focus may stray from the origin.
    pub shift_distance: f64,
    /// Beyond this distance from the origin, bodies go on rails.
    pub far_distance: f64,
}

/// How far from the origin, and how fast, the engine is trusted with a body.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// In shown coordinates.
    pub distance: f64,
    /// In shown coordinates.
    pub speed: f64,
}

impl Reach {
    /// Whatever is far goes back to the physics engine once it is within this share of the reach.
    pub const RETURN_SHARE: f64 = 0.9;

    /// Whether a state in shown coordinates lies outside it.
    #[inline]
    pub(crate) fn excludes(self, shown: &RigidState) -> bool {
        !self.covers(shown.pose.translation, shown.velocity, 1.0)
    }

    /// Whether a shown position and velocity lie within this `share` of it.
    #[inline]
    pub fn covers(self, position: DVec3, velocity: DVec3, share: f64) -> bool {
        position.length_squared() <= (self.distance * share).powi(2)
            && velocity.length_squared() <= (self.speed * share).powi(2)
    }
}

/// The node that the frame follows.
#[derive(Clone, Copy, Debug)]
pub struct Focus {
    /// Its true position.
    pub position: DVec3,
    /// Its true velocity. A camera, for instance, has none.
    pub velocity: Option<DVec3>,
    /// Whether it stands on a celestial body, however high.
    pub has_landed: bool,
    /// Where its node is shown.
    pub shown_position: DVec3,
}

/// A change of frame that has been made.
#[derive(Clone, Debug)]
pub struct FrameShift<Id> {
    /// From the old shown coordinates to the new.
    pub shift: DAffine3,
    /// What is added to a velocity at the new origin.
    pub boost: DVec3,
    /// The frozen and disabled bodies, which have not been moved.
    pub unmoved: Vec<Id>,
}

/// Chooses the shown frame by a field's anchor or focus.
#[derive(Default)]
pub struct FloatingOrigin {
    is_anchor_pending: bool,
    /// The focus's dominance, and the count of renumberings that it is right for.
    dominance: (Dominance, u64),
}

impl FloatingOrigin {
    /// Says whether the field's anchor has yet to be applied.
    pub fn set_anchor_pending(&mut self, is_pending: bool) {
        self.is_anchor_pending = is_pending;
    }

    /// The anchor that keeps `focus` small and slow, unless the present one does.
    pub fn follow<E: Engine>(&mut self, focus: &Focus, cx: &mut Context<E>) -> Option<FrameAnchor> {
        let Focus { position, velocity, has_landed, .. } = *focus;
        (position + velocity.unwrap_or_default()).is_finite().then_some(())?;
        if self.dominance.1 != cx.ephemeris.renumberings() {
            self.dominance = (Dominance::default(), cx.ephemeris.renumberings());
        }
        let snapshot = cx.ephemeris.snapshot();
        cx.gravity.by_celestials(snapshot, position, &mut self.dominance.0);
        let body = self.dominance.0.body();
        let carried_velocity = |body: usize| {
            let (centre, radius) = (snapshot.motions()[body], snapshot.system().body(body).radius);
            let hovers = centre.position.distance(position) < HOVERS_WITHIN * radius;
            if hovers { snapshot.surface_velocity(body, position) } else { centre.velocity }
        };
        let velocity = velocity.or_else(|| body.map(carried_velocity)).unwrap_or_default();
        let distance = cx.field?.origin.shift_distance;
        let settings = FollowSettings { distance, top_speed: distance.min(cx.engine.max_speed()) };
        self.is_anchor_pending = false;
        let target = FollowTarget { position, velocity, body, has_landed };
        settings.next_anchor(snapshot, &cx.ephemeris.anchor(), &target)
    }

    /// Whether [`Self::hold`] may have a frame to give.
    pub fn is_due<E: Engine>(&self, cx: &Context<E>) -> bool {
        self.is_anchor_pending || has_lost_body(cx)
    }

    /// The anchor that the field asks for when it has no focus, unless that is the present one.
    pub fn hold<E: Engine>(&mut self, cx: &Context<E>) -> Option<FrameAnchor> {
        let settings = cx.field.filter(|_| self.is_due(cx))?.origin;
        let (snapshot, frame) = (cx.ephemeris.snapshot(), cx.ephemeris.frame());
        let anchor = match settings.anchor.and_then(|anchor| cx.ephemeris.index_of(anchor)) {
            Some(body) if settings.anchor_rotates => {
                FrameAnchor::on_ground(snapshot, body, frame.orientation, DVec3::ZERO)
            }
            Some(body) => FrameAnchor::at_centre(body),
            None if settings.anchor.is_none() && self.is_anchor_pending => FrameAnchor::default(),
            // The anchor has gone. The frame goes on as it was, but has no reason to turn or swerve.
            None => {
                let (origin, axes) = (frame.origin, frame.orientation);
                let swerves = [frame.spin, origin.acceleration] != [DVec3::ZERO; 2];
                return (has_lost_body(cx) && swerves).then(|| {
                    FrameAnchor::coasting(snapshot, None, axes, origin.position, origin.velocity)
                });
            }
        };
        self.is_anchor_pending = false;
        Some(anchor).filter(|&anchor| anchor != cx.ephemeris.anchor())
    }

    /// Changes the frame: every body that the engine moves is read in the old one, and written in
    /// the new. Those that have just leapt ahead under warp are left to [`crate::Rails::show`].
    ///
    /// With an `interpolated_step`, bodies are drawn as if they had come in the new frame.
    pub fn change_frame<E: Engine>(
        anchor: FrameAnchor,
        focus: Option<&Focus>,
        interpolated_step: Option<f64>,
        bodies: &mut Bodies<E>,
        cx: &mut Context<E>,
    ) -> FrameShift<E::Id> {
        let (old, new, lag) =
            (cx.ephemeris.frame(), anchor.frame(cx.ephemeris.snapshot()), cx.lag());
        let leapt = bodies.groups.leapt_members();
        let shift = match focus.filter(|_| !leapt.is_empty()) {
            // The leap has left the old frame far behind. What matters is where the focus was seen.
            Some(focus) => {
                DAffine3::from_translation(new.point_in(focus.position) - focus.shown_position)
            }
            None => new.pose_in(old.pose()),
        };
        let (mut moving, mut unmoved) = (Vec::new(), Vec::new());
        for (id, _) in bodies.iter().filter(|(id, it)| it.is_in_engine() && !leapt.contains(id)) {
            match bodies.shown_state(id, cx).filter(|_| leapt.is_empty()) {
                // What was only put in the scene is meant to be at rest, whatever the frame.
                Some(ShownState(state))
                    if state.velocity == DVec3::ZERO && bodies.is_unlaunched(id, cx) =>
                {
                    let at_rest = RigidState { pose: shift * state.pose, ..state };
                    moving.push((id, new.state_out(&at_rest, lag)));
                }
                Some(state) => moving.push((id, old.state_out(&state, lag))),
                None => unmoved.push(id),
            }
        }
        cx.ephemeris.set_anchor(anchor);
        bodies.sort_parents_first(&mut moving, cx.engine, |&(id, _)| id);
        let reach = cx.reach();
        for (id, stored) in moving {
            let shown = ShownState(new.state_in(&stored, lag));
            if reach.is_some_and(|reach| reach.excludes(&shown)) {
                bodies.put_stored_on_rails(id, stored, cx);
            } else {
                bodies.teleport(id, &shown, interpolated_step, cx.engine);
            }
        }
        let boost = new.vector_in(old.velocity_at(new.origin.position) - new.origin.velocity);
        FrameShift { shift, boost, unmoved }
    }
}

fn has_lost_body<E: Engine>(cx: &Context<E>) -> bool {
    cx.ephemeris.is_framed() && cx.ephemeris.anchor().body().is_none()
}

impl<E: Engine> Bodies<E> {
    /// As [`Self::write`]. With a `step`, the body is drawn as coming from where its velocities
    /// would have had it that long ago.
    pub(crate) fn teleport(
        &mut self,
        id: E::Id,
        state: &ShownState,
        step: Option<f64>,
        engine: &E,
    ) {
        if let Some(step) = step {
            let turn = DMat3::from_quat(DQuat::from_scaled_axis(state.spin * -step));
            let (basis, centre) =
                (turn * state.pose.matrix3, state.centre() - state.velocity * step);
            let pose = DAffine3::from_mat3_translation(basis, centre - basis * state.mass_centre);
            self.write(id, &ShownState(RigidState { pose, ..state.0 }), engine);
            self.handle(id).into_iter().for_each(|handle| engine.reset_interpolation(handle));
        }
        self.write(id, state, engine);
    }
}
