//! The two force overlays as the inspector shows them.

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{RigidBody2D, RigidBody3D};
use godot::prelude::*;

use super::overlay::{Overlay, Style};
use crate::engine::{D2, D3};
use crate::member::Member;

/// Draws the forces on the rigid bodies under its parent, while the game runs.
///
/// Put it under one ship, or under the scene's root for all. It shows gravity, each wing's lift and
/// drag, and what the hulls add, for up to 64 bodies on the screen. Hidden, it does no work.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct ForceOverlay2D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D2, Style>,
    #[init(val = Overlay::new(&base.to_init_gd().upcast()))]
    overlay: Overlay<D2>,
    base: Base<Node2D>,

    /// The length on the screen of each body's greatest force. Its other forces are to scale.
    #[export(range = (1.0, 400.0, 1.0, or_greater, suffix = "px"))]
    #[var(get, set)]
    arrow_length: PhantomVar<f64>,

    /// Adds an arrow for the velocity, relative to the dominant body if there is one.
    #[export]
    #[var(get, set)]
    show_velocity: PhantomVar<bool>,

    /// Writes the name and the size at the tip of each arrow. Forces are in newtons.
    #[export]
    #[var(get, set)]
    show_labels: PhantomVar<bool>,
}

super::api::bind_members!(ForceOverlay2D, RigidBody2D);

#[godot_api]
impl INode2D for ForceOverlay2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        self.member.notify(what);
        if what == CanvasItemNotification::INTERNAL_PROCESS {
            self.overlay.update(&self.member);
        }
    }
}

/// Draws the forces on the rigid bodies under its parent, while the game runs.
///
/// Put it under one ship, or under the scene's root for all. It shows gravity, each wing's lift and
/// drag, and what the hulls add, for up to 64 bodies on the screen. Hidden, it does no work.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct ForceOverlay3D {
    #[init(val = Member::new(&base.to_init_gd()))]
    member: Member<D3, Style>,
    #[init(val = Overlay::new(&base.to_init_gd().upcast()))]
    overlay: Overlay<D3>,
    base: Base<Node3D>,

    /// The length on the screen of each body's greatest force. Its other forces are to scale.
    #[export(range = (1.0, 400.0, 1.0, or_greater, suffix = "px"))]
    #[var(get, set)]
    arrow_length: PhantomVar<f64>,

    /// Adds an arrow for the velocity, relative to the dominant body if there is one.
    #[export]
    #[var(get, set)]
    show_velocity: PhantomVar<bool>,

    /// Writes the name and the size at the tip of each arrow. Forces are in newtons.
    #[export]
    #[var(get, set)]
    show_labels: PhantomVar<bool>,
}

super::api::bind_members!(ForceOverlay3D, RigidBody3D);

#[godot_api]
impl INode3D for ForceOverlay3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        self.member.notify(what);
        if what == Node3DNotification::INTERNAL_PROCESS {
            self.overlay.update(&self.member);
        }
    }
}
