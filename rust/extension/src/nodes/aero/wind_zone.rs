//! `WindZone2D` and `WindZone3D`.

use cozy_physics_core::OutOfRange;
use cozy_physics_core::aero::{WindZone, WindZoneKind};
use godot::prelude::*;

use crate::engine::Dimension;
use crate::nodes::class::*;
use crate::world::World;

/// A thermal, an updraught or a gust: a column that stands on this node, and moves whatever air is
/// in it.
///
/// It moves, leans and scales with its node. Zones add to the wind and to each other. It draws
/// nothing.
#[class(settings = WindZone, name = WindZone)]
pub struct WindZoneNode<D: Dimension> {
    /// How the air moves. One of the `KIND_` constants.
    #[export(enum = (Thermal, Updraught, Gust))]
    kind: i64,

    /// The air's greatest speed. Negative turns it round.
    #[export(range = (0.0, dim!(2000.0, 20.0), 0.01, or_less, or_greater, suffix = "{length}/s"))]
    speed: f64,

    /// Half the column's width. A thermal's sinking air reaches two and a half times as far.
    #[export(range = (0.01, dim!(50000.0, 500.0), 0.01, or_greater, suffix = "{length}"))]
    radius: f64,

    /// How far the column reaches above this node.
    #[export(range = (0.01, dim!(300000.0, 3000.0), 0.01, or_greater, suffix = "{length}"))]
    height: f64,

    /// The share of the height over which it fades at the top, and of the radius at the side of an
    /// updraught or a gust.
    #[export(range = (0.0, 1.0, 0.01))]
    softness: f64,

    /// Makes it swell and die away, with this time between lulls. With 0, it is steady.
    #[export(range = (0.0, 60.0, 0.01, or_greater, suffix = "s"))]
    period: f64,
}

#[methods(name = WindZone)]
impl<D: Dimension> WindZoneNode<D> {
    /// Rises fastest in the middle and not at all at the radius, with gently sinking air round it.
    #[constant]
    const KIND_THERMAL: WindZoneKind = WindZoneKind::Thermal;
    /// Rises evenly, as over a ridge or a fan.
    #[constant]
    const KIND_UPDRAUGHT: WindZoneKind = WindZoneKind::Updraught;
    /// Blows evenly along the node's forward: +X in 2D, and −Z in 3D.
    #[constant]
    const KIND_GUST: WindZoneKind = WindZoneKind::Gust;

    /// What this zone adds to the air's velocity at the global `point`.
    #[func]
    fn get_flow_at(&self, point: D::Vector) -> D::Vector {
        let flow = self.ask_at("get_flow_at", point, |world, point| {
            let time = world.fluid_time();
            world.fluids_mut().zone_velocity(self.id(), time, point)
        });
        D::narrow(flow.unwrap_or_default())
    }
}

impl<D: Dimension> NodeKind<D> for WindZoneNode<D> {
    super::aero_hooks!();

    fn defaults() -> WindZone {
        WindZone::thermal(default_units_per_meter::<D>())
    }

    fn validate(zone: &WindZone) -> Result<(), OutOfRange> {
        zone.validate()
    }

    fn update(&self, world: &mut World<D>) {
        world.fluids_mut().put_zone(self.handle(), self.settings());
    }
}
