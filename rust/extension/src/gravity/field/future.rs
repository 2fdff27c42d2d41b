//! What a field does with time: it predicts, warps, saves and loads.

use cozy_physics_core::Limits;
use cozy_physics_core::saving::SavedState;
use godot::global::Error;
use godot::prelude::*;

use super::Field;
use crate::engine::{Dimension, saved};
use crate::paths::Path;
use crate::world::World;

impl<D: Dimension> Field<D> {
    /// The path is global, unless it is `relative_to` a body or to none, which is the dominant one.
    pub(super) fn predict(
        &self,
        method: &str,
        ship: Option<Gd<D::RigidBody>>,
        duration: f64,
        relative_to: Option<Option<InstanceId>>,
    ) -> Option<Path> {
        self.with_ship(method, ship, relative_to.flatten(), |world, ship, body| {
            let path_start = world.path_start_of(ship)?;
            let dominant =
                || {
                    path_start.start.dominance.body().or_else(|| {
                        world.celestials.present().dominant_at(path_start.start.position)
                    })
                };
            let frame = relative_to.and_then(|_| body.or_else(dominant));
            Path::predict(world, path_start, &[], duration, frame)
        })
    }

    pub(super) fn predict_from(
        &self,
        position: D::Vector,
        velocity: D::Vector,
        duration: f64,
        body: Option<InstanceId>,
    ) -> Option<Path> {
        self.membership.ask(self.node.id(), "predict_from", |world| {
            let path_start = world.path_start_from(D::widen(position), D::widen(velocity), 0.0)?;
            let body = world.index_of_body(body)?;
            Path::predict(world, path_start, &[], duration, body)
        })
    }

    pub(super) fn elements(
        &self,
        ship: Option<Gd<D::RigidBody>>,
        body: Option<InstanceId>,
    ) -> VarDictionary {
        let found = self.with_ship("get_orbital_elements", ship, body, |world, ship, body| {
            Ok(world
                .conic_of(ship, body)
                .map(|(conic, body)| (conic, world.celestials.registry().node(body))))
        });
        let mut entry = VarDictionary::new();
        let Some((conic, body)) = found.flatten() else { return entry };
        let orbit = conic.osculating(D::PLANE);
        entry.set("body", &body.get().map(Gd::upcast::<Node>).to_variant());
        for (key, value) in [
            ("semi_major_axis", orbit.semi_major_axis),
            ("eccentricity", orbit.eccentricity),
            ("periapsis", orbit.periapsis),
            ("apoapsis", orbit.apoapsis),
            ("period", orbit.period),
            ("inclination", orbit.inclination),
            ("ascending_node", orbit.ascending_node),
            ("periapsis_angle", orbit.periapsis_angle),
            ("true_anomaly", orbit.true_anomaly),
        ] {
            entry.set(key, value);
        }
        entry
    }

    pub(super) fn warp_to(&mut self, until: f64, warp: f64) {
        self.edit(|settings| {
            settings.time_warp = warp;
            Limits::TIME.check("warp_to: until", until).map(drop).map_err(String::from)
        });
        if self.live().time_warp == warp && until.is_finite() {
            self.membership.tell(move |world| world.warp.until = Some(until));
        }
    }

    pub(super) fn save(&self) -> GString {
        let text = self.in_charge("save_state", |world, field| world.save(field));
        GString::from(&text.unwrap_or_default())
    }

    pub(super) fn load(&mut self, text: &GString) -> Error {
        let state = match saved::parse(self.node.id(), text, SavedState::from_text) {
            Ok(state) => state,
            Err(error) => return error,
        };
        let mut settings = self.live();
        let loaded = self.in_charge("load_state", |world, field| {
            let restoration = world.find_saved(field, state)?;
            (settings.time, settings.time_warp) = (restoration.time, 1.0);
            settings.is_n_body = restoration.checkpoint.is_some();
            if let Some(checkpoint) = &restoration.checkpoint {
                world.celestials.resume(checkpoint, settings.n_body_step, settings.time);
            }
            world.edit_field(field.instance_id(), settings);
            world.restore_ships(restoration)
        });
        self.settings = self.live();
        loaded.map_or(Error::ERR_DOES_NOT_EXIST, |()| Error::OK)
    }

    /// Runs `work` if this field is the one that runs its world.
    fn in_charge<R>(
        &self,
        method: &str,
        work: impl FnOnce(&mut World<D>, &Gd<Node>) -> Result<R, String>,
    ) -> Option<R> {
        self.membership.ask(self.node.id(), method, |world| {
            let field = self.node.get().filter(|_| world.settings_of(self.node.id()).is_some());
            work(
                world,
                &field.ok_or("Another field runs this world. Call it on that one.")?.upcast(),
            )
        })
    }
}
