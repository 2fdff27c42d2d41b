//! The event queue: work that can run a script waits here until nothing of ours is borrowed.
//!
//! A signal, a notification or a logged message can run a script, and that script may call or free
//! any node. So every call from Godot into this library opens a [`Scope`], and such work is done
//! when the outermost scope closes, in the order in which it was queued.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;

use godot::prelude::*;

/// How deeply handlers may trigger further handlers before the chain counts as endless.
const MAX_NESTING: u32 = 16;

type Event = Box<dyn FnOnce() + Send + Sync>;

thread_local! {
    static OPEN_SCOPES: Cell<u32> = const { Cell::new(0) };
    static NESTING: Cell<u32> = const { Cell::new(0) };
    // A destructor would keep the editor from unloading the library. The list is empty outside a scope.
    static EVENTS: ManuallyDrop<RefCell<Vec<Event>>> =
        const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// While one is open on a thread, no event runs on that thread.
#[must_use]
pub struct Scope {
    is_node_borrowed: bool,
}

impl Scope {
    /// Events run when it closes. Open it before borrowing a node, so that it closes afterwards.
    #[inline]
    pub fn open() -> Self {
        OPEN_SCOPES.set(OPEN_SCOPES.get() + 1);
        Self { is_node_borrowed: false }
    }

    /// For a notification or a virtual method, during which gdext keeps the node borrowed. Events
    /// run as a deferred call, later in the same frame.
    #[inline]
    pub fn open_borrowed() -> Self {
        OPEN_SCOPES.set(OPEN_SCOPES.get() + 1);
        Self { is_node_borrowed: true }
    }
}

impl Drop for Scope {
    #[inline]
    fn drop(&mut self) {
        OPEN_SCOPES.set(OPEN_SCOPES.get() - 1);
        if OPEN_SCOPES.get() == 0 && EVENTS.with(|events| !events.borrow().is_empty()) {
            let events = EVENTS.with(|events| events.take());
            if self.is_node_borrowed || std::thread::panicking() {
                super::threads::defer(move || run_all(events));
            } else {
                run_all(events);
            }
        }
    }
}

/// Runs `event` once no scope is open. It must look its nodes up anew: any may have been freed.
pub fn queue(event: impl FnOnce() + Send + Sync + 'static) {
    let _scope = Scope::open();
    EVENTS.with(|events| events.borrow_mut().push(Box::new(event)));
}

/// Emits a `signal` of `node` once no scope is open, if `node` is then in the tree and `arguments`
/// gives some.
pub fn emit<const N: usize>(
    node: InstanceId,
    signal: &'static str,
    arguments: impl FnOnce() -> Option<[Variant; N]> + Send + Sync + 'static,
) {
    queue(move || {
        if let Some((mut node, arguments)) = in_tree(node).zip(arguments()) {
            node.emit_signal(signal, &arguments);
        }
    });
}

/// Emits the `changed` signal of a `resource` once no scope is open.
pub fn emit_changed(resource: InstanceId) {
    queue(move || {
        _ = Gd::<Resource>::try_from_instance_id(resource).map(|mut it| it.emit_changed())
    });
}

/// The node, unless it has been freed or has left the tree.
pub fn in_tree(node: InstanceId) -> Option<Gd<Node>> {
    Gd::<Node>::try_from_instance_id(node).ok().filter(|node| node.is_inside_tree())
}

/// As [`in_tree`], and none unless the node is a `T`.
pub fn in_tree_as<T: Inherits<Node>>(node: InstanceId) -> Option<Gd<T>> {
    in_tree(node)?.try_cast().ok()
}

#[cold]
fn run_all(events: Vec<Event>) {
    let nesting = NESTING.replace(NESTING.get() + 1);
    if nesting < MAX_NESTING {
        events.into_iter().for_each(|event| event());
    } else if nesting == MAX_NESTING {
        godot_error!(
            "Cozy Physics: a handler keeps causing its own signal or notification, so the chain \
             stops here. Make that change only when it is needed."
        );
    }
    NESTING.set(nesting);
}
