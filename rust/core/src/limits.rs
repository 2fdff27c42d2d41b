//! The ranges that inputs must lie in, and the refusal when they do not.

use std::fmt;

/// The values that a setting accepts. NaN is never one of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    min: f64,
    max: f64,
    also_zero: bool,
    also_infinity: bool,
    either_sign: bool,
}

impl Limits {
    /// A size or distance. Its cube, times any acceleration in range, still fits in an `f64`.
    pub const LENGTH: Self = Self::between(1e-6, 1e15);
    /// A coordinate, or a component of a velocity.
    pub const COORDINATE: Self = Self::between(-1e15, 1e15);
    /// A moment on the clock: some 30,000 years either way.
    pub const TIME: Self = Self::between(-1e12, 1e12);
    /// The length of a day or a year.
    pub const PERIOD: Self = Self::between(1e-3, 1e15);
    /// An angle in radians.
    pub const ANGLE: Self = Self::between(-1e6, 1e6);

    /// The range from `min` to `max`, both included.
    pub const fn between(min: f64, max: f64) -> Self {
        Self { min, max, also_zero: false, also_infinity: false, either_sign: false }
    }

    /// These limits and zero, which often means "automatic".
    pub const fn or_zero(self) -> Self {
        Self { also_zero: true, ..self }
    }

    /// These limits and positive infinity, which means "unlimited".
    pub const fn or_infinity(self) -> Self {
        Self { also_infinity: true, ..self }
    }

    /// These limits and their negatives.
    pub const fn either_sign(self) -> Self {
        Self { either_sign: true, ..self }
    }

    /// The largest finite value that is accepted.
    pub const fn max(self) -> f64 {
        self.max
    }

    /// Passes `value` through, or refuses it in the name of `setting`.
    pub fn check(self, setting: &'static str, value: f64) -> Result<f64, OutOfRange> {
        let size = if self.either_sign { value.abs() } else { value };
        let accepted = (self.min..=self.max).contains(&size)
            || (self.also_zero && value == 0.0)
            || (self.also_infinity && value == f64::INFINITY);
        if accepted { Ok(value) } else { Err(OutOfRange { setting, value, limits: self }) }
    }

    /// Passes `vector` through if each of its components is within the limits.
    pub fn check_each(
        self,
        setting: &'static str,
        vector: glam::DVec3,
    ) -> Result<glam::DVec3, OutOfRange> {
        for component in vector.to_array() {
            self.check(setting, component)?;
        }
        Ok(vector)
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a number from {} to {}", Short(self.min), Short(self.max))?;
        let extras = [
            (self.either_sign, " of either sign"),
            (self.also_zero, ", or 0"),
            (self.also_infinity, ", or INF"),
        ];
        extras.iter().filter(|(applies, _)| *applies).try_for_each(|(_, text)| f.write_str(text))
    }
}

/// A value that a setting refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{setting} cannot be {}. Use {limits}.", Short(*value))]
#[non_exhaustive]
pub struct OutOfRange {
    /// The name of the setting.
    pub setting: &'static str,
    /// The refused value.
    pub value: f64,
    /// The values that the setting accepts.
    pub limits: Limits,
}

impl From<OutOfRange> for String {
    fn from(refusal: OutOfRange) -> Self {
        refusal.to_string()
    }
}

/// Formats a number as GDScript would read it, without hundreds of digits.
struct Short(f64);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            f64::INFINITY => f.write_str("INF"),
            f64::NEG_INFINITY => f.write_str("-INF"),
            x if x.is_nan() => f.write_str("NAN"),
            x if x == 0.0 || (1e-3..1e6).contains(&x.abs()) => write!(f, "{x}"),
            x => write!(f, "{x:e}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_names_the_setting_the_value_and_the_fix() {
        let refusal = Limits::LENGTH.or_zero().or_infinity().check("reach", f64::NAN).unwrap_err();
        assert_eq!(
            refusal.to_string(),
            "reach cannot be NAN. Use a number from 1e-6 to 1e15, or 0, or INF."
        );
    }

    #[test]
    fn extras_are_accepted_only_where_asked_for() {
        for (limits, extra) in [
            (Limits::PERIOD.or_zero(), 0.0),
            (Limits::PERIOD.or_infinity(), f64::INFINITY),
            (Limits::PERIOD.either_sign(), -5.0),
        ] {
            assert_eq!(limits.check("x", extra), Ok(extra));
            assert!(Limits::PERIOD.check("x", extra).is_err());
        }
    }
}
