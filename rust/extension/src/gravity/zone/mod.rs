//! `GravityZone2D` and `GravityZone3D`: their settings, their methods, the two declarations, and
//! the zones of a world.

mod api;
mod book;
mod nodes;

pub use book::{Recoil, ZoneBook};
use cozy_physics_core::OutOfRange;
use cozy_physics_core::gravity::{Zone, ZonePull, ZoneShape};
use glam::DVec3;
use godot::prelude::*;

use crate::engine::{Dimension, Handle, inspector};
use crate::member::{Member, Role, shown_as_constants};
use crate::world::World;

shown_as_constants!(ZoneShape:
    Box = "SHAPE_BOX", Ball = "SHAPE_BALL", Capsule = "SHAPE_CAPSULE",
    Cylinder = "SHAPE_CYLINDER", Torus = "SHAPE_TORUS", Path = "SHAPE_PATH");
shown_as_constants!(ZonePull:
    Direction = "PULL_DIRECTION", Toward = "PULL_TOWARD", Outward = "PULL_OUTWARD", Spin = "PULL_SPIN");

impl Role for Zone {
    fn initial(units_per_meter: f64) -> Self {
        Self::room(units_per_meter, if units_per_meter > 1.0 { DVec3::Y } else { DVec3::NEG_Y })
    }

    fn validate(&self) -> Result<(), OutOfRange> {
        Self::validate(self)
    }

    fn publish<D: Dimension>(self, world: &mut World<D>, node: Handle<D::Spatial>) {
        world.zones.put(node, self, &world.celestials);
        world.note_zone_edit();
    }

    fn withdraw<D: Dimension>(world: &mut World<D>, node: InstanceId) {
        world.zones.remove(node);
        world.note_zone_edit();
    }

    fn inapplicable(&self) -> &'static [&'static str] {
        macro_rules! and_by_pull {
            ($($name:literal),*) => {
                match self.pull {
                    ZonePull::Direction => &[$($name,)* "reach"],
                    ZonePull::Toward => &[$($name,)* "direction"],
                    _ => &[$($name,)* "direction", "reach"],
                }
            };
        }
        match self.shape {
            ZoneShape::Box => and_by_pull!("radius", "height", "ring_radius", "curve"),
            ZoneShape::Ball => and_by_pull!("size", "height", "ring_radius", "curve"),
            ZoneShape::Torus => and_by_pull!("size", "height", "curve"),
            ZoneShape::Path => and_by_pull!("size", "height", "ring_radius"),
            _ => and_by_pull!("size", "ring_radius", "curve"),
        }
    }
}

/// Has the zone follow `curve`, in place of the one that it has `kept`.
fn set_curve<D: Dimension>(
    member: &mut Member<D, Zone>,
    kept: &mut Option<Gd<D::Curve>>,
    curve: Option<Gd<D::Curve>>,
) {
    if let Some(node) = member.node().map(Gd::upcast::<Object>).filter(|_| *kept != curve) {
        let signals = |curve: &Gd<D::Curve>| curve.clone().upcast::<Object>();
        let again = |curve| node.callable("set_curve").bind(vslice![signals(curve)]);
        kept.iter().for_each(|old| signals(old).disconnect("changed", &again(old)));
        curve.iter().for_each(|new| _ = signals(new).connect("changed", &again(new)));
    }
    member.set(|zone| zone.path = curve.as_ref().map(D::points_of).unwrap_or_default().into());
    *kept = curve;
    inspector::refresh_warnings(member.id());
}

fn warnings<D: Dimension>(member: &Member<D, Zone>) -> PackedStringArray {
    let is_scene_root =
        member.node().is_some_and(|it| it.upcast_ref::<Node>().get_owner().is_none());
    let no_field = member.with(|world| !world.has_field()) == Some(true) && !is_scene_root;
    let no_path = member.settings.shape == ZoneShape::Path && member.settings.path.len() < 2;
    let warnings = [
        (
            no_field,
            format!(
                "Nothing pulls without a field. Add a CozyGravityField{}D to the scene.",
                D::AXES
            ),
        ),
        (no_path, "Its shape is a path, and it has none. Give curve two points or more.".into()),
    ];
    warnings.iter().filter(|(applies, _)| *applies).map(|(_, text)| GString::from(text)).collect()
}
