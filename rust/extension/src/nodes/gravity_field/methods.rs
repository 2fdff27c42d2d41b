//! The field's methods and constants, and the accessors of what its world changes.

use cozy_physics_core::Limits;
use cozy_physics_core::gravity::Mode;
use cozy_physics_sim::network::SharedState;
use godot::global::Error;
use godot::prelude::*;

use super::{CozyGravityField, CozyGravityField2D, CozyGravityField3D};
use crate::engine::{Dimension, report};
use crate::nodes::class::*;
use crate::nodes::gravity_body::GravityBody;
use crate::nodes::trajectory::CozyTrajectory;
use cozy_physics_sim::LaunchTarget;

#[methods]
impl<D: Dimension> CozyGravityField<D> {
    /// Cozy gravity: a ship feels the nearest body, and falls along with it, so orbits hold however
    /// cramped the system is.
    #[constant]
    const MODE_NEAREST: Mode = Mode::Nearest;
    /// Newton's gravity: every body's well adds up, with tides and Lagrange points.
    #[constant]
    const MODE_SUMMED: Mode = Mode::Summed;

    /// Celestial bodies keep to their rails for ever.
    #[constant]
    const MOTION_RAILS: bool = false;
    /// Celestial bodies attract each other. Their rails only say how they start.
    #[constant]
    const MOTION_N_BODY: bool = true;

    /// The acceleration of a ship that is at rest at the global `point`. It includes zones, and
    /// what the frame's own motion adds.
    #[func]
    #[borrowed]
    fn get_gravity_at(&self, point: D::Vector) -> D::Vector {
        self.gravity_at(point)
    }

    /// `get_gravity_at` for each of `points`, many times faster than a call for each.
    #[func]
    fn get_gravity_at_points(&self, points: PackedArray<D::Vector>) -> PackedArray<D::Vector> {
        self.gravity_at_points(points.as_slice())
    }

    /// The unit vector that is up for someone at the global `point`. Where nothing pulls, it is
    /// Godot's own `UP`.
    #[func]
    #[borrowed]
    fn get_up_at(&self, point: D::Vector) -> D::Vector {
        self.up_at(point)
    }

    /// The body whose gravity rules at the global `point`: the one that a ship there would orbit.
    /// It is null beyond the influence of every body.
    #[func]
    fn get_dominant_body_at(&self, point: D::Vector) -> Option<Instance<GravityBody<D>>> {
        node_of(self.dominant_at(point))
    }

    /// The body that `dominant_body_changed` last gave `ship`, or null.
    #[func]
    fn get_dominant_body(&self, ship: Option<Gd<D::Spatial>>) -> Option<Instance<GravityBody<D>>> {
        node_of(self.dominant_of(ship))
    }

    /// Starts `ship` on a circle round the dominant body, from where it is.
    #[func]
    fn put_in_orbit(&self, ship: Option<Gd<D::Spatial>>) {
        self.launch("put_in_orbit", ship, None, LaunchTarget::Circle);
    }

    /// Starts `ship` on a circle round `body`, from where it is. It runs the same way as the body's
    /// own orbit, in the plane nearest to that orbit's.
    #[func]
    fn put_in_orbit_around(
        &self,
        ship: Option<Gd<D::Spatial>>,
        body: Option<Instance<GravityBody<D>>>,
    ) {
        self.launch("put_in_orbit_around", ship, id_of(body), LaunchTarget::Circle);
    }

    /// Starts `ship` on an orbit whose least and greatest distances from the centre of `body` are
    /// `periapsis` and `apoapsis`. A null `body` is the dominant one. A ship between the two stays
    /// where it is, and climbs; any other is moved straight up or down to the nearer one.
    #[func]
    fn put_in_elliptical_orbit(
        &self,
        ship: Option<Gd<D::Spatial>>,
        periapsis: f64,
        apoapsis: f64,
        body: Option<Instance<GravityBody<D>>>,
    ) {
        let target = LaunchTarget::Ellipse { periapsis, apoapsis };
        self.launch("put_in_elliptical_orbit", ship, id_of(body), target);
    }

    /// Gives `ship` the true `velocity` relative to the centre of `body`. A null `body` is the
    /// dominant one. Unlike setting `linear_velocity`, it gives the same path from any callback.
    #[func]
    fn set_relative_velocity(
        &self,
        ship: Option<Gd<D::Spatial>>,
        velocity: D::Vector,
        body: Option<Instance<GravityBody<D>>>,
    ) {
        let target = LaunchTarget::Velocity(D::widen(velocity));
        self.launch("set_relative_velocity", ship, id_of(body), target);
    }

    /// The true velocity of `ship` relative to the centre of `body`. A null `body` is the dominant
    /// one. `linear_velocity` is half a tick older than this.
    #[func]
    fn get_relative_velocity(
        &self,
        ship: Option<Gd<D::Spatial>>,
        body: Option<Instance<GravityBody<D>>>,
    ) -> D::Vector {
        self.relative_motion("get_relative_velocity", ship, id_of(body))[1]
    }

    /// The offset of the centre of mass of `ship` from the centre of `body`, worked out in 64 bits.
    /// A null `body` is the dominant one.
    #[func]
    fn get_relative_position(
        &self,
        ship: Option<Gd<D::Spatial>>,
        body: Option<Instance<GravityBody<D>>>,
    ) -> D::Vector {
        self.relative_motion("get_relative_position", ship, id_of(body))[0]
    }

    /// Puts a ship or a walker's character at `offset` from the centre of `body`, however far away
    /// that is, and at rest over its ground.
    #[func]
    fn set_relative_position(
        &self,
        node: Option<Gd<D::Spatial>>,
        offset: D::Vector,
        body: Option<Instance<GravityBody<D>>>,
    ) {
        self.place_relative(node, offset, id_of(body));
    }

    /// Brings `ship` to rest over the ground of `body`, where it is. A null `body` is the dominant
    /// one.
    #[func]
    fn put_on_ground(&self, ship: Option<Gd<D::Spatial>>, body: Option<Instance<GravityBody<D>>>) {
        self.launch("put_on_ground", ship, id_of(body), LaunchTarget::Ground);
    }

    /// The body on which `ship` has settled, or null.
    #[func]
    fn get_resting_body(&self, ship: Option<Gd<D::Spatial>>) -> Option<Instance<GravityBody<D>>> {
        let ground = self
            .with_ship("get_resting_body", ship, None, |world, ship, _| Ok(world.ground_of(ship)));
        node_of(ground.flatten())
    }

    /// Whether `ship` is beyond `far_distance`, or too fast for the engine. It then coasts or rests
    /// in 64 bits, and neither collides nor takes a force.
    #[func]
    fn is_far(&self, ship: Option<Gd<D::Spatial>>) -> bool {
        let is_far = self.with_ship("is_far", ship, None, |world, ship, _| Ok(world.is_far(ship)));
        is_far.unwrap_or_default()
    }

    /// `ship` and every rigid body that is jointed to it, directly or through others. `ship` comes first.
    #[func]
    fn get_assembly(&self, ship: Option<Gd<D::Spatial>>) -> Array<Gd<D::Spatial>> {
        let parts = self
            .with_ship("get_assembly", ship, None, |world, ship, _| Ok(world.assembly_of(ship)));
        parts.unwrap_or_default().into_iter().filter_map(|it| node_of(Some(it))).collect()
    }

    /// The ship that `node` stands on, rests on or floats inside, or null. For a node that is no
    /// body, or a character in a seat, it is the ship that its node is under.
    #[func]
    fn get_carrier(&self, node: Option<Gd<D::Spatial>>) -> Option<Gd<D::RigidBody>> {
        node_of(self.with_node("get_carrier", node, |world, node| Ok(world.carrier_of(&node)))?)
    }

    /// The position of `node` in the system's own coordinates, as one 64-bit number for each axis.
    /// No change of frame alters it.
    #[func]
    fn get_true_position(&self, node: Option<Gd<D::Spatial>>) -> PackedFloat64Array {
        let [position, _] = self.true_motion("get_true_position", node);
        position
    }

    /// The velocity of `node` in the system's own coordinates, as one 64-bit number for each axis.
    /// No change of frame alters it.
    #[func]
    fn get_true_velocity(&self, node: Option<Gd<D::Spatial>>) -> PackedFloat64Array {
        let [_, velocity] = self.true_motion("get_true_velocity", node);
        velocity
    }

    /// Puts a ship or a walker's character at a `position` of the system's own coordinates. It
    /// keeps its true velocity.
    #[func]
    fn set_true_position(&self, node: Option<Gd<D::Spatial>>, position: PackedFloat64Array) {
        self.place_true(node, &position);
    }

    /// A global `point` in the system's own coordinates.
    #[func]
    fn to_true(&self, point: D::Vector) -> PackedFloat64Array {
        self.true_point(point)
    }

    /// The global point that stands for a `position` of the system's own coordinates.
    #[func(rename = from_true)]
    fn to_shown(&self, position: PackedFloat64Array) -> D::Vector {
        self.shown_point(&position)
    }

    /// Where the system's own origin and axes are shown. Turn the stars by it.
    #[func]
    fn get_system_transform(&self) -> D::Transform {
        let frame = self.frame("get_system_transform");
        D::narrow_pose(frame.pose_in(glam::DAffine3::IDENTITY))
    }

    /// The global path of `ship` for `duration` seconds, if it coasts. It includes the drag of a
    /// hull, and ends where the ship's centre meets a surface.
    #[func]
    fn predict(&self, ship: Option<Gd<D::Spatial>>, duration: f64) -> Instance<CozyTrajectory<D>> {
        CozyTrajectory::<D>::holding(self.predict_ship("predict", ship, duration, None))
    }

    /// As `predict`, but as offsets from `body`. A null `body` is the dominant one.
    #[func]
    fn predict_relative(
        &self,
        ship: Option<Gd<D::Spatial>>,
        duration: f64,
        body: Option<Instance<GravityBody<D>>>,
    ) -> Instance<CozyTrajectory<D>> {
        CozyTrajectory::<D>::holding(self.predict_ship(
            "predict_relative",
            ship,
            duration,
            Some(id_of(body)),
        ))
    }

    /// The path of a point with this global `position` and `velocity`, as offsets from `body`. With
    /// a null `body`, it is global.
    #[func]
    fn predict_from(
        &self,
        position: D::Vector,
        velocity: D::Vector,
        duration: f64,
        body: Option<Instance<GravityBody<D>>>,
    ) -> Instance<CozyTrajectory<D>> {
        CozyTrajectory::<D>::holding(self.predict_point(position, velocity, duration, id_of(body)))
    }

    /// The orbit that `ship` is on now round `body`, or round the dominant body if that is null.
    ///
    /// Returns a dictionary, which is empty in empty space. The angles are in radians, and count as
    /// those of a `GravityBody{N}D` do.
    ///
    /// - `body`: the `GravityBody{N}D` that it orbits.
    /// - `semi_major_axis`: half the long axis of the orbit, in {length}. It is negative for an
    ///   escape.
    /// - `eccentricity`: how stretched the orbit is: 0 for a circle, and 1 or more for an escape.
    /// - `periapsis`: the least distance from the body's centre, in {length}.
    /// - `apoapsis`: the greatest distance from the body's centre, in {length}, or `INF` for an
    ///   escape.
    /// - `period`: the seconds that one orbit takes, or `INF` for an escape.
    /// - `inclination`: {0, or `PI` for an orbit that runs the other way, as with
    ///   `orbit_reversed`|the tilt of the orbit out of the XZ plane}.
    /// - `ascending_node`: {0, since a 2D orbit is not tilted|the angle from +X to where the orbit
    ///   rises through that plane}.
    /// - `periapsis_angle`: the angle from {+X|the ascending node} to the lowest point.
    /// - `true_anomaly`: the angle from the lowest point to the ship, from `-PI` to `PI`.
    #[func]
    fn get_orbital_elements(
        &self,
        ship: Option<Gd<D::Spatial>>,
        body: Option<Instance<GravityBody<D>>>,
    ) -> VarDictionary {
        self.elements(ship, id_of(body))
    }

    /// The readings of a HUD for `node`, which is a ship or a character. Each call predicts a path,
    /// so call it once a frame and keep the result.
    ///
    /// Returns a dictionary, which is empty after an error.
    ///
    /// - `body`: the dominant `GravityBody{N}D`, or null in a flat world.
    /// - `position`: the global point of the centre of mass.
    /// - `height`: above the sea, or else above the body's radius, in {length}.
    /// - `ground_height`: from the centre of mass down to the nearest ground or sea, in {length}.
    /// - `vertical_speed`: how fast it climbs, in {length}/s. It is negative in a descent.
    /// - `ground_speed`: its level speed over the turning ground, in {length}/s.
    /// - `air_speed`: its speed through the air, in {length}/s. It is 0 in a vacuum.
    /// - `latitude`, `longitude`: its place on the turning ground, in radians. Both are 0 in a flat
    ///   world.
    /// - `up`, `north`, `east`: those directions where it is, as global unit vectors.
    /// - `heading`: where the nose points, in radians from north toward east, from 0 to `TAU`.
    /// - `pitch`: the angle of the nose above the horizon, in radians. A craft's nose is that of its
    ///   autopilot, if it has one.
    /// - `bank`: the angle of roll, in radians. It is positive with the right side down.
    /// - `load`: the acceleration that the crew feels, in g.
    /// - `dynamic_pressure`: the pressure of the oncoming air, in pascals.
    /// - `time_to_periapsis`, `time_to_apoapsis`: the seconds to the lowest and the highest point
    ///   of the orbit, or `INF` if that does not come soon.
    /// - `time_to_impact`: the seconds until it meets the ground, or `INF` if that does not come
    ///   soon. It is 0 once it has landed.
    #[func]
    #[main_thread]
    fn get_flight_data(&self, node: Option<Gd<D::Spatial>>) -> VarDictionary {
        crate::nodes::flight_data::describe::<D>(self.with_ship(
            "get_flight_data",
            node,
            None,
            |world, node, _| world.flight_data(node),
        ))
    }

    /// Sets `time_warp` to `warp` until the clock reads `until`, and then to 1.
    #[func]
    fn warp_to(&self, until: f64, warp: f64) {
        self.when_world_is_free(move |this| {
            let is_accepted = this.try_edit(|settings| {
                settings.time_warp = warp;
                Ok(Limits::TIME.check("warp_to: until", until).map(drop)?)
            });
            if is_accepted {
                this.tell_world(move |world| world.warp_until(until));
            }
        });
    }

    /// The warp that the last tick achieved. It is below `time_warp` while the paths cannot be
    /// worked out fast enough.
    #[func]
    fn get_actual_time_warp(&self) -> f64 {
        self.with_world(|world| world.warp_rate()).unwrap_or(1.0)
    }

    /// The clock, the bodies' n-body state and every ship's true state, as text.
    #[func]
    #[main_thread]
    fn save_state(&self) -> GString {
        self.save()
    }

    /// Restores what `save_state` gave. Every ship that it names must be at the same path from this
    /// node, unless `skip_missing` is true; others are left alone. On failure it says why and
    /// changes nothing.
    #[func]
    #[main_thread(Error::ERR_BUSY)]
    fn load_state(&self, text: GString, #[opt(default = false)] skip_missing: bool) -> Error {
        self.load(&text, skip_missing)
    }

    /// The state of a ship or a character in at most 96 bytes, for another machine. It holds the time, what the
    /// body is relative to, its pose and velocities, and its throttle.
    #[func]
    #[main_thread]
    fn pack_state(&self, node: Option<Gd<D::Spatial>>) -> PackedByteArray {
        PackedByteArray::from(
            self.with_node("pack_state", node, |world, node| world.pack_state(node.instance_id()))
                .unwrap_or_default(),
        )
    }

    /// Puts a ship or a character where the `bytes` from `pack_state` lead by now, with its parts and passengers.
    /// On failure it says why, and changes nothing.
    #[func]
    #[main_thread(Error::ERR_BUSY)]
    fn apply_state(&self, node: Option<Gd<D::Spatial>>, bytes: PackedByteArray) -> Error {
        let state = SharedState::from_bytes(bytes.as_slice(), D::AXES)
            .map_err(|it| format!("apply_state: {it} Pass what pack_state gave."));
        let Some(state) = report::or_error(self.id(), state) else {
            return Error::ERR_INVALID_DATA;
        };
        let applied = self.with_node("apply_state", node, |world, node| {
            world.apply_state(node.instance_id(), &state)
        });
        applied.map_or(Error::ERR_DOES_NOT_EXIST, |()| Error::OK)
    }

    /// Has the clock gain or lose, within a second or two, until it runs as if it had read `time` now. Every ship
    /// and crate goes along. A clock that is over a second ahead is set at once, and ships stay with their planets.
    #[func]
    fn slew_time_to(&self, time: f64) {
        self.if_active("slew_time_to", |world, _| world.slew_time_to(time));
    }

    /// The paths, from this node, of the ships and characters that a `text` from `save_state` holds.
    /// A game can make those first, and then call `load_state`.
    #[func]
    fn get_saved_ships(&self, text: GString) -> PackedStringArray {
        self.saved_ships(&text)
    }

    pub(super) fn get_motion(&self) -> i64 {
        self.live().is_n_body.to_property()
    }

    pub(super) fn get_time(&self) -> f64 {
        self.live().time
    }

    pub(super) fn set_time(&self, time: f64) {
        self.when_world_is_free(move |this| {
            let live = this.live();
            let is_jump =
                live.is_n_body && time != live.time && Limits::TIME.check("", time).is_ok();
            let reach =
                is_jump.then(|| this.with_world(|world| world.celestials().check_reach(time)));
            if report::or_error(this.id(), reach.flatten().transpose()).is_some() {
                this.edit(|settings| settings.time = time);
            }
        });
    }

    pub(super) fn get_time_warp(&self) -> f64 {
        self.live().time_warp
    }

    pub(super) fn set_time_warp(&self, warp: f64) {
        self.when_world_is_free(move |this| _ = this.edit(|settings| settings.time_warp = warp));
    }

    pub(super) fn get_anchor(&self) -> Option<Instance<GravityBody<D>>> {
        node_of(self.live().origin.anchor)
    }

    pub(super) fn set_anchor(&self, body: Option<Instance<GravityBody<D>>>) {
        let body = id_of(body);
        self.edit_frame(move |origin| origin.anchor = body, true);
    }

    pub(super) fn get_anchor_rotates(&self) -> bool {
        self.live().origin.anchor_rotates
    }

    pub(super) fn set_anchor_rotates(&self, rotates: bool) {
        self.edit_frame(move |origin| origin.anchor_rotates = rotates, true);
    }

    pub(super) fn get_focus(&self) -> Option<Gd<D::Spatial>> {
        node_of(self.read(|settings| settings.origin.focus))
    }

    pub(super) fn set_focus(&self, node: Option<Gd<D::Spatial>>) {
        let node = id_of(node);
        self.edit_frame(move |origin| origin.focus = node, false);
    }
}
