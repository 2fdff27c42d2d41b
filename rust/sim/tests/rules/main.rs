//! The simulation's rules, on a small fake engine.

mod assemblies;
mod fake_engine;
mod game;
mod passengers;
mod regimes;
mod transitions;
