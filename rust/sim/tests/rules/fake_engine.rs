//! An engine that steps as Godot's do: in 32 bits, with nodes that hear of a step a frame later.
//!
//! Its only contact is with one sticky, round ground.

use std::cell::{RefCell, RefMut};

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::orbit::Plane;
use cozy_physics_sim::{Bounds, Engine, Event, Fixture, Floor, FloorMotion, Reading, ShownState};
use glam::{DAffine3, DMat3, DQuat, DVec3};

pub type Id = usize;

pub const STEP: f64 = 1.0 / 60.0;
/// The distance from the ground's centre at which bodies touch it.
pub const GROUND_RADIUS: f64 = 100.5;

#[derive(Clone, Default)]
pub struct FakeBody {
    pub node: RigidState,
    pub server: RigidState,
    pub mass: f64,
    pub bounds: Option<Bounds>,
    pub is_frozen: bool,
    pub is_static: bool,
    pub is_asleep: bool,
    pub passes_through: bool,
    force: DVec3,
    /// Whether the node has yet to hear of the last step.
    is_ahead: bool,
}

#[derive(Default)]
pub struct FakeEngine {
    bodies: RefCell<Vec<FakeBody>>,
    pub joints: Vec<(Id, [Id; 2])>,
    pub events: RefCell<Vec<Event<Id>>>,
    /// The shown frame of the ground, as the nodes have it.
    pub ground: Frame,
}

fn rounded(vector: DVec3) -> DVec3 {
    vector.as_vec3().as_dvec3()
}

impl FakeEngine {
    pub fn spawn(&mut self, position: DVec3, mass: f64) -> Id {
        let state = RigidState::at_rest(DAffine3::from_translation(rounded(position)));
        self.bodies.get_mut().push(FakeBody {
            node: state,
            server: state,
            mass,
            ..FakeBody::default()
        });
        self.bodies.get_mut().len() - 1
    }

    pub fn get(&self, body: Id) -> RefMut<'_, FakeBody> {
        RefMut::map(self.bodies.borrow_mut(), |bodies| &mut bodies[body])
    }

    /// The start of a physics frame.
    pub fn sync(&mut self) {
        for body in self.bodies.get_mut() {
            if std::mem::take(&mut body.is_ahead) {
                body.node = body.server;
            }
        }
    }

    /// `ground` is where that is after the step.
    pub fn step(&mut self, ground: Frame) {
        for body in self
            .bodies
            .get_mut()
            .iter_mut()
            .filter(|it| !(it.is_static || it.is_frozen || it.is_asleep))
        {
            let RigidState { pose, velocity, spin, .. } = &mut body.server;
            *velocity += std::mem::take(&mut body.force) / body.mass * STEP;
            let next = pose.translation + *velocity * STEP;
            if next.distance(ground.origin.position) < GROUND_RADIUS - 1e-3 {
                *velocity = (ground.point_out(self.ground.point_in(pose.translation))
                    - pose.translation)
                    / STEP;
                *spin = ground.spin;
            }
            *velocity = rounded(*velocity);
            pose.translation = rounded(pose.translation + *velocity * STEP);
            pose.matrix3 = DMat3::from_quat(DQuat::from_scaled_axis(*spin * STEP)) * pose.matrix3;
            body.is_ahead = true;
        }
    }

    /// A node that leaves the tree and returns hands the server its own pose, and hears of no step.
    pub fn leave_and_return(&self, body: Id) {
        let mut body = self.get(body);
        (body.server.pose, body.is_ahead, body.force) = (body.node.pose, false, DVec3::ZERO);
    }

    fn set(&self, body: Id, change: impl Fn(&mut RigidState)) {
        let body = &mut *self.get(body);
        [&mut body.node, &mut body.server].into_iter().for_each(change);
        body.is_asleep = false;
    }
}

impl Engine for FakeEngine {
    type Id = Id;
    type Body = Id;
    type Push = (Id, DVec3);
    type ReadCache = ();
    type ZoneNode = DAffine3;

    const PLANE: Plane = Plane::Xy;

    fn expected_step(&self) -> f64 {
        STEP
    }

    fn max_speed(&self) -> f64 {
        500.0
    }

    fn default_gravity(&self) -> DVec3 {
        DVec3::ZERO
    }

    fn report(&self, event: Event<Id>) {
        self.events.borrow_mut().push(event);
    }

    fn joint_ends(&self, joint: Id) -> Option<[Id; 2]> {
        self.joints.iter().find(|&&(id, _)| id == joint).map(|&(_, ends)| ends)
    }

    fn global_pose(&self, node: Id) -> Option<DAffine3> {
        Some(self.get(node).node.pose)
    }

    fn zone_pose(&self, zone: &DAffine3, carrier: DAffine3) -> DAffine3 {
        carrier * *zone
    }

    fn floor_motion(&self, _: Id, _: impl Fn(Id) -> bool) -> Option<FloorMotion> {
        None
    }

    fn fixture(&self, node: Id, _: impl Fn(Id) -> bool) -> Option<Fixture<Id>> {
        self.get(node).is_frozen.then_some(Fixture::InSpace)
    }

    fn body(&self, id: Id) -> Option<Id> {
        (id < self.bodies.borrow().len()).then_some(id)
    }

    fn review(&self, _: &mut Id) -> bool {
        true
    }

    fn depth(&self, _: &Id) -> u8 {
        0
    }

    fn read(&self, body: &Id, (): &mut ()) -> Reading {
        self.read_local(body)
    }

    fn read_local(&self, &body: &Id) -> Reading {
        let FakeBody { node, mass, is_frozen, .. } = *self.get(body);
        Reading {
            origin: node.pose.translation,
            velocity: node.velocity,
            mass,
            gravity_scale: 1.0,
            is_frozen,
        }
    }

    fn centre_offset(&self, _: &Id) -> Option<DVec3> {
        None
    }

    fn node_state(&self, body: &Id) -> Option<ShownState> {
        Some(self.node_pose_and_spin(body))
    }

    fn node_pose_and_spin(&self, &body: &Id) -> ShownState {
        ShownState(self.get(body).node)
    }

    fn node_position(&self, &body: &Id, (): &mut ()) -> DVec3 {
        self.get(body).node.pose.translation
    }

    fn node_velocity(&self, &body: &Id) -> DVec3 {
        self.get(body).node.velocity
    }

    fn server_state(&self, &body: &Id) -> Option<ShownState> {
        let body = self.get(body);
        Some(ShownState(RigidState { pose: body.node.pose, ..body.server }))
    }

    fn server_position(&self, &body: &Id) -> DVec3 {
        self.get(body).server.pose.translation
    }

    fn drifts_under_load(&self) -> bool {
        true
    }

    fn can_see_scene(&self) -> bool {
        true
    }

    fn recorded_reading(&self, body: &Id) -> (Reading, [DVec3; 2]) {
        (
            self.read_local(body),
            [self.centre_offset(body).unwrap_or_default(), self.get(*body).node.spin],
        )
    }

    fn sync_node(&self, body: &Id) {
        let server = self.get(*body).server;
        self.set_pose(body, server.pose);
        self.set_velocity(body, server.velocity);
        self.set_spin(body, server.spin);
    }

    fn server_velocity(&self, &body: &Id) -> DVec3 {
        self.get(body).server.velocity
    }

    fn mass(&self, &body: &Id) -> f64 {
        self.get(body).mass
    }

    fn damping(&self, _: &Id) -> f64 {
        0.0
    }

    fn collision_layer(&self, _: &Id) -> u32 {
        1
    }

    fn can_collide(&self, _: &Id, _: &Id) -> bool {
        true
    }

    fn bounds(&self, &body: &Id) -> Option<Bounds> {
        self.get(body).bounds
    }

    fn is_frozen(&self, &body: &Id) -> bool {
        self.get(body).is_frozen
    }

    fn is_enabled(&self, _: &Id) -> bool {
        true
    }

    fn has_custom_integrator(&self, _: &Id) -> bool {
        false
    }

    fn is_swept(&self, _: &Id) -> bool {
        false
    }

    fn is_vehicle(&self, _: &Id) -> bool {
        false
    }

    fn is_driven(&self, _: &Id) -> bool {
        false
    }

    fn floor_under(&self, &body: &Id, drop: DVec3) -> Option<Floor<Id>> {
        let offset = self.get(body).node.pose.translation + drop - self.ground.origin.position;
        (offset.length() < GROUND_RADIUS).then(|| Floor { normal: offset.normalize(), body: None })
    }

    fn would_collide(&self, _: &Id, _: DVec3) -> bool {
        false
    }

    fn set_pose(&self, &body: &Id, pose: DAffine3) {
        self.set(body, |state| {
            state.pose = DAffine3 { translation: rounded(pose.translation), ..pose }
        });
    }

    fn set_velocity(&self, &body: &Id, velocity: DVec3) {
        self.set(body, |state| state.velocity = rounded(velocity));
    }

    fn set_spin(&self, &body: &Id, spin: DVec3) {
        self.set(body, |state| state.spin = rounded(spin));
    }

    fn reset_interpolation(&self, _: &Id) {}

    fn push(&body: &Id, force: DVec3) -> (Id, DVec3) {
        (body, force)
    }

    fn apply(&self, pushes: &[(Id, DVec3)]) {
        for &(body, force) in pushes {
            let mut body = self.get(body);
            assert!(!body.is_static, "a force on a static body would be kept for later");
            body.force += force;
            body.is_asleep = false;
        }
    }

    fn apply_at(&self, &body: &Id, force: DVec3, _: DVec3) {
        self.apply(&[(body, force)]);
    }

    fn apply_torque(&self, _: &Id, _: DVec3) {}

    fn withdraw(&self, &body: &Id, _: DVec3, _: DVec3) {
        self.get(body).force = DVec3::ZERO;
    }

    fn can_sleep(&self, _: &Id) -> bool {
        true
    }

    fn is_sleeping(&self, &body: &Id) -> bool {
        self.get(body).is_asleep
    }

    fn sleep(&self, &body: &Id) {
        self.get(body).is_asleep = true;
    }

    fn wake(&self, &body: &Id) {
        self.get(body).is_asleep = false;
    }

    fn make_static(&self, &body: &Id) {
        let mut body = self.get(body);
        (body.is_static, body.is_ahead) = (true, false);
    }

    fn is_static(&self, &body: &Id) -> bool {
        self.get(body).is_static
    }

    fn disable_collisions(&self, &body: &Id) {
        self.get(body).passes_through = true;
    }

    fn make_dynamic(&self, &body: &Id) {
        let mut body = self.get(body);
        (body.is_static, body.passes_through) = (false, false);
    }
}
