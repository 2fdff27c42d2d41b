//! The gravity zones of a world, each fixed to a body or a frame.

use std::ops::Range;

use glam::{DAffine3, DMat3, DVec3};

use super::Zone;
use crate::frame::Frame;
use crate::gravity::{Snapshot, System};
use crate::orbit::Plane;

/// The body or frame that a zone is fixed to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mount {
    /// The ground of the celestial body at this index.
    Ground(usize),
    /// A frame as it is at this time, which is taken to go on steadily.
    Free(Frame, f64),
}

#[derive(Clone, Debug)]
struct MountedZone {
    zone: Zone,
    /// The caller's identifier for the zone.
    number: usize,
    mount: Mount,
    /// The zone's pose in the coordinates of its mount.
    pose: DAffine3,
    bound: f64,
    thickness: f64,
    /// The mount's frame at the time of the last seek. `now` is the zone's pose at that time.
    frame: Frame,
    now: DAffine3,
    to_own: DMat3,
}

/// Any number of zones at one moment.
///
/// They act in order of priority. Of equal priority, those that replace are averaged by their
/// weights, and then the others are added.
#[derive(Clone, Debug, Default)]
pub struct Zones(Vec<MountedZone>);

impl Zones {
    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Removes all zones. Keeps its allocation.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds a valid `zone` under a `number` of the caller's choice, with this `pose` on its `mount`.
    /// One that is scaled to nothing is left out.
    pub fn add(
        &mut self,
        snapshot: &Snapshot,
        number: usize,
        zone: &Zone,
        mount: Mount,
        pose: DAffine3,
    ) {
        if !pose.inverse().is_finite() {
            return;
        }
        let plane = snapshot.system().plane();
        let scales = DVec3::from([pose.x_axis, pose.y_axis, pose.z_axis].map(DVec3::length));
        let mut placed = MountedZone {
            zone: zone.clone(),
            number,
            mount,
            pose,
            bound: zone.bound() * scales.max_element(),
            thickness: zone.thickness(plane) * scales.min_element(),
            frame: Frame::IDENTITY,
            now: pose,
            to_own: DMat3::IDENTITY,
        };
        let frame = mount.frame(snapshot);
        placed.move_to(frame, frame.pose());
        self.0.insert(self.0.partition_point(|it| it.zone.priority <= zone.priority), placed);
    }

    /// Becomes a copy of `other`, without allocating if there is room.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    /// Moves every zone to the time of `snapshot`.
    pub(crate) fn seek(&mut self, snapshot: &Snapshot) {
        for neighbours in self.0.chunk_by_mut(|a, b| a.mount == b.mount) {
            let frame = neighbours[0].mount.frame(snapshot);
            let mount_pose = frame.pose();
            neighbours.iter_mut().for_each(|placed| placed.move_to(frame, mount_pose));
        }
    }

    /// The estimated processor time of [`Self::seek`], in seconds.
    pub(crate) fn seek_cost(&self) -> f64 {
        let mounts = self.0.chunk_by(|a, b| a.mount == b.mount).count();
        8e-8 * mounts as f64 + 3e-8 * self.0.len() as f64
    }

    /// The estimated processor time of [`Self::gravity_at`] at `point`, in seconds.
    pub(crate) fn query_cost(&self, point: DVec3) -> f64 {
        let near = self.0.iter().filter(|it| it.may_act_at(point));
        let inside: f64 = near.map(|it| 1e-7 + 1e-8 * it.zone.path.len() as f64).sum();
        1e-8 * self.0.len() as f64 + inside
    }

    /// The acceleration `gravity` at `point`, after the zones have acted on it. A zone that
    /// replaces gravity adds its mount's acceleration, so that things in it move along with the
    /// mount.
    ///
    /// Zones for whose number `is_felt` is false are ignored. `report` is called for each zone that
    /// acts, with its number, its weight at the point, and its own pull.
    pub fn gravity_at(
        &self,
        plane: Plane,
        point: DVec3,
        gravity: DVec3,
        is_felt: impl Fn(usize) -> bool,
        report: impl FnMut(usize, f64, DVec3),
    ) -> DVec3 {
        self.blend(
            plane,
            point,
            gravity,
            |it| is_felt(it.number).then_some(it.frame.origin.acceleration),
            report,
        )
    }

    /// The apparent gravity `pull` at `point`, after the zones have acted on it.
    pub fn pull_at(
        &self,
        plane: Plane,
        point: DVec3,
        pull: DVec3,
        report: impl FnMut(usize, f64, DVec3),
    ) -> DVec3 {
        self.blend(plane, point, pull, |_| Some(DVec3::ZERO), report)
    }

    fn blend(
        &self,
        plane: Plane,
        point: DVec3,
        mut result: DVec3,
        carried: impl Fn(&MountedZone) -> Option<DVec3>,
        mut report: impl FnMut(usize, f64, DVec3),
    ) -> DVec3 {
        let acting = |placed: &MountedZone| Some((placed.at(plane, point)?, carried(placed)?));
        // Highest priority first, so that each zone's final weight is known when it is reached.
        let (base, mut left) = (std::mem::take(&mut result), 1.0);
        for equals in self.0.chunk_by(|a, b| a.zone.priority == b.zone.priority).rev() {
            let replacing = equals.iter().filter(|it| it.zone.replaces).filter_map(acting);
            let (total, cover) = replacing.fold((0.0, 0.0), |(total, cover), ((weight, _), _)| {
                (total + weight, weight.max(cover))
            });
            for placed in equals.iter().filter(|it| total > 0.0 || !it.zone.replaces) {
                let Some(((weight, pull), carried)) = acting(placed) else { continue };
                let replaces = placed.zone.replaces;
                let share = left * weight * if replaces { cover / total } else { 1.0 };
                result += (pull + carried * f64::from(replaces)) * share;
                report(placed.number, share, pull);
            }
            left *= 1.0 - cover;
            if left == 0.0 {
                break;
            }
        }
        result + base * left
    }

    /// Narrows a `shell` of distances from `body` to where no zone ever is.
    pub(crate) fn narrow_to_zone_free(
        &self,
        system: &System,
        body: usize,
        shell: Range<f64>,
    ) -> Range<f64> {
        self.0.iter().fold(shell, |shell, placed| {
            let far = placed.pose.translation.length() + placed.bound;
            match placed.mount {
                Mount::Ground(own) if own == body => shell.start.max(far)..shell.end,
                Mount::Ground(own) if far < system.isolation_radius(own) => shell,
                _ => 0.0..0.0,
            }
        })
    }

    /// For each zone: the distance that a ship at `point` can move without skipping over it, and
    /// the zone's velocity.
    pub(crate) fn clearances(&self, point: DVec3) -> impl Iterator<Item = (f64, DVec3)> {
        self.0.iter().map(move |placed| {
            let gap = (point.distance(placed.now.translation) - placed.bound).max(0.0);
            let least = placed.thickness.max(1e-3 * placed.bound);
            (gap + least / 2.0, placed.frame.velocity_at(placed.now.translation))
        })
    }
}

impl Mount {
    fn frame(&self, snapshot: &Snapshot) -> Frame {
        match *self {
            Self::Ground(body) => Frame::ground(snapshot, body),
            Self::Free(frame, time) => frame.after(snapshot.time() - time),
        }
    }
}

impl MountedZone {
    /// Whether `point` is inside the zone's bounding sphere.
    #[inline]
    fn may_act_at(&self, point: DVec3) -> bool {
        point.distance_squared(self.now.translation) <= self.bound * self.bound
    }

    /// Follows the mount to `frame`, whose pose is `mount_pose`.
    fn move_to(&mut self, frame: Frame, mount_pose: DAffine3) {
        (self.frame, self.now) = (frame, mount_pose * self.pose);
        self.to_own = self.now.matrix3.inverse();
    }

    /// Its weight and its pull, if it acts at `point`.
    #[inline]
    fn at(&self, plane: Plane, point: DVec3) -> Option<(f64, DVec3)> {
        let offset = point - self.now.translation;
        self.may_act_at(point).then_some(())?;
        let (weight, direction, strength) = self.zone.at(plane, self.to_own * offset);
        // A direction that is square to a surface stays so only under the inverse transpose.
        let direction = self.to_own.mul_transpose_vec3(direction).normalize_or_zero();
        (weight > 0.0).then(|| (weight, direction * strength))
    }
}
