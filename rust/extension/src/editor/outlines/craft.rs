//! How a whole craft will fly and float, shown while its body or any part of it is selected.

use cozy_physics_core::aero::{FlightConditions, Glide, Ocean, Performance, Waterline};
use glam::DVec3;
use godot::classes::EditorInterface;
use godot::prelude::*;

use super::sight_across;
use crate::editor::scan::OutlineContext;
use crate::engine::{Dimension, scene};
use crate::nodes::sketch::{palette, quantity};
use crate::systems::aero::EditorCraft;

pub fn whole<D: Dimension>(it: &mut OutlineContext<D>) -> Option<()> {
    it.is_selected().then_some(())?;
    let carrier = it.world.aero_bodies().carrier_of(it.id()).unwrap_or(it.id());
    let (environment, aero_bodies) = it.world.environment_and_aero_bodies();
    let mut editor_craft = aero_bodies.editor_craft(carrier, environment)?;
    let centre = editor_craft.body.to_global(editor_craft.body.centre);

    let mut conditions = FlightConditions::earth(D::units_per_meter(), D::UP);
    conditions.wakes = std::mem::take(&mut editor_craft.wakes);
    let or_earths = |here: f64, earths: f64| if here > 0.0 { here } else { earths };
    conditions.density = or_earths(environment.air_density_at(centre), conditions.density);
    let by_planets = own_pull(it, centre);
    conditions.gravity =
        or_earths(by_planets + it.world.uniform_gravity().length(), conditions.gravity);

    let (flies, water) = (flight(it, &editor_craft, &conditions).is_some(), water_density::<D>());
    // Most aircraft have a hull only for its drag.
    if !flies || water.is_some() {
        flotation(it, &editor_craft, water.unwrap_or(Ocean::fresh().density));
    }
    let centre = it.shift.transform_point3(centre);
    // The engines' outline marks it for a ship that has any, with the fuel.
    let id = it.id();
    if it.world.propulsion().index_of(id).is_none() {
        it.outline.mark::<D>(centre, 0.02 * editor_craft.craft.reach(), palette::GRAVITY);
        it.outline.sketch.caption(centre, "centre of mass", palette::GRAVITY);
    }
    Some(())
}

/// The pull of the dominant body alone, which is what a craft in its air feels.
pub fn own_pull<D: Dimension>(it: &mut OutlineContext<D>, point: DVec3) -> f64 {
    let now = it.world.celestials().present();
    let pull = |body| now.system().well(body).pull(point.distance(now.motions()[body].position));
    now.dominant_at(point).map_or(0.0, pull)
}

fn flight<D: Dimension>(
    it: &mut OutlineContext<D>,
    plan: &EditorCraft,
    conditions: &FlightConditions,
) -> Option<()> {
    let figures = Performance::of(&plan.craft, &plan.body, conditions)?;
    let color = if figures.static_margin > 0.0 { palette::LIFT } else { palette::DRAG };
    let point = it.shift.transform_point3(plan.body.to_global(figures.neutral_point));
    let rise = it.shift.transform_vector3(plan.body.axes * D::UP) * (0.25 * plan.craft.reach());
    it.outline.sketch.arrow(point, rise, sight_across::<D>(rise), color);
    it.outline.sketch.caption(point + rise, "centre of lift", color);

    let speed = |speed| it.length(speed, "/s");
    let glide = |glide: Glide| format!("{}:1 at {}", quantity(glide.ratio, ""), speed(glide.speed));
    let margin = quantity((1000.0 * figures.static_margin).round() / 10.0, "%");
    let hands_off = match figures.trim {
        _ if figures.static_margin <= 0.0 => "tumbles: move the wings back".into(),
        None => "dives or stalls: turn the tail".into(),
        Some(trim) => glide(trim),
    };
    let air = format!(
        "{}, {}",
        quantity(conditions.density, "kg/m³"),
        it.length(conditions.gravity, "/s²")
    );
    for (name, value, help) in [
        ("Stall Speed", speed(figures.stall_speed), "The least speed at which its wings carry it."),
        ("Best Glide", glide(figures.best_glide), "The most distance for each unit of height."),
        ("Hands Off", hands_off, "The glide that it settles into with the stick at rest."),
        (
            "Stability Margin",
            margin,
            "How far the centre of lift is behind the centre of mass, as a share of the wing's \
             chord. 5 % is lively, and 30 % is steady.",
        ),
        ("Air, Gravity", air, "What these figures are for: that at its place, or else Earth's."),
    ] {
        it.outline.figure(name, value, help);
    }
    Some(())
}

fn flotation<D: Dimension>(
    it: &mut OutlineContext<D>,
    plan: &EditorCraft,
    water: f64,
) -> Option<()> {
    let whole: f64 = plan.craft.hulls.iter().map(|hull| hull.displaced_volume()).sum();
    (whole > 0.0).then_some(())?;
    let volume = plan.body.mass * D::units_per_meter().powi(3) / water;
    let help = "The share of its hulls that is under calm water. At 100 % it sinks.";
    let Some(line) = Waterline::of(&plan.craft.hulls, D::UP, volume) else {
        it.outline.figure("Submerged", "sinks: lower its mass", help);
        return None;
    };
    let shift = it.shift;
    let place = |point| shift.transform_point3(plan.body.to_global(point));
    for piece in &line.pieces {
        it.outline.sketch.stroke(piece.map(place), palette::WATER);
    }
    let ends = line.pieces.iter().flatten().copied();
    if let Some(end) = ends.max_by(|a, b| (a.x - a.z).total_cmp(&(b.x - b.z))) {
        it.outline.sketch.caption(place(end), "waterline", palette::WATER);
    }
    it.outline.mark::<D>(
        place(line.centre_of_buoyancy),
        0.015 * plan.craft.reach(),
        palette::WATER,
    );
    it.outline.figure("Submerged", quantity(100.0 * volume / whole, "%"), help);
    let draught = it.length(line.draught, "");
    it.outline.figure("Draught", draught, "How deep it lies, if it floats upright.");
    Some(())
}

/// The density of the scene's first ocean.
fn water_density<D: Dimension>() -> Option<f64> {
    let (root, class) =
        (EditorInterface::singleton().get_edited_scene_root(), format!("FluidOcean{}D", D::AXES));
    let ocean = scene::subtree(root).find(|node| node.is_class(&class));
    ocean?.get("density").try_to().ok()
}
