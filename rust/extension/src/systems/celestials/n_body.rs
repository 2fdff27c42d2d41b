//! Celestial bodies that have left their rails, and attract each other.

use std::collections::HashSet;
use std::sync::Arc;

use cozy_physics_core::gravity::System;
use cozy_physics_core::n_body::{Checkpoint, History, PointMass};
use cozy_physics_core::orbit::Motion;
use godot::prelude::*;
use indexmap::IndexMap;

/// The processor's seconds that one jump of the clock may take.
pub const LONGEST_JUMP: f64 = 3.0;

/// The `gm` and the radius of each body.
type Sizes = IndexMap<InstanceId, (f64, f64)>;

pub struct NBodyMotion {
    /// The field's `n_body_step`.
    pub step: f64,
    /// The system that was last built, and its bodies.
    known: Option<(System, Sizes)>,
    /// Bodies that the user has since put somewhere.
    restarted: HashSet<InstanceId>,
    needs_restart: bool,
}

impl NBodyMotion {
    pub fn new(step: f64) -> Self {
        Self { step, known: None, restarted: HashSet::new(), needs_restart: false }
    }

    pub fn set_step(&mut self, step: f64) {
        self.needs_restart |= std::mem::replace(&mut self.step, step) != step;
    }

    /// Has `body` start afresh from its rail or its position.
    pub fn restart(&mut self, body: InstanceId) {
        self.restarted.insert(body);
    }

    pub fn motion_of(&self, body: InstanceId, time: f64) -> Option<Motion> {
        let (system, bodies) = self.known.as_ref()?;
        Some(system.motion_at(bodies.get_index_of(&body)?, time))
    }

    /// Gives the system `on_rails`, whose bodies are `nodes`, its history.
    ///
    /// Until the game `has_run`, all start from their rails at time zero. After that, those that the
    /// user has left alone go on from where they are at `time`.
    pub fn apply_to(
        &mut self,
        on_rails: System,
        nodes: &[InstanceId],
        time: f64,
        has_run: bool,
    ) -> System {
        let sizes = sizes_of(&on_rails, nodes);
        let is_same = self.restarted.is_empty() && !self.needs_restart;
        let kept = self
            .known
            .as_ref()
            .filter(|(_, known)| is_same && known.as_slice() == sizes.as_slice());
        let history = kept.and_then(|(system, _)| system.history().cloned()).unwrap_or_else(|| {
            let from_zero =
                (!has_run).then(|| History::new(&on_rails.particles_at(0.0), 0.0, self.step));
            let from_zero = from_zero.filter(|history| history.cost_of(time) < LONGEST_JUMP);
            Arc::new(from_zero.unwrap_or_else(|| {
                History::new(&self.particles(&on_rails, nodes, time, has_run), time, self.step)
            }))
        });
        self.adopt(on_rails.with_history(history), nodes)
    }

    pub fn resume(&mut self, on_rails: System, nodes: &[InstanceId], checkpoint: &Checkpoint) {
        let history = History::resume(&on_rails.particles_at(0.0), checkpoint);
        self.adopt(on_rails.with_history(Arc::new(history)), nodes);
    }

    fn adopt(&mut self, system: System, nodes: &[InstanceId]) -> System {
        self.restarted.clear();
        self.needs_restart = false;
        self.known = Some((system.clone(), sizes_of(&system, nodes)));
        system
    }

    fn particles(
        &self,
        on_rails: &System,
        nodes: &[InstanceId],
        time: f64,
        has_run: bool,
    ) -> Vec<PointMass> {
        let mut particles = on_rails.particles_at(time);
        if self.known.is_none() || !has_run {
            return particles;
        }
        // Each body keeps its motion relative to its parent, or takes that of its rail.
        for (body, &node) in nodes.iter().enumerate() {
            let parent = on_rails.parent(body);
            let on_rail = |body: Option<usize>| {
                body.map_or_else(Motion::default, |it| on_rails.motion_at(it, time))
            };
            let as_it_was = |body: Option<usize>| {
                body.map_or(Some(Motion::default()), |it| self.motion_of(nodes[it], time))
            };
            let kept = as_it_was(Some(body))
                .zip(as_it_was(parent))
                .filter(|_| !self.restarted.contains(&node));
            let (own, base) = kept.unwrap_or_else(|| (on_rail(Some(body)), on_rail(parent)));
            let (position, velocity) = match parent {
                Some(parent) => (particles[parent].position, particles[parent].velocity),
                None => (
                    Default::default(),
                    on_rails.body(body).start_velocity * f64::from(kept.is_none()),
                ),
            };
            particles[body].position = position + (own.position - base.position);
            particles[body].velocity = velocity + (own.velocity - base.velocity);
        }
        particles
    }
}

fn sizes_of(system: &System, nodes: &[InstanceId]) -> Sizes {
    let size = |(body, &node)| (node, (system.body(body).gm(), system.body(body).radius));
    nodes.iter().enumerate().map(size).collect()
}
