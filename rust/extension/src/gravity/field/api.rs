//! The methods, signal and constants that both gravity fields have.

/// gdext has no generic classes, so the members are written once here and bound to each class.
macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ident, $ship:ident, $body:ident, $path:ident, $spatial:ident, $transform:ident) => {
        #[godot_api]
        impl $class {
            /// Cozy gravity: a ship feels the nearest body, and falls along with it, so orbits hold
            /// however cramped the system is.
            #[constant]
            const MODE_NEAREST: i64 = 0;
            /// Newton's gravity: every body's well adds up, with tides and Lagrange points.
            #[constant]
            const MODE_SUMMED: i64 = 1;

            /// Celestial bodies keep to their rails for ever.
            #[constant]
            const MOTION_RAILS: i64 = 0;
            /// Celestial bodies attract each other. Their rails only say how they start.
            #[constant]
            const MOTION_N_BODY: i64 = 1;

            /// Emitted when `time_warp` has dropped to 1 by itself, because `ship` is about to meet
            /// the ground or the air of `body`. Both are null when `warp_to` has arrived.
            #[signal]
            fn time_warp_stopped(ship: Option<Gd<$ship>>, body: Option<Gd<$body>>);

            /// Emitted when `ship` comes to belong to another body, and when it is first found near
            /// one. `from` or `to` is null for empty space, and `from` also for a freed body. A
            /// ship on a boundary does not make it flicker. The handler may free any node.
            #[signal]
            fn dominant_body_changed(
                ship: Gd<$ship>,
                from: Option<Gd<$body>>,
                to: Option<Gd<$body>>,
            );

            /// Emitted when `anchor` or `focus` has changed the frame. Celestial bodies, physics
            /// bodies that move, the focus and all under them have been moved. Give any other node
            /// `shift * global_transform`, and add `boost` to a velocity of your own.
            #[signal]
            fn frame_changed(shift: $transform, boost: $vector);

            /// The acceleration of a ship that is at rest at the global `point`. It includes zones,
            /// and what the frame's own motion adds.
            #[func]
            fn get_gravity_at(&self, point: $vector) -> $vector {
                self.field.gravity_at(point)
            }

            /// `get_gravity_at` for each of `points`, many times faster than a call for each.
            #[func]
            fn get_gravity_at_points(&self, points: PackedArray<$vector>) -> PackedArray<$vector> {
                self.field.gravity_at_points(points.as_slice())
            }

            /// The unit vector that is up for someone at the global `point`. Where nothing pulls,
            /// it is Godot's own `UP`.
            #[func]
            fn get_up_at(&self, point: $vector) -> $vector {
                self.field.up_at(point)
            }

            /// The body that has the largest share of the global `point`, or null beyond the
            /// influence of all.
            #[func]
            fn get_dominant_body_at(&self, point: $vector) -> Option<Gd<$body>> {
                node_of(self.field.dominant_at(point))
            }

            /// The body that `dominant_body_changed` last gave `ship`, or null.
            #[func]
            fn get_dominant_body(&self, ship: Option<Gd<$ship>>) -> Option<Gd<$body>> {
                node_of(self.field.dominant_of(ship))
            }

            /// Starts `ship` on a circle round the dominant body, from where it is.
            #[func]
            fn put_in_orbit(&self, ship: Option<Gd<$ship>>) {
                self.field.launch("put_in_orbit", ship, None, LaunchTarget::Circle);
            }

            /// Starts `ship` on a circle round `body`, from where it is. It runs the same way as
            /// the body's own orbit, in the plane nearest to that orbit's.
            #[func]
            fn put_in_orbit_around(&self, ship: Option<Gd<$ship>>, body: Option<Gd<$body>>) {
                self.field.launch("put_in_orbit_around", ship, id_of(body), LaunchTarget::Circle);
            }

            /// Starts `ship` on an orbit whose least and greatest distances from the centre of
            /// `body` are `periapsis` and `apoapsis`. A null `body` is the dominant one. A ship
            /// between the two stays where it is, and climbs; any other is moved straight up or
            /// down to the nearer one.
            #[func]
            fn put_in_elliptical_orbit(
                &self,
                ship: Option<Gd<$ship>>,
                periapsis: f64,
                apoapsis: f64,
                body: Option<Gd<$body>>,
            ) {
                let course = LaunchTarget::Ellipse { periapsis, apoapsis };
                self.field.launch("put_in_elliptical_orbit", ship, id_of(body), course);
            }

            /// Gives `ship` the true `velocity` relative to the centre of `body`. A null `body` is
            /// the dominant one. Unlike setting `linear_velocity`, it gives the same path from any
            /// callback.
            #[func]
            fn set_relative_velocity(
                &self,
                ship: Option<Gd<$ship>>,
                velocity: $vector,
                body: Option<Gd<$body>>,
            ) {
                let course = LaunchTarget::Velocity(<$dimension>::widen(velocity));
                self.field.launch("set_relative_velocity", ship, id_of(body), course);
            }

            /// The true velocity of `ship` relative to the centre of `body`. A null `body` is the
            /// dominant one. `linear_velocity` is half a tick older than this.
            #[func]
            fn get_relative_velocity(
                &self,
                ship: Option<Gd<$ship>>,
                body: Option<Gd<$body>>,
            ) -> $vector {
                self.field.relative_motion("get_relative_velocity", ship, id_of(body))[1]
            }

            /// The offset of the centre of mass of `ship` from the centre of `body`, worked out in 64
            /// bits. A null `body` is the dominant one.
            #[func]
            fn get_relative_position(
                &self,
                ship: Option<Gd<$ship>>,
                body: Option<Gd<$body>>,
            ) -> $vector {
                self.field.relative_motion("get_relative_position", ship, id_of(body))[0]
            }

            /// Puts a ship or a walker's character at `offset` from the centre of `body`, however
            /// far away that is, and at rest over its ground.
            #[func]
            fn set_relative_position(
                &self,
                node: Option<Gd<$spatial>>,
                offset: $vector,
                body: Option<Gd<$body>>,
            ) {
                self.field.set_relative_position(node, offset, id_of(body));
            }

            /// Brings `ship` to rest over the ground of `body`, where it is. A null `body` is the
            /// dominant one.
            #[func]
            fn put_on_ground(&self, ship: Option<Gd<$ship>>, body: Option<Gd<$body>>) {
                self.field.launch("put_on_ground", ship, id_of(body), LaunchTarget::Ground);
            }

            /// The body on which `ship` has settled, or null.
            #[func]
            fn get_resting_body(&self, ship: Option<Gd<$ship>>) -> Option<Gd<$body>> {
                let ground =
                    self.field.with_ship("get_resting_body", ship, None, |world, ship, _| {
                        let id = ship.instance_id();
                        let ground = world.parking.ground_of(id).or(world.far.ground_of(id));
                        Ok(ground.or(world.surfaces.ground_of(id)))
                    });
                node_of(ground.flatten())
            }

            /// Whether `ship` is beyond `far_distance`, or too fast for the engine. It then coasts or
            /// rests in 64 bits, and neither collides nor takes a force.
            #[func]
            fn is_far(&self, ship: Option<Gd<$ship>>) -> bool {
                let is_far = self.field.with_ship("is_far", ship, None, |world, ship, _| {
                    Ok(world.far.contains(ship.instance_id()))
                });
                is_far.unwrap_or_default()
            }

            /// The position of `node` in the system's own coordinates, as one 64-bit number for each
            /// axis. No change of frame alters it.
            #[func]
            fn get_true_position(&self, node: Option<Gd<$spatial>>) -> PackedFloat64Array {
                let [position, _] = self.field.true_motion("get_true_position", node);
                position
            }

            /// The velocity of `node`, likewise.
            #[func]
            fn get_true_velocity(&self, node: Option<Gd<$spatial>>) -> PackedFloat64Array {
                let [_, velocity] = self.field.true_motion("get_true_velocity", node);
                velocity
            }

            /// Puts a ship or a walker's character at a `position` of the system's own coordinates.
            /// It keeps its true velocity.
            #[func]
            fn set_true_position(&self, node: Option<Gd<$spatial>>, position: PackedFloat64Array) {
                self.field.set_true_position(node, &position);
            }

            /// A global `point` in the system's own coordinates.
            #[func]
            fn to_true(&self, point: $vector) -> PackedFloat64Array {
                self.field.to_true(point)
            }

            /// The global point that stands for a `position` of the system's own coordinates.
            #[func(rename = from_true)]
            fn to_shown(&self, position: PackedFloat64Array) -> $vector {
                self.field.to_shown(&position)
            }

            /// Where the system's own origin and axes are shown. Turn the stars by it.
            #[func]
            fn get_system_transform(&self) -> $transform {
                let frame = self.field.frame("get_system_transform");
                <$dimension>::narrow_pose(frame.pose_in(glam::DAffine3::IDENTITY))
            }

            /// The global path of `ship` for `duration` seconds, if it coasts. It includes the drag
            /// of a hull, and ends where the ship's centre meets a surface.
            #[func]
            fn predict(&self, ship: Option<Gd<$ship>>, duration: f64) -> Gd<$path> {
                $path::of(self.field.predict("predict", ship, duration, None))
            }

            /// As `predict`, but as offsets from `body`. A null `body` is the dominant one.
            #[func]
            fn predict_relative(
                &self,
                ship: Option<Gd<$ship>>,
                duration: f64,
                body: Option<Gd<$body>>,
            ) -> Gd<$path> {
                $path::of(self.field.predict("predict_relative", ship, duration, Some(id_of(body))))
            }

            /// The path of a point with this global `position` and `velocity`, as offsets from
            /// `body`. With a null `body`, it is global.
            #[func]
            fn predict_from(
                &self,
                position: $vector,
                velocity: $vector,
                duration: f64,
                body: Option<Gd<$body>>,
            ) -> Gd<$path> {
                $path::of(self.field.predict_from(position, velocity, duration, id_of(body)))
            }

            /// The conic that `ship` is on round `body`, or round the dominant body if that is null:
            /// `body`, `semi_major_axis`, `eccentricity`, `periapsis`, `apoapsis`, `period`,
            /// `inclination`, `ascending_node`, `periapsis_angle` and `true_anomaly`. Distances are
            /// from the centre. An escape has `INF` as its apoapsis and period. Empty in empty space.
            #[func]
            fn get_orbital_elements(
                &self,
                ship: Option<Gd<$ship>>,
                body: Option<Gd<$body>>,
            ) -> VarDictionary {
                self.field.elements(ship, id_of(body))
            }

            /// Sets `time_warp` to `warp` until the clock reads `until`, and then to 1.
            #[func]
            fn warp_to(&mut self, until: f64, warp: f64) {
                self.field.warp_to(until, warp);
            }

            /// The warp that the last tick achieved. It is below `time_warp` while the paths cannot
            /// be worked out fast enough.
            #[func]
            fn get_actual_time_warp(&self) -> f64 {
                self.field.membership.with(|world| world.warp.rate).unwrap_or(1.0)
            }

            /// The clock, the bodies' n-body state and every ship's true state, as text.
            #[func]
            fn save_state(&self) -> GString {
                self.field.save()
            }

            /// Restores what `save_state` gave. Every ship that it names must be at the same path
            /// from this node; others are left alone. On failure it says why and changes nothing.
            #[func]
            fn load_state(&mut self, text: GString) -> Error {
                self.field.load(&text)
            }

            #[func]
            fn get_anchor(&self) -> Option<Gd<$body>> {
                node_of(self.field.live().frame.anchor)
            }

            #[func]
            fn set_anchor(&mut self, value: Option<Gd<$body>>) {
                let changes = self.field.steer(|frame| frame.anchor = id_of(value), true);
                self.announce(changes);
            }

            #[func]
            fn get_anchor_rotates(&self) -> bool {
                self.field.live().frame.anchor_rotates
            }

            #[func]
            fn set_anchor_rotates(&mut self, value: bool) {
                let changes = self.field.steer(|frame| frame.anchor_rotates = value, true);
                self.announce(changes);
            }

            #[func]
            fn get_focus(&self) -> Option<Gd<$spatial>> {
                node_of(self.field.settings.frame.focus)
            }

            #[func]
            fn set_focus(&mut self, value: Option<Gd<$spatial>>) {
                let changes = self.field.steer(|frame| frame.focus = id_of(value), false);
                self.announce(changes);
            }

            #[func]
            fn get_shift_distance(&self) -> f64 {
                self.field.settings.frame.shift_distance
            }

            #[func]
            fn set_shift_distance(&mut self, value: f64) {
                self.field.set(|field| field.frame.shift_distance = value);
            }

            #[func]
            fn get_far_distance(&self) -> f64 {
                self.field.settings.frame.far_distance
            }

            #[func]
            fn set_far_distance(&mut self, value: f64) {
                self.field.set(|field| field.frame.far_distance = value);
            }

            /// Handlers may call back into the field.
            fn announce(&mut self, changes: Vec<$crate::gravity::FrameChange>) {
                let _released = (!changes.is_empty()).then(|| self.base_mut());
                changes.into_iter().for_each(|change| change.announce::<$dimension>());
            }

            #[func]
            fn get_motion(&self) -> i64 {
                inspector::index_of(self.field.settings.is_n_body, &MOTIONS)
            }

            #[func]
            fn set_motion(&mut self, value: i64) {
                self.field.edit(|field| {
                    inspector::choose("motion", value, &MOTIONS).map(|it| field.is_n_body = it)
                });
            }

            #[func]
            fn get_n_body_step(&self) -> f64 {
                self.field.settings.n_body_step
            }

            #[func]
            fn set_n_body_step(&mut self, value: f64) {
                self.field.set(|field| field.n_body_step = value);
            }

            #[func]
            fn get_time_warp(&self) -> f64 {
                self.field.live().time_warp
            }

            #[func]
            fn set_time_warp(&mut self, value: f64) {
                self.field.set(|field| field.time_warp = value);
            }

            #[func]
            fn get_mode(&self) -> i64 {
                inspector::index_of(self.field.settings.law.mode, &MODES)
            }

            #[func]
            fn set_mode(&mut self, value: i64) {
                self.field.edit(|field| {
                    inspector::choose("mode", value, &MODES).map(|it| field.law.mode = it)
                });
            }

            #[func]
            fn get_blend(&self) -> f64 {
                self.field.settings.law.blend
            }

            #[func]
            fn set_blend(&mut self, value: f64) {
                self.field.set(|field| field.law.blend = value);
            }

            #[func]
            fn get_collision_mask(&self) -> i64 {
                self.field.settings.collision_mask.into()
            }

            #[func]
            fn set_collision_mask(&mut self, value: i64) {
                // As in Godot's own masks, only the low 32 bits count, so `~layer` works.
                self.field.set(|field| field.collision_mask = value as u32);
            }

            #[func]
            fn get_replace_default_gravity(&self) -> bool {
                self.field.settings.replace_default_gravity
            }

            #[func]
            fn set_replace_default_gravity(&mut self, value: bool) {
                self.field.set(|field| field.replace_default_gravity = value);
            }

            #[func]
            fn get_time(&self) -> f64 {
                self.field.live().time
            }

            #[func]
            fn set_time(&mut self, value: f64) {
                self.field.set(|field| field.time = value);
            }
        }
    };
}

pub(super) use bind_members;
