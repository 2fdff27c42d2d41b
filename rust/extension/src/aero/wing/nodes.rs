//! The two wings as the inspector shows them, each with its own units.

use super::{WingCache, WingSettings};
use crate::aero::airfoil::GliderAirfoil;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::engine::{D2, D3, Dimension};
use crate::member::Member;

/// One whole wing, tail or fin, from tip to tip. It lifts, drags and stalls by its geometry alone.
///
/// Put it under a `RigidBody2D` or a `CharacterBody2D`. Its origin is at the quarter chord of its
/// root. Forward is +X and up is −Y, and the span runs into the screen. It may be moved, turned,
/// scaled or given to another body in flight, and it also works under water.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct GliderWing2D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D2, WingSettings>,
    resource: Option<Gd<GliderAirfoil>>,
    samples: WingCache,
    base: Base<Node2D>,

    /// Switches its forces and its picture on and off, as for a glider that the hero opens.
    #[export]
    #[var(get, set)]
    enabled: PhantomVar<bool>,

    /// The length from tip to tip.
    #[export(range = (0.01, 3000.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    span: PhantomVar<f64>,

    /// The length from the leading edge to the trailing edge, at the root.
    #[export(range = (0.01, 500.0, 0.01, or_greater, suffix = "px"))]
    #[var(get, set)]
    chord: PhantomVar<f64>,

    /// Its outline from above. One of the `PLANFORM_` constants.
    #[export(enum = (Elliptical, Tapered, Delta))]
    #[var(get, set)]
    planform: PhantomVar<i64>,

    /// The chord at the tip over that at the root. 1 is a rectangle.
    #[export(range = (0.0, 1.0, 0.01, or_greater))]
    #[var(get, set)]
    taper: PhantomVar<f64>,

    /// The backward angle of the quarter-chord line. A delta's follows from its span and chord.
    #[export(range = (-80.0, 80.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    sweep: PhantomVar<f64>,

    /// Has no effect in a side view. It is here so that one script can serve 2D and 3D.
    #[var(get, set)]
    dihedral: PhantomVar<f64>,

    /// How far the tips are turned nose up. A few degrees down make the root stall first, and
    /// steady a swept wing that has no tail.
    #[export(range = (-45.0, 45.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    twist: PhantomVar<f64>,

    /// Its section, which is corrected for the finite span. Null is a thin symmetric one.
    #[export_group(name = "Section")]
    #[export]
    #[var(get, set)]
    airfoil: PhantomVar<Option<Gd<GliderAirfoil>>>,

    /// Arches the section by this share of the chord, which lifts even at no angle of attack, and
    /// pitches the nose down. Real wings have up to 0.06.
    #[export(range = (-0.15, 0.15, 0.001))]
    #[var(get, set)]
    camber: PhantomVar<f64>,

    /// The drag coefficient with no lift. An airfoil that has a polar gives its own.
    #[export(range = (0.0, 0.1, 0.0001, or_greater))]
    #[var(get, set)]
    zero_lift_drag: PhantomVar<f64>,

    /// An ideal wing's induced drag over this one's: about 0.9 for a real wing. With 0, it follows
    /// from the planform.
    #[export(range = (0.0, 1.0, 0.01, or_greater))]
    #[var(get, set)]
    span_efficiency: PhantomVar<f64>,

    /// The share of the chord that bends as flap and aileron.
    #[export_group(name = "Controls")]
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    flap_chord: PhantomVar<f64>,

    /// Bends the whole trailing edge. Positive adds lift. A pilot adds its input to this, so it
    /// also serves as trim.
    #[export(range = (-90.0, 90.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    flap: PhantomVar<f64>,

    /// Has no effect in a side view. It is here so that one script can serve 2D and 3D.
    #[var(get, set)]
    aileron: PhantomVar<f64>,

    /// How far a `GliderPilot2D` bends it at full stick. With 0, the pilot leaves it alone.
    #[export(range = (0.0, 90.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    control_travel: PhantomVar<f64>,

    /// Gives it a delta's sharp leading edge, in place of any airfoil: more lift and drag at high
    /// angles, and no stall until 32°.
    #[export_group(name = "Effects")]
    #[export]
    #[var(get, set)]
    vortex_lift: PhantomVar<bool>,

    /// Gives it more lift and less drag within one span of static ground or the sea. It casts a ray
    /// on each tick.
    #[export]
    #[var(get, set)]
    ground_effect: PhantomVar<bool>,

    /// A wing ahead, whose wake pushes the air down at this one.
    #[export]
    #[var(get, set)]
    downwash_from: PhantomVar<Option<Gd<GliderWing2D>>>,

    /// Draws the wing and its moving surfaces. Switch it off once you have a sprite.
    #[export_group(name = "Picture")]
    #[export]
    #[var(get, set)]
    draw_self: PhantomVar<bool>,

    /// The colour that it draws itself in.
    #[export(color_no_alpha)]
    #[var(get, set)]
    color: PhantomVar<Color>,

    /// The mass of the `CharacterBody2D` that it is on, which has none of its own. Among several
    /// wings and hulls, the greatest counts.
    #[export_group(name = "Character")]
    #[export(range = (0.1, 200.0, 0.1, or_greater, suffix = "kg"))]
    #[var(get, set)]
    character_mass: PhantomVar<f64>,
}

super::api::bind_members!(GliderWing2D, D2, Vector2, f64);

#[godot_api]
impl INode2D for GliderWing2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.member.notify(what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.member.hide_if_inapplicable(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.warnings()
    }
}

/// One whole wing, tail or fin, from tip to tip. It lifts, drags and stalls by its geometry alone.
///
/// Put it under a `RigidBody3D` or a `CharacterBody3D`. Its origin is at the quarter chord of its
/// root. Forward is −Z and the span lies along X; for a fin, roll it by 90°. It may be moved,
/// turned, scaled or given to another body in flight, and it also works under water.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct GliderWing3D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D3, WingSettings>,
    resource: Option<Gd<GliderAirfoil>>,
    samples: WingCache,
    base: Base<Node3D>,

    /// Switches its forces and its picture on and off, as for a glider that the hero opens.
    #[export]
    #[var(get, set)]
    enabled: PhantomVar<bool>,

    /// The length from tip to tip.
    #[export(range = (0.01, 30.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    span: PhantomVar<f64>,

    /// The length from the leading edge to the trailing edge, at the root.
    #[export(range = (0.01, 5.0, 0.01, or_greater, suffix = "m"))]
    #[var(get, set)]
    chord: PhantomVar<f64>,

    /// Its outline from above. One of the `PLANFORM_` constants.
    #[export(enum = (Elliptical, Tapered, Delta))]
    #[var(get, set)]
    planform: PhantomVar<i64>,

    /// The chord at the tip over that at the root. 1 is a rectangle.
    #[export(range = (0.0, 1.0, 0.01, or_greater))]
    #[var(get, set)]
    taper: PhantomVar<f64>,

    /// The backward angle of the quarter-chord line. A delta's follows from its span and chord.
    #[export(range = (-80.0, 80.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    sweep: PhantomVar<f64>,

    /// The angle by which each half is raised. A few degrees make a craft level its own wings.
    #[export(range = (-90.0, 90.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    dihedral: PhantomVar<f64>,

    /// How far the tips are turned nose up. A few degrees down make the root stall first, and
    /// steady a swept wing that has no tail.
    #[export(range = (-45.0, 45.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    twist: PhantomVar<f64>,

    /// Its section, which is corrected for the finite span. Null is a thin symmetric one.
    #[export_group(name = "Section")]
    #[export]
    #[var(get, set)]
    airfoil: PhantomVar<Option<Gd<GliderAirfoil>>>,

    /// Arches the section by this share of the chord, which lifts even at no angle of attack, and
    /// pitches the nose down. Real wings have up to 0.06.
    #[export(range = (-0.15, 0.15, 0.001))]
    #[var(get, set)]
    camber: PhantomVar<f64>,

    /// The drag coefficient with no lift. An airfoil that has a polar gives its own.
    #[export(range = (0.0, 0.1, 0.0001, or_greater))]
    #[var(get, set)]
    zero_lift_drag: PhantomVar<f64>,

    /// An ideal wing's induced drag over this one's: about 0.9 for a real wing. With 0, it follows
    /// from the planform.
    #[export(range = (0.0, 1.0, 0.01, or_greater))]
    #[var(get, set)]
    span_efficiency: PhantomVar<f64>,

    /// The share of the chord that bends as flap and aileron.
    #[export_group(name = "Controls")]
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(get, set)]
    flap_chord: PhantomVar<f64>,

    /// Bends the whole trailing edge. Positive adds lift. A pilot adds its input to this, so it
    /// also serves as trim.
    #[export(range = (-90.0, 90.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    flap: PhantomVar<f64>,

    /// Bends the outer half of each side, in opposite ways. Positive rolls right. A pilot adds its
    /// input to this.
    #[export(range = (-90.0, 90.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    aileron: PhantomVar<f64>,

    /// How far a `GliderPilot3D` bends it at full stick. With 0, the pilot leaves it alone.
    #[export(range = (0.0, 90.0, 0.1, radians_as_degrees))]
    #[var(get, set)]
    control_travel: PhantomVar<f64>,

    /// Gives it a delta's sharp leading edge, in place of any airfoil: more lift and drag at high
    /// angles, and no stall until 32°.
    #[export_group(name = "Effects")]
    #[export]
    #[var(get, set)]
    vortex_lift: PhantomVar<bool>,

    /// Gives it more lift and less drag within one span of static ground or the sea. It casts a ray
    /// on each tick.
    #[export]
    #[var(get, set)]
    ground_effect: PhantomVar<bool>,

    /// A wing ahead, whose wake pushes the air down at this one.
    #[export]
    #[var(get, set)]
    downwash_from: PhantomVar<Option<Gd<GliderWing3D>>>,

    /// Draws the wing and its moving surfaces. Switch it off once you have a model.
    #[export_group(name = "Picture")]
    #[export]
    #[var(get, set)]
    draw_self: PhantomVar<bool>,

    /// The colour that it draws itself in.
    #[export(color_no_alpha)]
    #[var(get, set)]
    color: PhantomVar<Color>,

    /// The mass of the `CharacterBody3D` that it is on, which has none of its own. Among several
    /// wings and hulls, the greatest counts.
    #[export_group(name = "Character")]
    #[export(range = (0.1, 200.0, 0.1, or_greater, suffix = "kg"))]
    #[var(get, set)]
    character_mass: PhantomVar<f64>,
}

super::api::bind_members!(GliderWing3D, D3, Vector3, Vector3);

#[godot_api]
impl INode3D for GliderWing3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.member.notify(what);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.member.hide_if_inapplicable(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.member.warnings()
    }
}
