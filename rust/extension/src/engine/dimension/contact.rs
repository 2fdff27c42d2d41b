//! The engine calls for standing on things, which are spelled alike in 2D and 3D.

use godot::prelude::*;

/// Godot Physics 2D takes a contact's normal from two points that are a margin apart, so at this
/// `distance` from the origin the margin has to be well above their rounding.
pub(super) fn least_margin<D: super::Dimension>(distance: real) -> real {
    if D::AXES == 2 { (16.0 * real::EPSILON * distance).min(1.0) } else { 0.0 }
}

/// As [`same_in_both`](super::same::same_in_both).
macro_rules! contact_in_both {
    () => {
        fn slide(character: &mut Gd<Self::CharacterBody>, up: DVec3) -> Option<Floor> {
            character.set_up_direction(Self::narrow(up));
            let (own, distance) =
                (character.get_safe_margin(), character.get_global_position().length());
            character.set_safe_margin(own.max(super::contact::least_margin::<Self>(distance)));
            // Godot's own following of platforms is a tick late, and would add to ours.
            let layers =
                [character.get_platform_floor_layers(), character.get_platform_wall_layers()];
            character.set_platform_floor_layers(0);
            character.set_platform_wall_layers(0);
            Self::flush_server();
            character.move_and_slide();
            character.set_platform_floor_layers(layers[0]);
            character.set_platform_wall_layers(layers[1]);
            character.set_safe_margin(own);
            let normal = character.is_on_floor().then(|| character.get_floor_normal())?;
            let least = f64::from(character.get_floor_max_angle()).cos() - 0.01;
            let body = (0..character.get_slide_collision_count())
                .filter_map(|index| character.get_slide_collision(index))
                .find(|hit| Self::widen(hit.get_normal()).dot(up) >= least)
                .and_then(|hit| InstanceId::try_from_i64(hit.get_collider_id() as i64));
            Some(Floor { normal: Self::widen(normal), body })
        }

        fn character_hit(
            character: &mut Gd<Self::CharacterBody>,
            motion: DVec3,
        ) -> Option<InstanceId> {
            let (hit, from) = (Collision::new_gd(), character.get_global_transform());
            Self::flush_server();
            let test = character.test_move_ex(from, Self::narrow(motion)).collision(&hit);
            test.recovery_as_collision(true).done().then_some(())?;
            InstanceId::try_from_i64(hit.get_collider_id() as i64)
        }

        fn set_exception(body: Rid, other: Rid, is_excepted: bool) {
            match is_excepted {
                true => Server::singleton().body_add_collision_exception(body, other),
                false => Server::singleton().body_remove_collision_exception(body, other),
            }
        }

        fn collision_mask(ship: &Gd<Self::RigidBody>) -> u32 {
            ship.get_collision_mask()
        }

        type Collision = Collision;

        fn probe(
            ship: &mut Gd<Self::RigidBody>,
            offset: DVec3,
            motion: DVec3,
            hit: Option<&Gd<Collision>>,
        ) -> bool {
            // From where it is, Jolt may report only what lies on top of it, and Godot Physics takes
            // its normal from two points that rounding cannot tell apart.
            let from = ship.get_global_transform().translated(Self::narrow(offset + motion / 2.0));
            Self::flush_server();
            let probe = ship.test_move_ex(from, Self::narrow(motion / 2.0)).collision(hit);
            let margin = super::contact::least_margin::<Self>(from.origin.length());
            let probe = if margin > 0.08 { probe.safe_margin(margin) } else { probe };
            probe.recovery_as_collision(true).done()
        }

        fn recovery(ship: &mut Gd<Self::RigidBody>, offset: DVec3) -> DVec3 {
            let hit = Collision::new_gd();
            Self::probe(ship, offset, DVec3::ZERO, Some(&hit));
            Self::widen(hit.get_travel())
        }

        fn hit_within(
            ship: &mut Gd<Self::RigidBody>,
            offset: DVec3,
            motion: DVec3,
        ) -> Option<Floor> {
            let hit = Collision::new_gd();
            Self::probe(ship, offset, motion, Some(&hit)).then(|| Floor {
                normal: Self::widen(hit.get_normal()),
                body: InstanceId::try_from_i64(hit.get_collider_id() as i64),
            })
        }

        fn set_slippery(ship: &Gd<Self::RigidBody>, is_slippery: bool) {
            // The server has a rough material as a negative friction.
            let own = ship.get_physics_material_override().map_or(1.0, |it| {
                if it.is_rough() { -it.get_friction() } else { it.get_friction() }
            });
            let friction = if is_slippery { 0.0 } else { own }.to_variant();
            Server::singleton().body_set_param(ship.get_rid(), BodyParameter::FRICTION, &friction);
        }

        fn body_rid(node: &Gd<Self::Spatial>) -> Option<Rid> {
            node.clone().try_cast::<PhysicsBody>().ok().map(|body| body.get_rid())
        }

        fn can_sleep(ship: &Gd<Self::RigidBody>) -> bool {
            ship.is_able_to_sleep()
        }

        fn wake(ship: &mut Gd<Self::RigidBody>) {
            if ship.is_sleeping() {
                ship.call_deferred("emit_signal", vslice!["sleeping_state_changed"]);
            }
            ship.set_sleeping(false);
        }

        fn set_dynamic(ship: &Gd<Self::RigidBody>) {
            let is_locked = ship.is_lock_rotation_enabled();
            let mode = if is_locked { BodyMode::RIGID_LINEAR } else { BodyMode::RIGID };
            if !ship.is_freeze_enabled() {
                Server::singleton().body_set_mode(ship.get_rid(), mode);
            }
        }

        fn set_collides(ship: &Gd<Self::RigidBody>, collides: bool) {
            let (mut server, body) = (Server::singleton(), ship.get_rid());
            let [layer, mask] = [ship.get_collision_layer(), ship.get_collision_mask()]
                .map(|own| own * u32::from(collides));
            if [server.body_get_collision_layer(body), server.body_get_collision_mask(body)]
                != [layer, mask]
            {
                server.body_set_collision_layer(body, layer);
                server.body_set_collision_mask(body, mask);
            }
        }

        fn push_at(body: Rid, force: DVec3, offset: DVec3) {
            if late_forces::take::<Self>([(body, Load::At(force, offset))]) {
                return;
            }
            let mut server = Server::singleton();
            server
                .body_apply_force_ex(body, Self::narrow(force))
                .position(Self::narrow(offset))
                .done();
        }

        fn apply_torque(body: Rid, torque: DVec3) {
            if !late_forces::take::<Self>([(body, Load::Torque(torque))]) {
                Server::singleton().body_apply_torque(body, Self::narrow_spin(torque) as _);
            }
        }

        fn apply_impulse(body: Rid, impulse: DVec3, offset: DVec3) {
            let mut server = Server::singleton();
            let call = server.body_apply_impulse_ex(body, Self::narrow(impulse));
            call.position(Self::narrow(offset)).done();
        }

        fn give_as_impulse(body: Rid, load: Load, step: f64) {
            let mut server = Server::singleton();
            // Unlike the server's other methods, this one logs no error for a body that has gone.
            if server.body_get_direct_state(body).is_none() {
                return;
            }
            match load {
                Load::Central(force) => {
                    server.body_apply_central_impulse(body, Self::narrow(force * step));
                }
                Load::At(force, offset) => Self::apply_impulse(body, force * step, offset),
                Load::Torque(torque) => {
                    server.body_apply_torque_impulse(body, Self::narrow_spin(torque * step) as _);
                }
            }
        }

        fn call_after_step(body: Rid, callback: &Callable) {
            Server::singleton().body_set_force_integration_callback(body, callback);
        }

        fn notify_global_moves(node: &mut Gd<Self::Spatial>, notifies: bool) {
            node.set_notify_transform(notifies);
        }

        fn points_of(curve: &Gd<Self::Curve>) -> Vec<DVec3> {
            curve.tessellate().as_slice().iter().map(|&point| Self::widen(point)).collect()
        }
    };
}

pub(super) use contact_in_both;
