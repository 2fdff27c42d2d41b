//! `GliderAirfoil`.

use std::sync::Arc;

use cozy_physics_core::Limits;
use cozy_physics_core::aero::{Airfoil, Coefficients, Polars};
use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::Error;
use godot::prelude::*;

use crate::engine::report;

const REYNOLDS_NUMBER: Limits = Limits::between(1.0, 1e12);

/// The lift and drag of a wing section, at any angle.
///
/// Untouched, it is a thin symmetric section that stalls at 15°. `load_polar` gives it the tables
/// of a real one, which are then saved with it, so a game does not need the file.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct GliderAirfoil {
    base: Base<Resource>,
    polars: Polars,
    airfoil: Arc<Airfoil>,

    /// Pick a file here to load it, as `load_polar` does. The path is not stored.
    #[export(global_file)]
    #[var(get, set, usage_flags = [EDITOR])]
    polar_file: PhantomVar<GString>,

    /// Picks among the tables of a file that has several: the nearest by ratio is used. In air it
    /// is about 70,000 times the speed in m/s times the chord in metres.
    #[export(range = (1000.0, 100000000.0, 1.0, or_less, or_greater, exp))]
    #[var(set)]
    #[init(val = 1e6)]
    reynolds_number: f64,

    /// The loaded tables as plain text, which is how they are saved. It takes the text of any file
    /// that `load_polar` does. Empty is the thin symmetric section.
    #[export(storage)]
    #[var(get, set)]
    polar_text: PhantomVar<GString>,
}

#[godot_api]
impl GliderAirfoil {
    /// Reads a polar from XFOIL, XFLR5, airfoiltools, Sandia or a spreadsheet. It needs columns for
    /// the angle, lift and drag, under a line that names them. On failure it reports the line and
    /// the cause, returns an error, and stays as it was.
    #[func]
    fn load_polar(&mut self, path: GString) -> Error {
        let Some(mut file) = FileAccess::open(&path, ModeFlags::READ) else {
            let error = FileAccess::get_open_error();
            self.refuse(format!("load_polar: cannot open \"{path}\". Check the path."));
            return if error == Error::OK { Error::ERR_FILE_CANT_OPEN } else { error };
        };
        // One byte more than the limit is enough to be refused.
        let length = file.get_length().min(Polars::MAX_BYTES as u64 + 1);
        let bytes = file.get_buffer(length as i64);
        self.read(&format!("load_polar: {path}"), bytes.as_slice())
    }

    /// The section's lift coefficient at an `angle` of attack in radians. Past the ends of its
    /// table, it stalls into a flat plate.
    #[func]
    fn get_lift_coefficient(&self, angle: f64) -> f64 {
        self.at(angle).lift
    }

    /// The section's drag coefficient at an `angle` of attack in radians.
    #[func]
    fn get_drag_coefficient(&self, angle: f64) -> f64 {
        self.at(angle).drag
    }

    /// The section's moment coefficient about the quarter chord at an `angle` of attack in radians.
    /// Positive is nose up.
    #[func]
    fn get_moment_coefficient(&self, angle: f64) -> f64 {
        self.at(angle).moment
    }

    /// The Reynolds numbers of the loaded tables, rising.
    #[func]
    fn get_reynolds_numbers(&self) -> PackedFloat64Array {
        self.polars.reynolds_numbers().collect()
    }

    #[func]
    fn get_polar_file(&self) -> GString {
        GString::new()
    }

    #[func]
    fn set_polar_file(&mut self, path: GString) {
        if !path.is_empty() {
            self.load_polar(path);
        }
    }

    #[func]
    fn set_reynolds_number(&mut self, value: f64) {
        if let Some(value) =
            report::or_error(self.id(), REYNOLDS_NUMBER.check("reynolds_number", value))
        {
            self.reynolds_number = value;
            self.rebuild();
        }
    }

    #[func]
    fn get_polar_text(&self) -> GString {
        GString::from(&self.polars.to_string())
    }

    #[func]
    fn set_polar_text(&mut self, text: GString) {
        if text.is_empty() {
            self.polars = Polars::default();
            self.rebuild();
        } else {
            self.read("polar_text", text.to_string().as_bytes());
        }
    }
}

impl GliderAirfoil {
    /// What a wing is to use. Untouched, that is its own thin section.
    pub(super) fn section(&self) -> Option<Arc<Airfoil>> {
        (self.polars != Polars::default()).then(|| Arc::clone(&self.airfoil))
    }

    fn id(&self) -> InstanceId {
        self.base().instance_id()
    }

    fn refuse(&self, message: String) {
        report::error(self.id(), message);
    }

    fn read(&mut self, source: &str, bytes: &[u8]) -> Error {
        match Polars::read(bytes) {
            Ok(polars) => {
                self.polars = polars;
                self.rebuild();
                Error::OK
            }
            Err(error) => {
                self.refuse(format!("{source}: {error}"));
                Error::ERR_PARSE_ERROR
            }
        }
    }

    fn rebuild(&mut self) {
        self.airfoil = Arc::new(self.polars.airfoil(self.reynolds_number));
        self.base_mut().emit_changed();
    }

    fn at(&self, angle: f64) -> Coefficients {
        let angle = report::or_error(self.id(), Limits::ANGLE.check("angle", angle));
        angle.map(|angle| self.airfoil.at(angle)).unwrap_or_default()
    }
}
