//! The engine calls that are made for every body on every tick. The library's only unsafe code.
//!
//! gdext proves an object alive again on each call, which costs several times the call itself
//! (`docs/benchmarks.md`). Here an object's address is kept, and it is called through Godot's
//! pointer-call interface.
//!
//! # Why this is sound
//!
//! - **The object is alive.** Any engine call may run a script: an error reaches the game's `Logger`,
//!   and that may free any node. So no address outlives one call. Each call gets it from
//!   [`Watched::find`], which looks the object up again if any watched object has been freed since
//!   it last did. Godot tells us of that from the destructor, which no script can prevent. A body's
//!   direct state is called only just after its node has been found. The servers that we know keep
//!   it as long as the body, and any other is asked for it again before each call.
//!   A physics server checks each `Rid` itself. Godot forbids freeing a node that is in the tree
//!   from another thread. A query on another thread holds the world, for which a node that leaves
//!   the tree waits.
//! - **It has the right class.** A [`Handle`] is only made from a `Gd` of its class, and Godot
//!   does not reuse instance ids.
//! - **The signatures match.** A method is found by the hash of its signature, and a miss panics.
//!   Pointer calls pass every float as `f64` and every integer as `i64`; vectors, transforms and
//!   `Rid`s have the layout that gdext gives them. Both [`Dimension`]s name their own types.
//!
//! `tests/life` frees bodies from a `Logger` and from notifications to hold this to account.
#![allow(unsafe_code)]

mod direct_state;
mod methods;
mod nodes;
mod watched;

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr;

pub use direct_state::BodyReading;
use godot::prelude::*;
use methods::{Argument, Method, Methods, argument};
pub use nodes::Placement;
use once_cell::sync::OnceCell;
pub use watched::{Watched, prefetch};

use super::late_forces::{self, Load};
use super::{Dimension, NodeClass};

/// The fast calls of one dimension. A getter gives its type's default for a node that has been freed.
#[derive(Clone, Copy)]
pub struct FastCalls<D> {
    methods: &'static Methods,
    dimension: PhantomData<D>,
}

impl<D: Dimension> FastCalls<D> {
    #[inline]
    pub fn get() -> Self {
        static METHODS: [OnceCell<Methods>; 2] = [OnceCell::new(), OnceCell::new()];
        Self {
            methods: METHODS[D::AXES - 2].get_or_init(Methods::find::<D>),
            dimension: PhantomData,
        }
    }

    /// Adds each force to its body for the coming step, and wakes the body.
    pub fn apply_central_forces(&self, forces: &[(Rid, D::Vector)]) {
        if late_forces::take::<D>(
            forces.iter().map(|&(body, it)| (body, Load::Central(D::widen(it)))),
        ) {
            return;
        }
        let (methods, needs_space) = (self.methods, D::quirks().refuses_force_outside_space);
        for (body, force) in forces {
            let mut space = 1_u64;
            // SAFETY: see the module's documentation. A `Rid` is returned as its 64-bit id.
            unsafe {
                if needs_space {
                    methods.ask_server(methods.body_get_space, body, &mut space);
                }
                if space != 0 {
                    let arguments = [argument(body), argument(force)];
                    methods.set(methods.body_apply_central_force, methods.server, &arguments);
                }
            }
        }
    }

    /// Adds a force and a torque for the coming step to a body that is in a space, and wakes it.
    #[inline]
    pub fn push(&self, body: Rid, force: D::Vector, torque: D::Spin) {
        let loads = [Load::Central(D::widen(force)), Load::Torque(D::widen_spin(torque))];
        if late_forces::take::<D>(loads.map(|load| (body, load))) {
            return;
        }
        let (methods, body) = (self.methods, argument(&body));
        // SAFETY: see the module's documentation.
        unsafe {
            methods.set(
                methods.body_apply_central_force,
                methods.server,
                &[body, argument(&force)],
            );
            if torque != D::Spin::default() {
                methods.set(methods.body_apply_torque, methods.server, &[body, argument(&torque)]);
            }
        }
    }

    /// Gives `fallback` for a node that has been freed.
    ///
    /// # Safety
    ///
    /// `C` has `method`, which takes nothing and returns a `T`.
    #[inline]
    unsafe fn read_or<C: NodeClass, T: Copy>(
        &self,
        method: Method,
        node: &Watched<C>,
        mut fallback: T,
    ) -> T {
        let node = node.find(self.methods);
        if !node.is_null() {
            // SAFETY: the node has just been found, and the rest is the caller's promise.
            unsafe { self.methods.get(method, node, &mut fallback) }
        }
        // SAFETY: Godot's vectors and transforms are nothing but `real`s.
        unsafe { load_singly(&fallback) }
    }

    /// # Safety
    ///
    /// As for [`Self::read_or`].
    #[inline]
    unsafe fn read<C: NodeClass, T: Copy + Default>(&self, method: Method, node: &Watched<C>) -> T {
        // SAFETY: the caller's promise.
        unsafe { self.read_or(method, node, T::default()) }
    }

    /// # Safety
    ///
    /// `C` has `method`, which takes this `value` and returns nothing.
    #[inline]
    unsafe fn write<C: NodeClass>(&self, method: Method, node: &Watched<C>, value: Argument) {
        let node = node.find(self.methods);
        if !node.is_null() {
            // SAFETY: the node has just been found, and the rest is the caller's promise.
            unsafe { self.methods.set(method, node, &[value]) }
        }
    }
}

/// Copies a `value` that Godot has just written, one number at a time.
///
/// A load that spans two fresh stores waits until all earlier work is done. The calls for one body could
/// then not overlap those for the next.
///
/// # Safety
///
/// A `T` of more than eight bytes consists of `real`s.
#[inline(always)]
unsafe fn load_singly<T: Copy>(value: &T) -> T {
    if size_of::<T>() <= 8 {
        return *value;
    }
    let mut copy = MaybeUninit::<T>::uninit();
    let (from, to) = (ptr::from_ref(value).cast::<real>(), copy.as_mut_ptr().cast::<real>());
    // SAFETY: by the caller's promise, these are all the bytes of both. Only a volatile load is never
    // merged with its neighbour.
    unsafe {
        (0..size_of::<T>() / size_of::<real>())
            .for_each(|index| to.add(index).write(from.add(index).read_volatile()));
        copy.assume_init()
    }
}
