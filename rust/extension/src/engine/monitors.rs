//! Our costs, as custom monitors in Godot's debugger.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use godot::classes::{Engine, Os, Performance};
use godot::prelude::*;

use crate::engine::{heap, scene, threads};

/// A monitor shows the mean of at least this many ticks.
const WINDOW: u64 = 30;
const MEMORY: &str = "Cozy Physics/Memory (MB)";
const SLOWEST_TICK: &str = "Cozy Physics/Slowest tick (ms)";

#[derive(Clone, Copy)]
pub enum Cost {
    Gravity,
    Fluids,
    Pictures,
    Walkers,
    Surfaces,
    Relativity,
    Propulsion,
    Terrain,
    Network,
}

/// In the order of [`Cost`].
const NAMES: [&str; 9] = [
    "Cozy Physics/Gravity (ms per tick)",
    "Cozy Physics/Air and water (ms per tick)",
    "Cozy Physics/Lines, belts and grids (ms per tick)",
    "Cozy Physics/Walkers (ms per tick)",
    "Cozy Physics/Flat surfaces (ms per tick)",
    "Cozy Physics/Relativity (ms per tick)",
    "Cozy Physics/Engines and autopilots (ms per tick)",
    "Cozy Physics/Terrain (ms per tick)",
    "Cozy Physics/Multiplayer (ms per tick)",
];

static NANOSECONDS: [AtomicU64; NAMES.len()] = [const { AtomicU64::new(0) }; NAMES.len()];
static IS_WATCHED: AtomicBool = AtomicBool::new(false);

/// The most nanoseconds that all parts together have taken in one tick, since that was last read.
static SLOWEST: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// How many stopwatches are running. Only the outermost counts toward the tick.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    /// The number of the last tick that was measured, and the nanoseconds spent in it.
    static TICK: Cell<(u64, u64)> = const { Cell::new((0, 0)) };
}

/// Counts the time until it is dropped.
pub struct Stopwatch(Cost, Instant);

impl Cost {
    /// Gives none where no debugger can look.
    #[must_use]
    pub fn measure(self) -> Option<Stopwatch> {
        IS_WATCHED.load(Relaxed).then(|| {
            DEPTH.set(DEPTH.get() + 1);
            Stopwatch(self, Instant::now())
        })
    }
}

impl Drop for Stopwatch {
    fn drop(&mut self) {
        let spent = self.1.elapsed().as_nanos() as u64;
        NANOSECONDS[self.0 as usize].fetch_add(spent, Relaxed);
        DEPTH.set(DEPTH.get() - 1);
        if DEPTH.get() == 0 {
            let (tick, (last, so_far)) = (Engine::singleton().get_physics_frames(), TICK.get());
            let total = spent + if tick == last { so_far } else { 0 };
            TICK.set((tick, total));
            SLOWEST.fetch_max(total, Relaxed);
        }
    }
}

pub fn add() {
    if scene::in_editor() || !Os::singleton().is_debug_build() {
        return;
    }
    IS_WATCHED.store(true, Relaxed);
    for (name, spent) in NAMES.into_iter().zip(&NANOSECONDS) {
        add_windowed(name, move |ticks| spent.swap(0, Relaxed) as f64 / 1e6 / ticks as f64);
    }
    add_windowed(SLOWEST_TICK, |_| SLOWEST.swap(0, Relaxed) as f64 / 1e6);
    let megabytes = threads::callable(MEMORY, || heap::bytes() as f64 / 1e6);
    Performance::singleton().add_custom_monitor(MEMORY, &megabytes);
}

/// Adds a monitor whose figure is `take`n anew once a window has passed. That is given the window's ticks.
fn add_windowed(name: &'static str, take: impl Fn(u64) -> f64 + Send + Sync + 'static) {
    let (mut since, mut figure) = (0, 0.0);
    let read = move || {
        let ticks = Engine::singleton().get_physics_frames() - since;
        if ticks >= WINDOW {
            (since, figure) = (since + ticks, take(ticks));
        }
        figure
    };
    Performance::singleton().add_custom_monitor(name, &threads::callable(name, read));
}

/// The monitors call into this library, so they must go before it does.
pub fn remove() {
    if !IS_WATCHED.swap(false, Relaxed) {
        return;
    }
    let mut performance = Performance::singleton();
    for name in NAMES.into_iter().chain([SLOWEST_TICK, MEMORY]) {
        if performance.has_custom_monitor(name) {
            performance.remove_custom_monitor(name);
        }
    }
}
