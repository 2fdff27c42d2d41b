//! Turns a vessel's nodes into the core's craft.

use cozy_physics_core::Limits;
use cozy_physics_core::aero::{FluidEnvironment, Hull, MountedWing, Pilot};
use glam::{DAffine3, DMat3, DVec3};

use super::flaws::Flaw;
use super::{AeroBody, Forms, Plan};
use crate::aero::hull::{Form, HullNodeSettings};
use crate::aero::wing::WingSettings;
use crate::engine::{Dimension, scene};

/// What a character's hull is taken to weigh for each cubic metre: a swimmer with full lungs.
const SWIMMER_DENSITY: f64 = 950.0;

impl<D: Dimension> AeroBody<D> {
    /// Brings its craft up to date.
    #[inline]
    pub fn make_ready(&mut self, forms: &mut Forms<D>, environment: &FluidEnvironment) {
        if std::mem::take(&mut self.needs_forms) {
            self.read_forms(forms);
        }
        if std::mem::take(&mut self.needs_refit) {
            self.refit(forms, environment);
        }
    }

    /// Only the first hull that asks for them gets the body's collision shapes.
    #[cold]
    fn read_forms(&mut self, forms: &mut Forms<D>) {
        let (stretch, mut body) = (self.stretch(), self.node.handle().get());
        for part in &mut self.parts {
            let Plan::Hull(plan) = &part.plan else { continue };
            let deep = DAffine3::from_scale(DVec3::ONE.with_z(if D::AXES == 2 {
                plan.depth
            } else {
                1.0
            }));
            let flaw = match plan.form {
                Form::Shapes => body
                    .take()
                    .map_or(Some(Flaw::SecondHull), |body| forms.read_shapes(&body, stretch, deep)),
                _ => forms.read_own(plan, stretch * part.pose * deep),
            };
            let has_changed = forms.hand_over(&mut part.solids);
            self.needs_refit |=
                has_changed | (std::mem::replace(&mut part.form_flaw, flaw) != flaw);
        }
    }

    #[cold]
    fn refit(&mut self, forms: &mut Forms<D>, environment: &FluidEnvironment) {
        let (stretch, is_character) = (self.stretch(), self.is_character());
        if is_character {
            self.body.mass =
                self.parts.iter().map(super::Part::character_mass).fold(1e-3, f64::max);
        }
        let craft = &mut self.craft;
        let (mut wings, mut hulls, mut pilots) = (0, 0, 0);
        let next = |count: &mut usize| std::mem::replace(count, *count + 1);
        for part in &mut self.parts {
            let pose = stretch * part.pose;
            let axes = scene::rotation_of(pose.matrix3 * D::FLIGHT_AXES)
                .filter(|_| Limits::COORDINATE.check_each("position", pose.translation).is_ok());
            part.slot = axes.and_then(|axes| match &part.plan {
                Plan::Wing(plan) => {
                    let mut mounted = mount(plan, pose, axes, forms)?;
                    match craft.wings.get_mut(wings) {
                        Some(old) => {
                            mounted.swell = old.swell;
                            if plan.has_wakes() {
                                (mounted.height, mounted.downwash) = (old.height, old.downwash);
                            }
                            *old = mounted;
                        }
                        None => push_exact(&mut craft.wings, mounted),
                    }
                    Some(next(&mut wings))
                }
                Plan::Hull(_) if part.form_flaw == Some(Flaw::SecondHull) => None,
                Plan::Hull(HullNodeSettings { settings, .. }) => {
                    let mut settings = *settings;
                    if is_character && settings.density == 0.0 {
                        settings.density = SWIMMER_DENSITY;
                    }
                    if craft.hulls.len() == hulls {
                        push_exact(&mut craft.hulls, Hull::default());
                    }
                    craft.hulls[hulls].rebuild(
                        &settings,
                        &part.solids,
                        pose,
                        self.body.mass,
                        environment,
                    );
                    Some(next(&mut hulls))
                }
                Plan::Pilot(_) if pilots > 0 => None,
                Plan::Pilot(_) if is_character => Some(next(&mut pilots)),
                Plan::Pilot(settings) => {
                    let pilot =
                        craft.pilot.get_or_insert_with(|| Box::new(Pilot::new(*settings, axes)));
                    pilot.set_axes(axes);
                    pilot.set(*settings, &mut []);
                    Some(next(&mut pilots))
                }
            });
        }
        craft.wings.truncate(wings);
        craft.hulls.truncate(hulls);
        craft.pilot.take_if(|_| pilots == 0);
        craft.rebuild(&self.body);
        self.has_pilot = craft.pilot.is_some();
        let mut wings = self.parts.iter().filter_map(super::Part::as_wing);
        self.has_wakes = wings.any(|(plan, _)| plan.has_wakes());
        self.needs_check = true;
    }
}

/// A wing is scaled with its node. One that is switched off, or scaled out of range, is left out.
fn mount<D: Dimension>(
    plan: &WingSettings,
    pose: DAffine3,
    axes: DMat3,
    forms: &mut Forms<D>,
) -> Option<MountedWing> {
    // Rounding keeps the noise of a turning node from making a new wing on every tick.
    let scale = |axis: DVec3| ((pose.matrix3 * axis).length() * 4096.0).round() / 4096.0;
    let mut shape = plan.enabled.then_some(plan.shape)?;
    shape.span *= scale(D::FLIGHT_AXES.x_axis);
    shape.chord *= scale(D::FLIGHT_AXES.z_axis);
    let mut mounted =
        MountedWing::new(forms.wings.get(shape, plan.airfoil.as_ref())?, pose.translation, axes);
    (mounted.controls, mounted.travel) = (plan.controls, plan.control_travel);
    Some(mounted)
}

/// Most craft have one or three of a thing, and room for four would spread them over more memory.
fn push_exact<T>(items: &mut Vec<T>, item: T) {
    items.reserve_exact(1);
    items.push(item);
}
