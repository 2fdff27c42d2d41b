//! Loads a barge until it sinks.

use std::error::Error;

use cozy_physics_core::aero::{FluidEnvironment, Hull, HullSettings, Solid, Waterline};
use cozy_physics_core::glam::{DAffine3, DVec3};
use cozy_physics_core::orbit::Plane;

const WATER: f64 = 1000.0;

fn main() -> Result<(), Box<dyn Error>> {
    let size = DVec3::new(2.0, 1.0, 5.0);
    let (solids, fluids) = ([Solid::cuboid(size)?], FluidEnvironment::new(Plane::Xz, 1.0));
    for mass in [1500.0, 6000.0, 12_000.0] {
        let mut hull = Hull::default();
        hull.rebuild(&HullSettings::default(), &solids, DAffine3::IDENTITY, mass, &fluids);
        let archimedes = mass / (WATER * size.x * size.z);
        match Waterline::of(&[hull], DVec3::Y, mass / WATER) {
            Some(line) => {
                println!("At {mass} kg it lies {:.2} m deep", line.draught);
                assert!((line.draught - archimedes).abs() < 1e-6);
            }
            None => {
                println!("At {mass} kg it sinks");
                assert!(archimedes > size.y);
            }
        }
    }
    Ok(())
}
