//! A spacetime's state as text, and the state of movers that leave the tree and come back or are
//! copied. In a text, nodes are named by their paths from the `Spacetime`.

use cozy_physics_core::relativity::{Leg, Mover, SavedMover, SavedSpacetime};
use godot::prelude::*;

use super::{Relativistic, SpacetimeSystem};
use crate::engine::{saved, scene};

/// The relative error of a number that has been through a node's 32-bit properties.
const ROUNDING: f64 = 1e-5;

impl<D: Relativistic> SpacetimeSystem<D> {
    pub fn save(&mut self, root: &Node) -> Result<String, String> {
        self.save_some(root, |_| true).to_text().map_err(|refusal| refusal.to_string())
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
                    saved::missing(&format!("Relativistic{kind}{}D", D::AXES), name)
                },
            )
        };
        let movers = state.movers.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        self.start_new_movers();
        self.core.restore(state, &movers)?;
        (self.timeline, self.absent) = Default::default();
        self.queue_all_poses();
        self.write_pending_poses();
        Ok(())
    }

    /// What a duplicate or a packed scene needs, to go on from here. It is empty if that is nothing.
    pub fn stored_text(&self) -> Result<String, String> {
        let Some(root) = self.node.get().map(Gd::upcast::<Node>).filter(|_| !scene::in_editor())
        else {
            return Ok(String::new());
        };
        let mut state = self.save_some(&root, |mover| self.has_own_state(mover));
        for (&node, absent) in self.absent.iter().filter(|(it, _)| !self.movers.contains_key(it)) {
            if let Some(node) =
                Gd::<Node>::try_from_instance_id(node).ok().filter(|it| root.is_ancestor_of(it))
            {
                let mut entry = absent.movers[0].clone();
                entry.name = root.get_path_to(&node).to_string();
                state.movers.push(entry);
            }
        }
        let state = self.copied.as_ref().or(Some(&state).filter(|it| !it.movers.is_empty()));
        state.map_or(Ok(String::new()), |it| it.to_text().map_err(|error| error.to_string()))
    }

    /// Has each mover that [`Self::stored_text`] names go on from there when it enters the tree.
    pub fn set_stored_text(&mut self, text: &str) -> Result<(), String> {
        let state =
            (!text.is_empty() && !scene::in_editor()).then(|| SavedSpacetime::from_text(text));
        self.copied = state.transpose().map_err(|error| error.to_string())?;
        Ok(())
    }

    /// Keeps the state of a mover that is being removed, until the next tick.
    pub(super) fn record_absence(&mut self, node: InstanceId, mover: Mover) {
        if self.has_own_state(mover) && !scene::in_editor() {
            self.absent.insert(node, self.core.save(D::AXES, [(String::new(), mover)]));
        }
    }

    /// Gives a mover that has just been added the state that it left with, or that its original had.
    /// What a script has changed on its node meanwhile counts. Returns whether nothing was.
    pub(super) fn resume(&mut self, node: InstanceId, mover: Mover) -> Option<bool> {
        if let Some((mut copied, root)) = self.copied.take().zip(self.node.get()) {
            for entry in std::mem::take(&mut copied.movers) {
                let (node, mut state) =
                    (saved::find_copy(root.upcast_ref(), &entry.name), copied.clone());
                state.movers.push(entry);
                self.absent.extend(node.map(|node| (node, state)));
            }
        }
        let (light, given) = (self.core.light(), self.core.leg(mover));
        let is_near = |a: f64, b: f64| (a - b).abs() <= ROUNDING * a.abs();
        let is_of_now = |it: &SavedSpacetime| {
            is_near(it.time, self.core.time()) && is_near(it.light_speed, light.speed())
        };
        let mut entry = self.absent.remove(&node).filter(is_of_now)?.movers.pop()?;
        if let Mover::Body(id) = mover {
            entry.spin = Some(self.core.spin(id));
        }
        self.core.restore_mover(mover, &entry).ok()?;

        let kept = self.core.leg(mover);
        let [pose, kept_pose] = [given, kept].map(|it| it.motion.pose(light));
        let velocity = |leg: Leg| light.frame(leg.motion.proper_velocity).velocity();
        let is_same = pose.matrix3.abs_diff_eq(kept_pose.matrix3, 100.0 * ROUNDING)
            && pose.translation.abs_diff_eq(kept_pose.translation, ROUNDING * (1.0 + pose.translation.length()))
            && velocity(given).abs_diff_eq(velocity(kept), ROUNDING * light.speed())
            && given.thrust.abs_diff_eq(kept.thrust, ROUNDING * kept.thrust.length())
            // A copy's node has no proper time.
            && (given.motion.proper_time == 0.0 || is_near(given.motion.proper_time, kept.motion.proper_time));
        if !is_same {
            self.core.edit(mover, |leg| *leg = given).ok()?;
        }
        Some(is_same)
    }

    /// A body that has had no tick has nothing but what its node holds.
    fn has_own_state(&self, mover: Mover) -> bool {
        match mover {
            Mover::Body(id) => self.bodies.get(id).is_some_and(|it| !it.is_new || it.is_resumed),
            Mover::Block(id) => self.blocks.contains_key(id),
        }
    }

    fn save_some(&self, root: &Node, is_wanted: impl Fn(Mover) -> bool) -> SavedSpacetime {
        let named =
            self.movers.iter().filter(|(_, it)| is_wanted(**it)).filter_map(|(&node, &mover)| {
                let node = Gd::<Node>::try_from_instance_id(node).ok()?;
                Some((root.get_path_to(&node).to_string(), mover))
            });
        let mut named: Vec<_> = named.collect();
        named.sort_by(|a, b| a.0.cmp(&b.0));
        self.core.save(D::AXES, named)
    }
}
