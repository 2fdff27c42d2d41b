//! `FluidParachute2D` and `FluidParachute3D`.

use cozy_physics_core::aero::{Parachute, ParachuteSettings};
use cozy_physics_core::{Limits, OutOfRange};
use godot::prelude::*;

use super::CHARACTER_MASS;
use super::canopy_picture::CanopyPicture;
use crate::engine::{Dimension, Guarded};
use crate::nodes::class::*;
use crate::systems::aero::{ParachuteNodeSettings, PartSettings};
use crate::world::World;

/// A parachute that opens slowly enough to be borne. Untouched, it lands a person at 5 m/s.
///
/// Put it under a `RigidBody{N}D` or a `CharacterBody{N}D`, where its lines end: above the centre
/// of mass, the body hangs upright from it. It trails along the airflow, however the body is turned.
#[class(settings = ParachuteNodeSettings)]
pub struct FluidParachute<D: Dimension> {
    /// Turn it on to open the canopy, and off to cut that away. It can be opened again.
    #[export]
    #[setting(settings.is_open)]
    is_open: bool,

    /// The width of the open canopy. Twice the width carries four times the mass at the same speed.
    #[export(range = (0.01, dim!(5000.0, 50.0), 0.01, or_greater, suffix = "{length}"))]
    #[setting(settings.diameter)]
    diameter: f64,

    /// Its drag coefficient, for the circle of that width.
    #[export(range = (0.0, 2.5, 0.01, or_greater))]
    #[setting(settings.drag_coefficient)]
    drag_coefficient: f64,

    /// The time in which it grows to its full width. It waits while there is no air.
    #[export(range = (0.0, 20.0, 0.01, or_greater, suffix = "s"))]
    #[setting(settings.opening_time)]
    opening_time: f64,

    /// It stops growing while its body feels more than this, and so takes longer at a high speed. With 0,
    /// it never does.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "g"))]
    #[setting(settings.max_load)]
    max_load: f64,

    /// How far it has opened, so that a duplicate or a packed scene goes on from there.
    #[var(usage_flags = [STORAGE, INTERNAL])]
    #[accessors(get, set)]
    _saved_opening: f64,

    #[export_group(name = "Picture")]
    /// Draws the canopy and its lines.
    #[export]
    draw_self: bool,

    /// The colour that it draws itself in.
    #[export(color_no_alpha)]
    color: Color,

    #[export_group(name = "Character")]
    /// The mass of the `CharacterBody{N}D` that it is on, which has none of its own. Among several
    /// parts, the greatest counts.
    #[export(range = (0.1, 200.0, 0.1, or_greater, suffix = "kg"))]
    character_mass: f64,

    #[init(Guarded::new(CanopyPicture::new::<D>(&node.clone().upcast())))]
    picture: Guarded<CanopyPicture>,
}

#[methods]
impl<D: Dimension> FluidParachute<D> {
    /// Its width over its full `diameter`, from 0 to 1.
    #[func]
    fn get_opening(&self) -> f64 {
        self.ask("get_opening", |world| world.aero_bodies().parachute(self.id()))
            .map_or(0.0, |it| it.opening)
    }

    /// Its force in the last step, in this node's axes. The canopy lies that way.
    #[func]
    fn get_pull(&self) -> D::Vector {
        let parachute = self.ask("get_pull", |world| world.aero_bodies().parachute(self.id()));
        D::narrow(parachute.map(|it| super::clamp_force(it.pull)).unwrap_or_default())
    }

    #[allow(non_snake_case, reason = "the property starts with an underscore")]
    fn get__saved_opening(&self) -> f64 {
        self.read_back();
        self.read(|it| it.opening)
    }

    #[allow(non_snake_case, reason = "the property starts with an underscore")]
    fn set__saved_opening(&self, opening: f64) {
        self.edit(|it| it.opening = opening);
    }
}

impl<D: Dimension> FluidParachute<D> {
    fn draw(&self) {
        let (settings, parachute) = (self.settings(), self.live());
        self.picture
            .with(|it| it.show::<D>(parachute.filter(|_| settings.draw_self), settings.color));
        if !(settings.draw_self && settings.settings.is_open) {
            self.request_frames(false);
        }
    }

    fn live(&self) -> Option<Parachute> {
        self.with_world(|world| world.aero_bodies().parachute(self.id())).flatten()
    }
}

impl<D: Dimension> NodeKind<D> for FluidParachute<D> {
    super::aero_hooks!(draw);

    fn defaults() -> ParachuteNodeSettings {
        let settings = ParachuteSettings::new(default_units_per_meter::<D>());
        ParachuteNodeSettings {
            settings,
            opening: 0.0,
            draw_self: true,
            color: Color::from_rgb(0.93, 0.42, 0.22),
            character_mass: 80.0,
        }
    }

    fn validate(parachute: &ParachuteNodeSettings) -> Result<(), OutOfRange> {
        check_color("color", parachute.color)?;
        parachute.settings.validate()?;
        Limits::between(0.0, 1.0).check("_saved_opening", parachute.opening)?;
        CHARACTER_MASS.check("character_mass", parachute.character_mass).map(drop)
    }

    fn update(&self, world: &mut World<D>) {
        world.aero_bodies_mut().put(self.handle(), PartSettings::Parachute(self.settings()));
        self.request_frames(true);
    }

    fn read_back(&self) {
        self.live().inspect(|live| self.store(|it| it.opening = live.opening));
    }

    fn is_unused(&self, _: &ParachuteNodeSettings, property: &str) -> bool {
        property == "character_mass" && super::is_on_ship(self)
    }
}
