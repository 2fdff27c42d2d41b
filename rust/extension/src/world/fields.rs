//! Which field runs a world, and what changes when one comes or goes.

use cozy_physics_core::gravity::Law;
use godot::prelude::*;

use super::{Phase, World, hooks};
use crate::engine::{Dimension, SpaceDefault, inspector, report, scene};
use crate::gravity::{FrameSettings, Pull};

const SPACE_DEFAULTS: [SpaceDefault; 3] =
    [SpaceDefault::Gravity, SpaceDefault::LinearDamp, SpaceDefault::AngularDamp];

#[derive(Clone, Copy)]
pub struct FieldSettings {
    pub law: Law,
    pub collision_mask: u32,
    pub replace_default_gravity: bool,
    pub is_n_body: bool,
    pub n_body_step: f64,
    pub time_warp: f64,
    /// The clock of a field that is not running a world.
    pub time: f64,
    pub frame: FrameSettings,
}

impl FieldSettings {
    pub fn initial<D: Dimension>() -> Self {
        Self {
            law: Law::default(),
            collision_mask: u32::MAX,
            replace_default_gravity: true,
            is_n_body: false,
            n_body_step: 0.0,
            time_warp: 1.0,
            time: 0.0,
            frame: FrameSettings::initial::<D>(),
        }
    }
}

struct Seat {
    node: InstanceId,
    settings: FieldSettings,
    reported_spare: bool,
}

/// The fields in a world. The first runs it, and the next takes over when that one leaves.
#[derive(Default)]
pub(super) struct Fields {
    seats: Vec<Seat>,
    replaced_defaults: Option<[f64; 3]>,
}

impl Fields {
    pub fn active(&self) -> Option<(InstanceId, FieldSettings)> {
        self.seats.first().map(|seat| (seat.node, seat.settings))
    }

    /// The active field, if both it and the physics engine are running.
    pub fn running(&self) -> Option<Gd<Node>> {
        let field = Gd::<Node>::try_from_instance_id(self.seats.first()?.node).ok()?;
        (field.is_inside_tree() && field.can_process() && !scene::tree()?.is_paused())
            .then_some(field)
    }

    /// Unlike [`Self::running`], this may be asked while a process mode is being passed down.
    pub fn is_halted(&self) -> bool {
        let field =
            self.seats.first().and_then(|seat| Gd::<Node>::try_from_instance_id(seat.node).ok());
        field.is_none_or(|field| scene::is_disabled(&field))
            || scene::tree().is_none_or(|tree| tree.is_paused())
    }

    /// Waits for a tick, so that a new level may be added just before the old one is freed.
    pub fn report_spares(&mut self) {
        for index in 1..self.seats.len() {
            if !std::mem::replace(&mut self.seats[index].reported_spare, true) {
                report::warning(self.seats[index].node, self.spare_message());
            }
        }
    }

    fn spare_message(&self) -> String {
        format!(
            "This world already has a gravity field, {}, so this one does nothing. Remove one of \
             the two, or put each in a SubViewport with a world of its own.",
            report::name_of(self.seats[0].node)
        )
    }

    fn position(&self, field: InstanceId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.node == field)
    }
}

impl<D: Dimension> World<D> {
    pub fn add_field(&mut self, node: InstanceId, settings: FieldSettings) {
        self.fields.seats.push(Seat { node, settings, reported_spare: false });
        if self.fields.seats.len() > 1 {
            return;
        }
        if !scene::in_editor() {
            hooks::set_connected::<D>(self.space, &hooks::GRAVITY, true);
            scene::all_nodes().for_each(|node| self.admit(node.instance_id()));
        }
        self.take_up_active_field();
    }

    pub fn remove_field(&mut self, node: InstanceId) {
        let Some(position) = self.fields.position(node) else { return };
        if self.fields.seats.len() == 1 && self.clock.phase() == Phase::Queued {
            self.clock.cancel_step();
            self.pull(Pull::Withdraw);
        }
        self.fields.seats.remove(position);
        if position > 0 {
            return;
        }
        self.take_up_active_field();
        if self.fields.seats.is_empty() {
            hooks::set_connected::<D>(self.space, &hooks::GRAVITY, false);
            self.dismiss_all();
        }
    }

    pub fn edit_field(&mut self, node: InstanceId, settings: FieldSettings) {
        if let Some(position) = self.fields.position(node) {
            self.fields.seats[position].settings = settings;
            if position == 0 {
                self.apply_field_settings();
            }
        }
    }

    /// The settings of `field`, with the clock's time, if it is the one that runs the world.
    pub fn settings_of(&self, field: InstanceId) -> Option<FieldSettings> {
        let (_, settings) = self.field().filter(|&(active, _)| active == field)?;
        Some(FieldSettings { time: self.clock.time, ..settings })
    }

    pub fn field(&self) -> Option<(InstanceId, FieldSettings)> {
        self.fields.active()
    }

    pub fn is_running(&self) -> bool {
        self.fields.running().is_some()
    }

    /// Leaps ahead if the field's warp asks for that.
    pub(super) fn warp_time(&mut self) {
        let Some((field, settings)) = self.field() else { return };
        if let Some(stop) = self.leap(settings.time_warp) {
            self.fields.seats[0].settings.time_warp = 1.0;
            (self.warp.until, self.warp_stop) = (None, Some((field, stop)));
        }
    }

    /// Has the field's `anchor` read as the body that its focus has landed on.
    pub fn note_anchor(&mut self, held: Option<InstanceId>) {
        if let Some(Seat { settings, .. }) = self.fields.seats.first_mut() {
            settings.frame.anchor = held;
            settings.frame.anchor_rotates |= held.is_some();
        }
    }

    pub fn has_field(&self) -> bool {
        !self.fields.seats.is_empty()
    }

    pub fn collision_mask(&self) -> u32 {
        self.fields.active().map_or(0, |(_, settings)| settings.collision_mask)
    }

    /// What is wrong with `field`, for the editor.
    pub fn field_warning(&self, field: InstanceId) -> Option<String> {
        (self.fields.position(field)? > 0).then(|| self.fields.spare_message())
    }

    fn take_up_active_field(&mut self) {
        self.helm.has_orders = true;
        self.apply_field_settings();
        let fields = self.fields.seats.iter().map(|seat| seat.node);
        fields.chain(self.celestials.registry().nodes()).for_each(inspector::refresh_warnings);
    }

    fn apply_field_settings(&mut self) {
        let settings = self.fields.active().map(|(_, settings)| settings);
        if let Some(settings) = settings {
            let resting =
                if settings.time == self.clock.time { Vec::new() } else { self.resting_ships() };
            self.note_edits();
            self.clock.set_time(settings.time);
            self.celestials.set_law(settings.law);
            // The editor shows the layout, which is time zero.
            if !scene::in_editor() {
                // A leap on rails is free, so the bodies take it there if they can.
                let step = settings.is_n_body.then_some(settings.n_body_step);
                if step.is_none() {
                    self.celestials.set_n_body_step(None);
                }
                self.celestials.jump_to(settings.time);
                self.celestials.set_n_body_step(step);
                for (mut ship, body, pose) in resting {
                    _ = self.place_on(&mut ship, body, pose);
                }
                self.carry_walkers();
                self.request_settle();
            }
        }
        let replace = settings.is_some_and(|it| it.replace_default_gravity) && !scene::in_editor();
        if replace != self.fields.replaced_defaults.is_some() {
            self.surfaces.give_back_world_space();
            let values = self.fields.replaced_defaults.unwrap_or_default();
            let swap =
                |i: usize| D::replace_space_default(self.space, SPACE_DEFAULTS[i], values[i]);
            self.fields.replaced_defaults = Some(std::array::from_fn(swap)).filter(|_| replace);
            self.fleet.refresh_defaults();
        }
    }
}
