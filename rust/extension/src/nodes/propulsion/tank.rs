//! `CozyFuelTank2D` and `CozyFuelTank3D`.

use cozy_physics_core::OutOfRange;
use cozy_physics_sim::propulsion::TankSettings;
use godot::prelude::*;

use crate::engine::Dimension;
use crate::nodes::class::*;
use crate::systems::propulsion::PoweredPart;
use crate::world::World;

/// Holds fuel for the engines of its ship, and of all that is jointed to that.
///
/// Put it under a `RigidBody{N}D`, whose `mass` must include the fuel. That mass falls as the fuel
/// burns, and the centre of mass moves away from the tank. A tank under a thruster feeds only that one.
#[class(settings = TankSettings)]
pub struct CozyFuelTank<D: Dimension> {
    /// The most fuel that it holds.
    #[export(range = (0.0, 10000.0, 0.001, or_greater, suffix = "kg"))]
    capacity: f64,

    /// What it holds now. Once the ship has had a physics tick, a change also changes its mass.
    #[export(range = (0.0, 10000.0, 0.001, or_greater, suffix = "kg"))]
    #[accessors(get, set)]
    fuel: f64,

    /// Whether it feeds the engines of other ships too. Turn it off in an upper stage.
    #[export]
    crossfeed: bool,

    /// Tanks with a higher priority are emptied first, as drop tanks should be. Equal ones run dry together.
    #[export(range = (-10.0, 10.0, 1.0, or_less, or_greater))]
    priority: i64,
}

#[methods]
impl<D: Dimension> CozyFuelTank<D> {
    /// The change of velocity that its assembly's main thrusters can still make.
    #[func]
    fn get_delta_v(&self) -> f64 {
        super::delta_v_of(self)
    }

    fn get_fuel(&self) -> f64 {
        self.read_back();
        self.read(|it| it.fuel.min(it.capacity))
    }

    fn set_fuel(&self, fuel: f64) {
        self.edit(|it| it.fuel = fuel);
    }
}

impl<D: Dimension> NodeKind<D> for CozyFuelTank<D> {
    super::part_hooks!();

    fn defaults() -> TankSettings {
        // Half of a new rigid body.
        TankSettings { capacity: 0.5, fuel: 0.5, crossfeed: true, priority: 0 }
    }

    fn validate(settings: &TankSettings) -> Result<(), OutOfRange> {
        settings.validate()
    }

    fn update(&self, world: &mut World<D>) {
        world.put_powered_part(self.handle(), PoweredPart::Tank(self.settings()));
    }

    /// Fuel beyond the capacity is kept until the ship flies, so that the two can be set in any order.
    fn read_back(&self) {
        let live = self.with_world(|world| world.propulsion().fuel_in_flight(self.id()));
        live.flatten().inspect(|&fuel| self.store(|it| it.fuel = fuel));
    }

    fn on_event(&self, event: NodeEvent) {
        super::follow_move(self, event);
    }
}
