//! A hidden copy of a particle emitter, which stands still in the frame that its particles belong to.
//!
//! Godot cannot move particles that are in global coordinates. So the copy keeps them in its own,
//! and it is its shape and direction of emission that follow the user's emitter. The four classes of
//! emitter have nothing in common, so their properties are reached by name.

use glam::{DAffine3, DVec3};
use godot::classes::{CanvasItem, ClassDb, RenderingServer, VisualInstance3D};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use crate::engine::{D3, Dimension, callbacks, scene};

/// The properties that the copy sets by itself.
const OWN: [&str; 12] = [
    "emitting",
    "local_coords",
    "process_material",
    "visibility_aabb",
    "visibility_rect",
    "sub_emitter",
    "direction",
    "emission_shape_offset",
    "velocity_pivot",
    "emission_points",
    "emission_normals",
    "custom_aabb",
];
/// What is copied of a `CanvasItem`.
const CANVAS_PROPERTIES: [&str; 7] = [
    "modulate",
    "self_modulate",
    "material",
    "light_mask",
    "visibility_layer",
    "texture_filter",
    "z_index",
];
/// How many of the emitter's properties, and of its material's, are copied on each tick, in turn.
const COPIED_PER_TICK: usize = 12;
/// The values of `emission_shape` of both CPU classes.
const SHAPE_SPHERE: i64 = 1;
const SHAPE_SPHERE_SURFACE: i64 = 2;
const SHAPE_BOX: i64 = 3;
const SHAPE_POINTS: i64 = 4;
const SHAPE_DIRECTED_POINTS: i64 = 5;
/// How many points stand for a CPU emitter's sphere or box.
const POINTS: u32 = 64;

/// One of Godot's particle nodes.
pub struct Emitter<D: Dimension> {
    node: Gd<D::Spatial>,
    /// The process material, if it emits on the graphics card.
    material: Option<Gd<Object>>,
}

impl<D: Dimension> Emitter<D> {
    pub fn of(node: Option<Gd<Node>>) -> Result<Self, String> {
        let [gpu, cpu] = ["GPU", "CPU"].map(|it| format!("{it}Particles{}D", D::AXES));
        let node = node
            .filter(|it| it.is_class(&gpu) || it.is_class(&cpu))
            .and_then(|it| it.try_cast::<D::Spatial>().ok());
        let node = node.ok_or_else(|| {
            format!("It has no particles to keep. Put it under a {gpu} or a {cpu}.")
        })?;
        if !node.upcast_ref::<Node>().is_class(&gpu) {
            return Ok(Self { node, material: None });
        }
        let material = get(&node.clone().upcast(), "process_material").try_to::<Gd<Object>>().ok();
        let material = material.filter(|it| it.is_class("ParticleProcessMaterial"));
        let refusal = "Its emitter's process_material is no ParticleProcessMaterial. Give it one.";
        Ok(Self { node, material: Some(material.ok_or(refusal)?) })
    }

    pub fn node(&self) -> &Gd<D::Spatial> {
        &self.node
    }

    /// Tells only the rendering server, so that the node's properties stay the user's.
    pub fn hide_own_particles(&self) -> InstanceId {
        set_shown(self.node.clone().upcast(), false);
        self.node.instance_id()
    }

    fn object(&self) -> Gd<Object> {
        self.node.clone().upcast()
    }
}

pub fn show_own_particles(emitter: InstanceId) {
    Gd::try_from_instance_id(emitter).into_iter().for_each(|node| set_shown(node, true));
}

fn set_shown(emitter: Gd<Node>, is_shown: bool) {
    let mut server = RenderingServer::singleton();
    match_class! { emitter,
        it @ VisualInstance3D => server.instance_set_layer_mask(it.get_instance(), it.get_layer_mask() * u32::from(is_shown)),
        it @ CanvasItem => {
            let color = if is_shown { it.get_self_modulate() } else { Color::TRANSPARENT_WHITE };
            server.canvas_item_set_self_modulate(it.get_canvas_item(), color);
        },
        _ => {}
    }
}

pub struct EmitterCopy {
    node: InstanceId,
    /// The names of the properties that follow the emitter's, and its material's.
    names: [Vec<StringName>; 2],
    turn: usize,
    was_emitting: bool,
    /// Once it has been retired: the seconds until its last particle has gone.
    time_left: Option<f64>,
    /// The emitter's last position in the copy's own coordinates.
    last_position: Option<DVec3>,
}

impl EmitterCopy {
    pub fn new<D: Dimension>(emitter: &Emitter<D>, parent: &Gd<Node>) -> Option<Self> {
        let class = emitter.object().get_class().to_string();
        let mut node = ClassDb::singleton().instantiate(&class).try_to::<Gd<D::Spatial>>().ok()?;
        let copy = node.clone().upcast::<Object>();
        let mut names = [stored_properties(&class), Vec::new()];
        match D::AXES {
            2 => names[0].extend(CANVAS_PROPERTIES.map(StringName::from)),
            _ => names[0].extend(
                ["GeometryInstance3D", "VisualInstance3D"].into_iter().flat_map(stored_properties),
            ),
        }
        set(&copy, "emitting", false);
        set(&copy, "local_coords", true);
        if emitter.material.is_some() {
            set(
                &copy,
                "process_material",
                ClassDb::singleton().instantiate("ParticleProcessMaterial"),
            );
            names[1] = stored_properties("ParticleProcessMaterial");
        } else {
            names[0].retain(|it| *it != "emission_shape");
        }
        D::set_top_level(&mut node, true);
        let this = Self {
            node: node.instance_id(),
            names,
            turn: 0,
            was_emitting: false,
            time_left: None,
            last_position: None,
        };
        this.copy_properties(emitter, &copy, usize::MAX);
        scene::hide_in(parent, node);
        Some(this)
    }

    pub fn free(&self) {
        Gd::<Node>::try_from_instance_id(self.node).iter_mut().for_each(|node| node.queue_free());
    }

    /// Stops it emitting. It is shown for as long as its particles live.
    pub fn retire<D: Dimension>(&mut self, emitter: &Emitter<D>) {
        callbacks::in_tree(self.node)
            .inspect(|copy| set(&copy.clone().upcast(), "emitting", false));
        self.time_left = Some(lifetime_of(&emitter.object()));
    }

    /// Puts it at this shown `pose`. None once it has gone, or has no particles left.
    pub fn show_at<D: Dimension>(&mut self, pose: DAffine3) -> Option<()> {
        let mut node = callbacks::in_tree(self.node)?.try_cast::<D::Spatial>().ok()?;
        if let Some(left) = &mut self.time_left {
            *left -= scene::expected_step();
            (*left > 0.0).then_some(())?;
        }
        D::set_global_pose(&mut node, pose);
        Some(())
    }

    /// Has it emit as `emitter` does, whose pose in the copy's own coordinates is `pose`.
    pub fn emit_from<D: Dimension>(&mut self, emitter: &Emitter<D>, pose: DAffine3) -> Option<()> {
        let (original, copy) =
            (emitter.object(), callbacks::in_tree(self.node)?.upcast::<Object>());
        self.turn = self.turn.wrapping_add(COPIED_PER_TICK);
        self.copy_properties(emitter, &copy, COPIED_PER_TICK);
        match emitter.material.as_ref().zip(get(&copy, "process_material").try_to().ok()) {
            Some((from, to)) => aim_material(from, &to, pose),
            None => aim_points::<D>(&original, &copy, pose),
        }
        let last = self.last_position.replace(pose.translation).unwrap_or(pose.translation);
        let trail =
            last.distance(pose.translation) / scene::expected_step() * lifetime_of(&original);
        set_visible_range(&original, &copy, pose.translation, trail);
        let is_emitting = get(&original, "emitting").booleanize();
        if std::mem::replace(&mut self.was_emitting, is_emitting) != is_emitting {
            set(&copy, "emitting", is_emitting);
        }
        Some(())
    }

    /// Copies the next `count` properties of the emitter, and of its material, where they differ.
    fn copy_properties<D: Dimension>(&self, emitter: &Emitter<D>, copy: &Gd<Object>, count: usize) {
        let materials = emitter.material.clone().zip(get(copy, "process_material").try_to().ok());
        let pairs = [Some((emitter.object(), copy.clone())), materials];
        for ((from, to), names) in
            pairs.iter().zip(&self.names).filter_map(|(pair, names)| Some((pair.as_ref()?, names)))
        {
            let first = self.turn % names.len().max(1);
            let names = names.iter().cycle().skip(first).take(count.min(names.len()));
            for name in names.filter(|name| [from, to].iter().all(|it| has_property(it, name))) {
                let value = ClassDb::singleton().class_get_property(from, name);
                if ClassDb::singleton().class_get_property(to, name) != value {
                    ClassDb::singleton().class_set_property(to, name, &value);
                }
            }
        }
    }
}

/// A `GPUParticles3D` has only as many of its `draw_pass_` properties as its `draw_passes` says.
fn has_property(object: &Gd<Object>, name: &StringName) -> bool {
    let pass = name.to_string().strip_prefix("draw_pass_").and_then(|it| it.parse::<i64>().ok());
    pass.is_none_or(|pass| {
        get(object, "draw_passes").try_to().is_ok_and(|count: i64| pass <= count)
    })
}

fn aim_material(from: &Gd<Object>, to: &Gd<Object>, pose: DAffine3) {
    let vector = |name| D3::widen(get(from, name).try_to().unwrap_or_default());
    set(to, "direction", D3::narrow(pose.transform_vector3(vector("direction"))));
    for name in ["emission_shape_offset", "velocity_pivot"] {
        set(to, name, D3::narrow(pose.transform_point3(vector(name))));
    }
}

/// A CPU emitter has no offset, so its shape is given as points.
fn aim_points<D: Dimension>(from: &Gd<Object>, to: &Gd<Object>, pose: DAffine3) {
    let vector = |name| D::widen(get(from, name).try_to().unwrap_or_default());
    let list = |name| -> Vec<DVec3> {
        let list: PackedArray<D::Vector> = get(from, name).try_to().unwrap_or_default();
        list.as_slice().iter().map(|&it| D::widen(it)).collect()
    };
    let pack =
        |points: Vec<DVec3>| points.into_iter().map(D::narrow).collect::<PackedArray<D::Vector>>();
    let shape: i64 = get(from, "emission_shape").try_to().unwrap_or_default();
    let radius: f64 = get(from, "emission_sphere_radius").try_to().unwrap_or_default();
    // Multiples of these fill a cube evenly.
    let steps = DVec3::new(0.819_172_513, 0.671_043_607, 0.549_700_478 * (D::AXES - 2) as f64);
    let in_cube =
        (1..=POINTS).map(|it| ((steps * f64::from(it)).fract() * 2.0 - 1.0) * steps.ceil());
    let points = match shape {
        SHAPE_SPHERE => in_cube.filter(|it| it.length() <= 1.0).map(|it| it * radius).collect(),
        SHAPE_SPHERE_SURFACE => in_cube.map(|it| it.normalize_or_zero() * radius).collect(),
        SHAPE_BOX => {
            let extents =
                vector(if D::AXES == 2 { "emission_rect_extents" } else { "emission_box_extents" });
            in_cube.map(|it| it * extents).collect()
        }
        SHAPE_POINTS | SHAPE_DIRECTED_POINTS => list("emission_points"),
        _ => Vec::new(),
    };
    let points = if points.is_empty() { vec![DVec3::ZERO] } else { points };
    set(
        to,
        "emission_points",
        pack(points.into_iter().map(|it| pose.transform_point3(it)).collect()),
    );
    let own_shape = if shape == SHAPE_DIRECTED_POINTS { shape } else { SHAPE_POINTS };
    if get(to, "emission_shape") != own_shape.to_variant() {
        set(to, "emission_shape", own_shape);
    }
    // A directed point turns the direction itself, by its normal.
    if shape == SHAPE_DIRECTED_POINTS {
        let normals = list("emission_normals").into_iter();
        set(
            to,
            "emission_normals",
            pack(normals.map(|it| pose.transform_vector3(it).normalize_or_zero()).collect()),
        );
        set(to, "direction", get(from, "direction"));
    } else {
        set(to, "direction", D::narrow(pose.transform_vector3(vector("direction"))));
    }
}

/// Keeps the copy from being culled while the emitter is at `centre`, with a `trail` this long.
fn set_visible_range(from: &Gd<Object>, to: &Gd<Object>, centre: DVec3, trail: f64) {
    let centre = D3::narrow(centre);
    if let Ok(own) = get(from, "visibility_rect").try_to::<Rect2>() {
        let reach = own.position.length().max(own.end().length()) + trail as real;
        set(
            to,
            "visibility_rect",
            Rect2::new(Vector2::new(centre.x, centre.y), Vector2::ZERO).grow(reach),
        );
    } else if let Ok(own) = get(from, "visibility_aabb").try_to::<Aabb>()
        && own.has_volume()
    {
        let reach = own.position.length().max(own.end().length()) + trail as real;
        set(to, "visibility_aabb", Aabb::new(centre, Vector3::ZERO).grow(reach));
    }
}

fn lifetime_of(emitter: &Gd<Object>) -> f64 {
    let number = |name| get(emitter, name).try_to().unwrap_or(1.0);
    number("lifetime") / f64::max(number("speed_scale"), 0.01)
}

/// The stored properties that `class` itself declares, but for those that the copy sets.
fn stored_properties(class: &str) -> Vec<StringName> {
    let list = ClassDb::singleton().class_get_property_list_ex(class).no_inheritance(true).done();
    let name_of = |about: VarDictionary| {
        let (name, usage) =
            (about.get("name")?.to_string(), about.get("usage")?.try_to::<i64>().ok()?);
        let is_stored = usage as u64 & PropertyUsageFlags::STORAGE.ord() != 0;
        (is_stored && !OWN.contains(&name.as_str())).then(|| StringName::from(&name))
    };
    list.iter_shared().filter_map(name_of).collect()
}

// Unlike `Object.get` and `Object.set`, these run no script.

fn get(object: &Gd<Object>, name: &str) -> Variant {
    ClassDb::singleton().class_get_property(object, name)
}

fn set(object: &Gd<Object>, name: &str, value: impl ToGodot) {
    ClassDb::singleton().class_set_property(object, name, &value.to_variant());
}
