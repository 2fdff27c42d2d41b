//! In the editor, moving a body that has an `orbit_radius` edits its orbit.

use glam::DVec3;

use super::GravityBody;
use crate::engine::Dimension;
use crate::nodes::class::*;

/// The editor's undo only puts a node back, and an orbit fitted to that place would be a little
/// off. So the typed values are remembered.
#[derive(Default)]
pub struct DragHistory {
    /// Each offset that a drag started from, with the radius and the phase that it stood for.
    typed: Vec<(DVec3, [f64; 2])>,
    last_fit: Option<[f64; 2]>,
}

impl<D: Dimension> GravityBody<D> {
    /// Takes the radius and the phase of the orbit through the node's new position.
    pub(super) fn fit_orbit_to_position(&self) -> Option<()> {
        let before = self.read(|body| [body.orbit_radius, body.orbit_phase]);
        let node = self.node().filter(|_| before[0] > 0.0)?;
        let (rail, focus) = self.with_world(|world| {
            let registry = world.registry();
            let body = registry.index_of(self.id())?;
            let parent = registry.node(registry[body].parent?).get()?;
            let rail = *world.celestials().present().system().rail(body)?;
            Some((rail, D::global_pose(&parent).translation))
        })??;
        let (on_rail, offset) =
            (rail.motion_at(0.0).position, D::global_pose(&node).translation - focus);
        let is_here =
            |place: DVec3| place.distance(offset) <= 1e-6 * (focus.length() + offset.length());
        if is_here(on_rail) || !(1e-3..1e12).contains(&offset.length()) {
            return None;
        }
        let [radius, phase] = self.drags.with(|drags| {
            if drags.last_fit != Some(before) {
                drags.typed.push((on_rail, before));
            }
            let known = drags.typed.iter().rev().find(|(place, _)| is_here(*place)).map(|it| it.1);
            let fit = known.unwrap_or_else(|| rail.elements().fit_through(D::PLANE, offset).into());
            drags.last_fit = known.is_none().then_some(fit);
            fit
        });
        self.edit(|body| (body.orbit_radius, body.orbit_phase) = (radius, phase));
        Some(())
    }
}
