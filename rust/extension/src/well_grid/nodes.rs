//! The two grids as the inspector shows them, each with its own units.

use super::{GridStyle, Sheet};
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;

use crate::engine::{D2, D3};
use crate::member::Member;

/// Contours of the gravity wells, over a grid that they draw in.
///
/// It shows up to 32 wells, which follow their bodies. Each body's `falloff`, `core_exponent`,
/// influence and `well_edge` shape its own. Do not scale this node.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct GravityWellGrid2D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D2, GridStyle>,
    #[init(val = Sheet::new::<D2 >(&base.to_init_gd().upcast()))]
    sheet: Sheet,
    base: Base<Node2D>,

    /// The side of the square sheet.
    #[export(range = (0.01, 100000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    size: PhantomVar<f64>,

    /// The height for each unit of potential. With 0, the deepest well is a sixth of `size` deep.
    #[export(range = (0.0, 1.0, 0.0001, or_less, or_greater))]
    #[var(get, set)]
    depth_scale: PhantomVar<f64>,

    /// The distance between grid lines. With 0, a fiftieth of `size`.
    #[export_group(name = "Lines")]
    #[export(range = (0.0, 10000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    cell_size: PhantomVar<f64>,

    /// The height between contours. With 0, a hundredth of `size`.
    #[export(range = (0.0, 10000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    contour_interval: PhantomVar<f64>,

    /// As a share of the distance between lines.
    #[export(range = (0.0, 0.5, 0.001))]
    #[var(get, set)]
    line_width: PhantomVar<f64>,

    /// The colour of the grid. No alpha hides it.
    #[export]
    #[var(get, set)]
    grid_color: PhantomVar<Color>,

    /// The colour of the contours. No alpha hides them.
    #[export]
    #[var(get, set)]
    contour_color: PhantomVar<Color>,

    /// Multiplies both colours.
    #[export(range = (0.0, 8.0, 0.01))]
    #[var(get, set)]
    glow: PhantomVar<f64>,
}

super::api::bind_members!(GravityWellGrid2D, D2, Vector2 [
]
 );

#[godot_api]
impl INode2D for GravityWellGrid2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.member.notify(what);
        if what == CanvasItemNotification::INTERNAL_PROCESS {
            self.sheet.update(&self.member);
        }
    }
}

/// The glowing rubber sheet: a grid in this node's XZ plane that sinks by the sum of the gravity
/// wells.
///
/// It shows up to 32 wells, which follow their bodies. Each body's `falloff`, `core_exponent`,
/// influence and `well_edge` shape its own. Do not scale this node.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct GravityWellGrid3D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D3, GridStyle>,
    #[init(val = Sheet::new::<D3 >(&base.to_init_gd().upcast()))]
    sheet: Sheet,
    base: Base<Node3D>,

    /// The side of the square sheet.
    #[export(range = (0.01, 10000.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    size: PhantomVar<f64>,

    /// The height for each unit of potential. With 0, the deepest well is a sixth of `size` deep.
    #[export(range = (0.0, 1.0, 0.0001, or_less, or_greater))]
    #[var(get, set)]
    depth_scale: PhantomVar<f64>,

    /// The number of squares along each side of the mesh.
    #[export(range = (1.0, 1024.0, 1.0))]
    #[var(get, set)]
    resolution: PhantomVar<i64>,

    /// Makes it a solid surface that takes light.
    #[export]
    #[var(get, set)]
    lit: PhantomVar<bool>,

    /// The distance between grid lines. With 0, a fiftieth of `size`.
    #[export_group(name = "Lines")]
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    cell_size: PhantomVar<f64>,

    /// The height between contours. With 0, a hundredth of `size`.
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    contour_interval: PhantomVar<f64>,

    /// As a share of the distance between lines.
    #[export(range = (0.0, 0.5, 0.001))]
    #[var(get, set)]
    line_width: PhantomVar<f64>,

    /// The colour of the grid. No alpha hides it.
    #[export]
    #[var(get, set)]
    grid_color: PhantomVar<Color>,

    /// The colour of the contours. No alpha hides them.
    #[export]
    #[var(get, set)]
    contour_color: PhantomVar<Color>,

    /// Multiplies both colours.
    #[export(range = (0.0, 8.0, 0.01))]
    #[var(get, set)]
    glow: PhantomVar<f64>,
}

super::api::bind_members!(GravityWellGrid3D, D3, Vector3 [
    get_resolution / set_resolution: i64 => resolution,
    get_lit / set_lit: bool => lit,
]
 );

#[godot_api]
impl INode3D for GravityWellGrid3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.member.notify(what);
        if what == Node3DNotification::INTERNAL_PROCESS {
            self.sheet.update(&self.member);
        }
    }
}
