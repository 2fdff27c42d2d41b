//! Writing the poses of celestial bodies to their nodes.

use cozy_physics_core::frame::{Frame, FrameAnchor};
use cozy_physics_core::gravity::Snapshot;
use glam::{DAffine3, DMat3};

use super::{CelestialRegistry, CelestialSystem};
use crate::engine::fast_calls::{FastCalls, Placement};
use crate::engine::{Dimension, overrides, quiet};

/// A body's node is made top-level if its parent is this many times as far from the origin as it is.
const TOP_LEVEL_RATIO: f64 = 4.0;
/// In 2D, making a node top-level changes the order of drawing. So that waits until its parent is
/// this many pixels from the origin, where the rounding would show.
const TOP_LEVEL_PIXELS: f64 = 5e5;
/// How many bodies ahead a node is fetched into the cache.
const PREFETCH_AHEAD: usize = 2;

#[derive(Clone, Copy)]
pub enum ShowWhich {
    All,
    /// The bodies that move in the frame of this anchor. The snapshot then holds every body.
    Moving(FrameAnchor),
}

impl<D: Dimension> CelestialSystem<D> {
    /// Writes the nodes of the bodies that move, after the ephemeris has gone to another time.
    pub fn show_moving(&mut self) {
        self.show(ShowWhich::Moving(self.ephemeris.anchor()));
    }

    /// Writes every node, after a change of frame. With an `interpolated_step`, they are drawn as if
    /// they had come in the new frame.
    pub fn show_new_frame(&mut self, interpolated_step: Option<f64>) {
        self.update_top_levels();
        if let Some(step) = interpolated_step {
            let ephemeris = &self.ephemeris;
            let before = Snapshot::new(ephemeris.system().clone(), ephemeris.time() - step);
            let frame = ephemeris.is_framed().then(|| ephemeris.anchor().frame(&before));
            show(&mut self.registry, &before, frame, |body| body, ShowWhich::All);
            self.suns.iter().for_each(|&sun| quiet::reset_interpolation(self.registry.id_of(sun)));
        }
        self.show(ShowWhich::All);
    }

    pub(super) fn show(&mut self, which: ShowWhich) {
        self.rebuild_if_stale();
        let frame = self.ephemeris.is_framed().then(|| self.ephemeris.frame());
        show(&mut self.registry, self.ephemeris.snapshot(), frame, |body| body, which);
    }

    /// Whether the node of a `body` that stands still is nonetheless put back on every tick, because
    /// the node above it moves.
    pub fn is_rewritten(&self, body: usize) -> bool {
        let entry = &self.registry[body];
        D::AXES == 2 && self.ephemeris.is_framed() && entry.parent.is_some() && !entry.is_top_level
    }

    /// Makes top-level nodes of the bodies near the origin, whose global transforms would otherwise
    /// be rounded as coarsely as their distant parents' are. Says whether it changed any.
    pub(super) fn update_top_levels(&mut self) -> bool {
        let (ephemeris, origin) = (&self.ephemeris, self.ephemeris.frame().origin.position);
        let distance = |body: usize| ephemeris.snapshot().motions()[body].position.distance(origin);
        let least = if D::AXES == 2 { TOP_LEVEL_PIXELS } else { 0.0 };
        let mut has_changed = false;
        for body in 0..self.registry.len() {
            let entry = &mut self.registry[body];
            let is_anchor = D::AXES == 3 && ephemeris.anchor().body() == Some(body);
            let is_needed = |parent| {
                is_anchor || distance(parent) > least.max(TOP_LEVEL_RATIO * distance(body))
            };
            let is_wanted = ephemeris.is_framed()
                && (entry.is_top_level || entry.parent.is_some_and(is_needed));
            if is_wanted != entry.is_top_level
                && let Some(node) = entry.node.handle().get()
            {
                let property = overrides::top_level::<D>();
                if is_wanted {
                    property.set(&node, true)
                } else {
                    property.restore(&node)
                }
                quiet::reset_interpolation(node.instance_id());
                (entry.is_top_level, entry.is_direct_child, has_changed) = (is_wanted, false, true);
            }
        }
        has_changed
    }
}

/// Shows the members of `snapshot`, whose indices in the registry are given by `body_of`. `frame` is
/// the shown frame, unless that is the system's own.
pub fn show<D: Dimension>(
    registry: &mut CelestialRegistry<D>,
    snapshot: &Snapshot,
    frame: Option<Frame>,
    body_of: impl Fn(usize) -> usize,
    which: ShowWhich,
) {
    let (system, motions, calls) = (snapshot.system(), snapshot.motions(), FastCalls::<D>::get());
    let frame = frame.as_ref();
    for member in 0..system.len() {
        let (body, position) = (body_of(member), motions[member].position);
        let stands_alone = || registry[body].is_top_level || registry[body].parent.is_none();
        let stays = match (which, frame) {
            (ShowWhich::All, _) => false,
            (ShowWhich::Moving(anchor), Some(_)) => {
                anchor.holds_still(system, member) && stands_alone()
            }
            (ShowWhich::Moving(_), None) => !system.moves(member),
        };
        if stays {
            continue;
        }
        registry[body_of((member + PREFETCH_AHEAD).min(system.len() - 1))].node.prefetch();
        let mut basis = registry[body].layout.basis;
        if system.turns(member) {
            basis = DMat3::from_quat(system.spin_at(member, snapshot.time()).orientation) * basis;
        }
        let pose = DAffine3::from_mat3_translation(basis, position);
        let pose = frame.map_or(pose, |frame| frame.pose_in(pose));
        registry.show_pins(body, pose, &calls);
        let basis = pose.matrix3;
        registry[body].inverse_basis =
            if basis == DMat3::IDENTITY { Some(basis) } else { basis.try_inverse() };

        let Some(parent) = system.parent(member) else {
            calls.place_quietly(&registry[body].node, Placement::Global(pose));
            let rounded = calls.global_pose(registry.node(body));
            registry[body].last_shown = rounded.unwrap_or(pose).translation;
            continue;
        };
        // Under a parent of zero scale, no local transform gives that pose.
        let Some(inverse_basis) = registry[body_of(parent)].inverse_basis else { continue };
        // The user may turn a sun that stands still, and what is above it, without our knowing.
        let placement = if registry[body].is_direct_child && frame.is_none() && system.moves(parent)
        {
            let offset = position - motions[parent].position;
            Placement::Local(DAffine3::from_mat3_translation(
                inverse_basis * basis,
                inverse_basis * offset,
            ))
        } else {
            Placement::Global(pose)
        };
        calls.place_quietly(&registry[body].node, placement);
    }
}
