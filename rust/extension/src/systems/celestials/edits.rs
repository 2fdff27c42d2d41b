//! Bodies that are added, removed, edited or moved by the user. Their nodes follow at once.

use cozy_physics_core::frame::FrameAnchor;
use cozy_physics_core::gravity::{Body, Snapshot};
use cozy_physics_core::orbit::Orbit;
use glam::{DAffine3, DMat3, DVec3};
use godot::prelude::*;

use super::CelestialSystem;
use super::registry::{Arrival, CelestialEntry, Layout};
use super::show::{ShowWhich, show};
use crate::engine::fast_calls::{FastCalls, Placement, Watched};
use crate::engine::{Dimension, Handle, inspector, overrides, report, scene};

/// Under n-body motion any edit moves all bodies. With more than these, their nodes wait for the next tick.
const FEW_N_BODIES: usize = 64;

/// What a body remembers while it is out of the tree, where its transform still holds our writes.
#[derive(Clone, Copy)]
pub struct LastLayout {
    layout: Layout,
    parent: Option<InstanceId>,
    local_pose: DAffine3,
}

impl<D: Dimension> CelestialSystem<D> {
    /// Takes in a body whose position stands for the moment `time`.
    pub fn add(
        &mut self,
        node: Handle<D::Spatial>,
        settings: Body,
        time: f64,
        last: Option<LastLayout>,
    ) {
        let Some(mut spatial) = node.get() else { return };
        // A level that was set aside can be taken back while this body is on its way to a new parent.
        let last = self.remove(node).or(last);
        let local_pose = D::local_pose(&spatial);
        overrides::top_level::<D>().restore(&spatial);
        let parent = self.registry.body_above(spatial.upcast_ref());
        let pose = self.pose_from_parent(&spatial, parent, DMat3::IDENTITY);
        let mut layout = report::or_error(node.id(), Layout::new(pose, time)).unwrap_or_default();
        if let Some(last) = last.filter(|last| last.local_pose == local_pose) {
            let is_same_parent = last.parent == parent.map(|parent| self.registry.id_of(parent));
            layout = if is_same_parent {
                last.layout
            } else {
                Layout { basis: last.layout.basis, ..layout }
            };
        }
        let entry = CelestialEntry {
            node: Watched::of(&spatial),
            settings,
            parent,
            layout,
            arrival: Arrival { local_pose, time, frame: self.ephemeris.frame().pose() },
            last_shown: D::global_pose(&spatial).translation,
            is_direct_child: self.is_direct_child(&spatial, parent),
            is_top_level: false,
            inverse_basis: None,
            reported_warnings: 0,
            pins: Default::default(),
        };
        if let Some(body) = report::or_error(node.id(), self.registry.add(entry)) {
            D::notify_local_moves(&mut spatial, true);
            self.show_affected(body);
        }
    }

    /// Removes a body, and any that are still under it.
    pub fn remove(&mut self, node: Handle<D::Spatial>) -> Option<LastLayout> {
        let body = self.registry.index_of(node.id())?;
        if self.before_removals.is_none() && !scene::in_editor() {
            self.before_removals = Some(self.running_state());
        }
        let CelestialEntry { layout, parent, settings, .. } = self.registry[body];
        let parent_node = parent.map(|parent| self.registry.id_of(parent));
        if self.carries_anchor(body) {
            self.rebuild_if_stale();
            self.ephemeris.detach_anchor();
        }
        self.registry.remove(body);
        if self.registry.len() == 0 {
            self.ephemeris.set_anchor(FrameAnchor::default());
        }
        self.is_stale = true;
        if let Some(parent) = parent.filter(|_| settings.binary) {
            self.show_affected(parent);
        }
        Some(LastLayout { layout, parent: parent_node, local_pose: D::local_pose(&node.get()?) })
    }

    pub fn edit(&mut self, node: InstanceId, settings: Body) {
        let Some(body) = self.registry.index_of(node) else { return };
        let CelestialEntry { settings: before, parent, .. } = self.registry[body];
        if let Some(parent) =
            parent.filter(|_| settings.orbit_radius == 0.0 && before.orbit_radius != 0.0)
        {
            let shown = self.pose_of(body).0 - self.pose_of(parent).0;
            if let Ok(layout) =
                Layout::new(DAffine3::from_translation(shown), self.ephemeris.time())
            {
                self.registry[body].layout =
                    Layout { basis: self.registry[body].layout.basis, ..layout };
            }
        }
        self.registry[body].settings = settings;
        if start_of(&before) != start_of(&settings) {
            self.restart(body);
        }
        self.show_affected(parent.filter(|_| before.binary).unwrap_or(body));
    }

    /// Follows a transform that the user has set: the body is to be there, and turned so, now.
    pub fn follow_move(&mut self, node: Handle<D::Spatial>) {
        let (Some(body), Some(spatial)) = (self.registry.index_of(node.id()), node.get()) else {
            return;
        };
        let parent = self.registry[body].parent;
        self.registry[body].is_direct_child = self.is_direct_child(&spatial, parent);
        let (ours, turn) = self.pose_of(body);
        let (parents, parent_turn) =
            parent.map_or((DVec3::ZERO, DMat3::IDENTITY), |it| self.pose_of(it));
        let mut pose = self.pose_from_parent(&spatial, parent, parent_turn);
        pose.matrix3 = turn.transpose() * pose.matrix3;
        if let Some(layout) = report::or_error(node.id(), Layout::new(pose, self.ephemeris.time()))
        {
            // A turn alone must not refit the rail to a position that has been rounded to 32 bits.
            let rounding = 1e-6
                * [ours, parents]
                    .map(|it| self.ephemeris.frame().point_in(it).length())
                    .iter()
                    .sum::<f64>();
            let stayed = layout.position.distance(ours - parents) <= rounding;
            let before = self.registry[body].layout;
            let keeps_place = stayed && !scene::in_editor();
            if !keeps_place {
                self.restart(body);
            }
            self.registry[body].layout =
                if keeps_place { Layout { basis: layout.basis, ..before } } else { layout };
            self.registry[body].last_shown = D::global_pose(&spatial).translation;
        }
        self.show_affected(body);
    }

    fn is_direct_child(&self, node: &Gd<D::Spatial>, parent: Option<usize>) -> bool {
        let carrier = scene::carriers::<D>(node).next().map(|(carrier, _)| Handle::of(&carrier));
        carrier.is_some() && carrier == parent.map(|parent| self.registry.node(parent))
    }

    /// The pose of `node` in world axes, from the centre of `parent` if that is turned by `turn`.
    fn pose_from_parent(
        &self,
        node: &Gd<D::Spatial>,
        parent: Option<usize>,
        turn: DMat3,
    ) -> DAffine3 {
        let true_pose = || self.ephemeris.frame().pose_out(D::global_pose(node));
        let Some(parent) = parent else { return true_pose() };
        let (parent_node, parent_rest) =
            (self.registry.node(parent), self.registry[parent].layout.basis);
        // Local transforms keep their precision however far from the origin the parent is.
        match scene::carriers::<D>(node).find(|(carrier, _)| Handle::of(carrier) == parent_node) {
            Some((_, local)) => DAffine3::from_mat3(turn * parent_rest) * local,
            None => DAffine3::from_translation(-self.pose_of(parent).0) * true_pose(),
        }
    }

    /// Where a body belongs now, and the turn that spin and tilt give its node.
    fn pose_of(&self, body: usize) -> (DVec3, DMat3) {
        let affected = self.registry.affected_by(body);
        let (system, member) =
            (self.system_of(&affected), affected.partition_point(|&it| it < body));
        let spin = DMat3::from_quat(system.spin_at(member, self.ephemeris.time()).orientation);
        let free = self
            .n_body
            .as_ref()
            .and_then(|it| it.motion_of(self.registry.id_of(body), self.ephemeris.time()));
        let position =
            free.unwrap_or_else(|| system.motion_at(member, self.ephemeris.time())).position;
        (position, if scene::in_editor() { DMat3::IDENTITY } else { spin })
    }

    /// Whether the anchor's body is `body`, or is under it.
    fn carries_anchor(&self, body: usize) -> bool {
        let anchor = self.ephemeris.anchor_body().and_then(|anchor| self.registry.index_of(anchor));
        std::iter::successors(anchor, |&it| self.registry[it].parent).any(|it| it == body)
    }

    /// Shows an edited `body`, and those that its edit has moved.
    fn show_affected(&mut self, body: usize) {
        self.is_stale = true;
        self.ephemeris.note_jump();
        let (affected, calls) = (self.registry.affected_by(body), FastCalls::get());
        let has_sun_moved = self.n_body.is_none() && self.follow_sun(&calls, affected[0]);
        let is_framed = self.ephemeris.is_framed();
        let top = self.registry[body]
            .parent
            .filter(|_| self.registry[body].settings.binary)
            .unwrap_or(body);
        let moves_frame = is_framed && (has_sun_moved || self.carries_anchor(top));
        if moves_frame || self.n_body.is_some() && self.registry.len() <= FEW_N_BODIES {
            return self.show(ShowWhich::All);
        }
        let snapshot = Snapshot::new(self.system_of(&affected), self.ephemeris.time());
        if scene::in_editor() {
            for (member, &body) in affected.iter().enumerate() {
                self.lay_out(&calls, body, snapshot.system().rail(member));
            }
        } else {
            let frame = is_framed.then(|| self.ephemeris.frame());
            show(&mut self.registry, &snapshot, frame, |member| affected[member], ShowWhich::All);
        }
    }

    /// In the editor, whatever is written gets saved, and would be read back as the user's own.
    /// So only the position is written, and only where the properties alone decide it.
    fn lay_out(&mut self, calls: &FastCalls<D>, body: usize, rail: Option<&Orbit>) {
        let (node, entry) = (self.registry.node(body), &self.registry[body]);
        inspector::refresh_warnings(node.id());
        if let Some(rail) = rail.filter(|_| entry.settings.orbit_radius > 0.0)
            && let Some(parent) =
                entry.parent.and_then(|parent| calls.global_pose(self.registry.node(parent)))
            && let Some(pose) = calls.global_pose(node)
        {
            let translation = parent.translation + rail.motion_at(0.0).position;
            if translation.distance(pose.translation) > 1e-6 * translation.length() {
                calls.place_quietly(
                    &self.registry[body].node,
                    Placement::Global(DAffine3 { translation, ..pose }),
                );
            }
        }
    }
}

/// The settings that say where an n-body starts, and how fast.
fn start_of(body: &Body) -> impl PartialEq {
    let angles = [
        body.orbit_phase,
        body.orbit_periapsis_angle,
        body.orbit_inclination,
        body.orbit_ascending_node,
    ];
    let shape = [body.orbit_radius, body.orbit_eccentricity, body.orbit_period];
    (angles, shape, body.orbit_reversed, body.binary, body.start_velocity)
}
