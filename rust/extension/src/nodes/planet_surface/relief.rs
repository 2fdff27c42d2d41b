//! The game's own heights, as the core wants them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cozy_physics_core::Limits;
use godot::classes::Curve;
use godot::prelude::*;

use super::PlanetSurface;
use crate::engine::{report, variants};
use crate::nodes::class::NodeState;

const HEIGHT: Limits = Limits::between(-1e9, 1e9);
/// How many heights are taken from a curve.
const POINTS: u32 = 4096;

pub fn profile_of(curve: Option<&Gd<Curve>>) -> Result<Arc<[f64]>, String> {
    let Some(curve) = curve else { return Ok(Arc::default()) };
    let (start, range) = (curve.get_min_domain(), curve.get_domain_range());
    let height = |point| curve.sample(start + range * point as real / POINTS as real).into();
    (0..POINTS).map(|point| Ok(HEIGHT.check("height_curve", height(point))?)).collect()
}

/// Calls the `height_function` of a `surface`. One that fails is reported once, and then adds nothing.
pub fn function_of(surface: InstanceId) -> Arc<dyn Fn(f64) -> f64 + Send + Sync> {
    let has_failed = AtomicBool::new(false);
    Arc::new(move |x| {
        let function = PlanetSurface::find(surface).map(|surface| surface.function.get());
        // An invalid callable has lost its object, as when a level is unloaded.
        let Some(function) =
            function.filter(|it| it.is_valid() && !has_failed.load(Ordering::Relaxed))
        else {
            return 0.0;
        };
        let answer = function.callv(&varray![x]);
        let height = variants::number_of(&answer).filter(|&it| HEIGHT.check("", it).is_ok());
        height.unwrap_or_else(|| {
            has_failed.store(true, Ordering::Relaxed);
            let fix = format!("It must take an x, and return {HEIGHT}.");
            report::error(
                surface,
                format!("height_function gave {answer}, so it is ignored. {fix}"),
            );
            0.0
        })
    })
}
