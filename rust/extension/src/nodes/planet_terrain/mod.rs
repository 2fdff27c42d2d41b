//! `PlanetTerrain3D`.

mod methods;
mod noise;
mod picture;
mod sources;

use cozy_physics_core::internal::{PlanetRelief, PlanetTerrain as Ground};
use cozy_physics_core::saving::{EditKind, TerrainEdit};
use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;
use godot::classes::Material;
use godot::prelude::*;
use picture::{Look, Picture};
use sources::HeightFunction;

use super::class::*;
use crate::engine::{D3, Guarded, Handle, inspector, report, scene};
use crate::systems::lands;
use crate::systems::surfaces::GroundMaterial;
use crate::world::World;

/// Solid ground all over the `GravityBody3D` above it, at any size. It draws itself.
///
/// The heights of the hills, the noise, the map and the function add up. They count from the planet's
/// `radius`, and stay within half of that. Predicted paths, time warp and far ships all know of them.
/// This node's own transform has no effect.
#[class(settings = TerrainSettings, name = PlanetTerrain3D)]
pub struct PlanetTerrain {
    #[export_group(name = "Hills", prefix = "hill_")]
    /// No hill is higher, and no valley deeper. With 0 there are none.
    #[export(range = (0.0, 1000.0, 0.01, or_greater, suffix = "m"))]
    #[setting(relief.hills.height)]
    hill_height: f64,

    /// The rough distance from one large hill to the next. Ten times `hill_height` suits a walker.
    #[export(range = (1.0, 10000.0, 0.01, or_greater, suffix = "m"))]
    #[setting(relief.hills.width)]
    hill_width: f64,

    /// 0 gives smooth hills, 0.5 mountains, and 1 jagged spikes.
    #[export(range = (0.0, 1.0, 0.01))]
    #[setting(relief.hills.roughness)]
    hill_roughness: f64,

    /// Each gives other hills.
    #[export]
    #[setting(relief.hills.seed)]
    hill_seed: i64,

    #[export_group(name = "Other heights")]
    /// A `FastNoiseLite`. It is read at the points of the planet's ball, in metres from its centre.
    #[export]
    #[var(hint = RESOURCE_TYPE, hint_string = "FastNoiseLite")]
    #[accessors(get, set)]
    noise: Option<Gd<Resource>>,

    /// The height where `noise` gives 1.
    #[export(range = (0.0, 1000.0, 0.01, or_greater, suffix = "m"))]
    #[setting(relief.noise_height)]
    noise_height: f64,

    /// An equirectangular `Texture2D` or `Image`, of up to 8,192 × 4,096 pixels. Its top is the planet's
    /// +Y pole, and its middle is +X. Only red counts.
    #[export]
    #[var(hint = RESOURCE_TYPE, hint_string = "Texture2D,Image")]
    #[accessors(get, set)]
    height_map: Option<Gd<Resource>>,

    /// The height where `height_map` is black.
    #[export(range = (-1000.0, 1000.0, 0.01, or_less, or_greater, suffix = "m"))]
    #[setting(relief.map_low)]
    map_low: f64,

    /// The height where `height_map` is white.
    #[export(range = (-1000.0, 1000.0, 0.01, or_less, or_greater, suffix = "m"))]
    #[setting(relief.map_high)]
    map_high: f64,

    /// Your own terrain: `func(direction: Vector3) -> float` gives the height for a unit direction in the
    /// planet's own axes. It must always give the same. Set it again to have the ground made anew.
    #[var]
    #[accessors(get, set)]
    height_function: Callable,

    /// Every crater and pad, as six numbers each: 0 for a crater or 1 for a pad, the direction, the radius,
    /// and the crater's depth or the pad's height. Scenes and saved states keep it.
    #[export(storage)]
    #[accessors(get, set)]
    edits: PackedFloat64Array,

    #[export_group(name = "Collision")]
    /// About the side of the smallest triangles, which bodies stand on.
    #[export(range = (0.1, 20.0, 0.01, or_greater, suffix = "m"))]
    #[setting(relief.cell_size)]
    cell_size: f64,

    /// The physics layers that the ground is in.
    #[export(flags_3d_physics)]
    #[setting(ground.collision_layer)]
    collision_layer: i64,

    /// Of the ground, as in a `PhysicsMaterial`.
    #[export(range = (0.0, 1.0, 0.01))]
    #[setting(ground.friction)]
    friction: f64,

    /// Of the ground, as in a `PhysicsMaterial`.
    #[export(range = (0.0, 1.0, 0.01))]
    #[setting(ground.bounce)]
    bounce: f64,

    #[export_group(name = "Look")]
    /// The colour of gentle ground.
    #[export(color_no_alpha)]
    #[setting(look.color)]
    color: Color,

    /// The colour of the shore of the planet's ocean. With no ocean, it is that of the deepest
    /// valleys.
    #[export(color_no_alpha)]
    #[setting(look.shore_color)]
    shore_color: Color,

    /// The colour of steep ground.
    #[export(color_no_alpha)]
    #[setting(look.cliff_color)]
    cliff_color: Color,

    /// The colour of the highest ground.
    #[export(color_no_alpha)]
    #[setting(look.peak_color)]
    peak_color: Color,

    /// Takes the place of those colours. Its UV counts about eight cells as 1. For a shader of your own,
    /// include `shaders/terrain.gdshaderinc`.
    #[export]
    #[accessors(get, set)]
    material: Option<Gd<Material>>,

    /// A factor on the distances at which finer triangles are drawn. Twice as much takes about three
    /// times the memory.
    #[export(range = (0.25, 4.0, 0.01))]
    #[setting(look.detail)]
    detail: f64,

    noise_resource: Locked<Option<Gd<Resource>>>,
    map_resource: Locked<Option<Gd<Resource>>>,
    material_resource: Locked<Option<Gd<Material>>>,
    /// The function in force, and the one before it, in case that turns out to fail.
    functions: Locked<[Option<HeightFunction>; 2]>,
    #[init(Guarded::new(None))]
    picture: Guarded<Option<Picture>>,
}

#[derive(Clone)]
pub struct TerrainSettings {
    relief: PlanetRelief,
    ground: GroundMaterial,
    look: Look,
}

impl NodeKind<D3> for PlanetTerrain {
    const DRAWS_WHILE_PAUSED: bool = true;

    fn defaults() -> TerrainSettings {
        let ground = GroundMaterial { collision_layer: 1, friction: 1.0, bounce: 0.0 };
        TerrainSettings { relief: PlanetRelief::default(), ground, look: Look::default() }
    }

    fn validate(settings: &TerrainSettings) -> Result<(), OutOfRange> {
        Limits::between(0.0, 1.0).check("friction", settings.ground.friction)?;
        Limits::between(0.0, 1.0).check("bounce", settings.ground.bounce)?;
        Limits::between(0.25, 4.0).check("detail", settings.look.detail)?;
        settings
            .look
            .colors()
            .into_iter()
            .try_for_each(|(name, color)| check_color(name, color))?;
        settings.relief.validate()
    }

    fn update(&self, world: &mut World<D3>) {
        let TerrainSettings { relief, ground, .. } = self.settings();
        world.put_terrain(self.id(), relief, ground);
        inspector::refresh_warnings(self.id());
    }

    fn remove(world: &mut World<D3>, node: Handle<Node3D>) {
        world.remove_terrain(node.id());
    }

    fn on_event(&self, event: NodeEvent) {
        match event {
            NodeEvent::EnteredWorld => self.request_frames(true),
            NodeEvent::LeavingWorld => _ = self.picture.with(Option::take),
            NodeEvent::Ready if !scene::in_editor() => self.later(|this| {
                let warnings = this.space().map(|_| this.warnings()).unwrap_or_default();
                warnings.into_iter().for_each(|it| report::warning(this.id(), it));
            }),
            // Drawing may call the height function, so it waits until the node is free.
            NodeEvent::Frame => self.later(|this| _ = this.draw()),
            _ => {}
        }
    }

    fn warnings(&self) -> Vec<String> {
        let found =
            self.with_world(|world| (world.planet_above(self.id()), world.terrain_of(self.id())));
        let warning = match found {
            Some((None, _)) if !(scene::in_editor() && self.is_scene_root()) => {
                Some(NO_PLANET.into())
            }
            Some((Some(_), None)) => Some(SPARE.into()),
            Some((_, Some(ground))) => {
                let most = Ground::most_height(ground.radius());
                let is_cut = PlanetRelief { function: None, ..ground.relief().clone() }
                    .heights()
                    .iter()
                    .any(|it| it.abs() > most);
                is_cut.then(|| format!("Its heights are cut off at {most} m, half its planet's radius. Lower hill_height, noise_height or map_high."))
            }
            _ => None,
        };
        Vec::from_iter(warning)
    }

    fn is_unused(&self, settings: &TerrainSettings, property: &str) -> bool {
        match property {
            "noise_height" => settings.relief.noise.is_none(),
            "map_low" | "map_high" => settings.relief.map.is_none(),
            _ => false,
        }
    }
}

const NO_PLANET: &str = "It has no planet. Put it under a GravityBody3D.";
const SPARE: &str = "Its planet has a terrain already. Remove one of the two.";

impl PlanetTerrain {
    fn get_material(&self) -> Option<Gd<Material>> {
        self.material_resource.get()
    }

    fn set_material(&self, material: Option<Gd<Material>>) {
        self.material_resource.replace(material);
    }

    fn get_edits(&self) -> PackedFloat64Array {
        lands::numbers_of(&self.read(|it| it.relief.edits.clone()))
    }

    fn set_edits(&self, numbers: PackedFloat64Array) {
        let (rows, rest) = numbers.as_slice().as_chunks();
        let edit = |&[kind, x, y, z, radius, amount]: &[f64; 6]| {
            let is_pad =
                Limits::between(1.0, 1.0).or_zero().check("the kind of an edit", kind)? > 0.0;
            TerrainEdit::new(
                if is_pad { EditKind::Pad } else { EditKind::Crater },
                DVec3::new(x, y, z),
                radius,
                amount,
            )
        };
        self.try_edit(|settings| {
            rest.is_empty()
                .then_some(())
                .ok_or("edits must have six numbers for each edit. Pass what it gave.")?;
            let edits: Result<_, _> = rows.iter().take(TerrainEdit::MAX + 1).map(edit).collect();
            settings.relief.edits = edits.map_err(|it| format!("edits: {it}"))?;
            Ok(())
        });
    }
}
