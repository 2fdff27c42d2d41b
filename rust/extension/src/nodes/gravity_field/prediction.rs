//! The field's predicted paths and orbital elements.

use godot::prelude::*;

use super::CozyGravityField;
use crate::engine::Dimension;
use crate::nodes::class::*;
use crate::nodes::trajectory::PredictedPath;

impl<D: Dimension> CozyGravityField<D> {
    /// The path is global if `relative_to` is `None`. `Some(None)` stands for the dominant body.
    pub(super) fn predict_ship(
        &self,
        method: &str,
        ship: Option<Gd<D::Spatial>>,
        duration: f64,
        relative_to: Option<Option<InstanceId>>,
    ) -> Option<PredictedPath> {
        self.with_ship(method, ship, relative_to.flatten(), |world, ship, body| {
            let path_start = world.path_start_of(ship)?;
            let dominant =
                || {
                    path_start.start.dominance.body().or_else(|| {
                        world.celestials().present().dominant_at(path_start.start.position)
                    })
                };
            let frame = relative_to.and_then(|_| body.or_else(dominant));
            PredictedPath::predict(world, path_start, &[], duration, frame)
        })
    }

    pub(super) fn predict_point(
        &self,
        position: D::Vector,
        velocity: D::Vector,
        duration: f64,
        body: Option<InstanceId>,
    ) -> Option<PredictedPath> {
        self.try_ask("predict_from", |world| {
            let path_start = world.path_start_from(D::widen(position), D::widen(velocity), 0.0)?;
            let body = world.index_of_body(body)?;
            PredictedPath::predict(world, path_start, &[], duration, body)
        })
    }

    pub(super) fn elements(
        &self,
        ship: Option<Gd<D::Spatial>>,
        body: Option<InstanceId>,
    ) -> VarDictionary {
        let found = self.with_ship("get_orbital_elements", ship, body, |world, ship, body| {
            Ok(world.conic_of(ship, body).map(|(conic, body)| (conic, world.registry().node(body))))
        });
        let mut entry = VarDictionary::new();
        let Some((conic, body)) = found.flatten() else { return entry };
        let orbit = conic.osculating(D::PLANE);
        // A 2D rail cannot be turned over. It is reversed instead, and its periapsis stays.
        let sense = if D::AXES == 2 && orbit.inclination > 1.0 { -1.0 } else { 1.0 };
        entry.set("body", &body.get().map(Gd::upcast::<Node>).to_variant());
        for (key, value) in [
            ("semi_major_axis", orbit.semi_major_axis),
            ("eccentricity", orbit.eccentricity),
            ("periapsis", orbit.periapsis),
            ("apoapsis", orbit.apoapsis),
            ("period", orbit.period),
            ("inclination", orbit.inclination),
            ("ascending_node", orbit.ascending_node),
            ("periapsis_angle", orbit.periapsis_angle * sense),
            ("true_anomaly", orbit.true_anomaly),
        ] {
            entry.set(key, value);
        }
        entry
    }
}
