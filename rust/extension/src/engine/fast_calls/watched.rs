//! Objects whose address may be kept, because Godot says when it frees them.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::prelude::*;
use godot::sys;

use super::methods::Methods;
use crate::engine::{Handle, NodeClass, scene};

/// How many watched objects have been freed.
static FREED: AtomicU64 = AtomicU64::new(0);

/// A [`Handle`] that also knows where its object was last found.
pub struct Watched<T> {
    handle: Handle<T>,
    address: Cell<*mut c_void>,
    /// The count of freed objects when it was found there.
    freed: Cell<u64>,
}

impl<T> Clone for Watched<T> {
    fn clone(&self) -> Self {
        Self { handle: self.handle, address: self.address.clone(), freed: self.freed.clone() }
    }
}

// SAFETY: the address is only handed to Godot, as an instance id would be.
unsafe impl<T> Send for Watched<T> {}

impl<T: NodeClass> Watched<T> {
    pub fn of(object: &Gd<T>) -> Self {
        unsafe extern "C" fn bind(token: *mut c_void, _object: *mut c_void) -> *mut c_void {
            token
        }
        unsafe extern "C" fn count_freed(
            _token: *mut c_void,
            _object: *mut c_void,
            _binding: *mut c_void,
        ) {
            FREED.fetch_add(1, Ordering::Release);
        }
        let callbacks = sys::GDExtensionInstanceBindingCallbacks {
            create_callback: Some(bind),
            free_callback: Some(count_freed),
            reference_callback: None,
        };
        let (handle, freed) = (Handle::of(object), FREED.load(Ordering::Acquire));
        // SAFETY: any id may be looked up, and only a live object gets a binding. Godot copies the
        // callbacks, and compares the token without reading it.
        let address = unsafe {
            let address =
                sys::interface_fn!(object_get_instance_from_id)(handle.id().to_i64() as u64);
            // The editor may unload the library, and with it `count_freed`, before the object is freed.
            if !address.is_null() && !scene::in_editor() {
                let token = ptr::from_ref(&FREED).cast_mut().cast();
                sys::interface_fn!(object_get_instance_binding)(
                    address,
                    token,
                    &raw const callbacks,
                );
                address.cast()
            } else {
                ptr::null_mut()
            }
        };
        Self { handle, address: Cell::new(address), freed: Cell::new(freed) }
    }

    pub fn handle(&self) -> Handle<T> {
        self.handle
    }

    /// The object, or null if it has been freed.
    #[inline]
    pub(super) fn find(&self, methods: &Methods) -> sys::GDExtensionObjectPtr {
        let (freed, address) = (FREED.load(Ordering::Acquire), self.address.get());
        if freed == self.freed.get() && !address.is_null() {
            address.cast()
        } else {
            self.find_again(methods, freed)
        }
    }

    #[cold]
    fn find_again(&self, methods: &Methods, freed: u64) -> sys::GDExtensionObjectPtr {
        let found = methods.look_up(self.handle.id());
        // One that has no binding must be looked up every time.
        if !self.address.get().is_null() {
            self.address.set(found.cast());
            self.freed.set(freed);
        }
        found
    }

    /// Starts loading the object into the cache. Waiting for memory is most of what a call costs.
    #[inline]
    pub fn prefetch(&self) {
        prefetch_line(self.address.get().cast());
    }
}

/// Starts loading `value` into the cache.
#[inline]
pub fn prefetch<T>(value: &T) {
    for offset in (0..size_of::<T>()).step_by(64) {
        prefetch_line(ptr::from_ref(value).cast::<i8>().wrapping_add(offset));
    }
}

#[inline]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn prefetch_line(address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint, and is harmless at any address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
    }
}
