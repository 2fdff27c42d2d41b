//! `CozyParticleFrame2D` and `CozyParticleFrame3D`.

mod copy;

use copy::{Emitter, EmitterCopy};
use glam::{DAffine3, DMat3};
use godot::prelude::*;

use super::class::*;
use crate::engine::{Dimension, report, scene};
use crate::world::{ParticleReference, World};

/// The metres from its copy's origin at which an emitter gets a new copy, so that 32 bits will do.
const MOST_OFFSET: f64 = 4000.0;
/// On a round surface it also gets one once the ground has turned by this angle, so that particles fall down.
const MOST_LEAN: f64 = 0.15;
/// No more copies than these are kept for their last particles.
const MOST_COPIES: usize = 16;

/// Keeps the particles of the `GPUParticles{N}D` or `CPUParticles{N}D` above it where they belong,
/// under any anchor, focus or time warp.
///
/// Godot leaves particles in the engine's own coordinates, through which a ship may be moving fast,
/// and which a focus shifts. With this node, exhaust in space goes on with its ship, and smoke in
/// the air stays over the ground. It hides the emitter's own particles, and draws a copy that
/// follows the emitter's settings. In the editor it does nothing. An emitter on a `PlanetSurface2D` gets
/// one by itself.
#[class(settings = ParticleFrameSettings)]
pub struct CozyParticleFrame<D: Dimension> {
    /// What the particles stay with once they have left the emitter. One of the `FOLLOW_` constants.
    #[export(enum = (Auto, Ship, Ground))]
    follow: i64,

    state: Locked<State>,
}

#[derive(Clone, Copy, PartialEq)]
enum Follow {
    Auto,
    Ship,
    Ground,
}

#[derive(Clone, Copy)]
pub struct ParticleFrameSettings {
    follow: Follow,
}

#[derive(Default)]
struct State {
    reference: Option<ParticleReference>,
    /// The last one emits. Each has its pose in the frame of the reference.
    copies: Vec<(EmitterCopy, DAffine3)>,
    /// The emitter whose own particles are hidden.
    hidden: Option<InstanceId>,
    has_warned: bool,
}

#[methods]
impl<D: Dimension> CozyParticleFrame<D> {
    /// The ground where there is air, or where the emitter is low and slow. Elsewhere, the ship.
    #[constant]
    const FOLLOW_AUTO: Follow = Follow::Auto;
    /// They keep the emitter's velocity, and do not turn with it, as exhaust does in vacuum.
    #[constant]
    const FOLLOW_SHIP: Follow = Follow::Ship;
    /// They are left behind over the ground of the dominant body, as a trail of smoke is.
    #[constant]
    const FOLLOW_GROUND: Follow = Follow::Ground;
}

impl<D: Dimension> NodeKind<D> for CozyParticleFrame<D> {
    fn defaults() -> ParticleFrameSettings {
        ParticleFrameSettings { follow: Follow::Auto }
    }

    fn on_event(&self, event: NodeEvent) {
        match (event, self.node()) {
            (NodeEvent::EnteredTree, Some(mut node)) if !scene::in_editor() => {
                node.upcast_mut::<Node>().set_physics_process_internal(true);
            }
            // Once every script and walker has moved the emitter.
            (NodeEvent::PhysicsFrame, _) => self.later(|this| _ = this.follow_emitter()),
            (NodeEvent::LeavingTree, _) => self.stop(),
            _ => {}
        }
    }

    fn warnings(&self) -> Vec<String> {
        Vec::from_iter(self.emitter().err())
    }
}

impl<D: Dimension> CozyParticleFrame<D> {
    fn emitter(&self) -> Result<Emitter<D>, String> {
        Emitter::of(self.node().and_then(|node| node.upcast_ref::<Node>().get_parent()))
    }

    fn stop(&self) {
        let State { copies, hidden, .. } = self.state.with(|state| {
            std::mem::replace(state, State { has_warned: state.has_warned, ..State::default() })
        });
        copies.into_iter().for_each(|(copy, _)| copy.free());
        hidden.into_iter().for_each(copy::show_own_particles);
    }

    fn follow_emitter(&self) -> Option<()> {
        let node = self.node().filter(|it| it.upcast_ref::<Node>().is_inside_tree())?;
        let emitter = match self.emitter() {
            Ok(emitter) => emitter,
            Err(reason) => {
                self.stop();
                let has_warned = self.state.with(|it| std::mem::replace(&mut it.has_warned, true));
                return (!has_warned).then(|| report::warning(self.id(), reason));
            }
        };
        let mut state = self.state.replace(State::default());
        let frame = self.with_world(|world| {
            Some((
                self.update_reference(&mut state, emitter.node(), world)?,
                world.drawn_pose_of_emitter(emitter.node()),
            ))
        });
        if let Some((frame, emitter_pose)) = frame.flatten() {
            state.hidden = Some(emitter.hide_own_particles());
            state.update_copies(&emitter, frame, emitter_pose, &node.upcast());
        }
        // Adding a copy can run a script, which may have taken this node out of the tree.
        self.state.replace(state);
        self.space().is_none().then(|| self.stop())
    }

    /// Chooses the reference, and gives its shown pose.
    fn update_reference(
        &self,
        state: &mut State,
        emitter: &Gd<D::Spatial>,
        world: &mut World<D>,
    ) -> Option<DAffine3> {
        let (ground, is_left_behind) = world.ground_for_particles(emitter);
        let reference = match self.settings().follow {
            Follow::Auto if is_left_behind => ground,
            Follow::Ground => ground,
            Follow::Auto | Follow::Ship => ParticleReference::Emitter,
        };
        let new = world.frame_for_particles(reference, emitter)?;
        if let Some(old) = state.reference.replace(reference).filter(|&old| old != reference) {
            let old = world.frame_for_particles(old, emitter).unwrap_or(new);
            state.copies.iter_mut().for_each(|(_, pose)| *pose = new.pose_in(old.pose_out(*pose)));
        }
        Some(new.pose()).filter(DAffine3::is_finite)
    }
}

impl State {
    /// For a reference with the shown pose `frame`. A new copy goes under `parent`.
    fn update_copies<D: Dimension>(
        &mut self,
        emitter: &Emitter<D>,
        frame: DAffine3,
        (emitter_pose, turn): (DAffine3, DMat3),
        parent: &Gd<Node>,
    ) -> Option<()> {
        emitter_pose.is_finite().then_some(())?;
        let is_on_surface = matches!(self.reference, Some(ParticleReference::Surface(_)));
        let is_near = |(_, pose): &(_, DAffine3)| {
            (frame * *pose).translation.distance(emitter_pose.translation)
                < MOST_OFFSET * D::units_per_meter()
                && (!is_on_surface || (frame * *pose).x_axis.angle_between(turn.x_axis) < MOST_LEAN)
        };
        if !self.copies.last().is_some_and(is_near) {
            self.copies.last_mut().into_iter().for_each(|(copy, _)| copy.retire(emitter));
            let pose =
                frame.inverse() * DAffine3::from_mat3_translation(turn, emitter_pose.translation);
            self.copies.push((EmitterCopy::new(emitter, parent)?, pose));
        }
        let mut count = self.copies.len();
        self.copies.retain_mut(|(copy, pose)| {
            let is_kept = count <= MOST_COPIES && copy.show_at::<D>(frame * *pose).is_some();
            count -= 1;
            (!is_kept).then(|| copy.free()).is_none()
        });
        let (copy, pose) = self.copies.last_mut()?;
        copy.emit_from(emitter, (frame * *pose).inverse() * emitter_pose)
    }
}
