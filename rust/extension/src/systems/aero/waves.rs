//! The game's own wave function.

use std::marker::PhantomData;

use glam::DVec3;
use godot::prelude::*;

use crate::engine::{Dimension, report};

const FUNCTION: &str = "wave_function";

/// Use it only while neither the world nor the ocean's node is borrowed.
pub struct Waves<D> {
    ocean: InstanceId,
    /// None once it has failed.
    function: Option<Callable>,
    arguments: VarArray,
    reach: f64,
    dimension: PhantomData<D>,
}

impl<D: Dimension> Waves<D> {
    pub fn of(ocean: InstanceId) -> Option<Self> {
        let node = Gd::<Object>::try_from_instance_id(ocean).ok()?;
        let function = node.get(FUNCTION).try_to::<Callable>().ok().filter(|it| !it.is_null());
        Some(Self {
            ocean,
            function,
            arguments: varray![0, 0],
            reach: node.get("wave_reach").try_to().ok()?,
            dimension: PhantomData,
        })
    }

    /// A function that fails is reported once and taken off, which leaves a calm.
    pub fn height_at(&mut self, point: DVec3, time: f64) -> f64 {
        let Some(function) = &self.function else { return 0.0 };
        // Its owner has been freed, as when a level is unloaded.
        let is_gone = !function.is_valid();
        self.arguments.set(0, &D::narrow(point).to_variant());
        self.arguments.set(1, &time.to_variant());
        let answer = if is_gone { Variant::nil() } else { function.callv(&self.arguments) };
        let is_number = matches!(answer.get_type(), VariantType::FLOAT | VariantType::INT);
        if let Some(height) =
            answer.try_to_relaxed::<f64>().ok().filter(|it| is_number && it.is_finite())
        {
            return height.clamp(-self.reach, self.reach);
        }
        self.function = None;
        if let Ok(mut ocean) = Gd::<Object>::try_from_instance_id(self.ocean) {
            ocean.set(FUNCTION, &Callable::invalid().to_variant());
            if !is_gone {
                let fix = "It must take a point and a time, and return a finite height.";
                report::error(
                    self.ocean,
                    format!("{FUNCTION} gave {answer}, so it is taken off. {fix}"),
                );
            }
        }
        0.0
    }
}
