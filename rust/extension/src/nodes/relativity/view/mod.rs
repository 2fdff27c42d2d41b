//! `RelativisticView2D` and `RelativisticView3D`.
//!
//! A view leaves the nodes' materials and meshes alone. It has the rendering server draw others in
//! their place, so the game's scripts go on finding what they set.

mod flat;
mod materials;
mod optics;
mod overrides;
mod patch;
mod solid;

use cozy_physics_core::{Limits, OutOfRange};
use godot::prelude::*;
use optics::{Optics, ViewMode};
use overrides::ActiveView;

use crate::engine::{Guarded, scene};
use crate::nodes::class::*;
use crate::systems::relativity::{Relativistic, SharedSpacetime};

/// Shows a spacetime as its observer has it.
///
/// Put one anywhere under a `Spacetime{N}D`. It draws every {canvas item under that spacetime that
/// has no material, or one that includes `relativity.gdshaderinc`.|mesh under that spacetime that
/// has a standard material, or one that includes `relativity.gdshaderinc`. The eye is the current
/// camera, which belongs under the observer.} It acts only in the game.
#[class(settings = Optics)]
pub struct RelativisticView<D: Relativistic> {
    /// What it shows. One of the `MODE_` constants.
    #[export(enum = (World, Map, Eye))]
    mode: i64,

    #[export_group(name = "Eye")]
    /// Shows each point where it was when its light left.
    #[export]
    light_delay: bool,

    /// Crowds the world toward the observer's direction of motion.
    #[export]
    aberration: bool,

    /// Makes what approaches bluer, and what recedes redder.
    #[export]
    doppler_color: bool,

    /// Makes what approaches brighter, and what recedes darker.
    #[export]
    doppler_brightness: bool,

    /// Tones both Doppler effects down. With 1, they are as in nature.
    #[export(range = (0.0, 1.0, 0.01))]
    doppler_strength: f64,

    /// Longer edges are cut into pieces, so that they can bend. `INF` cuts none.
    #[export(range = (dim!(1.0, 0.05), dim!(200.0, 10.0), 0.01, or_greater, suffix = "{length}"))]
    edge_length: f64,

    /// None unless it is the view of a running spacetime.
    #[init(Guarded::new(None))]
    active: Guarded<Option<ActiveView<D>>>,
}

#[methods]
impl<D: Relativistic> RelativisticView<D> {
    /// One moment of the world's frame, as with no view at all.
    #[constant]
    const MODE_WORLD: ViewMode = ViewMode::World;
    /// One moment of the observer's frame: the observer keeps its shape, and all that moves against
    /// it is contracted.
    #[constant]
    const MODE_MAP: ViewMode = ViewMode::Map;
    /// What a camera that moves with the observer photographs.
    #[constant]
    const MODE_EYE: ViewMode = ViewMode::Eye;
}

impl<D: Relativistic> NodeKind<D> for RelativisticView<D> {
    const JOINS_WORLD: bool = false;

    fn defaults() -> Optics {
        Optics {
            mode: if D::AXES == 2 { ViewMode::Map } else { ViewMode::Eye },
            light_delay: true,
            aberration: true,
            doppler_color: true,
            doppler_brightness: true,
            doppler_strength: 1.0,
            edge_length: if D::AXES == 2 { 24.0 } else { 1.0 },
        }
    }

    fn validate(optics: &Optics) -> Result<(), OutOfRange> {
        Limits::between(0.0, 1.0).check("doppler_strength", optics.doppler_strength)?;
        Limits::LENGTH.or_infinity().check("edge_length", optics.edge_length).map(drop)
    }

    fn on_edit(&self, before: &Optics) {
        if self.settings().edge_length != before.edge_length {
            self.active.with(|active| active.iter().for_each(ActiveView::redo_all));
        }
    }

    fn on_event(&self, event: NodeEvent) {
        let Some(node) = self.node().map(Gd::upcast::<Node>) else { return };
        self.active.with(|active| match event {
            NodeEvent::EnteredTree if !scene::in_editor() => *active = ActiveView::start(node),
            NodeEvent::LeavingTree => active.take().into_iter().for_each(ActiveView::stop),
            NodeEvent::Frame => active.iter_mut().for_each(|it| it.update(&node, self.settings())),
            _ => {}
        });
    }

    fn warnings(&self) -> Vec<String> {
        let system = self.node().and_then(|node| SharedSpacetime::<D>::above(node.upcast_ref()));
        Vec::from_iter(system.is_none().then(SharedSpacetime::<D>::missing_message))
    }

    fn is_unused(&self, optics: &Optics, property: &str) -> bool {
        optics.mode != ViewMode::Eye && property != "mode" && Self::PROPERTIES.contains(&property)
    }
}
