//! The joint graph against a plain search, and the centre of mass against its definition.

use std::collections::{BTreeMap, BTreeSet};

use cozy_physics_sim::assemblies::{CentreOfMass, JointGraph};
use glam::DVec3;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_assembly_is_all_that_joints_reach(
        edits in prop::collection::vec((100..108_u8, prop::option::of([0..8_u8, 0..8])), 0..40),
    ) {
        let (mut graph, mut joints) = (JointGraph::default(), BTreeMap::new());
        for (joint, ends) in edits {
            match ends {
                Some(ends) => (graph.set(joint, Some(ends)), joints.insert(joint, ends)),
                None => (graph.remove(joint), joints.remove(&joint)),
            };
        }
        let mut reached = BTreeSet::from([0]);
        for ends in joints.values().cycle().take(joints.len().pow(2)) {
            if ends.iter().any(|end| reached.contains(end)) {
                reached.extend(ends);
            }
        }
        let mut assembly = graph.assembly_of(0, |_| true);
        assembly.sort_unstable();
        prop_assert_eq!(assembly, Vec::from_iter(reached));
    }

    #[test]
    fn moments_about_the_centre_of_mass_cancel_however_far_out_it_is(
        parts in prop::collection::vec((0.1..1e4, [-50.0..50.0, -50.0..50.0, -50.0..50.0]), 1..20),
    ) {
        let far = DVec3::splat(1.5e11);
        let parts: Vec<(f64, DVec3)> = parts.into_iter().map(|(mass, at)| (mass, DVec3::from(at))).collect();
        let centre = CentreOfMass::of(parts.iter().map(|&(mass, at)| (mass, far + at, at))).expect("they have mass");
        let mean_arm = |about: DVec3| parts.iter().map(|&(mass, at)| (at - about) * mass).sum::<DVec3>() / centre.mass;
        // A 64-bit float holds 1.5e11 to 3e-5.
        prop_assert!(mean_arm(centre.position - far).length() < 1e-4);
        prop_assert!(mean_arm(centre.velocity).length() < 1e-10);
    }
}
