//! Ships whose nodes are under a celestial body's node, which would drag them along as it moves.

use godot::prelude::*;
use indexmap::IndexMap;

use crate::engine::fast_calls::{FastCalls, Watched};
use crate::engine::{Dimension, overrides};

pub struct NestedShips<D: Dimension> {
    /// Each ship, and whether we have made it top-level.
    ships: IndexMap<InstanceId, (Watched<D::RigidBody>, Option<bool>)>,
    /// The ships that have been added since [`Self::take_new`].
    new: Vec<InstanceId>,
}

impl<D: Dimension> Default for NestedShips<D> {
    fn default() -> Self {
        Self { ships: IndexMap::new(), new: Vec::new() }
    }
}

impl<D: Dimension> NestedShips<D> {
    /// Takes note of a new `ship`. `is_nested` says whether a celestial body carries a given node.
    pub fn add(&mut self, ship: &Gd<D::RigidBody>, is_nested: impl Fn(&Gd<D::Spatial>) -> bool) {
        let (node, top_level) = (ship.clone().upcast::<D::Spatial>(), overrides::top_level::<D>());
        // A copy of a ship that we have made top-level is top-level too.
        let is_ours = top_level.is_overridden(ship);
        let parent = || ship.upcast_ref::<Node>().get_parent()?.try_cast().ok();
        if (is_ours || !D::is_top_level(&node)) && parent().is_some_and(|it| is_nested(&it)) {
            self.ships.insert(ship.instance_id(), (Watched::of(ship), None));
            // One that is ours already is a copy of a ship that has flown.
            self.new.extend((!is_ours).then(|| ship.instance_id()));
        } else if is_ours {
            top_level.restore(ship);
        }
    }

    /// The ships that were frozen at the last [`Self::detach`] and still are, and so ride their planets.
    pub fn frozen(&self) -> impl Iterator<Item = InstanceId> {
        let frozen = self.ships.iter().filter(|(_, (ship, is_detached))| {
            *is_detached == Some(false) && FastCalls::<D>::get().is_frozen(ship)
        });
        frozen.map(|(&id, _)| id)
    }

    pub fn take_new(&mut self) -> Vec<InstanceId> {
        std::mem::take(&mut self.new)
    }

    pub fn remove(&mut self, id: InstanceId) {
        let ship = self.ships.swap_remove(&id).and_then(|(ship, _)| ship.handle().get());
        ship.inspect(|ship| overrides::top_level::<D>().restore(ship));
    }

    /// Makes each ship top-level unless it is frozen. A frozen one rides its planet.
    pub fn detach(&mut self) {
        for (ship, is_detached) in self.ships.values_mut() {
            let flies = !FastCalls::<D>::get().is_frozen(ship);
            if is_detached.replace(flies) != Some(flies)
                && let Some(ship) = ship.handle().get()
            {
                let top_level = overrides::top_level::<D>();
                if flies { top_level.set(&ship, true) } else { top_level.restore(&ship) }
            }
        }
    }
}
