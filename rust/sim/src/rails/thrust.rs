//! What engines and autopilots do to a group that is on rails.

use std::sync::Arc;

use cozy_physics_core::prediction::{Forces, InitialState, Thrust};
use glam::{DQuat, DVec3};

use super::{Path, Rails};
use crate::bodies::Transition;
use crate::{Bodies, Context, Engine, Regime, ground};

impl Rails {
    /// Has the group of `id`, far or under warp, go on from where it is under this `thrust`.
    pub fn set_thrust<E: Engine>(
        &mut self,
        id: E::Id,
        thrust: Option<Thrust>,
        bodies: &mut Bodies<E>,
        cx: &mut Context<E>,
    ) -> Option<()> {
        let thrust = thrust.map(|it| bodies.loaded_thrust(id, it, cx.engine));
        (!self.is_new_system(cx)).then_some(())?;
        let sampler = self.sampler(bodies, cx);
        let group = bodies.groups.group_mut(id)?;
        match (group.path.ground(), &mut group.path) {
            (_, Path::Coasting(coast)) if coast.horizon() >= group.time => {
                coast.set_thrust(sampler, group.time, thrust)
            }
            (Some(planet), _) => {
                let state = group.true_state(group.members.iter().find(|it| it.id == id)?);
                let (mut forces, planet) = (
                    Forces::new(Arc::clone(cx.ephemeris.system())),
                    cx.ephemeris.index_of(planet)?,
                );
                forces.thrust = Some(thrust?);
                ground::is_lifting(
                    &forces,
                    InitialState::new(group.time, state.centre(), state.velocity),
                    planet,
                )
                .then_some(())?;
                group.path = Path::Undecided(None);
                bodies.groups.split(id);
            }
            (None, path) => {
                *path = Path::Undecided(None);
                bodies.groups.split(id);
            }
        }
        Some(())
    }

    /// Whether the group of `id` is far or under warp, and is not on the ground.
    pub fn is_coasting<E: Engine>(id: E::Id, bodies: &mut Bodies<E>) -> bool {
        bodies.groups.group_mut(id).is_some_and(|it| matches!(it.path, Path::Coasting(_)))
    }

    /// Turns the group of `id`, far or under warp, about its centre of mass by a true `rotation`,
    /// and perhaps `stops` its spin.
    pub fn turn<E: Engine>(id: E::Id, rotation: DQuat, stops: bool, bodies: &mut Bodies<E>) {
        let Some(group) = bodies.groups.group_mut(id) else { return };
        group.frame.orientation = (rotation * group.frame.orientation).normalize();
        if stops {
            let spin =
                group.members.iter().find(|it| it.id == id).map_or(DVec3::ZERO, |it| it.state.spin);
            group.frame.spin = DVec3::ZERO;
            for member in &mut group.members {
                member.state.velocity -= spin.cross(member.state.centre());
                member.state.spin -= spin;
            }
        }
    }
}

impl<E: Engine> Bodies<E> {
    /// Frees a body that rests or is being held, since its engines push it. Says whether it has yet
    /// to be pulled.
    pub fn release(&mut self, id: E::Id, engine: &E) -> bool {
        let is_resting = self.regime(id) == Some(Regime::Resting);
        if self.rest_entry(id).is_some() {
            self.handle(id).inspect(|handle| engine.wake(handle));
            self.set_regime(id, Transition::Simulated { hold: None }, engine);
        }
        self.release_aboard(id, engine);
        is_resting
    }
}
