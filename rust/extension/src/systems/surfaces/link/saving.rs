//! Between a surface and its saved state. Nodes are named by their paths from a root.

use cozy_physics_core::surface::{SavedBody, SavedSurface};
use glam::{DAffine2, DMat2, DVec2};
use godot::classes::{CharacterBody2D, RigidBody2D};
use godot::prelude::*;

use crate::engine::saved::missing;
use crate::engine::{D2, Dimension, scene};
use crate::systems::surfaces::body::Kind;
use crate::systems::surfaces::planar::{narrow, pose_of, widen};
use crate::world::World;

/// A saved surface whose nodes have all been found.
pub struct SurfaceRestoration {
    surface: InstanceId,
    saved: SavedSurface,
    bodies: Vec<Gd<Node2D>>,
}

impl<D: Dimension> World<D> {
    pub fn save_surfaces(&mut self, root: &Gd<Node>) -> Vec<SavedSurface> {
        self.follow_planets();
        (0..self.surfaces.list.len()).map(|land| self.save_surface(land, root)).collect()
    }

    pub fn save_surface(&mut self, index: usize, root: &Gd<Node>) -> SavedSurface {
        let name_of = |node: Gd<Node2D>| root.get_path_to(&node).to_string();
        let (land, mut saved) = (&self.surfaces.list[index], SavedSurface::default());
        let strip = land.strip();
        (saved.name, saved.circumference) =
            (land.node.get().map(name_of).unwrap_or_default(), strip.circumference());
        saved.chunks = land.terrain.save_edits();
        let moves_itself =
            land.bodies.iter().filter(|(_, it)| it.carrier.is_none() || it.kind == Kind::Rigid);
        for key in moves_itself.map(|(key, _)| key).collect::<Vec<_>>() {
            let (craft, velocity) = self.craft_in_flight((index, key));
            let (resident, mut body) =
                (&self.surfaces.list[index].bodies[key], SavedBody::default());
            let Some(node) = resident.get() else { continue };
            body.position = resident.position().with_x(strip.wrap(resident.position().x));
            (body.angle, body.spin) = (resident.pose.x_axis.to_angle(), resident.motion.spin);
            body.velocity = match node.clone().try_cast::<CharacterBody2D>() {
                Ok(character) => widen(character.get_velocity()),
                Err(_) => resident.motion.velocity + (velocity - craft.centre.velocity),
            };
            (body.name, body.is_asleep) = (name_of(node), resident.is_asleep());
            saved.bodies.push(body);
        }
        saved
    }

    /// Changes nothing.
    pub fn find_saved_surface(
        &mut self,
        root: &Gd<Node>,
        saved: SavedSurface,
    ) -> Result<SurfaceRestoration, String> {
        self.follow_planets();
        let find =
            |name: &str| root.get_node_or_null(&NodePath::from(name))?.try_cast::<Node2D>().ok();
        let land = find(&saved.name).and_then(|node| self.surfaces.list.get(&node.instance_id()));
        let land = land.ok_or_else(|| missing("PlanetSurface2D", &saved.name))?;
        let (circumference, surface) =
            (land.strip().circumference(), land.node.get().ok_or("It is gone.")?);
        if circumference != saved.circumference {
            let saved = saved.circumference;
            return Err(format!(
                "It is of a surface {saved} px round, and this one is {circumference}. Make them alike."
            ));
        }
        let is_fit = |node: &Gd<Node2D>| {
            let is_here = D2::world_of(node).is_some_and(|(_, space)| space == self.space());
            is_here && *node != surface && !node.is_ancestor_of(&surface)
        };
        let body =
            |it: &SavedBody| find(&it.name).filter(is_fit).ok_or_else(|| missing("body", &it.name));
        let bodies = saved.bodies.iter().map(body).collect::<Result<_, _>>()?;
        Ok(SurfaceRestoration { surface: surface.instance_id(), saved, bodies })
    }

    pub fn restore_surface(
        &mut self,
        SurfaceRestoration { surface, saved, bodies }: SurfaceRestoration,
    ) {
        let Some(index) = self.surfaces.list.get_index_of(&surface) else { return };
        self.surfaces.refresh_joints();
        self.surfaces.list[index].terrain.load_edits(&saved.chunks);
        self.surfaces.list[index].invalidate(None);
        let mut bodies: Vec<_> = bodies.into_iter().zip(saved.bodies).collect();
        bodies.sort_by_cached_key(|(node, _)| scene::ancestors(node).count());
        for (node, saved) in bodies {
            let (origin, position) = self.surfaces.list[index].origin_near(saved.position);
            let basis = Some(pose_of(&node).matrix2).filter(DMat2::is_finite).unwrap_or_default();
            let basis = DMat2::from_angle(saved.angle - basis.x_axis.to_angle()) * basis;
            let key = self.take_over(index, &node, origin);
            let (land, pose) = (
                &mut self.surfaces.list[index],
                DAffine2::from_mat2_translation(basis, position - origin),
            );
            land.set_down(vec![(key, pose)], origin, DVec2::ZERO, &mut self.surfaces.joints);
            land.bodies[key].vigil = 0.0;
            match_class! { node,
                mut character @ CharacterBody2D => character.set_velocity(narrow(saved.velocity)),
                mut body @ RigidBody2D => {
                    body.set_linear_velocity(narrow(saved.velocity));
                    body.set_angular_velocity(saved.spin as _);
                    body.set_sleeping(saved.is_asleep);
                },
                _ => {}
            }
        }
        self.request_update();
    }
}
