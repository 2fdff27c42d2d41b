//! Set-ups that run, but not as the user meant. The editor and the game give the same words.

use cozy_physics_core::aero::{FluidEnvironment, SolidError};
use glam::DVec3;
use godot::prelude::*;

use super::{AeroBodies, AeroBody, Part, Plan};
use crate::engine::{Dimension, report};

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    NoBody,
    NoForm,
    BadShape(SolidError),
    BadForm(SolidError),
    LighterThanAir,
    SecondHull,
    SecondPilot,
    NoWingToHold,
}

impl Flaw {
    fn message<D: Dimension>(self) -> String {
        let axes = D::AXES;
        match self {
            Self::NoBody => format!(
                "It has no body to act on. Put it under a RigidBody{axes}D or a CharacterBody{axes}D, with only Node{axes}D nodes between."
            ),
            Self::NoForm => "Its body has no solid collision shape. Add one, or set form, density or reference_area.".into(),
            Self::BadShape(error) => format!("A collision shape of its body is left out: it {error}"),
            Self::BadForm(error) => format!("Its own form is left out: it {error}"),
            Self::LighterThanAir => "Its body is lighter than air, and will float away. Raise the body's mass, or set density: wood is about 600 kg/m³, and an airship 1.2.".into(),
            Self::SecondHull => "Another hull already has its body's collision shapes, so this one does nothing. Remove it, or give it a form of its own.".into(),
            Self::SecondPilot => "Its body already has a pilot, so this one does nothing. Remove one of the two.".into(),
            Self::NoWingToHold => "On a character it steers by turning the wings under it, and it has none. Make the wing its child.".into(),
        }
    }
}

impl<D: Dimension> AeroBodies<D> {
    /// What is wrong with a part, for the editor.
    pub fn warning(&mut self, node: InstanceId, environment: &FluidEnvironment) -> Option<String> {
        // A scene that is only a wing gets its body from the scene that it is put in.
        let has_owner =
            || Gd::<Node>::try_from_instance_id(node).is_ok_and(|it| it.get_owner().is_some());
        let flaw = match self.orphans.get(&node) {
            Some(&(_, is_meant)) => (!is_meant && has_owner()).then_some(Flaw::NoBody),
            None => {
                let aero_body = self.look_at(node, environment)?;
                aero_body.flaw_of(aero_body.part(node)?, environment)
            }
        };
        flaw.map(Flaw::message::<D>)
    }

    /// Waits for a tick, by when a wing that is only for `sample` has been sampled.
    pub(super) fn report_orphans(&mut self) {
        if !std::mem::take(&mut self.has_new_orphans) {
            return;
        }
        for (&node, (plan, is_known)) in &mut self.orphans {
            let is_idle = matches!(plan, Plan::Wing(wing) if wing.is_sampled || !wing.enabled);
            if !std::mem::replace(is_known, true) && !is_idle {
                report::warning(node, Flaw::NoBody.message::<D>());
            }
        }
    }
}

impl<D: Dimension> AeroBody<D> {
    #[inline]
    pub fn report_new_flaws(&mut self, environment: &FluidEnvironment) {
        if std::mem::take(&mut self.needs_check) {
            self.report_flaws(environment);
        }
    }

    /// Each flaw is reported once, unless another comes between.
    #[cold]
    fn report_flaws(&mut self, environment: &FluidEnvironment) {
        for index in 0..self.parts.len() {
            let flaw = self.flaw_of(&self.parts[index], environment);
            // Only gravity makes a body float away.
            let flaw =
                flaw.filter(|&it| it != Flaw::LighterThanAir || self.body.gravity != DVec3::ZERO);
            let part = &mut self.parts[index];
            if let Some(flaw) = flaw.filter(|&it| part.reported.replace(it) != Some(it)) {
                report::warning(part.id(), flaw.message::<D>());
            }
        }
    }

    fn flaw_of(&self, part: &Part<D>, environment: &FluidEnvironment) -> Option<Flaw> {
        match &part.plan {
            Plan::Wing(_) => None,
            Plan::Hull(plan) => part.form_flaw.or_else(|| {
                let (settings, hull) = (&plan.settings, &self.craft.hulls[part.slot?]);
                let air =
                    environment.air_density_at(self.body.origin) * environment.density_scale();
                if settings.density > 0.0 || self.is_character() {
                    None
                } else if part.solids.is_empty() {
                    (settings.reference_area == 0.0).then_some(Flaw::NoForm)
                } else {
                    (hull.displaced_volume() * air > self.body.mass).then_some(Flaw::LighterThanAir)
                }
            }),
            Plan::Pilot(_) if part.slot.is_none() => Some(Flaw::SecondPilot),
            Plan::Pilot(_) => {
                let is_held =
                    |wing: &Part<D>| wing.chain[1..].iter().any(|it| it.handle().id() == part.id());
                let mut wings =
                    self.parts.iter().filter(|it| matches!(it.plan, Plan::Wing(_))).peekable();
                (self.is_character() && wings.peek().is_some() && !wings.any(is_held))
                    .then_some(Flaw::NoWingToHold)
            }
        }
    }
}
