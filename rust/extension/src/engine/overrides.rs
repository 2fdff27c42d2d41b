//! Properties that we change on a user's node, and give back.
//!
//! The user's value is kept in the node's metadata, so a duplicate or a packed scene has it too. It
//! is given back when the node leaves the tree, unless the user has set another value meanwhile.

use std::fmt;

use godot::builtin::RustCallable;
use godot::prelude::*;

use super::callbacks::{self, Scope};
use super::{Dimension, quiet, signals};

/// A property of an engine class. `Object.get` and `Object.set` will not do, as they run scripts.
#[derive(Clone, Copy)]
pub struct Property {
    /// The name of the metadata. The inspector hides one that starts with an underscore.
    pub key: &'static str,
    pub read: fn(Gd<Node>) -> Variant,
    pub write: fn(Gd<Node>, &Variant),
}

pub fn top_level<D: Dimension>() -> Property {
    Property {
        key: "_cozy_top_level",
        read: |node| D::is_top_level(&node.cast()).to_variant(),
        write: |node, value| quiet::set_top_level::<D>(&mut node.cast(), value.booleanize()),
    }
}

/// Of an `AnimatableBody`.
pub fn sync_to_physics<D: Dimension>() -> Property {
    Property {
        key: "_cozy_sync_to_physics",
        read: |node| D::syncs_to_physics(&node.cast()).to_variant(),
        write: |node, value| D::set_sync_to_physics(&node.cast(), value.booleanize()),
    }
}

/// Of a rigid body: an array that holds its custom centre, or is empty for an automatic one.
pub fn mass_centre<D: Dimension>() -> Property {
    Property {
        key: "_cozy_center_of_mass",
        read: |node| {
            D::custom_mass_centre(&node.cast())
                .map(D::narrow)
                .into_iter()
                .collect::<PackedArray<_>>()
                .to_variant()
        },
        write: |node, value| {
            let centre = value.try_to::<PackedArray<D::Vector>>().ok().and_then(|it| it.get(0));
            D::set_mass_centre(&mut node.cast(), centre.map(D::widen));
        },
    }
}

impl Property {
    /// Gives `node` this `value` until [`Self::restore`], or until it leaves the tree.
    pub fn set<T: Inherits<Node>>(self, node: &Gd<T>, value: impl ToGodot) {
        let (mut node, value) = (node.clone().upcast::<Node>(), value.to_variant());
        let present = (self.read)(node.clone());
        let stored = self.stored(&node);
        if present == value && stored.is_none() {
            return;
        }
        let own = stored.filter(|(_, ours)| *ours == present).map(|(own, _)| own);
        let own = own.unwrap_or_else(|| present.clone());
        node.set_meta(self.key, &varray![&own, &value].to_variant());
        let on_exit = self.on_exit(&node);
        signals::set_connected(&mut node, "tree_exiting", &on_exit, true);
        if present != value {
            (self.write)(node, &value);
        }
    }

    /// Gives the user's value back, to a node that we changed or to a copy of one.
    pub fn restore<T: Inherits<Node>>(self, node: &Gd<T>) {
        let mut node = node.clone().upcast::<Node>();
        let Some((own, ours)) = self.stored(&node) else { return };
        node.remove_meta(self.key);
        let on_exit = self.on_exit(&node);
        signals::set_connected(&mut node, "tree_exiting", &on_exit, false);
        if (self.read)(node.clone()) == ours && own.get_type() == ours.get_type() {
            (self.write)(node, &own);
        }
    }

    /// Whether we have changed it on `node`, or on the node that this is a copy of.
    pub fn is_overridden<T: Inherits<Node>>(self, node: &Gd<T>) -> bool {
        node.upcast_ref::<Node>().has_meta(self.key)
    }

    /// The user's value and ours.
    fn stored(self, node: &Node) -> Option<(Variant, Variant)> {
        let pair = node.has_meta(self.key).then(|| node.get_meta(self.key))?;
        let pair: VarArray = pair.try_to().ok()?;
        pair.get(0).zip(pair.get(1))
    }

    fn on_exit(self, node: &Gd<Node>) -> Callable {
        Callable::from_custom(RestoreOnExit { node: node.instance_id(), property: self })
    }
}

#[derive(Clone, Copy)]
struct RestoreOnExit {
    node: InstanceId,
    property: Property,
}

impl RustCallable for RestoreOnExit {
    fn invoke(&mut self, _: &[&Variant]) -> Variant {
        let (_scope, Self { node, property }) = (Scope::open(), *self);
        callbacks::in_tree(node).inspect(|node| property.restore(node));
        Variant::nil()
    }
}

impl PartialEq for RestoreOnExit {
    fn eq(&self, other: &Self) -> bool {
        (self.node, self.property.key) == (other.node, other.property.key)
    }
}

impl std::hash::Hash for RestoreOnExit {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.node, self.property.key).hash(state);
    }
}

impl fmt::Display for RestoreOnExit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CozyPhysics.restore{}", self.property.key)
    }
}
