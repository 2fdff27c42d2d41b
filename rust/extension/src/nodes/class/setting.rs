//! Conversions between settings and the properties that show them.

use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;
use godot::prelude::*;

use crate::engine::{D2, D3, Dimension};

/// A setting that Godot sees as a property of type `T`.
pub trait Setting<T>: Sized {
    fn to_property(self) -> T;
    /// A refusal names the `property`.
    fn from_property(property: &str, value: T) -> Result<Self, String>;
}

impl<T> Setting<T> for T {
    fn to_property(self) -> T {
        self
    }

    fn from_property(_: &str, value: T) -> Result<T, String> {
        Ok(value)
    }
}

/// As in Godot's own layers and masks, only the low 32 bits count, so `~layer` works.
impl Setting<i64> for u32 {
    fn to_property(self) -> i64 {
        self.into()
    }

    fn from_property(_: &str, value: i64) -> Result<Self, String> {
        Ok(value as u32)
    }
}

impl Setting<Vector2> for DVec3 {
    fn to_property(self) -> Vector2 {
        D2::narrow(self)
    }

    fn from_property(_: &str, value: Vector2) -> Result<Self, String> {
        Ok(D2::widen(value))
    }
}

impl Setting<Vector3> for DVec3 {
    fn to_property(self) -> Vector3 {
        D3::narrow(self)
    }

    fn from_property(_: &str, value: Vector3) -> Result<Self, String> {
        Ok(D3::widen(value))
    }
}

impl<T: GodotClass> Setting<Option<Gd<T>>> for Option<InstanceId> {
    fn to_property(self) -> Option<Gd<T>> {
        node_of(self)
    }

    fn from_property(_: &str, value: Option<Gd<T>>) -> Result<Self, String> {
        Ok(id_of(value))
    }
}

pub fn id_of<T: GodotClass>(node: Option<Gd<T>>) -> Option<InstanceId> {
    node.map(|node| node.instance_id_unchecked())
}

pub fn node_of<T: GodotClass>(id: Option<InstanceId>) -> Option<Gd<T>> {
    Gd::try_from_instance_id(id?).ok()
}

/// The entry of `options` that the integer of an enumerated `property` stands for.
pub fn choose<T: Copy>(property: &str, index: i64, options: &[(T, &str)]) -> Result<T, String> {
    let chosen = usize::try_from(index).ok().and_then(|index| options.get(index));
    chosen.map(|(option, _)| *option).ok_or_else(|| {
        let names: Vec<_> = options.iter().map(|(_, name)| *name).collect();
        format!("{property} cannot be {index}. Use {}.", names.join(" or "))
    })
}

/// The integer that stands for `option`: the inverse of [`choose`].
pub fn index_of<T: PartialEq>(option: T, options: &[(T, &str)]) -> i64 {
    options.iter().position(|(it, _)| *it == option).unwrap_or_default() as i64
}

pub fn check_color(setting: &'static str, color: Color) -> Result<(), OutOfRange> {
    let check = |part: f32| Limits::COORDINATE.check(setting, part.into()).map(drop);
    [color.r, color.g, color.b, color.a].into_iter().try_for_each(check)
}
