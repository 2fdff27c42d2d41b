//! The game's noise, map and function, as the core wants them. One that is bad leaves the ground as it was.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cozy_physics_core::Limits;
use cozy_physics_core::internal::{HeightMap, HeightSource, PlanetRelief, PlanetTerrain as Ground};
use glam::DVec3;
use godot::classes::image::Format;
use godot::classes::{Image, Texture2D};
use godot::prelude::*;

use super::{PlanetTerrain, noise};
use crate::engine::{D3, Dimension, report, variants};
use crate::nodes::class::*;

/// A new function is tried at this many places, and taken to stay within twice what it gave there.
const TRIALS: u32 = 2000;
/// The radius that stands in for that of a planet that is not yet known.
const LARGEST_RADIUS: f64 = 1e8;

thread_local! {
    /// A function that asked for the ground's height would call itself without end.
    static IS_CALLING: Cell<bool> = const { Cell::new(false) };
}

#[derive(Clone)]
pub struct HeightFunction {
    callable: Callable,
    most: f64,
}

impl PlanetTerrain {
    pub(super) fn get_noise(&self) -> Option<Gd<Resource>> {
        self.noise_resource.get()
    }

    pub(super) fn set_noise(&self, noise: Option<Gd<Resource>>) {
        if self.read_noise(noise.clone()) {
            self.noise_resource.watch(noise, self.id(), "_follow_noise");
        }
    }

    pub(super) fn read_noise(&self, noise: Option<Gd<Resource>>) -> bool {
        let source = noise.as_ref().map(noise::source_of).transpose();
        self.try_edit(|settings| source.map(|it| settings.relief.noise = it))
    }

    pub(super) fn get_height_map(&self) -> Option<Gd<Resource>> {
        self.map_resource.get()
    }

    pub(super) fn set_height_map(&self, map: Option<Gd<Resource>>) {
        if self.read_map(map.clone()) {
            self.map_resource.watch(map, self.id(), "_follow_map");
        }
    }

    pub(super) fn read_map(&self, map: Option<Gd<Resource>>) -> bool {
        let map = map.map(map_of).transpose();
        self.try_edit(|settings| map.map(|it| settings.relief.map = it.flatten().map(Arc::new)))
    }

    pub(super) fn get_height_function(&self) -> Callable {
        self.functions.get()[0].as_ref().map_or_else(Callable::invalid, |it| it.callable.clone())
    }

    pub(super) fn set_height_function(&self, callable: Callable) {
        let radius = self
            .with_world(|it| it.terrain_of(self.id()))
            .flatten()
            .map_or(LARGEST_RADIUS, |it| it.radius());
        let tried = (!callable.is_null()).then(|| {
            let mut heights =
                PlanetRelief::sample_directions(TRIALS).map(|it| call(&callable, it, radius));
            let most = heights.try_fold(0.0, |most: f64, it| it.map(|it| most.max(it.abs())))?;
            Ok::<_, String>(HeightFunction { callable, most: 2.0 * most })
        });
        if let Some(function) = report::or_error(self.id(), tried.transpose()) {
            let [last, _] = self.functions.get();
            self.use_functions([function, last]);
        }
    }

    fn use_functions(&self, functions: [Option<HeightFunction>; 2]) {
        let source = functions[0].as_ref().map(|it| source_of(self.id(), it.most));
        self.functions.replace(functions);
        self.edit(|settings| settings.relief.function = source);
    }
}

/// Calls the function of a `terrain`. One that fails is reported once, and gives way to the one before it.
fn source_of(terrain: InstanceId, most: f64) -> HeightSource {
    let has_failed = AtomicBool::new(false);
    let height_at = move |direction: DVec3, radius: f64| {
        let Some(node) = PlanetTerrain::find(terrain) else { return 0.0 };
        let ask = |index: usize| {
            let function =
                node.functions.with(|it| it[index].as_ref().map(|it| it.callable.clone()));
            // An invalid callable has lost its object, as when a level is unloaded.
            function.filter(Callable::is_valid).map_or(Ok(0.0), |it| call(&it, direction, radius))
        };
        let answer =
            if has_failed.load(Ordering::Relaxed) { Err(None) } else { ask(0).map_err(Some) };
        answer.unwrap_or_else(|reason| {
            if let Some(reason) = reason.filter(|_| !has_failed.swap(true, Ordering::Relaxed)) {
                report::error(terrain, reason);
                node.later(|this| this.use_functions([this.functions.get()[1].clone(), None]));
            }
            ask(1).unwrap_or_default()
        })
    };
    HeightSource { height_at: Arc::new(height_at), most }
}

fn call(function: &Callable, direction: DVec3, radius: f64) -> Result<f64, String> {
    if IS_CALLING.replace(true) {
        return Ok(0.0);
    }
    let answer = if function.is_valid() {
        function.callv(&varray![D3::narrow(direction)])
    } else {
        Variant::nil()
    };
    IS_CALLING.set(false);
    let limits = Limits::between(-Ground::most_height(radius), Ground::most_height(radius));
    let height = variants::number_of(&answer).filter(|&it| limits.check("", it).is_ok());
    height.ok_or_else(|| format!("height_function gave {answer}, so the ground stays as it was without it. It must take a direction, and return {limits}."))
}

/// None for a texture that is still being made, which says so with `changed` once it is ready.
fn map_of(resource: Gd<Resource>) -> Result<Option<HeightMap>, String> {
    let check = |size: Vector2i| HeightMap::check_size(f64::from(size.x) * f64::from(size.y));
    let image = match_class! { resource,
        image @ Image => Some(image),
        texture @ Texture2D => check(Vector2i::new(texture.get_width(), texture.get_height())).map(|_| texture.get_image())?,
        other => return Err(format!("height_map cannot be a {}. Use a Texture2D or an Image.", other.get_class())),
    };
    let Some(image) = image else { return Ok(None) };
    check(image.get_size())?;
    let mut copy = Image::new_gd();
    copy.copy_from(&image);
    if copy.is_compressed() && copy.decompress() != godot::global::Error::OK {
        return Err("height_map is compressed for the graphics card. Import it as Lossless.".into());
    }
    copy.clear_mipmaps();
    copy.convert(Format::RF);
    let values =
        copy.get_data().as_slice().as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect();
    Ok(Some(HeightMap::new(values, copy.get_width() as usize)?))
}
