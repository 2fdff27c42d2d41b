//! Messages about settings that clash.

use cozy_physics_core::gravity::SystemWarning;
use godot::prelude::*;

use super::CelestialSystem;
use crate::engine::{Dimension, report};

impl<D: Dimension> CelestialSystem<D> {
    /// What is wrong with a body's settings, for the editor.
    pub fn warning_messages(&mut self, node: InstanceId) -> Vec<String> {
        let Some(body) = self.registry.index_of(node) else { return Vec::new() };
        self.present().system().warnings(body).map(|warning| self.describe(body, warning)).collect()
    }

    /// Reports each warning once. It waits for a tick, so that a script may pass through a bad
    /// state while it sets a body up.
    pub(super) fn report_new_warnings(&mut self) {
        if std::mem::replace(&mut self.are_warnings_checked, true) {
            return;
        }
        for body in 0..self.registry.len() {
            let reported = std::mem::take(&mut self.registry[body].reported_warnings);
            for warning in self.ephemeris.system().warnings(body) {
                let kind =
                    if matches!(warning, SystemWarning::InsideParent { .. }) { 0b01 } else { 0b10 };
                self.registry[body].reported_warnings |= kind;
                if reported & kind == 0 {
                    report::warning(self.registry.id_of(body), self.describe(body, warning));
                }
            }
        }
    }

    fn describe(&self, body: usize, warning: SystemWarning) -> String {
        let name = |body| report::name_of(self.registry.id_of(body));
        let short = |length: f64| length as f32;
        let entry = &self.registry[body];
        match (warning, entry.parent) {
            (SystemWarning::InsideParent { orbit_radius, clear_radius }, Some(parent)) => format!(
                "{}'s orbit (radius {}) lies inside {} (radius {}). Raise orbit_radius above {}.",
                name(body),
                short(orbit_radius),
                name(parent),
                short(self.registry[parent].settings.radius),
                short(clear_radius),
            ),
            _ => format!(
                "influence_radius ({}) ends under the surface, so it is ignored. Raise it above {}, \
                 or set it to 0 for automatic.",
                short(entry.settings.influence_radius),
                short(entry.settings.radius),
            ),
        }
    }
}
