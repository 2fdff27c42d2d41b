//! `GliderPilot2D` and `GliderPilot3D`.

use cozy_physics_core::OutOfRange;
use cozy_physics_core::aero::{PilotSettings, Steering};
use glam::DVec3;
use godot::prelude::*;

use crate::engine::{D3, Dimension};
use crate::nodes::class::*;
use crate::systems::aero::PartSettings;
use crate::world::World;

/// Flies a body by its wings. Each input goes to the surfaces that have the longest lever for it.
///
/// Put it under a `RigidBody{N}D`, facing {+X with −Y|−Z with +Y} up. No force can turn a
/// `CharacterBody{N}D`, so on one of those it turns itself instead, along the flight and by the
/// stick: make the wing its child.
#[class(settings = PilotSettings)]
pub struct GliderPilot<D: Dimension> {
    /// From −1 to 1. Positive is nose up.
    #[export(range = (-1.0, 1.0, 0.01))]
    pitch: f64,

    /// {With `glide_speed` or `sink_rate`, 1 heads a character to the right and −1 to the left. It has
    /// no other effect in a side view.|From −1 to 1. Positive rolls right.}
    #[only(D3, export(range = (-1.0, 1.0, 0.01)))]
    roll: f64,

    /// {Has no effect in a side view. It is here so that one script can serve 2D and 3D.|From −1
    /// to 1. Positive yaws right.}
    #[only(D3, export(range = (-1.0, 1.0, 0.01)))]
    yaw: f64,

    /// The throttle of every main `CozyThruster{N}D` and every `CozyPropeller{N}D` of its craft.
    /// Below 0 it counts as 0. To go backward, set a propeller's own `throttle`.
    #[export(range = (0.0, 1.0, 0.01))]
    throttle: f64,

    /// What the stick moves on a rigid body. One of the `STEERING_` constants.
    #[export(enum = (Surfaces, Weight))]
    steering: i64,

    /// The share of the body's mass that hangs and swings.
    #[export(range = (0.0, 1.0, 0.01))]
    weight_share: f64,

    /// How far the hanging weight moves at full stick.
    #[export(range = (0.0, dim!(200.0, 2.0), 0.01, or_greater, suffix = "{length}"))]
    weight_travel: f64,

    /// On a character, the level airspeed at which it glides, whatever the size of its wing. With 0, the
    /// wing decides.
    #[export(range = (0.0, dim!(5000.0, 50.0), 0.1, or_greater, suffix = "{length}/s"))]
    glide_speed: f64,

    /// On a character, how fast it sinks through the air as it glides. With 0, the wing decides.
    #[export(range = (0.0, dim!(1000.0, 10.0), 0.01, or_greater, suffix = "{length}/s"))]
    sink_rate: f64,

    #[export_group(name = "Assist", prefix = "assist_")]
    /// Flies toward `assist_direction` {by|by roll and} pitch alone, and short of the stall. The
    /// further you move the stick, the less the assist counts.
    #[export]
    assist_enabled: bool,

    /// The global direction to fly in, through the air. Any length will do; zero holds the present
    /// one. A glider that is asked to climb for long runs out of speed.
    #[export]
    assist_direction: D::Vector,

    /// {Has no effect in a side view. It is here so that one script can serve 2D and 3D.|Where the
    /// top of the craft should point: down flies inverted, and a circling one flies a roll. With
    /// zero, it banks as each turn needs, and levels out against gravity.}
    #[only(D3, export)]
    assist_up: D::Vector,

    /// How briskly the assist turns.
    #[export(range = (0.1, 3.0, 0.01, or_greater))]
    assist_response: f64,

    /// The most load that the assist pulls. With 0, only the stall limits it.
    #[export(range = (0.0, 12.0, 0.1, or_greater, suffix = "g"))]
    assist_max_load: f64,

    /// {Has no effect in a side view. It is here so that one script can serve 2D and 3D.|The steepest
    /// bank that the assist takes. With 0, there is no limit.}
    #[only(D3, export(range = (0.0, 90.0, 0.1, radians_as_degrees)))]
    assist_max_bank: f64,

    /// Holds `assist_speed`: by the throttle while it also holds a height, and otherwise by pitch.
    #[export]
    assist_holds_speed: bool,

    /// The airspeed to hold.
    #[export(range = (0.0, dim!(10000.0, 100.0), 0.1, or_greater, suffix = "{length}/s"))]
    assist_speed: f64,

    /// Holds `assist_height`.
    #[export]
    assist_holds_height: bool,

    /// The height to hold, over the planet's radius or the atmosphere's node.
    #[export(range = (0.0, dim!(500000.0, 5000.0), 0.1, or_less, or_greater, suffix = "{length}"))]
    assist_height: f64,

    /// {Has no effect in a side view. It is here so that one script can serve 2D and 3D.|Holds `assist_heading`.}
    #[only(D3, export)]
    assist_holds_heading: bool,

    /// {Has no effect in a side view. It is here so that one script can serve 2D and 3D.|The direction
    /// of flight to hold, from north toward east. In a flat world, north is −Z.}
    #[only(D3, export(range = (0.0, 360.0, 0.1, radians_as_degrees)))]
    assist_heading: f64,
}

#[methods]
impl<D: Dimension> GliderPilot<D> {
    /// The stick bends flaps and ailerons.
    #[constant]
    const STEERING_SURFACES: Steering = Steering::Surfaces;
    /// The stick swings a weight that hangs below the wing, as in a hang glider. A sideways swing
    /// also warps the wing a little, as it does a sail. There is no yaw.
    #[constant]
    const STEERING_WEIGHT: Steering = Steering::Weight;

    /// The pitch, roll and yaw that it flies, with the assist's share.
    #[func]
    fn get_stick(&self) -> Vector3 {
        D3::narrow(self.reading("get_stick").0)
    }

    /// The throttle that it flies, which is the assist's while that holds a speed and a height.
    #[func]
    fn get_flown_throttle(&self) -> f64 {
        self.ask("get_flown_throttle", |world| world.aero_bodies().throttle_of_pilot(self.id()))
            .unwrap_or_default()
    }

    /// How far the hanging weight has swung, in this node's axes: the place for a pilot's model.
    #[func]
    fn get_weight_offset(&self) -> D::Vector {
        D::narrow(self.reading("get_weight_offset").1)
    }

    /// The stick that it flies, and the swing of its weight in the node's axes.
    fn reading(&self, method: &str) -> (DVec3, DVec3) {
        let reading = self.ask(method, |world| {
            let (environment, aero_bodies) = world.environment_and_aero_bodies();
            aero_bodies.read_pilot(self.id(), environment)
        });
        let (stick, swing) = reading.unwrap_or_default();
        (stick, D::FLIGHT_AXES * swing)
    }
}

impl<D: Dimension> NodeKind<D> for GliderPilot<D> {
    super::aero_hooks!();

    fn defaults() -> PilotSettings {
        PilotSettings::new(default_units_per_meter::<D>())
    }

    fn validate(pilot: &PilotSettings) -> Result<(), OutOfRange> {
        pilot.validate()
    }

    fn update(&self, world: &mut World<D>) {
        let mut pilot = self.settings();
        if D::AXES == 2 {
            let has_set_glide = pilot.glide_speed > 0.0 || pilot.sink_rate > 0.0;
            (pilot.roll, pilot.yaw) = (pilot.roll * f64::from(has_set_glide), 0.0);
        }
        world.aero_bodies_mut().put(self.handle(), PartSettings::Pilot(pilot));
    }

    fn is_unused(&self, pilot: &PilotSettings, property: &str) -> bool {
        match property {
            "weight_share" | "weight_travel" => pilot.steering != Steering::Weight,
            "glide_speed" | "sink_rate" => super::is_on_ship(self),
            "assist_enabled" => false,
            _ if property.starts_with("assist_") && !pilot.assist_enabled => true,
            "assist_speed" => !pilot.assist_holds_speed,
            "assist_height" => !pilot.assist_holds_height,
            "assist_heading" => !pilot.assist_holds_heading,
            _ => false,
        }
    }
}
