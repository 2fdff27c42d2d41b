//! The two views as the inspector shows them, each with its own units.

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::View;
use super::flat::FlatOutfit;
use super::solid::SolidOutfit;
use crate::engine::{D2, D3};

/// Shows a spacetime as its observer has it.
///
/// Put one anywhere under a `Spacetime2D`. It draws every canvas item under that spacetime that has
/// no material, or one that includes `relativity.gdshaderinc`. It acts only in the game.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct RelativisticView2D {
    #[init(val = View::new(&base.to_init_gd()))]
    member: View<D2, FlatOutfit>,
    base: Base<Node2D>,

    /// What it shows. One of the `MODE_` constants.
    #[export(enum = (World, Map, Eye))]
    #[var(get, set)]
    mode: PhantomVar<i64>,

    /// Shows each point where it was when its light left.
    #[export_group(name = "Eye")]
    #[export]
    #[var(get, set)]
    light_delay: PhantomVar<bool>,

    /// Crowds the world toward the observer's direction of motion.
    #[export]
    #[var(get, set)]
    aberration: PhantomVar<bool>,

    /// Makes what approaches bluer, and what recedes redder.
    #[export]
    #[var(get, set)]
    doppler_color: PhantomVar<bool>,

    /// Makes what approaches brighter, and what recedes darker.
    #[export]
    #[var(get, set)]
    doppler_brightness: PhantomVar<bool>,

    /// Tones both Doppler effects down. With 1, they are as in nature.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    doppler_strength: PhantomVar<f64>,

    /// Longer edges are cut into pieces, so that they can bend. `INF` cuts none.
    #[export(range = (1.0, 200.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    edge_length: PhantomVar<f64>,
}

super::api::bind_members!(RelativisticView2D);

#[godot_api]
impl INode2D for RelativisticView2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.member.notify(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.warnings()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.member.hide_if_inapplicable(property);
    }
}

/// Shows a spacetime as its observer has it.
///
/// Put one anywhere under a `Spacetime3D`. It draws every mesh under that spacetime that has a
/// standard material, or one that includes `relativity.gdshaderinc`. The eye is the current camera,
/// which belongs under the observer. It acts only in the game.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct RelativisticView3D {
    #[init(val = View::new(&base.to_init_gd()))]
    member: View<D3, SolidOutfit>,
    base: Base<Node3D>,

    /// What it shows. One of the `MODE_` constants.
    #[export(enum = (World, Map, Eye))]
    #[var(get, set)]
    mode: PhantomVar<i64>,

    /// Shows each point where it was when its light left.
    #[export_group(name = "Eye")]
    #[export]
    #[var(get, set)]
    light_delay: PhantomVar<bool>,

    /// Crowds the world toward the observer's direction of motion.
    #[export]
    #[var(get, set)]
    aberration: PhantomVar<bool>,

    /// Makes what approaches bluer, and what recedes redder.
    #[export]
    #[var(get, set)]
    doppler_color: PhantomVar<bool>,

    /// Makes what approaches brighter, and what recedes darker.
    #[export]
    #[var(get, set)]
    doppler_brightness: PhantomVar<bool>,

    /// Tones both Doppler effects down. With 1, they are as in nature.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    doppler_strength: PhantomVar<f64>,

    /// Longer edges are cut into pieces, so that they can bend. `INF` cuts none.
    #[export(range = (0.05, 10.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    edge_length: PhantomVar<f64>,
}

super::api::bind_members!(RelativisticView3D);

#[godot_api]
impl INode3D for RelativisticView3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.member.notify(what);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.warnings()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.member.hide_if_inapplicable(property);
    }
}
