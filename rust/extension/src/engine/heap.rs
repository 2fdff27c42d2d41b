//! Counts this library's own memory, which Godot's monitors cannot see.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The bytes in use.
pub fn bytes() -> usize {
    let stats = HEAP.stats();
    stats.bytes_allocated.wrapping_sub(stats.bytes_deallocated)
}

/// How often memory has been asked for since the start.
pub fn allocations() -> usize {
    let stats = HEAP.stats();
    stats.allocations.wrapping_add(stats.reallocations)
}
