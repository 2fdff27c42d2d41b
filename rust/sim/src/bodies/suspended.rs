//! What a body's node does not show, kept while the node is out of the scene or is being copied.

use cozy_physics_core::frame::RigidState;
use glam::{DAffine3, DVec3};
use serde::{Deserialize, Serialize};

use super::{Bodies, CatchUp, Regime};
use crate::{Context, Engine, StepPhase, TrueState, is_same_place};

/// A body's regime at one time of the clock, and what the table knew of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Suspended<Id> {
    /// It was pulled at this shown position.
    Simulated(DVec3),
    /// It had settled on a celestial body, at this pose in the ground's coordinates.
    Settled(Id, DAffine3),
    /// It was on rails, perhaps on the ground of a celestial body.
    OnRails(TrueState, Option<Id>),
}

impl<Id> Suspended<Id> {
    /// The same record with its celestial body renamed. None if that has no new name.
    pub fn renamed<New>(self, rename: impl Fn(Id) -> Option<New>) -> Option<Suspended<New>> {
        Some(match self {
            Self::Simulated(origin) => Suspended::Simulated(origin),
            Self::Settled(planet, pose) => Suspended::Settled(rename(planet)?, pose),
            Self::OnRails(state, ground) => Suspended::OnRails(state, ground.and_then(rename)),
        })
    }
}

impl<E: Engine> Bodies<E> {
    /// None if the body's node shows all that there is to know.
    pub fn suspended(&self, id: E::Id) -> Option<Suspended<E::Id>> {
        let body = self.entries.get(&id)?;
        match (body.regime, self.ground_of(id)) {
            (Regime::OnSurface, _) => None,
            (Regime::OnRails, ground) => {
                Some(Suspended::OnRails(self.groups.state_of(id)?, ground))
            }
            (_, Some(planet)) => {
                Some(Suspended::Settled(planet, self.rest_entry(id)?.constraint.pose()))
            }
            _ => {
                let launched_from = self.catch_ups.get(&id).map(|it| it.origin);
                let pulled_at =
                    self.last_pull(id).filter(|it| it.is_queued).map(|it| it.origin.into());
                launched_from.or(pulled_at).map(Suspended::Simulated)
            }
        }
    }

    /// Lets a body that has been added again go on as it was. Gives none, and does nothing, if its
    /// node is somewhere else: the game has then put it there.
    pub fn resume(
        &mut self,
        id: E::Id,
        suspended: Suspended<E::Id>,
        cx: &mut Context<E>,
    ) -> Option<()> {
        let body = self.entries.get_mut(&id).filter(|body| body.regime == Regime::Simulated)?;
        (!body.is_launched && !cx.engine.is_frozen(&body.handle)).then_some(())?;
        let shown = cx.engine.node_state(&body.handle)?;
        let origin = shown.pose.translation;
        match suspended {
            Suspended::Simulated(pulled_at) => {
                // A new parent's transform rounds the position once more.
                (origin.distance(pulled_at) <= 1e-3 || is_same_place(origin, pulled_at))
                    .then_some(())?;
                body.is_launched = true;
                // Leaving the scene has undone the last step's move, but not its change of velocity.
                if matches!(cx.phase(), StepPhase::Stepped | StepPhase::Synced) {
                    let (step, server_position, kick) = (cx.clock.lead(), origin, DVec3::ZERO);
                    let turn = shown.spin * step;
                    self.set_catch_up(
                        id,
                        Some(CatchUp {
                            origin,
                            server_position,
                            kick,
                            turn,
                            step,
                            is_in_group: false,
                        }),
                    );
                }
            }
            Suspended::Settled(planet, pose) => {
                let planet = cx.ephemeris.index_of(planet)?;
                let (ground, lag) = (cx.ephemeris.shown_ground(Some(planet), 0.0), cx.lag());
                let (own, gravity) = (
                    ground.state_in(&shown, lag),
                    cx.ephemeris.system().body(planet).surface_gravity,
                );
                crate::resting::RestEntry::<E::Id>::is_near(pose, &own, gravity, origin.length())
                    .then_some(())?;
                self.place_on_ground(id, planet, pose, cx).ok()?;
            }
            Suspended::OnRails(state, ground) => {
                let RigidState { pose, velocity, .. } = cx.ephemeris.frame().state_in(&state, 0.0);
                // The stored velocity is half a step's acceleration away from the path's.
                let is_as_fast =
                    shown.velocity.distance(velocity) <= 1.0 + 1e-2 * velocity.length();
                (is_same_place(origin, pose.translation) && is_as_fast).then_some(())?;
                self.put_on_rails(id, state, ground, cx);
            }
        }
        Some(())
    }
}
