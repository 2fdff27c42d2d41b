//! One n-body step on one thread, beside the `particular` crate and, if Python has it, REBOUND.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use cozy_physics_core::glam::DVec3;
use cozy_physics_core::n_body::{Cluster, PointMass};
use particular::particle::IntoPointMass;
use particular::prelude::*;

const COUNT: usize = 1024;
const REBOUND: &str = "
import random, rebound, timeit
world = rebound.Simulation()
world.integrator, world.dt = 'leapfrog', 1e-6
for _ in range(1024): world.add(m=1, x=random.random(), y=random.random(), z=random.random())
print(min(timeit.repeat(lambda: world.steps(1), number=1, repeat=100)))";

/// The least of many tries, in seconds.
fn time(mut work: impl FnMut()) -> f64 {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..100).map(once).fold(f64::INFINITY, f64::min)
}

fn particles(count: usize) -> Vec<PointMass> {
    let mut random = fastrand::Rng::with_seed(1);
    let particle = |_| {
        let position = DVec3::new(random.f64(), random.f64(), random.f64());
        PointMass { gm: 1.0, radius: 1e-3, position, velocity: DVec3::ZERO }
    };
    (0..count).map(particle).collect()
}

fn main() {
    let step_of = |count| {
        let mut cluster = Cluster::new(&particles(count));
        time(|| cluster.step(1e-6))
    };
    let ours = step_of(COUNT);
    let row = |name: &str, seconds: f64| {
        println!("| {name} | {:.3} | {:.1} |", seconds * 1e3, seconds / ours)
    };
    println!("| case | ms | times ours |\n|---|---:|---|");
    row("ours: a step of 1,024 bodies", ours);
    row("ours: 4,096 bodies, on threads", step_of(4 * COUNT));

    let bodies: Vec<_> =
        particles(COUNT).iter().map(|it| (it.position.to_array(), it.gm)).collect();
    let masses: Vec<_> = bodies.iter().map(|body| body.point_mass()).collect();
    let in_pairs = time(|| _ = black_box(sequential::BruteForcePairs.compute(&masses[..])));
    row("particular, in pairs: the forces alone", in_pairs);
    let in_lanes =
        time(|| _ = black_box(bodies.iter().accelerations(&mut sequential::BruteForceSIMD::<4>)));
    row("particular, in lanes: the forces alone", in_lanes);

    let printed = Command::new("python3").args(["-c", REBOUND]).output().ok();
    match printed.and_then(|it| String::from_utf8_lossy(&it.stdout).trim().parse().ok()) {
        Some(seconds) => row("REBOUND's leapfrog", seconds),
        None => println!("| REBOUND: `pip install rebound` to measure it | | |"),
    }
}
