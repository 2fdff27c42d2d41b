//! The camera, and the picture of every surface.

use glam::DVec2;
use godot::prelude::*;

use crate::engine::{Dimension, report, scene};
use crate::systems::surfaces::picture::View;
use crate::systems::surfaces::planar::pose_of;
use crate::systems::surfaces::{Address, News};
use crate::world::World;

/// From this far out, a 32-bit position is rounded to a quarter of a pixel.
const SHAKY: f64 = 2e6;

impl<D: Dimension> World<D> {
    pub(super) fn find_camera(&mut self) {
        let surfaces = &mut self.surfaces;
        let Some(node) = surfaces.list.values().find_map(|land| land.node.get()) else { return };
        surfaces.rig.look(&node);
        surfaces.rig.has_adopted_carrier |=
            surfaces.rig.carrier().is_some_and(|it| surfaces.holds(it));
    }

    /// The first focus that any surface has, or else the body that the camera is under.
    fn focus(&self) -> Option<Gd<Node2D>> {
        let (list, rig) = (self.surfaces.list.values(), &self.surfaces.rig);
        let carrier = rig.carrier().filter(|_| rig.has_adopted_carrier);
        let mut named = list.filter_map(|land| land.settings.focus).chain(carrier);
        named.find_map(|id| {
            Gd::<Node2D>::try_from_instance_id(id).ok().filter(|it| it.is_inside_tree())
        })
    }

    pub(super) fn focus_address(&self) -> Option<Address> {
        self.surfaces.find_carrier(&self.focus()?)
    }

    pub(super) fn show_surfaces(&mut self) {
        let target = self.focus().map(|focus| self.follow_focus(&focus));
        self.surfaces.schedule.shift = DVec2::ZERO;
        self.draw_surfaces(target);
        self.surfaces.show_lamps();
    }

    /// Gives where the focus is in the picture.
    fn follow_focus(&mut self, focus: &Gd<Node2D>) -> DVec2 {
        let is_adrift = self.field().is_none_or(|(_, field)| field.frame.focus.is_none());
        let (surfaces, jumps) = (&mut self.surfaces, self.celestials.jumps());
        let (address, mut target) = (surfaces.find_carrier(focus), pose_of(focus).translation);
        let home = address.map(|(land, key)| (&surfaces.list[land], key));
        if let Some((land, key)) = home.filter(|(land, _)| land.planet.is_some()) {
            target = land.map_of(key).transform_point2(target);
        }
        let flat = home.map(|(land, _)| land).filter(|land| land.planet.is_none());
        let has_jumped = std::mem::replace(&mut surfaces.schedule.jumps, jumps) != jumps;
        let shift = match flat {
            Some(_) => surfaces.schedule.shift,
            None => {
                surfaces.rig.target.filter(|_| has_jumped).map_or(DVec2::ZERO, |last| target - last)
            }
        };
        if let Some(land) = flat.filter(|_| shift != DVec2::ZERO) {
            surfaces.news.push_back((land.node.id(), News::Shifted(shift)));
        }
        surfaces
            .list
            .values()
            .filter_map(|land| land.node.get())
            .take(1)
            .for_each(|it| surfaces.rig.provide(&it));
        surfaces.rig.follow(target, shift, flat.is_some());
        if let Some((land, _)) =
            home.filter(|_| is_adrift && flat.is_none() && target.length() > SHAKY)
            && !std::mem::replace(&mut surfaces.schedule.has_shaken, true)
        {
            let fix = "Make it the gravity field's focus too";
            report::warning(
                land.node.id(),
                format!(
                    "The focus is drawn {:.0} px from the origin, where the picture shakes. {fix}.",
                    target.length()
                ),
            );
        }

        let list = surfaces.list.values().filter(|_| flat.is_none());
        let heights =
            list.filter_map(|land| Some((land, land.planet?.shown[0], land.to_strip(target))));
        let turns = surfaces.list.values().all(|land| land.settings.turns_camera);
        if let Some((land, globe, point)) =
            heights.max_by(|a, b| a.2.y.total_cmp(&b.2.y)).filter(|_| turns)
        {
            surfaces.rig.turn(land.node.id(), globe.angle_at(point.x), surfaces.schedule.step);
        }
        target
    }

    /// The viewport learns of a camera's move only later, so its `target` is given if it has one.
    pub(super) fn draw_surfaces(&mut self, target: Option<DVec2>) {
        let lead = self.surfaces.rig.lead;
        for land in self.surfaces.list.values_mut() {
            let Some(node) = land.node.get().filter(|node| node.is_visible_in_tree()) else {
                continue;
            };
            let Some(mut view) = View::of(&node) else { continue };
            if let Some(target) = target {
                (view.centre, view.radius) = (target, view.radius + lead.min(4.0 * view.radius));
            }
            if scene::in_editor() {
                land.view = -pose_of(&node).translation;
            }
            land.draw(view);
        }
    }
}
