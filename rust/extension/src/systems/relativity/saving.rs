//! Between a stage and its saved state. Nodes are named by their paths from the `Spacetime`.

use cozy_physics_core::relativity::{Mover, SavedMover, SavedSpacetime};
use godot::prelude::*;

use super::SpacetimeSystem;
use crate::engine::saved::missing;
use crate::systems::relativity::Relativistic;

impl<D: Relativistic> SpacetimeSystem<D> {
    pub fn save(&mut self, root: &Node) -> Result<String, String> {
        let named = self.movers.iter().filter_map(|(&node, &mover)| {
            let node = Gd::<Node>::try_from_instance_id(node).ok()?;
            Some((root.get_path_to(&node).to_string(), mover))
        });
        let mut named: Vec<_> = named.collect();
        named.sort_by(|a, b| a.0.cmp(&b.0));
        self.core.save(D::AXES, named).to_text().map_err(|refusal| refusal.to_string())
    }

    /// On failure it changes nothing.
    pub fn load(&mut self, root: &Node, state: &SavedSpacetime) -> Result<(), String> {
        if state.axes != D::AXES {
            return Err(format!(
                "It was saved from a {}D spacetime. Load it into one.",
                state.axes
            ));
        }
        let find = |SavedMover { name, spin, .. }: &SavedMover| {
            let node = root.get_node_or_null(&NodePath::from(name));
            let mover = node.and_then(|node| self.mover_of(node.instance_id()));
            mover.filter(|mover| matches!(mover, Mover::Body(_)) == spin.is_some()).ok_or_else(
                || {
                    let kind = if spin.is_some() { "Body" } else { "Block" };
                    missing(&format!("Relativistic{kind}{}D", D::AXES), name)
                },
            )
        };
        let movers = state.movers.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        self.start_new_movers();
        self.core.restore(state, &movers)?;
        self.timeline = Default::default();
        self.queue_all_poses();
        self.write_pending_poses();
        Ok(())
    }
}
