//! The surface as the inspector shows it, and its signals.

mod api;
mod relief;
mod settings;

use cozy_physics_core::surface::Strip;
use glam::DVec2;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{Curve, Texture2D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::engine::{D2, Dimension, Handle, Lifecycle, scene};
use crate::gravity::GravityBody2D;
use crate::member::Member;
use crate::systems::surfaces::planar::{self, widen};
use crate::systems::surfaces::{self, Surface, SurfaceSettings, Surfaces};
use crate::world::SharedWorld;

/// Ground that wraps round in x and can be dug, for the bodies and joints under this node.
///
/// Alone it is a flat world with uniform `gravity`. Under a `GravityBody2D` it is that planet's
/// surface: it is drawn round, and crafts fly from it to orbit and back.
///
/// Bodies on it behave as in plain Godot, with +X along the ground and −Y up, however large it is.
/// Their `position` is kept small for that, and so jumps: use `get_x`, `get_height` and `place`.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct PlanetSurface2D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D2, SurfaceSettings>,
    #[init(val = Callable::invalid())]
    function: Callable,
    curve: Option<Gd<Curve>>,
    picture: Option<Gd<Texture2D>>,
    base: Base<Node2D>,

    /// The way round. Under a `GravityBody2D` it is that of the planet. Changing it undoes all digging.
    #[export(range = (1024.0, 1000000.0, 0.001, or_greater, exp, suffix = "px"))]
    #[var(get, set)]
    circumference: PhantomVar<f64>,

    /// The pull toward the ground. Under a `GravityBody2D` it is the planet's `surface_gravity`, and
    /// weakens with height.
    #[export(range = (0.0, 4000.0, 0.01, or_less, or_greater, suffix = "px/s²"))]
    #[var(get, set)]
    gravity: PhantomVar<f64>,

    /// A craft that climbs past it goes to orbit, and comes back at 95 % of it. With 0, it is a
    /// tenth of the planet's radius above the highest hill.
    #[export(range = (0.0, 100000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    exit_height: PhantomVar<f64>,

    /// The node that the camera follows, on any surface and in orbit. If there is no `Camera2D`, one
    /// is made. With no focus, a body that has the camera under it is followed.
    #[export]
    #[var(get, set)]
    focus: PhantomVar<Option<Gd<Node2D>>>,

    /// Turns the camera so that the nearest planet with a surface is below the focus.
    #[export]
    #[var(get, set)]
    turns_camera: PhantomVar<bool>,

    #[export_group(name = "Terrain")]
    /// No hill is higher, and no valley deeper. With 0 there are none.
    #[export(range = (0.0, 5000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    hill_height: PhantomVar<f64>,

    /// About the way from one large hill to the next.
    #[export(range = (96.0, 50000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    hill_width: PhantomVar<f64>,

    /// 0 gives smooth hills, and 1 jagged ones.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    hill_roughness: PhantomVar<f64>,

    /// Each gives other hills.
    #[export]
    #[var(get, set)]
    hill_seed: PhantomVar<i64>,

    /// Heights in pixels that are added to the hills. Its domain goes once round the world.
    #[export]
    #[var(get, set)]
    height_curve: PhantomVar<Option<Gd<Curve>>>,

    /// Your own terrain: `func(x: float) -> float` gives a height that is added to the hills. It must
    /// always give the same for the same `x`. Set it again to have the ground made anew.
    #[var(get, set)]
    height_function: PhantomVar<Callable>,

    #[export_group(name = "Collision")]
    /// The physics layers that the ground is in.
    #[export(flags_2d_physics)]
    #[var(get, set)]
    collision_layer: PhantomVar<i64>,

    /// Of the ground, as in a `PhysicsMaterial`.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    friction: PhantomVar<f64>,

    /// Of the ground, as in a `PhysicsMaterial`.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    bounce: PhantomVar<f64>,

    #[export_group(name = "Look")]
    /// Of the ground. The back walls of caves are darker.
    #[export]
    #[var(get, set)]
    color: PhantomVar<Color>,

    /// Of the top of the untouched ground: grass, snow or dust.
    #[export]
    #[var(get, set)]
    crust_color: PhantomVar<Color>,

    /// How deep `crust_color` goes.
    #[export(range = (0.0, 200.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    crust_depth: PhantomVar<f64>,

    /// Repeats over the ground, and is tinted by its colors. This node's `material` applies too.
    #[export]
    #[var(get, set)]
    texture: PhantomVar<Option<Gd<Texture2D>>>,
}

crate::member::bind_settings! {
    PlanetSurface2D [
        get_exit_height / set_exit_height: f64 => exit_height,
        get_focus / set_focus: Option<Gd<Node2D>> => focus,
        get_turns_camera / set_turns_camera: bool => turns_camera,
        get_hill_height / set_hill_height: f64 => relief.hills.height,
        get_hill_width / set_hill_width: f64 => relief.hills.width,
        get_hill_roughness / set_hill_roughness: f64 => relief.hills.roughness,
        get_hill_seed / set_hill_seed: i64 => relief.hills.seed,
        get_collision_layer / set_collision_layer: i64 => material.collision_layer,
        get_friction / set_friction: f64 => material.friction,
        get_bounce / set_bounce: f64 => material.bounce,
        get_color / set_color: Color => style.color,
        get_crust_color / set_crust_color: Color => style.crust_color,
        get_crust_depth / set_crust_depth: f64 => style.crust_depth,
    ]

    /// Emitted for each body of a craft that has come down from orbit, or been put here from elsewhere.
    #[signal]
    fn body_entered(body: Gd<Node2D>);

    /// Emitted for each body of a craft that has left for orbit, or been put on another surface.
    #[signal]
    fn body_exited(body: Gd<Node2D>);

    /// On flat ground, emitted when the focus and the camera have been shifted by `offset` to keep
    /// their positions small. Add it to any global points that you keep, such as those of a trail.
    #[signal]
    fn origin_shifted(offset: Vector2);

    #[func]
    fn get_circumference(&self) -> f64 {
        self.peek(|land| land.strip().circumference()).or(self.member.settings.memory.planet_figures().map(|[circumference, _]| circumference)).unwrap_or(self.member.settings.circumference)
    }

    #[func]
    fn set_circumference(&mut self, value: f64) {
        self.member.set(|settings| settings.circumference = value);
    }

    #[func]
    fn get_gravity(&self) -> f64 {
        self.peek(Surface::gravity).or(self.member.settings.memory.planet_figures().map(|[_, gravity]| gravity)).unwrap_or(self.member.settings.gravity)
    }

    #[func]
    fn set_gravity(&mut self, value: f64) {
        self.member.set(|settings| settings.gravity = value);
    }

    #[func]
    fn get_height_curve(&self) -> Option<Gd<Curve>> {
        self.curve.clone()
    }

    #[func]
    fn set_height_curve(&mut self, value: Option<Gd<Curve>>) {
        let follow = self.base().callable("_follow_curve");
        self.curve.iter_mut().for_each(|curve| curve.disconnect("changed", &follow));
        self.curve = value;
        self.curve.iter_mut().for_each(|curve| _ = curve.connect("changed", &follow));
        self._follow_curve();
    }

    #[func]
    fn _follow_curve(&mut self) {
        let profile = relief::profile_of(self.curve.as_ref());
        self.member.edit(|settings| profile.map(|profile| settings.relief.profile = profile));
    }

    #[func]
    fn get_height_function(&self) -> Callable {
        self.function.clone()
    }

    #[func]
    fn set_height_function(&mut self, value: Callable) {
        let function = (!value.is_null()).then(|| relief::function_of(Handle::of(&self.to_gd())));
        self.function = value;
        self.member.set(|settings| settings.relief.function = function);
    }

    #[func]
    fn get_texture(&self) -> Option<Gd<Texture2D>> {
        self.picture.clone()
    }

    #[func]
    fn set_texture(&mut self, value: Option<Gd<Texture2D>>) {
        let rid = value.as_ref().map_or(Rid::Invalid, |it| it.get_rid());
        let size = value.as_ref().map(|it| widen(it.get_size())).filter(|it| it.min_element() >= 1.0);
        let size = size.unwrap_or(DVec2::splat(Strip::CHUNK));
        self.member.set(|settings| (settings.style.texture, settings.style.texture_size) = (rid, size));
        self.picture = value;
    }
}

#[godot_api]
impl INode2D for PlanetSurface2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        if D2::lifecycle(what) == Some(Lifecycle::EnteredWorld) {
            self.find_planet();
        }
        self.member.notify(what);
        if what == CanvasItemNotification::INTERNAL_PROCESS
            && let Some((_, space)) = D2::world_of(&self.to_gd().upcast())
        {
            // The game's height function is fetched from this node.
            let _released = self.base_mut();
            SharedWorld::<D2>::find(space).map(|world| {
                world.with(|world| {
                    world.with_surfaces(Surfaces::follow_planets);
                    world.surfaces.draw(None);
                })
            });
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.member.hide_if_inapplicable(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let misfit = self
            .member
            .with(|world| world.surfaces.radius_error(self.member.id(), &mut world.celestials));
        let pose = planar::pose_of(&self.to_gd().upcast());
        let is_askew = self.member.settings.planet.is_none()
            && !pose.matrix2.abs_diff_eq(glam::DMat2::IDENTITY, 1e-5);
        let askew = is_askew.then(|| {
            "The ground does not turn or scale with this node. Reset its rotation and scale.".into()
        });
        let is_on_a_planet = self.member.settings.planet.is_some();
        let stranger = scene::subtree(Some(self.to_gd().upcast())).find_map(|node| {
            let flaw = surfaces::unsupported_node_warning(&node, is_on_a_planet)?;
            Some(format!("{}: {flaw}", node.get_name()))
        });
        [misfit.flatten(), askew, stranger].iter().flatten().map(GString::from).collect()
    }
}

impl PlanetSurface2D {
    fn find_planet(&mut self) {
        let planet =
            scene::ancestors(&self.base()).find_map(|it| it.try_cast::<GravityBody2D>().ok());
        self.member.settings.planet = planet.as_ref().map(Gd::instance_id);
        let own = self.to_gd().upcast();
        let mut node = self.base_mut();
        node.set_process_internal(scene::in_editor());
        // The bodies under it are in the strip's coordinates, and must not go along with the planet.
        if planet.is_some() && !scene::in_editor() {
            planar::detach(&own);
            node.set_transform(Transform2D::IDENTITY);
        } else {
            planar::DETACHED.restore(&own);
        }
    }
}
