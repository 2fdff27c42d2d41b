//! In the editor, moving a body that has an `orbit_radius` edits its orbit.

use glam::DVec3;

use super::Celestial;
use crate::engine::Dimension;

/// Each place that a drag set out from, with the radius and the phase that had been typed for it.
/// The editor's undo only puts a node back, and a fit to that place would be a little off.
#[derive(Default)]
pub struct Origins {
    typed: Vec<(DVec3, [f64; 2])>,
    last_fit: Option<[f64; 2]>,
}

impl<D: Dimension> Celestial<D> {
    /// Takes the radius and the phase of the rail through the node's new position.
    pub(super) fn refit_rail(&mut self) -> Option<()> {
        let before = [self.settings.orbit_radius, self.settings.orbit_phase];
        let node = self.node.get().filter(|_| before[0] > 0.0)?;
        let (rail, focus) = self.membership.with(|world| {
            let body = world.celestials.registry().index_of(self.node.id())?;
            let parent = world
                .celestials
                .registry()
                .node(world.celestials.registry()[body].parent?)
                .get()?;
            Some((
                *world.celestials.present().system().rail(body)?,
                D::global_pose(&parent).translation,
            ))
        })??;
        let (on_rail, offset) =
            (rail.motion_at(0.0).position, D::global_pose(&node).translation - focus);
        let is_here =
            |place: DVec3| place.distance(offset) <= 1e-6 * (focus.length() + offset.length());
        if is_here(on_rail) || !(1e-3..1e12).contains(&offset.length()) {
            return None;
        }
        let origins = &mut self.origins;
        if origins.last_fit != Some(before) {
            origins.typed.push((on_rail, before));
        }
        let known = origins.typed.iter().rev().find(|(place, _)| is_here(*place)).map(|it| it.1);
        let [radius, phase] =
            known.unwrap_or_else(|| rail.elements().fit_through(D::PLANE, offset).into());
        origins.last_fit = known.is_none().then_some([radius, phase]);
        self.edit(|body| {
            (body.orbit_radius, body.orbit_phase) = (radius, phase);
            Ok(())
        });
        Some(())
    }
}
