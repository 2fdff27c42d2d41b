//! What bodies and blocks do alike: they move, and have a clock.

use cozy_physics_core::relativity::{InertialFrame, Leg, Light, Mover, Spacetime};
use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;
use godot::prelude::*;

use crate::engine::{Handle, inspector, report, scene};
use crate::systems::relativity::{NodeEvent, Relativistic};
use crate::systems::relativity::{SharedSpacetime, SpacetimeSystem, is_rigid};

/// A node's motion: on its stage while it has one, and parked here while it has none.
pub struct Traveller<D: Relativistic> {
    pub node: Handle<D::Spatial>,
    seat: Option<(SharedSpacetime<D>, Mover)>,
    parked: Leg,
    /// A parked `velocity`, which waits for a speed of light to become a proper velocity.
    asked_velocity: Option<DVec3>,
    /// That of its last stage.
    light: Light,
}

impl<D: Relativistic> Traveller<D> {
    pub fn new(node: &Gd<D::Spatial>) -> Self {
        let (parked, light) = (Leg::default(), SpacetimeSystem::<D>::default_light());
        Self { node: Handle::of(node), seat: None, parked, asked_velocity: None, light }
    }

    /// `add` puts its counterpart into the core, if it is time to.
    pub fn notify(
        &mut self,
        node_event: Option<NodeEvent>,
        add: impl FnOnce(&mut Spacetime, Leg) -> Result<Mover, OutOfRange>,
    ) {
        match node_event {
            Some(NodeEvent::Entered | NodeEvent::Toggled) => {
                self.take_seat(node_event == Some(NodeEvent::Entered), add)
            }
            Some(NodeEvent::Left) => self.leave(),
            Some(NodeEvent::Moved) => _ = self.with(SpacetimeSystem::follow_move),
            _ => {}
        }
    }

    /// Runs `work` if it is on a stage.
    pub fn with<R>(&self, work: impl FnOnce(&mut SpacetimeSystem<D>, Mover) -> R) -> Option<R> {
        let (system, mover) = self.seat.as_ref()?;
        system.with(|system| work(system, *mover))
    }

    /// Answers a call of `method`, or reports why there is no answer.
    pub fn ask<R: Default>(
        &self,
        method: &str,
        work: impl FnOnce(&mut SpacetimeSystem<D>, Mover) -> Result<R, String>,
    ) -> R {
        let answer = self.with(work).unwrap_or_else(|| {
            Err(format!(
                "This node is in no running Spacetime{}D. Add it under one first.",
                D::AXES
            ))
        });
        let answer = answer.map_err(|reason| format!("{method}: {reason}"));
        report::or_error(self.node.id(), answer).unwrap_or_default()
    }

    pub fn leg(&self) -> Leg {
        self.with(|system, mover| system.core.leg(mover)).unwrap_or(self.parked)
    }

    pub fn frame(&self) -> InertialFrame {
        self.light().frame(self.leg().motion.proper_velocity)
    }

    pub fn light(&self) -> Light {
        self.with(|system, _| system.core.light()).unwrap_or(self.light)
    }

    /// Applies `change` if the result is valid, and otherwise reports it and keeps what was.
    pub fn edit(&mut self, change: impl FnOnce(&mut Leg)) {
        let (before, mut leg) = (self.leg(), self.leg());
        change(&mut leg);
        if report::or_error(self.node.id(), leg.validate()).is_none() {
            return;
        }
        let has_new_speed = leg.motion.proper_velocity != before.motion.proper_velocity;
        self.parked = leg;
        self.asked_velocity.take_if(|_| has_new_speed);
        self.with(|system, mover| {
            _ = system.core.edit(mover, |it| *it = leg);
            if let Some(mover_node) = system.mover_node(mover).filter(|_| has_new_speed) {
                mover_node.asked_velocity = None;
            }
            if leg.motion != before.motion {
                system.queue_pose(mover);
            }
        });
    }

    pub fn velocity(&self) -> DVec3 {
        self.asked_velocity().unwrap_or_else(|| self.frame().velocity())
    }

    pub fn set_velocity(&mut self, velocity: DVec3) {
        let checked = Limits::COORDINATE.check_each("velocity", velocity);
        if report::or_error(self.node.id(), checked).is_none() {
            return;
        }
        match self.light().frame_at(velocity) {
            Ok(frame) => self.edit(|leg| leg.motion.proper_velocity = frame.proper_velocity()),
            Err(_) if self.seat.is_none() => {}
            Err(refusal) => return report::error(self.node.id(), format!("velocity {refusal}")),
        }
        self.asked_velocity = Some(velocity);
        self.with(|system, mover| {
            if let Some(mover_node) =
                system.mover_node(mover).filter(|mover_node| mover_node.is_new)
            {
                mover_node.asked_velocity = Some(velocity);
            }
        });
        inspector::refresh_warnings(self.node.id());
    }

    pub fn boost(&mut self, velocity: DVec3) {
        let kick = self.ask("boost", |system, _| {
            let kick = system.core.light().frame_at(velocity);
            kick.map(Some).map_err(|refusal| format!("velocity {refusal}"))
        });
        if let Some(kick) = kick {
            self.edit(|leg| leg.motion = leg.motion.boosted(&kick));
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        let Some(node) = self.node.get() else { return Vec::new() };
        if SharedSpacetime::<D>::above(node.upcast_ref()).is_none() {
            return vec![SharedSpacetime::<D>::missing_message()];
        }
        let too_fast = self.asked_velocity().and_then(|it| self.light().frame_at(it).err());
        let is_scaled = scene::in_editor() && !is_rigid(D::global_pose(&node).matrix3);
        let scaled =
            is_scaled.then(|| "Its scale is reset in the game. Scale its children instead.".into());
        too_fast.map(|refusal| format!("velocity {refusal}")).into_iter().chain(scaled).collect()
    }

    fn asked_velocity(&self) -> Option<DVec3> {
        self.with(|system, mover| system.mover_node(mover)?.asked_velocity)
            .unwrap_or(self.asked_velocity)
    }

    /// A disabled node sits out, unless its whole spacetime is disabled and so merely stands still.
    fn take_seat(
        &mut self,
        has_just_entered: bool,
        add: impl FnOnce(&mut Spacetime, Leg) -> Result<Mover, OutOfRange>,
    ) {
        let Some(mut node) = self.node.get() else { return };
        let Some(shared) = SharedSpacetime::<D>::above(node.upcast_ref()) else {
            if has_just_entered && !scene::in_editor() {
                report::warning(self.node.id(), SharedSpacetime::<D>::missing_message());
            }
            return;
        };
        let root = shared.with(|system| system.node.get()).flatten();
        let is_running = root.is_some_and(|root| !scene::is_disabled(root.upcast_ref()));
        if is_running && scene::is_disabled(node.upcast_ref()) {
            return self.leave();
        }
        if self.seat.is_some() || !node.upcast_ref::<Node>().is_inside_tree() {
            return;
        }
        let mover = shared.with(|system| {
            let mut leg = self.parked;
            if let Some(asked) = self.asked_velocity {
                let frame = system.core.light().frame_at(asked);
                leg.motion.proper_velocity = frame.map_or(DVec3::ZERO, |it| it.proper_velocity());
            }
            let mover = system.add(&node, leg, add)?;
            self.asked_velocity.inspect(|&asked| system.start_at(mover, asked));
            Some(mover)
        });
        self.seat = mover.flatten().map(|mover| (shared, mover));
        D::notify_local_moves(&mut node, true);
    }

    fn leave(&mut self) {
        (self.parked, self.light, self.asked_velocity) =
            (self.leg(), self.light(), self.asked_velocity());
        self.with(SpacetimeSystem::remove);
        self.seat = None;
    }
}

/// Gives a class that has a `member.traveller` the members that bodies and blocks share, and then
/// its own `settings` and `items`.
macro_rules! bind_motion {
    ($class:ident, $dimension:ty, $vector:ident, $rotation:ident [$($settings:tt)*] $($items:tt)*) => {
        $crate::member::bind_settings! {
            $class [$($settings)*]
            $($items)*

            /// The Lorentz factor: how many times slower its clock runs than the world's, and how
            /// many times shorter it is along its motion.
            #[func]
            fn get_gamma(&self) -> f64 {
                self.member.traveller.frame().gamma()
            }

            /// How it is turned in its own rest frame. Its node's transform has the contraction in
            /// it as well.
            #[func]
            fn get_rest_rotation(&self) -> $rotation {
                <$dimension>::show_rotation(self.member.traveller.leg().motion.rotation)
            }

            /// Turns it to `rotation` in its own rest frame. It must be in a spacetime.
            #[func]
            fn set_rest_rotation(&mut self, rotation: $rotation) {
                if self.member.traveller.ask("set_rest_rotation", |_, _| Ok(true)) {
                    let rotation = <$dimension>::take_rotation(rotation).normalize();
                    self.member.traveller.edit(|leg| leg.motion.rotation = rotation);
                }
            }

            /// Jumps to `velocity` as measured in its present frame, along its own axes. Boosts in
            /// different directions also turn it: the Wigner rotation.
            #[func]
            fn boost(&mut self, velocity: $vector) {
                self.member.traveller.boost(<$dimension>::widen(velocity));
            }

            #[func]
            fn get_velocity(&self) -> $vector {
                <$dimension>::narrow(self.member.traveller.velocity())
            }

            #[func]
            fn set_velocity(&mut self, value: $vector) {
                self.member.traveller.set_velocity(<$dimension>::widen(value));
            }

            #[func]
            fn get_proper_velocity(&self) -> $vector {
                <$dimension>::narrow(self.member.traveller.leg().motion.proper_velocity)
            }

            #[func]
            fn set_proper_velocity(&mut self, value: $vector) {
                let value = <$dimension>::widen(value);
                self.member.traveller.edit(|leg| leg.motion.proper_velocity = value);
            }

            #[func]
            fn get_thrust(&self) -> $vector {
                <$dimension>::narrow(self.member.traveller.leg().thrust)
            }

            #[func]
            fn set_thrust(&mut self, value: $vector) {
                self.member.traveller.edit(|leg| leg.thrust = <$dimension>::widen(value));
            }

            #[func]
            fn get_proper_time(&self) -> f64 {
                self.member.traveller.leg().motion.proper_time
            }

            #[func]
            fn set_proper_time(&mut self, value: f64) {
                self.member.traveller.edit(|leg| leg.motion.proper_time = value);
            }
        }
    };
}
pub(super) use bind_motion;
