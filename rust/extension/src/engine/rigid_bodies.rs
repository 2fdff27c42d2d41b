//! Godot's rigid bodies, as the simulation's [`Engine`].

use std::cell::Cell;

use cozy_physics_core::frame::RigidState;
use cozy_physics_core::orbit::Plane;
use cozy_physics_sim::{
    Bounds, Engine, Event, Fixture, FloorMotion, Reading, ShownState, is_same_place,
};
use glam::{DAffine3, DVec3, Vec3};
use godot::prelude::*;

use super::fast_calls::{self, FastCalls, Watched};
use super::rigid_handle::{ParentCache, RigidHandle};
use super::{Dimension, Floor, ServerMode, callbacks, quiet, report, scene, threads};

/// One physics space.
pub struct GodotEngine<D> {
    space: Rid,
    calls: FastCalls<D>,
    max_speed: f64,
    /// The field that emits the simulation's signals.
    field: Option<InstanceId>,
    /// Whether each kind of warning has been given. A field gives each once.
    warned: [Cell<bool>; 3],
    /// The space's own gravity and damping as of the last tick, for other threads.
    defaults: (DVec3, f64),
}

impl<D: Dimension> GodotEngine<D> {
    pub fn new(space: Rid, field: Option<InstanceId>) -> Self {
        Self {
            space,
            calls: FastCalls::get(),
            max_speed: D::quirks().max_speed(),
            field,
            warned: Default::default(),
            defaults: Default::default(),
        }
    }

    pub fn record_defaults(&mut self) {
        self.defaults = (D::default_gravity(self.space), D::default_damping(self.space));
    }

    /// The shown position of a body's node.
    pub fn position_of(&self, body: &RigidHandle<D>) -> DVec3 {
        self.calls.pose(&body.node).translation
    }

    /// Makes a body take up a change of the space's default gravity and damping.
    pub fn refresh_defaults(&self, body: &RigidHandle<D>) {
        body.get().inspect(|_| D::refresh_defaults(body.rid));
    }

    fn warn_once(&self, kind: usize, body: InstanceId, message: impl FnOnce() -> String) {
        if !self.warned[kind].replace(true) {
            report::warning(body, message());
        }
    }
}

impl<D: Dimension> Engine for GodotEngine<D> {
    type Id = InstanceId;
    type Body = RigidHandle<D>;
    type Push = (Rid, D::Vector);
    type ReadCache = ParentCache<D>;
    /// The zone's node, and those between that and its carrier.
    type ZoneNode = Vec<Watched<D::Spatial>>;

    const PLANE: Plane = D::PLANE;

    fn expected_step(&self) -> f64 {
        scene::expected_step()
    }

    #[inline]
    fn max_speed(&self) -> f64 {
        self.max_speed
    }

    fn default_gravity(&self) -> DVec3 {
        if threads::is_main() { D::default_gravity(self.space) } else { self.defaults.0 }
    }

    fn drifts_under_load(&self) -> bool {
        D::quirks().drifts_under_load
    }

    #[inline]
    fn can_see_scene(&self) -> bool {
        threads::is_main()
    }

    fn recorded_reading(&self, body: &RigidHandle<D>) -> (Reading, [DVec3; 2]) {
        (
            self.calls.read_settings(&body.node),
            [body.recorded_centre_offset(), self.calls.spin(&body.node)],
        )
    }

    fn report(&self, event: Event<InstanceId>) {
        match event {
            Event::DominantBodyChanged { body, from, to } => {
                let Some(field) = self.field else { return };
                // An earlier handler may have removed the ship, or freed either celestial body.
                callbacks::emit(field, "dominant_body_changed", move || {
                    let alive = |id| Gd::<Object>::try_from_instance_id(id).ok();
                    let (ship, new) = (callbacks::in_tree(body)?, to.and_then(alive));
                    let arguments = [ship.to_variant(), from.and_then(alive).to_variant(), new.to_variant()];
                    (new.is_some() == to.is_some()).then_some(arguments)
                });
            }
            Event::SpeedCapped(body) => self.warn_once(0, body, || {
                let (cap, setting) = (self.max_speed, D::quirks().speed_cap_setting.unwrap_or_default());
                format!(
                    "Jolt holds this ship to {cap} m/s, which bends its path. Set the field's focus, \
                     or raise the project setting {setting}."
                )
            }),
            Event::ForceTooLarge(body) => self.warn_once(1, body, || {
                "Gravity here is too strong for the physics engine, so it is left out. Lower the \
                 ship's gravity_scale or mass, or the planet's surface_gravity."
                    .into()
            }),
            Event::SweptOverMovingGround(body) => self.warn_once(2, body, || {
                "Its continuous_cd takes a moving planet for a still one, and may hurl it away. Turn \
                 that off, or give the field an anchor or a focus."
                    .into()
            }),
        }
    }

    fn joint_ends(&self, joint: InstanceId) -> Option<[InstanceId; 2]> {
        D::joint_ends(joint)
    }

    fn global_pose(&self, node: InstanceId) -> Option<DAffine3> {
        Some(D::global_pose(&callbacks::in_tree_as(node)?))
    }

    fn zone_pose(&self, chain: &Self::ZoneNode, carrier: DAffine3) -> DAffine3 {
        chain.iter().rfold(carrier, |pose, node| pose * self.calls.local_pose(node))
    }

    fn floor_motion(
        &self,
        floor: InstanceId,
        is_planet: impl Fn(InstanceId) -> bool,
    ) -> Option<FloorMotion> {
        let body = callbacks::in_tree_as::<D::StaticBody>(floor)?;
        // From local poses, which the planet's own motion leaves alone to the bit.
        let pose_on_planet = || {
            let node = body.clone().upcast();
            let planet = scene::carriers::<D>(&node).find(|(it, _)| is_planet(it.instance_id()));
            planet.map_or_else(|| D::global_pose(&node), |(_, pose)| pose)
        };
        let lift_pose = D::is_animatable(&body).then(pose_on_planet);
        Some(FloorMotion { lift_pose, is_conveyor: D::belt(&body) != [DVec3::ZERO; 2] })
    }

    fn fixture(
        &self,
        node: InstanceId,
        is_planet: impl Fn(InstanceId) -> bool,
    ) -> Option<Fixture<InstanceId>> {
        let node = callbacks::in_tree_as::<D::Spatial>(node)?;
        let is_frozen = |ship| self.calls.is_frozen(&Watched::of(&ship));
        let is_fixed = node.clone().try_cast::<D::StaticBody>().is_ok()
            || node.clone().try_cast::<D::RigidBody>().is_ok_and(is_frozen);
        let mut above = scene::carriers::<D>(&node).map(|(it, _)| it.instance_id());
        is_fixed
            .then(|| above.find(|&it| is_planet(it)).map_or(Fixture::InSpace, Fixture::OnPlanet))
    }

    fn body(&self, id: InstanceId) -> Option<RigidHandle<D>> {
        let node = callbacks::in_tree_as::<D::RigidBody>(id)?;
        Some(RigidHandle::new(&node, &self.calls))
    }

    /// A body leaves unannounced if its viewport changes worlds, or the tree's signals are blocked.
    fn review(&self, body: &mut RigidHandle<D>) -> bool {
        let is_here = |_: &_| [self.space, Rid::Invalid].contains(&D::server_space(body.rid));
        body.in_tree().filter(is_here).map(|node| body.review(&node, &self.calls)).is_some()
    }

    fn depth(&self, body: &RigidHandle<D>) -> u8 {
        body.depth
    }

    #[inline]
    fn prefetch(body: &RigidHandle<D>) {
        body.node.prefetch();
    }

    #[inline]
    fn prefetch_value<T>(value: &T) {
        fast_calls::prefetch(value);
    }

    #[inline(always)]
    fn read(&self, body: &RigidHandle<D>, cache: &mut Self::ReadCache) -> Reading {
        self.calls.read_ship(&body.node, body.is_local_global(cache, &self.calls))
    }

    fn read_local(&self, body: &RigidHandle<D>) -> Reading {
        self.calls.read_ship(&body.node, true)
    }

    #[inline]
    fn centre_offset(&self, body: &RigidHandle<D>) -> Option<DVec3> {
        (body.mass_centre != Vec3::ZERO).then(|| {
            let offset = self.calls.pose(&body.node).matrix3 * body.mass_centre.as_dvec3();
            body.last_centre_offset.set(offset.as_vec3());
            offset
        })
    }

    fn node_state(&self, body: &RigidHandle<D>) -> Option<ShownState> {
        let (mass_centre, velocity) =
            (body.find_mass_centre(&body.in_tree()?, &self.calls), self.node_velocity(body));
        Some(ShownState(RigidState { mass_centre, velocity, ..self.node_pose_and_spin(body).0 }))
    }

    #[inline]
    fn node_pose_and_spin(&self, body: &RigidHandle<D>) -> ShownState {
        let (pose, spin) = (self.calls.pose(&body.node), self.calls.spin(&body.node));
        ShownState(RigidState { spin, ..RigidState::at_rest(pose) })
    }

    #[inline]
    fn node_position(&self, body: &RigidHandle<D>, cache: &mut Self::ReadCache) -> DVec3 {
        self.calls.position(&body.node, body.is_local_global(cache, &self.calls))
    }

    #[inline]
    fn node_velocity(&self, body: &RigidHandle<D>) -> DVec3 {
        self.calls.linear_velocity(&body.node)
    }

    fn server_state(&self, body: &RigidHandle<D>) -> Option<ShownState> {
        self.calls.read_state(&body.node, body.rid).map(ShownState)
    }

    fn server_position(&self, body: &RigidHandle<D>) -> DVec3 {
        D::server_position(body.rid)
    }

    fn sync_node(&self, body: &RigidHandle<D>) {
        let Some((node, state)) = body.in_tree().zip(D::server_state(body.rid)) else { return };
        self.set_pose(body, state.pose);
        // A pose that reached the server after the coming step would undo that step.
        quiet::flush_pose::<D>(&mut node.upcast());
        self.set_velocity(body, state.velocity);
        self.set_spin(body, state.spin);
    }

    fn server_velocity(&self, body: &RigidHandle<D>) -> DVec3 {
        D::server_velocity(body.rid)
    }

    fn mass(&self, body: &RigidHandle<D>) -> f64 {
        self.calls.mass(&body.node)
    }

    fn damping(&self, body: &RigidHandle<D>) -> f64 {
        let Some(node) = body.get() else { return 0.0 };
        let default = match threads::is_main() {
            true => D::takes_default_damping(body.rid).then(|| D::default_damping(self.space)),
            false => body.takes_default_damping.then_some(self.defaults.1),
        };
        D::own_damping(&node) + default.unwrap_or_default()
    }

    #[inline]
    fn collision_layer(&self, body: &RigidHandle<D>) -> u32 {
        self.calls.collision_layer(&body.node)
    }

    fn can_collide(&self, body: &RigidHandle<D>, other: &RigidHandle<D>) -> bool {
        body.get().is_some_and(|it| D::collision_mask(&it) & self.collision_layer(other) != 0)
    }

    fn bounds(&self, body: &RigidHandle<D>) -> Option<Bounds> {
        D::bounds(&body.get()?.upcast())
    }

    #[inline]
    fn is_frozen(&self, body: &RigidHandle<D>) -> bool {
        self.calls.is_frozen(&body.node)
    }

    #[inline]
    fn is_enabled(&self, body: &RigidHandle<D>) -> bool {
        let is_enabled = |node: Gd<D::RigidBody>| {
            !scene::is_disabled(node.upcast_ref()) || D::stays_active_when_disabled(&node)
        };
        (self.calls.can_process(&body.node) || body.in_tree().is_some_and(is_enabled))
            && !body.is_idle_bone()
    }

    #[inline]
    fn has_custom_integrator(&self, body: &RigidHandle<D>) -> bool {
        self.calls.has_custom_integrator(&body.node)
    }

    fn is_swept(&self, body: &RigidHandle<D>) -> bool {
        body.get().is_some_and(|node| D::is_swept(&node))
    }

    fn is_vehicle(&self, body: &RigidHandle<D>) -> bool {
        body.is_vehicle
    }

    fn is_driven(&self, body: &RigidHandle<D>) -> bool {
        body.get().is_some_and(|node| D::is_driven(&node))
    }

    fn floor_under(&self, body: &RigidHandle<D>, drop: DVec3) -> Option<Floor> {
        D::floor_under(&mut body.in_space()?, drop)
    }

    fn would_collide(&self, body: &RigidHandle<D>, motion: DVec3) -> bool {
        body.in_space().is_some_and(|mut node| D::would_collide(&mut node, motion))
    }

    #[inline]
    fn set_pose(&self, body: &RigidHandle<D>, pose: DAffine3) {
        self.calls.set_pose(&body.node, pose);
    }

    #[inline]
    fn set_velocity(&self, body: &RigidHandle<D>, velocity: DVec3) {
        self.calls.set_linear_velocity(&body.node, velocity);
    }

    #[inline]
    fn set_spin(&self, body: &RigidHandle<D>, spin: DVec3) {
        self.calls.set_spin(&body.node, spin);
    }

    fn reset_interpolation(&self, body: &RigidHandle<D>) {
        quiet::reset_interpolation(body.node.handle().id());
    }

    #[inline]
    fn push(body: &RigidHandle<D>, force: DVec3) -> Self::Push {
        (body.rid, D::narrow(force))
    }

    fn apply(&self, pushes: &[Self::Push]) {
        self.calls.apply_central_forces(pushes);
    }

    fn apply_at(&self, body: &RigidHandle<D>, force: DVec3, point: DVec3) {
        D::push_at(body.rid, force, point - self.calls.pose(&body.node).translation);
    }

    fn apply_torque(&self, body: &RigidHandle<D>, torque: DVec3) {
        D::apply_torque(body.rid, torque);
    }

    fn withdraw(&self, body: &RigidHandle<D>, force: DVec3, origin: DVec3) {
        let is_kept = D::quirks().keeps_unspent_force && body.node.handle().id().lookup_validity();
        // Within a physics frame, the server may not yet know where we have put the node.
        let is_node_there = || {
            scene::physics_frame().and(body.in_tree()).is_some()
                && is_same_place(self.position_of(body), origin)
        };
        if is_kept && (is_same_place(D::server_position(body.rid), origin) || is_node_there()) {
            self.apply(&[Self::push(body, -force)]);
        }
    }

    fn can_sleep(&self, body: &RigidHandle<D>) -> bool {
        body.get().is_some_and(|node| D::can_sleep(&node))
    }

    #[inline]
    fn is_sleeping(&self, body: &RigidHandle<D>) -> bool {
        self.calls.is_sleeping(&body.node)
    }

    fn sleep(&self, body: &RigidHandle<D>) {
        let (Some(node), handle) = (body.get(), body.node.handle()) else { return };
        // A pose that reached the server later would wake it.
        let sleep = move || _ = handle.get().map(|mut node| D::put_to_sleep(&mut node));
        quiet::flush_pose_then::<D>(&mut node.upcast(), sleep);
    }

    fn wake(&self, body: &RigidHandle<D>) {
        body.get().iter_mut().for_each(D::wake);
    }

    fn make_static(&self, body: &RigidHandle<D>) {
        D::set_kinematic(body.rid, false);
    }

    fn is_static(&self, body: &RigidHandle<D>) -> bool {
        D::server_mode(body.rid) == ServerMode::Static
    }

    fn disable_collisions(&self, body: &RigidHandle<D>) {
        body.get().inspect(|node| D::set_collides(node, false));
    }

    fn make_dynamic(&self, body: &RigidHandle<D>) {
        let Some(node) = body.get() else { return };
        // Godot drops the next move of a 2D body unless its global transform was read since its sync.
        body.in_tree().inspect(|_| _ = self.calls.pose(&body.node));
        D::set_collides(&node, true);
        if !self.is_frozen(body) {
            D::set_dynamic(&node);
            self.set_velocity(body, self.node_velocity(body));
            self.set_spin(body, self.calls.spin(&body.node));
        }
    }
}
