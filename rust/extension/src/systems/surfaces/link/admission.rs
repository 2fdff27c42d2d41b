//! Surfaces and nodes, as they come and go.

use cozy_physics_core::surface::Strip;
use glam::DVec2;
use godot::classes::{CanvasLayer, CollisionObject2D, Joint2D, Viewport};
use godot::prelude::*;

use super::hooks;
use crate::engine::{D2, Dimension, report, scene};
use crate::systems::surfaces::Surface;
use crate::systems::surfaces::planar::pose_of;
use crate::systems::surfaces::settings::SurfaceSettings;
use crate::systems::surfaces::{Address, Departure, News, Surfaces, warnings};
use crate::world::World;

/// A child of a surface that is one of these stays where it was put on the ground.
const PROPS: [&str; 9] = [
    "Sprite2D",
    "AnimatedSprite2D",
    "Polygon2D",
    "Line2D",
    "MeshInstance2D",
    "Marker2D",
    "Light2D",
    "CPUParticles2D",
    "GPUParticles2D",
];

impl<D: Dimension> World<D> {
    /// Adds a surface, or brings it up to date.
    pub fn put_surface(&mut self, id: InstanceId, settings: SurfaceSettings) {
        if let Some(land) = self.surfaces.list.get_mut(&id) {
            land.edit_settings(settings);
        } else if let (Ok(node), Ok(strip)) =
            (Gd::try_from_instance_id(id), Strip::new(settings.circumference))
        {
            self.surfaces.list.insert(id, Surface::new(&node, settings, strip));
            if !scene::in_editor() {
                hooks::set_connected(self.space(), true);
                scene::all_nodes().for_each(|node| self.notice(node.instance_id()));
            }
        }
        self.request_update();
    }

    /// Crafts that have come from orbit, and so are not under its node, go back there.
    pub fn remove_surface(&mut self, id: InstanceId) {
        let Some(index) = self.surfaces.list.get_index_of(&id) else { return };
        for key in 0..self.surfaces.list[index].bodies.capacity() {
            if self.surfaces.list[index].bodies.contains(key) {
                self.lift((index, key));
            }
        }
        let space = self.space();
        if let Some(land) = self.surfaces.list.shift_remove_index(index) {
            land.1.close(space, &mut self.surfaces.joints);
        }
        self.mend_other_joints();
        self.hand_out_lenses();
        if self.surfaces.is_empty() && !scene::in_editor() {
            hooks::set_connected(space, false);
            self.surfaces = Surfaces::default();
        }
    }

    pub(super) fn notice(&mut self, id: InstanceId) {
        let Ok(node) = Gd::<Node2D>::try_from_instance_id(id) else { return };
        let Some(parent) = node.get_parent().filter(|_| node.is_inside_tree()) else { return };
        if let Some((land, key)) = self.surfaces.find(parent.instance_id()) {
            // It may be a collision shape.
            let resident = &mut self.surfaces.list[land].bodies[key];
            (resident.outline, resident.is_resting) = (None, false);
        }
        self.surfaces.lamps.notice(&node);
        self.report_stranger(&node.clone().upcast());
        if let Ok(joint) = node.clone().try_cast::<Joint2D>() {
            if D2::world_of(&node).is_some_and(|(_, space)| space == self.space()) {
                self.surfaces.joints.add(&joint);
                self.request_update();
            }
            return;
        }
        let is_prop = || {
            self.surfaces.list.contains_key(&parent.instance_id())
                && PROPS.iter().any(|&it| node.is_class(it))
        };
        if (node.clone().try_cast::<CollisionObject2D>().is_ok() || is_prop())
            && !self.surfaces.holds(id)
            && let Some((land, origin)) = self.home_for(&node)
        {
            self.adopt(land, &node, origin);
        }
    }

    fn report_stranger(&mut self, node: &Gd<Node>) -> Option<()> {
        let list = &mut self.surfaces.list;
        // Most nodes are of no such class, which is quicker to find out than what they are under.
        warnings::unsupported_node_warning(node, true)?;
        let index = scene::ancestors(node).find_map(|it| list.get_index_of(&it.instance_id()))?;
        let land = &mut list[index];
        let flaw = warnings::unsupported_node_warning(node, land.settings.planet.is_some())?;
        land.flaws.report(node.instance_id(), flaw);
        Some(())
    }

    pub(super) fn notice_removal(&mut self, id: InstanceId) {
        let surfaces = &mut self.surfaces;
        surfaces.joints.forget(id);
        surfaces.lamps.forget(id);
        if let Some((land, key)) = surfaces.find(id) {
            let land = &mut surfaces.list[land];
            land.bodies[key].look();
            let resident = land.evict(key, None, &mut surfaces.joints);
            let departure =
                Departure { surface: land.node.id(), origin: resident.origin, pose: resident.pose };
            surfaces.departures.insert(id, departure);
        }
    }

    /// The surface that a newly added node is on, and the origin that its position counts from.
    fn home_for(&self, node: &Gd<Node2D>) -> Option<(usize, DVec2)> {
        let (list, mut above) = (&self.surfaces.list, None);
        for ancestor in scene::ancestors(node) {
            if let Some((land, key)) = self.surfaces.find(ancestor.instance_id()) {
                return Some((land, list[land].bodies[key].origin));
            }
            above = list.get_index_of(&ancestor.instance_id());
            match_class! { ancestor,
                _ @ CollisionObject2D => return None,
                _ @ Viewport => break,
                _ @ CanvasLayer => break,
                _ => if above.is_some() { break },
            }
        }
        // One that only changes its parent stays where it is. On a planet it does so under any parent.
        let stays = self.surfaces.departures.get(&node.instance_id()).and_then(|it| {
            let land = list.get_index_of(&it.surface)?;
            let is_in_this_world =
                D2::world_of(node).is_some_and(|(_, space)| space == self.space());
            let belongs =
                above.map_or(list[land].planet.is_some() && is_in_this_world, |it| it == land);
            (belongs && it.pose.abs_diff_eq(pose_of(node), 0.01)).then_some((land, it.origin))
        });
        stays.or(above.map(|land| (land, list[land].view)))
    }

    /// Takes a node and the bodies and areas under it from wherever they are. Gives its key.
    pub(super) fn take_over(&mut self, land: usize, node: &Gd<Node2D>, origin: DVec2) -> usize {
        if self.surfaces.list[land].key_of(node.instance_id()).is_none() {
            let from = self.surfaces.surface_of(node.instance_id());
            self.surfaces.news.extend(from.map(|it| (it, News::Exited(node.instance_id()))));
            self.surfaces
                .news
                .push_back((self.surfaces.list[land].node.id(), News::Entered(node.instance_id())));
        }
        let (key, mut pending) = (self.adopt(land, node, origin), vec![node.clone()]);
        while let Some(node) = pending.pop() {
            for child in
                node.get_children().iter_shared().filter_map(|it| it.try_cast::<Node2D>().ok())
            {
                if !child.is_set_as_top_level() && child.is_inside_tree() {
                    if child.clone().try_cast::<CollisionObject2D>().is_ok() {
                        self.adopt(land, &child, origin);
                    }
                    pending.push(child);
                }
            }
        }
        key
    }

    fn adopt(&mut self, land: usize, node: &Gd<Node2D>, origin: DVec2) -> usize {
        match self.surfaces.find(node.instance_id()) {
            Some((home, key)) if home == land => return key,
            Some(address) => self.release(address),
            None => {}
        }
        self.forget(node.instance_id());
        self.request_update();
        self.surfaces.list[land].admit(node, origin)
    }

    /// Gives a resident to the rest of the world, as its node is.
    pub(super) fn release(&mut self, (land, key): Address) {
        let (space, surfaces) = (self.space(), &mut self.surfaces);
        let id = surfaces.list[land].evict(key, Some(space), &mut surfaces.joints).id();
        if self.has_field() {
            self.admit(id);
        }
        self.request_update();
    }

    /// Puts the origin of `node` at `target` on a surface, with all that is jointed to it.
    pub fn place_on_surface(
        &mut self,
        land: usize,
        node: &Gd<Node2D>,
        target: DVec2,
    ) -> Result<(), String> {
        let (id, surface) =
            (node.instance_id(), self.surfaces.list[land].node.get().ok_or("It is gone.")?);
        let name = report::name_of(id);
        if !node.is_inside_tree()
            || D2::world_of(node).is_none_or(|(_, space)| space != self.space())
        {
            return Err(format!(
                "{name} is not in this surface's world. Add it to the scene first."
            ));
        } else if *node == surface
            || node.is_ancestor_of(&surface)
            || self.celestials.registry().index_of(id).is_some()
        {
            return Err(format!("{name} is a planet, or holds this surface. Pass a body."));
        } else if !pose_of(node).is_finite() {
            return Err(format!("{name} has a transform that is not finite. Set that first."));
        }
        self.surfaces.refresh_joints();
        if self.surfaces.list[land].key_of(id).is_none() {
            let craft = self.surfaces.joints.craft_of(id).into_iter();
            let mut parts: Vec<Gd<Node2D>> =
                craft.filter_map(|it| Gd::try_from_instance_id(it).ok()).collect();
            parts.sort_by_key(|part| scene::ancestors(part).count());
            let origin = self.surfaces.list[land].view;
            parts.iter().for_each(|part| _ = self.take_over(land, part, origin));
        }
        let surfaces = &mut self.surfaces;
        let key = surfaces.list[land].key_of(id).ok_or("It is gone.")?;
        surfaces.list[land].place(key, target, &mut surfaces.joints);
        self.request_update();
        // Its own script may move it before the step, and must then meet the right ground.
        if self.surfaces.list[land].is_character(key) && self.is_among_scripts() {
            self.house_residents();
        }
        Ok(())
    }
}
