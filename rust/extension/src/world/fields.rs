//! Which field runs a world, and what changes when one comes, goes or is edited.

use std::sync::Arc;

use cozy_physics_core::gravity::Law;
use cozy_physics_sim::{FieldRules, OriginSettings};
use godot::prelude::*;
use parking_lot::Mutex;

use super::{RunningState, World};
use crate::engine::{Dimension, GodotEngine, SpaceDefault, inspector, report, scene};

/// In metres. The engine holds a position to a millimetre this far from its origin.
const EXACT_DISTANCE: f64 = 10_000.0;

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
    pub gyroscopic: bool,
    /// The clock of a field that is not running a world.
    pub time: f64,
    pub origin: OriginSettings<InstanceId>,
}

impl FieldSettings {
    pub fn initial<D: Dimension>() -> Self {
        let (shift_distance, far_distance) = if D::AXES == 2 { (1e4, 5e5) } else { (500.0, 2e4) };
        Self {
            law: Law::default(),
            collision_mask: u32::MAX,
            replace_default_gravity: true,
            is_n_body: false,
            n_body_step: 0.0,
            time_warp: 1.0,
            gyroscopic: false,
            time: 0.0,
            origin: OriginSettings {
                anchor: None,
                anchor_rotates: false,
                focus: None,
                shift_distance,
                far_distance,
            },
        }
    }

    /// None while the celestial bodies are on rails.
    pub(super) fn n_body(&self) -> Option<f64> {
        self.is_n_body.then_some(self.n_body_step)
    }
}

/// The active field and its settings as of the last tick or edit. A script that runs while the world
/// is in use, such as a height function, reads these.
pub type LiveField = Arc<Mutex<Option<(InstanceId, FieldSettings)>>>;

#[derive(Clone)]
pub(super) struct FieldEntry {
    pub node: InstanceId,
    pub settings: FieldSettings,
    /// What a spare goes on from, if its level replaces the active one.
    pub state: Option<RunningState>,
    is_reported_as_spare: bool,
}

/// The fields in a world. The first is active, and the next takes over when that one leaves.
#[derive(Default)]
pub(super) struct Fields {
    entries: Vec<FieldEntry>,
    /// The space's own gravity and damping, while the field has replaced them.
    replaced_defaults: Option<[f64; 3]>,
    live: LiveField,
}

impl Fields {
    pub fn active(&self) -> Option<(InstanceId, FieldSettings)> {
        self.entries.first().map(|entry| (entry.node, entry.settings))
    }

    /// Changes a setting of the active field that the world moves on by itself.
    pub fn edit_active(&mut self, change: impl FnOnce(&mut FieldSettings)) {
        if let Some(entry) = self.entries.first_mut() {
            change(&mut entry.settings);
        }
    }

    fn rules(&self) -> Option<FieldRules<InstanceId>> {
        let FieldSettings { collision_mask, replace_default_gravity, origin, .. } =
            self.entries.first()?.settings;
        Some(FieldRules { collision_mask, replace_default_gravity, origin })
    }

    /// The active field, if both it and the physics engine are running.
    pub fn running(&self) -> Option<Gd<Node>> {
        let field = self.active_node()?;
        (field.is_inside_tree() && field.can_process() && !scene::tree()?.is_paused())
            .then_some(field)
    }

    /// Unlike [`Self::running`], this may be asked while a process mode is being passed down.
    pub fn is_halted(&self) -> bool {
        self.active_node().is_none_or(|field| scene::is_disabled(&field))
            || scene::tree().is_none_or(|tree| tree.is_paused())
    }

    /// Warns once of each field that is not the active one. It is called on a tick, so that a new
    /// level may be added just before the old one is freed.
    pub fn report_spares(&mut self) {
        for index in 1..self.entries.len() {
            if !std::mem::replace(&mut self.entries[index].is_reported_as_spare, true) {
                report::warning(self.entries[index].node, self.spare_message());
            }
        }
    }

    /// Whether the one spare has come since the last tick.
    pub fn has_new_spare(&self) -> bool {
        matches!(&self.entries[..], [_, spare] if !spare.is_reported_as_spare)
    }

    fn active_node(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.entries.first()?.node).ok()
    }

    fn spare_message(&self) -> String {
        format!(
            "This world already has a gravity field, {}, so this one does nothing. Remove one of \
             the two, or put each in a SubViewport with a world of its own.",
            report::name_of(self.entries[0].node)
        )
    }

    pub fn position(&self, field: InstanceId) -> Option<usize> {
        self.entries.iter().position(|entry| entry.node == field)
    }
}

impl<D: Dimension> World<D> {
    /// A field that has run before, or is a copy of one that has, goes on from its `state`.
    pub fn add_field(
        &mut self,
        node: InstanceId,
        settings: FieldSettings,
        state: Option<RunningState>,
    ) -> LiveField {
        self.remove_freed_level();
        self.push_field(FieldEntry { node, settings, state, is_reported_as_spare: false });
        if self.celestials.has_arrivals_since(self.clock.layout_time()) {
            self.set_old_level_aside();
        }
        Arc::clone(&self.fields.live)
    }

    pub(super) fn push_field(&mut self, entry: FieldEntry) {
        self.fields.entries.push(entry);
        if self.fields.entries.len() == 1 {
            self.levels.resume_from(self.fields.entries[0].state.take());

            self.update_hooks();
            if !scene::in_editor() {
                scene::all_nodes().for_each(|node| _ = self.add_node(node.instance_id()));
            }
            self.activate_field();
        }
    }

    /// Takes out the active field and the one spare, which leaves the world without any.
    pub(super) fn take_both_fields(&mut self) -> Option<[FieldEntry; 2]> {
        let [mut active, spare] = <[_; 2]>::try_from(self.fields.entries.clone()).ok()?;
        active.settings = self.settings_of(active.node)?;
        self.remove_field(spare.node);
        self.remove_field(active.node);
        Some([active, spare])
    }

    pub fn remove_field(&mut self, node: InstanceId) {
        let Some(position) = self.fields.position(node) else { return };
        if self.fields.entries.len() == 1 {
            self.cancel_step();
        }
        self.fields.entries.remove(position);
        if position > 0 {
            return;
        }
        self.levels.resume_from(None);
        self.activate_field();
        if self.fields.entries.is_empty() {
            self.remove_all_nodes();
            self.find_joints();
            self.reset_if_empty();
            self.update_hooks();
        }
    }

    pub fn edit_field(&mut self, node: InstanceId, settings: FieldSettings) {
        let Some(position) = self.fields.position(node) else { return };
        let old = std::mem::replace(&mut self.fields.entries[position].settings, settings);
        if position == 0 && old.is_n_body != settings.is_n_body && !scene::in_editor() {
            // The other kind of motion has the celestial bodies somewhere else.
            self.keep_with_planets(|_| true, Self::apply_field_settings);
        } else if position == 0 {
            self.apply_field_settings();
        }
    }

    /// The settings of `field` with the clock's time, if it is the active one.
    pub fn settings_of(&self, field: InstanceId) -> Option<FieldSettings> {
        let (_, settings) = self.field().filter(|&(active, _)| active == field)?;
        Some(if self.levels.is_waiting() {
            settings
        } else {
            FieldSettings { time: self.clock.time(), ..settings }
        })
    }

    /// The active field.
    pub fn field(&self) -> Option<(InstanceId, FieldSettings)> {
        self.fields.active()
    }

    pub fn has_field(&self) -> bool {
        !self.fields.entries.is_empty()
    }

    pub fn is_running(&self) -> bool {
        self.fields.running().is_some()
    }

    /// What is wrong with `field`, for the editor.
    pub fn field_warning(&self, field: InstanceId) -> Option<String> {
        (self.fields.position(field)? > 0).then(|| self.fields.spare_message())
    }

    /// Has the warp stop at this time of the clock.
    pub fn warp_until(&mut self, time: f64) {
        self.sim.rails.warp_until(time);
    }

    /// The warp that the last tick achieved.
    pub fn warp_rate(&self) -> f64 {
        self.sim.rails.warp_rate()
    }

    /// The active field's rules for the simulation. A first anchor or focus waits for the end of a
    /// pause. Until then, distances from the origin do not say what is far from it, and a load
    /// leaves to the engine all that it can hold.
    pub(super) fn field_rules(&mut self) -> Option<FieldRules<InstanceId>> {
        let mut rules = self.fields.rules()?;
        let is_paused_load = self.schedule.was_halted && self.schedule.is_loading;
        if is_paused_load && !self.celestials.last_ephemeris().is_framed() {
            let distance = &mut rules.origin.far_distance;
            *distance = distance.max(EXACT_DISTANCE * D::units_per_meter());
        }
        Some(rules)
    }

    pub(super) fn publish_field(&self) {
        *self.fields.live.lock() =
            self.field().and_then(|(field, _)| Some((field, self.settings_of(field)?)));
    }

    fn activate_field(&mut self) {
        self.engine = GodotEngine::new(self.space, self.field().map(|(field, _)| field));
        self.sim.origin.set_anchor_pending(true);
        self.apply_field_settings();
        let fields = self.fields.entries.iter().map(|entry| entry.node);
        fields.chain(self.celestials.registry().nodes()).for_each(inspector::refresh_warnings);
    }

    pub(super) fn apply_field_settings(&mut self) {
        let settings = self.field().map(|(_, settings)| settings);
        if let Some(settings) = settings.filter(|_| !self.levels.is_waiting()) {
            self.celestials.set_law(settings.law);
            if scene::in_editor() {
                // The editor shows the layout, which is time zero.
                self.clock.set_time(settings.time);
            } else if settings.time == self.clock.time() {
                self.celestials.set_n_body_step(settings.n_body());
            } else {
                self.schedule.slew = 0.0;
                self.keep_with_planets(|is_resting| is_resting, |world| world.jump_to(&settings));
            }
            self.request_after_scripts();
        }
        let replace = settings.is_some_and(|it| it.replace_default_gravity) && !scene::in_editor();
        if replace != self.fields.replaced_defaults.is_some() {
            self.surfaces.give_back_world_space();
            let values = self.fields.replaced_defaults.unwrap_or_default();
            let swap =
                |i: usize| D::replace_space_default(self.space, SPACE_DEFAULTS[i], values[i]);
            self.fields.replaced_defaults = Some(std::array::from_fn(swap)).filter(|_| replace);
            let handles = self.sim.bodies.iter().filter_map(|(id, _)| self.sim.bodies.handle(id));
            handles.for_each(|body| self.engine.refresh_defaults(body));
        }
        self.publish_field();
    }

    /// Sets the clock and the celestial bodies to the time of these `settings`.
    pub(super) fn jump_to(&mut self, settings: &FieldSettings) {
        self.clock.set_time(settings.time);
        // A jump on rails costs nothing, so the bodies make it there if they can.
        if !settings.is_n_body {
            self.celestials.set_n_body_step(None);
        }
        self.celestials.jump_to(settings.time);
        self.celestials.set_n_body_step(settings.n_body());
    }
}
