//! Bodies that are added, removed, edited or moved by the user. Their nodes follow at once.

use cozy_physics_core::gravity::{Body, Snapshot};
use cozy_physics_core::orbit::Orbit;
use glam::{DAffine3, DMat3, DVec3};
use godot::prelude::*;

use super::CelestialSystem;
use super::show::{Showing, show};
use crate::engine::fast_calls::{FastCalls, Placement, Watched};
use crate::engine::{Dimension, Handle, inspector, report, scene};
use crate::gravity::registry::{Entry, Perch};

/// Any edit moves all free bodies. With more than these, their nodes wait for the next tick.
const FEW_FREE_BODIES: usize = 64;

/// What a body remembers while it is out of the tree, where its transform still holds our writes.
#[derive(Clone, Copy)]
pub struct Parting {
    perch: Perch,
    parent: Option<InstanceId>,
    local_pose: DAffine3,
}

impl<D: Dimension> CelestialSystem<D> {
    /// Takes in a body whose position stands for the moment `layout_time`.
    pub fn add(
        &mut self,
        node: Handle<D::Spatial>,
        settings: Body,
        layout_time: f64,
        parting: Option<Parting>,
    ) {
        let Some(mut spatial) = node.get() else { return };
        let parent = self.registry.body_above(spatial.upcast_ref());
        let pose = self.pose_from_parent(&spatial, parent, DMat3::IDENTITY);
        let mut perch =
            report::or_error(node.id(), Perch::new(pose, layout_time)).unwrap_or_default();
        if let Some(parting) = parting.filter(|it| it.local_pose == D::local_pose(&spatial)) {
            let same_parent =
                parting.parent == parent.map(|parent| self.registry.node(parent).id());
            perch = if same_parent {
                parting.perch
            } else {
                Perch { rest: parting.perch.rest, ..perch }
            };
        }
        perch.seen_at = D::global_pose(&spatial).translation;
        let is_direct_child = self.is_direct_child(&spatial, parent);
        let entry = Entry {
            node: Watched::of(&spatial),
            is_direct_child,
            is_lifted: false,
            unturn: None,
            settings,
            parent,
            perch,
            reported_flaws: 0,
        };
        if let Some(body) = report::or_error(node.id(), self.registry.add(entry)) {
            D::notify_local_moves(&mut spatial, true);
            self.place_family(body);
        }
    }

    pub fn remove(&mut self, node: Handle<D::Spatial>) -> Option<Parting> {
        let body = self.registry.index_of(node.id())?;
        let Entry { perch, parent, settings, .. } = self.registry[body];
        let parent_node = parent.map(|parent| self.registry.node(parent).id());
        self.cast_off_from(body);
        self.registry.remove(body);
        if self.registry.len() == 0 {
            self.view = Default::default();
        }
        (self.stale, self.removals) = (true, self.removals + 1);
        if let Some(parent) = parent.filter(|_| settings.binary) {
            self.place_family(parent);
        }
        Some(Parting { perch, parent: parent_node, local_pose: D::local_pose(&node.get()?) })
    }

    pub fn edit(&mut self, node: InstanceId, settings: Body) {
        let Some(body) = self.registry.index_of(node) else { return };
        let Entry { settings: before, parent, .. } = self.registry[body];
        if let Some(parent) =
            parent.filter(|_| settings.orbit_radius == 0.0 && before.orbit_radius != 0.0)
        {
            let shown = self.pose_of(body).0 - self.pose_of(parent).0;
            if let Ok(perch) = Perch::new(DAffine3::from_translation(shown), self.time) {
                self.registry[body].perch = Perch { rest: self.registry[body].perch.rest, ..perch };
            }
        }
        self.registry[body].settings = settings;
        if start_of(&before) != start_of(&settings) {
            self.replace(body);
        }
        self.place_family(parent.filter(|_| before.binary).unwrap_or(body));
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
        if let Some(perch) = report::or_error(node.id(), Perch::new(pose, self.time)) {
            // A turn alone must not refit the rail to a position that has been rounded to 32 bits.
            let rounding = 1e-6
                * [ours, parents]
                    .map(|it| self.view.frame.point_in(it).length())
                    .iter()
                    .sum::<f64>();
            let stayed = perch.place.distance(ours - parents) <= rounding;
            let before = self.registry[body].perch;
            let keeps_place = stayed && !scene::in_editor();
            if !keeps_place {
                self.replace(body);
            }
            self.registry[body].perch =
                if keeps_place { Perch { rest: perch.rest, ..before } } else { perch };
            self.registry[body].perch.seen_at = D::global_pose(&spatial).translation;
        }
        self.place_family(body);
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
        let true_pose = || self.view.frame.pose_out(D::global_pose(node));
        let Some(parent) = parent else { return true_pose() };
        let (parent_node, parent_rest) =
            (self.registry.node(parent), self.registry[parent].perch.rest);
        // Local transforms keep their precision however far from the origin the parent is.
        match scene::carriers::<D>(node).find(|(carrier, _)| Handle::of(carrier) == parent_node) {
            Some((_, local)) => DAffine3::from_mat3(turn * parent_rest) * local,
            None => DAffine3::from_translation(-self.pose_of(parent).0) * true_pose(),
        }
    }

    /// Where a body belongs now, and the turn that spin and tilt give its node.
    fn pose_of(&self, body: usize) -> (DVec3, DMat3) {
        let family = self.registry.family(body);
        let (system, member) = (self.system_of(&family), family.partition_point(|&it| it < body));
        let spin = DMat3::from_quat(system.spin_at(member, self.time).orientation);
        let free = self
            .freedom
            .as_ref()
            .and_then(|it| it.motion_of(self.registry.node(body).id(), self.time));
        let position = free.unwrap_or_else(|| system.motion_at(member, self.time)).position;
        (position, if scene::in_editor() { DMat3::IDENTITY } else { spin })
    }

    fn place_family(&mut self, body: usize) {
        (self.stale, self.jumps) = (true, self.jumps + 1);
        let (family, calls) = (self.registry.family(body), FastCalls::get());
        if self.freedom.is_none() {
            self.follow_sun(&calls, family[0]);
        }
        if self.view.is_framed || self.freedom.is_some() && self.registry.len() <= FEW_FREE_BODIES {
            return self.show_all();
        }
        let snapshot = Snapshot::new(self.system_of(&family), self.time);
        if scene::in_editor() {
            for (member, &body) in family.iter().enumerate() {
                self.lay_out(&calls, body, snapshot.system().rail(member));
            }
        } else {
            show(&mut self.registry, &snapshot, &self.view, |member| family[member], Showing::All);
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
                    &mut self.registry[body].node,
                    Placement::Global(DAffine3 { translation, ..pose }),
                );
            }
        }
    }
}

/// The settings that say where a free body starts, and how fast.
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
