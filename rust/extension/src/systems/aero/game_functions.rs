//! The game's own functions for waves and wind.

use std::marker::PhantomData;

use cozy_physics_core::aero::SPEED;
use glam::DVec3;
use godot::prelude::*;

use crate::engine::{Dimension, report, variants};

/// A node's callable that takes a point and a time. Use it only while neither the world nor that
/// node is borrowed.
struct GameFunction<D> {
    node: InstanceId,
    property: &'static str,
    /// None once it has failed.
    callable: Option<Callable>,
    arguments: VarArray,
    dimension: PhantomData<D>,
}

impl<D: Dimension> GameFunction<D> {
    fn of(node: &Gd<Object>, property: &'static str) -> Self {
        let callable = node.get(property).try_to::<Callable>().ok().filter(|it| !it.is_null());
        Self {
            node: node.instance_id(),
            property,
            callable,
            arguments: varray![0, 0],
            dimension: PhantomData,
        }
    }

    /// If `read` refuses its answer, which should be `wanted`, it is reported once and taken off.
    fn call<T>(
        &mut self,
        point: DVec3,
        time: f64,
        wanted: &str,
        read: impl FnOnce(&Variant) -> Option<T>,
    ) -> Option<T> {
        let callable = self.callable.as_ref()?;
        // Its owner has been freed, as when a level is unloaded.
        let is_gone = !callable.is_valid();
        self.arguments.set(0, &D::narrow(point).to_variant());
        self.arguments.set(1, &time.to_variant());
        let answer = if is_gone { Variant::nil() } else { callable.callv(&self.arguments) };
        read(&answer).or_else(|| {
            self.callable = None;
            Gd::<Object>::try_from_instance_id(self.node)
                .ok()?
                .set(self.property, &Callable::invalid().to_variant());
            if !is_gone {
                let fix = format!("It must take a point and a time, and return a finite {wanted}.");
                report::error(
                    self.node,
                    format!("{} gave {answer}, so it is taken off. {fix}", self.property),
                );
            }
            None
        })
    }
}

/// An ocean's `wave_function`, and how far its waves may reach.
pub struct WaveFunction<D>(GameFunction<D>, f64);

impl<D: Dimension> WaveFunction<D> {
    pub fn of(ocean: InstanceId) -> Option<Self> {
        let node = Gd::<Object>::try_from_instance_id(ocean).ok()?;
        Some(Self(GameFunction::of(&node, "wave_function"), node.get("wave_reach").try_to().ok()?))
    }

    pub fn height_at(&mut self, point: DVec3, time: f64) -> f64 {
        let read = |answer: &Variant| variants::number_of(answer).filter(|it| it.is_finite());
        self.0.call(point, time, "height", read).map_or(0.0, |it| it.clamp(-self.1, self.1))
    }
}

/// An atmosphere's `wind_function`.
pub struct WindFunction<D>(GameFunction<D>);

impl<D: Dimension> WindFunction<D> {
    pub fn of(atmosphere: InstanceId) -> Option<Self> {
        Some(Self(GameFunction::of(&Gd::try_from_instance_id(atmosphere).ok()?, "wind_function")))
    }

    pub fn wind_at(&mut self, point: DVec3, time: f64) -> DVec3 {
        let read =
            |answer: &Variant| SPEED.check_each("wind", D::widen(answer.try_to().ok()?)).ok();
        let wanted = if D::AXES == 2 { "Vector2" } else { "Vector3" };
        self.0.call(point, time, wanted, read).unwrap_or_default()
    }
}
