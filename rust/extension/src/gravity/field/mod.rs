//! `CozyGravityField2D` and `CozyGravityField3D`: one shared piece, its methods, and the two
//! declarations.

mod api;
mod frames;
mod future;
mod nodes;

use cozy_physics_core::gravity::{Batch, Dominance, Mode};
use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::launch::LaunchTarget;
use crate::engine::{Dimension, Handle, Lifecycle, inspector, report, scene};
use crate::world::{CozyLookout, FieldSettings, Membership, World};

/// The points of a batch query are widened this many at a time.
const BLOCK: usize = 64;
const MODES: [(Mode, &str); 2] = [(Mode::Nearest, "MODE_NEAREST"), (Mode::Summed, "MODE_SUMMED")];

const MOTIONS: [(bool, &str); 2] = [(false, "MOTION_RAILS"), (true, "MOTION_N_BODY")];

/// All that a gravity field does, in either dimension.
struct Field<D: Dimension> {
    node: Handle<D::Spatial>,
    settings: FieldSettings,
    membership: Membership<D>,
}

impl<D: Dimension> Field<D> {
    fn new(node: &Gd<D::Spatial>) -> Self {
        Self {
            node: Handle::of(node),
            settings: FieldSettings::initial::<D>(),
            membership: Membership::default(),
        }
    }

    /// May return work that changes the node's children, to be done once the node is not borrowed.
    fn notify(&mut self, what: D::Notification) -> Option<impl FnOnce(&mut Node) + use<D>> {
        match D::lifecycle(what)? {
            Lifecycle::EnteredWorld => {
                self.leave();
                self.membership = Membership::of(self.node);
                let (node, settings) = (self.node.id(), self.settings);
                self.membership.tell(move |world| world.add_field(node, settings));
                let space = self.membership.space().filter(|_| !scene::in_editor())?;
                return Some(move |node: &mut Node| CozyLookout::post::<D>(node, space));
            }
            Lifecycle::LeftWorld => self.leave(),
            Lifecycle::Toggled => self.membership.tell(World::note_run_state),
            Lifecycle::Moved => {}
        }
        None
    }

    fn leave(&mut self) {
        let node = self.node.id();
        self.settings = self.live();
        std::mem::take(&mut self.membership).tell(move |world| world.remove_field(node));
    }

    /// Its settings, with the time and the warp as the world has moved them on.
    fn live(&self) -> FieldSettings {
        self.membership
            .with(|world| world.settings_of(self.node.id()))
            .flatten()
            .unwrap_or(self.settings)
    }

    /// Applies `change` if the result is valid, and otherwise reports it and keeps what was.
    fn edit(&mut self, change: impl FnOnce(&mut FieldSettings) -> Result<(), String>) {
        let (node, mut settings) = (self.node.id(), self.live());
        let checked =
            change(&mut settings).and_then(|()| validate(&settings).map_err(String::from));
        let reach = |world: &mut World<D>| world.celestials.check_reach(settings.time);
        let is_leap = settings.is_n_body && settings.time != self.live().time;
        let checked = checked.and_then(|()| {
            is_leap.then(|| self.membership.with(reach)).flatten().unwrap_or(Ok(()))
        });
        if report::or_error(node, checked).is_some() {
            if inapplicable(&settings) != inapplicable(&self.settings) {
                inspector::refresh_properties(node);
            }
            self.settings = settings;
            self.membership.tell(move |world| world.edit_field(node, settings));
        }
    }

    fn set(&mut self, change: impl FnOnce(&mut FieldSettings)) {
        self.edit(|settings| {
            change(settings);
            Ok(())
        });
    }

    fn warnings(&self) -> PackedStringArray {
        let warning = self.membership.with(|world| world.field_warning(self.node.id()));
        warning.iter().flatten().map(GString::from).collect()
    }

    fn hide_if_inapplicable(&self, property: &mut PropertyInfo) {
        inspector::hide_if_among(property, inapplicable(&self.settings));
    }

    /// `question` is given the true point.
    fn at_point<R>(
        &self,
        method: &str,
        point: D::Vector,
        question: impl FnOnce(&mut World<D>, DVec3) -> R,
    ) -> Option<R> {
        self.membership.ask(self.node.id(), method, |world| {
            let point = world.celestials.frame().point_out(checked_point::<D>(point)?);
            world.place_zones();
            Ok(question(world, point))
        })
    }

    fn gravity_at(&self, point: D::Vector) -> D::Vector {
        let gravity = self.at_point("get_gravity_at", point, |world, point| {
            let (frame, gravity) = (world.celestials.frame(), world.true_gravity(point, 0.0, None));
            frame.apparent(frame.point_in(point), DVec3::ZERO, gravity)
        });
        D::narrow(gravity.unwrap_or_default())
    }

    /// A point that is refused gets zero, and only the first is reported.
    fn gravity_at_points(&self, points: &[D::Vector]) -> PackedArray<D::Vector> {
        let mut results = vec![D::narrow(DVec3::ZERO); points.len()];
        self.membership.ask(self.node.id(), "get_gravity_at_points", |world| {
            world.place_zones();
            let (view, zones) = (*world.celestials.view(), world.zones.placed());
            let (snapshot, mut batch) = (world.celestials.present(), Batch::default());
            let widen = |point| {
                if view.is_framed { view.frame.point_out(D::widen(point)) } else { D::widen(point) }
            };
            let (mut wide, mut accelerations) = ([DVec3::ZERO; BLOCK], [DVec3::ZERO; BLOCK]);
            for (points, results) in points.chunks(BLOCK).zip(results.chunks_mut(BLOCK)) {
                let count = points.len();
                wide.iter_mut().zip(points).for_each(|(wide, &point)| *wide = widen(point));
                let dominances = &mut [Dominance::default(); BLOCK][..count];
                batch.evaluate(snapshot, &wide[..count], &mut accelerations[..count], dominances);
                if view.is_framed || !zones.is_empty() {
                    for (it, &point) in
                        accelerations.iter_mut().zip(&wide).filter(|(_, it)| it.is_finite())
                    {
                        let gravity =
                            zones.gravity_at(D::PLANE, point, *it, |_| true, |_, _, _| {});
                        *it = view.frame.apparent(view.frame.point_in(point), DVec3::ZERO, gravity);
                    }
                }
                results
                    .iter_mut()
                    .zip(accelerations)
                    .for_each(|(result, it)| *result = D::narrow(it));
            }
            points.iter().try_for_each(|&point| checked_point::<D>(point).map(drop))
        });
        results.as_slice().into()
    }

    fn up_at(&self, point: D::Vector) -> D::Vector {
        let up = self.at_point("get_up_at", point, |world, point| {
            world.celestials.frame().vector_in(-world.true_pull(point).0).try_normalize()
        });
        D::narrow(up.flatten().unwrap_or(D::UP))
    }

    fn dominant_at(&self, point: D::Vector) -> Option<InstanceId> {
        self.at_point("get_dominant_body_at", point, |world, point| {
            let body = world.celestials.present().dominant_at(point)?;
            Some(world.celestials.registry().node(body).id())
        })?
    }

    fn dominant_of(&self, ship: Option<Gd<D::RigidBody>>) -> Option<InstanceId> {
        self.with_ship("get_dominant_body", ship, None, |world, ship, _| {
            let id = ship.instance_id();
            Ok(world.fleet.dominant_of(id).or(world.surfaces.planet_of(id)))
        })?
    }

    /// The offset and the velocity.
    fn relative_motion(
        &self,
        method: &str,
        ship: Option<Gd<D::RigidBody>>,
        body: Option<InstanceId>,
    ) -> [D::Vector; 2] {
        let motion = self.with_ship(method, ship, body, |world, ship, body| {
            Ok(world.relative_motion(ship, body))
        });
        motion.unwrap_or_default().map(D::narrow)
    }

    fn launch(
        &self,
        method: &str,
        ship: Option<Gd<D::RigidBody>>,
        body: Option<InstanceId>,
        course: LaunchTarget,
    ) {
        self.with_ship(method, ship, body, |world, ship, body| {
            course.validate()?;
            world.launch(ship, body, course)
        });
    }

    /// Checks that `ship` and `body` are in this world, and runs `work` with the body's index.
    fn with_ship<R>(
        &self,
        method: &str,
        ship: Option<Gd<D::RigidBody>>,
        body: Option<InstanceId>,
        work: impl FnOnce(&mut World<D>, &mut Gd<D::RigidBody>, Option<usize>) -> Result<R, String>,
    ) -> Option<R> {
        self.membership.ask(self.node.id(), method, |world| {
            let mut ship =
                ship.ok_or_else(|| format!("ship is null. Pass a RigidBody{}D.", D::AXES))?;
            self.check_is_here(&ship.clone().upcast())?;
            let index_of = |body| {
                world.celestials.registry().index_of(body).ok_or_else(|| frames::elsewhere(body))
            };
            let body = body.map(index_of).transpose()?;
            work(world, &mut ship, body)
        })
    }
}

/// The properties that other settings leave without effect.
fn inapplicable(settings: &FieldSettings) -> [Option<&'static str>; 4] {
    let (has_anchor, has_focus) = (settings.frame.anchor.is_some(), settings.frame.focus.is_some());
    [
        (!settings.is_n_body).then_some("n_body_step"),
        (!has_anchor).then_some("anchor_rotates"),
        (!has_focus).then_some("shift_distance"),
        (!has_anchor && !has_focus).then_some("far_distance"),
    ]
}

fn validate(settings: &FieldSettings) -> Result<(), OutOfRange> {
    Limits::TIME.check("time", settings.time)?;
    Limits::between(1e-4, 1e6).or_zero().check("n_body_step", settings.n_body_step)?;
    Limits::between(1.0, 1e5).check("time_warp", settings.time_warp)?;
    Limits::between(10.0, 1e6).check("shift_distance", settings.frame.shift_distance)?;
    Limits::between(100.0, 1e15)
        .or_infinity()
        .check("far_distance", settings.frame.far_distance)?;
    settings.law.validate()
}

fn checked_point<D: Dimension>(point: D::Vector) -> Result<DVec3, String> {
    Limits::COORDINATE.check_each("point", D::widen(point)).map_err(String::from)
}

fn id_of<T: GodotClass>(node: Option<Gd<T>>) -> Option<InstanceId> {
    node.map(|node| node.instance_id_unchecked())
}

fn node_of<T: GodotClass>(id: Option<InstanceId>) -> Option<Gd<T>> {
    Gd::try_from_instance_id(id?).ok()
}
